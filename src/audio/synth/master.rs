//! The last stage: a small-room reverb, and a limiter that keeps any mix from clipping.

use super::{BLOCK, Block, Buses, Mono, TINY, fall};
use std::array::from_fn;
use std::f32::consts::TAU;

/// The gain of one voice. Eight at full volume just reach the limiter.
const VOICE_GAIN: f32 = 0.22;
const ROOM_GAIN: f32 = 0.045;
/// The time in which the room's echo falls by 60 dB.
const ROOM_SECONDS: f32 = 0.55;
/// The limiter starts to act at the knee, and no sample passes the ceiling.
const KNEE: f32 = 0.7;
const CEILING: f32 = 0.95;
const RECOVERY_SECONDS: f32 = 0.2;
/// The cutoff of the high-pass filter that removes DC and rumble.
const RUMBLE_HERTZ: f32 = 12.0;

pub struct Master {
    /// One for each side, so that a sound panned hard to one side stays there.
    reverbs: [Reverb; 2],
    offsets: [f32; 2],
    rate: f32,
    /// The previous block. The output is delayed by one block, so that the limiter can look ahead.
    waiting: [Mono; 2],
    waiting_limit: f32,
    gain: f32,
}

impl Master {
    pub fn new(rate: f32) -> Master {
        Master {
            reverbs: [Reverb::new(rate, 1.0), Reverb::new(rate, 1.043)],
            offsets: [0.0; 2],
            rate,
            waiting: [[0.0; BLOCK]; 2],
            waiting_limit: 1.0,
            gain: 1.0,
        }
    }

    pub fn finish(&mut self, mut buses: Buses) -> Block {
        let (mut peaks, settling) = ([0.0_f32; 4], TAU * RUMBLE_HERTZ / self.rate);
        for side in 0..2 {
            let echo = self.reverbs[side].echo(&buses.reverb[side]);
            let samples = &mut buses.direct[side];
            for ((sample, room), echo) in samples.iter_mut().zip(&buses.reverb[side]).zip(&echo) {
                *sample = VOICE_GAIN * (*sample + room + ROOM_GAIN * echo) + TINY;
            }
            // High-pass filter, four samples at a time. Each sample gets its own DC offset: if all four
            // shared one, its steps would be heard as a whistle over a low note.
            for four in samples.as_chunks_mut::<4>().0 {
                let [a, b, c, d] = four.map(|sample| sample - self.offsets[side]);
                *four = [a, b - settling * a, c - settling * (a + b), d - settling * (a + b + c)];
                self.offsets[side] += settling * ((a + b) + (c + d));
                peaks = from_fn(|n| if four[n].abs() > peaks[n] { four[n].abs() } else { peaks[n] });
            }
        }
        let limit = limit(peaks.into_iter().fold(0.0, f32::max));
        let recovered = self.gain + (1.0 - self.gain) * BLOCK as f32 / self.rate / RECOVERY_SECONDS;
        let (from, to) = (self.gain, recovered.min(limit).min(self.waiting_limit));
        let [left, right] = std::mem::replace(&mut self.waiting, buses.direct);
        (self.gain, self.waiting_limit) = (to, limit);
        from_fn(|index| {
            let gain = from + (to - from) * (index + 1) as f32 / BLOCK as f32;
            [left[index] * gain, right[index] * gain]
        })
    }
}

/// The gain that brings a peak under the ceiling, along a soft curve.
fn limit(peak: f32) -> f32 {
    let headroom = CEILING - KNEE;
    if peak <= KNEE { 1.0 } else { (KNEE + headroom * ((peak - KNEE) / headroom).tanh()) / peak }
}

/// Schroeder's reverberator: parallel comb filters (`combs`), followed by all-pass filters (`all_passes`).
struct Reverb {
    combs: [Delay; 6],
    all_passes: [Delay; 2],
    dulled: f32,
    dulling: f32,
}

impl Reverb {
    fn new(rate: f32, size: f32) -> Reverb {
        let delay = |seconds: f32, feedback| Delay {
            line: vec![0.0; (seconds * size * rate) as usize],
            place: 0,
            feedback,
        };
        Reverb {
            combs: [0.0211, 0.0253, 0.0293, 0.0337, 0.0389, 0.0431]
                .map(|seconds| delay(seconds, fall(seconds, ROOM_SECONDS))),
            all_passes: [0.0083, 0.0031].map(|seconds| delay(seconds, 0.6)),
            dulled: 0.0,
            dulling: 1.0 - (-TAU * 3500.0 / rate).exp(),
        }
    }

    fn echo(&mut self, input: &Mono) -> Mono {
        let input = input.map(|sample| {
            self.dulled += self.dulling * (sample + TINY - self.dulled);
            self.dulled
        });
        let mut out = [0.0; BLOCK];
        for echo in &mut self.combs {
            let leaving = echo.pass(&input);
            out = from_fn(|n| out[n] + leaving[n]);
        }
        for all_pass in &mut self.all_passes {
            let (leaving, feedback) = (all_pass.pass(&out), all_pass.feedback);
            out = from_fn(|n| leaving[n] - feedback * (out[n] + feedback * leaving[n]));
        }
        out
    }
}

struct Delay {
    line: Vec<f32>,
    place: usize,
    feedback: f32,
}

impl Delay {
    /// Feeds a block into the delay line, with feedback, and returns the block that comes out.
    fn pass(&mut self, input: &Mono) -> Mono {
        let (mut leaving, mut done) = ([0.0; BLOCK], 0);
        while done < BLOCK {
            let count = (BLOCK - done).min(self.line.len() - self.place);
            let chunk = &mut self.line[self.place..self.place + count];
            leaving[done..done + count].copy_from_slice(chunk);
            for (slot, input) in chunk.iter_mut().zip(&input[done..]) {
                *slot = input + self.feedback * *slot;
            }
            done += count;
            self.place = (self.place + count) % self.line.len();
        }
        leaving
    }
}
