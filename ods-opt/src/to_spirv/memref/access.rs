//! Loads and stores one element, which may share a word of memory with others.

use ods_defs::spirv::{self, Arithmetic, MemoryAccess, MemorySemantics, Scope, StorageClass};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{NoMatch, Rewrite, require};

use super::pointer::Place;
use crate::to_spirv::Rewriter;
use crate::to_spirv::adaptor::{scalar_width, uses_opencl};
use crate::to_spirv::emulation::Sign;

/// What an op says about how memory is accessed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints {
    pub(crate) nontemporal: bool,
    pub(crate) alignment: Option<i64>,
}

impl Hints {
    /// The hints for a part of the access, which need not start where the whole does.
    pub(crate) fn unaligned(self) -> Self {
        Self { alignment: None, ..self }
    }

    /// The memory operands of an access through `pointer`. Physical buffers need an alignment.
    fn operands(self, pointer: Value, ir: &Ir) -> Rewrite<(Option<MemoryAccess>, Option<i32>)> {
        let pointer: spirv::PointerType = pointer.ty(ir).cast(ir).ok_or(NoMatch)?;
        let is_physical = pointer.storage_class(ir) == StorageClass::PhysicalStorageBuffer;
        let natural = is_physical.then(|| i64::from(scalar_width(pointer.pointee(ir), ir) / 8));
        let alignment =
            self.alignment.or(natural).map(i32::try_from).transpose().or(Err(NoMatch))?;
        let nontemporal = self.nontemporal.then_some(MemoryAccess::NONTEMPORAL);
        let flags = nontemporal.into_iter().chain(alignment.map(|_| MemoryAccess::ALIGNED));
        Ok((flags.reduce(|all, flag| all | flag), alignment))
    }

    pub(crate) fn load(self, pointer: Value, builder: &mut Builder<'_>) -> Rewrite<Value> {
        let (flags, alignment) = self.operands(pointer, builder)?;
        Ok(spirv::LoadOp::build(pointer)
            .memory_access(flags)
            .alignment(alignment)
            .value(builder)?)
    }

    pub(crate) fn store(self, pointer: Value, value: Value, builder: &mut Builder<'_>) -> Rewrite {
        let (flags, alignment) = self.operands(pointer, builder)?;
        require(
            pointer.ty(builder).cast::<spirv::PointerType>(builder).map(|ty| ty.pointee(builder))
                == Some(value.ty(builder)),
        )?;
        spirv::StoreOp::build(pointer, value)
            .memory_access(flags)
            .alignment(alignment)
            .insert(builder)?;
        Ok(())
    }
}

/// How narrow integers share the words of an array.
#[derive(Clone, Copy)]
pub(crate) struct Packing {
    bits: u32,
    word: Type,
    per_word: i64,
}

impl Packing {
    fn word_pointer(self, place: Place, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
        require(!uses_opencl(rewriter))?;
        let index = folded_with::<spirv::SDivOp>(place.position, self.per_word, rewriter)?;
        Ok(place.chain(index, 1, rewriter)?)
    }

    /// How far up in its word the element lies.
    fn shift(self, place: Place, builder: &mut Builder<'_>) -> Result<Value> {
        let ty = place.position.ty(builder);
        let (per_word, bits) =
            (builder.int(ty, self.per_word)?, builder.int(ty, self.bits.into())?);
        let slot = folded::<spirv::UModOp>(&[place.position, per_word], builder)?;
        folded::<spirv::IMulOp>(&[slot, bits], builder)
    }

    fn mask(self, builder: &mut Builder<'_>) -> Result<Value> {
        builder.int(self.word, (1 << self.bits) - 1)
    }
}

fn folded<T: TypedOp>(operands: &[Value], builder: &mut Builder<'_>) -> Result<Value> {
    let value = builder.apply::<T>(operands)?;
    Ok(builder.folded(value))
}

fn folded_with<T: TypedOp>(value: Value, number: i64, builder: &mut Builder<'_>) -> Result<Value> {
    let value = builder.apply_int::<T>(value, number)?;
    Ok(builder.folded(value))
}

impl Place {
    pub(crate) fn packing(self, rewriter: &Rewriter<'_>) -> Option<Packing> {
        let (element, word) = (self.memref.element_type(rewriter), self.stored_type(rewriter));
        let bits = u32::try_from(rewriter.converter().stored_bits(element, rewriter)?).ok()?;
        let per_word = i64::from(word.bit_width(rewriter)? / bits);
        (per_word > 1).then_some(Packing { bits, word, per_word })
    }

