//! The window: it plays a session or shows the launcher.

mod canvas;
mod help;
mod keyboard;
mod keymap;
mod launcher;
mod layout;
mod play;
mod scenery;
mod surface;

use std::path::Path;

use anyhow::Result;

pub use launcher::Choice;
pub use layout::Layout;
pub use play::Exit;

use super::capture::{Screens, blank_screens};
use canvas::{Canvas, Font};
use keyboard::{Event, Keyboard};
use keymap::{Action, Keymap};
use surface::Surface;

/// What lasts from one program to the next.
pub struct Window {
    surface: Surface,
    keyboard: Keyboard,
    font: Font,
    /// The next picture to show.
    screens: Box<Screens>,
    /// Whether the help page is up. The machine stands still behind it.
    helping: bool,
    quitting: bool,
}

impl Window {
    pub fn open(layout: Layout, scale: usize, key_file: Option<&Path>) -> Result<Window> {
        Ok(Window {
            keyboard: Keyboard::new(Keymap::load(key_file)?),
            surface: Surface::open(layout, scale)?,
            font: Font::builtin(),
            screens: blank_screens(),
            helping: false,
            quitting: false,
        })
    }

    fn is_open(&self) -> bool {
        self.surface.is_open() && !self.quitting
    }

    /// Reads the keyboard, does the actions that mean the same everywhere, and gives the others.
    fn poll(&mut self) -> Result<Vec<Action>> {
        let events = self.surface.poll();
        if self.helping && events.iter().any(|&event| self.keyboard.is_new_press(event)) {
            // Any key closes the page, and does nothing else.
            self.helping = false;
            self.keyboard.ignore(&events);
            return Ok(Vec::new());
        }
        let mut others = Vec::new();
        for action in self.keyboard.handle(&events) {
            match action {
                Action::Help => self.helping = true,
                Action::Quit => self.quitting = true,
                Action::Layout => {
                    self.surface.switch_layout()?;
                    self.keyboard.handle(&[Event::Blur]);
                }
                _ => others.push(action),
            }
        }
        Ok(others)
    }

    fn canvas(&mut self) -> Canvas<'_> {
        Canvas { screens: &mut self.screens, font: &self.font }
    }

    fn present(&mut self) -> Result<()> {
        if self.helping {
            help::draw(&mut Canvas { screens: &mut self.screens, font: &self.font }, &self.keyboard.keymap);
        }
        self.surface.present(&self.screens)
    }
}
