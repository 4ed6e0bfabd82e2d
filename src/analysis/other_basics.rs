//! Words that other BASICs have, and what to write in their place.

/// Each entry has some words, and one piece of advice for them all.
type Table = [(&'static str, &'static str)];

const STATEMENTS: &Table = &[
    ("ENDIF", "an IF ends with its line; for more lines, skip them with IF condition THEN @AFTER"),
    ("ELSEIF ELIF ELSIF", "write ELSE IF, on the line of the first IF"),
    (
        "WHILE",
        "write a label such as @AGAIN, then IF !(condition) THEN @DONE, the body, GOTO @AGAIN and @DONE",
    ),
    ("WEND ENDWHILE", "end the loop with a GOTO to a label at its start"),
    (
        "REPEAT DO UNTIL LOOP",
        "start the loop with a label such as @AGAIN, and end it with IF condition THEN @AGAIN",
    ),
    ("DEF SUB FUNCTION CALL", "start a subroutine with a label, end it with RETURN, and call it with GOSUB"),
    ("SELECT CASE SWITCH", "write an IF for each case, or ON n GOTO"),
    ("BREAK EXIT", "leave a FOR loop by setting its variable to the limit, and the program by END"),
    ("CONTINUE", "jump to a label before the loop's NEXT"),
    ("LET VAR CONST LOCAL GLOBAL", "write the assignment alone, as in A=1"),
    ("INC DEC", "write A=A+1 or A=A-1"),
    ("MOD", "write % for the remainder"),
    ("DIV", "write FLOOR(a/b)"),
    ("SLEEP DELAY PAUSE", "write WAIT, with a number of frames"),
    ("RANDOMIZE", "RND needs no seed"),
];

const FUNCTIONS: &Table = &[
    ("MIN", "write M=A:IF B<M THEN M=B"),
    ("MAX", "write M=A:IF B>M THEN M=B"),
    ("CLAMP", "write an IF for each limit"),
    ("INT FIX TRUNC", "write FLOOR(x), which rounds down"),
    ("ROUND CINT", "write FLOOR(x+0.5)"),
    ("CEIL", "write -FLOOR(-x)"),
    ("MOD", "write a%b"),
    ("SQRT", "write SQR(x)"),
    ("SIGN", "write SGN(x)"),
    ("LN", "write LOG(x)"),
    ("ATN ATAN2", "write ATAN(x) or ATAN(y,x)"),
    ("ASIN", "write ATAN(x,SQR(1-x*x))"),
    ("ACOS", "write ATAN(SQR(1-x*x),x)"),
    ("RAND RANDOM RNDF", "write RND(n), a whole number from 0 to n-1"),
    ("STRING$ SPACE$ SPC", "multiply a string, as in \" \"*n"),
    ("TAB", "write LOCATE x,CSRY"),
    ("UCASE$ LCASE$ UPPER$ LOWER$", "change each character with MID$, ASC and CHR$"),
    ("FORMAT$", "join STR$(x) and other strings with +"),
];

/// For a name in upper case that starts a statement.
pub fn statement(name: &str) -> Option<String> {
    advice(STATEMENTS, name)
}

/// For a name in upper case that has brackets after it.
pub fn function(name: &str) -> Option<String> {
    advice(FUNCTIONS, name)
}

fn advice(table: &Table, name: &str) -> Option<String> {
    let (_, advice) = table.iter().find(|(words, _)| words.split(' ').any(|word| word == name))?;
    Some(format!("this BASIC has no {name}: {advice}"))
}
