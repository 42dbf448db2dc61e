//! Finds the pointer to an element of a memref.

use ods_defs::arith::IntegerOverflowFlags;
use ods_defs::shared::constant_int;
use ods_defs::spirv::{
    self, Arithmetic, ArrayType, PointerType, RuntimeArrayType, StorageClass, StructType,
};
use ods_runtime::rewrite::{NoMatch, Rewrite};
use ods_runtime::{MemRefType, prelude::*};

use crate::to_spirv::Rewriter;
use crate::to_spirv::adaptor::{scalar_width, uses_opencl};
use crate::to_spirv::arith::integer::mark_no_wrap;
use crate::to_spirv::types::{last_position, static_strides};

/// The pointer to the element of `memref` at `indices`, where `base` is the converted memref and
/// `count` elements are accessed from there on.
///
/// It is a `spirv.InBoundsAccessChain` if every element of the memref lies in a fixed-size array of
/// a storage buffer, and the access is no wider than that array.
pub fn element_pointer(
    rewriter: &mut Rewriter<'_>,
    memref: MemRefType,
    base: Value,
    indices: &[Value],
    count: u64,
) -> Rewrite<Value> {
    Ok(Place::new(rewriter, memref, base, indices)?.pointer(count, rewriter)?)
}

/// An element of a memref, as a position in the array that holds it.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(super) memref: MemRefType,
    base: Value,
    /// The index of the array in the struct around it, if there is one.
    member: Option<Value>,
    pub(super) position: Value,
    /// The greatest position that any element of the memref has, if that is known.
    last_position: Option<u64>,
    pub(super) storage: StorageClass,
    /// What `base` points to, without any struct around it.
    array: Type,
    /// Whether the element may lie outside the memref, as a later lane of a vector may.
    pub(crate) is_unchecked: bool,
}

impl Place {
    pub(crate) fn new(
        rewriter: &mut Rewriter<'_>,
        memref: MemRefType,
        base: Value,
        indices: &[Value],
    ) -> Rewrite<Self> {
        let layout = static_strides(memref, rewriter).ok_or(NoMatch)?;
        let pointer: PointerType = base.ty(rewriter).cast(rewriter).ok_or(NoMatch)?;
        let (pointee, storage) = (pointer.pointee(rewriter), pointer.storage_class(rewriter));
        let index_type = rewriter.converter().index_type();
        let (array, member) =
            match pointee.cast::<StructType>(rewriter).map(|block| block.members(rewriter)) {
                None => (pointee, None),
                Some([only]) => (only.ty, Some(rewriter.int(index_type, 0)?)),
                Some(_) => return Err(NoMatch),
            };
        let last_position = last_position(memref.shape(rewriter), &layout);
        let unsigned_max = u64::MAX >> (64 - scalar_width(index_type, rewriter));
        let fits = |limit: u64| last_position.is_some_and(|last| last <= limit);
        let has_known_elements = memref.shape(rewriter).iter().all(|&size| size > 0);
        // An index that wraps around would reach another element.
        if has_known_elements && !fits(unsigned_max) {
            return Err(NoMatch);
        }
        let proven = match (fits(unsigned_max >> 1), fits(unsigned_max)) {
            (true, _) => IntegerOverflowFlags::NSW | IntegerOverflowFlags::NUW,
            (false, true) => IntegerOverflowFlags::NUW,
            (false, false) => IntegerOverflowFlags::empty(),
        };
        // Most strides are 1 and most offsets 0, so that is seen before an op is built to be folded.
        let combine = |info, [value, other]: [Value; 2], neutral, rewriter: &mut Rewriter<'_>| {
            if constant_int(other, rewriter) == Some(neutral) && value.constant(rewriter).is_none()
            {
                return Ok::<_, Error>(value);
            }
            let value = rewriter.op(info, index_type, &[value, other])?;
            mark_no_wrap(value, proven, rewriter);
            Ok(rewriter.folded(value))
        };
        let mut position = rewriter.int(index_type, layout.offset)?;
        for (&index, &stride) in indices.iter().zip(&layout.strides) {
            let stride = rewriter.int(index_type, stride)?;
            let steps = combine(spirv::IMulOp::INFO, [index, stride], 1, rewriter)?;
            position = combine(spirv::IAddOp::INFO, [steps, position], 0, rewriter)?;
        }
        Ok(Self {
            memref,
            base,
            member,
            position,
            last_position,
            storage,
            array,
            is_unchecked: false,
        })
    }

    /// The place `distance` elements further on, which may lie outside the memref.
    pub(crate) fn advanced(self, distance: i64, builder: &mut Builder<'_>) -> Result<Self> {
        let position = builder.apply_int::<spirv::IAddOp>(self.position, distance)?;
        let position = builder.folded(position);
        let known = constant_int(position, builder).map(i64::cast_unsigned);
        let is_inside = known.zip(self.last_position).map(|(known, last)| known <= last);
        Ok(Self { position, is_unchecked: !is_inside.unwrap_or(distance == 0), ..self })
    }

    /// The type of the array's elements.
    pub(crate) fn stored_type(self, context: &Context) -> Type {
        let is_array =
            self.array.is::<ArrayType>(context) || self.array.is::<RuntimeArrayType>(context);
        spirv::part_type(self.array, 0, context).filter(|_| is_array).unwrap_or(self.array)
    }

    fn is_in_bounds(self, count: u64, context: &Context) -> bool {
        let element = self.memref.element_type(context);
        let is_narrow = element.is_integer(context) && scalar_width(element, context) < 16;
        let length =
            self.array.cast::<ArrayType>(context).map(|array| u64::from(array.count(context)));
        self.storage == StorageClass::StorageBuffer
            && !is_narrow
            && !self.is_unchecked
            && self
                .last_position
                .zip(length)
                .is_some_and(|(last, length)| last < length && (1..=length).contains(&count))
    }

    /// The pointer through which `count` elements are accessed.
    pub(crate) fn pointer(self, count: u64, rewriter: &mut Rewriter<'_>) -> Result<Value> {
        self.chain(self.position, count, rewriter)
    }

    /// The same through the array's element at `index`, which is not past the position.
    pub(super) fn chain(
        self,
        index: Value,
        count: u64,
        rewriter: &mut Rewriter<'_>,
    ) -> Result<Value> {
        let path: Values = self.member.into_iter().chain([index]).collect();
        if self.stored_type(rewriter) == self.array {
            spirv::PtrAccessChainOp::build(self.base, index, &[]).value(rewriter)
        } else if self.is_in_bounds(count, rewriter) && !uses_opencl(rewriter) {
            spirv::InBoundsAccessChainOp::build(self.base, &path).value(rewriter)
        } else {
            spirv::AccessChainOp::build(self.base, &path).value(rewriter)
        }
    }
}
