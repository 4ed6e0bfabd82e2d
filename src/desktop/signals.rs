//! Ctrl+C, TERM and HUP, which end a run as closing its window does.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

static HAS_COME: AtomicBool = AtomicBool::new(false);

/// One that comes this long after the first kills at once. Closing a terminal, or `timeout`, sends two together.
const GRACE: Duration = Duration::from_secs(2);
/// What a shell reports for Ctrl+C.
const INTERRUPTED: i32 = 130;

/// From now on a signal only asks for the end. Later calls do nothing.
pub fn catch() {
    let mut first = None;
    // If the handler cannot be set, a signal kills the process as usual.
    let _ = ctrlc::set_handler(move || {
        HAS_COME.store(true, Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > GRACE {
            std::process::exit(INTERRUPTED);
        }
    });
}

pub fn has_come() -> bool {
    HAS_COME.load(Relaxed)
}
