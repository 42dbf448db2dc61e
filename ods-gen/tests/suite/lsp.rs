//! `ods-gen lsp`. The protocol itself is tested with `ods-opt --lsp`, which shares it.

#[path = "../../../tests/editor.rs"]
mod editor;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use editor::{Buffer, Editor, uri};
use expect_test::expect;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::folder_with;

const BASE: &str = r#"include "mlir/IR/OpBase.td"
def Cafe : Dialect { let name = "cafe"; }

// An op that is done at the counter.
class CounterOp<string mnemonic, list<Trait> props = []> : Op<Cafe, mnemonic, props> {
  // In cents.
  int price = 0;
}
"#;

const OPS: &str = r#"include "Base.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"
def Cafe_PourOp : CounterOp<"pour", [AllTypesMatch<["cups", "rest"]>]> {
  let summary = "pours ☕ and 🥛"; let price = 250;
  let arguments = (ins I32:$cups, OptionalAttr<StrAttr>:$blend);
  let results = (outs AnyInteger:$rest);
  let assemblyFormat = "$cups custom<Blend>($blend) attr-dict";
  let hasVerifier = 1;
}
multiclass Sized<int cost> {
  foreach size = ["Small", "Large"] in
    def size # Op : CounterOp<!tolower(size)> { let price = !add(cost, Cafe_PourOp.price); }
}
defm Cafe_ : Sized<cost = 3>;
defvar usual = Cafe_LargeOp;
def Refill : Pat<(Cafe_PourOp $amount, $_), (Arith_AddIOp $amount, $amount)>;
"#;

/// A folder with files, and a server that was started there.
struct Project {
    editor: Editor,
    root: PathBuf,
    _folder: TempDir,
}

impl Project {
    fn new(files: &[(&str, &str)], flags: &[&str]) -> Self {
        let folder = folder_with(files);
        let root = folder.path().canonicalize().unwrap();
        Self { editor: start(&root, flags), root, _folder: folder }
    }

    fn open(&mut self, name: &str) -> Buffer {
        let path = self.root.join(name);
        self.editor.open(&path, &fs::read_to_string(&path).unwrap())
    }
}

fn start(root: &Path, flags: &[&str]) -> Editor {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ods-gen"));
    command.arg("lsp").args(flags).current_dir(root);
    Editor::start(command.env("XDG_CACHE_HOME", root.join("cache")).env_remove("CARGO_TARGET_DIR"))
}

fn cafe() -> (Project, Buffer) {
    let mut project = Project::new(&[("my café/Base.td", BASE), ("my café/Ops.td", OPS)], &[]);
    let ops = project.open("my café/Ops.td");
    (project, ops)
}

/// The file's name and the line at a location, as the disk has them.
fn line_at(location: &Value) -> String {
    let uri = location["uri"].as_str().unwrap().replace("%20", " ").replace("%C3%A9", "é");
    let path = Path::new(uri.strip_prefix("file://").unwrap());
    let number = location["range"]["start"]["line"].as_u64().unwrap() as usize;
    let text = fs::read_to_string(path).unwrap();
    format!("{}: {}", path.file_name().unwrap().display(), text.lines().nth(number).unwrap().trim())
}

