//! Each device's picture, pixel by pixel. The listings bring their own art and colours.

use crate::common::{Picture, Sandbox, run};

const BLACK: u32 = 0x000000;
const RED: u32 = 0xFF0000;
const GREEN: u32 = 0x00FF00;
const BLUE: u32 = 0x0000FF;
const WHITE: u32 = 0xFFFFFF;
const YELLOW: u32 = 0xFFFF00;
const LOWER: u32 = 192;
const FIRST: &[&str] = &["--model", "first"];

/// In every palette of both screens, values 1-4 of row 0 are red, green, blue and white, and value 1
/// of row 1 is yellow. `F$` is a cell with no symmetry, and `S$(n)` is one that is solid in value n.
const ART: &str = r#"
FOR S=1 TO 0 STEP -1:BGPAGE S:SPPAGE S:GPAGE S
 FOR P=0 TO 2:P$=MID$("BGSPGRP",P*2,2+(P==2))
  COLSET P$,1,"FF0000":COLSET P$,2,"00FF00":COLSET P$,3,"0000FF"
  COLSET P$,4,"FFFFFF":COLSET P$,17,"FFFF00"
 NEXT
NEXT
F$="12000000"+"30000000"+"0"*48
FOR I=0 TO 4:S$(I)=STR$(I)*64:NEXT
"#;

fn screenshot(listing: &str, options: &[&str]) -> Picture {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{ART}{listing}"), &[&["--screenshot", "out.png"], options].concat()).success();
    sandbox.picture("out.png")
}

/// The screens while the listing waits at its end.
fn shown(listing: &str) -> Picture {
    screenshot(&format!("{listing}\nWAIT 99"), &["--frames", "5"])
}

/// Asserts a part of the picture, given as rows of the colours' initials with `.` for black.
#[track_caller]
fn expect(picture: &Picture, left: u32, top: u32, rows: &[&str]) {
    let initials = [(BLACK, '.'), (RED, 'R'), (GREEN, 'G'), (BLUE, 'B'), (WHITE, 'W'), (YELLOW, 'Y')];
    let initial =
        |x, y| initials.iter().find(|known| known.0 == picture.pixel(x, y)).map_or('?', |known| known.1);
    let row = |y| (left..).take(rows[0].len()).map(|x| initial(x, y)).collect::<String>();
    assert_eq!((top..).take(rows.len()).map(row).collect::<Vec<_>>(), rows);
}

#[test]
fn text_takes_its_glyph_and_its_background_from_the_banks() {
    let listing = r#"
        CHRSET "BGF",65,F$:CHRSET "BGD",15,S$(1)
        LOCATE 1,1:PRINT "A";:COLOR 0,1:PRINT "A";:COLOR 1,0:PRINT "A""#;
    let picture = shown(listing);
    expect(&picture, 7, 8, &[".RG......RGYYYYYY", ".B.......BYYYYYYY"]);
    assert_eq!(picture.pixel(24, 8), YELLOW);
    expect(&shown(&format!("{listing}:VISIBLE 0,,,,,1")), 8, 8, &["........YYYYYYYY."]);
}

