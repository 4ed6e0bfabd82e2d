//! Which slot holds which variable or constant. The table outlives a compilation, because EXEC
//! and the prompt compile more code against live variables.

use super::Slot;
use crate::builtins::{Type, ZERO_SLOT};
use crate::syntax::{Dialect, Name};
use crate::value::Fixed;
use rustc_hash::FxHashMap;

/// The slots that hold a loop's limit and step, unless those are variables or constants.
pub const LIMIT: Slot = Slot(ZERO_SLOT + 1);
pub const STEP: Slot = Slot(ZERO_SLOT + 2);
/// The slots in which a batch keeps what GCOLOR and GPAGE have set, so that it can treat those as variables.
pub const COLOUR: Slot = Slot(ZERO_SLOT + 3);
pub const SELECTION: Slot = Slot(ZERO_SLOT + 4);
/// The numeric and the string slots that hold a statement's intermediate values.
pub const TEMPORARIES: std::ops::Range<u16> = 5..1027;
/// How many different names the code of one session may mention. A device holds 2,048 at once.
const MAX_NAMES: usize = 16_384;
/// Constants get no slots beyond this index, so that there is always a slot for every name.
const CONSTANTS_END: usize = (1 << 16) - MAX_NAMES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    /// Its index among all variables and arrays, in order of first mention.
    pub id: u16,
    pub kind: Type,
    pub is_array: bool,
    pub slot: Slot,
}

#[derive(Clone)]
pub struct Symbols {
    /// The dialect of the current program.
    pub dialect: Dialect,
    by_name: [FxHashMap<Box<[u8]>, Variable>; 2],
    pub variables: Vec<Variable>,
    /// The variables' names in upper case, indexed by [`Variable::id`].
    names: Vec<Box<[u8]>>,
    pub numbers: FxHashMap<Fixed, Slot>,
    pub texts: FxHashMap<Box<[u8]>, Slot>,
    /// The constants whose slots have yet to be filled.
    pub new_numbers: Vec<(Slot, Fixed)>,
    pub new_texts: Vec<(Slot, Vec<u8>)>,
    /// How many slots are taken, for single values and arrays, of numbers and strings.
    taken: [[usize; 2]; 2],
    /// A scratch buffer, which saves an allocation for each name that is looked up.
    upper_case: Vec<u8>,
}

impl Default for Symbols {
    fn default() -> Symbols {
        Symbols {
            dialect: Dialect::default(),
            by_name: Default::default(),
            variables: Vec::new(),
            names: Vec::new(),
            numbers: FxHashMap::default(),
            texts: FxHashMap::default(),
            new_numbers: Vec::new(),
            new_texts: Vec::new(),
            taken: [[usize::from(TEMPORARIES.end); 2], [0; 2]],
            upper_case: Vec::new(),
        }
    }
}

impl Symbols {
    /// Finds or adds a variable. Returns `None` if the table is full.
    pub fn variable(&mut self, name: Name, is_array: bool) -> Option<Variable> {
        self.upper_case.clear();
        self.upper_case.extend(name.0.iter().map(u8::to_ascii_uppercase));
        if let Some(&known) = self.by_name[usize::from(is_array)].get(&self.upper_case[..]) {
            return Some(known);
        }
        if self.variables.len() == MAX_NAMES {
            return None;
        }
        let (id, kind) = (self.variables.len() as u16, name.kind());
        let variable = Variable { id, kind, is_array, slot: self.take(kind, is_array) };
        self.by_name[usize::from(is_array)].insert(self.upper_case[..].into(), variable);
        self.variables.push(variable);
        self.names.push(self.upper_case[..].into());
        Some(variable)
    }

    /// The variable of this name, in any letter case, if any code has mentioned it.
    pub fn find(&self, name: &[u8], is_array: bool) -> Option<Variable> {
        self.by_name[usize::from(is_array)].get(&name.to_ascii_uppercase()[..]).copied()
    }

    /// The variable in a slot, or `None` if the slot holds a constant or a temporary.
    pub fn in_slot(&self, kind: Type, is_array: bool, slot: Slot) -> Option<Variable> {
        self.variables.iter().copied().find(|it| (it.kind, it.is_array, it.slot) == (kind, is_array, slot))
    }

    /// In upper case, with any `$`.
    pub fn name(&self, variable: Variable) -> &[u8] {
        &self.names[usize::from(variable.id)]
    }

    /// The slot that always holds `value`; `None` if there is no room for another.
    pub fn number(&mut self, value: Fixed) -> Option<Slot> {
        if !self.numbers.contains_key(&value) {
            let slot = self.take_for_constant(Type::Number)?;
            self.numbers.insert(value, slot);
            self.new_numbers.push((slot, value));
        }
        self.numbers.get(&value).copied()
    }

    /// As [`Self::number`], for a string.
    pub fn text(&mut self, value: &[u8]) -> Option<Slot> {
        if !self.texts.contains_key(value) {
            let slot = self.take_for_constant(Type::Text)?;
            self.texts.insert(value.into(), slot);
            self.new_texts.push((slot, value.into()));
        }
        self.texts.get(value).copied()
    }

    pub fn slots_taken(&self, kind: Type, is_array: bool) -> usize {
        self.taken[usize::from(is_array)][kind as usize]
    }

    fn take_for_constant(&mut self, kind: Type) -> Option<Slot> {
        (self.slots_taken(kind, false) < CONSTANTS_END).then(|| self.take(kind, false))
    }

    fn take(&mut self, kind: Type, is_array: bool) -> Slot {
        let taken = &mut self.taken[usize::from(is_array)][kind as usize];
        *taken += 1;
        Slot((*taken - 1) as u16)
    }
}
