//! Each side of every boundary of the proof behind `InBoundsAccessChain` and the no-wrap marks.
#![cfg(feature = "to-spirv")]

use ods_defs::spirv::TargetEnv;
use ods_opt::to_spirv::{self, Options, memref::element_pointer};
use ods_runtime::prelude::*;
use ods_runtime::rewrite::NoMatch;

const MARKING: &str = "v1.0, [Shader], [SPV_KHR_no_integer_wrap_decoration]";

/// What a user's pattern builds for `count` elements of `memref`, when its base is a `pointer`.
fn lower(target: &str, memref: &str, pointer: &str, count: u64) -> String {
    let text = format!(
        r#"module attributes {{spirv.target_env = #spirv.target_env<#spirv.vce<{target}>, #spirv.resource_limits<>>}} {{
          func.func @f(%base: {pointer}, %i: i32, %j: i32) {{
            "my.access"(%base, %i, %j) {{of = memref<{memref}>}} : ({pointer}, i32, i32) -> ()
            return
          }}
        }}"#
    );
    let mut context = Context::new();
    ods_opt::register_all(&mut context);
    context.allow_unregistered_dialects(true);
    let mut ir = Ir::new(context);
    let module = ods_runtime::parse_source(&mut ir, "access.mlir", &text).unwrap();
    let mut lowering = to_spirv::lowering(TargetEnv::of(module, &ir), Options::default(), &[]);
    lowering.add_for_any(|op, operands, rewriter| {
        let memref = op.attr(rewriter, "of").and_then(|of| of.as_type(rewriter)?.cast(rewriter));
        element_pointer(rewriter, memref.ok_or(NoMatch)?, operands[0], &operands[1..], count)?;
        rewriter.erase(op);
        Ok(())
    });
    lowering.apply(&mut ir, module).unwrap();
    ods_runtime::verify(&ir, module).unwrap();
    module.display(&ir)
}

fn pointer_to(array: &str, storage: &str) -> String {
    format!("!spirv.ptr<!spirv.struct<({array})>, {storage}>")
}

fn buffer(length: u32, element: &str) -> String {
    pointer_to(&format!("!spirv.array<{length} x {element}>"), "StorageBuffer")
}

#[derive(Debug, PartialEq)]
enum Chain {
    InBounds,
    Plain,
    Unconverted,
}
use Chain::*;

fn chain(memref: &str, pointer: &str, count: u64) -> Chain {
    let target = "v1.3, [Shader, Int8, Int16, StorageBuffer8BitAccess, StorageBuffer16BitAccess], [SPV_KHR_8bit_storage]";
    match lower(target, memref, pointer, count) {
        text if text.contains("spirv.InBoundsAccessChain") => InBounds,
        text if text.contains("spirv.AccessChain") => Plain,
        _ => Unconverted,
    }
}

#[test]
fn the_last_element_must_lie_in_the_array() {
    for (memref, needed) in [
        ("2x4xf32", 8),
        ("2x4xf32, strided<[4, 1], offset: 3>", 11),
        ("2x4xf32, strided<[10, 2]>", 17),
        ("1x1xf32, strided<[1000, 1000], offset: 1>", 2),
    ] {
        assert_eq!(chain(memref, &buffer(needed, "f32"), 1), InBounds, "{memref}");
        assert_eq!(chain(memref, &buffer(needed - 1, "f32"), 1), Plain, "{memref}");
    }
}

#[test]
fn the_access_may_be_as_wide_as_the_array() {
    let chains = [0, 1, 4, 5].map(|count| chain("1x4xf32", &buffer(4, "f32"), count));
    assert_eq!(chains, [Plain, InBounds, InBounds, Plain]);
}

#[test]
fn an_empty_or_dynamic_shape_proves_nothing() {
    let chains =
        ["1x4xf32", "0x4xf32", "?x4xf32"].map(|memref| chain(memref, &buffer(64, "f32"), 1));
    assert_eq!(chains, [InBounds, Plain, Plain]);
}

#[test]
fn layouts_that_are_unknown_or_step_back_are_not_converted() {
    for layout in ["[?, 1]", "[4, 1], offset: ?", "[-4, 1], offset: 4"] {
        assert_eq!(
            chain(&format!("2x4xf32, strided<{layout}>"), &buffer(64, "f32"), 1),
            Unconverted,
            "{layout}"
        );
    }
}

#[test]
fn a_last_index_that_overflows_does_not_wrap_into_the_array() {
    let with_stride = |rows: u32, stride: u64| {
        chain(&format!("{rows}x1xf32, strided<[{stride}, 1]>"), &buffer(u32::MAX, "f32"), 1)
    };
    assert_eq!(with_stride(2, (1 << 32) - 2), InBounds);
    assert_eq!(with_stride(2, (1 << 32) - 1), Plain);
    assert_eq!(with_stride(2, 1 << 32), Unconverted);
    assert_eq!(with_stride(5, 1 << 62), Unconverted);
}

#[test]
fn only_fixed_arrays_in_storage_buffers_count() {
    for pointer in [
        pointer_to("!spirv.rtarray<f32>", "StorageBuffer"),
        pointer_to("!spirv.array<8 x f32>", "Uniform"),
        pointer_to("!spirv.array<8 x f32>", "Workgroup"),
    ] {
        assert_eq!(chain("2x4xf32", &pointer, 1), Plain, "{pointer}");
    }
}

#[test]
fn integers_must_have_sixteen_bits() {
    assert_eq!(chain("2x4xi16", &buffer(8, "i16"), 1), InBounds);
    assert_eq!(chain("2x4xi8", &buffer(8, "i8"), 1), Plain);
}

/// Whether the product is marked as free of signed and of unsigned overflow.
fn marks(target: &str, memref: &str) -> (bool, bool) {
    let text = lower(target, memref, &pointer_to("!spirv.rtarray<f32>", "Workgroup"), 1);
    let marks_of = |op: &str| {
        let line = text.lines().find(|line| line.contains(op)).expect(op);
        (line.contains("no_signed_wrap"), line.contains("no_unsigned_wrap"))
    };
    assert_eq!(marks_of("spirv.IMul"), marks_of("spirv.IAdd"));
    marks_of("spirv.IMul")
}

#[test]
fn each_mark_needs_its_own_proof() {
    assert_eq!(marks(MARKING, "2x1073741824xf32"), (true, true));
    assert_eq!(
        marks(MARKING, "2x1073741824xf32, strided<[1073741824, 1], offset: 1>"),
        (false, true)
    );
    assert_eq!(marks(MARKING, "2x2147483648xf32"), (false, true));
    assert_eq!(marks(MARKING, "?x4xf32"), (false, false));
}

#[test]
fn marks_need_the_extension_or_version_1_4() {
    assert_eq!(marks("v1.3, [Shader], []", "2x4xf32"), (false, false));
    assert_eq!(marks("v1.4, [Shader], []", "2x4xf32"), (true, true));
}
