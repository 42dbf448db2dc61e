//! The canonicalizations of casts, sizes and slices that tensors and memrefs have in common.

use ods_runtime::{MemRefType, OpInfo, shape};

use super::rewrite::*;
use super::slice::Slice;
use crate::memref;

/// The ops of tensors, or those of memrefs.
pub(crate) trait Shaped: 'static {
    const CAST: &'static OpInfo;
    const EXPAND: &'static OpInfo;
    const COLLAPSE: &'static OpInfo;

    fn can_cast(ctx: &Context, from: Type, to: Type) -> bool;

    /// Whether `to` says nothing that `from` does not, and both have a rank.
    fn only_forgets(ctx: &Context, from: Type, to: Type) -> bool;

    /// The operand of the cast that gives `value`.
    fn cast_source(value: Value, ir: &Ir) -> Option<Value> {
        value.defining_op(ir).filter(|op| op.info(ir) == Self::CAST).map(|op| op.operand(ir, 0))
    }

    /// What `value` was before a cast forgot something about its type.
    fn uncast(value: Value, ir: &Ir) -> Option<Value> {
        let forgets = |source: &Value| Self::only_forgets(ir, source.ty(ir), value.ty(ir));
        Self::cast_source(value, ir).filter(|&source| source != value).filter(forgets)
    }

    /// `value` with the type `ty`.
    fn cast(ir: &mut Builder<'_>, value: Value, ty: Type) -> Rewrite<Value> {
        if value.ty(ir) == ty {
            return Ok(value);
        }
        require(Self::can_cast(ir, value.ty(ir), ty))?;
        let mut state = OpState::new(Self::CAST, ir.location());
        state.operands.push(value);
        state.result_types.push(ty);
        Ok(ir.create(state)?.result(ir, 0))
    }

    /// Lets `value`, with the right type, replace the result of `op`.
    fn replace_with_cast(ir: &mut Builder<'_>, op: impl Into<Op>, value: Value) -> Rewrite {
        let op = op.into();
        let value = Self::cast(ir, value, result_type(op, ir))?;
        replace(ir, op, &[value])
    }

    /// Casts the operand of `op` at `index` to `ty`.
    #[cfg(feature = "tensor")]
    fn cast_operand(ir: &mut Builder<'_>, op: impl Into<Op>, index: usize, ty: Type) -> Rewrite {
        let op = op.into();
        let value = Self::cast(ir, op.operand(ir, index), ty)?;
        ir.set_operand(op, index, value);
        Ok(())
    }

    /// Gives the result of a changed `op` the type `ty`, and its users the old one.
    fn refine_result(ir: &mut Builder<'_>, op: impl Into<Op>, ty: Type) -> Rewrite {
        let op = op.into();
        retype(ir, op.result(ir, 0), ty, Self::cast)?;
        require_valid(op, ir)
    }
}

pub(crate) struct MemRefs;

impl Shaped for MemRefs {
    const CAST: &'static OpInfo = memref::CastOp::INFO;
    const EXPAND: &'static OpInfo = memref::ExpandShapeOp::INFO;
    const COLLAPSE: &'static OpInfo = memref::CollapseShapeOp::INFO;

    fn can_cast(ctx: &Context, from: Type, to: Type) -> bool {
        memref::can_cast(ctx, from, to)
    }

    fn only_forgets(ctx: &Context, from: Type, to: Type) -> bool {
        let numbers = |ty: Type| {
            let ty = ty.cast::<MemRefType>(ctx)?;
            let layout = ty.strides_and_offset(ctx)?;
            Some([ty.shape(ctx), &layout.strides, &[layout.offset]].concat())
        };
        numbers(from).zip(numbers(to)).is_some_and(|(from, to)| shape::refines(&from, &to))
    }
}

#[cfg(feature = "tensor")]
pub(crate) struct Tensors;

#[cfg(feature = "tensor")]
impl Shaped for Tensors {
    const CAST: &'static OpInfo = crate::tensor::CastOp::INFO;
    const EXPAND: &'static OpInfo = crate::tensor::ExpandShapeOp::INFO;
    const COLLAPSE: &'static OpInfo = crate::tensor::CollapseShapeOp::INFO;

    fn can_cast(ctx: &Context, from: Type, to: Type) -> bool {
        crate::tensor::can_cast(ctx, from, to)
    }

    fn only_forgets(ctx: &Context, from: Type, to: Type) -> bool {
        let [from, to] = [from, to].map(|ty| ty.cast::<ods_runtime::RankedTensorType>(ctx));
        from.zip(to).is_some_and(|(from, to)| {
            from.encoding(ctx) == to.encoding(ctx) && shape::refines(from.shape(ctx), to.shape(ctx))
        })
    }
}

