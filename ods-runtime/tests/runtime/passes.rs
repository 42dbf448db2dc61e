//! Passes with options, nested pipelines and verification between passes, through the driver.

use expect_test::expect;
use ods_runtime::driver::{Driver, Streams};
use ods_runtime::pass::{Diagnostic, Pass, PassInfo};
use ods_runtime::prelude::*;

use crate::demo;

/// Remarks on the op that it runs on.
struct Say(String);

impl Pass for Say {
    fn run(&self, root: Op, ir: &mut Ir, diagnostics: &mut Vec<Diagnostic>) -> Result {
        diagnostics.push(Diagnostic::remark(root.error(ir, &self.0)));
        Ok(())
    }
}

const SAY: PassInfo = PassInfo::new("say", "Remarks", |options| {
    let text: String = options.get("text")?.unwrap_or_default();
    Ok(Box::new(Say(format!(
        "{text} {:?} {}",
        options.list::<u8>("list")?,
        options.flag("loud", false)?
    ))))
})
.with_options(&[("text", ""), ("list", ""), ("loud", "")]);

const BREAK: PassInfo = PassInfo::new("break", "Erases the first op", |_| {
    Ok(Box::new(|function: Op, ir: &mut Ir| {
        let first = function.region(ir, 0).ops(ir).next().unwrap();
        ir.erase(first);
        Ok(())
    }))
})
.on("demo.function");

const INPUT: &str = r#""demo.function"() ({
  %0 = "demo.a"() : () -> i1
  "demo.b"(%0) : (i1) -> ()
}) : () -> ()
"builtin.module"() ({}) : () -> ()
"demo.plain"() : () -> ()"#;

const BOTH: PassInfo = PassInfo::pipeline("both", "Merges, then remarks", |_, pipeline| {
    pipeline.add(&ods_runtime::transforms::Cse::INFO, "")?.add(&SAY, "text=merged").map(drop)
});

/// Whether the run succeeded, and the first line of each message and of each dump.
fn run(flags: &[&str], input: &str) -> String {
    let mut stderr = Vec::new();
    let streams =
        Streams { stdin: &mut input.as_bytes(), stdout: &mut std::io::sink(), stderr: &mut stderr };
    let succeeded = Driver::new()
        .dialects(demo::register)
        .passes(&[SAY, BREAK, BOTH])
        .run(["opt"].iter().chain(flags), streams);
    let stderr = String::from_utf8(stderr).unwrap();
    let messages = stderr
        .split_inclusive('\n')
        .filter(|line| line.starts_with(['<', 'o', '/']) || line.contains("(S)"));
    format!("{succeeded}\n{}", messages.collect::<String>())
}

#[test]
fn options_reach_their_pass() {
    expect![[r#"
        true
        <stdin>:0:0: remark: 'builtin.module' op a b [1, 2] true
        <stdin>:0:0: remark: 'builtin.module' op c, d [] false
    "#]]
    .assert_eq(&run(&["--say=text='a b' list=1,2 loud", "-say=text={c, d} loud=0"], INPUT));
    expect![[r#"
        false
        opt: error: invalid value '300' for option 'list' of pass 'say': number too large to fit in target type
    "#]].assert_eq(&run(&["--say=list=1,300"], INPUT));
}

#[test]
fn pipelines_nest_by_name_or_on_every_isolated_op() {
    let pipeline =
        "builtin.module(demo.function(say{text=named}), any(say{text=(any)}), say{text=outer})";
    expect![[r#"
        true
        <stdin>:1:1: remark: 'demo.function' op named [] false
        <stdin>:1:1: remark: 'demo.function' op (any) [] false
        <stdin>:5:1: remark: 'builtin.module' op (any) [] false
        <stdin>:0:0: remark: 'builtin.module' op outer [] false
    "#]]
    .assert_eq(&run(&["--pass-pipeline", pipeline], INPUT));
    expect![[r#"
        false
        <stdin>:6:1: error: 'demo.plain' op is not isolated from above, so no pass can run on it
    "#]]
    .assert_eq(&run(&["-p=builtin.module(demo.plain(say))"], INPUT));
    expect![[r#"
        false
        opt: error: pass 'break' runs on 'demo.function', not on 'builtin.module': write 'demo.function(break)'
    "#]].assert_eq(&run(&["-p=builtin.module(break)"], INPUT));
}

#[test]
fn a_pass_that_breaks_the_ir_stops_the_pipeline() {
    expect![[r#"
        false
        <stdin>:3:3: error: 'demo.b' op operand #0 was erased
    "#]]
    .assert_eq(&run(&["--break", "--say"], INPUT));
    expect![[r#"
        true
        <stdin>:0:0: remark: 'builtin.module' op  [] false
    "#]]
    .assert_eq(&run(&["--break", "--say", "--verify-each=false"], INPUT));
}

#[test]
fn remarks_can_be_expected() {
    let input = r#"// expected-remark @below {{op hello}}
        // expected-remark-re @+1 {{op {{[a-z]+}} [7] false}}
        "builtin.module"() ({ "demo.a"() : () -> () }) : () -> ()
        // expected-remark @above {{bye}}"#;
    let passes =
        ["--verify-diagnostics", "--say=text=hello", "--say=text=again list=7", "--say=text=bye"];
    assert_eq!(run(&passes, input), "true\n");
    expect![[r#"
        false
        <stdin>:4:12: error: expected remark "bye" was not produced
    "#]]
    .assert_eq(&run(&passes[..3], input));
}

const TWINS: &str = r#"%a = "demo.constant"() <{value = 1 : i32}> : () -> i32
%b = "demo.constant"() <{value = 1 : i32}> : () -> i32
"demo.use"(%a, %b) : (i32, i32) -> ()"#;

#[test]
fn the_ir_is_printed_around_the_chosen_passes() {
    expect![[r#"
        true
        // -----// IR Dump Before cse //----- //
        // -----// IR Dump After say //----- //
          (S) 1 num-cse'd - Ops that were replaced by an equal one
          (S) 0 num-dce'd - Ops that were unused
        <stdin>:0:0: remark: 'builtin.module' op merged [] false
    "#]]
    .assert_eq(&run(
        &[
            "--both",
            "--mlir-print-ir-before=cse",
            "--mlir-print-ir-after=say",
            "--mlir-pass-statistics",
        ],
        TWINS,
    ));
    expect![[r#"
        true
        // -----// IR Dump Before cse //----- //
        // -----// IR Dump After cse //----- //
        // -----// IR Dump Before cse //----- //
    "#]]
    .assert_eq(&run(
        &["--cse", "--cse", "--mlir-print-ir-before-all", "--mlir-print-ir-after-change"],
        TWINS,
    ));
    expect![[r#"
        false
        // -----// IR Dump After break Failed //----- //
        <stdin>:3:3: error: 'demo.b' op operand #0 was erased
    "#]]
    .assert_eq(&run(&["--cse", "--break", "--mlir-print-ir-after-failure"], INPUT));
    assert!(run(&["--mlir-print-ir-after=csa"], INPUT).contains("'csa' does not refer to"));
}
