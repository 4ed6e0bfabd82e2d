//! This build beside another, to see what a change costs or gains.
//!
//! Both get the same listings, at speeds where the work does not depend on the DSi clock's costs.

use crate::programs::{OWN, SHARED};
use crate::timing::{Bench, Job, own, paired_ratio, shared};
use anyhow::Result;
use std::path::Path;

/// Programs that wait for the next frame in every pass, and how many frames to run.
const PACED: [(&str, u32); 4] = [("ROTATE", 20_000), ("ROTATEBG", 20_000), ("MODE7", 20_000), ("RACE", 600)];

pub fn run(_: &Bench) -> Result<()> {
    let Some(other) = std::env::var_os("PETIT_OTHER") else {
        println!("skipped: PETIT_OTHER does not name another build");
        return Ok(());
    };
    let compare = |folder: &Path, name: &str, options: &str| -> Result<()> {
        let (program, options) =
            (folder.join(format!("{name}.PRG")), format!("--headless --seed 1 {options}"));
        let theirs = Job::of(&other).with("run").file(&program).with(&options);
        let ratio = paired_ratio(&theirs, &Job::petit("run", &program, &options), 15)?;
        println!("{name}: this build takes {ratio:.3} times as long as the other");
        Ok(())
    };
    for (name, frames) in PACED {
        compare(&own("programs"), name, &format!("--speed 1000 --frames {frames}"))?;
    }
    for (folder, programs) in [(shared("bench"), &SHARED[..]), (Some(own("benches/programs")), &OWN[..])] {
        let Some(folder) = folder else { continue };
        for (name, ..) in programs {
            compare(&folder, name, "--speed max")?;
        }
    }
    Ok(())
}
