//! Tests of generated code: its text, the errors in its place, and what it does when it runs.
//!
//! `UPDATE_EXPECT=1 cargo test -p ods-tests` rewrites the goldens.

mod analyses;
mod bufferize;
mod bytecode;
mod constraints;
mod fields;
mod formats;
mod general_passes;
mod goldens;
mod hooks;
mod import;
mod interfaces;
#[path = "../../manual.rs"]
mod manual;
mod names;
mod parts;
mod passes;
mod port_rules;
mod ports;
mod pretty;
mod results;
mod rules;
mod spirv_binary;
mod sub_elements;
mod traits;
mod values;

use std::fmt::Debug;

use ods_runtime::prelude::*;
use ods_runtime::{PrintOptions, parse_source};

/// A context with all test dialects, in which any other op is allowed.
fn context() -> Context {
    let mut context = Context::new();
    context.allow_unregistered_dialects(true);
    for register in [
        ods_defs::builtin::register,
        ods_tests::checks::register,
        ods_tests::dock::register,
        ods_tests::formats::register,
        ods_tests::hooks::register,
        ods_tests::imported::register,
        ods_tests::mill::register,
        ods_tests::names::register,
        ods_tests::parts::register,
        ods_tests::mail::register,
        ods_tests::pretty::register,
        ods_tests::random::register,
        ods_tests::results::register,
        ods_tests::traits::register,
        ods_tests::twins::register,
        ods_tests::unknown::register,
        ods_tests::values::register,
        ods_tests::vault::register,
        ods_tests::yard::register,
        ods_tests::zoo::register,
    ] {
        register(&mut context);
    }
    context
}

/// Runs `test` with a builder in a block whose arguments have `types`.
fn building<const N: usize>(types: [Type; N], test: impl FnOnce(&mut Builder<'_>, [Value; N])) {
    let mut ir = Ir::new(context());
    let mut builder = Builder::new(&mut ir);
    let region = builder.create_region();
    let block = builder.add_block(region, &types);
    builder.move_to(InsertPoint::End(block));
    let values = block.arguments(&builder).try_into().unwrap();
    test(&mut builder, values);
}

/// The types of the results of `op`, as text.
fn result_types(op: impl Into<Op>, ir: &Ir) -> String {
    let types: Vec<String> = op.into().result_types(ir).map(|ty| ty.display(ir)).collect();
    types.join(", ")
}

#[track_caller]
fn assert_fails<T: Debug>(result: Result<T>, expected: &str) {
    let error = result.expect_err(expected);
    assert!(error.message().contains(expected), "expected {expected:?} in {:?}", error.message());
}

/// Defines a value of each usual type, named after it, for the text of a test to use.
const VALUES: &str = r#"%i1, %i8, %i32, %i64, %f32, %index = "some.values"() : () -> (i1, i8, i32, i64, f32, index)"#;

/// Reads and verifies `text`, and gives its ops.
fn read(text: &str) -> Result<(Ir, Vec<Op>)> {
    let mut ir = Ir::new(context());
    let module = parse_source(&mut ir, "test.mlir", &format!("{VALUES}\n{text}"))?;
    let ops = module.region(&ir, 0).ops(&ir).skip(1).collect();
    Ok((ir, ops))
}

/// Reads and verifies `text`, and prints it again without the module and the values around it.
#[track_caller]
fn reprint(text: &str) -> String {
    let (ir, ops) = read(text).unwrap();
    let printed = ops[0].parent_op(&ir).unwrap().to_text(&ir, PrintOptions::default());
    let is_own =
        |line: &&str| !["", "module {", "}"].contains(line) && !line.contains("some.values");
    let lines: Vec<&str> = printed
        .lines()
        .filter(is_own)
        .map(|line| line.strip_prefix("  ").unwrap_or(line))
        .collect();
    lines.join("\n")
}

#[track_caller]
fn assert_accepted(text: &str) {
    read(text).unwrap();
}

#[track_caller]
fn assert_refused(text: &str, expected: &str) {
    assert_fails(read(text).map(|(_, ops)| ops), expected);
}
