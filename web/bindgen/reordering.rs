//! Puts a module's functions in an order that compresses well. It changes no instruction but for the numbers in calls.
//!
//! Rust makes many near copies of generic code, and gzip finds a repeat only within 32 KB. So each function is followed
//! by the one that has most in common, for its size, with those just before it.

use std::cmp::Reverse;
use std::convert::Infallible;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Operator, Parser, Payload, TypeRef};

/// The first so many functions have numbers of one byte, so those that most places call come first.
const ONE_BYTE_NUMBERS: usize = 128;
/// Functions are compared by their runs of so many bytes.
const RUN: usize = 6;
/// A run that more functions have says nothing of their similarity.
const MOST_OWNERS: usize = 200;
/// How many bytes count as just before a function. It leaves room in gzip's window for the function itself.
const WINDOW: usize = 24_000;
/// What is in common is divided by this power of the size. It gave the smallest file of those tried.
const SIZE_EXPONENT: f32 = 0.7;

pub fn reorder(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut bodies, mut calls) = (0, Vec::new(), FxHashMap::<u32, usize>::default());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => {
                bodies.push(body.as_bytes());
                for operator in body.get_operators_reader()? {
                    if let Operator::Call { function_index } = operator? {
                        *calls.entry(function_index).or_default() += 1;
                    }
                }
            }
            _ => {}
        }
    }
    let mut order = Vec::from_iter(0..bodies.len());
    order.sort_by_key(|&function| Reverse(calls.get(&(imported + function as u32))));
    let rest = order.split_off(order.len().min(ONE_BYTE_NUMBERS.saturating_sub(imported as usize)));
    order.extend(by_similarity(&bodies, rest));
    let mut numbers = Vec::from_iter(0..imported + bodies.len() as u32);
    for (&function, number) in order.iter().zip(imported..) {
        numbers[imported as usize + function] = number;
    }
    let mut module = Module::new();
    Renumbering { order, numbers }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

fn by_similarity(bodies: &[&[u8]], mut left: Vec<usize>) -> Vec<usize> {
    let mut similarity = Similarity::new(bodies);
    let (mut order, mut oldest, mut length) = (Vec::new(), 0, 0);
    while let Some(best) =
        (0..left.len()).max_by(|&a, &b| similarity.of(left[a]).total_cmp(&similarity.of(left[b])))
    {
        let function = left.remove(best);
        order.push(function);
        similarity.count(function, 1);
        length += bodies[function].len();
        while length > WINDOW && order[oldest] != function {
            similarity.count(order[oldest], -1);
            length -= bodies[order[oldest]].len();
            oldest += 1;
        }
    }
    order
}

/// How much each function has in common with those in the window.
struct Similarity {
    /// For each run: the functions that have it, and how many of them are in the window.
    runs: Vec<(Vec<usize>, i32)>,
    /// For each function: its runs, how many of them are in the window, and what one of them is worth.
    runs_of: Vec<Vec<usize>>,
    shared: Vec<i32>,
    weights: Vec<f32>,
}

impl Similarity {
    fn new(bodies: &[&[u8]]) -> Similarity {
        let (mut owners, mut weights) = (FxHashMap::<&[u8], Vec<usize>>::default(), Vec::new());
        for (function, body) in bodies.iter().enumerate() {
            let distinct = FxHashSet::from_iter(body.windows(RUN));
            weights.push((distinct.len() as f32 + 1.0).powf(-SIZE_EXPONENT));
            distinct.into_iter().for_each(|run| owners.entry(run).or_default().push(function));
        }
        let (mut runs, mut runs_of) = (Vec::new(), vec![Vec::new(); bodies.len()]);
        for owners in owners.into_values().filter(|owners| (2..=MOST_OWNERS).contains(&owners.len())) {
            owners.iter().for_each(|&function| runs_of[function].push(runs.len()));
            runs.push((owners, 0));
        }
        Similarity { runs, runs_of, shared: vec![0; bodies.len()], weights }
    }

    fn of(&self, function: usize) -> f32 {
        self.shared[function] as f32 * self.weights[function]
    }

    /// The step is 1 when the function enters the window, and -1 when it leaves.
    fn count(&mut self, function: usize, step: i32) {
        for &run in &self.runs_of[function] {
            let (owners, in_window) = &mut self.runs[run];
            if *in_window == 0 || *in_window + step == 0 {
                owners.iter().for_each(|&owner| self.shared[owner] += step);
            }
            *in_window += step;
        }
    }
}

struct Renumbering {
    /// The functions that the module defines, in their new order.
    order: Vec<usize>,
    /// The new number of each function, the imported ones too.
    numbers: Vec<u32>,
}

impl Reencode for Renumbering {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.numbers[function as usize])
    }

    fn parse_function_section(
        &mut self,
        new: &mut FunctionSection,
        old: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &function in &self.order {
            new.function(types[function]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader) -> Result<(), Error> {
        let bodies = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order
            .clone()
            .into_iter()
            .try_for_each(|function| self.parse_function_body(new, bodies[function].clone()))
    }
}
