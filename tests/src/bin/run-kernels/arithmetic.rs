//! Runs single ops on every pair of some awkward numbers: above all the ops that become a sequence
//! of instructions, and the integers that the target lacks.

use std::collections::BTreeMap;

use libtest_mimic::Trial;

use crate::binary::{Binary, bytes, is_close};
use crate::trial;

/// Takes both operands as signed, and the width. Gives nothing where the op is undefined.
type IntegerRule = fn(i128, i128, u32) -> Option<i128>;

fn unsigned(number: i128, width: u32) -> i128 {
    number & ((1 << width) - 1)
}

fn signed(number: i128, width: u32) -> i128 {
    number << (128 - width) >> (128 - width)
}

fn can_divide(a: i128, b: i128, width: u32) -> bool {
    b != 0 && signed(a / b, width) == a / b
}

fn floor_quotient(a: i128, b: i128) -> i128 {
    (a * b.signum()).div_euclid(b.abs())
}

fn shift(amount: i128, width: u32) -> Option<i128> {
    (0..width.into()).contains(&amount).then_some(amount)
}

/// Each defines `%r` of type `!t` from `%a` and `%b`.
const INTEGER_OPS: &[(&str, IntegerRule)] = &[
    ("%r = arith.addi %a, %b : !t", |a, b, _| Some(a + b)),
    ("%r = arith.muli %a, %b : !t", |a, b, _| Some(a * b)),
    ("%r = arith.divsi %a, %b : !t", |a, b, w| can_divide(a, b, w).then(|| a / b)),
    ("%r = arith.remsi %a, %b : !t", |a, b, w| can_divide(a, b, w).then(|| a % b)),
    ("%r = arith.floordivsi %a, %b : !t", |a, b, w| {
        can_divide(a, b, w).then(|| floor_quotient(a, b))
    }),
    ("%r = arith.ceildivsi %a, %b : !t", |a, b, w| {
        can_divide(a, b, w).then(|| -floor_quotient(-a, b))
    }),
    ("%r = arith.divui %a, %b : !t", |a, b, w| unsigned(a, w).checked_div(unsigned(b, w))),
    ("%r = arith.remui %a, %b : !t", |a, b, w| unsigned(a, w).checked_rem(unsigned(b, w))),
    ("%r = arith.ceildivui %a, %b : !t", |a, b, w| {
        (b != 0).then(|| -floor_quotient(-unsigned(a, w), unsigned(b, w)))
    }),
    ("%r = arith.shli %a, %b : !t", |a, b, w| Some(a << shift(b, w)?)),
    ("%r = arith.shrsi %a, %b : !t", |a, b, w| Some(a >> shift(b, w)?)),
    ("%r = arith.shrui %a, %b : !t", |a, b, w| Some(unsigned(a, w) >> shift(b, w)?)),
    ("%r = arith.maxui %a, %b : !t", |a, b, w| Some(unsigned(a, w).max(unsigned(b, w)))),
    ("%r = arith.minsi %a, %b : !t", |a, b, _| Some(a.min(b))),
    ("%r, %h = arith.mulsi_extended %a, %b : !t", |a, b, _| Some(a * b)),
    ("%l, %r = arith.mulsi_extended %a, %b : !t", |a, b, w| Some((a * b) >> w)),
    ("%l, %r = arith.mului_extended %a, %b : !t", |a, b, w| {
        Some(unsigned(a, w).wrapping_mul(unsigned(b, w)) >> w)
    }),
    (
        "%s, %c = arith.addui_extended %a, %b : !t, i1 %n = arith.xori %s, %a : !t
         %r = arith.select %c, %s, %n : !t",
        |a, b, w| {
            Some(if (unsigned(a, w) + unsigned(b, w)) >> w == 1 { a + b } else { (a + b) ^ a })
        },
    ),
    ("%r = math.absi %a : !t", |a, _, _| Some(a.abs())),
    ("%r = math.ctpop %a : !t", |a, _, w| Some(unsigned(a, w).count_ones().into())),
    ("%r = math.ctlz %a : !t", |a, _, w| Some((unsigned(a, w).leading_zeros() + w - 128).into())),
    ("%r = math.cttz %a : !t", |a, _, w| Some(a.trailing_zeros().min(w).into())),
    ("%r = math.ipowi %a, %b : !t", |a, b, _| match (a, b) {
        (0, ..0) => None,
        (-1 | 1, _) => Some(a.pow((b & 1) as u32)),
        (_, ..0) => Some(0),
        _ => Some(a.wrapping_pow(b.try_into().ok()?)),
    }),
    // A sum that overflows leaves bits above an emulated width, which the next op must not see.
    ("%s = arith.addi %a, %a : !t %r = arith.maxsi %s, %b : !t", |a, b, w| {
        Some(signed(a + a, w).max(b))
    }),
    ("%s = arith.addi %a, %a : !t %r = arith.minui %s, %b : !t", |a, b, w| {
        Some(unsigned(a + a, w).min(unsigned(b, w)))
    }),
    (
        "%s = arith.muli %a, %a : !t %c = arith.cmpi slt, %s, %b : !t %r = arith.extsi %c : i1 to !t",
        |a, b, w| Some(-i128::from(signed(a * a, w) < b)),
    ),
    (
        "%s = arith.subi %a, %b : !t %c = arith.cmpi ugt, %s, %b : !t %r = arith.extui %c : i1 to !t",
        |a, b, w| Some(i128::from(unsigned(a - b, w) > unsigned(b, w))),
    ),
    (
        "%s = arith.addi %a, %b : !t %f = arith.sitofp %s : !t to f32 %r = arith.fptosi %f : f32 to !t",
        |a, b, w| Some(signed(a + b, w)).filter(|sum| sum.abs() < 1 << 24),
    ),
    (
        "%one = arith.constant 1 : !t %seven = arith.constant 7 : !t
      %lower = arith.remsi %a, %seven : !t %upper = arith.remsi %b, %seven : !t
      %r = scf.for %k = %lower to %upper step %one iter_args(%sum = %a) -> !t : !t {
        %next = arith.addi %sum, %k : !t
        scf.yield %next : !t
      }",
        |a, b, _| Some(a + (a % 7..b % 7).sum::<i128>()),
    ),
];

