//! Loads and stores the elements of a flat buffer, which may hold them in another type.

use ods_defs::arith::{self, Arithmetic};
use ods_defs::spirv::StorageClass;
use ods_defs::{memref, vector};
use ods_runtime::prelude::*;

use crate::lower::extract_lanes;

/// A memref of rank 1 in a storage class.
#[derive(Clone, Copy)]
pub(super) struct Buffer {
    pub(super) memref: Value,
    pub(super) storage: StorageClass,
    /// The type of the elements, as the kernel sees them.
    pub(super) element: Type,
    /// The type in `memref`: the same, an integer with the bits of a float, a wider integer, or a lane.
    pub(super) held: Type,
}

/// How many scalars an `element` takes, if it is a vector that memory holds lane by lane. Three lanes
/// are padded to four, and narrow integers may need packing.
pub(super) fn spread(element: Type, ctx: &Context) -> Option<i64> {
    let &[lanes @ 2..=4] = element.shape(ctx)? else {
        return None;
    };
    let lane = element.element_or_self(ctx);
    let is_narrow = lane.is_integer(ctx) && lane.bit_width(ctx) < Some(32);
    (lanes == 3 || is_narrow).then_some(lanes + lanes % 2)
}

impl Buffer {
    /// How many elements an argument has.
    pub(super) fn length(self, builder: &mut Builder<'_>) -> Result<Value> {
        let held = builder.dim(self.memref, 0)?;
        builder.apply_int::<arith::DivUIOp>(held, spread(self.element, builder).unwrap_or(1))
    }

    /// The positions in `memref` of the lanes of an element, if it is spread.
    fn lanes(self, position: Value, builder: &mut Builder<'_>) -> Result<Option<Values>> {
        let Some((spread, count)) =
            spread(self.element, builder).zip(self.element.element_count(builder))
        else {
            return Ok(None);
        };
        let first = builder.apply_int::<arith::MulIOp>(position, spread)?;
        (0..count).map(|lane| builder.apply_int::<arith::AddIOp>(first, lane).map(Some)).collect()
    }

    pub(super) fn load(self, position: Value, builder: &mut Builder<'_>) -> Result<Value> {
        let lanes = self.lanes(position, builder)?;
        let mut load = |position| memref::LoadOp::build(self.memref, &[position]).value(builder);
        let Some(lanes) = lanes else {
            return self.element_of(load(position)?, builder);
        };
        let lanes: Values = lanes.into_iter().map(load).collect::<Result<_>>()?;
        vector::FromElementsOp::build(self.element, &lanes).value(builder)
    }

    pub(super) fn store(
        self,
        element: Value,
        position: Value,
        builder: &mut Builder<'_>,
    ) -> Result {
        let (values, positions) = match self.lanes(position, builder)? {
            Some(positions) => (extract_lanes(element, builder)?, positions),
            None => (smallvec![self.hold(element, builder)?], smallvec![position]),
        };
        for (value, position) in values.into_iter().zip(positions) {
            memref::StoreOp::build(value, self.memref, &[position]).insert(builder)?;
        }
        Ok(())
    }

    pub(super) fn element_of(self, held: Value, builder: &mut Builder<'_>) -> Result<Value> {
        if self.element.is_float(builder) {
            builder.convert::<arith::BitcastOp>(held, self.element)
        } else {
            builder.convert::<arith::TruncIOp>(held, self.element)
        }
    }

    pub(super) fn hold(self, element: Value, builder: &mut Builder<'_>) -> Result<Value> {
        if self.element.is_float(builder) {
            builder.convert::<arith::BitcastOp>(element, self.held)
        } else {
            builder.convert::<arith::ExtUIOp>(element, self.held)
        }
    }
}
