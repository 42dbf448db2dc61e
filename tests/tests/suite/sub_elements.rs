//! Walking and replacing inside types and attributes.

use ods_runtime::prelude::*;
use ods_runtime::{Replacer, SubElement};

use crate::{assert_fails, context, read};

fn walked(text: &str) -> Vec<String> {
    let ctx = context();
    let display = |element| match element {
        SubElement::Type(ty) => ty.display(&ctx),
        SubElement::Attr(attr) => attr.display(&ctx),
    };
    let attr = Attr::parse(&ctx, text).unwrap();
    attr.as_type(&ctx).map_or_else(
        || attr.walk(&ctx).skip(1).map(display).collect(),
        |ty| ty.walk(&ctx).skip(1).map(display).collect(),
    )
}

/// `text` with the type or attribute `old` replaced by `new`.
fn replaced(text: &str, old: &str, new: &str) -> Result<String> {
    let mut ctx = context();
    ods_defs::spirv::register(&mut ctx);
    let [whole, old, new] = [text, old, new].map(|text| Attr::parse(&ctx, text).unwrap());
    let mut replacer = Replacer::new()
        .attrs(|attr, _| (attr == old).then_some(new))
        .types(|ty, ctx| new.as_type(ctx).filter(|_| old.as_type(ctx) == Some(ty)));
    Ok(replacer.replace(&ctx, whole)?.display(&ctx))
}

#[test]
fn a_walk_gives_each_element_once_and_outer_ones_first() {
    assert_eq!(walked("(tuple<i8, i8>, f32) -> i8"), ["tuple<i8, i8>", "f32", "i8"]);
    assert_eq!(walked("[{a = @f}, 1 : i8]"), ["{a = @f}", "@f", "1 : i8", "i8"]);
    assert_eq!(walked(r#"!values.grid<[2] of f16 named "g">"#), ["f16", r#""g""#]);
    assert_eq!(walked(r#"!values.node<"n": i8, !values.node<"n">>"#), ["i8"]);
}

#[test]
fn replacing_reaches_into_every_kind() {
    for (text, old, new) in [
        ("(tuple<f16>, complex<f16>) -> vector<[2]x3xf16>", "f16", "f32"),
        ("[tensor<*xf16>, tensor<2xf16, [f16]>, memref<*xf16, 1>, memref<2xf16, 1>]", "f16", "f32"),
        (r#"{a = "text" : i16, b = 3 : i16, c = dense<[1, 2]> : tensor<2xi16>}"#, "i16", "ui16"),
        ("sparse<1, 5> : tensor<2xi16>", "i16", "si16"),
        ("loc(callsite(\"a\"(\"x\":1:2) at fused<@old>[\"x\":3:4]))", "@old", "@new"),
        (r#"[!values.grid<[2, 3] of f16 halo 4 named "g">]"#, "f16", "f32"),
        (r#"#values.length<amount = 1.500000e+00, unit = "m"> : f16"#, "f16", "f32"),
        ("!spirv.ptr<!spirv.struct<(!spirv.array<2 x f16> [0])>, Uniform>", "f16", "f32"),
    ] {
        assert_eq!(replaced(text, old, new).unwrap(), text.replace(old, new));
    }
    assert_eq!(replaced("memref<2xi8, 1>", "1", "0").unwrap(), "memref<2xi8>");
    assert_eq!(replaced("tuple<i8>", "i8", "tuple<i8>").unwrap(), "tuple<tuple<i8>>");
}

#[test]
fn a_replacement_that_does_not_fit_is_refused() {
    let (grid, node) =
        (r#"!values.grid<[2] of f16 named "g">"#, r#"!values.node<"n": i8, !values.node<"n">>"#);
    assert_fails(replaced(grid, "f16", "i8"), "failed to verify 'cell'");
    assert_fails(replaced(grid, r#""g""#, "unit"), "which is no StringAttr");
    assert_fails(replaced("300 : i16", "i16", "i8"), "cannot change the type of a constant");
    assert_fails(replaced("dense<1.0> : tensor<2xf16>", "f16", "bf16"), "type of a constant");
    assert_fails(replaced(node, "i8", "i16"), "cannot replace 'i8' in the body");
    assert_eq!(replaced(node, "f16", "f32").unwrap(), node);
}

#[test]
fn replacing_in_an_op_changes_its_attributes_results_and_arguments() {
    let text = r#"%0 = "some.op"() <{a = [f16]}> ({ ^bb0(%x: f16): }) {b = f16} : () -> f16"#;
    let (mut ir, ops) = read(text).unwrap();
    let before = ops[0].display(&ir);
    let mut replacer = Replacer::new().types(|ty, _| (ty == Type::F16).then_some(Type::F32));
    replacer.replace_in(&mut ir, ops[0]).unwrap();
    assert_eq!(before.matches("f16").count(), 4);
    assert_eq!(ops[0].display(&ir), before.replace("f16", "f32"));
}
