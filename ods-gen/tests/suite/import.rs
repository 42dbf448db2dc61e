//! What `--import` adds to a crate, and snippets that are too large to translate.

use super::*;

const GARDEN: &str = r#"include "mlir/IR/OpBase.td"
def Soil : Dialect { let name = "soil"; }
def Soil_Clay : TypeDef<Soil, "Clay"> { let mnemonic = "clay"; }
def Sky : Dialect { let name = "sky"; }
def Garden : Dialect { let name = "garden"; }
def Garden_DigOp : Op<Garden, "dig"> {
  let arguments = (ins Soil_Clay:$ground, DefaultValuedAttr<I32Attr, "usualDepth()">:$depth);
}
"#;

#[test]
fn a_new_crate_gets_the_dialects_whose_types_are_used() {
    let folder = folder_with(&[("Garden.td", GARDEN)]);
    Run::new(&folder, &["new", "garden", "Garden.td", "--import", "--dialect", "garden"]).output();
    let library = fs::read_to_string(folder.path().join("garden/src/lib.rs")).unwrap();
    assert!(library.ends_with("pub mod soil;\npub mod garden;\n"), "{library}");
}

/// A small `arith` where MLIR keeps its dialects, which `Shed.td` includes.
const ARITH: &str = r#"include "mlir/IR/OpBase.td"
def Arith : Dialect { let name = "arith"; }
def Arith_Digit : TypeDef<Arith, "Digit"> { let mnemonic = "digit"; }
"#;

/// The notes and the driver of a new crate for a dialect whose op takes `operand`.
fn new_shed(operand: &str, more_files: &[&str]) -> (String, String) {
    let shed = format!(
        r#"include "mlir/Dialect/Arith.td"
def Shed : Dialect {{ let name = "shed"; }}
def Shed_StoreOp : Op<Shed, "store"> {{ let arguments = (ins {operand}:$tool); }}"#
    );
    let ops = "include \"Arith.td\"\ndef Arith_AddOp : Op<Arith, \"add\">;";
    let folder = folder_with(&[
        ("mlir/Dialect/Arith.td", ARITH),
        ("mlir/Dialect/ArithOps.td", ops),
        ("Patterns.td", "include \"mlir/Dialect/ArithOps.td\""),
        ("Shed.td", &shed),
    ]);
    let run = Run::new(&folder, &[&["new", "shed", "--import", "Shed.td"], more_files].concat());
    (run.stderr, fs::read_to_string(folder.path().join("shed/src/main.rs")).unwrap())
}

#[test]
fn a_new_driver_has_the_bundled_dialects_that_are_not_imported() {
    for more_files in [[].as_slice(), &["Patterns.td"]] {
        let (_, driver) = new_shed("I32", more_files);
        assert!(
            driver.contains("ods_defs::scf::") && driver.contains("ods_defs::arith::"),
            "{driver}"
        );
        assert!(!driver.contains("shed::arith"), "{driver}");
    }
    let (_, driver) = new_shed("I32", &["mlir/Dialect/ArithOps.td"]);
    assert!(driver.contains("shed::arith::") && !driver.contains("ods_defs::arith"), "{driver}");
    assert!(driver.contains("ods_defs::scf::") && !driver.contains("ods_defs::math"), "{driver}");
    let (notes, driver) = new_shed("Arith_Digit", &[]);
    assert!(driver.contains("shed::arith::"), "{driver}");
    assert!(notes.contains("to read the ops of `arith`, also name"), "{notes}");
}

