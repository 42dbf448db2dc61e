//! `--check-passes` catches rewrites that are wrong for some edge value, and names them.

use ods_defs::arith::{self, Arithmetic, IntegerOverflowFlags};
use ods_defs::{index, math, memref, scf, vector};
use ods_runtime::driver::Streams;
use ods_runtime::pass::PassInfo;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{Conversion, Legality, NoMatch, Pattern, Patterns, Rewrite, require};

/// Applies the pattern that its option names, among the right ones that fold.
const PLANTED: PassInfo = PassInfo::new("planted", "Applies a wrong pattern", |options| {
    let name: String = options.get("name")?.unwrap_or_default();
    Ok(Box::new(move |root: Op, ir: &mut Ir| {
        let chosen =
            wrong_patterns().into_iter().filter(|pattern| pattern.name().to_string() == name);
        let mut patterns = Patterns::new();
        chosen.for_each(|pattern| _ = patterns.push(pattern));
        patterns.apply_greedily(ir, root).map(drop)
    }))
})
.with_options(&[("name", "The pattern")]);

const LOWER: PassInfo = PassInfo::new("lower", "Lowers index ops, one of them wrongly", |_| {
    Ok(Box::new(|root: Op, ir: &mut Ir| {
        let legality = |op: Op, ir: &Ir, _: &_| {
            if op.dialect_name(ir) == "index" { Legality::Illegal } else { Legality::Legal }
        };
        let mut conversion = Conversion::new(|ty: Type, _: &Context| Some(ty), legality);
        conversion.push(Pattern::new("LowerAdd", becomes::<index::AddOp, arith::AddIOp>));
        conversion.push(Pattern::new("LowerShift", becomes::<index::ShrSOp, arith::ShRUIOp>));
        conversion.apply(ir, root)
    }))
});

/// Sets the first argument of each private function to what its callers here pass.
const SPECIALIZE: PassInfo = PassInfo::new("specialize", "Knows the callers", |_| {
    Ok(Box::new(|root: Op, ir: &mut Ir| {
        let private = root.walk(ir).filter(|op| op.attr(ir, "sym_visibility").is_some());
        for function in private.collect::<Vec<_>>() {
            let entry = function.region(ir, 0).entry(ir).unwrap();
            let seven = Builder::at(ir, InsertPoint::Start(entry)).int(Type::I32, 7)?;
            ir.replace_all_uses(entry.argument(ir, 0), seven);
        }
        Ok(())
    }))
});

fn replace(op: impl Into<Op>, value: Value, builder: &mut Builder<'_>) -> Rewrite {
    builder.replace_op(op.into(), &[value]);
    Ok(())
}

fn becomes<Old: TypedOp + Into<Op>, New: TypedOp>(op: Old, builder: &mut Builder<'_>) -> Rewrite {
    let operands = Values::from_slice(op.into().operands(builder));
    replace(op, builder.apply::<New>(&operands)?, builder)
}

fn wrong_patterns() -> Vec<Pattern<'static>> {
    vec![
        Pattern::new("SignedForUnsigned", becomes::<arith::DivUIOp, arith::DivSIOp>),
        Pattern::new("KeptNsw", |op: arith::SubIOp, b| {
            let zero = b.int(Type::I32, 0)?;
            require(op.overflow_flags(b) == IntegerOverflowFlags::NSW)?;
            let negated = b.apply::<arith::SubIOp>(&[zero, op.rhs(b)])?;
            let sum = arith::AddIOp::build(op.lhs(b), negated).overflow_flags(op.overflow_flags(b));
            replace(op, sum.value(b)?, b)
        }),
        Pattern::new("TimesZero", |op: arith::MulFOp, b| {
            require(op.rhs(b).constant(b).and_then(|factor| factor.as_float(b)) == Some(0.0))?;
            replace(op, op.rhs(b), b)
        }),
        Pattern::new("DroppedMask", |op: vector::MaskedStoreOp, b| {
            let indices = Values::from_slice(op.indices(b));
            vector::StoreOp::build(op.value_to_store(b), op.base(b), &indices).insert(b)?;
            b.erase(*op);
            Ok(())
        }),
        Pattern::new("HoistedDivision", |op: arith::DivUIOp, b| {
            let around =
                op.parent_op(b).filter(|parent| parent.is::<scf::ForOp>(b)).ok_or(NoMatch)?;
            b.insert(*op, InsertPoint::Before(around));
            Ok(())
        }),
        Pattern::new("ShiftForHalving", |op: arith::DivSIOp, b| {
            replace(op, b.apply_int::<arith::ShRSIOp>(op.lhs(b), 1)?, b)
        }),
        Pattern::new("MaxIgnoresNan", becomes::<arith::MaximumFOp, arith::MaxNumFOp>),
        Pattern::new("MagnitudeIsPositive", |op: arith::MaxSIOp, b| {
            op.lhs(b).defined_by::<math::AbsIOp>(b).ok_or(NoMatch)?;
            replace(op, op.lhs(b), b)
        }),
        Pattern::new("LoopRunsOnce", |op: scf::ForOp, b| {
            replace(op, op.region(b).ops(b).last().ok_or(NoMatch)?.operand(b, 0), b)
        }),
        Pattern::new("ForwardedPastStore", |op: memref::LoadOp, b| {
            let first =
                op.parent_block(b).and_then(|block| block.first_op(b)?.cast::<memref::StoreOp>(b));
            replace(op, first.ok_or(NoMatch)?.value(b), b)
        }),
    ]
}

