//! The functions that StableHLO's files of rules call.

use ods_ports::stablehlo::rules;

use super::ports::ported_context;
use super::*;

/// The module of `text`, and the first result of each of its ops.
fn values(text: &str) -> (Ir, Vec<Value>) {
    let mut ir = Ir::new(ported_context());
    let module = parse_source(&mut ir, "test.mlir", text).unwrap();
    let values = module.region(&ir, 0).ops(&ir).map(|op| op.result(&ir, 0)).collect();
    (ir, values)
}

#[test]
fn lists_of_dimensions_are_composed_and_inverted() {
    let ctx = &ported_context();
    let list = |attr: Option<Attr>| attr.map(|attr| attr.as_i64s(ctx).unwrap().to_vec());
    assert!(rules::is_iota(&[]) && rules::is_iota(&[0, 1, 2]) && !rules::is_iota(&[0, 2]));
    assert_eq!(list(rules::composed(&[5, 6, 7], &[2, 0], ctx)), Some(vec![7, 5]));
    assert_eq!(rules::composed(&[5], &[1], ctx).or(rules::composed(&[5], &[-1], ctx)), None);
    assert_eq!(list(rules::inverted(&[2, 0, 1], ctx)), Some(vec![1, 2, 0]));
    assert_eq!(rules::inverted(&[0, 0], ctx), None);
    let as_array = |text| list(rules::as_array(Attr::parse(ctx, text).unwrap(), ctx));
    assert_eq!(as_array("dense<-3> : tensor<2xi32>"), Some(vec![-3, -3]));
    assert_eq!(as_array("dense<1.0> : tensor<2xf32>"), None);
}

#[test]
fn a_constant_is_made_like_a_value() {
    type Make = fn(Value, &mut Builder<'_>) -> Option<Value>;
    let cases: [(&str, Make, Option<&str>); 7] = [
        ("2xi8", |like, at| rules::integer_like(-2, like, at), Some("dense<-2> : tensor<2xi8>")),
        (
            "f32",
            |like, at| rules::integer_like(3, like, at),
            Some("dense<3.000000e+00> : tensor<f32>"),
        ),
        (
            "f16",
            |like, at| rules::float_like(f64::INFINITY, like, at),
            Some("dense<0x7C00> : tensor<f16>"),
        ),
        ("f16", rules::largest_like, Some("dense<6.550400e+04> : tensor<f16>")),
        (
            "?xf32",
            |like, at| rules::float_like(0.5, like, at),
            Some("chlo.constant_like %0 {value = 5.000000e-01 : f32}"),
        ),
        ("i8", |like, at| rules::float_like(0.5, like, at), None),
        ("i8", rules::largest_like, None),
    ];
    for (ty, make, expected) in cases {
        let (mut ir, values) = values(&format!(r#"%a = "some.value"() : () -> tensor<{ty}>"#));
        let after = ods_runtime::InsertPoint::After(values[0].defining_op(&ir).unwrap());
        let made = make(values[0], &mut Builder::at(&mut ir, after));
        assert_eq!(made.map(|made| made.ty(&ir)), expected.map(|_| values[0].ty(&ir)), "{ty}");
        let text = made.map(|made| made.defining_op(&ir).unwrap().display(&ir)).unwrap_or_default();
        assert!(text.contains(expected.unwrap_or_default()), "{text}");
    }
}

#[test]
fn attributes_are_merged_but_an_op_keeps_its_identity() {
    let (mut ir, values) = values(
        r#"%old = "some.op"() {a = 1, b = 1, mhlo.frontend_attributes = {x = 1, xla_metadata_payload = 1}} : () -> i1
           %new = "some.op"() {b = 2, c = 2, mhlo.frontend_attributes = {x = 2, xla_metadata_payload = 2, y = 2}} : () -> i1"#,
    );
    rules::merge_attributes(values[0], values[1], &mut ir).unwrap();
    let text = values[1].defining_op(&ir).unwrap().display(&ir).replace(" : i64", "");
    let merged = "{a = 1, b = 1, c = 2, mhlo.frontend_attributes = {x = 1, xla_metadata_payload = 2, y = 2}}";
    assert!(text.contains(merged), "{text}");
}
