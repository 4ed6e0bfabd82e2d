//! The calls of built-ins that have routines of their own.
//!
//! Such a routine is the built-in's one handler, inlined with a list of arguments that is known at compile time.
//! The optimiser then removes the list, the tests of it and the call. If the handler fails, or
//! [leaves its fast path](Call::leave_fast_path), the call is made again in the usual way.
//!
//! To add a row, make sure that the handler changes nothing before it fails, makes no request, and takes little
//! time. Mark it, and what it passes the `Call` to, `#[inline(always)]`. It must not lend a local variable to a
//! function that is not inlined, as the routine could then not end in a jump.

use super::cursor::Decoded;
use super::{Cpu, Flow, Moved, Routine, Watcher, rarely};
use crate::builtins::{self, Argument, ArgumentList, Arguments, Builtin, Call, Role};
use crate::compile::{CallSite, Field, Op, Opcode, Slot};

/// Calls the macro `$user` with the given tokens and this list. A row has the built-in's name, and each [`Argument`]
/// with the instruction's field that holds it. A command's arguments start at field `a`, and a function's at `b`.
macro_rules! with_inlined_calls {
    ($user:ident $($before:tt)*) => { $user! {
        $($before)*
        inlined {
            Floor = "FLOOR"(Number B),
            Abs = "ABS"(Number B),
            Sgn = "SGN"(Number B),
            Rnd = "RND"(Number B),
            Rad = "RAD"(Number B),
            Sin = "SIN"(Number B),
            Cos = "COS"(Number B),
            Len = "LEN"(Text B),
            Asc = "ASC"(Text B),
            Chr = "CHR$"(Number B),
            Mid = "MID$"(Text B, Number C, Number D),
            Left = "LEFT$"(Text B, Number C),
            Right = "RIGHT$"(Text B, Number C),
            Str = "STR$"(Number B),
            MainCount = "MAINCNTL"(),
            Button = "BUTTON"(),
            Button1 = "BUTTON"(Number B),
            Btrig = "BTRIG"(),
            Tchst = "TCHST"(),
            Tchx = "TCHX"(),
            Tchy = "TCHY"(),
            Tchtime = "TCHTIME"(),
            Inkey = "INKEY$"(),
            Keyboard = "KEYBOARD"(),
            Iconchk = "ICONCHK"(),
            Bgmchk = "BGMCHK"(),
            Bgmchk1 = "BGMCHK"(Number B),
            Locate = "LOCATE"(Number A, Number B),
            Color = "COLOR"(Number A),
            Gpage = "GPAGE"(Number A),
            Gpage3 = "GPAGE"(Number A, Number B, Number C),
            Gcolor = "GCOLOR"(Number A),
            Gspoit = "GSPOIT"(Number B, Number C),
            Gspoit3 = "GSPOIT"(Number B, Number C, Number D),
            Gpset2 = "GPSET"(Number A, Number B),
            Gpset = "GPSET"(Number A, Number B, Number C),
            Gfill4 = "GFILL"(Number A, Number B, Number C, Number D),
            Gfill = "GFILL"(Number A, Number B, Number C, Number D, Number E),
            Gline = "GLINE"(Number A, Number B, Number C, Number D, Number E),
            Sppage = "SPPAGE"(Number A),
            Spchk = "SPCHK"(Number B),
            Sphit = "SPHIT"(Number B),
            Sphitsp = "SPHITSP"(Number B, Number C),
            Spofs = "SPOFS"(Number A, Number B, Number C),
            Spchr = "SPCHR"(Number A, Number B),
            Spgetv = "SPGETV"(Number B, Number C),
            Spsetv = "SPSETV"(Number A, Number B, Number C),
            Bgpage = "BGPAGE"(Number A),
            Bgput = "BGPUT"(Number A, Number B, Number C, Number D),
            Bgread = "BGREAD"(Number A, Number B, Number C, NumberResult),
        }
    } };
}

macro_rules! define_inlined_calls {
    (inlined { $($name:ident = $word:literal($($kind:ident $($field:ident)?),*),)* }) => {
        fn routine_for(site: &CallSite, op: &Op) -> Option<Routine> {
            let is = |word: &str, list: &[Argument]| site.entry.name == word && *site.arguments == *list;
            $(if is($word, &[$(Argument::$kind $((op.slot(Field::$field).0))?),*]) {
                return Some(Routine::$name);
            })*
            None
        }

        #[expect(non_snake_case, reason = "they are named after the routines")]
        impl<'c, W: Watcher<'c>> Cpu<'_, 'c, W> {
            $(#[cfg_attr(not(debug_assertions), inline(always))]
            pub(super) fn $name(&mut self, op: Decoded<'c>) -> Moved {
                let arguments = [$(Argument::$kind $((op.slot(Field::$field).0))?),*];
                let slots = [$(Argument::$kind $((op.slot(Field::$field).0))?.number_slot()),*];
                let list = ArgumentList::borrowed(&arguments, slots);
                let builtin = const { *builtins::declared($word) };
                self.call_inlined(&op, builtin, const { matches!($word.as_bytes(), [.., b'$']) }, &list)
            })*
        }
    };
}
with_inlined_calls!(define_inlined_calls);

/// If the call in `op` can be inlined, returns its routine, and an instruction that has the arguments as operands.
pub fn inline(op: &Op, site: &CallSite) -> Option<(Routine, Op)> {
    let arguments = site.arguments.iter().filter_map(|argument| match *argument {
        Argument::Number(slot) | Argument::Text(slot) => Some(Slot(slot)),
        _ => None,
    });
    let mut slots = [Slot::default(); 5];
    let operands = (op.code != Opcode::Command).then_some(op.a).into_iter().chain(arguments);
    slots.iter_mut().zip(operands).for_each(|(slot, operand)| *slot = operand);
    let op = Op { cost: op.cost, ..Op::new(op.code, &slots) };
    routine_for(site, &op).map(|routine| (routine, op))
}

impl<'c, W: Watcher<'c>> Cpu<'_, 'c, W> {
    #[inline(always)]
    fn call_inlined(&mut self, op: &Op, builtin: Builtin, gives_text: bool, list: &ArgumentList) -> Moved {
        if builtin.timed {
            self.tell_tape_the_pass();
        }
        if gives_text {
            self.vm.reply.text.clear();
        }
        let args = Arguments::new(list, self.numbers, &self.vm.memory.texts);
        let mut call = Call::new(&args, self.machine, &self.vm.memory, &mut self.vm.reply);
        call.is_inlined = true;
        if (builtin.handler)(&mut call).is_err() {
            return rarely(Ok(Flow::HandOver(Routine::CallAny)));
        }
        let Call { value, extra_cost, .. } = call;
        self.charge_any(extra_cost);
        match builtin.role {
            Role::Command => {}
            _ if gives_text => self.result_text(op)?,
            _ => self.give(op, value)?,
        }
        Ok(Flow::Stayed)
    }
}
