//! The rules of ops that load and store vectors without a permutation map.

use ods_runtime::eval::Elements;
use ods_runtime::prelude::*;
use ods_runtime::{MemRefType, VectorType};

use super::dims::{Dim, dims_of, element_of, lanes_of};
use super::{
    CompressStoreOp, ExpandLoadOp, GatherOp, LoadOp, MaskableOpInterface, MaskedLoadOp,
    MaskedStoreOp, ScatterOp, StoreOp, TypeCastOp,
};
use crate::shared::sizes::shape_of;

/// A vector that is moved to or from `base`, starting at `indices`.
struct Access<'a> {
    ir: &'a Ir,
    base: Value,
    indices: &'a [Value],
    vector: Value,
    /// What messages call the vector.
    role: &'static str,
}

impl<'a> Access<'a> {
    fn read(ir: &'a Ir, base: Value, indices: &'a [Value], vector: Value) -> Self {
        Self { ir, base, indices, vector, role: "result" }
    }

    fn write(ir: &'a Ir, base: Value, indices: &'a [Value], vector: Value) -> Self {
        Self { ir, base, indices, vector, role: "valueToStore" }
    }

    fn verify_start(&self) -> Result {
        let Self { ir, role, .. } = *self;
        ensure!(
            element_of(ir, self.base) == element_of(ir, self.vector),
            "base and {role} element type should match"
        );
        verify_index_count(ir, self.base, self.indices)
    }

    /// Checks `load` and `store`, which also work on memrefs of vectors.
    fn verify_unmasked(&self, too_low: &str, other_elements: &str) -> Result {
        let Self { ir, role, .. } = *self;
        let dims = dims_of(ir, self.vector);
        let has_unit_stride = || {
            self.base.ty(ir).cast::<MemRefType>(ir).is_some_and(|ty| ty.is_last_dim_unit_stride(ir))
        };
        ensure!(
            dims.iter().all(|&dim| dim == Dim::ONE) || has_unit_stride(),
            "most minor memref dim must have unit stride"
        );
        ensure!(shape_of(ir, self.base).len() >= dims.len(), "{too_low}");
        let element = element_of(ir, self.base);
        if element.is::<VectorType>(ir) {
            ensure!(
                element == self.vector.ty(ir),
                "base memref and {role} vector types should match"
            );
        } else {
            ensure!(element == element_of(ir, self.vector), "{other_elements}");
        }
        verify_index_count(ir, self.base, self.indices)
    }

    fn verify_masked(&self, mask: Value) -> Result {
        let Self { ir, role, .. } = *self;
        self.verify_start()?;
        ensure!(
            shape_of(ir, mask) == shape_of(ir, self.vector),
            "expected {role} shape to match mask shape"
        );
        Ok(())
    }

    /// Checks `expandload` and `compressstore`, whose masks only switch whole rows.
    fn verify_packed(&self, mask: Value) -> Result {
        let Self { ir, role, .. } = *self;
        self.verify_start()?;
        ensure!(
            shape_of(ir, mask).first() == shape_of(ir, self.vector).first(),
            "expected {role} dim to match mask dim"
        );
        Ok(())
    }

    fn verify_indirect(&self, lanes: Value, mask: Value) -> Result {
        let Self { ir, role, .. } = *self;
        ensure!(
            self.base.ty(ir).has_rank(ir),
            "requires base to be a memref or ranked tensor type"
        );
        self.verify_start()?;
        for (name, other) in [("indices", lanes), ("mask", mask)] {
            ensure!(
                shape_of(ir, other) == shape_of(ir, self.vector),
                "expected {role} dim to match {name} dim"
            );
        }
        Ok(())
    }
}

pub(super) fn verify_index_count(ir: &Ir, base: Value, indices: &[Value]) -> Result {
    let rank = shape_of(ir, base).len();
    ensure!(indices.len() == rank, "requires {rank} indices");
    Ok(())
}

