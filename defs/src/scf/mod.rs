//! The `scf` dialect: conditionals and loops as ops with regions.

mod build;
mod canonicalize;
mod conditionals;
mod directives;
mod for_loop;
mod forall;
#[rustfmt::skip]
mod generated;
mod meaning;
mod parallel;
mod while_loop;

pub use build::{Range, do_while, loop_nest, when};
pub use generated::*;
use ods_runtime::prelude::*;

/// The last op of a region of one block, if it is a `T`.
fn terminator<T: OpView>(region: Region, ir: &Ir) -> Option<T> {
    region.entry(ir)?.last_op(ir)?.cast(ir)
}

/// Checks that a loop nest's body starts with one `index` argument for each loop.
fn verify_induction_vars(arguments: &[Value], ir: &Ir) -> Result {
    ensure!(
        ir.types_of(arguments).all(|ty| ty == Type::INDEX),
        "expects arguments for the induction variable to be of index type"
    );
    Ok(())
}
