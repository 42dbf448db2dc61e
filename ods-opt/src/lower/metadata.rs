//! `--expand-strided-metadata`, and the numbers that say where a memref lies in its buffer.

use std::iter::successors;

use ods_defs::arith::{self, Arithmetic, CmpIPredicate, IntegerOverflowFlags};
use ods_defs::memref::{self, Slice};
use ods_defs::shared::{constant_entry, constant_int};
use ods_runtime::interfaces::Mixed;
use ods_runtime::{MemRefType, prelude::*};

use super::{ExpandStridedMetadata, Expansion, erase_unused_since, expand_each};

impl Run for ExpandStridedMetadata {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let first_new = ir.op_count();
        expand_each(root, ir, expand_view)?;
        expand_each(root, ir, |op, builder| answer(op, first_new, builder))?;
        erase_unused_since(first_new, ir);
        Ok(())
    }
}

/// The results of an op that asks about a view. The expanded views are the ops from `first_new` on.
fn answer(op: Op, first_new: usize, builder: &mut Builder<'_>) -> Expansion {
    if let Some(op) = op.cast::<memref::ExtractStridedMetadataOp>(builder) {
        Ok(Metadata::of_producer(builder, op.source(builder))?.map(|metadata| metadata.values()))
    } else if let Some(op) = op.cast::<memref::DimOp>(builder) {
        // The size of a subview may be an affine symbol, and that of its expansion may not.
        let view = uncast(op.source(builder), builder).defining_op(builder);
        let slice =
            view.filter(|view| view.index() >= first_new).and_then(|view| Slice::of(builder, view));
        let dimension = constant_int(op.index(builder), builder);
        let size =
            slice.zip(dimension).and_then(|(slice, at)| slice.sizes.get(at as usize).copied());
        size.map(|size| Ok(smallvec![builder.mixed(size)?])).transpose()
    } else if let Some(op) = op.cast::<memref::ExtractAlignedPointerAsIndexOp>(builder)
        && let Some(view) = op.source(builder).defined_by::<memref::ReinterpretCastOp>(builder)
    {
        let of_base = memref::ExtractAlignedPointerAsIndexOp::build(view.source(builder));
        Ok(Some(smallvec![of_base.value(builder)?]))
    } else {
        Ok(None)
    }
}

/// A strided memref as values: its buffer, and indices that count elements.
#[derive(Clone, Debug)]
pub struct Metadata {
    /// The buffer.
    pub base: Value,
    /// The position of the first element.
    pub offset: Value,
    /// The size of each dimension.
    pub sizes: Values,
    /// The distance between neighbours along each dimension.
    pub strides: Values,
}

fn strided(memref: Value, ir: &Ir) -> Option<MemRefType> {
    memref.ty(ir).cast::<MemRefType>(ir).filter(|ty| ty.strides_and_offset(ir).is_some())
}

/// What `memref` is a cast of. Only a few are looked through, since each op of a chain may ask.
fn uncast(memref: Value, ir: &Ir) -> Value {
    const MAX_CASTS: usize = 16;
    let source = |cast: &Value| Some(cast.defined_by::<memref::CastOp>(ir)?.source(ir));
    successors(Some(memref), source).take(MAX_CASTS + 1).last().unwrap_or(memref)
}

/// `value * factor`. Most are numbers, for which no op need be built and folded.
fn scaled(value: Value, factor: Mixed, builder: &mut Builder<'_>) -> Result<Value> {
    match (constant_int(value, builder), constant_entry(factor, builder)) {
        (_, Some(1)) => Ok(value),
        (Some(1), _) => builder.mixed(factor),
        (Some(value), Some(factor)) => builder.index(value.wrapping_mul(factor)),
        _ => {
            let factor = builder.mixed(factor)?;
            builder.apply::<arith::MulIOp>(&[value, factor])
        }
    }
}

/// The strides of nested dimensions whose innermost has the stride `last`.
fn strides_from(last: Value, sizes: &[Value], builder: &mut Builder<'_>) -> Result<Values> {
    let mut strides: Values = smallvec![last; sizes.len()];
    for inner in (1..sizes.len()).rev() {
        strides[inner - 1] = scaled(strides[inner], Mixed::Dynamic(sizes[inner]), builder)?;
    }
    Ok(strides)
}

impl Metadata {
    /// The metadata of `memref`, from the op that makes it if that tells; `None` if it is not strided.
    pub fn of(builder: &mut Builder<'_>, memref: Value) -> Result<Option<Self>> {
        let Some(ty) = strided(memref, builder) else {
            return Ok(None);
        };
        let metadata = match Self::of_producer(builder, memref)? {
            Some(metadata) => metadata,
            None => {
                let op = memref::ExtractStridedMetadataOp::build(memref).insert(builder)?;
                Self::from_values(op.results(builder))
            }
        };
        metadata.settled(builder, ty).map(Some)
    }

