//! What a program gets from the library, with no file on disk.

use std::path::Path;

use ods_gen::{Build, Position, Severity};

const BASE: &str = "include \"mlir/IR/OpBase.td\"\ndef Demo : Dialect { let name = \"demo\"; }\n";

fn build(ops: &str) -> Build {
    let mut build = Build::new();
    build
        .source("defs/Base.td", BASE)
        .source("ops/Ops.td", format!("include \"../defs/Base.td\"\r\n{ops}"));
    build.file("./ops/Ops.td");
    build
}

#[test]
fn errors_are_data() {
    let ops = "/* é */ def A : Op<Demo, \"a\"> { let arguments = (ins I32:$x, I32:$x); }";
    let error = build(ops).load().err().unwrap();
    let [only] = error.diagnostics() else { panic!("{error}") };
    assert_eq!(only.severity, Severity::Error);
    assert_eq!(only.message, "`demo.a` already has an operand called `x`");
    let place = only.location.as_ref().unwrap();
    assert_eq!(place.path, Path::new("./ops/Ops.td"));
    assert_eq!(
        (place.start, place.end),
        (Position { line: 2, column: 66 }, Position { line: 2, column: 68 })
    );
    assert_eq!(only.notes[0].location.start, Position { line: 2, column: 58 });
    assert_eq!(only.to_string(), error.to_string());
}

#[test]
fn warnings_are_data() {
    let definitions = build("def A : Op<Demo, \"a\">;\ndef B : Op<Demo, \"a\">;").load().unwrap();
    let [only] = definitions.diagnostics() else { panic!("{:?}", definitions.warnings()) };
    assert_eq!((only.severity, only.location.as_ref().unwrap().start.line), (Severity::Warning, 3));
    assert_eq!(definitions.warnings(), [only.to_string()]);
    assert!(definitions.files().is_empty());
}

#[test]
fn shared_pieces_are_named_for_their_shape() {
    let ops = r#"foreach name = ["Get", "Put"] in def name # Op : Op<Demo, name> {
        let arguments = (ins I32:$key, I32:$slot, UnitAttr:$wait);
        let assemblyFormat = "$key `,` $slot attr-dict";
    }"#;
    let rust = build(ops).load().unwrap().modules().next().unwrap().rust();
    for expected in [
        "pub fn build(key: Value, slot: Value) -> PutOpBuilder {",
        "pub type PutOpBuilder = WaitBuilder<PutOp>;",
        "pub type GetOpOperands<T> = KeySlotOperands<T>;",
        "const I32_BINARY_OP: rt::OpInfo",
        "parse: Some(parse_two_operands),",
    ] {
        assert!(rust.contains(expected), "no `{expected}` in\n{rust}");
    }
}

fn rust(ops: &str) -> String {
    build(ops).load().unwrap().modules().next().unwrap().rust()
}

#[test]
fn the_docs_of_an_op_say_what_its_definition_does() {
    let code = rust(
        r#"include "mlir/IR/PatternBase.td"
        def Demo_PourOp : Op<Demo, "pour", [AllTypesMatch<["from", "to"]>]> {
          let arguments = (ins Arg<I32, "the jug">:$from, OptionalAttr<StrAttr>:$note);
          let results = (outs I32:$to);
          let assemblyFormat = "$from attr-dict";
        }
        def Skip : Pat<(Demo_PourOp $x, $_), (replaceWithValue $x)>;"#,
    );
    for line in [
        "Syntax: `$from attr-dict`",
        "Traits: `AllTypesMatch`",
        "| `from` | operand | 32-bit signless integer | the jug |",
        "It is verified that all of {from, to} have same type.",
        "It is rewritten by [`rewrite_skip`](fn@rewrite_skip).",
        "The operand `from`: the jug (32-bit signless integer).",
        "Sets the attribute `note`; `None` removes it.",
    ] {
        assert!(code.contains(&format!("/// {line}\n")), "no `{line}` in:\n{code}");
    }
}

#[test]
fn a_long_condition_of_several_constraints_is_written_once() {
    let code = rust(
        r#"def Narrow : AnyTypeOf<!foreach(width, !range(101, 121), I<width>)>;
        def Demo_MixOp : Op<Demo, "mix"> {
          let arguments = (ins TensorOf<[Narrow]>:$a, MemRefOf<[Narrow]>:$b);
        }"#,
    );
    let count = |text| code.matches(text).count();
    assert_eq!(
        (count("Some(110)"), count("fn is_part_of_"), count("is_part_of_")),
        (1, 1, 3),
        "{code}"
    );
}
