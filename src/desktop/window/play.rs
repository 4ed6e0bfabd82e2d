//! The window's loop for a running session, and the keys that steer it.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::Window;
use super::keyboard::Awaited;
use super::keymap::{Action, Binding};
use crate::app::session::{Next, Observer, Session};
use crate::app::speed::Speed;
use crate::desktop::capture::{self, Film};
use crate::desktop::pace::Pace;
use crate::desktop::sound::SoundOutput;
use crate::desktop::terminal::{self, one_line};
use crate::desktop::watch::Watch;
use crate::machine::{Input, Screen};
use crate::vm::Status;

const NOTICE_TIME: Duration = Duration::from_secs(2);
/// The most frames that fast-forward runs in the time of one.
const FAST_FORWARD: usize = 8;
/// A display that cannot keep up misses at most so many pictures in a row, and the machine keeps its rate.
const MOST_SKIPPED: u8 = 3;

/// Where the user goes after a session.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Quit,
    Launcher { muted: bool },
}

impl Window {
    /// Plays a session until it ends or the user leaves it. With a watch, each save restarts it.
    pub fn play(
        &mut self,
        session: &mut Session,
        observer: &mut dyn Observer,
        watch: Option<Watch>,
    ) -> Result<Exit> {
        self.keyboard.reset();
        let mut play = Play {
            window: self,
            session,
            observer,
            watch,
            pace: Pace::start(),
            next: Next::Frame,
            paused: false,
            skipped: 0,
            meter: None,
            film: None,
            notice: None,
        };
        let exit = play.run();
        play.end_film().and(exit)
    }
}

struct Play<'a> {
    window: &'a mut Window,
    session: &'a mut Session,
    observer: &'a mut dyn Observer,
    watch: Option<Watch>,
    pace: Pace,
    next: Next,
    paused: bool,
    skipped: u8,
    /// Present while the overlay is on.
    meter: Option<Meter>,
    film: Option<(PathBuf, Film)>,
    /// A message over the picture, and when it goes.
    notice: Option<(String, Instant)>,
}

