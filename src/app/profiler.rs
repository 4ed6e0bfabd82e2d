//! Looks on while a session runs: for a report at its end, or for the window's overlay.

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::session::{Observer, Session};
use super::speed::Speed;
use super::text::one_line;
use crate::profile::{HostSamples, Monitor, Run, find_main_loop};
use crate::value::charset;
use crate::vm::{Beacon, Computer, MainLoop, Watched};

/// A report has an entry for each statement. A DSi's editor cannot hold this many.
const MOST_STATEMENTS: usize = 500_000;

/// Counts from the moment when the overlay is first shown.
#[derive(Default)]
pub struct Overlay {
    monitor: Monitor,
    is_shown: bool,
}

impl Observer for Overlay {
    fn after_frame(&mut self, computer: &mut Computer) -> ControlFlow<()> {
        if self.is_shown {
            computer.start_profiling();
            self.monitor.after_frame(computer).into_iter().for_each(|main_loop| computer.follow(main_loop));
        }
        ControlFlow::Continue(())
    }

    fn overlay(&mut self, _: &Computer) -> String {
        self.is_shown = true;
        self.monitor.figures().to_owned()
    }
}

/// Measures this computer's time, by looking where the VM is.
pub trait Sampling {
    /// Forgets all so far, and looks at this beacon from now on.
    fn restart(&mut self, beacon: Arc<Beacon>);
    /// `paced` says that the VM's thread has slept, to keep to real time.
    fn finish(self: Box<Self>, paced: bool) -> HostSamples;
}

/// For a front end that has no second thread to look from.
impl Sampling for () {
    fn restart(&mut self, _: Arc<Beacon>) {}

    fn finish(self: Box<Self>, _: bool) -> HostSamples {
        HostSamples::default()
    }
}

/// Counts and samples all but the first frames of a run.
pub struct Profiler {
    from: u64,
    /// If it is known beforehand.
    main_loop: Option<MainLoop>,
    /// Present if the run keeps to real time.
    monitor: Option<Monitor>,
    sampler: Box<dyn Sampling>,
}

impl Profiler {
    /// For a session that counts, before its first frame. A run that can be rehearsed has its main loop found first;
    /// in any other, the loop that the program has lately been in is the one timed.
    pub fn start(
        session: &mut Session,
        label: Option<&str>,
        from: u64,
        headless: bool,
        mut sampler: Box<dyn Sampling>,
    ) -> Result<Profiler> {
        check_size(session.computer())?;
        let is_paced = !headless || session.speed() == Speed::Max;
        let main_loop = match label {
            Some(label) => Some(labelled(session, label)?),
            None if is_paced => None,
            None => scout(session, from),
        };
        let computer = session.computer_mut();
        main_loop.iter().for_each(|main_loop| computer.follow(main_loop.clone()));
        sampler.restart(computer.beacon());
        Ok(Profiler { from, main_loop, monitor: is_paced.then(Monitor::default), sampler })
    }

    pub fn finish(self, computer: &Computer) -> Result<Run> {
        let (samples, frames) =
            (self.sampler.finish(self.monitor.is_some()), computer.machine().clock.frames());
        ensure!(
            self.from == 0 || frames > self.from,
            "the run ended in frame {frames}, so --from {} leaves nothing",
            self.from
        );
        check_size(computer)?;
        if let Some(MainLoop::Label(name)) = &self.main_loop {
            check_label(name, &computer.watched())?;
        }
        Ok(Run { from: self.from, main_loop: self.main_loop.or_else(|| find_main_loop(computer)), samples })
    }
}

impl Observer for Profiler {
    fn after_frame(&mut self, computer: &mut Computer) -> ControlFlow<()> {
        if computer.machine().clock.frames() == self.from {
            computer.reset_counters();
            self.monitor.iter_mut().for_each(Monitor::forget);
            self.sampler.restart(computer.beacon());
        }
        // In the window, a restart brings a computer that follows no loop.
        if let Some(monitor) = &mut self.monitor {
            let lately = monitor.after_frame(computer);
            self.main_loop.clone().or(lately).into_iter().for_each(|main_loop| computer.follow(main_loop));
        }
        ControlFlow::Continue(())
    }

    fn overlay(&mut self, _: &Computer) -> String {
        self.monitor.as_ref().map_or("", Monitor::figures).to_owned()
    }
}

fn check_size(computer: &Computer) -> Result<()> {
    let statements: usize = computer.watched().iter().map(|program| program.code.statements.len() - 1).sum();
    ensure!(
        statements <= MOST_STATEMENTS,
        "too large to profile: it has {statements} statements, and the limit is {MOST_STATEMENTS}"
    );
    Ok(())
}

/// The main loop of a rehearsal of the run, after its first frames.
pub fn scout(session: &mut Session, from: u64) -> Option<MainLoop> {
    let mut rehearsal = session.rehearsal();
    rehearsal.computer.start_profiling();
    rehearsal.run_to(from, session.storage());
    rehearsal.computer.reset_counters();
    rehearsal.run_to(u64::MAX, session.storage());
    find_main_loop(&rehearsal.computer)
}

/// The loop that `--label` names. A wrong name is refused at once, unless EXEC may bring it.
pub fn labelled(session: &Session, label: &str) -> Result<MainLoop> {
    let name = format!("@{}", label.trim().trim_start_matches('@')).into_bytes();
    let mut computer = session.computer().clone();
    computer.start_profiling();
    let programs = computer.watched();
    if !programs.iter().flat_map(|program| &program.code.calls).any(|call| call.entry.name == "EXEC") {
        check_label(&name, &programs)?;
    }
    Ok(MainLoop::Label(name))
}

pub fn check_label(name: &[u8], programs: &[Watched]) -> Result<()> {
    const LISTED: usize = 12;
    let labels = || programs.iter().flat_map(|program| &program.code.labels);
    let shown = one_line(String::from_utf8_lossy(name));
    let known: Vec<String> =
        labels().take(LISTED).map(|label| format!("@{}", charset::to_string(&label.name))).collect();
    let more = if labels().count() > LISTED { " ..." } else { "" };
    let known =
        if known.is_empty() { "it has none".to_owned() } else { format!("it has {}{more}", known.join(" ")) };
    ensure!(
        labels().any(|label| label.name.eq_ignore_ascii_case(&name[1..])),
        "the program has no label {shown}; {known}"
    );
    ensure!(
        programs.iter().any(|program| program.code.label(name).is_ok()),
        "two lines have the label {shown}"
    );
    Ok(())
}
