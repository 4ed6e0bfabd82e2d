//! Stands in for the gamepad in a build without the `gamepad` feature.

use std::sync::mpsc::{self, Receiver};

use crate::app::input::Event;

pub fn listen() -> Receiver<Event> {
    mpsc::channel().1
}
