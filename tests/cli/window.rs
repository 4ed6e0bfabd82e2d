//! The real window, on a display of its own, with real key and mouse events.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::common::{Background, Sandbox, eventually, skip};
use crate::stack::with_small_stack;

/// An Xvfb server, on a display number that it picks itself.
pub struct Display {
    name: String,
    server: Background,
}

impl Drop for Display {
    /// Asked politely, the server removes its socket.
    fn drop(&mut self) {
        if Command::new("kill").arg(self.server.0.id().to_string()).status().is_ok() {
            let _ = self.server.0.wait();
        }
    }
}

impl Display {
    pub fn start() -> Option<Display> {
        let server = Command::new("xdotool").arg("version").output().and_then(|_| {
            let arguments = "-displayfd 1 -screen 0 1280x1024x24 -nolisten tcp -noreset".split(' ');
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
        });
        let Ok(mut server) = server else {
            skip("Xvfb and xdotool are not installed");
            return None;
        };
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Some(Display { name: format!(":{number}"), server: Background(server) })
    }

    pub fn open(&self, sandbox: &Sandbox, arguments: &str) -> Background {
        Background::start(sandbox, sandbox.command().env("DISPLAY", &self.name).args(arguments.split(' ')))
    }

    /// What xdotool prints, if it succeeds.
    fn output(&self, commands: &str) -> Option<String> {
        let output =
            Command::new("xdotool").env("DISPLAY", &self.name).args(commands.split(' ')).output().unwrap();
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    }

    fn xdotool(&self, commands: &str) -> bool {
        self.output(commands).is_some()
    }

    /// Waits for a title that matches, and then sends events to that window.
    fn at(&self, title: &str, commands: &str) {
        eventually(title, || {
            self.xdotool(&format!("search --name {title} mousemove --window %1 1 1 windowfocus"))
        });
        // Without a window on its stack, xdotool sends events as a real device would.
        assert!(self.xdotool(commands), "{commands}");
    }
}

/// Each stage ends in a line entry, which the title shows, so the test never has to guess at time.
const STAGES: &str = "\
@A
VSYNC 1:IF BUTTON()!=16 GOTO @A
INPUT N$
@T
VSYNC 1:IF TCHST==0 GOTO @T
CLS:?N$,TCHX,TCHY:?RND(99999),MAINCNTL,TIME$
A=1/0";

#[test]
fn keys_and_the_mouse_play_a_program_and_the_recording_repeats_it() {
    let Some(display) = Display::start() else { return };
    let sandbox = Sandbox::new();
    sandbox.write("MAIN.PRG", STAGES).write(".config/petit/keys.txt", "A = J").write("MAIN-001.png", "mine");
    let petit = display.open(&sandbox, "run MAIN.PRG --mute --record script --text out --screenshot 1.png");
    display.at("buttons", "key j");
    display.at("typing", "key x j Return");
    display.at("buttons", "search --name petit windowsize 1000 768");
    display.at("buttons", "search --name petit mousemove --window %1 444 484 sleep 0.5 mousedown 1");
    display.at("typing", "mouseup 1 key F12 key shift+Escape");

    assert_eq!(petit.status(), Some(1));
    assert!(sandbox.read("stderr").contains("Division by zero"));
    assert!(sandbox.read("out").starts_with("XJ  100 50\n"), "{}", sandbox.read("out"));
    assert_eq!(sandbox.read("MAIN-001.png"), "mine");
    assert_eq!(sandbox.picture("MAIN-002.png").0.dimensions(), (256, 384));

    let replayed = sandbox.run(STAGES, &["--input", "script", "--screenshot", "2.png"]);
    assert_eq!(replayed.exits(1, &["Division by zero"]).stdout, sandbox.read("out"));
    assert!(sandbox.picture("1.png") == sandbox.picture("2.png"));
}

#[test]
fn a_restored_state_takes_the_recording_back_with_it() {
    let Some(display) = Display::start() else { return };
    let sandbox = Sandbox::new();
    let listing = "INPUT A$\n@L\nVSYNC 1:IF BUTTON()!=16 GOTO @L\nINPUT B$:CLS:?A$;B$";
    sandbox.write("MAIN.PRG", listing);
    let petit = display.open(&sandbox, "run MAIN.PRG --mute --frames 99999 --record script --text out");
    display.at("typing", "key F5 key n o Return");
    display.at("buttons", "key F8");
    display.at("typing", "key o k Return");
    display.at("buttons", "key F6");
    display.at("paused", "key Prior key x key F7");
    display.at("paused.*speed.2.*typing", "key F6 key 1 Return");
    assert_eq!(petit.status(), Some(0));
    assert_eq!(sandbox.read("out"), "OK1\n");
    assert_eq!(sandbox.run(listing, &["--input", "script"]).success(), "OK1\n");
}

#[test]
fn watch_restarts_the_window_and_outlives_a_broken_file() {
    let Some(display) = Display::start() else { return };
    let sandbox = Sandbox::new();
    sandbox.write("MAIN.PRG", "A=1/0");
    let petit = display.open(&sandbox, "run MAIN.PRG --mute --watch --text out");
    display.at("typing", "key F3");
    sandbox.write("MAIN.PRG", b"PX01\xFF");
    eventually("a complaint", || sandbox.read("stderr").contains("MAIN.PRG"));
    sandbox.write("MAIN.PRG", "?A+2\n@L\nVSYNC 1:GOTO @L");
    display.at("buttons", "key shift+Escape");
    assert_eq!((petit.status(), sandbox.read("out").as_str()), (Some(0), "2\n"));
}

