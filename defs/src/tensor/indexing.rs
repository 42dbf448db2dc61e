//! The rules of ops that name elements by their coordinates.

use ods_runtime::prelude::*;

use super::{ExtractOp, GatherOp, InsertOp, ScatterOp};
use crate::shared::sizes::{indexes, shape_of};

impl Verify for ExtractOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            indexes(ir, self.tensor(ir), self.indices(ir)),
            "incorrect number of indices for extract_element"
        );
        Ok(())
    }
}

impl Verify for InsertOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(indexes(ir, self.dest(ir), self.indices(ir)), "incorrect number of indices");
        Ok(())
    }
}

impl Verify for GatherOp {
    fn verify(self, ir: &Ir) -> Result {
        let access = Indirect {
            verb: "gather",
            whole: self.source(ir),
            indices: self.indices(ir),
            dims: self.gather_dims(ir),
        };
        access.verify_dims(ir, "source")?;
        access.verify_slices(ir, "result", self.result(ir))
    }
}

impl Verify for ScatterOp {
    fn verify(self, ir: &Ir) -> Result {
        let access = Indirect {
            verb: "scatter",
            whole: self.dest(ir),
            indices: self.indices(ir),
            dims: self.scatter_dims(ir),
        };
        access.verify_dims(ir, "dest")?;
        ensure!(self.unique(ir), "requires 'unique' attribute to be set");
        access.verify_slices(ir, "source", self.source(ir))
    }
}

/// Slices of `whole`, one for each row of `indices`, which holds the coordinates in `dims`.
struct Indirect<'a> {
    verb: &'static str,
    whole: Value,
    indices: Value,
    dims: &'a [i64],
}

impl Indirect<'_> {
    fn verify_dims(&self, ir: &Ir, role: &str) -> Result {
        let Self { verb, dims, .. } = *self;
        let rank = shape_of(ir, self.whole).len();
        ensure!(!dims.is_empty(), "{verb}_dims must be non-empty");
        ensure!(dims.len() <= rank, "{verb}_dims overflow {role} rank");
        ensure!(
            shape_of(ir, self.indices).last() == Some(&(dims.len() as i64)),
            "{verb}_dims length must match the size of last dimension of indices"
        );
        for &dim in dims {
            ensure!(dim >= 0, "{verb}_dims value must be non-negative");
            ensure!(dim < rank as i64, "{verb}_dims value must be smaller than {role} rank");
        }
        ensure!(dims.is_sorted_by(|a, b| a < b), "{verb}_dims values must be strictly increasing");
        Ok(())
    }

    /// The type of all slices together. Each of `dims` has the size `indexed`, or is left out.
    fn slices_type(&self, ir: &Ir, indexed: Option<i64>) -> Type {
        let rows = shape_of(ir, self.indices).split_last().map_or(&[][..], |(_, rows)| rows);
        let slice = (0..).zip(shape_of(ir, self.whole)).filter_map(|(dim, &size)| {
            match self.dims.binary_search(&dim) {
                Ok(_) => indexed,
                Err(_) => Some(size),
            }
        });
        let shape: Vec<i64> = rows.iter().copied().chain(slice).collect();
        self.whole.ty(ir).with_shape(ir, &shape)
    }

    fn verify_slices(&self, ir: &Ir, role: &str, slices: Value) -> Result {
        let (full, reduced, found) =
            (self.slices_type(ir, Some(1)), self.slices_type(ir, None), slices.ty(ir));
        ensure!(
            found == full || found == reduced,
            "{role} type mismatch: expected '{}' or its rank-reduced variant '{}' (got: '{}')",
            full.display(ir),
            reduced.display(ir),
            found.display(ir)
        );
        Ok(())
    }
}
