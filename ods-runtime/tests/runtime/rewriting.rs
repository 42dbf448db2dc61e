//! The greedy driver: patterns, folding, constants and dead code.

use expect_test::expect;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{NoMatch, Pattern, Patterns, require};

use crate::demo::{AddOp, ConstantOp, FunctionOp, body_text, read};

/// A function of `%a: i32` with this body, after `patterns`.
fn rewritten(body: &str, patterns: &Patterns<'_>) -> Result<String> {
    let (mut ir, module) =
        read(&format!("\"demo.function\"() ({{ ^entry(%a: i32):\n{body}\n}}) : () -> ()"));
    patterns.apply_greedily(&mut ir, module)?;
    assert!(!patterns.apply_greedily(&mut ir, module)?, "one call reaches the fixed point");
    Ok(body_text(module, &ir))
}

#[test]
fn folds_merges_constants_and_drops_dead_code() {
    let body = r#"
        %two = "demo.constant"() <{value = 2 : i32}> : () -> i32
        %minus = "demo.constant"() <{value = -2 : i32}> : () -> i32
        %zero = "demo.add"(%two, %minus) : (i32, i32) -> i32
        %same = "demo.add"(%zero, %a) : (i32, i32) -> i32
        %once = "demo.negate"(%same) : (i32) -> i32
        %twice = "demo.negate"(%once) : (i32) -> i32
        "demo.loop"() ({
          %four = "demo.constant"() <{value = 4 : i32}> : () -> i32
          "demo.use"(%four) : (i32) -> ()
        }) : () -> ()
        %sum = "demo.add"(%two, %two) : (i32, i32) -> i32
        "demo.return"(%twice, %sum) : (i32, i32) -> ()
      ^unreachable:
        %ring = "demo.negate"(%ring) : (i32) -> i32
        "demo.return"(%ring) : (i32) -> ()"#;
    expect![[r#"
        "demo.function"() ({
        ^bb0(%arg0: i32):
          %0 = "demo.constant"() <{value = 4 : i32}> : () -> i32
          "demo.loop"() ({
            "demo.use"(%0) : (i32) -> ()
          }) : () -> ()
          "demo.return"(%arg0, %0) : (i32, i32) -> ()
        }) : () -> ()
    "#]]
    .assert_eq(&rewritten(body, &Patterns::new()).unwrap());
}

#[test]
fn an_involution_that_changes_the_type_stays() {
    let body = r#"
        %wide = "demo.negate"(%a) : (i32) -> i64
        %wider = "demo.negate"(%wide) : (i64) -> i128
        "demo.return"(%wider) : (i128) -> ()"#;
    assert_eq!(rewritten(body, &Patterns::new()).unwrap().matches("demo.negate").count(), 2);
}

#[test]
fn patterns_feed_each_other_and_a_failed_one_leaves_nothing() {
    let mut patterns = Patterns::new();
    patterns.add(|op: AddOp, rewriter| {
        FunctionOp::build_generic(&[], &[], &[]).insert(rewriter)?;
        op.attr(rewriter, "never").ok_or(NoMatch).map(drop)
    });
    // (x + c) + d becomes x + (c + d).
    patterns.add(|op: AddOp, rewriter| {
        let inner: AddOp = op.operand(rewriter, 0).defined_by(rewriter).ok_or(NoMatch)?;
        let constants = [inner.operand(rewriter, 1), op.operand(rewriter, 1)];
        require(constants.iter().all(|value| value.defined_by::<ConstantOp>(rewriter).is_some()))?;
        let sum = AddOp::build_generic(&[Type::I32], &constants, &[]).value(rewriter)?;
        let operands = [inner.operand(rewriter, 0), sum];
        rewriter.modify(op, |ir| ir.set_operands(*op, &operands));
        Ok(())
    });
    let mut body = String::from(
        "%one = \"demo.constant\"() <{value = 1 : i32}> : () -> i32\n%0 = \"demo.add\"(%one, %a) : (i32, i32) -> i32\n",
    );
    for index in 1..3000 {
        body += &format!("%{index} = \"demo.add\"(%{}, %one) : (i32, i32) -> i32\n", index - 1);
    }
    body += "\"demo.return\"(%2999) : (i32) -> ()";
    expect![[r#"
        "demo.function"() ({
        ^bb0(%arg0: i32):
          %0 = "demo.constant"() <{value = 3000 : i32}> : () -> i32
          %1 = "demo.add"(%arg0, %0) : (i32, i32) -> i32
          "demo.return"(%1) : (i32) -> ()
        }) : () -> ()
    "#]]
    .assert_eq(&rewritten(&body, &patterns).unwrap());
}

#[test]
fn patterns_that_never_rest_and_errors_stop_the_driver() {
    let body = "\"demo.return\"(%a) : (i32) -> ()";
    let mut restless = Patterns::new();
    restless
        .push(Pattern::for_any("Fidget", |op, builder| require(op.name(builder) == "demo.return")));
    expect!["'demo.return' op still changes after 3000 rewrites; these patterns keep applying: 'Fidget' on 'demo.return'"]
        .assert_eq(rewritten(body, &restless).unwrap_err().message());
    let mut failing = Patterns::new();
    failing.add_for_any(|_, _| Err(Error::new("out of luck").into()));
    assert_eq!(rewritten(body, &failing).unwrap_err().message(), "out of luck");
}

#[test]
fn an_op_with_many_results_waits_for_its_users() {
    const COUNT: usize = 2000;
    let types = vec!["i32"; COUNT].join(", ");
    let users: String =
        (0..COUNT).map(|index| format!("\"demo.negate\"(%all#{index}) : (i32) -> i32\n")).collect();
    let text = format!("%all:{COUNT} = \"demo.source\"() : () -> ({types})\n{users}");
    let (mut ir, module) = read(&text);
    let turns = std::cell::Cell::new(0);
    let mut patterns = Patterns::new();
    patterns.add_for_any(|_, _| {
        turns.set(turns.get() + 1);
        Err(NoMatch)
    });
    patterns.apply_greedily(&mut ir, module).unwrap();
    assert_eq!(module.walk(&ir).count(), 2);
    assert_eq!(turns.get(), 3, "twice in the first sweep, and once in the last");
}