fn verify_pass_thru(ir: &Ir, pass_thru: Value, result: Value) -> Result {
    ensure!(pass_thru.ty(ir) == result.ty(ir), "expected pass_thru of same type as result type");
    Ok(())
}

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result {
        Access::read(ir, self.base(ir), self.indices(ir), self.result(ir)).verify_unmasked(
            "destination memref has lower rank than the result vector",
            "base and result element types should match",
        )
    }
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result {
        Access::write(ir, self.base(ir), self.indices(ir), self.value_to_store(ir)).verify_unmasked(
            "source memref has lower rank than the vector to store",
            "base and valueToStore element type should match",
        )
    }
}

impl Verify for MaskedLoadOp {
    fn verify(self, ir: &Ir) -> Result {
        Access::read(ir, self.base(ir), self.indices(ir), self.result(ir))
            .verify_masked(self.mask(ir))?;
        verify_pass_thru(ir, self.pass_thru(ir), self.result(ir))
    }
}

impl Verify for MaskedStoreOp {
    fn verify(self, ir: &Ir) -> Result {
        Access::write(ir, self.base(ir), self.indices(ir), self.value_to_store(ir))
            .verify_masked(self.mask(ir))
    }
}

impl Verify for ExpandLoadOp {
    fn verify(self, ir: &Ir) -> Result {
        Access::read(ir, self.base(ir), self.indices(ir), self.result(ir))
            .verify_packed(self.mask(ir))?;
        verify_pass_thru(ir, self.pass_thru(ir), self.result(ir))
    }
}

impl Verify for CompressStoreOp {
    fn verify(self, ir: &Ir) -> Result {
        Access::write(ir, self.base(ir), self.indices(ir), self.value_to_store(ir))
            .verify_packed(self.mask(ir))
    }
}

impl Verify for GatherOp {
    fn verify(self, ir: &Ir) -> Result {
        Access::read(ir, self.base(ir), self.offsets(ir), self.result(ir))
            .verify_indirect(self.indices(ir), self.mask(ir))?;
        verify_pass_thru(ir, self.pass_thru(ir), self.result(ir))
    }
}

impl MaskableOpInterface for GatherOp {
    fn run_masked(self, ir: &Ir, operands: &[Datum], mask: Option<&Elements>) -> Evaluated {
        super::meaning::gather(self, ir, operands, mask)
    }

    fn expected_mask_type(self, ir: &Ir) -> Type {
        lanes_of(ir, self.indices(ir))
    }

    fn supports_passthru(self, _: &Ir) -> bool {
        true
    }
}

impl Verify for ScatterOp {
    fn verify(self, ir: &Ir) -> Result {
        Access::write(ir, self.base(ir), self.offsets(ir), self.value_to_store(ir))
            .verify_indirect(self.indices(ir), self.mask(ir))
    }
}

impl Verify for TypeCastOp {
    fn verify(self, ir: &Ir) -> Result {
        let plain = |value: Value, role: &str| match value.ty(ir).cast::<MemRefType>(ir) {
            Some(ty) if ty.canonicalize_strided_layout(ir).has_identity_layout(ir) => Ok(ty),
            _ => bail!("expects {role} to be a memref with identity layout"),
        };
        let (from, to) = (plain(self.memref(ir), "operand")?, plain(self.result(ir), "result")?);
        ensure!(
            from.memory_space(ir) == to.memory_space(ir),
            "expects result in same memory space"
        );
        let scalar = |ty: MemRefType| ty.element_type(ir).element_or_self(ir);
        ensure!(
            scalar(from) == scalar(to),
            "expects result and operand with same underlying scalar type: '{}'",
            to.display(ir)
        );
        let sizes = |ty: MemRefType| {
            ty.shape(ir).iter().chain(ty.element_type(ir).shape(ir).unwrap_or_default())
        };
        ensure!(
            sizes(from).eq(sizes(to)),
            "expects concatenated result and operand shapes to be equal: '{}'",
            to.display(ir)
        );
        Ok(())
    }
}
