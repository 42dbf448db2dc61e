//! The hooks of the dialect's ops.

use ods_runtime::hooks::MemoryEffects;
use ods_runtime::prelude::*;
use ods_runtime::{BaseMemRefType, Effect, EffectKind, EffectList, TensorType, shape};

use super::{
    AllocTensorOp, BufferizationDialect, DeallocOp, Hooks, MaterializeInDestinationOp, ToBufferOp,
    ToTensorOp, contents_type, verify_holds,
};
use crate::shared::sizes::verify_dynamic_sizes;

impl Hooks for BufferizationDialect {
    fn parse_contents_type(parser: &mut OpParser<'_>, buffer: Type) -> Result<Type> {
        if parser.eat_keyword("to") {
            return parser.ty();
        }
        contents_type(parser.context(), buffer)
            .ok_or_else(|| parser.error("expected 'to' and a tensor type"))
    }

    fn print_contents_type(printer: &mut OpPrinter<'_>, _: Op, _: Type, contents: Type) {
        printer.write("to ");
        printer.ty(contents);
    }
}

fn verify_pair(ir: &Ir, buffer: Value, tensor: Value) -> Result {
    verify_holds(ir, buffer.ty(ir), tensor.ty(ir)).map_err(|cause| {
        Error::new(format!(
            "failed to verify that specified tensor and buffer types match: {cause}"
        ))
    })
}

impl Verify for ToTensorOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_pair(ir, self.buffer(ir), self.result(ir))
    }
}

impl Verify for ToBufferOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_pair(ir, self.buffer(ir), self.tensor(ir))
    }
}

impl Fold for ToBufferOp {
    fn fold(self, ir: &mut Ir, _: &[Option<Attr>]) -> Folded {
        let origin = self.tensor(ir).defined_by::<ToTensorOp>(ir).map(|op| op.buffer(ir));
        origin.filter(|origin| origin.ty(ir) == self.buffer(ir).ty(ir)).into()
    }
}

impl Verify for AllocTensorOp {
    fn verify(self, ir: &Ir) -> Result {
        if self.copy(ir).is_none() {
            return verify_dynamic_sizes(ir, self.result(ir).ty(ir), self.dynamic_sizes(ir));
        }
        ensure!(
            self.dynamic_sizes(ir).is_empty(),
            "dynamic sizes not needed when copying a tensor"
        );
        Ok(())
    }
}

impl MaterializeInDestinationOp {
    fn writes_memref(self, ir: &Ir) -> bool {
        self.dest(ir).ty(ir).is::<BaseMemRefType>(ir)
    }
}

impl Verify for MaterializeInDestinationOp {
    fn verify(self, ir: &Ir) -> Result {
        let (dest, is_memref) = (self.dest(ir).ty(ir), self.writes_memref(ir));
        ensure!(is_memref || dest.is::<TensorType>(ir), "'dest' must be a tensor or a memref");
        match self.result(ir) {
            None => ensure!(is_memref, "tensor 'dest' implies exactly one tensor result"),
            Some(_) if is_memref => bail!("memref 'dest' implies zero results"),
            Some(result) => ensure!(result.ty(ir) == dest, "result and 'dest' types must match"),
        }
        ensure!(
            is_memref || !self.restrict(ir),
            "'restrict' is valid only for memref destinations"
        );
        ensure!(
            is_memref == self.writable(ir),
            "'writable' must be specified if and only if the destination is of memref type"
        );
        match (self.source(ir).ty(ir).shape(ir), dest.shape(ir)) {
            (None, None) => {}
            (Some(source), Some(dest)) if source.len() != dest.len() => {
                bail!("rank mismatch between source and destination shape")
            }
            (source, dest) => ensure!(
                source.zip(dest).is_some_and(|(source, dest)| shape::compatible(source, dest)),
                "source/destination shapes are incompatible"
            ),
        }
        Ok(())
    }
}

impl MemoryEffects for MaterializeInDestinationOp {
    fn effects(self, ir: &Ir) -> EffectList {
        self.writes_memref(ir)
            .then(|| Effect::on(EffectKind::Write, self.dest(ir)))
            .into_iter()
            .collect()
    }
}

impl InferResultTypes for DeallocOp {
    fn infer_result_types(self, ir: &Ir) -> Result<Types> {
        Ok(smallvec![Type::I1; self.retained(ir).len()])
    }
}

impl Verify for DeallocOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.memrefs(ir).len() == self.conditions(ir).len(),
            "must have the same number of conditions as memrefs to deallocate"
        );
        ensure!(
            self.retained(ir).len() == self.updated_conditions(ir).len(),
            "must have the same number of updated conditions (results) as retained operands"
        );
        Ok(())
    }
}
