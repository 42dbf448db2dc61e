//! Giving, inferring and reading results.

use ods_runtime::VectorType;
use ods_runtime::prelude::*;
use ods_tests::results::*;
use ods_tests::twins::{NarrowOp, WideOp};

use crate::{assert_accepted, assert_fails, assert_refused, building, result_types};

#[test]
fn a_builder_takes_one_type_for_each_result_named_or_not() {
    building([], |b, []| {
        let date = DateOp::build(Type::I8, Type::I16, Type::I32).insert(b).unwrap();
        let results = [date.day(b), date.result1(b), date.year(b)];
        assert_eq!(results.map(|result| result.ty(b)), [Type::I8, Type::I16, Type::I32]);
    });
}

#[test]
fn a_builder_takes_a_list_of_types_and_counts_it() {
    building([], |b, []| {
        let date = DateOp::build_generic(&[Type::I64; 3], &[], &[]).insert(b).unwrap();
        assert_eq!(result_types(date, b), "i64, i64, i64");
        assert_fails(
            DateOp::build_generic(&[Type::I64; 2], &[], &[]).insert(b),
            "3 results, but found 2",
        );
        assert_fails(
            TickOp::build().result_types(&[Type::I64; 4]).insert(b),
            "1 result, but found 4",
        );
        assert_fails(
            PopOp::build_generic(&[], &[], &[]).insert(b),
            "1 or more results, but found 0",
        );
    });
}

#[test]
fn a_generic_builder_takes_operands_and_attributes() {
    building([Type::INDEX], |b, [seed]| {
        let attributes = [
            NamedAttr::new(b, "noise", Attr::float(b, Type::F64, 0.5)),
            NamedAttr::new(b, "kind", Attr::of_type(b, Type::BF16)),
        ];
        let zero = ZeroOp::build_inferred(&[seed], &attributes).insert(b).unwrap();
        assert_eq!((zero.zero(b).ty(b), zero.noise(b)), (Type::BF16, 0.5));
        assert_fails(
            ZeroOp::build_inferred(&[seed, seed], &attributes).insert(b),
            "1 operand, but found 2",
        );
        assert_fails(ZeroOp::build_inferred(&[seed], &[]).insert(b), "'kind'");
        assert_fails(DateOp::build_inferred(&[], &[]).insert(b), "cannot infer");
    });
}

#[test]
fn a_fixed_type_need_not_be_given() {
    building([], |b, []| {
        assert_eq!(TickOp::build().value(b).unwrap().ty(b), Type::I64);
        let wrong = TickOp::build_typed(Type::I8).insert(b).unwrap();
        assert_fails(ods_runtime::verify(b, *wrong), "result #0 must be 64-bit signless integer");
    });
}

