//! Works out where each memref lies in its buffer, and answers the questions about that.

use ods_defs::arith::{self, CmpIPredicate};
use ods_defs::memref::{self, Slice};
use ods_defs::ub;
use ods_runtime::interfaces::Mixed;
use ods_runtime::{MemRefType, prelude::*};

use super::origins::is_allocation;
use super::{Flattener, is_memref, layout_of};
use crate::kernel::carried::Parts;
use crate::kernel::code::Code;

/// A memref as values of type `index`.
#[derive(Clone)]
pub(super) struct View {
    /// The number of the buffer.
    pub(super) buffer: Value,
    pub(super) offset: Value,
    sizes: Values,
    pub(super) strides: Values,
}

pub(in crate::kernel) fn row_major_strides(
    sizes: &[Value],
    builder: &mut Builder<'_>,
) -> Result<Values> {
    strides_from(builder.index(1)?, sizes, builder)
}

/// The strides of nested dimensions whose innermost has the stride `last`.
fn strides_from(last: Value, sizes: &[Value], builder: &mut Builder<'_>) -> Result<Values> {
    let mut strides: Values = smallvec![last; sizes.len()];
    for inner in (1..sizes.len()).rev() {
        strides[inner - 1] = builder.apply::<arith::MulIOp>(&[strides[inner], sizes[inner]])?;
    }
    Ok(strides)
}

impl View {
    fn parts(&self) -> Values {
        [&[self.buffer, self.offset], &self.sizes[..], &self.strides].concat().into()
    }

    fn of_parts(parts: &[Value]) -> Self {
        let (sizes, strides) = parts[2..].split_at(parts.len() / 2 - 1);
        Self { buffer: parts[0], offset: parts[1], sizes: sizes.into(), strides: strides.into() }
    }

    /// Elements one after the other from the start of a buffer, until the type of the memref says otherwise.
    fn dense(buffer: Value, sizes: Values, builder: &mut Builder<'_>) -> Result<Self> {
        Ok(Self {
            buffer,
            offset: builder.index(0)?,
            strides: row_major_strides(&sizes, builder)?,
            sizes,
        })
    }

    fn slice(&self, op: memref::SubViewOp, builder: &mut Builder<'_>) -> Result<Self> {
        let Some((slice, dropped)) = Slice::of(builder, op).zip(op.dropped_dims(builder)) else {
            bail!("needs a source with strides in a kernel");
        };
        let mut view = Self { sizes: Values::new(), strides: Values::new(), ..*self };
        for (dimension, &stride) in self.strides.iter().enumerate() {
            let [first, size, step] = [&slice.offsets, &slice.sizes, &slice.strides]
                .map(|list| builder.mixed(list[dimension]));
            view.offset = builder.advance(view.offset, first?, stride)?;
            if !dropped[dimension] {
                view.sizes.push(size?);
                view.strides.push(builder.apply::<arith::MulIOp>(&[stride, step?])?);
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
                size = builder.apply::<arith::MulIOp>(&[size, self.sizes[inner]])?;
                // A dimension of one element may have any stride.
                let is_single = builder.compare_int(CmpIPredicate::Eq, self.sizes[inner], 1)?;
                stride = builder.select(is_single, stride, self.strides[inner])?;
            }
            view.sizes.push(size);
            view.strides.push(stride);
        }
        Ok(view)
    }

    fn size(&self, dimension: Value, builder: &mut Builder<'_>) -> Result<Value> {
        (0..).zip(&self.sizes).try_fold(builder.index(0)?, |other, (number, &size)| {
            let is_it = builder.compare_int(CmpIPredicate::Eq, dimension, number)?;
            builder.select(is_it, size, other)
        })
    }
}

impl Flattener {
    pub(super) fn view(&self, memref: Value) -> Result<&View> {
        self.views.get(&memref).ok_or_else(|| Error::new("uses a memref whose buffer is not known"))
    }

    /// Lets `view` stand for `memref`, with constants for the numbers that the type states.
    fn define(&mut self, memref: Value, mut view: View, builder: &mut Builder<'_>) -> Result {
        if let Some(ty) = memref.ty(builder).cast::<MemRefType>(builder) {
            ensure!(ty.rank(builder) == view.sizes.len(), "changes the rank of a memref");
            let layout = layout_of(ty, builder)?;
            let stated = [&[DYNAMIC, layout.offset], ty.shape(builder), &layout.strides].concat();
            let settle = |(part, number)| {
                if number == DYNAMIC { Ok(part) } else { builder.index(number) }
            };
            view = View::of_parts(
                &view.parts().into_iter().zip(stated).map(settle).collect::<Result<Values>>()?,
            );
        }
        self.views.insert(memref, view);
        Ok(())
    }

    /// Lets `memref` stand for all of its buffer. `sizes` are those that its type leaves open.
    fn view_whole(&mut self, memref: Value, sizes: &[Value], builder: &mut Builder<'_>) -> Result {
        let number = self.origins.known(memref).first().map_or(0, |&number| number as i64);
        let sizes = Mixed::join(memref.ty(builder).shape(builder).unwrap_or_default(), sizes);
        let view = View::dense(builder.index(number)?, builder.all_mixed(&sizes)?, builder)?;
        self.define(memref, view, builder)
    }

