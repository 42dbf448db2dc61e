//! `ods-opt --lsp`, and with it the protocol that both servers share.

#[path = "../../tests/editor.rs"]
mod editor;

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use editor::{Buffer, Editor, framed};
use expect_test::expect;
use ods_runtime::driver::{Driver, Streams};
use serde_json::{Value, json};

const PROGRAM: &str = r#"#twice = affine_map<(d0) -> (d0 * 2)>
!row = memref<4xf32>
module @outer {
  memref.global "private" @table : !row
  func.func private @pair(i32) -> (i32, f32)
  func.func @sum(%n: index, %x: i32) -> f32 attributes {note = "😀", peer = @pair} {
    %both:2 = call @pair(%x) : (i32) -> (i32, f32)
    %total = scf.for %i = %n to %n step %n iter_args(%acc = %both#1) -> f32 {
      %at = affine.apply #twice(%i)
      scf.yield %acc : f32
    }
    scf.for %i = %n to %n step %n {
      %at = arith.addi %i, %i : index loc("elsewhere.py":1:2)
    }
    cf.br ^start
  ^end(%result: f32):
    %doubled = arith.addf %result, %late : f32
    return %doubled : f32
  ^start:
    %late = arith.negf %total : f32
    cf.br ^end(%late : f32)
  }
  "func.func"() <{function_type = (i32) -> (), sym_name = "plain"}> ({
  ^start(%x: i32):
    "func.call"(%x) <{callee = @plain}> : (i32) -> ()
    %t = memref.get_global @table : !row
    "func.return"() : () -> ()
  }) : () -> ()
}
func.func private @sum() attributes {inner = @outer::@sum}
"#;

fn server() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ods-opt"));
    command.arg("--lsp");
    command
}

fn opened(text: &str) -> (Editor, Buffer) {
    let mut editor = Editor::start(&mut server());
    let buffer = editor.open(Path::new("/no such folder/é.mlir"), text);
    (editor, buffer)
}

fn check_navigation(editor: &mut Editor, buffer: &Buffer) {
    for (context, definition) in [
        ("@pair(%¦x)", "6:%x"),
        ("call\"(%x¦)", "24:%x"),
        ("%both#¦1", "7:%both"),
        ("#twice(%¦i)", "8:%i"),
        ("addi %i, %¦i", "12:%i"),
        ("yield %a¦cc", "8:%acc"),
        ("%result, ¦%late", "20:%late"),
        ("addf %res¦ult", "16:%result"),
        ("cf.br ^¦start", "19:^start"),
        ("cf.br ^¦end", "16:^end"),
        ("peer = @¦pair", "5:@pair"),
        ("callee = @¦plain", "23:\"plain\""),
        ("get_global @¦table", "4:@table"),
        ("@¦outer::", "3:@outer"),
        ("::@¦sum", "6:@sum"),
        ("apply #¦twice", "1:#twice"),
        ("@table : !¦row", "2:!row"),
    ] {
        assert_eq!(editor.definition(buffer, context), definition, "{context}");
    }
    assert_eq!(editor.references(buffer, "%¦late ="), [17, 20, 21]);
    assert_eq!(editor.references(buffer, "addi %¦i"), [12, 13, 13]);
    assert_eq!(editor.references(buffer, "^¦start:"), [15, 19]);
    assert_eq!(editor.references(buffer, "call @¦pair"), [5, 6, 7]);
    assert_eq!(editor.outline(buffer), "@outer(@table @pair @sum \"plain\") @sum");
}

#[test]
fn names_lead_to_their_definitions_however_the_file_is_saved() {
    for text in [PROGRAM.to_owned(), format!("\u{feff}{}", PROGRAM.replace('\n', "\r\n"))] {
        let (mut editor, buffer) = opened(&text);
        assert_eq!(editor.diagnostics(&buffer), "");
        check_navigation(&mut editor, &buffer);
        editor.shut_down();
    }
}

#[test]
fn names_still_lead_there_in_a_broken_file() {
    let (mut editor, mut buffer) = opened(PROGRAM);
    editor.replace(&mut buffer, "memref<4xf32>", "memref<4x");
    assert_eq!(editor.diagnostics(&buffer), "error 2:: expected non-function type\n");
    check_navigation(&mut editor, &buffer);
    assert!(editor.hover(&buffer, "arith.¦negf").contains("operand $operand: "));
    assert!(editor.hover(&buffer, "%result, %¦late").contains("%late = arith.negf %total : f32"));

    editor.replace(&mut buffer, "scf.yield %acc : f32", "scf.yield %");
    assert_eq!(
        editor.complete(&buffer, "yield %¦"),
        ["%both", "%total", "%at", "%n", "%x", "%i", "%acc"]
    );
    assert_eq!(editor.complete(&buffer, "cf.br ^¦end"), ["^end", "^start"]);
    assert!(editor.complete(&buffer, "= arith.¦negf").contains(&"arith.mulf".to_owned()));
    editor.shut_down();
}

