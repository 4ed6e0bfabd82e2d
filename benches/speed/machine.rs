//! What is not the VM: loading, the compositor, the synthesiser and the window.

use crate::timing::{Bench, FRAME_SECONDS, Job, best_of, best_times, is_installed, judge, measure, own};
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;

/// The instruments of eight channels. Two tracks play them, without a rest.
const BANDS: [(&str, [u8; 8]); 4] = [
    ("mixed", [0, 25, 33, 48, 56, 73, 4, 147]),
    ("pianos", [0; 8]),
    ("guitars", [30; 8]),
    ("choirs", [52; 8]),
];

/// The whole process, for a listing that ends on its first line.
pub fn loading(bench: &Bench) -> Result<()> {
    let line = |n: u32| match n % 10 {
        0 => format!("@PART{n}\n"),
        1 => format!("FOR I=0 TO N-1:MAP(I,{})=MAP(I,0)*2+{n}/7:NEXT\n", n % 64),
        2 => format!("DATA {n},12,&HFF,\"TEXT\",-3.5,0,0,1\n"),
        3 => format!("LOCATE 2,3:PRINT \"SCORE {}\";V{};MID$(NAME$,I,1)\n", n % 3000, n % 900),
        _ => format!(
            "IF V{}>{n}/3 AND B AND 16 THEN SPOFS 1,X+DX*2,Y-1:GOSUB @PART{} ELSE X=X+1\n",
            n % 900,
            n / 10 * 10
        ),
    };
    let job = |lines: u32| -> Result<Job> {
        let listing: String = ["END\n".to_owned()].into_iter().chain((0..lines - 1).map(line)).collect();
        Ok(Job::petit("run", bench.write(&format!("L{lines}.PRG"), &listing)?, "--headless"))
    };
    let times = best_times(&[job(1)?, job(9999)?, job(99_990)?])?;
    let (frames, growth) = (times[1] / FRAME_SECONDS, (times[2] - times[0]) / (times[1] - times[0]));
    println!("start-up alone: {:.1} ms", times[0] * 1e3);
    judge(
        format!("9,999 lines: {:.1} ms, {frames:.2} frames", times[1] * 1e3),
        "under 3 frames",
        frames < 3.0,
    );
    judge(format!("ten times the lines: {growth:.1} times the time"), "about 10", growth < 13.0);
    Ok(())
}

pub fn drawing(_: &Bench) -> Result<()> {
    let job = Job::petit("bench", own("benches/programs/layers.PRG"), "--frames 240");
    let milliseconds = best_of(&[job], |job| job.figure("draw_ms"))?[0];
    let share = milliseconds / 10.0 / FRAME_SECONDS;
    judge(
        format!("every layer and 200 sprites: {milliseconds:.2} ms, {share:.1}% of a frame"),
        "under 5%",
        share < 5.0,
    );
    Ok(())
}

/// The whole process, with the sequencer and the writing of the WAV file.
pub fn sound(bench: &Bench) -> Result<()> {
    const FRAMES: f64 = 1800.0;
    for (name, instruments) in BANDS {
        let channel =
            |(channel, instrument): (usize, u8)| format!(":{channel}@{instrument}O{}[CEGE]", 3 + channel % 3);
        let mml: String = instruments.into_iter().enumerate().map(channel).collect();
        let listing = format!("BGMSET 128,\"{mml}\"\nBGMPLAY 0,128:BGMPLAY 1,128\nWAIT {FRAMES}\n");
        let job = Job::petit("run", bench.write("BAND.PRG", &listing)?, "--headless --audio")
            .file(bench.path("band.wav"));
        let speed = FRAMES * FRAME_SECONDS / best_times(&[job])?[0];
        judge(format!("16 voices, {name}: {speed:.0} times real time"), "at least 60", speed >= 60.0);
    }
    Ok(())
}

/// Ten seconds of a real window, on a display of its own.
pub fn window(_: &Bench) -> Result<()> {
    const FRAMES: f64 = 600.0;
    if !is_installed("Xvfb", "-help") {
        return Ok(());
    }
    let mut server = Job::new("Xvfb -displayfd 1 -nolisten tcp -noreset").command().spawn()?;
    let number =
        BufReader::new(server.stdout.take().context("no pipe")?).lines().next().context("no display")??;
    let programs = [("ROTATE", PathBuf::from("ROTATE")), ("every layer", own("benches/programs/layers.PRG"))];
    let judged = programs.into_iter().try_for_each(|(name, program)| {
        let mut command = Job::petit("run", program, &format!("--mute --frames {FRAMES}")).command();
        let run = measure(command.env("DISPLAY", format!(":{number}")).env_remove("WAYLAND_DISPLAY"))?;
        let (load, megabytes) = (100.0 * run.seconds / (FRAMES * FRAME_SECONDS), run.peak_bytes as f64 / 1e6);
        let figure = format!("{name}: {load:.1}% of a core, {megabytes:.0} MB");
        judge(figure, "under 15% and 50 MB", load < 15.0 && megabytes < 50.0);
        Ok(())
    });
    server.kill()?;
    server.wait()?;
    judged
}
