//! The options that `run`, `bench` and `profile` share, and the run that they describe.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use encoding_rs::Encoding;

use super::BASIC_ERROR;
use crate::app::disk::{self, Saves};
use crate::app::replay::Script;
use crate::app::session::{Observer, Plan, Session};
use crate::app::settings_file;
use crate::app::speed::Speed;
use crate::app::workspace::Workspace;
use crate::assets::Assets;
use crate::desktop::capture;
use crate::desktop::headless;
use crate::desktop::sound::{SoundOptions, SoundOutput};
use crate::desktop::terminal::{self, one_line};
use crate::desktop::window::{Layout, Window};
use crate::value::Model;

/// How one program is run, and what is kept of the run.
#[derive(clap::Args, Default)]
pub struct RunOptions {
    /// Run with no window, sound device or waiting, and the same way each time
    #[arg(long)]
    pub headless: bool,

    /// Stop after N frames of the machine's clock (59.8261 Hz)
    #[arg(long, value_name = "N")]
    pub frames: Option<u64>,

    /// How fast BASIC runs: as on a DSi (the default), N times that, or as fast as this computer can
    #[arg(long, value_name = "dsi|N|max")]
    pub speed: Option<Speed>,

    /// Which device: the English mkII (the default), the Japanese one, or the first Petitcom
    #[arg(long, value_name = "en|ja|first")]
    model: Option<Model>,

    /// The seed of RND [default: 0 when headless, otherwise random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Play a replay script
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,

    /// Write a replay script that repeats this run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,

    /// At the end, write the upper console as UTF-8; `-` is standard output
    #[arg(long, value_name = "FILE")]
    text: Option<PathBuf>,

    /// At the end, write both screens as a 256x384 PNG
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,

    #[command(flatten)]
    pub sound: SoundOptions,

    #[command(flatten)]
    pub desk: DeskOptions,

    /// Set by a command that reads the profiler's counters.
    #[arg(skip)]
    pub profile: bool,

    /// The files that the command itself will write.
    #[arg(skip)]
    pub reports: Vec<PathBuf>,

    /// Set by a command whose window must outlive the program, even with `--frames`.
    #[arg(skip)]
    pub stay_open: bool,
}

/// What stays the same from one program to the next: the user's folders and window.
#[derive(clap::Args, Clone, Default)]
pub struct DeskOptions {
    /// The encoding of a listing that is neither UTF-8 nor marked by a BOM, such as shift_jis
    #[arg(long, value_name = "NAME", value_parser = disk::parse_encoding, help_heading = "Files")]
    encoding: Option<&'static Encoding>,

    /// Another folder to LOAD from; may be repeated
    #[arg(long, value_name = "DIR", help_heading = "Files")]
    path: Vec<PathBuf>,

    /// Where SAVE, RENAME and DELETE act [default: saves/ beside the program, or your data folder]
    #[arg(long, value_name = "DIR", help_heading = "Files")]
    save_dir: Option<PathBuf>,

    /// A folder of characters and palettes to use in place of the built-in ones
    #[arg(long, value_name = "DIR", help_heading = "Files")]
    assets: Option<PathBuf>,

    /// How the two screens lie [default: stacked]
    #[arg(long, help_heading = "Window")]
    layout: Option<Layout>,

    /// The window's size at first, in times the device's [default: 2]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8), help_heading = "Window")]
    scale: Option<u8>,

    /// A key file [default: petit/keys.txt in your configuration folder]
    #[arg(long, value_name = "FILE", help_heading = "Window")]
    keys: Option<PathBuf>,
}

impl DeskOptions {
    pub fn open_window(&self) -> Result<Window> {
        Window::open(
            self.layout.unwrap_or(Layout::Stacked),
            self.scale.map_or(2, usize::from),
            self.keys.as_deref(),
        )
    }
}

impl RunOptions {
    /// A plain run in the window.
    pub fn plain(desk: DeskOptions, sound: SoundOptions, speed: Speed) -> RunOptions {
        RunOptions { desk, sound, speed: Some(speed), ..RunOptions::default() }
    }

