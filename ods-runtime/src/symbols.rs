//! Symbols: ops that are referred to by name, and the tables in which they are looked up.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::{Attr, Error, InsertPoint, Ir, Name, Op, Result, SymbolCheck, Traits};

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolVisibility {
    /// Anyone, also outside the IR at hand.
    Public,
    /// Only ops in the same symbol table.
    Private,
    /// Any op in the IR at hand.
    Nested,
}

impl SymbolVisibility {
    /// The name of the attribute that holds a symbol's visibility.
    pub const ATTRIBUTE: &'static str = "sym_visibility";

    /// The visibility that `keyword` names.
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        match keyword {
            "public" => Some(Self::Public),
            "private" => Some(Self::Private),
            "nested" => Some(Self::Nested),
            _ => None,
        }
    }
}

/// The name of the attribute that holds a symbol's name.
pub const SYMBOL_NAME: &str = "sym_name";

/// How a kind of symbol departs from the usual rules. An op lists it among its interfaces.
pub struct SymbolMethods {
    /// Whether the op may lack a name, and is then no symbol. Usually not.
    pub is_optional: Option<fn(Op, &Ir) -> bool>,
    /// See [`Op::is_declaration`].
    pub is_declaration: Option<fn(Op, &Ir) -> bool>,
    /// See [`Op::can_discard_on_use_empty`].
    pub can_discard_on_use_empty: Option<fn(Op, &Ir) -> bool>,
}

impl SymbolMethods {
    /// The base of a struct update.
    pub const USUAL: Self =
        Self { is_optional: None, is_declaration: None, can_discard_on_use_empty: None };

    fn of(op: Op, ir: &Ir) -> &'static Self {
        op.vtable(ir).unwrap_or(&Self::USUAL)
    }
}

/// Checks the symbols that an attribute refers to, where an op has it as a discardable attribute.
/// The attribute lists it among its interfaces.
pub struct SymbolUserAttr(pub fn(Attr, Op, &Ir, &mut SymbolTables) -> Result);

impl SymbolUserAttr {
    fn on(op: Op, ir: &Ir) -> impl Iterator<Item = (Attr, &'static Self)> {
        op.discardable_attrs(ir)
            .iter()
            .filter_map(|attr| Some((attr.value, attr.value.vtable(ir)?)))
    }

    /// What checks all such attributes of `op`, if it has any.
    pub(crate) fn check_of(op: Op, ir: &Ir) -> Option<SymbolCheck> {
        let check: SymbolCheck = |op, ir, symbols| {
            Self::on(op, ir).try_for_each(|(attr, user)| user.0(attr, op, ir, symbols))
        };
        Self::on(op, ir).next().map(|_| check)
    }
}

impl Op {
    /// Whether the op only declares its symbol, which is defined elsewhere.
    pub fn is_declaration(self, ir: &Ir) -> bool {
        SymbolMethods::of(self, ir).is_declaration.is_some_and(|test| test(self, ir))
    }

    /// Whether the symbol may be erased once nothing refers to it: usually, unless it is public.
    pub fn can_discard_on_use_empty(self, ir: &Ir) -> bool {
        match SymbolMethods::of(self, ir).can_discard_on_use_empty {
            Some(test) => test(self, ir),
            None => self.symbol_visibility(ir) != SymbolVisibility::Public,
        }
    }

    /// Whether the op may lack the name of a symbol.
    pub(crate) fn is_optional_symbol(self, ir: &Ir) -> bool {
        SymbolMethods::of(self, ir).is_optional.is_some_and(|test| test(self, ir))
    }

    /// The name of the symbol that the op defines.
    pub fn symbol_name(self, ir: &Ir) -> Option<&str> {
        self.attr(ir, SYMBOL_NAME)?.as_str(ir)
    }

    /// The visibility of the symbol that the op defines.
    pub fn symbol_visibility(self, ir: &Ir) -> SymbolVisibility {
        let keyword = self.attr(ir, SymbolVisibility::ATTRIBUTE).and_then(|attr| attr.as_str(ir));
        keyword.and_then(SymbolVisibility::from_keyword).unwrap_or(SymbolVisibility::Public)
    }

    /// The innermost symbol table that is or holds the op. An unregistered op that might be one
    /// hides those around it.
    pub fn nearest_symbol_table(self, ir: &Ir) -> Option<Op> {
        let might_be_table =
            |op: &Op| op.might_have_trait(ir, Traits::SYMBOL_TABLE) && op.regions(ir).len() == 1;
        self.ancestors(ir).find(might_be_table).filter(|op| op.is_registered(ir))
    }
}

/// Looks up symbols, and keeps their names unique. It indexes each table on first use, so make a new
/// one after adding, erasing or renaming symbols other than through it.
#[derive(Default)]
pub struct SymbolTables {
    tables: FxHashMap<Op, FxHashMap<Name, Op>>,
    /// For each prefix of numbered names in a table, the next number to try.
    suffixes: FxHashMap<(Op, Name), usize>,
}

impl SymbolTables {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// The symbol called `name` directly inside `table`.
    pub fn lookup_in(&mut self, ir: &Ir, table: Op, name: &str) -> Option<Op> {
        self.index(ir, table).get(&Name::new(ir, name)).copied()
    }

