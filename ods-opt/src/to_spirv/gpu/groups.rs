//! Lowers what invocations do together: barriers, shuffles and reductions.

use ods_defs::gpu::{self, AllReduceOperation, ShuffleMode};
use ods_defs::shared::constant_int;
use ods_defs::spirv::{
    self, Arithmetic, BuiltIn, GroupOperation, GroupOperationAttr, MemorySemantics, Scope,
    ScopeAttr,
};
use ods_runtime::rewrite::{NoMatch, Rewrite, require};
use ods_runtime::{OpInfo, prelude::*};

use super::ids::Variables;
use crate::to_spirv::adaptor::{Adaptor, add_value, is_bool};
use crate::to_spirv::emulation::Sign;
use crate::to_spirv::{Lowering, Rewriter};

pub(super) fn add_patterns(lowering: &mut Lowering<'_>) {
    let variables = Variables::default();
    lowering.add(move |op, operands, rewriter| shuffle(op, operands, &variables, rewriter));
    lowering.add(|op: gpu::BarrierOp, _, rewriter| {
        let order = MemorySemantics::ACQUIRE_RELEASE | MemorySemantics::WORKGROUP_MEMORY;
        spirv::ControlBarrierOp::build(Scope::Workgroup, Scope::Workgroup, order)
            .insert(rewriter)?;
        rewriter.erase(op);
        Ok(())
    });
    add_value::<gpu::AllReduceOp>(lowering, |adaptor, rewriter| {
        require(reduces_whole_groups(rewriter.converter().target()))?;
        let op = gpu::AllReduceOp::wrap(adaptor.op);
        let group =
            Group { scope: Scope::Workgroup, is_uniform: op.uniform(rewriter), cluster_size: None };
        group.reduce_exactly(op.op(rewriter).ok_or(NoMatch)?, adaptor, rewriter)
    });
    add_value::<gpu::SubgroupReduceOp>(lowering, |adaptor, rewriter| {
        let op = gpu::SubgroupReduceOp::wrap(adaptor.op);
        require(op.cluster_stride(rewriter) == 1)?;
        let cluster_size = op.cluster_size(rewriter);
        let is_uniform = op.uniform(rewriter)
            && cluster_size.is_none()
            && reduces_whole_groups(rewriter.converter().target());
        Group { scope: Scope::Subgroup, is_uniform, cluster_size }.reduce_exactly(
            op.op(rewriter),
            adaptor,
            rewriter,
        )
    });
}

/// Vulkan has neither capability. Its instructions combine the active invocations of one subgroup.
pub(super) fn reduces_whole_groups(target: &spirv::TargetEnv) -> bool {
    target.pick_capability(&[spirv::Capability::Kernel, spirv::Capability::Groups]).is_some()
}

fn shuffle(
    op: gpu::ShuffleOp,
    operands: &[Value],
    variables: &Variables,
    rewriter: &mut Rewriter<'_>,
) -> Rewrite {
    let (named, mode) = (op.named_operands(rewriter, operands), op.mode(rewriter));
    let (value, offset) = (named.value, named.offset);
    macro_rules! shuffled {
        ($op:ident) => {
            spirv::$op::build(Scope::Subgroup, value, offset).value(rewriter)?
        };
    }
    let (shuffled, step) = match mode {
        ShuffleMode::Xor => {
            (shuffled!(GroupNonUniformShuffleXorOp), Some(spirv::BitwiseXorOp::INFO))
        }
        ShuffleMode::Down => (shuffled!(GroupNonUniformShuffleDownOp), Some(spirv::IAddOp::INFO)),
        ShuffleMode::Up => (shuffled!(GroupNonUniformShuffleUpOp), Some(spirv::ISubOp::INFO)),
        ShuffleMode::Idx => (shuffled!(GroupNonUniformShuffleOp), None),
    };
    let is_valid = if stays_in_subgroup(op, rewriter) {
        rewriter.int(Type::I1, 1)?
    } else {
        let mut source = offset;
        if let Some(step) = step {
            let lane =
                variables.load(BuiltIn::SubgroupLocalInvocationId, Type::I32, *op, rewriter)?;
            source = rewriter.op(step, Type::I32, &[lane, offset])?;
        }
        match mode {
            ShuffleMode::Up => rewriter.test_int::<spirv::SGreaterThanEqualOp>(source, 0)?,
            _ => rewriter.test(spirv::ULessThanOp::INFO, &[source, named.width])?,
        }
    };
    rewriter.replace_op(op, &[shuffled, is_valid]);
    Ok(())
}

