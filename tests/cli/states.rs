//! `--save-state` and `--state`.

use crate::common::Sandbox;

const GAME: &str = "ACLS:BGMPLAY 2:SPSET 0,64,0,0,0,0:SPOFS 0,200,100,500:SPANIM 0,4,7
DIM A(10):FOR I=0 TO 99999:GOSUB @STEP:NEXT
@STEP
A(I%10)=A(I%10)+RND(9):GPSET I%256,A(I%10)%192,I%255:LOCATE 0,0:?I,MAINCNTL,TIME$,BUTTON():RETURN";

#[test]
fn a_resumed_run_ends_as_an_unbroken_one_and_its_script_counts_from_the_state() {
    let sandbox = Sandbox::new();
    sandbox.write("whole", "150 press A").write("rest", "50 press A");
    let whole = sandbox.run(
        GAME,
        &["--frames", "200", "--input", "whole", "--screenshot", "whole.png", "--save-state", "whole.state"],
    );
    sandbox.run(GAME, &["--frames", "100", "--save-state", "half.state"]).success();
    let options = [
        "--state",
        "half.state",
        "--frames",
        "100",
        "--input",
        "rest",
        "--screenshot",
        "rest.png",
        "--save-state",
        "rest.state",
    ];
    assert_eq!(sandbox.run(GAME, &options).success(), whole.success());
    assert!(sandbox.picture("rest.png") == sandbox.picture("whole.png"));
    assert!(
        std::fs::read(sandbox.path("rest.state")).unwrap()
            == std::fs::read(sandbox.path("whole.state")).unwrap()
    );
}

#[test]
fn a_state_holds_its_program_and_its_model() {
    let sandbox = Sandbox::new();
    sandbox.run("VSYNC 9:?\"OLD\"", &["--model", "first", "--frames", "3", "--save-state", "s"]).success();
    assert_eq!(
        sandbox.run("?\"NEW\"", &["--state", "s"]).exits(0, &["its own copy of MAIN runs"]).stdout,
        "OLD\n"
    );
    sandbox.run("", &["--state", "s", "--model", "ja"]).exits(2, &["saved with --model first"]);
}

#[test]
fn what_is_no_state_is_refused() {
    Sandbox::new()
        .write("s", "?1")
        .run("", &["--state", "s"])
        .exits(2, &["cannot start from s", "not a saved state"]);
}

#[test]
fn a_state_of_format_1_goes_on_with_all_that_it_held() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/state-1");
    let sandbox = Sandbox::new();
    sandbox.write("script", "1 type \"KO\"\n1 enter");
    let (program, state) = (format!("{folder}/HOLD.PRG"), format!("{folder}/hold.state"));
    let run = sandbox.petit(&[
        "run",
        &program,
        "--headless",
        "--state",
        &state,
        "--input",
        "script",
        "--text",
        "-",
    ]);
    assert_eq!(run.success(), "AKIKO   2   1.5 ｱｲ  SECOND\n7   99  30  40  1   KEPT\n");
}
