//! The standard traits, as a definition turns them on.

use ods_runtime::EffectKind;
use ods_runtime::prelude::*;

use crate::{assert_accepted, assert_refused, read, reprint};

#[test]
fn the_terminator_and_the_default_dialect_are_implicit() {
    let text = "traits.shelf {\n  book @atlas\n}";
    assert_eq!(reprint(text), text);
    let (ir, ops) = read(text).unwrap();
    assert_eq!(ops[0].region(&ir, 0).ops(&ir).last().unwrap().name(&ir), "traits.end");
}

#[test]
fn a_symbol_table_has_each_name_once() {
    assert_refused("traits.shelf { book @atlas book @atlas }", "redefinition of symbol");
}

#[test]
fn an_isolated_region_uses_nothing_from_outside() {
    assert_refused(
        r#""traits.shelf"() ({ "some.use"(%i8) : (i8) -> () traits.end }) : () -> ()"#,
        "outside the region",
    );
}

#[test]
fn parents_are_checked() {
    assert_accepted("traits.book @loose");
    assert_refused(
        r#""traits.circuit"() ({ traits.end }) : () -> ()"#,
        "expects parent op 'traits.shelf'",
    );
    assert_refused(
        r#""traits.circuit"() ({ traits.book @lost }) : () -> ()"#,
        "'traits.shelf, builtin.module'",
    );
}

#[test]
fn a_graph_region_may_use_a_value_before_its_definition() {
    let cycle = r#"({ %0 = "some.gate"(%0) : (i1) -> i1 }) : () -> ()"#;
    assert_accepted(&format!(r#""traits.circuit"() {cycle}"#));
    assert_refused(&format!(r#""hooks.repeat"() {cycle}"#), "does not dominate");
}

#[test]
fn flags_and_markers_can_be_asked_for() {
    let (ir, ops) = read(r#"%0 = "traits.mix"(%i8, %i8) : (i8, i8) -> i32"#).unwrap();
    assert!(
        ops[0].is_pure(&ir)
            && ops[0].has_trait(&ir, Traits::COMMUTATIVE)
            && ops[0].has_marker(&ir, "Paint")
    );
    assert!(!ops[0].has_trait(&ir, Traits::TERMINATOR));
}

#[test]
fn predicates_relate_the_parts_of_an_op() {
    assert_refused(
        r#"%0 = "traits.mix"(%i8, %f32) : (i8, f32) -> i32"#,
        "{left, right} have same element type",
    );
    assert_refused(
        r#"%0:2 = "traits.split"(%i1) : (i1) -> (i8, i8)"#,
        "failed to verify that the whole is even",
    );
}

#[test]
fn results_have_a_fixed_name_or_their_declared_ones() {
    assert!(reprint(r#"%0 = "traits.mix"(%i8, %i8) : (i8, i8) -> i32"#).starts_with("%blend = "));
    assert!(
        reprint(r#"%0:2 = "traits.split"(%i32) : (i32) -> (i8, i8)"#).starts_with("%low, %high = ")
    );
}

#[test]
fn effects_name_their_values_and_resources() {
    let text = r#"%0 = "some.bottle"() : () -> memref<i8>  %1 = "traits.decant"(%0) : (memref<i8>) -> memref<i8>"#;
    let (ir, ops) = read(text).unwrap();
    let effects = ops[1].own_effects(&ir).unwrap();
    let [bottle, carafe] = [0, 1].map(|index| Some(ops[index].result(&ir, 0)));
    let described: Vec<_> = effects.iter().map(|effect| (effect.kind, effect.value)).collect();
    assert_eq!(
        described,
        [(EffectKind::Write, None), (EffectKind::Read, bottle), (EffectKind::Allocate, carafe)]
    );
    assert_eq!(effects[0].resource, "Cellar");
}

#[test]
fn an_ancestor_may_be_at_any_depth() {
    let nested = r#""some.binder"() ({ "traits.page"() : () -> () }) : () -> ()"#;
    assert_accepted(&format!(r#""traits.shelf"() ({{ {nested} traits.end }}) : () -> ()"#));
    assert_refused(nested, "expects ancestor op 'traits.shelf'");
}
