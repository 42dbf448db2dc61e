//! What the ops compute that make views of a buffer, or ask about one.

use ods_runtime::eval::{Dims, MemRef, Operands};
use ods_runtime::{MemRefType, prelude::*};

use super::{
    CollapseShapeOp, ExpandShapeOp, ExtractAlignedPointerAsIndexOp, ExtractStridedMetadataOp,
    ReinterpretCastOp, ReshapeOp, SubViewOp, TransposeOp, ViewOp,
};
use crate::shared::shapes::{
    check_expansion, check_slice, checked_result, collapsed, kept, listed_sizes, result_sizes,
    slice_lists,
};

/// Whether `view` reaches the same elements as it would with `offset` and `strides`, where those
/// are not dynamic.
fn has_layout(view: &MemRef, offset: i64, strides: &[i64]) -> bool {
    let agrees = |stated: i64, actual: i64| stated == DYNAMIC || stated == actual;
    let mut dimensions = strides.iter().zip(&view.strides).zip(&view.sizes);
    view.sizes.contains(&0)
        || agrees(offset, view.offset)
            && dimensions.all(|((&stated, &actual), &size)| size == 1 || agrees(stated, actual))
}

/// `view`, if it has the sizes and the layout that the type of the op's result states.
fn checked_view(op: Op, ir: &Ir, view: MemRef) -> Evaluated {
    let ty = op.result(ir, 0).ty(ir);
    let fits = match ty.cast::<MemRefType>(ir) {
        Some(ty) if ty.has_identity_layout(ir) => {
            has_layout(&view, 0, &MemRef::row_major_strides(&view.sizes))
        }
        ranked => ranked
            .and_then(|ty| ty.strides_and_offset(ir))
            .is_none_or(|stated| has_layout(&view, stated.offset, &stated.strides)),
    };
    ensure!(
        fits,
        "gives the offset {} and the strides {:?}, which do not fit '{}'",
        view.offset,
        view.strides,
        ty.display(ir)
    );
    checked_result(op, ir, view)
}

pub(super) fn cast(op: Op, ir: &Ir, operands: &[Datum]) -> Evaluated {
    match &operands[0] {
        Datum::Poison(_) => operands[0].clone().into(),
        source => checked_view(op, ir, source.as_memref()?.clone()),
    }
}

/// The meaning of a promise about the operands, which is taken on trust.
pub(super) fn forward(_: Op, _: &Ir, operands: &[Datum]) -> Evaluated {
    Ok(operands.into())
}

impl Evaluate for ExtractAlignedPointerAsIndexOp {
    fn evaluate(self, _: &Ir, operands: &[Datum]) -> Evaluated {
        Datum::index(operands[0].as_memref()?.address()).into()
    }
}

impl Evaluate for ExtractStridedMetadataOp {
    fn evaluate(self, _: &Ir, operands: &[Datum]) -> Evaluated {
        let view = operands[0].as_memref()?;
        let numbers =
            [view.offset].into_iter().chain(view.sizes.clone()).chain(view.strides.clone());
        Ok([view.with_layout(0, Dims::new(), Dims::new()).into()]
            .into_iter()
            .chain(numbers.map(Datum::index))
            .collect())
    }
}

impl Evaluate for SubViewOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (source, slice) = (operands[0].as_memref()?, slice_lists(*self, ir, operands)?);
        check_slice(&source.sizes, &slice)?;
        let [offsets, mut sizes, steps] = slice;
        let scaled = |list: Dims| {
            list.into_iter().zip(&source.strides).map(|(entry, &stride)| entry.wrapping_mul(stride))
        };
        let (offset, mut strides) = (
            scaled(offsets).fold(source.offset, i64::wrapping_add),
            scaled(steps).collect::<Dims>(),
        );
        if self.result(ir).ty(ir).rank(ir) != Some(sizes.len()) {
            let dropped = self
                .dropped_dims(ir)
                .ok_or_else(|| Error::unsupported("drops dimensions that cannot be told"))?;
            (sizes, strides) = (kept(&sizes, &dropped), kept(&strides, &dropped));
        }
        Datum::from(source.with_layout(offset, sizes, strides)).into()
    }
}

impl Evaluate for ReinterpretCastOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let [offsets, sizes, strides] = slice_lists(*self, ir, operands)?;
        ensure!(sizes.iter().all(|&size| size >= 0), "has a negative size in {sizes:?}");
        checked_view(*self, ir, operands[0].as_memref()?.with_layout(offsets[0], sizes, strides))
    }
}

impl Evaluate for ViewOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (element, sizes) = (
            self.result(ir).ty(ir).element_or_self(ir),
            result_sizes(*self, ir, operands, self.sizes(ir))?,
        );
        Datum::from(operands[0].as_memref()?.reinterpret(
            ir,
            element,
            operands[1].as_index()?,
            sizes,
        )?)
        .into()
    }
}

impl Evaluate for TransposeOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let source = operands[0].as_memref()?;
        let order = self.permutation(ir).results(ir).iter().filter_map(|result| result.as_dim(ir));
        let (sizes, strides) =
            order.map(|dimension| (source.sizes[dimension], source.strides[dimension])).unzip();
        Datum::from(source.with_layout(source.offset, sizes, strides)).into()
    }
}

impl Execute for ReshapeOp {
    fn execute(self, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        let (source, sizes) = (operands[0].as_memref()?, listed_sizes(&operands[1])?);
        let count = |sizes: &[i64]| {
            sizes.iter().try_fold(1, |count, &size| u64::try_from(size).ok()?.checked_mul(count))
        };
        ensure!(
            count(&sizes) == count(&source.sizes),
            "cannot give the shape {:?} the shape {sizes:?}",
            source.sizes
        );
        ensure!(
            has_layout(source, DYNAMIC, &MemRef::row_major_strides(&source.sizes)),
            "reshapes elements that are not contiguous"
        );
        let strides = MemRef::row_major_strides(&sizes);
        checked_view(*self, ir, source.with_layout(source.offset, sizes, strides))
    }
}

impl Evaluate for ExpandShapeOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (source, groups) = (operands[0].as_memref()?, self.groups(ir));
        let sizes = Operands::new(*self, ir, operands)
            .mixed(self.static_output_shape(ir), self.output_shape(ir))?;
        check_expansion(&source.sizes, &sizes, &groups)?;
        let mut strides = Dims::from_elem(1, sizes.len());
        for (group, &unit) in groups.groups().zip(&source.strides) {
            for (dimension, stride) in group.clone().zip(MemRef::row_major_strides(&sizes[group])) {
                strides[dimension] = stride.wrapping_mul(unit);
            }
        }
        checked_result(*self, ir, source.with_layout(source.offset, sizes, strides))
    }
}

impl Evaluate for CollapseShapeOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let (source, groups) = (operands[0].as_memref()?, self.groups(ir));
        let (mut strides, mut needed) = (Dims::new(), Dims::new());
        for group in groups.groups() {
            let innermost = group
                .clone()
                .rfind(|&dimension| source.sizes[dimension] != 1)
                .unwrap_or(group.start);
            let unit = source.strides[innermost];
            strides.push(unit);
            needed.extend(
                MemRef::row_major_strides(&source.sizes[group])
                    .into_iter()
                    .map(|stride| stride.wrapping_mul(unit)),
            );
        }
        ensure!(
            has_layout(source, DYNAMIC, &needed),
            "collapses dimensions that are not contiguous: their strides are {:?}",
            source.strides
        );
        checked_result(
            *self,
            ir,
            source.with_layout(source.offset, collapsed(&source.sizes, &groups), strides),
        )
    }
}
