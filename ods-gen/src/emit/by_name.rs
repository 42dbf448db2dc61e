//! What lets code that lacks a definition's Rust type read its parameters and make instances.

use proc_macro2::TokenStream;
use quote::quote;

use super::items::ident;
use crate::expr::RustType;
use crate::model::Def;

/// The entry among the interfaces in the table of `def`, if it asks for one.
pub fn vtable(def: &Def) -> Option<TokenStream> {
    let storage = ident(&def.storage);
    def.has_parameters_by_name.then(|| quote!(&rt::support::Reflection::of::<#storage>()))
}

pub fn implementation(def: &Def) -> TokenStream {
    if !def.has_parameters_by_name {
        return quote!();
    }
    let [storage, owner, constructor] =
        [&def.storage, &def.rust_name, &def.constructor].map(|name| ident(name));
    let arms = def.parameters.iter().map(|parameter| {
        let (name, field) = (&parameter.rust_name, ident(&parameter.rust_name));
        quote!(#name => Some(&self.#field),)
    });
    let arguments = def.parameters.iter().map(|parameter| {
        let (name, ty) = (&parameter.rust_name, &parameter.value.ty);
        let (owned, default) = (ty.owned(), &parameter.value.default);
        let default = default.as_ref().map_or(quote!(None), |default| quote!(Some(#default)));
        ty.borrow(quote!(given.take::<#owned>(#name, #default)?))
    });
    let checked = def.is_checked.then(|| quote!(?));
    let keyword = match &def.parameters[..] {
        [only] if matches!(only.value.ty, RustType::Enum(_)) => {
            let field = ident(&only.rust_name);
            let made = def.is_checked.then(|| quote!(.ok()?));
            quote! {
                fn keyword(&self) -> Option<String> { Some(self.#field.to_string()) }
                fn from_keyword(keyword: &str, ctx: &Context) -> Option<rt::SubElement> {
                    Some(#owner::#constructor(ctx, keyword.parse().ok()?) #made.into())
                }
            }
        }
        _ => quote!(),
    };
    quote! {
        impl rt::support::Reflect for #storage {
            fn get(&self, name: &str) -> Option<&dyn std::any::Any> {
                match name { #(#arms)* _ => None }
            }
            fn make(given: &mut rt::NamedParameters, ctx: &Context) -> Result<rt::SubElement> {
                Ok(#owner::#constructor(ctx #(, #arguments)*) #checked.into())
            }
            #keyword
        }
    }
}