/// Gives nothing where Vulkan promises nothing.
type FloatRule = fn(f32, f32) -> Option<f32>;

fn unless_nan(a: f32, b: f32, otherwise: f32) -> Option<f32> {
    Some(if a.is_nan() || b.is_nan() { f32::NAN } else { otherwise })
}

/// Vulkan states the accuracy of a periodic function only near zero.
fn moderate(a: f32, result: f32) -> Option<f32> {
    (!a.is_finite() || a.abs() < 10.0).then_some(result)
}

/// The error function, by Simpson's rule.
fn erf(x: f32) -> f32 {
    let step = f64::from(x).clamp(-6.0, 6.0) / 1000.0;
    let weight = |i: i32| {
        if i % 1000 == 0 { 1.0 } else { f64::from(2 + i % 2 * 2) }
    };
    let sum: f64 = (0..=1000).map(|i| weight(i) * (-(f64::from(i) * step).powi(2)).exp()).sum();
    (sum * step / 3.0 * std::f64::consts::FRAC_2_SQRT_PI) as f32
}

/// Each has its relative tolerance.
const FLOAT_OPS: &[(&str, f32, FloatRule)] = &[
    ("%r = math.round %a : !t", 0.0, |a, _| Some(a.round())),
    ("%r = math.roundeven %a : !t", 0.0, |a, _| Some(a.round_ties_even())),
    ("%r = math.trunc %a : !t", 0.0, |a, _| Some(a.trunc())),
    ("%r = math.copysign %a, %b : !t", 0.0, |a, b| Some(a.copysign(b))),
    ("%r = arith.maximumf %a, %b : !t", 0.0, |a, b| unless_nan(a, b, a.max(b))),
    ("%r = arith.minnumf %a, %b : !t", 0.0, |a, b| Some(a.min(b))),
    ("%c = math.isfinite %a : !t %r = arith.uitofp %c : i1 to !t", 0.0, |a, _| {
        Some(a.is_finite().into())
    }),
    ("%r = math.powf %a, %b : !t", 1e-4, |a, b| {
        let is_inexact = b.is_finite() && b.abs() > 10.0 && a.is_normal() && a.abs() != 1.0;
        Some(a.powf(b)).filter(|power| !is_inexact && !power.is_subnormal())
    }),
    ("%r = arith.remf %a, %b : !t", 1e-3, |a, b| {
        (!(a / b).is_normal() || [0.5, 1.0, 2.0, 8.0].contains(&b.abs())).then_some(a % b)
    }),
    ("%r = math.sqrt %a : !t", 1e-6, |a, _| Some(a.sqrt())),
    ("%r = math.rsqrt %a : !t", 1e-6, |a, _| Some(a.sqrt().recip())),
    ("%r = math.exp %a : !t", 1e-5, |a, _| Some(a.exp())),
    ("%r = math.log %a : !t", 1e-5, |a, _| Some(a.ln())),
    ("%r = math.log10 %a : !t", 1e-5, |a, _| Some(a.log10())),
    ("%r = math.sin %a : !t", 1e-4, |a, _| moderate(a, a.sin())),
    ("%r = math.cos %a : !t", 1e-4, |a, _| moderate(a, a.cos())),
    ("%r = math.tan %a : !t", 1e-4, |a, _| moderate(a, a.tan())),
    ("%r = math.asin %a : !t", 5e-3, |a, _| Some(a.asin())),
    ("%r = math.acos %a : !t", 5e-3, |a, _| Some(a.acos())),
    ("%r = math.atan %a : !t", 1e-3, |a, _| Some(a.atan())),
    ("%r = math.sinh %a : !t", 1e-3, |a, _| Some(a.sinh())),
    ("%r = math.cosh %a : !t", 1e-3, |a, _| Some(a.cosh())),
    ("%r = math.tanh %a : !t", 1e-3, |a, _| Some(a.tanh())),
    ("%r = math.asinh %a : !t", 1e-3, |a, _| Some(a.asinh())),
    ("%r = math.acosh %a : !t", 1e-3, |a, _| Some(a.acosh())),
    ("%r = math.atanh %a : !t", 1e-3, |a, _| Some(a.atanh())),
    // A driver that may regroup these, or take the numbers for finite, gives other results.
    ("%s = arith.addf %a, %b : !t %r = arith.subf %s, %b : !t", 0.0, |a, b| Some(a + b - b)),
    ("%r = arith.subf %a, %a : !t", 0.0, |a, _| Some(if a.is_finite() { 0.0 } else { f32::NAN })),
    ("%n = arith.fptosi %b : !t to i32 %r = math.fpowi %a, %n : !t, i32", 1e-6, |a, b| {
        (b.abs() < 10.0).then(|| a.powi(b as i32))
    }),
    ("%r = math.exp2 %a : !t", 1e-5, |a, _| Some(a.exp2())),
    ("%r = math.log2 %a : !t", 1e-5, |a, _| Some(a.log2())),
    ("%r = math.log1p %a : !t", 1e-5, |a, _| Some(a.ln_1p())),
    ("%r = math.expm1 %a : !t", 1e-5, |a, _| Some(a.exp_m1())),
    ("%c = math.isnormal %a : !t %r = arith.uitofp %c : i1 to !t", 0.0, |a, _| {
        Some(a.is_normal().into())
    }),
    ("%r = math.cbrt %a : !t", 1e-5, |a, _| Some(a.cbrt())),
    ("%r = math.erf %a : !t", 1e-5, |a, _| Some(erf(a))),
    ("%r = math.atan2 %a, %b : !t", 1e-4, |a, b| Some(a.atan2(b))),
];

