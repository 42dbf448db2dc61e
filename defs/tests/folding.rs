//! Ops on constants fold to what they compute, and stay where that is poison or undefined.

use ods_runtime::prelude::*;

/// What `op` folds to, where `%a`, `%b` and `%c` are the `constants`. `stays` if it does not fold.
fn folded(constants: &str, op: &str) -> String {
    let names = ["a", "b", "c"].into_iter().zip(constants.split("; "));
    let define = |(name, value): (&str, &str)| match value.contains("complex<") {
        true => format!("%{name} = complex.constant {value}\n"),
        false => format!("%{name} = arith.constant {value}\n"),
    };
    let mut context = Context::new();
    ods_defs::register_all(&mut context);
    let mut ir = Ir::new(context);
    let text = names.map(define).collect::<String>() + op;
    let module = ods_runtime::parse_source(&mut ir, "fold.mlir", &text)
        .unwrap_or_else(|error| panic!("{op}: {error}"));
    let op = module.region(&ir, 0).ops(&ir).last().unwrap();
    let Folded::Results(results) = ir.fold(op) else { return "stays".to_owned() };
    let show = |result| match result {
        ods_runtime::hooks::FoldResult::Attr(constant) => constant.display(&ir),
        ods_runtime::hooks::FoldResult::Value(_) => "a value".to_owned(),
    };
    results.into_iter().map(show).collect::<Vec<_>>().join("; ")
}

