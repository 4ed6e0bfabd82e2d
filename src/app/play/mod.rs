//! The app's page that runs a session, and the user's actions on it.

mod autosave;
mod awaited;
mod drafts;
mod editing;
mod menu;
mod meter;
mod slots;

use std::collections::BTreeMap;
use std::time::Duration;

use crate::message::{Cure, Interface, Message, Note, Result, message};

pub use menu::cycle;

use super::editor::draw_edit_button;
use super::game_store::{GameStore, Settings, StateSlot};
use super::input::{Action, Awaited, Binding};
use super::pace::Clock;
use super::replay::DATE_FORMAT;
use super::session::{Next, Observer, Rewind, Session, Snapshot};
use super::speed::Speed;
use super::ui::{Tick, Ui};
use super::view::DisplayOptions;
use crate::machine::{Input, Screen, button};
use crate::project;
use crate::value::Model;
use crate::vm::Status;
use autosave::Autosave;
use drafts::Drafts;
use editing::Editing;
use menu::{Choice, CurrentSettings, Kind, Menu};
use meter::FrameRateMeter;

/// The most frames that fast-forward runs for each frame of real time.
const FAST_FORWARD: u32 = 8;
/// A frame that has taken this long is cut short when the user wants to break the program.
const BREAK_TIMEOUT: Duration = Duration::from_millis(80);

/// How a program was launched, which decides what is remembered about the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaunchKind {
    /// Chosen in the library, or opened as a file. The menu offers to resume from where the user left it.
    Chosen,
    /// Reopened because the web page was reloaded. It resumes from where the user left it, and waits for input.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the page reloads"))]
    #[cfg(target_arch = "wasm32")]
    Resumed,
    /// Named with `petit run`. It starts from the beginning, and a notice says if there is an autosave to resume from.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "for `petit run`"))]
    Named,
    /// Run with a script, a frame limit or a tool. It is not listed as recent, and is not autosaved.
    Scripted,
}

pub struct Play {
    pub session: Session,
    pub game_store: GameStore,
    launch_kind: LaunchKind,
    /// The result of the last step. `End` and `Library` mean that the app should leave this page.
    pub next: Next,
    pub is_paused: bool,
    /// Whether one frame runs despite the pause: the unfinished frame if there is one, or else the next.
    is_stepping: bool,
    /// When the unfinished frame began.
    began: Duration,
    menu: Option<Menu>,
    rewind: Option<Rewind>,
    /// The frame rate meter, which exists only while the overlay is on.
    meter: Option<FrameRateMeter>,
    /// The slot that the keys for saving and restoring use.
    slot: StateSlot,
    /// Whether there is a script or a recording. If so, saving to a slot also puts a snapshot in `kept`,
    /// which preserves the position in them.
    is_scripted: bool,
    kept: BTreeMap<StateSlot, Snapshot>,
    place: Autosave,
    editing: Editing,
    look_before: DisplayOptions,
    /// Whether the pause ends as soon as a button is pressed or the screen is touched.
    is_waiting: bool,
    /// Whether the run has shown that the program may be the first Petitcom's.
    may_be_first_model: bool,
}

impl Play {
    pub fn start(mut session: Session, launch_kind: LaunchKind, ui: &mut Ui, clock: &dyn Clock) -> Play {
        session.listen();
        session.keep_history();
        ui.keyboard.reset();
        // The built-in tools draw their own buttons where the key reminder would appear.
        let is_tool = session.workspace().builtin().is_some_and(|it| it.group == project::ProgramGroup::Tool);
        if launch_kind != LaunchKind::Scripted && !is_tool {
            ui.show_keys();
        }
        let game_store = GameStore::of(session.workspace_mut(), &ui.environment.disk);
        let (settings, look_before) = (game_store.settings(), ui.look);
        if launch_kind != LaunchKind::Scripted {
            ui.look.layout = ui.environment.layout.or(settings.layout()).unwrap_or(ui.look.layout);
            ui.look.whole_steps = settings.whole_steps.unwrap_or(ui.look.whole_steps);
        }
        let mut play = Play {
            is_scripted: session.recorder().is_some() || !session.is_script_finished(),
            editing: Editing::new(Drafts::of(session.workspace(), &ui.environment.disk)),
            session,
            game_store,
            launch_kind,
            next: Next::Frame,
            is_paused: false,
            is_stepping: false,
            began: Duration::ZERO,
            menu: None,
            rewind: None,
            meter: None,
            slot: StateSlot::numbered()
                .find(|&slot| Some(slot) == settings.slot.map(StateSlot::Numbered))
                .unwrap_or(StateSlot::Numbered(1)),
            kept: BTreeMap::new(),
            place: Autosave::default(),
            look_before,
            is_waiting: false,
            may_be_first_model: false,
        };
        play.note_as_recent(clock).unwrap_or_else(|error| ui.show_error(&error));
        play.ask_about_damage(ui);
        if play.menu.is_none() {
            play.offer_draft(ui);
        }
        if play.menu.is_none() {
            play.offer_place(ui, clock);
        }
        play
    }

