//! Imported dialects at work, and the examples of `docs/importing.md`.

use std::fs;

use expect_test::expect_file;
use ods_gen::Build;
use ods_tests::{dock, yard};

use super::*;

const GUIDE: &str = include_str!("../../../docs/importing.md");

/// The guide's blocks of code in `language`.
fn blocks(language: &str) -> Vec<&'static str> {
    let blocks = GUIDE.split("```").skip(1).step_by(2);
    let wanted = blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'));
    let wanted: Vec<_> = wanted.collect();
    assert!(!wanted.is_empty(), "the guide has no {language}");
    wanted
}

/// The summary and the report of each dialect in `file`.
fn report(file: &str) -> String {
    let definitions = Build::new().file(file).import(true).load().unwrap();
    let texts =
        definitions.modules().map(|module| format!("{}\n{}", module.summary(), module.report()));
    texts.collect::<String>().replace("porting/", "")
}

#[test]
fn the_guide_shows_the_files_that_are_built() {
    let files = ["ports/Simplify.td", "porting/Mill.td", "porting/MillRust.td", "src/mill.rs"];
    let built = files.map(|file| fs::read_to_string(file).unwrap()).concat();
    for block in [blocks("tablegen"), blocks("rust")].concat() {
        assert!(built.contains(block), "{block}");
    }
    assert_eq!(blocks("text"), [report("porting/Mill.td")]);
}

#[test]
fn each_step_of_the_guide_closes_a_check() {
    let grind = |inputs: &str, flour: &str| {
        format!(
            "%a, %b, %c = \"some.values\"() : () -> (!mill.sack<9 kg>, {inputs})\n\
             mill.grind %a, %b, %c : (!mill.sack<9 kg>, {inputs}) -> !mill.sack<{flour}>"
        )
    };
    assert!(reprint(&grind("index, vector<4xi1>", "8kg")).ends_with("-> !mill.sack<8 kg>"));
    assert_refused(&grind("i32, vector<4xi1>", "8 lb"), "kg");
    assert_refused(&grind("i32, vector<4xi1>", "10 kg"), "more flour");
    assert_refused(&grind("i16, vector<4xi1>", "8 kg"), "hard type");
    assert_refused(&grind("i32, vector<3xi1>", "8 kg"), "sieve");
    assert_refused(&grind("i32, vector<4xi8>", "8 kg"), "sieve");
}

#[test]
fn without_import_each_unchecked_thing_is_a_required_hook() {
    let definitions = Build::new().file("porting/MillRust.td").load().unwrap();
    let skeletons = definitions.modules().next().unwrap().hook_skeletons();
    for hook in [
        "fn is_hard(_ctx: &Context, _ty: Type) -> bool",
        "Verify for GrindOp",
        "ParameterSyntax for SackType",
    ] {
        assert!(skeletons.contains(hook), "{hook} in {skeletons}");
    }
}

#[test]
fn the_report_lists_what_is_open_and_what_is_tolerated() {
    expect_file!["../../porting/Foreign.report"].assert_eq(&report("porting/Foreign.td"));
    let refusal = Build::new().file("porting/Foreign.td").load().err().unwrap().to_string();
    for mistake in
        ["same value", "has no cases", "no case `Neap`", "no attribute `missing`", "has both"]
    {
        assert!(refusal.contains(mistake), "{mistake} in {refusal}");
    }
}

#[test]
fn a_dialect_uses_the_types_attributes_and_enums_of_another() {
    let saw = |plank: &str, blade: &str| {
        format!(
            "%p, %b = \"some.values\"() : () -> (!yard.plank{plank}, {blade})\n\
             dock.saw %p, %b : {plank}, {blade}"
        )
    };
    let (ir, ops) = read(&saw("<3, Oak>", "tuple<i1>")).unwrap();
    assert_eq!(ops[1].cast::<dock::SawOp>(&ir).unwrap().wood(&ir), yard::Wood::Ash);
    assert_refused(&saw("<2, Oak>", "tuple<i1>"), "long plank");
    assert_refused(&saw("<3, Oak>", "!dock.tuple"), "single");
}