/// Each line has the constants, the op, and what it folds to.
fn check(table: &str) {
    let wrong = table.trim().lines().filter_map(|line| {
        let [constants, op, expected] = line.trim().split(" | ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        Some(folded(constants, op))
            .filter(|found| found != expected)
            .map(|found| format!("{line}\n  but got {found}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn integers_of_any_width() {
    check("
        127 : i8; 2 : i8 | arith.addi %a, %b : i8 | -127 : i8
        9223372036854775807 : i65; 2 : i65 | arith.addi %a, %b : i65 | 9223372036854775809 : i65
        -9223372036854775808 : i128; -1 : i128 | arith.divsi %a, %b : i128 | 9223372036854775808 : i128
        -1 : i128; 64 : i128 | arith.shrui %a, %b : i128 | 18446744073709551615 : i128
        5 : i128; 100 : i128 | arith.shrui %a, %b : i128 | 0 : i128
        -128 : i8; 3 : i8 | arith.ceildivsi %a, %b : i8 | -42 : i8
        -128 : i8; 3 : i8 | arith.floordivsi %a, %b : i8 | -43 : i8
        -1 : i8; 2 : i8 | arith.ceildivui %a, %b : i8 | -128 : i8
        -128 : i8; -1 : i8 | arith.remsi %a, %b : i8 | 0 : i8
        true; true | arith.mulsi_extended %a, %b : i1 | true; false
        -1 : i64; -1 : i64 | arith.mului_extended %a, %b : i64 | 1 : i64; -2 : i64
        -1 : i8; 1 : i8 | arith.addui_extended %a, %b : i8, i1 | 0 : i8; true
        -1 : i8 | arith.index_castui %a : i8 to index | 255 : index
        dense<[1, -2]> : vector<2xi8>; dense<0> : vector<2xi8> | arith.cmpi slt, %a, %b : vector<2xi8> | dense<[false, true]> : vector<2xi1>
        dense<3> : tensor<1000000000xi8> | arith.muli %a, %a : tensor<1000000000xi8> | dense<9> : tensor<1000000000xi8>
        -1 : i8; -3 : i8 | math.ipowi %a, %b : i8 | -1 : i8
        3 : i8; 5 : i8 | math.ipowi %a, %b : i8 | -13 : i8
        0 : i7 | math.ctlz %a : i7 | 7 : i7");
}

#[test]
fn poison_and_undefined_behaviour_stay() {
    check(
        "
        127 : i8; 2 : i8 | arith.addi %a, %b overflow<nsw> : i8 | stays
        127 : i8; 2 : i8 | arith.addi %a, %b overflow<nuw> : i8 | -127 : i8
        1 : i8; 2 : i8 | arith.subi %a, %b overflow<nuw> : i8 | stays
        64 : i8; 1 : i8 | arith.shli %a, %b overflow<nsw> : i8 | stays
        1 : i8; 8 : i8 | arith.shli %a, %b : i8 | stays
        3 : i8; 1 : i8 | arith.shrui %a, %b exact : i8 | stays
        7 : i8; 2 : i8 | arith.divsi %a, %b exact : i8 | stays
        255 : i16 | arith.trunci %a overflow<nsw> : i16 to i8 | stays
        255 : i16 | arith.trunci %a overflow<nuw> : i16 to i8 | -1 : i8
        1 : i8; 0 : i8 | arith.remui %a, %b : i8 | stays
        -128 : i8; -1 : i8 | arith.floordivsi %a, %b : i8 | stays
        128.0 : f32 | arith.fptosi %a : f32 to i8 | stays
        -0.5 : f32 | arith.fptoui %a : f32 to i8 | 0 : i8
        1.0 : f32; 0.0 : f32 | arith.divf %a, %b fastmath<ninf> : f32 | stays
        1.0 : f32; 0.0 : f32 | arith.divf %a, %b fastmath<nnan> : f32 | 0x7F800000 : f32",
    );
}

#[test]
fn floats_of_any_format() {
    check("
        0.0 : f32 | arith.divf %a, %a : f32 | 0x7FC00000 : f32
        -0.0 : f32; 0.0 : f32 | arith.maximumf %a, %b : f32 | 0.000000e+00 : f32
        0x7FC00000 : f32; 0xFF800000 : f32 | arith.maxnumf %a, %b : f32 | 0xFF800000 : f32
        256.0 : f8E4M3FN | arith.addf %a, %a : f8E4M3FN | 0x7F : f8E4M3FN
        1.0e9 : f32 | arith.truncf %a toward_zero : f32 to f16 | 6.550400e+04 : f16
        -257.0 : f32 | arith.truncf %a downward : f32 to bf16 | -2.580000e+02 : bf16
        257.0 : f32 | arith.truncf %a to_nearest_away : f32 to bf16 | 2.580000e+02 : bf16
        257.0 : f32 | arith.truncf %a : f32 to bf16 | 2.560000e+02 : bf16
        1.5 : f4E2M1FN; 5.0 : f32 | arith.scaling_extf %a, %b : f4E2M1FN, f32 to f32 | 6.000000e+00 : f32
        1.0 : f16 | arith.bitcast %a : f16 to i16 | 15360 : i16
        17.0 : bf16; 17.0 : bf16; 1.0e-30 : bf16 | math.fma %a, %b, %c : bf16 | 2.900000e+02 : bf16
        2.0 : f128 | math.sqrt %a : f128 | 1.41421356237309504880168872420969798 : f128
        -0.5 : f80 | math.ceil %a : f80 | -0.000000e+00 : f80
        2.5 : f32 | math.roundeven %a : f32 | 2.000000e+00 : f32
        1.0 : f32 | math.exp %a : f32 | 2.71828175 : f32
        [1.0, 2.0] : complex<f64> | complex.mul %a, %a : complex<f64> | [-3.000000e+00, 4.000000e+00]
        [-3.0, 4.0] : complex<f64> | complex.sqrt %a : complex<f64> | [1.000000e+00, 2.000000e+00]");
}

#[test]
fn a_cast_to_the_same_type_is_its_operand() {
    check("1.5 : f32 | arith.bitcast %a : f32 to f32 | a value");
}

#[test]
fn index_ops_fold_only_what_holds_on_every_target() {
    check(
        "
        4294967296 : index; 2 : index | index.add %a, %b | 4294967298 : index
        4294967296 : index; 2 : index | index.divu %a, %b | stays
        4294967296 : index; 2 : index | index.cmp sgt(%a, %b) | stays
        1 : index; 32 : index | index.shl %a, %b | stays
        -7 : index; 2 : index | index.ceildivs %a, %b | -3 : index
        -1 : index | index.castu %a : index to i64 | stays
        -1 : index | index.sizeof | stays",
    );
}

#[test]
fn elementary_functions_of_wide_floats_are_rounded_once() {
    check("
        1.0 : f128 | math.exp %a : f128 | 2.71828182845904523536028747135266231 : f128
        10.0 : f128 | math.log %a : f128 | 2.30258509299404568401799145468436418 : f128
        0.5 : f128 | math.asin %a : f128 | 0.523598775598298873077107230546583832 : f128
        9.0 : f128 | math.erfc %a : f128 | 4.1370317465138102380539034673625246E-37 : f128
        0.75 : f128 | math.erf %a : f128 | 0.711155633653515131598937834591410814 : f128
        0x7FFE0000000000000000000000000000 : f128 | math.sin %a : f128 | 0.389362998589420812694811585261059524 : f128
        0x7FFF0000000000000000000000000000 : f128 | math.atan %a : f128 | 1.5707963267948966192313216916397514 : f128
        0x3F000000000000000000000000000000 : f128 | math.expm1 %a : f128 | 1.72723371101888892507727037256007991E-77 : f128
        -8.0 : f128 | math.cbrt %a : f128 | -2.000000e+00 : f128
        -2.0 : f128; 3.0 : f128 | math.powf %a, %b : f128 | -8.000000e+00 : f128
        0.0 : f128 | math.log %a : f128 | 0xFFFF0000000000000000000000000000 : f128
        -15409.5 : f64 | math.acosh %a : f64 | 0x7FF8000000000000 : f64
        -1.0 : f128; 0x7FFF8000000000000000000000000000 : f128 | math.powf %a, %b : f128 | 0x7FFF8000000000000000000000000000 : f128
        0.5 : f80 | math.tanh %a : f80 | 0.462117157260009758514 : f80
        [-1.0 : f128, 0.0 : f128] : complex<f128> | complex.log %a : complex<f128> | [0.000000e+00 : f128, 3.1415926535897932384626433832795028 : f128]
    ");
}
