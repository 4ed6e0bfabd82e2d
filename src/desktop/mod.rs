//! The desktop front end: window, speaker, gamepad, disk, signals and real time.

pub mod capture;
pub mod disk;
pub mod headless;
pub mod pace;
pub mod sampler;
pub mod sound;
#[cfg_attr(not(feature = "speaker"), path = "no_speaker.rs")]
mod speaker;
pub mod stopwatch;
pub mod terminal;
pub mod watch;
mod wav;
pub mod window;
