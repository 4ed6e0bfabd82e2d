//! The declaration of a built-in: its name, forms, cost and handler.

use super::Call;
use crate::machine::cost::{self, Ticks};
use crate::value::{Fault, Fixed};

/// Does a built-in's work. The count and types of its arguments are already checked.
pub type Handler = fn(&mut Call) -> Result<(), Fault>;

/// The kind of a built-in, which decides where it may appear in a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Command,
    /// Returns a string if its name ends in `$`, and otherwise a number.
    Function,
    /// A system variable. Its type follows from its name, as for a function.
    Variable,
    /// A word of the language itself, which the parser and the compiler handle.
    Keyword,
}

/// All that a built-in does, if it only uses the graphics pages in one of these ways. The VM can then batch its calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageUse {
    /// It chooses the screen and its pages.
    Selects,
    /// It reads a pixel. With three arguments the first names the page; with two it reads the draw page.
    Reads,
    SetsColour,
    /// It paints pixels of the draw page without reading any.
    Draws,
}

/// One command, function, system variable or keyword.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    pub name: &'static str,
    pub role: Role,
    /// The argument lists that it takes, in the notation of [`super::Form`].
    pub forms: &'static [&'static str],
    /// Further argument lists that it accepts, but that the reference does not recommend.
    pub quirks: &'static [&'static str],
    /// The statement whose help also covers this word. For example, THEN is part of IF.
    pub part_of: Option<&'static str>,
    pub handler: Handler,
    /// Assigns a writable system variable; the new value is its one argument.
    pub setter: Option<Handler>,
    /// The cost on the DSi clock, without arguments and without what the handler charges.
    pub cost: Ticks,
    /// Whether it reads the clock or the input, or may make a [`super::Request`].
    pub timed: bool,
    /// Whether its result depends on its arguments alone, and it changes nothing.
    pub pure: bool,
    pub page_use: Option<PageUse>,
    /// The value of a system variable that never changes.
    pub constant: Option<Fixed>,
    /// Whether it works only at the prompt, and raises Syntax error in a program.
    pub prompt_only: bool,
    /// The errors for no arguments, too few (or a count between two forms), and too many.
    pub count_faults: [Fault; 3],
    /// The error for an argument of the wrong type. A result variable of the wrong type is always a Type Mismatch.
    pub type_fault: Fault,
}

impl Builtin {
    pub const fn command(name: &'static str, forms: &'static [&'static str], handler: Handler) -> Builtin {
        Builtin {
            name,
            role: Role::Command,
            forms,
            quirks: &[],
            part_of: None,
            handler,
            setter: None,
            cost: cost::CALL,
            timed: false,
            pure: false,
            page_use: None,
            constant: None,
            prompt_only: false,
            count_faults: [Fault::MissingOperand, Fault::MissingOperand, Fault::Syntax],
            type_fault: Fault::TypeMismatch,
        }
    }

    pub const fn function(name: &'static str, forms: &'static [&'static str], handler: Handler) -> Builtin {
        Builtin {
            role: Role::Function,
            count_faults: [Fault::Syntax, Fault::Syntax, Fault::MissingOperand],
            ..Builtin::command(name, forms, handler)
        }
    }

    pub const fn variable(name: &'static str, getter: Handler) -> Builtin {
        Builtin { role: Role::Variable, cost: cost::VARIABLE, ..Builtin::command(name, &[""], getter) }
    }

    pub const fn constant<const VALUE: i32>(name: &'static str) -> Builtin {
        Builtin {
            constant: Some(Fixed::from_int(VALUE)),
            pure: true,
            ..Builtin::variable(name, |call| call.give(VALUE))
        }
    }

    /// Declares a keyword. Its forms are complete examples for the reference, and are never parsed.
    pub const fn keyword(name: &'static str, forms: &'static [&'static str]) -> Builtin {
        Builtin { role: Role::Keyword, ..Builtin::command(name, forms, |_| Err(Fault::Syntax)) }
    }

    pub const fn part_of(self, statement: &'static str) -> Builtin {
        Builtin { part_of: Some(statement), ..self }
    }

    pub const fn also(self, quirks: &'static [&'static str]) -> Builtin {
        Builtin { quirks, ..self }
    }

    pub const fn writable(self, setter: Handler) -> Builtin {
        Builtin { setter: Some(setter), ..self }
    }

    pub const fn extra_cost(self, extra: Ticks) -> Builtin {
        Builtin { cost: self.cost + extra, ..self }
    }

    pub const fn timed(self) -> Builtin {
        Builtin { timed: true, ..self }
    }

    pub const fn pure(self) -> Builtin {
        Builtin { pure: true, ..self }
    }

    pub const fn page_use(self, page_use: PageUse) -> Builtin {
        Builtin { page_use: Some(page_use), ..self }
    }

    pub const fn can_be_batched(&self) -> bool {
        self.pure || self.page_use.is_some()
    }

    pub const fn prompt_only(self) -> Builtin {
        Builtin { prompt_only: true, timed: true, ..self }
    }

    pub const fn when_no_arguments(mut self, fault: Fault) -> Builtin {
        self.count_faults[0] = fault;
        self
    }

    pub const fn when_input_is_mistyped(self, type_fault: Fault) -> Builtin {
        Builtin { type_fault, ..self }
    }

    pub const fn when_too_many(mut self, fault: Fault) -> Builtin {
        self.count_faults[2] = fault;
        self
    }
}
