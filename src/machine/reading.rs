//! The program's reads of the controls. The kind of each read is recorded, so that a front end can tell whether the
//! user is typing or playing.

use super::clock::Frame;
use super::{COUNT_WRAPS_AT, InputSource, Machine};

/// How many frames ago the program last read each kind of input; `None` if it has not since RUN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// INKEY$ or KEYBOARD.
    pub keys: Option<u64>,
    /// BUTTON or BTRIG.
    pub buttons: Option<u64>,
}

/// The frames in which the program last read keys, and buttons.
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

    /// Reads a control for the program. Reading a character consumes it.
    pub fn read(&mut self, control: InputSource) -> i32 {
        let live = self.read_live(control);
        self.tape_recorder.as_mut().map_or(live, |tape_recorder| tape_recorder.answer(control, live))
    }

    /// The fast path of [`Self::read`], which makes no calls. It consumes nothing if it gives `None`.
    #[inline(always)]
    pub fn try_read(&mut self, control: InputSource) -> Option<i32> {
        if control == InputSource::Character
            && self.tape_recorder.is_some()
            && self.keyboard.has_unread_keys()
        {
            return None;
        }
        let live = self.read_live(control);
        self.tape_recorder
            .as_mut()
            .map_or(Some(live), |tape_recorder| tape_recorder.try_answer(control, live))
    }

    #[inline(always)]
    fn read_live(&mut self, control: InputSource) -> i32 {
        use InputSource::*;
        match control {
            Held | Triggered | Pressed | Released => self.last_read.buttons = Some(self.clock.frames()),
            KeyCode | Character => self.last_read.keys = Some(self.clock.frames()),
            _ => {}
        }
        match control {
            Held => self.buttons.held().into(),
            Triggered => self.buttons.triggered().into(),
            Pressed => self.buttons.pressed().into(),
            Released => self.buttons.released().into(),
            Touching => self.stylus.is_down().into(),
            TouchX => self.stylus.x.into(),
            TouchY => self.stylus.y.into(),
            TouchTime => (u64::from(self.stylus.frames_held) % COUNT_WRAPS_AT) as i32,
            Icon => self.panel.fired_icon().map_or(-1, |slot| slot as i32),
            FunctionKey => self.panel.fired_function_key().map_or(0, |key| key as i32 + 1),
            KeyCode => self.key_code().into(),
            Character => self.keyboard.take_character().map_or(-1, i32::from),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Input;

    #[test]
    fn each_kind_ages_from_its_last_reading_until_the_next_run() {
        let mut machine = Machine::for_tests();
        machine.read(InputSource::Character);
        machine.begin_frame(&Input::default());
        assert_eq!(machine.reading(), Reading { keys: Some(1), buttons: None });
        machine.read(InputSource::Held);
        machine.begin_frame(&Input::default());
        machine.read(InputSource::KeyCode);
        assert_eq!(machine.reading(), Reading { keys: Some(0), buttons: Some(1) });
        machine.begin_run();
        assert_eq!(machine.reading(), Reading { keys: None, buttons: None });
    }
}
