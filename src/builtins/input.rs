//! Buttons, the stylus, and waiting for frames.

use super::{Builtin, Call, Request};
use crate::machine::{COUNT_WRAPS_AT, Control, Repeat, button};
use crate::value::{Fault, Model};

pub const BUILTINS: &[Builtin] = &[
    Builtin::function("BUTTON", &["[mode]"], buttons).timed().help(
        "Gives the sum of up 1, down 2, left 4, right 8, A 16, B 32, X 64, Y 128, L 256, R 512 and START \
         1024 for the buttons that are held (mode 0, the default), pressed in this frame or repeating (1), \
         pressed in this frame (2), or released in it (3).",
    ),
    Builtin::function("BTRIG", &[""], |call| give_control(call, Control::Triggered))
        .timed()
        .help("Gives the buttons that are pressed in this frame or repeating, as BUTTON(1) does."),
    Builtin::command("BREPEAT", &["bit[,delay,gap]"], brepeat).help(
        "Makes a held button repeat in BTRIG: first after delay frames, and then with gap frames in \
         between. bit counts from 0 for up, in the order of BUTTON's values. A gap of 0, or none, stops it.",
    ),
    Builtin::variable("TCHST", |call| give_control(call, Control::Touching))
        .timed()
        .help("1 while the lower screen is touched, else 0."),
    Builtin::variable("TCHX", |call| give_control(call, Control::TouchX))
        .timed()
        .help("The x (0-255) of the stylus, or of where it last was."),
    Builtin::variable("TCHY", |call| give_control(call, Control::TouchY))
        .timed()
        .help("The y (0-191) of the stylus, or of where it last was."),
    Builtin::variable("TCHTIME", |call| give_control(call, Control::TouchTime))
        .timed()
        .help("How many frames the present touch has lasted, counting from 1; 0 if there is none."),
    Builtin::command("VSYNC", &["frames"], vsync).timed().help(
        "Waits until that many frames have begun since the last VSYNC or WAIT ended, which keeps a loop at \
         a steady rate. If they already have, it does not wait. On the first Petitcom it is WAIT.",
    ),
    Builtin::command("WAIT", &["frames"], |call| call.request(Request::Wait(call.args.amount(0)?)))
        .timed()
        .help("Waits until that many more frames have begun. There are about 60 in a second."),
    Builtin::variable("MAINCNTL", |call| give_count(call, call.machine.clock.frames()))
        .timed()
        .help("The number of frames since power-on. After 524287 it returns to 0."),
    Builtin::variable("MAINCNTH", |call| give_count(call, call.machine.clock.frames() / COUNT_WRAPS_AT))
        .timed()
        .help("How often MAINCNTL has returned to 0."),
];

fn give_count(call: &mut Call, count: u64) -> Result<(), Fault> {
    call.give((count % COUNT_WRAPS_AT) as i32)
}

#[inline(always)]
pub(super) fn give_control(call: &mut Call, control: Control) -> Result<(), Fault> {
    let answer = call.machine.read(control);
    call.give(answer)
}

fn buttons(call: &mut Call) -> Result<(), Fault> {
    match call.args.int(0) {
        0 => give_control(call, Control::Held),
        1 => give_control(call, Control::Triggered),
        2 => give_control(call, Control::Pressed),
        3 => give_control(call, Control::Released),
        _ => Err(Fault::OutOfRange),
    }
}

fn vsync(call: &mut Call) -> Result<(), Fault> {
    let wait = if call.machine.model == Model::First { Request::Wait } else { Request::Vsync };
    call.request(wait(call.args.amount(0)?))
}

fn brepeat(call: &mut Call) -> Result<(), Fault> {
    let args = call.args;
    // Published programs count as far as 12, one past the last button.
    let bit = args.index(0, button::COUNT + 1)?;
    let repeat = Repeat { delay: args.amount(1)?, gap: args.amount(2)? };
    if let Some(setting) = call.machine.buttons.repeats.get_mut(bit) {
        *setting = repeat;
    }
    Ok(())
}
