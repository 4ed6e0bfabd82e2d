//! Making a plan from a loop's instructions.
//!
//! The planner follows every forward path from the loop's head, and into its subroutines, in order of address. Each
//! instruction becomes a step under the mask of the paths that reach it. A path that meets anything else is stopped.

use super::calls::Call;
use super::columns::kernels;
use super::plan::{ALL, Plan, Step, Value, Work};
use crate::builtins::{Argument, PageUse};
use crate::compile::{Address, COLOUR, Code, Op, Opcode, SELECTION, Slot, TEMPORARIES};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

const MOST_INSTRUCTIONS: usize = 128;
/// Where a path leads when it returns from its subroutine, or completes its pass.
const FINISH: Address = Address::MAX;

/// The heads of the loops that are short enough to be planned.
pub fn loop_heads(code: &Code) -> impl Iterator<Item = Address> {
    let jumps = (0..).zip(&code.ops).filter_map(|(end, op): (Address, _)| Some((loop_head(op)?, end)));
    jumps.filter(|&(head, end)| head < end && end - head < MOST_INSTRUCTIONS as Address).map(|(head, _)| head)
}

/// Where `op` goes to start another pass, if it is an instruction that can end one.
fn loop_head(op: &Op) -> Option<Address> {
    use Opcode::*;
    matches!(op.code, Jump | Next | NextUp | NextAny | Step).then_some(op.w)
}

/// `None` if no pass of the loop could be batched, or none draws.
pub fn plan(code: &Code, head: Address) -> Option<Plan> {
    let nearby = (head..).zip(&code.ops[head as usize..]).take(MOST_INSTRUCTIONS);
    let (end, _) = nearby.filter(|(_, op)| loop_head(op) == Some(head)).last()?;
    // The first attempt only finds the induction variables.
    let first = Planner::walk(code, [head, end], Vec::new())?;
    let inductions = first.variables.keys().copied().filter(|&slot| first.induction(slot).is_some());
    Planner::walk(code, [head, end], inductions.collect())?.finish()
}

/// The paths that have yet to be followed: for each address, the mask of the lanes that go there.
type Paths = BTreeMap<Address, Value>;

struct Planner<'a> {
    code: &'a Code,
    /// The addresses of the loop's head, and of the last instruction that jumps back to it.
    bounds: [Address; 2],
    inductions: Vec<Slot>,
    /// Until the plan is finished, each step is at the index of its result.
    plan: Plan,
    variables: FxHashMap<Slot, Variable>,
    instructions: usize,
    /// The lanes that reach the instruction that is being planned.
    mask: Value,
}

/// What a pass has done with a slot so far.
#[derive(Clone, Copy)]
struct Variable {
    value: Value,
    /// The lanes that have that value. In the others it is left from an earlier pass, and is not known.
    mask: Value,
    /// What the pass found in the slot, if it read that before assigning it.
    input: Option<Value>,
}

impl<'a> Planner<'a> {
    fn walk(code: &'a Code, bounds: [Address; 2], inductions: Vec<Slot>) -> Option<Self> {
        let (plan, variables) = Default::default();
        let mut planner = Planner { code, bounds, inductions, plan, variables, instructions: 0, mask: ALL };
        // This step takes the number of `ALL`.
        planner.add(Work::With(ALL))?;
        planner.follow(bounds[0], 0)?;
        let draws = |it: &Step| matches!(&it.work, Work::Call(call) if call.page_use == Some(PageUse::Draws));
        planner.plan.steps.iter().any(draws).then_some(planner)
    }

    /// Plans the loop's body, or a subroutine if `depth` is above 0. `None` if no path finishes.
    fn follow(&mut self, start: Address, depth: usize) -> Option<()> {
        let entered = self.mask;
        let mut paths = Paths::new();
        self.enter(&mut paths, Some(start))?;
        self.plan.depth = self.plan.depth.max(depth);
        loop {
            let (address, mask) = paths.pop_first()?;
            // Once the paths have joined, every lane that has not stopped is here.
            self.mask = if paths.is_empty() { entered } else { mask };
            if address == FINISH {
                return Some(());
            }
            self.instructions += 1;
            if self.instructions > MOST_INSTRUCTIONS || self.control(address, depth, &mut paths).is_none() {
                self.add_under(mask, false, Work::Stop)?;
            }
        }
    }

