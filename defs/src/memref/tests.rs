//! The functions that passes call, on types written as text.

use ods_runtime::interfaces::Mixed::{self, Static};
use ods_runtime::{MemRefType, prelude::*};

use super::*;

fn memref(ctx: &Context, body: &str) -> MemRefType {
    let ty = Type::parse(ctx, &format!("memref<{body}>")).unwrap();
    ty.cast(ctx).unwrap()
}

fn statics(numbers: &[i64]) -> Vec<Mixed> {
    numbers.iter().copied().map(Static).collect()
}

#[test]
fn tells_possible_casts_from_certain_ones() {
    let ctx = Context::new();
    for (from, to, possible, certain) in [
        ("4xf32", "?xf32", true, true),
        ("4xf32", "*xf32", true, true),
        ("4xf32", "4xf32, strided<[?], offset: ?>", true, true),
        ("?x4xf32, strided<[4, 1]>", "?x4xf32", true, true),
        ("?x?xf32, strided<[?, 1]>", "?x?xf32", true, false),
        ("4xf32, strided<[1], offset: ?>", "4xf32", true, false),
        ("*xf32", "4xf32", true, false),
        ("*xf32", "4xf32, strided<[?], offset: ?>", true, true),
        ("4xf32, strided<[2]>", "4xf32", false, false),
        ("4xf32", "4xf32, 1", false, false),
    ] {
        let types = [from, to].map(|body| Type::parse(&ctx, &format!("memref<{body}>")).unwrap());
        let found =
            (can_cast(&ctx, types[0], types[1]), cast_always_holds(&ctx, types[0], types[1]));
        assert_eq!(found, (possible, certain), "{from} to {to}");
    }
}

#[test]
fn tells_which_collapses_are_safe() {
    let ctx = Context::new();
    let groups = Reassociation::from_lengths([2]);
    for (source, collapsed, sure) in [
        ("?x3xf32", Some("?xf32"), true),
        ("2x3xf32, strided<[6, 2]>", Some("6xf32, strided<[2]>"), true),
        ("1x3xf32, strided<[?, 2]>", Some("3xf32, strided<[2]>"), true),
        ("2x3xf32, strided<[?, 2]>", Some("6xf32, strided<[2]>"), false),
        ("2x?xf32, strided<[8, 2]>", Some("?xf32, strided<[?]>"), false),
        ("2x3xf32, strided<[7, 2]>", None, false),
        ("6xf32", None, false),
    ] {
        let ty = memref(&ctx, source);
        let expected = collapsed.map(|body| memref(&ctx, body));
        assert_eq!(collapsed_type(&ctx, ty, &groups).ok(), expected, "{source}");
        assert_eq!(is_surely_collapsible(&ctx, ty, &groups), sure, "{source}");
    }
}

#[test]
fn a_reassociation_survives_as_an_attribute() {
    let ctx = Context::new();
    let groups = Reassociation::from_lengths([2, 1]);
    assert_eq!(groups.to_attr(&ctx), Attr::parse(&ctx, "[[0, 1], [2]]").unwrap());
    assert_eq!(Reassociation::from_attr(&ctx, groups.to_attr(&ctx)), groups);
}

/// Runs `test` in a block whose arguments are a `memref<6x10xf32>` and an index.
fn in_block(test: impl FnOnce(&mut Builder<'_>, Value, Value) -> Result) -> Result {
    let mut context = Context::new();
    crate::register_all(&mut context);
    let mut ir = Ir::new(context);
    let block = ir.create_block();
    let [source, index] = [*memref(&ir, "6x10xf32"), Type::INDEX]
        .map(|ty| ir.add_argument(block, ty, Location::UNKNOWN));
    test(&mut Builder::at(&mut ir, InsertPoint::End(block)), source, index)
}

#[test]
fn builds_a_subview_of_the_inferred_type() -> Result {
    in_block(|builder, source, index| {
        let slice = Slice {
            offsets: statics(&[2, 1]),
            sizes: vec![Static(1), Mixed::Dynamic(index)],
            strides: statics(&[1, 3]),
        };
        let whole = ranked(builder, source);
        assert_eq!(
            subview_type(builder, whole, &slice)?,
            memref(builder, "1x?xf32, strided<[10, 3], offset: 21>")
        );
        assert!(rank_reduced_subview_type(builder, whole, &slice, &[1]).is_err());
        let reduced = rank_reduced_subview_type(builder, whole, &slice, &[DYNAMIC])?;
        assert_eq!(reduced, memref(builder, "?xf32, strided<[3], offset: 21>"));

        let view = SubViewOp::build_slice(builder, *reduced, source, &slice).insert(builder)?;
        assert_eq!(Slice::of(builder, view), Some(slice));
        assert_eq!(view.dropped_dims(builder), Some(vec![true, false]));
        view.verify(builder)
    })
}

#[test]
fn folds_what_the_type_tells() -> Result {
    in_block(|builder, source, index| {
        let one = crate::arith::constant_index(builder, 1)?;
        for (value, expected) in [
            (DimOp::build(source, one).value(builder)?, Some(10)),
            (DimOp::build(source, index).value(builder)?, None),
            (RankOp::build(source).value(builder)?, Some(2)),
        ] {
            let folded = builder.folded(value);
            assert_eq!(crate::shared::constant_int(folded, builder), expected);
        }
        for (sizes, is_whole) in [([6, 10], true), ([5, 10], false)] {
            let (ty, slice) = (
                source.ty(builder).with_shape(builder, &sizes),
                Slice::from_origin(statics(&sizes)),
            );
            let view = SubViewOp::build_slice(builder, ty, source, &slice).value(builder)?;
            assert_eq!(builder.folded(view) == source, is_whole);
        }
        Ok(())
    })
}
