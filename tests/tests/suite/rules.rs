//! Rewrite rules, under both drivers.

use expect_test::{expect, expect_file};
use ods_runtime::interpret::check_rules;
use ods_runtime::pass::Pipeline;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Conversion, Legality, Pattern, Patterns};
use ods_runtime::{PrintOptions, parse_source, verify};
use ods_tests::{algebra, calc, legacy};

fn context() -> Context {
    let mut context = Context::new();
    ods_defs::register_all(&mut context);
    calc::register(&mut context);
    legacy::register(&mut context);
    context
}

fn read(text: &str) -> (Ir, Op) {
    let mut ir = Ir::new(context());
    let module = parse_source(&mut ir, "in", text).unwrap();
    (ir, module)
}

fn rewritten(text: &str, patterns: impl FnOnce(&Ir) -> Patterns<'static>) -> String {
    let (mut ir, module) = read(text);
    patterns(&ir).apply_greedily(&mut ir, module).unwrap();
    verify(&ir, module).unwrap();
    module.display(&ir)
}

fn all_rules(_: &Ir) -> Patterns<'static> {
    calc::RULES.iter().map(Pattern::from).collect()
}

#[test]
fn each_rule_applies_where_it_should() {
    let output = rewritten(include_str!("../../rules/calc.mlir"), all_rules);
    expect_file!["../../rules/calc.out"].assert_eq(&output);
}

const CHAIN: &str = r#"
    func.func @f(%x: i32) -> i32 {
      %0 = "calc.flip"(%x) : (i32) -> i32
      %1 = "calc.flip"(%0) : (i32) -> i32
      %2 = "calc.copy"(%1) : (i32) -> i32
      %3 = "calc.trim"(%2) : (i32) -> i32
      return %3 : i32
    }"#;