/// Whether `ods-opt --check-passes` succeeds, and what it says.
fn check(flag: &str, input: &str) -> (bool, String) {
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let streams =
        Streams { stdin: &mut input.as_bytes(), stdout: &mut stdout, stderr: &mut stderr };
    let driver = ods_opt::driver().passes(&[PLANTED, LOWER, SPECIALIZE]);
    (driver.run(["ods-opt", "--check-passes", flag], streams), String::from_utf8(stderr).unwrap())
}

/// Checks that `pattern` is caught in a function with this signature and body, and that folding alone is not.
fn catches(pattern: &str, signature: &str, body: &str) -> String {
    let input = format!("func.func @f{signature} {{\n{body}\n}}");
    let clean = "check-passes: functions that stay the same: 1; that could not be run: 0\n";
    assert_eq!(check("--planted", &input), (true, clean.to_owned()));
    let (succeeded, said) = check(&format!("--planted=name={pattern}"), &input);
    let naming =
        format!("error: pass 'planted' changes what @f does, by applying the pattern '{pattern}'");
    assert!(!succeeded && said.contains(&naming), "{said}");
    said
}

#[test]
fn signed_for_unsigned_division() {
    let body = "%zero = arith.constant 0 : i8
        %same = arith.addi %a, %zero : i8
        %q = arith.divui %same, %b : i8
        %r = arith.ori %q, %q : i8
        return %r : i8";
    expect_test::expect![[r#"
        <stdin>:4:14: error: pass 'planted' changes what @f does, by applying the pattern 'SignedForUnsigned' to this 'arith.divui'
          arguments: (1, -1)
          before: gives (0)
          after: gives (-1)
                %q = arith.divui %same, %b : i8
                     ^
    "#]].assert_eq(&catches(
        "SignedForUnsigned",
        "(%a: i8, %b: i8) -> i8",
        body,
    ));
}

#[test]
fn a_kept_nsw() {
    let body = "%d = arith.subi %a, %b overflow<nsw> : i32\nreturn %d : i32";
    assert!(
        catches("KeptNsw", "(%a: i32, %b: i32) -> i32", body).contains("after: gives (poison)")
    );
}

#[test]
fn a_float_times_zero() {
    let body = "%zero = arith.constant 0.0 : f32\n%p = arith.mulf %x, %zero : f32\nreturn %p : f32";
    assert!(catches("TimesZero", "(%x: f32) -> f32", body).contains("before: gives (-0.0)"));
}

#[test]
fn a_dropped_mask() {
    let body =
        "vector.maskedstore %m[%i], %on, %v : memref<?xi8>, vector<2xi1>, vector<2xi8>\nreturn";
    catches(
        "DroppedMask",
        "(%m: memref<?xi8>, %i: index, %on: vector<2xi1>, %v: vector<2xi8>)",
        body,
    );
}

#[test]
fn a_hoisted_division() {
    let body = "%c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %c0) -> index {
          %share = arith.divui %total, %n : index
          %next = arith.addi %sum, %share : index
          scf.yield %next : index
        }
        return %r : index";
    let said = catches("HoistedDivision", "(%total: index, %n: index) -> index", body);
    assert!(said.contains("after: is undefined, since 'arith.divui' op divides by zero"), "{said}");
}

