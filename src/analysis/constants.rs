//! What follows from an instruction's constant operands.

use crate::assets::Assets;
use crate::builtins::{self, Argument, Arguments, Call, Reply, Request};
use crate::compile::{CallSite, Code, Op, Opcode, Slot};
use crate::machine::sprites::{Size, Sprite, Sprites};
use crate::machine::{Machine, Tile};
use crate::value::{Fault, Fixed, Model};
use crate::vm::Memory;
use rustc_hash::{FxHashMap, FxHashSet};
use std::mem::{Discriminant, discriminant};

/// Stand-ins for an argument that is not constant. Each numeric range has at least one of them.
const TRIALS: [i32; 6] = [0, 1, 8, 16, 128, 224];

/// What is known of one instruction.
#[derive(Clone)]
pub enum Verdict {
    Unknown,
    Raises(Fault, Option<String>),
    Requests(Request),
}

/// All that a verdict depends on, of one argument.
#[derive(PartialEq, Eq, Hash)]
enum Known {
    Number(u16),
    Text(u16),
    /// A variable, a result or an empty place.
    Only(Discriminant<Argument>),
}

/// Tries calls on a machine of its own, so that the built-ins' own checks give the verdict.
pub struct Rehearsal<'a> {
    code: &'a Code,
    memory: Box<Memory>,
    machine: Machine,
    /// Every sprite exists, on the screen with the wider ranges: only the arguments can be wrong.
    sprites: Sprites,
    constant_numbers: FxHashSet<Slot>,
    constant_texts: FxHashSet<Slot>,
    /// For each array that has a DIM, by its type and slot: its largest sizes.
    sizes: FxHashMap<(bool, Slot), [i32; 2]>,
    /// The verdicts so far, by built-in and constant arguments. Programs repeat the same calls.
    tried: FxHashMap<(&'static str, Vec<Known>), Verdict>,
}

