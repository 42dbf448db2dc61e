//! Lowers the `memref` dialect. A memref becomes a pointer to a flat array.

pub(super) mod access;
mod allocation;
pub(super) mod pointer;

use access::Hints;
use ods_defs::arith::AtomicRMWKind;
use ods_defs::memref;
use ods_defs::spirv::{
    self, Arithmetic, MemorySemantics, PointerType, SampledImageType, StorageClass,
};
use ods_runtime::rewrite::{NoMatch, Rewrite, require};
use ods_runtime::{MemRefType, VectorType, prelude::*};
use pointer::Place;
pub use pointer::element_pointer;

use super::adaptor::uses_opencl;
use super::types::storage_class;
use super::{Lowering, Rewriter};

/// Adds the patterns for `memref`.
pub fn add_patterns(lowering: &mut Lowering<'_>) {
    allocation::add_patterns(lowering);
    lowering.add(load).add(store).add(atomic_update).add(change_space).add(reinterpret);
    lowering.add(|op: memref::CastOp, operands, rewriter| {
        require(rewriter.convert_result_types(op)?[0] == operands[0].ty(rewriter))?;
        rewriter.replace_op(op, operands);
        Ok(())
    });
    lowering.add(|op: memref::ExtractAlignedPointerAsIndexOp, operands, rewriter| {
        let ty = rewriter.converter().index_type();
        let address = rewriter.op(spirv::ConvertPtrToUOp::INFO, ty, operands)?;
        rewriter.replace_op(op, &[address]);
        Ok(())
    });
}

/// The type of a ranked memref.
pub(super) fn memref_type(value: Value, ir: &Ir) -> Rewrite<MemRefType> {
    value.ty(ir).cast(ir).ok_or(NoMatch)
}

