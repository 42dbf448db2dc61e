//! Tells whether an op may keep hold of a buffer in a way that no view, select or branch shows.

use ods_defs::bufferization::is_buffer_like;
use ods_runtime::analysis::viewed_buffer;
use ods_runtime::prelude::*;
use ods_runtime::{ComplexType, EffectKind, VectorType};

/// How a buffer gets out of sight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Capture {
    /// It is written to memory.
    Stored,
    /// A result or a block argument may refer to it, as a tensor, a token or an address might.
    Referenced,
    /// The op does not declare its effects.
    Unknown,
}

impl Capture {
    /// What `op`, which neither branches, calls nor selects, may do with its operand `buffer`.
    pub fn of(op: Op, buffer: Value, ir: &Ir) -> Option<Self> {
        let Some(effects) = op.own_effects(ir) else {
            let views = |&result: &Value| viewed_buffer(result, ir) == Some(buffer);
            return (!op.results(ir).iter().any(views)).then_some(Self::Unknown);
        };
        let has = |kind, element: Type| {
            let mut memories =
                effects.iter().filter(|it| it.kind == kind).filter_map(|it| it.value);
            memories.any(|memory| memory.ty(ir).element_type(ir) == Some(element))
        };
        let may_refer = |&result: &Value| {
            let ty = result.ty(ir);
            !is_number(ty, ir)
                && viewed_buffer(result, ir).is_none()
                && !op.has_effect(ir, EffectKind::Allocate, result)
                // What is loaded has been stored, and was captured then.
                && !has(EffectKind::Read, ty)
        };
        let mut arguments = op.regions(ir).iter().flat_map(|region| region.arguments(ir));
        if has(EffectKind::Write, buffer.ty(ir)) {
            Some(Self::Stored)
        } else {
            let is_referenced = op.results(ir).iter().any(may_refer)
                || arguments.any(|argument| is_buffer_like(ir, argument.ty(ir)));
            is_referenced.then_some(Self::Referenced)
        }
    }

    /// What to say of the op.
    pub fn problem(self) -> &'static str {
        match self {
            Self::Stored => "stores a buffer, whose later uses cannot be followed",
            Self::Referenced => "gives a value that may refer to a buffer, but is no view of it",
            Self::Unknown => "has unknown memory effects, so it may keep or free a buffer",
        }
    }
}

fn is_number(ty: Type, ctx: &Context) -> bool {
    ty.storage_width(ctx).is_some() || ty.is::<VectorType>(ctx) || ty.is::<ComplexType>(ctx)
}