impl<'a> Rehearsal<'a> {
    pub fn new(code: &'a Code, memory: Box<Memory>, model: Model) -> Rehearsal<'a> {
        let mut sprites = Sprites::default();
        sprites.selected_mut().fill(Some(Sprite::new(Tile::default(), 0, Size::USUAL)));
        let mut rehearsal = Rehearsal {
            code,
            machine: Machine::new(Assets::builtin(), 0, Default::default()),
            sprites,
            constant_numbers: memory.symbols.numbers.values().copied().collect(),
            constant_texts: memory.symbols.texts.values().copied().collect(),
            memory,
            sizes: FxHashMap::default(),
            tried: FxHashMap::default(),
        };
        rehearsal.machine.model = model;
        for op in code.ops.iter().filter(|op| matches!(op.code, Opcode::Dim | Opcode::DimText)) {
            let sizes = rehearsal.subscripts(op).map(|size| size.unwrap_or(i32::MAX));
            let largest = rehearsal.sizes.entry((op.code == Opcode::DimText, op.c)).or_default();
            *largest = [largest[0].max(sizes[0]), largest[1].max(sizes[1])];
        }
        rehearsal
    }

    pub fn constant_text(&self, slot: Slot) -> Option<&[u8]> {
        self.constant_texts.contains(&slot).then(|| &self.memory.texts[slot.index()][..])
    }

    fn constant(&self, slot: Slot) -> Option<Fixed> {
        self.constant_numbers.contains(&slot).then(|| self.memory.numbers[slot.index()])
    }

    fn subscripts(&self, op: &Op) -> [Option<i32>; 2] {
        let is_store = matches!(op.code, Opcode::Store | Opcode::Store2 | Opcode::StoreText);
        [self.constant(if is_store { op.a } else { op.b }), self.constant(op.d()).filter(|_| op.k == 2)]
            .map(|at| at.map(Fixed::int))
    }

    pub fn verdict(&mut self, op: &Op) -> Verdict {
        use Opcode::*;
        let fault = match op.code {
            Command | Function | FunctionText => return self.call(&self.code.calls[op.w as usize]),
            Div | Mod if self.constant(op.c) == Some(Fixed::ZERO) => Some(Fault::DivisionByZero),
            // The compiler folds all that succeeds.
            Add | Sub | Mul | Div => self.constant(op.b).and(self.constant(op.c)).map(|_| Fault::Overflow),
            JumpNamed | GosubNamed | RestoreNamed => {
                self.constant_text(op.b).and_then(|name| self.code.label(name).err())
            }
            Load | Load2 | Store | Store2 => self.is_outside(op, false).then_some(Fault::Subscript),
            LoadText | StoreText => self.is_outside(op, true).then_some(Fault::Subscript),
            _ => None,
        };
        fault.map_or(Verdict::Unknown, |fault| Verdict::Raises(fault, None))
    }

    /// An array with no DIM may have any size: the program that started this one may have made it.
    fn is_outside(&self, op: &Op, is_text: bool) -> bool {
        let sizes = self.sizes.get(&(is_text, op.c)).copied().unwrap_or([i32::MAX; 2]);
        self.subscripts(op)
            .into_iter()
            .zip(sizes)
            .any(|(at, size)| at.is_some_and(|at| !(0..size).contains(&at)))
    }

    fn call(&mut self, site: &CallSite) -> Verdict {
        let mut unknown = Vec::new();
        for &argument in &site.arguments {
            match argument {
                Argument::Text(slot) if self.constant_text(Slot(slot)).is_none() => return Verdict::Unknown,
                Argument::Number(slot) if self.constant(Slot(slot)).is_none() => unknown.push(Slot(slot)),
                _ => {}
            }
        }
        if site.arguments.is_empty() {
            return Verdict::Unknown;
        }
        let known = site.arguments.iter().map(|argument| match *argument {
            Argument::Number(slot) if !unknown.contains(&Slot(slot)) => Known::Number(slot),
            Argument::Text(slot) => Known::Text(slot),
            _ => Known::Only(discriminant(argument)),
        });
        let key = (site.entry.name, known.collect());
        self.tried.get(&key).cloned().unwrap_or_else(|| {
            let verdict = self.try_each_trial(site, &unknown);
            self.tried.insert(key, verdict.clone());
            verdict
        })
    }

    fn try_each_trial(&mut self, site: &CallSite, unknown: &[Slot]) -> Verdict {
        let mut verdict = self.try_call(site, unknown, TRIALS[0]);
        for &trial in TRIALS[1..].iter().filter(|_| !unknown.is_empty()) {
            let Verdict::Raises(fault, _) = verdict else { break };
            if !matches!(self.try_call(site, unknown, trial), Verdict::Raises(again, _) if again == fault) {
                verdict = Verdict::Unknown;
            }
        }
        verdict
    }

    fn try_call(&mut self, site: &CallSite, unknown: &[Slot], trial: i32) -> Verdict {
        for slot in unknown {
            self.memory.numbers[slot.index()] = trial.into();
        }
        if site.entry.name.starts_with("SP") {
            self.machine.sprites.clone_from(&self.sprites);
        }
        let (memory, mut reply) = (&*self.memory, Reply::default());
        let args = Arguments::new(&site.arguments, &memory.numbers, &memory.texts);
        match (site.handler)(&mut Call {
            args: &args,
            machine: &mut self.machine,
            interpreter: memory,
            reply: &mut reply,
        }) {
            Ok(()) => reply.request.map_or(Verdict::Unknown, Verdict::Requests),
            // The explanation names a value, which must not be one of our stand-ins.
            Err(fault) if unknown.is_empty() => Verdict::Raises(
                fault,
                builtins::explain_failure(site.entry, site.handler, args, &mut self.machine, memory),
            ),
            Err(fault) => Verdict::Raises(fault, reply.explanation),
        }
    }
}
