//! `--convert-linalg-to-loops`.

use ods_defs::arith::Arithmetic;
use ods_defs::linalg::{self, DynLinalgOp};
use ods_defs::{affine, memref, scf};
use ods_runtime::affine::AffineMap;
use ods_runtime::{MemRefType, TensorType, prelude::*};

use super::{ConvertLinalgToLoops, Expansion, expand_each_of, inline_region};

impl Run for ConvertLinalgToLoops {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        expand_each_of(root, ir, expand)
    }
}

fn expand(op: DynLinalgOp, builder: &mut Builder<'_>) -> Expansion {
    if op.operand_types(builder).any(|ty| ty.is::<TensorType>(builder)) {
        return Ok(None);
    }
    let (operands, loops) = (Values::from(op.operands(builder)), op.loop_nest(builder));
    let (maps, loop_count) = (loops.indexing_maps().to_vec(), loops.iterator_types().len());
    let range_of = |counter: usize| {
        let found = operands.iter().zip(&maps).find_map(|(&operand, map)| {
            let mut indices = map.results(builder).iter();
            Some((operand, indices.position(|index| index.as_dim(builder) == Some(counter))?))
        });
        let Some((operand, dimension)) = found else {
            bail!("has no operand with the size of loop {counter}");
        };
        Ok([builder.index(0)?, builder.dim(operand, dimension)?, builder.index(1)?])
    };
    let ranges: Vec<scf::Range> = (0..loop_count).map(range_of).collect::<Result<_>>()?;
    let results = scf::loop_nest(builder, &ranges, &[], |inside, counters, _| {
        let mut elements = operands.clone();
        for (index, element) in elements.iter_mut().enumerate() {
            if element.ty(inside).is::<MemRefType>(inside) && op.payload_uses(inside, index) {
                let indices = subscripts(maps[index], counters, inside)?;
                *element = memref::LoadOp::build(*element, &indices).value(inside)?;
            }
        }
        let body = op.region(inside, 0);
        let queries: Vec<linalg::IndexOp> =
            body.ops(inside).filter_map(|op| op.cast(inside)).collect();
        for query in queries {
            let counter = counters[query.dim(inside) as usize];
            inside.replace_op(*query, &[counter]);
        }
        let yielded = inline_region(inside, body, &elements);
        for (value, index) in yielded.into_iter().zip(op.destination_operands(inside)) {
            let indices = subscripts(maps[index], counters, inside)?;
            memref::StoreOp::build(value, operands[index], &indices).insert(inside)?;
        }
        Ok([])
    })?;
    Ok(Some(results))
}

fn subscripts(map: AffineMap, counters: &[Value], builder: &mut Builder<'_>) -> Result<Values> {
    ensure!(map.symbol_count(builder) == 0, "has an indexing map with symbols");
    let context = builder.context().clone();
    let subscript = |&index: &ods_runtime::affine::AffineExpr| match index.as_dim(&context) {
        Some(counter) => Ok(counters[counter]),
        None => {
            let map = AffineMap::new(&context, counters.len(), 0, &[index]);
            affine::ApplyOp::build(map, counters).value(builder)
        }
    };
    map.results(&context).iter().map(subscript).collect()
}
