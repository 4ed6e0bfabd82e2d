//! One run of the computer, joined to its files, script, recording and sound.
//!
//! The window and the headless loop both drive a `Session`, so a run goes the same way in each.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chrono::{Local, NaiveDate, NaiveDateTime, SubsecRound};

use super::rehearsal::Rehearsal;
use super::replay::{Bookmark, Event, Header, Player, Recorder, Script};
use super::speed::Speed;
use super::workspace::Workspace;
use crate::assets::Assets;
use crate::desktop::pace::Pace;
use crate::desktop::sound::SoundOutput;
use crate::desktop::terminal::{self, one_line};
use crate::files::Storage;
use crate::machine::Input;
use crate::vm::{Computer, Outcome, Setup, Status};

const HEADLESS_SEED: u64 = 0;
const HEADLESS_DATE: NaiveDateTime =
    NaiveDate::from_ymd_opt(2012, 3, 14).unwrap().and_hms_opt(12, 0, 0).unwrap();

const NO_RECORDING_AT_MAX: &str =
    "--record is refused at --speed max, where real time decides what each frame does";
const RECORDING_FAILED: &str = "cannot write the recording";

/// Looks on while a session runs, as `bench` and `profile` do.
pub trait Observer {
    /// Called after each frame. `Break` ends the run.
    fn after_frame(&mut self, _computer: &mut Computer) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// A few lines for the window to show while its overlay is on.
    fn overlay(&mut self, _computer: &Computer) -> String {
        String::new()
    }
}

/// Nobody is looking.
impl Observer for () {}

/// What a session is made from.
pub struct Plan {
    pub workspace: Workspace,
    pub assets: Assets,
    /// What its header leaves open is fixed for a headless run, and live for a window.
    pub script: Script,
    pub headless: bool,
    pub frames: Option<u64>,
    /// Whether the prompt follows the program, even if the script does not ask for it.
    pub prompt: bool,
    /// Whether the VM keeps the profiler's counters.
    pub profile: bool,
}

/// What follows a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Frame,
    End,
    /// REBOOT was entered.
    Launcher,
}

pub struct Session {
    workspace: Workspace,
    header: Header,
    limit: Option<u64>,
    /// The state at power-on, before the program is loaded.
    blank: State,
    state: State,
    saved: Option<(State, Bookmark)>,
    /// The recorder, and the end of its header.
    recording: Option<(Recorder, Bookmark)>,
    pub sound: Option<SoundOutput>,
}

/// All that a saved state brings back. Files on disk are not part of it.
#[derive(Clone)]
struct State {
    computer: Computer,
    player: Player,
    /// How many frames have run.
    frame: u64,
    speed: Speed,
    failed: bool,
}

