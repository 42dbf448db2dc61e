//! The conversion framework, on a lowering from `demo` ops over `index` to `low` ops over `i32`.

use expect_test::expect;
use ods_runtime::OpName;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{
    Conversion, ConversionRewriter, Legality, NoMatch, Rewrite, TypeConverter, require,
};

use crate::demo::{FunctionOp, body_text, read};

struct IndexToI32 {
    materializes: bool,
}

impl TypeConverter for IndexToI32 {
    fn convert(&self, ty: Type, _: &Context) -> Option<Type> {
        match ty {
            Type::INDEX => Some(Type::I32),
            Type::F64 => None,
            other => Some(other),
        }
    }

    fn materialize_source(
        &self,
        builder: &mut Builder<'_>,
        value: Value,
        ty: Type,
    ) -> Option<Value> {
        self.materializes
            .then(|| build(builder, "low.widen", &[value], &[ty]).unwrap().result(builder, 0))
    }
}

type Rewriter<'a> = ConversionRewriter<'a, IndexToI32>;

fn build(builder: &mut Builder<'_>, name: &str, operands: &[Value], types: &[Type]) -> Result<Op> {
    let state = OpState::new(OpName::new(builder, name)?, builder.location());
    builder.create(OpState { operands: operands.into(), result_types: types.into(), ..state })
}

/// `low` ops are legal, but for `low.refused`; an op with the attribute `illegal` must go.
fn conversion<'a>(materializes: bool) -> Conversion<'a, IndexToI32> {
    Conversion::new(IndexToI32 { materializes }, |op, ir, _| match op.name(ir) {
        _ if op.attr(ir, "illegal").is_some() => Legality::Illegal,
        name if name.starts_with("low.") && name != "low.refused"
            || op.attr(ir, "done").is_some() =>
        {
            Legality::Legal
        }
        _ => Legality::Unknown,
    })
}

/// Turns a `demo` op without regions into the `low` op of that name.
fn lower(op: Op, operands: &[Value], rewriter: &mut Rewriter<'_>) -> Rewrite {
    let name = op.name(rewriter).strip_prefix("demo.").ok_or(NoMatch)?;
    require(op.regions(rewriter).is_empty())?;
    let mut state = OpState::like(op, rewriter);
    state.name = OpName::new(rewriter, &format!("low.{name}"))?;
    state.attributes.extend(
        op.inherent_attrs(rewriter).map(|(name, value)| NamedAttr::new(rewriter, name, value)),
    );
    (state.properties, state.operands) = (smallvec![None], operands.into());
    state.result_types = rewriter.convert_result_types(op)?;
    let lowered = rewriter.create(state)?;
    let results = Values::from_slice(lowered.results(rewriter));
    rewriter.replace_op(op, &results);
    Ok(())
}

fn lower_function(op: FunctionOp, _: &[Value], rewriter: &mut Rewriter<'_>) -> Rewrite {
    let (old, new) = (op.region(rewriter, 0), rewriter.create_region());
    let state = OpState::new(OpName::new(rewriter, "low.function")?, rewriter.location());
    rewriter.create(OpState { regions: smallvec![new], ..state })?;
    rewriter.move_blocks(old, new);
    rewriter.erase(op);
    rewriter.convert_region(new)
}

fn converted(text: &str, conversion: &Conversion<'_, IndexToI32>) -> String {
    let (mut ir, module) = read(text);
    conversion.apply(&mut ir, module).unwrap();
    body_text(module, &ir)
}

const MIXED: &str = r#"
    "demo.function"() ({
    ^entry(%a: index, %b: index):
      %sum = "demo.add"(%a, %b) : (index, index) -> index
      %kept = "other.op"(%sum, %a) : (index, index) -> index
      %wide = "demo.to_double"(%kept) : (index) -> f64
      %no = "demo.refused"(%b) : (index) -> index
      "demo.branch"(%kept, %sum)[^next] : (index, index) -> ()
    ^next(%c: index, %d: index):
      "demo.return"(%c, %kept) : (index, index) -> ()
    }) : () -> ()"#;

