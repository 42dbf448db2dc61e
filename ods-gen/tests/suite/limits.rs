//! Deep input works on a test thread's small stack, and input past a limit gets one short error.

use ods_gen::Build;

use crate::{DEMO, folder_with};

fn load(text: &str) -> Result<(), String> {
    let folder = folder_with(&[("input.td", text), ("demo.td", DEMO)]);
    Build::new()
        .file(folder.path().join("input.td"))
        .load()
        .map(drop)
        .map_err(|error| error.to_string())
}

fn nested(open: &str, core: &str, close: &str, depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

fn recursion(depth: usize) -> String {
    format!("class C<int n> {{ int v = !if(n, C<!sub(n, 1)>.v, 0); }} def D : C<{depth}>;")
}

#[test]
fn deep_input_within_the_limits_is_evaluated() {
    for text in [
        format!("defvar x = {};", nested("!add(1, ", "1", ")", 1000)),
        format!("def op; def D {{ dag d = {}; }}", nested("(op ", "1", ")", 999)),
        nested("if 1 then {", "def D;", "}", 999),
        recursion(3000),
    ] {
        assert_eq!(load(&format!("include \"demo.td\"\n{text}")), Ok(()));
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let doubled = |start, step| format!("defvar x = !foldl({start}, !range(99), all, i, {step});");
    let chain: String = (0..1100).map(|n| format!("class C{} : C{n};", n + 1)).collect();
    for (text, cause) in [
        (
            format!("defvar x = {};", nested("!add(1, ", "1", ")", 200_000)),
            "brackets nest more than 1000",
        ),
        (nested("if 1 then ", "def D;", "", 200_000), "statements nest more than 1000"),
        (format!("def A {{ A.x; }}{}", "}".repeat(100_000)), "and 150 more"),
        ("include \"input.td\"".to_owned(), "includes itself"),
        (recursion(1_000_000), "evaluation nests more than 10000"),
        ("foreach i = 0...2000000000 in def D#i;".to_owned(), "more than 1000000 elements"),
        ("def D { bits<4000000000> b; }".to_owned(), "a number up to 65536"),
        (doubled("\"x\"", "all # all"), "more than 256 MiB"),
        (format!("def op; {}", doubled("(op)", "(op all, all)")), "more than 64000000 parts"),
        (
            "def op; defvar x = !foldl((op), !range(2000), all, i, (op all));".to_owned(),
            "nests more than 1000",
        ),
        (format!("class C0; {chain}"), "more than 1000 classes"),
    ] {
        let error = load(&text).unwrap_err();
        assert!(error.contains(cause) && error.len() < 30_000, "expected \"{cause}\" in: {error}");
    }
}
