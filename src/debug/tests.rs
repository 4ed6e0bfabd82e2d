use super::*;
use crate::files::{MemoryStorage, Program};
use crate::machine::Input;
use crate::vm::{Setup, Status};

const GAME: &str = "DIM M(2,3):N$=\"ab\"
FOR I=1 TO N+3
GOSUB @ADD:WAIT 1
NEXT
?T;RND(1000):M(2,0)=1
@ADD
T=T+I:IF I==2 THEN M(1,2)=T
RETURN";

/// A debugged computer, with a clone from before each frame.
struct Run {
    computer: Computer,
    debugger: Debugger,
    history: Vec<Computer>,
}

fn text(listing: &str) -> Vec<u8> {
    listing.lines().flat_map(|line| line.bytes().chain([0x0D])).collect()
}

/// Runs until it is held or has stopped.
fn play(computer: &mut Computer, mut before_frame: impl FnMut(&Computer)) {
    for _ in 0..100 {
        if !computer.work(&mut MemoryStorage::default(), || true) || computer.status() == Status::Stopped {
            return;
        }
        before_frame(computer);
        computer.start_frame(&Input::default());
    }
}

impl Run {
    fn new(listing: &str, breakpoints: &[(u32, &str)]) -> Run {
        let (mut computer, debugger) = (Computer::new(Setup::default()), Debugger::default());
        computer.load("GAME", Program { text: text(listing), package: Vec::new() });
        computer.start();
        debugger.attach(&mut computer);
        let breakpoints = breakpoints.iter().map(|&(line, condition)| Breakpoint {
            line,
            condition: Some(condition.to_owned()).filter(|condition| !condition.is_empty()),
        });
        debugger.set_breakpoints("game", breakpoints.collect());
        Run { computer, debugger, history: Vec::new() }
    }

    fn go(&mut self, go: Go) -> Option<Stop> {
        self.debugger.resume(&mut self.computer, go);
        self.play()
    }

    fn play(&mut self) -> Option<Stop> {
        play(&mut self.computer, |computer| self.history.push(computer.clone()));
        self.debugger.take_stop()
    }

    fn back(&mut self, back: Back) -> Option<String> {
        let search = self.debugger.search_back(&self.computer, back).unwrap();
        let (age, point) = self.history.iter().enumerate().rev().find_map(|(age, earlier)| {
            let mut copy = earlier.clone();
            search.watch(&mut copy);
            play(&mut copy, |_| {});
            Some((age, search.found()?))
        })?;
        self.computer = self.history.drain(age..).next()?;
        self.debugger.run_to(point);
        self.debugger.attach(&mut self.computer);
        assert_eq!(self.play(), Some(Stop::Arrived));
        Some(format!("{} {}", self.here(), self.show("I")))
    }

    fn here(&self) -> String {
        let inspect::Level { line, span, .. } = stack(&self.computer).remove(0);
        format!("{line}:{}", span.start)
    }

    fn show(&self, expression: &str) -> String {
        evaluate(&self.computer, expression).map_or_else(|why| why, |value| value.to_string())
    }
}

#[test]
fn a_breakpoint_stops_at_the_next_statement_when_its_condition_holds() {
    let mut run = Run::new(GAME, &[(6, "I>=2 AND N$==\"ab\""), (4, "0")]);
    for counter in ["2", "3"] {
        assert_eq!(run.go(Go::On), Some(Stop::Breakpoint));
        assert_eq!((run.here(), run.show("I")), ("7:0".into(), counter.into()));
    }
    assert_eq!([6, 8, 9].map(|line| breakpoint_line(&text(GAME), line)), [Some(7), Some(8), None]);
    let refusal = Stop::BadCondition("the program has no variable Q".into());
    assert_eq!(Run::new(GAME, &[(3, "q")]).go(Go::On), Some(refusal));
}

#[test]
fn steps_go_into_over_and_out_of_subroutines() {
    let mut run = Run::new(GAME, &[]);
    let steps = [Go::In, Go::In, Go::In, Go::In, Go::In, Go::In, Go::Out, Go::Over, Go::Over, Go::Over];
    let places = steps.map(|go| {
        assert_eq!(run.go(go), Some(Stop::Step));
        run.here()
    });
    assert_eq!(places, ["1:0", "1:11", "2:0", "3:0", "7:0", "7:6", "3:11", "4:0", "3:0", "3:11"]);
}

