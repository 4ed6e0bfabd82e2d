//! Making, moving and animating sprites.

use super::{Builtin, Call, Reply};
use crate::machine::sprites::{Animation, FULL_SIZE, FULL_TURN, SPRITES, Size, Sprite, TRANSFORMABLE};
use crate::machine::{Machine, Screen};
use crate::value::{Fault, Fixed, Model};

pub const BUILTINS: &[Builtin] = &[
    Builtin::command("SPPAGE", &["screen"], sppage)
        .when_no_arguments(Fault::Syntax)
        .help("Selects the screen (0 upper, 1 lower) for sprite commands. Each has its own sprites 0-99."),
    Builtin::command("SPSET", &["id,character,row,flipx,flipy,priority[,width,height]"], spset).help(
        "Makes sprite id (0-99) afresh, at 0,0. character is 0-511, or 0-117 on the lower screen; row \
         (0-15) picks its colours; each flip is 0 or 1; priority runs from 0, in front, to 3. A side is 8, \
         16 (default), 32 or 64, and 64 pairs only with 32 or 64.",
    ),
    Builtin::command("SPCLR", &["[id]"], spclr).also(&["id,_", "id$,_"]).help("Removes one sprite, or all those of the selected screen."),
    Builtin::command("SPCHR", &["id,character[,row,flipx,flipy,priority]"], spchr)
        .help("Changes how a sprite looks, as in SPSET. Its size, its place and a running animation carry on."),
    Builtin::command("SPHOME", &["id,x,y"], sphome)
        .when_no_arguments(Fault::Syntax)
        .when_too_many(Fault::MissingOperand)
        .help(
            "Sets the point of the picture (-128 to 127 from its top left) that SPOFS places, and about which \
             the sprite turns and scales.",
        ),
    Builtin::command("SPOFS", &["id,x,y[,frames]"], spofs)
        .timed()
        .help("Moves a sprite, at once or evenly over a number of frames while the program goes on."),
    Builtin::command("SPANGLE", &["id,degrees[,frames[,direction]]"], spangle).timed().help(
        "Turns one of sprites 0-31 to a clockwise angle, at once or over a number of frames. It gets there \
         clockwise (direction 1, the default) or anticlockwise (-1).",
    ),
    Builtin::command("SPSCALE", &["id,percent[,frames]"], spscale)
        .timed()
        .help("Scales one of sprites 0-31 to 0-200 percent, at once or over a number of frames."),
    Builtin::command("SPANIM", &["id,count,frames[,loops]"], spanim).timed().help(
        "Cycles through count pictures, starting with the sprite's character and showing each for a number \
         of frames (0 acts as 1). After that many loops it rests on the last; with 0, the default, it never \
         ends.",
    ),
    Builtin::function("SPCHK", &["id"], spchk)
        .timed().help(
        "Gives the sum of 1 if the sprite is moving, 2 if turning, 4 if scaling and 8 if animating. On the \
         first Petitcom it gives 1 while the sprite moves, turns or scales, and else 0.",
    ),
    Builtin::command("SPREAD", &["(id),x[,y[,degrees[,percent[,character]]]]"], spread)
        .timed()
        .when_no_arguments(Fault::Syntax)
        .when_too_many(Fault::IllegalFunctionCall)
        .help(
            "Reads a sprite's present place, angle and scale into variables. character is the one that was \
             last set, whatever an animation shows, with 512 added on the lower screen.",
        ),
    Builtin::command("SPSETV", &["id,n,value"], spsetv)
        .when_no_arguments(Fault::Syntax)
        .when_too_many(Fault::MissingOperand)
        .help("Stores a number in variable n (0-7) of a sprite, for the program's own use."),
    Builtin::function("SPGETV", &["id,n"], spgetv).help("Gives variable n (0-7) of a sprite; 0 after SPSET."),
];

const UPPER_CHARACTERS: usize = 512;
const LOWER_CHARACTERS: usize = 118;

/// The sprite that the first argument names, among those numbered below `limit`.
#[inline]
pub(super) fn named<'a>(call: &'a mut Call, limit: usize) -> Result<&'a mut Sprite, Fault> {
    let Call { args, machine, reply, .. } = call;
    let id = args.index(0, limit)?;
    machine.sprites.selected_mut()[id].as_mut().ok_or_else(|| not_set(reply, id))
}

#[cold]
pub(super) fn not_set(reply: &mut Reply, id: usize) -> Fault {
    reply.explanation = Some(format!("this screen has no sprite {id}: SPSET makes one"));
    Fault::IllegalFunctionCall
}

fn character_count(machine: &Machine) -> usize {
    match machine.sprites.screen {
        Screen::Upper => UPPER_CHARACTERS,
        Screen::Lower => LOWER_CHARACTERS,
    }
}

fn sppage(call: &mut Call) -> Result<(), Fault> {
    call.machine.sprites.screen = call.args.screen(0)?;
    Ok(())
}