#[test]
fn a_named_file_may_rely_on_the_one_that_includes_it() {
    let whole = format!("{GARDEN}include \"Part.td\"");
    let run = |part, files: &[&str]| {
        let folder = folder_with(&[("Whole.td", &whole), ("Part.td", part)]);
        Run::new(&folder, &[files, &["--import", "--dialect", "sky"]].concat())
    };
    let rain = "def Sky_RainOp : Op<Sky, \"rain\">;";
    assert!(run(rain, &["Part.td", "Whole.td"]).output().contains("RainOp"));
    assert!(run(rain, &["Whole.td", "Part.td"]).output().contains("RainOp"));
    assert!(run(rain, &["Part.td"]).errors().contains("unknown class `Op`"));
    let errors = run("def Sky_HailOp : Op<Ski, \"hail\">;", &["Part.td", "Whole.td"]).errors();
    assert!(errors.contains("`Ski`") && !errors.contains("unknown class"), "{errors}");
}

#[test]
fn only_the_dialect_of_an_interface_reports_on_its_methods() {
    let more = r#"def Garden_Tool : OpInterface<"Tool"> {
  let methods = [InterfaceMethod<"", "::garden::Grip", "grip">];
}
def Sky_RainOp : Op<Sky, "rain", [Garden_Tool]>;"#;
    let folder = folder_with(&[("Garden.td", &format!("{GARDEN}{more}"))]);
    let report = Run::new(&folder, &["Garden.td", "--import", "--report"]).output();
    assert_eq!(report.matches("method `grip` is left out").count(), 1, "{report}");
}

#[test]
fn a_default_that_does_not_translate_is_reported_or_is_a_hook() {
    let folder = folder_with(&[("Garden.td", GARDEN)]);
    let run = |flags: &[&str]| {
        Run::new(&folder, &[&["Garden.td", "--dialect", "garden"], flags].concat()).output()
    };
    assert!(
        run(&["--import", "--report"])
            .contains("Garden.td:7:70: tolerated: the default `usualDepth()`")
    );
    assert!(run(&["--hooks"]).contains("fn default_usual_depth("));
}

#[test]
fn an_enum_method_keeps_its_values_when_a_case_is_dropped() {
    let text = r#"include "mlir/IR/EnumAttr.td"
include "ods/Rust.td"
class Coin<string name, int number, int worth> : I32EnumAttrCase<name, number> { int cents = worth; }
def Coins : I32EnumAttr<"Coin", "",
    [Coin<"Penny", 0, 1>, Coin<"Cent", 0, 1>, Coin<"Dime", 1, 10>, Coin<"Quarter", 2, 25>]>;
def : RustEnumMethod<Coins, "cents", "u32", "cents">;
"#;
    let rust = Run::new(folder_with(&[("Coins.td", text)]), &["Coins.td", "--import"]).output();
    let arms: Vec<_> = rust.lines().map(str::trim).filter(|line| line.contains("=>")).collect();
    assert_eq!(arms, ["Self::Penny => 1,", "Self::Dime => 10,", "_ => 25,"]);
}

fn generate_with_predicate(definitions: &str, predicate: &str) -> Run {
    let op =
        format!("def Demo_SipOp : Op<Demo, \"sip\"> {{ let results = (outs Type<{predicate}>); }}");
    let folder = folder_with(&[("Demo.td", &format!("{DEMO}{definitions}{op}"))]);
    Run::new(&folder, &["Demo.td"])
}

#[test]
fn cpp_that_nests_too_deep_is_a_hook() {
    let shapes = [
        ("(", ")"),
        ("!", ""),
        ("1 + ", ""),
        ("a ? b : ", ""),
        ("f<", ">"),
        ("", ".f()"),
        ("[]{ return ", "; }()"),
    ];
    for (before, after) in shapes {
        let text = format!("{}$_self{}", before.repeat(20_000), after.repeat(20_000));
        let rust = generate_with_predicate("", &format!("CPred<\"{text}\">")).output();
        assert!(rust.contains("as Hooks>::check"), "{before}{after}");
    }
}

