//! Reads the instructions in a block, other than those that branch.

use ods_defs::spirv::{
    CopyMemoryOp, Encoding, EnumCodec, FunctionCallOp, GenericCastToPtrExplicitOp, Instruction,
    MemoryAccess, MemoryAccessAttr, Opcode, Operand, PointerType, SPECIALIZABLE, StoreOp,
};
use ods_runtime::prelude::*;
use ods_runtime::{Arity, AttrInfo, AttrSlot, IntegerType, Presence, Signedness};
use smallvec::SmallVec;

use super::decorations::word_attr;
use super::instruction::{Words, known};
use super::{Meaning, Reader};
use crate::spirv_binary::format::{Id, is_plain_access};

impl Reader<'_> {
    pub(super) fn read_op(&mut self, words: &mut Words<'_>) -> Result {
        match words.opcode {
            Some(Opcode::ExtInst) => self.read_extended(words),
            Some(Opcode::CopyObject) => {
                let [ty, id, source] = words.words()?;
                let (ty, value) = (self.ty(ty)?, self.value(source)?);
                ensure!(value.ty(self.ir) == ty, "a copy must have the type of its source");
                self.define_local(id, value)
            }
            Some(Opcode::FunctionCall) => {
                let [ty, id, callee] = words.words()?;
                let mut state = self.state::<FunctionCallOp>();
                state.set_attr(self.ir, "callee", self.reference(self.function_name(callee)?));
                state.operands = self.values(words.remaining())?;
                self.add_with_result(&mut state, ty, id)
            }
            Some(Opcode::CopyMemory) => self.read_copy(words),
            Some(Opcode::GenericCastToPtrExplicit) => {
                let [ty, id, pointer, storage] = words.words()?;
                let class = self
                    .ty(ty)?
                    .cast::<PointerType>(self.ir)
                    .map(|ty| ty.storage_class(self.ir).value());
                ensure!(
                    class == Some(storage),
                    "the cast must give a pointer into the storage class that it names"
                );
                let mut state = self.state::<GenericCastToPtrExplicitOp>();
                state.operands.push(self.value(pointer)?);
                self.add_with_result(&mut state, ty, id)
            }
            Some(Opcode::Variable) if matches!(words.rest, &[_, _, _, first] if !self.can_initialize(first)) =>
            {
                let (id, initializer) = (words.rest[1], words.rest[3]);
                words.rest = &words.rest[..3];
                self.read_core(words)?;
                let (pointer, value) = (self.value(id)?, self.value(initializer)?);
                StoreOp::build(pointer, value).insert(&mut self.builder()).map(drop)
            }
            _ => self.read_core(words),
        }
    }

    fn read_core(&mut self, words: &mut Words<'_>) -> Result {
        let (info, instruction) = self.definitions.core(words)?;
        let result = (!info.results.is_empty()).then(|| words.words()).transpose()?;
        let mut state = OpState::new(info, self.location());
        self.read_operands(&mut state, instruction, words)?;
        match result {
            Some([ty, id]) => self.add_with_result(&mut state, ty, id),
            None => self.add(&mut state).map(drop),
        }
    }

    fn read_extended(&mut self, words: &mut Words<'_>) -> Result {
        let [ty, id, set_id, number] = words.words()?;
        let set = self.meaning(set_id, "an instruction set", |meaning| match meaning {
            Meaning::Set(set) => Some(set),
            _ => None,
        })?;
        let Some(set) = set else {
            bail!("no dialect has ops for the instruction set %{set_id}");
        };
        let (info, instruction) = self.definitions.extended(set, number)?;
        let mut state = OpState::new(info, self.location());
        self.read_operands(&mut state, instruction, words)?;
        self.add_with_result(&mut state, ty, id)
    }

    /// An instruction whose result is void becomes an op without one.
    fn add_with_result(&mut self, state: &mut OpState, ty: Id, id: Id) -> Result {
        let ty = self.ty(ty)?;
        if ty == Type::NONE {
            return self.add(state).map(drop);
        }
        state.result_types.push(ty);
        self.decorate(state, id)?;
        let result = self.add(state)?.result(self.ir, 0);
        self.define_local(id, result)
    }

    /// The op in an `OpSpecConstantOp`, without its result.
    pub(super) fn wrapped_state(&mut self, words: &mut Words<'_>) -> Result<OpState> {
        let (info, instruction) = self.definitions.core(words)?;
        let mut state = OpState::new(info, self.location());
        self.read_operands(&mut state, instruction, words)?;
        words.finish().map(|()| state)
    }

    /// How many operands of the op in an `OpSpecConstantOp` are ids. The others are literals.
    pub(super) fn leading_values(&self, words: &Words<'_>) -> Result<usize> {
        let (info, _) = self.definitions.core(words)?;
        ensure!(info.markers.contains(&SPECIALIZABLE), "the dialect cannot specialize {words}");
        Ok(info.operands.len().min(words.rest.len()))
    }

    fn read_operands(
        &mut self,
        state: &mut OpState,
        instruction: &Instruction,
        words: &mut Words<'_>,
    ) -> Result {
        let info = state.info();
        for operand in instruction.operands(info) {
            match operand {
                Operand::Values(group) => match info.operands[group].arity {
                    Arity::Single => state.add_operand_group(&[self.value(words.word()?)?]),
                    Arity::Optional => {
                        state.add_operand_group(&self.values(words.optional().as_slice())?)
                    }
                    _ => state.add_operand_group(&self.values(words.remaining())?),
                },
                Operand::Attribute(name, encoding) => {
                    let index = info
                        .slot_named(name)
                        .expect("an op has the attributes that its instruction names");
                    let slot = &info.attributes[index];
                    if !words.rest.is_empty() || matches!(slot.presence, Presence::Required) {
                        state.set_property(index, self.read_attribute(slot, encoding, words)?);
                    }
                }
            }
        }
        Ok(())
    }

    fn read_attribute(
        &mut self,
        slot: &AttrSlot,
        encoding: Encoding,
        words: &mut Words<'_>,
    ) -> Result<Attr> {
        let case = |ctx: &Context, info: &'static AttrInfo, word| {
            known(info.mnemonic, word, |word| (ctx.vtable::<EnumCodec>(info)?.attr)(ctx, word))
        };
        let fits = |attr, ctx: &Context| (slot.constraint.check)(attr, ctx);
        Ok(match encoding {
            Encoding::Literal => {
                let word = words.word()?;
                let mut attrs =
                    literal_types(self.ir).map(|ty| Attr::int(self.ir, ty, word.into()));
                attrs.find(|&attr| fits(attr, self.ir)).unwrap_or_else(|| word_attr(word, self.ir))
            }
            Encoding::Literals => {
                let words = words.remaining();
                let list: SmallVec<[_; 8]> =
                    words.iter().map(|&word| word_attr(word, self.ir)).collect();
                let dense = || {
                    Attr::i32s(self.ir, &words.iter().map(|&word| word as i32).collect::<Vec<_>>())
                };
                Some(Attr::array(self.ir, &list))
                    .filter(|&list| fits(list, self.ir))
                    .unwrap_or_else(dense)
            }
            Encoding::String => Attr::string(self.ir, &words.string()?),
            Encoding::TypeId => self.ty(words.word()?).map(|ty| Attr::of_type(self.ir, ty))?,
            Encoding::Enum(info) if std::ptr::eq(info, MemoryAccessAttr::INFO) => {
                *MemoryAccessAttr::new(self.ir, access(words)?)
            }
            Encoding::Enum(info) => case(self.ir, info, words.word()?)?,
            Encoding::EnumId(info) => case(self.ir, info, self.constant_word(words.word()?)?)?,
        })
    }

    fn read_copy(&mut self, words: &mut Words<'_>) -> Result {
        let mut state = self.state::<CopyMemoryOp>();
        state.operands = self.values(&words.words::<2>()?)?;
        for (flags_name, alignment_name) in
            [("memory_access", "alignment"), ("source_memory_access", "source_alignment")]
        {
            if words.rest.is_empty() {
                break;
            }
            let flags = access(words)?;
            state.set_attr(self.ir, flags_name, MemoryAccessAttr::new(self.ir, flags));
            if flags.contains(MemoryAccess::ALIGNED) {
                state.set_attr(self.ir, alignment_name, word_attr(words.word()?, self.ir));
            }
        }
        self.add(&mut state).map(drop)
    }
}

fn access(words: &mut Words<'_>) -> Result<MemoryAccess> {
    let flags = words.case("memory access", MemoryAccess::from_value)?;
    ensure!(
        is_plain_access(flags),
        "the dialect has no place for the operands of the memory access '{flags}'"
    );
    Ok(flags)
}

/// The types that an attribute for one word may have, the usual one first.
fn literal_types(ctx: &Context) -> impl Iterator<Item = Type> {
    let with_sign = [Signedness::Unsigned, Signedness::Signed].into_iter();
    [Type::I32, Type::I64]
        .into_iter()
        .chain(with_sign.map(|sign| *IntegerType::with_signedness(ctx, u32::BITS, sign)))
}
