//! Says what an op takes and gives, what a value is, and how any other name is defined.

use ods_lsp::{Text, code_block};

use super::names::Names;
use crate::definition::{Arity, Presence, ValueGroup};
use crate::ir::Definition;
use crate::{Ir, Op, OpInfo, TokenKind, Value};

pub(super) fn of(token: usize, names: &Names, text: &Text) -> Option<String> {
    let Some(definition) = names.definition(token) else {
        let (info, op) = (names.op_info(token, text), names.ops.get(&token));
        let signature = op.map(|&op| code_block("mlir", &signature(op, &names.ir)));
        let blocks: Vec<_> = signature.into_iter().chain(info.map(declaration)).collect();
        return (!blocks.is_empty()).then(|| blocks.join("\n\n"));
    };
    let (tokens, ir) = (&names.tokens, &names.ir);
    let line = code_block("mlir", text[text.line_around(tokens[definition].start)].trim());
    let values = names.values.get(&definition).map_or(&[][..], |values| values);
    let number = tokens.get(token + 1).filter(|next| next.kind == TokenKind::HashId);
    let picked = number.and_then(|next| values.get(text[next.range()][1..].parse::<usize>().ok()?));
    let values = picked.map_or(values, std::slice::from_ref).iter();
    let blocks = values.map(|&value| described(value, &text[tokens[token].range()], ir));
    Some(blocks.chain([line]).collect::<Vec<_>>().join("\n\n"))
}

/// The op in generic form, with only its types.
fn signature(op: Op, ir: &Ir) -> String {
    let types = |values: &[Value]| {
        values.iter().map(|value| value.ty(ir).display(ir)).collect::<Vec<_>>().join(", ")
    };
    format!("{:?} : ({}) -> ({})", op.name(ir), types(op.operands(ir)), types(op.results(ir)))
}

fn described(value: Value, name: &str, ir: &Ir) -> String {
    let (role, number, op) = match value.definition(ir) {
        Definition::Result(op, number) => ("Result", number, Some(op)),
        Definition::Argument(block, number) => ("Block argument", number, block.parent_op(ir)),
    };
    let owner = op.map_or("", |op| op.name(ir)).replace('`', "'");
    let ty = code_block("mlir", &format!("{name}: {}", value.ty(ir).display(ir)));
    format!("{ty}\n{role} {number} of `{owner}`.")
}

/// The parts and the traits that the op is defined with.
fn declaration(info: &OpInfo) -> String {
    let values = |noun: &str, group: &ValueGroup| {
        let kind = match group.arity {
            Arity::Single => noun.to_owned(),
            Arity::Optional => format!("optional {noun}"),
            Arity::Variadic | Arity::VariadicOfVariadic(_) => format!("{noun}s"),
        };
        (kind, group.name, group.constraint.summary)
    };
    let attributes = info.attributes.iter().map(|slot| {
        let is_required = matches!(slot.presence, Presence::Required);
        let kind = if is_required { "attribute" } else { "optional attribute" };
        (kind.to_owned(), slot.name, slot.constraint.summary)
    });
    let parts = (info.operands.iter().map(|group| values("operand", group)).chain(attributes))
        .chain(info.results.iter().map(|group| values("result", group)))
        .chain(info.regions.iter().map(|it| ("region".into(), it.name, it.constraint.summary)))
        .chain(
            info.successors.iter().map(|it| ("successor".into(), it.name, it.constraint.summary)),
        );
    let mut lines = vec![info.name.to_owned()];
    lines.extend(parts.map(|(kind, name, constraint)| {
        let sigil = if name.is_empty() { "" } else { " $" };
        format!("  {kind}{sigil}{name}: {constraint}")
    }));
    let flags = info.traits.iter_names().map(|(flag, _)| trait_name(flag));
    let traits: Vec<_> = flags.chain(info.markers.iter().map(|&name| name.to_owned())).collect();
    lines.extend((!traits.is_empty()).then(|| format!("  traits: {}", traits.join(", "))));
    code_block("text", &lines.join("\n"))
}

/// `IsolatedFromAbove` for `ISOLATED_FROM_ABOVE`.
fn trait_name(flag: &str) -> String {
    flag.split('_').map(|word| word[..1].to_owned() + &word[1..].to_lowercase()).collect()
}
