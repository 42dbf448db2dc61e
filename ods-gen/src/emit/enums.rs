//! Enums and flag sets. Their conversions and operators come from two macros of the runtime.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::items::{self, Items, doc, ident};
use super::rustdoc;
use crate::model::{Enum, EnumCase, EnumKind, EnumMethod};

pub fn emit(out: &mut Items, enumeration: &Enum, methods: &[EnumMethod]) {
    let name = ident(&enumeration.rust_name);
    let integer = ident(&format!(
        "u{}",
        enumeration.width.next_power_of_two().max(8)
    ));
    let mut cases: Vec<&EnumCase> = enumeration.cases.iter().collect();
    let (title, declaration, complete, constants) = match &enumeration.kind {
        EnumKind::Int => {
            // The runtime finds a case by halving the list.
            cases.sort_by_key(|case| case.value);
            let (variants, lints) = (
                enumeration.cases.iter().map(variant),
                variant_lints(enumeration),
            );
            let declaration = quote! {
                #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
                #lints
                #[repr(#integer)]
                pub enum #name { #(#variants),* }
            };
            ("An enum", declaration, quote!(int_enum), quote!())
        }
        EnumKind::Bits {
            separator,
            prefers_groups,
            ..
        } => {
            let (flags, lints) = (
                enumeration.cases.iter().map(flag),
                items::type_name_lints([&enumeration.rust_name]),
            );
            let declaration = quote! {
                #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
                #lints
                pub struct #name(#integer);
            };
            let constants = quote! {
                #(#flags)*
                const SYNTAX: rt::support::FlagSyntax = rt::support::FlagSyntax {
                    separator: #separator,
                    prefers_groups: #prefers_groups,
                };
            };
            ("A set of flags", declaration, quote!(bit_enum), constants)
        }
    };
    let (all, texts) = (
        cases.iter().map(|case| ident(&case.rust_name)),
        cases.iter().map(|case| &case.text),
    );
    out.push_documented(
        &rustdoc::lines(title, &enumeration.docs),
        quote!(#declaration rt::#complete!(#name as #integer #(, #all = #texts)*);),
    );
    let own = methods
        .iter()
        .filter(|method| method.owner == enumeration.rust_name);
    let mut members = constants;
    members.extend(own.map(|own| method(own, &enumeration.kind)));
    if !members.is_empty() {
        out.push(quote!(impl #name { #members }));
    }
}

fn spelling(case: &EnumCase) -> TokenStream {
    doc(&format!("Written {}.", rustdoc::code(&case.text)))
}

fn variant(case: &EnumCase) -> TokenStream {
    let (docs, name, value) = (
        spelling(case),
        ident(&case.rust_name),
        Literal::u64_unsuffixed(case.value),
    );
    quote!(#docs #name = #value)
}

fn flag(case: &EnumCase) -> TokenStream {
    let (docs, name, bits) = (
        spelling(case),
        ident(&case.rust_name),
        items::tokens(&format!("{:#x}", case.value)),
    );
    quote!(#docs pub const #name: Self = Self(#bits);)
}

fn variant_lints(enumeration: &Enum) -> TokenStream {
    let (name, names) = (&enumeration.rust_name, || {
        enumeration.cases.iter().map(|case| &case.rust_name)
    });
    let all_alike = |part: fn(&str) -> Option<&str>| {
        names().all(|other| part(other) == names().next().and_then(|first| part(first)))
    };
    let repeats = names().any(|case| case.starts_with(name) || case.ends_with(name))
        || all_alike(|name| name.get(..2))
        || all_alike(|name| name.get(name.len().saturating_sub(2)..));
    let mut lints = items::type_name_lints(names().chain([name]));
    lints.extend(items::allow(&[(
        "enum_variant_names",
        repeats && names().len() > 2,
    )]));
    lints
}

fn method(method: &EnumMethod, kind: &EnumKind) -> TokenStream {
    let (name, returns) = (ident(&method.name), &method.returns);
    let docs = doc(&format!(
        "The {} of the case.",
        rustdoc::code(&method.field)
    ));
    let is_flags = matches!(kind, EnumKind::Bits { .. });
    // The most common value goes last, where it needs no pattern.
    let commonest = method.arms.iter().max_by_key(|(cases, _)| cases.len());
    let rest = commonest.map(|(_, value)| value).filter(|_| !is_flags);
    let arms = method
        .arms
        .iter()
        .filter(|(_, value)| Some(value) != rest)
        .map(|(cases, value)| {
            let cases = cases.iter().map(|case| ident(case));
            quote!(#(Self::#cases)|* => #value,)
        });
    let body = match rest {
        Some(only) if method.arms.len() == 1 => quote!(#only),
        Some(rest) => quote!(match self { #(#arms)* _ => #rest }),
        None => quote!(match self { #(#arms)* _ => Default::default() }),
    };
    let lints = items::allow(&[("match_like_matches_macro", returns.as_str() == "bool")]);
    quote!(#docs #lints pub fn #name(self) -> #returns { #body })
}
