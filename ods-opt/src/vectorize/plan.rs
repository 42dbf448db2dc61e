//! Decides whether the iterations of a loop can run in lockstep, and how its values differ by lane.

use ods_defs::shared::constant_int;
use ods_defs::{arith, memref, scf};
use ods_runtime::{MemRefType, prelude::*};
use rustc_hash::FxHashMap;

/// A larger loop stays, since its copy would cost more to compile than it gains.
const MAX_OPS: usize = 200;
/// The bits of the widest vector. Four registers of 128 bits keep an adder busy.
const VECTOR_BITS: u32 = 512;
const MAX_LANES: u32 = 16;
/// A loop that is known to run fewer times stays.
const MIN_TRIPS: i64 = 8;

/// How a value differs from one lane to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variation {
    Uniform,
    /// An index that grows by one.
    Consecutive,
    Any,
}

/// What a loop does to one memref.
pub(super) struct Usage {
    pub memref: Value,
    pub is_written: bool,
    /// Whether it is accessed by whole vectors, so that its last stride must be one.
    pub is_contiguous: bool,
}

/// The memref and the indices of a load or a store.
pub(super) fn place(op: Op, ir: &Ir) -> Option<(Value, &[Value])> {
    let is_store = op.is::<memref::StoreOp>(ir);
    let (&memref, indices) = op.operands(ir).get(is_store.into()..)?.split_first()?;
    (is_store || op.is::<memref::LoadOp>(ir)).then_some((memref, indices))
}

/// The bits that a number of this type takes in memory, if processors have vectors of it.
pub(super) fn lane_bits(ty: Type, ir: &Ir) -> Option<u32> {
    let is_native = ty.is_integer(ir) || matches!(ty, Type::INDEX | Type::F32 | Type::F64);
    ty.storage_width(ir).filter(|bits| is_native && matches!(bits, 8 | 16 | 32 | 64))
}

fn trips(op: scf::ForOp, ir: &Ir) -> Option<i64> {
    constant_int(op.upper_bound(ir), ir)?.checked_sub(constant_int(op.lower_bound(ir), ir)?)
}

/// Whether `op` counts by one, carries nothing, and only computes, loads and stores.
///
/// Dead code must not be there: an access would lose its check if that were removed.
pub(super) fn is_candidate(op: scf::ForOp, ir: &Ir) -> bool {
    let is_plain = |inner: Op| {
        let is_known = inner.is::<scf::ForOp>(ir)
            || place(inner, ir).is_some()
            || inner.regions(ir).is_empty()
                && inner.is_memory_effect_free(ir)
                && inner.result_types(ir).all(|ty| is_number(ty, ir));
        is_known && !inner.is_trivially_dead(ir)
    };
    op.results(ir).is_empty()
        && op.step(ir).ty(ir) == Type::INDEX
        && !op.unsigned_cmp(ir)
        && constant_int(op.step(ir), ir) == Some(1)
        && trips(op, ir).is_none_or(|trips| trips >= MIN_TRIPS)
        && op.walk(ir).nth(MAX_OPS).is_none()
        && op.walk(ir).all(is_plain)
}

fn is_outside(value: Value, op: scf::ForOp, ir: &Ir) -> bool {
    let holder = value.parent_block(ir).and_then(|block| block.parent_op(ir));
    holder.is_none_or(|holder| holder != *op && !op.is_ancestor_of(ir, holder))
}

/// The memrefs that `op` accesses, if a guard before it can tell where each lies.
pub(super) fn usages(op: scf::ForOp, ir: &Ir) -> Option<Vec<Usage>> {
    let mut usages: Vec<Usage> = Vec::new();
    for access in op.walk(ir) {
        let Some((memref, _)) = place(access, ir) else { continue };
        let ty = memref.ty(ir).cast::<MemRefType>(ir)?;
        lane_bits(ty.element_type(ir), ir)
            .filter(|_| ty.is_strided(ir) && is_outside(memref, op, ir))?;
        let is_written = access.is::<memref::StoreOp>(ir);
        match usages.iter_mut().find(|usage| usage.memref == memref) {
            Some(usage) => usage.is_written |= is_written,
            None => usages.push(Usage { memref, is_written, is_contiguous: false }),
        }
    }
    Some(usages)
}

/// How a loop is vectorized.
pub(super) struct Plan {
    pub lanes: i64,
    pub memrefs: Vec<Usage>,
    /// The values that are not uniform.
    variations: FxHashMap<Value, Variation>,
}

