//! The reference to BASIC, written from the declarations.

use super::{Builtin, Role, TOPICS};
use std::fmt::Write;

/// The width to which the terminal's pages are wrapped.
const WIDTH: usize = 78;

/// The ways to write a built-in.
pub fn usages(builtin: &Builtin) -> Vec<String> {
    let name = builtin.name;
    let usage = |form: &&str| match builtin.role {
        Role::Keyword => (*form).to_owned(),
        Role::Function => format!("{name}({form})"),
        Role::Command if !form.is_empty() && !form.starts_with('(') => format!("{name} {form}"),
        Role::Command | Role::Variable => format!("{name}{form}"),
    };
    let assignment = builtin.setter.map(|_| format!("{name}=value"));
    builtin.forms.iter().map(usage).chain(assignment).collect()
}

/// What a built-in does, in whole sentences.
pub fn description(builtin: &Builtin) -> String {
    format!("{}{}", builtin.help, if builtin.prompt_only { " Only at the prompt." } else { "" })
}

/// One built-in's page, for the terminal.
pub fn page(builtin: &Builtin) -> String {
    let mut page = format!("{}\n\n{}\n", usages(builtin).join("\n"), indented(&description(builtin)));
    if builtin.forms.iter().any(|form| builtin.role != Role::Keyword && form.contains('?')) {
        page += "\n  An argument marked ? may be left empty.\n";
    }
    page
}

/// Every name, by topic, for the terminal.
pub fn index() -> String {
    let topic = |(heading, builtins): &(&str, &[Builtin])| {
        let mut names: Vec<&str> = builtins.iter().map(|builtin| builtin.name).collect();
        names.sort_unstable();
        format!("{heading}\n{}\n", indented(&names.join(" ")))
    };
    TOPICS.iter().map(topic).collect::<Vec<_>>().join("\n")
}

/// The names that a mistyped one may have meant.
pub fn similar(word: &str) -> Vec<&'static str> {
    let word = word.to_ascii_uppercase();
    let names = TOPICS.iter().flat_map(|(_, builtins)| builtins.iter().map(|builtin| builtin.name));
    names.filter(|name| name.starts_with(&word) || strsim::damerau_levenshtein(name, &word) == 1).collect()
}

/// The whole reference as Markdown.
pub fn markdown() -> String {
    let mut text = String::from(
        "# BASIC reference\n\n\
         `petit help NAME` prints one entry, and `petit help reference > docs/reference.md` writes this page.\n\
         Square brackets enclose what may be left out. An argument marked `?` may be left empty, as in\n\
         `BEEP 7,,64`. Names that end in `$` are strings. [language.md](language.md) has the rules of the language.\n",
    );
    for (heading, builtins) in TOPICS {
        let _ = write!(text, "\n## {heading}\n\n| Form | Meaning |\n| --- | --- |\n");
        for builtin in *builtins {
            let forms: Vec<String> = usages(builtin).iter().map(|usage| format!("`{usage}`")).collect();
            let meaning = description(builtin).replace('|', "\\|").replace('*', "\\*").replace('<', "\\<");
            let _ = writeln!(text, "| {} | {meaning} |", forms.join("<br>"));
        }
    }
    text
}

fn indented(text: &str) -> String {
    textwrap::fill(text, textwrap::Options::new(WIDTH).initial_indent("  ").subsequent_indent("  "))
}
