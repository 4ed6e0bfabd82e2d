//! Saves and restores a session's state.

use chrono::NaiveDateTime;
use md5::{Digest, Md5};
use serde_bytes::ByteBuf;

use super::saved::{Saved, StateSummary, damaged};
use super::{Session, State};
use crate::app::editor::Editor;
use crate::app::replay::{DATE_FORMAT, Recorder};
use crate::app::screens;
use crate::app::speed::Speed;
use crate::files::{HEIGHT, Name, WIDTH, sd};
use crate::message::printable::one_line;
use crate::message::{Note, Result, ensure, message};
use crate::project::game::Game;
use crate::vm::{Computer, Setup};

/// An in-memory state of the current run, with its position in the script and the recording up to that point.
#[derive(Clone)]
pub struct Snapshot {
    state: State,
    recorder: Option<Recorder>,
}

impl Session {
    /// Encodes the current state as a state file. Call it between frames.
    pub fn save(&self, time: NaiveDateTime) -> Result<Vec<u8>> {
        self.file_of(&self.state, time)
    }

    /// Encodes the state of one frame before the program stopped, or the nearest state that the history has.
    pub fn save_before_stop(&self, time: NaiveDateTime) -> Result<Vec<u8>> {
        let stop = self.frame();
        let Some((history, mut replay)) = self.history().and_then(|it| Some((it, it.replay_before(stop)?)))
        else {
            return self.save(time);
        };
        while replay.state.frame < replay.end.min(stop - 1) || !replay.is_between_frames() {
            replay.step(history, || true);
        }
        self.file_of(&replay.state, time)
    }

    fn file_of(&self, state: &State, time: NaiveDateTime) -> Result<Vec<u8>> {
        let (machine, mut picture) = (state.computer.machine(), screens::blank());
        state.compose(&mut picture, Default::default(), true);
        let about = StateSummary {
            program: self.workspace.name().to_owned(),
            fingerprint: self.fingerprint(),
            time: time.format(DATE_FORMAT).to_string(),
            frames: Some(machine.clock.frames()),
            picture: ByteBuf::from(screens::png(&picture[..WIDTH * HEIGHT])?),
        };
        let files = self.workspace.memory_saves();
        let saved = Saved {
            about,
            speed: state.speed.to_string(),
            failed: state.failed,
            files: files.iter().map(|(name, file)| ByteBuf::from(sd::encode(*name, file))).collect(),
            computer: state.computer.save(),
            editor: state.editor.save(&state.computer),
        };
        saved.to_bytes()
    }

    fn fingerprint(&self) -> String {
        hex::encode(Md5::digest(self.workspace.program().map_or(&[][..], |program| &program.text)))
    }

    /// Tells the workspace which program the restored computer is running. Returns whether that program's
    /// text still matches its file.
    fn resume_files(&mut self, computer: &Computer, about: &StateSummary) -> bool {
        let (text, game) = (computer.program_text(), self.workspace.game());
        let in_file =
            Name::new(computer.program_name().as_bytes()).and_then(|name| self.workspace.resume(name));
        // Compare only the start, because APPEND may have added to the text.
        let is_as_in_file = in_file.as_ref().map(|in_file| text.starts_with(in_file.trim_ascii_end()));
        let is_same_start = about.fingerprint == self.fingerprint();
        game.has_program(&Game::sum_of_text(text)) || is_same_start && is_as_in_file != Some(false)
    }

    /// Restores a state file, with its saved speed unless `speed` is given. The frame count and the position
    /// in the script are not restored. If the file is rejected, nothing changes.
    pub fn restore(&mut self, bytes: &[u8], speed: Option<Speed>) -> Result<()> {
        ensure!(self.recording.is_none(), "state-during-recording");
        let saved = Saved::from_bytes(bytes)?;
        let speed = speed.or_else(|| saved.speed.parse().ok()).ok_or_else(damaged)?;
        let files = saved
            .files
            .iter()
            .map(|bytes| sd::decode(bytes).ok().and_then(|file| Some((file.name?, file.resource))));
        let files = files.collect::<Option<_>>().ok_or_else(damaged)?;
        let setup = Setup { speed: speed.factor(), ..self.setup.clone() };
        let computer = Computer::restore(saved.computer, setup).map_err(|_| damaged())?;
        let editor =
            saved.editor.map(|editor| Editor::restore(editor, &computer).ok_or_else(damaged)).transpose()?;

        if !self.resume_files(&computer, &saved.about) {
            let name = one_line(computer.program_name());
            self.outbox.notes.push(Note::Notice(message!("state-of-another-version", name)));
        }
        self.workspace.set_memory_saves(files);
        self.setup.model = computer.machine().model;
        (self.header.model, self.header.speed) = (Some(self.setup.model), Some(speed));
        let State { frame, recorded, .. } = self.state;
        self.jump_to(State {
            computer,
            editor: editor.unwrap_or_default(),
            player: self.state.player.clone(),
            frame,
            speed,
            failed: saved.failed,
            recorded,
        });
        Ok(())
    }

    /// Takes an in-memory snapshot. Call it between frames.
    pub fn keep(&self) -> Snapshot {
        Snapshot {
            state: self.state.clone(),
            recorder: self.recording.as_ref().map(|recording| recording.recorder.clone()),
        }
    }

    /// Restores a snapshot. Any recording is restored too, so that it still repeats the run.
    pub fn return_to(&mut self, kept: &Snapshot) {
        if let Some((recorder, earlier)) = self.recorder().zip(kept.recorder.as_ref()) {
            recorder.replace(earlier);
        }
        if let Some(name) = Name::new(kept.state.computer.program_name().as_bytes()) {
            self.workspace.resume(name);
        }
        self.setup.model = kept.state.computer.machine().model;
        self.jump_to(kept.state.clone());
    }
}
