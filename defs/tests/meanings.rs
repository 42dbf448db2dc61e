//! Every op of the dialects that can be interpreted has a meaning, or needs none.

use ods_runtime::interfaces::CallOpInterfaceVtable;
use ods_runtime::prelude::*;

#[test]
fn only_the_documented_ops_cannot_be_interpreted() {
    let mut context = Context::new();
    ods_defs::register_all(&mut context);
    let dialects = context.dialects();
    let dialects =
        dialects.iter().filter(|dialect| !["builtin", "gpu", "spirv"].contains(&dialect.name));
    let lacking = dialects.flat_map(|dialect| dialect.ops).filter(|op| {
        let needs_none = op.traits.intersects(Traits::TERMINATOR | Traits::SYMBOL)
            && op.successors.len() < 2
            || context.vtable::<CallOpInterfaceVtable>(**op).is_some();
        op.evaluate.is_none() && op.execute.is_none() && !needs_none
    });
    let lacking: Vec<_> =
        lacking.map(|op| op.name).filter(|name| !name.contains("winograd")).collect();
    assert_eq!(lacking, [""; 0]);
}
