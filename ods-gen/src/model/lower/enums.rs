//! Lowers enums, and the methods that `RustEnumMethod` adds to them.

use std::sync::Arc;

use indexmap::IndexMap;
use proc_macro2::Literal;
use quote::{format_ident, quote};
use rustc_hash::FxHashSet;

use super::catalog::ItemId;
use super::fields::{docs, field_span, text};
use super::identity::ItemKind;
use super::repeats::repeats;
use super::{Lowering, rust};
use crate::diagnostic::Diagnostic;
use crate::expr::{Code, enum_width, is_flag_set};
use crate::model::{Enum, EnumCase, EnumKind, EnumMethod};
use crate::naming::{self, Scope};
use crate::tablegen::{Record, Value, ValueKind};

/// The associated constants of every enum.
const CONSTANTS: &[&str] = &["ALL", "NAMES", "SYNTAX"];

/// The methods of every enum.
const METHODS: &[&str] =
    &["as_str", "contains", "empty", "from_value", "intersects", "is_empty", "union", "value"];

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
        if matches!(enumeration.kind, EnumKind::Int) {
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

    pub(super) fn enum_methods(&mut self) -> Vec<EnumMethod> {
        let mut methods: Vec<EnumMethod> = Vec::new();
        let mut seen = FxHashSet::default();
        for &record in &self.catalog.enum_methods {
            let id = record.record("enum").and_then(|owner| self.catalog.find(owner));
            let Some(id) = id.filter(|&id| self.catalog.is_in(id, self.home)) else {
                continue;
            };
            if !self.catalog.items[id].is_wanted.get()
                || !seen.insert((record.span(), id, text(record, "name")))
            {
                continue;
            }
            self.owner = Some(record);
            let method = self.enum_method(record, id, &methods);
            methods.extend(self.diagnostics.report(method));
        }
        methods
    }

    fn enum_method(
        &mut self,
        record: Record<'r>,
        id: ItemId,
        earlier: &[EnumMethod],
    ) -> Result<EnumMethod, Diagnostic> {
        let enumeration = self.enumeration(id);
        let (owner, name) = (enumeration.rust_name.clone(), naming::snake(text(record, "name")));
        if METHODS.contains(&name.as_str())
            || earlier.iter().any(|other| other.owner == owner && other.name == name)
        {
            return Err(self.error(
                field_span(record, "name"),
                format!("`{owner}` already has a method `{name}`"),
            ));
        }
        let returns = rust::field(record, "returnType", rust::ty)?;
        let field = text(record, "caseField");
        let mut arms: IndexMap<Code, Vec<String>> = IndexMap::new();
        let records = self.catalog.items[id].record.list("enumerants").records();
        for (case, case_record) in enumeration.cases.iter().zip(records) {
            let value = case_record.field(field).ok_or_else(|| {
                let message = format!("case `{}` has no field `{field}`", case.symbol);
                let error = self.error(field_span(record, "caseField"), message);
                error.did_you_mean(field, case_record.fields().map(|(name, _)| name))
            })?;
            let constant = self.constant(value, &returns)?;
            let constant = match returns.as_str().starts_with("Option") && !value.is_unset() {
                true => Code::new(quote!(Some(#constant))),
                false => constant,
            };
            arms.entry(constant).or_default().push(case.rust_name.clone());
        }
        let arms = arms.into_iter().map(|(value, cases)| (cases, value)).collect();
        Ok(EnumMethod { owner, name, field: field.to_owned(), returns, arms })
    }

    /// The Rust for `value`, as a part of the type `ty`.
    fn constant(&mut self, value: Value<'r>, ty: &Code) -> Result<Code, Diagnostic> {
        let unfit = |this: &Self| {
            this.error(value.span(), "this value has no Rust form").help(
            "use a number, a string, a case of an enum that the method's type names, or a list of those",
        )
        };
        Ok(match value.kind() {
            ValueKind::Unset => Code::new(quote!(None)),
            ValueKind::Int(int) if ty.mentions("bool") => Code::new(int != 0),
            ValueKind::Int(int) => Code::new(Literal::i64_unsuffixed(int)),
            ValueKind::String(text) if ty.mentions("str") => Code::new(text),
            ValueKind::String(_) => rust::expression(value)?,
            ValueKind::List(list) => {
                let elements = list.map(|element| self.constant(element, ty));
                let elements = elements.collect::<Result<Vec<_>, _>>()?;
                Code::new(quote!(&[#(#elements),*]))
            }
            ValueKind::Record(case) => self.case_path(case, ty).ok_or_else(|| unfit(self))?,
            ValueKind::Dag(_) => return Err(unfit(self)),
        })
    }

    /// The path of `case` in an enum that `ty` names.
    fn case_path(&self, case: Record<'r>, ty: &Code) -> Option<Code> {
        let enums = self.catalog.items.iter().enumerate();
        let mut named =
            enums.filter(|(_, item)| item.kind == ItemKind::Enum && ty.mentions(&item.rust_name));
        named.find_map(|(id, item)| {
            let (_, name) =
                item.members().iter().find(|(symbol, _)| symbol == text(case, "symbol"))?;
            let (path, name) =
                (super::code(&self.catalog.path(id, self.home)?), format_ident!("{name}"));
            Some(Code::new(quote!(#path::#name)))
        })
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
