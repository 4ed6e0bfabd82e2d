//! Writes a run's input as a script, line by line, so that a run cut short keeps its recording.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use super::{Event, Header};
use crate::app::speed::Speed;
use crate::machine::Input;

pub struct Recorder {
    file: File,
    place: Bookmark,
}

/// A place in a recording, and what is held there.
#[derive(Clone, Copy, Default)]
pub struct Bookmark {
    length: u64,
    buttons: u16,
    touch: Option<(u8, u8)>,
    speed: Option<Speed>,
}

impl Recorder {
    pub fn create(path: &Path, header: &Header) -> io::Result<Recorder> {
        let mut recorder = Recorder {
            file: File::create(path)?,
            place: Bookmark { speed: header.speed, ..Bookmark::default() },
        };
        recorder.append(&header.to_string())?;
        Ok(recorder)
    }

    /// Writes how a frame's input and speed differ from the last one's.
    pub fn record(&mut self, frame: u64, input: &Input, speed: Speed) -> io::Result<()> {
        if self.place.speed.replace(speed) != Some(speed) {
            self.write(frame, &Event::Speed(speed))?;
        }
        let Bookmark { buttons, touch, .. } = self.place;
        let (pressed, released) = (input.buttons & !buttons, buttons & !input.buttons);
        if released != 0 {
            self.write(frame, &Event::Release(released))?;
        }
        if pressed != 0 {
            self.write(frame, &Event::Press(pressed))?;
        }
        if input.touch != touch {
            self.write(frame, &input.touch.map_or(Event::Lift, |(x, y)| Event::Touch(x, y)))?;
        }
        (self.place.buttons, self.place.touch) = (input.buttons, input.touch);
        input.keys.iter().try_for_each(|&key| self.write(frame, &Event::Key(key)))
    }

    /// Marks the run's last frame.
    pub fn finish(mut self, frame: u64) -> io::Result<()> {
        self.write(frame, &Event::End)
    }

    fn write(&mut self, frame: u64, event: &Event) -> io::Result<()> {
        self.append(&format!("{frame} {event}\n"))
    }

    pub fn bookmark(&self) -> Bookmark {
        self.place
    }

    /// Drops all that was recorded after a bookmark.
    pub fn rewind(&mut self, place: Bookmark) -> io::Result<()> {
        self.place = place;
        self.file.set_len(place.length)?;
        self.file.seek(SeekFrom::Start(place.length)).map(drop)
    }

    fn append(&mut self, text: &str) -> io::Result<()> {
        self.place.length += text.len() as u64;
        self.file.write_all(text.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::controls::KEYS;
    use crate::app::replay::{Player, Script};
    use crate::machine::Key;

    fn any_input(random: &mut fastrand::Rng) -> Input {
        let key = if random.bool() { Key::Char(random.u8(..)) } else { KEYS[random.usize(..KEYS.len())].1 };
        Input {
            buttons: random.u16(..1 << 12) & random.u16(..),
            touch: random.bool().then(|| (random.u8(..), random.u8(..192))),
            keys: random.bool().then_some(key).into_iter().collect(),
        }
    }

    #[test]
    fn a_recording_plays_back_every_frame_but_those_rewound() {
        let mut random = fastrand::Rng::with_seed(2);
        let inputs: Vec<Input> = (0..2000).map(|_| any_input(&mut random)).collect();
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut recorder = Recorder::create(file.path(), &Header::default()).unwrap();
        for (frame, input) in (0..).zip(&inputs) {
            let place = recorder.bookmark();
            recorder.record(frame, &any_input(&mut random), Speed::DSI.faster()).unwrap();
            recorder.rewind(place).unwrap();
            recorder.record(frame, input, Speed::DSI).unwrap();
        }

        let script: Script = std::fs::read_to_string(file.path()).unwrap().parse().unwrap();
        let mut player = Player::new(script.events);
        for (frame, input) in (0..).zip(&inputs) {
            let mut played = Input::default();
            player.play(frame, &mut played);
            assert!(played == *input, "frame {frame}");
        }
    }
}
