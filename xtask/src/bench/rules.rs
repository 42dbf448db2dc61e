//! Times rewrite rules: generating them, and applying them with each side's greedy driver.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use super::Bench;
use super::race::{race, race_reported};
use crate::{Result, root, tools};

/// There are this many ops with one operand, and as many with two.
const KINDS: usize = 20;
/// The number of rules for each op with two operands.
const RULES_PER_OP: usize = 10;
/// The ops of one function.
const FUNCTION_SIZE: usize = 1000;

const DEFINITIONS: &str = r#"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Mix_Dialect : Dialect { let name = "mix"; let cppNamespace = "::mix"; }
class Mix_Op<string name, dag given> : Op<Mix_Dialect, name, [Pure, SameOperandsAndResultType]> {
  let arguments = given;
  let results = (outs AnyType:$result);
}
def FusedOp : Mix_Op<"fused", (ins AnyType:$a, AnyType:$b, I32Attr:$n)>;
def Less : Constraint<CPred<"$0.getInt() < $1.getInt()">>;
def OneUse : Constraint<CPred<"$0.hasOneUse()">>;
def Sum : NativeCodeCall<"$_builder.getI32IntegerAttr($0.getInt() + $1.getInt())">;
"#;

/// The forms that the rules of an op take in turn, each with the operands of an op that it matches.
/// `PAIR` and `STEP` stand for two ops, and `%s` is the result of that `STEP` with `n = 0`.
const FORMS: [(&str, &str); 5] = [
    ("(PAIR (STEP $x, $n), $y), (FusedOp $x, $y, $n)", "%s, %in"),
    (r#"(PAIR $x, (STEP $y, ConstantAttr<I32Attr, "0">)), (replaceWithValue $x)"#, "%in, %s"),
    (
        "(PAIR (STEP $x, $n), (STEP $x, $m)), (FusedOp $x, $x, (Sum $n, $m)), [(Less $n, $m)]",
        "%s, %s",
    ),
    (
        "(PAIR (either (STEP:$s $x, $n), $y)), (FusedOp (FusedOp $x, $y, $n), $y, (Sum $n, $n)), [(OneUse $s)]",
        "%in, %s",
    ),
    ("(PAIR I32:$x, (STEP $y, $n)), (FusedOp $y, $x, $n)", "%in, %s"),
];

/// The op with two operands, the op with one and the form of rule `number`.
fn parts(number: usize) -> (usize, usize, (&'static str, &'static str)) {
    let (pair, turn) = (number % KINDS, number / KINDS % RULES_PER_OP);
    (pair, (pair + turn) % KINDS, FORMS[turn % FORMS.len()])
}

fn definitions() -> String {
    let mut text = DEFINITIONS.to_owned();
    for kind in 0..KINDS {
        _ = writeln!(
            text,
            r#"def Step{kind}Op : Mix_Op<"step{kind}", (ins AnyType:$x, I32Attr:$n)>;"#
        );
        _ = writeln!(
            text,
            r#"def Pair{kind}Op : Mix_Op<"pair{kind}", (ins AnyType:$a, AnyType:$b)>;"#
        );
    }
    for (pair, step, (rule, _)) in (0..KINDS * RULES_PER_OP).map(parts) {
        let rule = rule.replace("PAIR", &format!("Pair{pair}Op"));
        _ = writeln!(text, "def : Pat<{}>;", rule.replace("STEP", &format!("Step{step}Op")));
    }
    text
}

/// About `count` ops, in threes: two that a rule is tried on, and one that parts them from the next.
fn program(count: usize) -> String {
    let mut text = String::new();
    for function in 0..count / FUNCTION_SIZE {
        _ = writeln!(text, "func.func @f{function}(%v0: i32) -> i32 {{");
        let threes = FUNCTION_SIZE / 3;
        for at in 0..threes {
            let (pair, step, (_, operands)) = parts(function * threes + at);
            let operands =
                operands.replace("%s", &format!("%s{at}")).replace("%in", &format!("%v{at}"));
            let (n, next) = ("<{n = 0 : i32}>", at + 1);
            _ = writeln!(text, r#"  %s{at} = "mix.step{step}"(%v{at}) {n} : (i32) -> i32"#);
            _ = writeln!(text, r#"  %p{at} = "mix.pair{pair}"({operands}) : (i32, i32) -> i32"#);
            _ = writeln!(text, r#"  %v{next} = "mix.fused"(%p{at}, %v0) {n} : (i32, i32) -> i32"#);
        }
        _ = writeln!(text, "  return %v{threes} : i32\n}}");
    }
    text
}

pub fn rules(bench: &Bench) -> Result {
    bench.write("Mix.td", &definitions())?;
    let include =
        bench.mlir.as_ref().map_or(String::new(), |mlir| mlir.include.display().to_string());
    let tblgen = |action: &str| {
        let (flag, output) = (format!("-gen-{action}"), format!("mix-{action}.inc"));
        bench.theirs("mlir-tblgen", &["Mix.td", "-I", &include, &flag, "-o", &output])
    };
    let generate = || bench.ours("ods-gen", &["Mix.td", "-o", "mix.rs"]);
    let rules = KINDS * RULES_PER_OP;
    race(
        &format!("generate {rules} rules, beside `-gen-rewriters` alone"),
        generate(),
        tblgen("rewriters"),
    )?;
    let actions = ["dialect-decls", "dialect-defs", "op-decls", "op-defs", "rewriters"];
    race(
        &format!("generate {rules} rules and their ops"),
        generate(),
        actions.into_iter().flat_map(tblgen).collect(),
    )?;

    let folder = bench.new_crate("mix", &["Mix.td"])?;
    for (from, to) in
        [("apply_rules.rs", "mix/src/main.rs"), ("apply_rules.cpp", "apply_rules.cpp")]
    {
        bench.write(to, &fs::read_to_string(root().join("tests/bench").join(from))?)?;
    }
    let mut cargo = tools::cargo(&folder, "build --quiet --release --target-dir ../mix-target");
    tools::run(&mut cargo)?;
    let flags = ["-O2", "-DNDEBUG", "apply_rules.cpp", "-o", "apply_rules", "-lMLIR", "-lLLVM"];
    bench.compiler(&flags).iter_mut().try_for_each(tools::run)?;

    for count in [100_000, 1_000_000] {
        bench.write("input.mlir", &program(count))?;
        let apply = |program: &str, output: &str| {
            bench.prepared(Command::new(bench.folder.join(program)), &["input.mlir", output])
        };
        let theirs = bench.mlir.as_ref().map(|_| apply("apply_rules", "theirs.mlir"));
        race_reported(
            &format!("apply {rules} rules to {count} ops"),
            apply("mix-target/release/mix", "ours.mlir"),
            theirs,
        )?;
        let read = |name| fs::read_to_string(bench.folder.join(name));
        if bench.mlir.is_some() && read("ours.mlir")?.trim_end() != read("theirs.mlir")?.trim_end()
        {
            return Err("the rules gave other IR than in MLIR".into());
        }
    }
    Ok(())
}
