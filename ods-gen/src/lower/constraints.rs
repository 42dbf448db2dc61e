//! Lowers the constraints on the parts of ops, each once.

use std::sync::Arc;

use super::Lowering;
use super::catalog::ItemId;
use super::fields::text;
use super::identity::ItemKind;
use crate::expr::{self, Condition, RustType, Storage};
use crate::model::{AttrKind, Constraint, DefRef, Enum, Subject, TypeConstraint};
use crate::naming;
use crate::tablegen::Record;

impl<'r> Lowering<'r, '_> {
    /// The predicate of `owner` in Rust, unless everything meets it.
    pub(super) fn condition(
        &mut self,
        owner: Record<'r>,
        scope: expr::Scope<'_>,
    ) -> Option<Condition> {
        self.check_predicate(owner);
        let condition = self.translator.condition(owner, scope, self.diagnostics);
        (!condition.is_trivial()).then_some(condition)
    }

    /// The check of the constraint `record`, unless everything passes it.
    pub(super) fn constraint(
        &mut self,
        record: Record<'r>,
        subject: Subject,
    ) -> Option<Arc<Constraint>> {
        record.record("predicate")?;
        let (scope, prefix) = match subject {
            Subject::Type => (expr::Scope::Type, "type"),
            Subject::Attr => (expr::Scope::Attr, "attr"),
            Subject::Region => (expr::Scope::Region, "region"),
            Subject::Successor => (expr::Scope::Successor, "successor"),
        };
        let condition = self.condition(record, scope)?;
        let summary = summary(record);
        let key = (subject, summary.clone(), condition.code.clone());
        let constraint = self.constraints.entry(key).or_insert_with(|| {
            let name = match named_base(record) {
                Some(named) => named.name().to_owned(),
                None => {
                    let words = summary
                        .split(|c: char| !c.is_ascii_alphanumeric())
                        .filter(|word| !word.is_empty());
                    let words =
                        words.filter(|word| !["values", "attribute", "type"].contains(word));
                    [prefix].into_iter().chain(words.take(6)).collect::<Vec<_>>().join("_")
                }
            };
            let rust_name = self.statics.claim(naming::shouty(&name));
            let constraint = Arc::new(Constraint { subject, rust_name, summary, condition });
            self.module.constraints.push(constraint.clone());
            constraint
        });
        Some(constraint.clone())
    }

    pub(super) fn type_constraint(&mut self, record: Record<'r>) -> Arc<TypeConstraint> {
        if let Some(known) = self.type_constraints.get(&record) {
            return known.clone();
        }
        let def = self.translator.type_def(record).and_then(|item| self.item(&item));
        let constraint = Arc::new(TypeConstraint {
            summary: summary(record),
            check: self.constraint(record, Subject::Type),
            def: def.and_then(|id| self.def_ref(id)),
            buildable: self.translator.buildable(record, self.diagnostics),
        });
        self.type_constraints.insert(record, constraint.clone());
        constraint
    }

    pub(super) fn attr_kind(&mut self, record: Record<'r>) -> Arc<AttrKind> {
        if let Some(known) = self.attr_kinds.get(&record) {
            return known.clone();
        }
        let value = self.translator.attribute(record, self.diagnostics);
        let (def, enumeration) = match (&value.storage, &value.ty) {
            (Storage::Wrapper { def, .. }, _) | (Storage::Itself, RustType::AttrDef(def)) => {
                (self.item(def).and_then(|id| self.def_ref(id)), None)
            }
            (_, ty) => (None, self.held_items(ty).1),
        };
        let held = def.as_ref().and_then(|def| def.enumeration.as_deref());
        self.check_default(
            record,
            &value.ty,
            held.or(enumeration.as_deref()),
            value.default.as_ref(),
        );
        let kind = Arc::new(AttrKind {
            summary: summary(record),
            check: self.constraint(record, Subject::Attr),
            storage_type: text(record, "storageType").to_owned(),
            alternatives: alternatives(record),
            def,
            enumeration,
            value,
        });
        self.attr_kinds.insert(record, kind.clone());
        kind
    }

    /// The definition or the enum that a value of type `ty` holds, through lists and options.
    pub(super) fn held_items(&mut self, ty: &RustType) -> (Option<Arc<DefRef>>, Option<Arc<Enum>>) {
        match ty {
            RustType::List(inner) | RustType::Option(inner) => self.held_items(inner),
            RustType::TypeDef(item) | RustType::AttrDef(item) => {
                (self.item(item).and_then(|id| self.def_ref(id)), None)
            }
            RustType::Enum(item) => {
                let id =
                    self.item(item).filter(|&id| self.catalog.items[id].kind == ItemKind::Enum);
                (None, id.map(|id| self.enumeration(id)))
            }
            _ => (None, None),
        }
    }

    fn item(&self, item: &expr::Item) -> Option<ItemId> {
        self.catalog.find_at(item.span, &item.record)
    }
}

/// What a constraint asks for, which is its name if it does not say.
fn summary(record: Record<'_>) -> String {
    match (text(record, "summary"), named_base(record)) {
        ("", Some(named)) => named.name().to_owned(),
        (summary, _) => summary.to_owned(),
    }
}

/// `record` if it has a name, or else the named attribute that it only makes optional.
fn named_base(mut record: Record<'_>) -> Option<Record<'_>> {
    while record.is_anonymous() {
        let base = record.record("baseAttr")?;
        if base.record("predicate") != record.record("predicate") {
            return None;
        }
        record = base;
    }
    Some(record)
}

/// The storage types that an `AnyAttrOf` allows, also inside `OptionalAttr` and its like.
fn alternatives(attr: Record<'_>) -> Vec<String> {
    let bases = std::iter::successors(Some(attr), |attr| attr.record("baseAttr"));
    let allowed = bases.flat_map(|attr| attr.list("allowedAttributes").records());
    allowed.map(|attr| text(attr, "storageType").to_owned()).collect()
}
