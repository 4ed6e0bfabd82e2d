//! The file commands and their variables. A handler checks its arguments; the computer does the rest.

use super::{Builtin, Call, Request};
use crate::files::{Kind, Name, Slot};
use crate::machine::cost;
use crate::value::{Fault, charset};

/// A file command whose arguments are in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileCommand {
    Load {
        slot: Slot,
        name: Name,
        ask: bool,
    },
    Save {
        slot: Slot,
        name: Name,
        package_bits: u64,
    },
    Exec(Name),
    Append(Name),
    Delete(Kind, Name),
    Rename {
        kind: Kind,
        from: Name,
        to: Name,
    },
    /// Lists the files of these types.
    List(Vec<Kind>),
    /// SENDFILE or RECVFILE.
    Transfer,
}

pub const BUILTINS: &[Builtin] = &[
    command("LOAD", &["file$[,ask]"], load).help(
        "Loads \"RESOURCE:NAME\". The resource is PRG (the default), MEM, GRP0-3, BGU0-3, BGF0, BGD0-1, SPU0-7, \
         SPS0-1, SPD0-3, SCU0-1 or COL0-2; a last letter U or L picks the screen. With ask 0 there is no dialog. \
         A missing file only sets RESULT to 0. Loading a program ends the one that is running.",
    ),
    command("SAVE", &["file$[,package$]"], save).help(
        "Asks, then saves a resource, named as for LOAD, over any earlier save. For a program, package$ is a \
         bit field in hex of the resources to pack with it.",
    ),
    command("EXEC", &["name$"], |call| program(call, FileCommand::Exec)).help(
        "Loads a program with its package, and runs it. Variables, MEM$ and the screens stay. If there is no \
         such program, RESULT is 0 and the next statement runs.",
    ),
    command("APPEND", &["name$"], |call| program(call, FileCommand::Append))
        .prompt_only()
        .help("Adds the text of a program to the end of the present one."),
    command("DELETE", &["file$"], delete).help(
        "Asks, then deletes \"TYPE:NAME\" from the save folder. The type is PRG (the default), MEM, GRP, CHR, \
         SCR or COL.",
    ),
    command("RENAME", &["file$,new$"], rename)
        .help("Asks, then renames \"TYPE:NAME\" in the save folder. It fails if the new name is taken there."),
    command("FILES", &["[type$[,...]]"], list)
        .prompt_only()
        .help("Lists the files that can be loaded, or only those of some types."),
    command("SENDFILE", &["file$"], transfer).help("Would send a file to another DSi. Here RESULT is always 0."),
    command("RECVFILE", &["file$"], transfer)
        .help("Would receive a file from another DSi. Here RESULT is always 0."),
    Builtin::variable("MEM$", |call| call.give_text(&call.machine.filing.memory.clone()))
        .writable(set_memory)
        .help("The string that a MEM file saves and loads. It starts empty, and CLEAR and EXEC keep it."),
    Builtin::variable("RESULT", |call| call.give(call.machine.filing.result as i32))
        .help("How the last file command ended: 1 (TRUE) done, 0 (FALSE) failed, -1 (CANCEL) declined."),
    Builtin::variable("PRGNAME$", program_name).help("The name of the last program loaded or saved."),
    Builtin::variable("PACKAGE$", package)
        .help("The bit field, in hex, of the resources that were packed with the last program loaded or saved."),
];

