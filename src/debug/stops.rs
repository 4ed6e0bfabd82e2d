//! Breakpoints.

use super::Stop;
use super::expression::{Evaluator, Value};
use crate::compile::{self, Code, Purpose, Symbols};
use crate::value::Arrange;
use crate::vm::Computer;

/// Stops before the first statement of a line. On a line that has none, it acts at the next that has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakpoint {
    /// From 1.
    pub line: u32,
    /// A numeric expression. The breakpoint acts only if that is not 0.
    pub condition: Option<String>,
}

#[derive(Clone, Default)]
pub(super) struct Breakpoints {
    /// Each program's name, and its breakpoints in order of line.
    programs: Vec<(String, Vec<Breakpoint>)>,
    evaluator: Evaluator,
}

impl Breakpoints {
    pub fn set(&mut self, program: &str, mut breakpoints: Vec<Breakpoint>) {
        breakpoints.arrange_by_key(|breakpoint| breakpoint.line);
        self.programs.retain(|(name, _)| !name.eq_ignore_ascii_case(program));
        self.programs.push((program.to_owned(), breakpoints));
    }

    /// Whether one stops the statement that comes next.
    pub fn hit(&mut self, computer: &Computer) -> Option<Stop> {
        let is_running =
            |name: &str| computer.is_in_program() && name.eq_ignore_ascii_case(computer.program_name());
        let (_, breakpoints) = self.programs.iter().find(|(name, _)| is_running(name))?;
        let statements = &computer.code().statements;
        let index = computer.code().statement_at(computer.address());
        let before = statements[..index].iter().rev().find(|statement| statement.cost > 0);
        let [first, end] = [before.map_or(0, |before| before.line), statements[index].line]
            .map(|line| breakpoints.partition_point(|breakpoint| breakpoint.line <= line));
        breakpoints[first..end].iter().find_map(|breakpoint| {
            let Some(condition) = &breakpoint.condition else { return Some(Stop::Breakpoint) };
            match self.evaluator.evaluate(computer, condition) {
                Ok(Value::Number(number)) => number.is_true().then_some(Stop::Breakpoint),
                Ok(Value::Text(_)) => Some(Stop::BadCondition("a condition must be a number".into())),
                Err(why) => Some(Stop::BadCondition(why)),
            }
        })
    }
}

/// The line at which a breakpoint on `line` of this text acts, if there is one.
pub fn breakpoint_line(text: &[u8], line: u32) -> Option<u32> {
    let code: Code = compile::compile(text, &mut Symbols::default(), Purpose::Check);
    let mut later = code.statements[code.first_statement_from(line)..].iter();
    later.find(|statement| statement.cost > 0).map(|statement| statement.line)
}
