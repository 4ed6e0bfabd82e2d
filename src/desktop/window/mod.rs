//! The window: it gives the app this computer's events and time, and shows and plays what comes back.

mod capture;
mod clipboard;
mod surface;
mod system;

use std::sync::mpsc::Receiver;

pub use system::{has_terminal, prepare};

use super::clock::SystemClock;
use super::sound::LazySpeaker;
use super::streams::Streams;
use super::tasks::TaskRunner;
use super::terminal;
use super::{gamepad, signals};
use crate::app::input::{Action, Event};
use crate::app::pace::{Clock, FRAME};
use crate::app::session::{Observer, Session};
use crate::app::{App, LaunchKind, Output, Request};
use crate::audio::SoundFont;
use crate::message::{Message, Result, message};
use capture::Capture;
use clipboard::Clipboard;
use surface::Surface;

/// If the display cannot keep up, up to this many frames in a row are not drawn, so that the machine keeps
/// its speed.
const MOST_SKIPPED: u8 = 3;

/// Callbacks through which a command takes part in a run in the window.
pub trait Hooks: Observer {
    /// Called before each tick. It may control the app, or add to the user's events.
    fn before_tick(&mut self, _app: &mut App, _events: &mut Vec<Event>) {}

    /// Called with a run's session after that run has been left.
    fn after_leaving(&mut self, _session: &Session) {}
}

impl Hooks for () {}

pub struct Window {
    pub app: App,
    pub clock: SystemClock,
    surface: Surface,
    gamepad: Receiver<Event>,
    speaker: LazySpeaker,
    tasks: TaskRunner,
    capture: Capture,
    clipboard: Clipboard,
    skipped: u8,
    is_closing: bool,
    /// What has gone wrong with the display or a GIF.
    pub failures: Vec<Message>,
}

impl Window {
    /// `scale` is the initial scale of the screens. If it is `None`, one is chosen to suit the display.
    pub fn open(app: App, scale: Option<usize>, font: Option<SoundFont>) -> Result<Window> {
        signals::catch();
        Ok(Window {
            surface: Surface::open(app.display_options().layout, scale)?,
            app,
            clock: SystemClock::start(),
            gamepad: gamepad::listen(),
            speaker: LazySpeaker::Unopened(font),
            tasks: TaskRunner::new(),
            capture: Capture::new(),
            clipboard: Clipboard::default(),
            skipped: 0,
            is_closing: false,
            failures: Vec::new(),
        })
    }

    /// Plays a session until it ends or the user leaves it, and gives it back.
    pub fn play(
        &mut self,
        session: Session,
        launch_kind: LaunchKind,
        hooks: &mut dyn Hooks,
        streams: &mut Streams,
    ) -> Session {
        self.app.play(session, launch_kind, &self.clock);
        loop {
            if let Some(mut session) = self.tick(hooks, streams) {
                streams.add_recording(&mut session);
                return session;
            }
        }
    }

    /// Runs until the window is closed. Returns whether the program that was playing at that point had
    /// failed.
    pub fn browse(&mut self, hooks: &mut dyn Hooks) -> bool {
        let mut has_failed = false;
        while !self.is_closing {
            has_failed =
                self.tick(hooks, &mut Streams::default()).is_some_and(|session| session.has_failed());
        }
        has_failed
    }

    pub fn is_closing(&self) -> bool {
        self.is_closing
    }

    /// Runs one tick. Returns the session if a run was left during it.
    fn tick(&mut self, hooks: &mut dyn Hooks, streams: &mut Streams) -> Option<Session> {
        let mut events = self.surface.poll(&mut self.app);
        events.extend(self.gamepad.try_iter());
        if !self.surface.is_open() || signals::was_received() {
            events.extend(Event::asking(Action::Quit));
        }
        hooks.before_tick(&mut self.app, &mut events);
        self.clipboard.paste_if_asked(&mut self.app, &events);
        let Output { requests, sound, notes, frames, is_drawn, next } =
            self.app.tick(&events, &self.clock, hooks);
        self.clipboard.take_copied(&mut self.app);
        notes.iter().for_each(terminal::pass_on);
        streams.add_sound(&sound);
        self.speaker.play(sound, self.app.is_muted());
        let audience = self.app.audience();
        if let Some(session) = self.app.session() {
            streams.add_recording(session);
            (0..frames).for_each(|_| self.capture.add_frame(session, audience));
        }
        let (mut left, mut others) = (None, Vec::new());
        for request in requests {
            match request {
                Request::Left(session) => left = Some(*session),
                other => others.push(other),
            }
        }
        others.into_iter().for_each(|request| self.carry_out(request, left.as_ref()));
        if left.is_some() {
            self.failures.extend(self.capture.end_gif().err());
        }
        left.iter().for_each(|session| hooks.after_leaving(session));
        if self.is_closing || left.is_some() {
            return left;
        }
        self.tasks.exchange(&mut self.app);
        if is_drawn {
            self.show(self.clock.now() > next + FRAME);
        }
        self.clock.sleep_until(next);
        None
    }

    /// Handles one of the app's requests. `left` is a session that was left in this same tick, so that a
    /// screenshot can still be taken of it.
    fn carry_out(&mut self, request: Request, left: Option<&Session>) {
        let audience = self.app.audience();
        let written = match (request, left.or(self.app.session().as_deref())) {
            (Request::Quit, _) => {
                self.is_closing = true;
                return;
            }
            (Request::FullScreen, _) => return self.surface.switch_full_screen(),
            (Request::Gif, _) if self.capture.is_recording() => self.capture.end_gif(),
            (Request::Gif, Some(session)) => self.capture.start_gif(session).map(|()| None),
            (Request::Screenshot, Some(session)) => self.capture.take_screenshot(session, audience).map(Some),
            (Request::Gif | Request::Screenshot, None) | (Request::Left(_), _) => Ok(None),
        };
        // Failing to write a picture is reported, but does not end the run.
        match written {
            Ok(None) => {}
            Ok(Some(path)) => self.app.notify(&message!("window-wrote", path)),
            Err(error) => self.app.show_error(&error),
        }
    }

    fn show(&mut self, is_behind: bool) {
        self.skipped = if is_behind && self.skipped < MOST_SKIPPED { self.skipped + 1 } else { 0 };
        if self.skipped == 0 {
            let title = self.app.title();
            self.surface.set_title(match self.capture.is_recording() {
                true => message!("window-title-recording", title).text(self.app.audience()),
                false => title,
            });
            self.failures.extend(self.surface.present(self.app.screens(), self.app.display_options()).err());
        }
    }
}