    /// Who else may touch this memory at the same time.
    pub(crate) fn atomic_scope(self) -> Option<Scope> {
        match self.storage {
            StorageClass::StorageBuffer | StorageClass::CrossWorkgroup => Some(Scope::Device),
            StorageClass::Workgroup => Some(Scope::Workgroup),
            _ => None,
        }
    }

    /// The element, in its converted type.
    pub(crate) fn load(self, hints: Hints, rewriter: &mut Rewriter<'_>) -> Rewrite<Value> {
        let element = self.memref.element_type(rewriter);
        let ty = rewriter.convert_type(element)?;
        let Some(packing) = self.packing(rewriter) else {
            let value = hints.load(self.pointer(1, rewriter)?, rewriter)?;
            return Ok(if ty == Type::I1 {
                rewriter.test_int::<spirv::INotEqualOp>(value, 0)?
            } else {
                value
            });
        };
        let word = hints.load(packing.word_pointer(self, rewriter)?, rewriter)?;
        let shift = packing.shift(self, rewriter)?;
        let lowered = folded::<spirv::ShiftRightArithmeticOp>(&[word, shift], rewriter)?;
        let masked = Sign::Unsigned.extend_in_place(rewriter, lowered, packing.bits)?;
        let value = Sign::Signed.extend_in_place(rewriter, masked, packing.bits)?;
        Ok(match ty {
            Type::I1 => rewriter.test_int::<spirv::IEqualOp>(value, 1)?,
            _ if ty.is_signed_integer(rewriter) => {
                rewriter.convert::<spirv::SConvertOp>(value, ty)?
            }
            _ => rewriter.convert::<spirv::UConvertOp>(value, ty)?,
        })
    }

    /// Stores the converted `value` as the element.
    pub(crate) fn store(
        self,
        mut value: Value,
        hints: Hints,
        rewriter: &mut Rewriter<'_>,
    ) -> Rewrite {
        let (stored, is_bool) = (self.stored_type(rewriter), value.ty(rewriter) == Type::I1);
        let Some(packing) = self.packing(rewriter) else {
            let pointer = self.pointer(1, rewriter)?;
            if is_bool {
                value = Sign::Unsigned.to_number(rewriter, value, stored)?;
            }
            return hints.store(pointer, value, rewriter);
        };
        let (shift, mask) = (packing.shift(self, rewriter)?, packing.mask(rewriter)?);
        let own_bits = folded::<spirv::ShiftLeftLogicalOp>(&[mask, shift], rewriter)?;
        let other_bits = folded::<spirv::NotOp>(&[own_bits], rewriter)?;
        value = Sign::Unsigned.to_number(rewriter, value, stored)?;
        if !is_bool {
            value = folded::<spirv::BitwiseAndOp>(&[value, mask], rewriter)?;
        }
        let new_bits = folded::<spirv::ShiftLeftLogicalOp>(&[value, shift], rewriter)?;
        let pointer = packing.word_pointer(self, rewriter)?;
        self.update_word(pointer, other_bits, new_bits, rewriter)
    }

    /// Keeps only the bits `kept` of a word, and adds `added`.
    fn update_word(
        self,
        pointer: Value,
        kept: Value,
        added: Value,
        builder: &mut Builder<'_>,
    ) -> Rewrite {
        if matches!(self.storage, StorageClass::Function | StorageClass::Private) {
            let word = Hints::default().load(pointer, builder)?;
            let cleared = builder.apply::<spirv::BitwiseAndOp>(&[word, kept])?;
            return Hints::default().store(
                pointer,
                builder.apply::<spirv::BitwiseOrOp>(&[cleared, added])?,
                builder,
            );
        }
        // Other invocations may write the other elements of the word meanwhile.
        let scope = self.atomic_scope().ok_or(NoMatch)?;
        spirv::AtomicAndOp::build(pointer, scope, MemorySemantics::ACQUIRE_RELEASE, kept)
            .insert(builder)?;
        spirv::AtomicOrOp::build(pointer, scope, MemorySemantics::ACQUIRE_RELEASE, added)
            .insert(builder)?;
        Ok(())
    }
}
