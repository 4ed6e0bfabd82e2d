//! The pause menu. It can be operated with only a gamepad, or only the mouse.

use super::editing::Answer;
use crate::app::game_store::{GameStore, StateFile, StateSlot};
use crate::app::input::Action;
use crate::app::screens;
use crate::app::speed::Speed;
use crate::app::view::canvas::Canvas;
use crate::app::view::list::{Contents, List, Row};
use crate::app::view::{DisplayOptions, Layout};
use crate::files::WIDTH;
use crate::machine::Input;
use crate::message::{Cure, Language, Message, message};
use crate::value::Model;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Main,
    Save,
    Restore,
    /// Offers to resume, when a program starts that the user left before it ended last time.
    Offer,
    /// Lists earlier states, which are no longer in any slot.
    Earlier,
    /// Whether to use a file with a wrong checksum: the program itself, or one that it loads.
    Damage {
        is_the_program: bool,
    },
    /// Asks about unsaved text, or about a file that has changed.
    Text,
}

/// What a row does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Close,
    Open(Kind),
    /// Performs an action, and leaves the menu open.
    Change(Action),
    /// Performs an action, and closes the menu.
    Act(Action),
    Layout(Layout),
    Language(Language),
    /// The program restarts as this model.
    Model(Model),
    Save(StateSlot),
    /// Restores the state in this row.
    Restore(usize),
    UseFirstModel,
    UndoSave,
    UndoJump,
    AcceptDamage,
    Answer(Answer),
}

/// The settings that the main menu shows.
pub struct CurrentSettings {
    pub speed: Speed,
    pub model: Model,
    pub look: DisplayOptions,
    pub is_muted: bool,
    pub volume: Message,
    pub language: Language,
    pub name: String,
    /// Whether there is a restart or a restore to undo.
    pub can_undo: bool,
    pub may_be_first_model: bool,
    pub is_editor_open: bool,
}

/// The row of a saved state.
struct Shown {
    file: StateFile,
    value: Message,
    /// The upper screen, as a PNG.
    picture: Option<Vec<u8>>,
}

pub struct Menu {
    kind: Kind,
    list: List,
    /// The saved states that the first rows list.
    states: Vec<Shown>,
    /// An optional row after the states.
    extra: Option<(Message, Choice)>,
    question: Option<Message>,
    /// The heading and the rows of a `Kind::Text` menu.
    given: Option<(Message, Vec<Row<Choice>>)>,
}

impl Menu {
    pub fn open(kind: Kind, game_store: &GameStore, last_used: StateSlot) -> Menu {
        let slots = StateSlot::numbered().map(|slot| game_store.file(slot));
        let earlier = || {
            (!game_store.earlier_states().is_empty())
                .then(|| (message!("menu-earlier"), Choice::Open(Kind::Earlier)))
        };
        let undo = |file: StateFile| (message!("menu-undo-save", slot = file.slot.label()), Choice::UndoSave);
        let (files, extra): (Vec<StateFile>, _) = match kind {
            Kind::Main | Kind::Damage { .. } | Kind::Text => (Vec::new(), None),
            Kind::Save => (slots.collect(), game_store.last_replaced().map(undo)),
            Kind::Restore => {
                ([game_store.file(StateSlot::Left)].into_iter().chain(slots).collect(), earlier())
            }
            Kind::Offer => (vec![game_store.file(StateSlot::Left)], earlier()),
            Kind::Earlier => (game_store.earlier_states(), None),
        };
        let show = |file: StateFile| {
            let (value, picture) = match game_store.about(&file) {
                None => (message!("menu-slot-empty"), None),
                Some(Err(_)) => (message!("menu-slot-unreadable"), None),
                Some(Ok(about)) => (
                    Message::verbatim(String::from_iter(about.time.chars().take(16))),
                    Some(about.picture.into_vec()),
                ),
            };
            Shown { file, value, picture }
        };
        let states: Vec<Shown> = files.into_iter().map(show).collect();
        let is_wanted = |shown: &Shown| {
            shown.file.is_current()
                && shown.file.slot == last_used
                && (shown.picture.is_some() || kind == Kind::Save)
        };
        let list = List::starting_at(states.iter().position(is_wanted).unwrap_or(0));
        Menu { kind, list, states, extra, question: None, given: None }
    }

