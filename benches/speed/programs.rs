//! Small programs beside the same programs in Lua. Each time is that of the whole process.

use crate::timing::{Bench, Job, LUAS, best_of, geometric_mean, is_installed, judge, own, shared};
use anyhow::{Result, ensure};
use std::path::Path;

/// A name, and what it prints in BASIC and in Lua.
type Program = (&'static str, &'static str, &'static str);

pub const OWN: [Program; 3] =
    [("collatz", "144", "144"), ("life", "26007", "26007"), ("cipher", "205380", "205380")];
/// The Lua version of mandel works in floating point.
pub const SHARED: [Program; 5] = [
    ("loop", "948", "948"),
    ("sieve", "391156", "391156"),
    ("gosub", "67", "67"),
    ("strings", "3245", "3245"),
    ("mandel", "78336", "76995"),
];

pub fn run(_: &Bench) -> Result<()> {
    let luas: Vec<&str> = LUAS.into_iter().filter(|lua| is_installed(lua, "-v")).collect();
    if let Some(folder) = shared("bench") {
        compare(&folder, &SHARED, &luas)?;
    }
    compare(&own("benches/programs"), &OWN, &luas)
}

fn compare(folder: &Path, programs: &[Program], luas: &[&str]) -> Result<()> {
    let heads: String = luas.iter().map(|lua| format!("{lua:>14}")).collect();
    println!("{:10}{:>10}{heads}   (Lua in times petit's time)", "", "petit ms");
    // Over the better of the two plain interpreters.
    let mut leads = Vec::new();
    for &(name, in_basic, in_lua) in programs {
        let petit = Job::petit("run", folder.join(format!("{name}.PRG")), "--headless --speed max --text -");
        let in_each_lua =
            luas.iter().map(|lua| (Job::new(lua).file(folder.join(format!("{name}.lua"))), in_lua));
        let contenders: Vec<(Job, &str)> = [(petit, in_basic)].into_iter().chain(in_each_lua).collect();
        let times = best_of(&contenders, |(job, checksum)| {
            let measured = job.measure()?;
            ensure!(measured.output.trim() == *checksum, "{job:?} printed {}", measured.output);
            Ok(measured.seconds)
        })?;
        let ratios: Vec<f64> = times[1..].iter().map(|time| time / times[0]).collect();
        println!(
            "{name:10}{:10.1}{}",
            times[0] * 1e3,
            ratios.iter().map(|ratio| format!("{ratio:14.2}")).collect::<String>()
        );
        leads.extend(
            luas.iter()
                .zip(ratios)
                .filter(|(lua, _)| **lua != "luajit")
                .map(|(_, ratio)| ratio)
                .reduce(f64::min),
        );
    }
    if let Some(least) = leads.iter().copied().reduce(f64::min) {
        let mean = geometric_mean(&leads);
        judge(format!("least lead over the better interpreter: {least:.2}"), "above 1", least > 1.0);
        judge(format!("geometric mean of the leads: {mean:.2}"), "at least 1.5", mean >= 1.5);
    }
    Ok(())
}
