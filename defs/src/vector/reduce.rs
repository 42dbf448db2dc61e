//! The rules of ops that combine the elements of one vector.

use ods_runtime::eval::Elements;
use ods_runtime::prelude::*;

use super::dims::{Dims, dims_of, element_of, lanes_of, vector_or_scalar};
use super::{CombiningKind, MaskableOpInterface, MultiDimReductionOp, ReductionOp, ScanOp};
use crate::shared::sizes::shape_of;

impl CombiningKind {
    /// Whether scalars of type `ty` can be combined in this way.
    pub fn supports(self, ctx: &Context, ty: Type) -> bool {
        match self {
            Self::Add | Self::Mul => ty.is_int_or_index_or_float(ctx),
            Self::Minnumf | Self::Maxnumf | Self::Minimumf | Self::Maximumf => ty.is_float(ctx),
            Self::Minui
            | Self::Minsi
            | Self::Maxui
            | Self::Maxsi
            | Self::And
            | Self::Or
            | Self::Xor => ty.is_int_or_index(ctx),
        }
    }

    fn verify_reduces(self, ctx: &Context, ty: Type) -> Result {
        ensure!(
            self.supports(ctx, ty),
            "unsupported reduction type '{}' for kind '{self}'",
            ty.display(ctx)
        );
        Ok(())
    }
}

impl Verify for ReductionOp {
    fn verify(self, ir: &Ir) -> Result {
        let rank = shape_of(ir, self.vector(ir)).len();
        ensure!(rank <= 1, "unsupported reduction rank: {rank}");
        self.kind(ir).verify_reduces(ir, self.dest(ir).ty(ir))
    }
}

impl MaskableOpInterface for ReductionOp {
    fn run_masked(self, ir: &Ir, operands: &[Datum], mask: Option<&Elements>) -> Evaluated {
        super::meaning::reduction(self, ir, operands, mask)
    }

    fn expected_mask_type(self, ir: &Ir) -> Type {
        lanes_of(ir, self.vector(ir))
    }
}

impl Verify for MultiDimReductionOp {
    fn verify(self, ir: &Ir) -> Result {
        let source = self.source(ir);
        let mut dims: Vec<_> = dims_of(ir, source).into_iter().map(Some).collect();
        for &reduced in self.reduction_dims(ir) {
            let Some(dim) = usize::try_from(reduced).ok().and_then(|index| dims.get_mut(index))
            else {
                bail!("reduction dimension {reduced} is out of range");
            };
            *dim = None;
        }
        let kept: Dims = dims.into_iter().flatten().collect();
        let dest = self.dest(ir).ty(ir);
        ensure!(
            dest == vector_or_scalar(ir, &kept, element_of(ir, source)),
            "destination type '{}' is incompatible with source type '{}'",
            dest.display(ir),
            source.ty(ir).display(ir)
        );
        Ok(())
    }
}

impl MaskableOpInterface for MultiDimReductionOp {
    fn run_masked(self, ir: &Ir, operands: &[Datum], mask: Option<&Elements>) -> Evaluated {
        super::meaning::multi_reduction(self, ir, operands, mask)
    }

    fn expected_mask_type(self, ir: &Ir) -> Type {
        lanes_of(ir, self.source(ir))
    }
}

impl Verify for ScanOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, initial) =
            (shape_of(ir, self.source(ir)), shape_of(ir, self.initial_value(ir)));
        let (rank, scanned) = (source.len(), self.reduction_dim(ir));
        let Some(index) = usize::try_from(scanned).ok().filter(|&index| index < rank) else {
            bail!("reduction dimension {scanned} has to be less than {rank}, and not negative");
        };
        ensure!(
            initial.len() == rank - 1,
            "initial value rank {} has to be equal to {}",
            initial.len(),
            rank - 1
        );
        ensure!(
            initial.split_at(index) == (&source[..index], &source[index + 1..]),
            "incompatible input/initial value shapes"
        );
        self.kind(ir).verify_reduces(ir, element_of(ir, self.dest(ir)))
    }
}
