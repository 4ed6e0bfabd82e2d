//! `petit run`: one program, in the window or headless.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result};

use super::launch;
use super::options::{RunOptions, exit_code};
use crate::app::profiler::Overlay;
use crate::app::session::{Observer, Session};
use crate::desktop::sound::SoundOptions;
use crate::desktop::terminal::{self, one_line};
use crate::desktop::watch::{self, Watch};
use crate::desktop::window::Exit;
use crate::vm::Computer;

#[derive(clap::Args)]
pub struct Args {
    /// A program in any form, a project folder, or the name of a built-in program
    program: PathBuf,

    /// Restart the program each time its file is saved
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    options: RunOptions,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Args { program, watch, mut options } = args;
    options.stay_open = watch;
    let mut session = options.session(Some(&program))?;
    let watch = watch.then(|| watch_program(&session)).transpose()?;
    if options.headless {
        match watch {
            Some(watch) => rerun_on_each_save(&options, &program, watch),
            None => options.play(&mut session, &mut ())?,
        }
        return Ok(exit_code(&session));
    }
    let mut window = options.desk.open_window()?;
    match options
        .with_outputs(&mut session, |session| window.play(session, &mut Overlay::default(), watch))?
    {
        Exit::Quit => Ok(exit_code(&session)),
        Exit::Launcher { muted } => {
            launch::browse(window, &options.desk, SoundOptions { mute: muted, audio: None, ..options.sound })
        }
    }
}

fn watch_program(session: &Session) -> Result<Watch> {
    let workspace = session.workspace();
    let file = workspace
        .file()
        .with_context(|| format!("{} is built in: --watch needs a file", one_line(workspace.name())))?;
    Ok(Watch::new(file))
}

/// Makes a whole headless run, with its outputs, of each version of the program. Only a signal ends it.
fn rerun_on_each_save(options: &RunOptions, program: &Path, watch: Watch) -> ! {
    let mut editor = Editor { watch, saved: false };
    loop {
        editor.saved = false;
        if let Err(error) =
            options.session(Some(program)).and_then(|mut session| options.play(&mut session, &mut editor))
        {
            terminal::report(format_args!("petit: {error:#}"));
        }
        while !editor.has_saved() {
            thread::sleep(watch::INTERVAL);
        }
    }
}

/// Ends a run as soon as there is a newer version of the program.
struct Editor {
    watch: Watch,
    saved: bool,
}

impl Editor {
    fn has_saved(&mut self) -> bool {
        self.saved |= self.watch.was_saved();
        self.saved
    }
}

impl Observer for Editor {
    fn after_frame(&mut self, _: &mut Computer) -> ControlFlow<()> {
        if self.has_saved() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
