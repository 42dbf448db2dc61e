//! Arithmetic on shapes, strides and offsets.
//!
//! [`DYNAMIC`] stands for a number that is only known at run time. Nothing here overflows: a result
//! that does not fit is unknown.

use crate::{Context, Type, VectorType};

/// A size, stride or offset that is only known at run time, written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// The number of entries that are [`DYNAMIC`].
pub fn dynamic_count(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size == DYNAMIC).count()
}

/// The product of the sizes, if all are known and it fits.
pub fn element_count(shape: &[i64]) -> Option<i64> {
    if shape.contains(&DYNAMIC) {
        return None;
    }
    Some(product(shape)).filter(|&count| count != DYNAMIC)
}

/// The sum of two numbers that may be dynamic.
pub fn add(a: i64, b: i64) -> i64 {
    if a == DYNAMIC || b == DYNAMIC { DYNAMIC } else { a.checked_add(b).unwrap_or(DYNAMIC) }
}

/// The product of two numbers that may be dynamic. Zero times anything is zero.
pub fn mul(a: i64, b: i64) -> i64 {
    // `DYNAMIC` is the least number: times anything but zero or one, it overflows.
    a.checked_mul(b).unwrap_or(DYNAMIC)
}

/// The product of numbers that may be dynamic.
pub fn product(sizes: &[i64]) -> i64 {
    sizes.iter().copied().fold(1, mul)
}

/// Whether two sizes can be equal at run time.
pub fn compatible_sizes(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

/// Whether two shapes can be equal at run time.
pub fn compatible(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| compatible_sizes(a, b))
}

/// Whether `refined` is compatible with `shape` and knows every size that `shape` knows.
pub fn refines(refined: &[i64], shape: &[i64]) -> bool {
    refined.len() == shape.len()
        && refined.iter().zip(shape).all(|(&new, &old)| new == old || old == DYNAMIC)
}

/// The shape that knows what either of two compatible shapes knows.
pub fn join(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    compatible(a, b).then(|| a.iter().zip(b).map(|(&a, &b)| a.max(b)).collect())
}

/// Whether neither type is shaped, or both are and their shapes can be equal at run time.
pub fn compatible_types(ctx: &Context, a: Type, b: Type) -> bool {
    match (a.shape(ctx), b.shape(ctx)) {
        (Some(a), Some(b)) => compatible(a, b),
        _ => a.element_type(ctx).is_some() == b.element_type(ctx).is_some(),
    }
}

/// Whether no type is shaped, or all are and can have one shape at run time.
///
/// Scalable vectors are only compatible with each other.
pub fn all_compatible(ctx: &Context, types: impl IntoIterator<Item = Type>) -> bool {
    let class = |ty: Type| {
        (
            ty.element_type(ctx).is_some(),
            ty.cast::<VectorType>(ctx).is_some_and(|vector| vector.is_scalable(ctx)),
        )
    };
    let mut types = types.into_iter();
    let Some(first) = types.next() else {
        return true;
    };
    let mut known = first.shape(ctx).map(std::borrow::Cow::from);
    types.filter(|&ty| ty != first).all(|ty| {
        known = match (known.take(), ty.shape(ctx)) {
            (Some(known), Some(shape)) if refines(&known, shape) => Some(known),
            (Some(known), Some(shape)) => match join(&known, shape) {
                Some(joined) => Some(joined.into()),
                None => return false,
            },
            (known, shape) => known.or(shape.map(Into::into)),
        };
        class(ty) == class(first)
    })
}

/// The shape that two shapes broadcast to, as in NumPy: aligned at the end, with ones stretched.
pub fn broadcast(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    let (long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    let mut result = long.to_vec();
    for (size, &other) in result.iter_mut().rev().zip(short.iter().rev()) {
        *size = match (*size, other) {
            (1, size) | (size, 1) => size,
            (DYNAMIC, 0) | (0, DYNAMIC) => DYNAMIC,
            (DYNAMIC, size) | (size, DYNAMIC) => size,
            (size, other) if size == other => size,
            _ => return None,
        };
    }
    Some(result)
}

/// The strides of a shape whose elements lie one after another, the last dimension fastest.
pub fn row_major_strides(shape: &[i64]) -> Vec<i64> {
    let mut strides = vec![1; shape.len()];
    for dimension in (1..shape.len()).rev() {
        let (stride, size) = (strides[dimension], shape[dimension]);
        strides[dimension - 1] = if stride == DYNAMIC { DYNAMIC } else { mul(stride, size) };
    }
    strides
}

/// The position in row-major order of the element at `indices`, if that lies inside a static shape.
pub fn linearize(shape: &[i64], indices: &[i64]) -> Option<i64> {
    let step = |position: i64, (&size, &index): (&i64, &i64)| {
        (0..size).contains(&index).then(|| position.checked_mul(size)?.checked_add(index))?
    };
    shape.iter().zip(indices).try_fold(0, step).filter(|_| shape.len() == indices.len())
}

/// The indices of the element at a position in row-major order, if that lies inside a static shape.
pub fn delinearize(shape: &[i64], mut position: i64) -> Option<Vec<i64>> {
    if !(0..element_count(shape)?).contains(&position) {
        return None;
    }
    let mut indices = shape.to_vec();
    for index in indices.iter_mut().rev() {
        (position, *index) = (position / *index, position % *index);
    }
    Some(indices)
}

/// For each dimension of `original`, whether it is dropped to give `reduced`.
///
/// Only dimensions of size one can be dropped, and earlier ones are kept first.
pub fn rank_reduction_mask(original: &[i64], reduced: &[i64]) -> Option<Vec<bool>> {
    let mut kept = reduced.iter().peekable();
    let is_dropped = |&size: &i64| match kept.next_if_eq(&&size) {
        Some(_) => Some(false),
        None => (size == 1).then_some(true),
    };
    let mask = original.iter().map(is_dropped).collect::<Option<_>>()?;
    kept.next().is_none().then_some(mask)
}

/// Whether `positions` holds each number below its length once.
pub fn is_permutation(positions: &[i64]) -> bool {
    invert_permutation(positions).is_some()
}

/// The permutation that undoes `permutation`, if that is one.
pub fn invert_permutation(permutation: &[i64]) -> Option<Vec<i64>> {
    let mut inverse = vec![-1; permutation.len()];
    for (index, &position) in (0..).zip(permutation) {
        *inverse.get_mut(usize::try_from(position).ok()?)? = index;
    }
    (!inverse.contains(&-1)).then_some(inverse)
}

/// The values at `positions`, if each is in range.
pub fn permute<T: Clone>(values: &[T], positions: &[i64]) -> Option<Vec<T>> {
    positions.iter().map(|&position| values.get(usize::try_from(position).ok()?).cloned()).collect()
}

/// The sizes with commas between them, as messages show them.
pub fn listed(sizes: &[i64]) -> String {
    sizes.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}
