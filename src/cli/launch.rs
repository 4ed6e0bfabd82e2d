//! `petit` alone: the launcher, and the programs started from it.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use super::options::{DeskOptions, RunOptions, exit_code};
use crate::app::disk;
use crate::app::profiler::Overlay;
use crate::app::speed::Speed;
use crate::desktop::sound::SoundOptions;
use crate::desktop::terminal;
use crate::desktop::window::{Choice, Exit, Window};

#[derive(clap::Args)]
pub struct Args {
    /// Start with the speaker off
    #[arg(long)]
    mute: bool,

    /// Play the General MIDI instruments and drums from this SF2 file
    #[arg(long, value_name = "FILE")]
    soundfont: Option<PathBuf>,

    #[command(flatten)]
    desk: DeskOptions,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Args { mute, soundfont, desk } = args;
    browse(desk.open_window()?, &desk, SoundOptions { mute, soundfont, audio: None })
}

/// Goes back and forth between the launcher and what is chosen there, until the window is closed.
pub fn browse(mut window: Window, desk: &DeskOptions, mut sound: SoundOptions) -> Result<ExitCode> {
    let (mut row, mut complaint) = (0, None);
    loop {
        let choices = choices();
        let Some(chosen) = window.choose(&choices, row, complaint.take().as_deref())? else {
            return Ok(ExitCode::SUCCESS);
        };
        row = chosen;
        let options = RunOptions::plain(desk.clone(), sound.clone(), choices[row].speed);
        match options.session(choices[row].program.as_deref()) {
            Ok(mut session) => {
                match options.with_outputs(&mut session, |session| {
                    window.play(session, &mut Overlay::default(), None)
                })? {
                    Exit::Quit => return Ok(exit_code(&session)),
                    Exit::Launcher { muted } => sound.mute = muted,
                }
            }
            Err(error) => {
                terminal::report(format_args!("petit: {error:#}"));
                complaint = Some(format!("{error:#}"));
            }
        }
    }
}

/// The built-in programs, the prompt, and the current folder's programs as they are now.
fn choices() -> Vec<Choice> {
    let built_in = disk::PROGRAMS.iter().map(|program| Choice {
        program: Some(program.name.into()),
        speed: Speed::Times(program.speed),
        name: program.name.into(),
        origin: "built in",
        description: program.description.into(),
        controls: program.controls.into(),
    });
    let prompt = Choice {
        program: None,
        speed: Speed::DSI,
        name: "BASIC".into(),
        origin: "prompt",
        description: "Type a statement and see it run.".into(),
        controls: "FILES, LOAD, LIST, RUN and SAVE work on programs. REBOOT comes back here.".into(),
    };
    let local = disk::programs_in(Path::new(".")).into_iter().map(|path| Choice {
        speed: Speed::DSI,
        name: path.file_name().unwrap_or_default().to_string_lossy().into(),
        origin: "this folder",
        description: "A program in the current folder.".into(),
        controls: "SELECT breaks; CONT then goes on.".into(),
        program: Some(path),
    });
    built_in.chain([prompt]).chain(local).collect()
}
