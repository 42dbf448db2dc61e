//! What each kernel in `ods-opt/tests/kernels` must compute.

use std::array::from_fn;

use half::f16;
use libtest_mimic::Trial;
use ods_opt::bufferize::{Options, one_shot_bufferize};

use crate::binary::{Binary, bytes, is_close};
use crate::trial;

macro_rules! source {
    ($file:ident) => {
        include_str!(concat!("../../../../ods-opt/tests/kernels/", stringify!($file), ".mlir"))
    };
}

pub fn trials() -> Vec<Trial> {
    macro_rules! trials {
        ($($file:ident: $($check:ident),+;)*) => {
            vec![$($(trial(stringify!($check), || $check(&Binary::of(source!($file)))),)+)*]
        };
    }
    trials! {
        basics: elementwise, matrix_product, workgroup_memory, dynamic_shape, packed_bytes, vector_loads, access_chains;
        tensors: tensors;
        control_flow: calls, nested_loops, last_step, switches, two_entries, barrier_in_branches, loop_nests;
        memory: passed_shapes, views, swapped_buffers, bounded_allocation, spread_vectors, tables, atomics, element_types;
        vectors: tiled_product, reductions, lanes;
        groups: all_reduce, subgroups;
    }
}

const ONE: [u32; 3] = [1; 3];

/// Small whole numbers of both signs, in no order.
fn ints<const N: usize>() -> [i32; N] {
    from_fn(|i| (i as i32 * 37 + 11) % 29 - 12)
}

/// Their sums and products are exact, whatever the order.
fn floats<const N: usize>() -> [f32; N] {
    ints().map(|number| number as f32 / 4.0)
}

fn elementwise(binary: &Binary) {
    let x = floats::<32>();
    let y =
        binary.run("sigmoid", [2, 1, 1], &[bytes(&[3.0_f32]), bytes(&x), &[0; 128]]).get::<f32>(2);
    for (x, y) in x.into_iter().zip(y) {
        assert!(is_close(y, 3.0 / (1.0 + (-x).exp()), 1e-5), "{x} gives {y}");
    }
}

fn matrix_product(binary: &Binary) {
    let (a, b) = (floats::<20>(), floats::<30>());
    let expected: [f32; 24] =
        from_fn(|at| (0..5).map(|k| a[at / 6 * 5 + k] * b[k * 6 + at % 6]).sum());
    assert_eq!(
        binary.run("matrix_product", [2, 2, 1], &[bytes(&a), bytes(&b), &[0; 96]]).get::<f32>(2),
        expected
    );
}

fn workgroup_memory(binary: &Binary) {
    let x = floats::<128>();
    let expected: Vec<f32> = x.chunks(32).map(|block| block.iter().sum()).collect();
    assert_eq!(binary.run("block_sums", [4, 1, 1], &[bytes(&x), &[0; 16]]).get::<f32>(1), expected);
}

fn dynamic_shape(binary: &Binary) {
    for length in [1, 13, 24] {
        let x = &floats::<24>()[..length];
        let y = binary.run("reverse", [3, 1, 1], &[bytes(x), &vec![0; 4 * length]]).get::<f32>(1);
        assert_eq!(y, x.iter().rev().copied().collect::<Vec<_>>());
    }
}

fn packed_bytes(binary: &Binary) {
    let x = ints::<30>().map(|number| (number * 8) as i8);
    let y = binary
        .run("packed_bytes", [3, 1, 1], &[bytes(&[-100_i8]), bytes(&x), &[0x55; 32]])
        .get::<i8>(2);
    assert_eq!(y[..30], x.map(|x| x.wrapping_sub(100) / 3));
    assert_eq!(y[30..], [0x55; 2], "the rest of the last word stays");
}

fn vector_loads(binary: &Binary) {
    let x = floats::<33>();
    let expected: [f32; 32] = from_fn(|i| x[i] * x[i + 1]);
    assert_eq!(binary.run("vector_loads", ONE, &[bytes(&x), &[0; 128]]).get::<f32>(1), expected);
}

fn access_chains(binary: &Binary) {
    for kernel in ["sigmoid", "matrix_product"] {
        let code = binary.instructions(kernel);
        assert!(
            code.contains("OpInBoundsAccessChain") && !code.contains("OpAccessChain"),
            "{code}"
        );
    }
    for kernel in ["reverse", "packed_bytes"] {
        let code = binary.instructions(kernel);
        assert!(
            code.contains("OpAccessChain") && !code.contains("OpInBoundsAccessChain"),
            "{code}"
        );
    }
}

