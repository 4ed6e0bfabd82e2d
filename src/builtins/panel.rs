//! The lower screen's panel: its text, keys and icons.

use super::input::give_control;
use super::{Builtin, Call};
use crate::machine::Control;
use crate::machine::PanelType;
use crate::machine::cost::{self, Ticks};
use crate::value::Fault;

pub const BUILTINS: &[Builtin] = &[
    Builtin::command("PNLTYPE", &["type$"], pnltype).help(
        "Chooses what the lower screen shows: \"OFF\" for the program's own layers, \"PNL\" for a bare \
         panel, or a keyboard of letters (\"KYA\"), symbols (\"KYM\") or kana (\"KYK\").",
    ),
    Builtin::command("PNLSTR", &["x,y,text$[,colour]"], pnlstr).help(
        "Writes on the lower screen from column x (0-31) of row y (0-23), as far as the right edge, in a \
         colour (0-15) or in COLOR's. A keyboard hides this text.",
    ),
    Builtin::command("ICONSET", &["slot,icon"], iconset)
        .help("Shows an icon (0-63) in a slot (0-3) at the bottom right of the lower screen."),
    Builtin::command("ICONCLR", &["[slot]"], iconclr)
        .help("Takes the icon out of one slot, or out of all four."),
    Builtin::function("ICONCHK", &[""], |call| give_control(call, Control::Icon)).timed().help(
        "Gives the slot of the icon that is touched in this frame, repeating as a held key does; else -1.",
    ),
    Builtin::variable("ICONPUSE", |call| call.give(call.machine.panel.icons.has_page_buttons))
        .writable(set_iconpuse)
        .help("Whether two buttons beside the icons let the user step ICONPAGE down and up."),
    Builtin::variable("ICONPAGE", |call| call.give(call.machine.panel.icons.page()))
        .writable(set_iconpage)
        .timed()
        .help("The number that those buttons step, from 0 to ICONPMAX. RUN sets it to 0."),
    Builtin::variable("ICONPMAX", |call| call.give(call.machine.panel.icons.last_page()))
        .writable(set_iconpmax)
        .help("The highest value that ICONPAGE can be given."),
    Builtin::command("KEY", &["n,text$"], key).help(
        "Sets what function key n (1-5), at the top of the keyboard, types. CHR$(13) in the text presses \
         Enter.",
    ),
    Builtin::variable("FUNCNO", |call| give_control(call, Control::FunctionKey))
        .timed()
        .help("The function key (1-5) that is touched in this frame; else 0."),
    Builtin::variable("KEYBOARD", |call| give_control(call, Control::KeyCode)).timed().help(
        "The number (2-68) of the key that is pressed in this frame; else 0. A key held on the panel \
         repeats after 30 frames, and then every 5.",
    ),
    Builtin::function("INKEY$", &[""], inkey).timed().help(
        "Takes the oldest character that has been typed and not yet read, or gives \"\" at once if there is \
         none. Enter is CHR$(13).",
    ),
];

fn pnltype(call: &mut Call) -> Result<(), Fault> {
    let Some(kind) = PanelType::named(call.args.text(0)) else {
        return Err(
            call.explain(Fault::IllegalFunctionCall, "the types are OFF, PNL, KYA, KYM and KYK".into())
        );
    };
    call.machine.panel.kind = kind;
    Ok(())
}

fn pnlstr(call: &mut Call) -> Result<(), Fault> {
    let (args, console) = (call.args, &mut call.machine.console);
    let ink = if args.given(3) { args.palette_row(3)? } else { console.ink };
    let written = console.print_lower(args.int(0), args.int(1), args.text(2), ink);
    call.charge(cost::CHARACTER * written as Ticks);
    Ok(())
}

fn iconset(call: &mut Call) -> Result<(), Fault> {
    let slots = &mut call.machine.panel.icons.slots;
    slots[call.args.index(0, slots.len())?] = Some(call.args.int_in(1, 0..=63)? as u8);
    Ok(())
}

fn iconclr(call: &mut Call) -> Result<(), Fault> {
    let slots = &mut call.machine.panel.icons.slots;
    match call.args.count() {
        0 => slots.fill(None),
        _ => slots[call.args.index(0, slots.len())?] = None,
    }
    Ok(())
}

fn set_iconpuse(call: &mut Call) -> Result<(), Fault> {
    call.machine.panel.icons.has_page_buttons = call.args.number(0).is_true();
    Ok(())
}

fn set_iconpage(call: &mut Call) -> Result<(), Fault> {
    call.machine.panel.icons.set_page(call.args.int(0));
    Ok(())
}

fn set_iconpmax(call: &mut Call) -> Result<(), Fault> {
    call.machine.panel.icons.set_last_page(call.args.int(0));
    Ok(())
}

fn key(call: &mut Call) -> Result<(), Fault> {
    let keys = &mut call.machine.panel.function_keys;
    let number = call.args.int_in(0, 1..=keys.len() as i32)?;
    call.args.text(1).clone_into(&mut keys[number as usize - 1]);
    Ok(())
}

fn inkey(call: &mut Call) -> Result<(), Fault> {
    let character = u8::try_from(call.machine.read(Control::Character)).ok();
    call.give_text(character.as_slice())
}
