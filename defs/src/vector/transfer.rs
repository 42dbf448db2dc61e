//! `transfer_read` and `transfer_write`: their rules and effects.
//!
//! The permutation map sends the dimensions of the base to those of the vector, and a constant 0
//! in it is a broadcast. If the base holds vectors, those are the vector's last dimensions, and
//! the map leaves them out.

use ods_runtime::affine::AffineMap;
use ods_runtime::eval::Elements;
use ods_runtime::hooks::{MemoryEffects, Speculation};
use ods_runtime::prelude::*;
use ods_runtime::{
    AffineMapAttr, Effect, EffectKind, EffectList, MemRefType, RankedTensorType, SmallVec,
    VectorType,
};

use super::dims::{Dim, Dims, dims, row_bits, vector_type};
use super::memory::verify_index_count;
use super::{MaskableOpInterface, TransferReadOp, TransferWriteOp};

/// The map that the text leaves out: the vector lies along the last dimensions of the base.
/// There is none if the base has too few.
pub fn default_permutation_map(ctx: &Context, base: Type, vector: Type) -> Option<AffineMap> {
    let rank = base.rank(ctx)?;
    let mapped = dims(ctx, vector).len().saturating_sub(dims(ctx, base.element_type(ctx)?).len());
    (mapped <= rank).then(|| AffineMap::minor_identity(ctx, rank, mapped))
}

/// The type of a transfer's mask: the vector's dimensions in the base's order, without broadcasts.
pub fn transfer_mask_type(ctx: &Context, vector: Type, map: AffineMap) -> Type {
    let sources = map.results(ctx).iter().map(|result| result.as_dim(ctx));
    let mut lanes: SmallVec<[(usize, Dim); 4]> =
        sources.zip(dims(ctx, vector)).filter_map(|(source, dim)| Some((source?, dim))).collect();
    lanes.sort_by_key(|&(source, _)| source);
    let lanes: Dims = lanes.into_iter().map(|(_, dim)| dim).collect();
    vector_type(ctx, if lanes.is_empty() { &[Dim::ONE] } else { &lanes }, Type::I1)
}

pub(super) fn is_transferable(ctx: &Context, base: Type) -> bool {
    base.is::<MemRefType>(ctx) || base.is::<RankedTensorType>(ctx)
}

/// What reads and writes have in common.
pub(super) struct Transfer<'a> {
    pub op: Op,
    pub base: Value,
    pub indices: &'a [Value],
    pub vector: Type,
    pub map: AffineMap,
    pub mask: Option<Value>,
    pub in_bounds: &'a [Attr],
}

impl Transfer<'_> {
    fn verify(&self, ir: &Ir) -> Result {
        let (base, map) = (self.base.ty(ir), self.map);
        ensure!(is_transferable(ir, base), "requires source to be a memref or ranked tensor type");
        verify_index_count(ir, self.base, self.indices)?;
        ensure!(
            self.op.attr(ir, "masked").is_none(),
            "masked attribute has been removed. Use in_bounds instead."
        );
        self.verify_elements(ir, base.element_or_self(ir))?;
        ensure!(map.symbol_count(ir) == 0, "requires permutation_map without symbols");
        ensure!(
            base.rank(ir) == Some(map.dim_count(ir)),
            "requires a permutation_map with input dims of the same rank as the source type"
        );
        if let Some(mask) = self.mask {
            let expected = transfer_mask_type(ir, self.vector, map);
            ensure!(
                mask.ty(ir) == expected,
                "inferred mask type ('{}') and mask operand type ('{}') don't match",
                expected.display(ir),
                mask.ty(ir).display(ir)
            );
        }
        ensure!(
            self.in_bounds.len() == map.results(ir).len(),
            "expects the in_bounds attr of same rank as permutation_map results: {} vs inBounds of size: {}",
            AffineMapAttr::new(ir, map).display(ir),
            self.in_bounds.len()
        );
        verify_permutation(ir, map)
    }

    /// Checks that the vector is made of whole elements of the base.
    fn verify_elements(&self, ir: &Ir, element: Type) -> Result {
        let holds_vectors = element.is::<VectorType>(ir);
        if let (Some(row), Some(unit)) = (row_bits(ir, self.vector), row_bits(ir, element)) {
            ensure!(
                row.checked_rem(unit).unwrap_or(row) == 0,
                "requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the {}",
                if holds_vectors {
                    "minor 1-D vector of the source"
                } else {
                    "source element type"
                }
            );
        }
        let Some(mapped) = dims(ir, self.vector).len().checked_sub(dims(ir, element).len()) else {
            bail!("requires source vector element and vector result ranks to match.");
        };
        ensure!(
            self.map.results(ir).len() == mapped,
            "requires a permutation_map with result dims of the same rank as the vector type"
        );
        ensure!(
            !holds_vectors || self.mask.is_none(),
            "does not support masks with vector element type"
        );
        Ok(())
    }

    fn effects(&self, ir: &Ir, kind: EffectKind) -> EffectList {
        let is_memref = self.base.ty(ir).is::<MemRefType>(ir);
        is_memref.then(|| Effect::on(kind, self.base)).into_iter().collect()
    }
}

