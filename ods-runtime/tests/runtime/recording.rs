//! The IR's record of its changes, and what both drivers make of it.

use std::cell::RefCell;

use expect_test::expect;
use ods_runtime::OpName;
use ods_runtime::prelude::*;
use ods_runtime::rewrite::{
    Conversion, Failure, Legality, NoMatch, Pattern, Patterns, Rewrite, Trace, require,
};

use crate::demo::{AddOp, body_text, read};
use crate::mutation::{FUNCTION, describe, mutate};

#[test]
fn any_changes_can_be_undone_from_any_checkpoint() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let (mut ir, module) = read(FUNCTION);
        let function = module.region(&ir, 0).ops(&ir).next().unwrap();
        ir.record(|ir, _| {
            let mut moments = Vec::new();
            for _ in 0..12 {
                moments.push((ir.checkpoint(), describe(function, ir, false)));
                mutate(function, ir, &mut rng);
            }
            for (checkpoint, description) in moments.into_iter().rev() {
                ir.roll_back(checkpoint);
                assert_eq!(describe(function, ir, false), description);
            }
        });
        ods_runtime::verify(&ir, module).unwrap();
    }
}

const CHAIN: &str = r#"
    %a = "low.source"() : () -> i32
    "demo.early"(%a) : (i32) -> ()
    %sum = "demo.add"(%a, %a) : (i32, i32) -> i32
    "low.sink"(%sum) : (i32) -> ()"#;

/// Knows no driver: it marks the op before `sum`, and bypasses `sum`.
fn bypass(sum: AddOp, builder: &mut Builder<'_>) -> Rewrite {
    let (earlier, input) = (sum.previous_op(builder).ok_or(NoMatch)?, sum.operand(builder, 0));
    builder.set_attr(earlier, "marked", Attr::UNIT);
    builder.replace_op(sum, &[input]);
    Ok(())
}

fn build(builder: &mut Builder<'_>, name: &str) -> Result<Op> {
    builder.create(OpState::new(OpName::new(builder, name)?, builder.location()))
}

fn without_sums<'a>() -> Conversion<'a, impl Fn(Type, &Context) -> Option<Type>> {
    Conversion::new(
        |ty, _: &Context| Some(ty),
        |op, ir, _| match op.name(ir) {
            "demo.add" | "low.refused" | "low.halfway" => Legality::Illegal,
            _ => Legality::Legal,
        },
    )
}

#[test]
fn one_pattern_serves_both_drivers() {
    let (mut ir, module) = read(CHAIN);
    without_sums().push(Pattern::new("bypass", bypass)).apply(&mut ir, module).unwrap();
    let converted = body_text(module, &ir);
    assert!(converted.contains("{marked}") && !converted.contains("demo.add"));

    let (mut ir, module) = read(CHAIN);
    Patterns::new().push(Pattern::new("bypass", bypass)).apply_greedily(&mut ir, module).unwrap();
    assert_eq!(body_text(module, &ir), converted);
}

#[test]
fn a_helper_is_undone_when_its_pattern_fails() {
    let (mut ir, module) = read(CHAIN);
    let before = body_text(module, &ir);
    let mut conversion = without_sums();
    conversion.add(|sum: AddOp, _, rewriter| {
        bypass(sum, rewriter)?;
        Err(NoMatch)
    });
    conversion.add(|sum: AddOp, _, rewriter| {
        assert_eq!(body_text(module, rewriter), before, "the first pattern left no trace");
        rewriter.replace_op(sum, &[sum.operand(rewriter, 1)]);
        Ok(())
    });
    conversion.apply(&mut ir, module).unwrap();
    assert!(!body_text(module, &ir).contains("marked"));

    let (mut ir, module) = read(CHAIN);
    let mut patterns = Patterns::new();
    patterns.add(|sum: AddOp, builder| bypass(sum, builder).and(Err(NoMatch)));
    assert!(!patterns.apply_greedily(&mut ir, module).unwrap());
    assert_eq!(body_text(module, &ir), before);
}

#[test]
fn the_op_that_a_helper_changes_gets_another_turn_in_the_same_sweep() {
    let (mut ir, module) = read(CHAIN);
    let turns = RefCell::new(Vec::new());
    let mut patterns = Patterns::new();
    patterns.add(bypass).add_for_any(|op, builder| {
        turns.borrow_mut().push(op.name(builder).to_owned());
        Err(NoMatch)
    });
    patterns.apply_greedily(&mut ir, module).unwrap();
    let first_sweep = ["low.source", "demo.early", "low.sink", "demo.early", "low.source"];
    assert_eq!(turns.borrow()[..5], first_sweep);
}

#[test]
fn patterns_are_tried_by_benefit_and_traced() {
    let (mut ir, module) = read(CHAIN);
    let picky = |op: Op, builder: &mut Builder<'_>| {
        require(op.is::<AddOp>(builder))?;
        Err(Failure::because("the sum is too plain"))
    };
    let patterns = Patterns::from_iter([
        Pattern::new("Never", |_: AddOp, _| unreachable!("a better pattern applies")),
        Pattern::new("Bypass", bypass).with_benefit(2),
        Pattern::for_any("Picky", picky).with_benefit(3),
    ]);
    let (outcome, mut trace) =
        ir.with_listener(Trace::default(), |ir| patterns.apply_greedily(ir, module));
    assert!(outcome.unwrap());
    let text = trace.take_text();
    expect![[r#"
        Picky on 'demo.early' at test:3:5
          no match
        Picky on 'demo.add' at test:4:12
          no match: the sum is too plain
        Bypass on 'demo.add' at test:4:12
          modified 'demo.early'
          modified 'low.sink'
          erased 'demo.add'
    "#]]
    .assert_eq(&text.split_inclusive('\n').skip(2).take(8).collect::<String>());
}

#[test]
fn a_failed_conversion_names_its_patterns_and_what_they_built() {
    let (mut ir, module) = read(CHAIN);
    let mut conversion = without_sums();
    conversion.push(Pattern::new("Shy", |_: AddOp, _| Err(Failure::because("it is odd"))));
    conversion.push(Pattern::new("First", |sum: AddOp, builder| {
        build(builder, "low.halfway")?;
        bypass(sum, builder)
    }));
    conversion.push(Pattern::for_any("Second", |op, builder| {
        require(op.name(builder) == "low.halfway")?;
        build(builder, "low.refused")?;
        builder.erase(op);
        Ok(())
    }));
    expect!["failed to legalize operation 'demo.add' that was explicitly marked illegal; pattern 'First' on 'demo.add' built 'low.halfway', which is not legal; pattern 'Second' on 'low.halfway' built 'low.refused', which is not legal; pattern 'Shy' does not apply to 'demo.add': it is odd"]
        .assert_eq(conversion.apply(&mut ir, module).unwrap_err().message());
}

#[test]
fn a_pattern_may_run_a_driver_of_its_own_and_still_be_undone() {
    let (mut ir, module) = read(&format!("\"demo.loop\"() ({{ {CHAIN} }}) : () -> ()"));
    let before = body_text(module, &ir);
    let mut patterns = Patterns::new();
    patterns.add_for_any(|op, builder| {
        require(op.name(builder) == "demo.loop")?;
        assert!(Patterns::new().add(bypass).apply_greedily(builder, op)?);
        Err(NoMatch)
    });
    patterns.apply_greedily(&mut ir, module).unwrap();
    assert_eq!(body_text(module, &ir), before);
}