    fn ask_about_damage(&mut self, ui: &mut Ui) {
        if let Some(question) = self.session.workspace_mut().take_question() {
            ui.output.notes.push(Note::Detail(question.clone()));
            self.ask(question, true, ui);
        }
    }

    /// Asks whether a file with a wrong checksum is to be used. One question is asked at a time.
    fn ask(&mut self, question: Message, is_the_program: bool, ui: &mut Ui) {
        if !self.menu.as_ref().is_some_and(Menu::is_question) {
            self.menu = Some(Menu::asking(question, is_the_program));
            ui.keyboard.ignore_held_keys();
            ui.keyboard.follow(Awaited::Answer);
        }
    }

    #[cfg_attr(not(target_arch = "wasm32"), expect(unused_variables))]
    fn offer_place(&mut self, ui: &mut Ui, clock: &dyn Clock) {
        let (has_place, key) = (
            self.game_store.is_filled(StateSlot::Left),
            ui.keyboard.keymap.hint(Binding::Action(Action::Slots)),
        );
        match self.launch_kind {
            LaunchKind::Chosen if has_place => self.open_menu(Kind::Offer, ui),
            LaunchKind::Named if has_place && ui.is_touch_screen => {
                ui.notify(&message!("play-place-is-kept-in-menu"))
            }
            LaunchKind::Named if has_place => ui.notify(&message!("play-place-is-kept", key)),
            #[cfg(target_arch = "wasm32")]
            LaunchKind::Resumed if has_place => {
                match self.restore(&self.game_store.file(StateSlot::Left), ui, clock) {
                    Ok(()) => self.is_waiting = true,
                    Err(error) => ui.show_error(&error),
                }
            }
            _ => {}
        }
    }

    fn note_as_recent(&mut self, clock: &dyn Clock) -> Result<()> {
        self.session.workspace_mut().disk().note_played();
        let workspace = self.session.workspace();
        let Some(path) = workspace.absolute_path().filter(|_| self.launch_kind != LaunchKind::Scripted)
        else {
            return Ok(());
        };
        self.game_store.remember(|settings| {
            // JSON cannot hold a path that is not Unicode.
            settings.path = path.to_str().is_some().then_some(path);
            settings.name = workspace.name().to_owned();
            settings.played = clock.date().format(DATE_FORMAT).to_string();
        })
    }

    /// Keeps a choice for the next time that the program is chosen.
    pub fn remember(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        if self.launch_kind == LaunchKind::Scripted { Ok(()) } else { self.game_store.remember(change) }
    }

    /// Ends the run, and returns its session.
    pub fn leave(mut self, ui: &mut Ui, clock: &dyn Clock, observer: &mut dyn Observer) -> Session {
        self.finish_typing(ui, observer);
        self.session.finish(observer);
        self.keep_draft(clock, true).unwrap_or_else(|error| ui.show_error(&error));
        self.autosave(clock).unwrap_or_else(|error| ui.show_error(&error));
        self.pass_on(ui);
        // Undo this game's layout, so that the next game does not inherit it.
        ui.look = self.look_before;
        self.session
    }

    pub fn has_menu(&self) -> bool {
        self.menu.is_some()
    }

