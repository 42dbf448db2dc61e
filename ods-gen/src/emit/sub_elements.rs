//! What lets walking and replacing see the types and attributes among a definition's parameters.

use proc_macro2::TokenStream;
use quote::quote;

use super::items::ident;
use crate::expr::RustType;
use crate::model::{Def, Parameter};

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
pub fn vtable(def: &Def) -> Option<TokenStream> {
    let storage = ident(&def.storage);
    (!is_leaf(def)).then(|| quote!(&rt::support::Rebuilder::of::<#storage>()))
}

pub fn rebuild(def: &Def) -> TokenStream {
    if is_leaf(def) {
        return quote!();
    }
    let [storage, owner, constructor] =
        [&def.storage, &def.rust_name, &def.constructor].map(|name| ident(name));
    let (images, checked) = (def.parameters.iter().map(image), def.is_checked.then(|| quote!(?)));
    quote! {
        impl rt::support::Rebuild for #storage {
            fn rebuild(&self, mapper: &mut rt::Mapper<'_>) -> Result<rt::SubElement> {
                Ok(#owner::#constructor(mapper.context() #(, #images)*) #checked.into())
            }
        }
    }
}

/// The constructor's argument for `parameter`.
fn image(parameter: &Parameter) -> TokenStream {
    let (name, ty) = (ident(&parameter.rust_name), &parameter.value.ty);
    match contents(ty) {
        Contents::Plain if ty.has_floats() => ty.borrow(ty.load(quote!(self.#name))),
        Contents::Plain => ty.load(quote!(self.#name)),
        Contents::SubElements => ty.borrow(quote!(mapper.map(&self.#name)?)),
        Contents::Unknown => ty.borrow(quote!(rt::support::probe(&self.#name).map(mapper)?)),
    }
}
