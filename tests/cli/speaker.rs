//! The speaker, through rodio and ALSA, with devices that a sandbox's `.asoundrc` describes.

#![cfg(all(target_os = "linux", feature = "speaker"))]

use crate::common::Sandbox;
use crate::sound::rises;
use crate::window::Display;
use std::fs::File;
use std::io::Read;
use std::process::Command;
use std::time::Duration;

#[test]
fn a_missing_device_costs_one_line() {
    let Some(display) = Display::start() else { return };
    let sandbox = Sandbox::new();
    sandbox.write(".asoundrc", "pcm.!default { type hw card 31 }").write("MAIN.PRG", "BGMPLAY 0:WAIT 99");
    assert_eq!(display.open(&sandbox, "run MAIN.PRG --frames 5").status(), Some(0));
    assert_eq!(sandbox.read("stderr"), "petit: going on without sound: there is no sound device\n");
    assert_eq!(display.open(&sandbox, "run MAIN.PRG --frames 5 --mute").status(), Some(0));
    assert_eq!(sandbox.read("stderr"), "");
}

/// A sandbox whose sound device is a pipe, which takes samples only as fast as a test reads them.
fn with_piped_device(listing: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    assert!(Command::new("mkfifo").arg(sandbox.path("device")).status().unwrap().success());
    let pipe = r#"pcm { type file file "device" slave.pcm null }"#;
    let device =
        format!("pcm.!default {{ type plug slave {{ {pipe} format S16_LE rate 48000 channels 2 }} }}");
    sandbox.write(".asoundrc", device).write("MAIN.PRG", format!("{listing}:WAIT 9999"));
    sandbox
}

/// The pitch of a quarter of a second of sound from a stereo pipe, which is then closed.
fn hertz_heard(sandbox: &Sandbox) -> f64 {
    const SAMPLES: usize = 12_000;
    // Opened for writing too, a pipe does not wait for its other end; so a thread does the waiting.
    let mut pipe = File::options().read(true).write(true).open(sandbox.path("device")).unwrap();
    let listener = std::thread::spawn(move || {
        let (mut heard, mut period) = (Vec::new(), [0; 4 * 480]);
        while heard.len() < SAMPLES {
            pipe.read_exact(&mut period).unwrap();
            let samples: Vec<_> = period.as_chunks().0.iter().copied().map(i16::from_le_bytes).collect();
            let pairs: &[[i16; 2]] = samples.as_chunks().0;
            if pairs.iter().any(|&[left, _]| left > 2000) {
                heard.extend_from_slice(pairs)
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        heard
    });
    crate::common::eventually("a quarter of a second of sound", || listener.is_finished());
    // A busy machine may leave gaps, so only the cycles of the usual length count.
    let mut cycles: Vec<_> =
        rises(&listener.join().unwrap()).windows(2).map(|pair| pair[1] - pair[0]).collect();
    cycles.sort();
    let usual = cycles[cycles.len() / 2];
    cycles.retain(|cycle| cycle.abs_diff(usual) <= 1);
    48_000.0 * cycles.len() as f64 / cycles.iter().sum::<usize>() as f64
}

#[test]
fn a_note_reaches_the_device_at_its_pitch_and_again_after_the_stream_breaks() {
    let Some(display) = Display::start() else { return };
    let sandbox = with_piped_device(r#"BGMPLAY "@147[A1&]""#);
    let _petit = display.open(&sandbox, "run MAIN.PRG --frames 9000");
    for _ in 0..2 {
        let hertz = hertz_heard(&sandbox);
        assert!((hertz - 440.0).abs() < 1.0, "{hertz} Hz");
        // Writing to a pipe that nobody reads is an EIO to ALSA.
        std::thread::sleep(Duration::from_millis(500));
    }
}

#[test]
fn a_device_that_keeps_failing_is_reported_once() {
    let Some(display) = Display::start() else { return };
    let sandbox = Sandbox::new();
    let device = r#"pcm.!default { type file file "/dev/full" slave.pcm null }"#;
    sandbox.write(".asoundrc", device).write("MAIN.PRG", "BGMPLAY 0:WAIT 9999");
    assert_eq!(display.open(&sandbox, "run MAIN.PRG --frames 150").status(), Some(0));
    let stderr = sandbox.read("stderr");
    let own: Vec<_> = stderr.lines().filter(|line| !line.starts_with("ALSA lib")).collect();
    assert_eq!(own, ["petit: going on without sound: the sound device has gone"]);
}