    /// Handles the menu's input, and returns the action that the user chose, if any.
    pub fn handle_menu_input(&mut self, ui: &mut Ui, tick: &Tick) -> Result<Option<Action>> {
        let present = self.present(ui);
        let Some(menu) = self.menu.as_mut().filter(|_| tick.frames > 0) else { return Ok(None) };
        let Some(choice) = menu.listen(&ui.next_input(), tick.wheel, &present) else { return Ok(None) };
        match choice {
            Choice::Close => {}
            Choice::Open(kind) => {
                self.open_menu(kind, ui);
                return Ok(None);
            }
            Choice::Change(action) => return Ok(Some(action)),
            Choice::Act(action) => {
                self.close_menu(ui);
                return Ok(Some(action));
            }
            Choice::Layout(layout) => {
                ui.look.layout = layout;
                return self.remember(|settings| settings.layout = Some(layout.name().into())).map(|()| None);
            }
            Choice::Language(language) => return ui.choose_language(language).map(|()| None),
            Choice::UseFirstModel => {
                self.restart(ui, tick.clock, |session| session.change_model(Model::First))?;
                self.remember(|settings| settings.model = Some(Model::First.name().into()))?;
            }
            Choice::Model(model) => {
                self.restart(ui, tick.clock, |session| session.change_model(model))?;
                return self.remember(|settings| settings.model = Some(model.name().into())).map(|()| None);
            }
            Choice::Save(slot) => self.save(slot, ui, tick.clock)?,
            Choice::Restore(row) => {
                let file = menu.state(row).clone();
                self.restore(&file, ui, tick.clock)?
            }
            Choice::UndoSave => {
                self.undo_save(ui)?;
                self.open_menu(Kind::Save, ui);
                return Ok(None);
            }
            Choice::Answer(answer) => return self.answer(answer, ui, tick.clock).map(|()| None),
            Choice::UndoJump => self.undo(ui),
            Choice::AcceptDamage => {
                let (sum, is_at_start) = (menu.damaged_file().to_owned(), self.session.frame() == 0);
                project::accept_damage(&ui.environment.disk, &sum)?;
                self.close_menu(ui);
                if is_at_start {
                    self.offer_place(ui, tick.clock);
                }
                return Ok((!is_at_start).then_some(Action::Restart));
            }
        }
        self.close_menu(ui);
        Ok(None)
    }

    fn open_menu(&mut self, kind: Kind, ui: &mut Ui) {
        let mut menu = Menu::open(kind, &self.game_store, self.slot);
        if kind == Kind::Main && self.has_drafts() {
            menu.offer_drafts();
        }
        self.show_menu(menu, ui);
    }

    fn show_menu(&mut self, menu: Menu, ui: &mut Ui) {
        self.menu = Some(menu);
        ui.keyboard.follow(Awaited::Answer);
    }

    /// Closes the menu. The button that closed it is not passed to the program.
    fn close_menu(&mut self, ui: &mut Ui) {
        (self.menu, self.is_paused, self.is_waiting) = (None, false, false);
        ui.keyboard.ignore_held_keys();
        ui.keyboard.follow(awaited::by(self.session.computer()));
    }

    fn present(&self, ui: &Ui) -> CurrentSettings {
        CurrentSettings {
            speed: self.session.speed(),
            model: self.session.model(),
            look: ui.look,
            is_muted: ui.is_muted,
            volume: ui.volume(),
            can_undo: self.can_undo(),
            may_be_first_model: self.may_be_first_model && self.session.model() != Model::First,
            is_editor_open: self.session.editor().is_open(),
            language: ui.environment.audience.language,
            name: self.session.workspace().name().to_owned(),
        }
    }

    pub fn act(
        &mut self,
        action: Action,
        ui: &mut Ui,
        clock: &dyn Clock,
        observer: &mut dyn Observer,
    ) -> Result<()> {
        use Action::{Faster, SaveState, Slots, Slower};
        if matches!(
            action,
            Action::Menu | Slots | SaveState | Action::RestoreState | Action::Restart | Faster | Slower
        ) && !self.session.is_between_frames()
        {
            self.next = self.session.cut_frame(observer);
        }
        // Write the draft first: many actions replace the text, or open a menu that can.
        self.keep_draft(clock, false).unwrap_or_else(|error| ui.show_error(&error));
        match action {
            Action::Menu | Slots | Action::RestoreState
                if self.menu.as_ref().is_some_and(Menu::is_question) => {}
            Action::Menu | Slots if self.menu.is_some() => self.close_menu(ui),
            Action::Menu => self.open_menu(Kind::Main, ui),
            Slots => self.open_menu(Kind::Restore, ui),
            Action::Typing if self.menu.is_none() => ui.keyboard.switch_typing(),
            Action::LowerCase => {
                ui.keyboard.lower_case ^= true;
                ui.show_setting(&message!("play-letter-case", is_kept = ui.keyboard.lower_case));
            }
            Action::Overlay => self.meter = self.meter.is_none().then(FrameRateMeter::default),
            Action::Pause => self.is_paused ^= true,
            Action::Step => (self.is_paused, self.is_stepping) = (true, true),
            Faster => self.change_speed(self.session.speed().faster(), ui)?,
            Slower => self.change_speed(self.session.speed().slower(), ui)?,
            SaveState => self.save(self.slot, ui, clock)?,
            Action::RestoreState => self.restore(&self.game_store.file(self.slot), ui, clock)?,
            Action::Restart => {
                self.restart(ui, clock, Session::restart)?;
                self.menu.take_if(|menu| !menu.is_question());
                (self.is_paused, self.is_waiting) = (false, false);
                self.menu.is_none().then(|| ui.keyboard.reset());
                ui.notify(&message!("play-restarted"));
            }
            Action::Edit => self.edit_or_run(ui),
            Action::Library => self.next = Next::Library,
            _ => {}
        }
        Ok(())
    }

