//! An op's `build` functions and its builder.
//!
//! Required parts are arguments and optional ones are setters. What needs no context goes into
//! the draft at once, and an op with nothing else has the draft itself as its builder.

use proc_macro2::TokenStream;
use quote::quote;

use super::accessors::{as_slice, attr_of, described};
use super::items::{self, Items, doc, ident, number};
use crate::model::{Argument, Arity, AttrSlot, Group, Inference, Op, Presence, ValueGroup};
use crate::naming;

/// The methods of the runtime's `BuildOp`, which a setter must not hide.
const SHARED_METHODS: &[&str] = &[
    "attr",
    "finish",
    "insert",
    "location",
    "regions",
    "result_types",
    "value",
];

/// A part that the builder holds until the op is inserted.
#[derive(Clone, Copy)]
enum Held<'a> {
    Operand(&'a ValueGroup),
    Attribute(usize, &'a AttrSlot),
}

impl<'a> Held<'a> {
    fn name(self) -> &'a str {
        match self {
            Self::Operand(group) => &group.rust_name,
            Self::Attribute(_, slot) => &slot.rust_name,
        }
    }

    fn is_required(self) -> bool {
        match self {
            Self::Operand(group) => group.arity != Arity::Optional,
            Self::Attribute(_, slot) => slot.presence == Presence::Required,
        }
    }

    fn is_flag(self) -> bool {
        matches!(self, Self::Attribute(_, slot) if slot.is_flag())
    }

    fn borrows(self) -> bool {
        match self {
            Self::Operand(group) => matches!(group.arity, Arity::Variadic | Arity::Nested { .. }),
            Self::Attribute(_, slot) => slot.kind.value.input_borrows(),
        }
    }

    /// The type of its value, when it has one.
    fn ty(self) -> TokenStream {
        match self {
            Self::Operand(group) if group.arity == Arity::Optional => quote!(Value),
            Self::Operand(group) => group.arity.input(&quote!(Value), &quote!('a)),
            Self::Attribute(_, slot) => slot.kind.value.input(&quote!('a)),
        }
    }
}

/// How many operand groups go into the draft at once. Groups are added in order, so all after the
/// first that must wait do too.
fn direct_operands(op: &Op) -> usize {
    op.operands
        .iter()
        .take_while(|group| matches!(group.arity, Arity::Single | Arity::Variadic))
        .count()
}

fn held(op: &Op, argument: Argument) -> Option<Held<'_>> {
    match argument {
        Argument::Operand(index) => {
            (index >= direct_operands(op)).then(|| Held::Operand(&op.operands[index]))
        }
        Argument::Attribute(index) => {
            let slot = &op.attributes[index];
            (!slot.role.is_computed()).then_some(Held::Attribute(index, slot))
        }
    }
}

fn all_held(op: &Op) -> Vec<Held<'_>> {
    op.arguments
        .iter()
        .filter_map(|&argument| held(op, argument))
        .collect()
}

fn lifetime(held: &[Held<'_>]) -> Option<TokenStream> {
    held.iter().any(|part| part.borrows()).then(|| quote!(<'a>))
}

fn builder_type(op: &Op, held: &[Held<'_>]) -> TokenStream {
    let (name, lifetime) = (ident(&naming::builder(&op.rust_name)), lifetime(held));
    if held.is_empty() {
        quote!(rt::Draft<Self>)
    } else {
        quote!(#name #lifetime)
    }
}

/// A parameter of a `build` function.
struct Parameter<'a> {
    name: &'a str,
    ty: TokenStream,
}

fn group_parameter<'a>(group: &'a Group, element: TokenStream) -> Parameter<'a> {
    Parameter {
        name: &group.rust_name,
        ty: group.arity.input(&element, &quote!()),
    }
}

fn required_parts(op: &Op) -> Vec<Parameter<'_>> {
    let arguments =
        op.arguments
            .iter()
            .filter_map(|&argument| match (held(op, argument), argument) {
                (Some(part), _) => part.is_required().then(|| Parameter {
                    name: part.name(),
                    ty: part.ty(),
                }),
                (None, Argument::Operand(index)) => {
                    Some(group_parameter(&op.operands[index], quote!(Value)))
                }
                (None, Argument::Attribute(_)) => None,
            });
    arguments
        .chain(
            op.successors
                .iter()
                .map(|group| group_parameter(group, quote!(Block))),
        )
        .collect()
}

/// The calls that add `groups`, which are parameters, to a draft.
fn additions<'a>(method: &str, groups: impl Iterator<Item = &'a Group>) -> TokenStream {
    let method = ident(method);
    let calls = groups.map(|group| {
        let name = ident(&group.rust_name);
        let members = as_slice(group.arity, quote!(#name));
        quote!(.#method(#members))
    });
    calls.collect()
}

/// `build`, `build_typed` and the op's own constructors.
pub fn constructors(op: &Op) -> Vec<TokenStream> {
    let (held, infers) = (all_held(op), !matches!(op.inference, Inference::None));
    let mut constructors = vec![constructor(op, &held, &op.constructor, !infers)];
    constructors.extend(infers.then(|| constructor(op, &held, "build_typed", true)));
    let written = op.behaviour.builders.iter();
    constructors.extend(written.map(|builder| {
        items::written_function(builder, None, builder_type(op, &held), "Starts the op.")
    }));
    constructors
}

fn constructor(op: &Op, held: &[Held<'_>], name: &str, takes_types: bool) -> TokenStream {
    let results = op
        .results
        .iter()
        .map(|group| &group.group)
        .filter(|_| takes_types);
    let mut parameters: Vec<Parameter<'_>> = results
        .clone()
        .map(|group| group_parameter(group, quote!(Type)))
        .collect();
    parameters.extend(required_parts(op));
    let (docs, types) = match takes_types {
        true if op.results.is_empty() => ("Starts the op.", quote!()),
        true => (
            "Starts the op from the types of its results and its required parts.",
            additions("with_results", results),
        ),
        false => (
            "Starts the op, whose result types are inferred.",
            quote!(.inferred()),
        ),
    };
    let operands = additions(
        "with_operands",
        op.operands[..direct_operands(op)]
            .iter()
            .map(|group| &group.group),
    );
    let successors = additions(
        "with_successors",
        op.successors.iter().map(|group| &group.group),
    );
    let body = initial_builder(
        op,
        held,
        quote!(rt::Draft::new() #types #operands #successors),
    );
    let lints = items::signature_lints(
        name,
        false,
        parameters.iter().map(|parameter| parameter.name),
    );
    let (docs, name, lifetime, returns) = (
        doc(docs),
        ident(name),
        lifetime(held),
        builder_type(op, held),
    );
    let (names, types) = (
        parameters.iter().map(|parameter| ident(parameter.name)),
        parameters.iter().map(|parameter| &parameter.ty),
    );
    quote!(#docs #[inline] #lints pub fn #name #lifetime(#(#names: #types),*) -> #returns { #body })
}

fn initial_builder(op: &Op, held: &[Held<'_>], draft: TokenStream) -> TokenStream {
    if held.is_empty() {
        return draft;
    }
    let fields = held.iter().map(|part| {
        let name = ident(part.name());
        match (part.is_required(), part.is_flag()) {
            (true, _) => quote!(#name),
            (false, true) => quote!(#name: false),
            (false, false) => quote!(#name: None),
        }
    });
    let name = ident(&naming::builder(&op.rust_name));
    quote!(#name { draft: #draft, #(#fields),* })
}

/// The builder's struct, its setters and its `BuildOp`.
pub fn emit(out: &mut Items, op: &Op) {
    let held = all_held(op);
    if held.is_empty() {
        return;
    }
    let (owner, name, lifetime) = (
        ident(&op.rust_name),
        ident(&naming::builder(&op.rust_name)),
        lifetime(&held),
    );
    let fields = held.iter().map(|part| {
        let (name, ty) = (ident(part.name()), part.ty());
        if part.is_required() || part.is_flag() {
            quote!(#name: #ty)
        } else {
            quote!(#name: Option<#ty>)
        }
    });
    let setters: TokenStream = held
        .iter()
        .filter(|part| !part.is_required())
        .map(|&part| setter(op, part))
        .collect();
    let setters =
        (!setters.is_empty()).then(|| quote!(impl #lifetime #name #lifetime { #setters }));
    let additions: TokenStream = held.iter().map(|&part| addition(part)).collect();
    let (ctx, any_lifetime) = (
        items::parameter("ctx", &additions),
        lifetime.as_ref().map(|_| quote!(<'_>)),
    );
    out.push_documented(
        &[format!("An unfinished [`{}`].", op.rust_name)],
        quote! {
            #[must_use = "the op exists only once `insert` is called"]
            pub struct #name #lifetime { draft: rt::Draft<#owner>, #(#fields),* }
            #setters
            impl BuildOp for #name #any_lifetime {
                type Op = #owner;
                #[inline]
                fn draft(&mut self) -> &mut rt::Draft<#owner> { &mut self.draft }
                #[inline]
                fn finish(self, #ctx: &Context) -> Result<rt::Draft<#owner>> { Ok(self.draft #additions) }
            }
        },
    );
}

fn setter(op: &Op, part: Held<'_>) -> TokenStream {
    let mut name = part.name().to_owned();
    if SHARED_METHODS.contains(&name.as_str()) {
        let prefixed = format!("with_{name}");
        name = if op.has_getter(&prefixed) {
            name + "_"
        } else {
            prefixed
        };
    }
    let docs = doc(&match part {
        Held::Operand(group) => format!("Gives the {}.", described(group, "operand")),
        Held::Attribute(_, slot) => format!("Gives the attribute `{}`.", slot.td_name),
    });
    // `impl Into` would keep `&[1, 2]` from becoming a slice.
    let (ty, value) = match (part.ty(), part.is_flag(), part.borrows()) {
        (ty, true, _) => (ty, quote!(value)),
        (ty, _, true) => (ty, quote!(Some(value))),
        (ty, ..) => (quote!(impl Into<Option<#ty>>), quote!(value.into())),
    };
    let mut lints = items::signature_lints(&name, true, ["value"]);
    lints.extend(items::allow(&[(
        "wrong_self_convention",
        name.starts_with("is_") || name.starts_with("to_"),
    )]));
    let (name, field) = (ident(&name), ident(part.name()));
    quote!(#docs #[inline] #lints pub fn #name(mut self, value: #ty) -> Self { self.#field = #value; self })
}

/// The call that adds `part` to the draft.
fn addition(part: Held<'_>) -> TokenStream {
    let field = ident(part.name());
    match part {
        Held::Operand(group) if matches!(group.arity, Arity::Nested { .. }) => {
            quote!(.with_operand_lists(ctx, self.#field))
        }
        Held::Operand(group) => {
            let values = as_slice(group.arity, quote!(self.#field));
            quote!(.with_operands(#values))
        }
        Held::Attribute(index, slot) => {
            let is_option = !part.is_required() && !part.is_flag();
            let (index, attr) = (
                number(index),
                attr_of(
                    &slot.kind.value,
                    quote!(self.#field),
                    is_option,
                    &quote!(ctx),
                ),
            );
            quote!(.with_property(#index, #attr))
        }
    }
}
