//! A generated op whose parser reads an op's name, or hands over to the generic parser.

use expect_test::expect;
use ods_runtime::{Ir, PrintOptions, parse_source};

const INPUTS: &str = "%x, %y = \"demo.inputs\"() : () -> (f32, f32)\n";

/// The ops of `text` as they print, or the error with its place.
fn reprint(text: &str, options: PrintOptions) -> String {
    let mut ir = Ir::new(crate::context());
    let lines = parse_source(&mut ir, "in", text).map(|module| {
        let ops = module.region(&ir, 0).ops(&ir);
        ops.map(|op| op.to_text(&ir, options) + "\n").collect()
    });
    lines.unwrap_or_else(|error| format!("{}: {error}\n", error.location().unwrap().display(&ir)))
}

fn custom(text: &str) -> String {
    reprint(text, PrintOptions::default())
}

#[test]
fn pretty_region_reads_in_all_three_forms() {
    let body = |name| {
        format!(
            r#"({{ ^bb0(%a: f32, %b: f32): %c = "{name}"(%a, %b) : (f32, f32) -> f32 "test.return"(%c) : (f32) -> () }})"#
        )
    };
    let text = format!(
        "{INPUTS}test.pretty_printed_region %y, %x start special.op end : (f32, f32) -> f32
         test.pretty_printed_region %y, %x {} : (f32, f32) -> f32
         \"test.pretty_printed_region\"(%y, %x) {} : (f32, f32) -> f32",
        body("plain.op"),
        body("special.op")
    );
    expect![[r#"
        %0:2 = "demo.inputs"() : () -> (f32, f32)
        %1 = test.pretty_printed_region %0#1, %0#0 start special.op end : (f32, f32) -> f32
        %2 = test.pretty_printed_region %0#1, %0#0 ({
        ^bb0(%arg0: f32, %arg1: f32):
          %4 = "plain.op"(%arg0, %arg1) : (f32, f32) -> f32
          "test.return"(%4) : (f32) -> ()
        }) : (f32, f32) -> f32
        %3 = test.pretty_printed_region %0#1, %0#0 start special.op end : (f32, f32) -> f32
    "#]]
    .assert_eq(&custom(&text));
    let generic = reprint(&text, PrintOptions { generic: true, ..PrintOptions::default() });
    assert_eq!(custom(&generic), custom(&text));
}

#[test]
fn pretty_region_locates_its_body() {
    let op = "test.pretty_printed_region %y, %x start special.op end : (f32, f32) -> f32";
    let text =
        format!("{INPUTS}{op}\n{op} loc(\"given\")\n{op} loc(#later)\n#later = loc(\"below\")");
    expect![[r#"
        %0:2 = "demo.inputs"() : () -> (f32, f32) loc("in":1:10)
        %1 = "test.pretty_printed_region"(%0#1, %0#0) ({
        ^bb0(%arg4: f32 loc("in":2:28), %arg5: f32 loc("in":2:28)):
          %6 = "special.op"(%arg4, %arg5) : (f32, f32) -> f32 loc("in":2:28)
          "test.return"(%6) : (f32) -> () loc("in":2:28)
        }) : (f32, f32) -> f32 loc("in":2:28)
        %2 = "test.pretty_printed_region"(%0#1, %0#0) ({
        ^bb0(%arg2: f32 loc("given"), %arg3: f32 loc("given")):
          %5 = "special.op"(%arg2, %arg3) : (f32, f32) -> f32 loc("given")
          "test.return"(%5) : (f32) -> () loc("given")
        }) : (f32, f32) -> f32 loc("given")
        %3 = "test.pretty_printed_region"(%0#1, %0#0) ({
        ^bb0(%arg0: f32 loc("below"), %arg1: f32 loc("below")):
          %4 = "special.op"(%arg0, %arg1) : (f32, f32) -> f32 loc("below")
          "test.return"(%4) : (f32) -> () loc("below")
        }) : (f32, f32) -> f32 loc("below")
    "#]]
    .assert_eq(&reprint(
        &text,
        PrintOptions { generic: true, debug_info: true, ..PrintOptions::default() },
    ));
}

#[test]
fn invalid_ir_prints_in_generic_form() {
    let mut ir = Ir::new(crate::context());
    let text = format!(
        "{INPUTS}test.pretty_printed_region %y, %x start special.op end : (f32, f32) -> f32"
    );
    let module = parse_source(&mut ir, "in", &text).unwrap();
    let inputs = module.region(&ir, 0).ops(&ir).next().unwrap();
    ir.erase(inputs);
    expect![[r#"
        "builtin.module"() ({
          %0 = "test.pretty_printed_region"(<<UNKNOWN SSA VALUE>>, <<UNKNOWN SSA VALUE>>) ({
          ^bb0(%arg0: f32, %arg1: f32):
            %1 = "special.op"(%arg0, %arg1) : (f32, f32) -> f32
            "test.return"(%1) : (f32) -> ()
          }) : (<<UNKNOWN TYPE>>, <<UNKNOWN TYPE>>) -> f32
        }) : () -> ()"#]]
    .assert_eq(&module.display(&ir));
}

#[test]
fn the_fallback_keeps_the_generic_checks() {
    let faults = ["%x, %y ({}) : (f32) -> f32", "%x [^next] : (f32) -> f32", "%x start 4 end"];
    let errors = faults.map(|fault| custom(&format!("{INPUTS}test.pretty_printed_region {fault}")));
    expect![[r#"
        loc("in":2:42): expected 2 operand types but had 1
        loc("in":2:31): successors in non-terminator
        loc("in":2:37): expected bare identifier or keyword
    "#]]
    .assert_eq(&errors.concat());
}