fn tensors(in_one_step: &Binary) {
    let (x, weights) = (floats::<12>(), floats::<6>());
    let sum = |at: usize| (0..3).map(|k| x[at / 2 * 3 + k] * weights[k * 2 + at % 2]).sum::<f32>();
    let expected: [f32; 8] = from_fn(|at| (sum(at) + [0.5, -2.0][at % 2]).max(0.0));
    let bufferized = Binary::after(source!(tensors), |module, ir| {
        one_shot_bufferize(module, ir, &Options::default())
    });
    for binary in [&bufferized, in_one_step] {
        assert_eq!(
            binary.run("dense_layer", ONE, &[bytes(&x), bytes(&weights), &[1; 32]]).get::<f32>(2),
            expected
        );
    }
}

/// Checks a kernel in which each of 16 invocations writes one number, or leaves -1.
fn assert_each(binary: &Binary, kernel: &str, expected: impl Fn(i32) -> i32) {
    assert_eq!(
        binary.run(kernel, ONE, &[&[0xff; 64]]).get::<i32>(0),
        (0..16).map(expected).collect::<Vec<_>>()
    );
}

fn calls(binary: &Binary) {
    assert_each(binary, "calls", |i| {
        (1..=12).rfind(|divisor| i % divisor == 0 && 12 % divisor == 0).unwrap_or(0)
    });
}

fn nested_loops(binary: &Binary) {
    assert_each(binary, "nested_loops", |number| {
        let (a, b) = (3..number).fold((1, 5), |(a, b), i| (b, a + (5..i).step_by(3).sum::<i32>()));
        3 * a - b
    });
}

fn last_step(binary: &Binary) {
    assert_each(binary, "last_step", |_| 2 + 3);
}

fn switches(binary: &Binary) {
    assert_each(binary, "switches", |i| match i {
        2 | 7 => 100,
        5 => 50,
        9 => -1,
        _ => i,
    });
}

fn two_entries(binary: &Binary) {
    assert_each(binary, "two_entries", |i| {
        let mut b = if i % 2 == 1 { 3 * i } else { i };
        while b + 3 < 50 {
            b = 3 * (b + 3);
        }
        2 * b + 3
    });
}

fn barrier_in_branches(binary: &Binary) {
    assert_each(binary, "barrier_in_branches", |i| {
        let senders = [1, 2, 3].map(|rounds| (i - 5 * rounds).rem_euclid(16));
        senders[2] + senders.iter().flat_map(|&sender| 0..sender).sum::<i32>()
    });
}

fn loop_nests(binary: &Binary) {
    let expected: [i32; 12] =
        from_fn(|at| ((at % 4 * 3 + at / 4) as i32).pow(if at % 4 > at / 4 { 2 } else { 1 }));
    let buffers = binary.run("loop_nests", ONE, &[&[0; 48], &[0; 4]]);
    assert_eq!(buffers.get::<i32>(0), expected);
    assert_eq!(buffers.get::<i32>(1), [expected.iter().sum::<i32>()]);
}

fn passed_shapes(binary: &Binary) {
    let (from, shapes) = (ints::<20>(), [2, 3, 7, 2, 4, 3, 2]);
    let expected: [i32; 6] = from_fn(|at| from[4 + at % 2 * 7 + at / 2 * 2]);
    assert_eq!(
        binary.run("passed_shapes", ONE, &[bytes(&from), &[0; 24], bytes(&shapes)]).get::<i32>(1),
        expected
    );
}

fn views(binary: &Binary) {
    let x = ints::<60>();
    let expected: [i32; 12] = from_fn(|at| x[(4 - at % 4) * 12 + 7 + at / 4 * 2]);
    assert_eq!(binary.run("views", ONE, &[bytes(&x), &[0; 48]]).get::<i32>(1), expected);
}

fn swapped_buffers(binary: &Binary) {
    for rounds in 0..4 {
        let expected = (0..rounds).fold(ints::<4>(), |x, _| from_fn(|i| x[i] + x[(i + 1) % 4]));
        assert_eq!(
            binary
                .run("swapped_buffers", ONE, &[bytes(&[rounds]), bytes(&ints::<4>())])
                .get::<i32>(1),
            expected
        );
    }
}

fn bounded_allocation(binary: &Binary) {
    let buffers = binary.run("bounded_allocation", ONE, &[bytes(&[0, 1, 2, 3, 4, 5, 6, 7])]);
    assert_eq!(buffers.get::<i32>(0), [2, 1, 0, 5, 4, 3, 7, 6]);
}

