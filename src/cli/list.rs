//! `petit list`: a program as text.

use crate::app::disk;
use crate::desktop::{self, terminal};
use crate::files::listing::{self, Notation};
use encoding_rs::Encoding;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// A file in any form, a project folder, or the name of a built-in program
    #[arg(value_name = "FILE")]
    program: PathBuf,

    #[command(flatten)]
    text: Text,
}

/// How listings are read.
#[derive(clap::Args)]
pub struct Text {
    /// The encoding of a listing that is neither UTF-8 nor marked by a BOM, such as shift_jis
    #[arg(long, value_name = "NAME", value_parser = disk::parse_encoding)]
    pub encoding: Option<&'static Encoding>,

    /// How a listing spells the device's symbols: petit or wiki [default: the one that it shows]
    #[arg(long, value_name = "NAME")]
    pub notation: Option<Notation>,
}

impl Text {
    pub fn options(&self) -> disk::Options {
        disk::Options { encoding: self.encoding, notation: self.notation, ..desktop::disk::options() }
    }
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    terminal::print(listing::encode(&disk::open(&args.program, &args.text.options())?.program))?;
    Ok(ExitCode::SUCCESS)
}