#[test]
fn an_argument_without_a_body_is_not_taken_for_a_later_one() {
    let text = "func.func private @declared(%a: index, %i: index)
func.func @defined(%a: index) {
  affine.for %i = 0 to %a {}
  affine.for %i = 0 to 2 {
    %b = arith.addi %a, %i : index
  }
  affine.for %last = 0 to 2 {}
  return
}";
    for end in ["", " ???"] {
        let (mut editor, buffer) = opened(&format!("{text}{end}"));
        assert_eq!(editor.references(&buffer, "addi %¦a"), [2, 3, 5]);
        assert_eq!(editor.references(&buffer, "%a, %¦i"), [4, 5]);
        assert_eq!(editor.definition(&buffer, "%¦last"), "7:%last");
        editor.shut_down();
    }
}

#[test]
fn hover_shows_types_and_the_parts_of_ops() {
    let (mut editor, buffer) = opened(PROGRAM);
    expect![[r#"
        ```mlir
        %both: f32
        ```
        Result 1 of `func.call`.

        ```mlir
        %both:2 = call @pair(%x) : (i32) -> (i32, f32)
        ```"#]]
    .assert_eq(&editor.hover(&buffer, "%bo¦th#1"));
    expect![[r#"
        ```mlir
        %acc: f32
        ```
        Block argument 1 of `scf.for`.

        ```mlir
        %total = scf.for %i = %n to %n step %n iter_args(%acc = %both#1) -> f32 {
        ```"#]]
    .assert_eq(&editor.hover(&buffer, "yield %¦acc"));
    expect![[r#"
        ```mlir
        "func.call" : (i32) -> (i32, f32)
        ```

        ```text
        func.call
          operands $operands: anything
          attribute $callee: flat symbol reference attribute
          optional attribute $arg_attrs: Array of dictionary attributes
          optional attribute $res_attrs: Array of dictionary attributes
          optional attribute $no_inline: unit attribute
          results: anything
          traits: MemRefsNormalizable
        ```"#]]
    .assert_eq(&editor.hover(&buffer, "= ca¦ll"));
    expect![[r#"
        ```mlir
        ^end(%result: f32):
        ```"#]]
    .assert_eq(&editor.hover(&buffer, "cf.br ^¦end"));
    assert_eq!(editor.hover(&buffer, "ste¦p"), "");
    editor.shut_down();
}

#[test]
fn errors_stand_on_their_ops_and_follow_edits() {
    let (mut editor, mut buffer) = opened(PROGRAM);
    editor.replace(&mut buffer, "arith.addi %i", "arith.addf %i");
    editor.replace(&mut buffer, "callee = @plain", "callee = @pair");
    expect![[r#"
        error 13:arith.addf: 'arith.addf' op operand #0 must be floating-point-like, but got 'index'
    "#]]
    .assert_eq(&editor.diagnostics(&buffer));
    editor.sends_whole_text = true;
    editor.replace(&mut buffer, "\"😀\", peer = @pair", "\"😀\", peer = %oops");
    expect![[r#"
        error 6:: expected attribute value
    "#]]
    .assert_eq(&editor.diagnostics(&buffer));
    editor.close(&buffer);
    assert_eq!(editor.diagnostics(&buffer), "");
    editor.shut_down();
}

#[test]
fn the_parts_of_a_lit_test_stand_alone() {
    let (mut editor, buffer) = opened(
        "// RUN: ods-opt --split-input-file --allow-unregistered-dialect %s
%a = \"other.op\"() : () -> i32
// -----
// expected-error @+1 {{cannot have public visibility}}
func.func @declared()
// -----
%b = arith.addi %a, %a : i32
// -----
%a = arith.constant 1 : i32
%a = arith.addi %a, %a : i32",
    );
    expect![[r#"
        hint 5:func.func: 'func.func' op symbol declaration cannot have public visibility
        error 7:%a: use of undeclared SSA value name
        error 10:%a: redefinition of SSA value '%a'
    "#]]
    .assert_eq(&editor.diagnostics(&buffer));
    let note = &editor.wait_for(&buffer)[2]["relatedInformation"][0];
    assert_eq!(buffer.quote(&note["location"]["range"]), "9:%a");
    assert_eq!(editor.definition(&buffer, "%a = arith.addi %¦a"), "9:%a");
    assert_eq!(editor.ask("definition", &buffer, "%b = arith.addi %¦a"), Value::Null);
    editor.shut_down();
}

#[test]
fn a_burst_of_edits_is_checked_once_it_ends() {
    let mut editor = Editor::start(&mut server());
    let mut buffer = editor.open_uri("untitled:Untitled-1", "");
    editor.wait_for(&buffer);
    let typed = "func.func private @\"é😀\"()";
    let keys =
        typed.char_indices().map(|(at, key)| editor.change(&mut buffer, at..at, &key.to_string()));
    let burst: String = keys.collect();
    editor.write(&burst);
    assert_eq!(editor.wait_for(&buffer), [] as [Value; 0]);
    assert!(editor.publications < 5, "{}", editor.publications);
    assert_eq!(editor.outline(&buffer), "@\"é😀\"");
    editor.shut_down();
}

#[test]
fn bad_messages_are_refused_and_the_server_goes_on() {
    let mut editor = Editor::spawn(&mut server());
    let code = |response: Value| response["error"]["code"].as_i64();
    assert_eq!(code(editor.request("textDocument/hover", json!({}))), Some(-32002));
    let capabilities = &editor.result("initialize", json!({}))["capabilities"];
    assert_eq!(capabilities["hoverProvider"], true);
    assert_eq!(code(editor.request("initialize", json!({}))), Some(-32600));
    assert_eq!(code(editor.request("textDocument/rename", json!({}))), Some(-32601));
    assert_eq!(code(editor.request("textDocument/hover", json!({ "position": 3 }))), Some(-32602));
    for (body, expected) in [("{\"id\": 1, ", -32700), ("[]", -32600), ("{\"id\": 7}", -32600)] {
        editor.write(&framed(&body));
        assert_eq!(code(editor.receive()), Some(expected), "{body}");
    }
    editor.notify("textDocument/didOpen", json!({ "textDocument": null }));
    editor.notify("$/cancelRequest", json!({ "id": 1 }));

    let buffer = editor.open(Path::new("/far.mlir"), "func.func private @f()");
    let far = json!({ "line": u32::MAX, "character": u32::MAX });
    assert_eq!(editor.ask_at("hover", &buffer, far), Value::Null);
    editor.close(&buffer);
    assert_eq!(editor.ask("hover", &buffer, "@¦f"), Value::Null);
    editor.result("shutdown", Value::Null);
    assert_eq!(code(editor.request("textDocument/hover", json!({}))), Some(-32600));
    assert_eq!(editor.exit(), Some(0));
}

#[test]
fn the_server_ends_with_its_editor() {
    let start = || Editor::start(server().stderr(Stdio::null()));
    assert_eq!(start().exit(), Some(1));
    assert_eq!(start().status(), Some(1));
    for broken in
        ["hello\n", "Content-Length: many\r\n\r\n", "Content-Length: 99999999999999\r\n\r\n{"]
    {
        let mut editor = start();
        editor.write(broken);
        assert_eq!(editor.status(), Some(1), "{broken}");
    }
    let refusal = server().arg("input.mlir").output().unwrap();
    assert!(String::from_utf8(refusal.stderr).unwrap().contains("'--lsp' takes no files"));
}

#[test]
fn a_panic_in_a_users_code_becomes_a_diagnostic() {
    let document = json!({ "uri": "file:///a.mlir", "languageId": "", "version": 1, "text": "" });
    let place = json!({ "textDocument": document, "position": { "line": 0, "character": 0 } });
    let input = [
        json!({ "id": 1, "method": "initialize" }),
        json!({ "method": "textDocument/didOpen", "params": place }),
        json!({ "id": 2, "method": "textDocument/hover", "params": place }),
        json!({ "id": 3, "method": "shutdown" }),
    ];
    let (input, mut output) = (input.map(|message| framed(&message)).concat(), Vec::new());
    let streams =
        Streams { stdin: &mut input.as_bytes(), stdout: &mut output, stderr: &mut io::sink() };
    assert!(Driver::new().dialects(|_| panic!("not written")).run(["mine", "--lsp"], streams));
    let output = String::from_utf8(output).unwrap();
    assert!(output.contains("publishDiagnostics"), "{output}");
    assert_eq!(output.matches("the server panicked: not written").count(), 2, "{output}");
}

#[test]
fn no_question_about_a_damaged_file_fails() {
    let (mut editor, mut buffer) = opened(PROGRAM);
    let pieces =
        "%|^|@|@\"|#|\"|{|}|(|)|=|:|::|é|😀|\n| loc(|\n// -----\n|\n// -----\n\u{feff}|%x|\\";
    let rounds = std::env::var("ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(rounds as u64);
    editor.torment(&mut buffer, rounds, pieces, |bound| random.usize(..bound));
    editor.shut_down();
}
