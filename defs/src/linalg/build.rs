//! Builds a `linalg.generic` from a closure.

use ods_runtime::affine::AffineMap;
use ods_runtime::{TensorType, prelude::*};

use super::{GenericOp, IteratorType, YieldOp};

impl GenericOp {
    /// An op whose `body` gets one element of each input and output, and gives the new element of
    /// each output. It has a result for each output that is a tensor.
    pub fn create<R: AsRef<[Value]>>(
        builder: &mut Builder<'_>,
        inputs: &[Value],
        outputs: &[Value],
        indexing_maps: &[AffineMap],
        iterator_types: &[IteratorType],
        body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<R>,
    ) -> Result<Self> {
        let results: Types =
            builder.types_of(outputs).filter(|ty| ty.is::<TensorType>(builder)).collect();
        let op = Self::build(&results, inputs, outputs, indexing_maps, iterator_types)
            .insert(builder)?;
        let elements: Types =
            op.operand_types(builder).map(|ty| ty.element_or_self(builder)).collect();
        builder.build_block(op.region(builder), &elements, |inside, elements| {
            let yielded = body(inside, elements)?;
            YieldOp::build(yielded.as_ref()).insert(inside)
        })?;
        Ok(op)
    }
}
