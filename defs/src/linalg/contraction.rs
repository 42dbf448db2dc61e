//! The rules of the ops that sum products.

use ods_runtime::affine::AffineMap;
use ods_runtime::{OpInfo, prelude::*};

use super::named::{default_nest, loop_nest};
use super::operands::is_array;
use super::{ContractOp, structured};
use crate::{arith, complex};

/// The ops that multiply, each with the op that adds its results.
const RINGS: [(&OpInfo, &OpInfo); 4] = [
    (arith::MulFOp::INFO, arith::AddFOp::INFO),
    (arith::MulIOp::INFO, arith::AddIOp::INFO),
    (arith::AndIOp::INFO, arith::OrIOp::INFO),
    (complex::MulOp::INFO, complex::AddOp::INFO),
];

/// Checks that the op adds the product of its two inputs to its init.
pub(super) fn verify_body(op: Op, ir: &Ir) -> Result {
    let view = structured::view(op, ir);
    ensure!(
        view.inputs(ir).len() == 2 && view.inits(ir).len() == 1,
        "expected op with 2 inputs and 1 output"
    );
    ensure!(
        view.loop_nest(ir).indexing_maps().iter().all(|map| map.is_projected_permutation(ir)),
        "expected indexing maps to be projected permutations"
    );
    ensure!(
        is_sum_of_products(op.region(ir, 0), ir).unwrap_or(false),
        "expected add/mul op in the body"
    );
    Ok(())
}

fn is_sum_of_products(body: Region, ir: &Ir) -> Option<bool> {
    let block = body.entry(ir)?;
    let &[lhs, rhs, init] = block.arguments(ir) else {
        return None;
    };
    let (sum, terms) = binary(ir, block, *block.last_op(ir)?.operands(ir).first()?)?;
    let term = match terms {
        [first, term] | [term, first] if first == init => term,
        _ => return None,
    };
    let (product, factors) = binary(ir, block, term)?;
    Some(RINGS.contains(&(product, sum)) && (factors == [lhs, rhs] || factors == [rhs, lhs]))
}

/// The op of two operands that gives `value`, and those operands, all seen through casts.
fn binary(ir: &Ir, body: Block, value: Value) -> Option<(&'static OpInfo, [Value; 2])> {
    let op = before_casts(ir, body, value).defining_op(ir)?;
    let operands: [Value; 2] = op.operands(ir).try_into().ok()?;
    Some((op.info(ir), operands.map(|operand| before_casts(ir, body, operand))))
}

/// Goes back through the ops of one operand and no effects in `body`. Outside it they may be a ring.
fn before_casts(ir: &Ir, body: Block, mut value: Value) -> Value {
    while let Some(op) = value.defining_op(ir)
        && op.parent_block(ir) == Some(body)
        && let &[source] = op.operands(ir)
        && op.is_memory_effect_free(ir)
    {
        value = source;
    }
    value
}

/// The loops that index each operand in the op's own maps and in its formula; `None` if they agree.
fn departures(op: Op, ir: &Ir) -> Result<Option<Vec<[Vec<usize>; 2]>>> {
    let (own, default) = (loop_nest(op, ir), default_nest(op, ir));
    if own.indexing_maps_attr() == default.indexing_maps_attr() {
        return Ok(None);
    }
    own.verify_count(op.operands(ir))?;
    let loops = |map: &AffineMap| {
        map.dim_positions(ir).ok_or_else(|| Error::new("Unexpected dim expression in map result."))
    };
    let pairs = own.indexing_maps().iter().zip(default.indexing_maps());
    pairs.map(|(own, default)| Ok([loops(own)?, loops(default)?])).collect::<Result<_>>().map(Some)
}

fn is_subset(own: &[usize], default: &[usize]) -> bool {
    own.iter().all(|position| default.contains(position))
}

/// An input may be transposed, or broadcast from the dimension that is summed over.
pub(super) fn verify_matmul(op: Op, ir: &Ir) -> Result {
    for [own, default] in departures(op, ir)?.iter().flatten().take(2) {
        ensure!(is_subset(own, default), "Unexpected dim expression in map result.");
        ensure!(
            own.len() >= default.len() || own == &[2],
            "Invalid broadcast requested, should be (d2)."
        );
    }
    Ok(())
}

/// As for `matmul`, but the batch stays outermost and the init keeps its map.
pub(super) fn verify_batch_matmul(op: Op, ir: &Ir) -> Result {
    let Some(operands) = departures(op, ir)? else {
        return Ok(());
    };
    let [lhs, rhs, [own, default]] = &operands[..] else {
        bail!("Indexing_map attribute must have 3 affine maps.");
    };
    for [own, default] in [lhs, rhs] {
        ensure!(
            is_subset(own, default),
            "Unexpected result dim expression (outside the set of default result dims)."
        );
        match own[..] {
            [3] | [0 | 1, 3] | [3, 2] | [0, _, _] => {}
            [] | [_] | [_, _] => bail!("Invalid broadcast requested."),
            [_, _, _] => bail!("Invalid batch dimension expression."),
            _ => bail!("no. of result dim expressions exceeds 3."),
        }
    }
    ensure!(own.len() == default.len(), "expects {} dims, but got ({}).", default.len(), own.len());
    ensure!(own == default, "Invalid output map result dimension.");
    Ok(())
}

impl Verify for ContractOp {
    fn verify(self, ir: &Ir) -> Result {
        let nest = loop_nest(*self, ir);
        nest.verify_count(self.operands(ir))?;
        let &[lhs, rhs, init] = nest.indexing_maps() else {
            bail!("expected op with 2 inputs and 1 output");
        };
        for (map, &operand) in [lhs, rhs, init].into_iter().zip(self.operands(ir)) {
            ensure!(
                map.is_projected_permutation(ir),
                "provided affine_map is not a projected permutation"
            );
            let results = map.results(ir).len();
            if is_array(ir, operand) {
                let rank = operand.ty(ir).rank(ir);
                ensure!(
                    rank == Some(results),
                    "ranks of shaped operand and results of corresponding affine_map differ"
                );
            } else {
                ensure!(
                    results == 0,
                    "affine_map specifies shaped access while operand has non-shaped type"
                );
            }
            ensure!(
                map.dim_count(ir) == lhs.dim_count(ir),
                "iteration spaces of provided affine_maps differ"
            );
        }
        let [lhs, rhs, init] = [lhs, rhs, init].map(|map| map.used_inputs(ir));
        for index in (0..init.len()).filter(|&index| !init[index]) {
            ensure!(
                lhs[index] || rhs[index],
                "iteration space dim at index {index} not used to access any operand"
            );
            ensure!(
                lhs[index] && rhs[index],
                "iteration space dim at index {index} is neither a contracting dim nor of parallel iteration type"
            );
        }
        ensure!(!nest.is_parallel(), "'indexing_maps' do not specify a contracting dimension");
        Ok(())
    }
}
