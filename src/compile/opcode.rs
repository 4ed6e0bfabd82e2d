//! The opcodes, and what each row of the instruction set says about its instruction.

use crate::syntax::{Binary, Comparison, Unary};
use crate::value::{Fault, Fixed};

/// An operand field of an [`super::Op`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    A,
    B,
    C,
    D,
    E,
    W,
}

/// What an instruction does with an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A numeric slot that it writes.
    Result,
    /// A string slot that it writes.
    TextResult,
    /// A numeric slot that it reads.
    Number,
    /// A string slot that it reads.
    Text,
    /// The numeric slot of a loop's counter.
    Counter,
    /// A numeric slot that holds a subscript.
    Subscript,
    /// A numeric slot with the size of a new array.
    Size,
    Array,
    TextArray,
    /// A string slot with the name of a label.
    Label,
    /// A jump target.
    Target,
    /// An index into [`super::Code::calls`].
    Call,
}

/// An instruction that computes a number from `n[b]` and `n[c]`, and does nothing else.
#[derive(Clone, Copy)]
pub struct Operator {
    pub sign: &'static str,
    /// Whether `b` and `c` may be swapped.
    pub commutes: bool,
    pub compute: fn(Fixed, Fixed) -> Result<Fixed, Fault>,
}

/// The four opcodes for one comparison operator.
#[derive(Clone, Copy)]
pub struct Comparing {
    pub value: Opcode,
    pub branch_unless: Opcode,
    pub fail_unless: Opcode,
    pub pass_if: Opcode,
}

/// What a conditional jump tests.
#[derive(Clone, Copy)]
pub struct Condition {
    /// The operator that it applies to `n[b]` and `n[c]`.
    pub test: Opcode,
    pub jumps_if_true: bool,
    /// Whether it enters the next instruction as a new basic block if it does not jump.
    pub ends_block: bool,
}

macro_rules! define_opcodes {
    (
        unary { $($unary:ident($only:ident) => $unary_value:expr,)* }
        binary { $(
            $binary:ident($x:ident, $y:ident) for $operator:ident as $sign:literal commutes $commutes:literal
                => $value:expr,
        )* }
        comparisons { $($test:ident($relation:tt) for $comparison:ident not $opposite:ident,)* }
        others { $($(#[$doc:meta])* $other:ident($($field:ident: $role:ident),*) => $method:ident,)* }
    ) => { pastey::paste! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Opcode {
            $($unary,)*
            $($binary,)*
            $(
                /// `n[a] =` whether the comparison of `n[b]` with `n[c]` holds
                $test,
                /// Ends an IF: enter `w` if the comparison holds, else the next instruction
                [<If $test>],
                /// Part of `IF ... AND ...`: if the comparison holds, the IF is false, so enter `w`
                [<FailIf $test>],
                /// Part of `IF ... OR ...`: if the comparison holds, the IF is true, so enter `w`
                [<PassIf $test>],
            )*
            $($(#[$doc])* $other,)*
        }

        /// What each operator computes, under its opcode's name.
        #[expect(non_snake_case, reason = "they are named after the opcodes")]
        pub mod compute {
            use super::{Fault, Fixed};

            $(#[inline(always)]
            pub fn $unary($only: Fixed, _: Fixed) -> Result<Fixed, Fault> {
                Ok($unary_value)
            })*

            $(#[inline(always)]
            pub fn $binary($x: Fixed, $y: Fixed) -> Result<Fixed, Fault> {
                $value
            })*

            $(#[inline(always)]
            pub fn $test(x: Fixed, y: Fixed) -> Result<Fixed, Fault> {
                Ok(Fixed::from(x $relation y))
            })*
        }

        impl Opcode {
            pub const fn operands(self) -> &'static [(Field, Role)] {
                use Field::*;
                match self {
                    $(Opcode::$unary)|* => &[(A, Role::Result), (B, Role::Number)],
                    $(Opcode::$binary)|* | $(Opcode::$test)|* => {
                        &[(A, Role::Result), (B, Role::Number), (C, Role::Number)]
                    }
                    $(Opcode::[<If $test>] | Opcode::[<FailIf $test>] | Opcode::[<PassIf $test>])|* => {
                        &[(B, Role::Number), (C, Role::Number), (W, Role::Target)]
                    }
                    $(Opcode::$other => &[$(($field, Role::$role)),*],)*
                }
            }

            pub fn operator(self) -> Option<Operator> {
                Some(match self {
                    $(Opcode::$unary => Operator { sign: "", commutes: false, compute: compute::$unary },)*
                    $(Opcode::$binary => Operator { sign: $sign, commutes: $commutes, compute: compute::$binary },)*
                    $(Opcode::$test => Operator {
                        sign: stringify!($relation),
                        commutes: (0 $relation 1) == (1 $relation 0),
                        compute: compute::$test,
                    },)*
                    _ => return None,
                })
            }

            pub fn condition(self) -> Option<Condition> {
                let (test, jumps_if_true, ends_block) = match self {
                    $(Opcode::[<If $test>] => (Opcode::$test, true, true),)*
                    $(Opcode::[<FailIf $test>] | Opcode::[<PassIf $test>] => (Opcode::$test, true, false),)*
                    Opcode::IfNoBits => (Opcode::And, false, true),
                    _ => return None,
                };
                Some(Condition { test, jumps_if_true, ends_block })
            }

            /// The instruction for an operator between two numbers.
            pub fn of_binary(operator: Binary) -> Opcode {
                match operator {
                    $(Binary::$operator => Opcode::$binary,)*
                    Binary::Compare(comparison) => Comparing::of(comparison).value,
                }
            }
        }

        impl Comparing {
            pub fn of(comparison: Comparison) -> Comparing {
                match comparison {
                    $(Comparison::$comparison => Comparing {
                        value: Opcode::$test,
                        branch_unless: Opcode::[<If $opposite>],
                        fail_unless: Opcode::[<FailIf $opposite>],
                        pass_if: Opcode::[<PassIf $test>],
                    },)*
                }
            }
        }
    } };
}
super::with_instruction_set!(define_opcodes);

impl Opcode {
    /// The opcode for a unary operator. Its second operand is 0.
    pub fn of_unary(operator: Unary) -> Opcode {
        match operator {
            Unary::Minus => Opcode::Negate,
            Unary::Invert => Opcode::Invert,
            Unary::IsZero => Opcode::Eq,
        }
    }

    /// Computes this instruction's result from the values of `n[b]` and `n[c]`. Fails unless the opcode is an operator.
    pub fn evaluate(self, left: Fixed, right: Fixed) -> Result<Fixed, Fault> {
        (self.operator().ok_or(Fault::TypeMismatch)?.compute)(left, right)
    }

    #[inline]
    pub fn has(self, role: Role) -> bool {
        self.operands().iter().any(|&(_, its_role)| its_role == role)
    }
}

/// Applies an operator to two numbers.
pub fn evaluate(operator: Binary, left: Fixed, right: Fixed) -> Result<Fixed, Fault> {
    Opcode::of_binary(operator).evaluate(left, right)
}
