//! Which values may be the dimensions and symbols of a map.
//!
//! A symbol is the same throughout its scope. A dimension may also follow the affine loops in it.

use ods_runtime::{MemRefType, SmallVec, prelude::*, shape};
use rustc_hash::FxHashMap;

use super::{ApplyOp, DelinearizeIndexOp, ForOp, LinearizeIndexOp, ParallelOp};
use crate::memref;
use crate::shared::constant_int;

/// The region of the nearest op with the trait `AffineScope` around some op, if there is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scope(Option<Region>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Dim,
    Symbol,
    /// A buffer whose maker shows that its size in this dimension is a symbol.
    SizedBySymbol(usize),
}

/// The values that must still be shown fit for a role. Chains of ops may be too long for recursion.
type Pending = SmallVec<[(Value, Role); 8]>;

/// Whether each value that was looked into fits a role in a scope.
#[derive(Default)]
struct Verdicts(FxHashMap<(Scope, Value, Role), bool>);

impl Scope {
    /// The scope that `op` is in.
    pub fn of(op: Op, ir: &Ir) -> Self {
        let mut regions = std::iter::successors(op.parent_region(ir), |region| {
            region.parent_op(ir)?.parent_region(ir)
        });
        Self(regions.find(|&region| is_scope(ir, region)))
    }

    /// Whether `value` may be a dimension here. Every symbol may.
    pub fn is_dim(self, ir: &Ir, value: Value) -> bool {
        self.allows(ir, value, Role::Dim)
    }

    /// Whether `value` may be a symbol here.
    pub fn is_symbol(self, ir: &Ir, value: Value) -> bool {
        self.allows(ir, value, Role::Symbol)
    }

    /// Whether a short search shows that `value` may be a symbol here. A pattern cannot keep its
    /// verdicts, so a full search for each op of a chain would take quadratic time.
    pub(super) fn is_plainly_symbol(self, ir: &Ir, value: Value) -> bool {
        const MAX_STEPS: usize = 64;
        let (mut pending, mut seen): (Pending, _) =
            (smallvec![(value, Role::Symbol)], Pending::new());
        while let Some(next @ (value, role)) = pending.pop() {
            if seen.contains(&next) {
                continue;
            } else if seen.len() == MAX_STEPS || !self.reduce(ir, value, role, &mut pending) {
                return false;
            }
            seen.push(next);
        }
        true
    }

    /// Checks the inputs of a map or set, of which the first `dims` are dimensions.
    pub(super) fn verify_inputs(self, ir: &Ir, inputs: &[Value], dims: usize) -> Result {
        for (index, &input) in inputs.iter().enumerate() {
            if index < dims {
                ensure!(self.is_dim(ir, input), "operand cannot be used as a dimension id");
            } else {
                ensure!(self.is_symbol(ir, input), "operand cannot be used as a symbol");
            }
        }
        Ok(())
    }

    fn allows(self, ir: &Ir, value: Value, role: Role) -> bool {
        let mut pending = Pending::new();
        self.reduce(ir, value, role, &mut pending)
            && (pending.is_empty()
                || ir.with_verifier_notes(|verdicts| self.allows_all(ir, pending, verdicts)))
    }

    /// Searches depth first. A value counts as fit from its first visit on, which ends cycles.
    fn allows_all(self, ir: &Ir, mut pending: Pending, Verdicts(verdicts): &mut Verdicts) -> bool {
        // The values that wait for the one at hand, each with the number of others pending below it.
        let mut path = Vec::new();
        while let Some((value, role)) = pending.pop() {
            while path.pop_if(|(_, below)| *below > pending.len()).is_some() {}
            let key = (self, value, role);
            let fits = *verdicts.entry(key).or_insert_with(|| {
                path.push((key, pending.len()));
                self.reduce(ir, value, role, &mut pending)
            });
            if !fits {
                verdicts.extend(path.into_iter().map(|(key, _)| (key, false)));
                return false;
            }
        }
        true
    }

    /// Whether `value` fits `role`, provided that all does which is added to `pending`.
    fn reduce(self, ir: &Ir, value: Value, role: Role, pending: &mut Pending) -> bool {
        if let Role::SizedBySymbol(dimension) = role {
            return reduce_size(ir, value, dimension, pending).is_some();
        }
        if value.ty(ir) != Type::INDEX {
            return false;
        }
        if self.is_at_top_or_outside(ir, value) {
            return true;
        }
        let Some(op) = value.defining_op(ir) else {
            return role == Role::Dim && is_induction_var(ir, value);
        };
        if op.has_marker(ir, "ShapedDim") {
            let buffer = op.operand(ir, 0);
            let dimension =
                constant_int(op.operand(ir, 1), ir).and_then(|index| index.try_into().ok());
            return buffer.parent_region(ir).is_some_and(|region| is_scope(ir, region))
                || dimension
                    .and_then(|dimension| reduce_size(ir, buffer, dimension, pending))
                    .is_some();
        }
        let is_affine = op.is::<ApplyOp>(ir)
            || op.is::<DelinearizeIndexOp>(ir)
            || op.is::<LinearizeIndexOp>(ir);
        let role = if is_affine { role } else { Role::Symbol };
        pending.extend(op.operands(ir).iter().map(|&operand| (operand, role)));
        op.has_trait(ir, Traits::CONSTANT_LIKE) || op.is_pure(ir)
    }

    fn is_at_top_or_outside(self, ir: &Ir, value: Value) -> bool {
        let outer = |region: &Region| {
            region
                .parent_op(ir)
                .filter(|op| !op.has_trait(ir, Traits::ISOLATED_FROM_ABOVE))?
                .parent_region(ir)
        };
        let home = value.parent_region(ir);
        std::iter::successors(self.0, outer).any(|region| Some(region) == home)
    }
}

fn is_scope(ir: &Ir, region: Region) -> bool {
    region.parent_op(ir).is_some_and(|op| op.has_trait(ir, Traits::AFFINE_SCOPE))
}

fn is_induction_var(ir: &Ir, argument: Value) -> bool {
    let owner = argument.parent_block(ir).and_then(|block| block.parent_op(ir));
    owner.is_some_and(|op| {
        op.is::<ParallelOp>(ir) || (op.is::<ForOp>(ir) && argument.position(ir) == 0)
    })
}

/// Adds to `pending` what makes a size of `buffer` a symbol; `None` if its maker does not show it.
fn reduce_size(ir: &Ir, buffer: Value, dimension: usize, pending: &mut Pending) -> Option<()> {
    let maker = buffer.defining_op(ir)?;
    if let Some(source) = maker.cast::<memref::CastOp>(ir).map(|cast| cast.source(ir)) {
        pending.push((source, Role::SizedBySymbol(dimension)));
        return source.ty(ir).is::<MemRefType>(ir).then_some(());
    }
    let dynamic_sizes = (maker.cast::<memref::AllocOp>(ir).map(|alloc| alloc.dynamic_sizes(ir)))
        .or_else(|| maker.cast::<memref::ViewOp>(ir).map(|view| view.sizes(ir)))
        .or_else(|| maker.cast::<memref::SubViewOp>(ir).map(|subview| subview.sizes(ir)))?;
    let sizes = buffer.ty(ir).shape(ir)?;
    if *sizes.get(dimension)? == DYNAMIC {
        let size = dynamic_sizes.get(shape::dynamic_count(&sizes[..dimension]))?;
        pending.push((*size, Role::Symbol));
    }
    Some(())
}
