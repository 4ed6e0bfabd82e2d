//! Drawing on the graphics pages.

use super::PageUse::{Draws, Reads, Selects, SetsColour};
use super::{Builtin, Call, characters};
use crate::machine::cost::{self, Ticks};
use crate::machine::graphics::PAGES;
use crate::machine::{Graphics, Sweep};
use crate::message::message;
use crate::value::Fault;

pub const BUILTINS: &[Builtin] = &[
    Builtin::command("GPAGE", &["screen[,draw,show]"], gpage).page_use(Selects),
    Builtin::command("GCOLOR", &["colour"], gcolor)
        .page_use(SetsColour)
        .when_no_arguments(Fault::Syntax)
        .when_too_many(Fault::MissingOperand),
    Builtin::command("GPRIO", &["priority"], gprio)
        .when_no_arguments(Fault::Syntax)
        .when_too_many(Fault::MissingOperand),
    Builtin::command("GDRAWMD", &["xor"], gdrawmd),
    Builtin::command("GCLS", &["[colour]"], gcls),
    Builtin::command("GPSET", &["x,y[,colour]"], gpset).page_use(Draws),
    Builtin::function("GSPOIT", &["x,y", "page,x,y"], gspoit).page_use(Reads),
    Builtin::command("GLINE", &["x1,y1,x2,y2[,colour]"], gline).page_use(Draws),
    Builtin::command("GBOX", &["x1,y1,x2,y2[,colour]"], gbox).page_use(Draws),
    Builtin::command("GFILL", &["x1,y1,x2,y2[,colour]"], gfill).page_use(Draws),
    Builtin::command("GCIRCLE", &["x,y,radius[,colour[,from,to]]"], gcircle).page_use(Draws),
    Builtin::command("GPAINT", &["x,y[,colour[,border]]"], gpaint),
    Builtin::command("GCOPY", &["x1,y1,x2,y2,x,y,mode", "page,x1,y1,x2,y2,x,y,mode"], gcopy),
    Builtin::command("GPUTCHR", &["x,y,bank$,cell,row,scale"], gputchr),
];

/// Draws in the colour of an optional argument, and charges for the pixels written.
#[inline]
fn draw(
    call: &mut Call,
    colour_index: usize,
    shape: impl FnOnce(&mut Graphics, u8) -> u32,
) -> Result<(), Fault> {
    let colour = colour(call, colour_index)?;
    let pixels = shape(&mut call.machine.graphics, colour);
    charge_pixels(call, pixels)
}

#[inline(always)]
fn colour(call: &Call, index: usize) -> Result<u8, Fault> {
    if call.args.given(index) { call.args.byte(index) } else { Ok(call.machine.graphics.colour()) }
}

#[inline(always)]
fn charge_pixels(call: &mut Call, pixels: u32) -> Result<(), Fault> {
    call.charge(cost::PIXEL * Ticks::from(pixels));
    Ok(())
}

#[inline(always)]
fn gpage(call: &mut Call) -> Result<(), Fault> {
    let (args, graphics) = (call.args, &mut call.machine.graphics);
    match args.count() {
        1 => graphics.select(args.screen(0)?),
        _ => graphics.set_pages(args.screen(0)?, args.index(1, PAGES)?, args.index(2, PAGES)?),
    }
    Ok(())
}

#[inline(always)]
fn gcolor(call: &mut Call) -> Result<(), Fault> {
    call.machine.graphics.set_colour(call.args.byte(0)?);
    Ok(())
}

fn gprio(call: &mut Call) -> Result<(), Fault> {
    call.machine.graphics.set_priority(call.args.priority(0)?);
    Ok(())
}

fn gdrawmd(call: &mut Call) -> Result<(), Fault> {
    call.machine.graphics.xor = call.args.flag(0)?;
    Ok(())
}