const WIDE: &str = "Shader, Int64";
const NATIVE: &str = "Shader, Int8, Int16, StorageBuffer8BitAccess, StorageBuffer16BitAccess";

pub fn trials() -> Vec<Trial> {
    let kinds = [
        ("emulated", WIDE, 1),
        ("emulated", WIDE, 8),
        ("emulated", WIDE, 16),
        ("native", NATIVE, 8),
        ("native", NATIVE, 16),
        ("native", WIDE, 32),
        ("native", WIDE, 64),
    ];
    let integers = kinds.into_iter().flat_map(|(kind, capabilities, width)| {
        [("", false), ("_by_passes", true)].map(|(route, by_passes)| {
            trial(format!("{kind}_i{width}{route}"), move || {
                integers(capabilities, width, by_passes)
            })
        })
    });
    integers.chain([trial("floats", floats)]).collect()
}

/// Kernel `k{n}` applies the `n`th of `bodies` to the elements of two buffers.
fn source<'a>(bodies: impl Iterator<Item = &'a str>, ty: &str, capabilities: &str) -> String {
    let kernel = |(number, body)| {
        format!(
            "gpu.func @k{number}(%x: memref<?x!t>, %y: memref<?x!t>, %z: memref<?x!t>) kernel
                 attributes {{spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>}} {{
               %i = gpu.global_id x
               %a = memref.load %x[%i] : memref<?x!t>
               %b = memref.load %y[%i] : memref<?x!t>
               {body}
               memref.store %r, %z[%i] : memref<?x!t>
               gpu.return
             }}\n"
        )
    };
    let target = format!(
        "#spirv.target_env<#spirv.vce<v1.5, [{capabilities}], []>, #spirv.resource_limits<>>"
    );
    let kernels: String = bodies.enumerate().map(kernel).collect();
    format!("!t = {ty}\ngpu.module @device [{target}] {{\n{kernels}}}")
}

