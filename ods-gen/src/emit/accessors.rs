//! The getters and setters of an op.
//!
//! They are `#[inline]`, so the compiler makes code only for those that are used.

use proc_macro2::TokenStream;
use quote::quote;

use super::items::{self, Items, doc, ident, number, with_context};
use super::rustdoc;
use crate::expr::{AttrValue, RustType, Storage};
use crate::model::{Argument, Arity, AttrSlot, Group, Op, PartGroup, Presence, Typed};
use crate::naming;

pub fn methods(op: &Op) -> Vec<TokenStream> {
    let mut methods = Vec::new();
    for &argument in &op.arguments {
        match argument {
            Argument::Operand(index) => methods.extend([
                value_getter(op, Typed::Operand(index), "operand"),
                operand_setter(op, index),
            ]),
            Argument::Attribute(slot) if op.attributes[slot].role.is_computed() => {}
            Argument::Attribute(slot) => methods.extend([
                attr_getter(op, slot),
                raw_attr_getter(op, slot),
                attr_setter(op, slot),
            ]),
        }
    }
    methods.extend(
        (0..op.results.len()).map(|index| value_getter(op, Typed::Result(index), "result")),
    );
    methods.extend(
        op.regions
            .iter()
            .enumerate()
            .map(|(index, group)| part_getter(group, index, "region", quote!(Region))),
    );
    for (index, group) in op.successors.iter().enumerate() {
        methods.extend([
            part_getter(group, index, "successor", quote!(Block)),
            successor_setter(op, group, index),
        ]);
    }
    methods.extend(
        op.behaviour
            .derived
            .iter()
            .map(|getter| items::written_function(getter, Some(quote!(self)), quote!(()), "")),
    );
    methods.push(named_operands(op));
    methods
}

/// "the operand `lhs`", and so on.
pub fn described(group: &Group, noun: &str) -> String {
    let plural = if matches!(group.arity, Arity::Single | Arity::Optional) {
        ""
    } else {
        "s"
    };
    match group.td_name.as_str() {
        "" => format!("{noun}{plural} without a name"),
        name => format!("{noun}{plural} `{name}`"),
    }
}

