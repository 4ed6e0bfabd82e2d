//! Each test gives a listing, in which `‸` is the cursor, and compares what is said of it.

use super::*;
use crate::files::listing;
use crate::value::Model;

fn marked(text: &str, Range { line, start, end }: Range) -> String {
    let units = Vec::from_iter(text::lines(text).nth(line as usize).unwrap_or_default().encode_utf16());
    String::from_utf16(&units[start as usize..end as usize]).unwrap()
}

/// Each finding as its line, what it marks in «», and its message.
fn findings(text: &str, severity: Severity) -> Vec<String> {
    let findings = Document::new(text, None).review(Model::default(), |_, _| true).findings.into_iter();
    let describe = |found: Finding| {
        format!("{} «{}» {}", found.range.line + 1, marked(text, found.range), found.message())
    };
    findings.filter(|found| found.severity == severity).map(describe).collect()
}

#[track_caller]
fn says(severity: Severity, text: &str, start: &str, advice: &str) {
    let found = findings(text, severity);
    assert!(
        matches!(&found[..], [one] if one.starts_with(start) && one.contains(advice)),
        "{text}\n{found:#?}"
    );
}

fn at(text: &str) -> (Document, Position, String) {
    let before = &text[..text.find('‸').unwrap()];
    let column = before.rsplit('\n').next().unwrap().encode_utf16().count() as u32;
    let text = text.replace('‸', "");
    (Document::new(&text, None), Position { line: before.matches('\n').count() as u32, column }, text)
}

#[test]
fn errors_come_with_their_cures() {
    for (text, start, cure) in [
        ("IF A=1 THEN CLS", "1 «=» Syntax error", "write =="),
        ("IF (A=1) THEN CLS", "1 «=»", "write =="),
        ("IF A<>1 THEN CLS", "1 «<>»", "write !="),
        ("IF A=>1 THEN CLS", "1 «=>»", "write >="),
        ("IF A==1 || B THEN CLS", "1 «||»", "write OR"),
        ("IF A && B THEN CLS", "1 «&&»", "write AND"),
        ("COLOR 16", "1 «COLOR 16»", "is 16"),
        ("A=2^3", "1 «^»", "POW"),
        ("A+=1", "1 «+=»", "A=A+1"),
        ("A==1", "1 «==»", "write = to assign"),
        ("A=7 mod 2", "1 «mod»", "write %"),
        ("CLS\nENDIF", "2 «ENDIF»", "ends with its line"),
        ("END IF", "1 «END IF»", "ends with its line"),
        ("WHILE A<3", "1 «WHILE»", "GOTO @AGAIN"),
        ("LOOP:", "1 «LOOP»", "write @LOOP"),
        ("@LOOP\nGOTO LOOP", "2 «LOOP» Type Mismatch", "write @LOOP"),
        ("CLS\n10 CLS", "2 «10»", "no numbers"),
        ("PRNT \"HI\"", "1 «PRNT»", "did you mean PRINT?"),
        ("LOCATE0,1", "1 «LOCATE0»", "space after LOCATE"),
        ("PRINT 1 'ONE", "1 «'ONE»", "write :"),
        (
            "@GAMEOVER\nON 1 GOTO @GAMEOVER,@gameovr",
            "2 «@gameovr» Undefined label",
            "did you mean @GAMEOVER?",
        ),
        ("@A\n@A\nGOTO @A", "3 «@A» Duplicate label", "line 1 or the one in line 2"),
    ] {
        says(Severity::Error, text, start, cure);
    }
    assert!(!findings("@A\nGOTO @B", Severity::Error)[0].contains("did you mean"));
}

