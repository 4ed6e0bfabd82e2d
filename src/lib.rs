//! Petit Computer mkII (SmileBASIC on the Nintendo DSi) for the desktop.
//!
//! The command line is the product; `docs/architecture.md` maps the modules.

// The browser leaves out what only the command line uses. The desktop's build finds what nobody uses.
#![cfg_attr(target_arch = "wasm32", allow(dead_code, unused_imports))]

mod analysis;
mod app;
mod assets;
mod audio;
mod builtins;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
mod compile;
mod debug;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
mod editor;
mod files;
mod machine;
mod profile;
mod syntax;
mod value;
mod vm;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(fuzzing)]
pub mod fuzzing;
