//! The binary runs a program from standard input, and fails where its behaviour is undefined.

use std::io::Write;
use std::process::{Command, Stdio};

const HALVE: &str = "func.func @main(%n: i32) -> i32 {
  %c8 = arith.constant 8 : i32
  vector.print %n : i32
  %q = arith.divsi %c8, %n : i32
  return %q : i32
}";

/// The exit status, and what is written to the two streams.
fn run(flags: &[&str]) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ods-run"));
    command.args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A bad flag ends the run before it reads.
    _ = child.stdin.take().unwrap().write_all(HALVE.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn prints_the_output_and_then_the_results() {
    assert_eq!(run(&["--interpret", "--arg", "-2"]), (Some(0), "-2\n-4\n".into(), String::new()));
}

#[test]
fn keeps_the_output_from_before_a_fault() {
    let (status, output, errors) = run(&["--interpret", "--arg=0"]);
    assert_eq!((status, &*output), (Some(1), "0\n"));
    assert!(errors.starts_with("<stdin>:4:8: error: 'arith.divsi' op divides by zero"), "{errors}");
}

#[test]
fn refuses_what_does_not_fit_the_entry_function() {
    for (flags, complaint) in [
        (&[][..], "@main takes 1 arguments, but 0 are given"),
        (&["--arg", "1.5 : f32"], "the argument '1.5 : f32' is no 'i32'"),
        (&["--entry", "other"], "there is no function @other"),
        (&["--max-steps", "many"], "flag 'max-steps' takes a number"),
    ] {
        let (status, _, errors) = run(&[&["--interpret"], flags].concat());
        assert!(status == Some(1) && errors.contains(complaint), "{flags:?}: {errors}");
    }
}