#[test]
fn what_runs_but_is_wrong_is_a_warning() {
    let long = format!("?\"{}\"", "ド".repeat(50));
    for (text, start, advice) in [
        ("SCORE=1:?SCORE;SCROE", "1 «SCROE» SCROE is read but never set", "did you mean SCORE?"),
        ("LIVES=3\nLIVS=LIVS-1:?LIVES", "2 «LIVS» LIVS is set but never used", "did you mean LIVES?"),
        ("HP(0)=1:?HP(0);HP", "1 «HP»", "did you mean HP()?"),
        ("?FLASE", "1 «FLASE»", "did you mean FALSE?"),
        ("LOCATE O,1", "1 «O»", "digit 0"),
        ("?MIN(1,2)", "1 «MIN» MIN() is taken as an array", "IF B<M"),
        ("?int(1.5)", "1 «int»", "FLOOR"),
        ("IF RND(2) THEN 'FIRE\nBEEP", "1 «THEN»", "next line"),
        ("READ A 'ONE\nDATA 1", "1 «'ONE»", "colon"),
        ("FOR I=0 TO 1:NEXT CLS", "1 «CLS»", "to end the NEXT"),
        ("@LOOP:CLS", "1 «:CLS»", "never runs"),
        ("?\"café\"", "1 «é»", "picture"),
        (&long, "1 «ド\"»", "103 characters"),
        (&"\n".repeat(10_001), "10000 «»", "9,999 lines"),
        ("?1+INSTR(\"AB\",\"B\",1)", "1 «INSTR»", "INSTR(from,"),
        ("@L\nGOSUB @S\nGOTO @L\n@S\nIF RND(2) THEN @L\nRETURN", "5 «@L»", "subroutine @S"),
        ("@L\nGOSUB @S\nEND\n@S\nIF RND(2) THEN GOTO @OVER\nRETURN\n@OVER\nGOTO @L", "5 «GOTO @OVER»", "@S"),
    ] {
        says(Severity::Warning, text, start, advice);
    }
}

#[test]
fn usual_idioms_get_no_warning() {
    for text in [
        "FOR I=0 TO 9:NEXT:READ A,B:BGREAD(0,A,0),C,P,H,V:INPUT \"N\";N$:?N$\nDATA 1,2",
        "DIM A(3),B(3):A(0)=1:SORT 0,3,A,B:SWAP X,Y",
        "DIM MAX(2):MAX(0)=1:?MAX(0)",
        "LEVEL=2:EXEC \"GAME\"",
        "IF RND(2) THEN ELSE CLS",
        "@TITLE draws the title\n?\"é\";\"♥ABé\"",
        // A jump to another subroutine, to the end of the program, and within a loop that never returns.
        "@L\nGOSUB @A\nGOTO @L\n@B\nRETURN\n@A\nGOTO @B",
        "@L\nGOSUB @A\nGOTO @L\n@A\nIF RND(2) THEN @BYE\nRETURN\n@BYE\nEND",
        "GOSUB @GAME\nEND\n@GAME\nVSYNC 1\nGOTO @GAME",
        "SPEED=1\nIF SPEED=2 THEN CLS",
    ] {
        assert_eq!(findings(text, Severity::Warning), [""; 0], "{text}");
    }
    assert!(!findings("SHOTX=1:?SHOTX;SHOTY", Severity::Warning)[0].contains("did you mean"));
}

#[test]
fn a_word_of_mkii_is_a_warning_on_the_first_model() {
    let document = Document::new("?\"WAIT\" :'ACLS\nCLS:WAIT 1", None);
    let warnings =
        |model| Vec::from_iter(document.review(model, |_, _| true).findings.iter().map(Finding::message));
    assert_eq!(warnings(Model::First), ["the first Petitcom has no WAIT"]);
    assert_eq!(warnings(Model::Japanese), [""; 0]);
    assert!(Document::new("WAIT=3:VSYNC WAIT", None).review(Model::First, |_, _| true).findings.is_empty());
}

#[test]
fn columns_are_those_of_the_typed_text() {
    says(Severity::Error, "\u{FEFF}?\"ドパ\":ＧＯＴＯ　＠ＮＯ", "1 «＠ＮＯ»", "");
    says(Severity::Error, "0001 CLS\n0002 GOTO @NO", "2 «@NO»", "");
    says(Severity::Error, "CLS\r\n\r?\"ト\u{3099}\":GOTO @NO\r\n", "3 «@NO»", "");
}

#[test]
fn a_foreign_character_is_one_finding() {
    let found = findings("'速度\n?\"😀\":速=1\nGOTO @NO", Severity::Error);
    assert!(
        found.len() == 2 && found[0].starts_with("2 «😀» 😀 (U+1F600)") && found[1].starts_with("3 «@NO»"),
        "{found:?}"
    );
}

#[test]
fn the_codes_are_those_that_run_reads() {
    for text in [
        "Ａ＝１\u{3000}\t“ｘ”￥\n?\"がぱ e\u{300}♥\u{FE0F}\" '速\n\nEND",
        "?ASC(\"■\")",
        "?\"■л\"Л",
        "10 ?\"ド\"\n\n20  END",
        "A\r\nB\rC\x1A",
    ] {
        assert_eq!(
            Document::new(text, None).text.codes,
            listing::decode(text.as_bytes(), None).unwrap().program.text
        );
    }
}

