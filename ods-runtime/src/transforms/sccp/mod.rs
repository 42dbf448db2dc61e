//! Sparse conditional constant propagation: it takes code for dead and values for constant until
//! it finds otherwise, and then replaces the values that are still constant.

mod solver;

use self::solver::Solver;
use super::Sccp;
use crate::prelude::*;
use crate::rewrite::merge_constants;

impl Run for Sccp {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let solution = Solver::solve(root, ir);
        let (mut constants, mut emptied) = (Vec::new(), Vec::new());
        for op in root.walk(ir) {
            let is_known = |value: &Value| solution.constant(*value).is_some();
            if op.has_trait(ir, Traits::CONSTANT_LIKE) {
                emptied.push(op);
            } else if op != root && op.results(ir).iter().any(is_known) {
                constants
                    .extend(op.results(ir).iter().map(|&result| (result, InsertPoint::Before(op))));
                emptied.push(op);
            }
            for &block in op.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
                let known = block.arguments(ir).iter().filter(|argument| is_known(argument));
                constants.extend(known.map(|&argument| (argument, InsertPoint::Start(block))));
            }
        }
        for (value, point) in constants {
            if let Some((constant, origin)) =
                solution.constant(value).filter(|_| value.has_uses(ir))
            {
                let (ty, builder) = (value.ty(ir), &mut Builder::at(ir, point));
                builder.use_location(value.location(builder));
                if let Some(built) = builder.materialize_constant(origin, constant, ty) {
                    builder.replace_all_uses(value, built);
                }
            }
        }
        for op in emptied.into_iter().rev() {
            if op.is_trivially_dead(ir) {
                ir.erase(op);
            }
        }
        merge_constants(ir, root);
        Ok(())
    }
}