#[test]
fn casts_stand_where_converted_and_unconverted_code_meet() {
    expect![[r#"
        "demo.function"() ({
        ^bb0(%arg0: index, %arg1: index):
          %0 = "builtin.unrealized_conversion_cast"(%arg1) : (index) -> i32
          %1 = "builtin.unrealized_conversion_cast"(%arg0) : (index) -> i32
          %2 = "low.add"(%1, %0) : (i32, i32) -> i32
          %3 = "builtin.unrealized_conversion_cast"(%2) : (i32) -> index
          %4 = "other.op"(%3, %arg0) : (index, index) -> index
          %5 = "builtin.unrealized_conversion_cast"(%4) : (index) -> i32
          %6 = "demo.to_double"(%4) : (index) -> f64
          %7 = "demo.refused"(%arg1) : (index) -> index
          "low.branch"(%5, %2)[^bb1] : (i32, i32) -> ()
        ^bb1(%8: index, %9: index):  // pred: ^bb0
          %10 = "builtin.unrealized_conversion_cast"(%8) : (index) -> i32
          "low.return"(%10, %5) : (i32, i32) -> ()
        }) : () -> ()
    "#]]
    .assert_eq(&converted(MIXED, conversion(false).add_for_any(lower)));
}

#[test]
fn signatures_convert_and_the_converter_may_replace_casts() {
    expect![[r#"
        "low.function"() ({
        ^bb0(%arg0: i32, %arg1: i32):
          %0 = "low.widen"(%arg1) : (i32) -> index
          %1 = "low.widen"(%arg0) : (i32) -> index
          %2 = "low.add"(%arg0, %arg1) : (i32, i32) -> i32
          %3 = "low.widen"(%2) : (i32) -> index
          %4 = "other.op"(%3, %1) : (index, index) -> index
          %5 = "builtin.unrealized_conversion_cast"(%4) : (index) -> i32
          %6 = "demo.to_double"(%4) : (index) -> f64
          %7 = "demo.refused"(%0) : (index) -> index
          "low.branch"(%5, %2)[^bb1] : (i32, i32) -> ()
        ^bb1(%8: i32, %9: i32):  // pred: ^bb0
          "low.return"(%8, %5) : (i32, i32) -> ()
        }) : () -> ()
    "#]]
    .assert_eq(&converted(MIXED, conversion(true).add(lower_function).add_for_any(lower)));
}

#[test]
fn ops_fold_first_and_see_their_producers_unconverted() {
    let text = r#"
        %one = "demo.constant"() <{value = 1 : index}> : () -> index
        %two = "demo.add"(%one, %one) : (index, index) -> index
        "demo.use"(%two) : (index) -> ()"#;
    expect![[r#"
        %0 = "low.constant"() {value = 1 : index} : () -> i32
        %1 = "low.constant"() {value = 2 : index} : () -> i32
        "low.use"(%1) : (i32) -> ()
    "#]]
    .assert_eq(&converted(text, conversion(false).add_for_any(lower)));
}

#[test]
fn a_failed_pattern_leaves_no_trace() {
    let mut conversion = conversion(false);
    conversion.add(|op: FunctionOp, operands, rewriter| {
        let body = op.region(rewriter, 0);
        let (entry, next) = (body.blocks(rewriter)[0], body.blocks(rewriter)[1]);
        let (first, branch) = (entry.first_op(rewriter).unwrap(), entry.last_op(rewriter).unwrap());
        let sum = rewriter.converted(first.result(rewriter, 0))?;
        rewriter.modify(branch, |ir| {
            ir.set_operands(branch, &[sum]);
            ir.set_attr(branch, "changed", Attr::UNIT);
        });
        rewriter.move_op(first, InsertPoint::End(next));
        rewriter.inline_block(next, InsertPoint::End(entry), &[sum, sum]);
        rewriter.add_block(body, &[Type::I1]);
        lower_function(op, operands, rewriter)?;
        build(rewriter, "low.refused", &[], &[])?;
        Ok(())
    });
    let (ir, module) = read(MIXED);
    assert_eq!(converted(MIXED, &conversion), body_text(module, &ir));
}

#[test]
fn a_modified_op_must_become_legal() {
    let mut conversion = conversion(false);
    conversion.add_for_any(|op, operands, rewriter| {
        let mark = if op.name(rewriter) == "demo.good" { "done" } else { "tried" };
        rewriter.modify(op, |ir| {
            ir.set_operands(op, operands);
            ir.set_attr(op, mark, Attr::UNIT);
        });
        Ok(())
    });
    let text = r#"%a = "low.a"() : () -> index "demo.good"(%a) : (index) -> () "demo.bad"(%a) : (index) -> ()"#;
    expect![[r#"
        %0 = "low.a"() : () -> index
        %1 = "builtin.unrealized_conversion_cast"(%0) : (index) -> i32
        "demo.good"(%1) {done} : (i32) -> ()
        "demo.bad"(%0) : (index) -> ()
    "#]]
    .assert_eq(&converted(text, &conversion));
}

#[test]
fn an_illegal_op_fails_and_undoes_the_conversion() {
    let (mut ir, module) = read(&format!("{MIXED}\n\"other.op\"() {{illegal}} : () -> ()"));
    let before = body_text(module, &ir);
    let error = conversion(false)
        .add(lower_function)
        .add_for_any(lower)
        .apply(&mut ir, module)
        .unwrap_err();
    assert_eq!(
        error.message(),
        "failed to legalize operation 'other.op' that was explicitly marked illegal"
    );
    assert_eq!(body_text(module, &ir), before);
}

#[test]
fn erasing_a_value_that_is_still_used_is_an_error() {
    let (mut ir, module) = read(r#"%a = "demo.a"() : () -> i1 "low.use"(%a) : (i1) -> ()"#);
    let mut conversion = conversion(false);
    conversion.add_for_any(|op, _, rewriter| {
        rewriter.erase(op);
        Ok(())
    });
    assert!(conversion.apply(&mut ir, module).unwrap_err().message().contains("still used"));
}
