use super::{Bench, Setup};

/// The frames that a listing takes on the DSi clock.
fn frames(listing: &str) -> u64 {
    Bench::start(listing, Setup::default()).run(1000).computer.machine().clock.frames()
}

#[test]
fn the_four_measured_loops_take_their_fitted_times() {
    // The last, partly used frame counts here. The first Petitcom's times, over 1.19: 101, 168, 184, 251.
    assert_eq!(frames("FOR I=0 TO 100000\nNEXT"), 108);
    assert_eq!(frames("FOR I=0 TO 100000\nT=1\nNEXT"), 169);
    assert_eq!(frames("FOR I=0 TO 100000\nT=I\nNEXT"), 181);
    assert_eq!(frames("@L\nI=I+1:IF I<100000 GOTO @L"), 252);
}

#[test]
fn an_overdraft_delays_the_next_wait() {
    // Twenty clears of 49,152 pixels are 49 ms, nearly three frames.
    assert_eq!(frames(&format!("{}WAIT 1", "GCLS:".repeat(20))), 4);
}

#[test]
fn whole_pages_are_copied_and_cleared_at_the_photographed_pace() {
    // With five frames of other work, a device took 39.
    assert_eq!(frames("FOR I=1 TO 28:GCOPY 1,0,0,255,191,0,0,0:GCLS:NEXT"), 34);
}

#[test]
fn speed_scales_the_work_and_not_the_waits() {
    let mut bench = Bench::start("FOR I=0 TO 100000:NEXT:WAIT 20", Setup { speed: 10.0, ..Setup::default() });
    assert_eq!(bench.run(100).computer.machine().clock.frames(), 31);
}

#[test]
fn statements_after_an_error_are_not_counted() {
    let setup = Setup { profile: true, ..Setup::default() };
    let mut bench = Bench::start("FOR I=-2 TO 0\nA=1:B=1/I:C=1\nNEXT", setup);
    assert_eq!(bench.run(1).counts(), [1, 3, 3, 2, 2, 0]);
}
