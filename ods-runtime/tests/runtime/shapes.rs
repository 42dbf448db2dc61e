//! The helpers for shapes, memref layouts and affine maps.

use ods_runtime::affine::{AffineExpr, AffineMap, BinaryOp};
use ods_runtime::{Attr, Context, DYNAMIC, MemRefType, Strides, Type, shape};

fn map(ctx: &Context, text: &str) -> AffineMap {
    Attr::parse(ctx, &format!("affine_map<{text}>")).unwrap().as_affine_map(ctx).unwrap()
}

fn memref(ctx: &Context, text: &str) -> MemRefType {
    Type::parse(ctx, &format!("memref<{text}>")).unwrap().cast(ctx).unwrap()
}

#[test]
fn shapes_combine_without_overflow() {
    assert_eq!(shape::element_count(&[1 << 40, 1 << 40]), None);
    assert_eq!(shape::element_count(&[1 << 40, 1 << 40, 0]), Some(0));
    assert_eq!(shape::broadcast(&[DYNAMIC, 1, 4], &[3, DYNAMIC]), Some(vec![DYNAMIC, 3, 4]));
    assert_eq!(shape::broadcast(&[2], &[3]), None);
    assert_eq!(shape::join(&[2, DYNAMIC], &[DYNAMIC, 3]), Some(vec![2, 3]));
    assert_eq!(shape::rank_reduction_mask(&[1, 4, 1], &[4, 1]), Some(vec![true, false, false]));
    assert_eq!(shape::rank_reduction_mask(&[2, 4], &[4]), None);
    assert_eq!(shape::invert_permutation(&[1, 2, 0]), Some(vec![2, 0, 1]));
    assert!(!shape::is_permutation(&[0, 0]) && !shape::is_permutation(&[-1]));
    assert_eq!(
        (shape::linearize(&[2, 3], &[1, 2]), shape::delinearize(&[2, 3], 5)),
        (Some(5), Some(vec![1, 2]))
    );
}

#[test]
fn compatibility_looks_at_all_types_together() {
    let ctx = Context::new();
    let compatible = |types: &[&str]| {
        shape::all_compatible(&ctx, types.iter().map(|text| Type::parse(&ctx, text).unwrap()))
    };
    assert!(
        compatible(&["tensor<*xf32>", "tensor<?xf32>", "memref<2xi1>"])
            && compatible(&["i1", "f32"])
    );
    assert!(!compatible(&["tensor<?xf32>", "tensor<2xf32>", "tensor<3xf32>"]));
    assert!(
        !compatible(&["vector<[2]xf32>", "vector<2xf32>"]) && !compatible(&["tensor<f32>", "f32"])
    );
}

#[test]
fn layouts_give_their_strides_and_contiguity() {
    let ctx = Context::new();
    for (text, layout, contiguous) in [
        ("2x?x4xf32", Some((&[DYNAMIC, 4, 1][..], 0)), 3),
        ("2x1x4xf32, strided<[8, 77, 1], offset: ?>", Some((&[8, 77, 1], DYNAMIC)), 2),
        (
            "2x4xf32, affine_map<(i, j)[n] -> ((i + 2) * 4 + j * n + 1)>",
            Some((&[4, DYNAMIC], 9)),
            0,
        ),
        ("2x4xf32, affine_map<(i, j) -> (j, i)>", None, 0),
        ("8xf32, affine_map<(i) -> (i floordiv 2)>", None, 0),
    ] {
        let ty = memref(&ctx, text);
        let expected =
            layout.map(|(strides, offset)| Strides { strides: strides.to_vec(), offset });
        assert_eq!(
            (ty.strides_and_offset(&ctx), ty.contiguous_trailing_dims(&ctx)),
            (expected, contiguous),
            "{text}"
        );
    }
    assert_eq!(
        memref(&ctx, "2x4xf32, strided<[4, 1]>").canonicalize_strided_layout(&ctx),
        memref(&ctx, "2x4xf32")
    );
    let slice = Strides::row_major(&[8, 4]).slice(&[2, 1], &[DYNAMIC, 2]);
    assert_eq!(slice.to_attr(&ctx).display(&ctx), "strided<[?, 2], offset: 9>");
}

