//! A layer's filter and its resonances.

use super::{Mono, TINY};
use crate::audio::patches::layer::Pass;
use std::array::from_fn;
use std::f32::consts::PI;

const MOST_FILTERS: usize = 3;

/// One filter's part in a block.
#[derive(Clone, Copy)]
pub struct Tuning {
    pub pass: Pass,
    /// A fraction of the sample rate.
    pub cutoff: f32,
    pub resonance: f32,
    pub level: f32,
}

/// Two-pole state-variable filters, side by side on one input. They stay stable while their cutoffs
/// move. Each has a lane of a vector, and as they are linear, they take four samples at a step.
#[derive(Clone, Copy, Default)]
pub struct Filters {
    band: Lanes,
    low: Lanes,
}

type Lanes = [f32; 4];

/// A weighted sum of the input and the two states, in each lane.
#[derive(Default)]
struct Weights {
    input: Lanes,
    band: Lanes,
    low: Lanes,
}

impl Weights {
    fn set(&mut self, lane: usize, [input, band, low]: [f32; 3]) {
        (self.input[lane], self.band[lane], self.low[lane]) = (input, band, low);
    }

    #[inline(always)]
    fn of(&self, input: f32, Filters { band, low }: Filters) -> Lanes {
        from_fn(|n| self.input[n] * input + self.band[n] * band[n] + self.low[n] * low[n])
    }
}

/// What one sample does.
#[derive(Default)]
struct Step {
    band: Weights,
    low: Weights,
    out: Weights,
}

impl Step {
    fn new(tunings: impl Iterator<Item = Tuning>) -> Step {
        let mut step = Step::default();
        for (lane, Tuning { pass, cutoff, resonance, level }) in (0..MOST_FILTERS).zip(tunings) {
            let (g, damping) = ((PI * cutoff.clamp(0.0002, 0.45)).tan(), resonance.recip());
            let a1 = (1.0 + g * (g + damping)).recip();
            let (a2, a3) = (g * a1, g * g * a1);
            let (band, low) = ([a2, a1, -a2], [a3, a2, 1.0 - a3]);
            let out = |term: usize| match pass {
                Pass::Low => low[term],
                Pass::Band => damping * band[term],
                Pass::High => [1.0, 0.0, 0.0][term] - damping * band[term] - low[term],
            };
            step.band.set(lane, [2.0 * a2, 2.0 * a1 - 1.0, -2.0 * a2]);
            step.low.set(lane, [2.0 * a3, 2.0 * a2, 1.0 - 2.0 * a3]);
            step.out.set(lane, [0, 1, 2].map(|term| level * out(term)));
        }
        step
    }

    /// Gives each filter's output.
    #[inline(always)]
    fn take(&self, input: f32, state: &mut Filters) -> Lanes {
        let out = self.out.of(input, *state);
        *state = Filters { band: self.band.of(input, *state), low: self.low.of(input, *state) };
        out
    }

    /// The outputs and the states of four steps, of which only the first has an input.
    #[inline(always)]
    fn response(&self, input: f32, band: f32, low: f32) -> ([Lanes; 4], [Filters; 4]) {
        let (mut state, mut outputs, mut states) =
            (Filters { band: [band; 4], low: [low; 4] }, [[0.0; 4]; 4], [Filters::default(); 4]);
        for time in 0..4 {
            outputs[time] = self.take(if time == 0 { input } else { 0.0 }, &mut state);
            states[time] = state;
        }
        (outputs, states)
    }
}

impl Filters {
    /// Replaces `samples` with the sum of what the filters pass.
    pub fn apply(&mut self, tunings: impl Iterator<Item = Tuning>, samples: &mut Mono) {
        self.run(&Step::new(tunings), samples);
    }

    #[inline(never)]
    fn run(&mut self, step: &Step, samples: &mut Mono) {
        let (impulse, after_input) = step.response(1.0, 0.0, 0.0);
        let (of_band, [.., after_band]) = step.response(0.0, 1.0, 0.0);
        let (of_low, [.., after_low]) = step.response(0.0, 0.0, 1.0);
        // In these, the lanes are the four outputs of a step.
        let [h0, h1, h2, h3] = impulse.map(|[a, b, c, _]| a + b + c);
        let from_input = [[h0, h1, h2, h3], [0.0, h0, h1, h2], [0.0, 0.0, h0, h1], [0.0, 0.0, 0.0, h0]];
        let [from_band, from_low]: [[Lanes; MOST_FILTERS]; 2] =
            [of_band, of_low].map(|outputs| from_fn(|lane| from_fn(|time| outputs[time][lane])));

        let Filters { mut band, mut low } = *self;
        for four in samples.as_chunks_mut::<4>().0 {
            let [mut out, mut next_band, mut next_low] = [[-0.0; 4]; 3];
            for time in 0..4 {
                let input = [four[time]; 4];
                add_product(&mut out, from_input[time], input);
                add_product(&mut next_band, after_input[3 - time].band, input);
                add_product(&mut next_low, after_input[3 - time].low, input);
            }
            for lane in 0..MOST_FILTERS {
                add_product(&mut out, from_band[lane], [band[lane]; 4]);
                add_product(&mut out, from_low[lane], [low[lane]; 4]);
            }
            for (after, state) in [(after_band, band), (after_low, low)] {
                add_product(&mut next_band, after.band, state);
                add_product(&mut next_low, after.low, state);
            }
            (*four, band, low) = (out, next_band, next_low);
        }
        // A state that dies away is zeroed before it reaches subnormal numbers.
        [self.band, self.low] = [band, low].map(|state| state.map(|x| if x.abs() < TINY { 0.0 } else { x }));
    }
}

#[inline(always)]
fn add_product(sum: &mut Lanes, weights: Lanes, values: Lanes) {
    *sum = from_fn(|n| sum[n] + weights[n] * values[n]);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_samples_at_a_step_give_what_one_at_a_step_would() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut fours, mut ones) = (Filters::default(), Filters::default());
        for _ in 0..200 {
            let tunings = [Pass::Low, Pass::Band, Pass::High].map(|pass| Tuning {
                pass,
                cutoff: 0.5 * random.f32().powi(4),
                resonance: 0.5 + 5.0 * random.f32(),
                level: random.f32(),
            });
            let (mut samples, step): (Mono, _) =
                (from_fn(|_| random.f32() - 0.5), Step::new(tunings.into_iter()));
            let expected = samples.map(|sample| step.take(sample, &mut ones).iter().sum::<f32>());
            fours.apply(tunings.into_iter(), &mut samples);
            assert!(samples.iter().zip(expected).all(|(sample, expected)| (sample - expected).abs() < 1e-4));
        }
    }
}
