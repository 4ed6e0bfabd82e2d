//! Reading QR codes beside `zbarimg`, and a picture that only looks like them.

use crate::timing::{Bench, Job, best_of, best_times, is_installed, judge, measure};
use anyhow::{Result, ensure};
use image::imageops::{self, FilterType};
use image::{GrayImage, Luma};
use std::fs;
use std::path::PathBuf;

const CODES: u32 = 55;

pub fn run(bench: &Bench) -> Result<()> {
    loose_codes(bench)?;
    tiled_picture(bench)
}

fn loose_codes(bench: &Bench) -> Result<()> {
    if !is_installed("zbarimg", "--version") {
        return Ok(());
    }
    let (program, images) = publish(bench)?;
    let back = bench.path("BACK.PRG");
    let ours = Job::petit("convert", bench.path("loose"), "-o").file(&back);
    let theirs = images.iter().fold(Job::new("zbarimg --nodbus -q --xml"), Job::file);
    let times =
        best_of(&[ours, theirs], |job| Ok(measure(job.command().env("RAYON_NUM_THREADS", "1"))?.seconds))?;
    ensure!(fs::read(back)? == fs::read(program)?, "the codes gave another program");
    let figure = format!("{CODES} loose codes on one core: {:.2} s, and zbarimg {:.2} s", times[0], times[1]);
    judge(figure, "faster than zbarimg", times[0] < times[1]);
    Ok(())
}

/// A program of noise, and each of its codes as a PNG of five pixels a module with a border of eight modules.
fn publish(bench: &Bench) -> Result<(PathBuf, Vec<PathBuf>)> {
    let mut random = fastrand::Rng::with_seed(1);
    let line = |_| format!("'{}\n", String::from_iter((0..98).map(|_| random.alphanumeric())));
    let program = bench.write("NOISE.PRG", &String::from_iter((0..455).map(line)))?;
    Job::petit("convert", &program, "--to qr -o").file(bench.path("sheet.png")).measure()?;
    let sheet = image::open(bench.path("sheet.png"))?.into_luma8();
    fs::create_dir(bench.path("loose"))?;
    let save = |number: u32| {
        let code = imageops::crop_imm(&sheet, number % 5 * 234 + 20, number / 5 * 234 + 20, 194, 194);
        let mut image = GrayImage::from_pixel(565, 565, Luma([255]));
        imageops::replace(&mut image, &imageops::resize(&*code, 485, 485, FilterType::Nearest), 40, 40);
        let path = bench.path(&format!("loose/{number}.png"));
        image.save(&path)?;
        Ok(path)
    };
    Ok((program, (0..CODES).map(save).collect::<Result<_>>()?))
}

/// Each 8x8 square is framed as the corner of a code is.
fn tiled_picture(bench: &Bench) -> Result<()> {
    let ring = |at: u32| (at % 8).abs_diff(3);
    let level = |x, y| Luma([if matches!(ring(x).max(ring(y)), 0 | 1 | 3) { 0 } else { 255 }]);
    GrayImage::from_fn(256, 192, level).save(bench.path("TILED.png"))?;
    let program = bench.write("LOAD.PRG", "LOAD \"GRP0:TILED\",FALSE:PRINT RESULT")?;
    let job = Job::petit("run", &program, "--headless --text -");
    ensure!(job.measure()?.output == "1\n", "the picture did not load");
    let seconds = best_times(&[job])?[0];
    judge(format!("LOAD of a tiled picture: {seconds:.3} s"), "under 0.2 s", seconds < 0.2);
    Ok(())
}
