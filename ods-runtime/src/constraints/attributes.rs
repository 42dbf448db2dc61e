//! Questions about attributes.

use crate::{Attr, AttrKind, Context, DenseArray, DenseArrayAttr};

/// The bits of an integer, read as an unsigned number.
pub fn bits<T: TryFrom<u64>>(attr: Attr, ctx: &Context) -> Option<T> {
    attr.as_int_value(ctx)?.to_u64()?.try_into().ok()
}

/// Whether a flag is set: `unit` and `true` say that it is.
pub fn flag(attr: Attr, ctx: &Context) -> Option<bool> {
    if attr == Attr::UNIT { Some(true) } else { attr.as_bool(ctx) }
}

/// Whether `attr` is an integer with just one bit set.
pub fn is_power_of_two(attr: Attr, ctx: &Context) -> bool {
    attr.as_int_value(ctx).is_some_and(|value| value.count_ones() == 1)
}

/// The number of elements of an array, dense or not.
pub fn length(attr: Attr, ctx: &Context) -> Option<i64> {
    let dense = || Some(attr.cast::<DenseArrayAttr>(ctx)?.len(ctx));
    Some(attr.as_array(ctx).map(<[Attr]>::len).or_else(dense)? as i64)
}

/// The integer at `index` in an array.
pub fn integer_at(attr: Attr, ctx: &Context, index: i64) -> Option<i64> {
    super::at(attr.as_array(ctx)?, index)?.as_int(ctx)
}

/// The elements of a dense array of integers.
pub fn integers(attr: Attr, ctx: &Context) -> Option<Vec<i64>> {
    fn widened<T: Copy + Into<i64>>(values: &[T]) -> Option<Vec<i64>> {
        Some(values.iter().map(|&value| value.into()).collect())
    }
    match attr.kind(ctx) {
        AttrKind::DenseArray(DenseArray::I8(values)) => widened(values),
        AttrKind::DenseArray(DenseArray::I16(values)) => widened(values),
        AttrKind::DenseArray(DenseArray::I32(values)) => widened(values),
        AttrKind::DenseArray(DenseArray::I64(values)) => widened(values),
        _ => None,
    }
}

/// What `read` gives for each element of an array.
pub fn each<T>(attr: Attr, ctx: &Context, read: impl FnMut(Attr) -> Option<T>) -> Option<Vec<T>> {
    attr.as_array(ctx)?.iter().copied().map(read).collect()
}

/// What `read` gives for the element of an array that has one or none.
pub fn at_most_one<T>(
    attr: Attr,
    ctx: &Context,
    read: impl FnOnce(Attr) -> Option<T>,
) -> Option<Option<T>> {
    match *attr.as_array(ctx)? {
        [] => Some(None),
        [element] => read(element).map(Some),
        _ => None,
    }
}
