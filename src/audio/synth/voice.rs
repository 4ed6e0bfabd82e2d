//! One sounding note or effect: its layers, mixed and placed in the stereo field.

use super::filters::{Filters, Tuning};
use super::gesture::Gesture;
use super::oscillator::{Onset, Oscillator};
use super::shaping::{Contour, Overdrive};
use super::{BLOCK, Buses, Mono, Workshop, add_ramped};
use crate::audio::cue::{Action, Envelope};
use crate::audio::patches::layer::{Layer, MIDDLE_C_HERTZ, Pass, Resonance, Shape};
use crate::audio::patches::{MIDDLE_C, Patch};
use std::f32::consts::FRAC_PI_2;

/// How long a voice takes to go when it is stopped or its place is needed, in seconds.
pub const CUT: f32 = 0.008;
/// The time in which gain and pan come most of the way to a new setting.
const SMOOTHING: f32 = 0.003;

/// How a voice is to be played.
pub struct Touch {
    pub key: f32,
    pub velocity: u8,
    /// Replaces the envelopes of the layers that last as long as the note.
    pub envelope: Option<Envelope>,
    /// How fast its time runs: a BEEP at a higher pitch is also shorter, as a sample would be.
    pub pace: f32,
}

pub struct Voice {
    gesture: Gesture,
    strands: Vec<Strand>,
    contour: Option<Contour>,
    transpose: f32,
    room: f32,
    rate: f32,
    held: bool,
    /// What is left of a voice that has been cut, from 1 down to 0.
    remains: Option<f32>,
    /// What the pan leaves of the right and the left.
    sides: Remembered<(f32, f32)>,
    /// The gains of the left and the right at the end of the last block.
    gains: Option<[f32; 2]>,
}

impl Voice {
    pub fn new(patch: Patch, gesture: Gesture, touch: &Touch, workshop: &mut Workshop) -> Voice {
        let strand = |layer| Strand::new(layer, touch.key + patch.transpose, touch, workshop);
        Voice {
            gesture,
            strands: patch.layers.into_iter().map(strand).collect(),
            contour: touch.envelope.map(|it| Contour::new(it.into(), BLOCK as f32 / workshop.rate)),
            transpose: patch.transpose,
            room: patch.room,
            rate: workshop.rate,
            held: true,
            remains: None,
            sides: Remembered::default(),
            gains: None,
        }
    }

    pub fn is_held(&self) -> bool {
        self.held
    }

    pub fn is_cut(&self) -> bool {
        self.remains.is_some()
    }

    pub fn has_ended(&self) -> bool {
        self.strands.is_empty()
            || self.remains == Some(0.0)
            || self.contour.as_ref().is_some_and(Contour::has_ended)
    }

    pub fn follow(&mut self, action: &Action) {
        self.gesture.follow(action, self.held);
        if matches!(action, Action::Release | Action::Strike(_)) {
            self.held = false;
            match &mut self.contour {
                Some(contour) => contour.release(),
                None => self.strands.iter_mut().for_each(Strand::end_of_note),
            }
        }
    }

    pub fn cut(&mut self) {
        self.held = false;
        self.remains.get_or_insert(1.0);
    }

    /// Adds one block to the buses, under the gain of its track.
    pub fn render(&mut self, track_gain: f32, buses: &mut Buses) {
        let seconds = BLOCK as f32 / self.rate;
        let pose = self.gesture.advance(seconds);
        let outline = self.contour.as_mut().map_or(1.0, Contour::advance);
        let mut mix = [0.0; BLOCK];
        for strand in &mut self.strands {
            strand.render(pose.key + self.transpose, outline, self.rate, &mut mix);
        }
        self.strands.retain(|strand| !strand.contour.has_ended());

        let (right, left) = self.sides.of(pose.pan, |pan| (FRAC_PI_2 * pan).sin_cos());
        let goal = [left, right].map(|side| side * pose.gain * track_gain);
        let before = self.gains.unwrap_or(goal);
        let after = [0, 1].map(|side| match self.remains {
            // It fades from where it was, even if its track has been given a new volume.
            Some(remains) => before[side] * (1.0 - seconds / CUT / remains).max(0.0),
            None if (goal[side] - before[side]).abs() < 1e-6 => goal[side],
            None => before[side] + (goal[side] - before[side]) * (seconds / SMOOTHING).min(1.0),
        });
        self.remains = self.remains.map(|remains| (remains - seconds / CUT).max(0.0));
        self.gains = Some(after);
        for (bus, share) in [(&mut buses.direct, 1.0 - self.room), (&mut buses.room, self.room)] {
            if share > 0.0 {
                (0..2).for_each(|side| {
                    add_ramped(&mut bus[side], &mix, before[side] * share, after[side] * share)
                });
            }
        }
    }
}