fn pairs<T: Copy>(numbers: &[T]) -> impl Iterator<Item = (T, T)> {
    numbers.iter().flat_map(|&a| numbers.iter().map(move |&b| (a, b)))
}

fn integers(capabilities: &str, width: u32, by_passes: bool) {
    let lacks = |body: &str| {
        (width == 1 && (body.contains("i1 to") || body.contains("scf.for")))
            || (by_passes && (body.contains("ipowi") || body.contains("scf.for")))
    };
    let ops: Vec<_> = INTEGER_OPS.iter().filter(|(body, _)| !lacks(body)).collect();
    let text = source(ops.iter().map(|(body, _)| *body), &format!("i{width}"), capabilities);
    let binary = if by_passes { Binary::by_passes(&text) } else { Binary::of(&text) };
    let (top, size) = (1_i128 << (width - 1), width.div_ceil(8) as usize);
    let numbers = [
        0,
        1,
        -1,
        2,
        -2,
        3,
        7,
        -7,
        12,
        100,
        -100,
        top / 3,
        -top / 5,
        top / 2,
        top - 1,
        -top,
        1 - top,
    ]
    .map(|number| signed(number, width));
    let encode = |numbers: &[i128]| {
        numbers
            .iter()
            .flat_map(|&number| unsigned(number, width).to_le_bytes().into_iter().take(size))
            .collect::<Vec<u8>>()
    };
    for (number, (body, rule)) in ops.into_iter().enumerate() {
        let (x, y): (Vec<_>, Vec<_>) =
            pairs(&numbers).filter(|&(a, b)| rule(a, b, width).is_some()).unzip();
        let (first, second) = (encode(&x), encode(&y));
        // The sizes of narrow memrefs have a binding, though these kernels do not read them.
        let buffers = [&first[..], &second, &first, &[0; 12]];
        let buffers = &buffers[..if width < 32 && !by_passes { 4 } else { 3 }];
        let z = binary.run(&format!("k{number}"), [x.len() as u32, 1, 1], buffers).get::<u8>(2);
        for ((a, b), found) in x.into_iter().zip(y).zip(z.chunks(size)) {
            assert_eq!(found, encode(rule(a, b, width).as_slice()), "`{body}` of {a} and {b}");
        }
    }
}

fn floats() {
    let bodies = FLOAT_OPS.iter().map(|(body, ..)| *body);
    let binary = Binary::of(&source(bodies, "f32", "Shader, SignedZeroInfNanPreserve"));
    let sizes = [
        0.0,
        0.001,
        0.12,
        0.3,
        0.499_999_97,
        0.5,
        1.0,
        1.5,
        2.0,
        2.5,
        3.0,
        8.0,
        8_388_609.0,
        1e30,
        f32::INFINITY,
    ];
    let numbers: Vec<f32> =
        sizes.into_iter().flat_map(|size| [size, -size]).chain([f32::NAN]).collect();
    let (x, y): (Vec<f32>, Vec<f32>) = pairs(&numbers).unzip();
    let mut faults = BTreeMap::new();
    for (number, &(body, tolerance, rule)) in FLOAT_OPS.iter().enumerate() {
        let z = binary.run(
            &format!("k{number}"),
            [x.len() as u32, 1, 1],
            &[bytes(&x), bytes(&y), bytes(&x)],
        );
        for ((a, b), found) in pairs(&numbers).zip(z.get::<f32>(2)) {
            let expected = rule(a, b).unwrap_or(found);
            if !is_close(found, expected, tolerance) {
                faults.entry(body).or_insert_with(Vec::new).push((a, b, found, expected));
            }
        }
    }
    faults.values_mut().for_each(|cases| cases.dedup_by_key(|case| case.0.to_bits()));
    assert!(faults.is_empty(), "operands, result and right result: {faults:?}");
}
