//! Holds the machine's frames to real time.

use std::thread;
use std::time::{Duration, Instant};

/// One frame at 59.8261 Hz.
pub const FRAME: Duration = Duration::from_nanos(16_715_113);

/// A shorter delay is made up by hurrying; after a longer one, time starts afresh.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(200);

/// A deadline that moves by whole frames, so that oversleeping never adds up.
pub struct Pace {
    deadline: Instant,
}

impl Pace {
    pub fn start() -> Pace {
        Pace { deadline: Instant::now() + FRAME }
    }

    /// Whether the current frame has time left.
    pub fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Whether even the next frame should be over by now.
    pub fn is_behind(&self) -> bool {
        Instant::now() > self.deadline + FRAME
    }

    /// Sleeps to the end of the current frame.
    pub fn wait(&mut self) {
        thread::sleep(self.advance(Instant::now()));
    }

    /// Moves to the next frame, and gives the time until it begins.
    fn advance(&mut self, now: Instant) -> Duration {
        let rest = self.deadline.saturating_duration_since(now);
        if now > self.deadline + LONGEST_CATCH_UP {
            self.deadline = now;
        }
        self.deadline += FRAME;
        rest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_frame_shortens_the_next() {
        let start = Instant::now();
        let mut pace = Pace { deadline: start + FRAME };
        assert_eq!(pace.advance(start + FRAME * 3 / 2), Duration::ZERO);
        assert_eq!(pace.advance(start + FRAME * 2 - FRAME / 4), FRAME / 4);
    }

    #[test]
    fn a_long_stall_is_not_made_up() {
        let start = Instant::now();
        let mut pace = Pace { deadline: start };
        let later = start + Duration::from_secs(5);
        pace.advance(later);
        assert_eq!(pace.advance(later), FRAME);
    }
}
