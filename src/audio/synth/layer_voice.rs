//! One layer of a playing voice: its source, overdrive, filters and envelope.

use super::filters::{Filters, Tuning};
use super::oscillator::{Onset, Oscillator};
use super::shaping::{EnvelopeGenerator, Overdrive};
use super::upsampler::Upsampler;
use super::voice::Articulation;
use super::{BLOCK, Mono, VoiceResources, add_ramped};
use crate::audio::patches::MIDDLE_C;
use crate::audio::patches::layer::{Adsr, Layer, MIDDLE_C_HERTZ, Pass, Resonance, Source};

/// A wave is dull, and can be rendered at half the sample rate, if its pitch and its low-pass cutoff stay
/// below this fraction of the rate, and its resonances below twice that. Its content above a quarter of the
/// rate is then about 50 dB down.
const DULL: f32 = 1.0 / 40.0;

pub struct LayerVoice {
    layer: Layer,
    oscillator: Oscillator,
    envelope_generator: EnvelopeGenerator,
    overdrive: Overdrive,
    filters: Filters,
    /// Present if the layer is dull (see [`DULL`]), and so is rendered at half the sample rate.
    upsampler: Option<Upsampler>,
    /// The pitch and the filter's cutoff, as fractions of the sample rate.
    pitch: Memoised<f32>,
    cutoff: Memoised<f32>,
    velocity: f32,
    /// Seconds since the layer started. It is negative while the layer's start is delayed.
    age: f32,
    /// What each block adds to `age`.
    step: f32,
    level: f32,
}

impl LayerVoice {
    pub fn new(
        layer: Layer,
        key: f32,
        articulation: &Articulation,
        resources: &mut VoiceResources,
    ) -> LayerVoice {
        let velocity = f32::from(articulation.velocity) / 127.0;
        let onset = Onset { hertz: hertz(key + layer.transpose), velocity };
        let step = articulation.pace * BLOCK as f32 / resources.rate;
        let shape =
            if articulation.envelope.is_some() && layer.length.is_none() { Adsr::GATE } else { layer.shape };
        LayerVoice {
            oscillator: Oscillator::new(&layer.source, onset, resources),
            envelope_generator: EnvelopeGenerator::new(shape, step),
            overdrive: Overdrive::default(),
            filters: Filters::default(),
            upsampler: is_dull(&layer, key + layer.transpose, resources.rate).then(Upsampler::default),
            pitch: Memoised::default(),
            cutoff: Memoised::default(),
            velocity,
            age: -layer.start,
            step,
            level: 0.0,
            layer,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.envelope_generator.has_ended()
    }

    pub fn end_of_note(&mut self) {
        if self.layer.length.is_none() {
            self.envelope_generator.release();
        }
    }

    pub fn render(&mut self, key: f32, envelope_level: f32, rate: f32, mix: &mut Mono) {
        let (age, mut samples) = (self.age, [0.0; BLOCK]);
        self.age += self.step;
        if age < 0.0 {
            return;
        }
        match &self.upsampler {
            None => self.make(key, age, rate, &mut samples),
            Some(upsampler) if upsampler.is_empty() => {
                self.make(key, age, rate / 2.0, &mut samples);
                self.upsampler.iter_mut().for_each(|upsampler| upsampler.give(&samples));
            }
            Some(_) => {}
        }
        self.upsampler.iter_mut().for_each(|upsampler| upsampler.take(&mut samples));
        let layer = &self.layer;
        let level =
            layer.level * envelope_level * self.envelope_generator.advance() * (1.0 + layer.tremolo.at(age));
        add_ramped(mix, &samples, std::mem::replace(&mut self.level, level), level);
        if layer.length.is_some_and(|length| age >= length) {
            self.envelope_generator.release();
        }
    }

    /// Fills `samples`, which must be zeroed, with the layer's sound before its envelope is applied.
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
            let softness = if filter.pass == Pass::Low { 1.4 * (1.0 - self.velocity) } else { 0.0 };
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

/// Caches the latest result of a costly function whose argument seldom changes from one block to the next.
#[derive(Default)]
pub struct Memoised<T>(Option<(f32, T)>);

impl<T: Copy> Memoised<T> {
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
