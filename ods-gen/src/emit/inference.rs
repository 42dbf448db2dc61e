//! The body of the routine that infers an op's result types, for its builder, parser and verifier.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::items::{binding, number, with_context};
use crate::model::{Arity, Inference, Op, TypeSource, TypeStep, Typed};
use crate::rust::Expr;

/// A `Result<rt::Types>` over `op` and `ir`, unless nothing is inferred or a hook does it.
pub fn body(op: &Op) -> Option<TokenStream> {
    let steps = match &op.inference {
        Inference::None | Inference::Hook => return None,
        Inference::Steps { steps, .. } => steps,
        Inference::FirstAttribute => {
            let count = number(op.results.len());
            return Some(quote!(Ok(rt::Types::from_elem(op.type_of_property(ir, 0)?, #count))));
        }
    };
    let statements = steps.iter().map(|&step| statement(op, step));
    let results = (0..op.results.len()).map(variable);
    let types = if op.results.iter().all(|group| group.arity == Arity::Single) {
        quote!(rt::Types::from_slice(&[#(#results),*]))
    } else {
        let lists = results.zip(&op.results).map(|(result, group)| match group.arity {
            Arity::Single => quote!(&[#result]),
            _ => quote!(&#result),
        });
        quote!(rt::support::concat(&[#(#lists),*]))
    };
    Some(with_context(quote!(#(#statements)* Ok(#types))))
}

fn variable(result: usize) -> Ident {
    format_ident!("result{result}")
}

fn statement(op: &Op, step: TypeStep) -> TokenStream {
    let Typed::Result(index) = step.target else {
        unreachable!("only result types are inferred");
    };
    let result = variable(index);
    let value = match step.source {
        TypeSource::Buildable => {
            let ty = &op.buildable(step.target).expect("the step is for a buildable type").code;
            quote!(#ty)
        }
        TypeSource::FirstOf(source) => first_type(op, source),
        TypeSource::SameAs(source) => all_types(source),
        TypeSource::Transform(index) => {
            let (from, transform) = op.transform(index);
            let value = transform.apply(Expr::variable("source"));
            let source = binding("source", value.uses("source"));
            return match op.arity(from) {
                Arity::Single | Arity::Optional => {
                    let ty = first_type(op, from);
                    quote!(let #source = #ty; let #result = #value;)
                }
                _ => {
                    let types = all_types(from);
                    quote!(let #source: &[Type] = &#types; let #result = #value;)
                }
            };
        }
    };
    quote!(let #result = #value;)
}

/// The `Type` of the first value of `source`.
fn first_type(op: &Op, source: Typed) -> TokenStream {
    match (source, op.arity(source)) {
        (Typed::Attribute(slot), _) => {
            let slot = number(slot);
            quote!(op.type_of_property(ir, #slot)?)
        }
        (Typed::Result(index), Arity::Single) => variable(index).into_token_stream(),
        (_, Arity::Single) => {
            let value = op.access(source);
            quote!(#value.ty(ir))
        }
        _ => {
            let (types, name) = (all_types(source), op.group(source).map(|group| &group.td_name));
            quote!(rt::support::first(&#types, #name)?)
        }
    }
}

/// The `rt::Types` of the values of `source`.
fn all_types(source: Typed) -> TokenStream {
    match source {
        Typed::Operand(index) => {
            let index = number(index);
            quote!(ir.types_of(op.operand_group(ir, #index)).collect::<rt::Types>())
        }
        Typed::Result(index) => {
            let result = variable(index);
            quote!(rt::Types::from_slice(&#result))
        }
        Typed::Attribute(slot) => {
            let slot = number(slot);
            quote!(rt::Types::from_iter(op.type_of_property(ir, #slot)))
        }
    }
}
