//! The two-axis rotation: OCHA2ROT beside the same work in Rust and in Lua, and our own ROTATE.

use crate::timing::{Bench, Job, LUAS, best_of, is_installed, judge, own, shared};
use anyhow::{Result, ensure};
use std::path::Path;

struct Size {
    block: u32,
    columns: u32,
    rows: u32,
    /// What the yardsticks print after this many passes.
    checked_passes: u32,
    checksum: u32,
    /// The most that petit may take, in times the native code's time.
    target: f64,
}

const SIZES: [Size; 2] = [
    Size { block: 8, columns: 32, rows: 12, checked_passes: 1000, checksum: 90047, target: 2.0 },
    Size { block: 1, columns: 256, rows: 192, checked_passes: 100, checksum: 283974, target: 3.0 },
];

enum Contender {
    Petit(Job),
    /// Its command, without the number of passes, and how many to time.
    Yardstick(Job, u32),
}

pub fn run(bench: &Bench) -> Result<()> {
    let rotate = std::fs::read_to_string(own("programs/ROTATE.PRG"))?;
    for Size { block, columns, rows, .. } in SIZES {
        let listing = rotate
            .replace("BLOCK=8:COLUMNS=32:ROWS=12", &format!("BLOCK={block}:COLUMNS={columns}:ROWS={rows}"));
        let seconds = best_of(&[turning(bench, &bench.write("ROTATE.PRG", &listing)?)?], seconds_a_pass)?[0];
        println!("ROTATE {columns}x{rows}: {:.1} µs a pass, {:.0} fps", seconds * 1e6, 1.0 / seconds);
    }
    let (Some(listing), Some(yardsticks)) = (shared("ocha2rot/OCHA2ROT.PRG"), shared("bench")) else {
        return Ok(());
    };
    Job::new("rustc -O -o").file(bench.path("rotate")).file(yardsticks.join("rotate.rs")).measure()?;
    let luas: Vec<&str> = LUAS.into_iter().filter(|lua| is_installed(lua, "-v")).collect();
    let listing = std::fs::read_to_string(listing)?;
    SIZES.iter().try_for_each(|size| compare(bench, size, &listing, &yardsticks, &luas))
}

fn compare(bench: &Bench, size: &Size, listing: &str, yardsticks: &Path, luas: &[&str]) -> Result<()> {
    let Size { block, columns, rows, checked_passes, checksum, target } = *size;
    let listing = listing.replace("KX=8:PX=32:PY=12", &format!("KX={block}:PX={columns}:PY={rows}"));
    ensure!(petit_checksum(bench, &listing, checked_passes)? == checksum, "petit draws another picture");

    let mut contenders = vec![turning(bench, &bench.write("OCHA2ROT.PRG", &listing)?)?];
    let native = (Job::of(bench.path("rotate")), 20 * checked_passes);
    let in_lua = luas.iter().map(|lua| (Job::new(lua).file(yardsticks.join("rotate.lua")), checked_passes));
    for (job, passes) in [native].into_iter().chain(in_lua) {
        let job = job.with(&format!("{block} {columns} {rows}"));
        let output = job.clone().with(&checked_passes.to_string()).measure()?.output;
        ensure!(output.starts_with(&format!("checksum {checksum}\n")), "{job:?} printed {output}");
        contenders.push(Contender::Yardstick(job, passes));
    }
    let times = best_of(&contenders, seconds_a_pass)?;
    println!("\nOCHA2ROT {columns}x{rows}    µs a pass   times native");
    for (name, seconds) in ["petit", "native"].iter().chain(luas).zip(&times) {
        println!("  {name:14} {:10.1} {:10.2}", seconds * 1e6, seconds / times[1]);
    }
    let ratio = times[0] / times[1];
    judge(
        format!("petit takes {ratio:.2} times as long as native code"),
        &format!("at most {target}"),
        ratio <= target,
    );
    if luas.first() == Some(&"luajit") && block > 1 {
        judge(
            format!("petit is {:.2} times as fast as LuaJIT", times[2] / times[0]),
            "faster",
            times[0] < times[2],
        );
    }
    Ok(())
}

/// The whole main loop at full speed, with right held, as the yardsticks turn.
fn turning(bench: &Bench, listing: &Path) -> Result<Contender> {
    let script = bench.write("turn.replay", "1 press RIGHT\n")?;
    Ok(Contender::Petit(
        Job::petit("bench", listing, "--label @LOOP --speed max --frames 16 --input").file(script),
    ))
}

fn seconds_a_pass(contender: &Contender) -> Result<f64> {
    match contender {
        Contender::Petit(job) => Ok(1.0 / job.figure("host_fps")?),
        Contender::Yardstick(job, passes) => {
            Ok(job.clone().with(&passes.to_string()).measure()?.seconds / f64::from(*passes))
        }
    }
}

/// Runs the listing's own `@3DROTATE` on the yardsticks' picture, and sums its two pages as they do.
fn petit_checksum(bench: &Bench, listing: &str, passes: u32) -> Result<u32> {
    // The yardsticks convert degrees with PI(), and not with RAD's finer π.
    let listing = listing.replace("RAD(PA)", "PA*PI()/180").replace("RAD(CA)", "CA*PI()/180");
    let listing = listing.replace("RAD(90-CA)", "(90-CA)*PI()/180");
    let driver = format!(
        "\nGPAGE 1:FOR V=0 TO 191:FOR U=0 TO 255:GPSET U,V,(U*7+V*13)%256:NEXT:NEXT\n\
         FOR PASS=1 TO {passes}:PA=(PA+5)%360:C=PASS%2*2:GOSUB @3DROTATE:NEXT\n\
         SAVE \"GRP0:EVEN\":SAVE \"GRP2:ODD\":END\n@LOOP\n"
    );
    let program = bench.write("SUM.PRG", &listing.replacen("\n@LOOP\n", &driver, 1))?;
    Job::petit("run", program, "--headless --speed max --save-dir").file(bench.path("pages")).measure()?;
    let mut sum = 0;
    for page in ["EVEN", "ODD"] {
        let picture = bench.path("page.png");
        Job::petit("convert", bench.path(&format!("pages/{page}.PTC")), "-o").file(&picture).measure()?;
        let mut colours = vec![0; 256 * 192];
        png::Decoder::new(std::io::Cursor::new(std::fs::read(picture)?))
            .read_info()?
            .next_frame(&mut colours)?;
        sum = colours.iter().fold(sum, |sum, &colour| (sum * 31 + u32::from(colour)) % 1_000_003);
    }
    Ok(sum)
}
