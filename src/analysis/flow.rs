//! Which instructions can be reached from the start.

use crate::compile::{Address, Code, Opcode, Slot};

/// Every branch may go either way, every call returns, and an error is taken to be mended.
pub fn reachable<'a>(code: &Code, constant_text: impl Fn(Slot) -> Option<&'a [u8]>) -> Vec<bool> {
    let mut reached = vec![false; code.ops.len()];
    let mut waiting: Vec<Address> = vec![0];
    let mut any_label = code.labels.iter().map(|label| label.address);
    while let Some(address) = waiting.pop() {
        if std::mem::replace(&mut reached[address as usize], true) {
            continue;
        }
        use Opcode::*;
        let op = &code.ops[address as usize];
        match op.code {
            JumpNamed | GosubNamed => match constant_text(op.b) {
                Some(name) => waiting.extend(code.label(name).map(|label| label.address)),
                None => waiting.extend(&mut any_label),
            },
            On => waiting.extend(&code.jump_lists[op.w as usize]),
            For => waiting.extend(code.loops[op.w as usize].exit),
            _ => waiting.extend(op.target()),
        }
        if !matches!(op.code, Jump | JumpNamed | Return | End) {
            waiting.push(address + 1);
        }
    }
    reached
}