impl Play<'_> {
    fn run(&mut self) -> Result<Exit> {
        while self.window.is_open() && self.next == Next::Frame {
            let mut actions = self.window.poll()?;
            if self.watch.as_mut().is_some_and(Watch::was_saved) {
                actions.push(Action::Restart);
            }
            let mut frames = self.frames_to_run();
            for action in actions {
                frames = if action == Action::Step { 1 } else { frames };
                // A screenshot that cannot be written, or a file half saved, is no reason to end the run.
                if let Err(error) = self.act(action) {
                    terminal::report(format_args!("petit: {error:#}"));
                    self.notify(format!("{error:#}"));
                }
            }
            self.advance(frames)?;
            self.show(frames > 0)?;
            self.pace.wait();
        }
        Ok(if self.next == Next::Launcher { Exit::Launcher { muted: self.is_muted() } } else { Exit::Quit })
    }

    fn is_muted(&self) -> bool {
        self.session.sound.as_ref().is_some_and(SoundOutput::is_muted)
    }

    fn frames_to_run(&self) -> usize {
        match self.window.keyboard.is_held(Action::FastForward) {
            _ if self.paused || self.window.helping => 0,
            true => FAST_FORWARD,
            false => 1,
        }
    }

    /// Runs the first of so many frames, and the others as far as there is time.
    fn advance(&mut self, frames: usize) -> Result<()> {
        for done in 0..frames {
            if self.next != Next::Frame || done > 0 && !self.pace.has_time() {
                break;
            }
            let input = Input { touch: self.window.surface.touch(), ..self.window.keyboard.next_input() };
            self.next = self.session.step(input, &self.pace, self.observer)?;
            self.window.keyboard.follow(match self.session.computer().status() {
                Status::WaitingForLine | Status::AtPrompt | Status::Stopped => Awaited::Line,
                Status::InDialog => Awaited::Answer,
                Status::Running => Awaited::Nothing,
            });
            if let Some(meter) = &mut self.meter {
                meter.count_frame();
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Typing => self.window.keyboard.switch_typing(),
            Action::LowerCase => {
                self.window.keyboard.lower_case ^= true;
                self.notify(if self.window.keyboard.lower_case {
                    "Letters keep their case"
                } else {
                    "Capitals only"
                });
            }
            Action::Overlay => self.meter = self.meter.is_none().then(Meter::default),
            Action::Pause => self.paused ^= true,
            Action::Step => self.paused = true,
            Action::Faster => self.change_speed(self.session.speed().faster())?,
            Action::Slower => self.change_speed(self.session.speed().slower())?,
            Action::Mute => self.session.sound.iter_mut().for_each(SoundOutput::toggle_mute),
            Action::SaveState => {
                self.session.save_state();
                self.notify("State saved");
            }
            Action::RestoreState => {
                self.session.restore_state()?;
                self.notify("State restored");
            }
            Action::Restart => {
                self.session.restart()?;
                self.paused = false;
                self.window.keyboard.reset();
                self.notify("Restarted");
            }
            Action::Launcher => self.next = Next::Launcher,
            Action::Screenshot => {
                let (path, mut file) = self.create("png")?;
                self.compose();
                file.write_all(&capture::png(&self.window.screens)?).with_context(|| cannot_write(&path))?;
                self.notify(format!("Wrote {}", path.display()));
            }
            Action::Gif if self.film.is_some() => self.end_film()?,
            Action::Gif => {
                let (path, file) = self.create("gif")?;
                self.film = Some((path, Film::start(file)));
            }
            Action::FastForward | Action::Help | Action::Layout | Action::Quit => {}
        }
        Ok(())
    }

    fn change_speed(&mut self, speed: Speed) -> Result<()> {
        self.session.set_speed(speed)?;
        self.notify(format!("Speed: {speed}"));
        Ok(())
    }

    fn create(&self, extension: &str) -> Result<(PathBuf, File)> {
        capture::create_numbered(Path::new(""), self.session.workspace().name(), extension)
            .context("cannot create a file in the current folder")
    }

    fn end_film(&mut self) -> Result<()> {
        if let Some((path, film)) = self.film.take() {
            film.finish().with_context(|| cannot_write(&path))?;
            self.notify(format!("Wrote {}", path.display()));
        }
        Ok(())
    }

    fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), Instant::now() + NOTICE_TIME));
    }

    fn compose(&mut self) {
        self.session.computer().machine().compose(&mut self.window.screens);
    }

    /// Shows the machine's picture. A film takes it before anything of ours is laid over it.
    fn show(&mut self, moved: bool) -> Result<()> {
        self.compose();
        if moved && let Some((_, film)) = &mut self.film {
            film.add(&self.window.screens);
        }
        if self.pace.is_behind() && self.skipped < MOST_SKIPPED {
            self.skipped += 1;
            return Ok(());
        }
        self.skipped = 0;
        if let Some(meter) = &self.meter {
            let figures = self.observer.overlay(self.session.computer());
            let text = format!("{:.1} frames/s, frame {}\n{figures}", meter.rate, self.session.frame());
            self.window.canvas().banner(Screen::Lower, &text);
        }
        self.notice.take_if(|(_, until)| Instant::now() > *until);
        if let Some((text, _)) = &self.notice {
            self.window.canvas().banner(Screen::Upper, text);
        }
        self.window.surface.set_title(self.title());
        self.window.present()
    }

    fn title(&self) -> String {
        let keyboard = &self.window.keyboard;
        let key = |action| keyboard.keymap.hint(Binding::Action(action));
        let mode = if keyboard.is_typing() { "typing" } else { "buttons" };
        let speed = self.session.speed();
        let notes = [
            (self.paused, "paused"),
            (speed != Speed::DSI, &format!("speed {speed}")),
            (self.is_muted(), "muted"),
            (self.film.is_some(), "recording a GIF"),
        ];
        let notes: String = notes.iter().filter(|(on, _)| *on).flat_map(|(_, note)| [" - ", note]).collect();
        let name = one_line(self.session.workspace().name());
        format!("petit - {name}{notes} - {mode} ({}) - help ({})", key(Action::Typing), key(Action::Help))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Measures the machine's frames in each second of real time.
#[derive(Default)]
struct Meter {
    /// When the frame before those counted ran.
    since: Option<Instant>,
    frames: u32,
    rate: f64,
}

impl Meter {
    fn count_frame(&mut self) {
        let now = Instant::now();
        self.frames += u32::from(self.since.is_some());
        let seconds = (now - *self.since.get_or_insert(now)).as_secs_f64();
        if seconds >= 1.0 {
            *self = Meter { since: Some(now), frames: 0, rate: f64::from(self.frames) / seconds };
        }
    }
}
