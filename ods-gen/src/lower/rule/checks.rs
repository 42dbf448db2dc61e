//! Finds rules that could be generated, but plainly cannot be meant.
//!
//! `mlir-tblgen` lets these pass, so an import only reports them.

use std::mem::discriminant;

use rustc_hash::FxHashMap;

use super::names::Entity;
use super::results::{Arguments, is_blank};
use super::signature::{Group, Signature};
use super::source::{self, Given};
use super::{Compiler, Operator, nested, shown};
use crate::diagnostic::Diagnostic;
use crate::expr::{AttrValue, Held, Kind, Storage};
use crate::lower::fields::text;
use crate::source::Span;
use crate::tablegen::{Dag, DagArg, Record};

impl<'r> Compiler<'_, 'r, '_> {
    pub(super) fn check_replacement(&mut self, new: &Entity<'r>, old: &Entity<'r>, span: Span) {
        if let Some((new, old)) = disjoint_pair(&new.types, &old.types) {
            let message = format!(
                "this has the type `{}`, but replaces a result of the type `{}`",
                shown(new),
                shown(old)
            );
            self.doubts
                .push(Diagnostic::error(span, message).help("wrap it in an op that converts it"));
        }
    }

    pub(super) fn check_operand(
        &mut self,
        value: &Entity<'r>,
        group: &Group<'r>,
        op: &Signature<'r>,
        span: Span,
    ) {
        if let Some((own, wanted)) = disjoint_pair(&value.types, &[group.constraint]) {
            let (own, wanted) = (shown(own), shown(wanted));
            let message = format!(
                "this has the type `{own}`, but `{}` of `{}` takes `{wanted}`",
                group.name, op.name
            );
            self.doubts
                .push(Diagnostic::error(span, message).help("wrap it in an op that converts it"));
        }
    }

    /// Checks that the attribute `entity` can be one of the kind `wanted`.
    pub(super) fn check_fit(&mut self, entity: &Entity<'r>, wanted: &Kind, span: Span) {
        if let (
            Kind::Attr(Held { value: Some(own), .. }),
            Kind::Attr(Held { value: Some(wanted), .. }),
        ) = (&entity.kind, wanted)
            && never_equal(own, wanted)
        {
            let message = format!(
                "this attribute holds `{}`, but one that holds `{}` belongs here",
                own.ty.owned(),
                wanted.ty.owned()
            );
            self.doubts.push(
                Diagnostic::error(span, message)
                    .help("make one of the right kind with a `NativeCodeCall` or a `RustCall`"),
            );
        }
    }

    /// Checks that no op in `results` is sure to match `source` again.
    pub(super) fn check_progress(&mut self, source: Dag<'r>, results: &[Dag<'r>]) {
        for result in nested(results.iter().copied()) {
            if self.always_matches(source, result, &mut FxHashMap::default()) == Some(true) {
                let error = Diagnostic::error(
                    result.operator().span(),
                    "the rule matches this op again, so it would never stop",
                );
                return self
                    .doubts
                    .push(error.help("add a constraint that the new op does not meet"));
            }
        }
    }

    /// `bound` has the name in `result` for each one in `source`, where there is one.
    fn always_matches(
        &mut self,
        source: Dag<'r>,
        result: Dag<'r>,
        bound: &mut FxHashMap<&'r str, Option<&'r str>>,
    ) -> Option<bool> {
        let (span, Operator::Op(op)) = (result.operator().span(), Operator::of(source)) else {
            return None;
        };
        if Operator::of(result) != Operator::Op(op) {
            return None;
        }
        let signature = self.signature(op, span).ok()?;
        let patterns = signature.align(&source::arguments(source).ok()?, Given::span, span).ok()?;
        let values =
            signature.align(&Arguments::of(result).ok()?.plain, DagArg::name_span, span).ok()?;
        for (pattern, value) in patterns.into_iter().zip(values) {
            let value = value.filter(|&value| !is_blank(value));
            let Some(pattern) = pattern.map(|given| given.argument) else {
                value.is_none().then_some(())?;
                continue;
            };
            let used = value.filter(|value| value.value.is_unset()).and_then(DagArg::name);
            let own = pattern.name().or_else(|| pattern.value.as_dag()?.head().name());
            if let Some(name) = own.filter(|&name| name != "_")
                && bound.insert(name, used).is_some_and(|first| first.is_none() || first != used)
            {
                return None;
            }
            let matches =
                match (pattern.value.as_dag(), value.and_then(|value| value.value.as_dag())) {
                    _ if pattern.value.is_unset() || used.is_some() && used == own => true,
                    (Some(source), Some(result)) => self.always_matches(source, result, bound)?,
                    _ => pattern.value.as_record().is_some_and(|constant| {
                        constant.is_a("ConstantAttr")
                            && value.and_then(|value| value.value.as_record()) == Some(constant)
                    }),
                };
            matches.then_some(())?;
        }
        Some(true)
    }
}

/// A constraint from each list, such that no type meets both.
fn disjoint_pair<'r>(
    first: &[Record<'r>],
    second: &[Record<'r>],
) -> Option<(Record<'r>, Record<'r>)> {
    let mut pairs = first.iter().flat_map(|&a| second.iter().map(move |&b| (a, b)));
    pairs.find(|&(a, b)| match (family(a), family(b)) {
        (Some(one), Some(other)) if one != other => true,
        (Some(_), Some(_)) => a.int("bitwidth").zip(b.int("bitwidth")).is_some_and(|(a, b)| a != b),
        _ => false,
    })
}

/// The class that all types of `constraint` have, among classes that share no type.
fn family(constraint: Record<'_>) -> Option<&str> {
    let class = text(constraint, "cppType").rsplit("::").next()?;
    let is_own = constraint.is_a("TypeDef")
        && constraint.record("dialect").is_some_and(|dialect| text(dialect, "name") != "builtin");
    match class {
        _ if is_own => Some(constraint.name()),
        "IntegerType" | "IndexType" | "ComplexType" | "VectorType" => Some(class),
        "TensorType" | "RankedTensorType" | "UnrankedTensorType" => Some("TensorType"),
        "BaseMemRefType" | "MemRefType" | "UnrankedMemRefType" => Some("BaseMemRefType"),
        _ if class.starts_with("Float") || class == "BFloat16Type" => Some("FloatType"),
        _ => None,
    }
}

/// Whether no attribute is of both kinds.
fn never_equal(one: &AttrValue, other: &AttrValue) -> bool {
    let class = |value: &AttrValue| match value.storage {
        Storage::Itself | Storage::UnitProp => None,
        Storage::Bool | Storage::IntEnum { .. } => Some(discriminant(&Storage::Integer)),
        Storage::SymbolName => Some(discriminant(&Storage::String)),
        Storage::Optional { .. } | Storage::Array(_) => Some(discriminant(&Storage::Itself)),
        ref storage => Some(discriminant(storage)),
    };
    match (&one.storage, &other.storage) {
        (Storage::Integer, Storage::Integer) | (Storage::Float, Storage::Float) => {
            one.ty != other.ty
        }
        (Storage::Wrapper { def: a, .. }, Storage::Wrapper { def: b, .. }) => a.span != b.span,
        (Storage::DenseArray(a), Storage::DenseArray(b)) => a != b,
        _ => class(one).zip(class(other)).is_some_and(|(a, b)| a != b),
    }
}
