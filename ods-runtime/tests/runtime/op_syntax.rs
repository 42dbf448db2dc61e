//! Hand-written op syntax: handing over to the generic parser, names, and the limit on nesting.

use expect_test::expect;
use ods_runtime::prelude::*;
use ods_runtime::{
    AttrConstraint, AttrSlot, Constraint, Delimiter, DialectInfo, FunctionType, MAX_NESTING,
    OpInfo, OpName, Parsed, PrintOptions, RegionGroup, RegionStyle, SourceText, SuccessorGroup,
    parse_source,
};

use crate::demo::{self, ONE_REGION, loose};

static TEST: DialectInfo =
    DialectInfo { name: "test", ops: &[&PART, &ISOLATED, &NAMED, &SHY], ..DialectInfo::EMPTY };
/// A keyword says which part of the generic form comes first, in a syntax of its own.
static PART: OpInfo = OpInfo {
    attributes: &[AttrSlot::optional("own", &AttrConstraint::ANY)],
    regions: &[RegionGroup::variadic("", &Constraint::ANY)],
    successors: &[SuccessorGroup::variadic("", &Constraint::ANY)],
    traits: Traits::of(&[Traits::TERMINATOR, Traits::NO_TERMINATOR]),
    parse: Some(|parser, state| {
        let nothing = Parsed::default();
        let parsed = match parser.keyword()? {
            "operands" => {
                Parsed { operands: Some(&parser.delimited_operands(Delimiter::Angle)?), ..nothing }
            }
            "successor" => Parsed { successors: Some(&[parser.successor()?]), ..nothing },
            "properties" => Parsed { properties: Some(&parser.dictionary_entries()?), ..nothing },
            "region" => Parsed { regions: Some(&[parser.region(&[])?]), ..nothing },
            "attributes" => Parsed { attributes: Some(&parser.dictionary_entries()?), ..nothing },
            _ => Parsed {
                function_type: Some(
                    parser.enclosed(Delimiter::Angle, |p| p.ty_as::<FunctionType>())?,
                ),
                ..nothing
            },
        };
        parser.generic_after_name(state, parsed)
    }),
    ..loose("test.part")
};

/// `%a { .. }`, where the body knows its argument by the name of the operand.
static ISOLATED: OpInfo = OpInfo {
    regions: ONE_REGION,
    traits: Traits::of(&[Traits::ISOLATED_FROM_ABOVE, Traits::NO_TERMINATOR]),
    default_dialect: "test",
    parse: Some(|parser, state| {
        let argument = parser.argument_of(Type::I32)?;
        state.operands.push(parser.resolve(argument.name, argument.ty)?);
        parser.isolated_region(&[argument]).map(|body| state.regions.push(body))
    }),
    print: Some(|op, printer| {
        let ir = printer.ir();
        printer.delimited(" ", " ", op.operands(ir).iter().copied(), OpPrinter::operand);
        printer.shadow_arguments(op.region(ir, 0), op.operands(ir));
        printer.region(op.region(ir, 0), RegionStyle::BODY);
    }),
    ..loose("test.isolated")
};

/// The strings in `names` name its results, and those in `arguments` the arguments of its body.
static NAMED: OpInfo = OpInfo {
    regions: &[RegionGroup::variadic("", &Constraint::ANY)],
    traits: Traits::NO_TERMINATOR,
    result_names: Some(|op, ir, name| suggest(op.attr(ir, "names"), op.results(ir), ir, name)),
    argument_names: Some(|op, ir, name| {
        suggest(op.attr(ir, "arguments"), op.region(ir, 0).arguments(ir), ir, name)
    }),
    ..loose("test.named")
};

fn suggest(names: Option<Attr>, values: &[Value], ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    let names = names.and_then(|names| names.as_array(ir)).unwrap_or_default();
    for (&value, text) in values.iter().zip(names) {
        text.as_str(ir).into_iter().for_each(|text| name(value, text));
    }
}

/// Its printer gives up after it has printed the region.
static SHY: OpInfo = OpInfo {
    regions: ONE_REGION,
    traits: Traits::NO_TERMINATOR,
    print: Some(|op, printer| {
        printer.region(op.region(printer.ir(), 0), RegionStyle::BODY);
        printer.use_generic_form();
    }),
    ..loose("test.shy")
};

fn new_ir() -> Ir {
    let mut context = Context::new();
    demo::register(&mut context);
    context.register(&TEST);
    Ir::new(context)
}

/// The ops of `text` as they print, or the error with its place.
fn reprint(text: &str, options: PrintOptions) -> String {
    let mut ir = new_ir();
    match parse_source(&mut ir, "in", text) {
        Ok(module) => {
            module.region(&ir, 0).ops(&ir).map(|op| op.to_text(&ir, options) + "\n").collect()
        }
        Err(error) => format!("{}: {error}\n", error.location().unwrap().display(&ir)),
    }
}

fn custom(text: &str) -> String {
    reprint(text, PrintOptions::default())
}

const INPUTS: &str = "%x, %y = \"demo.inputs\"() : () -> (f32, f32)\n";

