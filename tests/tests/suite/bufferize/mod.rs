//! One-Shot Bufferize with a user's ops, types and hooks, on the cases in `bufferize`.

mod deallocation;
mod models;

use std::sync::Arc;

use expect_test::expect_file;
use ods_opt::bufferize::{Hooks, Layout, Options, one_shot_bufferize};
use ods_runtime::prelude::*;
use ods_runtime::{MemRefType, parse_source, verify};
use ods_tests::depot::{self, AllocOp, BufferType, CastOp, CopyOp, LayoutAttr};

const PLACES: &str = include_str!("../../../bufferize/places.mlir");
const COPIES: &str = include_str!("../../../bufferize/copies.mlir");
const BUILTIN: &str = "!t = tensor<4xf32> !b = memref<4xf32>\n";
const USER: &str = "!t = !depot.tensor<4> !b = !depot.buffer<4>\n";

fn parts(aliases: &str, cases: &str) -> Vec<String> {
    let parts = cases.split("// -----");
    parts.map(|part| format!("{aliases}{part}")).collect()
}

/// Hooks that build the ops of `depot`, and move goods to the lower of two shelves.
fn depot_hooks() -> Hooks {
    memory_hooks()
        .cast(|builder, buffer, ty| CastOp::build(ty, buffer).value(builder))
        .reconcile(lower_shelf)
}

fn memory_hooks() -> Hooks {
    Hooks::default()
        .allocate(|builder, wanted| AllocOp::build(wanted.ty, wanted.dynamic_sizes).value(builder))
        .copy(|builder, from, to| CopyOp::build(from, to).insert(builder).map(drop))
}

fn lower_shelf(ctx: &Context, first: Type, second: Type) -> Result<Type> {
    let shelf = |ty: &Type| {
        let layout = match ty.cast::<MemRefType>(ctx) {
            Some(memref) => memref.layout(ctx),
            None => ty.cast::<BufferType>(ctx)?.layout(ctx),
        };
        Some(layout?.cast::<LayoutAttr>(ctx)?.shelf(ctx))
    };
    Ok(std::cmp::min_by_key(first, second, shelf))
}

/// The line of the input at which the pass failed, and the message.
#[derive(Debug)]
struct Failure {
    line: String,
    message: String,
}

fn bufferize(text: &str, hooks: Hooks) -> std::result::Result<String, Failure> {
    bufferize_with_layout(text, hooks, Some(Layout::Identity))
}

fn bufferize_with_layout(
    text: &str,
    hooks: Hooks,
    function_boundary_layout: Option<Layout>,
) -> std::result::Result<String, Failure> {
    let mut context = Context::new();
    context.allow_unregistered_dialects(true);
    ods_opt::register_all(&mut context);
    depot::register(&mut context);
    models::attach(&mut context);
    let mut ir = Ir::new(Arc::new(context));
    let module = parse_source(&mut ir, "case.mlir", text).unwrap();
    let options = Options {
        bufferize_function_boundaries: true,
        function_boundary_layout,
        allow_return_allocs_from_loops: true,
        allow_unknown_ops: true,
        hooks,
        ..Options::default()
    };
    one_shot_bufferize(module, &mut ir, &options).map_err(|error| {
        let position = error.location().unwrap().position(&ir).unwrap();
        Failure {
            line: text.lines().nth(position.line as usize - 1).unwrap().to_owned(),
            message: error.message().to_owned(),
        }
    })?;
    verify(&ir, module).unwrap();
    Ok(module.display(&ir))
}

/// Checks that each part gets each of `ops` once and nothing of `memref` in its place.
fn assert_hooked(parts: &[String], ops: &[&str], golden: &str) {
    let mut all = String::new();
    for part in parts {
        let printed = bufferize(part, depot_hooks()).unwrap();
        for op in ops {
            assert_eq!(printed.matches(&format!("depot.{op}")).count(), 1, "{printed}");
        }
        for stray in ["memref.cast", "memref.alloc", "memref.copy", "tensor<"] {
            assert!(!printed.contains(stray), "{printed}");
        }
        all += printed.trim_end();
        all += "\n";
    }
    expect_file![format!("{}/bufferize/{golden}.out", env!("CARGO_MANIFEST_DIR"))].assert_eq(&all);
}

