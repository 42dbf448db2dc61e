//! The types that the `llvm` dialect takes, for imported dialects that build on it.

use super::{belongs_to, is_spelled};
use crate::{Context, FloatKind, Type, VectorType};

/// Whether LLVM has the type `ty`, whatever types it holds.
pub fn is_compatible(ty: Type, ctx: &Context) -> bool {
    let is_flat_vector = ty.is::<VectorType>(ctx) && ty.rank(ctx) == Some(1);
    is_flat_vector || is_vector_element(ty, ctx) || belongs_to(ty, ctx, "llvm")
}

/// Whether `ty` is one of LLVM's float types.
pub fn is_float(ty: Type, ctx: &Context) -> bool {
    use FloatKind::{BF16, F16, F32, F64, F80, F128};
    matches!(ty.float_kind(ctx), Some(BF16 | F16 | F32 | F64 | F80 | F128))
        || is_spelled(ty, ctx, "llvm", "ppc_fp128")
}

/// Whether `ty` is a vector that LLVM has.
pub fn is_vector(ty: Type, ctx: &Context) -> bool {
    ty.cast::<VectorType>(ctx).is_some_and(|vector| {
        vector.rank(ctx) == 1 && is_vector_element(vector.element_type(ctx), ctx)
    })
}

fn is_vector_element(ty: Type, ctx: &Context) -> bool {
    let is_pointer = is_spelled(ty, ctx, "llvm", "ptr")
        || is_spelled(ty, ctx, "ptr", "ptr") && ty.display(ctx).contains("#llvm.");
    ty.is_signless_integer(ctx) || is_float(ty, ctx) || is_pointer
}
