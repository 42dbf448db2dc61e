//! Overlays, stock syntax and the ports, on stand-ins for the dialects that they are for.

use ods_runtime::rewrite::Patterns;
use ods_runtime::{BuildOp, NamedParameters};
use ods_tests::ported::{self, kiln, quant, stablehlo, torch};

use super::*;

fn ported_context() -> Context {
    let mut context = Context::new();
    context.allow_unregistered_dialects(true);
    ods_defs::builtin::register(&mut context);
    ported::register(&mut context);
    context
}

fn printed(text: &str, generic: bool) -> Result<String> {
    let mut ir = Ir::new(ported_context());
    let module = parse_source(&mut ir, "test.mlir", text)?;
    Ok(module.to_text(&ir, PrintOptions { generic, ..PrintOptions::default() }))
}

#[test]
fn ported_text_is_printed_as_it_is_read() {
    let text = &std::fs::read_to_string("ports/ported.mlir").unwrap();
    let generic = printed(text, true).unwrap();
    for form in [text, &generic] {
        let again = printed(form, false).unwrap();
        let changed: Vec<_> =
            text.lines().zip(again.lines()).filter(|(given, got)| given != got).collect();
        assert!(changed.is_empty(), "{changed:#?}");
    }
    assert!(generic.contains(
        "#stablehlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>"
    ));
    assert!(
        generic.contains("global_type = !llvm.array<3 x i8>") && generic.contains("predicate = 6")
    );
}

#[test]
fn no_cut_of_ported_text_panics() {
    let text = &std::fs::read_to_string("ports/ported.mlir").unwrap();
    for end in (1..text.trim_end().len()).step_by(11) {
        assert!(printed(&text[..end], false).is_err(), "{}", &text[..end]);
    }
}

#[test]
fn ports_refuse_what_does_not_fit() {
    let values =
        r#"%a, %b, %c = "some.values"() : () -> (tensor<2xf32>, tensor<2xi8>, tensor<3xf32>)"#;
    for (op, why) in [
        (
            "stablehlo.maximum %a, %b : (tensor<2xf32>, tensor<2xi8>) -> tensor<2xf32>",
            "incompatible",
        ),
        (
            "stablehlo.maximum %a, %c : (tensor<2xf32>, tensor<3xf32>) -> tensor<?xf32>",
            "compatible shapes",
        ),
        (
            "chlo.broadcast_add %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<3xf32>",
            "inferred type 'tensor<2xf32>'",
        ),
        ("stablehlo.convolution %a [b, b]x[i, o]->[b, f] {}", "each once"),
        ("torch.scale %a, %a : tensor<2xf32>, tensor<2xf32> -> !torch.int", "must be scalar"),
        ("torch.nothing : !quant.uniform<i4<-9:7>:f32, 1.0>", "does not fit"),
        ("torch.nothing : !quant.uniform<i8:f32:0, 1.0>", "not nested"),
        ("llvm.extractvalue %a[2] : !llvm.array<2 x i8>", "out of the bounds"),
    ] {
        assert_fails(printed(&format!("{values}\n%r = {op}"), false), why);
    }
}

#[test]
fn ports_give_getters_and_inference() {
    let mut ir = Ir::new(ported_context());
    let ty = |text| Type::parse(&ir, text).unwrap();
    let tensor = ty("!torch.vtensor<[2,?],f32>").cast::<torch::ValueTensorType>(&ir).unwrap();
    assert_eq!(
        (tensor.optional_sizes(&ir), tensor.optional_dtype(&ir)),
        (Some(&[2, -1][..]), Some(Type::F32))
    );
    let uniform = ty("!quant.uniform<u8:f32, 0.5:3>").cast::<quant::UniformType>(&ir).unwrap();
    assert_eq!((uniform.scales(&ir), uniform.zero_points(&ir)), (vec![0.5], &[3][..]));

    let types = [ty("tensor<?x2xf32>"), ty("tensor<3x?xf32>")];
    let mut builder = Builder::new(&mut ir);
    let region = builder.create_region();
    let block = builder.add_block(region, &types);
    let [a, b] = [0, 1].map(|index| block.argument(&builder, index));
    let maximum = stablehlo::MaxOp::build(a, b).insert(&mut builder).unwrap();
    assert_eq!(result_types(maximum, &ir), "tensor<3x2xf32>");
}

