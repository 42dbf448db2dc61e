//! What the definitions of `calc` leave to Rust.

use ods_runtime::{self as rt, Attr, Context, Ir, Op, Type, Value};

use super::*;

impl Hooks for CalcDialect {
    /// Stands for `findLabel($_self, $0, $1)`.
    fn labelled(_ir: &Ir, _op: Op) -> Option<(Value, Attr)> {
        panic!("{}", rt::hooks::unwritten("Hooks::labelled").message())
    }
    /// Stands for `isShort($0)`.
    fn is_short(_ctx: &Context, _attr: Attr) -> bool {
        panic!("{}", rt::hooks::unwritten("Hooks::is_short").message())
    }
    /// Stands for `for (auto a : $0.getDefiningOp()->getAttrs()) keep($1, a);`.
    fn keep_attrs(
        _builder: &mut rt::Builder<'_>,
        _value0: Value,
        _value1: Value,
    ) -> rt::rewrite::Rewrite {
        Err(rt::hooks::unwritten("Hooks::keep_attrs").into())
    }
    /// Stands for `makeOne($_builder, $_loc, $0.getType())`.
    fn make_one(
        _builder: &mut rt::Builder<'_>,
        _ty: Type,
    ) -> rt::rewrite::Rewrite<Value> {
        Err(rt::hooks::unwritten("Hooks::make_one").into())
    }
}
