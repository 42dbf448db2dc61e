//! The C++ functions that StableHLO's files of rules call.
//!
//! Each gives `None` where it has no answer, and the rule then does not apply.

use ods_runtime::{
    Attr, Builder, Context, DenseElementsAttr, DenseIntElementsAttr, FloatAttr, FloatKind,
    FloatValue, Ir, NamedAttr, OpName, OpState, Rounding, Type, Value,
};

/// The attribute in which a framework keeps a dictionary of its own.
const FRONTEND: &str = "mhlo.frontend_attributes";
/// The entry of that dictionary that stays with its op.
const IDENTITY: &str = "xla_metadata_payload";

/// Gives the op of `new` the discardable attributes of the op of `old` too, where both have an op.
pub fn merge_attributes(old: Value, new: Value, ir: &mut Ir) -> Option<()> {
    let Some((old, new)) = old.defining_op(ir).zip(new.defining_op(ir)) else {
        return Some(());
    };
    for attr in old.discardable_attrs(ir).to_vec() {
        let name = attr.name.as_str(ir).to_owned();
        let kept = new.attr(ir, &name).filter(|_| name == FRONTEND);
        let merged = kept.and_then(|kept| merged_dictionary(kept, attr.value, ir));
        ir.set_attr(new, &name, merged.unwrap_or(attr.value));
    }
    Some(())
}

fn merged_dictionary(kept: Attr, added: Attr, ctx: &Context) -> Option<Attr> {
    let (kept, added) = (kept.as_dictionary(ctx)?, added.as_dictionary(ctx)?);
    let is_in =
        |list: &[NamedAttr], entry: &NamedAttr| list.iter().any(|own| own.name == entry.name);
    let stays = |entry: &&NamedAttr| entry.name.as_str(ctx) == IDENTITY || !is_in(added, entry);
    let mut entries: Vec<_> = kept.iter().filter(stays).copied().collect();
    let new: Vec<_> = added.iter().filter(|entry| !is_in(&entries, entry)).copied().collect();
    entries.extend(new);
    Some(Attr::dictionary(ctx, &entries))
}

/// Whether `list` counts up from zero.
pub fn is_iota(list: &[i64]) -> bool {
    list.iter().copied().eq(0..list.len() as i64)
}

/// The elements of `table` at `positions`.
pub fn composed(table: &[i64], positions: &[i64], ctx: &Context) -> Option<Attr> {
    let picked =
        positions.iter().map(|&position| table.get(usize::try_from(position).ok()?).copied());
    Some(Attr::i64s(ctx, &picked.collect::<Option<Vec<_>>>()?))
}

/// The permutation that undoes `permutation`.
pub fn inverted(permutation: &[i64], ctx: &Context) -> Option<Attr> {
    let place_of = |number| Some(permutation.iter().position(|&own| own == number)? as i64);
    Some(Attr::i64s(ctx, &(0..permutation.len() as i64).map(place_of).collect::<Option<Vec<_>>>()?))
}

/// Integer elements as an array of `i64`.
pub fn as_array(elements: Attr, ctx: &Context) -> Option<Attr> {
    let numbers: Vec<_> = elements.cast::<DenseIntElementsAttr>(ctx)?.values(ctx).collect();
    Some(Attr::i64s(ctx, &numbers))
}

/// A constant of the type of `like`, whose elements are all `number`.
pub fn integer_like(number: i64, like: Value, builder: &mut Builder<'_>) -> Option<Value> {
    let element = like.ty(builder).element_or_self(builder);
    if !element.is_integer(builder) {
        return float_like(number as f64, like, builder);
    }
    constant_like(Attr::int(builder, element, number), like, builder)
}

/// The same for floats.
pub fn float_like(number: f64, like: Value, builder: &mut Builder<'_>) -> Option<Value> {
    special_like(|kind| FloatValue::new(kind, number), like, builder)
}

/// The same, with the largest finite number.
pub fn largest_like(like: Value, builder: &mut Builder<'_>) -> Option<Value> {
    let largest = |kind| FloatValue::from(f64::MAX).convert_rounding(kind, Rounding::TowardZero);
    special_like(largest, like, builder)
}

fn special_like(
    number: impl Fn(FloatKind) -> FloatValue,
    like: Value,
    builder: &mut Builder<'_>,
) -> Option<Value> {
    let kind = like.ty(builder).element_or_self(builder).float_kind(builder)?;
    constant_like(*FloatAttr::from_value(builder, number(kind)), like, builder)
}

/// A `stablehlo.constant` or, where the shape is dynamic, a `chlo.constant_like`.
fn constant_like(element: Attr, like: Value, builder: &mut Builder<'_>) -> Option<Value> {
    let ty: Type = like.ty(builder);
    let (name, value, operands) = match ty.has_static_shape(builder) {
        true => ("stablehlo.constant", *DenseElementsAttr::splat(builder, ty, element).ok()?, None),
        false => ("chlo.constant_like", element, Some(like)),
    };
    let mut state =
        OpState::new(OpName::Registered(builder.op_named(name).ok()??), builder.location());
    state.operands.extend(operands);
    state.result_types.push(ty);
    state.set_attr(builder, "value", value);
    Some(builder.create(state).ok()?.result(builder, 0))
}
