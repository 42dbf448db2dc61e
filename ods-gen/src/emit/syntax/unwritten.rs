//! Keeps an imported op in generic form while its parser would need a hook for a type.

use proc_macro2::TokenStream;
use quote::quote;

use crate::model::syntax::OpFormat;
use crate::model::{Arity, Inference, Op, TypeSource, TypeStep, Typed};
use crate::rust::Expr;

/// The start of a printer, which gives up if what it is about to print could not be read back.
pub fn unless_types_follow(op: &Op, format: &OpFormat) -> TokenStream {
    let derivations: Vec<_> =
        format.steps.iter().filter_map(|&step| through_hook(op, step)).collect();
    let infers_by_hook = format.infers_results
        && match &op.inference {
            Inference::Steps { steps, .. } => {
                steps.iter().any(|&step| through_hook(op, step).is_some())
            }
            inference => matches!(inference, Inference::Hook),
        };
    let derives = (!derivations.is_empty())
        .then(|| quote!(rt::constraints::fails(|| { #(#derivations)* Ok(()) })));
    let infers = infers_by_hook.then(|| quote!(rt::constraints::cannot_infer(op, ir)));
    let failures = derives.into_iter().chain(infers);
    quote!(#(if #failures { return printer.use_generic_form(); })*)
}

/// The statement that takes `step` for `op`, if that calls a hook.
fn through_hook(op: &Op, step: TypeStep) -> Option<TokenStream> {
    let (from, transform) = match step.source {
        TypeSource::Buildable => {
            let ty = &op.buildable(step.target).filter(|ty| !ty.is_complete())?.code;
            return Some(quote!(#ty;));
        }
        TypeSource::Transform(index) => op.transform(index),
        TypeSource::FirstOf(_) | TypeSource::SameAs(_) => return None,
    };
    let (part, ty) = (op.access(from), transform.apply(Expr::variable("source")));
    let source = crate::emit::items::binding("source", ty.uses("source"));
    (!transform.is_complete()).then(|| match (from, op.arity(from)) {
        (Typed::Attribute(_), _) => {
            quote!(if let Some(#source) = #part.and_then(|attr| attr.ty(ir)) { #ty; })
        }
        (_, Arity::Single) => quote!(let #source = #part.ty(ir); #ty;),
        (_, Arity::Optional) => {
            quote!(if let Some(#source) = #part.map(|value| value.ty(ir)) { #ty; })
        }
        _ => quote!(let #source: &[Type] = &rt::constraints::types_of(#part, ir); #ty;),
    })
}
