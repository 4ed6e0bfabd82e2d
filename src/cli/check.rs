//! `petit check`: what would raise an error, found without running.

use super::BASIC_ERROR;
use crate::analysis::{self, Finding};
use crate::app::disk;
use crate::desktop::terminal;
use encoding_rs::Encoding;
use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// A file in any form, a project folder, or the name of a built-in program
    program: PathBuf,

    /// Leave out lines that nothing in the program leads to
    #[arg(long)]
    reachable: bool,

    /// The encoding of a listing that is neither UTF-8 nor marked by a BOM, such as shift_jis
    #[arg(long, value_name = "NAME", value_parser = disk::parse_encoding)]
    encoding: Option<&'static Encoding>,

    /// Another folder that the program loads from; may be repeated
    #[arg(long, value_name = "DIR")]
    path: Vec<PathBuf>,

    /// The save folder, in which LOAD looks first [default: saves/ beside the program]
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let saves = args.save_dir.map_or(disk::Saves::Usual, disk::Saves::Folder);
    let mut opened = disk::open(
        &args.program,
        &disk::Options { encoding: args.encoding, paths: args.path, saves, ..disk::Options::default() },
    )?;
    let review = analysis::review(&opened.program, |kind, name| opened.storage.find(kind, name).is_some());
    let (listed, left_out): (Vec<Finding>, Vec<Finding>) =
        review.findings.into_iter().partition(|finding| !args.reachable || finding.is_reachable);

    let mut report = String::new();
    for finding in &listed {
        let remark = if finding.is_reachable { "" } else { "\n  (nothing in the program leads here)" };
        writeln!(report, "{}{remark}\n", finding.what)?;
    }
    match listed.len() {
        0 => write!(report, "{}: no problems found", opened.name)?,
        1 => write!(report, "{}: 1 problem", opened.name)?,
        count => write!(report, "{}: {count} problems", opened.name)?,
    }
    if !left_out.is_empty() {
        write!(report, "; {} left out where nothing leads", left_out.len())?;
    }
    if review.is_cut_short {
        write!(report, "; the search stopped at its limit of {}", analysis::MOST_FINDINGS)?;
    }
    terminal::print(report + "\n")?;
    Ok(if listed.is_empty() && !review.is_cut_short {
        ExitCode::SUCCESS
    } else {
        ExitCode::from(BASIC_ERROR)
    })
}
