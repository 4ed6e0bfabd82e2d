//! Tells from what a program does whether keys should type.

use crate::app::input::Awaited;
use crate::vm::{Computer, Status};

/// A program that polled keys within so many frames is still at it.
const LATELY: u64 = 20;
/// So is a slow one that has read no button since.
const SLOWLY: u64 = 300;

pub fn by(computer: &Computer) -> Awaited {
    let reading = computer.machine().reading();
    let polls_keys = reading.keys.is_some_and(|age| {
        age <= LATELY || age <= SLOWLY && reading.buttons.is_none_or(|buttons| buttons >= age)
    });
    let polls_buttons = reading.buttons.is_some_and(|age| age <= 1);
    match computer.status() {
        Status::WaitingForLine | Status::AtPrompt | Status::Stopped => Awaited::Line,
        Status::InDialog => Awaited::Answer,
        Status::Running if polls_keys => Awaited::Keys,
        Status::Running if computer.is_running_typed_line() && !polls_buttons => Awaited::NextLine,
        Status::Running => Awaited::Nothing,
    }
}
