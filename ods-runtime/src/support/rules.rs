//! What the functions of generated rules are made of.

use crate::rewrite::{Failure, Rewrite};
pub use crate::rewrite::{NoMatch, require};
use crate::{
    Attr, Builder, Constraint, Context, Draft, Ir, Location, Name, NamedAttr, Op, OpInfo, SmallVec,
    Type, TypedOp, Value,
};

/// A part of a rule's source. The parts of an op or a list follow it. A name may be empty.
#[derive(Clone, Copy)]
pub enum Part {
    /// An op and its name, before each group of its operands and each attribute that it declares.
    Op(&'static OpInfo, &'static str),
    /// This group of results of the op that follows.
    Pick(usize),
    /// This many values.
    List(usize),
    /// A constant of any dialect, before its attribute.
    Constant,
    /// Any values or any attribute, and the same wherever this name stands.
    Any(&'static str),
    /// An operand or an attribute that is left out.
    Absent,
    /// This attribute.
    Fixed(fn(&Context) -> Attr),
    /// As `Any`, for an enum, with the attribute of each number that is one of its values.
    Case(&'static str, fn(&Context, u8) -> Option<Attr>),
}

/// The `Rule` with this name and benefit, whose `$function` takes a `$root`.
#[macro_export]
#[doc(hidden)]
macro_rules! rule {
    ($name:literal, $benefit:literal, $root:ty, $function:path, [$($part:expr),* $(,)?] $(,)?) => {
        $crate::rewrite::Rule {
            name: $name,
            root: <$root as $crate::TypedOp>::INFO,
            benefit: $benefit,
            source: {
                use $crate::support::rules::Part::*;
                &[$($part),*]
            },
            apply: |op, builder| $function($crate::TypedOp::wrap(op), builder),
        }
    };
}

/// The `Canonicalize` hooks of these types, as far as they are written.
#[macro_export]
#[doc(hidden)]
macro_rules! canonicalizers {
    ($($owner:ty),* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::hooks::NotWritten as _;
        &[$($crate::hooks::IfWritten::<$owner>::CANONICALIZATIONS),*]
    }};
}

/// Declines unless the type of `value` meets `constraint`.
#[inline]
pub fn require_type(constraint: &Constraint<Type>, value: Value, ir: &Ir) -> Rewrite {
    require((constraint.check)(value.ty(ir), ir))
}

/// Declines unless the type of each of `values` meets `constraint`.
#[inline]
pub fn require_types(constraint: &Constraint<Type>, values: &[Value], ir: &Ir) -> Rewrite {
    values.iter().try_for_each(|&value| require_type(constraint, value, ir))
}

/// Declines unless `attr` meets `constraint`.
#[inline]
pub fn require_attr(constraint: &Constraint<Attr>, attr: Attr, ir: &Ir) -> Rewrite {
    require((constraint.check)(attr, ir))
}

/// Whether the hook that infers the result types of an imported `T` is written.
#[inline]
pub fn infers<T: TypedOp>() -> bool {
    T::INFO.infer.is_some()
}

/// Declines unless there are `N` values.
#[inline]
pub fn elements<const N: usize>(values: &[Value]) -> Rewrite<[Value; N]> {
    values.try_into().or(Err(NoMatch))
}

/// Tries `rest` on two values and, if it declines before it builds, on the two swapped.
#[inline]
pub fn either(
    ir: &mut Builder<'_>,
    first: Value,
    second: Value,
    rest: impl Fn(&mut Builder<'_>, Value, Value) -> Rewrite,
) -> Rewrite {
    let ops = ir.op_count();
    match rest(ir, first, second) {
        Err(NoMatch | Failure::Declined(_)) if first != second && ir.op_count() == ops => {
            rest(ir, second, first)
        }
        outcome => outcome,
    }
}

/// All of `lists` in a row.
pub fn joined<T: Copy>(lists: &[&[T]]) -> SmallVec<[T; 4]> {
    lists.iter().copied().flatten().copied().collect()
}

/// A rule that applies all along a chain would otherwise join ever more locations.
const MAX_JOINED_LOCATIONS: usize = 16;

/// Makes new ops get the locations of all `matched` ones, or that of the first if they are too many.
#[inline]
pub fn locate<const N: usize>(ir: &mut Builder<'_>, matched: &[Op; N]) {
    let location = match matched.map(|op| op.location(ir))[..] {
        [only] => only,
        ref all => Location::fused(ir, all, None),
    };
    let is_long = matches!(location.kind(ir), crate::LocationKind::Fused { locations, .. } if locations.len() > MAX_JOINED_LOCATIONS);
    ir.use_location(if is_long { matched[0].location(ir) } else { location });
}

/// The location of the first of `values`.
pub fn location_of(values: &[Value], ir: &Builder<'_>) -> Location {
    values.first().map_or(ir.location(), |value| value.location(ir))
}

/// A location that is only a name.
pub fn named_location(name: &str, ir: &Ir) -> Location {
    Location::named(ir, Name::new(ir, name), Location::UNKNOWN)
}

/// An op with these groups of result types and of operands.
#[inline]
pub fn typed<T: TypedOp>(results: &[&[Type]], operands: &[&[Value]]) -> Draft<T> {
    Draft::of(results, operands)
}

/// An op with these groups of operands, whose result types are inferred.
#[inline]
pub fn inferred<T: TypedOp>(operands: &[&[Value]]) -> Draft<T> {
    Draft::inferring(operands)
}

/// The attributes of `op`, inherent or not, as a dictionary.
pub fn all_attrs(op: Op, ir: &Ir) -> Attr {
    let inherent = op.inherent_attrs(ir).map(|(name, attr)| NamedAttr::new(ir, name, attr));
    let all: Vec<_> = inherent.chain(op.discardable_attrs(ir).iter().copied()).collect();
    Attr::dictionary(ir, &all)
}

/// Sets one attribute of `op`.
pub fn set_attr(op: Op, name: &str, attr: Attr, ir: &mut Ir) -> Option<()> {
    ir.set_attr(op, name, attr);
    Some(())
}

/// Gives `op` the attributes in `dictionary`, in place of its discardable ones.
pub fn set_attrs(op: Op, dictionary: Attr, ir: &mut Ir) -> Option<()> {
    let entries = dictionary.as_dictionary(ir)?.iter();
    let entries: Vec<_> =
        entries.map(|entry| (entry.name.as_str(ir).to_owned(), entry.value)).collect();
    ir.set_discardable_attrs(op, &[]);
    entries.iter().try_for_each(|(name, attr)| set_attr(op, name, *attr, ir))
}

/// Lets `values` replace the results of `op`. Declines if their numbers differ, or if one of them
/// is a result of `op`, as it can be in a graph.
#[inline]
pub fn replace(ir: &mut Builder<'_>, op: Op, values: &[Value]) -> Rewrite {
    require(values.len() == op.results(ir).len())?;
    require(values.iter().all(|value| value.defining_op(ir) != Some(op)))?;
    ir.replace_op(op, values);
    Ok(())
}
