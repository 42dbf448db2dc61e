//! What names mean in nested scopes.
//!
//! Each spelling has one slot, which points at its innermost binding. Printers number most names in
//! sequence, so those get their slot from their number, and only others from a hash table.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

/// One spelling of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Spelling {
    table: Table,
    index: u32,
}

/// The kinds of names, by what stands between the sigil and the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Table {
    Plain,
    Argument,
    Block,
    /// All that printers do not number in sequence.
    Word,
}

/// The height of the stack up to and including a binding.
type Slot = Option<NonZeroU32>;

struct Binding<T> {
    spelling: Spelling,
    /// What the spelling meant before.
    shadowed: Slot,
    meaning: T,
}

/// A stack of bindings. A scope is a height of that stack.
pub(super) struct Scopes<'a, T> {
    words: FxHashMap<&'a str, u32>,
    /// Names with a number this large count as words, which keeps the tables in proportion to the text.
    number_limit: usize,
    slots: [Vec<Slot>; Table::Word as usize + 1],
    bindings: Vec<Binding<T>>,
    /// The bindings up to this height are hidden.
    floor: usize,
}

/// What is needed to return to the scope around.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    start: usize,
    outer_floor: usize,
}

impl<'a, T> Scopes<'a, T> {
    pub fn for_text(text: &str) -> Self {
        Self {
            words: FxHashMap::default(),
            number_limit: text.len(),
            slots: Default::default(),
            bindings: Vec::new(),
            floor: 0,
        }
    }

    /// The spelling of a name, which starts with its sigil.
    #[inline]
    pub fn spelling(&mut self, name: &'a str) -> Spelling {
        numbered(&name.as_bytes()[1..])
            .filter(|spelling| (spelling.index as usize) < self.number_limit)
            .unwrap_or_else(|| {
                let next = self.words.len() as u32;
                Spelling { table: Table::Word, index: *self.words.entry(name).or_insert(next) }
            })
    }

    #[inline]
    pub fn get(&mut self, spelling: Spelling) -> Option<&mut T> {
        let height = (*self.slot(spelling))?.get() as usize;
        (height > self.floor).then(|| &mut self.bindings[height - 1].meaning)
    }

    #[inline]
    pub fn bind(&mut self, spelling: Spelling, meaning: T) {
        let height = NonZeroU32::new(self.bindings.len() as u32 + 1);
        let shadowed = std::mem::replace(self.slot(spelling), height);
        self.bindings.push(Binding { spelling, shadowed, meaning });
    }

    pub fn get_or_bind(&mut self, spelling: Spelling, meaning: impl FnOnce() -> T) -> &mut T {
        if self.get(spelling).is_none() {
            self.bind(spelling, meaning());
        }
        self.get(spelling).expect("the spelling was just bound")
    }

    /// Opens a scope. An isolated one does not see the names around it.
    pub fn enter(&mut self, isolated: bool) -> Scope {
        let scope = Scope { start: self.bindings.len(), outer_floor: self.floor };
        if isolated {
            self.floor = scope.start;
        }
        scope
    }

    /// What was bound since `scope` was entered, in order.
    pub fn bound_in(&self, scope: Scope) -> impl Iterator<Item = &T> {
        self.bindings[scope.start..].iter().map(|binding| &binding.meaning)
    }

    pub fn leave(&mut self, scope: Scope) {
        for Binding { spelling, shadowed, .. } in self.bindings.drain(scope.start..).rev() {
            self.slots[spelling.table as usize][spelling.index as usize] = shadowed;
        }
        self.floor = scope.outer_floor;
    }

    #[inline]
    fn slot(&mut self, spelling: Spelling) -> &mut Slot {
        let (table, index) = (&mut self.slots[spelling.table as usize], spelling.index as usize);
        if index >= table.len() {
            table.resize(index + 1, None);
        }
        &mut table[index]
    }
}

/// The spelling of a stem and a number with no leading zero.
#[inline]
fn numbered(name: &[u8]) -> Option<Spelling> {
    let (table, digits) = match name {
        [b'a', b'r', b'g', digits @ ..] => (Table::Argument, digits),
        [b'b', b'b', digits @ ..] => (Table::Block, digits),
        digits => (Table::Plain, digits),
    };
    if matches!(digits, [] | [b'0', _, ..]) {
        return None;
    }
    let index = digits.iter().try_fold(0, |number: u32, &digit| {
        number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?)
    })?;
    Some(Spelling { table, index })
}