#[test]
fn words_have_the_colour_of_what_the_device_takes_them_for() {
    let text = "@L rest\nif A(1)>TCHX then ?SIN(B);\"'\":CLS 'x\nDATA 1, \"a,b\" ,IF:'";
    let colours =
        Document::new(text, None).colours(0..9).into_iter().filter(|colour| colour.kind != Kind::Sign);
    let shown =
        Vec::from_iter(colours.map(|colour| format!("{}={:?}", marked(text, colour.range), colour.kind)));
    let expected = "@L=Label rest=Comment if=Keyword A=Array 1=Number TCHX=SystemVariable then=Keyword ?=Keyword \
                    SIN=Function B=Variable \"'\"=Text CLS=Command 'x=Comment DATA=Keyword 1=Number \"a,b\"=Text IF:'=Text";
    assert_eq!(shown.join(" "), expected);
}

#[test]
fn hover_explains_built_ins_names_and_numbers() {
    let hover = |text| {
        let (document, position, _) = at(text);
        document
            .hover(position)
            .map(|help| format!("{} | {}", help.code.join(" / "), help.text))
            .unwrap_or_default()
    };
    assert!(hover("gps‸et 1,2").starts_with("GPSET x,y"));
    assert!(hover("IF A TH‸EN").starts_with("IF condition"));
    assert_eq!(hover("DIM M$(4)\n?M$‸(0)"), "DIM M$(4) | M$() is an array of strings, made in line 1.");
    assert_eq!(
        hover("GOSUB ‸@A\n'-- 敵を動かす --\n'-----\n@A"),
        "@A | @A is a subroutine, in line 4. 敵を動かす"
    );
    assert_eq!(hover("?0.‸1"), " | This is 0.099853515625: numbers go in steps of 1/4096.");
    assert_eq!(hover("?&H‸FF"), " | This is 255.");
    assert_eq!([hover("?0.‸5"), hover("'CL‸S"), hover("?\"CL‸S\"")], ["", "", ""]);
}

#[test]
fn completion_offers_what_may_stand_there() {
    let offered = |line: &str| {
        let (document, position, text) = at(&format!("@Loop\nscore=1:N$=\"\"\n{line}"));
        let Some(found) = document.completions(position) else { return "nothing".to_owned() };
        let known = ["@Loop", "score", "N$", "CLS", "SIN", "THEN", "SC"];
        let names = known.into_iter().filter(|name| found.items.iter().any(|item| item.name == *name));
        format!("«{}» {}", marked(&text, found.range), Vec::from_iter(names).join(" "))
    };
    assert_eq!(offered("SC‸"), "«SC» score N$ CLS");
    assert_eq!(offered("?\"ド\";1+S‸"), "«S» score N$ SIN");
    assert_eq!(offered("IF score T‸"), "«T» score N$ CLS SIN THEN");
    assert_eq!(offered("GOTO ‸"), "«» @Loop N$");
    assert_eq!(offered("GOSUB @‸"), "«@» @Loop");
    assert_eq!(offered("ON 1 GOTO @Loop,@L‸"), "«@L» @Loop");
    for line in ["'S‸", "?\"S‸", "DATA S‸", "DATA 1,‸", "A=1‸", "@NE‸"] {
        assert_eq!(offered(line), "nothing", "{line}");
    }
}

#[test]
fn hints_follow_the_argument_at_the_cursor() {
    let hint = |text| {
        let (document, position, _) = at(text);
        let hint = document.hint(position)?;
        let form = &hint.forms[hint.form];
        let name = form.text.split([' ', '(']).next().unwrap().to_owned();
        Some((name, form.active))
    };
    for (text, name, argument) in [
        ("GPSET ‸", "GPSET", Some(0)),
        ("GPSET A(1,2),‸", "GPSET", Some(1)),
        ("GPSET 1,LEN(MID$(\"A,B\",‸", "MID$", Some(1)),
        ("IF A THEN GPSET SIN(1),(2+A(‸", "GPSET", Some(1)),
        ("BGREAD(0,1,2),C,‸", "BGREAD", Some(4)),
        ("FOR I=0 TO ‸", "FOR", None),
    ] {
        assert_eq!(hint(text), Some((name.to_owned(), argument)), "{text}");
    }
    assert_eq!(
        [hint("GPSET 1,2:‸"), hint("GPSET 1,2 A=‸"), hint("CLS ‸"), hint("GPSET 1 '‸")],
        [const { None }; 4]
    );
}

