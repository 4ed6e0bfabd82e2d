//! Which of the files that a program names are missing.

use crate::builtins::FileCommand;
use crate::files::{Kind, Name};
use std::collections::HashSet;

/// What a program does with files, as far as its constants tell.
#[derive(Default)]
pub struct FileUse {
    written: HashSet<(Kind, Name)>,
    /// Whether a SAVE works out its name as the program runs.
    pub saves_unknown: bool,
}

impl FileUse {
    /// Notes what `command` writes, and gives the file that it needs.
    pub fn note(&mut self, command: &FileCommand) -> Option<(Kind, Name)> {
        match *command {
            FileCommand::Load { slot, name, .. } => return Some((slot.kind(), name)),
            FileCommand::Exec(name) => return Some((Kind::Prg, name)),
            FileCommand::Save { slot, name, .. } => _ = self.written.insert((slot.kind(), name)),
            FileCommand::Rename { kind, to, .. } => _ = self.written.insert((kind, to)),
            _ => {}
        }
        None
    }

    /// Whether a file may be the program's own save, which a first run is meant to miss.
    pub fn may_write(&self, kind: Kind, name: Name) -> bool {
        self.written.contains(&(kind, name)) || (self.saves_unknown && kind == Kind::Mem)
    }
}
