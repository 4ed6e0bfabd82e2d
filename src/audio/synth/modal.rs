//! Modal synthesis for struck instruments: a bank of sines (modes) that each decay at their own rate.

use super::oscillator::Onset;
use super::{BLOCK, Mono, fall};
use crate::audio::patches::layer::{MIDDLE_C_HERTZ, Modes};
use crate::value::CompactSort;
use std::array::from_fn;
use std::f32::consts::{PI, TAU};

/// Modes are computed this many at a time, which the compiler turns into vector instructions.
const LANES: usize = 8;
type Lanes = [f32; LANES];

struct Mode {
    ratio: f32,
    level: f32,
    seconds: f32,
}

/// A group of `LANES` modes. Each mode is a point (`x`, `y`) that rotates about the origin and spirals in.
#[derive(Default)]
struct Group {
    ratio: Lanes,
    /// The factor by which the amplitude decays in each sample.
    kept: Lanes,
    x: Lanes,
    y: Lanes,
    cos: Lanes,
    sin: Lanes,
}

pub struct Resonators {
    groups: Vec<Group>,
    /// The pitch that `cos` and `sin` were worked out for.
    step: f32,
}

impl Resonators {
    pub fn new(modes: Modes, onset: Onset, rate: f32) -> Resonators {
        let mut modes = list(modes, onset);
        let size = modes.iter().map(|mode| mode.level * mode.level).sum::<f32>().sqrt();
        modes.retain(|mode| mode.ratio * onset.hertz < 0.45 * rate && mode.level > 0.003 * size);
        // Sort by decay time, so that the modes of a group fall silent together and the group can be dropped.
        modes.compact_sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
        let group = |modes: &[Mode]| {
            let mut group = Group::default();
            for (lane, mode) in modes.iter().enumerate() {
                group.ratio[lane] = mode.ratio;
                group.kept[lane] = fall(rate.recip(), mode.seconds);
                // Scattered phases keep the modes from peaking together.
                let (sin, cos) = (2.4 * (mode.ratio.round() - 1.0).powi(2)).sin_cos();
                (group.x[lane], group.y[lane]) = (cos * mode.level / size, sin * mode.level / size);
            }
            group
        };
        Resonators { groups: modes.chunks(LANES).map(group).collect(), step: 0.0 }
    }

    pub fn render(&mut self, step: f32, out: &mut Mono) {
        let mut sums = [[0.0; LANES / 2]; BLOCK];
        for group in &mut self.groups {
            if step != self.step {
                group.tune(step);
            }
            group.add_to(&mut sums);
        }
        *out = sums.map(|[a, b, c, d]| (a + b) + (c + d));
        self.step = step;
        self.groups.retain_mut(Group::still_rings);
    }
}

impl Group {
    fn tune(&mut self, step: f32) {
        for lane in 0..LANES {
            let turns = step * self.ratio[lane];
            let (sin, cos) = (TAU * turns).sin_cos();
            // A mode that is bent past half the sample rate is damped at once.
            let kept = if turns < 0.5 { self.kept[lane] } else { 0.9 };
            (self.cos[lane], self.sin[lane]) = (cos * kept, sin * kept);
        }
    }

    /// Not inlined, so that no caller changes how its loop is vectorised.
    #[inline(never)]
    fn add_to(&mut self, sums: &mut [[f32; LANES / 2]; BLOCK]) {
        let Group { mut x, mut y, cos, sin, .. } = *self;
        // Two samples per step: rotate the point by twice the angle, and compute only `y` for the sample in
        // between.
        let cos2: Lanes = from_fn(|n| cos[n] * cos[n] - sin[n] * sin[n]);
        let sin2: Lanes = from_fn(|n| 2.0 * cos[n] * sin[n]);
        let add =
            |sum: &mut [f32; LANES / 2], y: Lanes| *sum = from_fn(|n| sum[n] + (y[n] + y[n + LANES / 2]));
        for [first, second] in sums.as_chunks_mut().0 {
            add(first, from_fn(|n| x[n] * sin[n] + y[n] * cos[n]));
            (x, y) =
                (from_fn(|n| x[n] * cos2[n] - y[n] * sin2[n]), from_fn(|n| x[n] * sin2[n] + y[n] * cos2[n]));
            add(second, y);
        }
        (self.x, self.y) = (x, y);
    }

    /// Zeroes the modes that can no longer be heard, and returns whether any is left.
    fn still_rings(&mut self) -> bool {
        let Group { x, y, .. } = *self;
        let heard = |lanes: Lanes| from_fn(|n| if x[n].abs() + y[n].abs() < 2e-4 { 0.0 } else { lanes[n] });
        (self.x, self.y) = (heard(x), heard(y));
        self.x != [0.0; LANES]
    }
}

fn list(modes: Modes, onset: Onset) -> Vec<Mode> {
    let height = onset.hertz / MIDDLE_C_HERTZ;
    match modes {
        Modes::Listed(listed) => {
            let velocity_gain = |ratio: f32| ratio.max(1.0).powf(0.7 * (onset.velocity - 1.0));
            let mode =
                |&(ratio, level, seconds)| Mode { ratio, level: level * velocity_gain(ratio), seconds };
            listed.iter().map(mode).collect()
        }
        Modes::Hammered { felt, spread, seconds } => {
            let (stiffness, seconds) = (0.0003 * height.max(0.4), seconds / height.powf(0.6));
            let dullness = (felt + 0.25 * (1.0 - onset.velocity)) * height.powf(0.7);
            let partial = |number: u8| {
                let n = f32::from(number);
                Mode {
                    ratio: n * (1.0 + stiffness * (n * n - 1.0)).sqrt(),
                    // The hammer strikes about an eighth of the way along.
                    level: (PI * n / 8.3).sin().abs() / n.powf(1.4) * (-dullness * (n - 1.0)).exp(),
                    seconds: seconds / (1.0 + 0.22 * n * height.sqrt()),
                }
            };
            // The second string fades sooner, which gives the quick fall before the long ring.
            let beside = |mode: Mode| Mode {
                ratio: mode.ratio * (spread / 12.0).exp2(),
                level: 0.8 * mode.level,
                seconds: mode.seconds * if spread > 0.05 { 0.8 } else { 0.25 },
            };
            let strings = (1..=6).map(partial).map(beside).chain((1..=18).map(partial));
            strings.collect()
        }
        Modes::Plate => {
            let mode =
                |n: f32| Mode { ratio: 1.0 + 0.19 * n + 0.08 * (n * n).sin(), level: 1.0, seconds: 8.0 };
            (0..16_u8).map(f32::from).map(mode).collect()
        }
    }
}