/// One layer of a voice, under way.
struct Strand {
    layer: Layer,
    oscillator: Oscillator,
    contour: Contour,
    overdrive: Overdrive,
    filters: Filters,
    /// The pitch and the filter's cutoff, as fractions of the sample rate.
    pitch: Remembered<f32>,
    cutoff: Remembered<f32>,
    force: f32,
    /// Seconds since it started; negative while it waits.
    age: f32,
    /// What each block adds to `age`.
    step: f32,
    level: f32,
}

impl Strand {
    fn new(layer: Layer, key: f32, touch: &Touch, workshop: &mut Workshop) -> Strand {
        let force = f32::from(touch.velocity) / 127.0;
        let onset = Onset { hertz: hertz(key + layer.transpose), force };
        let step = touch.pace * BLOCK as f32 / workshop.rate;
        let shape =
            if touch.envelope.is_some() && layer.length.is_none() { Shape::GATE } else { layer.shape };
        Strand {
            oscillator: Oscillator::new(&layer.source, onset, workshop),
            contour: Contour::new(shape, step),
            overdrive: Overdrive::default(),
            filters: Filters::default(),
            pitch: Remembered::default(),
            cutoff: Remembered::default(),
            force,
            age: -layer.start,
            step,
            level: 0.0,
            layer,
        }
    }

    fn end_of_note(&mut self) {
        if self.layer.length.is_none() {
            self.contour.release();
        }
    }

    fn render(&mut self, key: f32, outline: f32, rate: f32, mix: &mut Mono) {
        let (layer, age) = (&self.layer, self.age);
        self.age += self.step;
        if age < 0.0 {
            return;
        }
        let key = key + layer.transpose;
        let bend = layer.sweep.at(age) + layer.slide * age + layer.vibrato.at(age);
        let mut samples = [0.0; BLOCK];
        let pitch = self.pitch.of(key + bend, |key| (hertz(key) / rate).clamp(1e-5, 0.47));
        self.oscillator.render(pitch, age, &mut samples);
        if layer.drive > 0.0 {
            self.overdrive.apply(layer.drive, &mut samples);
        }
        if let Some(filter) = layer.filter {
            let softness = if filter.pass == Pass::Low { 1.4 * (1.0 - self.force) } else { 0.0 };
            let octaves =
                filter.tracking * (key - f32::from(MIDDLE_C)) / 12.0 + filter.sweep.at(age) - softness;
            let cutoff = self.cutoff.of(octaves, |octaves| filter.hertz * octaves.exp2() / rate);
            let main = Tuning { pass: filter.pass, cutoff, resonance: filter.resonance, level: 1.0 };
            let body = layer.body.iter().flatten().map(|&Resonance { hertz, sharpness, level }| Tuning {
                pass: Pass::Band,
                cutoff: hertz / rate,
                resonance: sharpness,
                level,
            });
            self.filters.tune(main, body);
            self.filters.apply(&mut samples);
        }
        let level = layer.level * outline * self.contour.advance() * (1.0 + layer.tremolo.at(age));
        add_ramped(mix, &samples, std::mem::replace(&mut self.level, level), level);
        if layer.length.is_some_and(|length| age >= length) {
            self.contour.release();
        }
    }
}

/// The latest result of a costly function, whose argument seldom changes from one block to the next.
#[derive(Default)]
struct Remembered<T>(Option<(f32, T)>);

impl<T: Copy> Remembered<T> {
    #[inline]
    fn of(&mut self, argument: f32, function: impl FnOnce(f32) -> T) -> T {
        match self.0 {
            Some((known, result)) if known == argument => result,
            _ => self.0.insert((argument, function(argument))).1,
        }
    }
}

fn hertz(key: f32) -> f32 {
    MIDDLE_C_HERTZ * ((key - f32::from(MIDDLE_C)) / 12.0).exp2()
}
