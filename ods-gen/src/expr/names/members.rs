//! Which definitions belong to an interface, a trait or a C++ base class.

use rustc_hash::FxHashMap;

use super::{Family, Meaning, Names};
use crate::expr::cpp::Path;
use crate::rust::{Expr, Node, Ty};
use crate::tablegen::Record;

/// The function of the runtime's `constraints` that gives nothing for a type of unknown shape.
pub(in crate::expr) const UNLESS_SHAPE_IS_HIDDEN: &str = "unless_shape_is_hidden";

/// The types and attributes that name each class, in the order of their definitions.
#[derive(Default)]
pub(super) struct Members<'r> {
    listing: FxHashMap<&'r str, Vec<Record<'r>>>,
    deriving: FxHashMap<&'r str, Vec<Record<'r>>>,
}

impl<'r> Members<'r> {
    fn add_listed(&mut self, def: Record<'r>, item: Record<'r>) {
        if let Some(class) = item.string("cppInterfaceName").or(item.string("trait")) {
            let defs = self.listing.entry(class).or_default();
            if defs.last() != Some(&def) {
                defs.push(def);
            }
        }
        for inner in item.list("traits").records().chain(item.list("baseInterfaces").records()) {
            self.add_listed(def, inner);
        }
    }
}

impl<'r> Names<'r> {
    fn members(&self) -> &Members<'r> {
        self.members.get_or_init(|| {
            let defs =
                self.entries.values().flatten().filter(|entry| entry.meaning == Meaning::Def);
            let mut defs: Vec<_> = defs.map(|entry| entry.record).collect();
            defs.sort_by_key(|def| (def.span(), def.name()));
            let mut members = Members::default();
            for def in defs {
                members.add_listed(def, def);
                let base = def.string("cppBaseClassName").and_then(|base| base.rsplit("::").next());
                if let Some(base) = base {
                    members.deriving.entry(base).or_default().push(def);
                }
            }
            members
        })
    }

    /// The types or attributes that list the interface or trait `class`. Under `--import`, those
    /// that have it for a base class too.
    pub fn implementers(&self, class: &str) -> Vec<Record<'r>> {
        let Members { listing, deriving } = self.members();
        let derived = deriving.get(class).filter(|_| self.import);
        listing.get(class).into_iter().chain(derived).flatten().copied().collect()
    }

    /// The family of the definitions that derive from the C++ class `base`.
    pub(super) fn family_of_base(&self, base: &str) -> Option<Family> {
        self.members().deriving.get(base)?.first().copied().map(Family::of)
    }

    /// Whether a `RustListedClass` says that the C++ of their dialects adds nothing to the
    /// `implementers` of `class`.
    pub fn is_listed_in_full(&self, class: &Path, implementers: &[Record<'r>]) -> bool {
        let is_in = |namespace: &[String], def: Record<'r>| {
            let home = def.record("dialect").and_then(|dialect| dialect.string("cppNamespace"));
            let home = home.and_then(|home| home.rsplit("::").next());
            namespace.last().is_none_or(|namespace| Some(namespace.as_str()) == home)
        };
        self.listed_classes.iter().any(|listed| {
            listed.name == class.name
                && listed.may_share_namespace(class)
                && implementers.iter().any(|&def| is_in(&listed.namespace, def))
        })
    }

    /// Whether `condition` lets a type pass whose shape it would check, were that known.
    pub fn admits_hidden_shape(&self, condition: &Expr) -> bool {
        let skips_check = |node: &Node| matches!(node, Node::Path(path, _) if path.name() == UNLESS_SHAPE_IS_HIDDEN);
        let admits = |node: &Node| match node {
            Node::Method { name, types, .. } if name == "is" => {
                types.iter().any(|view| self.imported_shaped_types().contains(view))
            }
            _ => false,
        };
        condition.guesses() && condition.contains(skips_check) && condition.contains(admits)
    }

    /// The views of the imported definitions that say that they are shaped types.
    pub fn imported_shaped_types(&self) -> &[Ty] {
        self.shaped_types.get_or_init(|| {
            let defs = self.implementers("ShapedType").into_iter().filter(|_| self.import);
            defs.filter_map(|def| Some(self.item(def)?.path.into())).collect()
        })
    }
}
