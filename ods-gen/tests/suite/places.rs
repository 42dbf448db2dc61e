//! An error points at where a value was written, whatever it has passed through since.

use crate::{Run, folder_with};

/// The text that each error in `definitions` underlines, with its line.
fn marked(definitions: &str) -> Vec<(usize, String)> {
    let text = format!("{definitions}\n");
    let main = r#"include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; }
include "places.td""#;
    let folder = folder_with(&[("main.td", main), ("places.td", &text)]);
    let errors = Run::new(folder, &["main.td"]).errors();
    let mut lines = errors.lines();
    let mut found = Vec::new();
    while let Some(heading) = lines.find(|line| line.contains(": error: ")) {
        let number = |index| heading.split(':').nth(index).unwrap().parse().unwrap();
        let (line, column): (usize, usize) = (number(1), number(2));
        let width = lines.nth(2).unwrap().matches('^').count();
        let source = text.lines().nth(line - 1).unwrap().chars();
        found.push((line, source.skip(column - 1).take(width).collect()));
    }
    found
}

#[test]
fn a_place_in_a_string_is_found_through_pastes_and_escapes() {
    let found = marked(
        r#"class Base<string name, string text> : Op<D, name> { let assemblyFormat = text # [{ $tail }]; }
def A : Base<"a", /* é */ "\t\tattr-dict $own">;
def B : Base<"b", "attr-dict">;"#,
    );
    assert_eq!(found, [(1, "$tail".into()), (2, "$own".into())]);
}

#[test]
fn equal_instances_keep_their_own_places() {
    let found = marked(
        r#"def A : Op<D, "a", [AllTypesMatch<["x", "y"]>]> { let arguments = (ins I1:$x, I1:$y); }
def B : Op<D, "b", [AllTypesMatch<["x", "y"]>]> { let arguments = (ins I1:$x); }"#,
    );
    assert_eq!(found, [(2, "\"y\"".into())]);
}

#[test]
fn a_dag_argument_and_its_name_each_have_a_place() {
    let found = marked(
        r#"def A : Op<D, "a"> { let arguments = !con((ins I1:$x), (ins D:$y)); }
def B : Op<D, "b"> { let arguments = !con((ins I1:$x), (ins I1:$x)); }"#,
    );
    assert_eq!(found, [(1, "D".into()), (2, "$x".into())]);
}
