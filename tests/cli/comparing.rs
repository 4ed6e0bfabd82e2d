//! `--passes`, and the fairness of `petit profile --compare`.

use serde_json::Value;

use crate::common::Sandbox;

/// A title that waits for a name and a press, and then a game in which A opens a dearer scene.
/// It never waits for the screen, so a faster version makes more passes by the time of each press.
const GAME: &str = "INPUT N$\n@TITLE\nR=RND(99):IF BTRIG()==0 GOTO @TITLE\n@LOOP\nB=BUTTON():K$=K$+INKEY$()\n\
    IF B AND 8 THEN X=X+1\nIF TCHST THEN Y=TCHY\nIF B AND 16 THEN S=1\nFOR I=1 TO 3000:NEXT\nIF S THEN GOSUB @BOSS\n\
    LOCATE 0,2:?N$,R,X,Y,K$\nGOTO @LOOP\n@BOSS\nFOR I=1 TO 3000:NEXT:RETURN";
const SCRIPT: &str = "1 type \"AK\"\n9 enter\n30 press B\n31 release B\n100 press RIGHT\n160 release RIGHT\n\
    170 type \"ZZQ\"\n200 touch 9 77\n230 lift\n400 press A\n420 release A";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("OLD.PRG", GAME).write("NEW.PRG", GAME.replacen("3000", "2000", 1)).write("play", SCRIPT);
    sandbox
}

fn profile(sandbox: &Sandbox, program: &str, options: &str) -> String {
    let options: Vec<&str> = options.split(' ').collect();
    let table = sandbox.petit(&[&["profile", program, "--headless"], &options[..]].concat()).success();
    table.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn passes_end_the_run_at_the_head_of_the_loop() {
    let sandbox = Sandbox::new();
    // Hundreds of passes in a frame, and more frames than a run has by default.
    for (listing, passes) in
        [("@L\nN=N+1:LOCATE 0,0:?N\nGOTO @L", "777"), ("@L\nN=N+1:LOCATE 0,0:?N\nWAIT 60:GOTO @L", "90")]
    {
        sandbox.write("MAIN.PRG", listing);
        for (command, place) in [("profile", "/lines/0/count"), ("bench", "/passes")] {
            let call =
                [command, "MAIN.PRG", "--headless", "--passes", passes, "--json", "-", "--text", "text"];
            let report: Value = serde_json::from_str(&sandbox.petit(&call).success()).unwrap();
            assert_eq!(
                [report.pointer(place).unwrap().to_string(), sandbox.read("text").trim().to_owned()],
                [passes; 2]
            );
        }
    }
    let table = profile(&sandbox, "MAIN.PRG", "--passes 9 --frames 200");
    assert!(table.contains("ended after 3 of the 9 passes"), "{table}");
    sandbox.petit(&["profile", "MAIN.PRG", "--passes", "0"]).exits(2, &["--passes"]);
}

#[test]
fn with_passes_a_faster_program_plays_the_same_game() {
    for more in ["", " --from 120"] {
        let (sandbox, options) = (sandbox(), format!("--input play --passes 150{more}"));
        profile(&sandbox, "OLD.PRG", &format!("{options} --json old.json --text old.txt"));
        let table = profile(&sandbox, "NEW.PRG", &format!("{options} --compare old.json --text new.txt"));
        assert!(sandbox.read("old.txt").contains("77  ZZQ"), "{}", sandbox.read("old.txt"));
        assert_eq!(sandbox.read("old.txt"), sandbox.read("new.txt"));
        for words in ["did the same work", "followed the passes", "pictures are the same", "ms in @LOOP"] {
            assert!(table.contains(words), "{words}: {table}");
        }
        assert!(!table.contains("ms in @BOSS"), "{table}");
    }
}

#[test]
fn runs_that_did_different_work_are_told_apart() {
    let sandbox = sandbox();
    profile(&sandbox, "OLD.PRG", "--input play --frames 600 --json old.json");
    let table = profile(&sandbox, "NEW.PRG", "--input play --frames 600 --compare old.json");
    for words in [
        "did different work",
        "same --passes",
        "timed in frames",
        "differ, within rows 16 to 23 of the upper screen.",
    ] {
        assert!(table.contains(words), "{words}: {table}");
    }
    sandbox.write("other", SCRIPT.replace("press A", "press X"));
    profile(&sandbox, "OLD.PRG", "--input play --passes 150 --json old.json");
    let table = profile(&sandbox, "OLD.PRG", "--input other --passes 150 --compare old.json");
    assert!(table.contains("visits: @BOSS") && table.contains("not have the same replay script"), "{table}");
}

#[test]
fn an_unchanged_program_shows_no_change() {
    let sandbox = sandbox();
    for options in ["--input play --passes 150", "--input play"] {
        profile(&sandbox, "OLD.PRG", &format!("{options} --json old.json"));
        let table = profile(&sandbox, "OLD.PRG", &format!("{options} --compare old.json"));
        for words in
            [" 0 0% fps on a DSi", " 0 0% ms of work a pass", " 0 0% ms of work in all The runs did the same"]
        {
            assert!(table.contains(words), "{words}: {table}");
        }
    }
}
