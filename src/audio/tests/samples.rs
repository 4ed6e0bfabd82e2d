//! Pitch, time, volume, pan and envelopes, measured in the samples.

use super::*;

fn sine(mml: &str, seconds: f32) -> Tape {
    hear(&format!("{SINE}{mml}"), seconds)
}

#[test]
fn o4a_is_440_hertz() {
    assert_near(sine("O4A1", 1.0).between(0.1, 0.9).hertz(), 440.0, 0.05);
    assert_near(hear("@147O4A1", 1.0).between(0.1, 0.9).hertz(), 440.0, 0.05);
}

/// The frequency within a semitone of `hertz` at which a tape is strongest.
fn strongest_near(tape: &Tape, hertz: f32) -> f32 {
    let candidates: Vec<_> = (-50..=50).map(|step| hertz * (step as f32 / 600.0).exp2()).collect();
    let amplitudes = tape.amplitudes(candidates.clone());
    candidates.into_iter().zip(amplitudes).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

#[test]
fn every_pitched_instrument_is_in_tune() {
    for program in (0..=114).filter(|&program| program != 101) {
        let hertz = strongest_near(&hear(&format!("@{program}A1"), 0.7).between(0.1, 0.7), 440.0);
        assert!((hertz - 440.0).abs() < 4.0, "@{program} plays {hertz} Hz");
    }
}

#[test]
fn a_plucked_string_is_in_tune_at_any_height() {
    for (octave, hertz) in [(2, 110.0), (6, 1760.0)] {
        let tape = hear(&format!("@25O{octave}A1"), 0.5);
        assert_near(strongest_near(&tape, hertz), hertz, hertz / 500.0);
    }
}

#[test]
fn eight_beats_at_t120_last_four_seconds() {
    assert_near(sine("T120CDEFGAB<C", 4.5).end(), 4.0, 0.025);
}

#[test]
fn detune_slurs_and_glides_move_the_pitch() {
    assert_near(sine("@D64A1", 0.5).hertz(), 466.16, 0.5);
    assert_near(sine("A&<A", 1.0).between(0.51, 0.99).hertz(), 880.0, 0.5);
    let glide = sine("A2_<A2", 2.0);
    assert_near(glide.between(0.48, 0.52).hertz(), 622.25, 3.0);
    assert_near(glide.between(1.1, 1.9).hertz(), 880.0, 0.5);
}

#[test]
fn a_tie_has_no_new_attack() {
    assert!(hear("C&C", 1.0) == hear("C2", 1.0));
}

#[test]
fn pan_places_the_sound_at_equal_power() {
    let [left, middle, right] = [0, 64, 127].map(|pan| hear(&format!("P{pan}@147C"), 0.4).sides());
    assert!(left[1] < 1e-6 && right[0] < 1e-6);
    assert_near(middle[0], middle[1], 1e-5);
    assert_near(middle[0].hypot(middle[1]), left[0], 1e-3);
    assert!(hear("P0C", 0.4).sides()[1] < 1e-6, "the room keeps to its side");
}

#[test]
fn every_volume_follows_the_square_law() {
    let loudness = |tape: Tape| tape.between(0.1, 0.4).loudness();
    let full = loudness(sine("A", 0.5));
    let by_track = record_with(playing("@224A"), 0.5, |_, sound| sound.set_volume(0, 64));
    for tape in [sine("V64A", 0.5), sine("@V64A", 0.5), sine("A64&)63A", 0.5), by_track] {
        assert_near(loudness(tape) / full, 0.254, 0.003);
    }
    assert!(sine("V0A", 0.5).peak() < 1e-6);
}

#[test]
fn soft_notes_are_duller() {
    for program in [0, 4, 24, 56] {
        let brightness = |velocity| {
            let harmonics = (1..=12_u8).map(|number| 440.0 * f32::from(number));
            let amplitudes = hear(&format!("@{program}V{velocity}A"), 0.2).amplitudes(harmonics);
            amplitudes[3..].iter().sum::<f32>() / amplitudes[0]
        };
        assert!(brightness(40) < 0.8 * brightness(127), "@{program}");
    }
}

#[test]
fn each_stage_of_an_envelope_acts() {
    let full = sine("A1", 0.5).between(0.1, 0.4).loudness();
    let level = |mml: &str, time: f32| sine(mml, time + 0.1).between(time, time + 0.05).loudness() / full;
    assert!(level("@E10,127,127,127A1", 0.05) < 0.3 && level("@E10,127,127,127A1", 1.0) > 0.98);
    assert!(level("@E127,110,0,127A1", 0.4) < 0.2 * level("@E127,60,0,127A1", 0.4));
    assert_near(level("@E127,127,64,127A1", 0.3), 0.254, 0.01);
    assert!(level("@E127,127,127,60A8", 0.5) > 0.4 && level("@E127,127,127,127A8", 0.3) < 0.01);
    assert_near(level("@E0,0,0,0@ERA1", 0.1), 1.0, 0.01);
}

#[test]
fn modulation_waits_and_then_swings() {
    // A semitone at 2 Hz, after half a second.
    let vibrato = sine("@MP64,2,5,77A1", 1.0);
    assert_near(vibrato.between(0.1, 0.45).hertz(), 440.0, 0.1);
    assert_near(vibrato.between(0.615, 0.64).hertz(), 466.0, 1.0);
    assert_near(vibrato.between(0.865, 0.89).hertz(), 415.5, 1.0);
    assert!(sine("@MP64,2,5,0@MOFA", 0.3) == sine("A", 0.3));
    assert!(sine("@MP64,2,5,0@MOF@MONA", 0.3) == sine("@MP64,2,5,0A", 0.3));

    let tremolo = sine("@MA127,1,5,0A1", 0.6);
    assert_near(
        tremolo.between(0.24, 0.265).loudness() / tremolo.between(0.49, 0.515).loudness(),
        0.25,
        0.02,
    );
    let [left, right] = sine("@ML127,1,5,0A1", 0.2).between(0.11, 0.14).sides();
    assert!(right > 20.0 * left);
}

#[test]
fn square_waves_have_their_duty_and_do_not_alias() {
    for eighths in 1..8_u8 {
        let mono = hear(&format!("@{}O3A1", 143 + eighths), 1.0).between(0.2, 1.0).mono();
        let high = mono.iter().filter(|&&sample| sample > 0.0).count() as f32 / mono.len() as f32;
        assert_near(high, f32::from(eighths) / 8.0, 0.02);
    }
    // The thirteenth harmonic of 3520 Hz would fold back to 1660 Hz.
    let amplitudes = hear("@147O7A1", 0.5).amplitudes([3520.0, 1660.0]);
    assert!(amplitudes[1] < amplitudes[0] / 10_000.0);
}

#[test]
fn a_low_note_has_no_whistle_at_a_quarter_of_the_rate() {
    let amplitudes =
        hear(&format!("{SINE}O2A1"), 1.0).between(0.2, 1.0).amplitudes([110.0, RATE / 4.0 - 110.0]);
    assert!(amplitudes[1] < amplitudes[0] / 30_000.0, "{amplitudes:?}");
}

#[test]
fn noise_is_pitched_by_the_note() {
    assert!(hear("@151O6C", 0.4).hertz() > 8.0 * hear("@151O2C", 0.4).hertz());
}

#[test]
fn a_user_wave_brings_its_key_and_envelope() {
    let mut sound = playing("@230A1");
    let samples = [[100; 64], [-100; 64]].concat();
    sound.define_wave(230, UserWave { samples, key: 72, envelope: Some([127, 110, 0, 127].into()) });
    let tape = record(sound, 1.5);
    assert_near(tape.between(0.05, 0.3).hertz(), 220.0, 0.5);
    assert!(tape.end() < 1.0);
}

#[test]
fn beep_follows_its_pitch() {
    for (pitch, hertz) in [(-8192, 261.63), (0, 1046.5), (4096, 2093.0)] {
        assert_near(record(beeping(0, pitch), 0.1).between(0.01, 0.045).hertz(), hertz, 2.0);
    }
    for number in 16..=22 {
        let c = if number == 19 { 65.41 } else { 261.63 };
        assert_near(strongest_near(&record(beeping(number, 0), 0.5), c), c, c / 120.0);
    }
}

#[test]
fn sysbeep_silences_only_the_system() {
    for kind in [SystemSound::KeyClick, SystemSound::FileChime] {
        let peak = |on| {
            let mut sound = Sound { system_sounds: on, ..Sound::default() };
            sound.system(kind);
            record(sound, 0.2).peak()
        };
        assert!(peak(true) > 0.02 && peak(false) < 1e-6);
    }
    assert!(record(Sound { system_sounds: false, ..beeping(0, 0) }, 0.1).peak() > 0.05);
}

#[test]
fn stopping_silences_tails_and_beeps() {
    let mut sound = playing("@224@E127,127,127,0C16");
    sound.beep(Beep { number: 25, pitch: 0, volume: 127, pan: 64 });
    let tape = record_with(sound, 1.0, |frame, sound| {
        if frame == 17 {
            sound.stop_all();
        }
    });
    assert_near(tape.end(), 0.33, 0.04);
}

#[test]
fn a_fade_falls_evenly() {
    let mut sound = playing("@224A1");
    sound.stop(0, 1.0);
    let tape = record(sound, 1.2);
    assert_near(tape.between(0.7, 0.8).loudness() / tape.between(0.2, 0.3).loudness(), 0.35, 0.03);
    assert_near(tape.end(), 1.0, 0.03);
}

#[test]
fn no_change_clicks() {
    let smooth = sine("O3A1", 0.5).between(0.1, 0.4).steepest();
    let busy = playing("@224O3L16[A R Q3A Q8 A&@V9P0A&@V127P127A& P64 V30A V127 @E127,127,0,127 A @ER]");
    let tape = record_with(busy, 3.0, |frame, sound| match frame % 50 {
        31 => sound.set_volume(0, 10),
        37 => sound.set_volume(0, 127),
        43 if frame > 100 => sound.play(0, SongNumber::DIRECT, 127),
        _ => {}
    });
    assert!(tape.steepest() < 2.0 * smooth, "{} against {smooth}", tape.steepest());
}

#[test]
fn the_loudest_mix_does_not_clip() {
    let mut sound = Sound::default();
    let mml: String = (0..8).map(|channel| format!(":{channel}@147@E127,127,127,9O2[C16]")).collect();
    (0..TRACKS).for_each(|track| start(&mut sound, track, &mml));
    let explode = |_, sound: &mut Sound| sound.beep(Beep { number: 13, pitch: 0, volume: 127, pan: 0 });
    assert_near(record_with(sound, 0.6, explode).peak(), 0.93, 0.021);
}

#[test]
fn no_instrument_breaks_at_the_ends_of_the_keyboard() {
    for instrument in (0..=129).chain([144, 151, 200, 224, 255, 260, 268, 269, 281, 311, 366]) {
        let tape = hear(&format!("T400@{instrument}L16 @D-128N0_N127 @D127@MP127,127,127,0N127_N0"), 0.2);
        assert!(tape.0.as_flattened().iter().all(|sample| sample.abs() <= 0.951), "@{instrument}");
    }
}

#[test]
fn a_restored_state_leaves_no_note_stuck() {
    let mut player = Player::new(RATE as u32, None);
    let mut listen = |sound: &mut Sound, frames| {
        Tape((0..frames).flat_map(|_| player.play(next_frame(sound)).flatten().collect::<Vec<_>>()).collect())
    };
    let mut sound = playing("@224R8[A1&]");
    listen(&mut sound, 5);
    let mut saved = sound.clone();
    saved.stop(0, 0.0);
    saved.take_frame();
    assert!(listen(&mut sound, 30).peak() > 0.05);
    assert!(listen(&mut saved, 30).end() < 0.05);
}
