//! The rules of ops that touch single elements.

use ods_runtime::prelude::*;

use super::{AtomicRMWOp, AtomicYieldOp, GenericAtomicRMWOp, LoadOp, PrefetchOp, StoreOp};
use crate::arith::AtomicRMWKind;
use crate::shared::sizes::{indexes, shape_of};

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> Result {
        let (expected, found) = (shape_of(ir, self.memref(ir)).len(), self.indices(ir).len());
        ensure!(
            expected == found,
            "incorrect number of indices for load, expected {expected} but got {found}"
        );
        Ok(())
    }
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            indexes(ir, self.memref(ir), self.indices(ir)),
            "store index operand count not equal to memref rank"
        );
        Ok(())
    }
}

impl Verify for PrefetchOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(indexes(ir, self.memref(ir), self.indices(ir)), "too few indices");
        Ok(())
    }
}

impl Verify for AtomicRMWOp {
    fn verify(self, ir: &Ir) -> Result {
        use AtomicRMWKind::*;
        ensure!(
            indexes(ir, self.memref(ir), self.indices(ir)),
            "expects the number of subscripts to be equal to memref rank"
        );
        let (kind, is_float) = (self.kind(ir), self.value(ir).ty(ir).is_float(ir));
        match kind {
            Addf | Maximumf | Minimumf | Mulf => {
                ensure!(is_float, "with kind '{kind}' expects a floating-point type");
            }
            Addi | Andi | Maxs | Maxu | Mins | Minu | Muli | Ori | Xori => {
                ensure!(!is_float, "with kind '{kind}' expects an integer type");
            }
            Assign | Maxnumf | Minnumf => {}
        }
        Ok(())
    }
}

impl VerifyRegions for GenericAtomicRMWOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let body = self.atomic_body(ir);
        let [current] = body.arguments(ir) else {
            bail!("expected single number of entry block arguments");
        };
        ensure!(
            current.ty(ir) == self.result(ir).ty(ir),
            "expected block argument of the same type result type"
        );
        match body.ops(ir).find(|op| !op.is_memory_effect_free(ir)) {
            Some(op) => Err(op.error(
                ir,
                "body of 'memref.generic_atomic_rmw' should contain only operations with no side effects",
            )),
            None => Ok(()),
        }
    }
}

impl Verify for AtomicYieldOp {
    fn verify(self, ir: &Ir) -> Result {
        let yielded = self.result(ir).ty(ir);
        let expected = self.parent_op(ir).and_then(|parent| parent.result_types(ir).next());
        match expected.filter(|&expected| expected != yielded) {
            Some(expected) => bail!(
                "types mismatch between yield op: '{}' and its parent: '{}'",
                yielded.display(ir),
                expected.display(ir)
            ),
            None => Ok(()),
        }
    }
}
