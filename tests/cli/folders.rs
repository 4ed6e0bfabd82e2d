//! Where LOAD looks, which program a folder starts, and what SAVE, RENAME and DELETE may touch.

use crate::common::Sandbox;
use crate::forms::{bytes, petit};
use image::{Rgb, RgbImage};
use std::fs;
use std::io::{Cursor, Write};

/// Writes an SD file that holds a MEM.
pub fn memory(sandbox: &Sandbox, path: &str, name: &str, text: &str) {
    sandbox.write("mem.txt", text).write(path, "");
    petit(sandbox, &format!("convert mem.txt --type mem --to sd --name {name} -o {path}")).success();
}

fn console(sandbox: &Sandbox, listing: &str, options: &str) -> String {
    sandbox.run(listing, &options.split_whitespace().collect::<Vec<_>>()).success().trim_end().to_owned()
}

pub fn names_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

pub fn picture(sandbox: &Sandbox, path: &str, (width, height): (u32, u32), colour: [u8; 3]) {
    let striped = |x, _| Rgb(if x % 4 == 3 { [0, 200, 90] } else { colour });
    RgbImage::from_fn(width, height, striped).save(sandbox.write(path, "").path(path)).unwrap();
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn load_searches_saves_then_the_programs_folder_then_each_path() {
    let sandbox = Sandbox::new();
    let places = [("s/x", "D"), ("zzz.bin", "D"), ("d.ptc", "OTHER"), ("p/D.PTC", "D"), ("q/D.PTC", "D")];
    for (path, name) in places {
        memory(&sandbox, path, name, path);
    }
    for (path, _) in places {
        assert_eq!(console(&sandbox, "LOAD \"MEM:D\":?MEM$", "--save-dir s --path p --path q"), path);
        fs::remove_file(sandbox.path(path)).unwrap();
    }
}

#[test]
fn a_users_picture_outranks_the_built_in_one() {
    let sandbox = Sandbox::new();
    let listing =
        "LOAD \"GRP0:OCHAMRCT\":LOAD \"COL2:OCHAMRCT\":COLREAD(\"GRP\",GSPOIT(99,99)),R,G,B:?RESULT;R;G;B";
    let builtin = console(&sandbox, listing, "");
    RgbImage::from_pixel(40, 30, Rgb([255, 0, 255])).save(sandbox.path("ochamrct.png")).unwrap();
    assert_eq!(console(&sandbox, listing, ""), "12550255");
    assert!(builtin.starts_with('1') && builtin != "12550255", "{builtin}");
}

#[test]
fn a_damaged_or_missing_file_is_named_once_and_the_program_goes_on() {
    let sandbox = Sandbox::new();
    memory(&sandbox, "D.PTC", "D", "LOST");
    sandbox.write("D.PTC", &bytes(&sandbox, "D.PTC")[..100]);
    let run = sandbox.run("FOR I=1 TO 3:LOAD \"MEM:D\":?RESULT;:LOAD \"MEM:MAIN\":NEXT", &[]);
    let run = run.exits(0, &["MEM:D from D.PTC: the file is cut short", "no file MEM:MAIN"]);
    assert_eq!((run.stdout.trim_end(), run.stderr.matches("cut short").count()), ("000", 1));
    assert!(!run.stderr.contains("MAIN.PRG"), "{}", run.stderr);
}

#[test]
fn saves_outlast_a_run_only_in_a_save_folder() {
    let sandbox = Sandbox::new();
    let listing = "LOAD \"MEM:N\":MEM$=MEM$+\"I\":SAVE \"MEM:N\":SAVE \"COL0:N\":SAVE \"MEM:NUL\":?MEM$";
    let runs =
        ["", "", "--save-dir a/b", "--save-dir a/b"].map(|options| console(&sandbox, listing, options));
    assert_eq!(runs, ["I", "I", "I", "II"]);
    assert_eq!(names_in(&sandbox, "."), ["MAIN.PRG", "a"]);
    assert_eq!(
        console(&sandbox, "RENAME \"COL:N\",\"C\":?RESULT;:DELETE \"MEM:N\":?RESULT", "--save-dir a/b"),
        "11"
    );
    assert_eq!(names_in(&sandbox, "a/b"), ["C.PTC", "NUL-MEM.PTC"]);
    assert!(petit(&sandbox, "info a/b/C.PTC").success().contains("name      C\n"));
}

#[test]
fn the_users_own_files_are_never_changed() {
    let sandbox = Sandbox::new();
    memory(&sandbox, "D.PTC", "D", "MINE");
    let before = bytes(&sandbox, "D.PTC");
    let listing = "DELETE \"MEM:D\":?RESULT;:RENAME \"MEM:D\",\"E\":?RESULT;:SAVE \"MEM:D\":?RESULT";
    assert_eq!(console(&sandbox, listing, "--save-dir s"), "001");
    assert_eq!(bytes(&sandbox, "D.PTC"), before);

    petit(sandbox.write("G.PRG", "DELETE \"G\":?RESULT"), "convert G.PRG -o G.PTC").success();
    let run = petit(&sandbox, "run G.PTC --headless --save-dir . --text -").exits(0, &["never changed"]);
    assert!(run.stdout.starts_with('0') && sandbox.path("G.PTC").exists() && sandbox.path("G.PRG").exists());
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let sandbox = Sandbox::new();
    memory(&sandbox, "outside/A.PTC", "A", "MINE");
    let before = bytes(&sandbox, "outside/A.PTC");
    fs::create_dir(sandbox.path("s")).unwrap();
    for name in ["A.PTC", "DANGLING.PTC"] {
        std::os::unix::fs::symlink(sandbox.path("outside").join(name), sandbox.path("s").join(name)).unwrap();
    }
    let listing = "MEM$=\"NEW\":SAVE \"MEM:A\":SAVE \"MEM:DANGLING\":MEM$=\"\":LOAD \"MEM:A\":?MEM$";
    assert_eq!(console(&sandbox, listing, "--save-dir s"), "NEW");
    assert_eq!((names_in(&sandbox, "outside").len(), bytes(&sandbox, "outside/A.PTC")), (1, before));
}

#[cfg(unix)]
#[test]
fn a_save_that_runs_out_of_room_leaves_the_old_one() {
    let sandbox = Sandbox::new();
    console(&sandbox, "SAVE \"GRP0:BIG\"", "--save-dir s");
    let before = bytes(&sandbox, "s/BIG.PTC");
    sandbox.write("MAIN.PRG", "GCLS 5:SAVE \"GRP0:BIG\":?RESULT");
    let cramped = "trap '' XFSZ; ulimit -f 8; exec \"$0\" run MAIN.PRG --headless --save-dir s --text -";
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(sandbox.path("")).args(["-c", cramped, env!("CARGO_BIN_EXE_petit")]);
    let run = crate::common::Run::from(shell.output().unwrap()).exits(0, &["cannot save GRP:BIG"]);
    assert_eq!(run.stdout.trim_end(), "0");
    assert_eq!((names_in(&sandbox, "s").len(), bytes(&sandbox, "s/BIG.PTC")), (1, before));
}

#[test]
fn a_folder_starts_the_program_that_starts_the_others() {
    let sandbox = Sandbox::new();
    sandbox.write("game/README.md", "# Notes").write("game/src/a.prg", "?\"LEVEL\"");
    sandbox.write("game/src/title.prg", "?\"TITLE\";:EXEC \"A\"");
    assert_eq!(petit(&sandbox, "run game --headless --text -").success().trim_end(), "TITLELEVEL");
    sandbox.write("game/src/editor.prg", "");
    petit(&sandbox, "run game --headless").exits(2, &["several programs", "title.prg", "editor.prg"]);
    sandbox.write("game/src/GAME.PRG", "?1");
    assert_eq!(petit(&sandbox, "list game").success(), "?1\n");
}

#[test]
fn among_many_programs_only_the_one_that_is_named_is_read() {
    let sandbox = Sandbox::new();
    for number in 0..40 {
        sandbox.write(&format!("many/P{number}.PRG"), b"\xFF");
    }
    petit(&sandbox, "list many").exits(2, &["several programs", "P39.PRG"]);
    let run = petit(sandbox.write("many/many.prg", "?1"), "list many");
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("?1\n", ""));
}