#[test]
fn an_op_stays_generic_until_its_custom_form_can_be_read() {
    for text in [
        r#""dock.unload"(%i1) : (i1) -> i8"#,
        r#""dock.weigh"() : () -> f32"#,
        r#""dock.moor"(%i1) : (i1) -> ()"#,
    ] {
        let printed = reprint(text);
        assert!(printed.contains("\"dock."), "{printed}");
    }
    assert_eq!(reprint("dock.tow %i1 by %i8 : i1"), "dock.tow %0#0 by %0#1 : i1");
    assert_refused(r#""dock.tow"(%i1, %i32) : (i1, i32) -> ()"#, "tug");
}

#[test]
fn what_only_cpp_can_read_keeps_its_text_and_its_type() {
    let text = r#""some.op"() {a = #dock.tonnage<0x10 t> : i8, b = #dock.berth<bearing = north>} : () -> ()"#;
    assert_eq!(reprint(text), text);
    let context = context();
    let route = Attr::parse(&context, "#dock.route<[north 2, by<east, 3>]>").unwrap();
    assert_eq!(
        route.cast::<dock::RouteAttr>(&context).unwrap().legs(&context),
        ["north 2", "by<east, 3>"]
    );
    let berth = Attr::parse(&context, "#dock.berth<bearing = north>").unwrap();
    assert_eq!(
        Attr::from(berth.cast::<dock::BerthAttr>(&context).unwrap().wet(&context)),
        Attr::TRUE
    );
}

#[test]
fn kept_text_has_its_aliases_written_out() {
    let aliases = "#tons = 7 : i8\r\n!crew = tuple<i1>\r\n";
    let op = |tons: &str, crew: &str| {
        format!(
            r##""some.op"() {{a = #dock.tonnage<{tons}, "\"#tons", #other>, b = !dock.only_in_cpp<{crew}>}} : () -> ()"##
        )
    };
    assert_eq!(reprint(&(aliases.to_owned() + &op("#tons", "!crew"))), op("7 : i8", "tuple<i1>"));

    let doubling = |level| format!("!t{} = !dock.pair<!t{level}, !t{level}>\n", level + 1);
    assert_refused(
        &format!("!t0 = i1\n{}", (0..40).map(doubling).collect::<String>()),
        "expand to too much",
    );
}

#[test]
fn properties_are_read_without_braces_and_in_short_forms() {
    let full =
        "dock.chart <{depths = array<i32: 4, 9>, frame = #yard<wood Oak>, page = 2 : index}>";
    for pairs in [
        "<page = 2, depths = [4, 9], frame = Oak>",
        "<frame = #yard<wood Oak>, page = 2 : index, depths = array<i32: 4, 9>>",
    ] {
        assert_eq!(reprint(&format!("dock.chart {pairs}")), full);
    }
    assert_refused("dock.chart <page = 2, page = 3>", "duplicate property 'page'");
    assert_refused("dock.chart <pages = 2>", "no property 'pages'");
    assert_refused("dock.chart <page = 2 : i8>", "index attribute");
}

#[test]
fn a_dialect_can_define_locations() {
    let text = r#""some.op"() ({
        ^entry(%a: i1 loc(#dock.buoy<1>)):
          dock.chart <{origin = #dock.buoy<2>}> loc(callsite(#dock.buoy<3> at #dock.only_in_cpp<4>))
        }) : () -> () loc(#dock.buoy<5>)"#;
    let with_locations = |text: &str| {
        let mut ir = Ir::new(context());
        let module = parse_source(&mut ir, "test.mlir", text).unwrap();
        module.to_text(&ir, PrintOptions { debug_info: true, ..PrintOptions::default() })
    };
    let printed = with_locations(text);
    for part in [
        "i1 loc(#dock.buoy<1>)",
        "callsite(#dock.buoy<3> at #dock.only_in_cpp<4>)",
        "() loc(#dock.buoy<5>)",
    ] {
        assert!(printed.contains(part), "{part} in {printed}");
    }
    assert_eq!(with_locations(&printed), printed);
    assert_refused("dock.chart loc(#yard<wood Oak>)", "expected location attribute");
}

#[test]
fn elements_of_a_hidden_shape_follow_the_text_of_their_type() {
    let chart = |elements: &str| format!("dock.chart <{{soundings = {elements}}}>");
    let text = chart("dense<[[1, 2], [3, 4]]> : !unknown.tile<2x2xi8, glazed>");
    assert_eq!(reprint(&text), text);
    let text = r#""some.op"() {a = sparse<1, 2.500000e+00> : !unknown.tile<2x2xf32>} : () -> ()"#;
    assert_eq!(reprint(text), text);
    assert_refused(&chart("dense<1.5> : !unknown.tile<2xf32>"), "integer elements");
    assert_refused(&chart("dense<[1, 2, 3]> : !unknown.tile<2xi8>"), "does not match");
    assert_refused(&chart("dense<1> : !unknown.tile<large>"), "attach `ShapedTypeMethods`");
}

#[test]
fn a_custom_form_that_cannot_be_read_says_what_to_do() {
    assert_refused("imported.pending %i1", "write it in generic form");
    assert_refused("dock.sink", "import the file that defines it");
    assert_refused("dock.weigh", "write the hook `InferResultTypes`");
}

#[test]
fn a_qualified_parent_is_not_the_dialects_own() {
    assert_accepted(r#""dock.module"() : () -> ()"#);
}

#[test]
fn a_tolerated_definition_works() {
    let (ir, ops) = read("dock.wait for %i32, %i32").unwrap();
    let wait = ops[0].cast::<dock::WaitOp>(&ir).unwrap();
    assert_eq!((wait.tide(&ir), wait.next(&ir)), (dock::Tide::Low, None));
}

#[test]
fn kept_text_needs_no_brackets_of_its_own() {
    for text in [
        r#""some.op"() {a = #dock<flag@north -> 2>} : () -> ()"#,
        r#""some.op"() {a = #dock.signal<[red, half(1, 2)] blue on 3>} : () -> ()"#,
        r#"dock.hoist #dock<flag red and white>"#,
        r#"dock.hoist <red>"#,
    ] {
        assert_eq!(reprint(text), text);
    }
    assert_refused("dock.hoist red", "#dock.flag");
}

#[test]
fn white_space_does_not_tell_kept_texts_apart() {
    let ctx = context();
    let attr = |text: &str| Attr::parse(&ctx, text).unwrap();
    for name in ["#dock.flag", "#dock.only_in_cpp"] {
        assert_eq!(attr(&format!("{name}<2, [3]>")), attr(&format!("{name}<2,[ 3\n]>")));
        assert_eq!(attr(&format!("{name}<2,[3]>")).display(&ctx), format!("{name}<2, [3]>"));
        assert_ne!(attr(&format!("{name}<a b>")), attr(&format!("{name}<ab>")));
        assert_ne!(attr(&format!(r#"{name}<"\" ,">"#)), attr(&format!(r#"{name}<"\",">"#)));
    }
}

#[test]
fn a_dialect_that_a_constraint_names_can_be_read() {
    let mut context = Context::new();
    ods_defs::builtin::register(&mut context);
    ods_tests::dock::register(&mut context);
    let text = r#"%0 = "dock.gauge"() : () -> !quant.uniform<i8:f32, 0.5>"#;
    ods_runtime::parse_source(&mut Ir::new(context), "scale.mlir", text).unwrap();
}

#[test]
fn an_optional_directive_is_absent_until_it_is_written() {
    let alone = reprint(r#""dock.sail"(%i1) : (i1) -> ()"#);
    assert_eq!(alone, "dock.sail %0#0");
    assert_accepted("dock.sail %i1");
    assert!(reprint(r#""dock.sail"(%i1, %i32) : (i1, i32) -> ()"#).starts_with(r#""dock.sail"("#));
}

#[test]
fn an_error_of_missing_syntax_says_what_would_close_it() {
    let complaint = |text| {
        let error = read(text).map(|_| ()).unwrap_err();
        error.notes().iter().fold(error.message().to_owned(), |all, note| all + &note.message)
    };
    let remedies = [
        ("dock.hail", r#"SyntaxOf<"dock.hail", "FORMAT">"#),
        ("dock.hail", "impl ods_runtime::hooks::Syntax for HailOp"),
        ("dock.gauge", r#"SyntaxOf<"dock.gauge", "FORMAT">"#),
        ("dock.steer north", "`fn parse_compass`"),
        ("dock.steer north", r#"FormatDirective<"Compass", "FORMAT">"#),
        ("dock.sail %i1 with %i32", "`fn parse_crew`"),
        ("dock.sail %i1 %i32\n", "`fn parse_crew`"),
    ];
    for (text, remedy) in remedies {
        assert!(complaint(text).contains(remedy), "{}", complaint(text));
    }
    assert!(!complaint("dock.sail %i1\nnonsense").contains("parse_crew"));
}
