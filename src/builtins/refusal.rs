//! Saying why a call failed. A running program keeps no record, so the call is made once more.

use super::{Argument, Arguments, Call, Entry, Handler, Interpreter, Reply, Role};
use crate::machine::Machine;
use crate::value::{numeral, text};
use std::cell::Cell;

/// An argument that lay outside its range.
#[derive(Clone, Copy)]
pub(super) struct Refusal {
    pub index: usize,
    pub lowest: i32,
    pub highest: i32,
}

/// Repeats a call on `machine`, which it may change. If that fails, it gives the cause in plain words.
pub fn explain_failure(
    entry: &Entry,
    handler: Handler,
    args: Arguments,
    machine: &mut Machine,
    interpreter: &dyn Interpreter,
) -> Option<String> {
    let (refusal, mut reply) = (Cell::new(None), Reply::default());
    let args = Arguments { refusal: Some(&refusal), ..args };
    handler(&mut Call { args: &args, machine, interpreter, reply: &mut reply }).err()?;
    Some(match (reply.explanation, refusal.get()) {
        (Some(explanation), _) => explanation,
        (None, Some(refusal)) => out_of_range(entry, args, refusal),
        (None, None) => format!("with its values, this is {}", written_out(entry, args)),
    })
}

fn out_of_range(entry: &Entry, args: Arguments, Refusal { index, lowest, highest }: Refusal) -> String {
    let subject = match entry.form_of(args.list).filter(|_| index < args.count()) {
        Some(form) => format!("argument {} of {}, {},", index + 1, entry.name, form.parameter(index).name),
        None => format!("the value for {}", entry.name),
    };
    let range = match highest {
        i32::MAX => format!("{lowest} or more"),
        _ if highest == lowest => lowest.to_string(),
        _ if highest == lowest + 1 => format!("{lowest} or {highest}"),
        _ => format!("from {lowest} to {highest}"),
    };
    format!("{subject} is {}; it must be {range}", numeral::shown(args.number(index)))
}

fn written_out(entry: &Entry, args: Arguments) -> String {
    let value = |(index, argument): (usize, &Argument)| match argument {
        Argument::Number(_) => Some(numeral::shown(args.number(index))),
        Argument::Text(_) => Some(text::shown(args.text(index))),
        Argument::Empty => Some(String::new()),
        Argument::NumberResult | Argument::TextResult => None,
    };
    let values = args.list.iter().enumerate().filter_map(value).collect::<Vec<_>>().join(",");
    match entry.role {
        Role::Variable => format!("{}={values}", entry.name),
        Role::Command if !entry.gives_results() => format!("{} {values}", entry.name),
        _ => format!("{}({values})", entry.name),
    }
}
