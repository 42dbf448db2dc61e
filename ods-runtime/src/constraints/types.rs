//! Questions about types, and types that are made from others.

use crate::{
    Attr, ComplexType, Context, FloatKind, IntegerType, MemRefType, RankedTensorType, Signedness,
    TensorType, TupleType, Type, TypeKind, UnrankedTensorType, VectorType, shape,
};

/// Whether `ty` is an integer type of this width and, if one is given, this signedness.
pub fn is_integer(ty: Type, ctx: &Context, width: i64, signedness: Option<Signedness>) -> bool {
    matches!(*ty.kind(ctx), TypeKind::Integer { width: own, signedness: sign }
        if i64::from(own) == width && signedness.is_none_or(|wanted| wanted == sign))
}

/// The integer type of a width, if there is one.
pub fn integer_type(ctx: &Context, width: i64, signedness: Signedness) -> Option<Type> {
    let width = u32::try_from(width).ok().filter(|&width| width <= IntegerType::MAX_WIDTH)?;
    Some(IntegerType::with_signedness(ctx, width, signedness).into())
}

/// Text that is equal for two types just when they are of one class.
pub fn class_of(ty: Type, ctx: &Context) -> &str {
    match ty.kind(ctx) {
        TypeKind::Integer { .. } => "integer",
        TypeKind::Index => "index",
        TypeKind::Float(kind) => kind.name(),
        TypeKind::None => "none",
        TypeKind::Complex(_) => "complex",
        TypeKind::Tuple(_) => "tuple",
        TypeKind::Function { .. } => "function",
        TypeKind::Vector { .. } => "vector",
        TypeKind::RankedTensor { .. } => "ranked tensor",
        TypeKind::UnrankedTensor { .. } => "unranked tensor",
        TypeKind::MemRef { .. } => "ranked memref",
        TypeKind::UnrankedMemRef { .. } => "unranked memref",
        TypeKind::Opaque { .. } | TypeKind::Dialect(_) => {
            super::Spelled::spelling(ty, ctx).map_or("", |(_, name)| name)
        }
    }
}

/// Whether `ty` is the opaque type with this dialect and text.
pub fn is_opaque(ty: Type, ctx: &Context, dialect: &str, text: &str) -> bool {
    matches!(ty.kind(ctx), TypeKind::Opaque { dialect: own, data } if own.as_str(ctx) == dialect && data == text)
}

/// Whether `ty` is a vector or a tensor.
pub fn has_value_semantics(ty: Type, ctx: &Context) -> bool {
    ty.is::<VectorType>(ctx) || ty.is::<TensorType>(ctx)
}

/// Whether `ty` is a ranked memref whose layout has strides.
pub fn is_strided(ty: Type, ctx: &Context) -> bool {
    ty.cast::<MemRefType>(ctx).is_some_and(|memref| memref.is_strided(ctx))
}

/// Whether `ty` is a vector with no scalable dimension.
pub fn is_fixed_vector(ty: Type, ctx: &Context) -> bool {
    scalable_dims(ty, ctx).is_some_and(|dims| !dims.contains(&true))
}

/// Whether `ty` is a vector with a scalable dimension.
pub fn is_scalable_vector(ty: Type, ctx: &Context) -> bool {
    scalable_dims(ty, ctx).is_some_and(|dims| dims.contains(&true))
}

/// Which dimensions of a vector are scalable.
pub fn scalable_dims(ty: Type, ctx: &Context) -> Option<&[bool]> {
    Some(ty.cast::<VectorType>(ctx)?.scalable_dims(ctx))
}

/// The number of dimensions.
pub fn rank(ty: Type, ctx: &Context) -> Option<i64> {
    Some(ty.rank(ctx)? as i64)
}

/// The number of elements of a static shape.
pub fn element_count(ty: Type, ctx: &Context) -> Option<i64> {
    ty.element_count(ctx)
}

/// The size of a dimension; `-1` is the last.
pub fn dimension_from_either_end(ty: Type, ctx: &Context, dimension: i64) -> Option<i64> {
    let start = if dimension < 0 { rank(ty, ctx)? } else { 0 };
    super::at(ty.shape(ctx)?, start + dimension)
}

/// The type of the parts of a complex number.
pub fn complex_element(ty: Type, ctx: &Context) -> Option<Type> {
    Some(ty.cast::<ComplexType>(ctx)?.element_type(ctx))
}

/// The members of a tuple.
pub fn tuple_members(ty: Type, ctx: &Context) -> Option<&[Type]> {
    Some(ty.cast::<TupleType>(ctx)?.types(ctx))
}

/// The members of a tuple, with those of its inner tuples in their places.
pub fn tuple_leaves(ty: Type, ctx: &Context) -> Option<Vec<Type>> {
    Some(ty.cast::<TupleType>(ctx)?.flattened_types(ctx))
}

/// The vector with another size for one dimension or, given none, without that dimension.
pub fn with_dimension(
    vector: VectorType,
    ctx: &Context,
    dimension: i64,
    size: Option<i64>,
) -> Option<Type> {
    let (mut sizes, mut scalable) =
        (vector.shape(ctx).to_vec(), vector.scalable_dims(ctx).to_vec());
    let dimension = usize::try_from(dimension).ok().filter(|&dimension| dimension < sizes.len())?;
    if let Some(size) = size {
        sizes[dimension] = size;
    } else {
        sizes.remove(dimension);
        scalable.remove(dimension);
    }
    Some(VectorType::scalable(ctx, &sizes, vector.element_type(ctx), &scalable).into())
}

/// The shaped type whose elements have `factor` times the bits.
pub fn with_wider_elements(ty: Type, ctx: &Context, factor: i64) -> Option<Type> {
    let element = ty.element_type(ctx)?;
    let width = i64::from(element.bit_width(ctx)?).checked_mul(factor)?;
    let wider = match (element.signedness(ctx), width) {
        (Some(signedness), _) => integer_type(ctx, width, signedness)?,
        (None, 32) => Type::float(FloatKind::F32),
        (None, 64) => Type::float(FloatKind::F64),
        (None, _) => return None,
    };
    Some(ty.with_element_type(ctx, wider))
}

/// The type that both types broadcast to.
pub fn broadcast(a: Type, b: Type, ctx: &Context) -> Option<Type> {
    let element =
        Some(a.element_or_self(ctx)).filter(|&element| element == b.element_or_self(ctx))?;
    let any = |test: fn(Type, &Context) -> bool| test(a, ctx) || test(b, ctx);
    let (is_vector, is_tensor) = (any(Type::is::<VectorType>), any(Type::is::<TensorType>));
    let sizes =
        || shape::broadcast(a.shape(ctx).unwrap_or_default(), b.shape(ctx).unwrap_or_default());
    match (is_vector, is_tensor) {
        (true, true) => None,
        (true, false) => Some(VectorType::new(ctx, &sizes()?, element).into()),
        (false, true) if any(Type::is::<UnrankedTensorType>) => {
            Some(UnrankedTensorType::new(ctx, element).into())
        }
        (false, true) => Some(RankedTensorType::new(ctx, &sizes()?, element).into()),
        (false, false) => Some(element),
    }
}

/// The encoding of a tensor that has one.
pub fn encoding(ty: Type, ctx: &Context) -> Option<Attr> {
    ty.cast::<RankedTensorType>(ctx)?.encoding(ctx)
}
