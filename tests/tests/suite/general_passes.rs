//! The general passes, on a dialect that they have never seen.

use expect_test::expect;
use ods_runtime::driver::{Driver, Streams};

const PROGRAM: &str = r#"
abacus.routine @plus_two (i64) -> i64 attributes {sym_visibility = "private"} {
^start(%x: i64):
  %one = abacus.number 1
  %two = abacus.sum %one, %one
  %y = abacus.sum %x, %two
  abacus.give %y
}
abacus.routine @detour (i64) -> i64 attributes {sym_visibility = "private"} {
^start(%x: i64):
  abacus.go ^end(%x)
^end(%y: i64):
  abacus.give %y
}
abacus.routine @main (i64, i8, i32) -> i64 {
^start(%n: i64, %narrow: i8, %uncastable: i32):
  %cell = abacus.cell
  %unwritten = abacus.get %cell
  %same = abacus.sum %n, %unwritten
  abacus.put %cell, %same
  abacus.repeat %n {
    %wide = abacus.ask @plus_two %narrow : i8
    abacus.show %wide
    %refused = abacus.ask @plus_two %uncastable : i32
    abacus.show %refused
  }
  %forty = abacus.number 40
  %answer = abacus.ask @plus_two %forty : i64
  %again = abacus.ask @detour %answer : i64
  %kept = abacus.get %cell
  abacus.show %kept
  abacus.give %again
}"#;

fn after(passes: &[&str]) -> String {
    transformed(PROGRAM, passes)
}

fn transformed(program: &str, passes: &[&str]) -> String {
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let streams =
        Streams { stdin: &mut program.as_bytes(), stdout: &mut stdout, stderr: &mut stderr };
    let driver =
        Driver::new().dialects(ods_defs::builtin::register).dialects(ods_tests::abacus::register);
    assert!(driver.run(["opt"].iter().chain(passes), streams), "{}", stderr.escape_ascii());
    String::from_utf8(stdout).unwrap()
}

#[test]
fn a_new_dialect_is_inlined_promoted_folded_and_hoisted() {
    let passes =
        ["--mem2reg", "--inline", "--sccp", "--loop-invariant-code-motion", "--canonicalize"];
    expect![[r#"
        module {
          abacus.routine @plus_two (i64) -> i64 attributes {sym_visibility = "private"} {
          ^bb0(%arg0: i64):
            %0 = abacus.number 2
            %1 = abacus.sum %arg0, %0
            abacus.give %1
          }
          abacus.routine @main (i64, i8, i32) -> i64 {
          ^bb0(%arg0: i64, %arg1: i8, %arg2: i32):
            %0 = abacus.number 2
            %1 = abacus.number 42
            %2 = abacus.widen %arg1
            %3 = abacus.sum %2, %0
            abacus.repeat %arg0 {
              abacus.show %3
              %4 = abacus.ask @plus_two %arg2 : i32
              abacus.show %4
            }
            abacus.go ^bb1()
          ^bb1:  // pred: ^bb0
            abacus.go ^bb2()
          ^bb2:  // pred: ^bb1
            abacus.show %arg0
            abacus.give %1
          }
        }

    "#]]
    .assert_eq(&after(&passes));
}

#[test]
fn the_inliner_gives_the_same_on_one_thread_and_on_all() {
    let copy = |n: usize| {
        ["@plus_two", "@detour", "@main"]
            .iter()
            .fold(PROGRAM.to_owned(), |text, name| text.replace(name, &format!("{name}{n}")))
    };
    let program: String = (0..600).map(copy).collect();
    let shared = transformed(&program, &["--inline", "--mlir-print-debuginfo"]);
    assert_eq!(shared.matches("abacus.number 42").count(), 600);
    let flags = ["--inline", "--mlir-print-debuginfo", "--mlir-disable-threading"];
    assert!(shared == transformed(&program, &flags));
}
