//! What names mean in nested scopes.
//!
//! Each spelling is hashed once for each mention, and leaving a scope hashes nothing.

use rustc_hash::FxHashMap;

/// One spelling of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Spelling(u32);

struct Binding<T> {
    spelling: Spelling,
    /// What the spelling meant before.
    shadowed: Option<u32>,
    meaning: T,
}

/// A stack of bindings. A scope is a height of that stack.
pub(super) struct Scopes<'a, T> {
    spellings: FxHashMap<&'a str, Spelling>,
    /// For each spelling, the position of its innermost binding.
    innermost: Vec<Option<u32>>,
    bindings: Vec<Binding<T>>,
    /// The bindings below this position are hidden.
    floor: usize,
}

/// What is needed to return to the scope around.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    start: usize,
    outer_floor: usize,
}

impl<T> Default for Scopes<'_, T> {
    fn default() -> Self {
        Self {
            spellings: FxHashMap::default(),
            innermost: Vec::new(),
            bindings: Vec::new(),
            floor: 0,
        }
    }
}

impl<'a, T> Scopes<'a, T> {
    #[inline]
    pub fn spelling(&mut self, name: &'a str) -> Spelling {
        *self.spellings.entry(name).or_insert_with(|| {
            self.innermost.push(None);
            Spelling(self.innermost.len() as u32 - 1)
        })
    }

    /// The text of a spelling. It takes a search, so it is for errors.
    pub fn text(&self, spelling: Spelling) -> &'a str {
        self.spellings
            .iter()
            .find(|entry| *entry.1 == spelling)
            .map_or("", |entry| entry.0)
    }

    #[inline]
    pub fn get(&mut self, spelling: Spelling) -> Option<&mut T> {
        let position = self.innermost[spelling.0 as usize]? as usize;
        (position >= self.floor).then(|| &mut self.bindings[position].meaning)
    }

    #[inline]
    pub fn bind(&mut self, spelling: Spelling, meaning: T) {
        let shadowed = self.innermost[spelling.0 as usize].replace(self.bindings.len() as u32);
        self.bindings.push(Binding {
            spelling,
            shadowed,
            meaning,
        });
    }

    pub fn get_or_bind(&mut self, spelling: Spelling, meaning: impl FnOnce() -> T) -> &mut T {
        if self.get(spelling).is_none() {
            self.bind(spelling, meaning());
        }
        self.get(spelling).expect("the spelling was just bound")
    }

    /// Opens a scope. An isolated one does not see the names around it.
    pub fn enter(&mut self, isolated: bool) -> Scope {
        let scope = Scope {
            start: self.bindings.len(),
            outer_floor: self.floor,
        };
        if isolated {
            self.floor = scope.start;
        }
        scope
    }

    /// What was bound since `scope` was entered, in order.
    pub fn bound_in(&self, scope: Scope) -> impl Iterator<Item = &T> {
        self.bindings[scope.start..]
            .iter()
            .map(|binding| &binding.meaning)
    }

    pub fn leave(&mut self, scope: Scope) {
        for binding in self.bindings.drain(scope.start..).rev() {
            self.innermost[binding.spelling.0 as usize] = binding.shadowed;
        }
        self.floor = scope.outer_floor;
    }
}
