//! What the compiler says of a hook that is missing, or that nothing would call.
//!
//! `TRYBUILD=overwrite` rewrites the messages.

#[test]
fn hooks_must_be_those_that_the_definition_asks_for() {
    trybuild::TestCases::new().compile_fail("tests/unwritten/*.rs");
}
