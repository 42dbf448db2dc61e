//! Runs the `ods-opt` binary, for what a case file cannot show: files, pipes, flags and statuses.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use expect_test::expect;
use libtest_mimic::Trial;

const FUNCTION: &str = "func.func private @f()\n";
const PRINTED: &str = "module {\n  func.func private @f()\n}\n\n";

pub fn trials() -> impl Iterator<Item = Trial> {
    let tests: &[(&str, fn())] = &[
        ("errors_quote_their_line", errors_quote_their_line),
        ("long_lines_are_trimmed", long_lines_are_trimmed),
        ("bad_flags_are_refused", bad_flags_are_refused),
        ("output_is_replaced_only_on_success", output_is_replaced_only_on_success),
        ("bytecode_is_rewritten_in_place", crate::bytecode::is_rewritten_in_place),
        ("flags_come_from_files", flags_come_from_files),
        ("pipelines_are_shown", pipelines_are_shown),
        ("other_encodings_are_refused", other_encodings_are_refused),
        ("closed_pipe_is_quiet", closed_pipe_is_quiet),
        ("saved_variants_read_alike", saved_variants_read_alike),
        ("split_parts_fail_alone", split_parts_fail_alone),
        ("unmet_expectations_fail", unmet_expectations_fail),
        ("reports_name_dialects_passes_and_stages", reports_name_dialects_passes_and_stages),
    ];
    tests.iter().map(|&(name, test)| {
        Trial::test(format!("command_line/{name}"), move || {
            test();
            Ok(())
        })
    })
}

fn start(flags: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ods-opt"));
    command.args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().expect("ods-opt starts")
}

/// The exit status, standard output and standard error.
fn finish(mut child: Child, input: &str) -> (i32, String, String) {
    // A run that refuses its flags does not read its input.
    _ = child.stdin.take().expect("the input is piped").write_all(input.as_bytes());
    let output = child.wait_with_output().expect("ods-opt ends");
    let text = |bytes| String::from_utf8(bytes).expect("ods-opt writes text");
    (output.status.code().expect("ods-opt exits"), text(output.stdout), text(output.stderr))
}

pub fn succeed(flags: &[&str], input: &str) -> String {
    let (status, stdout, stderr) = finish(start(flags), input);
    assert_eq!(status, 0, "{stderr}");
    stdout + &stderr
}

pub fn fail(flags: &[&str], input: &str) -> String {
    let (status, stdout, stderr) = finish(start(flags), input);
    assert_eq!(status, 1, "{stderr}");
    stdout + &stderr
}

fn flags_come_from_files() {
    let folder = tempfile::tempdir().unwrap();
    let [outer, inner] = ["outer", "inner"].map(|name| folder.path().join(name));
    let at_outer = format!("@{}", outer.display());
    fs::write(&outer, format!("\u{feff}--split-input-file=CUT\r\n'@{}'\r\n", inner.display()))
        .unwrap();
    fs::write(&inner, "--output-split-marker 'a b'").unwrap();
    let text = format!("{FUNCTION}CUT\n{FUNCTION}");
    assert_eq!(succeed(&[&at_outer, "--", "-"], &text), format!("{PRINTED}a b\n{PRINTED}"));
    fs::write(&inner, format!("'{at_outer}'")).unwrap();
    assert!(fail(&[&at_outer], "").contains("name itself?"));
}