fn gcls(call: &mut Call) -> Result<(), Fault> {
    let colour = colour(call, 0)?;
    let pixels = call.machine.graphics.clear(colour);
    call.charge(cost::clearing(pixels));
    Ok(())
}

#[inline(always)]
fn gpset(call: &mut Call) -> Result<(), Fault> {
    let [x, y] = call.args.ints(0);
    let colour = colour(call, 2)?;
    if let Some(pixels) = call.machine.graphics.try_pset(x, y, colour) {
        return charge_pixels(call, pixels);
    }
    call.leave_fast_path()?;
    draw(call, 2, |graphics, colour| graphics.fill(x, y, x, y, colour))
}

#[inline(always)]
fn gspoit(call: &mut Call) -> Result<(), Fault> {
    let (args, graphics) = (call.args, &call.machine.graphics);
    let colour = match args.count() {
        2 => graphics.spoit(args.int(0), args.int(1)),
        _ => graphics.spoit_on(args.index(0, PAGES)?, args.int(1), args.int(2)),
    };
    call.give(colour.map_or(-1, i32::from))
}

#[inline(always)]
fn gline(call: &mut Call) -> Result<(), Fault> {
    let ([x1, y1, x2, y2], colour) = (call.args.ints(0), colour(call, 4)?);
    let pixels = call.machine.graphics.line(x1, y1, x2, y2, colour);
    charge_pixels(call, pixels)
}

fn gbox(call: &mut Call) -> Result<(), Fault> {
    let area = call.args.area(0);
    draw(call, 4, |graphics, colour| graphics.outline(area, colour))
}

#[inline(always)]
fn gfill(call: &mut Call) -> Result<(), Fault> {
    let [x1, y1, x2, y2] = call.args.ints(0);
    let colour = colour(call, 4)?;
    if call.is_inlined
        && let Some(pixels) = call.machine.graphics.fill_narrow([x1, y1, x2, y2], colour)
    {
        return charge_pixels(call, pixels);
    }
    call.leave_fast_path()?;
    draw(call, 4, |graphics, colour| graphics.fill(x1, y1, x2, y2, colour))
}

fn gcircle(call: &mut Call) -> Result<(), Fault> {
    let [x, y, radius, _, from, to] = call.args.ints(0);
    let sweep = call.args.given(4).then_some(Sweep { from, to });
    draw(call, 3, |graphics, colour| graphics.circle(x, y, radius, colour, sweep))
}

fn gpaint(call: &mut Call) -> Result<(), Fault> {
    let [x, y] = call.args.ints(0);
    let border = call.args.optional_in(3, 0..=255)?.map(|border| border as u8);
    draw(call, 2, |graphics, colour| graphics.paint(x, y, colour, border))
}

fn gcopy(call: &mut Call) -> Result<(), Fault> {
    let (args, graphics) = (call.args, &mut call.machine.graphics);
    let (page, first) =
        if args.count() == 8 { (args.index(0, PAGES)?, 1) } else { (graphics.draw_page(), 0) };
    let [x, y] = args.ints(first + 4);
    let pixels = graphics.copy(page, args.area(first), x, y, args.flag(first + 6)?);
    call.charge(cost::copying(pixels));
    Ok(())
}

fn gputchr(call: &mut Call) -> Result<(), Fault> {
    let (args, (screen, bank)) = (call.args, characters::bank(call, 2)?);
    let (cell, row, scale) = (args.index(3, 256)?, args.palette_row(4)?, args.int(5));
    if !matches!(scale, 1 | 2 | 4 | 8) {
        return Err(call.explain(args.refuse(5, Fault::IllegalFunctionCall), message!("call-bad-scale")));
    }
    let machine = &mut *call.machine;
    machine.palettes.copy_row_to_graphics(machine.graphics.screen(), bank, row);
    let cell = &machine.characters.bank(screen, bank)[cell];
    let pixels = machine.graphics.put_cell(args.int(0), args.int(1), cell, row, scale);
    charge_pixels(call, pixels)
}
