//! Elementwise ops on tensors, `tensor.gather` and `tensor.scatter`.

use ods_defs::arith::{self, Arithmetic};
use ods_defs::tensor::{BitcastOp, GatherOp, InsertOp, ScatterOp};
use ods_runtime::prelude::*;

use super::{count_to, generate, is_tensor, read, sizes};
use crate::lower::Expansion;

pub(super) fn elementwise(op: Op, builder: &mut Builder<'_>) -> Expansion {
    let (operands, is_bitcast) = (Values::from(op.operands(builder)), op.is::<BitcastOp>(builder));
    let is_elementwise =
        op.has_trait(builder, Traits::ELEMENTWISE) && op.regions(builder).is_empty();
    // A choice between whole tensors needs no copy.
    let chooses = op.is::<arith::SelectOp>(builder) && !is_tensor(operands[0], builder);
    let model = operands.iter().copied().find(|&operand| is_tensor(operand, builder));
    let Some(model) = model.filter(|_| {
        let is_signless = |ty: Type| !ty.is_integer(builder) || ty.is_signless_integer(builder);
        let mut types = op.operand_types(builder).chain(op.result_types(builder));
        (is_elementwise && !chooses
            || is_bitcast && types.all(|ty| is_signless(ty.element_or_self(builder))))
            && op.results(builder).iter().all(|&result| is_tensor(result, builder))
            && op.is_memory_effect_free(builder)
    }) else {
        return Ok(None);
    };
    let (sizes, types) = (sizes(model, builder)?, Types::from_iter(op.result_types(builder)));
    let result = |(number, &ty): (usize, &Type)| {
        generate(ty, &sizes, builder, |inside, indices| {
            let mut state = match is_bitcast {
                true => OpState::new(arith::BitcastOp::INFO, inside.location()),
                false => OpState::like(op, inside),
            };
            let element = |&operand: &Value| match is_tensor(operand, inside) {
                true => read(operand, indices, inside),
                false => Ok(operand),
            };
            state.operands = operands.iter().map(element).collect::<Result<_>>()?;
            state.result_types = types.iter().map(|ty| ty.element_or_self(inside)).collect();
            Ok(inside.create(state)?.result(inside, number))
        })
    };
    types.iter().enumerate().map(result).collect::<Result<_>>().map(Some)
}

/// The slices of a tensor of rank `rank` that `coordinates` name along `dims`.
struct Slices {
    rank: usize,
    coordinates: Value,
    dims: Vec<i64>,
    /// How many dimensions count the slices.
    outer: usize,
    /// Whether a slice keeps `dims`, each of size one.
    keeps_dims: bool,
}

impl Slices {
    fn new([whole, slices, coordinates]: [Value; 3], dims: &[i64], ir: &Ir) -> Self {
        let rank = |tensor: Value| tensor.ty(ir).rank(ir).expect("the op takes ranked tensors");
        let outer = rank(coordinates) - 1;
        let keeps_dims = rank(slices) == outer + rank(whole);
        Self { rank: rank(whole), coordinates, dims: dims.to_vec(), outer, keeps_dims }
    }

    /// The indices in the whole tensor of the element of the slices at `indices`.
    fn locate(&self, indices: &[Value], builder: &mut Builder<'_>) -> Result<Values> {
        let (outer, inner) = indices.split_at(self.outer);
        let mut inner = inner.iter().copied();
        let index = |dimension: usize| {
            let Some(place) = self.dims.iter().position(|&dim| dim == dimension as i64) else {
                return Ok(inner.next().expect("a slice has the other dimensions"));
            };
            if self.keeps_dims {
                inner.next();
            }
            let place = [outer, &[builder.index(place as i64)?]].concat();
            let coordinate = read(self.coordinates, &place, builder)?;
            builder.convert::<arith::IndexCastOp>(coordinate, Type::INDEX)
        };
        (0..self.rank).map(index).collect()
    }
}

pub(super) fn gather(op: GatherOp, builder: &mut Builder<'_>) -> Result<Values> {
    let (source, result, coordinates) =
        (op.source(builder), op.result(builder), op.indices(builder));
    let slices = Slices::new([source, result, coordinates], op.gather_dims(builder), builder);
    let (mut shape, one) = (sizes(coordinates, builder)?, builder.index(1)?);
    shape.pop();
    for (dimension, size) in (0..).zip(sizes(source, builder)?) {
        match slices.dims.contains(&dimension) {
            true => shape.extend(slices.keeps_dims.then_some(one)),
            false => shape.push(size),
        }
    }
    let gathered = generate(result.ty(builder), &shape, builder, |inside, indices| {
        read(source, &slices.locate(indices, inside)?, inside)
    });
    Ok(smallvec![gathered?])
}

pub(super) fn scatter(op: ScatterOp, builder: &mut Builder<'_>) -> Result<Values> {
    let (source, dest, coordinates) = (op.source(builder), op.dest(builder), op.indices(builder));
    let slices = Slices::new([dest, source, coordinates], op.scatter_dims(builder), builder);
    count_to(&sizes(source, builder)?, &[dest], builder, |inside, indices, dest| {
        let (element, place) = (read(source, indices, inside)?, slices.locate(indices, inside)?);
        Ok(smallvec![InsertOp::build(element, dest[0], &place).value(inside)?])
    })
}
