//! The app's top level: which page is shown, and the behaviour that all pages share.

use std::path::{Path, PathBuf};
use std::time::Duration;

#[cfg(not(target_arch = "wasm32"))]
use crate::message::message;
use crate::message::{Audience, Message, Result};

use super::editor::Shortcuts;
use super::front::{Environment, Output, Request};
use super::game_store::GameStore;
use super::input::{Action, Awaited, Event, Keymap, Labels};
use super::library::{Library, Task};
use super::pace::{Clock, Pace};
use super::play::{LaunchKind, Play, cycle};
use super::replay::Script;
use super::screens::Screens;
use super::session::{Next, Observer, Plan, Session};
use super::ui::{Tick, Ui};
use super::view::help::Help;
use super::view::{DisplayOptions, Layout, failure};
use super::workspace::Workspace;
use crate::machine::{EditorKey, Key};
use crate::project::WrongChecksum;

/// The most time that one tick spends working. The rest of a frame's time is left for displaying it.
const WORKING_TIME: Duration = Duration::from_millis(15);

const PASTE: Key = Key::Editor(EditorKey::Paste);

enum Page {
    Library,
    Play(Box<Play>),
    /// Why a file did not open. Any key ends the app.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "the page shows its own"))]
    Failure(Message),
}

pub struct App {
    ui: Ui,
    pace: Pace,
    page: Page,
    library: Library,
    /// The help page, while it is shown. The machine is paused meanwhile.
    help: Option<Help>,
    shortcuts: Shortcuts,
    /// Whether the front end has pasted since the last tick. If so, the paste key is ignored, or the text
    /// would be pasted twice.
    has_pasted: bool,
}

impl App {
    /// Starts on the library of a folder, which is not searched until it is shown. `with_builtins`
    /// puts the built-in programs first.
    pub fn new(mut environment: Environment, keymap: Keymap, folder: PathBuf, with_builtins: bool) -> App {
        environment.disk.wrong_checksum = WrongChecksum::Ask;
        let library = Library::new(folder, with_builtins, &environment);
        App {
            ui: Ui::new(environment, keymap),
            pace: Pace::default(),
            page: Page::Library,
            library,
            help: None,
            shortcuts: Shortcuts::default(),
            has_pasted: false,
        }
    }

    /// Plays a session that the front end has made, after leaving any current session.
    pub fn play(&mut self, session: Session, launch_kind: LaunchKind, clock: &dyn Clock) {
        self.leave(clock, &mut ());
        self.page = Page::Play(Box::new(Play::start(session, launch_kind, &mut self.ui, clock)));
    }

    /// Opens a program with its remembered settings, and plays it. `None` opens the prompt.
    pub fn open(&mut self, program: Option<&Path>, launch_kind: LaunchKind, clock: &dyn Clock) -> Result<()> {
        let session = remembered_session(program, &self.ui.environment, clock)?;
        self.play(session, launch_kind, clock);
        Ok(())
    }

