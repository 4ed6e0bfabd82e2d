//! Does the library's slow work beside the window's own thread.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::app::App;
use crate::app::library::Errand;

/// An errand comes back after this long, so that what it has found is shown.
const SPELL: Duration = Duration::from_millis(60);

pub struct Errands {
    sender: Sender<Errand>,
    done: Receiver<Errand>,
}

impl Errands {
    pub fn new() -> Errands {
        let (sender, done) = mpsc::channel();
        Errands { sender, done }
    }

    /// Hands back what is done, and starts what is wanted. The app asks for at most two at a time.
    pub fn attend(&self, app: &mut App) {
        self.done.try_iter().for_each(|errand| app.deliver(errand));
        while let Some(mut errand) = app.take_errand() {
            let sender = self.sender.clone();
            thread::spawn(move || {
                let start = Instant::now();
                errand.work(|| start.elapsed() < SPELL);
                // The window may have closed meanwhile.
                let _ = sender.send(errand);
            });
        }
    }
}