#[test]
fn a_dump_replaces_the_default_art() {
    let sandbox = Sandbox::new();
    let dump = "CHRSET \"SPU1\",3,\"A\"*64:SAVE \"SPU1:SPU1\":COLSET \"BG\",2,\"FF00FF\":SAVE \"COL0:COL0\"";
    console(&sandbox, dump, "--save-dir dump");
    let look = "CHRINIT \"SPU1\":CHRREAD(\"SPU1\",3),C$:COLREAD(\"BG\",2),R,G,B:?LEFT$(C$,2);R;G;B";
    assert_eq!(console(&sandbox, look, "--assets dump"), "AA2550255");
    sandbox.run(look, &["--assets", "."]).exits(2, &["SPU0.PTC"]);
}

#[test]
fn a_zip_is_a_folder() {
    let sandbox = Sandbox::new();
    memory(&sandbox, "D.PTC", "D", "DATA");
    let mut zipped = zip(&[
        ("__MACOSX/game/._MAIN.PRG", b"\0\x05\x16\x07"),
        ("__MACOSX/game/MAIN.PRG", b"?\"MAC\""),
        ("####\\start.prg", b"LOAD \"MEM:D\":?MEM$;:SAVE \"MEM:E\":?RESULT"),
        ("####/raw/MEM/D", &bytes(&sandbox, "D.PTC")),
        ("../OUTSIDE.PRG", b"?\"OUTSIDE\""),
    ]);
    // ソフト in Shift-JIS begins with a letter whose second byte is a backslash.
    while let Some(at) = zipped.windows(4).position(|name| name == b"####") {
        zipped[at..at + 4].copy_from_slice(b"\x83\x5C\x83\x74");
    }
    sandbox.write("downloads/Game.ZIP", &zipped);
    for path in ["downloads/Game.ZIP", "downloads/Game.ZIP/ソフ", "downloads"] {
        let run = petit(&sandbox, &format!("run {path} --headless --text - --save-dir s"));
        assert_eq!(run.success().trim_end(), "DATA1");
    }
    assert!(petit(&sandbox, "list downloads/Game.ZIP/ソフ/start.prg").success().starts_with("LOAD"));
    assert_eq!(bytes(&sandbox, "downloads/Game.ZIP"), zipped);

    sandbox.write("cut.zip", &zipped[..100]).write("game.bin", &zipped);
    petit(&sandbox, "list cut.zip").exits(2, &["cut.zip: the zip cannot be read"]);
    petit(&sandbox, "list game.bin").exits(2, &["this is a zip"]);
}

