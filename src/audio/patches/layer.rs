//! The parts that every sound is put together from.

use crate::audio::cue::{Envelope, UserWave, gain};
use std::sync::Arc;

/// One source with its own envelope, filter and pitch. A sound is a few of these at once.
///
/// Times are in seconds and intervals in semitones. Frequencies are given for a note at middle C.
#[derive(Clone, Debug)]
pub struct Layer {
    pub source: Source,
    pub level: f32,
    pub shape: Adsr,
    /// The delay from the start of the note to the start of this layer.
    pub start: f32,
    /// How long the layer plays before its release. If absent, it is released when the note ends.
    pub length: Option<f32>,
    pub transpose: f32,
    /// An offset of pitch that dies away.
    pub sweep: Decay,
    /// A steady change of pitch, in semitones per second.
    pub slide: f32,
    pub vibrato: Lfo,
    pub tremolo: Lfo,
    /// Gain into a soft clipper, before the filter; 0 for none.
    pub drive: f32,
    pub filter: Option<Filter>,
    /// Resonances of a throat or a body, which are added to what the filter passes.
    pub body: [Option<Resonance>; 2],
}

#[derive(Clone, Debug)]
pub enum Source {
    /// A band-limited wave. If `spread` is not 0, three copies are played, detuned by about that much.
    Wave {
        spectrum: Spectrum,
        spread: f32,
    },
    /// FM synthesis: a sine whose phase is modulated by another, by `index` radians plus the decaying `index_decay`.
    Fm {
        ratio: f32,
        index: f32,
        index_decay: Decay,
    },
    /// A string plucked at `position` along it. `damping`, up to 0.25, dulls it as it rings.
    Pluck {
        position: f32,
        damping: f32,
        seconds: f32,
    },
    /// Sines that each die away at their own rate.
    Modes(Modes),
    Noise,
    /// One-bit noise clocked by the note, as a sound chip makes it.
    ChipNoise,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Spectrum {
    Saw,
    Triangle,
    /// A pulse wave that is high for this many sixteenths of its cycle.
    Pulse(u8),
    /// The levels of the first harmonics, each from 0 to 9 in steps of 4 dB, where 0 is silent.
    Harmonics(&'static [u8]),
    User(Arc<UserWave>),
}

#[derive(Clone, Copy, Debug)]
pub enum Modes {
    /// For each mode: its frequency as a ratio to the note's, its level, and the seconds in which it falls by
    /// 60 dB.
    Listed(&'static [(f32, f32, f32)]),
    /// Stiff strings struck by a hammer. A higher `felt` is duller, and `spread` detunes a second string.
    Hammered { felt: f32, spread: f32, seconds: f32 },
    /// A dense cluster from the note upwards, as of a cymbal.
    Plate,
}

/// An amount that shrinks by a factor of e every `seconds`.
#[derive(Clone, Copy, Debug)]
pub struct Decay {
    pub amount: f32,
    pub seconds: f32,
}

impl Decay {
    const NONE: Decay = Decay { amount: 0.0, seconds: 1.0 };

    pub fn at(self, age: f32) -> f32 {
        if self.amount == 0.0 || age > 16.0 * self.seconds {
            0.0
        } else {
            self.amount * (-age / self.seconds).exp()
        }
    }
}

/// An LFO: a slow sine that grows to its full depth over `onset` seconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lfo {
    pub depth: f32,
    pub hertz: f32,
    pub onset: f32,
}

impl Lfo {
    pub fn at(self, age: f32) -> f32 {
        if self.depth == 0.0 {
            return 0.0;
        }
        let growth = if age < self.onset { (age / self.onset).powi(2) } else { 1.0 };
        self.depth * growth * (std::f32::consts::TAU * (self.hertz * age).fract()).sin()
    }
}

/// An envelope. `decay` and `release` are the times in which it would fall by 60 dB.
#[derive(Clone, Copy, Debug)]
pub struct Adsr {
    pub attack: f32,
    pub decay: f32,
    pub sustain: f32,
    pub release: f32,
}

impl Adsr {
    /// An envelope that switches on and off as fast as it can without a click.
    pub const GATE: Adsr = Adsr { attack: 0.002, decay: 1.0, sustain: 1.0, release: 0.025 };
}

impl From<Envelope> for Adsr {
    /// Guessed: the numbers of `@E` mean what they do in the DS's sound driver, which steps 192 times
    /// a second and counts in 1280ths of a decibel.
    fn from(envelope: Envelope) -> Adsr {
        let fall = |rate: u8| {
            let step = match rate {
                0..50 => f32::from(2 * rate + 1),
                50..126 => 7680.0 / f32::from(126 - rate),
                _ => 15360.0 * f32::from(rate - 125),
            };
            (60.0 * 1280.0 / 192.0 / step).max(Adsr::GATE.release)
        };
        // Each step of the attack leaves this fraction of the remaining distance, measured in decibels.
        let kept = match f32::from(envelope.attack) {
            rate @ ..109.0 => (255.0 - rate) / 256.0,
            rate => (127.0 - rate) / 32.0,
        };
        Adsr {
            attack: (-4.3 / 192.0 / kept.ln()).max(Adsr::GATE.attack),
            decay: fall(envelope.decay),
            sustain: gain(envelope.sustain.into()),
            release: fall(envelope.release),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pub pass: Pass,
    pub hertz: f32,
    pub resonance: f32,
    /// How far the cutoff follows the key, from 0 to 1.
    pub tracking: f32,
    /// The cutoff's initial offset from `hertz`, in octaves, which decays to 0.
    pub sweep: Decay,
}

/// A band-pass resonance whose frequency does not follow the note.
#[derive(Clone, Copy, Debug)]
pub struct Resonance {
    pub hertz: f32,
    pub sharpness: f32,
    pub level: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Low-pass. Its cutoff also drops for soft notes.
    Low,
    Band,
    High,
}

pub const MIDDLE_C_HERTZ: f32 = 261.625_58;

fn layer(source: Source) -> Layer {
    Layer {
        source,
        level: 1.0,
        shape: Adsr::GATE,
        start: 0.0,
        length: None,
        transpose: 0.0,
        sweep: Decay::NONE,
        slide: 0.0,
        vibrato: Lfo::default(),
        tremolo: Lfo::default(),
        drive: 0.0,
        filter: None,
        body: [None; 2],
    }
}

pub fn wave(spectrum: Spectrum) -> Layer {
    chorus(spectrum, 0.0)
}

pub fn chorus(spectrum: Spectrum, spread: f32) -> Layer {
    layer(Source::Wave { spectrum, spread })
}

pub fn harmonics(levels: &'static [u8]) -> Layer {
    wave(Spectrum::Harmonics(levels))
}

pub fn sine() -> Layer {
    harmonics(&[9])
}

pub fn saw() -> Layer {
    wave(Spectrum::Saw)
}

pub fn triangle() -> Layer {
    wave(Spectrum::Triangle)
}

pub fn pulse(sixteenths: u8) -> Layer {
    wave(Spectrum::Pulse(sixteenths))
}

pub fn fm(ratio: f32, index: f32, index_decay: f32, seconds: f32) -> Layer {
    layer(Source::Fm { ratio, index, index_decay: Decay { amount: index_decay, seconds } })
}

pub fn pluck(position: f32, damping: f32, seconds: f32) -> Layer {
    layer(Source::Pluck { position, damping, seconds }).adsr(0.002, 3.0 * seconds, 0.0, 0.15)
}

pub fn modes(modes: Modes) -> Layer {
    layer(Source::Modes(modes)).adsr(0.001, 30.0, 0.0, 0.25)
}

pub fn bars(listed: &'static [(f32, f32, f32)]) -> Layer {
    modes(Modes::Listed(listed))
}

pub fn noise() -> Layer {
    layer(Source::Noise)
}

pub fn chip_noise() -> Layer {
    layer(Source::ChipNoise)
}

impl Layer {
    pub fn level(self, factor: f32) -> Layer {
        Layer { level: self.level * factor, ..self }
    }

    pub fn adsr(self, attack: f32, decay: f32, sustain: f32, release: f32) -> Layer {
        Layer { shape: Adsr { attack, decay, sustain, release }, ..self }
    }

    /// Sets an envelope that rises, holds at full level until the note ends, and then falls.
    pub fn swell(self, attack: f32, release: f32) -> Layer {
        self.adsr(attack, 1.0, 1.0, release)
    }

    /// Sets an envelope that starts at once and decays. It switches to `release` when the note ends.
    pub fn ring(self, decay: f32, release: f32) -> Layer {
        self.adsr(0.002, decay, 0.0, release)
    }

    /// Sets an envelope that starts at once and decays, whatever the note's length.
    pub fn hit(self, decay: f32) -> Layer {
        self.swell(0.001, decay).lasting(0.003)
    }

    pub fn lasting(self, seconds: f32) -> Layer {
        Layer { length: Some(seconds), ..self }
    }

    pub fn at(self, seconds: f32) -> Layer {
        Layer { start: self.start + seconds, ..self }
    }

    pub fn up(self, semitones: f32) -> Layer {
        Layer { transpose: self.transpose + semitones, ..self }
    }

    pub fn hertz(self, hertz: f32) -> Layer {
        self.up(12.0 * (hertz / MIDDLE_C_HERTZ).log2())
    }

    pub fn sweep(self, semitones: f32, seconds: f32) -> Layer {
        Layer { sweep: Decay { amount: semitones, seconds }, ..self }
    }

    pub fn slide(self, semitones_a_second: f32) -> Layer {
        Layer { slide: semitones_a_second, ..self }
    }

    pub fn vibrato(self, depth: f32, hertz: f32, onset: f32) -> Layer {
        Layer { vibrato: Lfo { depth, hertz, onset }, ..self }
    }

    pub fn tremolo(self, depth: f32, hertz: f32) -> Layer {
        Layer { tremolo: Lfo { depth, hertz, onset: 0.0 }, ..self }
    }

    pub fn drive(self, drive: f32) -> Layer {
        Layer { drive, ..self }
    }

    fn filtered(self, pass: Pass, hertz: f32, resonance: f32, tracking: f32) -> Layer {
        Layer { filter: Some(Filter { pass, hertz, resonance, tracking, sweep: Decay::NONE }), ..self }
    }

    pub fn low(self, hertz: f32) -> Layer {
        self.resonant(hertz, 0.7)
    }

    pub fn resonant(self, hertz: f32, resonance: f32) -> Layer {
        self.filtered(Pass::Low, hertz, resonance, 0.6)
    }

    pub fn band(self, hertz: f32, resonance: f32) -> Layer {
        self.filtered(Pass::Band, hertz, resonance, 1.0)
    }

    /// Sets a band-pass filter whose frequency does not follow the note, like the resonance of a throat or a
    /// body.
    pub fn formant(self, hertz: f32, resonance: f32) -> Layer {
        self.filtered(Pass::Band, hertz, resonance, 0.0)
    }

    /// Adds a resonance in parallel with the filter, which must be set too. A layer keeps only the last two.
    pub fn body(self, hertz: f32, sharpness: f32, level: f32) -> Layer {
        Layer { body: [Some(Resonance { hertz, sharpness, level }), self.body[0]], ..self }
    }

    pub fn high(self, hertz: f32) -> Layer {
        self.filtered(Pass::High, hertz, 0.7, 0.5)
    }

    /// Starts the filter `octaves` away from where it settles.
    pub fn from(self, octaves: f32, seconds: f32) -> Layer {
        let sweep = Decay { amount: octaves, seconds };
        Layer { filter: self.filter.map(|filter| Filter { sweep, ..filter }), ..self }
    }
}