/// Checks that each part fails with `message`, at the line that ends in `mark`.
#[track_caller]
fn assert_refused(parts: &[String], hooks: fn() -> Hooks, mark: &str, message: &str) {
    for part in parts {
        let failure = bufferize(part, hooks()).expect_err(part);
        assert!(failure.line.ends_with(mark), "{failure:?}");
        assert!(failure.message.contains(message), "{failure:?}");
    }
}

#[test]
fn every_cast_goes_through_the_hook() {
    assert_hooked(&parts(BUILTIN, PLACES), &["cast"], "places.builtin");
    assert_hooked(&parts(USER, PLACES), &["cast"], "places.user");
}

#[test]
fn copies_and_uncertain_casts_go_through_the_hooks() {
    assert_hooked(&parts("", COPIES), &["alloc", "copy"], "copies");
}

#[test]
fn a_users_buffer_is_copied_at_a_call_or_return_unless_its_cast_always_holds() {
    let case = "func.func private @ship(!t)
    func.func @f() -> !t {
      %a = depot.receive <2> : !t
      call @ship(%a) : (!t) -> ()
      %b = depot.receive <2> : !t
      return %b : !t
    }";
    let hooks = depot_hooks()
        .boundary_type(|ir, _, _, _| Type::parse(ir, "!depot.buffer<4, #depot.layout<1>>"));
    let printed = bufferize(&format!("{USER}{case}"), hooks).unwrap();
    assert_eq!(printed.matches("depot.copy").count(), 2, "{printed}");
    assert!(!printed.contains("depot.cast"), "{printed}");
}

#[test]
fn a_result_of_a_users_type_has_the_layout_of_what_is_returned() {
    let case = "func.func @f() -> !t { %a = depot.receive <2> : !t  return %a : !t }";
    let printed = bufferize_with_layout(&format!("{USER}{case}"), Hooks::default(), None).unwrap();
    assert!(printed.contains("@f() -> !depot.buffer<4, #depot.layout<2>>"), "{printed}");
}

#[test]
fn without_a_hook_memrefs_get_a_memref_cast() {
    for part in parts(BUILTIN, PLACES) {
        let printed = bufferize(&part, Hooks::default().reconcile(lower_shelf)).unwrap();
        assert_eq!(printed.matches("memref.cast").count(), 1, "{printed}");
    }
}

#[test]
fn equal_types_need_no_cast() {
    for part in parts(USER, PLACES) {
        if part.contains("<1>") {
            let printed = bufferize(&part.replace("<2>", "<1>"), memory_hooks()).unwrap();
            assert!(!printed.contains("depot.tensor"), "{printed}");
        }
    }
}

#[test]
fn a_cast_hook_that_fails_is_an_error_at_the_op() {
    for parts in [parts(BUILTIN, PLACES), parts(USER, PLACES)] {
        let failing = || depot_hooks().cast(|_, _, _| bail!("is out of reach"));
        assert_refused(&parts, failing, "// cast", "' op is out of reach");
        let idle = || depot_hooks().cast(|_, buffer, _| Ok(buffer));
        assert_refused(&parts, idle, "// cast", "but the 'cast' hook gave");
    }
}

#[test]
fn an_allocation_or_copy_that_fails_is_an_error_at_the_op() {
    let parts = parts("", COPIES);
    let no_room = || depot_hooks().allocate(|_, _| bail!("finds no room"));
    assert_refused(&parts, no_room, "// copy", "finds no room");
    let no_hands = || depot_hooks().copy(|_, _, _| bail!("finds no hands"));
    assert_refused(&parts, no_hands, "// copy", "finds no hands");
}

