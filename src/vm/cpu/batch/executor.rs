//! Carrying out a plan.
//!
//! A batch first computes, which changes nothing that a program can see, and so finds how many lanes it can do. It then
//! draws for those lanes, in order. Last, it assigns the variables and charges the DSi time.
//!
//! What a lane draws may turn out to cost more time than the frame has left. The VM then runs that pass again from its
//! start. This is harmless: the pass reads nothing that it draws, so it draws the same pixels again.

use super::STEP_COST;
use super::calls::{Call, Context};
use super::columns::{self, Column, Columns, LANES, Mask, differing, each_lane, lanes_before};
use super::plan::{Plan, Step, Value, Work};
use crate::builtins::PageUse;
use crate::compile::{COLOUR, SELECTION};
use crate::machine::Machine;
use crate::machine::cost::Ticks;
use crate::machine::graphics::PAGES;
use crate::value::Fixed;
use crate::vm::array::Index;
use crate::vm::cpu::{BETWEEN_PAUSES, Linked, Vm, control};
use crate::vm::numbers::AllNumbers;

/// What a batch reads and writes.
pub struct State<'a> {
    pub linked: &'a Linked,
    pub numbers: &'a mut AllNumbers,
    pub vm: &'a mut Vm,
    pub machine: &'a mut Machine,
    pub budget: &'a mut Ticks,
}

/// The working memory of batches.
#[derive(Default)]
pub struct Executor {
    columns: Columns,
    /// The lanes before the first one that cannot be done.
    live: Mask,
    /// What the latest call gave.
    results: Column,
    /// The result of each step that draws, with its lanes and their selection.
    draws: Vec<(Value, Mask, Fixed)>,
    /// These two have a bit for each graphics page.
    pages_read: u8,
    pages_drawn: u8,
    profit: Ticks,
    /// How many passes it has made.
    pub passes: u64,
}

impl Executor {
    /// Runs batches until one is cut short, or it is time for a pause. Returns their profit.
    pub fn run(&mut self, plan: &Plan, state: &mut State) -> Ticks {
        let (stack, graphics) = (&state.vm.stack, &state.machine.graphics);
        let has_its_loop = !plan.is_for_loop || stack.has_on_top(plan.blocks[0].0);
        // With XOR, drawing a second time would not be harmless.
        if !has_its_loop || !stack.has_room_for(plan.depth) || graphics.xor || *state.budget < plan.most_cost
        {
            return 0;
        }
        state.numbers[COLOUR.index()] = graphics.colour().into();
        state.numbers[SELECTION.index()] = Fixed::from_raw(graphics.selection());
        let (mut first_step, pause_at) = (0, *state.budget - BETWEEN_PAUSES);
        while self.compute(plan, first_step, state).is_some() {
            self.draw(plan, state);
            for &(_, cost, mask) in &plan.blocks {
                let cost = cost * Ticks::from(self.lanes(mask).count_ones());
                (*state.budget, self.profit) = (*state.budget - cost, self.profit + cost);
            }
            for &(slot, value, mask) in &plan.assignments {
                if let Some(last) = self.lanes(mask).checked_ilog2() {
                    state.numbers[slot.index()] = self.columns.get(value)[last as usize];
                }
            }
            (first_step, self.passes) = (plan.uniform_steps, self.passes + u64::from(self.live.count_ones()));
            if self.live != Mask::MAX || *state.budget <= pause_at || state.vm.needs_pause() {
                break;
            }
        }
        state.machine.graphics.set_colour(state.numbers[COLOUR.index()].int() as u8);
        state.machine.graphics.set_selection(state.numbers[SELECTION.index()].raw());
        std::mem::take(&mut self.profit)
    }

    /// Does the steps from number `first`, and finds the live lanes. `None` if no lane can be done.
    fn compute(&mut self, plan: &Plan, first: usize, state: &mut State) -> Option<()> {
        (self.live, self.pages_read, self.pages_drawn) = (Mask::MAX, 0, 0);
        self.draws.clear();
        for step in &plan.steps[first..] {
            self.profit -= STEP_COST;
            self.step(step, state)?;
        }
        // Only the VM counts a block's variables as used.
        for &(_, _, mask) in plan.blocks.iter().filter(|block| state.linked.is_uncounted(block.0)) {
            self.stop(self.lanes(mask))?;
        }
        (self.pages_read & self.pages_drawn == 0).then_some(())
    }

