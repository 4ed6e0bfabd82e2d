//! Follows docs/tutorial.md: its commands, its edits, and what it types to the debugger.

use crate::common::{Background, Sandbox};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

const GAME: &str = "catch/CATCH.PRG";

#[test]
fn each_step_gives_what_the_page_shows() {
    let (sandbox, page) = (Sandbox::new(), include_str!("../../docs/tutorial.md").replace('\r', ""));
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("console", commands) => commands.split("$ petit ").skip(1).for_each(|step| run(&sandbox, step)),
            ("diff", changes) => edit(&sandbox, changes),
            ("debug", typed) => debug(&sandbox, typed),
            (other, _) => panic!("no test follows a block of {other}"),
        }
    }
}

/// Runs a step's first line. Each further line but `...` starts a line of what it prints.
fn run(sandbox: &Sandbox, step: &str) {
    let (command, shown) = step.split_once('\n').unwrap();
    let mut arguments = Vec::from_iter(command.split(' ').filter(|&word| word != "--watch"));
    if arguments[0] == "run" {
        arguments.extend(["--headless", "--frames", "60"]);
    }
    let run = sandbox.petit(&arguments);
    assert_eq!(run.status, Some(shown.starts_with("Subscript").into()), "{command}: {run:#?}");
    let printed = (run.stdout + &run.stderr).replace('\\', "/");
    for line in shown.lines().filter(|&line| line != "...") {
        assert!(
            printed.lines().any(|printed| printed.starts_with(line)),
            "{command}: no {line:?} in\n{printed}"
        );
    }
}

fn edit(sandbox: &Sandbox, changes: &str) {
    for change in Vec::from_iter(changes.lines().map(|line| &line[1..])).chunks(2) {
        let listing = sandbox.read(GAME);
        assert!(listing.contains(change[0]), "{}", change[0]);
        sandbox.write(GAME, listing.replace(change[0], change[1]));
    }
}

fn debug(sandbox: &Sandbox, typed: &str) {
    let mut command = sandbox.command();
    let mut adapter =
        Background::start(sandbox, command.arg("dap").stdin(Stdio::piped()).stdout(Stdio::piped()));
    let (mut input, mut output) =
        (adapter.0.stdin.take().unwrap(), BufReader::new(adapter.0.stdout.take().unwrap()));
    // Sends a request, and gives the body of the next response or event that has the name `awaited`.
    let mut ask = |command: &str, arguments: Value, awaited: &str| {
        let request =
            json!({"seq": 1, "type": "request", "command": command, "arguments": arguments}).to_string();
        write!(input, "Content-Length: {}\r\n\r\n{request}", request.len()).unwrap();
        loop {
            let header = Vec::from_iter((&mut output).lines().take(2).map(Result::unwrap));
            let length = header[0].strip_prefix("Content-Length: ").unwrap().parse().unwrap();
            let message: Value = serde_json::from_reader((&mut output).take(length)).unwrap();
            assert!(message["success"] != false && message["event"] != "terminated", "{message}");
            if message["command"] == awaited || message["event"] == awaited {
                return message["body"].clone();
            }
        }
    };
    let lines = |stack: Value| {
        Vec::from_iter(stack["stackFrames"].as_array().unwrap().iter().map(|at| at["line"].clone()))
    };

    ask("initialize", json!({}), "initialized");
    ask("launch", json!({"program": GAME, "headless": true}), "launch");
    assert_eq!(ask("configurationDone", json!({}), "stopped")["reason"], "exception");
    assert_eq!(lines(ask("stackTrace", json!({}), "stackTrace")), [63, 25, 25]);
    for step in typed.split("> ").skip(1) {
        let (expression, shown) = step.split_once('\n').unwrap();
        assert_eq!(
            ask("evaluate", json!({"expression": expression, "context": "repl"}), "evaluate")["result"],
            shown.trim()
        );
    }
    assert_eq!(lines(ask("stackTrace", json!({}), "stackTrace")), [25, 25]);
    ask("disconnect", json!({}), "disconnect");
    assert_eq!(adapter.status(), Some(0));
}
