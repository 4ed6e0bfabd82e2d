//! The one rule for outputs: what is never replaced, and where `-` leads.

use crate::common::Sandbox;
use crate::folders::{memory, picture, zip};
use crate::forms::{bytes, petit};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// A program that loads a picture and starts another, which loads a file of its own.
fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("GAME.PRG", "LOAD \"GRP0:GAME\":IF BUTTON() THEN EXEC \"NEXT\"\n?\"HELLO\":BEEP:WAIT 5");
    sandbox.write("NEXT.PRG", "LOAD \"GRP1:MAP\"+STR$(N)").write("script.txt", "1 press B\n1 release B\n");
    picture(&sandbox, "GAME.png", (256, 192), [255, 0, 0]);
    picture(&sandbox, "MAP2.png", (256, 192), [0, 0, 255]);
    sandbox
}

/// Every file below a folder, with its bytes.
fn all_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let held = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => [(path, bytes)].into(),
        Err(_) => all_in(&path),
    };
    paths.flat_map(held).collect()
}

#[track_caller]
fn is_refused(sandbox: &Sandbox, call: &str, cause: &str) {
    let before = all_in(&sandbox.path(""));
    petit(sandbox, call).exits(2, &[cause]);
    assert!(all_in(&sandbox.path("")) == before, "`{call}` changed a file");
}

#[test]
fn no_output_replaces_what_the_program_would_load() {
    let sandbox = project();
    for call in [
        "convert GAME.PRG -o GAME.png --to qr",
        "pack GAME.PRG -o GAME.png --to qr",
        "run GAME.PRG --headless --screenshot GAME.png",
        "run GAME.PRG --headless --screenshot ./MAP2.png",
        "run GAME.PRG --headless --text NEXT.PRG",
        "run GAME.PRG --headless --record NEXT.PRG",
        "run GAME.PRG --headless --audio GAME.PRG",
        "profile GAME.PRG --headless --html NEXT.PRG",
        "check GAME.PRG --json NEXT.PRG",
    ] {
        is_refused(&sandbox, call, "it is an input too");
    }
}

#[test]
fn a_file_whose_name_only_the_run_shows_is_spared_too_and_the_other_outputs_are_written() {
    for option in ["--text", "--record"] {
        let sandbox = Sandbox::new();
        memory(&sandbox, "Q.PTC", "Q", "MINE");
        let before = bytes(&sandbox, "Q.PTC");
        sandbox.write("A.PRG", "LOAD \"MEM:\"+CHR$(81)");
        let call = format!("run A.PRG --headless {option} Q.PTC --screenshot shot.png");
        petit(&sandbox, &call).exits(2, &["cannot write Q.PTC"]);
        assert!(bytes(&sandbox, "Q.PTC") == before && sandbox.path("shot.png").exists());
    }
}

#[test]
fn no_output_replaces_what_the_command_reads() {
    let sandbox = project();
    sandbox.write("game.zip", zip(&[("A.PRG", b"?1")]));
    petit(&sandbox, "profile GAME.PRG --headless --json b.json").success();
    petit(&sandbox, "run GAME.PRG --headless --frames 2 --save-state a.state").success();
    for call in [
        "profile GAME.PRG --headless --compare b.json --html b.json",
        "run GAME.PRG --headless --input script.txt --record script.txt",
        "run GAME.PRG --headless --state a.state --text a.state",
        "run game.zip --headless --text game.zip",
        "pack game.zip -o game.zip",
    ] {
        is_refused(&sandbox, call, "it is an input too");
    }
}

#[test]
fn a_refused_call_changes_nothing() {
    let sandbox = project();
    sandbox.write("old.txt", "mine").write("old.wav", "mine").write("locked.txt", "mine");
    let mut locked = fs::metadata(sandbox.path("locked.txt")).unwrap().permissions();
    locked.set_readonly(true);
    fs::set_permissions(sandbox.path("locked.txt"), locked).unwrap();
    for (options, cause) in [
        ("--record old.txt --audio old.wav --soundfont script.txt", "SoundFont"),
        ("--record new.txt --audio new.wav --soundfont script.txt", "SoundFont"),
        ("--record old.txt --text locked.txt", "read-only"),
        ("--record locked.txt", "read-only"),
        ("--record old.txt --text ./old.txt", "a file each"),
        ("--text new.txt --screenshot new.txt", "a file each"),
        ("--record old.txt --screenshot absent/shot.png", "folder does not exist"),
        ("--record old.txt --text .", "it is a folder"),
    ] {
        is_refused(&sandbox, &format!("run GAME.PRG --headless {options}"), cause);
    }
    is_refused(&sandbox, "convert GAME.PRG -o locked.txt", "read-only");
}

#[test]
fn a_dash_is_standard_output_for_every_output() {
    let sandbox = project();
    let calls = ["--text", "--screenshot", "--record", "--audio", "--save-state"]
        .map(|option| format!("run GAME.PRG --headless {option}"));
    for call in calls
        .iter()
        .map(String::as_str)
        .chain(["convert GAME.PRG --name G --to sd -o", "pack GAME.PRG --to zip -o"])
    {
        petit(sandbox.write("out", "an earlier output"), &format!("{call} out")).success();
        let piped = sandbox.command().args(call.split(' ')).arg("-").output().unwrap();
        assert!(piped.status.success() && !sandbox.path("-").exists(), "{call}");
        // A state holds the time at which it was written.
        let compared = if call.ends_with("state") { 8 } else { usize::MAX };
        assert!(
            piped.stdout.iter().take(compared).eq(bytes(&sandbox, "out").iter().take(compared)),
            "{call}"
        );
    }
}

#[cfg(unix)]
#[test]
fn what_the_shell_has_opened_is_added_to() {
    let sandbox = project();
    for ending in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
        sandbox.write("log", "earlier\n");
        let script = format!("exec \"$0\" run GAME.PRG --headless --screenshot /dev/null --text {ending}");
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(sandbox.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_petit")]);
        assert!(shell.output().unwrap().status.success());
        let log = sandbox.read("log");
        assert!(log.starts_with("earlier\n") && log.trim_end().ends_with("HELLO"), "{ending}: {log}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_hide_an_input() {
    let sandbox = project();
    std::os::unix::fs::symlink("GAME.png", sandbox.path("shot.png")).unwrap();
    is_refused(&sandbox, "run GAME.PRG --headless --screenshot shot.png", "it is an input too");
}

#[test]
fn no_file_is_named_as_a_device_of_windows() {
    let sandbox = Sandbox::new();
    sandbox.write("A.PRG", "?1").write("out/.keep", "");
    petit(&sandbox, "convert A.PRG --name CON -o codes.png --to qr").success();
    petit(&sandbox, "convert codes.png -o out").success();
    petit(&sandbox, "unpack codes.png -o out").success();
    assert_eq!(crate::folders::names_in(&sandbox, "out"), [".keep", "CON-PRG.PRG", "CON-PRG.PTC"]);
}
