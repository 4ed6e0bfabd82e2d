//! `petit list`: a program as text.

use crate::app::disk;
use crate::desktop::terminal;
use crate::files::listing;
use encoding_rs::Encoding;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// A file in any form, a project folder, or the name of a built-in program
    #[arg(value_name = "FILE")]
    program: PathBuf,

    /// The encoding of a listing that is neither UTF-8 nor marked by a BOM, such as shift_jis
    #[arg(long, value_name = "NAME", value_parser = disk::parse_encoding)]
    encoding: Option<&'static Encoding>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let options = disk::Options { encoding: args.encoding, ..disk::Options::default() };
    terminal::print(listing::encode(&disk::open(&args.program, &options)?.program))?;
    Ok(ExitCode::SUCCESS)
}
