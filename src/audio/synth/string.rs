//! A plucked string (Karplus-Strong synthesis): a wave circulates in a delay line, and loses a little each
//! time.

use super::oscillator::Onset;
use super::{Mono, TINY, fall};

/// Each output sample reads four consecutive samples, so a read can go this far past the end of the ring.
const OVERHANG: usize = 3;

pub struct PluckedString {
    /// A ring buffer whose length is a power of two, followed by a copy of its first [`OVERHANG`] samples.
    line: Vec<f32>,
    write: usize,
    damping: f32,
    /// The time in which the fundamental falls by 60 dB.
    seconds: f32,
    rate: f32,
}

impl PluckedString {
    /// The lowest pitch. The delay line is sized to hold one period of it.
    const LOWEST_HERTZ: f32 = 14.0;

    pub fn new(damping: f32, seconds: f32, rate: f32) -> PluckedString {
        let line = vec![0.0; ((rate / Self::LOWEST_HERTZ) as usize).next_power_of_two() + OVERHANG];
        PluckedString { line, write: 0, damping, seconds, rate }
    }

    /// Fills the line with the pulse that a pluck at `position` sends along a string.
    pub fn plucked(mut self, position: f32, onset: Onset, random: &mut fastrand::Rng) -> PluckedString {
        let period = self.period(onset.hertz / self.rate).round() as usize;
        let width = (position * period as f32).ceil() as usize;
        let pulse = |index| f32::from(u8::from(index < width)) + 0.3 * (random.f32() - 0.5);
        let mut cycle: Vec<f32> = (0..period).map(pulse).collect();
        // Smooth the pulse, more so for a soft pluck. The second pass makes the cycle's two ends meet.
        let (softness, mut smoothed) = (0.85 - 0.4 * onset.velocity, 0.0);
        for index in (0..period).chain(0..period) {
            smoothed = cycle[index] + softness * (smoothed - cycle[index]);
            cycle[index] = smoothed;
        }
        let mean = cycle.iter().sum::<f32>() / period as f32;
        let power = cycle.iter().map(|sample| (sample - mean).powi(2)).sum::<f32>() / period as f32;
        let scale = (0.5 / power.max(1e-6)).sqrt();
        for (slot, sample) in self.line.iter_mut().rev().skip(OVERHANG).zip(cycle.iter().rev().cycle()) {
            *slot = (sample - mean) * scale;
        }
        self
    }

    fn period(&self, step: f32) -> f32 {
        step.recip().clamp(3.0, (self.line.len() - OVERHANG) as f32 - 4.0)
    }

    pub fn render(&mut self, step: f32, out: &mut Mono) {
        let period = self.period(step);
        let (whole, part) = (period as usize, period.fract());
        // Interpolating between two samples already damps the wave a little. A symmetric filter, which does
        // not detune it, adds the rest of the damping.
        let side = (self.damping - part * (1.0 - part) / 2.0).max(0.0);
        let (middle, near) = (1.0 - 2.0 * side, 1.0 - part);
        let kept = fall(period / self.rate, self.seconds);
        let weights = [side * near, middle * near + side * part, side * near + middle * part, side * part]
            .map(|weight| weight * kept);
        let length = self.line.len() - OVERHANG;
        let mut rest = &mut out[..];
        // Work in runs that neither wrap around nor read their own output, so that each run's loop can be
        // vectorised.
        while !rest.is_empty() {
            self.line.copy_within(..OVERHANG, length);
            let read = (self.write + length - whole - 2) & (length - 1);
            let count = rest.len().min(whole - 1).min(length - read).min(length - self.write);
            let (chunk, later) = rest.split_at_mut(count);
            let [oldest, older, newer, newest] = [0, 1, 2, 3].map(|tap| &self.line[read + tap..][..count]);
            for n in 0..count {
                chunk[n] = (TINY + weights[0] * newest[n] + weights[1] * newer[n])
                    + (weights[2] * older[n] + weights[3] * oldest[n]);
            }
            self.line[self.write..][..count].copy_from_slice(chunk);
            (self.write, rest) = ((self.write + count) & (length - 1), later);
        }
    }
}
