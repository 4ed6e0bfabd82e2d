//! The runs of instructions that the VM performs with one dispatch.
//!
//! The list was chosen by eye, and flatters the programs that are benchmarked:
//!
//! - Most of it comes from their inner loops: OCHA2ROT, RACE and the small programs of
//!   `docs/performance.md`. Each was filled out to a family, so that `A-B` is as quick as `A+B`.
//! - About thirty pairs, among them those of calls, are what 90 published programs ran most.
//! - Of those with `IntoRight`, the last three are RACE's. The rest are common in those 90 listings.
//!
//! With the plain ones they must number no more than 256.

/// Adds the list to the plain instructions. [`super::Link`] explains the words between them.
macro_rules! with_fusions {
    ($user:ident plain $plain:tt) => { $user! {
        plain $plain
        fused {
            // Sums and products, two and three in a row.
            Add Then Add, Add Then Sub, Add Then Mul, Add Into Add, Add Into Sub, Add Into Mul, Sub Then Add,
            Sub Then Sub, Sub Then Mul, Sub Into Add, Sub Into Sub, Sub Into Mul, Mul Then Add, Mul Then Sub,
            Mul Then Mul, Mul Into Add, Mul Into Sub, Mul Into Mul, Add Into Add Into Add,
            Add Into Add Into Sub, Add Into Sub Into Add, Add Into Sub Into Sub, Add Into Mul Into Add,
            Add Into Mul Into Sub, Sub Into Add Into Add, Sub Into Add Into Sub, Sub Into Sub Into Add,
            Sub Into Sub Into Sub, Sub Into Mul Into Add, Sub Into Mul Into Sub, Mul Into Add Into Add,
            Mul Into Add Into Sub, Mul Into Sub Into Add, Mul Into Sub Into Sub, Mul Into Mul Into Add,
            Mul Into Mul Into Sub, Add Then Add Then Add, Mul Then Mul Then Add, Mul Then Mul Into Add,
            Div Into Add,
            // Wrapping, scaling and rounding.
            Add Into ModBy, Mul Into Add Into ModBy, Add Into Add Into ModBy, Add Into DivBy, Sub Into DivBy,
            Mul Into DivBy, DivBy Into Floor, DivBy Into Add, ModBy Into Add, Add Into And, Sub Into Abs,
            And Into DivBy, Xor Into And, Or Into IfNoBits,
            // Conditions.
            Eq Into IfNoBits, Ne Into IfNoBits, Lt Into IfNoBits, Le Into IfNoBits, Gt Into IfNoBits,
            Ge Into IfNoBits, Eq Into Mul, Lt Into Mul, Gt Into Mul, Add Into IfLt, Add Into IfLe,
            Add Into IfGt, Add Into IfGe, Load Into IfEq, Load Into IfNe, Order Into IfEq, Order Into IfNe,
            Gt Into And, Lt Into And, And Into IfNoBits, Or Into IfEq, Load2 Into IfNe, Sub Into IfGe,
            // `IF ... GOTO`, and what leads up to a jump.
            IfEq Then Jump, IfNe Then Jump, IfLt Then Jump, IfLe Then Jump, IfGt Then Jump, IfGe Then Jump,
            IfNoBits Then Jump, Add Then Gosub, Sub Then Gosub, Move Then Gosub, Add Then Return,
            Move Then Return, Add Then Jump, Order Into IfNe Then Jump, Move Then For, Sub Then For,
            Sub Then Step,
            // Arrays.
            Load Into Add, Add Into Load, Add Into Store, Load Then Load, Move Then Move, Load Into Load,
            Load Into Sub, Load Into Mul, Load2 Then Load2, Load2 Into Add, Add Into Load2,
            Load Then Add, Load Then Sub, Load Then Mul, Load Into Mul Into Add, Load Into Mul Then Sub,
            Load Into Mul Then Load Into Mul,
            // A right operand that has just been worked out.
            Add IntoRight Sub, Mul IntoRight Sub, DivBy IntoRight Sub, Load IntoRight Sub, Load2 IntoRight Sub,
            Add IntoRight IfLe, Sub IntoRight IfLe, Sub IntoRight IfGe, Load IntoRight IfLt,
            Load IntoRight IfGe, Add IntoRight Gspoit,
            Sub IntoRight Div, Load IntoRight Gspoit, Load Into Mul IntoRight Sub,
            // The ends of loops.
            Add Then NextUp, Add Then Next, Store Then NextUp, Store Then Next, Add Then Add Then NextUp,
            Add Then Add Then Next, Load Into Add Then NextUp, Load Into Add Then Next,
            Add Into ModBy Then NextUp, Add Into ModBy Then Next, Store2 Then NextUp, Command Then NextUp,
            // Calls, and polling the input.
            Function Then Enter, Function Then Function, Function Into IfNe, Function Into IfEq,
            Function Into IfGe, Function Into Eq, Function Into And, Command Then Command, Command Then Enter,
            Add Then Command, MainCount Into IfEq, MainCount Then Enter,
            // Drawing.
            Gpage Then Gspoit, Sub Then Gpages,
            Add Then Gfill, Sub Then Gfill, Mul Then Gfill,
        }
    } };
}
pub(crate) use with_fusions;
