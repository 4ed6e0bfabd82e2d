//! The profiler's view of the computer: every program that has run, and where all the time went.

use super::{Activity, Computer};
use crate::compile::{Address, Code};
use crate::machine::cost::{self, Ticks};
use crate::vm::beacon::Beacon;
use crate::vm::counters::Counters;
use crate::vm::passes::{Moment, Timebase};
use crate::vm::thread::Thread;
use std::sync::Arc;

/// The loop whose passes are timed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MainLoop {
    /// This label, with its `@`, in any program that has it.
    Label(Vec<u8>),
    /// In the program of this number, the loop that starts here.
    At(usize, Address),
}

impl MainLoop {
    /// Where it starts in the program of this number and code, if it is there.
    pub fn head_in(&self, number: usize, code: &Code) -> Option<Address> {
        match self {
            MainLoop::Label(name) => code.label(name).ok().map(|label| label.address),
            MainLoop::At(program, head) => (*program == number).then_some(*head),
        }
    }
}

/// One program, over all the times that it has run.
#[derive(Clone, Copy)]
pub struct Watched<'a> {
    pub name: &'a str,
    pub source: &'a [u8],
    pub code: &'a Code,
    pub counters: &'a Counters,
}

#[derive(Clone)]
struct Record {
    name: String,
    source: Arc<[u8]>,
    code: Arc<Code>,
    /// The thread has them while it runs this program.
    counters: Option<Counters>,
}

#[derive(Clone, Default)]
pub struct Ledger {
    /// The name of the program that was loaded last.
    pub name: String,
    /// In the order in which they first ran. One text has one record, however often it is started.
    records: Vec<Record>,
    running: Option<usize>,
    main_loop: Option<MainLoop>,
    timebase: Timebase,
    beacon: Arc<Beacon>,
}

impl Ledger {
    fn adopt(&mut self, thread: &mut Thread) {
        let is_same = |record: &Record| {
            record.code.ops.len() == thread.code.ops.len() && record.source == thread.source
        };
        let number = self.records.iter().position(is_same).unwrap_or(self.records.len());
        if number == self.records.len() {
            let (name, source, code) = (self.name.clone(), thread.source.clone(), thread.code.clone());
            self.records.push(Record { name, source, code, counters: thread.counters.take() });
        }
        let counters = self.records[number].counters.take();
        let counters = thread.counters.insert(counters.unwrap_or_else(|| Counters::for_code(&thread.code)));
        (counters.progress.timebase, counters.beacon) = (self.timebase, self.beacon.clone());
        self.beacon.show_program(number, &thread.code);
        self.running = Some(number);
        self.aim(thread);
    }

    fn aim(&self, thread: &mut Thread) {
        let head =
            self.main_loop.as_ref().and_then(|main_loop| main_loop.head_in(self.running?, &thread.code));
        if let (Some(head), Some(counters)) = (head, &mut thread.counters) {
            counters.follow(head);
        }
    }
}

impl Computer {
    /// Turns the profiler's counters on, if [`super::Setup::profile`] has not.
    pub fn start_profiling(&mut self) {
        self.setup.profile = true;
        if self.ledger.running.is_none() && self.is_in_program() {
            self.ledger.adopt(&mut self.thread);
        }
    }

    pub fn follow(&mut self, main_loop: MainLoop) {
        self.ledger.main_loop = Some(main_loop);
        self.ledger.aim(&mut self.thread);
    }

    /// Forgets all that the profiler has counted.
    pub fn reset_counters(&mut self) {
        let parked = self.ledger.records.iter_mut().map(|record| &mut record.counters);
        parked.chain([&mut self.thread.counters]).flatten().for_each(Counters::reset);
    }

    /// The programs that have run while profiling was on. A program's number is its place here.
    pub fn watched(&self) -> Vec<Watched<'_>> {
        let programs = self.ledger.records.iter().map_while(|Record { name, source, code, counters }| {
            Some(Watched {
                name,
                source,
                code,
                counters: counters.as_ref().or(self.thread.counters.as_ref())?,
            })
        });
        programs.collect()
    }

    pub fn beacon(&self) -> Arc<Beacon> {
        self.ledger.beacon.clone()
    }

    /// How far BASIC has got, which is within one straight run of the end of the frame.
    pub fn now(&self) -> Moment {
        self.ledger.timebase.moment(self.budget)
    }

    /// How many times as fast as a DSi the last frame ran, unless real time decided that.
    pub fn pace(&self) -> Option<f64> {
        (self.ledger.timebase.scale > 0.0).then(|| self.ledger.timebase.scale.recip())
    }

    /// Replaces the thread. A program that has run before goes on with the counters that it had.
    pub(super) fn hand_over(&mut self, thread: Thread) {
        let earlier = std::mem::replace(&mut self.thread, thread);
        if let Some(number) = self.ledger.running.take() {
            self.ledger.records[number].counters = earlier.counters;
        }
        if self.setup.profile {
            self.start_profiling();
        }
    }

    /// Adds DSi time to the budget. Each unit of it takes `scale` of the machine's time.
    pub(super) fn grant(&mut self, ticks: Ticks, scale: f64) {
        self.budget += ticks;
        let elapsed = self.machine.clock.frames() as Ticks * cost::FRAME;
        let end = Moment { elapsed, work: self.ledger.timebase.end.work + ticks };
        self.ledger.timebase = Timebase { end, scale };
        if let Some(counters) = &mut self.thread.counters {
            counters.progress.timebase = self.ledger.timebase;
        }
        // A copy of this computer shares the beacon, and may have run another program since.
        if let Some(number) = self.ledger.running {
            self.ledger.beacon.show_program(number, &self.thread.code);
        }
    }

    /// Lets the rest of the frame go by. An overdraft stays.
    pub(super) fn idle(&mut self) {
        let (spare, timebase) = (self.budget.max(0), &mut self.ledger.timebase);
        self.budget -= spare;
        timebase.end.work -= spare;
        let is_waiting = !matches!(self.activity, Activity::AtPrompt | Activity::Stopped);
        let address = self.thread.address();
        if is_waiting && let Some(counters) = &mut self.thread.counters {
            // At no fixed speed, work takes none of the machine's time.
            let time =
                if timebase.scale > 0.0 { (spare as f64 * timebase.scale) as Ticks } else { cost::FRAME };
            counters.wait(address, time);
        }
    }

    fn is_in_program(&self) -> bool {
        Arc::ptr_eq(&self.thread.code, &self.vm.memory.program)
    }
}
