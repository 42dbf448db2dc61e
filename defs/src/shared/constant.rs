//! What the constant ops of all dialects have in common: an attribute called `value`.

use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;

/// The attribute that a constant op gives to `value`.
pub fn constant_of(value: Value, ir: &Ir) -> Option<Attr> {
    value.defining_op(ir).filter(|op| op.has_trait(ir, Traits::CONSTANT_LIKE))?.attr(ir, "value")
}

/// The integer or index that a constant op gives to `value`.
pub fn constant_int(value: Value, ir: &Ir) -> Option<i64> {
    constant_of(value, ir)?.as_int(ir)
}

/// The folder of a constant op.
pub fn fold_to_value(op: Op, ir: &mut Ir, _: &[Option<Attr>]) -> Folded {
    op.attr(ir, "value").into()
}

/// The number that an entry of a mixed list is, or that a constant op gives to it.
pub fn constant_entry(entry: Mixed, ir: &Ir) -> Option<i64> {
    entry.as_static().or_else(|| constant_int(entry.as_dynamic()?, ir))
}