    pub fn asking(question: Message, is_the_program: bool) -> Menu {
        let kind = Kind::Damage { is_the_program };
        Menu {
            kind,
            list: List::default(),
            states: Vec::new(),
            extra: None,
            question: Some(question),
            given: None,
        }
    }

    pub fn about_text(heading: Message, question: Option<Message>, rows: Vec<Row<Choice>>) -> Menu {
        let given = Some((heading, rows));
        Menu { kind: Kind::Text, list: List::default(), states: Vec::new(), extra: None, question, given }
    }

    /// Adds the row for unsaved text to the main menu.
    pub fn offer_drafts(&mut self) {
        self.extra = Some((message!("menu-drafts"), Choice::Answer(Answer::ListDrafts)));
    }

    pub fn is_question(&self) -> bool {
        self.question.is_some()
    }

    /// The hash of the damaged file that the menu asks about.
    pub fn damaged_file(&self) -> &str {
        if let Some(Cure::AcceptDamage(sum)) = self.question.as_ref().and_then(Message::cure) {
            sum
        } else {
            ""
        }
    }

    pub fn state(&self, row: usize) -> &StateFile {
        &self.states[row].file
    }

    fn contents(&self, present: &CurrentSettings) -> Contents<Choice> {
        let states = self.states.iter().enumerate().map(|(row, Shown { file, value, .. })| Row {
            label: if self.kind == Kind::Offer { message!("menu-go-on") } else { file.label() },
            value: Some(value.clone()),
            choice: if self.kind == Kind::Save { Choice::Save(file.slot) } else { Choice::Restore(row) },
            back: None,
        });
        let extra = self.extra.clone().map(|(label, choice)| Row::plain(label, choice));
        let library = Choice::Act(Action::Library);
        let (heading, cancel) = match self.kind {
            Kind::Main => (message!("menu-heading-main"), Choice::Close),
            Kind::Save => (message!("menu-heading-save"), Choice::Open(Kind::Main)),
            Kind::Restore => (message!("menu-heading-restore"), Choice::Open(Kind::Main)),
            Kind::Earlier => (message!("menu-heading-earlier"), Choice::Open(Kind::Restore)),
            Kind::Text => (
                self.given.as_ref().map_or(Message::lines([]), |(heading, _)| heading.clone()),
                Choice::Answer(Answer::Later),
            ),
            Kind::Offer => (message!("menu-heading-offer"), library),
            Kind::Damage { is_the_program } => {
                (message!("menu-heading-damage"), if is_the_program { library } else { Choice::Close })
            }
        };
        let rows = match self.kind {
            Kind::Main => main_rows(present, extra),
            Kind::Text => (self.given.iter().flat_map(|(_, rows)| rows))
                .map(|row| Row { value: row.value.clone(), ..Row::plain(row.label.clone(), row.choice) })
                .collect(),
            Kind::Offer => states
                .chain([Row::plain(message!("menu-start-afresh"), Choice::Close)])
                .chain(extra)
                .collect(),
            Kind::Damage { is_the_program } => vec![
                Row::plain(message!("menu-refuse-damage", is_the_program), cancel),
                Row::plain(message!("menu-accept-damage", is_the_program), Choice::AcceptDamage),
            ],
            _ => states.chain(extra).chain([Row::plain(message!("menu-back"), cancel)]).collect(),
        };
        Contents { name: present.name.clone(), heading, explanation: self.question.clone(), rows, cancel }
    }

