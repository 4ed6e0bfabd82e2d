//! The devices and the compositor. Nothing here knows BASIC.

mod area;
pub mod background;
mod band;
mod characters;
mod clock;
mod command_line;
mod compose;
pub mod console;
pub mod cost;
mod dialog;
mod drawing;
mod editor_key;
mod entry;
mod file_state;
pub mod graphics;
pub mod heap;
pub mod hits;
mod input;
mod keyboard;
pub mod palettes;
mod panel;
mod place;
mod reading;
mod saved;
mod screen;
pub mod sprites;
mod tape;
mod tween;

pub use area::Area;
pub use background::Tile;
pub use clock::COUNT_WRAPS_AT;
pub use command_line::LONGEST_COMMAND;
pub use compose::{Caption, Visibility, blend};
pub use console::Console;
pub use dialog::DialogKind;
pub use drawing::Sweep;
pub use editor_key::EditorKey;
pub use file_state::FileResult;
pub use graphics::Graphics;
pub use input::{Input, Key, Repeat, button};
pub use panel::PanelType;
pub use panel::layout::{SEARCH_KEY, key_areas};
pub use place::Place;
pub use saved::SavedMachine;
pub use screen::Screen;
pub use tape::{InputSource, Tape, TapeRecorder};

use crate::assets::Assets;
use crate::audio::{Sound, SystemSound};
use crate::value::Model;
use background::Background;
use characters::Characters;
use chrono::NaiveDateTime;
use clock::Clock;
use dialog::Dialog;
use entry::Entry;
use file_state::FileState;
use input::{Buttons, Stylus};
use keyboard::Keyboard;
use palettes::{PALETTE_NAMES, Palettes};
use panel::Panel;
use reading::LastRead;
use sprites::Sprites;

/// Every device of the two-screen machine.
#[derive(Clone)]
pub struct Machine {
    /// The initial banks and palettes, which are also used to reset them.
    pub assets: Assets,
    pub model: Model,
    pub console: Console,
    pub graphics: Graphics,
    pub sprites: Sprites,
    pub background: Background,
    pub characters: Characters,
    pub palettes: Palettes,
    pub visible: Visibility,
    pub panel: Panel,
    pub buttons: Buttons,
    pub stylus: Stylus,
    pub keyboard: Keyboard,
    pub sound: Sound,
    pub file_state: FileState,
    pub random: fastrand::Rng,
    pub clock: Clock,
    /// Present while a profile is recording what the program reads from the controls.
    pub tape_recorder: Option<Box<TapeRecorder>>,
    /// Whether the program has flipped a sprite, or has asked SPCHK about one that only animates. The first Petitcom
    /// treats both differently.
    pub has_met_model_difference: bool,
    entry: Option<Entry>,
    dialog: Option<Dialog>,
    break_asked: bool,
    last_read: LastRead,
}

impl Machine {
    pub fn new(assets: Assets, seed: u64, power_on: NaiveDateTime) -> Machine {
        Machine {
            model: Model::default(),
            console: Console::default(),
            graphics: Graphics::default(),
            sprites: Sprites::default(),
            background: Background::default(),
            characters: Characters::new(&assets),
            palettes: Palettes::new(&assets),
            visible: Visibility::ALL,
            panel: Panel::default(),
            buttons: Buttons::default(),
            stylus: Stylus::default(),
            keyboard: Keyboard::default(),
            sound: Sound::default(),
            file_state: FileState::default(),
            random: fastrand::Rng::with_seed(seed),
            clock: Clock::new(power_on),
            tape_recorder: None,
            has_met_model_difference: false,
            entry: None,
            dialog: None,
            break_asked: false,
            last_read: LastRead::default(),
            assets,
        }
    }

    #[cfg(test)]
    pub fn for_tests() -> Machine {
        Machine::new(Assets::builtin(), 0, NaiveDateTime::default())
    }

