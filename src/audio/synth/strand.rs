//! One layer of a voice, under way: its source, overdrive, filters and envelope.

use super::doubler::Doubler;
use super::filters::{Filters, Tuning};
use super::oscillator::{Onset, Oscillator};
use super::shaping::{Contour, Overdrive};
use super::voice::Touch;
use super::{BLOCK, Mono, Workshop, add_ramped};
use crate::audio::patches::MIDDLE_C;
use crate::audio::patches::layer::{Layer, MIDDLE_C_HERTZ, Pass, Resonance, Shape, Source};

/// A wave is dull if its pitch and its low-pass filter stay below this share of the sample rate, and its
/// resonances below twice that. What it has above a quarter of the rate is then about 50 dB down.
const DULL: f32 = 1.0 / 40.0;

pub struct Strand {
    layer: Layer,
    oscillator: Oscillator,
    contour: Contour,
    overdrive: Overdrive,
    filters: Filters,
    /// Present if it is dull.
    doubler: Option<Doubler>,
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
    pub fn new(layer: Layer, key: f32, touch: &Touch, workshop: &mut Workshop) -> Strand {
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
            doubler: is_dull(&layer, key + layer.transpose, workshop.rate).then(Doubler::default),
            pitch: Remembered::default(),
            cutoff: Remembered::default(),
            force,
            age: -layer.start,
            step,
            level: 0.0,
            layer,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.contour.has_ended()
    }

    pub fn end_of_note(&mut self) {
        if self.layer.length.is_none() {
            self.contour.release();
        }
    }

    pub fn render(&mut self, key: f32, outline: f32, rate: f32, mix: &mut Mono) {
        let (age, mut samples) = (self.age, [0.0; BLOCK]);
        self.age += self.step;
        if age < 0.0 {
            return;
        }
        match &self.doubler {
            None => self.make(key, age, rate, &mut samples),
            Some(doubler) if doubler.is_empty() => {
                self.make(key, age, rate / 2.0, &mut samples);
                self.doubler.iter_mut().for_each(|doubler| doubler.give(&samples));
            }
            Some(_) => {}
        }
        self.doubler.iter_mut().for_each(|doubler| doubler.take(&mut samples));
        let layer = &self.layer;
        let level = layer.level * outline * self.contour.advance() * (1.0 + layer.tremolo.at(age));
        add_ramped(mix, &samples, std::mem::replace(&mut self.level, level), level);
        if layer.length.is_some_and(|length| age >= length) {
            self.contour.release();
        }
    }

    /// Fills `samples`, which are silent, with the sound before its envelope.
    fn make(&mut self, key: f32, age: f32, rate: f32, samples: &mut Mono) {
        let layer = &self.layer;
        let key = key + layer.transpose;
        let bend = layer.sweep.at(age) + layer.slide * age + layer.vibrato.at(age);
        let pitch = self.pitch.of(key + bend, |key| (hertz(key) / rate).clamp(1e-5, 0.47));
        self.oscillator.render(pitch, age, samples);
        if layer.drive > 0.0 {
            self.overdrive.apply(layer.drive, samples);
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
            self.filters.apply(samples);
        }
    }
}

fn is_dull(layer: &Layer, key: f32, rate: f32) -> bool {
    let Some(filter) = layer.filter.filter(|filter| filter.pass == Pass::Low) else { return false };
    let octaves = filter.tracking * (key - f32::from(MIDDLE_C)) / 12.0 + filter.sweep.amount.max(0.0);
    let highest = hertz(key + layer.sweep.amount.max(0.0)).max(filter.hertz * octaves.exp2());
    matches!(layer.source, Source::Wave { .. })
        && layer.drive == 0.0
        && layer.slide <= 0.0
        && highest < DULL * rate
        && layer.body.iter().flatten().all(|resonance| resonance.hertz < 2.0 * DULL * rate)
}

/// The latest result of a costly function, whose argument seldom changes from one block to the next.
#[derive(Default)]
pub struct Remembered<T>(Option<(f32, T)>);

impl<T: Copy> Remembered<T> {
    #[inline]
    pub fn of(&mut self, argument: f32, function: impl FnOnce(f32) -> T) -> T {
        match self.0 {
            Some((known, result)) if known == argument => result,
            _ => self.0.insert((argument, function(argument))).1,
        }
    }
}

fn hertz(key: f32) -> f32 {
    MIDDLE_C_HERTZ * ((key - f32::from(MIDDLE_C)) / 12.0).exp2()
}
