//! Petit Computer mkII (SmileBASIC on the Nintendo DSi) for the desktop.
//!
//! The command line is the product; `docs/architecture.md` maps the modules.

mod analysis;
mod app;
mod assets;
mod audio;
mod builtins;
pub mod cli;
mod compile;
mod desktop;
mod files;
mod machine;
mod profile;
mod syntax;
mod value;
mod vm;

#[cfg(fuzzing)]
pub mod fuzzing;