/// Whether each lane is sure to find its source among the first `width`.
fn stays_in_subgroup(op: gpu::ShuffleOp, rewriter: &Rewriter<'_>) -> bool {
    let limits = rewriter.converter().target().attr().limits(rewriter);
    let size = i64::from(limits.subgroup_size(rewriter));
    matches!(op.mode(rewriter), ShuffleMode::Xor | ShuffleMode::Idx)
        && constant_int(op.width(rewriter), rewriter) == Some(size)
        && constant_int(op.offset(rewriter), rewriter)
            .is_some_and(|offset| (0..size).contains(&offset))
}

/// The invocations whose values are combined.
#[derive(Clone, Copy)]
struct Group {
    scope: Scope,
    /// Whether all of them reach the op.
    is_uniform: bool,
    cluster_size: Option<i32>,
}

impl Group {
    /// SPIR-V's extrema pass over a NaN, and know nothing of emulated integers.
    fn reduce_exactly(
        self,
        operation: AllReduceOperation,
        adaptor: Adaptor<'_>,
        rewriter: &mut Rewriter<'_>,
    ) -> Rewrite<Value> {
        use AllReduceOperation::{Maximumf, Maxsi, Maxui, Minimumf, Minsi, Minui, Or};
        let value = match operation {
            Maxsi | Maxui | Minsi | Minui => adaptor.extended_operand(0, Sign::Signed, rewriter)?,
            _ => adaptor.operands[0],
        };
        let reduced = self.reduce(operation, value, rewriter)?;
        if !matches!(operation, Maximumf | Minimumf) {
            return Ok(reduced);
        }
        let is_nan = rewriter.test(spirv::IsNanOp::INFO, &[value])?;
        let (has_nan, nan) =
            (self.reduce(Or, is_nan, rewriter)?, rewriter.float(adaptor.ty, f64::NAN)?);
        Ok(rewriter.select(has_nan, nan, reduced)?)
    }

    fn reduce(
        self,
        operation: AllReduceOperation,
        value: Value,
        builder: &mut Builder<'_>,
    ) -> Result<Value> {
        let ty = value.ty(builder);
        let (general, uniform) = instructions(operation, ty, builder);
        let mut state = OpState::new(
            uniform.filter(|_| self.is_uniform).unwrap_or(general),
            builder.location(),
        );
        state.operands.push(value);
        let mut extent = GroupOperation::Reduce;
        if let Some(size) = self.cluster_size {
            state.operands.push(builder.int(Type::I32, size.into())?);
            extent = GroupOperation::ClusteredReduce;
        }
        state.result_types.push(ty);
        state.set_attr(builder, "execution_scope", ScopeAttr::new(builder, self.scope));
        state.set_attr(builder, "group_operation", GroupOperationAttr::new(builder, extent));
        Ok(builder.create(state)?.result(builder, 0))
    }
}

/// The instruction for the active invocations, and the one for a whole group if there is one.
fn instructions(
    operation: AllReduceOperation,
    ty: Type,
    ctx: &Context,
) -> (&'static OpInfo, Option<&'static OpInfo>) {
    use AllReduceOperation::*;
    use spirv::*;
    let (is_float, is_bool) = (ty.element_or_self(ctx).is_float(ctx), is_bool(ty, ctx));
    match operation {
        // As a signed number, true is -1.
        Add | Xor if is_bool => (GroupNonUniformLogicalXorOp::INFO, None),
        Mul | And | Minui | Maxsi if is_bool => (GroupNonUniformLogicalAndOp::INFO, None),
        _ if is_bool => (GroupNonUniformLogicalOrOp::INFO, None),
        Add if is_float => (GroupNonUniformFAddOp::INFO, Some(GroupFAddOp::INFO)),
        Mul if is_float => (GroupNonUniformFMulOp::INFO, Some(GroupFMulKHROp::INFO)),
        Add => (GroupNonUniformIAddOp::INFO, Some(GroupIAddOp::INFO)),
        Mul => (GroupNonUniformIMulOp::INFO, Some(GroupIMulKHROp::INFO)),
        Minsi => (GroupNonUniformSMinOp::INFO, Some(GroupSMinOp::INFO)),
        Minui => (GroupNonUniformUMinOp::INFO, Some(GroupUMinOp::INFO)),
        Maxsi => (GroupNonUniformSMaxOp::INFO, Some(GroupSMaxOp::INFO)),
        Maxui => (GroupNonUniformUMaxOp::INFO, Some(GroupUMaxOp::INFO)),
        Minnumf | Minimumf => (GroupNonUniformFMinOp::INFO, Some(GroupFMinOp::INFO)),
        Maxnumf | Maximumf => (GroupNonUniformFMaxOp::INFO, Some(GroupFMaxOp::INFO)),
        And => (GroupNonUniformBitwiseAndOp::INFO, None),
        Or => (GroupNonUniformBitwiseOrOp::INFO, None),
        Xor => (GroupNonUniformBitwiseXorOp::INFO, None),
    }
}
