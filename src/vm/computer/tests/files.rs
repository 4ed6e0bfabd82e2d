//! The file commands, their dialogs, and their use at the prompt.

use super::*;
use crate::files::{Kind, Name, Resource, Storage, listing};
use crate::machine::button;

fn asking(listing: &str) -> Bench {
    let mut bench = Bench::start(listing, Setup { confirm_dialogs: false, ..Setup::default() });
    bench.run(30);
    bench
}

fn answer(bench: &mut Bench, buttons: u16) -> &mut Bench {
    assert_eq!(bench.computer.status(), Status::InDialog);
    bench.computer.run_frame(&Input { buttons, ..Input::default() }, &mut bench.storage);
    bench.run(30)
}

fn screen(bench: &Bench) -> String {
    bench.computer.machine.console.text().trim_end().to_owned()
}

fn with_program(mut bench: Bench, name: &str, text: &str) -> Bench {
    bench.storage.save(Name::nearest(name), &Resource::Prg(listing::parse(text).unwrap().program));
    bench
}

#[test]
fn a_declined_save_writes_nothing() {
    let mut bench = asking("SAVE \"MEM:A\":?RESULT");
    assert_eq!(screen(answer(&mut bench, button::B)), "-1");
    assert_eq!(bench.storage.list(), []);
}

#[test]
fn the_program_does_not_see_the_press_that_answered() {
    let mut bench = asking("SAVE \"MEM:A\":?RESULT;BTRIG()");
    assert_eq!(screen(answer(&mut bench, button::A)), "10");
    assert_eq!(bench.storage.list(), [(Kind::Mem, Name::nearest("A"))]);
}

#[test]
fn load_asks_unless_told_not_to() {
    let mut bench = asking("LOAD \"MEM:A\",0:?RESULT:LOAD \"MEM:A\":?RESULT");
    assert_eq!(screen(&bench), "0");
    assert_eq!(screen(answer(&mut bench, button::B)), "0\n-1");
}

#[test]
fn a_save_that_fails_says_so_in_a_second_dialog() {
    let mut bench = asking("SAVE \"MEM:A\":?RESULT");
    for number in 0..MemoryStorage::CAPACITY {
        bench.storage.save(Name::nearest(&number.to_string()), &Resource::Mem(Vec::new()));
    }
    assert_eq!(screen(answer(answer(&mut bench, button::A), button::A)), "0");
}

#[test]
fn exec_keeps_variables_and_load_ends_the_program() {
    let first = Bench::start("A=5:EXEC \"next\":?\"BACK\"", Setup::default());
    let second = with_program(first, "NEXT", "?A;PRGNAME$:LOAD \"LAST\":?\"ON\"");
    let mut bench = with_program(second, "LAST", "?\"LAST\"");
    assert_eq!(screen(bench.run(30)), "5NEXT");
    assert_eq!(bench.computer.take_outcome(), Some(Outcome::Ended));
}

#[test]
fn a_package_of_every_resource_comes_back() {
    let listing = "IF PACKAGE$!=\"0\" THEN ?PACKAGE$;MEM$:END\nMEM$=\"M\":SAVE \"P\",\"1fffffffffff\":MEM$=\"\":EXEC \"P\"";
    assert_eq!(screen(Bench::start(listing, Setup::default()).run(30)), "1FFFFFFFFFFFM");
}

#[test]
fn wrong_names_raise_errors() {
    for (statement, error) in [
        ("SAVE \"MEM:../X\"", "Illegal function call"),
        ("RENAME \"MEM:A\",\"/B\"", "Illegal function call"),
        ("LOAD \"MEM:\"", "Illegal function call"),
        ("SAVE \"P\",\"1000000000000\"", "Illegal function call"),
        ("SAVE \"MEM:A\",\"1\"", "Illegal function call"),
        ("LOAD \"CHR:A\"", "Illegal resource type"),
        ("EXEC \"MEM:A\"", "Illegal resource type"),
        ("FILES", "Syntax error"),
    ] {
        let report = Bench::start(statement, Setup::default()).run(30).report();
        assert!(report.contains(error), "{statement}: {report}");
    }
}

#[test]
fn the_prompt_saves_lists_loads_and_appends() {
    let mut bench = with_program(Bench::start("?1", Setup { prompt: true, ..Setup::default() }), "TWO", "?2");
    bench.run(5).enter("SAVE \"ONE\":SAVE \"MEM:M\"").enter("NEW").enter("CLS:FILES \"PRG\"");
    assert_eq!(screen(&bench), "PRG:ONE        PRG:TWO\nOK");
    bench.enter("LOAD \"ONE\"").enter("APPEND \"TWO\"").enter("CLS:LOAD \"NONE\":RUN");
    assert_eq!(screen(&bench), "Cannot load PRG:NONE\n1\n2\nOK");
}

#[test]
fn a_saved_program_gives_its_name_and_package_and_other_saves_do_not() {
    check("SAVE \"A\",\"800000001000\":SAVE \"MEM$:B\":?PRGNAME$,PACKAGE$", "A   1000");
}
