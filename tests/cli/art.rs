//! `petit art`: the sheet shows what programs get, under the numbers that they use.

use crate::common::{Picture, Sandbox};

fn sheet(banks: &[&str]) -> Picture {
    let sandbox = Sandbox::new();
    sandbox.petit(&[&["art", "-o", "art.png"], banks].concat()).success();
    sandbox.picture("art.png")
}

#[test]
fn a_sprite_and_its_number_look_as_a_program_shows_them() {
    let sandbox = Sandbox::new();
    let program = "CLS:SPSET 0,81,2,0,0,0:SPOFS 0,0,16:PRINT \"81\":WAIT 9";
    sandbox.run(program, &["--frames", "5", "--screenshot", "screen.png"]).success();
    let (screen, sheet) = (sandbox.picture("screen.png"), sheet(&["SPU1"]));
    // The second piece of the second line, three times its size. The screen's backdrop is black.
    let (left, top) = (8 + 56, 32 + 62);
    let clear = sheet.pixel(left, top);
    for (x, y) in (0..16 * 16).map(|at| (at % 16, at / 16)) {
        let drawn = sheet.pixel(left + 3 * x, top + 3 * y);
        assert_eq!(if drawn == clear { 0 } else { drawn }, screen.pixel(x, 16 + y), "at {x},{y}");
    }
    for (digit, x, y) in (0..2 * 48).map(|at| (at / 48, at % 6, at % 48 / 6)) {
        let is_ink = sheet.pixel(left + 6 * digit + x, top + 50 + y) != sheet.pixel(0, 0);
        assert_eq!(is_ink, screen.pixel(8 * digit + x, y) != 0, "digit {digit} at {x},{y}");
    }
}

#[test]
fn a_family_is_its_banks_and_no_name_is_every_family() {
    assert!(sheet(&["sps"]) == sheet(&["SPS1", "SPS0", "sps1"]));
    let heights = ["BGF", "BGU", "BGD", "SPU", "SPS", "SPD"].map(|family| sheet(&[family]).0.height());
    assert_eq!(sheet(&[]).0.height(), heights.iter().sum::<u32>());
}

#[test]
fn a_wrong_bank_or_kind_of_file_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.petit(&["art", "SPU0", "SPU8", "-o", "art.png"]).exits(2, &["SPU8", "SPU0-7"]);
    sandbox.petit(&["art", "-o", "art.jpg"]).exits(2, &["art.jpg", ".png"]);
    assert!(!sandbox.path("art.png").exists() && !sandbox.path("art.jpg").exists());
}