fn spread_vectors(binary: &Binary) {
    let points = ints::<12>().map(|number| number as f32);
    let expected: [i8; 8] =
        from_fn(|at| if at % 4 == 3 { 99 } else { points[8 - at / 4 * 4 + at % 4] as i8 });
    assert_eq!(
        binary.run("spread_vectors", ONE, &[bytes(&points), &[99; 8]]).get::<i8>(1),
        expected
    );
}

fn tables(binary: &Binary) {
    assert_eq!(binary.run("tables", ONE, &[&[0; 16]]).get::<f32>(0), [1.0, 2.5, -1.5, 3.5]);
}

fn atomics(binary: &Binary) {
    let x = ints::<64>();
    let buffers = binary.run("atomics", [2, 1, 1], &[bytes(&x), &[0; 16], &[0; 8], bytes(&[1])]);
    assert_eq!(
        buffers.get::<i32>(1),
        [0, 1, 2, 3].map(|bin| x.iter().filter(|&&x| x & 3 == bin).count() as i32)
    );
    assert_eq!(
        buffers.get::<f32>(2),
        [x.iter().sum::<i32>() as f32, x.into_iter().fold(0, i32::max) as f32]
    );
    assert_eq!(
        buffers.get::<i32>(3),
        [x.iter().fold(1_i32, |product, x| product.wrapping_mul(x | 1))]
    );
}

fn element_types(binary: &Binary) {
    let (flags, halves) = ([1_u8, 0, 0, 1, 1, 0, 1, 0], floats::<8>().map(f16::from_f32));
    let longs = ints::<8>().map(|number| i64::from(number) * 1_000_003);
    let buffers =
        binary.run("element_types", ONE, &[&flags, bytes(&halves), bytes(&longs), &[0; 64]]);
    assert_eq!(buffers.get::<u8>(0), halves.map(|half| u8::from(half * half > half)));
    assert_eq!(
        buffers.get::<f16>(1),
        from_fn::<_, 8, _>(|i| if flags[i] == 1 { halves[i] * halves[i] } else { halves[i] })
    );
    assert_eq!(buffers.get::<i64>(2), longs.map(|long| long * long));
    assert_eq!(buffers.get::<f64>(3), longs.map(|long| (long * long) as f64));
}

fn tiled_product(binary: &Binary) {
    let (a, b, c) = (floats::<35>(), floats::<21>(), floats::<15>());
    let expected: [f32; 15] =
        from_fn(|at| c[at] + (0..7).map(|k| a[at / 3 * 7 + k] * b[at % 3 * 7 + k]).sum::<f32>());
    assert_eq!(
        binary.run("tiled_product", ONE, &[bytes(&a), bytes(&b), bytes(&c)]).get::<f32>(2),
        expected
    );
}

fn reductions(binary: &Binary) {
    let x = ints::<8>();
    let answers = |i: usize| {
        [
            x[..i].iter().sum(),
            x[..i].iter().copied().fold(i32::MAX, i32::min),
            x[i % 4].max(x[i % 4 + 4]),
        ]
    };
    assert_eq!(
        binary.run("reductions", ONE, &[bytes(&x), &[0; 108]]).get::<[i32; 3]>(1),
        from_fn::<_, 9, _>(answers)
    );
}

fn lanes(binary: &Binary) {
    let (words, table, rows) =
        ([0x0102_03ff_u32, 0x8000_7f01, 0, 0xdead_beef], ints::<256>(), ints::<16>());
    let buffers = binary.run("lanes", ONE, &[bytes(&words), bytes(&table), bytes(&rows)]);
    assert_eq!(buffers.get::<u32>(0), words.map(u32::swap_bytes));
    assert_eq!(
        buffers.get::<i32>(2),
        from_fn::<_, 16, _>(|i| rows[i] + table[usize::from(bytes(&words)[i])])
    );
}

fn all_reduce(binary: &Binary) {
    let x = ints::<30>();
    let of_block =
        |block: &[i32]| [block.iter().sum::<i32>() * block.iter().max().unwrap_or(&0); 15];
    let expected: Vec<i32> = x.chunks(15).flat_map(of_block).collect();
    assert_eq!(
        binary.run("all_reduce", [2, 1, 1], &[bytes(&x), &[0; 120]]).get::<i32>(1),
        expected
    );
}

fn subgroups(binary: &Binary) {
    let x = ints::<4>();
    let expected: [[i32; 2]; 4] =
        from_fn(|lane| [x.iter().sum(), x.get(lane + 1).copied().unwrap_or(4)]);
    assert_eq!(binary.run("subgroups", ONE, &[bytes(&x), &[0; 32]]).get::<[i32; 2]>(1), expected);
}
