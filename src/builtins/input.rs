//! Buttons, the stylus, and waiting for frames.

use super::{Builtin, Call, Request};
use crate::machine::{COUNT_WRAPS_AT, InputSource, Repeat, button};
use crate::value::{Fault, Model};

pub const BUILTINS: &[Builtin] = &[
    Builtin::function("BUTTON", &["[mode]"], buttons).timed(),
    Builtin::function("BTRIG", &[""], btrig).timed(),
    Builtin::command("BREPEAT", &["bit[,delay,gap]"], brepeat),
    Builtin::variable("TCHST", tchst).timed(),
    Builtin::variable("TCHX", tchx).timed(),
    Builtin::variable("TCHY", tchy).timed(),
    Builtin::variable("TCHTIME", tchtime).timed(),
    Builtin::command("VSYNC", &["frames"], vsync).timed(),
    Builtin::command("WAIT", &["frames"], |call| call.request(Request::Wait(call.args.amount(0)?))).timed(),
    Builtin::variable("MAINCNTL", maincntl).timed(),
    Builtin::variable("MAINCNTH", |call| give_count(call, call.machine.clock.frames() / COUNT_WRAPS_AT))
        .timed(),
];

#[inline(always)]
fn maincntl(call: &mut Call) -> Result<(), Fault> {
    give_count(call, call.machine.clock.frames())
}

#[inline(always)]
fn give_count(call: &mut Call, count: u64) -> Result<(), Fault> {
    call.give((count % COUNT_WRAPS_AT) as i32)
}

#[inline(always)]
pub(super) fn give_control(call: &mut Call, control: InputSource) -> Result<(), Fault> {
    let answer = read_control(call, control)?;
    call.give(answer)
}

#[inline(always)]
pub(super) fn read_control(call: &mut Call, control: InputSource) -> Result<i32, Fault> {
    if let Some(answer) = call.machine.try_read(control) {
        return Ok(answer);
    }
    call.leave_fast_path()?;
    Ok(call.machine.read(control))
}

#[inline(always)]
fn btrig(call: &mut Call) -> Result<(), Fault> {
    give_control(call, InputSource::Triggered)
}

#[inline(always)]
fn tchst(call: &mut Call) -> Result<(), Fault> {
    give_control(call, InputSource::Touching)
}

#[inline(always)]
fn tchx(call: &mut Call) -> Result<(), Fault> {
    give_control(call, InputSource::TouchX)
}

#[inline(always)]
fn tchy(call: &mut Call) -> Result<(), Fault> {
    give_control(call, InputSource::TouchY)
}

#[inline(always)]
fn tchtime(call: &mut Call) -> Result<(), Fault> {
    give_control(call, InputSource::TouchTime)
}

#[inline(always)]
fn buttons(call: &mut Call) -> Result<(), Fault> {
    match call.args.int(0) {
        0 => give_control(call, InputSource::Held),
        1 => give_control(call, InputSource::Triggered),
        2 => give_control(call, InputSource::Pressed),
        3 => give_control(call, InputSource::Released),
        _ => Err(Fault::OutOfRange),
    }
}

fn vsync(call: &mut Call) -> Result<(), Fault> {
    let wait = if call.machine.model == Model::First { Request::Wait } else { Request::Vsync };
    call.request(wait(call.args.amount(0)?))
}

fn brepeat(call: &mut Call) -> Result<(), Fault> {
    let args = call.args;
    // Published programs pass bit numbers up to 12, one past the last button.
    let bit = args.index(0, button::COUNT + 1)?;
    let repeat = Repeat { delay: args.amount(1)?, gap: args.amount(2)? };
    call.machine.buttons.set_repeat(bit, repeat);
    Ok(())
}