    /// Starts a frame: samples the input and advances the clock, which drives everything that moves by itself.
    pub fn begin_frame(&mut self, input: &Input) {
        let is_typing = self.entry.is_some() || self.dialog.is_some();
        let taped = self.tape_recorder.as_mut().map(|tape_recorder| tape_recorder.input(input, is_typing));
        let input = taped.as_ref().unwrap_or(input);
        self.clock.tick();
        self.buttons.sample(input.buttons);
        self.stylus.sample(input.touch);
        self.take_keys(&input.keys);
        self.sound.advance_frame();
    }

    /// Determines this frame's key. An open dialog captures all input, including SELECT.
    fn take_keys(&mut self, from_host: &[Key]) {
        self.keyboard.queue(from_host);
        if let Some(dialog) = &mut self.dialog {
            dialog.listen(&self.buttons, &self.stylus, self.keyboard.take_next());
            return self.panel.release();
        }
        self.panel.step(&self.stylus, &self.buttons, self.entry.is_some(), &mut self.keyboard);
        if self.panel.has_fired() {
            self.sound.system(SystemSound::KeyClick);
        }
        self.keyboard.advance();
        self.break_asked |= self.buttons.pressed() & button::SELECT != 0 || self.key() == Some(Key::Escape);
    }

    /// About how many bytes a clone takes, apart from its sound.
    pub fn approximate_size(&self) -> usize {
        /// The approximate size of the sprites, the BG layers, the palettes and the text.
        const FIXED: usize = 96 << 10;
        FIXED + self.graphics.approximate_size() + self.characters.approximate_size(&self.assets)
    }

    /// The key of this frame.
    pub fn key(&self) -> Option<Key> {
        self.keyboard.this_frame.map(|stroke| stroke.key)
    }

    /// The KEYBOARD code of this frame's key, even if that key types nothing; 0 if there is none.
    pub fn key_code(&self) -> u8 {
        self.panel.fired_code().or(self.keyboard.this_frame.map(|stroke| stroke.code)).unwrap_or(0)
    }

    /// Whether SELECT or ESC has been pressed since the last call.
    pub fn take_break(&mut self) -> bool {
        std::mem::take(&mut self.break_asked)
    }

    /// Resets the few things that RUN resets. Both screens stay as they are.
    pub fn begin_run(&mut self) {
        self.follow_model();
        self.panel.icons.set_page(0);
        self.buttons.stop_repeats();
        self.keyboard.forget_unread();
        self.break_asked = false;
        self.last_read = LastRead::default();
    }

    /// Whether the program has done something that the first Petitcom would display differently, or return a different
    /// result for.
    pub fn differs_from_first_model(&self) -> bool {
        self.has_met_model_difference || self.console.row == console::ROWS
    }

    fn follow_model(&mut self) {
        self.console.scrolls_at_once = self.model == Model::First;
    }

    /// Restores what typing at the prompt needs: the keyboard, and visible text.
    pub fn return_to_prompt(&mut self) {
        self.cancel_line_entry();
        self.close_dialog();
        self.panel.kind = self.panel.showing(true);
        (self.visible.text, self.visible.panel) = (true, true);
        self.keyboard.forget_unread();
    }

    /// Clears both screens and restores their settings. Banks, the panel's type and the lower palettes stay.
    /// Returns the number of pixels written.
    pub fn clear_screens(&mut self) -> u32 {
        self.visible = Visibility::ALL;
        self.panel.icons.slots.fill(None);
        (self.console.ink, self.console.paper) = (0, 0);
        self.console.clear();
        self.background = Background::default();
        for screen in [Screen::Lower, Screen::Upper] {
            self.sprites.screen = screen;
            self.sprites.selected_mut().fill(None);
        }
        for name in PALETTE_NAMES {
            self.palettes.replace(Screen::Upper, name, self.assets.palette(name));
        }
        self.graphics.reset()
    }
}
