//! The language, tested through one function on a whole computer.

mod batches;
mod control;
mod differential;
mod errors;
mod files;
mod frames;
mod generator;
mod limits;
mod loops;
mod prompt;
mod saved;
mod timing;
mod values;

use super::{Computer, Outcome, Setup, Status};
use crate::files::{MemoryStorage, Program};
use crate::machine::{Input, Key};

struct Bench {
    computer: Computer,
    storage: MemoryStorage,
}

impl Bench {
    fn start(listing: &str, setup: Setup) -> Bench {
        let mut computer = Computer::new(setup);
        let text = listing.lines().flat_map(|line| line.bytes().chain([0x0D])).collect();
        computer.load("TEST", Program { text, package: Vec::new() });
        computer.start();
        Bench { computer, storage: MemoryStorage::default() }
    }

    /// Runs until the program stops or waits for the user, or the frames are up.
    fn run(&mut self, frames: usize) -> &mut Bench {
        for _ in 0..frames {
            self.computer.run_frame(&Input::default(), &mut self.storage);
            if matches!(self.computer.status(), Status::Stopped | Status::AtPrompt) {
                break;
            }
        }
        self
    }

    fn press(&mut self, keys: impl IntoIterator<Item = Key>) -> &mut Bench {
        for key in keys {
            self.computer.run_frame(&Input { keys: vec![key], ..Input::default() }, &mut self.storage);
        }
        self
    }

    fn enter(&mut self, row: &str) -> &mut Bench {
        self.press(row.bytes().map(Key::Char).chain([Key::Enter])).run(20)
    }

    /// How often each statement has started.
    fn counts(&self) -> Vec<u64> {
        let thread = &self.computer.thread;
        thread.counters.as_ref().unwrap().statements(&thread.code).iter().map(|time| time.count).collect()
    }

    /// The DSi time of each statement, then of each chain of calls.
    fn times(&self) -> Vec<i64> {
        let (code, counters) = (&self.computer.thread.code, self.computer.thread.counters.as_ref().unwrap());
        let times = counters.statements(code).into_iter().map(|time| time.work);
        times.chain(counters.calls.nodes().iter().map(|node| node.own)).collect()
    }

    /// The console, and under it the error if there was one.
    fn report(&mut self) -> String {
        let error = match self.computer.take_outcome() {
            Some(Outcome::Failed(diagnostic)) => diagnostic.headline(),
            _ => String::new(),
        };
        (self.computer.console_text() + &error).trim_end().to_owned()
    }
}

/// Asserts what a listing prints, and how it fails, with the optimisations on and off.
#[track_caller]
fn check(listing: &str, expected: &str) {
    for optimise in [true, false] {
        let report =
            Bench::start(listing, Setup { optimise, speed: 1000.0, ..Setup::default() }).run(600).report();
        assert_eq!(report, expected, "optimise: {optimise}");
    }
}
