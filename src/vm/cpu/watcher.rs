//! What the handlers tell as they run. They are compiled once for each watcher.
//!
//! A method that starts with `try` calls nothing, so that no handler saves registers for it. If it
//! gives `false`, another handler goes on to a method that can do more.

use super::cursor::Cursor;
use crate::machine::cost::Ticks;
use crate::value::Fault;
use crate::vm::call_tree::Way;
use crate::vm::census::Census;

/// A `budget` is what is left of the slice, and `held_back` the rest of the frame.
#[expect(unused_variables, reason = "by default, a watcher does nothing")]
pub trait Watcher {
    /// A slice starts.
    fn resume(&mut self, budget: Ticks) {}

    fn pause(&mut self, budget: Ticks) {}

    /// The last slice has ended.
    fn finish(&mut self) {}

    /// This instruction is about to run.
    fn show(&self, cursor: Cursor) {}

    fn charge(&mut self, cursor: Cursor, ticks: Ticks) {}

    /// After a CLEAR, each run must count its variables again.
    fn keep_up_with(&mut self, census: &Census) {}

    /// The IF at the cursor is true.
    fn note_true(&mut self, cursor: Cursor) {}

    /// What an IF pays to enter a run, which is then counted without more ado.
    #[inline(always)]
    fn toll(&mut self, cursor: Cursor) -> Ticks {
        Ticks::from(cursor.op().cost)
    }

    /// The toll could not be paid, so the run has yet to be entered.
    fn take_back(&mut self, cursor: Cursor) {}

    /// A run is entered from under the same label.
    fn try_enter(&mut self, cursor: Cursor) -> bool {
        true
    }

    /// Whether the cursor has come under another label.
    fn is_crossing(&mut self, cursor: Cursor) -> bool {
        false
    }

    /// A run is entered from under any label. It may note the move to this one and still give `false`.
    fn try_cross(&mut self, cursor: Cursor, budget: Ticks) -> bool {
        true
    }

    /// The main loop's head is entered, after a pass as long as the one before.
    fn try_repeat(&mut self, cursor: Cursor, time_left: Ticks) -> bool {
        true
    }

    /// A run is entered in any way.
    fn enter(
        &mut self,
        cursor: Cursor,
        budget: Ticks,
        held_back: Ticks,
        census: &mut Census,
    ) -> Result<(), Fault> {
        Ok(())
    }

    /// A call or a return is made, before the run that it leads to is entered.
    fn try_take(&mut self, way: Way, budget: Ticks) -> bool {
        true
    }

    fn take(&mut self, way: Way, cursor: Cursor, budget: Ticks) {}
}

pub struct Unwatched;

impl Watcher for Unwatched {}
