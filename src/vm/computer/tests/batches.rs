//! Loops that run in batches must leave what the unoptimised VM leaves, after every frame and to the tick.

use super::differential::{observed, seeds};
use super::loops::{numbers, pick};
use super::{Bench, Setup, check};
use fastrand::Rng;

const START: &str = "DIM P(300),M(300,4):FOR I=0 TO 299:P(I)=I*7%50:NEXT\n\
                     GPAGE 1:GFILL 9,9,99,99,5:GCIRCLE 40,30,20,9:GPAGE 0\n\
                     A=3:B=-2:U=-10.5:V=20:K=8:Y=40:D=0.75";

/// Runs a listing with and without batches, and returns how many passes were batched.
#[track_caller]
fn batched_passes(listing: &str, speed: f64, frames: usize) -> u64 {
    let [mut plain, mut quick] =
        [false, true].map(|optimise| Bench::start(listing, Setup { optimise, speed, ..Setup::default() }));
    for frame in 0..frames {
        let [expected, actual] = [&mut plain, &mut quick].map(|bench| {
            let graphics = &bench.run(1).computer.machine().graphics;
            let settings = (graphics.selection(), graphics.colour());
            (observed(&mut bench.computer), settings, numbers(bench))
        });
        assert_eq!((actual.0, actual.1), (expected.0, expected.1), "frame {frame} of\n{listing}");
        assert!(actual.2 == expected.2, "the variables in frame {frame} of\n{listing}");
    }
    quick.computer.thread.batched_passes()
}

