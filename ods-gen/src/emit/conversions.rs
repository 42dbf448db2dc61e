//! The functions between an attribute and its plain value, one pair for all attributes of a kind.

use rustc_hash::FxHashMap;

use super::items::{self, Items};
use crate::expr::{AttrValue, RustType, Storage};
use crate::model::{AttrSlot, Module};
use crate::naming::{self, Scope};
use crate::rust::{Expr, Ty, code, word};

/// What decides how a value is read and written.
type Kind<'m> = (&'m RustType, &'m Storage, &'m Option<Expr>);

fn kind(value: &AttrValue) -> Kind<'_> {
    (&value.ty, &value.storage, &value.value_type)
}

/// How accessors and builders get from the attribute in a slot to its value, and back.
pub enum Conversion<'c> {
    /// The attribute is the value.
    Itself,
    /// The value says whether the attribute is there.
    Flag,
    /// Through `read_{name}` and `write_{name}`.
    Functions(&'c str),
}

fn without_functions(slot: &AttrSlot) -> Option<Conversion<'static>> {
    match kind(&slot.kind.value) {
        (RustType::Attr, Storage::Itself, _) => Some(Conversion::Itself),
        _ => slot.is_flag().then_some(Conversion::Flag),
    }
}

/// A pair of functions.
pub struct Functions<'m> {
    name: String,
    value: &'m AttrValue,
}

#[derive(Default)]
pub struct Conversions<'m> {
    pub distinct: Vec<Functions<'m>>,
    by_kind: FxHashMap<Kind<'m>, usize>,
}

impl<'m> Conversions<'m> {
    pub fn new(module: &'m Module) -> Self {
        let (mut all, mut names) = (Self::default(), Scope::default());
        let slots = module.ops.iter().flat_map(|op| &op.attributes);
        for slot in slots.filter(|slot| !slot.role.is_computed()) {
            let value = &slot.kind.value;
            if without_functions(slot).is_none() {
                all.by_kind.entry(kind(value)).or_insert_with(|| {
                    let name = names.claim(name_of(&value.output()));
                    all.distinct.push(Functions { name, value });
                    all.distinct.len() - 1
                });
            }
        }
        all
    }

    pub fn of(&self, slot: &'m AttrSlot) -> Conversion<'_> {
        without_functions(slot).unwrap_or_else(|| {
            Conversion::Functions(&self.distinct[self.by_kind[&kind(&slot.kind.value)]].name)
        })
    }
}

/// `i64_list` for `&[i64]`, and `mode_vec` for `Vec<crate::toy::Mode>`.
fn name_of(ty: &Ty) -> String {
    let words = ty.parts().filter_map(|part| match part {
        Ty::Named(path, _) => Some(path.name()),
        Ty::Slice(_) => Some("list"),
        _ => None,
    });
    let mut words: Vec<&str> = words.collect();
    words.reverse();
    naming::stem(&naming::snake(&words.join("_"))).to_owned()
}

impl Functions<'_> {
    pub fn emit(&self, out: &mut Items) {
        let (value, ctx) = (self.value, Expr::variable("ctx"));
        let [read, write] = ["read", "write"].map(|verb| word(&format!("{verb}_{}", self.name)));
        let (output, input) = (value.output(), value.input());
        let bodies = [
            value.read(&Expr::variable("attr"), &ctx),
            value.write(&Expr::variable("value"), &ctx),
        ];
        let [read_ctx, write_ctx] =
            bodies.each_ref().map(|body| items::binding("ctx", body.uses("ctx")));
        let [read_body, write_body] = bodies;
        out.push(code!(
            "#[inline]
            fn $read(attr: Attr, $read_ctx: &Context) -> Option<$output> { $read_body }
            #[inline]
            fn $write(value: $input, $write_ctx: &Context) -> Attr { $write_body }",
            read,
            read_ctx,
            output,
            read_body,
            write,
            input,
            write_ctx,
            write_body
        ));
    }
}
