//! What constraints accept and refuse, be they the prelude's or translated from C++.

use ods_runtime::FunctionType;

use super::*;

/// The text of the op `name` for one case of `verdicts.txt`.
fn op_text(name: &str, case: &str) -> String {
    let (attributes, types) = match (name.split('.').nth(1), case.split_once("} ")) {
        (Some("attr"), _) => (format!("{{subject = {case}}}"), ""),
        (Some("op"), Some((attributes, types))) => (format!("{attributes}}}"), types),
        _ => (String::new(), case),
    };
    let (context, signature) = (context(), format!("({types}) -> ()"));
    let signature_type = Type::parse(&context, &signature).unwrap();
    let count = signature_type.cast::<FunctionType>(&context).unwrap().inputs(&context).len();
    let operands = (0..count).map(|index| format!("%v{index}, ")).collect::<String>();
    let separator = if count == 0 { "" } else { ", " };
    format!(
        "{operands}%last = \"some.values\"() : () -> ({types}{separator}none)\n\
         \"{name}\"({}) {attributes} : {signature}",
        operands.trim_end_matches(", ")
    )
}

#[test]
fn verdicts_are_those_of_the_table() {
    let lines = include_str!("../../constraints/verdicts.txt").lines();
    let mut wrong = Vec::new();
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (name, rest) = line.split_once(' ').unwrap();
        let (sign, cases) = rest.split_once(' ').unwrap();
        assert!(context().op_named(name).unwrap().is_some(), "there is no op {name}");
        for case in cases.split("; ") {
            let error = read(&op_text(name, case)).err().map(|error| error.message().to_owned());
            let is_refusal = |message: &String| {
                ["must be", "failed to", "requires"].iter().any(|words| message.contains(words))
            };
            if error.as_ref().map_or(sign != "+", |message| sign != "-" || !is_refusal(message)) {
                wrong.push(format!("{name} {sign} {case}: {error:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn defaults_have_the_values_of_their_cpp() {
    let (ir, ops) = read(r#""checks.defaults"() : () -> ()"#).unwrap();
    let default = |slot| ops[0].property_or_default(&ir, slot).unwrap().display(&ir).to_string();
    let expected = [
        "-1 : i8",
        "18446744073709551615 : ui64",
        "-1.000000e+00 : f32",
        r#""tab""#,
        "array<i64: 16, -9223372036854775808>",
        r#"["x", "y"]"#,
        "[]",
        "-127 : i8",
        "ui3",
        "true",
        "[7]",
        "[1 : i32, 2 : i32]",
        "-2147483648 : i32",
        "0xFF800000 : f32",
        "dense<[1, 3]> : tensor<2xi64>",
    ];
    assert_eq!((0..expected.len()).map(default).collect::<Vec<_>>(), expected);
}