fn getter(name: &str, docs: &str, ty: TokenStream, body: TokenStream) -> TokenStream {
    let (docs, lints, name) = (
        doc(docs),
        items::signature_lints(name, true, ["ir"]),
        ident(name),
    );
    quote!(#docs #[inline] #lints pub fn #name(self, ir: &Ir) -> #ty { #body })
}

fn group_getter(group: &Group, noun: &str, element: TokenStream, body: TokenStream) -> TokenStream {
    let docs = rustdoc::sentence(&format!("The {}", described(group, noun)), &group.summary);
    getter(
        &group.rust_name,
        &docs,
        group.arity.output(&element, &quote!()),
        body,
    )
}

fn setter(op: &Op, getter: &str, ty: TokenStream, body: TokenStream) -> TokenStream {
    let Some(name) = op.setter(getter) else {
        return quote!();
    };
    let (docs, name) = (doc(&format!("Changes [`Self::{getter}`].")), ident(&name));
    quote!(#docs #[inline] pub fn #name(self, ir: &mut Ir, value: #ty) { #body })
}

fn value_getter(op: &Op, typed: Typed, noun: &str) -> TokenStream {
    let group = op
        .group(typed)
        .expect("only operands and results are values");
    let body = match (typed, group.arity) {
        (Typed::Operand(index), Arity::Nested { .. }) => {
            let index = number(index);
            quote!(self.0.operand_subgroups(ir, #index))
        }
        _ => op.access(typed, &quote!(self.0)),
    };
    group_getter(group, noun, quote!(Value), body)
}

fn operand_setter(op: &Op, index: usize) -> TokenStream {
    let (group, position) = (&op.operands[index], number(index));
    let body = match group.arity {
        _ if op.operand_is_fixed(index) => quote!(ir.set_operand(self.0, #position, value);),
        Arity::Nested { .. } => quote!(ir.set_operand_subgroups(self.0, #position, value);),
        arity => {
            let values = as_slice(arity, quote!(value));
            quote!(ir.set_operand_group(self.0, #position, #values);)
        }
    };
    setter(
        op,
        &group.rust_name,
        group.arity.input(&quote!(Value), &quote!()),
        body,
    )
}

/// The group in `place` as a slice.
pub fn as_slice(arity: Arity, place: TokenStream) -> TokenStream {
    match arity {
        Arity::Single => quote!(&[#place]),
        Arity::Optional => quote!(#place.as_slice()),
        Arity::Variadic | Arity::Nested { .. } => place,
    }
}

fn part_getter(group: &PartGroup, index: usize, noun: &str, element: TokenStream) -> TokenStream {
    let (one, all, position) = (ident(noun), ident(&format!("{noun}s")), number(index));
    let body = match (group.arity, index) {
        (Arity::Single, _) => quote!(self.0.#one(ir, #position)),
        (_, 0) => quote!(self.0.#all(ir)),
        _ => quote!(&self.0.#all(ir)[#position..]),
    };
    group_getter(group, noun, element, body)
}

fn successor_setter(op: &Op, group: &PartGroup, index: usize) -> TokenStream {
    let index = number(index);
    match group.arity {
        Arity::Single => setter(
            op,
            &group.rust_name,
            quote!(Block),
            quote!(ir.set_successor(self.0, #index, value);),
        ),
        _ => quote!(),
    }
}

fn is_plain_attr(value: &AttrValue) -> bool {
    value.storage == Storage::Itself && value.ty == RustType::Attr
}

/// The `Attr` in a slot, or an `Option` of it if the slot may be empty.
fn stored_attr(slot: &AttrSlot, index: usize) -> TokenStream {
    let index = number(index);
    match slot.presence {
        Presence::Optional => quote!(self.0.property(ir, #index)),
        _ => quote!(self.0.required_property(ir, #index)),
    }
}

fn attr_getter(op: &Op, index: usize) -> TokenStream {
    let (slot, position) = (&op.attributes[index], number(index));
    let (stored, read) = (stored_attr(slot, index), || {
        slot.kind.value.read(quote!(attr), &quote!(ir))
    });
    let body = if slot.is_flag() {
        quote!(self.0.property(ir, #position).is_some())
    } else if is_plain_attr(&slot.kind.value) {
        stored
    } else if slot.is_option() {
        let value = read();
        quote!(let attr = #stored?; #value)
    } else {
        let value = read();
        quote!(let attr = #stored; self.0.fitting_value(ir, #position, #value))
    };
    let docs = rustdoc::sentence(&format!("The attribute `{}`", slot.td_name), &slot.summary);
    getter(&slot.rust_name, &docs, slot.output(), with_context(body))
}

fn raw_attr_getter(op: &Op, index: usize) -> TokenStream {
    let slot = &op.attributes[index];
    let name = format!("{}_attr", naming::stem(&slot.rust_name));
    if op.has_getter(&name)
        || name
            .strip_prefix("set_")
            .is_some_and(|getter| op.has_getter(getter))
    {
        return quote!();
    }
    let ty = if slot.presence == Presence::Optional {
        quote!(Option<Attr>)
    } else {
        quote!(Attr)
    };
    getter(
        &name,
        &format!("[`Self::{}`] as an attribute.", slot.rust_name),
        ty,
        stored_attr(slot, index),
    )
}

fn attr_setter(op: &Op, index: usize) -> TokenStream {
    let (slot, position) = (&op.attributes[index], number(index));
    let attr = attr_of(
        &slot.kind.value,
        quote!(value),
        slot.is_option(),
        &quote!(ir),
    );
    setter(
        op,
        &slot.rust_name,
        slot.input(),
        with_context(quote!(ir.set_property(self.0, #position, #attr);)),
    )
}

/// The `Attr`, or the `Option` of one, for the plain value in `place`.
pub fn attr_of(
    value: &AttrValue,
    place: TokenStream,
    is_option: bool,
    ctx: &TokenStream,
) -> TokenStream {
    match (is_option, &value.storage) {
        _ if is_plain_attr(value) => place,
        (false, _) => value.write(place, ctx),
        (true, Storage::Itself) => quote!(#place.map(Attr::from)),
        (true, Storage::Bool) => quote!(#place.map(Attr::bool)),
        (true, _) => {
            let function = as_function(value.write(quote!(value), ctx));
            quote!(#place.map(#function))
        }
    }
}

/// The function of `value` that gives `result`: a closure, unless `result` only calls a function.
fn as_function(result: TokenStream) -> TokenStream {
    match result.to_string().strip_suffix("(value)") {
        Some(path) if !path.contains(['(', '.']) => items::tokens(path),
        _ => quote!(|value| #result),
    }
}

/// `<'a, T>` or `<T>`, and the lifetime alone.
fn operands_generics(op: &Op) -> (TokenStream, TokenStream) {
    let has_lists = op
        .operands
        .iter()
        .any(|group| matches!(group.arity, Arity::Variadic | Arity::Nested { .. }));
    if has_lists {
        (quote!('a,), quote!('a))
    } else {
        (quote!(), quote!())
    }
}

fn named_operands(op: &Op) -> TokenStream {
    if op.operands.is_empty() {
        return quote!();
    }
    let (name, (generic, lifetime)) = (
        ident(&naming::operands(&op.rust_name)),
        operands_generics(op),
    );
    let fields = op.operands.iter().enumerate().map(|(index, group)| {
        let (field, position) = (ident(&group.rust_name), number(index));
        let range = quote!(self.0.operand_range(ir, #position));
        match group.arity {
            _ if op.operand_is_fixed(index) => quote!(#field: values[#position]),
            Arity::Single => quote!(#field: values[#range.start]),
            Arity::Optional => quote!(#field: values[#range].first().copied()),
            Arity::Variadic => quote!(#field: &values[#range]),
            Arity::Nested { .. } => quote!(#field: self.0.subgroups_in(ir, #position, values)),
        }
    });
    let ir = ident(if op.operand_is_fixed(op.operands.len() - 1) {
        "_ir"
    } else {
        "ir"
    });
    quote! {
        /// Names `values`, which are one for each operand.
        pub fn named_operands<#generic T: Copy>(self, #ir: &Ir, values: &#lifetime [T]) -> #name<#generic T> {
            #name { #(#fields),* }
        }
    }
}

pub fn operands_struct(out: &mut Items, op: &Op) {
    if op.operands.is_empty() {
        return;
    }
    let (name, (generic, lifetime)) = (
        ident(&naming::operands(&op.rust_name)),
        operands_generics(op),
    );
    let fields = op.operands.iter().map(|group| {
        let (docs, field) = (
            doc(&format!("For the {}.", described(group, "operand"))),
            ident(&group.rust_name),
        );
        let ty = group.arity.output(&quote!(T), &lifetime);
        quote!(#docs pub #field: #ty)
    });
    let docs = [format!(
        "Something for each operand of [`{}`].",
        op.rust_name
    )];
    out.push_documented(&docs, quote!(pub struct #name<#generic T> { #(#fields),* }));
}
