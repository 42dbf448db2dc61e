//! No canonical rule of a bundled dialect changes a value, and each is tried.

use ods_runtime::Context;
use ods_runtime::interpret::check_rules_on;

/// Checks the rules of the dialects whose names `is_chosen` accepts.
fn check(is_chosen: impl Fn(&str) -> bool) {
    let mut context = Context::new();
    ods_defs::register_all(&mut context);
    let dialects = context.dialects().into_iter().filter(|dialect| is_chosen(dialect.name));
    let rules: Vec<_> = dialects.flat_map(|dialect| dialect.canonical_rules).copied().collect();
    assert!(!rules.is_empty());
    let unchecked = check_rules_on(context, &rules, include_str!("rules.mlir"));
    let unchecked = unchecked.unwrap_or_else(|error| panic!("{error}"));
    let lines: Vec<_> = unchecked.iter().map(ToString::to_string).collect();
    assert!(lines.is_empty(), "add examples to rules.mlir:\n{}", lines.join("\n"));
}

#[test]
fn rules_of_arith_keep_values() {
    check(|name| name == "arith");
}

#[test]
fn other_rules_keep_values() {
    check(|name| name != "arith");
}
