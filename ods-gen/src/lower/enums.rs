//! Lowers enums.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Lowering;
use super::catalog::ItemId;
use super::fields::{docs, field_span, text};
use super::repeats::repeats;
use crate::expr::{enum_width, is_flag_set};
use crate::model::{Enum, EnumCase, EnumKind};
use crate::naming::{self, Scope};
use crate::tablegen::Record;

/// The associated constants of every enum.
const CONSTANTS: &[&str] = &["ALL", "NAMES", "SYNTAX"];

/// The symbol and the Rust name of each case.
pub(super) fn case_names(record: Record<'_>) -> Vec<(String, String)> {
    let style = if is_flag_set(record) { naming::shouty } else { naming::camel };
    let mut scope = Scope::new(CONSTANTS);
    let symbols = record.list("enumerants").records().map(|case| text(case, "symbol"));
    symbols.map(|symbol| (symbol.to_owned(), scope.claim(style(symbol)))).collect()
}

impl<'r> Lowering<'r, '_> {
    pub(super) fn enumeration(&mut self, id: ItemId) -> Arc<Enum> {
        if let Some(known) = self.enums.get(&id) {
            return known.clone();
        }
        let item = &self.catalog.items[id];
        let record = item.record;
        let outer = self.owner.replace(record);
        let width = enum_width(record).clamp(1, 64) as u32;
        let listed =
            record.list("enumerants").filter_map(|value| Some((value, value.as_record()?)));
        let cases =
            listed.zip(item.members()).map(|((value, case), (symbol, rust_name))| EnumCase {
                symbol: symbol.clone(),
                rust_name: rust_name.clone(),
                text: case.string("str").unwrap_or_default().to_owned(),
                value: self.case_value(case, width),
                span: value.span(),
            });
        let mut enumeration = Enum {
            cases: cases.collect(),
            rust_name: item.rust_name.clone(),
            path: self.catalog.path(id, self.home).unwrap_or_default(),
            span: record.span(),
            docs: docs(record),
            width,
            kind: kind(record),
        };
        // MLIR's classes make up a description that only lists the cases.
        if enumeration.docs.description.starts_with("Enum cases:") {
            enumeration.docs.description.clear();
        }
        self.check_cases(&enumeration);
        if !enumeration.is_bits() {
            // Of the cases that an import lets share a value, the first stands for all.
            let mut values = FxHashSet::default();
            enumeration.cases.retain(|case| values.insert(case.value));
        }
        self.owner = outer;
        self.enums.entry(id).or_insert(Arc::new(enumeration)).clone()
    }

    fn case_value(&mut self, case: Record<'r>, width: u32) -> u64 {
        let value = case.int("value").unwrap_or_default();
        if width < 64 && !(-(1 << (width - 1))..1i128 << width).contains(&value.into()) {
            let message = format!(
                "the value {value} of case `{}` does not fit in {width} bits",
                text(case, "symbol")
            );
            self.refuse(self.error(field_span(case, "value"), message));
            if !self.is_import() {
                return value as u64;
            }
        }
        value as u64 & u64::MAX >> (64 - width)
    }

    fn check_cases(&mut self, enumeration: &Enum) {
        let (name, cases) = (&enumeration.rust_name, &enumeration.cases);
        if cases.is_empty() {
            self.refuse(self.error(enumeration.span, format!("enum `{name}` has no cases")));
        }
        let mut reported = FxHashSet::default();
        let mut clash = |this: &Self, (case, first): (&EnumCase, &EnumCase), what: String| {
            let message = format!(
                "case `{}` of `{name}` has the same {what} as `{}`",
                case.symbol, first.symbol
            );
            let error = this.error(case.span, message).note(first.span, "the other case is here");
            reported.insert(case.rust_name.clone()).then_some(error)
        };
        for pair in repeats(cases, |case| &case.symbol) {
            if let Some(error) = clash(self, pair, "name".into()) {
                self.refuse(error);
            }
        }
        for pair in repeats(cases, |case| case.value) {
            let is_group = pair.0.value.count_ones() > 1;
            match (clash(self, pair, format!("value, {},", pair.0.value)), &enumeration.kind) {
                (Some(error), EnumKind::Int) => self.refuse(error),
                (Some(error), EnumKind::Bits { .. }) if !is_group => self.refuse(error),
                _ => {}
            }
        }
        for pair in repeats(cases, |case| &case.text) {
            if let Some(error) = clash(self, pair, format!("spelling, `{}`,", pair.0.text)) {
                self.refuse(error);
            }
        }
        if let EnumKind::Bits { separator, .. } = &enumeration.kind {
            let separator = separator.trim();
            for case in cases.iter().filter(|case| case.text.contains(separator)) {
                let message = format!(
                    "the spelling of case `{}` holds the separator `{separator}`",
                    case.symbol
                );
                self.refuse(self.error(case.span, message));
            }
        }
    }
}

fn kind(record: Record<'_>) -> EnumKind {
    if !is_flag_set(record) {
        return EnumKind::Int;
    }
    EnumKind::Bits {
        separator: record.string("separator").unwrap_or("|").to_owned(),
        prefers_groups: record.bool("printBitEnumPrimaryGroups") == Some(true),
        quoted: record.bool("printBitEnumQuoted") == Some(true),
    }
}
