//! Reads the integers that constant ops give.

use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;

/// The integer or index that a constant op gives to `value`.
pub fn constant_int(value: Value, ir: &Ir) -> Option<i64> {
    value.constant(ir)?.as_int(ir)
}

/// The number that an entry of a mixed list is, or that a constant op gives to it.
pub fn constant_entry(entry: Mixed, ir: &Ir) -> Option<i64> {
    entry.as_static().or_else(|| constant_int(entry.as_dynamic()?, ir))
}