#[test]
fn a_users_type_without_its_hook_is_an_error_at_the_op() {
    let reconciling = || memory_hooks().reconcile(lower_shelf);
    assert_refused(&parts(USER, PLACES), reconciling, "// cast", "there is no 'cast' hook");
    let conflict = &parts("", COPIES)[3..];
    assert_refused(conflict, Hooks::default, "// copy", "there is no 'allocate' hook");
    let allocating = || {
        Hooks::default().allocate(|builder, wanted| AllocOp::build(wanted.ty, &[]).value(builder))
    };
    assert_refused(conflict, allocating, "// copy", "there is no 'copy' hook");
    let select = &parts(USER, PLACES)[..1];
    assert_refused(select, Hooks::default, "// cast", "there is no 'reconcile' hook");
}

#[test]
fn a_reconciled_type_that_cannot_be_had_is_an_error_at_the_op() {
    let select = &parts(BUILTIN, PLACES)[..1];
    let failing = || Hooks::default().reconcile(|_, _, _| bail!("sees no common shelf"));
    assert_refused(select, failing, "// cast", "'arith.select' op sees no common shelf");
    let longer =
        || Hooks::default().reconcile(|ctx, _, _| Ok(*MemRefType::new(ctx, &[5], Type::F32)));
    assert_refused(select, longer, "// cast", "to 'memref<5xf32>', which is impossible");
}

#[test]
fn a_reconcile_hook_that_never_settles_is_an_error() {
    let restless = || {
        let shelf = std::cell::Cell::new(2);
        depot_hooks().reconcile(move |ctx, _, _| {
            shelf.set(shelf.get() + 1);
            Ok(*BufferType::new(ctx, 4, Some(*LayoutAttr::new(ctx, shelf.get()))))
        })
    };
    let case = "func.func @f(%c: i1) {
      %a = depot.receive <1> : !t
      %b = depot.receive <2> : !t
      cf.br ^round(%a : !t)
    ^round(%x: !t):
      %y = arith.select %c, %x, %b : !t
      cf.br ^round(%y : !t)
    }";
    let failure = bufferize(&format!("{USER}{case}"), restless()).unwrap_err();
    assert!(failure.message.contains("never settles"), "{failure:?}");
}

#[test]
fn hooks_convert_the_types_of_unknown_ops_and_of_signatures() {
    let case = r#"func.func @f(%t: !t) -> !t {
      %u = "far.away"() : () -> !t // unknown
      %s = depot.sort %u : !t -> !t
      return %t : !t
    }"#;
    for (aliases, buffer) in [(BUILTIN, "memref<4xf32, "), (USER, "!depot.buffer<4, ")] {
        let on_shelf = move |ctx: &Context, shelf| {
            Type::parse(ctx, &format!("{buffer}#depot.layout<{shelf}>>"))
        };
        let hooks = depot_hooks()
            .unknown_type(move |ctx, _, _| on_shelf(ctx, 7))
            .boundary_type(move |ir, _, _, _| on_shelf(ir, 8));
        let printed = bufferize(&format!("{aliases}{case}"), hooks).unwrap();
        let signature =
            format!("@f(%arg0: {buffer}#depot.layout<8>>) -> {buffer}#depot.layout<8>>");
        assert!(printed.contains(&signature), "{printed}");
        assert!(printed.contains(&format!(" to {buffer}#depot.layout<7>>")), "{printed}");
        let failing = || depot_hooks().unknown_type(|_, _, _| bail!("has no shelf"));
        assert_refused(&parts(aliases, case), failing, "// unknown", "'far.away' op has no shelf");
        let failing = || depot_hooks().boundary_type(|_, _, _, _| bail!("has no door"));
        assert_refused(&parts(aliases, case), failing, "-> !t {", "'func.func' op has no door");
    }
}