    /// Handles one frame's input, and returns the user's choice, if any.
    pub fn listen(&mut self, input: &Input, wheel: isize, present: &CurrentSettings) -> Option<Choice> {
        self.list.listen(&self.contents(present), input, wheel)
    }

    /// The list covers the lower screen. The upper one shows the selected slot's picture, if it has one.
    pub fn draw(&self, canvas: &mut Canvas, present: &CurrentSettings) {
        let png = self.states.get(self.list.selected()).and_then(|shown| shown.picture.as_ref());
        if let Some(picture) = png.and_then(|png| screens::from_png(png).ok()) {
            canvas.picture((0, 0), WIDTH, &picture);
        }
        self.list.draw(&self.contents(present), canvas);
    }
}

fn main_rows(present: &CurrentSettings, drafts: Option<Row<Choice>>) -> Vec<Row<Choice>> {
    let CurrentSettings { speed, model, look, is_muted, language, .. } = *present;
    let setting = |label, value, choice, back| Row { label, value: Some(value), choice, back: Some(back) };
    let switch = |label, value, action| setting(label, value, Choice::Change(action), Choice::Change(action));
    let layout = |step| Choice::Layout(cycle(&Layout::ALL, look.layout, step));
    let other_model = |step| Choice::Model(cycle(&Model::ALL, model, step));
    let other_language = |step| Choice::Language(cycle(&Language::ALL, language, step));
    let undo = present.can_undo.then(|| Row::plain(message!("menu-undo"), Choice::UndoJump));
    let first = [
        Row::plain(message!("menu-resume"), Choice::Close),
        Row::plain(message!("menu-save"), Choice::Open(Kind::Save)),
        Row::plain(message!("menu-restore"), Choice::Open(Kind::Restore)),
        setting(
            message!("menu-speed"),
            message!("menu-speed-value", speed = speed.to_string()),
            Choice::Change(Action::Faster),
            Choice::Change(Action::Slower),
        ),
        setting(
            message!("menu-layout"),
            message!("menu-layout-value", layout = look.layout.name()),
            layout(1),
            layout(-1),
        ),
        switch(
            message!("menu-size"),
            message!("menu-size-value", is_whole = look.whole_steps),
            Action::WholeSteps,
        ),
        Row::plain(message!("menu-full-screen"), Choice::Change(Action::FullScreen)),
        switch(message!("menu-sound"), message!("menu-sound-value", is_muted), Action::Mute),
        setting(
            message!("menu-volume"),
            present.volume.clone(),
            Choice::Change(Action::Louder),
            Choice::Change(Action::Quieter),
        ),
        setting(
            message!("menu-model"),
            message!("menu-model-value", model = model.name()),
            other_model(1),
            other_model(-1),
        ),
        setting(message!("menu-language"), message!("language-name"), other_language(1), other_language(-1)),
        Row::plain(message!("menu-restart"), Choice::Act(Action::Restart)),
    ];
    let edit = Row::plain(message!("menu-edit", is_open = present.is_editor_open), Choice::Act(Action::Edit));
    let last = [
        Row::plain(message!("menu-keys"), Choice::Change(Action::Help)),
        Row::plain(message!("menu-library"), Choice::Act(Action::Library)),
        Row::plain(message!("menu-quit"), Choice::Act(Action::Quit)),
    ];
    let mut rows = Vec::from_iter(first.into_iter().chain(undo).chain([edit]).chain(drafts).chain(last));
    if present.may_be_first_model {
        rows.insert(1, Row::plain(message!("menu-use-first-model"), Choice::UseFirstModel));
    }
    rows
}

/// The item of `all` that is `steps` places after `value`, wrapping around at the ends.
pub fn cycle<T: Copy + PartialEq>(all: &[T], value: T, steps: isize) -> T {
    let place = all.iter().position(|&other| other == value).unwrap_or(0);
    all[(place as isize + steps).rem_euclid(all.len() as isize) as usize]
}
