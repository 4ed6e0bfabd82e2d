//! One sounding note or effect: its layers, mixed and placed in the stereo field.

use super::gesture::Gesture;
use super::shaping::Contour;
use super::strand::{Remembered, Strand};
use super::{BLOCK, Buses, Workshop, add_ramped};
use crate::audio::cue::{Action, Envelope};
use crate::audio::patches::Patch;
use std::f32::consts::FRAC_PI_2;

/// How long a voice takes to go when it is stopped or its place is needed, in seconds.
pub const CUT: f32 = 0.008;
/// The time in which gain and pan come most of the way to a new setting.
const SMOOTHING: f32 = 0.003;

/// How a voice is to be played.
pub struct Touch {
    pub key: f32,
    pub velocity: u8,
    /// Replaces the envelopes of the layers that last as long as the note.
    pub envelope: Option<Envelope>,
    /// How fast its time runs: a BEEP at a higher pitch is also shorter, as a sample would be.
    pub pace: f32,
}

pub struct Voice {
    gesture: Gesture,
    strands: Vec<Strand>,
    contour: Option<Contour>,
    transpose: f32,
    room: f32,
    rate: f32,
    held: bool,
    /// What is left of a voice that has been cut, from 1 down to 0.
    remains: Option<f32>,
    /// What the pan leaves of the right and the left.
    sides: Remembered<(f32, f32)>,
    /// The gains of the left and the right at the end of the last block.
    gains: Option<[f32; 2]>,
}

impl Voice {
    pub fn new(patch: Patch, gesture: Gesture, touch: &Touch, workshop: &mut Workshop) -> Voice {
        let strand = |layer| Strand::new(layer, touch.key + patch.transpose, touch, workshop);
        Voice {
            gesture,
            strands: patch.layers.into_iter().map(strand).collect(),
            contour: touch.envelope.map(|it| Contour::new(it.into(), BLOCK as f32 / workshop.rate)),
            transpose: patch.transpose,
            room: patch.room,
            rate: workshop.rate,
            held: true,
            remains: None,
            sides: Remembered::default(),
            gains: None,
        }
    }

    pub fn is_held(&self) -> bool {
        self.held
    }

    pub fn is_cut(&self) -> bool {
        self.remains.is_some()
    }

    pub fn has_ended(&self) -> bool {
        self.strands.is_empty()
            || self.remains == Some(0.0)
            || self.contour.as_ref().is_some_and(Contour::has_ended)
    }

    pub fn follow(&mut self, action: &Action) {
        self.gesture.follow(action, self.held);
        if matches!(action, Action::Release | Action::Strike(_)) {
            self.held = false;
            match &mut self.contour {
                Some(contour) => contour.release(),
                None => self.strands.iter_mut().for_each(Strand::end_of_note),
            }
        }
    }

    pub fn cut(&mut self) {
        self.held = false;
        self.remains.get_or_insert(1.0);
    }

    /// Adds one block to the buses, under the gain of its track.
    pub fn render(&mut self, track_gain: f32, buses: &mut Buses) {
        let seconds = BLOCK as f32 / self.rate;
        let pose = self.gesture.advance(seconds);
        let outline = self.contour.as_mut().map_or(1.0, Contour::advance);
        let mut mix = [0.0; BLOCK];
        for strand in &mut self.strands {
            strand.render(pose.key + self.transpose, outline, self.rate, &mut mix);
        }
        self.strands.retain(|strand| !strand.has_ended());

        let (right, left) = self.sides.of(pose.pan, |pan| (FRAC_PI_2 * pan).sin_cos());
        let goal = [left, right].map(|side| side * pose.gain * track_gain);
        let before = self.gains.unwrap_or(goal);
        let after = [0, 1].map(|side| match self.remains {
            // It fades from where it was, even if its track has been given a new volume.
            Some(remains) => before[side] * (1.0 - seconds / CUT / remains).max(0.0),
            None if (goal[side] - before[side]).abs() < 1e-6 => goal[side],
            None => before[side] + (goal[side] - before[side]) * (seconds / SMOOTHING).min(1.0),
        });
        self.remains = self.remains.map(|remains| (remains - seconds / CUT).max(0.0));
        self.gains = Some(after);
        for (bus, share) in [(&mut buses.direct, 1.0 - self.room), (&mut buses.room, self.room)] {
            if share > 0.0 {
                (0..2).for_each(|side| {
                    add_ramped(&mut bus[side], &mix, before[side] * share, after[side] * share)
                });
            }
        }
    }
}