#[test]
fn each_part_can_be_parsed_beforehand() {
    let text = format!(
        r#"{INPUTS}"demo.body"() ({{
          test.part operands <%x, %y> [^b1] <{{own = 1}}> {{other}} : (f32, f32) -> ()
        ^b1: test.part successor ^b2 (%x) : (f32) -> ()
        ^b2: test.part properties {{own = 2}} () {{other}} : () -> ()
        ^b3: test.part region {{ "demo.inner"() : () -> () }} () : () -> ()
        ^b4: test.part attributes {{own = 3, other}} () : () -> ()
        ^b5: test.part type <(f32) -> i1> (%y) [^b1]
        }}) : () -> ()"#
    );
    expect![[r#"
        %0:2 = "demo.inputs"() : () -> (f32, f32)
        "demo.body"() ({
          "test.part"(%0#0, %0#1)[^bb1] <{own = 1 : i64}> {other} : (f32, f32) -> ()
        ^bb1:  // 2 preds: ^bb0, ^bb5
          "test.part"(%0#0)[^bb2] : (f32) -> ()
        ^bb2:  // pred: ^bb1
          "test.part"() <{own = 2 : i64}> {other} : () -> ()
        ^bb3:  // no predecessors
          "test.part"() ({
            "demo.inner"() : () -> ()
          }) : () -> ()
        ^bb4:  // no predecessors
          "test.part"() <{own = 3 : i64}> {other} : () -> ()
        ^bb5:  // no predecessors
          %1 = "test.part"(%0#1)[^bb1] : (f32) -> i1
        }) : () -> ()
    "#]]
    .assert_eq(&custom(&text));
}

#[test]
fn handing_over_keeps_the_generic_checks() {
    let faults =
        ["test.part operands <%x, %y> : (f32) -> ()", "test.part type <(f32, f32) -> ()> (%x)"];
    expect![[r#"
        loc("in":2:31): expected 2 operand types but had 1
        loc("in":2:1): expected 1 operand type but had 2
    "#]]
    .assert_eq(&faults.map(|fault| custom(&format!("{INPUTS}{fault}"))).concat());
}

#[test]
fn isolated_regions_shadow_names_and_have_a_default_dialect() {
    let outer = "%a = \"demo.a\"() : () -> i32\n%b = \"demo.b\"() : () -> i32\n";
    let text = format!(
        "{outer}test.isolated %b {{ %a = \"demo.c\"(%b) : (i32) -> i32 isolated %a {{}} }}"
    );
    let mut ir = new_ir();
    expect![[r#"
        "builtin.module"() ({
          %0 = "demo.a"() : () -> i32
          %1 = "demo.b"() : () -> i32
          test.isolated %1 {
            %2 = "demo.c"(%1) : (i32) -> i32
            isolated %2 {
            }
          }
        }) : () -> ()"#]]
    .assert_eq(&parse_source(&mut ir, "in", &text).unwrap().display(&ir));
    let reaching_out = format!("{outer}test.isolated %b {{ isolated %a {{}} }}");
    expect![[r#"
        loc("in":3:29): use of undeclared SSA value name
    "#]]
    .assert_eq(&custom(&reaching_out));
}

#[test]
fn suggested_names_are_made_distinct_and_readable() {
    let text = r#"
        %0:5 = "test.named"() {names = [unit, "a", unit, "", "1 é"]} : () -> (i1, i1, i1, i1, i1)
        %1:3 = "test.named"(%0#0, %0#1, %0#2, %0#3, %0#4) {names = ["a_0", "a", "arg0"]} : (i1, i1, i1, i1, i1) -> (i1, i1, i1)
        "test.named"() ({ ^bb0(%x: i1, %y: i1, %z: i1): }) {arguments = [unit, "a", "b"]} : () -> ()
        "test.named"() ({ ^bb0(%x: i1): }) {arguments = ["b"]} : () -> ()"#;
    expect![[r#"
        %1, %a:2, %0, %_1_C3A9 = "test.named"() {names = [unit, "a", unit, "", "1 \C3\A9"]} : () -> (i1, i1, i1, i1, i1)
        %a_0, %a_1, %arg0 = "test.named"(%1, %a#0, %a#1, %0, %_1_C3A9) {names = ["a_0", "a", "arg0"]} : (i1, i1, i1, i1, i1) -> (i1, i1, i1)
        "test.named"() ({
        ^bb0(%arg0_3: i1, %a_2: i1, %b: i1):
        }) {arguments = [unit, "a", "b"]} : () -> ()
        "test.named"() ({
        ^bb0(%b: i1):
        }) {arguments = ["b"]} : () -> ()
    "#]].assert_eq(&custom(text));
    assert_eq!(custom(&custom(text)), custom(text));
}

#[test]
fn a_failed_parse_leaves_no_op() {
    let mut ir = new_ir();
    let text =
        format!("{INPUTS}\"demo.outer\"() ({{ \"demo.inner\"(%x, %later) : (f32, i1) -> () ?");
    assert!(SourceText::new("in", &text).parse_module(&mut ir).is_err());
    assert_eq!(ir.ops_created_since(0).count(), 0);
}

fn nested(depth: usize) -> String {
    "\"test.shy\"() ({\n".repeat(depth) + &"}) : () -> ()\n".repeat(depth)
}

#[test]
fn nesting_is_limited_within_the_default_stack() {
    let deepest = MAX_NESTING as usize - 2;
    assert_eq!(custom(&nested(deepest)).matches("test.shy").count(), deepest);
    assert!(custom(&nested(200_000)).contains("nesting is limited"));
}

#[test]
fn ir_that_is_built_too_deep_is_cut_short_in_print() {
    let mut ir = new_ir();
    let name = OpName::new(&ir, "demo.layer").unwrap();
    let mut inner = ir.create(OpState::new(name, Location::UNKNOWN)).unwrap();
    for _ in 0..20_000 {
        let region = ir.create_region();
        let block = ir.ensure_block(region);
        ir.insert(inner, InsertPoint::End(block));
        inner = ir
            .create(OpState { regions: smallvec![region], ..OpState::new(name, Location::UNKNOWN) })
            .unwrap();
    }
    assert!(inner.display(&ir).contains("({...})"));
}
