//! No canonical rule of a bundled dialect changes a value.

use ods_runtime::Context;
use ods_runtime::interpret::check_rules;

#[test]
fn canonical_rules_keep_values() {
    let mut context = Context::new();
    ods_defs::register_all(&mut context);
    let dialects = context.dialects().into_iter();
    let rules: Vec<_> = dialects.flat_map(|dialect| dialect.canonical_rules).copied().collect();
    let unchecked = check_rules(context, &rules).unwrap_or_else(|error| panic!("{error}"));
    unchecked.iter().for_each(|rule| println!("{rule}"));
    assert!(2 * unchecked.len() < rules.len(), "most rules apply to some example");
}
