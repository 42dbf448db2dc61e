//! The rules of reductions over invocations.

use ods_runtime::prelude::*;

use super::{AllReduceOp, AllReduceOperation, SubgroupReduceOp, YieldOp};

fn verify_operation(operation: AllReduceOperation, ty: Type, ctx: &Context) -> Result {
    use AllReduceOperation::{Add, Maximumf, Maxnumf, Minimumf, Minnumf, Mul};
    let is_float = ty.element_or_self(ctx).is_float(ctx);
    let fits = match operation {
        Add | Mul => true,
        Maximumf | Maxnumf | Minimumf | Minnumf => is_float,
        _ => !is_float,
    };
    ensure!(
        fits,
        "`{operation}` reduction operation is not compatible with type '{}'",
        ty.display(ctx)
    );
    Ok(())
}

impl VerifyRegions for AllReduceOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let (body, ty) = (self.body(ir), self.value(ir).ty(ir));
        ensure!(
            body.is_empty(ir) == self.op(ir).is_some(),
            "expected either an op attribute or a non-empty body"
        );
        if let Some(operation) = self.op(ir) {
            return verify_operation(operation, ty, ir);
        }
        ensure!(body.arguments(ir).len() == 2, "expected two region arguments");
        ensure!(ir.types_of(body.arguments(ir)).eq([ty, ty]), "incorrect region argument type");
        let mut yields = body.ops(ir).filter(|op| op.is::<YieldOp>(ir)).peekable();
        ensure!(yields.peek().is_some(), "expected gpu.yield op in region");
        for end in yields {
            ensure!(end.operands(ir).len() == 1, "expected one gpu.yield operand");
            ensure!(end.operand_types(ir).eq([ty]), "incorrect gpu.yield type");
        }
        Ok(())
    }
}

impl Verify for SubgroupReduceOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_operation(self.op(ir), self.value(ir).ty(ir), ir)?;
        let (size, stride) = (self.cluster_size(ir), self.cluster_stride(ir));
        if let Some(size) = size {
            ensure!(size.count_ones() == 1, "cluster size {size} is not a power of two");
        }
        ensure!(
            stride == 1 || size.is_some(),
            "cluster stride can only be specified if cluster size is specified"
        );
        ensure!(stride.count_ones() == 1, "cluster stride {stride} is not a power of two");
        Ok(())
    }
}