fn renamed(text: &str, name: &str) -> Result<String, String> {
    let (document, position, text) = at(text);
    let mut lines = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.encode_utf16())));
    for edit in document.rename(position, name)?.iter().rev() {
        lines[edit.range.line as usize]
            .splice(edit.range.start as usize..edit.range.end as usize, edit.text.encode_utf16());
    }
    Ok(String::from_utf16(&lines.join(&u16::from(b'\n'))).unwrap())
}

#[test]
fn rename_changes_one_name_and_nothing_like_it() {
    assert_eq!(
        renamed("A‸=1:?\"ドA\";a;A$;A(A):B=&HFA=2 'A", "HP").unwrap(),
        "HP=1:?\"ドA\";HP;A$;A(HP):B=&HFA=2 'A"
    );
    assert_eq!(renamed("X‸=1:B=&HFX=2", "AB").unwrap(), "AB=1:B=&HF AB=2");
    assert_eq!(renamed("A‸(0)=1:SORT A,1,A", "K").unwrap(), "K(0)=1:SORT A,1,K");
    assert_eq!(renamed("N‸$=N$", "NAME").unwrap(), "NAME$=NAME$");
    assert_eq!(
        renamed("LABEL A\nGOTO @‸A:GOSUB \"@a\":?\"@AB\";A\nDATA @A", "@TOP").unwrap(),
        "LABEL TOP\nGOTO @TOP:GOSUB \"@TOP\":?\"@AB\";A\nDATA @TOP"
    );
    for (text, name, why) in [
        ("A‸=B", "b", "already in line 1"),
        ("A‸=1", "LEN", "word of BASIC"),
        ("A‸=1", "A$", "holds a number"),
        ("A‸=1", "1A", "digit"),
        ("A‸=1", "A B", "only letters"),
        ("CL‸S", "X", "only a variable"),
        ("@ST‸1\nGOTO \"@ST\"+STR$(1)", "X", "line 2 puts label names together"),
    ] {
        assert!(renamed(text, name).unwrap_err().contains(why), "{text} to {name}");
    }
}

#[test]
fn a_definition_is_a_label_a_dim_or_the_first_value() {
    for (text, line) in [("GOTO @‸A\n@a", 1), ("A‸(0)=1\nDIM A(2)", 1), ("?X‸\n?X\nREAD X\nX=1", 2)] {
        let (document, position, _) = at(text);
        assert_eq!(document.definition(position).map(|range| range.line), Some(line), "{text}");
    }
}

#[test]
fn the_outline_has_each_label_with_its_lines() {
    let outline = Document::new("CLS\n@MAIN\nGOSUB @DRAW\n@DRAW 'the ship\nRETURN", None).outline();
    let shown = Vec::from_iter(
        outline
            .iter()
            .map(|at| (&*at.name, at.label.line, at.last_line.line, &*at.comment, at.is_subroutine)),
    );
    assert_eq!(shown, [("@MAIN", 1, 2, "", false), ("@DRAW", 3, 4, "the ship", true)]);
}

#[test]
fn any_text_and_any_position_get_an_answer_within_the_text() {
    const PIECES: &str = "IF|THEN|ELSE|FOR|TO|NEXT|GOTO|GOSUB|RETURN|ON|DATA|DIM|SORT|LABEL|REM|INPUT|END|?|BGREAD|INSTR|\
                          MIN|A|B$|@A|@|\"|'|(|)|[|,|;|:|=|<|+|1|.5|&H| | | |\n|\r|ド|速|😀|é|\u{3099}|\u{FEFF}|\0|＠";
    let (pieces, mut dice) = (Vec::from_iter(PIECES.split('|')), fastrand::Rng::with_seed(1));
    for _ in 0..150 {
        let text = String::from_iter((0..dice.usize(..60)).map(|_| pieces[dice.usize(..pieces.len())]));
        let document = Document::new(&text, None);
        let mut ranges = Vec::from_iter(document.colours(0..99).iter().map(|colour| colour.range));
        for finding in document.review(Model::default(), |_, _| false).findings {
            assert!(!document.excerpt(&finding).to_string().is_empty());
            ranges.push(finding.range);
        }
        ranges.extend(document.outline().iter().flat_map(|section| [section.label, section.last_line]));
        for _ in 0..30 {
            let position = Position { line: dice.u32(..4), column: dice.u32(..40) };
            ranges.extend(document.hover(position).map(|help| help.range));
            ranges.extend(document.completions(position).map(|found| found.range));
            ranges.extend(document.rename(position, "NEW1").into_iter().flatten().map(|edit| edit.range));
            assert!(document.hint(position).is_none_or(|hint| hint.form < hint.forms.len()));
        }
        ranges.into_iter().for_each(|range| _ = marked(&text, range));
    }
}
