//! The form of an instruction.

use super::Reciprocal;

/// The index of a number or a string, or of an array of either, in the VM's memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slot(pub u16);

impl Slot {
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The index of an instruction.
pub type Address = u32;

/// One instruction.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub struct Op {
    pub code: Opcode,
    pub k: u8,
    pub a: Slot,
    pub b: Slot,
    pub c: Slot,
    pub w: u32,
    /// Where a statement starts: the DSi cost from here to the end of its straight run.
    pub cost: u32,
}

const _: () = assert!(size_of::<Op>() == 16);

impl Op {
    /// An instruction with up to five slots, `a` to `e`.
    pub fn new(code: Opcode, slots: &[Slot]) -> Op {
        let [a, b, c, d, e] = std::array::from_fn(|index| slots.get(index).copied().unwrap_or_default());
        Op { code, k: 0, a, b, c, w: u32::from(d.0) | u32::from(e.0) << 16, cost: 0 }
    }

    pub fn with_k(self, k: impl Into<u8>) -> Op {
        Op { k: k.into(), ..self }
    }

    pub fn with_w(self, w: u32) -> Op {
        Op { w, ..self }
    }

    /// The address that a plain instruction may enter, if it holds one.
    pub fn target(&self) -> Option<Address> {
        self.code.has_target().then_some(self.w)
    }

    /// The divisor of `DivBy` and `ModBy`.
    #[inline(always)]
    pub fn reciprocal(&self) -> Reciprocal {
        Reciprocal { multiplier: self.w, shift: self.k }
    }

    #[inline(always)]
    pub fn d(&self) -> Slot {
        Slot(self.w as u16)
    }

    #[inline(always)]
    pub fn e(&self) -> Slot {
        Slot((self.w >> 16) as u16)
    }
}

macro_rules! define_opcodes {
    (
        plain { $($(#[$doc:meta])* $plain:ident => $method:ident,)* }
        fused { $($first:ident $($link:ident $part:ident)+,)* }
    ) => { pastey::paste! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Opcode {
            $($(#[$doc])* $plain,)*
            $([<$first $($link $part)+>],)*
        }

        impl Opcode {
            /// In order of number.
            pub const ALL: &[Opcode] = &[$(Opcode::$plain,)* $(Opcode::[<$first $($link $part)+>],)*];
        }

        pub const FUSIONS: &[Fusion] = &[$(Fusion {
            fused: Opcode::[<$first $($link $part)+>],
            first: Opcode::$first,
            rest: &[$((Link::$link, Opcode::$part)),+],
        },)*];
    } };
}
super::with_instruction_set!(define_opcodes);

/// How a part of a fused instruction follows the part before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Link {
    Then,
    /// Its `b` is the other's `a`, so it takes the number from a register.
    Into,
    /// The same for its `c`. Where the order of `b` and `c` does not matter, the compiler swaps them instead.
    IntoRight,
}

/// A fused opcode, and the plain ones that it runs in a row.
pub struct Fusion {
    pub fused: Opcode,
    pub first: Opcode,
    pub rest: &'static [(Link, Opcode)],
}

impl Opcode {
    /// The plain instruction that this one is, or starts with.
    #[inline]
    pub fn first_part(self) -> Opcode {
        self.fusion().map_or(self, |fusion| fusion.first)
    }

    /// The instructions that a fused one runs after its first.
    pub fn later_parts(self) -> &'static [(Link, Opcode)] {
        self.fusion().map_or(&[], |fusion| fusion.rest)
    }

    /// Whether it is plain, and `w` is an address that it may enter.
    pub const fn has_target(self) -> bool {
        use Opcode::*;
        matches!(
            self,
            IfEq | IfNe | IfLt | IfLe | IfGt | IfGe | IfNoBits | Jump | Gosub | Next | NextUp | Step
        )
    }

    /// Whether the handlers of other opcodes leave their rare cases to this one's.
    pub const fn takes_over(self) -> bool {
        use Opcode::*;
        matches!(self, Start | Land | Cross | Turn | Count | CountCall | CountReturn)
            || matches!(self, LoadAny | StoreAny | NextAny | GpsetAny | GfillAny)
    }

    #[inline]
    fn fusion(self) -> Option<&'static Fusion> {
        FUSIONS.get((self as usize).checked_sub(Opcode::ALL.len() - FUSIONS.len())?)
    }
}
