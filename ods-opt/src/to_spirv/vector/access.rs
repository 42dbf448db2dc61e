//! Lowers `vector.load` and `vector.store`.

use ods_defs::spirv::{self, Arithmetic, PointerType};
use ods_defs::vector;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{NoMatch, Rewrite, require};

use super::lanes::{join, lane_count, split};
use crate::to_spirv::Rewriter;
use crate::to_spirv::memref::access::Hints;
use crate::to_spirv::memref::memref_type;
use crate::to_spirv::memref::pointer::Place;

/// How the elements of one vector are reached.
enum Route {
    /// The memref's element is the whole vector, or the vector has only that element.
    Element(Place),
    /// Through a pointer that was cast to the vector's type.
    Pointer(Value),
    /// One after the other, from this place on.
    Lanes(Place),
}

impl Route {
    fn find(
        memref: Value,
        base: Value,
        indices: &[Value],
        ty: Type,
        rewriter: &mut Rewriter<'_>,
    ) -> Rewrite<Self> {
        let memref = memref_type(memref, rewriter)?;
        let (place, element) =
            (Place::new(rewriter, memref, base, indices)?, memref.element_type(rewriter));
        if rewriter.convert_type(element)? == ty {
            return Ok(Self::Element(place));
        }
        require(spirv::is_vector(ty, rewriter))?;
        let is_stored_as_is = place.stored_type(rewriter) == ty.element_or_self(rewriter)
            && place.packing(rewriter).is_none();
        if rewriter.converter().options().split_vector_accesses || !is_stored_as_is {
            return Ok(Self::Lanes(place));
        }
        let first = place.pointer(lane_count(ty, rewriter).unsigned_abs(), rewriter)?;
        let storage = first
            .ty(rewriter)
            .cast::<PointerType>(rewriter)
            .ok_or(NoMatch)?
            .storage_class(rewriter);
        let pointer = PointerType::new(rewriter, ty, storage).into();
        Ok(Self::Pointer(rewriter.convert::<spirv::BitcastOp>(first, pointer)?))
    }
}

pub(super) fn load(op: vector::LoadOp, operands: &[Value], rewriter: &mut Rewriter<'_>) -> Rewrite {
    let (named, ty) =
        (op.named_operands(rewriter, operands), rewriter.convert_result_types(op)?[0]);
    let hints = Hints { nontemporal: op.nontemporal(rewriter), alignment: op.alignment(rewriter) };
    let value = match Route::find(op.base(rewriter), named.base, named.indices, ty, rewriter)? {
        Route::Element(place) => place.load(hints, rewriter)?,
        Route::Pointer(pointer) => hints.load(pointer, rewriter)?,
        Route::Lanes(first) => {
            let count = lane_count(ty, rewriter);
            let load =
                |lane: i64| first.advanced(lane, rewriter)?.load(hints.unaligned(), rewriter);
            let elements: Values = (0..count).map(load).collect::<Rewrite<_>>()?;
            join(ty, &elements, rewriter)?
        }
    };
    rewriter.replace_op(op, &[value]);
    Ok(())
}

pub(super) fn store(
    op: vector::StoreOp,
    operands: &[Value],
    rewriter: &mut Rewriter<'_>,
) -> Rewrite {
    let named = op.named_operands(rewriter, operands);
    let (value, ty) = (named.value_to_store, named.value_to_store.ty(rewriter));
    let hints = Hints { nontemporal: op.nontemporal(rewriter), alignment: op.alignment(rewriter) };
    match Route::find(op.base(rewriter), named.base, named.indices, ty, rewriter)? {
        Route::Element(place) => place.store(value, hints, rewriter)?,
        Route::Pointer(pointer) => hints.store(pointer, value, rewriter)?,
        Route::Lanes(first) => {
            for (lane, element) in (0..).zip(split(value, rewriter)?) {
                first.advanced(lane, rewriter)?.store(element, hints.unaligned(), rewriter)?;
            }
        }
    }
    rewriter.erase(op);
    Ok(())
}