#[test]
fn a_packed_copy_in_a_project_does_not_hide_its_files() {
    let sandbox = Sandbox::new();
    memory(&sandbox, "D.PTC", "D", "OLD");
    sandbox.write("game/old.zip", zip(&[("D.PTC", &bytes(&sandbox, "D.PTC")), ("MAIN.PRG", b"?1")]));
    sandbox.write("game/src/A.PRG", "LOAD \"MEM:D\":?RESULT");
    assert_eq!(petit(&sandbox, "run game --headless --text -").success().trim_end(), "0");
}

#[test]
fn the_only_listing_runs_whatever_its_extension() {
    for name in ["game.sb", "game.ptc", "game", "game.txt"] {
        let sandbox = Sandbox::new();
        sandbox.write("f/README.md", "PRINT 2").write("f/readme.txt", "Press A to start.\nHave fun!");
        sandbox.write("f/settings.ini", "SPEED=2").write(&format!("f/{name}"), "CLS\r\nPRINT 1\r\n");
        assert_eq!(petit(&sandbox, "run f --headless --text -").success().trim_end(), "1", "{name}");
    }
}

#[test]
fn a_copy_comes_after_the_file_that_it_is_named_after() {
    let sandbox = Sandbox::new();
    picture(&sandbox, "MAP.png", (256, 192), [255, 0, 0]);
    for copy in ["MAP.old.png", "MAP#1.png", "MAP.bak.png"] {
        picture(&sandbox, copy, (256, 192), [0, 0, 255]);
    }
    sandbox.write("MAP.bak", bytes(&sandbox, "MAP.old.png"));
    let listing = "LOAD \"GRP0:MAP\":LOAD \"COL2:MAP\":COLREAD(\"GRP\",GSPOIT(0,0)),R,G,B:?R";
    assert_eq!(console(&sandbox, listing, ""), "255");
    sandbox.write("f/GAME.OLD.PRG", "?1").write("f/GAME.PRG", "?2");
    assert_eq!(petit(&sandbox, "list f").success(), "?2\n");
}

#[test]
fn two_instances_save_into_one_folder_and_lose_nothing() {
    const FILES: usize = 150;
    let sandbox = Sandbox::new();
    let start = |place: &str| {
        let program = format!("{place}.PRG");
        sandbox.write(&program, format!("FOR I=1 TO {FILES}:SAVE \"{place}:X\"+STR$(I):NEXT"));
        sandbox
            .command()
            .args(["run", &program, "--headless", "--save-dir", "s", "--model", "en"])
            .spawn()
            .unwrap()
    };
    for mut instance in ["MEM", "COL0", "COL1"].map(start) {
        assert!(instance.wait().unwrap().success());
    }
    assert_eq!(names_in(&sandbox, "s").len(), 2 * FILES);
    let count = format!(
        "FOR I=1 TO {FILES}:LOAD \"MEM:X\"+STR$(I):N=N+RESULT:LOAD \"COL0:X\"+STR$(I):N=N+RESULT:NEXT:?N"
    );
    assert_eq!(console(&sandbox, &count, "--save-dir s"), (2 * FILES).to_string());
}

#[test]
fn the_hint_names_the_palette_that_shows_a_picture_unless_it_is_loaded() {
    let sandbox = Sandbox::new();
    picture(&sandbox, "ART.png", (256, 64), [255, 0, 0]);
    for (place, palette) in [("GRP0", "COL2"), ("SPU0", "COL1"), ("BGU1", "COL0"), ("BGU1L", "COL0L")] {
        let load = format!("LOAD \"{place}:ART\"");
        sandbox.run(&load, &[]).exits(0, &["ART.png", &format!("LOAD \"{palette}:ART\"")]);
        let run = sandbox.run(&format!("{load}:LOAD \"{palette}:ART\""), &[]);
        assert!(!run.stderr.contains("COL"), "{run:?}");
    }
}

#[test]
fn a_sheet_of_the_wrong_size_is_not_called_missing() {
    let sandbox = Sandbox::new();
    picture(&sandbox, "HERO.png", (999, 777), [255, 0, 0]);
    let run =
        sandbox.run("LOAD \"SPU0:HERO\":?RESULT", &[]).exits(0, &["cannot load CHR:HERO from HERO.png"]);
    assert!(run.stdout.starts_with('0') && !run.stderr.contains("no file"), "{run:?}");
}
