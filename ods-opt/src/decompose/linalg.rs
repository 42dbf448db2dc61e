//! `linalg.pack`, `linalg.unpack` and `linalg.softmax`.

use ods_defs::arith::{self, Arithmetic, CmpIPredicate};
use ods_defs::linalg::{PackOp, SoftmaxOp, Tiling, UnPackOp};
use ods_defs::{math, memref, scf, tensor};
use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;

use super::{count_to, generate, is_tensor, read, sizes};

/// The order of the outer dimensions, and each dimension that is cut with the size of its tiles.
type Tiles = (Vec<usize>, Vec<(usize, Mixed)>);

fn tiles(tiling: Tiling<'_>) -> Tiles {
    let sizes = Mixed::join(tiling.static_sizes, tiling.dynamic_sizes);
    let order = tiling.outer_order.iter().map(|&dimension| dimension as usize);
    (order.collect(), tiling.tiled.iter().map(|&dimension| dimension as usize).zip(sizes).collect())
}

pub(super) fn pack(op: PackOp, builder: &mut Builder<'_>) -> Result<Values> {
    let (source, dest, padding) = (op.source(builder), op.dest(builder), op.padding_value(builder));
    let ((order, cuts), whole) = (tiles(op.tiling(builder)), sizes(source, builder)?);
    let packed = generate(dest.ty(builder), &sizes(dest, builder)?, builder, |inside, indices| {
        let (outer, inner) = indices.split_at(whole.len());
        let mut from = Values::from(outer);
        order.iter().zip(outer).for_each(|(&dimension, &index)| from[dimension] = index);
        let mut exists = inside.int(Type::I1, 1)?;
        for (&(dimension, size), &index) in cuts.iter().zip(inner) {
            let size = inside.mixed(size)?;
            from[dimension] = inside.advance(index, from[dimension], size)?;
            if padding.is_some() {
                let fits = inside.compare(CmpIPredicate::Slt, from[dimension], whole[dimension])?;
                exists = inside.apply::<arith::AndIOp>(&[fits, exists])?;
            }
        }
        let element = |inside: &mut Builder<'_>| Ok([read(source, &from, inside)?]);
        Ok(scf::when(inside, exists, padding.as_slice(), element)?[0])
    });
    Ok(smallvec![packed?])
}

pub(super) fn unpack(op: UnPackOp, builder: &mut Builder<'_>) -> Result<Values> {
    let (source, dest, (order, cuts)) =
        (op.source(builder), op.dest(builder), tiles(op.tiling(builder)));
    let whole = generate(dest.ty(builder), &sizes(dest, builder)?, builder, |inside, indices| {
        let (mut counts, mut from) = (Values::from(indices), Values::from(indices));
        for &(dimension, size) in &cuts {
            let operands = [indices[dimension], inside.mixed(size)?];
            counts[dimension] = inside.apply::<arith::DivUIOp>(&operands)?;
            from.push(inside.apply::<arith::RemUIOp>(&operands)?);
        }
        for place in 0..indices.len() {
            from[place] = counts[order.get(place).copied().unwrap_or(place)];
        }
        read(source, &from, inside)
    });
    Ok(smallvec![whole?])
}

pub(super) fn softmax(op: SoftmaxOp, builder: &mut Builder<'_>) -> Result<Values> {
    let (input, output, along) =
        (op.input(builder), op.output(builder), op.dimension(builder) as usize);
    let (mut rows, ty) = (sizes(input, builder)?, input.ty(builder).element_or_self(builder));
    let length = [rows.remove(along)];
    let inits = Values::from_iter(is_tensor(output, builder).then_some(output));
    count_to(&rows, &inits, builder, |builder, row, outputs| {
        let place = |index: &[Value]| [&row[..along], index, &row[along..]].concat();
        // These two change no number that they are combined with.
        let (nan, zero) = (builder.float(ty, f64::NAN)?, builder.float(ty, -0.0)?);
        let greatest = count_to(&length, &[nan], builder, |inside, index, greatest| {
            let element = read(input, &place(index), inside)?;
            Ok(smallvec![inside.apply::<arith::MaxNumFOp>(&[greatest[0], element])?])
        })?[0];
        let power = |index: &[Value], inside: &mut Builder<'_>| {
            let element = read(input, &place(index), inside)?;
            let lowered = inside.apply::<arith::SubFOp>(&[element, greatest])?;
            inside.apply::<math::ExpOp>(&[lowered])
        };
        let sum = count_to(&length, &[zero], builder, |inside, index, sum| {
            let power = power(index, inside)?;
            Ok(smallvec![inside.apply::<arith::AddFOp>(&[sum[0], power])?])
        })?[0];
        count_to(&length, outputs, builder, |inside, index, outputs| {
            let power = power(index, inside)?;
            let (share, place) = (inside.apply::<arith::DivFOp>(&[power, sum])?, place(index));
            match outputs.first() {
                Some(&old) => {
                    Ok(smallvec![tensor::InsertOp::build(share, old, &place).value(inside)?])
                }
                None => memref::StoreOp::build(share, output, &place)
                    .insert(inside)
                    .map(|_| smallvec![]),
            }
        })
    })
}
