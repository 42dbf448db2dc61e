//! Lowers the methods that `RustEnumMethod` adds to enums.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::catalog::ItemId;
use super::fields::{field_span, text};
use super::{Lowering, rust};
use crate::diagnostic::Diagnostic;
use crate::model::EnumMethod;
use crate::naming;
use crate::rust::{Expr, Path, Ty};
use crate::tablegen::{Record, Value, ValueKind};

/// The methods of every enum.
const METHODS: &[&str] =
    &["as_str", "contains", "empty", "from_value", "intersects", "is_empty", "union", "value"];

/// What the values of a method are made of.
struct Returned {
    ty: Ty,
    /// The enums that the type names.
    enums: Vec<ItemId>,
}

impl<'r> Lowering<'r, '_> {
    /// The methods of the module's enums, by the Rust names of those.
    pub(super) fn enum_methods(&mut self) -> FxHashMap<String, Vec<EnumMethod>> {
        let mut methods = FxHashMap::<_, Vec<_>>::default();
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
            let own = methods.entry(self.catalog.items[id].rust_name.clone()).or_default();
            let method = self.enum_method(record, id, own);
            own.extend(self.diagnostics.report(method));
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
        let (owner, name) = (&enumeration.rust_name, naming::snake(text(record, "name")));
        if METHODS.contains(&name.as_str()) || earlier.iter().any(|other| other.name == name) {
            return Err(self.error(
                field_span(record, "name"),
                format!("`{owner}` already has a method `{name}`"),
            ));
        }
        let ty = rust::field(record, "returnType", rust::ty)?;
        let returns = Returned { enums: self.catalog.enums_named_in(&ty), ty };
        let field = text(record, "caseField");
        let mut arms: IndexMap<Expr, Vec<String>> = IndexMap::new();
        let item = &self.catalog.items[id];
        let names = item.members().iter().map(|(_, rust_name)| rust_name);
        // An import may have dropped some of the cases that are listed.
        let records: FxHashMap<_, _> =
            names.zip(item.record.list("enumerants").records()).collect();
        for case in &enumeration.cases {
            let case_record = records[&case.rust_name];
            let value = case_record.field(field).ok_or_else(|| {
                let message = format!("case `{}` has no field `{field}`", case.symbol);
                let error = self.error(field_span(record, "caseField"), message);
                error.did_you_mean(field, case_record.fields().map(|(name, _)| name))
            })?;
            let constant = self.constant(value, &returns)?;
            let constant = match returns.ty.is("Option") && !value.is_unset() {
                true => constant.some(),
                false => constant,
            };
            arms.entry(constant).or_default().push(case.rust_name.clone());
        }
        let arms = arms.into_iter().map(|(value, cases)| (cases, value)).collect();
        Ok(EnumMethod { name, field: field.to_owned(), returns: returns.ty, arms })
    }

    /// The Rust for `value`, as a part of what a method `returns`.
    fn constant(&self, value: Value<'r>, returns: &Returned) -> Result<Expr, Diagnostic> {
        let ty = &returns.ty;
        let unfit = || {
            let help = "use a number, a string, a case of an enum that the method's type names, or a list of those";
            self.error(value.span(), "this value has no Rust form").help(help)
        };
        Ok(match value.kind() {
            ValueKind::Unset => Expr::path("None"),
            ValueKind::Int(int) if ty.uses("bool") => (int != 0).into(),
            ValueKind::Int(int) => Expr::int(int),
            ValueKind::String(text) if ty.uses("str") => Expr::string(text),
            ValueKind::String(_) => rust::expression(value)?,
            ValueKind::List(list) => {
                let elements = list.map(|element| self.constant(element, returns));
                let elements = elements.collect::<Result<Vec<_>, _>>()?;
                Expr::array(elements).borrowed()
            }
            ValueKind::Record(case) => self.case_path(case, &returns.enums).ok_or_else(unfit)?,
            ValueKind::Dag(_) => return Err(unfit()),
        })
    }

    /// The path of `case` in the first of `enums` that has it.
    fn case_path(&self, case: Record<'r>, enums: &[ItemId]) -> Option<Expr> {
        enums.iter().find_map(|&id| {
            let name = self.catalog.items[id].member(text(case, "symbol"))?;
            Some(Expr::path(Path::from(self.catalog.path(id, self.home)?.as_str()).join(name)))
        })
    }
}
