//! Decides which types and attributes get an alias, under which name and in which order.
//!
//! As in MLIR, definitions are sorted by how deeply other aliases are nested in them, then types before
//! attributes, then by suggested name, then by first use; equal names are numbered in that order.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::memo::{EntryId, Memo};
use super::{Printer, PrinterMark};
use crate::{Attr, AttrKind, Context, TypeKind, TypeOrAttr};

/// Tuples with more members than this get an alias.
const LONGEST_INLINE_TUPLE: usize = 16;

/// One use of an entry that has an alias or contains one.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) entry: EntryId,
    /// Whether this use lets the definition come after the text.
    pub(super) can_defer: bool,
}

impl Visit {
    pub(super) fn new(entry: EntryId) -> Self {
        Self { entry, can_defer: false }
    }
}

/// Uses of aliases that were taken out of their order, by [`Printer::take_alias_uses`].
pub(in crate::text) struct AliasUses(Vec<Visit>);

impl Printer<'_> {
    /// Takes the uses of aliases since a mark out of the order that numbers aliases. The text stays.
    ///
    /// Unless they are restored, these uses create no alias, but still show one that others create.
    #[inline]
    pub(in crate::text) fn take_alias_uses(&mut self, mark: PrinterMark) -> AliasUses {
        AliasUses(self.visits.drain(mark.visits..).collect())
    }

    /// Counts uses that were taken out as if they happened now.
    #[inline]
    pub(in crate::text) fn restore_alias_uses(&mut self, uses: AliasUses) {
        self.visits.extend(uses.0);
    }
}

pub(super) fn suggested_alias(ctx: &Context, subject: TypeOrAttr) -> Option<Cow<'static, str>> {
    let own = match subject {
        TypeOrAttr::Type(ty) => match ty.kind(ctx) {
            TypeKind::Tuple(types) if types.len() > LONGEST_INLINE_TUPLE => {
                return Some("tuple".into());
            }
            _ => ty.info(ctx)?.alias?(ty, ctx)?,
        },
        TypeOrAttr::Attr(attr) => match attr.kind(ctx) {
            AttrKind::AffineMap { .. } => return Some("map".into()),
            AttrKind::IntegerSet { .. } => return Some("set".into()),
            AttrKind::Location(_) => return Some("loc".into()),
            AttrKind::Distinct { referenced, .. } if *referenced != Attr::UNIT => {
                return Some("distinct".into());
            }
            _ => attr.info(ctx)?.alias?(attr, ctx)?,
        },
    };
    (!own.is_empty()).then(|| sanitized(&own).into())
}

/// Turns any text into a name that can follow a sigil.
fn sanitized(name: &str) -> String {
    let prefix = if name.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" };
    let spell = |byte: u8| match byte {
        b' ' => "_".to_owned(),
        _ if byte.is_ascii_alphanumeric() || b"$_-".contains(&byte) => char::from(byte).to_string(),
        _ => format!("{byte:X}"),
    };
    [prefix.to_owned()].into_iter().chain(name.bytes().map(spell)).collect()
}

pub(super) struct Alias {
    pub(super) subject: TypeOrAttr,
    /// With its sigil.
    pub(super) name: String,
    pub(super) is_deferred: bool,
}

/// The aliases that `visits` create, in the order of their definitions.
pub(super) fn define(memo: &Memo, visits: &[Visit]) -> Vec<Alias> {
    let mut can_defer = FxHashMap::default();
    let mut first_uses = Vec::new();
    let mut pending = Vec::new();
    for visit in visits {
        pending.push(visit.entry);
        while let Some(id) = pending.pop() {
            let entry = &memo[id];
            match can_defer.get(&entry.subject) {
                None => first_uses.extend(entry.alias.as_deref().map(|name| (entry, name))),
                Some(true) if !visit.can_defer => {}
                Some(_) => continue,
            }
            can_defer.insert(entry.subject, visit.can_defer);
            pending.extend(entry.children.iter().rev());
        }
    }
    let is_attr = |subject| matches!(subject, TypeOrAttr::Attr(_));
    first_uses.sort_by_key(|&(entry, name)| (entry.depth, is_attr(entry.subject), name));
    let mut names = UniqueNames::default();
    let alias = |(entry, name): (&super::memo::Entry, &str)| {
        let sigil = if is_attr(entry.subject) { '#' } else { '!' };
        let separator = if name.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" };
        Alias {
            subject: entry.subject,
            name: format!("{sigil}{}", names.claim(name, separator)),
            is_deferred: can_defer[&entry.subject],
        }
    };
    first_uses.into_iter().map(alias).collect()
}

/// Hands out names that differ, by numbering those that are taken.
#[derive(Default)]
pub(crate) struct UniqueNames {
    taken: FxHashSet<String>,
    last_numbers: FxHashMap<String, usize>,
}

impl UniqueNames {
    pub(crate) fn claim(&mut self, wanted: &str, separator: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.taken.insert(name.clone()) {
            let stem = [wanted, separator].concat();
            let number = self.last_numbers.entry(stem).or_default();
            *number += 1;
            name = format!("{wanted}{separator}{number}");
        }
        name
    }
}