#[test]
fn the_result_has_the_type_of_the_operands() {
    building([Type::F16], |b, [x]| {
        assert_eq!(NegateOp::build(x).value(b).unwrap().ty(b), Type::F16);
        assert_eq!(SumOp::build(&[x, x]).value(b).unwrap().ty(b), Type::F16);
        assert_fails(SumOp::build(&[]).insert(b), "'terms' is empty");
    });
    assert_refused(r#"%0 = "results.negate"(%i8) : (i8) -> i32"#, "same type");
}

#[test]
fn the_first_attribute_guides_builders_only() {
    building([Type::INDEX], |b, [seed]| {
        assert_eq!(ZeroOp::build(seed, Type::I16, 0.0).value(b).unwrap().ty(b), Type::I16);
        let guided = SplatOp::build(1.5).insert(b).unwrap();
        assert_eq!(result_types(guided, b), "f64");
        assert_fails(ods_runtime::verify(b, *guided), "result #0 must be vector");
        let vector = VectorType::new(b, &[4], Type::F64).into();
        let explicit = SplatOp::build_typed(vector, 1.5).insert(b).unwrap();
        ods_runtime::verify(b, *explicit).unwrap();
    });
}

#[test]
fn each_group_of_results_has_an_accessor() {
    building([], |b, []| {
        assert_eq!(UnpackOp::build(&[]).insert(b).unwrap().bytes(b), []);
        let pop = PopOp::build(Type::I1, &[Type::I8; 2]).insert(b).unwrap();
        assert_eq!((pop.found(b), pop.bytes(b)), (pop.result(b, 0), &pop.results(b)[1..]));
        let halve = HalveOp::build(&[Type::I8; 2], Type::I1, &[Type::F32; 2]).insert(b).unwrap();
        let all = halve.results(b);
        assert_eq!((halve.low(b), halve.pivot(b), halve.high(b)), (&all[..2], all[2], &all[3..]));
        assert_fails(HalveOp::build(&[Type::I8; 3], Type::I1, &[Type::F32]).insert(b), "same size");
    });
}

#[test]
fn the_builder_computes_the_sizes_of_result_segments() {
    building([], |b, []| {
        for (failure, sizes) in [(None, [2, 1, 0]), (Some(Type::I1), [2, 1, 1])] {
            let scan = ScanOp::build(&[Type::I8; 2], Type::INDEX, failure).insert(b).unwrap();
            assert_eq!(scan.attr(b, "resultSegmentSizes").unwrap().as_i32s(b).unwrap(), sizes);
            assert_eq!((scan.tokens(b).len(), scan.rest(b).ty(b)), (2, Type::INDEX));
            assert_eq!(scan.failure(b).map(|value| value.ty(b)), failure);
        }
    });
    assert_refused(
        r#"%0 = "results.scan"() <{resultSegmentSizes = array<i32: 1, 1, 0>}> : () -> i8"#,
        "count",
    );
}

#[test]
fn matching_types_come_from_operands_among_attributes() {
    building([Type::I8, Type::I16, Type::F32], |b, [first, middle, last]| {
        let swap = SwapOp::build(1, first, middle, true, last).insert(b).unwrap();
        assert_eq!(result_types(swap, b), "f32, i8");
        for keys in [&[][..], &[first], &[first, middle]] {
            assert_eq!(LookupOp::build(keys, last).value(b).unwrap().ty(b), Type::F32);
        }
        let forward = ForwardOp::build(&[last, middle]).insert(b).unwrap();
        assert_eq!(result_types(forward, b), "f32, i16");
    });
    assert_refused(
        r#"%0 = "results.lookup"(%index, %f32) : (index, f32) -> index"#,
        "{fallback, found} have same type",
    );
}

#[test]
fn a_matching_type_comes_from_an_attribute() {
    building([], |b, []| {
        let value = Attr::int(b, Type::I16, 7).cast(b).unwrap();
        assert_eq!(LiteralOp::build(value).value(b).unwrap().ty(b), Type::I16);
    });
    assert_refused(
        r#"%0 = "results.literal"() <{value = 7 : i16}> : () -> i8"#,
        "{value, result} have same type",
    );
}

#[test]
fn a_chain_of_transforms_is_solved_in_order() {
    const TYPES: &str = "tuple<tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>>, complex<f32>, tensor<2xcomplex<f32>>";
    building([Type::F32, Type::I8], |b, [float, integer]| {
        let grow = GrowOp::build(float).insert(b).unwrap();
        assert_eq!(result_types(grow, b), TYPES);
        assert_fails(GrowOp::build(integer).insert(b), "needs a float as its seed");
    });
    let text = format!(r#"%0:3 = "results.grow"(%f32) : (f32) -> ({TYPES})"#);
    assert_accepted(&text);
    assert_refused(&text.replace("2x", "3x"), "the line holds points");
}

#[test]
fn ops_of_one_name_keep_their_own_definitions() {
    building([], |b, []| {
        let (narrow, wide) =
            (NarrowOp::build().insert(b).unwrap(), WideOp::build().insert(b).unwrap());
        assert_eq!([result_types(narrow, b), result_types(wide, b)], ["i8", "i64"]);
        assert!(!narrow.is::<WideOp>(b));
        ods_runtime::verify(b, *narrow).and(ods_runtime::verify(b, *wide)).unwrap();
    });
    assert_refused(r#"%0 = "twins.twin"() : () -> i8"#, "ambiguous");
}