const fn command(name: &'static str, forms: &'static [&'static str], handler: super::Handler) -> Builtin {
    Builtin::command(name, forms, handler).timed().extra_cost(cost::FILE)
}

fn load(call: &mut Call) -> Result<(), Fault> {
    let (slot, name) = resource_and_name(call)?;
    let ask = !call.args.given(1) || call.args.int(1) != 0;
    call.request(Request::File(FileCommand::Load { slot, name, ask }))
}

fn save(call: &mut Call) -> Result<(), Fault> {
    let (slot, name) = resource_and_name(call)?;
    let package_bits = match call.args.text(1) {
        b"" => 0,
        hex => package_bits(hex).filter(|_| slot == Slot::PROGRAM).ok_or_else(|| {
            call.explain(
                Fault::IllegalFunctionCall,
                "a package is up to 12 digits in hex, and only a program has one".into(),
            )
        })?,
    };
    call.request(Request::File(FileCommand::Save { slot, name, package_bits }))
}

fn program(call: &mut Call, command: fn(Name) -> FileCommand) -> Result<(), Fault> {
    match type_and_name(call)? {
        (Kind::Prg, name) => call.request(Request::File(command(name))),
        (kind, _) => Err(call.explain(Fault::IllegalResourceType, format!("a {kind} file is not a program"))),
    }
}

fn delete(call: &mut Call) -> Result<(), Fault> {
    let (kind, name) = type_and_name(call)?;
    call.request(Request::File(FileCommand::Delete(kind, name)))
}

fn rename(call: &mut Call) -> Result<(), Fault> {
    let (kind, from) = type_and_name(call)?;
    let to = name(call, call.args.text(1))?;
    call.request(Request::File(FileCommand::Rename { kind, from, to }))
}

fn list(call: &mut Call) -> Result<(), Fault> {
    let kinds = match call.args.count() {
        0 => Kind::ALL.to_vec(),
        count => (0..count).map(|at| kind(call, call.args.text(at))).collect::<Result<_, _>>()?,
    };
    call.request(Request::File(FileCommand::List(kinds)))
}

fn transfer(call: &mut Call) -> Result<(), Fault> {
    type_and_name(call)?;
    call.request(Request::File(FileCommand::Transfer))
}

fn set_memory(call: &mut Call) -> Result<(), Fault> {
    call.args.text(0).clone_into(&mut call.machine.filing.memory);
    Ok(())
}

fn program_name(call: &mut Call) -> Result<(), Fault> {
    let name = call.machine.filing.program_name;
    call.give_text(name.as_ref().map_or("", Name::as_str).as_bytes())
}

fn package(call: &mut Call) -> Result<(), Fault> {
    call.give_text(format!("{:X}", call.machine.filing.package_bits).as_bytes())
}

/// Splits `"PREFIX:NAME"`. With no prefix, a program is meant. Published programs write `MEM$` for `MEM`.
fn split(text: &[u8]) -> (&[u8], &[u8]) {
    let Some(at) = text.iter().position(|&code| code == b':') else { return (b"PRG", text) };
    (text[..at].strip_suffix(b"$").unwrap_or(&text[..at]), &text[at + 1..])
}

fn resource_and_name(call: &mut Call) -> Result<(Slot, Name), Fault> {
    let (prefix, rest) = split(call.args.text(0));
    let slot = Slot::parse(prefix).ok_or_else(|| {
        let known = "PRG, MEM, GRP0-3, BGU0-3, BGF0, BGD0-1, SPU0-7, SPS0-1, SPD0-3, SCU0-1 or COL0-2";
        call.explain(Fault::IllegalResourceType, format!("\"{}\" is not {known}", charset::to_string(prefix)))
    })?;
    Ok((slot, name(call, rest)?))
}

fn type_and_name(call: &mut Call) -> Result<(Kind, Name), Fault> {
    let (prefix, rest) = split(call.args.text(0));
    Ok((kind(call, prefix)?, name(call, rest)?))
}

/// A type by its letters. Guessed: a resource stands for the type that it holds.
fn kind(call: &mut Call, text: &[u8]) -> Result<Kind, Fault> {
    Kind::from_letters(text).or_else(|| Slot::parse(text).map(Slot::kind)).ok_or_else(|| {
        let explanation = format!("\"{}\" is not PRG, MEM, GRP, CHR, SCR or COL", charset::to_string(text));
        call.explain(Fault::IllegalResourceType, explanation)
    })
}

fn name(call: &mut Call, text: &[u8]) -> Result<Name, Fault> {
    Name::new(text).ok_or_else(|| {
        let text = charset::to_string(text);
        call.explain(
            Fault::IllegalFunctionCall,
            format!("\"{text}\" is not a file name: 1 to 8 of A-Z, 0-9 and _"),
        )
    })
}

/// The field has 48 bits, of which the highest three stand for nothing.
fn package_bits(hex: &[u8]) -> Option<u64> {
    let bits = u64::from_str_radix(str::from_utf8(hex).ok()?, 16).ok().filter(|bits| bits >> 48 == 0)?;
    Some((0..48).filter(|&bit| Slot::of_package_bit(bit).is_some()).map(|bit| bits & 1 << bit).sum())
}
