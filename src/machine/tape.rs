//! A recording (tape) of what a program read from the controls, indexed by pass of its main loop instead of by frame.
//!
//! A replay script is timed in frames, so a program that has been made faster sees each press at a different point, and
//! the game goes differently. With the tape of the earlier run, each read in each pass returns the same value as
//! before.

use super::COUNT_WRAPS_AT;
use super::input::{Input, Key};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// An input value that a program can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InputSource {
    Held,
    Triggered,
    Pressed,
    Released,
    Touching,
    TouchX,
    TouchY,
    TouchTime,
    Icon,
    FunctionKey,
    KeyCode,
    /// The code that INKEY$ gives, or -1.
    Character,
}

const CONTROLS: usize = InputSource::Character as usize + 1;

/// A change in a control's value: the pass, how many times the control had already been read in that pass, and the new
/// value. The value holds until the next change, except that a character is returned only once.
type Change = (u32, u64, i32);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tape {
    answers: BTreeMap<InputSource, Vec<Change>>,
    /// The raw input that INPUT and dialogs consume. The key counts only the frames in which one of them is waiting.
    typing: BTreeMap<u64, Input>,
}

/// Records a tape, and perhaps plays an earlier one in place of the real controls.
#[derive(Clone, Default)]
pub struct TapeRecorder {
    pub recorded: Tape,
    playing: Option<Arc<Tape>>,
    pass: u32,
    controls: [Control; CONTROLS],
    typing_frames: u64,
}

/// How a control has been read.
#[derive(Clone, Copy, Default)]
struct Control {
    /// The last pass in which it was read, and how often it was read in that pass.
    asked: (u32, u64),
    /// Its last answer, which can be given again with nothing to record or to look up.
    answer: i32,
    /// Whether that answer came from the tape that is playing. If not, it holds only while the real control agrees.
    is_played: bool,
    /// The pass of the next change on that tape.
    until: u32,
}

impl Control {
    /// The place of the next reading.
    #[inline(always)]
    fn place_in(&self, pass: u32) -> (u32, u64) {
        (pass, if self.asked.0 == pass { self.asked.1 } else { 0 })
    }
}

impl TapeRecorder {
    pub fn new(playing: Option<Tape>) -> TapeRecorder {
        TapeRecorder { playing: playing.map(Arc::new), ..TapeRecorder::default() }
    }

    /// Moves on to `pass`. Another program started by EXEC has no passes, so it stays in the last one.
    #[inline]
    pub fn reach_pass(&mut self, pass: u32) {
        self.pass = self.pass.max(pass);
    }

    /// The fast path of [`Self::answer`]. A polling program reads thousands of times a frame, and nearly always gets the
    /// same value.
    #[inline(always)]
    pub(super) fn try_answer(&mut self, control: InputSource, live: i32) -> Option<i32> {
        let control = &mut self.controls[control as usize];
        // The pass in which the tape changes is left to the slow path.
        if self.pass >= control.until || control.answer != live && !control.is_played {
            return None;
        }
        control.asked = (self.pass, control.place_in(self.pass).1 + 1);
        Some(control.answer)
    }

    #[inline(never)]
    pub(super) fn answer(&mut self, control: InputSource, live: i32) -> i32 {
        let place = self.controls[control as usize].place_in(self.pass);
        let (played, next_change) =
            self.playing.as_ref().map_or((None, None), |tape| tape.answer(control, place));
        let answer = played.unwrap_or(live);
        let changes = self.recorded.answers.entry(control).or_default();
        let is_news = match control {
            InputSource::Character => answer >= 0,
            _ => changes.last().is_none_or(|&(.., last)| last != answer),
        };
        if is_news {
            changes.push((place.0, place.1, answer));
        }
        let (asked, until) = ((place.0, place.1 + 1), next_change.unwrap_or(u32::MAX));
        self.controls[control as usize] = match control {
            InputSource::Character => Control { asked, answer: -1, is_played: false, until },
            _ => Control { asked, answer, is_played: played.is_some(), until },
        };
        answer
    }

    /// The input for a frame that is beginning. `is_typing` says whether INPUT or a dialog is waiting.
    pub(super) fn input(&mut self, live: &Input, is_typing: bool) -> Input {
        let played = |tape: &Arc<Tape>| tape.typing.get(&self.typing_frames).filter(|_| is_typing).cloned();
        let input =
            self.playing.as_ref().map_or_else(|| live.clone(), |tape| played(tape).unwrap_or_default());
        if is_typing {
            if input != Input::default() {
                let frame = self.recorded.typing.entry(self.typing_frames).or_default();
                (frame.buttons, frame.touch) = (input.buttons, input.touch);
                frame.keys.extend(&input.keys);
            }
            self.typing_frames += 1;
        }
        input
    }

    /// Records the keys that were typed ahead, when an INPUT that will consume them begins.
    pub(super) fn note_typed_ahead(&mut self, keys: Vec<Key>) {
        if self.playing.is_none() && !keys.is_empty() {
            self.recorded.typing.entry(self.typing_frames).or_default().keys = keys;
        }
    }
}

impl Tape {
    /// The answer at a place, if the tape has one, and the pass of its next change.
    fn answer(&self, control: InputSource, place: (u32, u64)) -> (Option<i32>, Option<u32>) {
        let changes = self.answers.get(&control).map_or(&[][..], Vec::as_slice);
        let (past, coming) = changes.split_at(changes.partition_point(|it| (it.0, it.1) <= place));
        let latest = past.last().filter(|it| control != InputSource::Character || (it.0, it.1) == place);
        // A tape from a file may hold any number, so clamp it to what BASIC can hold.
        (latest.map(|it| it.2.clamp(-1, COUNT_WRAPS_AT as i32 - 1)), coming.first().map(|it| it.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_gives_and_records_the_same_answers() {
        let (mut random, mut playing, mut fast_answers) = (fastrand::Rng::with_seed(1), None, 0);
        for round in 0..40 {
            let [mut slow, mut fast] = [(); 2].map(|()| TapeRecorder::new(playing.clone()));
            let (mut pass, mut held) = (0, 0);
            for _ in 0..500 {
                pass += u32::from(random.u8(..6) == 0);
                held = if random.u8(..20) == 0 { random.i32(0..3) } else { held };
                let typed = if random.u8(..30) == 0 { 65 } else { -1 };
                let (control, live) =
                    if random.bool() { (InputSource::Held, held) } else { (InputSource::Character, typed) };
                slow.reach_pass(pass);
                fast.reach_pass(pass);
                let answer = fast.try_answer(control, live).inspect(|_| fast_answers += 1);
                assert_eq!(answer.unwrap_or_else(|| fast.answer(control, live)), slow.answer(control, live));
            }
            assert_eq!(fast.recorded.answers, slow.recorded.answers);
            playing = (round % 2 == 0).then_some(slow.recorded);
        }
        assert!(fast_answers > 15_000, "only {fast_answers} answers took the fast path");
    }
}
