//! The sound commands as programs use them, `--audio` and `--soundfont`.

use crate::common::{Sandbox, run};

const RATE: usize = 44_100;

/// The left and right samples of a run of one second.
fn record(sandbox: &Sandbox, listing: &str, options: &[&str]) -> Vec<[i16; 2]> {
    let options = [&["--frames", "60", "--audio", "out.wav"], options].concat();
    sandbox.run(&format!("{listing}\nWAIT 99"), &options).success();
    let mut wav = hound::WavReader::open(sandbox.path("out.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().bits_per_sample, wav.spec().sample_rate), (2, 16, 44_100));
    let samples: Vec<i16> = wav.samples().map(Result::unwrap).collect();
    samples.as_chunks().0.to_vec()
}

fn hear(listing: &str) -> Vec<[i16; 2]> {
    record(&Sandbox::new(), listing, &[])
}

fn peaks(samples: &[[i16; 2]]) -> [i16; 2] {
    [0, 1].map(|side| samples.iter().map(|pair| pair[side].abs()).max().unwrap())
}

/// Where the left side crosses zero upwards.
pub fn rises(samples: &[[i16; 2]]) -> Vec<usize> {
    (1..samples.len()).filter(|&at| samples[at - 1][0] < 0 && samples[at][0] >= 0).collect()
}

/// The pitch of a simple wave on the left, in the last half second.
fn hertz(samples: &[[i16; 2]]) -> usize {
    2 * rises(&samples[samples.len() - RATE / 2..]).len()
}

#[track_caller]
fn assert_pitch(samples: &[[i16; 2]], expected: usize) {
    assert!(hertz(samples).abs_diff(expected) <= 2, "{} Hz", hertz(samples));
}

#[test]
fn a_recording_lasts_as_long_as_the_run_and_repeats_exactly() {
    let listing = "BGMPLAY 23:BEEP 13";
    let samples = hear(listing);
    // Sound is made in blocks of 64 samples.
    assert!(samples.len().abs_diff(44_228) < 64, "{}", samples.len());
    assert!(peaks(&samples)[0] > 5000);
    assert!(samples == record(&Sandbox::new(), listing, &["--mute"]));
}

#[test]
fn listening_does_not_change_what_a_program_sees() {
    let listing = "BGMPLAY 5,\"[$4=7C8$4=9R8]2\":WAIT 7\n\
                   FOR I=1 TO 5:PRINT BGMCHK(5);BGMGETV(5,4);\" \";:WAIT 15:NEXT";
    assert_eq!(run(listing, &[]).success().trim(), "17 19 17 19 0-1");
    assert_eq!(run(listing, &["--audio", "out.wav"]).success(), run(listing, &[]).success());
}

#[test]
fn songs_come_from_strings_and_from_data() {
    assert_pitch(&hear("BGMPLAY \"@147\",\"O\",\"5A1\""), 880);
    assert_pitch(&hear("BGMSET 255,\"@147O3\",\"A1\":BGMPLAY 7,255"), 220);
    assert_pitch(&hear("L$=\"@S\":BGMSETD 128,L$:BGMPLAY 128\n@S\nDATA \"@147\",\"A1\",0,\"Z\""), 440);
    assert_pitch(&hear("BGMPLAY \"@147L1N$5\":BGMSETV 0,5,57"), 220);
}

#[test]
fn bgmclear_empties_songs() {
    let listing = "BGMSET 128,\"[C]\":BGMSET 129,\"[C]\":BGMCLEAR 128\n\
                   BGMPLAY 128:BGMPLAY 1,129:PRINT BGMCHK();BGMCHK(1);\n\
                   BGMCLEAR:PRINT BGMCHK(1);:BGMPLAY 1,129:PRINT BGMCHK(1)";
    assert_eq!(run(listing, &[]).success(), "0110\n");
}

#[test]
fn bgmprg_takes_a_key_and_an_envelope() {
    let square = "\"60\"*32+\"a0\"*32";
    let play = |settings| hear(&format!("BGMPRG 240,{settings}{square}:BGMPLAY \"@240A1\""));
    assert_pitch(&play(""), 440);
    assert_pitch(&play("48,"), 880);
    assert_pitch(&play("72,127,0,127,127,"), 220);
    assert_eq!(peaks(&play("127,125,0,127,")[RATE / 2..]), [0, 0]);
}

#[test]
fn volume_and_pan_reach_the_samples() {
    let loud = peaks(&hear("BEEP 0,,,0"));
    assert!(loud[0] > 4000 && loud[1] == 0);
    assert_eq!(peaks(&hear("BEEP 0,0,0")), [0, 0]);
    assert_eq!(peaks(&hear("BGMPLAY 2,0,0")), [0, 0]);
    assert_eq!(peaks(&hear("BGMPLAY 0:BGMVOL 0")), [0, 0]);
    assert_eq!(peaks(&hear("BGMPLAY 4,0:BEEP 13:BGMSTOP")), [0, 0]);
}

#[test]
fn a_fade_counts_as_playing() {
    let listing = "BGMPLAY 1:BGMSTOP 0,0.5:WAIT 28:PRINT BGMCHK();:WAIT 4:PRINT BGMCHK()";
    assert_eq!(run(listing, &[]).success(), "10\n");
}

#[test]
fn sysbeep_is_a_switch() {
    assert_eq!(run("PRINT SYSBEEP;:SYSBEEP=0:PRINT SYSBEEP", &[]).success(), "10\n");
}

const JAPANESE: &[&str] = &["--model", "ja"];

#[test]
fn talkchk_follows_the_speech_only_on_the_japanese_model() {
    let listing = r#"?TALKCHK();:TALK "コンニチ","ワ":?TALKCHK();:WAIT 30:?TALKCHK();:WAIT 30:?TALKCHK();
                     TALK ".":?TALKCHK();:TALKSTOP:?TALKCHK()"#;
    assert_eq!(run(listing, JAPANESE).success(), "011010\n");
    assert_eq!(run(listing, &["--model", "ja", "--audio", "out.wav"]).success(), "011010\n");
    assert_eq!(run(listing, &[]).success(), "000000\n");
}

#[test]
fn speech_waits_its_turn_unless_the_model_is_japanese() {
    let listing = r#"TALK "アーーー":WAIT 12:TALK "オーー""#;
    let late = |samples: Vec<[i16; 2]>| peaks(&samples[RATE * 7 / 10..])[0];
    assert!(late(hear(listing)) > 4000);
    assert!(late(record(&Sandbox::new(), listing, JAPANESE)) < 20);
    assert!(late(hear(&format!("{listing}:TALKSTOP"))) < 20);
}

#[test]
fn letters_in_speech_are_an_error_only_on_the_japanese_model() {
    assert_eq!(peaks(&hear("TALK \"ABC\"")), [0, 0]);
    run("TALK \"アB\"", JAPANESE).exits(1, &["Illegal function call", "character 2"]);
}

#[test]
fn arguments_are_checked() {
    let calls = "BEEP 256|BEEP -1|BEEP 0,8193|BEEP 0,0,128|BEEP 0,0,0,128|BGMPLAY 30|BGMPLAY 257|BGMPLAY 8,0|\
                 BGMPLAY 0,0,128|BGMSTOP 8|BGMSTOP 0,-1|?BGMCHK(8)|BGMVOL 128|BGMSET 29,\"C\"|BGMCLEAR 0|\
                 BGMSETV 0,8,0|BGMSETV 0,0,256|?BGMGETV(8,0)|BGMPRG 223,\"00\"*64";
    for call in calls.split('|') {
        run(call, &[]).exits(1, &["Out of range"]);
    }
    run("BGMPRG 224,\"0G\"*64", &[]).exits(1, &["Illegal function call", "hexadecimal"]);
    run("BGMSETD 128,@NOWHERE", &[]).exits(1, &["Undefined label"]);
}

#[test]
fn bad_mml_is_shown_with_a_mark() {
    let run = run("BGMSET 128,\"CDE\",\"O9F\"", &[]).exits(1, &["Illegal MML", "character 5", "0 to 8"]);
    let lines: Vec<_> = run.stderr.lines().rev().collect();
    assert_eq!(lines[0].find('^'), lines[1].find("9F"), "{}", run.stderr);
}

#[test]
fn files_that_cannot_be_used_are_named() {
    run("", &["--audio", "nowhere/out.wav"]).exits(2, &["nowhere/out.wav"]);
    run("", &["--soundfont", "none.sf2"]).exits(2, &["none.sf2"]);
    let sandbox = Sandbox::new();
    sandbox.write("cut.sf2", &sound_font()[..300]);
    sandbox.run("", &["--soundfont", "cut.sf2"]).exits(2, &["cut.sf2", "SoundFont"]);
}

#[test]
fn a_sound_font_plays_the_instruments_but_not_the_squares() {
    let sandbox = Sandbox::new();
    sandbox.write("own.sf2", sound_font());
    let play = |mml: &str| record(&sandbox, &format!("BGMPLAY {mml}"), &["--soundfont", "own.sf2"]);
    // Its one sample is an octave above the key that it claims.
    assert_pitch(&play("\"A1\""), 882);
    assert_pitch(&play("\"C8_>A1\""), 441);
    assert_pitch(&play("\"@147A1\""), 440);
    assert_eq!(peaks(&play("\"P0A1\""))[1], 0);
    assert!(peaks(&play("\"A16\"")[RATE * 3 / 4..])[0] < 4);
    assert!(peaks(&play("\"A1\":WAIT 6:BGMSTOP")[RATE * 3 / 4..])[0] < 4);
}

#[test]
fn a_sound_font_plays_on_every_channel_and_bends_no_tail() {
    let sandbox = Sandbox::new();
    sandbox.write("own.sf2", sound_font());
    let play = |mml: &str| record(&sandbox, &format!("BGMPLAY \"{mml}\""), &["--soundfont", "own.sf2"]);
    assert_pitch(&play(":9A1"), 882);
    assert_pitch(&play(":15[C64]9A1"), 882);
    // The tail of the B has no room in its loop for the glide of the note after it.
    assert_pitch(&play("T512L192[O8BO2C_O8C]9T120O4A1"), 882);
}

#[test]
fn no_damage_to_a_sound_font_and_no_bend_causes_a_panic() {
    let (sandbox, font) = (Sandbox::new(), sound_font());
    let tables = font.windows(4).position(|name| name == b"pdta").unwrap();
    let mut random = fastrand::Rng::with_seed(3);
    for round in 0..60 {
        let mut damaged = font.clone();
        for _ in 0..round.min(3) {
            damaged[random.usize(tables..font.len())] = random.u8(..);
        }
        sandbox.write("own.sf2", damaged);
        let listing = r#"BGMPLAY "L64N100_N127&@MP127,127,127,0N127&N127":WAIT 9"#;
        let run = sandbox.run(listing, &["--soundfont", "own.sf2", "--audio", "out.wav"]);
        assert!(run.status == Some(0) || (round > 0 && run.status == Some(2)), "{round}: {run:#?}");
    }
}

/// A SoundFont with one preset: a looped sine of 882 Hz at key 69.
fn sound_font() -> Vec<u8> {
    let chunk = |id: &str, body: &[u8]| [id.as_bytes(), &(body.len() as u32).to_le_bytes(), body].concat();
    let list = |kind: &str, chunks: &[Vec<u8>]| chunk("LIST", &[kind.as_bytes(), &chunks.concat()].concat());
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let named = |fields: &[u16]| [vec![0; 20], words(fields)].concat();
    let sine = |n| (20_000.0 * (f64::from(n) / 50.0 * std::f64::consts::TAU).sin()) as i16 as u16;
    let (release, instrument, sample, sample_modes) = (38, 41, 53, 54);
    let tables = [
        chunk("phdr", &[named(&[0; 9]), named(&[0, 0, 1, 0, 0, 0, 0, 0, 0])].concat()),
        chunk("pbag", &words(&[0, 0, 1, 0])),
        chunk("pmod", &[0; 10]),
        chunk("pgen", &words(&[instrument, 0, 0, 0])),
        chunk("inst", &[named(&[0]), named(&[1])].concat()),
        chunk("ibag", &words(&[0, 0, 3, 0])),
        chunk("imod", &[0; 10]),
        chunk("igen", &words(&[release, -3600_i16 as u16, sample_modes, 1, sample, 0, 0, 0])),
        chunk(
            "shdr",
            &[named(&[0, 0, 200, 0, 50, 0, 150, 0, 44_100, 0, 69, 0, 1]), named(&[0; 13])].concat(),
        ),
    ];
    let lists = [
        list("INFO", &[chunk("ifil", &words(&[2, 1]))]),
        list("sdta", &[chunk("smpl", &words(&(0..250).map(sine).collect::<Vec<_>>()))]),
        list("pdta", &tables),
    ];
    chunk("RIFF", &[b"sfbk".to_vec(), lists.concat()].concat())
}