impl Plan {
    /// `None` if iterations may depend on each other, or store nothing.
    pub fn of(op: scf::ForOp, ir: &Ir) -> Option<Self> {
        let mut plan =
            Self { lanes: 0, memrefs: usages(op, ir)?, variations: FxHashMap::default() };
        plan.variations.insert(op.induction_var(ir), Variation::Consecutive);
        let ops: Vec<Op> = op.walk(ir).skip(1).collect();
        ops.iter().try_for_each(|&inner| plan.add(inner, ir))?;
        let places = || ops.iter().filter_map(|&inner| place(inner, ir));
        for usage in &plan.memrefs {
            let own = places().filter(|place| place.0 == usage.memref);
            let mut columns = own.map(|(_, indices)| indices.last());
            // Each iteration has a column of a written memref to itself.
            let is_private = columns.next().flatten().is_some_and(|column| {
                plan.is_affine(*column, op, ir) && columns.all(|other| other == Some(column))
            });
            (is_private || !usage.is_written).then_some(())?;
        }
        plan.memrefs.iter().find(|usage| usage.is_written)?;
        // Each lane that is loaded alone takes a register for its address.
        let gathers = places().any(|place| plan.variation_of_place(place, ir) == Variation::Any);
        let vectors = plan.variations.iter().filter(|(_, variation)| **variation == Variation::Any);
        let types =
            vectors.map(|(value, _)| value).chain(plan.memrefs.iter().map(|own| &own.memref));
        let widest =
            types.filter_map(|value| lane_bits(value.ty(ir).element_or_self(ir), ir)).max()?;
        let lanes = (VECTOR_BITS / widest).min(if gathers { MAX_LANES / 4 } else { MAX_LANES });
        plan.lanes = i64::from(lanes).min(1 << trips(op, ir).unwrap_or(i64::MAX).ilog2());
        Some(plan)
    }

    pub fn variation(&self, value: Value) -> Variation {
        self.variations.get(&value).copied().unwrap_or(Variation::Uniform)
    }

    /// How the address of an access differs by lane.
    pub fn variation_of_place(&self, (memref, indices): (Value, &[Value]), ir: &Ir) -> Variation {
        let Some((&last, outer)) = indices.split_last() else { return Variation::Uniform };
        let layout = memref.ty(ir).cast::<MemRefType>(ir).and_then(|ty| ty.strides_and_offset(ir));
        let may_be_dense =
            layout.is_some_and(|all| matches!(all.strides[outer.len()], 1 | DYNAMIC));
        match self.variation(last) {
            _ if !self.are_uniform(outer) => Variation::Any,
            Variation::Consecutive if !may_be_dense => Variation::Any,
            variation => variation,
        }
    }

    fn are_uniform(&self, values: &[Value]) -> bool {
        values.iter().all(|value| !self.variations.contains_key(value))
    }

    /// Whether a consecutive `index` is the induction variable plus what no iteration changes.
    fn is_affine(&self, index: Value, op: scf::ForOp, ir: &Ir) -> bool {
        let terms = index.defining_op(ir).map_or(&[][..], |op| op.operands(ir));
        self.variation(index) == Variation::Consecutive
            && terms.iter().all(|&term| is_outside(term, op, ir) || self.is_affine(term, op, ir))
    }

    /// Learns how the values that `op` defines vary. `None` if it cannot run in lockstep.
    fn add(&mut self, op: Op, ir: &Ir) -> Option<()> {
        let operands = op.operands(ir);
        let variation = if let Some(inner) = op.cast::<scf::ForOp>(ir) {
            self.are_uniform(&operands[..3]).then_some(())?;
            self.define(&inner.region(ir).arguments(ir)[1..], Variation::Any, ir)?;
            Variation::Any
        } else if let Some(place) = place(op, ir) {
            self.access(place, op.results(ir).is_empty(), ir)?
        } else if self.are_uniform(operands) || op.is::<scf::YieldOp>(ir) {
            Variation::Uniform
        } else if self.shifts_consecutive(op, ir) {
            Variation::Consecutive
        } else {
            let is_scalar = op.operand_types(ir).all(|ty| is_number(ty, ir));
            (is_scalar && op.has_trait(ir, Traits::ELEMENTWISE)).then_some(Variation::Any)?
        };
        self.define(op.results(ir), variation, ir)
    }

    fn shifts_consecutive(&self, op: Op, ir: &Ir) -> bool {
        let &[a, b] = op.operands(ir) else { return false };
        match [a, b].map(|term| self.variation(term)) {
            [Variation::Consecutive, Variation::Uniform] if op.is::<arith::SubIOp>(ir) => true,
            [Variation::Consecutive, Variation::Uniform]
            | [Variation::Uniform, Variation::Consecutive] => op.is::<arith::AddIOp>(ir),
            _ => false,
        }
    }

    fn access(&mut self, place: (Value, &[Value]), is_store: bool, ir: &Ir) -> Option<Variation> {
        let address = self.variation_of_place(place, ir);
        let is_contiguous = address == Variation::Consecutive;
        (is_contiguous || !is_store).then_some(())?;
        self.memrefs.iter_mut().find(|usage| usage.memref == place.0)?.is_contiguous |=
            is_contiguous;
        Some(if is_contiguous { Variation::Any } else { address })
    }

    fn define(&mut self, values: &[Value], variation: Variation, ir: &Ir) -> Option<()> {
        for &value in values.iter().filter(|_| variation != Variation::Uniform) {
            is_number(value.ty(ir), ir).then_some(())?;
            self.variations.insert(value, variation);
        }
        Some(())
    }
}

fn is_number(ty: Type, ir: &Ir) -> bool {
    ty == Type::INDEX || ty.is_integer(ir) || ty.float_kind(ir).is_some()
}
