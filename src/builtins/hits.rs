//! Hit tests between sprites.

use super::sprites::{named, not_set};
use super::{Arguments, Builtin, Call};
use crate::machine::hits::{Body, HitBox};
use crate::machine::sprites::SPRITES;
use crate::value::Fault;

pub const BUILTINS: &[Builtin] = &[
    Builtin::command("SPCOL", &["id,x,y,width,height,scaled[,groups]"], spcol).help(
        "Sets the box with which a sprite hits, counted from the place that SPOFS gives it; at first the \
         box has the sprite's size. With scaled 1 it follows SPSCALE. Two sprites can hit only if their \
         groups (0-255, default 255) have a bit in common.",
    ),
    Builtin::command("SPCOLVEC", &["id[,dx,dy]"], spcolvec).help(
        "Tells hit tests how far (-16 to 16) a sprite moves in a frame. Without dx and dy they go back to \
         using the speed of a timed SPOFS.",
    ),
    Builtin::function("SPHIT", &["id[,first]"], sphit).when_no_arguments(Fault::MissingOperand).timed().help(
        "Gives 1 if a sprite's box overlaps that of any other, numbered first or higher, during the coming \
         frame; else 0. SPHITNO then holds the lowest of them.",
    ),
    Builtin::function("SPHITSP", &["id,other"], sphitsp)
        .timed()
        .help("Gives 1 if the boxes of two sprites overlap during the coming frame, else 0."),
    Builtin::function("SPHITRC", &["id,x,y,width,height[,dx,dy]"], sphitrc).timed().help(
        "Gives 1 if a sprite's box overlaps a rectangle of the screen during the coming frame, else 0. The \
         rectangle may itself move by dx,dy (-16 to 16).",
    ),
    Builtin::variable("SPHITNO", |call| call.give(call.machine.sprites.last_hit as i32))
        .help("The sprite that the last SPHIT found; -1 if it found none."),
    Builtin::variable("SPHITX", |call| call.give(call.machine.sprites.last_contact.position[0]))
        .help("The x of the tested sprite at the moment of the last hit."),
    Builtin::variable("SPHITY", |call| call.give(call.machine.sprites.last_contact.position[1]))
        .help("The y of the tested sprite at the moment of the last hit."),
    Builtin::variable("SPHITT", |call| call.give(call.machine.sprites.last_contact.time))
        .help("When the last hit happens, from 0 at the start of the coming frame to 1 at its end."),
];

/// The id of a sprite that exists.
fn existing(call: &mut Call, index: usize) -> Result<usize, Fault> {
    let id = call.args.index(index, SPRITES)?;
    call.machine.sprites.selected()[id].as_ref().map(|_| id).ok_or_else(|| not_set(call.reply, id))
}

/// Two optional arguments that give a movement per frame.
fn vector(args: &Arguments, first: usize) -> Result<Option<[i32; 2]>, Fault> {
    let (dx, dy) = (args.optional_in(first, -16..=16)?, args.optional_in(first + 1, -16..=16)?);
    Ok(dx.zip(dy).map(Into::into))
}

fn spcol(call: &mut Call) -> Result<(), Fault> {
    let args = call.args;
    let sprite = named(call, SPRITES)?;
    let (scales, groups) = (args.flag(5)?, if args.given(6) { args.byte(6)? } else { u8::MAX });
    sprite.hit_box = HitBox { corner: args.ints(1), size: args.ints(3), scales, groups };
    Ok(())
}

fn spcolvec(call: &mut Call) -> Result<(), Fault> {
    let args = call.args;
    let sprite = named(call, SPRITES)?;
    sprite.hit_vector = vector(args, 1)?;
    Ok(())
}

fn sphit(call: &mut Call) -> Result<(), Fault> {
    let (id, first) = (existing(call, 0)?, call.args.index(1, SPRITES)?);
    let hits = call.machine.sprites.hits_any(id, first, call.machine.clock.frames());
    call.give(hits)
}

fn sphitsp(call: &mut Call) -> Result<(), Fault> {
    let (id, other) = (existing(call, 0)?, existing(call, 1)?);
    let hits = call.machine.sprites.hits_sprite(id, other, call.machine.clock.frames());
    call.give(hits)
}

fn sphitrc(call: &mut Call) -> Result<(), Fault> {
    let (args, id) = (call.args, existing(call, 0)?);
    let body = Body::rectangle(args.ints(1), args.ints(3), vector(args, 5)?.unwrap_or_default());
    let hits = call.machine.sprites.hits_body(id, body, call.machine.clock.frames());
    call.give(hits)
}