    fn of_producer(builder: &mut Builder<'_>, memref: Value) -> Result<Option<Self>> {
        let memref = uncast(memref, builder);
        let Some((op, ty)) = memref.defining_op(builder).zip(strided(memref, builder)) else {
            return Ok(None);
        };
        let is_allocation = op.is::<memref::AllocOp>(builder) || op.is::<memref::AllocaOp>(builder);
        let (source, sizes) = match op.cast::<memref::ReinterpretCastOp>(builder) {
            Some(view) => (view.source(builder), None),
            None if is_allocation && ty.has_identity_layout(builder) && ty.rank(builder) > 0 => {
                (memref, Some(Mixed::join(ty.shape(builder), op.operands(builder))))
            }
            None => return Ok(None),
        };
        let (element, space) = (ty.element_type(builder), ty.memory_space(builder));
        let mut base = source;
        let base_type = *MemRefType::with_layout(builder, &[], element, None, space);
        if source.ty(builder) != base_type {
            base =
                memref::ReinterpretCastOp::build(base_type, source, &[], &[], &[], &[0], &[], &[])
                    .value(builder)?;
        }
        Ok(Some(match sizes {
            Some(sizes) => {
                let sizes = builder.all_mixed(&sizes)?;
                Self::dense(builder, base, sizes)?
            }
            None => {
                Self::of_slice(builder, base, &Slice::of(builder, op).expect("a view has a slice"))?
            }
        }))
    }

    /// The view of `base` that a `memref.reinterpret_cast` with `slice` gives.
    pub fn of_slice(builder: &mut Builder<'_>, base: Value, slice: &Slice) -> Result<Self> {
        let (sizes, strides) =
            (builder.all_mixed(&slice.sizes)?, builder.all_mixed(&slice.strides)?);
        Ok(Self { base, offset: builder.mixed(slice.offsets[0])?, sizes, strides })
    }

    /// Elements row by row, from the start of `base`.
    pub fn dense(builder: &mut Builder<'_>, base: Value, sizes: Values) -> Result<Self> {
        let strides = strides_from(builder.index(1)?, &sizes, builder)?;
        Ok(Self { base, offset: builder.index(0)?, sizes, strides })
    }

    /// Undoes [`Metadata::values`].
    pub fn from_values(values: &[Value]) -> Self {
        let (sizes, strides) = values[2..].split_at(values.len() / 2 - 1);
        Self { base: values[0], offset: values[1], sizes: sizes.into(), strides: strides.into() }
    }

    /// All values, in the order of the results of `memref.extract_strided_metadata`.
    pub fn values(&self) -> Values {
        [&[self.base, self.offset], &self.sizes[..], &self.strides].concat().into()
    }

    /// The numbers that `ty` states for [`Metadata::values`].
    fn stated(&self, ty: MemRefType, ctx: &Context) -> Result<Vec<i64>> {
        let Some(layout) = ty.strides_and_offset(ctx) else {
            bail!("needs strides and an offset, which '{}' lacks", ty.display(ctx));
        };
        ensure!(ty.rank(ctx) == self.sizes.len(), "changes the rank of a memref");
        Ok([&[DYNAMIC, layout.offset], ty.shape(ctx), &layout.strides].concat())
    }

    /// The same with constants for the numbers that `ty` states.
    pub fn settled(self, builder: &mut Builder<'_>, ty: MemRefType) -> Result<Self> {
        let pairs = self.values().into_iter().zip(self.stated(ty, builder)?);
        let values = pairs.map(|(value, number)| {
            let is_settled = number == DYNAMIC || constant_int(value, builder) == Some(number);
            if is_settled { Ok(value) } else { builder.index(number) }
        });
        Ok(Self::from_values(&values.collect::<Result<Values>>()?))
    }

    /// Where the element at `indices` lies in the buffer. It must exist, so nothing overflows.
    pub fn position(&self, builder: &mut Builder<'_>, indices: &[Value]) -> Result<Value> {
        let (mut position, flags) = (self.offset, IntegerOverflowFlags::NSW);
        for (&index, &stride) in indices.iter().zip(&self.strides) {
            let mut next = index;
            if constant_int(stride, builder) != Some(1) {
                next = arith::MulIOp::build(next, stride).overflow_flags(flags).value(builder)?;
                next = builder.folded(next);
            }
            if constant_int(position, builder) != Some(0) {
                next = arith::AddIOp::build(next, position).overflow_flags(flags).value(builder)?;
                next = builder.folded(next);
            }
            position = next;
        }
        Ok(position)
    }

    /// Builds the memref, whose type is `ty`.
    pub fn reinterpret(&self, builder: &mut Builder<'_>, ty: MemRefType) -> Result<Value> {
        let entry = |(value, number)| {
            if number == DYNAMIC { Mixed::Dynamic(value) } else { Mixed::Static(number) }
        };
        let entries: Vec<Mixed> =
            self.values().into_iter().zip(self.stated(ty, builder)?).map(entry).collect();
        let (sizes, strides) = entries[2..].split_at(self.sizes.len());
        let [offset, sizes, strides] = [&entries[1..2], sizes, strides].map(Mixed::split);
        memref::ReinterpretCastOp::build(
            *ty, self.base, &offset.1, &sizes.1, &strides.1, &offset.0, &sizes.0, &strides.0,
        )
        .value(builder)
    }

