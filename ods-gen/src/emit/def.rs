//! The handle, the constructor, the getters and the table of a type or an attribute.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::items::{self, Items, doc, ident};
use super::routines::{Kind, Names};
use super::{by_name, hooks, interface, rustdoc, sub_elements};
use crate::expr::RustType;
use crate::model::{Alias, Def, DefKind, Module, Parameter, StandardHook};
use crate::rust::Ty;

/// The names that differ between types and attributes.
struct Words {
    handle: Ident,
    variable: Ident,
    info: Ident,
    implement: Ident,
    keep_text: Ident,
}

impl Words {
    fn of(def: &Def) -> Self {
        let [handle, variable, info, implement, keep_text] = match def.head.kind {
            DefKind::Type => ["Type", "ty", "TypeInfo", "dialect_type", "type_of_text"],
            DefKind::Attr => ["Attr", "attr", "AttrInfo", "dialect_attr", "attr_of_text"],
        }
        .map(ident);
        Self { handle, variable, info, implement, keep_text }
    }
}

pub fn emit(out: &mut Items, module: &Module, def: &Def, names: &Names) {
    let Words { handle, implement, .. } = Words::of(def);
    let title = rustdoc::code(&def.spelling());
    out.push_handle(
        &rustdoc::lines(&title, &def.docs),
        [&def.rust_name, &handle.to_string(), &implement.to_string(), &def.table],
    );
    out.extend(storage(def));
    let name = ident(&def.rust_name);
    let (constructor, getters, extra) = (constructor(module, def), getters(def), &def.items);
    let builders = def
        .builders
        .iter()
        .map(|builder| items::written_function(builder, None, constructed(def), "Makes one."));
    out.push(quote! {
        impl #name {
            #constructor
            #(#builders)*
            #getters
            #(#extra)*
        }
    });
    out.push(sub_elements::rebuild(def));
    out.push(by_name::implementation(def));
    interface::implementations(out, &name, &def.interfaces);
    out.push_lines(&hooks::marks(&def.rust_name, def.hooks.iter().copied()));
    out.extend(table(module, def, names));
}

