//! The rules of ops that make buffers: on the heap, on the stack, and as globals.

use ods_runtime::interfaces::{
    PromotableAllocation, RegionBranchOpInterface, RegionSuccessor, RegionSuccessors,
};
use ods_runtime::prelude::*;
use ods_runtime::{ElementsAttr, shape};

use super::{AllocaOp, AllocaScopeOp, GetGlobalOp, GlobalOp, ReallocOp, ranked};
use crate::shared::sizes::verify_dynamic_sizes;

/// Checks that `alloc` or `alloca` has a value for each dynamic size and each symbol of the layout.
pub(super) fn verify_operands(op: Op, ir: &Ir) -> Result {
    let (sizes, symbols) = (op.operand_group(ir, 0), op.operand_group(ir, 1));
    verify_allocation(op.result(ir, 0), sizes, symbols, ir)
}

/// Checks that the `sizes` and `symbols` of a new `buffer` are those that its type leaves open.
pub(crate) fn verify_allocation(
    buffer: Value,
    sizes: &[Value],
    symbols: &[Value],
    ir: &Ir,
) -> Result {
    let ty = ranked(ir, buffer);
    verify_dynamic_sizes(ir, *ty, sizes)?;
    let expected = if ty.has_identity_layout(ir) { 0 } else { ty.layout_map(ir).symbol_count(ir) };
    let found = symbols.len();
    ensure!(
        found == expected,
        "symbol operand count does not equal memref symbol count: expected {expected}, got {found}"
    );
    Ok(())
}

impl Verify for AllocaOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.ancestors(ir).any(|op| op.has_trait(ir, Traits::AUTOMATIC_ALLOCATION_SCOPE)),
            "requires an ancestor op with AutomaticAllocationScope trait"
        );
        Ok(())
    }
}

impl RegionBranchOpInterface for AllocaScopeOp {
    fn region_successors(self, ir: &Ir, from: Option<Region>) -> RegionSuccessors {
        smallvec![match from {
            None => RegionSuccessor::enter(self.body_region(ir), &[]),
            Some(_) => RegionSuccessor::leave(self.results(ir)),
        }]
    }
}

impl Verify for ReallocOp {
    fn verify(self, ir: &Ir) -> Result {
        let (source, result) = (ranked(ir, self.source(ir)), ranked(ir, self.result(ir)));
        let (from, to) = (source.display(ir), result.display(ir));
        ensure!(
            source.has_identity_layout(ir),
            "unsupported layout for source memref type '{from}'"
        );
        ensure!(result.has_identity_layout(ir), "unsupported layout for result memref type '{to}'");
        ensure!(
            source.memory_space(ir) == result.memory_space(ir),
            "different memory spaces specified for source memref type '{from}' and result memref type '{to}'"
        );
        ensure!(
            source.element_type(ir) == result.element_type(ir),
            "different element types specified for source memref type '{from}' and result memref type '{to}'"
        );
        match (result.has_static_shape(ir), self.dynamic_result_size(ir)) {
            (false, None) => bail!("missing dimension operand for result type '{to}'"),
            (true, Some(_)) => bail!("unnecessary dimension operand for result type '{to}'"),
            _ => Ok(()),
        }
    }
}

impl Verify for GlobalOp {
    fn verify(self, ir: &Ir) -> Result {
        let ty: Type = self.type_(ir).into();
        ensure!(
            ty.has_static_shape(ir),
            "type should be static shaped memref, but got '{}'",
            ty.display(ir)
        );
        let Some(contents) = self.initial_value(ir).filter(|&contents| contents != Attr::UNIT)
        else {
            return Ok(());
        };
        let Some(given) = contents.ty(ir).filter(|_| contents.is::<ElementsAttr>(ir)) else {
            bail!(
                "initial value should be a unit or elements attribute, but got {}",
                contents.display(ir)
            );
        };
        let [expected, found] = [ty, given].map(|ty| ty.element_or_self(ir));
        ensure!(
            expected == found,
            "initial value element expected to be of type '{}', but was of type '{}'",
            expected.display(ir),
            found.display(ir)
        );
        let [expected, found] = [ty, given].map(|ty| ty.shape(ir).unwrap_or_default());
        ensure!(
            expected == found,
            "initial value shape expected to be {} but was {}",
            shape::listed(expected),
            shape::listed(found)
        );
        Ok(())
    }
}

impl VerifySymbolUses for GetGlobalOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let name = self.name(ir);
        let Some(global) = symbols.lookup(ir, *self, name).and_then(|op| op.cast::<GlobalOp>(ir))
        else {
            bail!("'{name}' does not reference a valid global memref");
        };
        let (declared, result): (Type, _) = (global.type_(ir).into(), self.result(ir).ty(ir));
        ensure!(
            declared == result,
            "result type '{}' does not match type '{}' of the global memref @{name}",
            result.display(ir),
            declared.display(ir)
        );
        Ok(())
    }
}

impl PromotableAllocation for AllocaOp {
    fn slot_type(self, ir: &Ir) -> Option<Type> {
        let ty = ranked(ir, self.memref(ir));
        ty.shape(ir).iter().all(|&size| size == 1).then(|| ty.element_type(ir))
    }

    fn unwritten_value(self, builder: &mut Builder<'_>) -> Option<Value> {
        crate::ub::PoisonOp::build(self.slot_type(builder)?).value(builder).ok()
    }
}
