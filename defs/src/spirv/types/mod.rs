//! Questions about the types that SPIR-V values have, be they builtin or the dialect's own.

pub(super) mod layout;
mod requirements;
pub(super) mod shaped;
pub(super) mod structs;
pub(super) mod syntax;

use ods_runtime::prelude::*;
use ods_runtime::{TypeKind, VectorType};

use super::{
    ArrayType, CooperativeMatrixType, Dim, ImageType, MatrixType, RuntimeArrayType,
    SampledImageType, StructType, TensorArmType,
};

/// Whether SPIR-V has this bool, integer or float.
pub fn is_scalar(ty: Type, ctx: &Context) -> bool {
    matches!(ty.kind(ctx), TypeKind::Integer { width: 1 | 8 | 16 | 32 | 64, .. })
        || [Type::F16, Type::BF16, Type::F32, Type::F64].contains(&ty)
}

/// Whether this is a vector that SPIR-V has.
pub fn is_vector(ty: Type, ctx: &Context) -> bool {
    ty.cast::<VectorType>(ctx).is_some_and(|vector| {
        matches!(vector.shape(ctx), [2 | 3 | 4 | 8 | 16])
            && is_scalar(vector.element_type(ctx), ctx)
    })
}

/// Whether this is a vector, array, matrix, tensor or struct of SPIR-V.
pub fn is_composite(ty: Type, ctx: &Context) -> bool {
    ty.is::<StructType>(ctx) || uniform_part(ty, ctx).is_some()
}

/// Whether SPIR-V has this type.
pub fn is_spirv_type(ty: Type, ctx: &Context) -> bool {
    is_own(ty, ctx) || is_scalar(ty, ctx) || is_vector(ty, ctx)
}

fn is_own(ty: Type, ctx: &Context) -> bool {
    ty.info(ctx).is_some_and(|info| info.dialect == "spirv")
}

/// The scalar in a vector, matrix or tensor; any other type itself.
pub fn component_type(ty: Type, ctx: &Context) -> Type {
    ty.cast::<MatrixType>(ctx).map_or(ty, |matrix| matrix.column(ctx)).element_or_self(ctx)
}

/// How many parts a composite has, if that is known before the program runs.
pub fn part_count(ty: Type, ctx: &Context) -> Option<usize> {
    if let Some(array) = ty.cast::<ArrayType>(ctx) {
        array.count(ctx).try_into().ok()
    } else if let Some(matrix) = ty.cast::<MatrixType>(ctx) {
        matrix.columns(ctx).try_into().ok()
    } else if let Some(members) = ty.cast::<StructType>(ctx) {
        Some(members.members(ctx).len())
    } else if is_vector(ty, ctx) || ty.is::<TensorArmType>(ctx) {
        ty.element_count(ctx)?.try_into().ok()
    } else {
        None
    }
}

/// The type of a composite's part. Only a struct looks at the index.
pub fn part_type(ty: Type, index: usize, ctx: &Context) -> Option<Type> {
    match ty.cast::<StructType>(ctx) {
        Some(members) => members.members(ctx).get(index).map(|member| member.ty),
        None => uniform_part(ty, ctx),
    }
}

/// The one type that all parts of a composite other than a struct have.
fn uniform_part(ty: Type, ctx: &Context) -> Option<Type> {
    if let Some(array) = ty.cast::<ArrayType>(ctx) {
        Some(array.element(ctx))
    } else if let Some(array) = ty.cast::<RuntimeArrayType>(ctx) {
        Some(array.element(ctx))
    } else if let Some(matrix) = ty.cast::<MatrixType>(ctx) {
        Some(matrix.column(ctx))
    } else if is_vector(ty, ctx)
        || ty.is::<CooperativeMatrixType>(ctx)
        || ty.is::<TensorArmType>(ctx)
    {
        ty.element_type(ctx)
    } else {
        None
    }
}

/// The length of a vector, and 1 for any other type.
pub(super) fn lanes(ty: Type, ctx: &Context) -> i64 {
    ty.cast::<VectorType>(ctx).and_then(|vector| vector.element_count(ctx)).unwrap_or(1)
}

/// The bits in a scalar or a vector.
pub(super) fn total_bits(ty: Type, ctx: &Context) -> Option<i64> {
    lanes(ty, ctx).checked_mul(ty.element_or_self(ctx).bit_width(ctx)?.into())
}

impl MatrixType {
    /// The length of each column.
    pub fn rows(self, ctx: &Context) -> i64 {
        lanes(self.column(ctx), ctx)
    }
}

impl VerifyParameters for MatrixType {
    fn verify_parameters(self, ctx: &Context) -> Result {
        ensure!(
            (2..=4).contains(&self.columns(ctx)),
            "matrix is expected to have 2, 3, or 4 columns"
        );
        let column = self.column(ctx);
        let Some(vector) = column.cast::<VectorType>(ctx) else {
            bail!("matrix must be composed using vector type, got '{}'", column.display(ctx));
        };
        let &[rows] = vector.shape(ctx) else {
            bail!("only 1-D vector allowed but found '{}'", column.display(ctx));
        };
        ensure!(
            (2..=4).contains(&rows),
            "matrix columns size has to be less than or equal to 4 and greater than or equal 2, but found {rows}"
        );
        let element = vector.element_type(ctx);
        ensure!(
            element.is_float(ctx),
            "matrix columns' elements must be of Float type, got '{}'",
            element.display(ctx)
        );
        Ok(())
    }
}

impl VerifyParameters for SampledImageType {
    fn verify_parameters(self, ctx: &Context) -> Result {
        let Some(image) = self.image(ctx).cast::<ImageType>(ctx) else {
            bail!(
                "sampled image must be composed using image type, got '{}'",
                self.image(ctx).display(ctx)
            );
        };
        let dim = image.dim(ctx);
        ensure!(
            !matches!(dim, Dim::SubpassData | Dim::Buffer),
            "sampled image Dim must not be SubpassData or Buffer, got {dim}"
        );
        Ok(())
    }
}
