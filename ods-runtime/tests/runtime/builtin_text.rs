//! Builtin types and attributes are read, printed and refused as MLIR does.

use ods_runtime::{Attr, Context, Error, MAX_NESTING, Parser, Printer, Result, TokenKind, Type};

pub fn open_context() -> Context {
    let mut ctx = Context::new();
    ctx.allow_unregistered_dialects(true);
    ctx
}

/// Reads a file of alias definitions, metadata and loose attributes, and prints it as a file again.
pub fn reprint(ctx: &Context, text: &str) -> Result<String> {
    let mut parser = Parser::new(ctx, text, "file", 1);
    let mut printer = Printer::for_file(ctx);
    while !parser.at(TokenKind::Eof) {
        if parser.eat_keyword("use") {
            printer.write("use ");
            printer.attr(parser.attr()?);
            printer.newline();
        } else if !parser.eat_file_item()? {
            return Err(parser.expected("'use'"));
        }
    }
    Ok(printer.finish_with(&parser.take_external_resources()))
}

/// The two sides of each line of a data file.
fn cases(file: &str) -> Vec<(&str, &str)> {
    let lines = file.lines().filter(|line| !line.starts_with("//"));
    let cases: Vec<_> = lines.map(|line| line.split_once(" => ").unwrap_or((line, line))).collect();
    assert!(!cases.is_empty());
    cases
}

fn refusal(text: &str) -> Error {
    reprint(&open_context(), text).expect_err("the text must be refused")
}

#[test]
fn attributes_print_as_in_mlir() {
    let ctx = open_context();
    for (input, expected) in cases(include_str!("data/attributes.txt")) {
        let attr = Attr::parse(&ctx, input).unwrap_or_else(|error| panic!("{input}: {error}"));
        assert_eq!(attr.display(&ctx), expected, "{input}");
    }
}

#[test]
fn invalid_attributes_are_refused_in_mlirs_words() {
    let ctx = open_context();
    for (input, expected) in cases(include_str!("data/invalid_attributes.txt")) {
        let error = Attr::parse(&ctx, input).expect_err(input);
        assert_eq!(error.message(), expected, "{input}");
        assert!(error.location().is_some(), "{input}");
    }
}

#[test]
fn what_is_accepted_after_damage_reads_back() {
    let ctx = open_context();
    let inputs = cases(include_str!("data/attributes.txt"));
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let [mut text, donor] =
            [(); 2].map(|()| inputs[random.usize(..inputs.len())].0.chars().collect::<Vec<_>>());
        let [cut, graft] = [text.len(), donor.len()].map(|length| {
            let start = random.usize(..length);
            start..length.min(start + random.usize(..4))
        });
        text.splice(cut, donor[graft].iter().copied());
        let text = String::from_iter(text);
        let Ok(attr) = Attr::parse(&ctx, &text) else {
            continue;
        };
        let printed = attr.display(&ctx);
        let again = Attr::parse(&ctx, &printed)
            .unwrap_or_else(|error| panic!("{text} prints as {printed}: {error}"));
        // Reading simplifies sums further, and takes the digits of wide floats through `f64`.
        if !["affine", "f80", "f128"].iter().any(|word| text.contains(word)) {
            assert_eq!(again.display(&ctx), printed, "{text}");
        }
        accepted += 1;
    }
    assert!(accepted > 2000);
}

#[test]
fn aliases_and_resources_are_ordered_as_in_mlir() {
    let printed = reprint(&open_context(), include_str!("data/aliases.txt")).unwrap();
    assert_eq!(printed, include_str!("data/aliases.printed.txt"));
}

#[test]
fn byte_order_marks_and_crlf_change_nothing() {
    let ctx = open_context();
    let clean = format!("{}use #x.y<a,\n b> // end", include_str!("data/aliases.txt"));
    let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    assert_eq!(reprint(&ctx, &saved).unwrap(), reprint(&ctx, &clean).unwrap());
}

#[test]
fn errors_point_at_their_line_and_column() {
    let ctx = open_context();
    let error = reprint(&ctx, "use 1\n\nuse [1,\n  dense<[1,\n 2]> : tensor<3xi8>]").unwrap_err();
    let position = error.location().unwrap().position(&ctx).unwrap();
    assert_eq!((position.file.as_str(&ctx), position.line, position.column), ("file", 4, 3));
}