    /// Plans one instruction, and adds the paths that lead on from it. `None` if it cannot be batched.
    fn control(&mut self, address: Address, depth: usize, paths: &mut Paths) -> Option<()> {
        use Opcode::*;
        let (op, next, [head, end]) = (&self.code.ops[address as usize], address + 1, self.bounds);
        let ahead = |to: Address| (to > address && (to <= end || depth > 0)).then_some(to);
        if let Some(condition) = op.code.condition() {
            let test = self.operate(Op { code: condition.test, ..*op })?;
            let holds = self.add(Work::Where(test))?;
            let fails = self.add(Work::Without(holds))?;
            let [jumps, stays] = if condition.jumps_if_true { [holds, fails] } else { [fails, holds] };
            self.mask = jumps;
            self.enter(paths, ahead(op.w))?;
            self.mask = stays;
            return if condition.ends_block { self.enter(paths, ahead(next)) } else { self.go(paths, next) };
        }
        let repeats = loop_head(op) == Some(head) && depth == 0 && paths.is_empty();
        match op.code {
            Jump if repeats => self.go(paths, FINISH),
            NextAny if repeats => self.go(paths, self.code.loop_with_body(head)?.test),
            Next | NextUp | Step if repeats => self.step_counter(op).and_then(|()| self.go(paths, FINISH)),
            Return if depth > 0 => self.go(paths, FINISH),
            Jump => self.enter(paths, ahead(op.w)),
            Enter => self.enter(paths, ahead(next)),
            Gosub => self.follow(op.w, depth + 1).and_then(|()| self.enter(paths, ahead(next))),
            _ => self.computation(op).and_then(|()| self.go(paths, next)),
        }
    }

    /// Sends the current lanes to a basic block, or stops them if there is none that can be followed.
    fn enter(&mut self, paths: &mut Paths, block: Option<Address>) -> Option<()> {
        let Some(block) = block else { return self.add(Work::Stop).map(drop) };
        self.plan.blocks.push((block, self.code.ops[block as usize].cost.into(), self.mask));
        self.go(paths, block)
    }

    fn go(&mut self, paths: &mut Paths, to: Address) -> Option<()> {
        let joined = paths.get(&to).map_or(Some(self.mask), |&others| self.add(Work::With(others)));
        paths.insert(to, joined?);
        Some(())
    }

    fn step_counter(&mut self, op: &Op) -> Option<()> {
        let [before, limit, step] = [self.read(op.a)?, self.read(op.b)?, self.read(op.c)?];
        let counter = self.operate(Op { code: Opcode::Add, b: op.a, ..*op })?;
        let test = self.add(Work::StopPastLimit([counter, limit, step]))?;
        if self.inductions.contains(&op.a) && self.is_uniform(&[limit, step]) {
            [before, counter, test].iter().for_each(|&it| self.plan.steps[usize::from(it)].is_early = true);
        }
        self.plan.is_for_loop = true;
        self.assign(op.a, counter)
    }

    /// Plans an instruction that does not jump.
    fn computation(&mut self, op: &Op) -> Option<()> {
        let value = match op.code {
            Opcode::Move => self.read(op.b)?,
            Opcode::Load | Opcode::Load2 => {
                let subscripts = [self.read(op.b)?, self.read(op.d())?];
                self.add(Work::Load(*op, subscripts))?
            }
            Opcode::Command | Opcode::Function => return self.call(op),
            _ => self.operate(*op)?,
        };
        self.assign(op.a, value)
    }

    fn operate(&mut self, op: Op) -> Option<Value> {
        let (kernels, operands) = (kernels(op.code)?, [self.read(op.b)?, self.read(op.c)?]);
        self.add_under(self.mask, self.is_uniform(&operands), Work::Operate(op, kernels, operands))
    }

