//! Inlines calls and folds constants.

use ods_defs::func;
use ods_runtime::analysis::CallGraph;
use ods_runtime::pass::PassInfo;
use ods_runtime::rewrite::Patterns;
use ods_runtime::{Mapping, SymbolVisibility, prelude::*};

pub(super) const INLINE: PassInfo =
    PassInfo::new("kernel-inline", "Inlines all calls", |_| Ok(Box::new(inline)));

pub(super) const FOLD: PassInfo = PassInfo::new("kernel-fold", "Folds constants", |_| {
    Ok(Box::new(|root: Op, ir: &mut Ir| Patterns::new().apply_greedily(ir, root).map(drop)))
});

fn inline(root: Op, ir: &mut Ir) -> Result {
    let calls = CallGraph::of(root, ir);
    for &function in calls.bottom_up().iter().flatten() {
        for &call in calls.calls_in(function) {
            let Some(callee) = calls.callee(*call) else { continue };
            let builder = &mut Builder::at(ir, InsertPoint::Before(*call));
            let copy = builder.clone_op(callee, &mut Mapping::new());
            let (body, arguments) = (copy.region(builder, 0), Values::from(call.operands(builder)));
            let results = crate::lower::inline_region(builder, body, &arguments);
            builder.replace_op(*call, &results);
            builder.erase(copy);
        }
    }
    for &function in calls.functions() {
        if function.is::<func::FuncOp>(ir)
            && function.symbol_visibility(ir) == SymbolVisibility::Private
        {
            ir.erase(function);
        }
    }
    Ok(())
}
