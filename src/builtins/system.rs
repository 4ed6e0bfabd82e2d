//! System variables of the interpreter, the calendar, and the prompt's own commands.

use super::{Builtin, Call, Request};
use crate::value::{Fault, Fixed, Model};
use chrono::{Datelike, Timelike};

/// How many variables and arrays can be in use at once.
pub const MAX_VARIABLES: usize = 2048;
/// How many elements all arrays can hold together.
pub const MAX_ELEMENTS: usize = 262_144;

/// A command that acts on the program as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PromptCommand {
    Run,
    Continue,
    New,
    ListFromLine(u32),
    ListFromLabel(Vec<u8>),
    Reboot,
}

pub const BUILTINS: &[Builtin] = &[
    Builtin::constant::<1>("TRUE").help("1."),
    Builtin::constant::<0>("FALSE").help("0."),
    Builtin::constant::<-1>("CANCEL").help("-1: RESULT after a declined dialog."),
    Builtin::variable("VERSION", version)
        .pure()
        .help("&H2020, for the English 2.2; &H2030 with --model ja, and &H1020 with --model first."),
    Builtin::variable("FREEVAR", |call| {
        call.give(MAX_VARIABLES as i32 - call.interpreter.variables_in_use() as i32)
    })
    .timed()
    .help("2048, less the variables and arrays that have been used since CLEAR."),
    Builtin::variable("FREEMEM", free_memory).help(
        "The kilobytes left for the program's text, of 1024. A character takes two bytes; arrays take none.",
    ),
    Builtin::variable("ERR", |call| {
        call.give(call.interpreter.last_error().map_or(0, |(fault, _)| fault as u8))
    })
    .help("The number of the last error; 0 before any."),
    Builtin::variable("ERL", |call| {
        call.give(call.interpreter.last_error().map_or(0, |(_, line)| line as i32))
    })
    .help("The line of the last error; 0 before any."),
    Builtin::variable("DATE$", date).timed().help("Today's date, as in 2012/03/14."),
    Builtin::variable("TIME$", time).timed().help("The time of day, as in 09:05:00."),
    Builtin::command("DTREAD", &["(date$),year,month,day"], |call| split(call, b"0000/00/00"))
        .help("Splits a string shaped as DATE$ into three variables."),
    Builtin::command("TMREAD", &["(time$),hour,minute,second"], |call| split(call, b"00:00:00"))
        .help("Splits a string shaped as TIME$ into three variables."),
    Builtin::command("RUN", &[""], |call| ask(call, PromptCommand::Run))
        .prompt_only()
        .help("Starts the program from line 1. Variables keep their values."),
    Builtin::command("CONT", &[""], |call| ask(call, PromptCommand::Continue))
        .prompt_only()
        .help("Resumes the program after STOP or a break."),
    Builtin::command("NEW", &[""], |call| ask(call, PromptCommand::New))
        .prompt_only()
        .help("Erases the program."),
    Builtin::command("LIST", &["[line]", "@label"], list)
        .prompt_only()
        .help("Prints a screenful of the program, from the start, a line or a label."),
    Builtin::command("REBOOT", &[""], |call| ask(call, PromptCommand::Reboot))
        .prompt_only()
        .help("Leaves for the library."),
];

/// Measured for the English edition. The others are the last versions, written in the same way.
fn version(call: &mut Call) -> Result<(), Fault> {
    call.give(match call.machine.model {
        Model::English => 0x2020,
        Model::Japanese => 0x2030,
        Model::First => 0x1020,
    })
}

/// One report has 891 for a program whose published text gives 877 here.
fn free_memory(call: &mut Call) -> Result<(), Fault> {
    call.give(1024usize.saturating_sub(call.interpreter.program_characters().div_ceil(512)) as i32)
}

fn ask(call: &mut Call, command: PromptCommand) -> Result<(), Fault> {
    call.request(Request::Prompt(command))
}

fn list(call: &mut Call) -> Result<(), Fault> {
    if call.args.is_text(0) {
        return ask(call, PromptCommand::ListFromLabel(call.args.text(0).to_vec()));
    }
    ask(call, PromptCommand::ListFromLine(call.args.optional_in(0, 1..=i32::MAX)?.unwrap_or(1) as u32))
}

fn date(call: &mut Call) -> Result<(), Fault> {
    let now = call.machine.clock.now();
    call.give_text(format!("{:04}/{:02}/{:02}", now.year(), now.month(), now.day()).as_bytes())
}

fn time(call: &mut Call) -> Result<(), Fault> {
    let now = call.machine.clock.now();
    call.give_text(format!("{:02}:{:02}:{:02}", now.hour(), now.minute(), now.second()).as_bytes())
}

/// Reads three numbers from text that has digits wherever `shape` has zeros.
fn split(call: &mut Call, shape: &[u8]) -> Result<(), Fault> {
    let text = call.args.text(0);
    let fits = |(code, wanted): (&u8, &u8)| code == wanted || (*wanted == b'0' && code.is_ascii_digit());
    if text.len() != shape.len() || !text.iter().zip(shape).all(fits) {
        return Err(Fault::Syntax);
    }
    let mut values = [Fixed::ZERO; 3];
    for (value, digits) in values.iter_mut().zip(text.split(|code| !code.is_ascii_digit())) {
        *value = crate::value::numeral::decimal(digits)?;
    }
    call.give_all(&values)
}