fn storage(def: &Def) -> TokenStream {
    let name = ident(&def.storage);
    let fields = def.parameters.iter().map(|parameter| {
        let (name, ty) = (ident(&parameter.rust_name), parameter.value.ty.stored());
        quote!(#name: #ty)
    });
    match fields.len() {
        0 => quote!(),
        _ => quote!(#[derive(PartialEq, Eq, Hash)] struct #name { #(#fields),* }),
    }
}

fn constructed(def: &Def) -> Ty {
    if def.is_checked { "Result<Self>" } else { "Self" }.into()
}

fn constructor(module: &Module, def: &Def) -> TokenStream {
    let (handle, storage) = (Words::of(def).handle, ident(&def.storage));
    let fields = def.parameters.iter().map(|parameter| {
        let (name, ty) = (ident(&parameter.rust_name), &parameter.value.ty);
        let hook = parameter.to_storage.as_ref();
        let stored = ty.store(hook.map_or_else(|| quote!(#name), |hook| quote!(#hook(ctx, #name))));
        if ty.is_stored_as_given() && hook.is_none() {
            quote!(#name)
        } else {
            quote!(#name: #stored)
        }
    });
    let stored =
        if def.parameters.is_empty() { quote!(()) } else { quote!(#storage { #(#fields),* }) };
    let made = quote!(Self(#handle::define(ctx, Self::INFO, #stored)));
    let conditions = def
        .conditions
        .iter()
        .map(|(condition, failure)| quote!(rt::support::require(#condition, #failure)?;));
    let verify = hook_entry(module, def, StandardHook::VERIFY_PARAMETERS, 0);
    let (docs, body) = match (def.is_checked, verify) {
        (false, _) => ("The one with these parameters.", made),
        (true, None) => (CHECKED_DOCS, quote!(#(#conditions)* Ok(#made))),
        (true, Some(verify)) => {
            (CHECKED_DOCS, quote!(#(#conditions)* let made = #made; #verify(made, ctx)?; Ok(made)))
        }
    };
    let names = || def.parameters.iter().map(|parameter| parameter.rust_name.as_str());
    let lints = items::signature_lints(&def.constructor, false, names().chain(["ctx"]));
    let (docs, name, returns, names) =
        (doc(docs), ident(&def.constructor), constructed(def), names().map(ident));
    let types = def.parameters.iter().map(|parameter| parameter.value.ty.borrowed());
    quote!(#docs #lints pub fn #name(ctx: &Context #(, #names: #types)*) -> #returns { #body })
}

const CHECKED_DOCS: &str =
    "The one with these parameters, or an error if they fail the definition's checks.";

fn getters(def: &Def) -> TokenStream {
    if def.parameters.is_empty() {
        return quote!();
    }
    let (getters, storage) =
        (def.parameters.iter().map(|parameter| getter(def, parameter)), ident(&def.storage));
    quote! {
        #(#getters)*
        fn stored(self, ctx: &Context) -> &#storage {
            self.0.parameters(ctx).expect(rt::support::ONLY_TEXT)
        }
    }
}

/// The value of `parameter` in the instance `view`, which must not be kept as text.
pub fn value_of(def: &Def, parameter: &Parameter, view: TokenStream) -> TokenStream {
    let name = ident(&parameter.rust_name);
    if def.keeps_text { stored_value(parameter, view) } else { quote!(#view.#name(ctx)) }
}

fn stored_value(parameter: &Parameter, view: TokenStream) -> TokenStream {
    let name = ident(&parameter.rust_name);
    let value = parameter.value.ty.load(quote!(#view.stored(ctx).#name));
    match &parameter.from_storage {
        Some(hook) => quote!(#hook(ctx, #value)),
        None => value,
    }
}

fn getter(def: &Def, parameter: &Parameter) -> TokenStream {
    let docs = doc(&rustdoc::sentence(
        &format!("The parameter `{}`", parameter.td_name),
        &parameter.summary,
    ));
    let (lints, name) =
        (items::signature_lints(&parameter.rust_name, true, ["ctx"]), ident(&parameter.rust_name));
    let (returns, value) = (parameter.value.ty.returned(), stored_value(parameter, quote!(self)));
    // Without `for`, the compiler would refuse the definition, and not just a call.
    let bound = def.keeps_text.then(|| quote!(where for<'any> Self: rt::hooks::WrittenSyntax));
    quote!(#docs #[inline] #lints pub fn #name(self, ctx: &Context) -> #returns #bound { #value })
}

/// The table entry of method `index` of `hook`, if `def` has that hook.
fn hook_entry(module: &Module, def: &Def, hook: StandardHook, index: usize) -> Option<TokenStream> {
    def.hooks
        .contains(&hook)
        .then(|| items::tokens(&hooks::entry(module, &def.rust_name, &hook.methods[index])))
}

fn table(module: &Module, def: &Def, names: &Names) -> TokenStream {
    let Words { variable, info, .. } = Words::of(def);
    let (owner, table, dialect, mnemonic) =
        (ident(&def.rust_name), ident(&def.table), &def.head.dialect, &def.mnemonic);
    let [parse, print] = [Kind::Parse, Kind::Print].map(|kind| names.of(kind).next().map(ident));
    let alias = match (def.alias, hook_entry(module, def, StandardHook::ALIAS, 0)) {
        (Some(Alias::Mnemonic), _) => quote!(Some(|_, _| Some(#mnemonic.to_owned()))),
        (_, Some(alias)) => quote!(Some(|#variable, ctx| #alias(#owner(#variable), ctx))),
        _ => quote!(None),
    };
    let ty = (def.head.kind == DefKind::Attr).then(|| own_type(def)).into_iter();
    let vtables = interface::vtables(&def.rust_name, &def.interfaces, &def.vtables);
    let vtables = vtables
        .map(|vtable| items::tokens(&vtable))
        .chain(sub_elements::vtable(def))
        .chain(by_name::vtable(def));
    quote! {
        static #table: rt::#info = rt::#info {
            dialect: #dialect,
            mnemonic: #mnemonic,
            parse: #parse,
            print: #print,
            #(ty: #ty,)*
            alias: #alias,
            interfaces: &[#(#vtables),*],
        };
    }
}

/// The function that gives the type of a typed attribute.
fn own_type(def: &Def) -> TokenStream {
    let Some(parameter) = def.type_parameter.map(|index| &def.parameters[index]) else {
        // Only C++ can work the type out, so the one in the text is kept.
        return match def.keeps_text && def.lists_typed_attr {
            true => quote!(Some(|attr, ctx| attr
                .parameters(ctx)
                .map_or(Type::NONE, rt::support::KeptText::ty))),
            false => quote!(None),
        };
    };
    let owner = ident(&def.rust_name);
    let value = value_of(def, parameter, quote!(#owner(attr)));
    let conversion = match &parameter.value.ty {
        RustType::Type => quote!(),
        RustType::Option(inner) if **inner == RustType::Type => quote!(.unwrap_or(Type::NONE)),
        RustType::Option(_) => quote!(.map_or(Type::NONE, Type::from)),
        _ => quote!(.into()),
    };
    let ty = quote!(#value #conversion);
    match def.keeps_text {
        true => {
            quote!(Some(|attr, ctx| attr.parameters(ctx).map_or_else(|| #ty, rt::support::KeptText::ty)))
        }
        false => quote!(Some(|attr, ctx| #ty)),
    }
}

/// The bodies of the parser and the printer.
pub fn syntax(module: &Module, def: &Def) -> (TokenStream, TokenStream) {
    let Words { handle, variable, keep_text, .. } = Words::of(def);
    let (owner, constructor) = (ident(&def.rust_name), ident(&def.constructor));
    let kept = quote!(rt::support::#keep_text(parser, #owner::INFO));
    let hook = |index| hook_entry(module, def, StandardHook::PARAMETER_SYNTAX, index);
    let (parse, print) = match (hook(0).zip(hook(1)), &def.format) {
        (Some((parse, print)), _) if def.keeps_text => (
            quote!(match #parse { Some(parse) => parse(parser).map(#handle::from), None => #kept }),
            quote!(if let Some(print) = #print { print(#owner(#variable), printer); }),
        ),
        (Some(_), _) => (
            quote!(<#owner as rt::hooks::ParameterSyntax>::parse(parser).map(#handle::from)),
            quote!(rt::hooks::ParameterSyntax::print(#owner(#variable), printer);),
        ),
        (None, Some(format)) if def.keeps_text => {
            let (parse, print) = super::syntax::def(def, format);
            (
                quote!(rt::support::unless_unwritten(parser, |parser| { #parse }).unwrap_or_else(|| #kept)),
                print,
            )
        }
        (None, Some(format)) => super::syntax::def(def, format),
        (None, None) if def.keeps_text => (kept, quote!()),
        (None, None) if def.is_checked => {
            (quote!(#owner::#constructor(parser.context()).map(#handle::from)), quote!())
        }
        (None, None) => (quote!(Ok(#owner::#constructor(parser.context()).into())), quote!()),
    };
    let print_text =
        quote!(rt::support::print_kept_text(#variable.parameters(printer.context()), printer));
    match (def.keeps_text, print.is_empty()) {
        (false, _) => (parse, print),
        (true, true) => (parse, quote!(#print_text;)),
        (true, false) => (parse, quote!(if #print_text { return; } #print)),
    }
}
