//! Runs a session's frames. A frame is split over several steps if the caller runs out of time.

use std::ops::ControlFlow;

use super::Session;
use super::journal::JournalledFiles;
use super::timeline::Timeline;
use crate::analysis;
use crate::app::speed::Speed;
use crate::machine::Input;
use crate::message::{Message, Note, Result, ensure, message};
use crate::vm::{Computer, Outcome, Status};

/// Observes a session as it runs. `bench` and `profile` implement it.
pub trait Observer {
    /// Called after each frame. `Break` ends the run.
    fn after_frame(&mut self, _computer: &mut Computer) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// A few lines for the window to show while its overlay is on.
    fn overlay(&mut self, _computer: &Computer) -> Message {
        Message::lines([])
    }
}

/// The observer that does nothing.
impl Observer for () {}

/// What the caller should do after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Frame,
    /// The frame is not complete, and the next step continues it.
    Unfinished,
    End,
    /// REBOOT was entered.
    Library,
}

/// A frame that has begun but not ended.
pub(super) struct Unfinished {
    /// The user's input, or `None` if the frame cannot be replayed from its input.
    pub input: Option<Input>,
}

impl Session {
    /// Runs one frame, or as much of it as `has_time` allows. `input` is called for the user's input only if
    /// a new frame begins. When time runs out, the frame ends at `Speed::Max`, and stays unfinished at any
    /// other speed.
    pub fn step(
        &mut self,
        input: impl FnOnce() -> Input,
        mut has_time: impl FnMut() -> bool,
        observer: &mut dyn Observer,
    ) -> Result<Next> {
        if self.unfinished.is_none() {
            if self.is_at_limit() {
                return Ok(Next::End);
            }
            self.begin_frame(input())?;
        }
        #[cfg(not(target_arch = "wasm32"))]
        self.debugger.iter().for_each(|debugger| debugger.attach(&mut self.state.computer));
        let mut is_complete = self.work_on_part();
        while !is_complete && !self.computer().is_held() && has_time() {
            is_complete = self.work_on_part();
        }
        Ok(match is_complete {
            true => self.end_frame(observer),
            false if self.state.speed == Speed::Max && !self.computer().is_held() => self.cut_frame(observer),
            false => Next::Unfinished,
        })
    }

    /// Runs one slice of the frame, and returns whether the frame is complete. A slice ends where RUN, CONT
    /// or EXEC starts a program, so a program never inherits a typed line's permission to change the user's
    /// files.
    fn work_on_part(&mut self) -> bool {
        let files = &mut self.workspace.run_files(self.state.is_user_at_work());
        let is_complete = match &mut self.timeline {
            Some(Timeline { journal, .. }) => {
                self.state.work(&mut JournalledFiles { files, journal }, || false)
            }
            None => self.state.work(files, || false),
        };
        self.record_saves();
        is_complete
    }

    fn begin_frame(&mut self, mut user: Input) -> Result<()> {
        if let Some((input, speed)) = self.timeline.as_mut().and_then(|it| it.journal.repeat_input()) {
            user = input;
            self.state.set_speed(speed);
        }
        // After a debugger has changed a variable, the history's first snapshot is from the middle of a frame.
        if self.state.computer.is_in_frame() {
            self.state.frame += 1;
            self.unfinished = Some(Unfinished { input: Some(user) });
            return Ok(());
        }
        ensure!(self.coming_speed() != Speed::Max || self.recording.is_none(), "run-no-recording-at-max");
        self.prepare_saves();
        let input = self.state.next_input(user.clone());
        self.recording.iter_mut().for_each(|recording| recording.add_frame(&input, &mut self.state));
        let is_at_max = self.state.speed == Speed::Max;
        self.unfinished = Some(Unfinished { input: (!is_at_max).then_some(user) });
        self.state.start_frame(input);
        Ok(())
    }

    fn end_frame(&mut self, observer: &mut dyn Observer) -> Next {
        let input = self.unfinished.take().and_then(|frame| frame.input);
        let computer = &mut self.state.computer;
        if let Some(sound) = &mut self.outbox.sound {
            sound.push(computer.machine_mut().sound.take_frame());
        }
        let is_dismissed = observer.after_frame(computer).is_break();
        let outcome = self.state.end_frame();
        if let Some(timeline) = &mut self.timeline {
            timeline.add_frame(input, &self.state);
        }
        match &outcome {
            Some(Outcome::Failed(diagnostic)) => self
                .outbox
                .notes
                .push(Note::Stop(analysis::explain(diagnostic, self.state.computer.source()))),
            Some(Outcome::Break { line }) => self.outbox.notes.push(Note::Stop(message!("run-break", line))),
            _ => {}
        }
        self.outbox.model_hint.after_frame(&self.state.computer, outcome.as_ref());
        // With a prompt, show the model hint at once. Otherwise it waits for the end of the run, so that a
        // terminal never prints it before an error.
        if self.setup.prompt {
            self.outbox.notes.extend(self.outbox.model_hint.take());
        }
        self.outbox.stop.clone_from(&outcome);
        let has_ended = self.computer().status() == Status::Stopped && !self.setup.prompt;
        match outcome {
            _ if is_dismissed || self.is_at_limit() => Next::End,
            Some(Outcome::Rebooted) => Next::Library,
            _ if has_ended => Next::End,
            _ => Next::Frame,
        }
    }

    /// Ends an unfinished frame immediately, for when the user cannot wait for the rest of it.
    pub fn cut_frame(&mut self, observer: &mut dyn Observer) -> Next {
        if self.unfinished.is_none() {
            return Next::Frame;
        }
        self.state.computer.finish_frame_now();
        self.mark_as_unrepeatable();
        self.end_frame(observer)
    }

    fn is_at_limit(&self) -> bool {
        self.limit.is_some_and(|limit| self.state.frame >= limit) || self.computer().has_made_its_passes()
    }

    /// Ends the last frame, and the recording.
    pub fn finish(&mut self, observer: &mut dyn Observer) {
        self.cut_frame(observer);
        self.recording.iter_mut().for_each(|recording| recording.recorder.finish(self.state.frame));
        self.outbox.notes.extend(self.outbox.model_hint.take());
        self.outbox.notes.extend(self.workspace.disk().loss_of_saves().map(Note::Detail));
    }
}
