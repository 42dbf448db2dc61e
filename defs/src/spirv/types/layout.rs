//! The sizes of types, and the offsets and strides that Vulkan wants in its buffers.

use ods_runtime::prelude::*;

use super::{is_scalar, is_vector, lanes, part_count, uniform_part};
use crate::spirv::{ArrayType, MatrixType, Member, RuntimeArrayType, StructBody, StructType};

/// The bytes that a number, or a vector, tensor or array of numbers takes. Bools have no size.
pub fn size_in_bytes(mut ty: Type, ctx: &Context) -> Option<u64> {
    let mut count = 1_u64;
    while !is_scalar(ty, ctx) {
        count = count.checked_mul(part_count(ty, ctx)?.try_into().ok()?)?;
        if let Some(stride @ 1..) = ty.cast::<ArrayType>(ctx).map(|array| array.stride(ctx)) {
            return count.checked_mul(stride.into());
        }
        ty = uniform_part(ty, ctx).filter(|_| !ty.is::<MatrixType>(ctx))?;
    }
    count.checked_mul(
        ty.bit_width(ctx).filter(|&width| width > 1).map(|width| u64::from(width / 8))?,
    )
}

/// A type laid out by the rules for Vulkan's storage buffers, which GLSL calls `std430`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VulkanLayout {
    /// The type, with a stride on each array and an offset on each member.
    pub ty: Type,
    /// Its size in bytes; none if it ends in a runtime array.
    pub size: Option<u32>,
    /// Its offset must be a multiple of this.
    pub alignment: u32,
}

/// The deepest nesting of composites that the specification allows.
const MAX_DEPTH: u32 = 255;

impl VulkanLayout {
    /// Lays out `ty`. That fails if it holds a pointer, an image, an identified struct or a runtime
    /// array before its end, or if it is larger than 4 GiB or nested deeper than SPIR-V allows.
    pub fn of(ty: Type, ctx: &Context) -> Option<Self> {
        Self::nested(ty, MAX_DEPTH, ctx)
    }

    fn nested(ty: Type, depth: u32, ctx: &Context) -> Option<Self> {
        if is_scalar(ty, ctx) {
            let size = ty.bit_width(ctx)?.div_ceil(8);
            return Some(Self { ty, size: Some(size), alignment: size });
        }
        let depth = depth.checked_sub(1)?;
        if let Some(members) = ty.cast::<StructType>(ctx) {
            return members
                .identifier(ctx)
                .is_none()
                .then(|| Self::of_struct(members.body(ctx), depth, ctx))?;
        }
        let part = Self::nested(uniform_part(ty, ctx)?, depth, ctx)?;
        let stride = part.size?.checked_next_multiple_of(part.alignment)?;
        if ty.is::<RuntimeArrayType>(ctx) {
            return Some(Self {
                ty: *RuntimeArrayType::new(ctx, part.ty, stride),
                size: None,
                ..part
            });
        }
        let count = part_count(ty, ctx)?.try_into().ok()?;
        let size = Some(stride.checked_mul(count)?);
        if ty.is::<ArrayType>(ctx) {
            Some(Self { ty: *ArrayType::new(ctx, part.ty, count, stride), size, ..part })
        } else if is_vector(ty, ctx) {
            Some(Self { ty, size, alignment: stride * if lanes(ty, ctx) == 2 { 2 } else { 4 } })
        } else {
            ty.is::<MatrixType>(ctx).then_some(Self { ty, size, ..part })
        }
    }

    fn of_struct(body: &StructBody, depth: u32, ctx: &Context) -> Option<Self> {
        let (mut members, mut end, mut alignment) = (Vec::new(), Some(0_u32), 1);
        for member in &body.members {
            let part = Self::nested(member.ty, depth, ctx)?;
            let offset = end?.checked_next_multiple_of(part.alignment)?;
            members.push(Member {
                ty: part.ty,
                offset: Some(offset),
                decorations: member.decorations.clone(),
            });
            end = match part.size {
                Some(size) => Some(offset.checked_add(size)?),
                None => None,
            };
            alignment = alignment.max(part.alignment);
        }
        let size = match end {
            Some(end) => Some(end.checked_next_multiple_of(alignment)?),
            None => None,
        };
        let ty = *StructType::literal(
            ctx,
            StructBody { members, decorations: body.decorations.clone() },
        );
        Some(Self { ty, size, alignment })
    }
}
