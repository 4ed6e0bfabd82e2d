//! The menu over a paused program, which a gamepad or the mouse alone can work.

use anyhow::Result;

use crate::app::input::{Action, Repeater};
use crate::app::screens;
use crate::app::session::saved::About;
use crate::app::shelf::{Shelf, Slot};
use crate::app::speed::Speed;
use crate::app::view::canvas::{Canvas, GOLD, GREY, NIGHT, WHITE};
use crate::app::view::{Layout, Look};
use crate::files::{HEIGHT, WIDTH};
use crate::machine::Input;
use crate::machine::button::{A, B, DOWN, LEFT, RIGHT, SELECT, START, UP};
use crate::value::Model;

const MARGIN: usize = 8;
const TOP: usize = 20;
const ROW: usize = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Main,
    Save,
    Restore,
    /// Shown as a program starts that was left before its end.
    Offer,
}

/// What a row does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Close,
    Open(Kind),
    /// The menu stays open.
    Change(Action),
    /// The menu closes.
    Act(Action),
    Layout(Layout),
    /// The program restarts as this model.
    Model(Model),
    Save(Slot),
    Restore(Slot),
}

/// The settings that the main menu shows.
pub struct Present {
    pub speed: Speed,
    pub model: Model,
    pub look: Look,
    pub is_muted: bool,
}

struct Row {
    label: String,
    value: String,
    choice: Choice,
    /// What Left does, in a row whose value Left and Right change.
    back: Option<Choice>,
}

struct Filled {
    time: String,
    picture: Option<Vec<u32>>,
}

pub struct Menu {
    kind: Kind,
    selected: usize,
    /// The slots that the first rows stand for.
    slots: Vec<(Slot, Option<Filled>)>,
    repeater: Repeater,
    /// While the screen is touched: the row on which that began, unless the stylus has left it.
    touched: Option<Option<usize>>,
}

impl Menu {
    pub fn open(kind: Kind, shelf: &Shelf, last_used: Slot) -> Menu {
        let slots: Vec<Slot> = match kind {
            Kind::Main => Vec::new(),
            Kind::Save => Slot::numbered().collect(),
            Kind::Restore => [Slot::Left].into_iter().chain(Slot::numbered()).collect(),
            Kind::Offer => vec![Slot::Left],
        };
        let describe = |about: Result<About>| match about {
            Ok(about) => Filled {
                time: about.time.chars().take(16).collect(),
                picture: screens::from_png(&about.picture).ok(),
            },
            Err(_) => Filled { time: "cannot be read".into(), picture: None },
        };
        let slots: Vec<_> = slots.into_iter().map(|slot| (slot, shelf.about(slot).map(describe))).collect();
        let is_wanted = |(slot, filled): &(Slot, Option<Filled>)| {
            *slot == last_used && (filled.is_some() || kind == Kind::Save)
        };
        Menu {
            kind,
            selected: slots.iter().position(is_wanted).unwrap_or(0),
            slots,
            repeater: Repeater::default(),
            touched: None,
        }
    }

    fn rows(&self, present: &Present) -> Vec<Row> {
        let plain =
            |label: &str, choice| Row { label: label.into(), value: String::new(), choice, back: None };
        let slots = self.slots.iter().map(|&(slot, ref filled)| Row {
            label: if self.kind == Kind::Offer { "Go on".into() } else { slot.to_string() },
            value: filled.as_ref().map_or("empty", |filled| &filled.time).into(),
            choice: if self.kind == Kind::Save { Choice::Save(slot) } else { Choice::Restore(slot) },
            back: None,
        });
        match self.kind {
            Kind::Save | Kind::Restore => slots.chain([plain("Back", Choice::Open(Kind::Main))]).collect(),
            Kind::Offer => slots.chain([plain("Start afresh", Choice::Close)]).collect(),
            Kind::Main => {
                let Present { speed, model, look, is_muted } = *present;
                let setting = |label, value: &str, choice, back| Row {
                    value: value.into(),
                    back: Some(back),
                    ..plain(label, choice)
                };
                let switch = |label, value, action| {
                    setting(label, value, Choice::Change(action), Choice::Change(action))
                };
                let layout = |step| Choice::Layout(turned(&Layout::ALL, look.layout, step));
                let other_model = |step| Choice::Model(turned(&Model::ALL, model, step));
                vec![
                    plain("Resume", Choice::Close),
                    plain("Save the state", Choice::Open(Kind::Save)),
                    plain("Restore a state", Choice::Open(Kind::Restore)),
                    setting(
                        "Speed",
                        &speed.to_string(),
                        Choice::Change(Action::Faster),
                        Choice::Change(Action::Slower),
                    ),
                    setting("Layout", look.layout.name(), layout(1), layout(-1)),
                    switch("Size", if look.whole_steps { "whole steps" } else { "fit" }, Action::WholeSteps),
                    plain("Full screen", Choice::Change(Action::FullScreen)),
                    switch("Sound", if is_muted { "off" } else { "on" }, Action::Mute),
                    setting("Model (restarts)", model.name(), other_model(1), other_model(-1)),
                    plain("Restart", Choice::Act(Action::Restart)),
                    plain("Keys", Choice::Change(Action::Help)),
                    plain("Library", Choice::Act(Action::Launcher)),
                    plain("Quit", Choice::Act(Action::Quit)),
                ]
            }
        }
    }