/// Picks from `usual`, or now and then from `rare`.
fn mostly<'a>(random: &mut Rng, usual: &[&'a str], rare: &[&'a str]) -> &'a str {
    let is_rare = random.u8(..16) == 0;
    pick(random, if is_rare { rare } else { usual })
}

fn number(random: &mut Rng, depth: u32) -> String {
    let Some(below) = depth.checked_sub(1) else {
        let usual = ["I", "I", "I", "U", "V", "A", "B", "K", "Y", "D", "G", "1", "2.5", "16"];
        return mostly(random, &usual, &["0", "524000", "&H80000", "5000", "H", "S", "RND(9)"]).to_owned();
    };
    let (left, right) = (number(random, below), number(random, below));
    let operators =
        ["+", "+", "-", "-", "*", "*", " AND ", " OR ", " XOR ", "==", "!=", "<", "<=", ">", ">="];
    match random.u8(..12) {
        0..=4 => format!("({left}{}{right})", mostly(random, &operators, &["/", "%"])),
        5 => format!("({left}{})", pick(random, &["/3", "%7", "+1", "-K", "*D"])),
        6 => format!(
            "{}({left})",
            mostly(random, &["FLOOR", "ABS", "-", " NOT ", "SIN", "ATAN"], &["SQR", "LOG"])
        ),
        7 => format!("GSPOIT({}{left},{right})", mostly(random, &["1,", "2,"], &["", "A,", "I AND 1,"])),
        8 => {
            mostly(random, &["P(I AND 255)", "P(K)", "M(2,I AND 3)"], &["P(I)", "M(I,A)", "N(I)"]).to_owned()
        }
        _ => left,
    }
}

fn computation(random: &mut Rng) -> String {
    let value = number(random, 2);
    match random.u8(..10) {
        0..=2 => format!("{}={value}", mostly(random, &["G", "G", "H"], &["A", "I", "K", "P(K)"])),
        3 | 4 => {
            let usual = ["U=U+K", "V=V-B", "U=0.75+U", "V=V+D*A"];
            mostly(random, &usual, &["V=V+9000", "U=U+V", "K=K+1", "S=S+G", "U=K-U", "?I", "GOTO @OUT"])
                .to_owned()
        }
        5 => format!("GCOLOR {value} AND {}", mostly(random, &["255"], &["511"])),
        6 | 7 => format!("GPAGE 1:G=GSPOIT(U,V):GPAGE {}", mostly(random, &["0", "0,A,1"], &["1", "0,K,0"])),
        8 => format!("GPAGE {}", mostly(random, &["0", "0,0,A", "1,2,2:GPAGE 0"], &["0,I AND 3,0", "1"])),
        _ => "GOSUB @SUB".to_owned(),
    }
}

fn drawing(random: &mut Rng) -> String {
    let (x, y) = (number(random, 1), number(random, 1));
    let colour = mostly(random, &[",I AND 255", ",7", ",G*(G>0) AND 255", ""], &[",I", ",G", ",-1"]);
    let rows = mostly(random, &["Y+K", "Y-K", "Y", "-5", "200"], &["I", "V"]);
    let [left, right] = pick(random, &["I I+K", "I+K-1 I", "I*K (I+1)*K", "I-A I", "I*D I+1", "I I"])
        .split(' ')
        .collect::<Vec<_>>()[..]
    else {
        unreachable!()
    };
    match random.u8(..10) {
        0..=4 => format!("GFILL {left},Y,{right},{rows}{colour}"),
        5 | 6 => format!("GPSET {x},{y}{colour}"),
        7 => format!("GCIRCLE {x},{y},A{colour}"),
        _ => format!("{} {x},{y},{right},{rows}{colour}", pick(random, &["GFILL", "GLINE", "GBOX"])),
    }
}

/// A line that does `statement`, perhaps under a condition.
fn line(random: &mut Rng, statement: fn(&mut Rng) -> String) -> String {
    let [one, other] = [statement(random), statement(random)];
    let (left, right) = (number(random, 1), number(random, 1));
    let tests = ["I>20", "I==37", "I AND 4", "G<0", "I>9 AND U<99", "I<5 OR I>30 OR G", "D", "S"];
    let test = if random.bool() { pick(random, &tests).to_owned() } else { format!("{left}<{right}") };
    match random.u8(..6) {
        0 => format!("IF {test} THEN {one}"),
        1 => format!("IF {test} THEN {one} ELSE {other}"),
        _ => one,
    }
}

/// A loop that draws, and is run four times under slightly different conditions.
fn program(random: &mut Rng) -> String {
    let mut body: Vec<String> = (0..random.usize(..4)).map(|_| line(random, computation)).collect();
    for _ in 0..1 + usize::from(random.u8(..8) == 0) {
        body.insert(random.usize(..=body.len()), line(random, drawing));
    }
    body.insert(0, mostly(random, &["G=I%5", "G=K"], &[""]).to_owned());
    let ranges = ["0 TO 40", "0 TO 255 STEP K", "0 TO 298", "1 TO K*9", "99 TO 0 STEP B", "-9 TO 270 STEP 5"];
    let range =
        mostly(random, &ranges, &["0 TO 20 STEP 0.3", "524200 TO 524287 STEP 3", "0 TO 99-I", "1 TO G+50"]);
    let [head, end] = match random.u8(..4) {
        0 => ["I=0\n@AGAIN".to_owned(), "I=I+2:IF I<K*20 GOTO @AGAIN".to_owned()],
        _ => [
            format!("FOR I={range}"),
            mostly(random, &["NEXT", "NEXT I"], &["IF I%9 THEN NEXT\nNEXT"]).to_owned(),
        ],
    };
    let between = mostly(
        random,
        &["", "Y=Y+70", "U=-U:A=2", "K=K+5", "D=0"],
        &["GDRAWMD 1", "GPAGE 1,R,R", "CLEAR:R=3"],
    );
    let subroutine =
        pick(random, &["H=I*2", "IF I>A*9 THEN RETURN\nH=U", "W=W+1", "IF I==50 THEN GOSUB @SUB"]);
    let body = body.join("\n");
    format!(
        "{START}\n@L0\n{head}\n{body}\n{end}\n@OUT\n{between}\nR=R+1:IF R<4 GOTO @L0\nEND\n@SUB\n{subroutine}\nRETURN"
    )
}

#[test]
fn generated_loops_that_draw_are_the_same_in_batches() {
    let (mut programs, mut batched) = (0, 0);
    for (number, mut generator) in seeds().enumerate() {
        let (listing, speed) = (program(&mut generator.random), [1.3, 4.0, 30.0][number % 3]);
        (programs, batched) = (programs + 1, batched + usize::from(batched_passes(&listing, speed, 6) > 50));
    }
    assert!(batched > programs / 3, "only {batched} of {programs} programs ran in batches");
}

#[test]
fn the_usual_ways_to_write_a_loop_that_draws_are_batched() {
    let loops = [
        "FOR X=0 TO 199:GPAGE 1:G=GSPOIT(U,V):GPAGE 0:GFILL X,Y,X+1,Y+K,G*(G>0):U=U+D:V=V-D/2:NEXT",
        "FOR X=0 TO 199:IF X%3 THEN GLINE X,0,X,9,1 ELSE GBOX X,0,X+5,9,2\nNEXT",
        "FOR X=0 TO 199:GCOLOR P(X):GCIRCLE X,96+SIN(X/9)*40,3:NEXT",
        "FOR X=199 TO 0 STEP -1:IF X>9 AND X<99 THEN GPAGE 1:G=GSPOIT(X,X) ELSE G=1\nGPAGE 0:GPSET X,9,G:NEXT",
        "@AGAIN\nGPSET X,X*D,1:X=X+1:IF X<200 GOTO @AGAIN",
        "FOR X=0 TO K*25-1:GOSUB @DOT:NEXT:END\n@DOT\nIF X<9 THEN RETURN\nGPSET X,Y,3:RETURN",
        "FOR X=0 TO 199:GPSET X,Y,1:IF X==99 THEN ?X:Y=Y+1\nNEXT",
    ];
    for listing in loops {
        let passes = batched_passes(&format!("{START}\n{listing}"), 30.0, 2);
        assert!((190..200).contains(&passes), "{passes} passes were batched in\n{listing}");
    }
}

#[test]
fn a_product_is_rounded_in_each_pass() {
    for product in ["U*D", "D*U"] {
        let listing = format!("D=0.7:FOR X=0 TO 199:GFILL X,0,X,1,{product}*4096 AND 255:U=U+0.3:NEXT");
        assert!(batched_passes(&listing, 30.0, 2) > 190);
    }
}

#[test]
fn a_loop_that_reads_what_it_has_drawn_is_left_to_the_vm() {
    assert_eq!(batched_passes("FOR I=0 TO 99:GPSET I+1,0,GSPOIT(I,0)+1:NEXT", 30.0, 2), 0);
}

#[test]
fn a_loop_that_is_always_short_stops_being_tried() {
    let passes = batched_passes("FOR J=0 TO 999:FOR I=0 TO 3:GPSET I,J,1:NEXT:NEXT", 99.0, 2);
    assert!((1..300).contains(&passes), "{passes} of 4,000 passes were batched");
}

#[test]
fn a_frame_may_end_within_a_large_fill() {
    assert!(batched_passes("FOR I=0 TO 255:GFILL 0,0,255,I,I:NEXT", 2.0, 40) > 0);
}

#[test]
fn a_subroutine_in_a_batch_still_needs_room_on_the_stack() {
    let listing =
        "@DEEP\nFOR I=0 TO 63:GOSUB @DOT:NEXT\nD=D+1:GOSUB @DEEP\n@DOT\nGFILL I*2,D/2,I*2+1,D/2+1,I+1:RETURN";
    assert!(batched_passes(listing, 999.0, 2) > 250 * 60);
    check(listing, "Out of memory (2, GOSUB)");
}

#[test]
fn a_call_that_would_fail_after_the_loop_has_ended_explains_no_later_error() {
    assert!(batched_passes("FOR I=40 TO 0 STEP -1:GPSET SQR(I),0,1:NEXT:GCOLOR 300", 30.0, 2) > 0);
}
