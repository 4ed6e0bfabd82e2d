//! Where a session's sound goes: to the speaker, a WAV file, both or nowhere.

use super::speaker::Speaker;
use super::terminal::{self, one_line};
use super::wav::Recording;
use crate::app::disk::read;
use crate::audio::{Sound, SoundFont};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

/// In bytes. A font is held twice while it is parsed.
const LARGEST_FONT: u64 = 768 << 20;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct SoundOptions {
    /// Start with the speaker off; --audio still records
    #[arg(long)]
    pub mute: bool,
    /// Play the General MIDI instruments and drums from this SF2 file
    #[arg(long, value_name = "FILE")]
    pub soundfont: Option<PathBuf>,
    /// Write all sound as 16-bit stereo WAV
    #[arg(long, value_name = "FILE")]
    pub audio: Option<PathBuf>,
}

pub struct SoundOutput {
    font: Option<SoundFont>,
    recording: Option<Recording>,
    speaker: Option<Speaker>,
    /// The device is opened once, when it is first wanted.
    may_open_speaker: bool,
    muted: bool,
}

impl SoundOutput {
    /// A missing sound device is no error: it is reported, and the session goes on.
    pub fn open(options: &SoundOptions, with_speaker: bool) -> Result<SoundOutput> {
        let font = options.soundfont.as_deref().map(read_font).transpose()?;
        let recording =
            options.audio.as_ref().map(|path| Recording::create(path, font.clone())).transpose()?;
        let mut output = SoundOutput {
            font,
            recording,
            speaker: None,
            may_open_speaker: with_speaker,
            muted: options.mute,
        };
        output.open_speaker_if_wanted();
        Ok(output)
    }

    /// Takes the sound of the frame that has just run. Pauses, fast-forward and restored states need
    /// no other call.
    pub fn after_frame(&mut self, sound: &mut Sound) -> Result<()> {
        if self.recording.is_none() && self.speaker.is_none() {
            return Ok(());
        }
        let frame = sound.take_frame();
        if let Some(speaker) = &self.speaker {
            speaker.play(frame.clone(), self.muted);
        }
        self.recording.as_mut().map_or(Ok(()), |recording| recording.add(frame))
    }

    pub fn toggle_mute(&mut self) {
        self.muted = !self.muted;
        self.open_speaker_if_wanted();
    }

    pub fn is_muted(&self) -> bool {
        self.muted
    }

    /// Completes the WAV file.
    pub fn finish(self) -> Result<()> {
        self.recording.map_or(Ok(()), Recording::finish)
    }

    fn open_speaker_if_wanted(&mut self) {
        if !self.muted && std::mem::take(&mut self.may_open_speaker) {
            let complain = |cause| terminal::report(format!("petit: going on without sound: {cause}"));
            self.speaker = Speaker::open(self.font.clone()).map_err(complain).ok();
        }
    }
}

fn read_font(path: &Path) -> Result<SoundFont> {
    let name = one_line(path.display());
    let bytes = read::at_most(path, LARGEST_FONT).with_context(|| format!("cannot read {name}"))?;
    SoundFont::parse(&bytes).with_context(|| format!("{name} is not a SoundFont 2 file that can be played"))
}
