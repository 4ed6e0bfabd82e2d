//! This build beside another, to see what a change costs or gains.

use crate::programs::OWN;
use crate::timing::{Bench, Job, own, paired_ratio};
use anyhow::Result;
use std::path::PathBuf;

pub fn run(_: &Bench) -> Result<()> {
    let Some(other) = std::env::var_os("PETIT_OTHER") else {
        println!("skipped: PETIT_OTHER does not name another build");
        return Ok(());
    };
    let built_in = ["ROTATE", "ROTATEBG", "MODE7"].map(|name| (name, PathBuf::from(name)));
    let small = OWN.map(|(name, ..)| (name, own(&format!("benches/programs/{name}.PRG"))));
    for (name, program) in built_in.into_iter().chain(small) {
        let options = "--headless --frames 100000";
        let theirs = Job::of(&other).with("run").file(&program).with(options);
        let ratio = paired_ratio(&theirs, &Job::petit("run", &program, options), 15)?;
        println!("{name}: this build takes {ratio:.3} times as long as the other");
    }
    Ok(())
}