    /// Autosaves, and restarts the program, which may have been edited.
    fn restart(
        &mut self,
        ui: &mut Ui,
        clock: &dyn Clock,
        restart: impl FnOnce(&mut Session) -> Result<()>,
    ) -> Result<()> {
        self.autosave(clock).unwrap_or_else(|error| ui.show_error(&error));
        let before = self.session.keep();
        restart(&mut self.session)?;
        self.game_store = GameStore::of(self.session.workspace_mut(), &ui.environment.disk);
        self.kept.clear();
        self.note_jump(before, false);
        self.menu.take_if(|menu| menu.is_question());
        self.ask_about_damage(ui);
        if self.editing.has_written_a_draft() {
            ui.notify(&message!("editor-draft-is-kept"));
        }
        self.note_as_recent(clock)
    }

    /// Called after the user saves a program, which may be a new version of this game. The game's saves and
    /// states carry over to the new version.
    fn follow_new_version(&mut self, ui: &mut Ui, clock: &dyn Clock) -> Result<()> {
        let running = self.session.computer().machine().file_state.program_name;
        self.session.workspace_mut().take_new_version(running)?;
        self.game_store = GameStore::of(self.session.workspace_mut(), &ui.environment.disk);
        self.note_as_recent(clock)
    }

    fn change_speed(&mut self, speed: Speed, ui: &mut Ui) -> Result<()> {
        self.session.set_speed(speed)?;
        ui.show_setting(&message!("play-speed", speed = speed.to_string()));
        self.remember(|settings| settings.speed = Some(speed.to_string()))
    }

    /// Runs the frames that are due, or rewinds by as many steps.
    pub fn advance(&mut self, ui: &mut Ui, tick: &Tick, observer: &mut dyn Observer) -> Result<()> {
        if self.menu.is_none() && ui.keyboard.is_held(Action::Rewind) {
            if self.rewind.is_none() {
                self.keep_draft(tick.clock, false).unwrap_or_else(|error| ui.show_error(&error));
            }
            let rewind = self.rewind.get_or_insert_with(|| Rewind::start(&self.session));
            (0..tick.frames).for_each(|_| rewind.step(&mut self.session, || tick.has_time()));
            return Ok(());
        }
        // After rewinding on the web page, wait for input: the thumb needs time to get back to the game's buttons.
        if self.rewind.take().is_some() && ui.environment.audience.interface == Interface::Page {
            self.is_waiting = true;
        }
        if self.is_waiting && self.menu.is_none() {
            let input = (tick.frames > 0).then(|| ui.next_input());
            self.is_waiting = input.is_none_or(|input| input == Input::default());
            return Ok(());
        }
        let due = tick.frames.max(u32::from(!self.session.is_between_frames()));
        let frames = match ui.keyboard.is_held(Action::FastForward) {
            _ if self.menu.is_some() => 0,
            _ if self.is_paused => u32::from(self.is_stepping),
            true => FAST_FORWARD * due,
            false => due,
        };
        for done in 0..frames {
            if !matches!(self.next, Next::Frame | Next::Unfinished) || done >= due.max(1) && !tick.has_time()
            {
                break;
            }
            self.step(ui, tick, observer)?;
            if self.next == Next::Unfinished || self.menu.is_some() {
                break;
            }
        }
        self.autosave_if_due(tick.clock).unwrap_or_else(|error| ui.show_error(&error));
        Ok(())
    }

