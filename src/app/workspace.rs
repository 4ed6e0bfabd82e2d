//! A session's program and the files around it, which can be read afresh.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::disk::{self, Disk};
use crate::files::{Name, Program, Storage};
use crate::vm::Computer;

pub struct Workspace {
    /// What the user named. `None` is the prompt, with no program.
    argument: Option<PathBuf>,
    options: disk::Options,
    program: Option<(Name, Program)>,
    file: Option<PathBuf>,
    storage: Disk,
}

impl Workspace {
    pub fn open(argument: Option<&Path>, options: disk::Options) -> Result<Workspace> {
        let (program, file, storage) = match argument {
            Some(argument) => {
                let opened = disk::open(argument, &options)?;
                (Some((opened.name, opened.program)), opened.path, opened.storage)
            }
            None => (None, None, Disk::for_prompt(&options)?),
        };
        Ok(Workspace { argument: argument.map(PathBuf::from), options, program, file, storage })
    }

    /// Reads everything again. If that fails, nothing changes.
    pub fn reload(&mut self) -> Result<()> {
        *self = Workspace::open(self.argument.as_deref(), self.options.clone())?;
        Ok(())
    }

    /// Loads the program, if there is one, and runs it.
    pub fn start(&self, computer: &mut Computer) {
        if let Some((name, program)) = &self.program {
            computer.load(name.as_str(), program.clone());
            computer.start();
        }
    }

    pub fn name(&self) -> &str {
        self.program.as_ref().map_or("BASIC", |(name, _)| name.as_str())
    }

    /// The file that the program was read from, unless it is built in.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn storage(&mut self) -> &mut dyn Storage {
        &mut self.storage
    }
}