#[test]
fn a_predicate_that_doubles_at_each_level_is_refused() {
    let mut definitions =
        "def P0 : CPred<\"$_self.isIndex()\">;\ndef S0 : CPred<\"$_self\">;\n".to_owned();
    for level in 1..=40 {
        let inner = level - 1;
        definitions += &format!("def P{level} : And<[P{inner}, Neg<P{inner}>]>;\n");
        definitions +=
            &format!("def S{level} : SubstLeaves<\"$_self\", \"f($_self, $_self)\", S{inner}>;\n");
    }
    assert!(generate_with_predicate(&definitions, "P40").errors().contains("parts"));
    assert!(generate_with_predicate(&definitions, "S40").errors().contains("grows"));
}

#[test]
fn each_dialect_of_a_file_has_a_summary_line_and_is_in_the_report() {
    let more = "def Sky_RainOp : Op<Sky, \"rain\"> { let hasVerifier = 1; }";
    let folder = folder_with(&[("Garden.td", &format!("{GARDEN}{more}"))]);
    let run = Run::new(&folder, &["Garden.td", "--import", "--report"]);
    assert_eq!(
        run.stderr,
        "soil: 0 ops, 0 of 0 constraints translated; 0 unchecked, 0 without syntax, 0 optional, 0 tolerated\n\
         sky: 1 op, 0 of 0 constraints translated; 1 unchecked, 0 without syntax, 0 optional, 0 tolerated\n\
         garden: 1 op, 2 of 2 constraints translated; 0 unchecked, 0 without syntax, 0 optional, 1 tolerated\n"
    );
    let report = run.output();
    assert!(report.contains("Verify for RainOp") && report.contains("usualDepth"), "{report}");
}

#[test]
fn a_table_of_names_can_be_a_file_of_its_own() {
    let names = r#"include "ods/Rust.td"
def : RustFunction<"usualDepth", "int", [], "12">;"#;
    let folder = folder_with(&[("Garden.td", GARDEN), ("Names.td", names)]);
    let run =
        |flag| Run::new(&folder, &["Garden.td", "Names.td", "--dialect", "garden", flag]).output();
    assert_eq!(run("--report"), "");
    assert!(run("--import").contains("Attr::int(ctx, Type::I32, 12)"));
}

#[test]
fn a_hook_quotes_its_cpp_with_all_brackets() {
    let rust =
        generate_with_predicate("", r#"CPred<"(a.b + 1) == (c.d * 2) && $_self.isIndex()">"#)
            .output();
    assert!(rust.contains("Stands for `(a.b + 1) == (c.d * 2)`"), "{rust}");
}

#[test]
fn a_method_that_calls_itself_is_a_hook() {
    let op = r#"def Demo_SpinOp : Op<Demo, "spin", [PredOpTrait<"spins", CPred<"isSpun()">>]> {
  let extraClassDeclaration = "bool isSpun() { return isSpun(); }";
}"#;
    let folder = folder_with(&[("Demo.td", &format!("{DEMO}{op}"))]);
    assert!(Run::new(&folder, &["Demo.td", "--report"]).output().contains("fn is_spun("));
}

/// Before version 21, MLIR had no `EnumInfo`, and an enum took its width from its attribute's type.
#[test]
fn an_enum_of_an_older_mlir_is_an_enum() {
    let older = r#"class Width<int bits> { int bitwidth = bits; }
class Case<string name, int number> { string symbol = name; string str = name; int value = number; }
class EnumAttrInfo<string name, list<Case> cases> {
  string className = name;
  list<Case> enumerants = cases;
  Width valueType = Width<8>;
}
class BitEnumAttr<string name, list<Case> cases> : EnumAttrInfo<name, cases> { string separator = "|"; }
def Tint : EnumAttrInfo<"Tint", [Case<"Red", 1>]>;
def Sides : BitEnumAttr<"Sides", [Case<"Left", 1>]>;
"#;
    let rust = Run::new(folder_with(&[("Older.td", older)]), &["Older.td", "--import"]).output();
    assert!(
        rust.contains("#[repr(u8)]\npub enum Tint") && rust.contains("pub struct Sides(u8)"),
        "{rust}"
    );
}

