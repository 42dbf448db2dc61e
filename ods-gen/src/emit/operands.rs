//! The struct that holds something for each operand of an op. Ops whose operands are alike share one.

use super::items::Items;
use super::layout::Lines;
use super::shapes;
use crate::model::{Arity, Op};
use crate::naming;

/// The fields, as the runtime's `operands!` takes them; none for an op without operands.
pub fn fields(op: &Op) -> Lines {
    let mut fields = Lines::default();
    for (index, group) in op.operands.iter().enumerate() {
        let share = match group.arity {
            _ if group.is_fixed => "fixed",
            Arity::Single => "single",
            Arity::Optional => "optional",
            Arity::Variadic => "variadic",
            Arity::Nested { .. } => "nested",
        };
        let ty = group.arity.output("T").with_lifetime();
        let name = &group.rust_name;
        fields.doc(&format!(
            "For the operand{} `{name}`.",
            if group.arity.is_list() { "s" } else { "" }
        ));
        fields.push(format_args!("{name}: {ty} = {share}({index}),"));
    }
    fields
}

/// The generic parameters of the struct for `op`.
fn generics(op: &Op) -> &'static str {
    if op.operands.iter().any(|group| group.arity.is_list()) { "<'a, T>" } else { "<T>" }
}

/// The struct's name with its generics.
pub fn type_of(op: &Op) -> String {
    naming::operands(&op.rust_name) + generics(op)
}

/// What the struct is called if several ops share it.
pub fn shape_name(op: &Op) -> String {
    naming::operands(&naming::camel(&shapes::phrase(
        op.operands.iter().map(|group| &group.rust_name),
    )))
}

/// Declares the struct of `op`, or gives its name to the `shared` one.
pub fn emit(out: &mut Items, op: &Op, fields: &Lines, shared: Option<&str>) {
    let mut lines = Lines::docs(&[format!("Something for each operand of [`{}`].", op.rust_name)]);
    match shared {
        _ if fields.is_empty() => {}
        None => declare(out, lines, &type_of(op), fields),
        Some(shared) => {
            lines.push(format_args!("pub type {} = {shared}{};", type_of(op), generics(op)));
            out.push_lines(&lines);
        }
    }
}

/// Declares the struct `name`, for `op` and others with the same `fields`.
pub fn emit_shared(out: &mut Items, op: &Op, fields: &Lines, name: &str) {
    let docs = Lines::docs(&["Something for each operand of an op that has these.".to_owned()]);
    declare(out, docs, &format!("{name}{}", generics(op)), fields);
}

fn declare(out: &mut Items, mut docs: Lines, ty: &str, fields: &Lines) {
    docs.append(&fields.inside(ty));
    out.push_lines(&docs.inside("rt::operands!"));
}
