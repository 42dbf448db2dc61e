//! Turns decorations into attributes.

use ods_defs::spirv::{
    BuiltIn, CacheControlLoadINTELAttr, CacheControlStoreINTELAttr, Decorated, Decoration,
    EnumCodec, LinkageAttributesAttr, LinkageType, LinkageTypeAttr, LoadCacheControl, Opcode,
    StoreCacheControl,
};
use ods_runtime::StringAttr;
use ods_runtime::prelude::*;

use super::Reader;
use super::instruction::{Words, known};
use crate::spirv_binary::decorations::{Payload, attribute_name};
use crate::spirv_binary::format::Id;

/// A decoration, and the index of the member that it is for.
pub(super) type Placed = (Option<u32>, Decorated);

impl Reader<'_> {
    /// Gives an op the decorations of `id`.
    pub(super) fn decorate(&mut self, state: &mut OpState, id: Id) -> Result {
        if !self.decorations.contains_key(&id) {
            return Ok(());
        }
        let mut levels: Vec<(Decoration, Vec<Attr>)> = Vec::new();
        for (member, Decorated { decoration, value }) in self.take_decorations(id, false)? {
            ensure!(member.is_none(), "%{id} has a decorated member, but is no struct");
            let value = value.unwrap_or(Attr::UNIT);
            match (Payload::of(decoration), levels.iter_mut().find(|(kind, _)| *kind == decoration))
            {
                (Payload::CacheControl, Some((_, list))) => list.push(value),
                (Payload::CacheControl, None) => levels.push((decoration, vec![value])),
                _ => state.set_attr(self.ir, attribute_name(decoration), value),
            }
        }
        for (decoration, list) in levels {
            state.set_attr(self.ir, attribute_name(decoration), Attr::array(self.ir, &list));
        }
        Ok(())
    }

    /// The decorations of `id`. The text of a type has no types for its numbers, and so reads them
    /// as `i64`; it gives a built-in by its number too.
    pub(super) fn take_decorations(&mut self, id: Id, is_type: bool) -> Result<Vec<Placed>> {
        let instructions = self.decorations.remove(&id).unwrap_or_default();
        let read = |mut words: Words<'_>| {
            read_decoration(&mut words, is_type, self.ir)
                .map_err(|error| error.at(Location::file(self.file, words.offset, 0)))
        };
        instructions.into_iter().map(read).collect()
    }
}

fn read_decoration(words: &mut Words<'_>, is_type: bool, ctx: &Context) -> Result<Placed> {
    let is_member = words.is(Opcode::MemberDecorate) || words.is(Opcode::MemberDecorateString);
    let member = is_member.then(|| words.word()).transpose()?;
    let decoration = words.case("decoration", Decoration::from_value)?;
    let value = match Payload::of(decoration) {
        Payload::Nothing => None,
        Payload::Number | Payload::BuiltIn if is_type => {
            Some(Attr::int(ctx, Type::I64, words.word()?.into()))
        }
        Payload::Number => Some(word_attr(words.word()?, ctx)),
        Payload::BuiltIn => {
            Some(Attr::string(ctx, words.case("built-in", BuiltIn::from_value)?.as_str()))
        }
        Payload::Enum(info) => Some(known(info.mnemonic, words.word()?, |word| {
            (ctx.vtable::<EnumCodec>(info)?.attr)(ctx, word)
        })?),
        Payload::Text => Some(Attr::string(ctx, &words.string()?)),
        Payload::Linkage => {
            let name = StringAttr::new(ctx, &words.string()?);
            let kind =
                LinkageTypeAttr::new(ctx, words.case("linkage type", LinkageType::from_value)?);
            Some(*LinkageAttributesAttr::new(ctx, name, kind))
        }
        Payload::CacheControl if decoration == Decoration::CacheControlLoadINTEL => {
            Some(*CacheControlLoadINTELAttr::new(
                ctx,
                words.word()?,
                words.case("cache control", LoadCacheControl::from_value)?,
            ))
        }
        Payload::CacheControl => Some(*CacheControlStoreINTELAttr::new(
            ctx,
            words.word()?,
            words.case("cache control", StoreCacheControl::from_value)?,
        )),
        Payload::Unsupported => bail!("the dialect cannot say the decoration {decoration}"),
    };
    words.finish()?;
    Ok((member, Decorated { decoration, value }))
}

/// The `i32` attribute with the bits of `word`.
pub(super) fn word_attr(word: u32, ctx: &Context) -> Attr {
    Attr::int(ctx, Type::I32, (word as i32).into())
}