#[test]
fn the_stack_and_the_variables_are_shown() {
    let mut run = Run::new(GAME, &[(8, "I==2")]);
    run.go(Go::On);
    let levels = stack(&run.computer).into_iter().map(|it| format!("{:?} {} {}", it.kind, it.line, it.title));
    assert_eq!(Vec::from_iter(levels), ["Here 8 @ADD", "Gosub 3 main", "For 2 FOR I"]);
    let shown = variables(&run.computer).into_iter().map(|Variable { name, contents }| match contents {
        Contents::Value(value) => format!("{name}={value}"),
        Contents::Array(sizes) => format!("{name}{sizes:?}"),
    });
    assert_eq!(Vec::from_iter(shown), ["I=2", "M[2, 3]", "N=0", "N$=\"ab\"", "T=3"]);
    let last = elements(&run.computer, "M", 4..99).into_iter().map(|(name, value)| format!("{name}={value}"));
    assert_eq!(Vec::from_iter(last), ["M(1,1)=0", "M(1,2)=3"]);
}

#[test]
fn expressions_give_values_or_say_what_is_wrong() {
    let mut run = Run::new(GAME, &[(5, "")]);
    run.go(Go::On);
    for (expression, shown) in [
        ("-t/4+m(1,2)*!0", "1.5"),
        ("MID$(N$*2+\"c\",1,LEN(N$)+2)", "\"babc\""),
        ("N$<\"b\"", "1"),
        ("MAINCNTL>2", "1"),
        ("1/N", "Division by zero"),
        ("N$+1", "Type Mismatch"),
        ("N$*999", "String too long"),
        ("M", "M is an array, and needs a subscript"),
        ("M(0,3)", "Subscript out of range: the size is M(2,3)"),
        ("1:END", "Syntax error: expected one expression"),
        ("", "Syntax error: expected one expression"),
    ] {
        assert_eq!(run.show(expression), shown, "{expression}");
    }
    assert!(check_expression("A+(").is_err() && check_expression("A(1)>2").is_ok());
}

#[test]
fn a_changed_variable_reaches_the_program_and_a_loops_limit() {
    let mut run = Run::new("DIM W$(2)\nFOR I=1 TO N+3\n?W$(1);I;\nNEXT", &[(3, "I==2")]);
    run.go(Go::On);
    assign(&mut run.computer, "n", "I-1").unwrap();
    assign(&mut run.computer, "W$(1)", "\"x\"").unwrap();
    assert!(assign(&mut run.computer, "N", "\"x\"").is_err() && assign(&mut run.computer, "1", "1").is_err());
    assert_eq!(run.go(Go::On), None);
    assert_eq!(run.computer.console_text().trim_end(), "1x2x3x4");
}

#[test]
fn an_error_holds_the_computer_with_its_stack() {
    let mut run = Run::new("GOSUB @S\n@S\nA=1:A=A/0", &[]);
    assert!(matches!(run.go(Go::On), Some(Stop::Error(error)) if error.headline() == "Division by zero (3)"));
    assert!(run.computer.is_held());
    assert_eq!((run.here(), stack(&run.computer).len()), ("3:4".into(), 2));
}

#[test]
fn a_program_that_waits_can_be_paused() {
    let mut run = Run::new("A=1:INPUT B", &[]);
    assert_eq!(run.go(Go::On), None);
    run.debugger.pause();
    assert_eq!((run.play(), run.here()), (Some(Stop::Pause), "1:4".into()));
    run.computer.set_inspector(None);
    assert!(!run.computer.is_held());
}

#[test]
fn stepping_and_looking_change_nothing() {
    let (mut stepped, mut plain) = (Run::new(GAME, &[]), Run::new(GAME, &[]));
    plain.computer.set_inspector(None);
    plain.play();
    while stepped.go(Go::In).is_some() {
        assert_eq!(stepped.show("RND(1000)"), stepped.show("RND(1000)"));
        stepped.show("NEW1+NEW2(3)");
    }
    assert!(stepped.computer.save() == plain.computer.save());
    assert_eq!(stepped.computer.point(), plain.computer.point());
}

#[test]
fn going_back_finds_statements_breakpoints_and_changes_across_frames() {
    let mut run = Run::new(GAME, &[(8, "I==1")]);
    run.go(Go::On);
    assert!(matches!(run.go(Go::On), Some(Stop::Error(_))));
    for (back, place) in [
        (Back::In, "5:13 4"),
        (Back::In, "5:0 4"),
        (Back::In, "4:0 3"),
        (Back::Over, "3:11 3"),
        (Back::Over, "3:0 3"),
        (Back::Change("M(1,2)".into()), "7:19 2"),
        (Back::Out, "3:0 2"),
        (Back::Change("I".into()), "4:0 1"),
        (Back::Breakpoint, "8:0 1"),
    ] {
        assert_eq!(run.back(back.clone()).as_deref(), Some(place), "{back:?}");
    }
    assert_eq!(run.back(Back::Breakpoint), None);
    assert_eq!((run.go(Go::Out), run.here()), (Some(Stop::Step), "3:11".into()));
}
