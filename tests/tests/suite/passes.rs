//! Declared passes, through a driver.

use expect_test::expect;
use ods_runtime::driver::{Driver, Streams};
use ods_tests::chores::PASSES;

/// All that the driver prints for `input`.
fn run(flags: &[&str], input: &str) -> String {
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let streams =
        Streams { stdin: &mut input.as_bytes(), stdout: &mut stdout, stderr: &mut stderr };
    let driver = Driver::new().dialects(ods_defs::register_all).passes(PASSES);
    driver.run(["opt"].iter().chain(flags), streams);
    String::from_utf8([stdout, stderr].concat()).unwrap().replace("\\22", "'")
}

#[test]
fn options_start_at_their_defaults() {
    expect![[r#"
        module attributes {chores.options = "Describe { quiet: false, tidy: true, max_depth: 4294967295, offset: -4, ratio: 0.25, title: 'a title', limit: None, pace: Fast, order: Up, sizes: [], type_: [] }"} {
        }

    "#]].assert_eq(&run(&["--describe"], ""));
}

#[test]
fn options_are_read_as_their_types() {
    let flag = "--describe=quiet tidy=false max-depth=3 offset=7 ratio=0.5 title={a b} limit=-2 \
                pace=slow order=down sizes=1,2 types=i1,{a,b}";
    expect![[r#"
        module attributes {chores.options = "Describe { quiet: true, tidy: false, max_depth: 3, offset: 7, ratio: 0.5, title: 'a b', limit: Some(-2), pace: Slow, order: Down, sizes: [1, 2], type_: ['i1', 'a,b'] }"} {
        }

    "#]].assert_eq(&run(&[flag], ""));
}

#[test]
fn wrong_options_are_refused() {
    let options = ["depth=1", "max-depth=-1", "order=left", "sizes=1,x", "ratio=2"];
    let errors = options.map(|option| run(&[&format!("--describe={option}")], ""));
    expect![[r#"
        opt: error: pass 'describe' has no option 'depth'
        opt: error: invalid value '-1' for option 'max-depth' of pass 'describe': invalid digit found in string
        opt: error: invalid value 'left' for option 'order' of pass 'describe': 'left' is not one of: down, up
        opt: error: invalid value 'x' for option 'sizes' of pass 'describe': invalid digit found in string
        opt: error: 'ratio' must be at most 1
    "#]].assert_eq(&errors.concat());
}

#[test]
fn a_pass_on_an_interface_finds_its_ops() {
    let input = "func.func @f() { return }\nmemref.global @g : memref<1xi8>";
    let nested = "--pass-pipeline=builtin.module(func.func(count-ops))";
    let output = run(&["--count-ops"], input);
    assert_eq!(output, run(&[nested], input));
    assert!(output.contains("func.func @f() attributes {chores.ops = 2 : i64}"), "{output}");
    assert_eq!(output.matches("chores.ops").count(), 1);
}

#[test]
fn help_gives_cases_and_defaults() {
    let help = run(&["--help"], "");
    let line = help.lines().find(|line| line.trim_start().starts_with("order ")).unwrap();
    assert!(line.ends_with("Which way to go [down, up] (default: up)"), "{line}");
}
