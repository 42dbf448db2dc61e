//! The parser and the printer of a type or an attribute.
//!
//! A parser has one variable for each parameter. One that the text may leave out starts as its
//! default; a required one in a `struct` is an `Option` until the `struct` ends.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::{Emitter, Loaded, Sides, Subject, with_variables};
use crate::expr::RustType;
use crate::model::syntax::{DefFormat, Element, Place, places};
use crate::model::{Def, DefKind, Parameter};
use crate::rust::Node;

/// The variables of a parser that are not parameters.
const RESERVED: &[&str] = &["parser", "ctx", "keys", "key", "more", "list", "flags"];

struct DefSubject<'a>(&'a Def);

/// The bodies of `fn(parser) -> Result<Type | Attr>` and of `fn(ty | attr, printer)`.
pub fn def(def: &Def, format: &DefFormat) -> (TokenStream, TokenStream) {
    let (subject, elements) = (DefSubject(def), &format.layout.elements);
    let Sides { parse, print } =
        Emitter { layout: &format.layout, subject: &subject }.sequence(elements, false);
    let declarations = subject.declarations(elements);
    let (view, constructor) =
        (format_ident!("{}", def.rust_name), format_ident!("{}", def.constructor));
    let arguments = (0..def.parameters.len()).map(|index| subject.lend(Place::Parameter(index)));
    let check = def.is_checked.then(|| quote!(?));
    let parse =
        quote!(#declarations #parse Ok(#view::#constructor(ctx #(, #arguments)*) #check.into()));
    let printed = if def.head.kind == DefKind::Type { quote!(ty) } else { quote!(attr) };
    (
        with_variables(&[("ctx", quote!(parser.context()))], parse),
        with_variables(
            &[("ctx", quote!(printer.context())), ("this", quote!(#view(#printed)))],
            print,
        ),
    )
}

impl DefSubject<'_> {
    fn parameter(&self, place: Place) -> &Parameter {
        match place {
            Place::Parameter(index) => &self.0.parameters[index],
            _ => unreachable!("the format of a type or an attribute holds only parameters"),
        }
    }

    /// The variables that are not declared where they are read.
    fn declarations(&self, elements: &[Element]) -> TokenStream {
        let is_branching =
            |element: &&Element| matches!(element, Element::Group(_) | Element::Struct(_));
        let nested = places(elements.iter().filter(is_branching));
        let read = places(elements);
        let declarations = (0..self.0.parameters.len()).map(Place::Parameter).map(|place| {
            let (parameter, variable) = (self.parameter(place), self.variable(place));
            match &parameter.value.default {
                _ if !read.contains(&place) => self_type(parameter, &variable),
                _ if !nested.contains(&place) => quote!(),
                Some(default) if parameter.is_optional => quote!(let mut #variable = #default;),
                _ => quote!(let mut #variable = None;),
            }
        });
        declarations.collect()
    }

    fn getter(&self, place: Place) -> TokenStream {
        crate::emit::def::value_of(self.0, self.parameter(place), quote!(this))
    }
}

fn self_type(parameter: &Parameter, variable: &Ident) -> TokenStream {
    let ty = &parameter.value.ty;
    let view = if let RustType::Option(inner) = ty { inner } else { ty };
    let given = match view {
        RustType::Type => quote!(parser.expected_type()),
        _ => quote!(parser.expected_type().map(|ty| parser.narrow_type(ty)).transpose()?),
    };
    match (ty, &parameter.value.default) {
        (RustType::Option(_), _) => quote!(let #variable = #given;),
        (_, Some(default)) => {
            quote!(let #variable = if let Some(ty) = #given { ty } else { #default };)
        }
        (RustType::Type, None) => quote!(let #variable = #given.unwrap_or(Type::NONE);),
        (_, None) => {
            quote!(let #variable = #given.ok_or_else(|| parser.expected("a type after the attribute"))?;)
        }
    }
}

impl Subject for DefSubject<'_> {
    fn variable(&self, place: Place) -> Ident {
        let name = &self.parameter(place).rust_name;
        let is_temporary =
            name.strip_prefix("read").is_some_and(|rest| rest.parse::<usize>().is_ok());
        let suffix = if RESERVED.contains(&name.as_str()) || is_temporary { "_" } else { "" };
        format_ident!("{name}{suffix}")
    }

    fn store(&self, place: Place, value: TokenStream, is_nested: bool) -> TokenStream {
        let variable = self.variable(place);
        match is_nested {
            false => quote!(let #variable = #value;),
            true if self.parameter(place).is_optional => quote!(#variable = #value;),
            true => quote!(#variable = Some(#value);),
        }
    }

    fn lend(&self, place: Place) -> TokenStream {
        let variable = self.variable(place);
        self.parameter(place).value.ty.borrow(quote!(#variable))
    }

    fn load(&self, place: Place) -> Loaded {
        Loaded { code: self.give(place), is_borrowed: !self.parameter(place).value.ty.is_copy() }
    }

    fn give(&self, place: Place) -> TokenStream {
        let (ty, getter) = (&self.parameter(place).value.ty, self.getter(place));
        if ty.returned() == ty.borrowed() { getter } else { ty.borrow(getter) }
    }

    fn test(&self, place: Place, is_set: bool) -> TokenStream {
        let (parameter, value) = (self.parameter(place), self.getter(place));
        let not = |holds: bool| (!holds).then(|| quote!(!));
        let operator = if is_set { quote!(!=) } else { quote!(==) };
        let Some(default) = &parameter.value.default else {
            return quote!(#is_set);
        };
        let borrowed_default = default.receiver_of("to_owned");
        match &parameter.value.ty {
            RustType::Option(_) if parameter.default_is_empty() && is_set => {
                quote!(#value.is_some())
            }
            RustType::Option(_) if parameter.default_is_empty() => quote!(#value.is_none()),
            _ if parameter.default_is_empty() => {
                let not = not(!is_set);
                quote!(#not #value.is_empty())
            }
            RustType::Bool if matches!(default.node(), Node::Bool(_)) => {
                let not = not(is_set == (*default.node() == Node::Bool(false)));
                quote!(#not #value)
            }
            RustType::String if borrowed_default.is_some() => {
                quote!(#value #operator #borrowed_default)
            }
            RustType::F32 | RustType::F64 => {
                let float = parameter.value.ty.owned();
                quote!(#value.to_bits() #operator #float::to_bits(#default))
            }
            ty if ty.is_copy() && default.is_tight() => {
                quote!(#value #operator #default)
            }
            ty => {
                let (owned, value) = (ty.owned(), self.give(place));
                let borrowed = if *ty == RustType::String {
                    quote!(default)
                } else {
                    ty.borrow(quote!(default))
                };
                quote!(Some(#default).is_some_and(|default: #owned| #value #operator #borrowed))
            }
        }
    }
}
