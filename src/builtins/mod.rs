//! One declaration for each command, function and system variable.
//!
//! The parser, the checker, the compiler, the profiler and the reference all read these.

mod background;
mod call;
mod characters;
mod console;
mod declaration;
mod entry;
mod files;
mod form;
mod graphics;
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

pub use call::{Argument, Arguments, Call, Interpreter, Reply, Request};
pub use declaration::{Builtin, Handler, Role};
pub use entry::{Entry, find};
pub use files::FileCommand;
pub use form::{Form, Type};
pub use refusal::explain_failure;
pub use system::{MAX_ELEMENTS, MAX_VARIABLES, PromptCommand};

/// The declarations, under the headings of the reference.
pub const TOPICS: &[(&str, &[Builtin])] = &[
    ("Statements and operators", keywords::BUILTINS),
    ("Maths", maths::BUILTINS),
    ("Strings", strings::BUILTINS),
    ("System", system::BUILTINS),
    ("Console", console::BUILTINS),
    ("Graphics", graphics::BUILTINS),
    ("Sprites", sprites::BUILTINS),
    ("Hit tests", hits::BUILTINS),
    ("Background", background::BUILTINS),
    ("Characters and colours", characters::BUILTINS),
    ("Panel and keyboard", panel::BUILTINS),
    ("Buttons, touch and frames", input::BUILTINS),
    ("Sound", sound::BUILTINS),
    ("Files", files::BUILTINS),
];