    /// What GCOLOR and GPAGE set is treated as two variables, which the other graphics built-ins read.
    fn call(&mut self, op: &Op) -> Option<()> {
        let site = Some(&self.code.calls[op.w as usize]).filter(|site| site.entry.can_be_batched())?;
        let read = |&it: &Argument| if let Argument::Number(at) = it { self.read(Slot(at)) } else { None };
        let arguments: Vec<Value> = site.arguments.iter().map(read).collect::<Option<_>>()?;
        let mut call = Box::new(Call::new(op, site, &arguments));
        if matches!(call.page_use, Some(PageUse::Selects | PageUse::Reads | PageUse::Draws)) {
            call.selection = Some(self.read(SELECTION)?);
        }
        let is_uniform = self.is_uniform(&arguments);
        let (is_uniform, slot) = match call.page_use {
            None => (is_uniform, op.a),
            Some(PageUse::SetsColour) => (is_uniform, COLOUR),
            Some(PageUse::Selects) => (self.is_uniform(&[call.selection.filter(|_| is_uniform)?]), SELECTION),
            Some(PageUse::Reads) => {
                call.named_page = (arguments.len() == 3).then(|| arguments[0]);
                self.is_uniform(call.named_page.as_slice()).then_some((false, op.a))?
            }
            Some(PageUse::Draws) => {
                call.colour = self.read(COLOUR)?;
                if let ("GFILL", &[x1, y1, x2, y2, ref colour @ ..]) = (site.entry.name, &arguments[..]) {
                    call.band = Some([x1, y1, x2, y2, *colour.first().unwrap_or(&call.colour)]);
                }
                return self.add(Work::Call(call)).map(drop);
            }
        };
        self.add_under(self.mask, is_uniform, Work::Call(call)).and_then(|value| self.assign(slot, value))
    }

    fn read(&mut self, slot: Slot) -> Option<Value> {
        let Some(&Variable { value, mask, .. }) = self.variables.get(&slot) else {
            let value = self.add_under(self.mask, !self.inductions.contains(&slot), Work::Input(slot))?;
            self.variables.insert(slot, Variable { value, mask: ALL, input: Some(value) });
            return Some(value);
        };
        if mask != ALL && mask != self.mask && !TEMPORARIES.contains(&slot.0) {
            let unknown = self.add(Work::Without(mask))?;
            self.add_under(unknown, false, Work::Stop)?;
        }
        Some(value)
    }

    fn assign(&mut self, slot: Slot, mut value: Value) -> Option<()> {
        let (old, mut mask) = (self.variables.get(&slot).copied(), self.mask);
        if let Some(old) = old.filter(|_| mask != ALL && !TEMPORARIES.contains(&slot.0)) {
            value = self.add(Work::Blend([value, old.value]))?;
            mask = if old.mask == ALL { ALL } else { self.add(Work::With(old.mask))? };
        }
        self.variables.insert(slot, Variable { value, mask, input: old.and_then(|old| old.input) });
        Some(())
    }

    fn add(&mut self, work: Work) -> Option<Value> {
        self.add_under(self.mask, false, work)
    }

    fn add_under(&mut self, mask: Value, is_uniform: bool, work: Work) -> Option<Value> {
        let (result, mask) =
            (Value::try_from(self.plan.steps.len()).ok()?, if is_uniform { ALL } else { mask });
        self.plan.steps.push(Step { result, mask, is_uniform, is_early: false, work });
        Some(result)
    }

    fn is_uniform(&self, values: &[Value]) -> bool {
        values.iter().all(|&value| self.plan.steps[usize::from(value)].is_uniform)
    }

    /// The step that reads `slot`, if every pass leaves in it what it found, plus or minus a uniform value.
    fn induction(&self, slot: Slot) -> Option<Work> {
        let Variable { value, input, .. } = self.variables[&slot];
        let Work::Operate(op, kernels, [left, right]) = self.plan.steps[usize::from(value)].work else {
            return None;
        };
        let stride = match op.code {
            Opcode::Add | Opcode::Sub if input == Some(left) => right,
            Opcode::Add if input == Some(right) => left,
            _ => return None,
        };
        self.is_uniform(&[stride]).then_some(Work::Induction(slot, op, kernels, stride))
    }

    fn finish(mut self) -> Option<Plan> {
        for (slot, Variable { value, mask, input }) in self.variables.clone() {
            match input {
                Some(input) if self.inductions.contains(&slot) => {
                    self.plan.steps[usize::from(input)].work = self.induction(slot)?
                }
                Some(input) if input != value => {
                    self.add_under(
                        self.mask,
                        self.is_uniform(&[value]),
                        Work::StopUnlessEqual([value, input]),
                    )?;
                }
                _ => {}
            }
            if input != Some(value) && !TEMPORARIES.contains(&slot.0) {
                self.plan.assignments.push((slot, value, mask));
            }
        }
        self.plan.steps.remove(ALL.into());
        self.plan.steps.sort_by_key(|step| (!step.is_uniform, !step.is_early));
        self.plan.uniform_steps = self.plan.steps.partition_point(|step| step.is_uniform);
        self.plan.most_cost = self.plan.blocks.iter().map(|&(_, cost, _)| cost).sum();
        Some(self.plan)
    }
}