#[test]
fn a_report_finds_ops_that_are_written_without_their_prefix() {
    let definitions = r#"include "mlir/IR/OpBase.td"
include "ods/Rust.td"
def Bed : Dialect { let name = "bed"; }
def Bed_SowOp : Op<Bed, "sow"> { let hasCustomAssemblyFormat = 1; }
def Bed_RowOp : Op<Bed, "row", [DefaultDialect<"bed">]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}"#;
    for (text, blocked) in [
        ("bed.row {\n  sow\n}", 1),
        ("bed.row { %0 = sow }", 1),
        ("bed.row { other.op sow }", 0),
        ("sow", 0),
    ] {
        let folder = folder_with(&[("Bed.td", definitions), ("in.mlir", text)]);
        let ranking = Run::new(&folder, &["Bed.td", "--import", "in.mlir", "--report"]).output();
        assert!(ranking.starts_with(&format!("bed: {blocked} of 1 files")), "{text}: {ranking}");
    }
}

#[test]
fn a_report_ranks_the_hooks_that_give_a_format_its_types() {
    let definitions = r#"include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def Bed : Dialect { let name = "bed"; }
class Grows<string name, Trait crop> : Op<Bed, name, [crop]> {
  let arguments = (ins AnyType:$seed);
  let results = (outs AnyType:$crop);
  let assemblyFormat = "$seed attr-dict `:` type($seed)";
  let hasVerifier = 1;
}
def Bed_SowOp : Grows<"sow", DeclareOpInterfaceMethods<InferTypeOpInterface>>;
def Bed_SetOp : Grows<"set", TypesMatchWith<"crop", "seed", "crop", "cropOf($_self)">>;"#;
    for (op, hook) in [("sow", "InferResultTypes for SowOp"), ("set", "fn crop_of")] {
        let text = format!("bed.{op} %a : i1");
        let folder = folder_with(&[("Bed.td", definitions), ("in.mlir", &text)]);
        let ranking = Run::new(&folder, &["Bed.td", "--import", "in.mlir", "--report"]).output();
        assert!(ranking.lines().count() == 2 && ranking.contains(hook), "{ranking}");
    }
}

#[test]
fn a_report_ranks_what_blocks_the_given_files() {
    let definitions = r#"include "mlir/IR/OpBase.td"
def Bed : Dialect { let name = "bed"; }
def Bed_SowOp : Op<Bed, "sow"> { let hasCustomAssemblyFormat = 1; }
def Bed_HoeOp : Op<Bed, "hoe"> { let arguments = (ins I32Attr:$n); let assemblyFormat = "custom<Rows>($n) attr-dict"; }
def Bed_MowOp : Op<Bed, "mow">;
def Bed_DigOp : Op<Bed, "dig"> { let hasCustomAssemblyFormat = 1; }"#;
    let folder = folder_with(&[
        ("Bed.td", definitions),
        ("march.mlir", "bed.sow\nbed.hoe 2\nbed.hoe 3"),
        ("june.mlir", "bed.hoe 1\nbed.mow"),
        ("winter.mlir", r#""bed.dig"() {bed.dig = "\" bed.dig"} : () -> !bed.dig // bed.dig"#),
    ]);
    let files = ["Bed.td", "--import", "march.mlir", "june.mlir", "winter.mlir"];
    let ranking = Run::new(&folder, &[&files[..], &["--report"]].concat()).output();
    let starts = [
        "bed: 2 of 3 files are blocked",
        "Bed.td:4:90: blocks 2: syntax: impl Hooks for BedDialect { fn parse_rows",
        "Bed.td:3:64: blocks 1: syntax: impl rt::hooks::Syntax for SowOp",
        "Bed.td:5:5: blocks 1: syntax: def : SyntaxOf<\"bed.mow\"",
    ];
    assert_eq!(ranking.lines().count(), starts.len(), "{ranking}");
    assert!(ranking.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{ranking}");
    assert!(Run::new(&folder, &files).stderr.contains("only `--report` reads IR"));
}