    pub(super) fn view_argument(&mut self, argument: Value, builder: &mut Builder<'_>) -> Result {
        if !is_memref(argument.ty(builder), builder) {
            return Ok(());
        }
        let length = self.buffers[self.origins.known(argument)[0]].length(builder)?;
        self.view_whole(argument, &[length], builder)
    }

    /// Handles an op that makes a memref, or asks about one.
    pub(super) fn rewrite_view(&mut self, op: Op, builder: &mut Builder<'_>) -> Result {
        let (operands, results) =
            (Values::from(op.operands(builder)), Values::from(op.results(builder)));
        if is_allocation(op, builder) || op.is::<memref::GetGlobalOp>(builder) {
            return self.view_whole(results[0], &operands, builder);
        } else if op.is::<ub::PoisonOp>(builder) {
            let sizes = vec![builder.index(0)?; results[0].ty(builder).dynamic_dim_count(builder)];
            return self.view_whole(results[0], &sizes, builder);
        } else if op.is::<arith::SelectOp>(builder) {
            let (if_true, if_false) =
                (self.view(operands[1])?.parts(), self.view(operands[2])?.parts());
            ensure!(if_true.len() == if_false.len(), "needs memrefs of one rank in a kernel");
            let parts =
                if_true.into_iter().zip(if_false).map(|(a, b)| builder.select(operands[0], a, b));
            return self.join(results[0], &parts.collect::<Result<Values>>()?, builder);
        } else if op.is::<memref::DistinctObjectsOp>(builder) {
            let mut pairs = operands.into_iter().zip(results);
            return pairs.try_for_each(|(operand, result)| {
                self.define(result, self.view(operand)?.clone(), builder)
            });
        }
        let Some(source) = operands.first().and_then(|source| self.views.get(source)).cloned()
        else {
            bail!("has no lowering to SPIR-V");
        };
        let answers: Values = if op.is::<memref::DimOp>(builder) {
            smallvec![source.size(operands[1], builder)?]
        } else if op.is::<memref::RankOp>(builder) {
            smallvec![builder.index(source.sizes.len() as i64)?]
        } else if op.is::<memref::ExtractStridedMetadataOp>(builder) {
            self.define(results[0], View::dense(source.buffer, Values::new(), builder)?, builder)?;
            source.parts()[1..].into()
        } else {
            let view = derived_view(op, source, builder)?;
            return self.define(results[0], view, builder);
        };
        for (&result, answer) in results.iter().rev().zip(answers.into_iter().rev()) {
            builder.replace_all_uses(result, answer);
        }
        Ok(())
    }
}

/// The result of `op`, which gives another view of `source`.
fn derived_view(op: Op, source: View, builder: &mut Builder<'_>) -> Result<View> {
    if op.is::<memref::CastOp>(builder)
        || op.is::<memref::MemorySpaceCastOp>(builder)
        || op.is::<memref::AssumeAlignmentOp>(builder)
    {
        Ok(source)
    } else if let Some(op) = op.cast(builder) {
        source.slice(op, builder)
    } else if let Some(op) = op.cast(builder) {
        source.expand(op, builder)
    } else if let Some(op) = op.cast(builder) {
        source.collapse(op, builder)
    } else if let Some(op) = op.cast::<memref::TransposeOp>(builder) {
        let order = op
            .permutation(builder)
            .results(builder)
            .iter()
            .filter_map(|index| index.as_dim(builder));
        let (sizes, strides) =
            order.map(|dimension| (source.sizes[dimension], source.strides[dimension])).unzip();
        Ok(View { sizes, strides, ..source })
    } else if let Some(slice) =
        Slice::of(builder, op).filter(|_| op.is::<memref::ReinterpretCastOp>(builder))
    {
        let (sizes, strides) =
            (builder.all_mixed(&slice.sizes)?, builder.all_mixed(&slice.strides)?);
        Ok(View { offset: builder.mixed(slice.offsets[0])?, sizes, strides, ..source })
    } else if op.is::<memref::ReshapeOp>(builder) {
        let ty = op.result(builder, 0).ty(builder);
        ensure!(
            ty.has_static_shape(builder),
            "needs a static shape in a kernel: use 'memref.reinterpret_cast'"
        );
        let sizes = Mixed::join(ty.shape(builder).unwrap_or_default(), &[]);
        View::dense(source.buffer, builder.all_mixed(&sizes)?, builder)
    } else if op.is::<memref::ViewOp>(builder)
        || op.is::<memref::ExtractAlignedPointerAsIndexOp>(builder)
    {
        bail!("needs the address of a buffer, which Vulkan's logical addressing does not give")
    } else {
        bail!("has no lowering to SPIR-V")
    }
}

impl Parts for Flattener {
    fn part_types(&self, ty: Type, ctx: &Context) -> Result<Option<Types>> {
        if !is_memref(ty, ctx) {
            return Ok(None);
        }
        let Some(rank) = ty.rank(ctx) else {
            bail!("cannot pass on an unranked memref in a kernel");
        };
        Ok(Some(smallvec![Type::INDEX; 2 + 2 * rank]))
    }

    fn split(&mut self, whole: Value, _: &mut Builder<'_>) -> Result<Values> {
        Ok(self.view(whole)?.parts())
    }

    fn join(&mut self, whole: Value, parts: &[Value], builder: &mut Builder<'_>) -> Result {
        self.define(whole, View::of_parts(parts), builder)
    }
}
