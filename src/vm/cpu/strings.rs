//! The instructions on strings.

use super::{Cpu, Done, Vm, Watcher};
use crate::compile::{Op, Slot};
use crate::value::{Fault, MAX_TEXT, charset, text};

impl<'c, W: Watcher<'c>> Cpu<'_, 'c, W> {
    #[inline(always)]
    pub(super) fn copy_text(&mut self, op: &Op) -> Done {
        self.vm.slice(op, 0, MAX_TEXT as i32)
    }

    #[inline(always)]
    pub(super) fn constant_text(&mut self, op: &Op) -> Done {
        let literal = self.code.characters(&self.code.literals[op.w as usize]);
        literal.clone_into(&mut self.vm.memory.texts[op.a.index()]);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn join(&mut self, op: &Op) -> Done {
        self.vm.join(op)
    }

    #[inline(always)]
    pub(super) fn repeat(&mut self, op: &Op) -> Done {
        self.vm.repeat(op, self.number(op.c).int().max(0) as usize)
    }

    #[inline(always)]
    pub(super) fn order(&mut self, op: &Op) -> Done {
        self.give(op, charset::compare(self.text(op.b), self.text(op.c)) as i32)
    }

    #[inline(always)]
    pub(super) fn len(&mut self, op: &Op) -> Done {
        self.give(op, self.text(op.b).len() as i32)
    }

    #[inline(always)]
    pub(super) fn asc(&mut self, op: &Op) -> Done {
        self.give(op, text::first(self.text(op.b))?)
    }

    #[inline(always)]
    pub(super) fn chr(&mut self, op: &Op) -> Done {
        let code = self.left(op).byte()?;
        let out = &mut self.vm.memory.texts[op.a.index()];
        out.clear();
        out.push(code);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn mid(&mut self, op: &Op) -> Done {
        self.vm.slice(op, self.number(op.c).int(), self.number(op.d()).int())
    }
}

impl Vm {
    /// Replaces the string in `to` with one that may be made from it.
    #[inline(always)]
    fn build_text(&mut self, to: Slot, build: impl FnOnce(&[Vec<u8>], &mut Vec<u8>) -> Done) -> Done {
        self.scratch.clear();
        build(&self.memory.texts, &mut self.scratch)?;
        std::mem::swap(&mut self.scratch, &mut self.memory.texts[to.index()]);
        Ok(())
    }

    #[inline(never)]
    fn slice(&mut self, op: &Op, at: i32, count: i32) -> Done {
        self.build_text(op.a, |texts, out| {
            text::slice(&texts[op.b.index()], at, count).map(|part| append(out, part))
        })
    }

    #[inline(never)]
    fn repeat(&mut self, op: &Op, count: usize) -> Done {
        self.build_text(op.a, |texts, out| {
            let part = &texts[op.b.index()];
            within_limit(part.len() * count).map(|length| out.extend(part.iter().cycle().take(length)))
        })
    }

    #[inline(never)]
    fn join(&mut self, op: &Op) -> Done {
        let texts = &mut self.memory.texts;
        within_limit(texts[op.b.index()].len() + texts[op.c.index()].len())?;
        if op.a == op.b
            && let Ok([whole, tail]) = texts.get_disjoint_mut([op.a.index(), op.c.index()])
        {
            append(whole, tail);
            return Ok(());
        }
        self.build_text(op.a, |texts, out| {
            append(out, &texts[op.b.index()]);
            append(out, &texts[op.c.index()]);
            Ok(())
        })
    }
}

/// Programs mostly handle one character at a time, which needs no call of `memcpy`.
#[inline(always)]
fn append(whole: &mut Vec<u8>, tail: &[u8]) {
    match tail {
        &[code] => whole.push(code),
        _ => whole.extend_from_slice(tail),
    }
}

fn within_limit(length: usize) -> Result<usize, Fault> {
    if length <= MAX_TEXT { Ok(length) } else { Err(Fault::StringTooLong) }
}