    fn step(&mut self, ui: &mut Ui, tick: &Tick, observer: &mut dyn Observer) -> Result<()> {
        let now = tick.clock.now();
        if self.session.is_between_frames() {
            self.began = now;
        }
        self.next = if (ui.keyboard.has_tapped(button::SELECT) || self.editing.wants_to_open())
            && now > self.began + BREAK_TIMEOUT
            && !self.session.computer().is_held()
        {
            self.session.cut_frame(observer)
        } else {
            let is_recording = self.session.recorder().is_some();
            let input = || self.editing.add_keys(ui.next_input(), is_recording);
            self.session.step(input, || tick.has_time(), observer)?
        };
        if self.next != Next::Unfinished {
            self.is_stepping = false;
            self.update_autosave(ui, tick.clock).unwrap_or_else(|error| ui.show_error(&error));
            ui.output.frames += 1;
            ui.keyboard.follow(awaited::by(self.session.computer()));
            self.follow_editor(ui, tick.clock).unwrap_or_else(|error| ui.show_error(&error));
            self.meter.iter_mut().for_each(|meter| meter.count_frame(now));
        }
        Ok(())
    }

    /// Whether a frame is unfinished and can continue immediately.
    pub fn is_busy(&self) -> bool {
        let is_held_up = self.is_paused && !self.is_stepping
            || self.is_waiting
            || self.menu.is_some()
            || self.rewind.is_some();
        !self.session.is_between_frames() && !is_held_up && !self.session.computer().is_held()
    }

    /// Hands the session's sound and messages to the front end.
    pub fn pass_on(&mut self, ui: &mut Ui) {
        ui.output.sound.extend(self.session.take_sound());
        for note in self.session.take_notes() {
            match &note {
                Note::Notice(message) if matches!(message.cure(), Some(Cure::AcceptDamage(_))) => {
                    self.ask(message.clone(), false, ui)
                }
                Note::Notice(message) => {
                    self.may_be_first_model |= message.cure() == Some(&Cure::UseFirstModel);
                    ui.warn(message)
                }
                _ => {}
            }
            ui.output.notes.push(note);
        }
    }

    pub fn draw(&mut self, ui: &mut Ui, observer: &mut dyn Observer) {
        let (machine, editor) = (self.session.computer().machine(), self.session.editor());
        machine.compose(&mut ui.screens);
        if !editor.is_open() {
            super::view::dialog::draw(&mut ui.canvas(), self.session.computer());
        }
        if editor.is_open() {
            editor.draw(&mut ui.canvas(), &mut self.editing.view, machine, self.session.is_text_saved());
        } else if self.session.computer().status() == Status::AtPrompt {
            draw_edit_button(&mut ui.canvas());
        }
        if let Some(meter) = self.meter.as_ref().filter(|_| !editor.is_open()) {
            let figures = observer.overlay(self.session.computer());
            let rate =
                message!("play-meter", rate = format!("{:.1}", meter.rate), frame = self.session.frame());
            let text = Message::lines([rate, figures]).text(ui.environment.audience);
            ui.canvas().banner(Screen::Lower, &text);
        }
        if let Some(menu) = &self.menu {
            let present = self.present(ui);
            return menu.draw(&mut ui.canvas(), &present);
        }
        let key = ui.keyboard.keymap.hint(Binding::Action(Action::Typing));
        let badge = match &self.rewind {
            Some(rewind) if rewind.is_at_oldest() => message!("badge-rewind-spent"),
            Some(_) => message!("badge-rewind"),
            None if self.is_waiting => message!("badge-waiting"),
            None if self.is_paused => message!("badge-paused"),
            None if editor.has_fault() => {
                message!("editor-shows-the-error", is_touch_screen = ui.is_touch_screen)
            }
            None if ui.is_touch_screen || editor.is_open() && ui.keyboard.is_typing() => return,
            None if ui.keyboard.is_typing() => message!("badge-typing", key),
            None if matches!(ui.keyboard.awaited(), Awaited::Keys | Awaited::Line) => {
                message!("badge-buttons", key)
            }
            None => return,
        };
        ui.draw_badge(&badge);
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn title(&self, ui: &Ui) -> Message {
        let keyboard = &ui.keyboard;
        let key = |action| keyboard.keymap.hint(Binding::Action(action));
        let (speed, typing) = (self.session.speed(), key(Action::Typing));
        let parts = [
            (self.menu.is_some(), message!("title-menu")),
            (self.is_paused, message!("badge-paused")),
            (speed != Speed::DSI, message!("title-speed", speed = speed.to_string())),
            (ui.is_muted, message!("title-muted")),
            (keyboard.is_typing(), message!("badge-typing", key = typing)),
            (!keyboard.is_typing(), message!("badge-buttons", key = typing)),
            (true, message!("title-help", key = key(Action::Help))),
        ];
        let start = Message::verbatim(format!("petit - {}", self.session.workspace().name()));
        let shown = parts.into_iter().filter(|(is_shown, _)| *is_shown);
        shown.fold(start, |title, (_, part)| message!("title-with-part", title, part))
    }
}
