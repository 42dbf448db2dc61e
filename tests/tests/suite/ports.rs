//! Overlays, stock syntax and the ports, on stand-ins for the dialects that they are for.

use ods_runtime::rewrite::Patterns;
use ods_runtime::{BuildOp, NamedParameters};
use ods_tests::ported::{self, kiln, quant, stablehlo, torch};

use super::*;

pub fn ported_context() -> Context {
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

/// The generic form of the file `name`, which must print as it is written from either form.
fn round_trip(name: &str) -> String {
    let text = &std::fs::read_to_string(format!("ports/{name}")).unwrap();
    let generic = printed(text, true).unwrap();
    for form in [text, &generic] {
        let again = printed(form, false).unwrap();
        let changed: Vec<_> =
            text.lines().zip(again.lines()).filter(|(given, got)| given != got).collect();
        assert!(changed.is_empty(), "{changed:#?}");
    }
    generic
}

#[test]
fn ported_text_is_printed_as_it_is_read() {
    let generic = round_trip("ported.mlir");
    assert!(generic.contains(
        "#stablehlo.dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0]>"
    ));
    assert!(
        generic.contains("global_type = !llvm.array<3 x i8>") && generic.contains("predicate = 6")
    );
}

#[test]
fn circuits_are_printed_as_they_are_read() {
    let generic = round_trip("circuits.mlir");
    for part in [
        r#"!hw.modty<inout pin : i1, input "b c" : i2, output "0" : i1>"#,
        r#"parameters = [#hw.param.decl<"N": i32 = 2>]"#,
        "(!seq.hlmem<2x4xi1>, i1, i2, i1) -> i1",
        "per_port_attrs = [{}, {fast}, {}]",
        "#hw<innerSym@pad>",
        "<{fieldIndex = 1 : i32}> {note}",
        r#"isAsync, name = "count", preset = -1 : i2"#,
        "[#hw.innerNameRef<@Top::@pad>, @Pad]",
    ] {
        assert!(generic.contains(part), "no `{part}` in\n{generic}");
    }
}

#[test]
fn other_spellings_of_ported_text_are_read() {
    for (given, expected) in [
        ("#stablehlo.gather<offset_dims = [1], index_vector_dim = 2,>", "index_vector_dim = 2>"),
        ("#stablehlo.gather<offset_dims = [1] , >", "<offset_dims = [1]>"),
        ("#llvm.constant_range<i8, 255, 0>", "<i8, -1, 0>"),
    ] {
        let got = printed(&format!(r#""some.op"() {{a = {given}}} : () -> ()"#), false).unwrap();
        assert!(got.contains(expected), "no `{expected}` in\n{got}");
    }
}

#[test]
fn a_port_defines_the_types_whose_getters_constraints_call() {
    let ty = r#"!gpu.mma_matrix<4x8xf16, "AOp">"#;
    let text = format!("%m = \"some.value\"() : () -> {ty}\n%lane = gpu.lane %m : {ty}");
    assert!(printed(&text, true).unwrap().contains(&format!("({ty}) -> f16")));
    let context = ported_context();
    let matrix = Type::parse(&context, ty).unwrap().cast::<ported::gpu::MMAMatrixType>(&context);
    assert_eq!(matrix.unwrap().shape(&context), [4, 8]);
}

/// Versions of MLIR disagree on what the hexadecimal form of such a constant means.
#[test]
fn beside_an_import_a_long_mask_is_printed_as_a_list() {
    let text = format!(
        r#""some.op"() {{a = dense<"0x{}"> : tensor<104xi1>}} : () -> ()"#,
        "05".repeat(13)
    );
    assert!(printed(&text, false).unwrap().contains("dense<[true, false, true, false, false,"));

    let mut context = Context::new();
    context.allow_unregistered_dialects(true);
    ods_defs::builtin::register(&mut context);
    let mut ir = Ir::new(context);
    let module = parse_source(&mut ir, "test.mlir", &text).unwrap();
    assert!(module.display(&ir).contains(&text));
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
        (r#"torch.nothing : !llvm.struct<"a", (struct<"b">)>"#, "does not enclose it"),
        ("torch.nothing : !hw.array<2x3xi1>", "one size"),
        (r#"hw.struct_extract %a["y"] : !hw.struct<x: i1>"#, "no field 'y'"),
        ("seq.firreg %a clock %b preset 4 : i2", "does not fit"),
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
    round_trip("kiln.mlir");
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
        ("kiln.heat 900 {slowly}", "kiln.heat {slowly} 900 : i64"),
        ("kiln.glaze @red() -> i8, i1", "kiln.glaze @red() -> (i8, i1)"),
        ("kiln.shelf private @top = 1 : i8", "kiln.shelf private @top = 1 : i8"),
        ("kiln.shelf @low : f32 = 1 : i8", "kiln.shelf @low : f32 = 1 : i8"),
        ("kiln.shelf @low : f32", "kiln.shelf @low : f32\n"),
        (r#""kiln.shelf"() <{height = 2, kind = i1, sym_name = "a"}> : () -> ()"#, "height = 2"),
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

    let short = r#"include "ods/Overlay.td"
        def : SyntaxOf<"kiln.cool", "$a attr-dict">;"#;
    let definitions = build.source("Short.td", short).file("Short.td").load().unwrap();
    let warnings = definitions.warnings().concat();
    assert!(warnings.contains("Short.td:2") && warnings.contains("add `type($a)`"), "{warnings}");
}

#[test]
fn an_overlay_takes_the_place_of_the_syntax_of_a_port() {
    let own = r#"include "ods/Overlay.td"
        def : SyntaxOf<"stablehlo.constant", "`just` $value attr-dict">;
        def : TraitsOf<"stablehlo.while", [RustSyntax<"crate::own_loop">]>;"#;
    let mut build = ods_gen::Build::new();
    build.file("ports/Ported.td").source("Own.td", own).file("Own.td").dialect("stablehlo");
    let definitions = build.import(true).ports(true).load().unwrap();
    let rust = definitions.modules().find(|module| module.name() == "stablehlo").unwrap().rust();
    assert!(rust.contains(r#"expect_keyword("just")"#) && !rust.contains("stock::constant"));
    assert!(rust.contains("own_loop::parse") && !rust.contains("while_loop::parse"));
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
