//! Calling a built-in's handler for many lanes. Where the VM inlines a handler, it gets a loop of its own here.

use super::columns::{Column, Columns, LANES, Mask, each_lane};
use super::plan::{ALL, Value};
use super::{CALL_COST, COST_OF_A_CALL_IN_A_LANE};
use crate::builtins::{self, Argument, ArgumentList, Arguments, Builtin, PageUse};
use crate::compile::{CallSite, Field, Op};
use crate::machine::cost::{PIXEL, Ticks};
use crate::machine::{Area, Machine};
use crate::value::Fixed;
use crate::vm::cpu::{Routine, Vm, inlined};

/// Fewer rectangles than this are quicker to draw one by one than as a band.
const SHORTEST_BAND: usize = 4;

pub struct Call {
    /// Its argument slots are the offsets of columns.
    site: CallSite,
    inlined: Option<(InlinedLoop, Op)>,
    pub page_use: Option<PageUse>,
    /// The page that it reads, if an argument names that.
    pub named_page: Option<Value>,
    /// What GPAGE has set, if the call uses that.
    pub selection: Option<Value>,
    /// What GCOLOR has set, if the call draws.
    pub colour: Value,
    /// For GFILL, its corners and its colour.
    pub band: Option<[Value; 5]>,
}

/// The rest of what a call reads and writes. The DSi time that it charges is taken from `spare`.
pub struct Context<'a> {
    pub columns: &'a Columns,
    pub results: &'a mut Column,
    pub vm: &'a mut Vm,
    pub machine: &'a mut Machine,
    pub spare: Ticks,
    pub profit: &'a mut Ticks,
}

impl Call {
    pub fn new(op: &Op, site: &CallSite, arguments: &[Value]) -> Call {
        let slots = arguments.iter().map(|&value| Argument::Number(u16::from(value) * LANES as u16));
        let site = CallSite { arguments: ArgumentList::new(slots.collect()), ..*site };
        let inlined = inlined::inline(op, &site).and_then(|(routine, op)| Some((inlined_loop(routine)?, op)));
        let page_use = site.entry.page_use;
        Call { site, inlined, page_use, named_page: None, selection: None, colour: ALL, band: None }
    }

    /// Makes the call in each of `lanes`, and returns those from the first that failed or could not pay.
    #[inline(always)]
    pub fn make(&self, mut lanes: Mask, context: &mut Context) -> Mask {
        while let Some(rest) = self.band.and_then(|band| fill_band(band, lanes, context)) {
            lanes = rest;
        }
        *context.profit -= CALL_COST + COST_OF_A_CALL_IN_A_LANE * Ticks::from(lanes.count_ones());
        while lanes != 0 {
            let mut slow = lanes;
            if let Some((inlined_loop, op)) = &self.inlined {
                lanes = inlined_loop(op, self.colour, lanes, context);
                // The lane at which it stopped may only have left the handler's fast path.
                slow = lanes & lanes.wrapping_neg();
            }
            let not_done = if slow == 0 { 0 } else { self.make_slowly(slow, context) };
            lanes = lanes & !slow | not_done;
            if not_done != 0 {
                break;
            }
        }
        lanes
    }

    #[inline(never)]
    fn make_slowly(&self, lanes: Mask, context: &mut Context) -> Mask {
        let spare = context.spare;
        let not_done = call_each((self.site.entry, &self.site.arguments, false), self.colour, lanes, context);
        if self.page_use.is_some() {
            context.vm.count_commands(lanes.count_ones(), spare - context.spare);
        }
        // The VM may never reach a call that failed here.
        context.vm.reply.explanation.clear();
        not_done
    }
}

/// Fills the rectangles of the first run of `lanes` at once, if they stand side by side. Returns the other lanes.
#[inline(never)]
fn fill_band(band: [Value; 5], lanes: Mask, context: &mut Context) -> Option<Mask> {
    let first = lanes.trailing_zeros() as usize;
    let count = lanes.unbounded_shr(first as u32).trailing_ones() as usize;
    let strides = band.map(|value| context.columns.stride(value));
    let [Some(left), Some(0), Some(right), Some(0), _] = strides else { return None };
    let pitch =
        Some(Fixed::from_raw(left)).filter(|it| it.is_whole() && left == right && count >= SHORTEST_BAND)?;
    let [x1, y1, x2, y2, colours] = band.map(|value| context.columns.get(value));
    let area = Area::between(x1[first].int(), y1[first].int(), x2[first].int(), y2[first].int());
    let colours = colours[first..first + count].iter().map(|colour| colour.byte().ok());
    let pixels = context.machine.graphics.fill_band(area, pitch.int(), colours, context.spare / PIXEL)?;
    context.spare -= PIXEL * Ticks::from(pixels);
    Some(lanes & lanes.wrapping_add(1 << first))
}

/// A built-in, its arguments, and whether its handler is inlined.
type Callee<'a> = (&'a Builtin, &'a ArgumentList<'a>, bool);
type InlinedLoop = fn(&Op, Value, Mask, &mut Context) -> Mask;

macro_rules! define_inlined_loops {
    (inlined { $($name:ident = $word:literal($($kind:ident $($field:ident)?),*),)* }) => {
        #[allow(unused_variables, reason = "some built-ins have no arguments")]
        fn inlined_loop(routine: Routine) -> Option<InlinedLoop> {
            Some(match routine {
                $(Routine::$name if const { builtins::declared($word).can_be_batched() } => |op, colour, lanes, context| {
                    let arguments = [$(Argument::$kind $((op.slot(Field::$field).0))?),*];
                    let list = ArgumentList::borrowed(&arguments, arguments.map(Argument::number_slot));
                    call_each((const { builtins::declared($word) }, &list, true), colour, lanes, context)
                },)*
                _ => return None,
            })
        }
    };
}
with_inlined_calls!(define_inlined_loops);

/// The result of GPAGE and of GCOLOR is what they have set.
#[cfg_attr(not(debug_assertions), inline(always))]
fn call_each(callee: Callee, colour: Value, lanes: Mask, context: &mut Context) -> Mask {
    let (builtin, list, is_inlined) = callee;
    let (columns, result, mut spare) = (context.columns, &mut *context.results, context.spare);
    let (vm, machine) = (&mut *context.vm, &mut *context.machine);
    let not_done = each_lane(
        lanes,
        #[inline(always)]
        |lane| {
            if builtin.page_use == Some(PageUse::Draws) {
                machine.graphics.set_colour(columns.get(colour)[lane].int() as u8);
            }
            let arguments = Arguments::new(list, columns.lane(lane), &[]);
            let mut call = builtins::Call::new(&arguments, machine, &vm.memory, &mut vm.reply);
            call.is_inlined = is_inlined;
            (builtin.handler)(&mut call).ok()?;
            let builtins::Call { value, extra_cost, .. } = call;
            match builtin.page_use {
                Some(PageUse::Draws) => {}
                Some(PageUse::Selects) => result[lane] = Fixed::from_raw(machine.graphics.selection()),
                Some(PageUse::SetsColour) => result[lane] = machine.graphics.colour().into(),
                Some(PageUse::Reads) | None => result[lane] = value,
            }
            (extra_cost as u64 <= spare as u64).then(|| spare -= extra_cost)
        },
    );
    context.spare = spare;
    not_done
}
