//! What lets walking and replacing see the types and attributes among a definition's parameters.

use crate::expr::RustType;
use crate::model::{Def, Parameter};
use crate::rust::{Fragment, after_commas, code, word};

/// What a parameter's values are, also in a list or as an option.
enum Contents {
    Plain,
    SubElements,
    /// A type of the user's, of which only the compiler knows whether it is `SubElements`.
    Unknown,
}

fn contents(ty: &RustType) -> Contents {
    use RustType::*;
    match ty {
        List(inner) | Option(inner) => contents(inner),
        Type | Attr | TypeView(_) | AttrView(_) | TypeDef(_) | AttrDef(_) => Contents::SubElements,
        Other { .. } => Contents::Unknown,
        Bool | Int { .. } | F32 | F64 | String | Enum(_) | Text => Contents::Plain,
    }
}

fn is_leaf(def: &Def) -> bool {
    def.parameters.iter().all(|parameter| matches!(contents(&parameter.value.ty), Contents::Plain))
}

/// The entry among the interfaces in the table of `def`, if it needs one.
pub fn vtable(def: &Def) -> Option<Fragment> {
    let storage = word(&def.storage);
    (!is_leaf(def)).then(|| code!("&rt::support::Rebuilder::of::<$storage>()", storage))
}

pub fn rebuild(def: &Def) -> Fragment {
    if is_leaf(def) {
        return Fragment::default();
    }
    let [storage, owner, constructor] =
        [&def.storage, &def.rust_name, &def.constructor].map(|name| word(name));
    let (images, checked) = (def.parameters.iter().map(image), def.is_checked.then(|| code!("?")));
    code!(
        "impl rt::support::Rebuild for $storage {
            fn rebuild(&self, mapper: &mut rt::Mapper<'_>) -> Result<rt::SubElement> {
                Ok($owner::$constructor(mapper.context()$images)$checked.into())
            }
        }",
        storage,
        owner,
        constructor,
        images = after_commas(images),
        checked
    )
}

/// The constructor's argument for `parameter`.
fn image(parameter: &Parameter) -> Fragment {
    let (name, ty) = (word(&parameter.rust_name), &parameter.value.ty);
    match contents(ty) {
        Contents::Plain if ty.has_floats() => ty.borrow(ty.load(code!("self.$name", name))),
        Contents::Plain => ty.load(code!("self.$name", name)),
        Contents::SubElements => ty.borrow(code!("mapper.map(&self.$name)?", name)),
        Contents::Unknown => ty.borrow(code!("rt::support::probe(&self.$name).map(mapper)?", name)),
    }
}
