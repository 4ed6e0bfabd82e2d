//! `petit convert`: any file to any form that can hold it.

mod input;
mod output;

use crate::app::disk;
use crate::app::disk::read::{self, shown};
use crate::desktop::terminal;
use crate::files::{Kind, Name, Resource};
use anyhow::{Result, bail, ensure};
use encoding_rs::Encoding;
use input::Input;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  petit convert GAME.PRG -o GAME.PTC                        a listing, for the DSi's SD card
  petit convert GAME.PRG -o GAME.png --to qr                a listing, as a QR sheet
  petit convert scans/ -o GAME.PRG                          QR codes, as a listing
  petit convert photo.jpg -o MAP.PTC --palette MAPCOL.PTC   a picture, as a GRP and its COL
  petit convert MAP.PTC -o map.png --palette MAPCOL.PTC     and back")]
pub struct Args {
    /// A file in any form or a built-in program; or several images, or a folder of them, with QR codes
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,

    /// The file to write: .PTC (SD file), .PRG (text) or .png (picture); or a folder for several QR sets
    #[arg(short, long, value_name = "OUTPUT")]
    output: PathBuf,

    /// What to write, whatever the output's extension
    #[arg(long, value_name = "FORM")]
    to: Option<Target>,

    /// What an image is [default: a QR sheet if any code is found in it]
    #[arg(long, value_name = "FORM")]
    from: Option<ImageIs>,

    /// The name inside the new file [default: the input's, or else the output's file name]
    #[arg(long, value_parser = parse_name)]
    name: Option<Name>,

    /// What a picture becomes: grp (default), chr or col. mem makes a MEM of text. Among QR sets, picks one
    #[arg(long = "type", value_name = "TYPE", value_parser = parse_kind)]
    kind: Option<Kind>,

    /// The encoding of a listing that is neither UTF-8 nor marked by a BOM, such as shift_jis
    #[arg(long, value_name = "NAME", value_parser = disk::parse_encoding)]
    encoding: Option<&'static Encoding>,

    /// The COL that a GRP, CHR or SCR is drawn in, or that receives a picture's colours
    #[arg(long, value_name = "FILE", help_heading = "Pictures")]
    palette: Option<PathBuf>,

    /// Fit a picture to the colours of this COL instead of choosing new ones
    #[arg(long, value_name = "FILE", help_heading = "Pictures")]
    fit_to: Option<PathBuf>,

    /// The palette row that a CHR is drawn in
    #[arg(long, value_name = "0-15", default_value_t = 0, value_parser = clap::value_parser!(u8).range(..16))]
    #[arg(help_heading = "Pictures")]
    row: u8,

    /// A CHR that an SCR is drawn with; repeat it for BGU0 to BGU3 [default: the built-in tiles]
    #[arg(long, value_name = "FILE", help_heading = "Pictures")]
    tiles: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Target {
    /// An SD file, as a DSi reads and writes
    #[value(alias = "ptc")]
    Sd,
    /// An SD file without its header
    Raw,
    /// UTF-8 text
    Text,
    /// An indexed PNG
    Picture,
    /// A PNG of QR codes
    Qr,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ImageIs {
    Qr,
    Picture,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let files = if args.output.is_dir() { into_folder(&args)? } else { into_file(&args)? };
    for (path, _) in &files {
        let read = args.inputs.iter().chain(&args.tiles).chain(&args.fit_to);
        ensure!(!read.into_iter().any(|input| is_same(input, path)), "{} is an input too", shown(path));
        let folder = read::folder_of(path);
        ensure!(folder.is_dir(), "cannot write {}: there is no folder {}", shown(path), shown(folder));
        ensure!(!path.is_dir(), "cannot write {}: it is a folder", shown(path));
    }
    for (path, bytes) in &files {
        disk::write_output(path, bytes)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The output, and the palette if one is received. Nothing is written until all is ready.
fn into_file(args: &Args) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let target = args.to.map_or_else(|| target_of(&args.output), Ok)?;
    let input = input::one(args)?;
    let name = args.name.or(input.name).unwrap_or_else(|| name_for(&args.output, target));
    let mut files = vec![(args.output.clone(), output::encode(name, &input, target, args)?)];
    match (&args.palette, input.colours) {
        (Some(path), Some(colours)) => {
            ensure!(!is_same(path, &args.output), "the palette and the output need a file each");
            let palette = Input { name: None, resource: Resource::Col(colours), colours: None };
            let target = if target == Target::Qr { target } else { target_of(path).unwrap_or(Target::Sd) };
            files.push((path.clone(), output::encode(name_for(path, target), &palette, target, args)?));
        }
        (None, Some(_))
            if target != Target::Picture && input.resource.kind() != Kind::Col && args.fit_to.is_none() =>
        {
            note("its colours are not part of the output; --palette FILE would receive them as a COL");
        }
        (Some(_), None) if target != Target::Picture => {
            note("--palette is not used: no picture is read or drawn")
        }
        _ => {}
    }
    Ok(files)
}

/// An SD file for each QR set, named after what is in it.
fn into_folder(args: &Args) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    ensure!(args.to.is_none_or(|to| to == Target::Sd), "a folder can receive only SD files");
    let inputs = input::all(args)?;
    let mut files: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    for input in &inputs {
        let Some(name) = args.name.or(input.name) else {
            bail!("{} is a folder; name a file", shown(&args.output))
        };
        let is_shared = inputs.iter().filter(|other| other.name == input.name).count() > 1;
        let kind = if is_shared { format!("-{}", input.resource.kind()) } else { String::new() };
        let path = args.output.join(format!("{name}{kind}.PTC"));
        ensure!(
            files.iter().all(|(other, _)| *other != path),
            "two different QR sets would be {}",
            shown(&path)
        );
        files.push((path, output::encode(name, input, Target::Sd, args)?));
    }
    Ok(files)
}

fn target_of(path: &Path) -> Result<Target> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("ptc") => Ok(Target::Sd),
        Some("prg" | "bas" | "txt") => Ok(Target::Text),
        Some("png") => Ok(Target::Picture),
        _ => bail!(
            "{}: end the output's name in .PTC, .PRG or .png, or say what to write with --to",
            shown(path)
        ),
    }
}

/// The name inside a new file, taken from the file's own.
fn name_for(path: &Path, target: Target) -> Name {
    let stem = read::stem(path);
    let name = Name::nearest(&stem);
    if matches!(target, Target::Sd | Target::Qr) && !name.as_str().eq_ignore_ascii_case(&stem) {
        note(format_args!("{} is named {name} inside: a name is 1 to 8 of A-Z, 0-9 and _", shown(path)));
    }
    name
}

fn is_same(a: &Path, b: &Path) -> bool {
    let real = |path: &Path| {
        let to_be = || Some(fs::canonicalize(read::folder_of(path)).ok()?.join(path.file_name()?));
        fs::canonicalize(path).ok().or_else(to_be)
    };
    real(a).is_some_and(|a| Some(a) == real(b))
}

fn note(message: impl std::fmt::Display) {
    terminal::report(format_args!("petit: {message}"));
}

fn parse_name(text: &str) -> Result<Name, &'static str> {
    Name::new(text.as_bytes()).ok_or("a name is 1 to 8 of A-Z, 0-9 and _")
}

fn parse_kind(text: &str) -> Result<Kind, &'static str> {
    Kind::from_letters(text.as_bytes()).ok_or("the types are prg, mem, grp, chr, scr and col")
}