fn spset(call: &mut Call) -> Result<(), Fault> {
    let args = call.args;
    let (id, look) = (args.index(0, SPRITES)?, args.tile(1, character_count(call.machine))?);
    let priority = args.priority(5)?;
    let size = if args.given(6) { Size::new(args.int(6), args.int(7)) } else { Some(Size::USUAL) };
    let Some(size) = size else {
        let why = "a side is 8, 16, 32 or 64, and 64 pairs only with 32 or 64";
        return Err(call.explain(Fault::IllegalFunctionCall, why.into()));
    };
    call.machine.sprites.selected_mut()[id] = Some(Sprite::new(look, priority, size));
    Ok(())
}

/// Measured: a comma after the id makes it clear them all.
fn spclr(call: &mut Call) -> Result<(), Fault> {
    let sprites = call.machine.sprites.selected_mut();
    match call.args.count() {
        1 => sprites[call.args.index(0, SPRITES)?] = None,
        _ => sprites.fill(None),
    }
    Ok(())
}

fn spchr(call: &mut Call) -> Result<(), Fault> {
    let (args, characters) = (call.args, character_count(call.machine));
    let now = call.machine.clock.frames();
    let sprite = named(call, SPRITES)?;
    let mut look = sprite.look;
    match args.count() {
        2 => look.character = args.index(1, characters)? as u16,
        _ => (look, sprite.priority) = (args.tile(1, characters)?, args.priority(5)?),
    }
    sprite.change_look(look, now);
    Ok(())
}

fn sphome(call: &mut Call) -> Result<(), Fault> {
    named(call, SPRITES)?.home = call.args.ints(1).map(|offset| offset as i8);
    Ok(())
}

fn spofs(call: &mut Call) -> Result<(), Fault> {
    let (args, now) = (call.args, call.machine.clock.frames());
    named(call, SPRITES)?.move_to(args.int(1) as i16, args.int(2) as i16, now, args.amount(3)?);
    Ok(())
}

fn spangle(call: &mut Call) -> Result<(), Fault> {
    let (args, now) = (call.args, call.machine.clock.frames());
    let sprite = named(call, TRANSFORMABLE)?;
    let clockwise = match args.optional_in(3, -1..=1)? {
        None | Some(1) => true,
        Some(-1) => false,
        Some(_) => return Err(Fault::OutOfRange),
    };
    let angle = (args.int(1).rem_euclid(360) * FULL_TURN + 180) / 360;
    sprite.turn_to(angle, clockwise, now, args.amount(2)?);
    Ok(())
}

fn spscale(call: &mut Call) -> Result<(), Fault> {
    let (args, now) = (call.args, call.machine.clock.frames());
    let sprite = named(call, TRANSFORMABLE)?;
    let percent = args.number(1);
    if !(Fixed::ZERO..=Fixed::from_int(200)).contains(&percent) {
        return Err(Fault::OutOfRange);
    }
    const _: () = assert!(FULL_SIZE == Fixed::ONE.raw());
    sprite.scale_to(percent.raw() / 100, now, args.amount(2)?);
    Ok(())
}

fn spanim(call: &mut Call) -> Result<(), Fault> {
    let (args, start) = (call.args, call.machine.clock.frames());
    let sprite = named(call, SPRITES)?;
    let pictures = args.int_in(1, 1..=i32::MAX)? as u32;
    sprite.animation =
        Some(Animation { start, pictures, frames_each: args.amount(2)?.max(1), loops: args.amount(3)? });
    Ok(())
}

fn spchk(call: &mut Call) -> Result<(), Fault> {
    let sprite = call.machine.sprites.selected()[call.args.index(0, SPRITES)?].as_ref();
    let activities = sprite.map_or([false; 4], |sprite| sprite.activities(call.machine.clock.frames()));
    if call.machine.model == Model::First {
        // Its own programs wait while this is true, and for figures that never stop animating.
        let [moving, turning, scaling, _] = activities;
        return call.give(moving || turning || scaling);
    }
    call.give(activities.into_iter().zip(0..).map(|(is_on, bit)| i32::from(is_on) << bit).sum::<i32>())
}

fn spread(call: &mut Call) -> Result<(), Fault> {
    let now = call.machine.clock.frames();
    let first_character = if call.machine.sprites.screen == Screen::Lower { UPPER_CHARACTERS } else { 0 };
    let sprite = named(call, SPRITES)?;
    let [x, y] = sprite.position(now).map(Fixed::from_int);
    let degrees = Fixed::from_raw(sprite.angle(now) * 360 / (FULL_TURN / Fixed::ONE.raw()));
    let percent = Fixed::from_raw(sprite.scale(now) * 100);
    let character = Fixed::from_int(first_character as i32 + i32::from(sprite.look.character));
    call.give_all(&[x, y, degrees, percent, character])
}

fn spsetv(call: &mut Call) -> Result<(), Fault> {
    let args = call.args;
    let variables = &mut named(call, SPRITES)?.variables;
    variables[args.index(1, variables.len())?] = args.number(2);
    Ok(())
}

fn spgetv(call: &mut Call) -> Result<(), Fault> {
    let args = call.args;
    let variables = &named(call, SPRITES)?.variables;
    let value = variables[args.index(1, variables.len())?];
    call.give(value)
}
