//! One declaration for each command, function and system variable.
//!
//! The parser, the checker, the compiler, the profiler and the reference all read these. Each word's help is the
//! message of its name in `messages/*/words.ftl`.

mod background;
mod call;
mod characters;
mod console;
mod declaration;
mod entry;
mod files;
mod form;
mod graphics;
#[cfg(not(target_arch = "wasm32"))]
pub mod help;
mod hits;
mod input;
mod keywords;
mod maths;
mod operands;
mod panel;
pub mod reference;
mod refusal;
mod sound;
mod sprites;
mod strings;
mod system;

pub use call::{Argument, ArgumentList, Arguments, Call, Interpreter, Reply, Request, ZERO_SLOT};
pub use declaration::{Builtin, Handler, PageUse, Role};
pub use entry::{Entry, Explanation, find};
pub use files::{FileCommand, Transfer};
pub use form::{Form, Type};
pub use refusal::{Refusal, try_call};
pub use system::{MAX_ELEMENTS, MAX_VARIABLES, PromptCommand};

/// The declarations by topic, each topic with the message for its heading in the reference.
pub const TOPICS: &[(&str, &[Builtin])] = &[
    ("topic-statements", keywords::BUILTINS),
    ("topic-maths", maths::BUILTINS),
    ("topic-strings", strings::BUILTINS),
    ("topic-system", system::BUILTINS),
    ("topic-console", console::BUILTINS),
    ("topic-graphics", graphics::BUILTINS),
    ("topic-sprites", sprites::BUILTINS),
    ("topic-hits", hits::BUILTINS),
    ("topic-background", background::BUILTINS),
    ("topic-characters", characters::BUILTINS),
    ("topic-panel", panel::BUILTINS),
    ("topic-input", input::BUILTINS),
    ("topic-sound", sound::BUILTINS),
    ("topic-files", files::BUILTINS),
];

/// Finds a declaration by name in a `const` context.
pub const fn declared(name: &str) -> &'static Builtin {
    let (mut topic, mut index) = (0, 0);
    loop {
        let builtins = TOPICS[topic].1;
        if index == builtins.len() {
            (topic, index) = (topic + 1, 0);
        } else if builtins[index].name.eq_ignore_ascii_case(name) {
            return &builtins[index];
        } else {
            index += 1;
        }
    }
}

/// Every declaration, in the order of the reference.
pub fn all() -> impl Iterator<Item = &'static Builtin> {
    TOPICS.iter().flat_map(|(_, builtins)| builtins.iter())
}