fn place_of(
    access: Op,
    ty: MemRefType,
    base: Value,
    indices: &[Value],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Place> {
    let mut place = Place::new(rewriter, ty, base, indices)?;
    place.is_unchecked = access.attr(rewriter, crate::bounds::UNCHECKED).is_some();
    Ok(place)
}

fn load(op: memref::LoadOp, operands: &[Value], rewriter: &mut Rewriter<'_>) -> Rewrite {
    let (named, ty) =
        (op.named_operands(rewriter, operands), memref_type(op.memref(rewriter), rewriter)?);
    let hints = Hints { nontemporal: op.nontemporal(rewriter), alignment: op.alignment(rewriter) };
    let value = match storage_class(ty, rewriter) {
        Some(StorageClass::Image) => fetch_texel(ty, named.memref, named.indices, rewriter)?,
        _ => place_of(*op, ty, named.memref, named.indices, rewriter)?.load(hints, rewriter)?,
    };
    rewriter.replace_op(op, &[value]);
    Ok(())
}

/// An image's coordinates run from the fastest dimension to the slowest, and its texels have four parts.
fn fetch_texel(
    ty: MemRefType,
    base: Value,
    indices: &[Value],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite<Value> {
    require(ty.has_identity_layout(rewriter))?;
    let sampled = Hints::default().load(base, rewriter)?;
    require(sampled.ty(rewriter).is::<SampledImageType>(rewriter))?;
    let image = spirv::ImageOp::build(sampled).value(rewriter)?;
    let coordinates: Values = indices.iter().rev().copied().collect();
    let point = match *coordinates {
        [only] => only,
        _ => {
            let ty = VectorType::new(
                rewriter,
                &[coordinates.len() as i64],
                rewriter.converter().index_type(),
            );
            spirv::CompositeConstructOp::build(ty.into(), &coordinates).value(rewriter)?
        }
    };
    let texel_type = VectorType::new(rewriter, &[4], ty.element_type(rewriter)).into();
    let texel = spirv::ImageFetchOp::build(texel_type, image, point, &[]).value(rewriter)?;
    Ok(spirv::CompositeExtractOp::build(texel, &[0]).value(rewriter)?)
}

fn store(op: memref::StoreOp, operands: &[Value], rewriter: &mut Rewriter<'_>) -> Rewrite {
    let (named, ty) =
        (op.named_operands(rewriter, operands), memref_type(op.memref(rewriter), rewriter)?);
    let hints = Hints { nontemporal: op.nontemporal(rewriter), alignment: op.alignment(rewriter) };
    place_of(*op, ty, named.memref, named.indices, rewriter)?.store(
        named.value,
        hints,
        rewriter,
    )?;
    rewriter.erase(op);
    Ok(())
}

fn atomic_update(
    op: memref::AtomicRMWOp,
    operands: &[Value],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite {
    let (named, ty) =
        (op.named_operands(rewriter, operands), memref_type(op.memref(rewriter), rewriter)?);
    let place = Place::new(rewriter, ty, named.memref, named.indices)?;
    require(
        place.stored_type(rewriter) == named.value.ty(rewriter)
            && place.packing(rewriter).is_none(),
    )?;
    let scope = place.atomic_scope().ok_or(NoMatch)?;
    let (pointer, order) = (place.pointer(1, rewriter)?, MemorySemantics::ACQUIRE_RELEASE);
    macro_rules! update {
        ($op:ident) => {
            spirv::$op::build(pointer, scope, order, named.value).value(rewriter)?
        };
    }
    let old = match op.kind(rewriter) {
        AtomicRMWKind::Addi => update!(AtomicIAddOp),
        AtomicRMWKind::Addf => update!(EXTAtomicFAddOp),
        AtomicRMWKind::Assign => update!(AtomicExchangeOp),
        AtomicRMWKind::Andi => update!(AtomicAndOp),
        AtomicRMWKind::Ori => update!(AtomicOrOp),
        AtomicRMWKind::Xori => update!(AtomicXorOp),
        AtomicRMWKind::Maxs => update!(AtomicSMaxOp),
        AtomicRMWKind::Maxu => update!(AtomicUMaxOp),
        AtomicRMWKind::Mins => update!(AtomicSMinOp),
        AtomicRMWKind::Minu => update!(AtomicUMinOp),
        _ => return Err(NoMatch),
    };
    rewriter.replace_op(op, &[old]);
    Ok(())
}

/// OpenCL casts between storage classes by way of the generic one.
fn change_space(
    op: memref::MemorySpaceCastOp,
    operands: &[Value],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite {
    require(uses_opencl(rewriter))?;
    let ty = rewriter.convert_result_types(op)?[0];
    let pointee = ty.cast::<PointerType>(rewriter).ok_or(NoMatch)?.pointee(rewriter);
    let generic = PointerType::new(rewriter, pointee, StorageClass::Generic).into();
    let pointer = rewriter.convert::<spirv::PtrCastToGenericOp>(operands[0], generic)?;
    let pointer = rewriter.convert::<spirv::GenericCastToPtrOp>(pointer, ty)?;
    rewriter.replace_op(op, &[pointer]);
    Ok(())
}

/// A static offset stays in the type, and each access adds it; a dynamic one moves the pointer.
fn reinterpret(
    op: memref::ReinterpretCastOp,
    operands: &[Value],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite {
    let (named, ty) =
        (op.named_operands(rewriter, operands), rewriter.convert_result_types(op)?[0]);
    require(named.source.ty(rewriter) == ty)?;
    let layout =
        memref_type(op.result(rewriter), rewriter)?.strides_and_offset(rewriter).ok_or(NoMatch)?;
    let pointer = if layout.offset == ods_runtime::DYNAMIC {
        let (index_type, constant) =
            (rewriter.converter().index_type(), op.static_offsets(rewriter)[0]);
        let offset = named
            .offsets
            .first()
            .map_or_else(|| rewriter.int(index_type, constant), |&offset| Ok(offset))?;
        require(
            uses_opencl(rewriter)
                && spirv::is_scalar(
                    ty.cast::<PointerType>(rewriter).ok_or(NoMatch)?.pointee(rewriter),
                    rewriter,
                ),
        )?;
        spirv::InBoundsPtrAccessChainOp::build(named.source, offset, &[]).value(rewriter)?
    } else {
        named.source
    };
    rewriter.replace_op(op, &[pointer]);
    Ok(())
}
