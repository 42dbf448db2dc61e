//! The verifiers of conversions.

use ods_runtime::prelude::*;

use super::memory::pointer_type;
use super::types::total_bits;
use super::{
    AddressingModel, BitcastOp, ConvertPtrToUOp, ConvertUToPtrOp, ModuleOp, PointerType,
    StorageClass,
};

pub(super) fn verify_resize(op: Op, ir: &Ir) -> Result {
    let [from, to] = [op.operand(ir, 0), op.result(ir, 0)].map(|value| value.ty(ir));
    ensure!(
        from.info(ir).is_some() == to.info(ir).is_some(),
        "incompatible operand and result types"
    );
    let [from, to] = [from, to].map(|ty| ty.element_or_self(ir));
    ensure!(
        from.bit_width(ir) != to.bit_width(ir),
        "expected the different bit widths for operand type and result type, but provided '{}' and '{}'",
        from.display(ir),
        to.display(ir)
    );
    Ok(())
}

impl Verify for BitcastOp {
    fn verify(self, ir: &Ir) -> Result {
        let (from, to) = (self.operand(ir).ty(ir), self.result(ir).ty(ir));
        ensure!(from != to, "result type must be different from operand type");
        match (total_bits(from, ir), total_bits(to, ir)) {
            (None, Some(_)) => {
                bail!("unhandled bit cast conversion from pointer type to non-pointer type")
            }
            (Some(_), None) => {
                bail!("unhandled bit cast conversion from non-pointer type to pointer type")
            }
            (Some(from), Some(to)) if from != to => {
                bail!("mismatch in result type bitwidth {to} and operand type bitwidth {from}")
            }
            _ => Ok(()),
        }
    }
}

impl Verify for ConvertPtrToUOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.result(ir).ty(ir).is_signless_integer(ir),
            "result must be a scalar type of unsigned integer"
        );
        ensure!(
            is_physical(*self, ir, pointer_type(self.pointer(ir), ir)?),
            "operand must be a physical pointer"
        );
        Ok(())
    }
}

impl Verify for ConvertUToPtrOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.operand(ir).ty(ir).is_signless_integer(ir),
            "operand must be a scalar type of unsigned integer"
        );
        ensure!(
            is_physical(*self, ir, pointer_type(self.result(ir), ir)?),
            "result must be a physical pointer"
        );
        Ok(())
    }
}

/// Whether the pointer may be an address, as far as the module around `op` tells.
fn is_physical(op: Op, ir: &Ir, pointer: PointerType) -> bool {
    match op.enclosing::<ModuleOp>(ir).map(|module| module.addressing_model(ir)) {
        Some(AddressingModel::Logical) => false,
        Some(AddressingModel::PhysicalStorageBuffer64) => {
            pointer.storage_class(ir) == StorageClass::PhysicalStorageBuffer
        }
        _ => true,
    }
}

pub(super) fn verify_to_generic(op: Op, ir: &Ir) -> Result {
    verify_generic_cast(ir, ("pointer", op.operand(ir, 0)), ("result", op.result(ir, 0)))
}

pub(super) fn verify_from_generic(op: Op, ir: &Ir) -> Result {
    verify_generic_cast(ir, ("result", op.result(ir, 0)), ("pointer", op.operand(ir, 0)))
}

fn verify_generic_cast(ir: &Ir, specific: (&str, Value), generic: (&str, Value)) -> Result {
    let (narrow, wide) = (pointer_type(specific.1, ir)?, pointer_type(generic.1, ir)?);
    ensure!(
        matches!(
            narrow.storage_class(ir),
            StorageClass::Workgroup | StorageClass::CrossWorkgroup | StorageClass::Function
        ),
        "{} must point to the Workgroup, CrossWorkgroup, or Function Storage Class",
        specific.0
    );
    ensure!(
        wide.storage_class(ir) == StorageClass::Generic,
        "{} type must be of storage class Generic",
        generic.0
    );
    ensure!(
        narrow.pointee(ir) == wide.pointee(ir),
        "pointer operand's pointee type must have the same as the op result type, but found '{}' vs '{}'",
        narrow.pointee(ir).display(ir),
        wide.pointee(ir).display(ir)
    );
    Ok(())
}