#[test]
fn maps_compose_and_invert() {
    let ctx = &Context::new();
    let composed =
        map(ctx, "(a, b)[n] -> (a + b * n)").compose(ctx, map(ctx, "(i)[m] -> (i + m, 2)"));
    assert_eq!(composed, Some(map(ctx, "(i)[n, m] -> (i + m + n * 2)")));
    let rotation = AffineMap::permutation(ctx, &[1, 2, 0]).unwrap();
    assert!(
        rotation.compose(ctx, rotation.inverse_permutation(ctx).unwrap()).unwrap().is_identity(ctx)
    );
    assert_eq!(rotation.permute(ctx, &[10, 20, 30]), Some(vec![20, 30, 10]));
    let sparse = map(ctx, "(a, b, c) -> (c, 0, a)");
    assert!(
        sparse.is_projected_permutation_with_broadcasts(ctx)
            && !sparse.is_projected_permutation(ctx)
    );
    assert_eq!(sparse.inverse_permutation(ctx), None);
    assert_eq!(map(ctx, "(a, b, c) -> (0, c)").minor_identity_broadcasts(ctx), Some(vec![0]));
    assert!(
        AffineMap::minor_identity(ctx, 3, 2).is_minor_identity(ctx)
            && !rotation.is_minor_identity(ctx)
    );
}

#[test]
fn simplifying_gathers_terms_and_cancels_factors() {
    let ctx = &Context::new();
    let simplified = map(ctx, "(i, j) -> (j + i * 2 - j - i, (i * 2 + j * 6) floordiv 4, (i + j + i + j) mod 2, i - i mod 4)").simplify(ctx);
    assert_eq!(
        simplified,
        map(ctx, "(i, j) -> (i, (i + j * 3) floordiv 2, 0, (i floordiv 4) * 4)")
    );
}

/// An expression, with its value at `point` as computed without any simplification.
fn random_expr(
    ctx: &Context,
    random: &mut fastrand::Rng,
    point: &[i64; 3],
    depth: u32,
) -> (AffineExpr, i64) {
    let number = |value| (AffineExpr::constant(ctx, value), value);
    if depth == 0 {
        return match random.usize(..4) {
            dim @ (0 | 1) => (AffineExpr::dim(ctx, dim), point[dim]),
            2 => (AffineExpr::symbol(ctx, 0), point[2]),
            _ => number(random.i64(-8..8)),
        };
    }
    use BinaryOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
    let op = random.choice([Add, Add, Add, Mul, Mul, Mod, FloorDiv, CeilDiv]).unwrap();
    let (lhs, left) = random_expr(ctx, random, point, depth - 1);
    let (rhs, right) = match op {
        Add => random_expr(ctx, random, point, depth - 1),
        _ if random.u8(..8) == 0 => (AffineExpr::symbol(ctx, 0), point[2]),
        Mod => number(random.i64(1..9)),
        _ => number(random.choice([-4, -1, 1, 2, 3, 4, 8]).unwrap()),
    };
    (AffineExpr::binary(ctx, op, lhs, rhs), op.apply(left, right).unwrap())
}

#[test]
fn building_simplifying_and_printing_keep_an_expressions_value() {
    let ctx = &Context::new();
    let mut random = fastrand::Rng::with_seed(6);
    for _ in 0..3000 {
        let point = [random.i64(-50..50), random.i64(-50..50), random.i64(1..9)];
        let (expr, value) = random_expr(ctx, &mut random, &point, 4);
        let text = expr.display(ctx);
        let read = map(ctx, &format!("(d0, d1)[s0] -> ({text})")).results(ctx)[0];
        let all = AffineMap::new(ctx, 2, 1, &[expr, expr.simplify(ctx), read]);
        assert_eq!(all.evaluate(ctx, &point), Some(vec![value; 3]), "{text} at {point:?}");
    }
}
