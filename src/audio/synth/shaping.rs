//! What shapes a raw wave: envelope and overdrive.

use super::{BLOCK, Mono, fall};
use crate::audio::patches::layer::Adsr;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Attack,
    Decay,
    Release,
}

/// The running state of an envelope.
pub struct EnvelopeGenerator {
    phase: Phase,
    level: f32,
    sustain: f32,
    /// For each step: the amount added during the attack, and the factors applied during the decay and the
    /// release.
    rise: f32,
    decay: f32,
    release: f32,
}

impl EnvelopeGenerator {
    /// 60 dB down, where a voice may be dropped.
    const SILENT: f32 = 0.001;

    /// An envelope that advances by `step` seconds at a time.
    pub fn new(shape: Adsr, step: f32) -> EnvelopeGenerator {
        EnvelopeGenerator {
            phase: Phase::Attack,
            level: 0.0,
            sustain: shape.sustain,
            rise: step / shape.attack,
            decay: fall(step, shape.decay),
            release: fall(step, shape.release),
        }
    }

    pub fn release(&mut self) {
        self.phase = Phase::Release;
    }

    pub fn has_ended(&self) -> bool {
        self.phase != Phase::Attack && self.level == 0.0
    }

    /// Advances by one step, and returns the new level.
    pub fn advance(&mut self) -> f32 {
        self.level = match self.phase {
            Phase::Attack => (self.level + self.rise).min(1.0),
            Phase::Decay => (self.level * self.decay).max(self.sustain),
            Phase::Release => self.level * self.release,
        };
        match self.phase {
            Phase::Attack if self.level == 1.0 => self.phase = Phase::Decay,
            Phase::Decay | Phase::Release if self.level < Self::SILENT => self.level = 0.0,
            _ => {}
        }
        self.level
    }
}

/// The soft clipper x / sqrt(1 + x²), averaged between samples so that it aliases little.
#[derive(Default)]
pub struct Overdrive {
    last: f32,
}

impl Overdrive {
    pub fn apply(&mut self, drive: f32, samples: &mut Mono) {
        let mut inputs = [self.last; BLOCK + 1];
        for (input, sample) in inputs[1..].iter_mut().zip(&*samples) {
            *input = sample * drive + 1e-9;
        }
        let roots = inputs.map(|input| (1.0 + input * input).sqrt());
        *samples = std::array::from_fn(|n| (inputs[n] + inputs[n + 1]) / (roots[n] + roots[n + 1]));
        self.last = inputs[BLOCK];
    }
}