#[test]
fn the_library_leads_to_a_program_and_to_the_prompt_and_back_in_a_small_stack() {
    let Some(display) = Display::start() else { return };
    let sandbox = Sandbox::new();
    sandbox.write("below/MINE.PRG", "@L\nVSYNC 1:GOTO @L");
    let petit =
        Background::start(&sandbox, with_small_stack(&sandbox).env("DISPLAY", &display.name).arg("--mute"));
    let pictures =
        || std::fs::read_dir(sandbox.path(".local/share/petit/pictures")).map_or(0, Iterator::count);
    display.at("library", "key m i n e");
    eventually("a picture", || pictures() > 0);
    display.at("library", "key Return");
    display.at("MINE.*buttons", "key F5 key F8 key F10");
    display.at("library", "key F2");
    display.at("typing", "key r e b o o t Return");
    display.at("library", "key shift+Escape");
    assert_eq!(petit.status(), Some(0));
}

#[test]
fn a_file_runs_and_without_a_terminal_its_failure_is_shown_in_a_window() {
    let Some(display) = Display::start() else { return };
    let sandbox = Sandbox::new();
    sandbox.write("BAD.PTC", b"PX01\xFF");
    let petit = display.open(&sandbox, "BAD.PTC");
    display.at("cannot.open", "key space");
    assert_eq!(petit.status(), Some(2));
    let petit = display.open(&sandbox, "run RACE --mute");
    display.at("RACE.*speed.1000", "key alt+F4");
    assert_eq!(petit.status(), Some(0));
}

/// Waits for B, then for a touch, and then asks for a line.
const B_THEN_TOUCH: &str = "PNLTYPE \"OFF\"\n@B\nWAIT 1:IF BUTTON()!=32 GOTO @B\n@T\nWAIT 1:IF !TCHST GOTO @T\nINPUT A$:CLS:?A$,TCHX";

#[test]
fn buttons_keep_their_places_on_other_layouts_and_no_click_is_too_short() {
    /// X11's code for the key to the right of the left Shift, which is Z in America.
    const Z_PLACE: &str = "52";
    for layout in ["ru", "fr", "de"] {
        let Some(display) = Display::start() else { return };
        assert!(
            Command::new("setxkbmap").env("DISPLAY", &display.name).arg(layout).status().unwrap().success()
        );
        let sandbox = Sandbox::new();
        sandbox.write("MAIN.PRG", B_THEN_TOUCH);
        let mut command = sandbox.command();
        // No such input method is running.
        command.env("DISPLAY", &display.name).env("XMODIFIERS", "@im=ibus");
        let petit = Background::start(
            &sandbox,
            command.args("run MAIN.PRG --mute --frames 9999 --text out".split(' ')),
        );
        display.at("buttons", &format!("key {Z_PLACE} sleep 0.5"));
        display.at("buttons", "search --name petit mousemove --window %1 200 500 click --delay 0 1");
        display.at("typing", "key 7 Return");
        assert_eq!((petit.status(), sandbox.read("out").as_str()), (Some(0), "7   100\n"), "{layout}");
    }
}

#[test]
fn a_held_layout_key_and_the_full_screen_reshape_the_same_window() {
    let Some(display) = Display::start() else { return };
    let sandbox = Sandbox::new();
    let petit = display.open(sandbox.write("MAIN.PRG", "ACLS"), "run MAIN.PRG --mute");
    display.at("typing", "sleep 0");
    let window = display.output("search --name petit").unwrap();
    let has_size = |size: &str| {
        display
            .output(&format!("getwindowgeometry {}", window.trim()))
            .is_some_and(|shape| shape.contains(size))
    };
    display.at("typing", "keydown F4 sleep 1 keyup F4");
    eventually("the screens side by side", || has_size("1024x384"));
    display.at("typing", "key alt+Return");
    eventually("the full screen", || has_size("1280x1024"));
    display.at("typing", "key shift+F11");
    eventually("the old size", || has_size("1024x384"));
    display.at("typing", "key shift+Escape");
    assert_eq!(petit.status(), Some(0));
}

#[test]
fn a_frame_without_end_is_broken_by_escape_and_a_signal_completes_the_gif() {
    let Some(display) = Display::start() else { return };
    let sandbox = Sandbox::new();
    sandbox.write("MAIN.PRG", "?1\n@L\nC=!C:GPAINT 1,1,C+1:GOTO @L");
    let petit = display.open(&sandbox, "run MAIN.PRG --mute --speed 1000000 --text out");
    display.at("buttons", "key Escape");
    display.at("typing", "key F11");
    display.at("GIF", "sleep 0.2");
    crate::signals::send("-TERM", &petit);
    assert_eq!((petit.status(), sandbox.read("out").as_str()), (Some(0), "1\n"));
    assert_eq!(sandbox.picture("MAIN-001.gif").0.dimensions(), (256, 384));
}