    /// Takes one frame's input, and gives what it chooses.
    pub fn listen(&mut self, input: &Input, wheel: isize, present: &Present) -> Option<Choice> {
        let rows = self.rows(present);
        let pressed = self.repeater.pressed(input.buttons);
        let step = isize::from(pressed & DOWN != 0) - isize::from(pressed & UP != 0);
        self.selected = (self.selected as isize + step + wheel).rem_euclid(rows.len() as isize) as usize;

        if let Some((x, y)) = input.touch {
            let under = usize::from(y).checked_sub(TOP).map(|y| y / ROW).filter(|&row| row < rows.len());
            self.selected = under.unwrap_or(self.selected);
            // A value's left arrow acts as the stylus comes down on it.
            let row = &rows[self.selected];
            let is_on_left_arrow =
                under.is_some() && row.back.is_some() && (ARROW - 8..ARROW + 16).contains(&usize::from(x));
            if self.touched.is_none() && is_on_left_arrow {
                self.touched = Some(None);
                return row.back;
            }
            self.touched.get_or_insert(under).take_if(|&mut begun| Some(begun) != under);
        }
        let is_tapped = input.touch.is_none() && self.touched.take().flatten().is_some();
        let row = &rows[self.selected];
        match pressed {
            _ if is_tapped || pressed & (A | START) != 0 => Some(row.choice),
            LEFT => row.back,
            RIGHT => row.back.and(Some(row.choice)),
            B | SELECT if matches!(self.kind, Kind::Save | Kind::Restore) => Some(Choice::Open(Kind::Main)),
            B | SELECT if self.kind == Kind::Offer => Some(Choice::Act(Action::Launcher)),
            B | SELECT => Some(Choice::Close),
            _ => None,
        }
    }

    /// The list covers the lower screen. The upper one shows the selected slot's picture, if it has one.
    pub fn draw(&self, canvas: &mut Canvas, name: &str, present: &Present) {
        if let Some(picture) =
            self.slots.get(self.selected).and_then(|(_, filled)| filled.as_ref()?.picture.as_ref())
        {
            canvas.picture((0, 0), WIDTH, picture);
        }
        canvas.tint((0, HEIGHT), (WIDTH, HEIGHT), NIGHT, 0.94);
        let heading = match self.kind {
            Kind::Main => "paused",
            Kind::Save => "save the state",
            Kind::Restore => "restore a state",
            Kind::Offer => "go on from where you left?",
        };
        let end = canvas.text((MARGIN + 5, HEIGHT + 6), GOLD, name);
        canvas.text((end + 8, HEIGHT + 6), GREY, heading);
        for (index, row) in self.rows(present).iter().enumerate() {
            let y = HEIGHT + TOP + index * ROW;
            let (band, opacity, ink, faint) =
                if index == self.selected { (GOLD, 1.0, NIGHT, NIGHT) } else { (WHITE, 0.07, WHITE, GREY) };
            canvas.tint((MARGIN, y), (WIDTH - 2 * MARGIN, ROW - 1), band, opacity);
            canvas.text((MARGIN + 5, y + 2), ink, &row.label);
            let (right, width) = (WIDTH - MARGIN - 5, canvas.font.width(&row.value));
            if row.back.is_some() {
                canvas.text((ARROW, y + 2), faint, "<");
                canvas.text(((ARROW + right - width) / 2, y + 2), ink, &row.value);
                canvas.text((right - 4, y + 2), faint, ">");
            } else {
                canvas.text((right - width, y + 2), faint, &row.value);
            }
        }
    }
}

/// Where a value's left arrow stands.
const ARROW: usize = 140;

/// The value so many steps on from one, going round.
pub fn turned<T: Copy + PartialEq>(all: &[T], value: T, steps: isize) -> T {
    let place = all.iter().position(|&other| other == value).unwrap_or(0);
    all[(place as isize + steps).rem_euclid(all.len() as isize) as usize]
}