    #[inline(always)]
    fn step(&mut self, step: &Step, state: &mut State) -> Option<()> {
        let (result, at, columns) = (step.result, usize::from(step.result), &mut self.columns);
        let lanes = columns.masks[usize::from(step.mask)] & self.live;
        match step.work {
            Work::Input(slot) => columns.set_uniform(result, state.numbers[slot.index()])?,
            Work::Induction(slot, ref op, (on_numbers, _), stride) => {
                let first = state.numbers[slot.index()];
                columns.set_linear(result, first, on_numbers(op, first, columns.get(stride)[0])?)?;
            }
            Work::Operate(ref op, (on_numbers, _), [left, right]) if step.is_uniform => {
                columns.set_uniform(result, on_numbers(op, columns.get(left)[0], columns.get(right)[0])?)?
            }
            Work::Operate(ref op, kernels, operands) => {
                let failed = if lanes == 0 { 0 } else { columns.operate(op, kernels, operands, result) };
                self.stop(failed & lanes)?
            }
            Work::Blend(values) => {
                let (values, result) = columns.split(values, result);
                columns::blend(lanes, values, result);
            }
            Work::Load(ref op, subscripts) => {
                let ([row, column], result) = columns.split(subscripts, result);
                let array = &mut state.vm.memory.arrays[op.c.index()];
                let index = |lane: usize| Index::with_count(op.k, row[lane], column[lane]);
                let not_done = each_lane(lanes, |lane| array.get(index(lane)).map(|it| result[lane] = *it));
                self.stop(not_done)?
            }
            Work::Call(ref call) => self.call(call, step, state)?,
            Work::Where(test) => columns.masks[at] = lanes & differing(columns.get(test), &[Fixed::ZERO; _]),
            Work::Without(other) => columns.masks[at] = lanes & !columns.masks[usize::from(other)],
            Work::With(other) => columns.masks[at] = lanes | columns.masks[usize::from(other)],
            Work::Stop => self.stop(lanes)?,
            Work::StopUnlessEqual([left, right]) => {
                self.stop(differing(self.columns.get(left), self.columns.get(right)))?
            }
            Work::StopPastLimit(values) => {
                let [counter, limit, step] = values.map(|value| self.columns.get(value));
                let is_past = |lane: usize| !control::within(counter[lane], limit[lane], step[lane]);
                self.stop((0..LANES).fold(0, |all, lane| all | if is_past(lane) { 1 << lane } else { 0 }))?
            }
        }
        Some(())
    }

    #[inline(always)]
    fn call(&mut self, call: &Call, step: &Step, state: &mut State) -> Option<()> {
        let (result, mut waiting) = (step.result, self.lanes(step.mask));
        while waiting != 0 {
            // The lanes that have the same selection are done together.
            let (first, mut lanes, mut selection) = (waiting.trailing_zeros() as usize, waiting, Fixed::ZERO);
            if let Some(value) = call.selection {
                selection = self.columns.get(value)[first];
                state.machine.graphics.set_selection(selection.raw());
                if self.columns.stride(value) != Some(0) {
                    lanes &= !differing(self.columns.get(value), &[selection; _]);
                }
            }
            waiting &= !lanes;
            let named = call.named_page.map(|page| self.columns.get(page)[0].int() as usize % PAGES);
            let page = 1 << named.unwrap_or(state.machine.graphics.draw_page());
            if call.page_use == Some(PageUse::Draws) {
                // A lane may draw only once, since the VM is quicker at alternating between commands.
                self.stop(self.drawing_lanes() & lanes)?;
                self.draws.push((step.result, lanes, selection));
                self.pages_drawn |= page;
                continue;
            }
            self.pages_read |= if call.page_use == Some(PageUse::Reads) { page } else { 0 };
            let once = step.is_uniform || call.page_use == Some(PageUse::Selects);
            let not_done = call.make(if once { 1 << first } else { lanes }, &mut self.context(state, 0));
            self.stop(not_done)?;
            if !once {
                *self.columns.split([], result).1 = self.results;
            } else if lanes == self.lanes(step.mask) {
                self.columns.set_uniform(result, self.results[first])?;
            } else {
                let (_, column) = self.columns.split([], result);
                columns::blend(lanes, [&[self.results[first]; _], &column.clone()], column);
            }
        }
        Some(())
    }

    /// Draws for the live lanes, and charges for their pixels. Stops before a lane that fails or cannot be paid for.
    fn draw(&mut self, plan: &Plan, state: &mut State) {
        let most = plan.most_cost;
        if *state.budget < most * LANES as Ticks {
            self.live &= lanes_before(1 << (*state.budget / most));
        }
        let spare = *state.budget - most * Ticks::from(self.live.trailing_ones());
        let (mut waiting, mut left) = (self.drawing_lanes(), spare);
        while let Some(&(draw, its_lanes, selection)) =
            self.draws.iter().find(|it| it.1 & waiting & waiting.wrapping_neg() != 0)
            && let Some(Step { work: Work::Call(call), .. }) = plan.steps.iter().rfind(|it| it.result == draw)
        {
            // One command goes on until a lane needs another.
            let lanes = waiting & lanes_before(waiting & !its_lanes);
            state.machine.graphics.set_selection(selection.raw());
            let mut context = self.context(state, left);
            let not_done = call.make(lanes, &mut context);
            left = context.spare;
            self.live &= lanes_before(not_done);
            waiting &= self.live & !lanes;
        }
        *state.budget -= spare - left;
    }

    #[inline(always)]
    fn context<'a>(&'a mut self, state: &'a mut State, spare: Ticks) -> Context<'a> {
        let (Executor { columns, results, profit, .. }, State { vm, machine, .. }) = (self, state);
        Context { columns, results, vm, machine, spare, profit }
    }

    fn drawing_lanes(&self) -> Mask {
        self.draws.iter().fold(0, |all, &(_, lanes, _)| all | lanes) & self.live
    }

    /// The live lanes of a mask.
    #[inline(always)]
    fn lanes(&self, mask: Value) -> Mask {
        self.columns.masks[usize::from(mask)] & self.live
    }

    /// Ends the batch before the first of `lanes`. `None` if that leaves no lane.
    #[inline(always)]
    fn stop(&mut self, lanes: Mask) -> Option<()> {
        self.live &= lanes_before(lanes);
        (self.live != 0).then_some(())
    }
}
