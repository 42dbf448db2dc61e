//! The struct that holds something for each operand of an op. Ops whose operands are alike share one.

use super::items::Items;
use super::layout::Lines;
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
        fields.push(format_args!("{name}: {ty} = {share}({index}),"));
    }
    fields
}

/// The struct's name with its generics.
pub fn type_of(op: &Op) -> String {
    let has_lists = op.operands.iter().any(|group| group.arity.is_list());
    let lifetime = if has_lists { "'a, " } else { "" };
    format!("{}<{lifetime}T>", naming::operands(&op.rust_name))
}

/// Declares the struct, or names that of `first`, which is the first op with the same `fields`.
pub fn emit(out: &mut Items, op: &Op, fields: &Lines, first: &Op) {
    if fields.is_empty() {
        return;
    }
    let (mut lines, ty) = (Lines::default(), type_of(op));
    lines.doc(&format!("Something for each operand of [`{}`].", op.rust_name));
    if std::ptr::eq(op, first) {
        lines.append(&fields.inside(&ty));
        lines = lines.inside("rt::operands!");
    } else {
        lines.push(format_args!("pub type {ty} = {};", type_of(first)));
    }
    out.push_lines(&lines);
}
