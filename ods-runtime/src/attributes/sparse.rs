//! Sparse elements: a constant tensor given by its elements that are not zero.
//!
//! Every index lies inside the shape.

use super::elements::elements_getters;
use crate::view::{attr_view, getters};
use crate::{
    Attr, AttrKind, Context, DenseElementsAttr, DenseIntElementsAttr, Result, ShapedType, Type,
    ensure,
};

attr_view! {
    /// Values with their indices; all other elements are zero.
    SparseElementsAttr: AttrKind::SparseElements { .. }
}

elements_getters!(SparseElementsAttr);

impl SparseElementsAttr {
    /// The elements of `ty` that have a value of the list `values` at each row of `indices`.
    ///
    /// # Errors
    /// The shapes do not agree, or an index lies outside the shape of `ty`.
    pub fn new(
        ctx: &Context,
        ty: Type,
        indices: DenseIntElementsAttr,
        values: DenseElementsAttr,
    ) -> Result<Self> {
        let shape = ShapedType(ty).shape(ctx);
        let (rows, list) = (indices.ty(ctx).shape(ctx), values.ty(ctx).shape(ctx));
        ensure!(list.len() == 1, "expected 1-d tensor for sparse element values");
        ensure!(
            rows == [list[0], shape.len() as i64] || rows == list && shape.len() == 1,
            "expected shape ({shape:?}); inferred shape of indices literal ({rows:?}); inferred shape of values literal ({list:?})"
        );
        let checked = if indices.dense().is_splat(ctx) { shape.len() } else { usize::MAX };
        let flat: Vec<i64> = indices.values(ctx).take(checked).collect();
        for (row, index) in flat.chunks(shape.len().max(1)).enumerate() {
            ensure!(
                index.iter().zip(shape).all(|(index, &size)| (0..size).contains(index)),
                "sparse index #{row} is not contained within the value shape, with index={index:?}, and type='{}'",
                ty.display(ctx)
            );
        }
        Ok(Self(Attr::intern(
            ctx,
            AttrKind::SparseElements { ty, indices: indices.0, values: values.0 },
        )))
    }

    getters! {
        /// A row of indices for each value.
        indices -> DenseIntElementsAttr { AttrKind::SparseElements { indices, .. } => DenseIntElementsAttr(*indices) }
        /// The values that are not zero.
        values -> DenseElementsAttr { AttrKind::SparseElements { values, .. } => DenseElementsAttr(*values) }
    }
}