/// The names of the `calc` ops in `text`.
fn ops(text: &str) -> Vec<&str> {
    text.split("\"calc.").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn a_named_rule_can_be_added_alone() {
    let alone = |_: &Ir| Patterns::from_iter([Pattern::from(&calc::TRIM_HARD)]);
    assert_eq!(ops(&rewritten(CHAIN, alone)), ["flip", "flip", "copy", "clip"]);
}

#[test]
fn canonicalizations_are_the_marked_rules_and_the_written_hooks() {
    assert_eq!(ops(&rewritten(CHAIN, |ir| Patterns::canonicalizations(ir))), ["trim"]);
}

#[test]
fn rules_serve_a_conversion() {
    let (mut ir, module) = read(CHAIN);
    let same = |ty: Type, _: &Context| Some(ty);
    let mut conversion = Conversion::new(same, |op, ir, _| match op.is::<calc::TrimOp>(ir) {
        true => Legality::Illegal,
        false => Legality::Legal,
    });
    conversion.add_rules(calc::RULES).apply(&mut ir, module).unwrap();
    assert_eq!(ops(&module.display(&ir)), ["flip", "flip", "copy", "clip"]);
}

#[test]
fn new_ops_get_the_locations_of_the_matched_ones() {
    let (mut ir, module) = read(
        r#"func.func @f(%x: i32) -> i32 {
          %0 = "calc.flip"(%x) : (i32) -> i32 loc("inner")
          %1 = "calc.place"(%0) : (i32) -> i32 loc("outer")
          return %1 : i32
        }"#,
    );
    all_rules(&ir).apply_greedily(&mut ir, module).unwrap();
    let options = PrintOptions { debug_info: true, local_scope: true, ..PrintOptions::default() };
    let text = module.to_text(&ir, options);
    let lines: Vec<_> = text.lines().filter(|line| line.contains("calc.")).map(str::trim).collect();
    expect![[r#"
        %0 = "calc.rest"(%arg0) : (i32) -> i32 loc("inner")
        %1 = "calc.rest"(%arg0) : (i32) -> i32 loc("named")
        %2 = "calc.times"(%1, %arg0) : (i32, i32) -> i32 loc(fused<"both">["outer", "inner"])
        %3 = "calc.plus"(%0, %2) : (i32, i32) -> i32 loc(fused["outer", "inner"])"#]]
    .assert_eq(&lines.join("\n"));
}

#[test]
fn a_value_does_not_replace_its_own_op() {
    let cycle = r#"
        %0 = "calc.flip"(%1) : (i32) -> i32
        %1 = "calc.flip"(%0) : (i32) -> i32
        "calc.print"(%1) : (i32) -> ()"#;
    assert_eq!(ops(&rewritten(cycle, all_rules)), ["flip", "flip", "print"]);
}

#[test]
fn rules_match_and_build_bundled_ops() {
    let (mut ir, module) = read(
        "func.func @f(%a: i8, %b: i8, %x: f32, %z: complex<f32>, %i: index) -> (i8, f32, f32, f32) {
          %0 = arith.maxsi %a, %b : i8
          %1 = math.fma %x, %x, %x fastmath<nnan> : f32
          %2 = complex.conj %z : complex<f32>
          %3 = complex.re %2 : complex<f32>
          %4 = tensor.splat %x : tensor<4xf32>
          %5 = tensor.extract %4[%i] : tensor<4xf32>
          return %0, %1, %3, %5 : i8, f32, f32, f32
        }",
    );
    let function = module.walk(&ir).find_map(|op| op.cast(&ir)).unwrap();
    ods_tests::lowering::Expand.run(function, &mut ir).unwrap();
    verify(&ir, module).unwrap();
    expect![[r#"
        module {
          func.func @f(%arg0: i8, %arg1: i8, %arg2: f32, %arg3: complex<f32>, %arg4: index) -> (i8, f32, f32, f32) {
            %0 = arith.cmpi sgt, %arg0, %arg1 : i8
            %1 = arith.select %0, %arg0, %arg1 : i8
            %2 = arith.mulf %arg2, %arg2 fastmath<nnan> : f32
            %3 = arith.addf %2, %arg2 fastmath<nnan> : f32
            %4 = complex.re %arg3 : complex<f32>
            return %1, %3, %4, %arg2 : i8, f32, f32, f32
          }
        }"#]].assert_eq(&module.display(&ir));
}

#[test]
fn an_imported_rule_applies_only_if_its_hooks_are_written() {
    let applies = |ty: &&str| {
        let text = format!(
            r#"func.func @f(%x: {ty}) {{ %y = "legacy.old"(%x) : ({ty}) -> {ty}  return }}"#
        );
        let output = rewritten(&text, |_| legacy::RULES.iter().map(Pattern::from).collect());
        assert_eq!(output.matches("legacy.").count(), 1, "{output}");
        output.contains("legacy.new")
    };
    let types = ["i1", "i8", "i16", "i32", "i64", "f32"];
    assert_eq!(types.into_iter().filter(applies).collect::<Vec<_>>(), ["i1", "f32"]);
}

#[test]
fn the_report_lists_the_rules_and_passes_that_wait() {
    let definitions =
        ods_gen::Build::new().file("porting/Unported.td").import(true).load().unwrap();
    let module = definitions.modules().next().unwrap();
    expect_file!["../../porting/Unported.report"].assert_eq(&format!(
        "{}\n{}",
        module.summary(),
        module.report()
    ));
    let error = Pipeline::on("legacy.old").add(&legacy::Modernize::INFO, "").err().unwrap();
    assert!(error.message().ends_with("Modernize::run` is not written yet"), "{error:?}");
}

#[test]
fn the_check_passes_right_rules_and_names_those_that_it_cannot_try() {
    let right = algebra::RULES.iter().filter(|rule| !rule.name.starts_with("Wrong"));
    let rules: Vec<_> = right.chain([&calc::FLIP_TWICE]).copied().collect();
    let unchecked = check_rules(context(), &rules).unwrap();
    let lines: Vec<_> = unchecked.iter().map(ToString::to_string).collect();
    expect![[r#"
        the rule 'Huge' is not checked: it applies to no example that could be built
        the rule 'FlipTwice' is not checked: 'calc.flip' op cannot be interpreted: it has neither an `Evaluate` nor an `Execute` hook"#]].assert_eq(&lines.join("\n"));
}

#[test]
fn the_check_has_a_counterexample_for_each_wrong_rule() {
    let mut wrong = algebra::RULES.to_vec();
    wrong.retain(|rule| rule.name.starts_with("Wrong"));
    let error = check_rules(context(), &wrong).unwrap_err();
    assert_eq!(error.message().matches("the rule 'Wrong").count(), wrong.len());
    expect_file!["../../rules/counterexamples.out"].assert_eq(error.message());
}
