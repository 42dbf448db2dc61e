//! Every kind of hook is called, whether it is written, shared, a skeleton or left out.

use ods_runtime::parse_source;
use ods_runtime::prelude::*;
use ods_tests::hooks::*;

use crate::{assert_accepted, assert_fails, assert_refused, building, read, reprint, result_types};

fn fold(op: Op, ir: &mut Ir) -> Folded {
    op.info(ir).fold.unwrap()(op, ir, &[None])
}

#[test]
fn an_op_has_its_own_syntax_names_and_verifier() {
    assert_eq!(reprint("%0 = hooks.number of 12"), "%n12 = hooks.number of 12");
    assert_refused("%0 = hooks.number of -1", "'hooks.number' op is negative");
}

#[test]
fn constants_fold_and_are_made_again() {
    building([], |b, []| {
        let number = NumberOp::build(120).insert(b).unwrap();
        let constant = number.value_attr(b);
        assert_eq!(fold(*number, b), constant.into());
        let again =
            HooksDialect::INFO.materialize_constant.unwrap()(b, constant, Type::I32).unwrap();
        assert_eq!(again.defined_by::<NumberOp>(b).unwrap().digits(b).unwrap(), 3);
    });
}

#[test]
fn a_definition_adds_builders_and_may_replace_the_usual_one() {
    building([Type::I8, Type::F32], |b, both| {
        assert_eq!(NumberOp::from_flag(true).insert(b).unwrap().value(b), 1);
        let pair = PairOp::build(both).insert(b).unwrap();
        assert_eq!(result_types(pair, b), "tuple<i8, f32>");
    });
}

#[test]
fn the_verifier_holds_an_op_to_its_inference_hook() {
    assert_refused(r#"%0 = "hooks.pair"(%i8, %i1) : (i8, i1) -> tuple<i8>"#, "inferred type");
}

#[test]
fn regions_have_a_verifier_and_names_for_their_arguments() {
    assert_refused(r#""hooks.repeat"() ({ ^body: }) : () -> ()"#, "repeats nothing");
    let printed =
        reprint(r#""hooks.repeat"() ({ ^body(%i: index): "some.work"() : () -> () }) : () -> ()"#);
    assert!(printed.contains("^bb0(%round: index)"), "{printed}");
}

#[test]
fn effects_speculation_and_symbol_uses_may_depend_on_the_op() {
    let text = r#"traits.book @a  "hooks.peek"() <{target = @a}> : () -> ()  "hooks.peek"() <{cached, target = @a}> : () -> ()"#;
    let (ir, ops) = read(text).unwrap();
    let traits = |op: Op| (op.is_memory_effect_free(&ir), op.is_speculatable(&ir));
    assert_eq!([traits(ops[1]), traits(ops[2])], [(false, false), (true, true)]);
    assert_refused(r#""hooks.peek"() <{target = @b}> : () -> ()"#, "cannot find @b");
}

#[test]
fn what_is_only_named_in_cpp_is_a_hook() {
    assert_accepted(r#""hooks.sip"(%i8) {hooks.mark} : (i8) -> ()"#);
    assert_refused(r#""hooks.sip"(%i64) : (i64) -> ()"#, "must be small integer");
    assert_refused(r#""hooks.sip"(%i8) {label} : (i8) -> ()"#, "has a label");
    assert_refused(r#""some.op"() {hooks.mark = 1} : () -> ()"#, "a mark with a value");
}

#[test]
fn ops_share_functions_in_place_of_hooks() {
    assert_eq!(reprint("%0 = hooks.mirror %i8 as i8"), "%relayed = hooks.mirror %0#1 as i8");
    assert_refused("%0 = hooks.echo %index as index", "does not relay an index");
    assert_eq!((EchoOp::LENGTH, MirrorOp::LENGTH), (4, 6));
    building([Type::F16], |b, [input]| {
        let echo = EchoOp::build(input).insert(b).unwrap();
        assert_eq!((echo.output(b).ty(b), fold(*echo, b)), (Type::F16, input.into()));
    });
}

#[test]
fn an_import_calls_the_hooks_that_are_written_and_does_without_the_rest() {
    assert_refused(r#""imported.ported"() <{count = 0 : i32}> : () -> ()"#, "counts nothing");
    let text = "%1 = \"some.map\"() : () -> !imported.map<i8 to f32>\n\
                \"imported.pending\"(%1, %1) : (!imported.map<i8 to f32>, !imported.map<i8 to f32>) -> ()";
    assert_eq!(reprint(text), text);
    assert_refused(r#""imported.pending"(%i8, %i8) : (i8, i8) -> ()"#, "operand #0 must be");
}

#[test]
fn a_skeleton_compiles_and_says_that_it_is_one() {
    let mut context = Context::new();
    ods_tests::oven::register(&mut context);
    assert_fails(
        parse_source(&mut Ir::new(context), "test.mlir", "oven.bake"),
        "the hook `BakeOp::parse` is not written yet",
    );
}