    /// Reads all that the run needs, and writes nothing yet. With no program, the session starts at the prompt.
    pub fn session(&self, program: Option<&Path>) -> Result<Session> {
        let workspace = Workspace::open(program, self.disk_options())?;
        let assets = self.desk.assets.as_deref().map_or_else(|| Ok(Assets::builtin()), disk::load_assets)?;
        let mut script: Script = match &self.input {
            Some(path) => settings_file::read(path, str::parse)?,
            None => Script::default(),
        };
        script.header.model = self.model.or(script.header.model);
        script.header.seed = self.seed.or(script.header.seed);
        script.header.speed = self.speed.or(script.header.speed);
        self.check_outputs(&workspace)?;
        let RunOptions { headless, frames, profile, .. } = *self;
        let prompt = !headless && (frames.is_none() || self.stay_open);
        Ok(Session::new(Plan { workspace, assets, script, headless, frames, prompt, profile }))
    }

    /// Runs a session to its end, headless or in a window, and writes what the options ask for.
    pub fn play(&self, session: &mut Session, observer: &mut dyn Observer) -> Result<()> {
        if self.headless {
            return self.with_outputs(session, |session| headless::play(session, observer));
        }
        let mut window = self.desk.open_window()?;
        self.with_outputs(session, |session| window.play(session, observer, None)).map(drop)
    }

    /// Connects the recording and the sound, plays, and writes the outputs however the run ended.
    pub fn with_outputs<T>(
        &self,
        session: &mut Session,
        play: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T> {
        if let Some(path) = &self.record {
            session.record(path)?;
        }
        session.sound = Some(SoundOutput::open(&self.sound, !self.headless)?);
        let played = play(session);
        let written = session.finish().and(self.write_text(session)).and(self.write_screenshot(session));
        played.and_then(|result| written.map(|()| result))
    }

    fn disk_options(&self) -> disk::Options {
        let saves = match &self.desk.save_dir {
            Some(folder) => Saves::Folder(folder.clone()),
            None if self.headless => Saves::Memory,
            None => Saves::Usual,
        };
        disk::Options {
            encoding: self.desk.encoding,
            paths: self.desk.path.clone(),
            saves,
            ..disk::Options::default()
        }
    }

    fn write_text(&self, session: &Session) -> Result<()> {
        self.text.as_ref().map_or(Ok(()), |path| write_report(path, session.computer().console_text()))
    }

    pub fn has_report_on_standard_output(&self) -> bool {
        self.reports.iter().any(|path| path == Path::new("-"))
    }

    fn write_screenshot(&self, session: &Session) -> Result<()> {
        let Some(path) = &self.screenshot else { return Ok(()) };
        let mut screens = capture::blank_screens();
        session.computer().machine().compose(&mut screens);
        disk::write_output(path, &capture::png(&screens)?)
    }

    /// Refuses, before a long run is spent on it, an output that has no folder or would replace an input.
    fn check_outputs(&self, workspace: &Workspace) -> Result<()> {
        let inputs = [
            workspace.file(),
            self.input.as_deref(),
            self.desk.keys.as_deref(),
            self.sound.soundfont.as_deref(),
        ];
        let inputs: Vec<PathBuf> = inputs.into_iter().flatten().flat_map(fs::canonicalize).collect();
        for output in [&self.record, &self.text, &self.screenshot, &self.sound.audio]
            .into_iter()
            .flatten()
            .chain(&self.reports)
        {
            let has_folder = output.parent().is_some_and(|folder| folder == Path::new("") || folder.is_dir());
            ensure!(has_folder, "{}: its folder does not exist", cannot_write(output));
            let is_input = output.canonicalize().is_ok_and(|output| inputs.contains(&output));
            ensure!(!is_input, "{}: this run reads it", cannot_write(output));
        }
        Ok(())
    }
}

/// Writes text to a file, or to standard output if its name is `-`.
pub fn write_report(path: &Path, text: String) -> Result<()> {
    if path == Path::new("-") { terminal::print(text) } else { disk::write_output(path, text.as_bytes()) }
}

/// The exit status that a session has earned.
pub fn exit_code(session: &Session) -> ExitCode {
    if session.has_failed() { ExitCode::from(BASIC_ERROR) } else { ExitCode::SUCCESS }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", one_line(path.display()))
}
