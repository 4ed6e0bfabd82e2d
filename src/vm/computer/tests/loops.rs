//! Loops that compute and draw must leave the same state after every frame, with or without fusions and inlined calls.

use super::differential::{observed, seeds};
use super::{Bench, Setup, check};
use crate::machine::Screen;
use crate::value::Fixed;
use fastrand::Rng;

const START: &str = "DIM P(300),Q(300),M(300,4):FOR I=0 TO 299:P(I)=I*7%50:NEXT:GPAGE 1:GFILL 9,9,99,99,5\n\
                     GPAGE 0:A=3:B=-2:U=10.5:V=20:K=8:Y=40";

pub fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn number(random: &mut Rng, depth: u32) -> String {
    let Some(below) = depth.checked_sub(1) else {
        let rare = ["0", "524000", "&H80000", "5000", "G", "S"];
        let usual = ["I", "I", "I", "U", "V", "A", "B", "K", "Y", "1", "2.5", "16"];
        let is_rare = random.u8(..25) == 0;
        return pick(random, if is_rare { &rare } else { &usual }).to_owned();
    };
    let (left, right) = (number(random, below), number(random, below));
    let operators =
        ["+", "+", "-", "-", "*", "/", "%", " AND ", " OR ", " XOR ", "==", "!=", "<", "<=", ">", ">="];
    match random.u8(..12) {
        0..=4 => format!("({left}{}{right})", pick(random, &operators)),
        5 => format!("({left}{})", pick(random, &["/3", "%7", "+1", "-K"])),
        6 => format!("{}({left})", pick(random, &["FLOOR", "ABS", "-", " NOT "])),
        7 => format!("GSPOIT({left},{right})"),
        8 => pick(random, &["P(I)", "P(I+1)", "Q(I)", "P(K)", "M(I,A)", "M(2,I AND 3)", "N(I)"]).to_owned(),
        _ => left,
    }
}

fn statement(random: &mut Rng) -> String {
    let (first, second) = (number(random, 2), number(random, 1));
    let colour = pick(random, &["I AND 255", "I AND 255", "I", "7", "ABS(U)%200"]);
    match random.u8(..16) {
        0 | 1 => format!("{}={first}", pick(random, &["G", "G", "H", "H", "A", "I"])),
        2 | 3 => pick(random, &["U=U+K", "V=V-B", "U=0.75+U", "V=V+4000", "U=U+V", "K=K+1"]).to_owned(),
        4 => format!("S=S{}{first}", pick(random, &["+", "-"])),
        5..=7 => format!("{}={first}", pick(random, &["P(I)", "Q(I)", "Q(I/2)", "Q(K)", "M(I,A)", "M(I,1)"])),
        8 => pick(random, &["Q(I)=Q(I)+1", "M(I,A)=M(I,A)-I", "Q(I+1)=Q(I)+1", "SWAP P(I),Q(I)"]).to_owned(),
        9 | 10 => format!("GPAGE {}", pick(random, &["0", "1", "0,A,1", "1,2,K-8", "0,I AND 3,0", "0,K,0"])),
        11 => format!("GPSET {first},{second},{colour}"),
        12 => format!("GFILL {first},{second},I+K,{},{colour}", number(random, 0)),
        13 => "GPAGE 1:G=GSPOIT(U,V):GPAGE 0:GFILL I,Y,I+K,Y-K,G*(G>0)".to_owned(),
        _ => format!(
            "GFILL I-A,Y,I+{},{},{colour}",
            number(random, 0),
            pick(random, &["Y", "Y+K", "-5", "200"])
        ),
    }
}

/// A loop that is run three times, under slightly different conditions.
fn program(random: &mut Rng) -> String {
    let body: Vec<String> = (0..random.usize(..4)).map(|_| statement(random)).collect();
    let range = pick(
        random,
        &[
            "0 TO 40",
            "0 TO 255 STEP K",
            "0 TO 298",
            "1 TO K*40",
            "280 TO 0 STEP B",
            "0 TO 20 STEP 0.3",
            "-9 TO 270 STEP 5",
            "524200 TO 524287 STEP 3",
        ],
    );
    let between = pick(random, &["", "Y=Y+70", "GDRAWMD R", "GPAGE 1,R,R", "U=-U:A=2"]);
    format!("{START}\n@L0\nFOR I={range}\n{}\nNEXT\n{between}\nR=R+1:IF R<3 GOTO @L0", body.join(":"))
}

/// Every numeric variable, then every element.
pub fn numbers(bench: &Bench) -> Vec<Fixed> {
    let memory = &bench.computer.vm.memory;
    let variables = memory.symbols.variables.iter().filter(|variable| !variable.is_array);
    let elements = memory.arrays.iter().flat_map(|array| array.elements().iter().copied());
    variables.map(|variable| memory.numbers[variable.slot.index()]).chain(elements).collect()
}

#[test]
fn generated_loops_are_the_same_optimised_after_every_frame() {
    for (number, mut generator) in seeds().enumerate() {
        let (listing, speed) = (program(&mut generator.random), [0.7, 2.0, 30.0][number % 3]);
        let [mut plain, mut watched, mut quick] =
            [(false, true), (true, true), (true, false)].map(|(optimise, profile)| {
                Bench::start(&listing, Setup { optimise, profile, speed, ..Setup::default() })
            });
        for frame in 0..8 {
            let expected = (observed(&mut plain.run(1).computer), numbers(&plain));
            for bench in [&mut watched, &mut quick] {
                assert_eq!(observed(&mut bench.run(1).computer), expected.0, "frame {frame} of\n{listing}");
                assert!(numbers(bench) == expected.1, "frame {frame} of\n{listing}");
                let graphics = [&*bench, &plain].map(|bench| {
                    let graphics = &bench.computer.machine().graphics;
                    (graphics.screen(), Screen::BOTH.map(|screen| graphics.pages_of(screen)))
                });
                assert!(graphics[0] == graphics[1], "frame {frame} of\n{listing}");
            }
        }
        assert_eq!((plain.counts(), plain.times()), (watched.counts(), watched.times()), "{listing}");
    }
}

#[test]
fn a_condition_works_out_all_its_operands_although_one_comparison_decides_it() {
    check("DIM A(2):IF 1==X AND A(5)==0 THEN ?1", "Subscript out of range (1, IF)");
    check("IF 0==X OR 1/X>0 THEN ?1", "Division by zero (1, IF)");
    check("X=2:IF X AND X==2 THEN ?1 ELSE ?0", "0");
}

#[test]
fn an_error_in_a_later_pass_falls_on_that_pass() {
    check("DIM A(50):FOR I=0 TO 99:S=S+1:A(I)=S:NEXT", "Subscript out of range (1)");
    check("FOR I=524200 TO 524287 STEP 3:NEXT", "Overflow (1, NEXT)");
    check("FOR I=0 TO 99:S=S+I:NEXT:?I;\" \";S", "100 4950");
    check("FOR I=0 TO 40:GPSET I+1,0,GSPOIT(I,0)+1:NEXT:?GSPOIT(41,0)", "41");
}
