//! The instruction set.
//!
//! `n[x]` is numeric slot `x`, `t[x]` string slot `x`, and `w` the wide operand, whose halves
//! are `d` and `e`. To *enter* an address is to charge its run to the DSi clock and go there.

/// Hands the lists of instructions to a macro. Each plain one has the name of the VM's method.
macro_rules! with_instruction_set {
    ($user:ident) => {
        $crate::compile::with_fusions! {
            $user
            plain {
                /// `n[a] = n[b]`
                Move => copy,
                /// `n[a] = w`, once the constant slots are used up
                Constant => constant,
                /// `n[a] = n[b] + n[c]`
                Add => add,
                /// `n[a] = n[b] - n[c]`
                Sub => subtract,
                /// `n[a] = n[b] * n[c]`
                Mul => multiply,
                /// `n[a] = n[b] / n[c]`
                Div => divide,
                /// `n[a] = n[b] % n[c]`
                Mod => remainder,
                /// `n[a] = n[b] /` a whole constant whose reciprocal is `w`, `k`
                DivBy => divide_by,
                /// `n[a] = n[b] % n[c]`, a constant whose reciprocal is `w`, `k`
                ModBy => remainder_by,
                /// `n[a] = n[b] AND n[c]`
                And => and,
                /// `n[a] = n[b] OR n[c]`
                Or => or,
                /// `n[a] = n[b] XOR n[c]`
                Xor => xor,
                /// `n[a] = -n[b]`
                Negate => negate,
                /// `n[a] = NOT n[b]`
                Invert => invert,
                /// `n[a] = n[b] == n[c]`
                Eq => equal,
                /// `n[a] = n[b] != n[c]`
                Ne => not_equal,
                /// `n[a] = n[b] < n[c]`
                Lt => less,
                /// `n[a] = n[b] <= n[c]`
                Le => less_or_equal,
                /// `n[a] = n[b] > n[c]`
                Gt => greater,
                /// `n[a] = n[b] >= n[c]`
                Ge => greater_or_equal,

                /// `n[a] = array c (n[b])`
                Load => load,
                /// `n[a] = array c (n[b], n[d])`
                Load2 => load2,
                /// `array c (n[a]) = n[b]`
                Store => store,
                /// `array c (n[a], n[d]) = n[b]`
                Store2 => store2,
                /// `Load` or `Load2` by `k`, for an element that they did not find
                LoadAny => load_any,
                /// The same for `Store` and `Store2`
                StoreAny => store_any,
                /// `t[a] = string array c (n[b])`, or `(n[b], n[d])` if `k` is 2
                LoadText => load_text,
                /// `string array c (n[a]) = t[b]`, or `(n[a], n[d])` if `k` is 2
                StoreText => store_text,
                /// `DIM array c (n[b])`, or `(n[b], n[d])` if `k` is 2
                Dim => dim,
                /// The same for a string array
                DimText => dim_text,
                /// `SORT n[a], n[b]`, the arrays of list `w`; `RSORT` if `k`
                Sort => sort,
                /// `CLEAR`
                Clear => clear,

                /// `t[a] = t[b]`
                MoveText => copy_text,
                /// `t[a] =` literal `w`, once the constant slots are used up
                ConstantText => constant_text,
                /// `t[a] = t[b] + t[c]`
                Join => join,
                /// `t[a] = t[b] * n[c]`
                Repeat => repeat,
                /// `n[a] =` -1, 0 or 1 as `t[b]` sorts before, with or after `t[c]`
                Order => order,

                /// Enter the next instruction
                Enter => enter_next,
                /// Enter `w`
                Jump => jump,
                /// Enter `w` if `n[b] == n[c]`, else the next instruction
                IfEq => if_equal,
                /// The same if `n[b] != n[c]`
                IfNe => if_not_equal,
                /// The same if `n[b] < n[c]`
                IfLt => if_less,
                /// The same if `n[b] <= n[c]`
                IfLe => if_less_or_equal,
                /// The same if `n[b] > n[c]`
                IfGt => if_greater,
                /// The same if `n[b] >= n[c]`
                IfGe => if_greater_or_equal,
                /// The same if `n[b] AND n[c]` is 0
                IfNoBits => if_no_bits,
                /// Push the next instruction, and enter `w`
                Gosub => gosub,
                /// Pop up to the newest call, and enter what it pushed
                Return => return_from_call,
                /// `Jump` to the label that `t[b]` names
                JumpNamed => jump_named,
                /// `Gosub` to the label that `t[b]` names
                GosubNamed => gosub_named,
                /// Go to entry `n[b]` of list `w`, if it has one
                On => on,
                /// Open loop `w` and enter its body if `n[a]` is within limit `n[b]` by step `n[c]`;
                /// else enter what follows its NEXT
                For => open_loop,
                /// If the newest entry of the stack is the loop with body `w`: step `n[a]` by `n[c]`
                /// and enter `w` or, past `n[b]`, the next instruction. Otherwise `NextAny`
                Next => next,
                /// `Next` where the step is known to be positive
                NextUp => next_up,
                /// Find the newest loop (on `n[a]`, if `k`) and go to its test. The test of the loop
                /// with body `w` is already paid for
                NextAny => next_any,
                /// Ends a loop's test: as `Next`, for the `NextAny` that came here
                Step => step,
                /// `END`
                End => end,
                /// `STOP`
                Stop => stop,
                /// Raise problem `w`
                Raise => raise,

                // No program holds these. A handler leaves to them what is rare, and they act on the
                // instruction that it had got to.
                /// Enter it
                Start => start,
                /// Enter it after a branch that could not pay for it
                Land => land,
                /// Count its entry, if that is from under another label
                Cross => cross,
                /// Count its entry, if that repeats a pass of the main loop
                Turn => turn,
                /// Count any entry
                Count => count,
                /// Count the call that led here, and enter it
                CountCall => count_call,
                /// The same for the return that led here
                CountReturn => count_return,

                /// `n[a] =` the next DATA item
                Read => read,
                /// `t[a] =` the next DATA item
                ReadText => read_text,
                /// Make item `w` the next
                Restore => restore,
                /// The same for the first item after the label that `t[b]` names
                RestoreNamed => restore_named,
                /// Print `n[b]`
                Print => print,
                /// Print `t[b]`
                PrintText => print_text,
                /// Move to the next tab stop
                Tab => tab,
                /// Start a new row
                Newline => newline,
                /// Wait for a row that answers question `w`
                Input => input,
                /// `n[a] =` the next value typed
                Typed => typed,
                /// `t[a] =` the next value typed
                TypedText => typed_text,

                /// Make call `w`
                Command => command,
                /// `n[a] =` the value of call `w`
                Function => function,
                /// `t[a] =` the value of call `w`
                FunctionText => function_text,
                /// `n[a] =` result `k` of the last call
                Result => result,
                /// `t[a] =` the string result of the last call
                ResultText => result_text,

                /// `n[a] = FLOOR(n[b])`
                Floor => floor,
                /// `n[a] = ABS(n[b])`
                Abs => abs,
                /// `n[a] = LEN(t[b])`
                Len => len,
                /// `n[a] = ASC(t[b])`
                Asc => asc,
                /// `t[a] = CHR$(n[b])`
                Chr => chr,
                /// `t[a] = MID$(t[b], n[c], n[d])`
                Mid => mid,
                /// `n[a] = MAINCNTL`
                MainCount => main_count,
                /// `GPAGE k`
                Gpage => gpage,
                /// `GPAGE k, n[b], n[c]`
                Gpages => gpages,
                /// `n[a] = GSPOIT(n[b], n[c])`
                Gspoit => gspoit,
                /// `GPSET n[a], n[b], n[c]`
                Gpset => gpset,
                /// The same on a page that has not been drawn on before
                GpsetAny => gpset_any,
                /// `GFILL n[a], n[b], n[c], n[d], n[e]`
                Gfill => gfill,
                /// The same, for what `Gfill` leaves to it: all but narrow fills within the page
                GfillAny => gfill_any,
            }
        }
    };
}
pub(crate) use with_instruction_set;
