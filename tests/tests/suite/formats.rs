//! Runs the parsers and printers that assembly formats become.

use std::sync::{Arc, LazyLock};

use ods_runtime::{Attr, Context, Ir, PrintOptions, Type, parse_source};
use ods_tests::random;

const VALUES: &str = r#"%0 = "other.value"() : () -> i32
%1 = "other.value"() : () -> index
%2 = "other.value"() : () -> f32
%3 = "other.value"() : () -> vector<2xf32>
%4 = "other.value"() : () -> !formats.box<i8 x 2>
"#;

const CUSTOM: PrintOptions = PrintOptions {
    generic: false,
    debug_info: false,
    local_scope: true,
    assume_verified: false,
    names_from_locations: false,
    large_data: ods_runtime::LargeData::DEFAULT,
};
const GENERIC: PrintOptions = PrintOptions { generic: true, ..CUSTOM };

static CONTEXT: LazyLock<Arc<Context>> = LazyLock::new(|| Arc::new(crate::context()));

/// The ops of `text` as they print, or the first error.
fn reprint(text: &str, options: PrintOptions) -> Result<String, String> {
    let mut ir = Ir::new(Arc::clone(&CONTEXT));
    let module = parse_source(&mut ir, "in", text);
    let module =
        module.map_err(|error| format!("{}: {error}", error.location().unwrap().display(&ir)))?;
    let text = module.to_text(&ir, options);
    let lines = text.lines().filter_map(|line| line.strip_prefix("  "));
    Ok(lines.flat_map(|line| [line, "\n"]).collect())
}

#[track_caller]
fn must_reprint(text: &str, options: PrintOptions) -> String {
    reprint(text, options).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[test]
fn each_feature_prints_as_it_is_written() {
    let (_, parts) = include_str!("formats.mlir").split_once("\n\n").unwrap();
    for part in parts.split("// -----\n") {
        let text = [VALUES, part].concat();
        let generic = must_reprint(&text, GENERIC);
        assert_eq!(must_reprint(&generic, CUSTOM), text);
    }
}

#[test]
fn other_spellings_are_read() {
    for (written, printed) in [
        ("formats.parted[] eager, limit = %0, %0", "formats.parted[] limit = %0, eager, %0"),
        (
            "formats.clauses name = \"n\" eager limit %0",
            "formats.clauses limit %0 eager name = \"n\"",
        ),
        ("formats.clauses shared(:)", "formats.clauses"),
        ("formats.enums \"left\" pace #formats.pace<slow>", "formats.enums left"),
        ("formats.flags usual attributes {unnamed = 3 : i32}", "formats.flags usual"),
        (
            "formats.unbox %4, %4 : !formats.box<i8 x 2>, !formats<box<i8 x 2>>",
            "formats.unbox %4, %4 : <i8 x 2>, !formats.box<i8 x 2>",
        ),
        (
            "formats.hold #formats.keyed<mask = 1, trim = top, sizes = 3>",
            "formats.hold #formats.keyed<sizes = 3, trim = top, mask = 0x1>",
        ),
        ("formats.trailing\n  %0\n  return", "formats.trailing %0 return"),
        (
            "#pace = #formats.pace<fast>\nformats.either[#pace]",
            "formats.either[#formats.pace<fast>]",
        ),
        (
            "#trim = #formats<trim top>\nformats.either[#trim]",
            "formats.either[ #formats<trim top>]",
        ),
    ] {
        assert_eq!(
            must_reprint(&[VALUES, written].concat(), CUSTOM),
            [VALUES, printed, "\n"].concat()
        );
    }
}

#[test]
fn mistakes_in_the_text_are_located() {
    for (written, column, message) in [
        ("formats.clauses eager eager", 23, "`eager` clause can appear at most once"),
        ("formats.enums up", 15, "left"),
        ("formats.rows(a = %0 : i32, b)", 29, "expected '='"),
        ("formats.even(%0, %0) []", 1, "must have the same size"),
        ("formats.lists (%0, %1) : (i32)", 16, "got 2 operands and 1 types"),
        ("formats.call %0() : i32, () -> (i1, i1)", 40, "at most one type"),
        ("formats.indices (x) [] shape []", 18, "expected SSA value or integer"),
        (
            "formats.hold #formats.keyed<mask = 1, mask = 2>",
            39,
            "duplicate or unknown struct parameter name: mask",
        ),
        ("formats.hold #formats.keyed<mask = 1>", 37, "missing required parameter: sizes"),
        ("formats.hold #formats.plain<300>", 29, "integer"),
        ("formats.hold #formats.nested<<i1>, i1>", 38, "another kind of type than 'i1'"),
    ] {
        let error = reprint(&[VALUES, written].concat(), CUSTOM).unwrap_err();
        assert!(
            error.contains(&format!(":6:{column}")) && error.contains(message),
            "{written}: {error}"
        );
    }
}

/// Checks that the generic `op` reads back from its custom form, whatever follows it.
fn round_trip(op: &str) -> Result<(), String> {
    const INPUTS: &str =
        "%int, %function, %bare = \"other.values\"() : () -> (i32, (i32) -> i32, !random.bare)\n";
    const FOLLOWERS: [&str; 4] = [
        "\"other.op\"() : () -> ()",
        "%a, %b = \"other.op\"() : () -> (i1, i1)",
        "formats.clauses",
        "",
    ];
    let lines = FOLLOWERS.iter().enumerate();
    let lines = lines.map(|(index, follower)| {
        format!("{}\n{follower}\n", op.replace("RESULTS", &format!("%r{index}")))
    });
    let text: String = [INPUTS.to_owned()].into_iter().chain(lines).collect();
    let generic = reprint(&text, GENERIC)?;
    for debug_info in [false, true] {
        let custom = reprint(&text, PrintOptions { debug_info, ..CUSTOM })?;
        match reprint(&custom, GENERIC) {
            Ok(again) if again == generic && !custom.contains("\"random.") => {}
            again => return Err(format!("{op}\nprints as\n{custom}which reads as {again:?}")),
        }
    }
    Ok(())
}

#[test]
fn random_ops_read_back_before_any_other_op() {
    let faults: Vec<String> = random::OPS.lines().filter_map(|op| round_trip(op).err()).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn random_attributes_read_back_alone_and_in_a_list() {
    let context = crate::context();
    for attr in random::attributes(&context) {
        for attr in [attr, Attr::array(&context, &[attr, Attr::int(&context, Type::I64, 1)])] {
            let text = attr.display(&context).to_string();
            assert_eq!(
                Attr::parse(&context, &text).map_err(|error| error.to_string()),
                Ok(attr),
                "{text}"
            );
        }
    }
}