fn verify_permutation(ctx: &Context, map: AffineMap) -> Result {
    let mut seen: SmallVec<[bool; 8]> = smallvec![false; map.dim_count(ctx)];
    for result in map.results(ctx).iter().filter(|result| result.as_constant(ctx) != Some(0)) {
        let Some(seen) = result.as_dim(ctx).and_then(|dim| seen.get_mut(dim)) else {
            bail!(
                "requires a projected permutation_map (each result is one dim or the constant zero)"
            );
        };
        ensure!(
            !std::mem::replace(seen, true),
            "requires a permutation_map that is a permutation (found one dim used more than once)"
        );
    }
    Ok(())
}

impl TransferReadOp {
    pub(super) fn transfer(self, ir: &Ir) -> Transfer<'_> {
        Transfer {
            op: *self,
            base: self.base(ir),
            indices: self.indices(ir),
            vector: self.vector(ir).ty(ir),
            map: self.permutation_map(ir),
            mask: self.mask(ir),
            in_bounds: self.in_bounds_attr(ir).as_array(ir).unwrap_or_default(),
        }
    }
}

impl Verify for TransferReadOp {
    fn verify(self, ir: &Ir) -> Result {
        self.transfer(ir).verify(ir)?;
        let (padding, element) =
            (self.padding(ir).ty(ir), self.base(ir).ty(ir).element_or_self(ir));
        if element.is::<VectorType>(ir) {
            ensure!(padding == element, "requires source element type and padding type to match.");
        } else {
            ensure!(padding.is_vector_element(ir), "requires valid padding vector elemental type");
            ensure!(
                padding == element,
                "requires formal padding and source of the same elemental type"
            );
        }
        Ok(())
    }
}

impl MaskableOpInterface for TransferReadOp {
    fn run_masked(self, ir: &Ir, operands: &[Datum], mask: Option<&Elements>) -> Evaluated {
        super::meaning::transfer_read(self, ir, operands, mask)
    }

    fn expected_mask_type(self, ir: &Ir) -> Type {
        transfer_mask_type(ir, self.vector(ir).ty(ir), self.permutation_map(ir))
    }

    fn supports_passthru(self, _: &Ir) -> bool {
        true
    }
}

impl MemoryEffects for TransferReadOp {
    fn effects(self, ir: &Ir) -> EffectList {
        self.transfer(ir).effects(ir, EffectKind::Read)
    }
}

impl Speculation for TransferReadOp {
    fn is_speculatable(self, ir: &Ir) -> bool {
        self.base(ir).ty(ir).is::<RankedTensorType>(ir)
    }
}

impl TransferWriteOp {
    pub(super) fn transfer(self, ir: &Ir) -> Transfer<'_> {
        Transfer {
            op: *self,
            base: self.base(ir),
            indices: self.indices(ir),
            vector: self.value_to_store(ir).ty(ir),
            map: self.permutation_map(ir),
            mask: self.mask(ir),
            in_bounds: self.in_bounds_attr(ir).as_array(ir).unwrap_or_default(),
        }
    }
}

impl Verify for TransferWriteOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.permutation_map(ir).broadcast_results(ir).is_empty(),
            "should not have broadcast dimensions"
        );
        self.transfer(ir).verify(ir)
    }
}

impl MaskableOpInterface for TransferWriteOp {
    fn run_masked(self, ir: &Ir, operands: &[Datum], mask: Option<&Elements>) -> Evaluated {
        super::meaning::transfer_write(self, ir, operands, mask)
    }

    fn expected_mask_type(self, ir: &Ir) -> Type {
        transfer_mask_type(ir, self.value_to_store(ir).ty(ir), self.permutation_map(ir))
    }
}

impl MemoryEffects for TransferWriteOp {
    fn effects(self, ir: &Ir) -> EffectList {
        self.transfer(ir).effects(ir, EffectKind::Write)
    }
}

impl Speculation for TransferWriteOp {
    fn is_speculatable(self, ir: &Ir) -> bool {
        self.base(ir).ty(ir).is::<RankedTensorType>(ir)
    }
}
