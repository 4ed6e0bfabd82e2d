//! A signal ends a run as closing the window does.

#![cfg(unix)]

use std::process::Command;

use crate::common::{Background, Sandbox, eventually};

/// It saves a file, to show that it has begun, and never ends its second frame.
const ENDLESS: &str = "?\"BEGUN\":SAVE \"MEM:UP\":WAIT 1\n@L\nC=!C:GPAINT 1,1,C+1:GOTO @L";

pub fn send(signal: &str, petit: &Background) {
    assert!(Command::new("kill").args([signal, &petit.0.id().to_string()]).status().unwrap().success());
}

#[test]
fn every_output_is_written_after_ctrl_c_term_and_hup() {
    for signal in ["-INT", "-TERM", "-HUP"] {
        let sandbox = Sandbox::new();
        sandbox.write("MAIN.PRG", ENDLESS);
        let arguments = "profile MAIN.PRG --headless --label @L --speed 1000000 --save-dir saves \
            --json p.json --text out --screenshot s.png --audio a.wav --record script";
        let petit = Background::start(
            &sandbox,
            sandbox.command().args(arguments.split_whitespace()).stdout(std::process::Stdio::null()),
        );
        eventually("the save", || sandbox.path("saves/UP.PTC").exists());
        send(signal, &petit);
        assert_eq!(petit.status(), Some(0), "{}", sandbox.read("stderr"));
        assert_eq!(sandbox.read("out"), "BEGUN\n");
        assert!(sandbox.read("p.json").parse::<serde_json::Value>().unwrap()["frames"].as_u64() >= Some(1));
        assert!(sandbox.read("script").ends_with(" end\n"));
        assert_eq!(sandbox.picture("s.png").0.dimensions(), (256, 384));
        assert!(hound::WavReader::open(sandbox.path("a.wav")).unwrap().duration() > 0);
        assert_eq!(
            std::fs::read_dir(sandbox.path("saves"))
                .unwrap()
                .flatten()
                .filter(|file| file.metadata().unwrap().len() > 0)
                .count(),
            1
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn one_failed_output_loses_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("MAIN.PRG", "?1:WAIT 200");
    let arguments = "profile MAIN.PRG --headless --audio /dev/full --text /dev/full --json /dev/full --screenshot s.png --folded f";
    sandbox.petit(&arguments.split(' ').collect::<Vec<_>>()).exits(2, &["/dev/full"]);
    assert!(sandbox.path("s.png").exists() && sandbox.read("f").contains("MAIN"));
}
