//! What the VM does not offer yet. Until it does, a state cannot be restored.

use crate::vm::{Computer, Setup};

pub type SavedComputer = ();

pub trait Pending: Sized {
    fn is_held(&self) -> bool {
        false
    }

    fn save_pending(&self) -> SavedComputer {}

    fn restore_pending(_: SavedComputer, _: Setup) -> Result<Self, String> {
        Err("states cannot be restored yet".into())
    }
}

impl Pending for Computer {}
