//! Makes the raw samples of a layer's source, at about the power of one full sine.

use super::modal::Resonators;
use super::string::PluckedString;
use super::wavetable::{SINE, Wavetable, phase};
use super::{BLOCK, Mono, VoiceResources};
use crate::audio::patches::layer::{Decay, Source};
use std::array::from_fn;
use std::f32::consts::TAU;
use std::sync::Arc;

/// The pitch and velocity with which a note begins.
#[derive(Clone, Copy)]
pub struct Onset {
    pub hertz: f32,
    /// Velocity, from 0 to 1. Harder notes are brighter.
    pub velocity: f32,
}

pub enum Oscillator {
    Wave { table: Arc<Wavetable>, phase: u32 },
    Chorus { table: Arc<Wavetable>, phases: [u32; 3], ratios: [f32; 3] },
    Fm { ratio: f32, index: f32, index_decay: Decay, carrier: u32, modulator: u32 },
    Pluck(PluckedString),
    Modes(Resonators),
    Noise { random: fastrand::Rng, level: f32 },
    ChipNoise { random: fastrand::Rng, value: f32, clock: f32 },
}

impl Oscillator {
    pub fn new(source: &Source, onset: Onset, resources: &mut VoiceResources) -> Oscillator {
        let mut random = resources.random.fork();
        match *source {
            Source::Wave { ref spectrum, spread: 0.0 } => {
                Oscillator::Wave { table: resources.wavetables.get(spectrum), phase: 0 }
            }
            Source::Wave { ref spectrum, spread } => Oscillator::Chorus {
                table: resources.wavetables.get(spectrum),
                // Start the detuned copies about a quarter turn either side, so that the note begins at its
                // average level.
                phases: [0.0, 0.25, -0.25].map(|turns| phase(turns * (0.7 + 0.3 * random.f32()))),
                ratios: [0.0, spread, -0.83 * spread].map(|semitones| (semitones / 12.0).exp2()),
            },
            Source::Fm { ratio, index, index_decay } => {
                let velocity_scale = 0.4 + 0.6 * onset.velocity;
                let index_decay = Decay { amount: index_decay.amount * velocity_scale, ..index_decay };
                Oscillator::Fm { ratio, index: index * velocity_scale, index_decay, carrier: 0, modulator: 0 }
            }
            Source::Pluck { position, damping, seconds } => {
                let string = PluckedString::new(damping, seconds, resources.rate);
                Oscillator::Pluck(string.plucked(position, onset, &mut random))
            }
            Source::Modes(modes) => Oscillator::Modes(Resonators::new(modes, onset, resources.rate)),
            // The same power in each audible band, whatever the sample rate.
            Source::Noise => Oscillator::Noise { random, level: 2.4 * (resources.rate / 44_100.0).sqrt() },
            Source::ChipNoise => Oscillator::ChipNoise { random, value: 0.7, clock: 0.0 },
        }
    }

    /// Fills `out`, which must be zeroed, at a pitch of `step` cycles per sample, `age` seconds into the
    /// layer.
    pub fn render(&mut self, step: f32, age: f32, out: &mut Mono) {
        match self {
            Oscillator::Wave { table, phase: next } => table.cycle(step).add_to(out, 1.0, next, phase(step)),
            Oscillator::Chorus { table, phases, ratios } => {
                let cycle = table.cycle(step);
                for (n, level) in [0.88, 0.3, 0.3].into_iter().enumerate() {
                    cycle.add_to(out, level, &mut phases[n], phase(step * ratios[n]));
                }
            }
            Oscillator::Fm { ratio, index, index_decay, carrier, modulator } => {
                // Sidebands reach about two past the index; keep them under half the sample rate.
                let headroom = ((0.5 / step - 1.0) / *ratio - 2.0).max(0.0);
                let depth = (*index + index_decay.at(age)).min(headroom) / TAU;
                let (shifts, phases) =
                    (SINE.read(&advance(modulator, step * *ratio)), advance(carrier, step));
                *out = SINE.read(&from_fn(|n| phases[n].wrapping_add(phase(depth * shifts[n]))));
            }
            Oscillator::Pluck(string) => string.render(step, out),
            Oscillator::Modes(resonators) => resonators.render(step, out),
            Oscillator::Noise { random, level } => out.fill_with(|| (random.f32() - 0.5) * *level),
            Oscillator::ChipNoise { random, value, clock } => {
                let step = (8.0 * step).min(1.0);
                out.fill_with(|| {
                    *clock += step;
                    if *clock < 1.0 {
                        return *value;
                    }
                    *clock -= 1.0;
                    let before = std::mem::replace(value, if random.bool() { 0.7 } else { -0.7 });
                    // The transition falls within this sample, so interpolate between the two levels.
                    before + (*value - before) * *clock / step
                });
            }
        }
    }
}

/// A block of phases, starting at `next` and rising by `step` cycles per sample. `next` is advanced past the
/// block.
#[inline]
fn advance(next: &mut u32, step: f32) -> [u32; BLOCK] {
    let (first, step) = (*next, phase(step));
    *next = first.wrapping_add(step.wrapping_mul(BLOCK as u32));
    from_fn(|sample| first.wrapping_add(step.wrapping_mul(sample as u32)))
}
