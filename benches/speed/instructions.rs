//! Machine instructions, as valgrind counts them. Unlike times, they do not depend on what else runs.

use crate::programs::{OWN, SHARED};
use crate::timing::{Bench, Job, is_installed, judge, own, shared};
use anyhow::{Context, Result};
use std::path::Path;

/// A block's side, the columns and rows of blocks, and the passes to count.
const ROTATIONS: [[u64; 4]; 2] = [[8, 32, 12, 200], [1, 256, 192, 2]];
const TARGET_FOR_A_CELL: u64 = 185;

pub fn run(bench: &Bench) -> Result<()> {
    if !is_installed("valgrind", "--version") {
        return Ok(());
    }
    if let Some(listing) = shared("ocha2rot/OCHA2ROT.PRG") {
        rotation(bench, &std::fs::read_to_string(listing)?)?;
    }
    // By frame 20 it has set itself up, and draws the finest picture.
    let race = |frames| count(bench, &own("programs/RACE.PRG"), &format!("--speed 1000 --frames {frames}"));
    println!("RACE: {:.1} million a frame", (race(40)? - race(20)?) as f64 / 20e6);

    let starting = count(bench, &bench.write("NOTHING.PRG", "END")?, "")?;
    for (folder, programs) in [(shared("bench"), &SHARED[..]), (Some(own("benches/programs")), &OWN[..])] {
        let Some(folder) = folder else { continue };
        for (name, ..) in programs {
            let all = count(bench, &folder.join(format!("{name}.PRG")), "--speed 100000")?;
            println!("{name}: {:.0} million", (all - starting) as f64 / 1e6);
        }
    }
    Ok(())
}

/// The whole main loop with right held, for each block that it draws.
fn rotation(bench: &Bench, listing: &str) -> Result<()> {
    let options =
        format!("--speed 1000 --input {}", bench.write("turn.replay", "1 press RIGHT\n")?.display());
    for [block, columns, rows, passes] in ROTATIONS {
        let sized = listing.replace("KX=8:PX=32:PY=12", &format!("KX={block}:PX={columns}:PY={rows}"));
        let after = |passes: u64| {
            let ending = sized
                .replace("GOTO @LOOP", &format!("PASSES=PASSES+1:IF PASSES<{passes} GOTO @LOOP ELSE END"));
            count(bench, &bench.write("OCHA2ROT.PRG", &ending)?, &format!("{options} --frames 999"))
        };
        let each = (after(passes / 2 + passes)? - after(passes / 2)?) / (passes * columns * rows);
        let figure = format!("OCHA2ROT {columns}x{rows}: {each} a cell");
        judge(figure, &format!("at most {TARGET_FOR_A_CELL}"), each <= TARGET_FOR_A_CELL);
    }
    Ok(())
}

fn count(bench: &Bench, program: &Path, options: &str) -> Result<u64> {
    // When it chases branches, valgrind also counts some instructions that were jumped over.
    let valgrind = Job::new("valgrind --tool=cachegrind --cache-sim=no --vex-guest-chase=no --log-fd=1")
        .file(format!("--cachegrind-out-file={}", bench.path("counts").display()));
    let petit = valgrind.file(env!("CARGO_BIN_EXE_petit")).with("run").file(program);
    let log = petit.with("--headless --seed 1").with(options).measure()?.output;
    let line = log.lines().find_map(|line| line.split_once("refs:")).context("valgrind gave no count")?;
    Ok(line.1.trim().replace(',', "").parse()?)
}
