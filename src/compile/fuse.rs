//! Fusing neighbouring instructions, so that the VM dispatches once for several.
//!
//! Only the first instruction's opcode changes. The others stay where they are with their
//! operands, so they can still be jumped to, and errors and counts keep their addresses.

use super::op::{FUSIONS, Fusion, Link, Op};
use std::sync::LazyLock;

/// The fusions that start with each opcode.
static BY_FIRST: LazyLock<Vec<Vec<&Fusion>>> = LazyLock::new(|| {
    let mut lists = vec![Vec::new(); 256];
    FUSIONS.iter().for_each(|fusion| lists[fusion.first as usize].push(fusion));
    lists
});

/// Gives each instruction the fusion that saves most from there on.
pub fn fuse(ops: &mut [Op]) {
    let mut savings = vec![0_u32; ops.len() + 1];
    let mut chosen = Vec::new();
    for address in (0..ops.len()).rev() {
        savings[address] = savings[address + 1];
        for fusion in &BY_FIRST[ops[address].code as usize] {
            let Some(saved) = saving(fusion, &ops[address..]) else { continue };
            let saved = saved + savings[address + 1 + fusion.rest.len()];
            if saved >= savings[address] {
                savings[address] = saved;
                chosen.push((address, fusion.fused));
            }
        }
    }
    for (address, fused) in chosen {
        ops[address].code = fused;
    }
}

/// What `fusion` saves if `ops` start with its parts: dispatches, and trips through memory.
fn saving(fusion: &Fusion, ops: &[Op]) -> Option<u32> {
    let mut saved = 0;
    for (pair, &(link, code)) in ops.get(..=fusion.rest.len())?.windows(2).zip(fusion.rest) {
        saved += match link {
            _ if pair[1].code != code => return None,
            Link::Then => 2,
            Link::Into if pair[1].b == pair[0].a => 3,
            Link::IntoRight if pair[1].c == pair[0].a => 3,
            Link::Into | Link::IntoRight => return None,
        };
    }
    Some(saved)
}
