//! The rules of the ops that compute indices.

use ods_runtime::affine::AffineMap;
use ods_runtime::{prelude::*, shape};

use super::{ApplyOp, DelinearizeIndexOp, LinearizeIndexOp, Scope};

/// The attribute `map` of an op that is defined to have one.
pub(super) fn map_of(op: Op, ir: &Ir) -> AffineMap {
    op.attr(ir, "map")
        .and_then(|map| map.as_affine_map(ir))
        .expect("the op's attributes were checked")
}

pub(super) fn verify_input_count(ctx: &Context, map: AffineMap, inputs: &[Value]) -> Result {
    ensure!(
        map.input_count(ctx) == inputs.len(),
        "operand count and affine map dimension and symbol count must match"
    );
    Ok(())
}

impl Verify for ApplyOp {
    fn verify(self, ir: &Ir) -> Result {
        let (map, inputs) = (self.map(ir), self.map_operands(ir));
        verify_input_count(ir, map, inputs)?;
        ensure!(map.results(ir).len() == 1, "mapping must produce one value");
        // Outside affine loops the op takes any index, so only a known dimension is refused.
        for &symbol in &inputs[map.dim_count(ir)..] {
            let scope = Scope::of(*self, ir);
            ensure!(
                scope.is_symbol(ir, symbol) || !scope.is_dim(ir, symbol),
                "dimensional operand cannot be used as a symbol"
            );
        }
        Ok(())
    }
}

pub(super) fn verify_extreme(op: Op, ir: &Ir) -> Result {
    let map = map_of(op, ir);
    verify_input_count(ir, map, op.operands(ir))?;
    ensure!(!map.results(ir).is_empty(), "affine map expect at least one result");
    Ok(())
}

/// Whether a basis has a size for each of the digits, or for all but the outermost.
fn spans(basis: &[i64], digits: &[Value]) -> bool {
    matches!(digits.len().checked_sub(basis.len()), Some(0 | 1))
}

fn verify_dynamic_basis(basis: &[i64], dynamic: &[Value]) -> Result {
    ensure!(
        shape::dynamic_count(basis) == dynamic.len(),
        "mismatch between dynamic and static basis"
    );
    Ok(())
}

impl Verify for DelinearizeIndexOp {
    fn verify(self, ir: &Ir) -> Result {
        let basis = self.static_basis(ir);
        ensure!(
            spans(basis, self.multi_index(ir)),
            "should return an index for each basis element and up to one extra index"
        );
        verify_dynamic_basis(basis, self.dynamic_basis(ir))?;
        ensure!(
            basis.iter().all(|&size| size > 0 || size == DYNAMIC),
            "no basis element may be statically non-positive"
        );
        Ok(())
    }
}

impl Verify for LinearizeIndexOp {
    fn verify(self, ir: &Ir) -> Result {
        let basis = self.static_basis(ir);
        ensure!(
            spans(basis, self.multi_index(ir)),
            "should be passed a basis element for each index except possibly the first"
        );
        verify_dynamic_basis(basis, self.dynamic_basis(ir))
    }
}