#[test]
fn a_shift_for_a_signed_halving() {
    let body = "%two = arith.constant 2 : i64\n%h = arith.divsi %x, %two : i64\nreturn %h : i64";
    catches("ShiftForHalving", "(%x: i64) -> i64", body);
}

#[test]
fn a_maximum_that_ignores_nan() {
    let body = "%m = arith.maximumf %a, %b : tensor<?xf16>\nreturn %m : tensor<?xf16>";
    catches("MaxIgnoresNan", "(%a: tensor<?xf16>, %b: tensor<?xf16>) -> tensor<?xf16>", body);
}

#[test]
fn a_magnitude_of_the_least_integer() {
    let body = "%zero = arith.constant 0 : i32\n%m = math.absi %x : i32\n%r = arith.maxsi %m, %zero : i32\nreturn %r : i32";
    assert!(
        catches("MagnitudeIsPositive", "(%x: i32) -> i32", body)
            .contains("arguments: (-2147483648)")
    );
}

#[test]
fn a_loop_that_never_runs() {
    let body = "%r = scf.for %i = %from to %to step %by iter_args(%x = %a) -> f32 {\nscf.yield %b : f32\n}\nreturn %r : f32";
    catches(
        "LoopRunsOnce",
        "(%from: index, %to: index, %by: index, %a: f32, %b: f32) -> f32",
        body,
    );
}

#[test]
fn a_load_forwarded_past_a_store() {
    let body = "memref.store %a, %m[%i] : memref<4xi32>
        memref.store %b, %m[%j] : memref<4xi32>
        %x = memref.load %m[%i] : memref<4xi32>
        return %x : i32";
    catches(
        "ForwardedPastStore",
        "(%m: memref<4xi32>, %i: index, %j: index, %a: i32, %b: i32) -> i32",
        body,
    );
}

#[test]
fn a_pattern_of_a_conversion_is_named() {
    let input = "func.func private @f(%a: index, %b: index) -> index {
        %sum = index.add %a, %b
        %shifted = index.shrs %sum, %b
        %r = index.add %shifted, %a
        return %r : index
    }";
    let (succeeded, said) = check("--lower", input);
    assert!(
        !succeeded
            && said.contains("3:20: error")
            && said.contains("'LowerShift' to this 'index.shrs'"),
        "{said}"
    );
}

#[test]
fn a_private_function_may_be_fitted_to_its_callers() {
    let input = |argument| {
        format!(
            "func.func private @same(%x: i32) -> i32 {{ return %x : i32 }}
        func.func @main() -> i32 {{
          %c = arith.constant {argument} : i32
          %r = call @same(%c) : (i32) -> i32
          return %r : i32
        }}"
        )
    };
    assert!(check("--specialize", &input(7)).0);
    let (succeeded, said) = check("--specialize", &input(8));
    assert!(!succeeded && said.contains("pass 'specialize' changes what @main does\n"), "{said}");
}

#[test]
fn functions_that_cannot_be_compared_are_counted() {
    let input = "func.func private @elsewhere()
        func.func @calls() { call @elsewhere() : () -> ()
          return }
        func.func @thread() -> index { %x = gpu.thread_id x
          return %x : index }
        func.func @opaque(%x: none) { return }
        func.func @loose(%x: f32) -> f32 {
          %zero = arith.constant 0.0 : f32
          %p = arith.mulf %x, %zero fastmath<fast> : f32
          return %p : f32
        }";
    expect_test::expect![[r#"
        check-passes: functions that stay the same: 0; that could not be run: 4
          1: 'func.call' op cannot run @elsewhere, which has no body
          1: 'gpu.thread_id' op cannot be interpreted: it has neither an `Evaluate` nor an `Execute` hook
          1: after the pass, it rounds otherwise, which its ops allow
          1: no argument of type 'none' can be made up
    "#]].assert_eq(&check("--planted=name=TimesZero", input).1);
}

#[test]
fn an_expansion_of_an_approximate_op_may_round_otherwise() {
    let input = "func.func @power(%x: f32, %y: f32) -> f32 {
          %0 = math.powf %x, %y : f32
          return %0 : f32
        }";
    expect_test::expect![[r#"
        check-passes: functions that stay the same: 0; that could not be run: 1
          1: after the pass, it rounds otherwise, which its ops allow
    "#]]
    .assert_eq(&check("--math-expand-ops", input).1);
}
