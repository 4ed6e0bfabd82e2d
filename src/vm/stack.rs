//! The stack of open FOR loops and GOSUB calls, which share it.

use crate::compile::{Address, Code, Loop, Slot};
use crate::value::Fault;

/// Special keys, which cannot be the address of a loop's body.
const BOTTOM: u32 = u32::MAX;
const CALL: u32 = u32::MAX - 1;
const STALE_LOOP: u32 = u32::MAX - 2;

#[derive(Clone, Copy)]
struct Entry {
    /// The address of a loop's body, which lets NEXT recognise the loop with one comparison; or one of the constants
    /// above.
    key: u32,
    /// A loop's number, or a call's return address.
    value: u32,
}

/// A decoded stack entry: an open call or loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StackEntry {
    /// The GOSUB is the instruction just before `return_address`.
    Call { return_address: Address },
    /// `number` is the loop's index in [`Code::loops`].
    Loop { number: u32 },
}

/// Holds 255 entries, as on the device, above a sentinel at the bottom.
#[derive(Clone)]
pub struct Stack {
    entries: [Entry; 256],
    /// A byte would do, but the processor forwards a whole word from one GOSUB or RETURN to the next more quickly.
    top: usize,
}

impl Default for Stack {
    fn default() -> Stack {
        Stack { entries: [Entry { key: BOTTOM, value: 0 }; 256], top: 0 }
    }
}

impl Stack {
    /// Oldest first.
    pub fn open(&self) -> impl DoubleEndedIterator<Item = StackEntry> {
        self.entries[1..self.top + 1].iter().map(|&Entry { key, value }| match key {
            CALL => StackEntry::Call { return_address: value },
            _ => StackEntry::Loop { number: value },
        })
    }

    #[inline(always)]
    pub fn push_call(&mut self, return_address: Address) -> Result<(), Fault> {
        self.push(Entry { key: CALL, value: return_address })
    }

    #[inline(always)]
    pub fn push_loop(&mut self, number: u32, body: Address) -> Result<(), Fault> {
        self.push(Entry { key: body, value: number })
    }

    #[inline(always)]
    fn push(&mut self, entry: Entry) -> Result<(), Fault> {
        let top = self.top + 1;
        *self.entries.get_mut(top).ok_or(Fault::OutOfMemory)? = entry;
        self.top = top;
        Ok(())
    }

    /// Pops the newest call and any loops opened since, and returns the call's return address.
    #[inline(always)]
    pub fn pop_call(&mut self) -> Result<Address, Fault> {
        let mut level = self.top;
        loop {
            // Below the bottom, the level wraps round to an index that is out of bounds.
            let entry = self.entries.get(level).ok_or(Fault::ReturnWithoutGosub)?;
            level = level.wrapping_sub(1);
            if entry.key == CALL {
                self.top = level;
                return Ok(entry.value);
            }
            std::hint::cold_path();
        }
    }

    /// The newest entry. The `%` never changes the index, but saves NEXT a bounds check.
    #[inline(always)]
    fn newest(&self) -> Entry {
        self.entries[self.top % self.entries.len()]
    }

    /// The level of the newest entry.
    #[inline(always)]
    pub fn top(&self) -> usize {
        self.top
    }

    #[inline(always)]
    pub fn has_on_top(&self, body: Address) -> bool {
        self.newest().key == body
    }

    pub fn has_room_for(&self, entries: usize) -> bool {
        self.top + entries < self.entries.len()
    }

    #[inline(always)]
    pub fn pop_loop(&mut self) {
        self.top = self.top.wrapping_sub(1);
    }

    /// Finds the newest loop, or the newest on `counter`, and closes the loops opened since. Returns the loop's level
    /// and the loop. Open calls stay open.
    pub fn find_loop<'a>(&mut self, code: &'a Code, counter: Option<Slot>) -> Option<(usize, &'a Loop)> {
        let loops = (1..=self.top).rev().map(|level| (level, self.entries[level]));
        let loops = loops.filter(|(_, entry)| entry.key != CALL);
        let mut loops = loops.map(|(level, entry)| (level, &code.loops[entry.value as usize]));
        let (level, info) = loops.find(|(_, info)| counter.is_none_or(|counter| counter == info.counter))?;
        self.entries[level].key = info.body;
        self.close_loops_above(level);
        Some((level, info))
    }

    /// The error of a NEXT that found no loop.
    #[cold]
    pub fn fault_of_next(&self) -> Fault {
        let has_loops = self.entries[1..self.top + 1].iter().any(|entry| entry.key != CALL);
        if has_loops { Fault::ForWithoutNext } else { Fault::NextWithoutFor }
    }

    fn close_loops_above(&mut self, level: usize) {
        for above in (level..self.top).rev().map(|below| below + 1) {
            if self.entries[above].key != CALL {
                self.remove(above);
            }
        }
    }

    pub fn remove(&mut self, level: usize) {
        self.entries.copy_within(level + 1..self.top + 1, level);
        self.top -= 1;
    }

    /// Forces each open loop to re-evaluate its limit and step at the next NEXT, even if the compiler proved them
    /// invariant. This is needed when the prompt may have changed variables.
    pub fn make_loops_stale(&mut self) {
        let open = &mut self.entries[1..self.top + 1];
        open.iter_mut().filter(|entry| entry.key != CALL).for_each(|entry| entry.key = STALE_LOOP);
    }
}
