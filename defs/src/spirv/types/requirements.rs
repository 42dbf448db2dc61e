//! What types need of a target. Narrow scalars need one thing in a buffer and another elsewhere.

use ods_runtime::{SmallVec, prelude::*};
use rustc_hash::FxHashSet;

use super::{lanes, uniform_part};
use crate::spirv::{
    Capability, CooperativeMatrixType, Extension, GlobalVariableOp, ImageType, MatrixType,
    PointerType, Requirements, RuntimeArrayType, SampledImageType, StorageClass, StructType,
    TensorArmType,
};

impl Requirements {
    /// What a type needs, in memory of the storage class if one is given.
    pub fn of_type(ty: Type, storage: Option<StorageClass>, ctx: &Context) -> Self {
        let mut requirements = Self::default();
        requirements.add_type(ty, storage, ctx);
        requirements
    }

    /// The types that a target must have for `op`: those of its operands and results, or that of
    /// a global variable.
    pub fn types_of(op: Op, ir: &Ir) -> impl Iterator<Item = Type> {
        let declared = op.cast::<GlobalVariableOp>(ir).map(|variable| variable.type_(ir));
        op.operand_types(ir).chain(op.result_types(ir)).chain(declared)
    }

    /// Adds what the [types](Requirements::types_of) of an op need.
    pub fn add_types_of(&mut self, op: Op, ir: &Ir) {
        Self::types_of(op, ir).for_each(|ty| self.add_type(ty, None, ir));
    }

    /// Adds what [`Requirements::of_type`] gives.
    pub fn add_type(&mut self, ty: Type, storage: Option<StorageClass>, ctx: &Context) {
        let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
        let mut next = Some((ty, storage));
        // As in MLIR, what a pointee needs comes before what its storage class needs.
        let mut pointers = SmallVec::<[PointerType; 2]>::new();
        while let Some((ty, storage)) = next {
            pointers.extend(ty.cast(ctx));
            if let Some(members) = ty.cast::<StructType>(ctx).filter(|_| seen.insert((ty, storage)))
            {
                pending
                    .extend(members.members(ctx).iter().rev().map(|member| (member.ty, storage)));
            }
            next = self.add_outermost(ty, storage, ctx).or_else(|| pending.pop());
        }
        for pointer in pointers {
            self.add(pointer.storage_class(ctx).availability());
        }
    }

    /// Adds what a type needs by itself, but for a storage class, and gives the type inside it.
    fn add_outermost(
        &mut self,
        ty: Type,
        storage: Option<StorageClass>,
        ctx: &Context,
    ) -> Option<(Type, Option<StorageClass>)> {
        if let Some(width) = ty.bit_width(ctx) {
            self.add_scalar(ty, width, storage, ctx);
            return None;
        } else if let Some(pointer) = ty.cast::<PointerType>(ctx) {
            return Some((pointer.pointee(ctx), Some(pointer.storage_class(ctx))));
        } else if let Some(image) = ty.cast::<ImageType>(ctx) {
            self.add(image.dim(ctx).availability());
            self.add(image.format(ctx).availability());
            return Some((image.element(ctx), storage));
        } else if let Some(sampled) = ty.cast::<SampledImageType>(ctx) {
            return Some((sampled.image(ctx), storage));
        } else if ty.is::<RuntimeArrayType>(ctx) {
            self.add_capability(&[Capability::Shader]);
        } else if ty.is::<MatrixType>(ctx) {
            self.add_capability(&[Capability::Matrix]);
        } else if ty.is::<CooperativeMatrixType>(ctx) {
            self.add_extension(&[Extension::KhrCooperativeMatrix]);
            self.add_capability(&[Capability::CooperativeMatrixKHR]);
        } else if ty.is::<TensorArmType>(ctx) {
            self.add_extension(&[Extension::ArmTensors]);
            self.add_capability(&[Capability::TensorsARM]);
        } else if lanes(ty, ctx) > 4 {
            self.add_capability(&[Capability::Vector16]);
        }
        Some((uniform_part(ty, ctx)?, storage))
    }

    fn add_scalar(&mut self, ty: Type, width: u32, storage: Option<StorageClass>, ctx: &Context) {
        if ty == Type::BF16 {
            self.add_extension(&[Extension::KhrBfloat16]);
        }
        if let Some(access) = storage.and_then(|storage| narrow_access(storage, width)) {
            self.add_extension(if width == 8 {
                &[Extension::Khr8bitStorage]
            } else {
                &[Extension::Khr16bitStorage]
            });
            return self.add_capability(access);
        }
        self.add_capability(match (ty.is_float(ctx), width) {
            (false, 8) => &[Capability::Int8],
            (false, 16) => &[Capability::Int16],
            (false, 64) => &[Capability::Int64],
            (true, 16) if ty == Type::BF16 => &[Capability::BFloat16TypeKHR],
            (true, 16) => &[Capability::Float16],
            (true, 64) => &[Capability::Float64],
            _ => &[],
        });
    }
}

/// The capability to keep scalars of this width in memory that the host or another stage sees.
fn narrow_access(storage: StorageClass, width: u32) -> Option<&'static [Capability]> {
    Some(match (storage, width) {
        (StorageClass::PushConstant, 8) => &[Capability::StoragePushConstant8],
        (StorageClass::PushConstant, 16) => &[Capability::StoragePushConstant16],
        (StorageClass::StorageBuffer, 8) => &[Capability::StorageBuffer8BitAccess],
        (StorageClass::StorageBuffer, 16) => &[Capability::StorageBuffer16BitAccess],
        (StorageClass::Uniform, 8) => &[Capability::UniformAndStorageBuffer8BitAccess],
        (StorageClass::Uniform, 16) => &[Capability::StorageUniform16],
        (StorageClass::Input | StorageClass::Output, 16) => &[Capability::StorageInputOutput16],
        _ => return None,
    })
}
