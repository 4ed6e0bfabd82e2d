//! All of a run that goes back when the run does.

use crate::app::replay::{Bookmark, Player};
use crate::app::speed::Speed;
use crate::machine::Input;
use crate::vm::{Computer, Outcome, Status};

/// Files are not part of it.
#[derive(Clone)]
pub struct State {
    pub computer: Computer,
    pub(super) player: Player,
    /// How many frames have begun in this run.
    pub frame: u64,
    pub(super) speed: Speed,
    /// Whether the program's last stop was a BASIC error, and it has not run since.
    pub(super) failed: bool,
    /// The end of the recording.
    pub(super) recorded: Bookmark,
}

impl State {
    /// Counts the next frame, and adds the script's part to the user's input.
    pub(super) fn next_input(&mut self, mut input: Input) -> Input {
        self.frame += 1;
        if let Some(speed) = self.player.play(self.frame, &mut input) {
            self.set_speed(speed);
        }
        input
    }

    pub(super) fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.computer.set_speed(speed.factor());
    }

    /// Takes note of how a frame left the program, and gives its stop if there was one.
    pub(super) fn settle(&mut self) -> Option<Outcome> {
        let outcome = self.computer.take_outcome();
        if outcome.is_some() || self.computer.status() == Status::Running {
            self.failed = matches!(outcome, Some(Outcome::Failed(_)));
        }
        outcome
    }
}
