//! Runs a session with no window, as fast as it will go.

use anyhow::{Result, bail};

use super::pace::Pace;
use crate::app::session::{Next, Observer, Session};
use crate::app::speed::Speed;
use crate::machine::Input;
use crate::vm::Status;

/// A wait is hopeless after this many frames with no script left and no key arriving.
const PATIENCE: u8 = 3;

pub fn play(session: &mut Session, observer: &mut dyn Observer) -> Result<()> {
    let mut pace = Pace::start();
    let mut unanswered = 0;
    while session.step(Input::default(), &pace, observer)? == Next::Frame {
        if session.speed() == Speed::Max {
            pace.wait();
        }
        let computer = session.computer();
        let status = computer.status();
        let hopeful = status == Status::Running || session.has_limit() || !session.is_script_spent();
        unanswered = if hopeful || computer.machine().key().is_some() { 0 } else { unanswered + 1 };
        match status {
            _ if unanswered < PATIENCE => {}
            Status::WaitingForLine => {
                bail!(
                    "the program is waiting for a line that no script will type; give --input FILE or --frames N"
                )
            }
            Status::InDialog => bail!("a dialog is waiting for an answer that the script does not give"),
            _ => break,
        }
    }
    Ok(())
}
