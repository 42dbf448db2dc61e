//! A small dialect in hand-written tables, for the tests of op syntax, rewriting and passes.

use ods_runtime::prelude::*;
use ods_runtime::{
    AttrConstraint, AttrSlot, Constraint, DialectInfo, Effects, OpInfo, RegionGroup,
    TypeConstraint, ValueGroup,
};

const ANY_VALUES: &[ValueGroup] = &[ValueGroup::variadic("", &TypeConstraint::ANY)];
pub const ONE_REGION: &[RegionGroup] = &[RegionGroup::single("body", &Constraint::ANY)];

/// An op with any operands and results.
pub const fn loose(name: &'static str) -> OpInfo {
    OpInfo { name, operands: ANY_VALUES, results: ANY_VALUES, ..OpInfo::EMPTY }
}

static BUILTIN: DialectInfo =
    DialectInfo { name: "builtin", ops: &[&MODULE, &CAST], ..DialectInfo::EMPTY };
static MODULE: OpInfo = OpInfo {
    regions: ONE_REGION,
    traits: Traits::of(&[Traits::ISOLATED_FROM_ABOVE, Traits::NO_TERMINATOR]),
    ..loose("builtin.module")
};
static CAST: OpInfo = loose("builtin.unrealized_conversion_cast");

static DEMO: DialectInfo = DialectInfo {
    name: "demo",
    ops: &[&CONSTANT, &ADD, &NEGATE, &LOOP, &FUNCTION],
    is_open: true,
    materialize_constant: Some(|builder, value, ty| {
        ConstantOp::build_generic(&[ty], &[], &[]).attr("value", value).value(builder).ok()
    }),
    ..DialectInfo::EMPTY
};
static CONSTANT: OpInfo = OpInfo {
    attributes: &[AttrSlot::required("value", &AttrConstraint::ANY)],
    traits: Traits::CONSTANT_LIKE,
    effects: Effects::NONE,
    fold: Some(|op, ir, _| op.property(ir, 0).into()),
    ..loose("demo.constant")
};
static ADD: OpInfo = OpInfo {
    traits: Traits::COMMUTATIVE,
    effects: Effects::NONE,
    fold: Some(|op, ir, constants| match [0, 1].map(|index| constants[index]?.as_int(ir)) {
        [Some(left), Some(right)] => Attr::int(ir, op.result(ir, 0).ty(ir), left + right).into(),
        [None, Some(0)] => op.operand(ir, 0).into(),
        _ => Folded::Unchanged,
    }),
    ..loose("demo.add")
};
static NEGATE: OpInfo =
    OpInfo { traits: Traits::INVOLUTION, effects: Effects::NONE, ..loose("demo.negate") };
static LOOP: OpInfo =
    OpInfo { regions: ONE_REGION, traits: Traits::NO_TERMINATOR, ..loose("demo.loop") };
static FUNCTION: OpInfo =
    OpInfo { regions: ONE_REGION, traits: Traits::ISOLATED_FROM_ABOVE, ..loose("demo.function") };

pub struct ConstantOp(Op);
ods_runtime::typed_op!(ConstantOp, CONSTANT);

pub struct AddOp(Op);
ods_runtime::typed_op!(AddOp, ADD);

pub struct FunctionOp(Op);
ods_runtime::typed_op!(FunctionOp, FUNCTION);

pub fn register(context: &mut Context) {
    context.register(&BUILTIN);
    context.register(&DEMO);
    context.allow_unregistered_dialects(true);
}

/// Reads and verifies `text`.
pub fn read(text: &str) -> (Ir, Op) {
    let mut context = Context::new();
    register(&mut context);
    let mut ir = Ir::new(context);
    let module = ods_runtime::parse_source(&mut ir, "test", text).unwrap();
    (ir, module)
}

/// The text of the ops in `module`, which must verify.
pub fn body_text(module: Op, ir: &Ir) -> String {
    ods_runtime::verify(ir, module).unwrap();
    module.region(ir, 0).ops(ir).map(|op| op.display(ir) + "\n").collect()
}
