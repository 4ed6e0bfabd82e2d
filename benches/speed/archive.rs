//! Whole real programs: those under the folders that `PETIT_ARCHIVE` lists, with buttons tapped in turn.

use crate::timing::{Bench, FRAME_SECONDS, Job, best_times, judge, median};
use anyhow::{Context, Result};
use serde_json::Value;
use std::path::{Path, PathBuf};

/// A program that is still running at the end of a play. One that ends early would flatter a figure.
pub struct Played {
    pub program: PathBuf,
    script: PathBuf,
    frames: u32,
    pub profile: Value,
}

impl Played {
    pub fn job(&self, subcommand: &str) -> Job {
        let options = format!("--headless --frames {} --input", self.frames);
        Job::petit(subcommand, &self.program, &options).file(&self.script)
    }
}

pub fn run(bench: &Bench) -> Result<()> {
    const FRAMES: u32 = 3600;
    let Some(programs) = play(bench, FRAMES)? else { return Ok(()) };
    let speed = |played: Played| Ok(f64::from(FRAMES) * FRAME_SECONDS / best_times(&[played.job("run")])?[0]);
    let mut speeds: Vec<f64> = programs.map(speed).collect::<Result<_>>()?;
    let median = median(&mut speeds).context("no program ran for a minute")?;
    let figure = format!(
        "{} programs ran the whole minute: median {median:.0} times real time, slowest {:.0}",
        speeds.len(),
        speeds[0]
    );
    judge(figure, "a median of 1,000", median >= 1000.0);
    Ok(())
}

/// The programs that last so many frames, or `None` without an archive.
pub fn play(bench: &Bench, frames: u32) -> Result<Option<impl Iterator<Item = Played>>> {
    let Some(folders) = std::env::var_os("PETIT_ARCHIVE") else {
        println!("skipped: PETIT_ARCHIVE does not list any folders of programs");
        return Ok(None);
    };
    let mut programs = Vec::new();
    std::env::split_paths(&folders).try_for_each(|folder| find_programs(&folder, &mut programs))?;
    programs.sort();
    let tap =
        |(frame, button): (u32, &str)| format!("{frame} press {button}\n{} release {button}\n", frame + 10);
    let buttons = ["A", "RIGHT", "START", "UP", "A", "LEFT", "B", "DOWN"].into_iter().cycle();
    let script =
        bench.write("taps.replay", &(60..frames).step_by(20).zip(buttons).map(tap).collect::<String>())?;
    Ok(Some(programs.into_iter().filter_map(move |program| {
        let played = Played { program, script: script.clone(), frames, profile: Value::Null };
        let profile = played.job("profile").figures().ok()?;
        (profile["frames"] == frames).then_some(Played { profile, ..played })
    })))
}

fn find_programs(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if path.is_dir() {
            find_programs(&path, found)?;
        } else if path.extension().is_some_and(|extension| extension == "PTC")
            && std::fs::read(&path)?.get(44..48) == Some(b"RPRG")
        {
            found.push(path);
        }
    }
    Ok(())
}