fn pipelines_are_shown() {
    let bufferize = "--one-shot-bufferize={bufferize-function-boundaries=True allow-unknown-ops}";
    expect![[r#"
        module {
        }

        Pass Manager with 2 passes:
        builtin.module(
          cse,
          one-shot-bufferize{bufferize-function-boundaries=True allow-unknown-ops}
        )

    "#]]
    .assert_eq(&succeed(&["--dump-pass-pipeline", "--cse", bufferize], ""));
    let shown = succeed(&["--dump-pass-pipeline", "-p", "any(func.func(cse,cse))"], "");
    assert!(shown.ends_with("any(\n  func.func(\n    cse,\n    cse\n  )\n)\n\n"), "{shown}");
    let list = succeed(&["--list-passes"], "");
    assert!(
        list.contains("--cse ") && list.contains("allow-unknown-ops") && !list.contains("--help")
    );
}

fn errors_quote_their_line() {
    expect![[r#"
        <stdin>:1:14: error: invalid SSA name
        func.func @f(%é: i32)
                     ^
    "#]]
    .assert_eq(&fail(&[], "func.func @f(%é: i32)"));
    expect![[r#"
        <stdin>:2:27: error: redefinition of symbol named 'f'
        func.func private @"é"() func.func private @f()
                                 ^
        <stdin>:1:1: note: see existing symbol definition here
        func.func private @f()
        ^
    "#]]
    .assert_eq(&fail(&[], &format!("{FUNCTION}func.func private @\"é\"() {FUNCTION}")));
}

fn long_lines_are_trimmed() {
    let padding = "i32, ".repeat(10_000);
    let error = fail(&[], &format!("func.func private @f({padding}?, {padding}i32)"));
    assert!(error.starts_with("<stdin>:1:500") && error.len() < 500, "{error}");
    let lines: Vec<&str> = error.lines().collect();
    assert!(lines[1].starts_with("...") && lines[1].ends_with("..."), "{error}");
}

fn bad_flags_are_refused() {
    let flags: &[&[&str]] = &[
        &["--sce"],
        &["-o"],
        &["a.mlir", "b.mlir"],
        &["--verify-each=maybe"],
        &["--verify-diagnostics=some"],
        &["--emit-bytecode-version=1"],
        &["--emit-bytecode", "--emit-bytecode-version=7"],
        &["--mlir-elide-elementsattrs-if-larger=-1"],
        &["--", "--help"],
        &["--cse=depth=2"],
        &["--pass-pipeline=cse"],
        &["--pass-pipeline=builtin.module(sce)"],
        &["--pass-pipeline=builtin.module(func.func(cse)"],
        &["--pass-pipeline=func.func(cse)"],
        &["--pass-pipeline=builtin.module(cse)", "--cse"],
    ];
    expect![[r#"
        ods-opt: error: unknown flag 'sce'; '--help' lists the flags and passes
        ods-opt: error: flag 'o' needs a value
        ods-opt: error: more than one input file: 'b.mlir'
        ods-opt: error: flag 'verify-each' takes 'true' or 'false', not 'maybe'
        ods-opt: error: flag 'verify-diagnostics' takes 'all' or 'only-expected', not 'some'
        ods-opt: error: '--emit-bytecode-version' needs '--emit-bytecode'
        ods-opt: error: bytecode has the versions 0 to 6, not 7
        ods-opt: error: flag 'mlir-elide-elementsattrs-if-larger' takes a number, not '-1'
        ods-opt: error: cannot read '--help': No such file or directory (os error 2)
        ods-opt: error: pass 'cse' has no option 'depth'
        ods-opt: error: expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module(...)'
        ods-opt: error: 'sce' does not refer to a registered pass
        ods-opt: error: missing `)` in 'builtin.module(func.func(cse)'
        <stdin>:0:0: error: can't run 'func.func' pass manager on 'builtin.module' op
        ods-opt: error: '--pass-pipeline' cannot be used together with passes as flags
    "#]].assert_eq(
        &flags
            .iter()
            .map(|flags| fail(flags, FUNCTION))
            .collect::<String>(),
    );
    assert!(fail(&["no-such-file.mlir"], "").contains("cannot read 'no-such-file.mlir'"));
}

fn output_is_replaced_only_on_success() {
    let folder = tempfile::tempdir().expect("a folder can be made");
    let path = folder.path().join("out.mlir");
    let flags = ["-split-input-file", "-o", path.to_str().expect("the path is text")];
    fs::write(&path, "earlier").expect("the folder is writable");
    fail(&flags, &format!("{FUNCTION}// -----\nnot ( valid"));
    assert_eq!(fs::read_to_string(&path).expect("the file stays"), "earlier");
    assert_eq!(succeed(&flags, FUNCTION), "");
    assert_eq!(fs::read_to_string(&path).expect("the file is written"), PRINTED);
    assert_eq!(fs::read_dir(folder.path()).expect("the folder stays").count(), 1);
}

fn other_encodings_are_refused() {
    let file = tempfile::NamedTempFile::new().expect("a file can be made");
    fs::write(&file, b"module {}\n// caf\xE9").expect("the file is writable");
    let error = fail(&[file.path().to_str().expect("the path is text")], "");
    assert!(error.ends_with(":2:7: the text is not UTF-8\n"), "{error}");
}

fn closed_pipe_is_quiet() {
    let mut child = start(&[]);
    drop(child.stdout.take());
    assert_eq!(finish(child, FUNCTION), (0, String::new(), String::new()));
}

fn saved_variants_read_alike() {
    for variant in [
        FUNCTION.replace('\n', "\r\n"),
        format!("\u{feff}{FUNCTION}"),
        FUNCTION.trim_end().replace(' ', "\t"),
    ] {
        assert_eq!(succeed(&["-"], &variant), PRINTED);
    }
    let split = format!("{FUNCTION}// -----\n{FUNCTION}").replace('\n', "\r\n");
    assert_eq!(succeed(&["--split-input-file"], &split), format!("{PRINTED}// -----\n{PRINTED}"));
}

fn split_parts_fail_alone() {
    expect![[r#"
        module {
          func.func private @f()
        }

        // -----
        // -----
        module {
          func.func private @f()
        }

        <stdin>:3:1: error: expected operation name in quotes
        ?
        ^
    "#]]
    .assert_eq(&fail(
        &["--split-input-file"],
        &format!("{FUNCTION}// -----\n?\n// -----\n{FUNCTION}"),
    ));
}

fn unmet_expectations_fail() {
    let input = "// expected-error @+1 {{other words}}\nfunc.func @f()\n\
                 // expected-warning-re {{a{{(}}}}\n// expected-note @sideways {{b}}\n";
    expect![[r#"
        <stdin>:3:4: error: invalid regex: found open group without closing ')'
        // expected-warning-re {{a{{(}}}}
           ^
        <stdin>:4:4: error: '@sideways' is none of @+N, @-N, @above, @below and @unknown
        // expected-note @sideways {{b}}
           ^
        <stdin>:2:1: error: unexpected error: 'func.func' op symbol declaration cannot have public visibility
        func.func @f()
        ^
        <stdin>:1:4: error: expected error "other words" was not produced
        // expected-error @+1 {{other words}}
           ^
    "#]].assert_eq(&fail(&["--verify-diagnostics"], input));
    let elsewhere = "// expected-error @+1 {{public}}\nfunc.func @f() loc(\"other.mlir\":2:1)\n";
    let faults = fail(&["--verify-diagnostics"], elsewhere);
    assert!(faults.starts_with("other.mlir:2:1: error: unexpected error"), "{faults}");
}

fn reports_name_dialects_passes_and_stages() {
    assert!(succeed(&["--show-dialects"], "").contains("builtin,"));
    assert!(succeed(&["-help"], "").contains("--reconcile-unrealized-casts "));
    let report = succeed(&["--cse", "--mlir-timing"], FUNCTION);
    let stages: Vec<&str> =
        report.lines().filter_map(|line| Some(line.split_once("%)")?.1.trim())).collect();
    assert_eq!(stages, ["read", "parse", "verify", "cse", "print", "write", "total"]);
}
