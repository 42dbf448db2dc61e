//! The hooks of the rules in `Rules.td`.

use ods_runtime::hooks::Canonicalize;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Patterns, Rewrite};

ods_runtime::include_dialect!("calc");

impl Canonicalize for CopyOp {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        patterns.add(|copy: CopyOp, builder| {
            let input = copy.input(builder);
            builder.replace_op(*copy, &[input]);
            Ok(())
        });
    }
}

impl Hooks for CalcDialect {
    fn make_one(builder: &mut Builder<'_>, ty: Type) -> Rewrite<Value> {
        Ok(GatherOp::build(ty, &[]).attr("one", Attr::UNIT).value(builder)?)
    }

    fn keep_attrs(builder: &mut Builder<'_>, old: Value, new: Value) -> Rewrite {
        let [old, new] = [old, new].map(|value| value.defining_op(builder).unwrap());
        let kept = old.attr(builder, "kept");
        builder.set_attr(new, "kept", kept);
        Ok(())
    }

    fn labelled(ir: &Ir, op: Op) -> Option<(Value, Attr)> {
        Some((op.cast::<MarkOp>(ir)?.input(ir), op.attr(ir, "label")?))
    }

    fn is_short(ctx: &Context, label: Attr) -> bool {
        label.as_str(ctx).is_some_and(|label| label.len() < 4)
    }
}
