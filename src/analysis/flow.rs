//! Where control can go: which instructions are reached, and which jumps abandon a subroutine.

use crate::compile::{Address, Code, Opcode, Slot};
use crate::value::Arrange;
use petgraph::graph::{DiGraph, NodeIndex};

/// Every branch may go either way, every call returns, and an error is taken to be mended.
pub struct Flow<'a> {
    code: &'a Code,
    /// From an instruction to the next in the same routine.
    steps: Edges,
    /// From a GOSUB to its label.
    calls: Edges,
    /// The GOTOs and GOSUBs whose label is worked out as the program runs.
    computed: Vec<Address>,
}

/// A GOTO from which no path leads to a RETURN.
pub struct Departure {
    pub jump: Address,
    /// Where the subroutine starts.
    pub entry: Address,
}

impl<'a> Flow<'a> {
    pub fn new<'t>(code: &'a Code, constant_text: impl Fn(Slot) -> Option<&'t [u8]>) -> Flow<'a> {
        use Opcode::*;
        let (mut steps, mut calls, mut computed) =
            (Vec::with_capacity(code.ops.len()), Vec::new(), Vec::new());
        for (from, op) in (0..).zip(&code.ops) {
            let edges = if matches!(op.code, Gosub | GosubNamed) { &mut calls } else { &mut steps };
            let edge = |to: Address| (from, to);
            match op.code {
                JumpNamed | GosubNamed => match constant_text(op.b) {
                    Some(name) => edges.extend(code.label(name).map(|label| edge(label.address))),
                    None => computed.push(from),
                },
                On => edges.extend(code.jump_lists[op.w as usize].iter().copied().map(edge)),
                For => edges.extend(code.loops[op.w as usize].exit.map(edge)),
                _ => edges.extend(op.target().map(edge)),
            }
            if !matches!(op.code, Jump | JumpNamed | Return | End) {
                steps.push(edge(from + 1));
            }
        }
        Flow { code, steps: Edges::new(steps, code), calls: Edges::new(calls, code), computed }
    }

    /// For each instruction, whether a path from the start leads to it. A computed label may be any.
    pub fn reachable(&self) -> Vec<bool> {
        let mut reached = self.spread([0], &[&self.steps, &self.calls]);
        if self.computed.iter().any(|&address| reached[address as usize]) {
            let labels = self.code.labels.iter().map(|label| label.address);
            reached = self.spread(labels.chain([0]), &[&self.steps, &self.calls]);
        }
        reached
    }

    /// The GOTOs that leave a subroutine for good, and can do so again and again, until the stack is full.
    pub fn departures(&self) -> Vec<Departure> {
        let ops = &self.code.ops;
        let returns =
            Vec::from_iter((0..).zip(ops).filter(|(_, op)| op.code == Opcode::Return).map(|(at, _)| at));
        let computed_jumps = self.computed.iter().filter(|&&at| ops[at as usize].code == Opcode::JumpNamed);
        let backwards = Edges::new(self.steps.list.iter().map(|&(from, to)| (to, from)).collect(), self.code);
        let may_return = self.spread(returns.iter().chain(computed_jumps).copied(), &[&backwards]);
        let in_main = self.spread([0], &[&self.steps]);

        let (mut departures, mut seen) = (Vec::new(), in_main.clone());
        for &(_, entry) in &self.calls.list {
            let mut waiting = vec![entry];
            while let Some(at) = waiting.pop() {
                if std::mem::replace(&mut seen[at as usize], true) {
                    continue;
                }
                let op = &ops[at as usize];
                let returns_before = |address: Address| returns.partition_point(|&other| other < address);
                let is_elsewhere = |to: Address| {
                    in_main[to as usize] || (to < entry.min(at)) || returns_before(to) > returns_before(at)
                };
                if op.code == Opcode::Jump
                    && self.is_goto(at)
                    && !may_return[op.w as usize]
                    && is_elsewhere(op.w)
                {
                    departures.push(Departure { jump: at, entry });
                } else {
                    waiting.extend(self.steps.ends(at));
                }
            }
        }
        if !departures.is_empty() {
            let repeats = self.lies_on_cycle();
            departures.retain(|departure| repeats[departure.jump as usize]);
        }
        departures
    }

    /// ELSE and ON have jumps of their own, which go to no label.
    fn is_goto(&self, jump: Address) -> bool {
        let keyword = self.code.statements[self.code.statement_at(jump)].keyword;
        let to = self.code.ops[jump as usize].w;
        keyword.is_some_and(|keyword| keyword.name == "GOTO")
            || (keyword.is_some_and(|keyword| keyword.name == "ON")
                && self.code.statement_at(to) != self.code.statement_at(jump) + 1)
    }

    fn lies_on_cycle(&self) -> Vec<bool> {
        let graph: DiGraph<(), ()> = DiGraph::from_edges(self.steps.list.iter().chain(&self.calls.list));
        let mut on_cycle = vec![false; self.code.ops.len()];
        let cycles = petgraph::algo::kosaraju_scc(&graph).into_iter().filter(|component| component.len() > 1);
        cycles.flatten().for_each(|node: NodeIndex| on_cycle[node.index()] = true);
        on_cycle
    }

    /// For each instruction, whether edges lead to it from one of `starts`.
    fn spread(&self, starts: impl IntoIterator<Item = Address>, edges: &[&Edges]) -> Vec<bool> {
        let (mut reached, mut waiting) = (vec![false; self.code.ops.len()], Vec::from_iter(starts));
        while let Some(at) = waiting.pop() {
            if !std::mem::replace(&mut reached[at as usize], true) {
                edges.iter().for_each(|edges| waiting.extend(edges.ends(at)));
            }
        }
        reached
    }
}

/// Edges between instructions.
struct Edges {
    /// In order of their starts.
    list: Vec<(Address, Address)>,
    /// For each instruction and one more, how many edges start before it.
    before: Vec<u32>,
}

impl Edges {
    fn new(mut list: Vec<(Address, Address)>, code: &Code) -> Edges {
        list.arrange_by_key(|&(from, _)| from);
        let mut before = Vec::with_capacity(code.ops.len() + 1);
        for (count, &(from, _)) in (0..).zip(&list) {
            before.resize(from as usize + 1, count);
        }
        before.resize(code.ops.len() + 1, list.len() as u32);
        Edges { list, before }
    }

    /// Where those that start at `from` end.
    fn ends(&self, from: Address) -> impl Iterator<Item = Address> {
        let [first, end] = [from, from + 1].map(|at| self.before[at as usize] as usize);
        self.list[first..end].iter().map(|&(_, to)| to)
    }
}