    fn slice(&self, op: memref::SubViewOp, builder: &mut Builder<'_>) -> Result<Self> {
        let Some((slice, dropped)) = Slice::of(builder, op).zip(op.dropped_dims(builder)) else {
            bail!("needs a source with strides");
        };
        let mut view = Self { sizes: Values::new(), strides: Values::new(), ..*self };
        for (dimension, &stride) in self.strides.iter().enumerate() {
            let distance = scaled(stride, slice.offsets[dimension], builder)?;
            view.offset = match constant_int(view.offset, builder) {
                Some(0) => distance,
                _ => builder.apply::<arith::AddIOp>(&[view.offset, distance])?,
            };
            if !dropped[dimension] {
                view.sizes.push(builder.mixed(slice.sizes[dimension])?);
                view.strides.push(scaled(stride, slice.strides[dimension], builder)?);
            }
        }
        Ok(view)
    }

    fn expand(&self, op: memref::ExpandShapeOp, builder: &mut Builder<'_>) -> Result<Self> {
        let sizes = Mixed::join(op.static_output_shape(builder), op.output_shape(builder));
        let sizes = builder.all_mixed(&sizes)?;
        let mut strides: Values = smallvec![builder.index(1)?; sizes.len()];
        for (group, &stride) in op.groups(builder).groups().zip(&self.strides) {
            strides[group.clone()].copy_from_slice(&strides_from(stride, &sizes[group], builder)?);
        }
        Ok(Self { sizes, strides, ..*self })
    }

    fn collapse(&self, op: memref::CollapseShapeOp, builder: &mut Builder<'_>) -> Result<Self> {
        let mut view = Self { sizes: Values::new(), strides: Values::new(), ..*self };
        for group in op.groups(builder).groups() {
            let (mut size, mut stride) = (self.sizes[group.start], self.strides[group.start]);
            for inner in group.skip(1) {
                size = scaled(size, Mixed::Dynamic(self.sizes[inner]), builder)?;
                // A dimension of one element may have any stride.
                stride = match constant_int(self.sizes[inner], builder) {
                    Some(1) => stride,
                    Some(_) => self.strides[inner],
                    None => {
                        let is_single =
                            builder.compare_int(CmpIPredicate::Eq, self.sizes[inner], 1)?;
                        builder.select(is_single, stride, self.strides[inner])?
                    }
                };
            }
            view.sizes.push(size);
            view.strides.push(stride);
        }
        Ok(view)
    }

    fn transpose(&self, op: memref::TransposeOp, ir: &Ir) -> Self {
        let order = op.permutation(ir).results(ir).iter().filter_map(|index| index.as_dim(ir));
        let (sizes, strides) =
            order.map(|dimension| (self.sizes[dimension], self.strides[dimension])).unzip();
        Self { sizes, strides, ..*self }
    }
}

/// A `memref.reshape` reads its sizes from memory.
fn reshape(op: memref::ReshapeOp, ty: MemRefType, builder: &mut Builder<'_>) -> Result<Metadata> {
    let shape = ty.shape(builder).to_vec();
    let size = |(dimension, size): (i64, i64)| {
        if size != DYNAMIC {
            return builder.index(size);
        }
        let dimension = builder.index(dimension)?;
        let size = memref::LoadOp::build(op.shape(builder), &[dimension]).value(builder)?;
        builder.convert::<arith::IndexCastOp>(size, Type::INDEX)
    };
    let sizes = (0..).zip(shape).map(size).collect::<Result<_>>()?;
    Metadata::dense(builder, op.source(builder), sizes)
}

fn expand_view(op: Op, builder: &mut Builder<'_>) -> Expansion {
    let is_view = op.is::<memref::SubViewOp>(builder)
        || op.is::<memref::ExpandShapeOp>(builder)
        || op.is::<memref::CollapseShapeOp>(builder)
        || op.is::<memref::TransposeOp>(builder)
        || op.is::<memref::ReshapeOp>(builder);
    let Some(ty) = is_view.then(|| strided(op.result(builder, 0), builder)).flatten() else {
        return Ok(None);
    };
    if let Some(op) = op.cast(builder) {
        return Ok(Some(smallvec![reshape(op, ty, builder)?.reinterpret(builder, ty)?]));
    }
    let Some(source) = Metadata::of(builder, op.operand(builder, 0))? else {
        return Ok(None);
    };
    let view = if let Some(op) = op.cast(builder) {
        source.slice(op, builder)?
    } else if let Some(op) = op.cast(builder) {
        source.expand(op, builder)?
    } else if let Some(op) = op.cast(builder) {
        source.collapse(op, builder)?
    } else {
        source.transpose(memref::TransposeOp::wrap(op), builder)
    };
    Ok(Some(smallvec![view.reinterpret(builder, ty)?]))
}
