//! Keeps an imported op in generic form while its parser would need a hook for a type.

use crate::model::syntax::OpFormat;
use crate::model::{Arity, Inference, Op, TypeSource, TypeStep, Typed};
use crate::rust::{Expr, Fragment, code, each};

/// The start of a printer, which gives up if what it is about to print could not be read back.
pub fn unless_types_follow(op: &Op, format: &OpFormat) -> Fragment {
    let derivations: Vec<_> =
        format.steps.iter().filter_map(|&step| through_hook(op, step)).collect();
    let infers_by_hook = format.infers_results
        && match &op.inference {
            Inference::Steps { steps, .. } => {
                steps.iter().any(|&step| through_hook(op, step).is_some())
            }
            inference => matches!(inference, Inference::Hook),
        };
    let derives = (!derivations.is_empty()).then(|| {
        code!("rt::constraints::fails(|| { $derivations Ok(()) })", derivations = each(derivations))
    });
    let infers = infers_by_hook.then(|| code!("rt::constraints::cannot_infer(op, ir)"));
    let failures = derives.into_iter().chain(infers);
    failures.map(generic_if).collect()
}

/// The statement of a printer that gives up if `test` holds.
pub fn generic_if(test: Fragment) -> Fragment {
    code!("if $test { return printer.use_generic_form(); }", test)
}

/// The statement that takes `step` for `op`, if that calls a hook.
fn through_hook(op: &Op, step: TypeStep) -> Option<Fragment> {
    let (from, transform) = match step.source {
        TypeSource::Buildable => {
            let ty = &op.buildable(step.target).filter(|ty| !ty.is_complete())?.code;
            return Some(code!("$ty;", ty));
        }
        TypeSource::Transform(index) => op.transform(index),
        TypeSource::FirstOf(_) | TypeSource::SameAs(_) => return None,
    };
    let (part, ty) = (op.access(from), transform.apply(Expr::variable("source")));
    let source = crate::emit::items::binding("source", ty.uses("source"));
    (!transform.is_complete()).then(|| match (from, op.arity(from)) {
        (Typed::Attribute(_), _) => {
            code!(
                "if let Some($source) = $part.and_then(|attr| attr.ty(ir)) { $ty; }",
                source,
                part,
                ty
            )
        }
        (_, Arity::Single) => code!("let $source = $part.ty(ir); $ty;", source, part, ty),
        (_, Arity::Optional) => {
            code!(
                "if let Some($source) = $part.map(|value| value.ty(ir)) { $ty; }",
                source,
                part,
                ty
            )
        }
        _ => code!(
            "let $source: &[Type] = &rt::constraints::types_of($part, ir); $ty;",
            source,
            part,
            ty
        ),
    })
}