#[test]
fn mistakes_in_file_items_are_refused() {
    for (text, message) in [
        ("#a = 1 #a = 2", "redefinition of attribute alias id 'a'"),
        ("!a.b = i1", "type names with a '.' are reserved for dialect-defined names"),
        ("#a = [#a]", "undefined symbol alias id 'a'"),
        ("{-# other: {} #-}", "unknown key 'other' in file metadata dictionary"),
        (
            r#"{-# dialect_resources: { builtin: { a: "0x0300000001" } } #-}"#,
            "non-power-of-2 value: 3",
        ),
    ] {
        assert!(refusal(text).message().ends_with(message), "{text}");
    }
}

#[test]
fn unknown_dialects_are_refused_unless_allowed() {
    let error = Type::parse(&Context::new(), "!x.y").unwrap_err();
    assert!(error.message().contains("unregistered dialect"));
    let (ctx, text) = (open_context(), "memref<2xvector<4x!x.y>, #x.space<shared>>");
    assert_eq!(Type::parse(&ctx, text).unwrap().display(&ctx), text);
}

/// Each kind of nesting, `depth` levels deep.
fn nestings(depth: usize) -> Vec<String> {
    let nest =
        |open: &str, core: &str, close: &str| open.repeat(depth) + core + &close.repeat(depth);
    let chain = |first: &str, next: &dyn Fn(usize) -> String| {
        first.to_owned() + &(0..depth).map(next).collect::<String>()
    };
    vec![
        format!("use {}", nest("[", "", "]")),
        format!("use {}", nest("{a = ", "1", "}")),
        format!("use {}", nest("tuple<", "", ">")),
        format!("use {}", nest("memref<", "f32", ">")),
        format!("use {}", nest("(", "i1", ") -> i1")),
        format!("use loc({})", nest("\"a\"(", "unknown", ")")),
        format!("use affine_map<(i) -> ({})>", nest("-", "i", "")),
        format!("use affine_map<(i) -> ({})>", nest("(", "i", " mod 3 + i)")),
        format!("use dense<{}> : tensor<{}i8>", nest("[", "1", "]"), "1x".repeat(depth)),
        chain("#a0 = 1\n", &|n| format!("#a{} = [#a{n}]\n", n + 1)) + &format!("use #a{depth}"),
        chain("!a0 = i1\n", &|n| format!("!a{} = tuple<!a{n}>\n", n + 1))
            + &format!("use !a{depth}"),
        chain("#a0 = loc(unknown)\n", &|n| format!("#a{} = loc(\"a\"(#a{n}))\n", n + 1))
            + &format!("use #a{depth}"),
    ]
}

#[test]
fn nesting_up_to_the_limit_fits_a_default_stack() {
    let ctx = open_context();
    for text in nestings(MAX_NESTING as usize - 2) {
        let printed = reprint(&ctx, &text).unwrap_or_else(|error| panic!("{text:.40}: {error}"));
        assert_eq!(reprint(&ctx, &printed).unwrap(), printed);
    }
}

#[test]
fn deeper_nesting_is_refused() {
    for text in nestings(20_000) {
        assert_eq!(refusal(&text).message(), "nesting is limited to 256 levels", "{text:.40}");
    }
}

#[test]
fn long_affine_sums_work_up_to_their_limit() {
    let sum =
        |terms: usize| format!("affine_map<(d0, d1) -> ({}d0)>", "d0 + d1 + ".repeat(terms / 2));
    let ctx = open_context();
    let map = Attr::parse(&ctx, &sum(1000)).unwrap().as_affine_map(&ctx).unwrap();
    assert_eq!(map.display(&ctx), sum(1000));
    assert_eq!(map.simplify(&ctx).display(&ctx), "affine_map<(d0, d1) -> (d0 * 501 + d1 * 500)>");
    assert!(refusal(&format!("use {}", sum(20_000))).message().contains("limited to 1024"));
}

#[test]
fn text_that_stands_for_far_more_is_refused() {
    let doubling: String =
        (0..100).map(|n| format!("!a{} = tuple<!a{n}, !a{n}>\n", n + 1)).collect();
    assert!(refusal(&format!("!a0 = i1\n{doubling}")).message().contains("expands to over 16 MiB"));
    let wide = format!("use array<i16777208: {}1>", "1, ".repeat(10_000));
    assert!(refusal(&wide).message().contains("too wide"));
}
