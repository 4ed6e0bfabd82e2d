//! The library's backdrop: a checkered plain at dusk above, a night sky below.

use super::canvas::{NIGHT, mix};
use crate::app::screens::Screens;
use crate::files::{HEIGHT, WIDTH};

const HORIZON: f32 = 58.0;
const GLOW: u32 = 0xFF8858;
/// The sky from the top of the screen down to the horizon.
const SKY: [u32; 4] = [0x141848, 0x40287C, 0xB04488, GLOW];
const SQUARES: [u32; 2] = [0x1C1850, 0x5838A8];

pub fn draw(screens: &mut Screens) {
    for (index, pixel) in screens.iter_mut().enumerate() {
        let (x, y) = ((index % WIDTH) as f32, (index / WIDTH) as f32);
        *pixel = match y {
            ..HORIZON => sky(x, y),
            _ if index < WIDTH * HEIGHT => ground(x, y),
            _ => mix(0x201C54, NIGHT, y / HEIGHT as f32 - 1.0),
        };
    }
}

fn sky(x: f32, y: f32) -> u32 {
    const SUN: (f32, f32, f32) = (204.0, HORIZON - 8.0, 28.0);
    let height = y / HORIZON * (SKY.len() - 1) as f32;
    let sky = mix(SKY[height as usize], SKY[height as usize + 1], height.fract());
    let in_a_stripe = y > HORIZON - 20.0 && y % 5.0 == 0.0;
    let cover = if in_a_stripe { 0.0 } else { SUN.2 - (x - SUN.0).hypot(y - SUN.1) };
    mix(sky, mix(0xFFF0A0, 0xFFA850, (y - SUN.1 + SUN.2) / (SUN.2 + 8.0)), cover)
}

/// Each pixel is the mean of 4x4 samples, or the far squares would shimmer.
fn ground(x: f32, y: f32) -> u32 {
    let is_light = |sample: &u8| {
        let below = y + f32::from(sample / 4) / 4.0 - HORIZON + 2.0;
        let across = (x + f32::from(sample % 4) / 4.0 - 204.0) / below;
        (across * 0.9).floor().rem_euclid(2.0) == (220.0 / below).floor() % 2.0
    };
    let squares = mix(SQUARES[0], SQUARES[1], (0..16).filter(is_light).count() as f32 / 16.0);
    mix(squares, GLOW, 0.7 * (-(y - HORIZON) / 9.0).exp())
}