    /// Searches the library's folder again. Call it when the files there have changed.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn refresh_library(&mut self) {
        self.library.refresh(&self.ui.environment);
    }

    /// Writes the autosave and the draft now, for a front end that may be killed without warning.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn autosave(&mut self, clock: &dyn Clock) -> Result<()> {
        let Page::Play(play) = &mut self.page else { return Ok(()) };
        play.session.cut_frame(&mut ());
        play.keep_draft(clock, true).and(play.autosave(clock))
    }

    /// Undoes the last restart or restore.
    #[cfg(target_arch = "wasm32")]
    pub fn undo(&mut self) {
        if let Page::Play(play) = &mut self.page {
            play.session.cut_frame(&mut ());
            play.undo(&mut self.ui);
        }
    }

    /// Shows the page that says why a file did not open, for a user who has no terminal.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn fail(&mut self, cause: Message) {
        self.page = Page::Failure(cause);
    }

    /// Handles the user's events, runs the frames that are due, and draws the picture.
    pub fn tick(&mut self, events: &[Event], clock: &dyn Clock, observer: &mut dyn Observer) -> Output {
        let now = clock.now();
        let frames = self.pace.take_due(now);
        let (actions, wheel) = self.take_in_with_editor(events);
        let mut tick = Tick { actions, wheel, frames, clock, until: now + WORKING_TIME };
        let was_busy = self.is_busy();
        self.handle_input(&mut tick, observer).unwrap_or_else(|error| self.ui.show_error(&error));
        if let Page::Play(play) = &mut self.page {
            if self.help.is_none()
                && let Err(error) = play.advance(&mut self.ui, &tick, observer)
            {
                self.ui.show_error(&error);
                play.next = Next::End;
            }
            play.pass_on(&mut self.ui);
            match play.next {
                Next::End => self.quit(clock, observer),
                Next::Library => self.leave(clock, observer),
                Next::Frame | Next::Unfinished => {}
            }
        }
        let is_drawn = frames > 0 || was_busy && self.ui.output.frames > 0;
        if is_drawn {
            self.draw(now, observer);
        }
        let next = if self.is_busy() { now } else { self.pace.next() };
        Output { is_drawn, next, ..self.ui.take_output() }
    }

    fn is_busy(&self) -> bool {
        self.help.is_none() && matches!(&self.page, Page::Play(play) if play.is_busy())
    }

    /// The `Play` page and the `Ui`, if the user's keys are going to the editor.
    fn editing(&mut self) -> Option<(&mut Play, &mut Ui)> {
        match &mut self.page {
            Page::Play(play) if self.help.is_none() && play.is_editing() => Some((play, &mut self.ui)),
            _ => None,
        }
    }

    pub fn is_editing(&self) -> bool {
        self.help.is_none() && matches!(&self.page, Page::Play(play) if play.is_editing())
    }

    /// Whether these events, which the next tick will get, include the editor's paste shortcut.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn is_paste(&self, events: &[Event]) -> bool {
        let mut shortcuts = self.shortcuts.clone();
        events
            .iter()
            .filter_map(|&event| shortcuts.take(event, self.is_editing()))
            .any(|keys| keys.contains(&PASTE))
    }

    /// Pastes the system's clipboard into the editor. Without this, the editor pastes what it last copied.
    pub fn paste(&mut self, text: &str) {
        self.has_pasted = true;
        self.editing().into_iter().for_each(|(play, ui)| play.paste(text, ui));
    }

    /// What the editor has copied since the last call, for the system's clipboard.
    pub fn take_copied(&mut self) -> Option<String> {
        if let Page::Play(play) = &mut self.page { play.take_copied() } else { None }
    }

    /// Says where the upper screen is being pressed, which places the editor's cursor.
    pub fn point(&mut self, point: Option<(u8, u8)>) {
        if let Page::Play(play) = &mut self.page {
            play.point(
                point.filter(|_| self.help.is_none()),
                self.ui.is_touch_screen,
                self.shortcuts.is_shift_held(),
            );
        }
    }

    /// The path and text of the edited listing, once after each burst of typing. The caller must write the
    /// text to that path.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn take_edited_listing(&mut self) -> Option<(PathBuf, String)> {
        if let Page::Play(play) = &mut self.page { play.take_edited_listing() } else { None }
    }

    /// Makes the editor check its file for changes now, instead of at the next regular check.
    #[cfg(target_arch = "wasm32")]
    pub fn follow_file(&mut self) {
        if let Page::Play(play) = &mut self.page {
            play.follow_file(&mut self.ui);
        }
    }

    /// Like [`Self::take_in`], but sends editor shortcuts to the editor, in their right order among the typed keys.
    fn take_in_with_editor(&mut self, events: &[Event]) -> (Vec<Action>, isize) {
        let (mut actions, mut wheel, mut start) = (Vec::new(), 0, 0);
        let has_pasted = std::mem::take(&mut self.has_pasted);
        for end in 0..=events.len() {
            let is_typing = self.is_editing() && self.is_typing();
            let keys =
                events.get(end).map_or(Some(Vec::new()), |&event| self.shortcuts.take(event, is_typing));
            let Some(mut keys) = keys else { continue };
            let (more_actions, steps) = self.take_in(&events[start..end]);
            actions.extend(more_actions);
            (wheel, start) = (wheel + steps, end + 1);
            keys.retain(|&key| key != PASTE || !has_pasted);
            if let Some((play, ui)) = self.editing() {
                play.type_in_editor(ui, keys);
                play.scroll_editor(steps);
            }
        }
        (actions, wheel)
    }

    /// Handles events. Returns the actions that they trigger, and how many steps the wheel turned.
    fn take_in(&mut self, events: &[Event]) -> (Vec<Action>, isize) {
        let Ui { keyboard, stylus, .. } = &mut self.ui;
        let is_failure = matches!(self.page, Page::Failure(_));
        let is_press = |&event: &Event| keyboard.is_new_press(event) || event == Event::Lift;
        let closes = match &mut self.help {
            Some(help) => help.is_closed_by(events, keyboard),
            None => is_failure && events.iter().any(is_press),
        };
        let mut wheel = 0;
        for event in events {
            match *event {
                Event::Touch(x, y) if self.help.is_none() => stylus.touch((x, y)),
                Event::Lift | Event::Blur => stylus.lift(),
                Event::Wheel(steps) => wheel += steps,
                _ => {}
            }
        }
        let actions = keyboard.handle(events);
        if !closes && self.help.is_none() {
            return (actions, wheel);
        }
        // A key that scrolls or closes the help or failure page does nothing else.
        keyboard.ignore_held_keys();
        self.help.take_if(|_| closes);
        let quits = is_failure || actions.contains(&Action::Quit);
        (Vec::from_iter(quits.then_some(Action::Quit)), 0)
    }

    fn handle_input(&mut self, tick: &mut Tick, observer: &mut dyn Observer) -> Result<()> {
        if let Page::Play(play) = &mut self.page
            && self.help.is_none()
        {
            let chosen = play.handle_menu_input(&mut self.ui, tick)?;
            tick.actions.extend(chosen);
        }
        for &action in &tick.actions {
            self.act(action, tick.clock, observer).unwrap_or_else(|error| self.ui.show_error(&error));
        }
        let is_browsing = matches!(self.page, Page::Library)
            && self.help.is_none()
            && !tick.actions.contains(&Action::Quit);
        match is_browsing.then(|| self.library.handle_input(&mut self.ui, tick)).flatten() {
            Some(chosen) => self.open(chosen.as_deref(), LaunchKind::Chosen, tick.clock),
            None => Ok(()),
        }
    }

    fn act(&mut self, action: Action, clock: &dyn Clock, observer: &mut dyn Observer) -> Result<()> {
        if action == Action::Edit && matches!(self.page, Page::Library) {
            self.open(None, LaunchKind::Chosen, clock)?;
        }
        let ui = &mut self.ui;
        match action {
            Action::Help => self.help = Some(Help::default()),
            Action::Quit => self.quit(clock, observer),
            Action::Mute => ui.is_muted ^= true,
            Action::Louder => ui.change_volume(1)?,
            Action::Quieter => ui.change_volume(-1)?,
            Action::Language => ui.choose_next_language()?,
            Action::FullScreen => ui.output.requests.push(Request::FullScreen),
            Action::Screenshot => ui.output.requests.push(Request::Screenshot),
            Action::Gif => ui.output.requests.push(Request::Gif),
            Action::Layout => ui.look.layout = cycle(&Layout::ALL, ui.look.layout, 1),
            Action::WholeSteps => ui.look.whole_steps ^= true,
            _ => {}
        }
        let (Page::Play(play), look) = (&mut self.page, self.ui.look) else { return Ok(()) };
        match action {
            Action::Layout => play.remember(|settings| settings.layout = Some(look.layout.name().into())),
            Action::WholeSteps => play.remember(|settings| settings.whole_steps = Some(look.whole_steps)),
            _ => play.act(action, &mut self.ui, clock, observer),
        }
    }

    /// Goes to the library. The session that was playing is handed to the front end.
    fn leave(&mut self, clock: &dyn Clock, observer: &mut dyn Observer) {
        if let Page::Play(play) = std::mem::replace(&mut self.page, Page::Library) {
            self.ui.dismiss_notices();
            let session = play.leave(&mut self.ui, clock, observer);
            self.ui.output.requests.push(Request::Left(Box::new(session)));
            self.ui.keyboard.reset();
            self.library.come_back();
        }
    }

    fn quit(&mut self, clock: &dyn Clock, observer: &mut dyn Observer) {
        self.leave(clock, observer);
        self.ui.output.requests.push(Request::Quit);
    }

    fn draw(&mut self, now: Duration, observer: &mut dyn Observer) {
        let ui = &mut self.ui;
        match (&mut self.help, &mut self.page) {
            (Some(help), _) => help.draw(ui),
            (None, Page::Library) => self.library.draw(ui),
            (None, Page::Play(play)) => play.draw(ui, observer),
            (None, Page::Failure(cause)) => failure::draw(&mut ui.canvas(), cause),
        }
        ui.draw_notice(now);
    }

    /// The most recently drawn picture.
    pub fn screens(&self) -> &Screens {
        &self.ui.screens
    }

    pub fn display_options(&self) -> DisplayOptions {
        let shows_machine = matches!(&self.page, Page::Play(play) if !play.has_menu() && !play.is_editing());
        DisplayOptions { needs_both: self.help.is_some() || !shows_machine, ..self.ui.look }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn title(&self) -> String {
        let title = match &self.page {
            Page::Library => message!("title-library"),
            Page::Play(play) => play.title(&self.ui),
            Page::Failure(_) => message!("title-failure"),
        };
        title.text(self.audience())
    }

    pub fn audience(&self) -> Audience {
        self.ui.environment.audience
    }

    /// Changes the language of petit's own screens, and remembers the choice.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn choose_language(&mut self, language: crate::message::Language) -> Result<()> {
        self.ui.choose_language(language)
    }

    /// Whether keys currently type text, so that the system's input method should receive them.
    pub fn is_typing(&self) -> bool {
        self.ui.keyboard.is_typing() && self.ui.keyboard.awaited() != Awaited::Answer
    }

    pub fn is_muted(&self) -> bool {
        self.ui.is_muted
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn set_muted(&mut self, is_muted: bool) {
        self.ui.is_muted = is_muted;
    }

    pub fn set_labels(&mut self, labels: Labels) {
        self.shortcuts.labels = labels.clone();
        self.ui.keyboard.keymap.set_labels(labels);
    }

    /// Shows a message over the picture for a moment.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn notify(&mut self, message: &Message) {
        self.ui.notify(message);
    }

    /// Shows a failure over the picture for a moment, and passes it on with the next tick's notes.
    pub fn show_error(&mut self, error: &Message) {
        self.ui.show_error(error);
    }

    /// On a touch screen, hints describe taps instead of keys, and targets are larger.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn set_touch_screen(&mut self, is_touch_screen: bool) {
        self.ui.is_touch_screen = is_touch_screen;
    }

    /// The library's search box on the lower screen, while it is shown.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn search_box(&self) -> Option<super::view::Rectangle> {
        self.library.search_box().filter(|_| matches!(self.page, Page::Library) && self.help.is_none())
    }

    /// Adds the Japanese font, which the web page downloads after it has shown its first picture.
    #[cfg(target_arch = "wasm32")]
    pub fn add_font(&mut self, bytes: Vec<u8>) -> Result<()> {
        self.ui.font.add_japanese(bytes)
    }

    /// The font. In tests it records all the text that it draws.
    #[cfg(test)]
    pub fn font(&self) -> &super::view::font::Font {
        &self.ui.font
    }

    pub fn session(&mut self) -> Option<&mut Session> {
        if let Page::Play(play) = &mut self.page { Some(&mut play.session) } else { None }
    }

    /// The library's next slow task, while the library is shown. The front end runs it wherever that does not
    /// delay the ticks, and returns it with [`Self::deliver`].
    pub fn take_task(&mut self) -> Option<Task> {
        matches!(self.page, Page::Library).then(|| self.library.take_task(&self.ui.environment)).flatten()
    }

    pub fn deliver(&mut self, task: Task) {
        self.library.deliver(task);
    }
}

/// A session of a program with the model and speed that are remembered for it.
fn remembered_session(
    program: Option<&Path>,
    environment: &Environment,
    clock: &dyn Clock,
) -> Result<Session> {
    let mut workspace = Workspace::open(program, environment.disk.clone())?;
    let mut header = GameStore::of(&mut workspace, &environment.disk).settings().header(&workspace);
    header.model = header.model.or(workspace.model()).or(environment.model);
    let script = Script { header, events: Vec::new() };
    let assets = environment.assets.clone();
    Ok(Session::new(Plan {
        workspace,
        assets,
        script,
        live: Some(clock.date()),
        frames: None,
        prompt: true,
        profile: false,
    }))
}
