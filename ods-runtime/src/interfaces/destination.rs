//! Ops whose results are new states of some of their operands.

use super::DynDestinationStyleOpInterface;
use crate::{BaseMemRefType, Ir, Result, TensorType, Value, ensure};

impl DynDestinationStyleOpInterface {
    /// The operands that the op updates.
    pub fn destinations(self, ir: &Ir) -> &[Value] {
        &self.operands(ir)[self.destination_operands(ir)]
    }

    /// The result that is the new state of the operand at `index`.
    pub fn tied_result(self, ir: &Ir, index: usize) -> Option<Value> {
        let destinations = self.destination_operands(ir);
        let position = destinations.contains(&index).then(|| index - destinations.start)?;
        self.results(ir).get(position).copied()
    }
}

/// Checks that the op has one result of the same type for each tensor that it updates.
pub(super) fn verify(op: DynDestinationStyleOpInterface, ir: &Ir) -> Result {
    let destinations = op.destination_operands(ir);
    let type_at = |index: usize| op.operand(ir, index).ty(ir);
    for index in destinations.clone() {
        let ty = type_at(index);
        ensure!(
            ty.is::<TensorType>(ir) || ty.is::<BaseMemRefType>(ir),
            "expected that operand #{index} is a tensor or a memref"
        );
    }
    let tensors = destinations.filter(|&index| type_at(index).is::<TensorType>(ir));
    let results = op.result_types(ir).filter(|ty| ty.is::<TensorType>(ir));
    let (expected, found) = (tensors.clone().count(), results.clone().count());
    ensure!(
        expected == found,
        "expected the number of tensor results ({found}) to be equal to the number of output tensors ({expected})"
    );
    for (index, result) in tensors.zip(op.result_types(ir)) {
        ensure!(
            type_at(index) == result,
            "expected type of operand #{index} ('{}') to match type of corresponding result ('{}')",
            type_at(index).display(ir),
            result.display(ir)
        );
    }
    Ok(())
}
