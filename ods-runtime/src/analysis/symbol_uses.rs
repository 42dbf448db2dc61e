//! Who refers to each symbol, in attributes at any depth.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{
    Attr, AttrKind, Ir, Op, Replacer, Result, SubElement, SymbolRefAttr, SymbolTables, Traits,
    Visit,
};

/// One reference to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SymbolUse {
    /// The op that has the reference among its attributes.
    pub user: Op,
    /// The whole reference. `@outer::@inner` is a use of both symbols.
    pub reference: Attr,
    /// The symbol that is used.
    pub symbol: Op,
    /// The index of the symbol's name in the reference.
    depth: usize,
}

/// The uses of symbols inside one op. References to nothing are left out.
///
/// An unregistered op is taken for no symbol table, so a reference inside it counts as a use.
#[derive(Default)]
pub struct SymbolUses {
    tables: SymbolTables,
    /// Those of one user stand together.
    uses: Vec<SymbolUse>,
    by_user: FxHashMap<Op, Range<usize>>,
    by_symbol: FxHashMap<Op, SmallVec<[usize; 2]>>,
}

impl SymbolUses {
    /// Finds the references of `root` and of all ops inside it.
    pub fn of(root: Op, ir: &Ir) -> Self {
        let is_table = |op: &Op| op.has_trait(ir, Traits::SYMBOL_TABLE);
        let mut tables = Vec::from_iter(root.ancestors(ir).skip(1).find(is_table));
        let (mut found, mut references) = (Self::default(), References::default());
        for visit in root.visits(ir) {
            match visit {
                Visit::Enter(op) => {
                    let (outer, own) = (tables.last().copied(), Some(op).filter(is_table));
                    let first = found.uses.len();
                    for reference in references.of(op, ir) {
                        // The attributes of a table speak of its siblings, or else of its members.
                        let mut scopes = outer.into_iter().chain(own);
                        scopes.any(|table| found.add(op, reference, table, ir));
                    }
                    if found.uses.len() > first {
                        found.by_user.insert(op, first..found.uses.len());
                    }
                    tables.extend(own);
                }
                Visit::Leave(op) => _ = tables.pop_if(|table| *table == op),
            }
        }
        found
    }

    /// The uses of `symbol`, in the order of the text.
    pub fn uses(&self, symbol: Op) -> impl Iterator<Item = SymbolUse> {
        self.by_symbol.get(&symbol).into_iter().flatten().map(|&index| self.uses[index])
    }

    /// Whether anything refers to `symbol`.
    pub fn is_used(&self, symbol: Op) -> bool {
        self.by_symbol.contains_key(&symbol)
    }

    /// The uses among the attributes of `user` itself.
    pub fn used_by(&self, user: Op) -> &[SymbolUse] {
        self.by_user.get(&user).map_or(&[], |range| &self.uses[range.clone()])
    }

    /// The index of the tables, which [`Self::rename`] keeps up to date.
    pub fn tables(&mut self) -> &mut SymbolTables {
        &mut self.tables
    }

    /// Gives `symbol` another name, in all references to it too.
    ///
    /// # Errors
    /// Its table has that name already, or an attribute refuses the new reference.
    pub fn rename(&mut self, ir: &mut Ir, symbol: Op, name: &str) -> Result {
        self.tables.set_name(ir, symbol, name)?;
        for &index in self.by_symbol.get(&symbol).into_iter().flatten() {
            let SymbolUse { user, reference: old, depth, .. } = self.uses[index];
            let path = old.symbol_path(ir).unwrap_or_default().iter();
            let mut path: Vec<&str> = path.map(|name| name.as_str(ir)).collect();
            path[depth] = name;
            let new = *SymbolRefAttr::new(ir, path[0], &path[1..]);
            if user.is_live(ir) {
                Replacer::new()
                    .attrs(|attr, _| (attr == old).then_some(new))
                    .replace_in(ir, user)?;
            }
            // The other names in the reference have their uses right beside this one.
            let same = self.uses[index - depth..].iter_mut();
            same.take_while(|other| other.user == user && other.reference == old)
                .for_each(|other| other.reference = new);
        }
        Ok(())
    }

    /// Notes a use of each symbol that `reference` names from `table`, and tells if there is any.
    fn add(&mut self, user: Op, reference: Attr, mut table: Op, ir: &Ir) -> bool {
        let first = self.uses.len();
        for (depth, name) in reference.symbol_path(ir).unwrap_or_default().iter().enumerate() {
            let is_table = table.has_trait(ir, Traits::SYMBOL_TABLE);
            let symbol = is_table.then(|| self.tables.lookup_in(ir, table, name.as_str(ir)));
            let Some(symbol) = symbol.flatten() else { break };
            self.by_symbol.entry(symbol).or_default().push(self.uses.len());
            self.uses.push(SymbolUse { user, reference, symbol, depth });
            table = symbol;
        }
        self.uses.len() > first
    }
}

/// The references inside each attribute that has been looked into.
#[derive(Default)]
struct References(FxHashMap<Attr, SmallVec<[Attr; 1]>>);

impl References {
    fn of(&mut self, op: Op, ir: &Ir) -> SmallVec<[Attr; 2]> {
        let mut found = SmallVec::new();
        let discardable = op.discardable_attrs(ir).iter().map(|attr| attr.value);
        for attr in op.properties(ir).iter().copied().flatten().chain(discardable) {
            match attr.kind(ir) {
                AttrKind::SymbolRef(_) => found.push(attr),
                AttrKind::Integer { .. } | AttrKind::Float(_) | AttrKind::DenseArray(_) => {}
                _ => found.extend_from_slice(self.0.entry(attr).or_insert_with(|| {
                    let inner = attr.walk(ir).filter_map(SubElement::as_attr);
                    inner.filter(|inner| inner.symbol_path(ir).is_some()).collect()
                })),
            }
        }
        if found.len() > 1 {
            let mut seen = rustc_hash::FxHashSet::default();
            found.retain(|reference| seen.insert(*reference));
        }
        found
    }
}
