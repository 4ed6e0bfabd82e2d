//! Advice that a run gives once, as it starts.

use super::workspace::Workspace;
use crate::syntax;

const FIRST_MODEL: &str = "petit: this program uses none of mkII's words; \
    if it was written for the first Petitcom, give --model first (in the window's menu, Model)";

/// Few files show which device they were written for, so the user has to say.
pub fn first_model(workspace: &Workspace) -> Option<String> {
    let program = workspace.program().filter(|_| workspace.builtin().is_none())?;
    syntax::uses_only_first_words(&program.text).then(|| FIRST_MODEL.to_owned())
}

pub fn is_hint(note: &str) -> bool {
    note == FIRST_MODEL
}
