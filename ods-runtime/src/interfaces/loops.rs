//! The rule of `LoopLikeOpInterface`.

use super::DynLoopLikeOpInterface;
use crate::{Ir, Result, Value, ensure};

/// Checks that each loop-carried value has one type as it enters, goes round and leaves.
pub(super) fn verify(op: DynLoopLikeOpInterface, ir: &Ir) -> Result {
    let carried = op.iter_args(ir);
    let check = |noun: &str, values: &[Value]| {
        ensure!(
            values.len() == carried.len(),
            "different number of {noun}s and region iter_args: {} != {}",
            values.len(),
            carried.len()
        );
        for (index, (found, expected)) in ir.types_of(values).zip(ir.types_of(carried)).enumerate()
        {
            ensure!(
                found == expected,
                "{index}-th {noun} and {index}-th region iter_arg have different type: '{}' != '{}'",
                found.display(ir),
                expected.display(ir)
            );
        }
        Ok(())
    };
    check("init", &op.operands(ir)[op.init_operands(ir)])?;
    op.yielded_values(ir).map_or(Ok(()), |values| check("yielded value", values))?;
    op.loop_results(ir).map_or(Ok(()), |values| check("loop result", values))
}