impl Session {
    pub fn new(plan: Plan) -> Session {
        let Plan { workspace, assets, script: Script { header, events }, headless, frames, prompt, profile } =
            plan;
        let seed = header.seed.unwrap_or_else(|| if headless { HEADLESS_SEED } else { fastrand::u64(..) });
        let now = || Local::now().naive_local().trunc_subsecs(0);
        let date = header.date.unwrap_or_else(|| if headless { HEADLESS_DATE } else { now() });
        let speed = header.speed.unwrap_or(Speed::DSI);
        let model = header.model.unwrap_or_default();
        let ask = header.ask.unwrap_or(!headless);
        let prompt = prompt || header.prompt == Some(true);
        let recorded_end =
            events.last().filter(|(_, event)| headless && *event == Event::End).map(|&(frame, _)| frame);

        let setup = Setup {
            assets,
            model,
            seed,
            power_on: date,
            speed: speed.factor(),
            confirm_dialogs: !ask,
            prompt,
            profile,
            ..Setup::default()
        };
        let blank = State {
            computer: Computer::new(setup),
            player: Player::new(events),
            frame: 0,
            speed,
            failed: false,
        };
        let mut session = Session {
            workspace,
            header: Header {
                model: Some(model),
                seed: Some(seed),
                date: Some(date),
                speed: Some(speed),
                ask: Some(ask),
                prompt: Some(prompt),
            },
            limit: frames.or(recorded_end),
            state: blank.clone(),
            blank,
            saved: None,
            recording: None,
            sound: None,
        };
        session.workspace.start(&mut session.state.computer);
        session
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub fn computer(&self) -> &Computer {
        &self.state.computer
    }

    pub fn computer_mut(&mut self) -> &mut Computer {
        &mut self.state.computer
    }

    pub fn storage(&mut self) -> &mut dyn Storage {
        self.workspace.storage()
    }

    /// A copy of the rest of the run, which must have a limit.
    pub fn rehearsal(&self) -> Rehearsal {
        let State { computer, player, speed, .. } = self.state.clone();
        Rehearsal::new(computer, player, speed, self.limit.unwrap_or_default())
    }

    /// How many frames have run.
    pub fn frame(&self) -> u64 {
        self.state.frame
    }

    pub fn speed(&self) -> Speed {
        self.state.speed
    }

    /// Whether the program's last stop was a BASIC error, and it has not run since.
    pub fn has_failed(&self) -> bool {
        self.state.failed
    }

    pub fn is_script_spent(&self) -> bool {
        self.state.player.is_spent()
    }

    /// Whether something is sure to end the run.
    pub fn has_limit(&self) -> bool {
        self.limit.is_some()
    }

    /// Starts writing a script that repeats the run. Call it before the first frame.
    pub fn record(&mut self, path: &Path) -> Result<()> {
        ensure!(self.state.speed != Speed::Max, NO_RECORDING_AT_MAX);
        let recorder = Recorder::create(path, &self.header)
            .with_context(|| format!("cannot write {}", one_line(path.display())))?;
        let start = recorder.bookmark();
        self.recording = Some((recorder, start));
        Ok(())
    }

    /// Runs one frame on the user's input and the script's. A stop is reported on standard error.
    pub fn step(&mut self, mut input: Input, pace: &Pace, observer: &mut dyn Observer) -> Result<Next> {
        if self.is_at_limit() {
            return Ok(Next::End);
        }
        self.state.frame += 1;
        if let Some(speed) = self.state.player.play(self.state.frame, &mut input) {
            self.set_speed(speed)?;
        }
        if let Some((recorder, _)) = &mut self.recording {
            recorder.record(self.state.frame, &input, self.state.speed).context(RECORDING_FAILED)?;
        }

        let (computer, storage) = (&mut self.state.computer, self.workspace.storage());
        match self.state.speed {
            Speed::Times(_) => computer.run_frame(&input, storage),
            Speed::Max => computer.run_frame_while(&input, storage, || pace.has_time()),
        }
        if let Some(sound) = &mut self.sound {
            sound.after_frame(&mut computer.machine_mut().sound)?;
        }
        let dismissed = observer.after_frame(computer).is_break();
        let next = self.settle();
        Ok(if dismissed || self.is_at_limit() { Next::End } else { next })
    }

    fn is_at_limit(&self) -> bool {
        self.limit.is_some_and(|limit| self.state.frame >= limit)
    }

    /// Takes note of how the frame left the program.
    fn settle(&mut self) -> Next {
        let State { computer, failed, .. } = &mut self.state;
        let (outcome, status) = (computer.take_outcome(), computer.status());
        if outcome.is_some() || status == Status::Running {
            *failed = matches!(outcome, Some(Outcome::Failed(_)));
        }
        match outcome {
            Some(Outcome::Failed(diagnostic)) => terminal::report(diagnostic.to_string().trim_end()),
            Some(Outcome::Break { line }) => terminal::report(format_args!("Break in line {line}")),
            Some(Outcome::Rebooted) => return Next::Launcher,
            Some(Outcome::Ended) | None => {}
        }
        if status == Status::Stopped && self.header.prompt == Some(false) { Next::End } else { Next::Frame }
    }

    pub fn set_speed(&mut self, speed: Speed) -> Result<()> {
        ensure!(speed != Speed::Max || self.recording.is_none(), NO_RECORDING_AT_MAX);
        self.state.speed = speed;
        self.state.computer.set_speed(speed.factor());
        Ok(())
    }

    pub fn save_state(&mut self) {
        let place = self.recording.as_ref().map(|(recorder, _)| recorder.bookmark());
        self.saved = Some((self.state.clone(), place.unwrap_or_default()));
    }

    /// Goes back to the saved state. A recording goes back with it, and so still repeats the run.
    pub fn restore_state(&mut self) -> Result<()> {
        let (state, place) = self.saved.as_ref().context("No state has been saved")?;
        self.state = state.clone();
        if let Some((recorder, _)) = &mut self.recording {
            recorder.rewind(*place).context(RECORDING_FAILED)?;
        }
        Ok(())
    }

    /// Reads the program again and runs it from power-on. If it cannot be read, nothing changes.
    pub fn restart(&mut self) -> Result<()> {
        self.workspace.reload()?;
        let speed = std::mem::replace(&mut self.state, self.blank.clone()).speed;
        self.saved = None;
        self.workspace.start(&mut self.state.computer);
        if let Some((recorder, start)) = &mut self.recording {
            recorder.rewind(*start).context(RECORDING_FAILED)?;
        }
        self.set_speed(speed)
    }

    /// Closes the recording and the sound.
    pub fn finish(&mut self) -> Result<()> {
        let recorded = self.recording.take().map(|(recorder, _)| recorder.finish(self.state.frame));
        self.sound.take().map(SoundOutput::finish).transpose()?;
        recorded.transpose().context(RECORDING_FAILED).map(drop)
    }
}
