//! Windows gives the main thread 1 MB of stack. Every command must run in half of that.

#![cfg(unix)]

use std::process::Command;

use crate::common::{Run, Sandbox};

/// The binary under that limit, ready to be given arguments.
pub fn with_small_stack(sandbox: &Sandbox) -> Command {
    let plain = sandbox.command();
    let mut command = Command::new("sh");
    command
        .args(["-c", "ulimit -s 512 && exec \"$0\" \"$@\""])
        .arg(plain.get_program())
        .current_dir(sandbox.path(""));
    for (name, value) in plain.get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command
}

#[test]
fn every_command_runs_in_512_kb() {
    let sandbox = Sandbox::new();
    let deep = format!("A={}1{}", "(".repeat(9999), ")".repeat(9999));
    let listing = "LOAD \"GRP0:OCHAMRCT\",0:SAVE \"GRP0:G\":SAVE \"BGU0:C\":SAVE \"SCU0:S\":BGMPLAY 1:TALK \"ｱｲ\":GPAINT 1,1,5\n@L\nWAIT 1:GOTO @L\n";
    sandbox.write("MAIN.PRG", listing).write("DEEP.PRG", deep);
    for (call, status) in [
        (
            "run MAIN.PRG --headless --frames 30 --save-dir saves --screenshot s.png --audio a.wav --save-state state",
            0,
        ),
        ("run MAIN.PRG --headless --frames 3 --state state", 0),
        ("run DEEP.PRG --headless", 1),
        ("check DEEP.PRG", 1),
        ("check MAIN.PRG", 0),
        ("bench MAIN.PRG --frames 60", 0),
        ("profile MAIN.PRG --headless --frames 60 --html p.html --json p.json", 0),
        ("convert MAIN.PRG -o codes.png --to qr", 0),
        ("list codes.png", 0),
        ("convert saves/G.PTC -o g.png", 0),
        ("convert saves/C.PTC -o c.png", 0),
        ("convert g.png -o G2.PTC --palette P.PTC", 0),
        ("info saves/S.PTC G2.PTC codes.png", 0),
        ("art SPU0 -o art.png", 0),
        ("help GFILL", 0),
        ("completions bash", 0),
    ] {
        Run::from(with_small_stack(&sandbox).args(call.split(' ')).output().unwrap()).exits(status, &[]);
    }
}