#[test]
fn mistakes_in_formats_and_rules_show_as_they_are_typed() {
    for text in [OPS.to_owned(), format!("\u{feff}{}", OPS.replace('\n', "\r\n"))] {
        let mut project = Project::new(&[("Base.td", BASE), ("Ops.td", &text)], &[]);
        let (mut ops, mut editor) = (project.open("Ops.td"), project.editor);
        assert_eq!(editor.diagnostics(&ops), "");
        editor.replace(&mut ops, "\"$cups ", "\"$cusp ");
        expect![[r#"
            error 8:$cusp: `cafe.pour` has no operand, attribute, result, region or successor called `cusp`
            help: did you mean `$cups`?
        "#]].assert_eq(&editor.diagnostics(&ops));
        editor.replace(&mut ops, "$cusp", "$cups");
        editor.replace(&mut ops, "$amount)>", "$other)>");
        expect![[r#"
            error 17:$other: `$other` is not bound
            help: bind it in the source, or on an op that is built earlier
        "#]]
        .assert_eq(&editor.diagnostics(&ops));
        editor.replace(&mut ops, "let price = 250", "let prize = 250");
        expect![[r#"
            error 5:prize: `Cafe_PourOp` has no field `prize`
            help: did you mean `price`?
        "#]]
        .assert_eq(&editor.diagnostics(&ops));
        editor.shut_down();
    }
}

#[test]
fn quick_fixes_mend_what_they_are_for() {
    let (Project { mut editor, _folder, .. }, mut ops) = cafe();
    for (right, wrong, title) in [
        ("let price = 250", "let prize = 250", "Change to `price`"),
        ("CounterOp<\"pour\"", "ConterOp<\"pour\"", "Change to `CounterOp`"),
        ("($blend)", "($bland)", "Change to `$blend`"),
        (" attr-dict", " atr-dict", "Change to `attr-dict`"),
        ("$amount)>", "$amuont)>", "Change to `$amount`"),
        ("\"rest\"]", "\"rets\"]", "Change to `rest`"),
        ("IR/PatternBase", "IR/PaternBase", "Change to `mlir/IR/PatternBase.td`"),
        ("defvar usual", "defvr usual", "Change to `defvar`"),
        ("let hasVerifier = 1;", "let hasVerifier = 1", "Write `;`"),
        ("let hasVerifier", "hasVerifier", "Write `let hasVerifier`"),
        ("I32:$cups", "I32:cups", "Write `$cups`"),
        ("I32:$cups", "I32$cups", "Write `:`"),
        ("$rest)", "$rest,)", "Remove `,`"),
        ("}\nmulticlass", "};\nmulticlass", "Remove `;`"),
        ("include \"Base", "#include \"Base", "Remove `#`"),
        (
            "[AllTypesMatch<[\"cups\", \"rest\"]>]",
            "AllTypesMatch<[\"cups\", \"rest\"]>",
            "Write `[AllTypesMatch<[\"cups\", \"rest\"]>]`",
        ),
        (" attr-dict\"", "\"", "Add attr-dict to the format"),
        ("include \"mlir/IR/PatternBase.td\"\n", "", "Add `include \"mlir/IR/PatternBase.td\"`"),
    ] {
        editor.replace(&mut ops, right, wrong);
        assert_eq!(editor.fix(&mut ops), title);
        assert_eq!(ops.text, OPS, "{title}");
    }
    editor.replace(&mut ops, "I32:$cups,", "I32:$cups, AnyFloat:$heat,");
    editor.replace(&mut ops, "$amount, $_)", "$amount, $_, $_)");
    assert_eq!(editor.fix(&mut ops), "Add $heat to the format");
    assert_eq!(editor.fix(&mut ops), "Add `:` type($heat) to the format");
    assert!(ops.text.contains("($blend) $heat attr-dict `:` type($heat)\";"), "{}", ops.text);
    let serve = "def ServeOp : CounterOp<\"serve\"> {
      let arguments = (ins Variadic<I8>:$hot, Variadic<I8>:$cold);
      let successors = (successor AnySuccessor:$next);
    }\n";
    editor.replace(&mut ops, "multiclass", &format!("{serve}multiclass"));
    assert_eq!(editor.fix(&mut ops), "Add the trait `AttrSizedOperandSegments`");
    assert_eq!(editor.fix(&mut ops), "Add the trait `Terminator`");
    assert!(
        ops.text.contains("\"serve\", [AttrSizedOperandSegments, Terminator]>"),
        "{}",
        ops.text
    );
    assert_eq!(editor.diagnostics(&ops), "");
    editor.shut_down();
}

#[test]
fn the_unsaved_text_of_an_included_file_counts() {
    let (mut project, ops) = cafe();
    let (mut base, mut editor) = (project.open("my café/Base.td"), project.editor);
    editor.replace(&mut base, "int price", "int prices");
    assert!(editor.diagnostics(&ops).starts_with("error 5:price: "));
    editor.close(&base);
    assert_eq!(editor.diagnostics(&ops), "");

    fs::write(project.root.join("my café/Base.td"), BASE.replace("= 0", "= free")).unwrap();
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert_eq!(
        editor.diagnostics(&ops),
        "error 1:\"Base.td\": in this file: unknown name `free`\n"
    );
    assert_eq!(editor.diagnostics_of(&base.uri)[0]["message"], "unknown name `free`");
    editor.shut_down();
}

#[test]
fn names_lead_to_their_definitions() {
    let (Project { mut editor, _folder, .. }, ops) = cafe();
    for (context, definition) in [
        ("\"$cu¦ps custom", "6:$cups"),
        ("\"re¦st\"]", "7:$rest"),
        ("$amount, ¦$amount)", "17:$amount"),
        ("!add(co¦st", "11:cost"),
        ("<co¦st = 3", "11:cost"),
        ("!tolower(size¦)", "12:size"),
        ("(Cafe_Pour¦Op $", "4:Cafe_PourOp"),
        (": Si¦zed", "11:Sized"),
        ("= Cafe_Lar¦geOp", "15:Cafe_"),
    ] {
        assert_eq!(editor.definition(&ops, context), definition, "{context}");
    }
    let elsewhere = [
        "🥛\"; let pr¦ice",
        "PourOp.pr¦ice",
        ": Counter¦Op",
        "\"Ba¦se.td",
        "let argu¦ments",
        "Pattern¦Base.td",
        "Arith_Add¦IOp",
    ];
    let lines = elsewhere.map(|context| line_at(&editor.ask("definition", &ops, context)) + "\n");
    expect![[r#"
        Base.td: int price = 0;
        Base.td: int price = 0;
        Base.td: class CounterOp<string mnemonic, list<Trait> props = []> : Op<Cafe, mnemonic, props> {
        Base.td: include "mlir/IR/OpBase.td"
        OpBase.td: dag arguments = (ins);
        PatternBase.td: // Rewrite rules. docs/rules.md describes them.
        Arith.td: def Arith_AddIOp : Arith_IntegerOp<"addi", "adds integers", [Commutative], Arith_Overflow>;
    "#]].assert_eq(&lines.concat());

    assert_eq!(editor.references(&ops, "I32:$cu¦ps"), [4, 6, 8]);
    assert_eq!(editor.references(&ops, "def Cafe_¦PourOp"), [4, 13, 17]);
    assert_eq!(editor.references(&ops, "let ¦price = 250"), [5, 13, 13]);
    assert_eq!(editor.ask("references", &ops, ": Counter¦Op").as_array().unwrap().len(), 3);
    expect!["Cafe_PourOp($cups $blend $rest) Sized(cost) size # Op Cafe_ usual Refill($amount $_)"]
        .assert_eq(&editor.outline(&ops));
    editor.shut_down();
}

#[test]
fn a_copy_of_the_prelude_leads_on_and_shows_no_errors() {
    let (Project { mut editor, root, _folder }, ops) = cafe();
    let found = editor.ask("definition", &ops, "let argu¦ments");
    let uri = found["uri"].as_str().unwrap();
    let text = fs::read_to_string(uri.strip_prefix("file://").unwrap()).unwrap();
    // An editor may start another server for a file outside the project.
    for mut editor in [editor, start(&root, &[])] {
        let copy = editor.open_uri(uri, &text);
        assert_eq!(editor.diagnostics(&copy), "");
        let dialect = line_at(&editor.ask("definition", &copy, "Dia¦lect opDialect"));
        assert!(dialect.starts_with("DialectBase.td: class Dialect"), "{dialect}");
        editor.shut_down();
    }
}

#[test]
fn hover_shows_syntax_builder_and_hooks() {
    let (Project { mut editor, _folder, .. }, mut ops) = cafe();
    let page = editor.hover(&ops, "def Cafe_¦PourOp");
    for part in [
        "pours ☕ and 🥛",
        "$cups custom<Blend>($blend) attr-dict",
        "PourOp::build(cups: Value)",
        "    .blend(blend: ",
        "impl rt::hooks::Verify for PourOp {\n    fn verify(self, ir: &Ir) -> Result;",
        "impl Hooks for CafeDialect {\n    fn parse_blend(",
    ] {
        assert!(page.contains(part), "{part} is not in\n{page}");
    }
    let bundled = editor.hover(&ops, "Arith_Add¦IOp");
    assert!(bundled.contains("AddIOp::build(lhs: Value, rhs: Value)"), "{bundled}");
    assert!(!bundled.contains("Hooks"), "{bundled}");
    assert!(editor.hover(&ops, "= Cafe_Lar¦geOp").contains("LargeOp::build()"));
    assert!(editor.hover(&ops, "size # ¦Op").contains("SmallOp::build()"));
    let others =
        [": Counter¦Op", "let pr¦ice", "($ble¦nd)"].map(|context| editor.hover(&ops, context));
    expect![[r#"
        ```tablegen
        class CounterOp<string mnemonic, list<Trait> props = []> : Op<Cafe, mnemonic, props>
        ```

        An op that is done at the counter.
        ---
        ```tablegen
        int price = 0;
        ```

        In `CounterOp`.

        In cents.
        ---
        ```tablegen
        OptionalAttr<StrAttr>:$blend
        ```

        In `Cafe_PourOp`."#]]
    .assert_eq(&others.join("\n---\n"));

    editor.replace(&mut ops, "attr-dict\";", "attr-dict");
    assert_eq!(editor.diagnostics(&ops), "error 8:\": this string is never closed\n");
    assert_eq!(editor.hover(&ops, "def Cafe_¦PourOp"), page);
    editor.shut_down();
}

#[test]
fn completion_and_the_outline_work_in_the_middle_of_typing() {
    let (Project { mut editor, _folder, .. }, mut ops) = cafe();
    let tea = "def Cafe_TeaOp : CounterOp<\"tea\"> {\n let arguments = (ins I8:$leaves);\n";
    for (typed, offered, withheld) in [
        ("def Cafe_TeaOp : Coun¦".to_owned(), "CounterOp", "Cafe"),
        ("def Cafe_TeaOp : CounterOp<\"tea\", [Commu¦".to_owned(), "Commutative", "name"),
        ("defm Tea : ¦".to_owned(), "Sized", "Cafe"),
        ("cl¦".to_owned(), "class", "CounterOp"),
        ("include \"mlir/¦".to_owned(), "mlir/IR/EnumAttr.td", "Base.td"),
        ("include \"¦\"".to_owned(), "Base.td", "Ops.td"),
        ("defvar cost = Cafe_PourOp.¦".to_owned(), "price", "Cafe"),
        ("defvar home = CounterOp<\"x\">.opDialect.¦".to_owned(), "name", "price"),
        ("class Tea<int spoons> { int strength = sp¦".to_owned(), "spoons", "cost"),
        ("def : Pat<(Cafe_PourOp $some, $_), (Arith_AddIOp $s¦".to_owned(), "$some", "$s"),
        (format!("{tea} let ¦"), "price", "name"),
        (format!("{tea} let results = (outs AnyFl¦"), "AnyFloat", "$leaves"),
        (format!("{tea} let assemblyFormat = \"$¦"), "$leaves", "$cups"),
        (format!("{tea} let assemblyFormat = [{{ $leaves attr-¦"), "attr-dict", "struct"),
        (format!("{tea} // let ¦"), "", "price"),
    ] {
        let line = format!("{}\nmulticlass Sized", typed.replace('¦', ""));
        editor.replace(&mut ops, "multiclass Sized", &line);
        let labels = editor.complete(&ops, &format!("{typed}\nmulticlass"));
        let has = |label| labels.iter().any(|offered| offered == label);
        assert!((offered.is_empty() || has(offered)) && !has(withheld), "{typed}: {labels:?}");
        assert!(editor.outline(&ops).contains("Sized(cost)"), "{typed}");
        assert!(editor.hover(&ops, "(Cafe_¦PourOp $amount").contains("PourOp::build"), "{typed}");
        editor.replace(&mut ops, &line, "multiclass Sized");
        assert_eq!(editor.diagnostics(&ops), "");
    }
    editor.shut_down();
}

#[test]
fn a_fragment_is_read_through_the_file_that_includes_it() {
    let all = "include \"Base.td\"\ninclude \"ops/Drinks.td\"";
    let more = "def Cafe_SipOp : CounterOp<\"sip\"> { let assemblyFormat = \"\"; }";
    let mut project = Project::new(
        &[
            ("Base.td", BASE),
            ("All.td", all),
            ("ops/Drinks.td", "include \"More.td\""),
            ("ops/More.td", more),
        ],
        &[],
    );
    let more = project.open("ops/More.td");
    expect![[r#"
        error 1:"": the format of `cafe.sip` has no `attr-dict`, so it would lose the attributes that it does not name
        help: add `attr-dict`, or `attr-dict-with-keyword` before a region
    "#]].assert_eq(&project.editor.diagnostics(&more));
    project.editor.shut_down();
}

const FOREIGN: &str = r#"include "lib/Base.td"
def Cafe_StirOp : CounterOp<"stir"> { let hasCustomAssemblyFormat = 1; }
"#;

#[test]
fn include_folders_come_from_flags_or_a_compilation_database() {
    let files = [("vendor/lib/Base.td", BASE), ("src/Stir.td", FOREIGN)];
    let mut project = Project::new(&files, &["--tablegen-compilation-database=absent.yml"]);
    let stir = project.open("src/Stir.td");
    assert!(project.editor.diagnostics(&stir).contains("cannot find the included file"));

    let root = project.root.display();
    let entry = format!(
        "--- !FileInfo:\n  filepath: \"{root}/src/Stir.td\"\n  includes: \"/none;{root}/vendor\"\n"
    );
    fs::create_dir(project.root.join("build")).unwrap();
    fs::write(project.root.join("build/tablegen_compile_commands.yml"), entry).unwrap();
    project.editor.notify("textDocument/didSave", json!({ "textDocument": { "uri": stir.uri } }));
    assert_eq!(project.editor.diagnostics(&stir), "");
    assert!(project.editor.hover(&stir, "Cafe_¦StirOp").contains("an import may leave unwritten"));
    project.editor.shut_down();

    let mut project = Project::new(&files, &["-I", "vendor"]);
    let stir = project.open("src/Stir.td");
    assert_eq!(project.editor.diagnostics(&stir), "");
    assert!(project.editor.hover(&stir, "Cafe_¦StirOp").contains("Hooks to write"));
    project.editor.shut_down();
}

/// Is the build script of the next test, which runs it in a process of its own.
#[test]
#[ignore = "another test starts it"]
fn build_script() {
    let mut build = ods_gen::Build::new();
    build.file("src/Stir.td").file("Overlay.td").include("vendor").import(true);
    assert!(build.source("vendor/lib/Base.td", BASE).generate().is_err());
}

#[test]
fn files_and_options_come_from_the_last_cargo_build_even_if_that_failed() {
    let overlay = "include \"ods/Overlay.td\"\ndef : SyntaxOf<\"cafe.stir\", \"`twice` atr-dict\">";
    let files = [
        ("Cargo.toml", "[package]\nname = \"cafe\"\nedition = \"2024\"\n[workspace]"),
        (".cargo/config.toml", "build.target-dir = \"built\""),
        ("src/lib.rs", ""),
        ("src/Stir.td", FOREIGN),
        ("Overlay.td", overlay),
        ("built/debug/build/cafe-0123/out/empty", ""),
    ];
    let mut project = Project::new(&files, &[]);
    let mut script = Command::new(std::env::current_exe().unwrap());
    script.args(["--ignored", "lsp::build_script"]).current_dir(&project.root);
    crate::Run::of(script.env("OUT_DIR", project.root.join("built/debug/build/cafe-0123/out")))
        .output();

    let mut overlay = project.open("Overlay.td");
    assert_eq!(project.editor.fix(&mut overlay), "Write `;`");
    assert_eq!(project.editor.fix(&mut overlay), "Change to `attr-dict`");
    assert_eq!(project.editor.diagnostics(&overlay), "");
    let stir = project.open("src/Stir.td");
    assert!(project.editor.hover(&stir, "Cafe_¦StirOp").contains("`twice` attr-dict"));
    project.editor.replace(&mut overlay, "cafe.stir", "cafe.stri");
    assert!(project.editor.diagnostics(&overlay).starts_with("warning 2:"));
    assert_eq!(
        project.editor.diagnostics_of(&uri(&project.root.join("src/Stir.td"))),
        [] as [Value; 0]
    );
    project.editor.shut_down();
}

#[test]
fn no_question_about_a_damaged_file_fails() {
    let text = BASE.to_owned() + &OPS.lines().skip(2).collect::<Vec<_>>().join("\n");
    let mut project = Project::new(
        &[("Ops.td", &text.replace("Arith_AddIOp $amount, ", "replaceWithValue "))],
        &[],
    );
    let mut ops = project.open("Ops.td");
    let pieces = "\"|[{|}]|{|}|<|>|(|)|$|.|:|;|#|\n#ifdef |/*|//|é|😀|\n| def | let | class |\\|\
                  !foreach(x, |\ninclude \"| multiclass | foreach i = |,";
    let rounds = std::env::var("ROUNDS").map_or(60, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(rounds as u64);
    project.editor.torment(&mut ops, rounds, pieces, |bound| random.usize(..bound));
    project.editor.shut_down();
}