/// The sizes of a value's type; empty without a rank.
pub(crate) fn sizes_of(value: Value, ir: &Ir) -> Vec<i64> {
    super::sizes::shape_of(ir, value).to_vec()
}

/// Lets an op that accesses memrefs take them as they were before their casts.
pub(crate) fn absorb_memref_casts(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let mut has_changed = false;
    for index in 0..op.operands(ir).len() {
        let source = MemRefs::cast_source(op.operand(ir, index), ir);
        if let Some(source) = source.filter(|source| source.ty(ir).has_rank(ir)) {
            // That fails for a memref that is itself stored, and where a stride must be static.
            let absorbed = ir.attempt(|ir| {
                ir.set_operand(op, index, source);
                require_valid(op, ir)
            });
            has_changed |= absorbed.is_ok();
        }
    }
    require(has_changed)
}

/// Moves constants among the dynamic sizes in the declared operand `GROUP` into the result's type.
pub(crate) fn absorb_sizes<S: Shaped, const GROUP: usize>(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    require(!op.operand_group(ir, GROUP).is_empty())?;
    let mut sizes = Mixed::join(&sizes_of(op.result(ir, 0), ir), op.operand_group(ir, GROUP));
    require(absorb_constants(&mut sizes, ir, |size| size >= 0))?;
    let (shape, dynamic) = Mixed::split(&sizes);
    let ty = result_type(op, ir).with_shape(ir, &shape);
    ir.set_operand_group(op, GROUP, &dynamic);
    S::refine_result(ir, op, ty)
}

/// The dynamic dimension that a `dim` op asks for.
pub(crate) fn queried_dimension(op: Op, ir: &Ir) -> Rewrite<usize> {
    require(super::sizes::queried_size(op, ir) == Some(DYNAMIC))?;
    Ok(constant_int(op.operand(ir, 1), ir).ok_or(NoMatch)? as usize)
}

/// Replaces a `dim` op whose source was made with these `dynamic_sizes`.
pub(crate) fn replace_with_dynamic_size(
    ir: &mut Builder<'_>,
    op: Op,
    dynamic_sizes: &[Value],
) -> Rewrite {
    let earlier = &sizes_of(op.operand(ir, 0), ir)[..queried_dimension(op, ir)?];
    replace(ir, op, &[*dynamic_sizes.get(shape::dynamic_count(earlier)).ok_or(NoMatch)?])
}

/// Replaces a `dim` op of a `reshape` with what `read` finds in the list of sizes.
pub(crate) fn replace_with_listed_size(
    ir: &mut Builder<'_>,
    op: Op,
    read: impl FnOnce(&mut Builder<'_>, Value) -> Result<Value>,
) -> Rewrite {
    let size = read(ir, op.operand(ir, 1))?;
    match size.ty(ir) {
        Type::INDEX => replace(ir, op, &[size]),
        _ => replace_with(ir, op, crate::arith::IndexCastOp::build(Type::INDEX, size)),
    }
}

impl Slice {
    /// The slice of `op` with the numbers of its constants, if it has any that may be static.
    pub(crate) fn with_constants(op: Op, ir: &Ir) -> Rewrite<Self> {
        require(op.operands(ir).iter().any(|&operand| constant_int(operand, ir).is_some()))?;
        let mut slice = Self::of(ir, op).ok_or(NoMatch)?;
        let has_changed = absorb_constants(&mut slice.offsets, ir, |offset| offset >= 0)
            | absorb_constants(&mut slice.sizes, ir, |size| size >= 0)
            | absorb_constants(&mut slice.strides, ir, |_| true);
        require(has_changed).map(|()| slice)
    }

    /// Makes this the slice of `op`, whose last three declared operands hold it.
    pub(crate) fn store_in(&self, ir: &mut Ir, op: Op) {
        let first = op.info(ir).operands.len() - 3;
        set_mixed(ir, op, first, "static_offsets", &self.offsets);
        set_mixed(ir, op, first + 1, "static_sizes", &self.sizes);
        set_mixed(ir, op, first + 2, "static_strides", &self.strides);
    }

    /// Whether the two are the same, if constants count as their numbers.
    #[cfg(feature = "tensor")]
    pub(crate) fn equals(&self, other: &Self, ir: &Ir) -> bool {
        are_all_equal(&self.offsets, &other.offsets, ir)
            && are_all_equal(&self.sizes, &other.sizes, ir)
            && are_all_equal(&self.strides, &other.strides, ir)
    }

    /// Whether the slice starts at the origin and skips nothing.
    pub(crate) fn is_from_origin(&self, ir: &Ir) -> bool {
        are_all(&self.offsets, 0, ir) && are_all(&self.strides, 1, ir)
    }

    /// The static sizes without those that are `dropped`.
    pub(crate) fn shape_without(&self, dropped: &[bool]) -> Vec<i64> {
        without(&Mixed::split(&self.sizes).0, dropped)
    }
}
