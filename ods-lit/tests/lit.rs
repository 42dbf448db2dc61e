//! A suite passes the cases that hold, and says why the others do not.

use std::fs;

use ods_lit::{Outcome, Output, Suite, file_check};

const INPUT: &str = "func @f(%a: i32) {\n  %0 = add %a, %a\n  %1 = mul   %0, %a\n\n}\nfunc @g() {\n  ret [[1]]\n}\n";

#[test]
fn directives_match_as_in_file_check() {
    // `;` starts another line. FileCheck itself gives the same verdicts.
    for (checks, complaint) in [
        (
            ": @f([[A:%.+]]: i32);-NEXT: [[B:%[0-9]+]] = add [[A]];-NEXT: mul [[B]], [[A]];-EMPTY:",
            "",
        ),
        (": add [[X:%[a-z0-9]+]], [[X]]", ""),
        (": mul [[X:%[a-z0-9]+]], [[X]]", "is not found"),
        (": %a{{[[:space:]]+}}%1 = mul", ""),
        (": %a{{.*}}%1 = mul", "is not found"),
        (": func @{{[g-z]}}(;-NEXT: {{^}} ret", ""),
        (": mul;: add", "c:2: error: `CHECK: add` is not found\n    3 |  %1 = mul %0, %a"),
        (": @f;-NEXT: mul", "is not on the next line"),
        (": @f;-SAME: {{[^)]*}}) {{{$}}", ""),
        (": @f;-SAME: add", "is not on the same line"),
        (": add;-EMPTY:", "finds no empty line"),
        ("-DAG: mul;-DAG: add;-NOT: add;: ret", ""),
        ("-DAG: add;-DAG: add", "is not found"),
        (": @f;-NOT: mul;: ret", "is found"),
        (": @g;-NOT: ret", "is found"),
        ("-LABEL: @f;: ret;-LABEL: @g", "is not found"),
        ("-COUNT-4: %a;-NOT: %a", ""),
        ("-COUNT-5: %a", "is not found"),
        ("{LITERAL}: [[1]]", ""),
        (": ret {{\\[\\[}}[[@LINE]]]]", ""),
        (": [[X]]", "uses `X`, which is not defined"),
        (": {{(}}", "bad regular expression"),
        ("-NEXT: add", "has no match before it"),
        (":", "needs a pattern"),
        ("S: add", "no line has `CHECK:`"),
    ] {
        let text: String = checks.split(';').map(|line| format!("// CHECK{line}\n")).collect();
        assert_outcome(file_check("c", &text, INPUT), complaint, checks);
    }
}

fn assert_outcome(outcome: Outcome, complaint: &str, case: &str) {
    match outcome {
        Ok(()) => assert_eq!(complaint, "", "{case}"),
        Err(cause) => {
            assert!(!complaint.is_empty() && cause.contains(complaint), "{case}: {cause}")
        }
    }
}

/// A suite of one case, whose tool drops comments, and with `--shout` prints capitals.
fn suite_of(text: &str) -> (tempfile::TempDir, Suite) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("the case.mlir"), text).unwrap();
    let suite = Suite::new(folder.path()).function("opt", |arguments, input| {
        let has = |flag| arguments.iter().any(|argument| argument == flag);
        let file = arguments.iter().find(|argument| !argument.starts_with('-'));
        let text =
            String::from_utf8(file.map_or(input.into(), |file| fs::read(file).unwrap())).unwrap();
        let code: String = text.split_inclusive('\n').filter(|line| !line.contains("//")).collect();
        let stdout = if has("--shout") { code.to_uppercase() } else { code }.into();
        let stderr = if has("--fail") { "no good\n" } else { "" }.into();
        Output { status: Some(has("--fail").into()), stdout, stderr }
    });
    (folder, suite)
}

#[test]
fn run_lines_are_commands_or_flags() {
    for (header, complaint) in [
        ("RUN: opt %s | opt --shout | FileCheck %s\nCHECK: WORD", ""),
        ("RUN: opt --shout < %s > %t && \\\nRUN: FileCheck %s --input-file %t\nCHECK: WORD", ""),
        (
            "RUN: opt %s | FileCheck %s\nCHECK: WORD",
            "the case.mlir:2: error: `CHECK: WORD` is not found",
        ),
        ("RUN: opt %s | FileCheck %s -check-prefixes=A,B -DX=or\nA: w\nB-SAME: [[X]]", ""),
        ("RUN: opt %s | FileCheck %s --match-full-lines\nCHECK: wor", "is not found"),
        ("RUN: opt %s | FileCheck %s --implicit-check-not=d\nCHECK: wo", "is found"),
        ("RUN: opt %s\nRUN: opt %s --fail | FileCheck %s\nCHECK: word", "`opt` fails\nno good"),
        ("RUN: not opt %s --fail 2>&1 | FileCheck %s\nCHECK: no good", ""),
        ("RUN: not opt %s", "succeeds, and should not"),
        ("RUN: not no-such-program", "cannot start no-such-program"),
        ("a case that prints as it is written", ""),
        ("RUN: --shout\nCHECK: WORD", ""),
        ("RUN: --shout\nCHECK: word", "is not found"),
        ("RUN: --fail", "opt --fail\nno good"),
    ] {
        let header: String = header.lines().map(|line| format!("// {line}\r\n")).collect();
        let (_folder, suite) = suite_of(&format!("\u{feff}{header}word\r\n"));
        assert_outcome(suite.check("the case"), complaint, &header);
    }
}

#[test]
fn other_output_must_be_that_of_the_file_beside_the_case() {
    let (folder, suite) = suite_of("// RUN: --shout\nword\n");
    if std::env::var_os("UPDATE_EXPECT").is_none() {
        assert_outcome(suite.check("the case"), "the case.out", "no file");
    }
    fs::write(folder.path().join("the case.out"), "WORD\n").unwrap();
    suite.run();
}

#[test]
#[should_panic = "1 of 1 cases fail\n\n---- the case\n"]
fn a_run_names_the_cases_that_fail() {
    suite_of("// RUN: --fail").1.run();
}