    /// The symbol called `name` in the nearest symbol table of `from`.
    pub fn lookup(&mut self, ir: &Ir, from: Op, name: &str) -> Option<Op> {
        self.lookup_in(ir, from.nearest_symbol_table(ir)?, name)
    }

    /// The symbol that a reference such as `@outer::@inner` means at `from`.
    pub fn resolve(&mut self, ir: &Ir, from: Op, reference: Attr) -> Option<Op> {
        let mut found = from.nearest_symbol_table(ir)?;
        for name in reference.symbol_path(ir)? {
            if !found.has_trait(ir, Traits::SYMBOL_TABLE) {
                return None;
            }
            found = self.lookup_in(ir, found, name.as_str(ir))?;
        }
        Some(found)
    }

    /// A name that `table` does not have: `stem`, or else `stem_0`, `stem_1` and so on.
    pub fn unique_name(&mut self, ir: &Ir, table: Op, stem: &str) -> String {
        match self.lookup_in(ir, table, stem) {
            None => stem.to_owned(),
            Some(_) => self.numbered_name(ir, table, &format!("{stem}_")),
        }
    }

    /// `prefix` with the next number that gives a name which `table` does not have, from 0 up.
    pub fn numbered_name(&mut self, ir: &Ir, table: Op, prefix: &str) -> String {
        loop {
            let suffix = self.suffixes.entry((table, Name::new(ir, prefix))).or_default();
            let name = format!("{prefix}{suffix}");
            *suffix += 1;
            if self.lookup_in(ir, table, &name).is_none() {
                return name;
            }
        }
    }

    /// Puts `symbol`, which is in no block, at a `point` directly inside a table. If its name is
    /// taken there, it gets a [unique one](Self::unique_name). Gives a reference to it.
    ///
    /// # Errors
    /// `symbol` has no name, or `point` is not directly inside a symbol table.
    pub fn insert(&mut self, ir: &mut Ir, symbol: Op, point: InsertPoint) -> Result<Attr> {
        let parent = point.block(ir).parent_op(ir);
        let table = parent.filter(|parent| parent.has_trait(ir, Traits::SYMBOL_TABLE));
        let Some((table, stem)) = table.zip(symbol.symbol_name(ir)) else {
            return Err(
                symbol.error(ir, "needs a name, and a place directly inside a symbol table")
            );
        };
        let name = self.unique_name(ir, table, stem);
        ir.set_attr(symbol, SYMBOL_NAME, Attr::string(ir, &name));
        ir.insert(symbol, point);
        self.index(ir, table).insert(Name::new(ir, &name), symbol);
        Ok(Attr::symbol(ir, &name))
    }

    /// Erases `symbol`, and frees its name.
    pub fn erase(&mut self, ir: &mut Ir, symbol: Op) {
        self.remove_name(ir, symbol);
        ir.erase(symbol);
    }

    /// Changes the name of `symbol`, but not the references to it.
    pub(crate) fn set_name(&mut self, ir: &mut Ir, symbol: Op, name: &str) -> Result {
        if let Some(table) = symbol.parent_op(ir) {
            if let Some(other) = self.lookup_in(ir, table, name).filter(|&other| other != symbol) {
                let error = symbol.error(ir, format!("cannot be renamed: '{name}' is taken"));
                return Err(error.note(other.location(ir), "see existing symbol definition here"));
            }
            self.remove_name(ir, symbol);
            self.index(ir, table).insert(Name::new(ir, name), symbol);
        }
        ir.set_attr(symbol, SYMBOL_NAME, Attr::string(ir, name));
        Ok(())
    }

    fn remove_name(&mut self, ir: &Ir, symbol: Op) {
        let index = symbol.parent_op(ir).and_then(|table| self.tables.get_mut(&table));
        if let Some((index, name)) = index.zip(symbol.symbol_name(ir)) {
            index.remove(&Name::new(ir, name));
        }
    }

    fn index(&mut self, ir: &Ir, table: Op) -> &mut FxHashMap<Name, Op> {
        self.tables.entry(table).or_insert_with(|| {
            symbols_in(table, ir).map(|(name, op)| (Name::new(ir, name), op)).collect()
        })
    }
}

fn symbols_in(table: Op, ir: &Ir) -> impl Iterator<Item = (&str, Op)> {
    let ops = table.regions(ir).iter().flat_map(|region| region.ops(ir));
    ops.filter_map(|op| Some((op.symbol_name(ir)?, op)))
}

/// Checks that the symbols directly inside `table` have distinct names.
pub(crate) fn check_unique(table: Op, ir: &Ir) -> Result {
    let mut seen = FxHashMap::default();
    for (name, op) in symbols_in(table, ir) {
        match seen.entry(name) {
            Entry::Vacant(entry) => _ = entry.insert(op),
            Entry::Occupied(first) => {
                return Err(Error::new(format!("redefinition of symbol named '{name}'"))
                    .at(op.location(ir))
                    .note(first.get().location(ir), "see existing symbol definition here"));
            }
        }
    }
    Ok(())
}
