//! Each field that holds behaviour takes effect, by itself or through its hook.

use ods_runtime::IntegerAttr;
use ods_runtime::prelude::*;
use ods_tests::mail::*;

use crate::{assert_accepted, assert_refused, building, context, read, reprint};

#[test]
fn a_symbol_has_a_name_unless_it_is_optional_and_no_results() {
    assert_refused(r#""mail.office"() : () -> ()"#, "requires string attribute 'sym_name'");
    assert_accepted(r#""mail.box"() : () -> ()"#);
    assert_refused(
        r#"%0 = "mail.office"() <{sym_name = "a"}> : () -> i32"#,
        "must not have results",
    );
}

#[test]
fn a_declaration_is_not_public() {
    assert_refused(
        r#""mail.address"() <{sym_name = "a", abroad}> : () -> ()"#,
        "public visibility",
    );
    let (ir, ops) = read(
        r#""mail.address"() <{sym_name = "a"}> : () -> ()
           "mail.address"() <{sym_name = "b", sym_visibility = "private", abroad}> : () -> ()
           "mail.office"() <{sym_name = "c"}> : () -> ()
           "mail.office"() <{sym_name = "d", sym_visibility = "private"}> : () -> ()"#,
    )
    .unwrap();
    let answers = ops.iter().map(|op| (op.is_declaration(&ir), op.can_discard_on_use_empty(&ir)));
    assert!(answers.eq([(false, true), (true, false), (false, false), (false, true)]));
}

#[test]
fn a_symbol_that_may_not_be_discarded_outlives_its_uses() {
    let address = |name, more| {
        format!(
            r#""mail.address"() <{{sym_name = "{name}", sym_visibility = "private"{more}}}> : () -> ()"#
        )
    };
    let (mut ir, ops) = read(&(address("far", ", abroad") + &address("near", ""))).unwrap();
    let module = ops[0].parent_op(&ir).unwrap();
    ods_runtime::pass::Run::run(&ods_runtime::transforms::SymbolDce::default(), module, &mut ir)
        .unwrap();
    assert_eq!([ops[0].is_live(&ir), ops[1].is_live(&ir)], [true, false]);
}

#[test]
fn an_attribute_checks_the_symbols_that_it_uses() {
    let user = r#""mail.box"() {next = #mail.via<"main">} : () -> ()"#;
    assert_refused(user, "goes by no office");
    assert_accepted(&format!(r#"{user} "mail.office"() <{{sym_name = "main"}}> : () -> ()"#));
}

#[test]
fn an_interface_holds_only_where_its_condition_does() {
    let haul = |worth, grams| {
        format!(r#"%0 = "mail.haul"() <{{worth = {worth} : i32}}> : () -> !mail.parcel<{grams}>"#)
    };
    assert_refused(&haul(1, 1999), "must be Bulky instance");
    for worth in [0, 1] {
        let (ir, ops) = read(&haul(worth, 2000)).unwrap();
        assert_eq!(ops[0].is::<DynInsured>(&ir), worth == 1);
    }
}

#[test]
fn a_method_that_returns_nothing_can_change_the_ir() {
    building([], |b, []| {
        let haul = HaulOp::build(Type::I1, 5).insert(b).unwrap();
        haul.cast::<DynInsured>(b).unwrap().set_worth(b, 9);
        assert_eq!(haul.worth(b), 9);
    });
}

#[test]
fn a_dialect_implements_an_interface_once_that_is_attached() {
    let (ir, ops) = read(r#""mail.box"() : () -> ()"#).unwrap();
    assert!(DynCustoms::of_op(ops[0], &ir).is_none());

    let mut context = context();
    context.attach(DynCustoms::model::<MailDialect, ()>());
    let mut ir = Ir::new(context);
    let haul = *HaulOp::build(Type::I1, 5).insert(&mut Builder::new(&mut ir)).unwrap();
    assert!(DynCustoms::of_op(haul, &ir).unwrap().is_dutiable(&ir, haul));
    assert!(DynCustoms::of_dialect("builtin", &ir).is_none());
}

#[test]
fn a_dialect_registers_those_that_it_depends_on() {
    let mut context = Context::new();
    register(&mut context);
    assert!(context.dialect("rail").is_some());
}

#[test]
fn a_discardable_attribute_is_typed() {
    building([], |b, []| {
        let op = *BoxOp::build().insert(b).unwrap();
        let seven: IntegerAttr = Attr::int(b, Type::I8, 7).cast(b).unwrap();
        MailDialect::PRIORITY.set(op, b, seven);
        assert_eq!(op.attr(b, "mail.priority"), Some(*seven));
        assert_eq!(MailDialect::PRIORITY.get(op, b), Some(seven));
        MailDialect::PRIORITY.remove(op, b);
        assert_eq!(MailDialect::PRIORITY.get(op, b), None);
    });
}

#[test]
fn values_are_converted_by_their_hooks() {
    let generic = |zone| format!(r#""mail.send"() <{{fee = 3 : i32, zone = {zone}}}> : () -> ()"#);
    assert_eq!(reprint(&generic(r#""world""#)), "mail.send 3 to 2");
    assert_refused(&generic("2 : i32"), "zone");
    building([], |b, []| {
        let send = SendOp::build(300).insert(b).unwrap();
        assert_eq!((send.fee(b), send.fee_attr(b).as_int(b)), (300, Some(3)));
        assert_eq!((send.zone(b), send.zone_attr(b).as_str(b)), (1, Some("national")));
    });
    assert_accepted(r#""mail.route"() <{stops = []}> : () -> ()"#);
    assert_refused(r#""mail.route"() <{stops = 1}> : () -> ()"#, "stops");
}

#[test]
fn parameters_are_compared_and_read_by_their_hooks() {
    let context = Context::new();
    let place = PlaceAttr::new(&context, "York", 0);
    assert_eq!(place, PlaceAttr::new(&context, "YORK", 0));
    assert_eq!((place.town(&context), place.house(&context)), ("york", 1));
}

#[test]
fn blocks_get_their_names_and_keep_them_apart() {
    let printed = reprint(
        r#"mail.round {
             "some.jump"()[^a, ^b, ^c] : () -> ()
           ^a: "some.stop"() : () -> ()
           ^b: "some.stop"() : () -> ()
           ^c: "some.stop"() : () -> ()
           }"#,
    );
    assert!(printed.contains("[^high_street, ^bb0_2, ^bb0_3]"), "{printed}");
    assert_eq!(reprint(&printed), printed);
}

#[test]
fn a_dialect_without_properties_prints_one_dictionary() {
    let mut context = context();
    ods_tests::diary::register(&mut context);
    let mut ir = Ir::new(context);
    let note = r#""diary.note"() {mood = 1 : i8, text = "rain", wind} : () -> ()"#;
    let module = ods_runtime::parse_source(&mut ir, "may.mlir", note).unwrap();
    assert!(module.display(&ir).contains(note), "{}", module.display(&ir));
}

#[test]
fn doubtful_definitions_get_warnings() {
    let definitions = ods_gen::Build::new().file("warnings/Doubtful.td").load().unwrap();
    expect_test::expect_file!["../../warnings/Doubtful.stderr"]
        .assert_eq(&definitions.warnings().join("\n"));
}