#[test]
fn lower_text_has_its_own_font_and_no_background() {
    let picture = shown(r#"PNLTYPE "OFF":CHRSET "BGFL",65,F$:COLOR 0,1:CLS:PNLSTR 31,1,"AA""#);
    expect(&picture, 248, LOWER + 8, &["RG.", "B.."]);
    expect(&picture, 0, LOWER + 16, &["..", ".."]);
}

#[test]
fn a_screen_shows_its_page_through_its_own_palette() {
    let picture = shown(
        r#"PNLTYPE "OFF":COLSET "BG",0,"0000FF"
        GPAGE 0,2,2:GPSET 1,0,1:GPAGE 0,3,2:GPSET 2,0,1
        GPAGE 1,1,2:COLSET "GRP",1,"FFFF00""#,
    );
    expect(&picture, 0, 0, &["BRB"]);
    expect(&picture, 0, LOWER, &[".Y."]);
}

#[test]
fn tiles_flip_and_take_their_palette_row() {
    let picture = shown(
        r#"CHRSET "BGU3",1,F$
        BGPUT 0,0,0,769,0,1,1:BGPUT 0,1,0,769,0,0,1:BGPUT 0,0,1,769,0,1,0:BGPUT 0,1,1,769,0,0,0
        BGPUT 1,3,0,769,1,0,0"#,
    );
    expect(&picture, 6, 6, &[".BB.", "GRRG", "GRRG", ".BB."]);
    assert_eq!(picture.pixel(24, 0), YELLOW);
}

#[test]
fn a_layer_scrolls_and_repeats_every_512_pixels() {
    let tile = r#"CHRSET "BGU0",1,F$:BGPUT 0,0,0,1:"#;
    expect(&shown(&format!("{tile}BGOFS 0,-3,509")), 2, 2, &["....", ".RG.", ".B.."]);
    expect(&shown(&format!("{tile}BGOFS 0,1025,0")), 0, 0, &["G.", ".."]);
    expect(&shown(&format!("{tile}BGOFS 0,-255,-191")), 254, 190, &["..", ".R"]);
}

#[test]
fn the_clip_stays_with_the_screen_and_may_wrap() {
    let picture = shown(r#"CHRSET "BGU0",1,S$(1):BGFILL 1,0,0,63,63,1:BGOFS 1,3,5:BGCLIP 31,1,0,2"#);
    expect(&picture, 6, 7, &["....", "RR.."]);
    expect(&picture, 246, 23, &["..RR", "...."]);
}

#[test]
fn layers_stack_by_priority() {
    // From the left, each place has one layer fewer: text, then BG 0, then BG 1.
    let scene = r#"
        CHRSET "BGF",65,S$(4):CHRSET "BGU0",1,S$(2):CHRSET "BGU0",2,S$(3)
        PRINT "A":BGFILL 0,0,0,1,0,1:BGFILL 1,0,0,2,0,2
        FOR I=0 TO 3:CHRSET "SPU0",I,S$(1):NEXT
        "#;
    for (priority, expected) in
        [[RED; 4], [WHITE, RED, RED, RED], [WHITE, GREEN, RED, RED], [WHITE, GREEN, BLUE, RED]]
            .into_iter()
            .enumerate()
    {
        let picture = shown(&format!(
            "{scene}GPRIO {priority}:GFILL 0,0,31,3,1:SPSET 0,0,0,0,0,{priority},32,8:SPOFS 0,0,4"
        ));
        for y in [0, 4] {
            assert_eq!([0, 8, 16, 24].map(|x| picture.pixel(x, y)), expected, "priority {priority}, row {y}");
        }
    }
}

#[test]
fn at_one_priority_low_sprites_cover_high_ones_and_both_cover_graphics() {
    let picture = shown(
        r#"CHRSET "SPU0",0,S$(1):CHRSET "SPU0",4,S$(2):GPRIO 2:GCLS 3
        SPSET 7,0,0,0,0,2,8,8:SPOFS 7,-7,0:SPSET 8,1,0,0,0,2,8,8:SPOFS 8,-6,0"#,
    );
    expect(&picture, 0, 0, &["RGB"]);
}

#[test]
fn visible_hides_each_layer() {
    let scene = r#"
        CHRSET "BGU0",1,S$(2):CHRSET "SPU0",0,S$(1)
        BGPUT 0,0,0,1:BGPUT 1,1,0,1:SPSET 0,0,0,0,0,0,8,8:SPOFS 0,16,0:GPSET 24,0,3
        "#;
    let seen = |flags| {
        let picture = shown(&format!("{scene}VISIBLE {flags}"));
        [0, 8, 16, 24].map(|x| picture.pixel(x, 0))
    };
    assert_eq!(seen("1,1,0,1,0,1"), [BLACK, GREEN, BLACK, BLUE]);
    assert_eq!(seen("1,1,1,0,1,0"), [GREEN, BLACK, RED, BLACK]);
}

/// Makes character 64 a sprite with a red, a green, a blue and a white quarter.
const QUARTERS: &str = r#"FOR I=0 TO 3:CHRSET "SPU1",I,S$(I+1):NEXT:"#;

#[test]
fn a_sprite_lays_its_cells_in_reading_order_and_flips_as_a_whole() {
    let middle =
        |flips, rows: &[&str]| expect(&shown(&format!("{QUARTERS}SPSET 0,64,0,{flips},0")), 7, 7, rows);
    middle("0,0", &["RG", "BW"]);
    middle("1,0", &["GR", "WB"]);
    middle("0,1", &["BW", "RG"]);
    let tall = shown(&format!("{QUARTERS}SPSET 0,64,0,0,0,0,8,32"));
    assert_eq!([0, 8, 16, 24, 32].map(|y| tall.pixel(7, y)), [RED, GREEN, BLUE, WHITE, BLACK]);
}

#[test]
fn a_sprite_turns_clockwise_and_scales_about_its_home() {
    let placed =
        |change| shown(&format!("{QUARTERS}SPSET 0,64,0,0,0,0:SPHOME 0,8,8:SPOFS 0,100,50:{change}"));
    let turned = placed("SPANGLE 0,90");
    expect(&turned, 99, 49, &["BR", "WG"]);
    expect(&turned, 91, 41, &["..", ".B"]);
    expect(&turned, 107, 57, &["G.", ".."]);
    let doubled = placed("SPSCALE 0,200");
    expect(&doubled, 83, 33, &["..", ".R"]);
    expect(&doubled, 115, 65, &["W.", ".."]);
    expect(
        &placed("SPSCALE 0,25:SPANGLE 0,180"),
        97,
        48,
        &[".WWBB.", ".WWBB.", ".GGRR.", ".GGRR.", "......"],
    );
    // The corners of a square of 16 lie 11.3 from its centre.
    let diamond = placed("SPANGLE 0,45");
    assert_eq!(
        [(100, 40), (109, 50), (100, 59), (90, 50)].map(|(x, y)| diamond.pixel(x, y)),
        [RED, GREEN, WHITE, BLUE]
    );
    assert_eq!([(100, 37), (107, 57)].map(|(x, y)| diamond.pixel(x, y)), [BLACK; 2]);
    expect(&placed("SPSCALE 0,0"), 99, 49, &["..", ".."]);
}

#[test]
fn a_sprite_moves_and_animates_while_the_program_waits() {
    let listing = r#"
        FOR I=0 TO 2:CHRSET "SPU0",I*4,S$(I+1):NEXT
        SPSET 0,0,0,0,0,0,8,8:WAIT 10-MAINCNTL
        SPOFS 0,100,0,10:SPANIM 0,3,2:WAIT 99"#;
    expect(&screenshot(listing, &["--frames", "13"]), 29, 0, &[".GGGGGGGG."]);
    expect(&screenshot(listing, &["--frames", "16"]), 59, 0, &[".RRRRRRRR."]);
}

#[test]
fn a_new_character_keeps_a_running_animation_and_drops_a_finished_one() {
    let after = |wait: u32| {
        let listing = format!(
            r#"FOR I=0 TO 2:CHRSET "SPU0",I*4,S$(I+1):NEXT
            SPSET 0,0,0,0,0,0,8,8:SPANIM 0,2,10,1:WAIT {wait}:SPCHR 0,0"#
        );
        screenshot(&listing, &[])
    };
    expect(&after(15), 0, 0, &["GGGGGGGG."]);
    expect(&after(25), 0, 0, &["RRRRRRRR."]);
}

#[test]
fn an_animation_with_no_time_steps_every_frame() {
    let listing = r#"
        FOR I=0 TO 2:CHRSET "SPU0",I*4,S$(I+1):NEXT
        SPSET 0,0,0,0,0,0,8,8:WAIT 10-MAINCNTL:SPANIM 0,3,0:WAIT 99"#;
    let seen = ["11", "12", "13"].map(|frames| screenshot(listing, &["--frames", frames]).pixel(0, 0));
    assert_eq!(seen, [GREEN, BLUE, RED]);
}

#[test]
fn a_turned_sprite_is_cut_to_twice_its_width_and_height() {
    let picture = shown(
        r#"FOR I=0 TO 3:CHRSET "SPU0",I,S$(1):NEXT
        SPSET 0,0,0,0,0,0,8,32:SPHOME 0,4,16:SPOFS 0,100,50:SPANGLE 0,90"#,
    );
    expect(&picture, 91, 50, &[".RRRRRRRRRRRRRRRR."]);
}

#[test]
fn a_text_background_lies_behind_every_layer() {
    let picture = shown(
        r#"CHRSET "BGD",15,S$(1):CHRSET "BGU0",1,S$(2):CHRSET "SPU0",0,S$(4)
        COLOR 0,1:CLS:BGPUT 1,1,0,1:GPSET 16,0,3:SPSET 0,0,0,0,0,3,8,8:SPOFS 0,24,0"#,
    );
    assert_eq!([0, 8, 16, 24].map(|x| picture.pixel(x, 0)), [YELLOW, GREEN, BLUE, WHITE]);
    expect(&shown(r#"CHRSET "BGD",0,F$"#), 8, 8, &["RG.", "B.."]);
}

#[test]
fn the_cursor_is_a_sprite_that_a_program_can_redraw() {
    let picture = screenshot(r#"CHRSET "SPS1U",176,F$:LOCATE 2,1:LINPUT A$"#, &["--frames", "5"]);
    expect(&picture, 15, 8, &[".RG.", ".B.."]);
}

#[test]
fn redrawn_system_tiles_recolour_the_panel() {
    let picture = shown(r#"CHRSET "BGD0L",69,S$(1):CHRSET "BGD0L",102,S$(3)"#);
    assert_eq!([(1, 44), (130, 150)].map(|(x, y)| picture.pixel(x, LOWER + y)), [RED, BLUE]);
}

#[test]
fn a_pattern_of_tiles_runs_on_from_row_to_row() {
    let listing = r#"
        BGFILL 0,0,0,2,1,"00010002"
        FOR I=0 TO 5:BGREAD(0,I%3,I/3),T:PRINT T;:NEXT"#;
    assert_eq!(run(listing, &[]).success(), "121212\n");
    for bad in ["", "000100", "000G"] {
        run(&format!("BGFILL 0,0,0,1,1,\"{bad}\""), &[]).exits(1, &["Illegal function call"]);
    }
}

#[test]
fn chkchr_takes_one_string() {
    assert_eq!(run(r#"PRINT "A";CHKCHR("X",0);CHKCHR(0,"")"#, &[]).success(), "A65-1\n");
    run(r#"A=CHKCHR("","")"#, &[]).exits(1, &["Type Mismatch"]);
}

#[test]
fn spchk_counts_an_endless_animation_but_on_the_first_petitcom_only_movement() {
    let listing = "SPSET 0,0,0,0,0,0:PRINT SPCHK(0):SPANIM 0,2,3:PRINT SPCHK(0)
        SPSCALE 0,50,5:PRINT SPCHK(0):WAIT 9:PRINT SPCHK(0)";
    assert_eq!(run(listing, &[]).success(), "0\n8\n12\n8\n");
    assert_eq!(run(listing, FIRST).success(), "0\n0\n1\n0\n");
}

#[test]
fn on_the_first_petitcom_vsync_is_wait() {
    let listing = "VSYNC 1:T=MAINCNTL:FOR I=0 TO MAINCNTL<T+3 STEP 0:I=MAINCNTL>=T+3:NEXT
        VSYNC 5:PRINT MAINCNTL-T";
    assert_eq!([&[], FIRST].map(|model| run(listing, model).success()), ["5\n", "8\n"]);
}

#[test]
fn on_the_first_petitcom_the_last_cell_scrolls() {
    let listing = r#"LOCATE 31,23:PRINT "Z";:LOCATE 0,0:PRINT CHKCHR(31,22),CHKCHR(31,23)"#;
    assert!(run(listing, &[]).success().starts_with("0   90\n"));
    assert!(run(listing, FIRST).success().starts_with("90  0\n"));
}

#[test]
fn on_the_first_petitcom_the_pivot_follows_the_flips() {
    let halved = |flips, options: &[&str]| {
        screenshot(&format!("{QUARTERS}SPSET 0,64,0,{flips},0:SPOFS 0,16,16:SPSCALE 0,50"), options)
    };
    expect(&halved("1,1", &[]), 19, 19, &["WB", "GR"]);
    expect(&halved("1,1", FIRST), 27, 27, &["WB", "GR"]);
    expect(&halved("1,0", FIRST), 27, 19, &["GR", "WB"]);
    expect(&halved("0,0", FIRST), 19, 19, &["RG", "BW"]);
}

#[test]
fn the_lower_layers_show_only_with_the_panel_off() {
    let scene = r#"
        SPPAGE 1:BGPAGE 1:GPAGE 1:CHRSET "SPS1",0,S$(1):CHRSET "BGU0",1,S$(2)
        SPSET 0,64,0,0,0,0,8,8:BGPUT 0,1,0,1:GPSET 16,0,3
        "#;
    let seen = |change| {
        let picture = shown(&format!("{scene}{change}"));
        [0, 8, 16].map(|x| picture.pixel(x, LOWER))
    };
    assert_eq!(seen(r#"PNLTYPE "OFF""#), [RED, GREEN, BLUE]);
    assert_eq!(seen(r#"PNLTYPE "OFF":VISIBLE ,0,,,,1"#), [BLACK, GREEN, BLACK]);
    assert!(shown(scene) == shown(""));
}

#[test]
fn the_keyboard_ignores_the_programs_font_and_colours() {
    let changed = shown(r#"BGPAGE 1:CHRSET "BGF",65,S$(1):COLSET "BG",15,"123456":COLSET "BG",0,"654321""#);
    assert!(changed == shown(""));
    assert!(shown(r#"PNLTYPE "KYK""#) != changed);
}

#[test]
fn an_icon_is_three_cells_square_and_shows_with_the_panel_off() {
    let picture = shown(r#"PNLTYPE "OFF":FOR I=0 TO 15:CHRSET "SPD1",I,S$(1+(I==10)):NEXT:ICONSET 1,16"#);
    expect(&picture, 183, LOWER + 167, &["..", ".R"]);
    expect(&picture, 199, LOWER + 183, &["RRRRRRRRR.", "RGGGGGGGG."]);
}

#[test]
fn touches_reach_keys_function_keys_and_icons() {
    let sandbox = Sandbox::new();
    sandbox.write("taps", "5 touch 40 80\n6 lift\n10 touch 100 8\n11 lift\n15 touch 240 180\n16 lift\n");
    let listing = r#"
        KEY 3,"Z":ICONSET 3,0
        FOR I=1 TO 20:VSYNC 1:K$=INKEY$()
         IF K$!="" OR ICONCHK()>=0 THEN PRINT K$,KEYBOARD,FUNCNO,ICONCHK()
        NEXT"#;
    let text = sandbox.run(listing, &["--input", "taps"]).success();
    assert_eq!(text, "Q   18  0   -1\nZ   0   3   -1\n    0   0   3\n");
}

#[test]
fn extreme_arguments_are_drawn_or_refused_without_harm() {
    let listing = r#"
        H=524287:L=-H
        GLINE L,L,H,H-1,1:GBOX L,L,H,H:GFILL H,H,L,L:GCIRCLE L,H,H,1,L,H:GCIRCLE 0,0,L:GPAINT H,L
        GCOPY L,L,H,H,H,L,1:GPUTCHR H,L,"BGF",65,15,8:BGFILL 0,L,H,H,L,H:BGCOPY 0,L,L,H,H,L,L
        BGOFS 0,L,L:BGOFS 0,H,H,H:BGOFS 1,H,L:BREPEAT 0,H,H:LOCATE L,H:PNLSTR H,L,"X"
        FOR I=0 TO 1
         SPSET I,511,15,1,1,0,64,64:SPHOME I,H,L:SPANIM I,H,1,H:SPOFS I,32767*I,-32768*I,I
         SPANGLE I,L,H,-1:SPSCALE I,0.03:SPCOL I,L,L,H,H,1
        NEXT
        A=SPHIT(0)+SPHITRC(1,L,L,H,H,-16,16):WAIT 2:PRINT "DONE""#;
    assert_eq!(run(listing, &[]).success(), "DONE\n");
    assert_eq!(shown(listing).0.dimensions(), (256, 384));
}
