//! `cargo bench`: petit beside native code and Lua, and against its other targets.
//!
//! Every time is CPU time, from rounds in which the contenders take turns. `cargo bench -- NAME...`
//! runs some of the sections. A wrong checksum is an error; a missed target is only marked, as timings vary.

mod archive;
mod builds;
mod codes;
mod instructions;
mod machine;
mod profiler;
mod programs;
mod rotation;
mod timing;

use anyhow::{Result, ensure};
use std::process::Command;
use timing::Bench;

type Section = fn(&Bench) -> Result<()>;

const SECTIONS: [(&str, Section); 11] = [
    ("rotation", rotation::run),
    ("programs", programs::run),
    ("instructions", instructions::run),
    ("loading", machine::loading),
    ("codes", codes::run),
    ("drawing", machine::drawing),
    ("sound", machine::sound),
    ("window", machine::window),
    ("archive", archive::run),
    ("profiler", profiler::run),
    ("builds", builds::run),
];

fn main() -> Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, section) in SECTIONS {
        if wanted == [name] {
            println!("\n== {name}");
            section(&Bench::new()?)?;
        } else if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            // A child's peak memory starts at its parent's, so each section gets a fresh process.
            ensure!(Command::new(std::env::current_exe()?).arg(name).status()?.success(), "{name} failed");
        }
    }
    Ok(())
}
