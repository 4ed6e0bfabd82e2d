//! The steps of a batch. Each step has a result of its own, which no other step changes.

use super::calls::Call;
use super::columns::Kernels;
use crate::compile::{Address, Op, Slot};
use crate::machine::cost::Ticks;

/// Names a step's result, which is either a number for each lane or a mask.
pub type Value = u8;
/// The mask that has every lane.
pub const ALL: Value = 0;

#[derive(Default)]
pub struct Plan {
    /// The uniform steps come first, and then the early ones. Otherwise they are in the program's order.
    pub steps: Vec<Step>,
    /// How many of them are uniform. Those need not be done again when one batch follows another.
    pub uniform_steps: usize,
    /// Each basic block that a pass may enter, beginning with the loop's head, with its cost and its lanes.
    pub blocks: Vec<(Address, Ticks, Value)>,
    /// The cost of all those blocks. No lane costs more, apart from the pixels that it draws.
    pub most_cost: Ticks,
    /// Each variable that a pass may assign, with its last value and the lanes that assign it.
    pub assignments: Vec<(Slot, Value, Value)>,
    /// Whether a NEXT ends the pass. The loop must then be the newest entry of the stack.
    pub is_for_loop: bool,
    /// How deep the loop's GOSUBs nest.
    pub depth: usize,
}

pub struct Step {
    pub result: Value,
    /// The lanes that reach this step. In other lanes its result means nothing, and it cannot fail.
    pub mask: Value,
    /// Whether its result is the same in every lane. Such a step runs whatever its mask is.
    pub is_uniform: bool,
    /// Whether it finds where a FOR loop ends. Done early, that spares the other steps the lanes beyond.
    pub is_early: bool,
    pub work: Work,
}

/// The tag has a byte of its own, which makes a `match` on it quicker.
#[repr(u8)]
pub enum Work {
    /// Reads a constant, or a variable that each pass is expected to leave as it found it.
    Input(Slot),
    /// Reads an induction variable: one that each pass changes only by adding or subtracting a uniform value.
    Induction(Slot, Op, Kernels, Value),
    Operate(Op, Kernels, [Value; 2]),
    /// Takes the first value in the step's lanes, and the second in the others.
    Blend([Value; 2]),
    /// Reads an array with these subscripts.
    Load(Op, [Value; 2]),
    Call(Box<Call>),
    /// Gives the step's lanes in which a number is true.
    Where(Value),
    /// Gives the step's lanes that are not in another mask.
    Without(Value),
    /// Gives the step's lanes and those of another mask.
    With(Value),
    /// Ends the batch before the first of the step's lanes.
    Stop,
    /// Ends the batch before the first of the step's lanes in which two values differ.
    StopUnlessEqual([Value; 2]),
    /// Ends the batch before the first lane in which a loop's counter, limit and step say that the loop is over.
    StopPastLimit([Value; 3]),
}
