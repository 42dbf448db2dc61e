//! Runs functions before and after each lowering, on edge values, and compares what they give.

mod branches;

use ods_runtime::eval::Datum;
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::interpret::Interpreter;
use ods_runtime::pass::{PassManager, Pipeline};
use ods_runtime::{FloatValue, IntValue, Mapping, prelude::*};

/// Some awkward numbers of type `ty`; all of them if they are few.
fn edge_values(ty: Type, ctx: &Context) -> Vec<Datum> {
    let width = ty.bit_width(ctx).unwrap_or(64);
    let Some(kind) = ty.float_kind(ctx) else {
        let least = i64::MIN >> (64 - width);
        let numbers = [0, 1, -1, 2, -2, 3, 5, -7, 12, least, least + 1, !least];
        return numbers[..numbers.len().min(1 << width.min(4))]
            .iter()
            .map(|&n| IntValue::new(width, n).into())
            .collect();
    };
    if width <= 8 {
        return (0..1 << width).map(|bits| FloatValue::from_bits(kind, bits).into()).collect();
    }
    let sizes = [
        0.0,
        1e-9,
        0.1,
        0.25,
        0.5,
        0.75,
        1.0,
        1.003_906_25,
        1.25,
        1.5,
        1.75,
        2.5,
        3.0,
        3.5,
        5.0,
        20.0,
        88.9,
        1e30,
        f64::INFINITY,
    ];
    let numbers = sizes.into_iter().flat_map(|size| [size, -size]).chain([f64::NAN]);
    numbers.map(|number| FloatValue::new(kind, number).into()).collect()
}

fn is_close(new: &Datum, old: &Datum, tolerance: f64) -> bool {
    let (Datum::Float(new), Datum::Float(old)) = (new, old) else {
        return false;
    };
    let (new, old) = (new.to_f64(), old.to_f64());
    old.is_finite() && old != 0.0 && (new - old).abs() <= tolerance * old.abs()
}

/// Checks that `passes` remove each op that `gone` starts the name of, and keep the results of each
/// function in `text` wherever they were defined. Floats may differ by the relative `tolerance`.
fn assert_keeps(text: &str, passes: &str, gone: &[&str], tolerance: f64) {
    let mut context = Context::new();
    ods_opt::register_all(&mut context);
    let ir = &mut Ir::new(context);
    let before = ods_runtime::parse_source(ir, "before.mlir", text)
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    let after = ir.clone_op(before, &mut Mapping::new());
    let pipeline = Pipeline::parse(&format!("builtin.module({passes})"), ods_opt::PASSES).unwrap();
    PassManager::new().run(&pipeline, after, ir).unwrap_or_else(|error| panic!("{error}\n{text}"));
    for op in after.walk(ir) {
        assert!(
            !gone.iter().any(|start| op.name(ir).starts_with(start)),
            "{} stays",
            op.display(ir)
        );
    }
    for (old, new) in before.region(ir, 0).ops(ir).zip(after.region(ir, 0).ops(ir)) {
        let inputs = old.cast::<DynFunctionOpInterface>(ir).unwrap().input_types(ir);
        let cases = inputs.iter().fold(vec![Vec::new()], |cases, &ty| {
            let extended = |case: Vec<Datum>| {
                edge_values(ty, ir).into_iter().map(move |last| [&case[..], &[last]].concat())
            };
            cases.into_iter().flat_map(extended).collect()
        });
        let mut compared = 0;
        for arguments in cases {
            let Ok(expected) = Interpreter::new(ir).call(old, &arguments) else { continue };
            let found = Interpreter::new(ir).call(new, &arguments);
            let agrees =
                |(new, old): (&Datum, &Datum)| new.refines(old) || is_close(new, old, tolerance);
            assert!(
                expected.iter().any(Datum::is_poison)
                    || found.as_ref().is_ok_and(|found| found.iter().zip(&expected).all(agrees)),
                "{arguments:?} give {found:?}, not {expected:?}, in\n{}\n{}",
                old.display(ir),
                new.display(ir)
            );
            compared += 1;
        }
        assert!(compared > 0, "{} is never defined", old.display(ir));
    }
}

/// A function for each op and type, which applies the op to `arity` arguments.
fn functions_of(ops: &[&str], arity: usize, types: &[&str]) -> String {
    let names = &["%a", "%b"][..arity];
    let function = |(op, ty): (&&str, &&str)| {
        let parameters: Vec<String> = names.iter().map(|name| format!("{name}: {ty}")).collect();
        format!(
            "func.func @{op}.{ty}({}) -> {ty} {{ %r = {op} {} : {ty}  return %r : {ty} }}\n",
            parameters.join(", "),
            names.join(", ")
        )
    };
    ops.iter().flat_map(|op| types.iter().map(move |ty| (op, ty))).map(function).collect()
}

#[test]
fn arith_expansions_are_exact() {
    let integers = ["ceildivsi", "floordivsi", "ceildivui", "maxsi", "maxui", "minsi", "minui"]
        .map(|op| format!("arith.{op}"));
    let integers = integers.each_ref().map(String::as_str);
    assert_keeps(
        &functions_of(&integers, 2, &["i1", "i8", "index"]),
        "arith-expand",
        &integers,
        0.0,
    );
    let floats = ["arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf"];
    assert_keeps(&functions_of(&floats, 2, &["f32"]), "arith-expand", &floats, 0.0);
}

