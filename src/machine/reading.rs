//! Which kinds of input the program has been asking for, so that a host can tell typing from playing.

use super::Machine;
use super::clock::Frame;
use super::input::Buttons;

/// How many frames ago the program last read each kind of input; `None` if it has not since RUN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// INKEY$ or KEYBOARD.
    pub keys: Option<u64>,
    /// BUTTON or BTRIG.
    pub buttons: Option<u64>,
}

/// The frames in which it did.
#[derive(Clone, Copy, Default)]
pub(super) struct LastRead {
    pub keys: Option<Frame>,
    pub buttons: Option<Frame>,
}

impl Machine {
    pub fn reading(&self) -> Reading {
        let age = |frame: Option<Frame>| frame.map(|frame| self.clock.frames() - frame);
        Reading { keys: age(self.last_read.keys), buttons: age(self.last_read.buttons) }
    }

    /// The buttons, for the program.
    #[inline]
    pub fn read_buttons(&mut self) -> &Buttons {
        self.last_read.buttons = Some(self.clock.frames());
        &self.buttons
    }

    /// [`Self::key_code`], for the program.
    pub fn read_key_code(&mut self) -> u8 {
        self.last_read.keys = Some(self.clock.frames());
        self.key_code()
    }

    /// Hands the program the oldest character that it has not read.
    pub fn read_character(&mut self) -> Option<u8> {
        self.last_read.keys = Some(self.clock.frames());
        self.keyboard.take_character()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Input;

    #[test]
    fn each_kind_ages_from_its_last_reading_until_the_next_run() {
        let mut machine = Machine::for_tests();
        machine.read_character();
        machine.begin_frame(&Input::default());
        assert_eq!(machine.reading(), Reading { keys: Some(1), buttons: None });
        machine.read_buttons();
        machine.begin_frame(&Input::default());
        machine.read_key_code();
        assert_eq!(machine.reading(), Reading { keys: Some(0), buttons: Some(1) });
        machine.begin_run();
        assert_eq!(machine.reading(), Reading { keys: None, buttons: None });
    }
}
