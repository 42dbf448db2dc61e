//! Builds a function and prints it.

use ods_defs::func::{FuncOp, ReturnOp};
use ods_runtime::FunctionType;
use ods_runtime::prelude::*;
use toy::{ConstOp, MulOp, Round};

fn main() -> Result {
    let mut ir = Ir::new(Context::new());
    let mut b = Builder::new(&mut ir);

    let signature = FunctionType::new(&b, &[Type::F64], &[Type::F64]);
    let function = FuncOp::build("double", signature).insert(&mut b)?;
    let entry = b.add_block(function.body(&b), &[Type::F64]);
    b.move_to(InsertPoint::End(entry));

    let x = entry.argument(&b, 0);
    let two = ConstOp::build(2.0).value(&mut b)?;
    let mul = MulOp::build(x, two).round(Round::Nearest).insert(&mut b)?;
    ReturnOp::build(&[mul.product(&b)]).insert(&mut b)?;

    ods_runtime::verify(&ir, *function)?;
    println!("{}", function.display(&ir));
    Ok(())
}
