//! The hooks of the ops that reach into a composite through a pointer.

use ods_runtime::prelude::*;

use super::composite::{checked_part, verify_result_type};
use super::memory::pointer_type;
use super::{ArrayLengthOp, ConstantOp, PointerType, RuntimeArrayType, StructType};

impl Verify for ArrayLengthOp {
    fn verify(self, ir: &Ir) -> Result {
        let pointee = pointer_type(self.structure(ir), ir)?.pointee(ir);
        let members = pointee.cast::<StructType>(ir).map_or(&[][..], |ty| ty.members(ir));
        ensure!(
            members.last().is_some_and(|last| last.ty.is::<RuntimeArrayType>(ir)),
            "expected a pointer to a struct that ends in a runtime array"
        );
        ensure!(
            usize::try_from(self.member(ir)) == Ok(members.len() - 1),
            "expected the index of the last member, {}",
            members.len() - 1
        );
        Ok(())
    }
}

impl PointerType {
    /// The type of an access chain from such a pointer through `indices`.
    ///
    /// # Errors
    /// An index goes into what is no composite, or does not name a member of a struct.
    pub fn chained(self, ir: &Ir, indices: &[Value]) -> Result<Self> {
        let pointee = indices.iter().try_fold(self.pointee(ir), |ty, &index| {
            if ty.is::<StructType>(ir) {
                let Some(member) = ConstantOp::int_of(index, ir) else {
                    bail!(
                        "index must be an integer spirv.Constant to access element of spirv.struct"
                    );
                };
                return checked_part(ty, member, ir);
            }
            checked_part(ty, 0, ir)
        })?;
        Ok(Self::new(ir, pointee, self.storage_class(ir)))
    }
}

fn chain_type(op: Op, ir: &Ir) -> Result<Type> {
    let indices = op.operand_group(ir, op.info(ir).operands.len() - 1);
    Ok(*pointer_type(op.operand(ir, 0), ir)?.chained(ir, indices)?)
}

pub(super) fn infer_chain(op: Op, ir: &Ir) -> Result<Types> {
    Ok(smallvec![chain_type(op, ir)?])
}

pub(super) fn verify_chain(op: Op, ir: &Ir) -> Result {
    verify_result_type(op.result(ir, 0), chain_type(op, ir)?, ir)
}
