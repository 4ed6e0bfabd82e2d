//! The values behind an error, read from the operands of the instruction that failed.

use crate::builtins::{self, Argument, Arguments, MAX_ELEMENTS, Type};
use crate::compile::{Address, Code, Op, Opcode, Slot};
use crate::machine::Machine;
use crate::value::{Fault, Fixed, MAX_TEXT, charset, numeral, text};
use crate::vm::Memory;

/// The state in which a fault left the program.
pub struct Scene<'a> {
    pub code: &'a Code,
    pub address: Address,
    pub memory: &'a Memory,
    pub machine: &'a Machine,
}

impl Scene<'_> {
    /// What went wrong in plain words, where the values tell more than the line does.
    pub fn cause(&self, fault: Fault) -> Option<String> {
        use Opcode::*;
        let op = &self.code.ops[self.address as usize];
        let (b, c) = (|| self.shown(op.b), || self.shown(op.c));
        // The compiler may have swapped the two.
        let larger_first = || match self.memory.numbers[op.b.index()] >= self.memory.numbers[op.c.index()] {
            true => [b(), c()],
            false => [c(), b()],
        };
        let length = |slot: Slot| self.memory.texts[slot.index()].len();
        Some(match (op.code.first_part(), fault) {
            (Add, Fault::Overflow) => too_large(larger_first().join(" + ")),
            (Sub, Fault::Overflow) => too_large(format!("{} - {}", b(), c())),
            (Mul, Fault::Overflow) => too_large(larger_first().join(" * ")),
            (Div | DivBy, Fault::Overflow) => too_large(format!("{} / {}", b(), c())),
            (Next | NextUp | NextAny | Step, Fault::Overflow) => {
                too_large("the counter's next value".to_owned())
            }
            (Div, Fault::DivisionByZero) => format!("this is {} / 0", b()),
            (Mod, Fault::DivisionByZero) => format!("this is {} % 0", b()),
            (Join, Fault::StringTooLong) => too_long(format!("{} + {}", length(op.b), length(op.c))),
            (Repeat, Fault::StringTooLong) => too_long(format!("{} * {}", length(op.b), c())),

            (Load, _) => self.element(fault, Type::Number, op.c, &[op.b])?,
            (Load2, _) => self.element(fault, Type::Number, op.c, &[op.b, op.d()])?,
            (Store, _) => self.element(fault, Type::Number, op.c, &[op.a])?,
            (Store2, _) => self.element(fault, Type::Number, op.c, &[op.a, op.d()])?,
            (LoadText, _) => self.element(fault, Type::Text, op.c, &subscripts(op, op.b))?,
            (StoreText, _) => self.element(fault, Type::Text, op.c, &subscripts(op, op.a))?,
            (Dim, _) => self.dim(fault, Type::Number, op)?,
            (DimText, _) => self.dim(fault, Type::Text, op)?,
            (Sort, Fault::OutOfRange) => self.sort(op),

            (JumpNamed | GosubNamed | RestoreNamed, _) => label(fault, &self.memory.texts[op.b.index()])?,
            (Read | ReadText, _) => self.read(fault)?,
            (Input, Fault::Overflow) => "what was typed is too large, or has no digit".to_owned(),
            (Return, Fault::ReturnWithoutGosub) => {
                "no GOSUB is open: the program ran or jumped into this subroutine".to_owned()
            }
            (For, Fault::ForWithoutNext) => {
                "the loop runs no pass, and its NEXT is not found; one after an IF does not count".to_owned()
            }
            _ => return self.call(op),
        })
    }

    fn shown(&self, slot: Slot) -> String {
        numeral::shown(self.memory.numbers[slot.index()])
    }

    fn call(&self, op: &Op) -> Option<String> {
        use Argument::{Number, Text};
        let entry = self.code.builtin_at(self.address)?;
        let numbers = |slots: &[Slot]| slots.iter().map(|slot| Number(slot.0)).collect::<Vec<_>>();
        let (handler, list) = match op.code.first_part() {
            Opcode::Asc => (entry.handler, vec![Text(op.b.0)]),
            Opcode::Chr => (entry.handler, numbers(&[op.b])),
            Opcode::Mid => (entry.handler, vec![Text(op.b.0), Number(op.c.0), Number(op.d().0)]),
            // The instruction holds the screen itself, which is right. Left empty, it reads as 0.
            Opcode::Gpages => (entry.handler, vec![Argument::Empty, Number(op.b.0), Number(op.c.0)]),
            Opcode::Gpset => (entry.handler, numbers(&[op.a, op.b, op.c])),
            Opcode::Gfill => (entry.handler, numbers(&[op.a, op.b, op.c, op.d(), op.e()])),
            Opcode::Command | Opcode::Function | Opcode::FunctionText => {
                let site = &self.code.calls[op.w as usize];
                (site.handler, site.arguments.to_vec())
            }
            _ => return None,
        };
        let args = Arguments::new(&list, &self.memory.numbers, &self.memory.texts);
        builtins::explain_failure(entry, handler, args, &mut self.machine.clone(), self.memory)
    }

    /// An array's name and sizes.
    fn array(&self, kind: Type, slot: Slot) -> Option<(String, Vec<u32>)> {
        let symbols = &self.memory.symbols;
        let &array = symbols.variables.iter().find(|it| it.is_array && it.kind == kind && it.slot == slot)?;
        let sizes = match kind {
            Type::Number => self.memory.arrays[slot.index()].sizes(),
            Type::Text => self.memory.text_arrays[slot.index()].sizes(),
        };
        Some((charset::to_string(symbols.name(array)), sizes))
    }

    fn floors(&self, slots: &[Slot]) -> Vec<i32> {
        slots.iter().map(|slot| Fixed::int(self.memory.numbers[slot.index()])).collect()
    }

    fn element(&self, fault: Fault, kind: Type, array: Slot, subscripts: &[Slot]) -> Option<String> {
        let (name, sizes) = self.array(kind, array)?;
        let wanted = element(&name, self.floors(subscripts));
        Some(match fault {
            Fault::Subscript => {
                let first = element(&name, sizes.iter().map(|_| 0));
                let last = element(&name, sizes.iter().map(|size| size - 1));
                let size = sizes.iter().map(u32::to_string).collect::<Vec<_>>().join(" by ");
                let without_dim = if sizes.iter().all(|&size| size == 10) { ", as without DIM" } else { "" };
                format!("there is no {wanted}: the size is {size}{without_dim}, from {first} to {last}")
            }
            Fault::OutOfMemory if sizes.is_empty() && self.memory.elements + 100 > MAX_ELEMENTS => {
                self.no_room()
            }
            Fault::OutOfMemory if kind == Type::Text && !sizes.is_empty() => {
                format!("there is no room for {wanted}: 4096 strings are in use")
            }
            _ => return None,
        })
    }

    fn dim(&self, fault: Fault, kind: Type, op: &Op) -> Option<String> {
        let (name, sizes) = self.array(kind, op.c)?;
        let wanted = self.floors(&subscripts(op, op.b));
        let elements: i64 = wanted.iter().copied().map(i64::from).product();
        let wanted = element(&name, wanted);
        Some(match fault {
            Fault::DuplicateDefinition => {
                format!("{} has been made already, by DIM or by use; CLEAR forgets it", element(&name, sizes))
            }
            Fault::OutOfRange => format!("this is DIM {wanted}; a size must be 1 or more"),
            Fault::OutOfMemory if elements > (MAX_ELEMENTS - self.memory.elements) as i64 => {
                format!("{wanted} needs {elements} elements, but {}", self.no_room())
            }
            _ => return None,
        })
    }

    fn no_room(&self) -> String {
        format!("only {} of the {MAX_ELEMENTS} for all arrays are left", MAX_ELEMENTS - self.memory.elements)
    }

    fn sort(&self, op: &Op) -> String {
        let arrays =
            self.code.array_lists[op.w as usize].iter().filter_map(|&(kind, slot)| self.array(kind, slot));
        let made = arrays.filter(|(_, sizes)| !sizes.is_empty()).map(|(name, sizes)| element(&name, sizes));
        let sizes: String = made.map(|array| format!("; DIM {array}")).collect();
        format!("this sorts {} elements from number {}{sizes}", self.shown(op.b), self.shown(op.a))
    }

    fn read(&self, fault: Fault) -> Option<String> {
        let (program, next) = (&self.memory.program, self.memory.next_datum);
        let Some(datum) = program.data.get(next) else {
            return Some(match program.data.len() {
                0 => "the program has no DATA".to_owned(),
                count => format!("READ has passed the last of the program's {count} DATA items"),
            });
        };
        let label = program.labels.iter().rfind(|label| label.datum as usize <= next);
        let place = match label {
            Some(label) => {
                format!("{} after @{}", next - label.datum as usize + 1, charset::to_string(&label.name))
            }
            None => (next + 1).to_string(),
        };
        let trouble = match fault {
            Fault::TypeMismatch => "not a number",
            Fault::Overflow => "too large",
            Fault::StringTooLong => "too long",
            _ => return None,
        };
        Some(format!(
            "DATA item {place} is {}, which is {trouble}",
            text::shown(program.characters(&datum.text))
        ))
    }
}

fn subscripts(op: &Op, first: Slot) -> Vec<Slot> {
    if op.k == 2 { vec![first, op.d()] } else { vec![first] }
}

fn element<T: ToString>(name: &str, subscripts: impl IntoIterator<Item = T>) -> String {
    format!("{name}({})", subscripts.into_iter().map(|it| it.to_string()).collect::<Vec<_>>().join(","))
}

fn too_large(sum: String) -> String {
    format!("{sum} lies beyond -524287.999 to 524287.999")
}

fn too_long(sum: String) -> String {
    format!("{sum} characters are more than the {MAX_TEXT} that a string holds")
}

fn label(fault: Fault, name: &[u8]) -> Option<String> {
    let shown = text::shown(name);
    match fault {
        Fault::UndefinedLabel if name.starts_with(b"@") => Some(format!("no line has the label {shown}")),
        Fault::UndefinedLabel => Some(format!("{shown} is no label: it must start with @")),
        Fault::DuplicateLabel => Some(format!("two lines have the label {shown}")),
        _ => None,
    }
}
