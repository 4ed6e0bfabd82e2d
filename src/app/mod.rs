//! The product between the core and a front end: sessions, scripts, files and keys.

pub mod controls;
pub mod disk;
pub mod profiler;
pub mod rehearsal;
pub mod replay;
pub mod session;
pub mod settings_file;
pub mod speed;
pub mod text;
pub mod workspace;
