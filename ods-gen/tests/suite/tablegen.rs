//! The language: each case in `ok` gives the records beside it, each in `err` the messages.

use std::fmt::Write;
use std::fs;

use expect_test::expect_file;
use ods_gen::Build;
use serde_json::Value;

use crate::{Run, cases, folder_with};

/// One line for each named record and each of its fields.
fn listing(json: &str) -> String {
    let dump: Value = serde_json::from_str(json).unwrap();
    let mut text = String::new();
    for (name, record) in dump.as_object().unwrap() {
        if record["!anonymous"] == false {
            writeln!(text, "{name} : {}", record["!superclasses"]).unwrap();
            for (field, value) in
                record.as_object().unwrap().iter().filter(|(key, _)| !key.starts_with('!'))
            {
                writeln!(text, "  {field} = {}", brief(value)).unwrap();
            }
        }
    }
    text
}

fn brief(value: &Value) -> String {
    match value {
        Value::Array(elements) => {
            format!("[{}]", elements.iter().map(brief).collect::<Vec<_>>().join(", "))
        }
        Value::Object(object) => object["printable"].as_str().unwrap().to_owned(),
        _ => value.to_string(),
    }
}

#[test]
fn sound_files_give_their_records() {
    for case in cases("tablegen/ok") {
        let json = Run::on_case(&case, &["--dump-json"]).output();
        expect_file![case.with_extension("records")].assert_eq(&listing(&json));
    }
}

#[test]
fn mistakes_are_located() {
    for case in cases("tablegen/err") {
        let errors = Run::on_case(&case, &["--dump-json"]).errors();
        expect_file![case.with_extension("stderr")].assert_eq(&errors);
    }
}

#[test]
fn the_dump_has_the_form_of_llvm_tblgens() {
    let text = "class A { field int f = 1; }\ndef op : A;\ndef : A { dag d = (op:$n 1:$a, $b); }\ndump op.f;";
    let run = Run::new(folder_with(&[("a.td", text)]), &["a.td", "--dump-json"]);
    assert!(run.stderr.starts_with("a.td:4:6: note: 1"), "{}", run.stderr);
    let op = serde_json::json!({"def": "op", "kind": "def", "printable": "op"});
    let expected = serde_json::json!({
        "!instanceof": {"A": ["anonymous_0", "op"]},
        "!tablegen_json_version": 1,
        "anonymous_0": {
            "!anonymous": true, "!fields": ["f"], "!locs": ["a.td:3"], "!name": "anonymous_0",
            "!superclasses": ["A"], "f": 1,
            "d": {
                "args": [[1, "a"], [null, "b"]], "kind": "dag", "name": "n", "operator": op,
                "printable": "(op:$n 1:$a, ?:$b)",
            },
        },
        "op": {
            "!anonymous": false, "!fields": ["f"], "!locs": ["a.td:2"], "!name": "op",
            "!superclasses": ["A"], "f": 1,
        },
    });
    assert_eq!(serde_json::from_str::<Value>(&run.output()).unwrap(), expected);
}

#[test]
fn includes_are_found_beside_the_file_then_in_folders_then_in_the_prelude() {
    let folder = folder_with(&[
        ("src/main.td", "include \"a.td\"\ninclude \"b.td\"\ninclude \"mlir/IR/OpBase.td\""),
        ("src/a.td", "def Beside;"),
        ("first/a.td", "def Hidden;"),
        ("first/b.td", "def First;"),
        ("second/b.td", "def Hidden;"),
        ("second/mlir/IR/OpBase.td", "def OwnBase;"),
    ]);
    let json =
        Run::new(folder, &["src/main.td", "-I", "first", "-Isecond", "--dump-json"]).output();
    assert_eq!(listing(&json), "Beside : []\nFirst : []\nOwnBase : []\n");
}

/// Whatever is cut from a sound file, the result is records or a located error.
#[test]
fn damaged_files_never_panic() {
    let folder = folder_with(&[]);
    let path = folder.path().join("damaged.td");
    for case in cases("tablegen/ok") {
        let text: Vec<char> = fs::read_to_string(&case).unwrap().chars().collect();
        let mut build = Build::new();
        build.file(&path).include(case.parent().unwrap());
        for (round, start) in (0..text.len()).step_by(7).enumerate() {
            let end = text.len().min(start + [1, 2, 5, 40, text.len()][round % 5]);
            let damaged: String = text[..start].iter().chain(&text[end..]).collect();
            fs::write(&path, damaged).unwrap();
            if let Err(error) = build.load() {
                let report = error.to_string();
                let (place, _) = report.split_once(": error: ").expect(&report);
                assert!(place.ends_with(|c: char| c.is_ascii_digit()), "{report}");
            }
        }
    }
}
