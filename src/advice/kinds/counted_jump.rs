//! Advice: a loop that increments its own counter and jumps back with IF. FOR and NEXT do the same in less than half
//! the time.

use crate::advice::facts::{Facts, Rewrite};
use crate::advice::flow::Loop;
use crate::advice::program::{Expression, Kind, Statement, Term};
use crate::advice::splice::{Splice, literal};
use crate::compile::evaluate;
use crate::machine::cost::{self, Ticks};
use crate::message::message;
use crate::syntax::Binary;
use crate::value::Fixed;
use std::ops::Range;

const MOST_PASSES: usize = 1 << 17;

pub fn find(facts: &Facts) -> Vec<Rewrite> {
    facts
        .hot_loops()
        .filter(|it| it.counter().is_none())
        .filter_map(|repeated| rewrite(facts, repeated))
        .collect()
}

/// The three statements that count, test and jump back, in either of the two usual orders.
struct Pattern {
    sum: usize,
    test: usize,
    /// The remaining statements, which are the loop's body.
    body: Range<usize>,
    /// Whether the IF comes first, and jumps out of the loop. Otherwise it comes last, and jumps back.
    tests_first: bool,
}

fn shape(facts: &Facts, repeated: &Loop) -> Option<Pattern> {
    let (program, top, last) = (facts.program(), repeated.top(), repeated.last());
    let tests_first = !facts.statement(last).in_branch;
    let (test, sum) =
        if tests_first { (top, last.checked_sub(1)?) } else { (last - 1, last.checked_sub(2)?) };
    let body = if tests_first { top + 2 } else { top }..sum;
    let jumps = |index: usize, target: usize| {
        let jump = facts.statement(index);
        matches!(jump.kind, Kind::Goto)
            && facts.flow().next[index] == [target]
            && matches!(jump.values[0].term, Term::Text(_))
            && !jump.is_broken
    };
    let condition = facts.statement(test);
    let fits = !body.is_empty()
        && matches!(condition.kind, Kind::If)
        && !(facts.statement(sum).in_branch || condition.in_branch || condition.is_broken)
        && program.statements_in(condition.line).end == test + 2
        && jumps(last, top)
        && (!tests_first || jumps(test + 1, last + 1));
    fits.then_some(Pattern { sum, test, body, tests_first })
}

fn rewrite(facts: &Facts, repeated: &Loop) -> Option<Rewrite> {
    let (program, shape) = (facts.program(), shape(facts, repeated)?);
    let (sum, last) = (facts.statement(shape.sum), facts.statement(repeated.last()));
    let (counter, ..) = sum.increment()?;
    let has_comment = |pair: &[Statement]| {
        program.text[pair[0].span.end..pair[1].span.start].iter().any(|code| !b" :\r".contains(code))
    };
    let is_safe = !facts.must_stay(repeated.body.clone())
        && facts.loops.is_block(program, shape.body.clone())
        && program.labels_at(repeated.top() + 1..repeated.body.end).is_empty()
        && !program.statements[shape.sum..repeated.body.end].windows(2).any(has_comment)
        && !program.statements[shape.body.clone()].iter().any(Statement::is_call)
        && repeated.writers(program, facts.flow(), counter) == [shape.sum];
    let [start, limit, step] = range(facts, repeated, &shape).filter(|_| is_safe)?;

    let step = if step == Fixed::ONE { Vec::new() } else { [b" STEP ", &literal(step)?[..]].concat() };
    let name = &sum.places[0].inner;
    let head =
        [&b"FOR "[..], program.written(name), b"=", &literal(start)?, b" TO ", &literal(limit)?, &step]
            .concat();
    let head = match shape.tests_first {
        true => Splice {
            bytes: facts.statement(shape.test).span.start..facts.statement(shape.test + 1).span.end,
            text: head,
        },
        false => program.insert_before(repeated.top(), &[head]),
    };
    let splices = vec![head, Splice { bytes: sum.span.start..last.span.end, text: b"NEXT".to_vec() }];
    let old: Ticks = repeated
        .body
        .clone()
        .filter(|index| !shape.body.contains(index))
        .map(|index| facts.work(index))
        .sum();
    let (passes, entries) = (facts.count(shape.sum), facts.entries(repeated));
    let saving = old - (cost::NEXT + 2 * cost::LITERAL) * passes - cost::CALL * entries;
    let message = message!("advice-counted-jump", counter = program.quote(name), often = facts.often(passes));
    Some(Rewrite::new(message, shape.sum, splices, saving))
}

/// The start, limit and step of a FOR that makes the same passes. `None` unless there is at least one pass.
fn range(facts: &Facts, repeated: &Loop, shape: &Pattern) -> Option<[Fixed; 3]> {
    let (counter, amount, is_subtracted) = facts.statement(shape.sum).increment()?;
    let (comparison @ Binary::Compare(_), left, right) = facts.statement(shape.test).values[0].sides()?
    else {
        return None;
    };
    let step = facts.constant(shape.sum, amount).filter(|&step| step != Fixed::ZERO)?;
    let step = if is_subtracted { step.negated() } else { step };
    // Each side must be the counter, represented here by `None`, or a constant.
    let side = |side: &Expression| match side.variable() == Some(counter) {
        true => Some(None),
        false => facts.constant(shape.test, side).map(Some),
    };
    let (left, right) = (side(left)?, side(right)?);
    let goes_on = |value| {
        evaluate(comparison, left.unwrap_or(value), right.unwrap_or(value)).is_ok_and(Fixed::is_true)
            != shape.tests_first
    };
    let start = facts
        .values()
        .on_entry(facts.program(), facts.flow(), &facts.loops, repeated, counter)?
        .constant()?;
    let values = std::iter::successors(Some(start), |value| value.plus(step).ok()).take(MOST_PASSES);
    let limit = values.skip(1).find(|&value| !goes_on(value))?.minus(step).ok()?;
    (!shape.tests_first || goes_on(start)).then_some([start, limit, step])
}

#[cfg(test)]
mod tests {
    use crate::advice::tests::{check, check_none};

    #[test]
    fn the_jump_becomes_next() {
        check(
            "counted-jump",
            "@L\nX=0\n@ROW\n GPSET X,1\n X=X+8:IF X<250 THEN @ROW 'again\n?X:GOTO @L",
            "@L\nX=0\n@ROW\n FOR X=0 TO 248 STEP 8\n GPSET X,1\n NEXT 'again\n?X:GOTO @L",
        );
    }

    #[test]
    fn the_test_may_come_first() {
        check(
            "counted-jump",
            "@L\nX=9\n@ROW\nIF X<0 GOTO @DONE\nGPSET X,1\nX=X-1:GOTO @ROW\n@DONE\n?X:GOTO @L",
            "@L\nX=9\n@ROW\nFOR X=9 TO 0 STEP -1\nGPSET X,1\nNEXT\n@DONE\n?X:GOTO @L",
        );
    }

    #[test]
    fn a_loop_with_another_start_or_way_out_stays() {
        check_none("counted-jump", "@L\nX=RND(9)\n@ROW\nGPSET X,1\nX=X+8:IF X<250 GOTO @ROW\nGOTO @L");
        check_none(
            "counted-jump",
            "@L\nX=0\n@ROW\nGPSET X,1:IF BUTTON() GOTO @L\nX=X+8:IF X<250 GOTO @ROW\nGOTO @L",
        );
    }

    #[test]
    fn a_delay_stays() {
        check_none("counted-jump", "@L\n?1:T=0\n@WAIT\nT=T+1:IF T<50 GOTO @WAIT\nGOTO @L");
    }
}
