//! Writes decorations.

use ods_defs::spirv::{
    BuiltIn, CacheControlLoadINTELAttr, CacheControlStoreINTELAttr, Decoration, EnumCodec,
    Extension, LinkageAttributesAttr, Opcode, Requirements,
};
use ods_runtime::prelude::*;

use super::Writer;
use super::section::{Words, push_string};
use crate::spirv_binary::decorations::{Payload, attribute_name, decoration_named};
use crate::spirv_binary::format::Id;

/// What is decorated.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Whole(Id),
    /// The member of a struct with this index.
    Member(Id, u32),
}

impl Writer<'_> {
    /// Turns the attributes that an op's definition does not list into decorations of its id.
    /// Those of a dialect are for the compiler, and any other that is no decoration is an error.
    pub(super) fn decorate_from_attributes(&mut self, op: Op, id: Option<Id>) -> Result {
        for attr in op.discardable_attrs(self.ir) {
            let name = attr.name.as_str(self.ir);
            match (decoration_named(name), id) {
                (Some(decoration), Some(id)) => {
                    self.decorate(Subject::Whole(id), decoration, Some(attr.value))?
                }
                (Some(_), None) => bail!("has no result to decorate with '{name}'"),
                (None, _) if name.contains('.') => {}
                (None, _) => {
                    bail!("has the attribute '{name}', which is no decoration's name in snake case")
                }
            }
        }
        Ok(())
    }

    /// Turns those attributes of a symbol that have a decoration's name into decorations. Passes
    /// leave others on symbols.
    pub(super) fn decorate_symbol(&mut self, op: Op, id: Id) -> Result {
        let ir = self.ir;
        let inherent = op.inherent_attrs(ir).map(|(name, value)| (decoration_named(name), value));
        let others = op
            .discardable_attrs(ir)
            .iter()
            .map(|attr| (decoration_named(attr.name.as_str(ir)), attr.value));
        for (decoration, value) in inherent.chain(others) {
            if let Some(decoration) = decoration {
                self.decorate(Subject::Whole(id), decoration, Some(value))?;
            }
        }
        Ok(())
    }

    pub(super) fn decorate(
        &mut self,
        subject: Subject,
        decoration: Decoration,
        value: Option<Attr>,
    ) -> Result {
        let (ir, value) = (self.ir, value.unwrap_or(Attr::UNIT));
        let expected = |what: &str| {
            Error::new(format!("needs {what} for the decoration '{}'", attribute_name(decoration)))
        };
        let mut words = Words::new();
        match Payload::of(decoration) {
            Payload::Nothing if value == Attr::UNIT => {}
            Payload::Nothing => return Err(expected("no value")),
            Payload::Number => {
                words.push(word_of(value, ir).ok_or_else(|| expected("a 32-bit integer"))?)
            }
            Payload::BuiltIn => {
                let named = value.as_str(ir).and_then(|name| name.parse().ok());
                let built_in = named.or_else(|| BuiltIn::from_value(word_of(value, ir)?));
                let built_in = built_in.ok_or_else(|| expected("the name of a built-in"))?;
                // These two need their capabilities only where they are accessed.
                if !matches!(built_in, BuiltIn::ClipDistance | BuiltIn::CullDistance) {
                    self.target.require_case(built_in.availability())?;
                }
                words.push(built_in.value());
            }
            Payload::Enum(info) => {
                let word = ir.vtable::<EnumCodec>(info).and_then(|codec| (codec.word)(value, ir));
                words.push(word.ok_or_else(|| expected(&format!("a '#spirv.{}'", info.mnemonic)))?);
                let mut needs = Requirements::default();
                needs.add_attr(value, ir);
                self.target.require(&needs)?;
            }
            Payload::Text => {
                push_string(&mut words, value.as_str(ir).ok_or_else(|| expected("a string"))?)?
            }
            Payload::Linkage => {
                let linkage = value.cast::<LinkageAttributesAttr>(ir);
                let linkage = linkage.ok_or_else(|| expected("a '#spirv.linkage_attributes'"))?;
                let kind = linkage.linkage_type(ir).value(ir);
                self.target.require_case(kind.availability())?;
                push_string(&mut words, linkage.linkage_name(ir).value(ir))?;
                words.push(kind.value());
            }
            Payload::CacheControl => {
                for &level in value.as_array(ir).ok_or_else(|| expected("a list"))? {
                    let words = cache_control(decoration, level, ir)
                        .ok_or_else(|| expected("cache controls of its kind"))?;
                    self.add_decoration(subject, decoration, &words)?;
                }
                return Ok(());
            }
            Payload::Unsupported => bail!(
                "has the decoration '{}', whose operands no attribute can give",
                attribute_name(decoration)
            ),
        }
        self.add_decoration(subject, decoration, &words)
    }

    pub(super) fn add_decoration(
        &mut self,
        subject: Subject,
        decoration: Decoration,
        payload: &[u32],
    ) -> Result {
        self.target.require_case(decoration.availability()).map_err(|error| {
            Error::new(format!("has the decoration {decoration}, which {error}"))
        })?;
        let is_text = matches!(decoration, Decoration::UserSemantic | Decoration::UserTypeGOOGLE);
        if is_text {
            self.target.require_extension(&[
                Extension::GoogleDecorateString,
                Extension::GoogleHlslFunctionality1,
            ])?;
        }
        let (opcode, mut words): (_, Words) = match subject {
            Subject::Whole(id) if is_text => (Opcode::DecorateString, smallvec![id]),
            Subject::Whole(id) => (Opcode::Decorate, smallvec![id]),
            Subject::Member(id, index) if is_text => {
                (Opcode::MemberDecorateString, smallvec![id, index])
            }
            Subject::Member(id, index) => (Opcode::MemberDecorate, smallvec![id, index]),
        };
        words.push(decoration.value());
        words.extend_from_slice(payload);
        self.sections.decorations.add(opcode, &words)
    }
}

/// The word of an integer that fits one, signed or not.
pub(super) fn word_of(value: Attr, ctx: &Context) -> Option<u32> {
    let number = value.as_int(ctx)?;
    (i64::from(i32::MIN)..=i64::from(u32::MAX)).contains(&number).then_some(number as u32)
}

fn cache_control(decoration: Decoration, level: Attr, ctx: &Context) -> Option<[u32; 2]> {
    if decoration == Decoration::CacheControlLoadINTEL {
        let load = level.cast::<CacheControlLoadINTELAttr>(ctx)?;
        Some([load.cache_level(ctx), load.load_cache_control(ctx).value()])
    } else {
        let store = level.cast::<CacheControlStoreINTELAttr>(ctx)?;
        Some([store.cache_level(ctx), store.store_cache_control(ctx).value()])
    }
}