#[test]
fn only_the_exponent_of_a_scale_counts() {
    let function = |scale: &str| {
        format!(
            "func.func @by.{scale}(%s: {scale}) -> (f32, f16) {{
               %tiny = arith.constant -1.5 : f4E2M1FN  %wide = arith.constant 3.0 : f32
               %0 = arith.scaling_extf %tiny, %s : f4E2M1FN, {scale} to f32
               %1 = arith.scaling_truncf %wide, %s : f32, {scale} to f16
               return %0, %1 : f32, f16
             }}\n"
        )
    };
    let text = ["f8E8M0FNU", "f8E5M2", "f16", "bf16", "f32", "f64"].map(function).concat();
    for passes in ["arith-expand", "arith-expand{include-f8e8m0 include-f4e2m1}"] {
        assert_keeps(&text, passes, &["arith.scaling"], 0.0);
    }
}

#[test]
fn casts_of_narrow_floats_are_exact() {
    let cast = |(op, from, to): (&str, &str, &str)| {
        format!(
            "func.func @{op}.{from}.{to}(%a: {from}) -> {to} {{ %r = arith.{op} %a : {from} to {to}  return %r : {to} }}\n"
        )
    };
    let widened = ["bf16", "f8E8M0FNU", "f4E2M1FN"].map(|from| ("extf", from, "f32"));
    let text: String = widened.into_iter().chain([("truncf", "f32", "bf16")]).map(cast).collect();
    // What these two formats make of a number that they lack is the target's choice.
    let within = |ty: &str, least: &str, most: &str| {
        format!(
            "func.func @to.{ty}(%a: f32) -> {ty} {{
               %least = arith.constant {least} : f32  %most = arith.constant {most} : f32
               %capped = arith.minnumf %a, %most : f32  %within = arith.maxnumf %capped, %least : f32
               %r = arith.truncf %within : f32 to {ty}  return %r : {ty}
             }}\n"
        )
    };
    let text =
        text + &within("f4E2M1FN", "-6.0", "6.0") + &within("f8E8M0FNU", "1.0e-30", "1.0e30");
    let passes = "arith-expand{include-bf16 include-f8e8m0 include-f4e2m1}";
    assert_keeps(&text, passes, &["arith.extf", "arith.truncf"], 0.0);
}

#[test]
fn math_expansions_keep_special_values_and_most_digits() {
    let check = |names: &str, arity, types: &[&str], tolerance| {
        let ops: Vec<String> = names.split(',').map(|name| format!("math.{name}")).collect();
        let ops: Vec<&str> = ops.iter().map(String::as_str).collect();
        assert_keeps(
            &functions_of(&ops, arity, types),
            &format!("math-expand-ops{{ops={names}}}"),
            &ops,
            tolerance,
        );
    };
    check("ceil,round,roundeven,trunc", 1, &["f16", "f32", "f64"], 0.0);
    check("ctlz", 1, &["i1", "i5", "i64"], 0.0);
    check("ipowi", 2, &["i1", "i8"], 0.0);
    for (ty, tolerance) in [("f32", 1e-5), ("f64", 1e-13)] {
        check(
            "acosh,asinh,atanh,cbrt,cosh,exp2,expm1,log1p,rsqrt,sinh,tan,tanh",
            1,
            &[ty],
            tolerance,
        );
        check("atan2,powf", 2, &[ty], tolerance);
    }
    check("erf", 1, &["f32"], 1e-5);
    let powers = "func.func @f(%a: f64, %n: i4) -> (f64, f64) {
      %known = arith.constant -3 : i32
      %0 = math.fpowi %a, %n : f64, i4  %1 = math.fpowi %a, %known : f64, i32
      return %0, %1 : f64, f64
    }";
    assert_keeps(powers, "math-expand-ops", &["math.fpowi"], 1e-13);
}

#[test]
fn loops_become_branches_and_loops_again() {
    let text = include_str!("loops.mlir");
    let to_loops = "convert-linalg-to-loops, lower-affine";
    assert_keeps(text, to_loops, &["linalg.", "affine."], 0.0);
    assert_keeps(text, "scf-index-switch-to-if", &["scf.index_switch"], 0.0);
    assert_keeps(text, &format!("{to_loops}, convert-scf-to-cf"), &["scf."], 0.0);
    assert_keeps(text, &format!("{to_loops}, convert-scf-to-cf, lift-cf-to-scf"), &["cf."], 0.0);
}

#[test]
fn views_reach_the_same_elements() {
    let text = include_str!("views.mlir");
    let views = [
        "memref.subview",
        "memref.transpose",
        "memref.collapse_shape",
        "memref.expand_shape",
        "memref.reshape",
    ];
    assert_keeps(text, "expand-strided-metadata", &views, 0.0);
    assert_keeps(text, "flatten-memref", &[], 0.0);
    assert_keeps(text, "expand-strided-metadata, flatten-memref", &views, 0.0);
}

#[test]
fn unrolled_vectors_have_the_same_lanes() {
    let text = include_str!("vectors.mlir");
    let gone = [
        "vector.mask",
        "vector.transfer",
        "vector.contract",
        "vector.scan",
        "vector.gather",
        "vector.scatter",
        "vector.outerproduct",
        "vector.insert",
        "vector.bitcast",
    ];
    assert_keeps(text, "vector-unroll", &gone, 0.0);
    assert_keeps(text, "vector-unroll{max-lanes=1}", &["vector.extract", "vector.reduction"], 0.0);
}