#[test]
fn an_overlay_gives_syntax_and_checks() {
    let kiln = |text: &str| printed(&format!("{VALUES}\n{text}"), false);
    for (given, expected) in [
        ("%r = kiln.mix %i8, %i8 : i8, i8 -> f32", "kiln.mix %0#1, %0#1 : i8, i8 -> f32"),
        ("kiln.cool down %i8 : i8", "kiln.cool down %0#1 : i8"),
        ("%r = kiln.heat {slowly} 900 : i64", "kiln.heat {slowly} 900 : i64"),
        ("kiln.glaze @blue(i8) -> f32", "kiln.glaze @blue(i8) -> f32"),
        ("%r = kiln.turn %i8 : (i8) -> i8", "kiln.turn %0#1 : i8"),
        (
            "%r = kiln.join %i8, %i1 : (i8, i1) -> !kiln.rack<[2, ?] of !kiln.pot>",
            "(i8, i1) -> !kiln.rack<[2, ?] of pot>",
        ),
        (
            "kiln.fire @a for %i32 minutes [0:4:1, 1:9:2] (%x: i8) {}",
            "kiln.fire @a for %0#2 minutes [0:4, 1:9:2] (%arg0: i8) {",
        ),
        ("kiln.fire @a [] () {}", "kiln.fire @a [] () {"),
        ("kiln.pair 42", r#""kiln.pair"() <{a = 4 : i64, b = 2 : i64}>"#),
        ("kiln.triple 123", r#""kiln.triple"() <{a = 1 : i64, b = 2 : i64, c = 3 : i64}>"#),
        ("kiln.crack loudly", r#""kiln.crack"()"#),
    ] {
        let got = kiln(given).unwrap();
        assert!(got.contains(expected), "no `{expected}` in\n{got}");
    }
    assert_fails(kiln("%r = kiln.mix %i1, %i1 : i1, i1 -> f32"), "must be number");
    assert_fails(kiln("%r = kiln.mix %i8, %i1 : i8, i1 -> f32"), "same type");
    assert_fails(kiln("%r = kiln.turn %i8 : (i8, i8) -> i8"), "1 operands and one result");
}

#[test]
fn parameters_go_by_their_names() {
    let context = ported_context();
    let rack = || NamedParameters::new().with("shelves", vec![3_i64]);
    let made = rack().with("load", Type::I8).into_type(&context, "kiln.rack").unwrap();
    assert_eq!(made, *kiln::RackType::new(&context, &[3], Type::I8));
    assert_eq!(made.parameter(&context, "load"), Some(&Type::I8));
    assert_eq!(made.parameter::<i64>(&context, "load"), None);
    assert_fails(rack().into_type(&context, "kiln.rack"), "`load` needs");
    assert_fails(rack().into_type(&context, "kiln.pot"), "lacks `ParametersByName`");
}

#[test]
fn the_report_has_only_what_the_overlay_leaves_open() {
    let mut build = ods_gen::Build::new();
    let definitions =
        build.file("ports/Kiln.td").file("ports/KilnOverlay.td").import(true).load().unwrap();
    let report = definitions.modules().next().unwrap().report();
    let expected = [
        "parse_digits(parser: &mut rt::OpParser<'_>, count: usize)",
        "for CrackOp",
        "`kiln.shatter` is for no definition",
    ];
    assert_eq!(report.lines().count(), expected.len(), "{report}");
    assert!(expected.iter().all(|line| report.contains(line)), "{report}");

    let clash = r#"include "ods/Overlay.td"
        def : SyntaxOf<"kiln.fire", "$oven $from $to $by $minutes attr-dict $body">;"#;
    let definitions = build.source("Clash.td", clash).file("Clash.td").load().unwrap();
    assert!(
        definitions.modules().next().unwrap().report().contains("`kiln.fire` does not read back")
    );
}

#[test]
fn the_rule_of_the_guide_applies() {
    let mut ir = Ir::new(ported_context());
    let text = r#"%a, %b = "some.values"() : () -> (tensor<2xf32>, tensor<2xf32>)
        %negated = stablehlo.negate %b : tensor<2xf32>
        %sum = stablehlo.add %a, %negated : tensor<2xf32>
        "some.use"(%sum) : (tensor<2xf32>) -> ()"#;
    let module = parse_source(&mut ir, "model.mlir", text).unwrap();
    Patterns::new().add_rules(stablehlo::RULES).apply_greedily(&mut ir, module).unwrap();
    let text = module.display(&ir);
    assert!(text.contains("%1 = stablehlo.subtract %0#0, %0#1 : tensor<2xf32>"), "{text}");
}

#[test]
fn the_page_on_overlays_shows_the_one_that_is_built() {
    let built = include_str!("../../ports/KilnOverlay.td");
    let blocks = include_str!("../../../docs/overlays.md").split("```tablegen\n").skip(1);
    for block in blocks.filter_map(|rest| rest.split("```").next()) {
        assert!(built.contains(block), "{block}");
    }
}
