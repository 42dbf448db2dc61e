//! The body of the routine that infers an op's result types, for its builder, parser and verifier.

use super::items::{binding, with_context};
use crate::model::{Arity, Inference, Op, TypeSource, TypeStep, Typed};
use crate::rust::{Expr, Fragment, ToFragment, code, commas, each};

/// A `Result<rt::Types>` over `op` and `ir`, unless nothing is inferred or a hook does it.
pub fn body(op: &Op) -> Option<Fragment> {
    let steps = match &op.inference {
        Inference::None | Inference::Hook => return None,
        Inference::Steps { steps, .. } => steps,
        Inference::FirstAttribute => {
            let count = op.results.len();
            return Some(code!(
                "Ok(rt::Types::from_elem(op.type_of_property(ir, 0)?, $count))",
                count
            ));
        }
    };
    let statements = steps.iter().map(|&step| statement(op, step));
    let results = (0..op.results.len()).map(variable);
    let types = if op.results.iter().all(|group| group.arity == Arity::Single) {
        code!("rt::Types::from_slice(&[$results])", results = commas(results))
    } else {
        let lists = results.zip(&op.results).map(|(result, group)| match group.arity {
            Arity::Single => code!("&[$result]", result),
            _ => code!("&$result", result),
        });
        code!("rt::support::concat(&[$lists])", lists = commas(lists))
    };
    Some(with_context(code!("$statements Ok($types)", statements = each(statements), types)))
}

fn variable(result: usize) -> Fragment {
    Fragment::word(format!("result{result}"))
}

fn statement(op: &Op, step: TypeStep) -> Fragment {
    let Typed::Result(index) = step.target else {
        unreachable!("only result types are inferred");
    };
    let result = variable(index);
    let value = match step.source {
        TypeSource::Buildable => {
            let ty = &op.buildable(step.target).expect("the step is for a buildable type").code;
            ty.to_fragment()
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
                    code!("let $source = $ty; let $result = $value;", source, ty, result, value)
                }
                _ => {
                    let types = all_types(from);
                    code!(
                        "let $source: &[Type] = &$types; let $result = $value;",
                        source,
                        types,
                        result,
                        value
                    )
                }
            };
        }
    };
    code!("let $result = $value;", result, value)
}

/// The `Type` of the first value of `source`.
fn first_type(op: &Op, source: Typed) -> Fragment {
    match (source, op.arity(source)) {
        (Typed::Attribute(slot), _) => {
            code!("op.type_of_property(ir, $slot)?", slot)
        }
        (Typed::Result(index), Arity::Single) => variable(index).to_fragment(),
        (_, Arity::Single) => {
            let value = op.access(source);
            code!("$value.ty(ir)", value)
        }
        _ => {
            let (types, name) = (all_types(source), op.group(source).map(|group| &group.td_name));
            code!("rt::support::first(&$types, $name)?", types, name)
        }
    }
}

/// The `rt::Types` of the values of `source`.
fn all_types(source: Typed) -> Fragment {
    match source {
        Typed::Operand(index) => {
            code!("ir.types_of(op.operand_group(ir, $index)).collect::<rt::Types>()", index)
        }
        Typed::Result(index) => {
            let result = variable(index);
            code!("rt::Types::from_slice(&$result)", result)
        }
        Typed::Attribute(slot) => {
            code!("rt::Types::from_iter(op.type_of_property(ir, $slot))", slot)
        }
    }
}
