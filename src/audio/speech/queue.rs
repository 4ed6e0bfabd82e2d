//! What is being said and what waits, on the machine's clock.

use super::Utterance;
use std::collections::VecDeque;
use std::sync::Arc;

/// The most utterances that wait their turn. Later ones are dropped.
pub const MAX_WAITING: usize = 32;
/// Guessed: the frames for which speech is heard before another TALK cuts it off. A published program
/// laughs by saying one syllable in a loop with no wait.
const LEAST_FRAMES: u32 = 10;

#[derive(Clone, Default)]
pub struct Speech {
    pub speaking: Option<Speaking>,
    pub waiting: VecDeque<Arc<Utterance>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Speaking {
    pub utterance: Arc<Utterance>,
    /// The frames of it that have passed, and that are to come.
    pub elapsed: u32,
    pub left: u32,
}

impl Speech {
    /// Says it in place of what is being said.
    pub fn interrupt(&mut self, utterance: Utterance) {
        if let Some(speaking) = &mut self.speaking {
            speaking.left = speaking.left.min(LEAST_FRAMES.saturating_sub(speaking.elapsed));
        }
        self.waiting.clear();
        self.waiting.push_back(Arc::new(utterance));
    }

    /// Says it after all that waits. A program that says one thing in every frame gets no long echo:
    /// the same text waits at most three times.
    pub fn enqueue(&mut self, utterance: Utterance) {
        let repeats = self.waiting.iter().filter(|other| other.text == utterance.text).count();
        if self.waiting.len() < MAX_WAITING && repeats < 3 {
            self.waiting.push_back(Arc::new(utterance));
        }
    }

    pub fn stop(&mut self) {
        *self = Speech::default();
    }

    pub fn is_busy(&self) -> bool {
        self.speaking.as_ref().is_some_and(|speaking| speaking.left > 0) || !self.waiting.is_empty()
    }

    pub(in crate::audio) fn advance_frame(&mut self) {
        if self.speaking.as_ref().is_none_or(|speaking| speaking.left == 0) {
            let begin =
                |utterance: Arc<Utterance>| Speaking { left: utterance.frames(), elapsed: 0, utterance };
            self.speaking = self.waiting.pop_front().map(begin);
        }
        if let Some(speaking) = &mut self.speaking {
            (speaking.elapsed, speaking.left) = (speaking.elapsed + 1, speaking.left - 1);
        }
    }
}
