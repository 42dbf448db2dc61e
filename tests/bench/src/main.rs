//! `ods-bench build|rewrite COUNT` does what `build_ir.cpp` does with MLIR.
//!
//! It builds a function of `COUNT` subtractions and products, and may turn each product into a sum.

use ods_defs::arith::{AddIOp, MulIOp, SubIOp};
use ods_defs::func::{FuncOp, ReturnOp};
use ods_runtime::FunctionType;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::Patterns;

fn main() -> Result {
    let arguments: Vec<String> = std::env::args().collect();
    let (Some(job), Some(Ok(count))) =
        (arguments.get(1), arguments.get(2).map(|count| count.parse()))
    else {
        bail!("usage: ods-bench build|rewrite COUNT");
    };
    let mut ir = Ir::new(Context::new());
    let function = build(&mut Builder::new(&mut ir), count)?;
    if job == "rewrite" {
        let mut patterns = Patterns::new();
        patterns.add(|product: MulIOp, rewriter| {
            let sum =
                AddIOp::build(product.lhs(rewriter), product.rhs(rewriter)).value(rewriter)?;
            rewriter.replace_op(product, &[sum]);
            Ok(())
        });
        patterns.apply_greedily(&mut ir, function)?;
        ensure!(!function.walk(&ir).any(|op| op.is::<MulIOp>(&ir)), "a product is left");
    }
    ensure!(function.walk(&ir).count() == count + 2, "ops were lost");
    ods_runtime::verify(&ir, function)
}

fn build(builder: &mut Builder<'_>, count: usize) -> Result<Op> {
    let inputs = [Type::I32; 3];
    let signature = FunctionType::new(builder, &inputs, &[Type::I32]);
    let function = FuncOp::build("chain", signature).insert(builder)?;
    let entry = builder.add_block(function.body(builder), &inputs);
    builder.move_to(InsertPoint::End(entry));
    let [mut value, step, factor] = [0, 1, 2].map(|index| entry.argument(builder, index));
    for _ in 0..count / 2 {
        let difference = SubIOp::build(value, step).value(builder)?;
        value = MulIOp::build(difference, factor).value(builder)?;
    }
    ReturnOp::build(&[value]).insert(builder)?;
    Ok(*function)
}
