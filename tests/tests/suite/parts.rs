//! Building, reading and changing operands, attributes, properties, regions and successors.

use ods_runtime::prelude::*;
use ods_tests::parts::*;

use crate::{assert_accepted, assert_refused, building};

#[test]
fn operand_segments_follow_builders_and_setters() {
    building([Type::INDEX, Type::I1, Type::F32, Type::I32], |b, [channel, flag, x, sum]| {
        let sizes = |op: SendOp, ir: &Ir| op.attr(ir, "operandSegmentSizes").unwrap().display(ir);
        let send = SendOp::build(channel, &[x, x], sum).insert(b).unwrap();
        assert_eq!((send.urgent(b), send.payload(b), send.checksum(b)), (None, &[x, x][..], sum));
        assert_eq!(sizes(send, b), "array<i32: 1, 0, 2, 1>");
        send.set_urgent(b, Some(flag));
        send.set_payload(b, &[]);
        assert_eq!(send.operands(b), [channel, flag, sum]);
        assert_eq!(sizes(send, b), "array<i32: 1, 1, 0, 1>");
        let urgent = SendOp::build(channel, &[x], sum).urgent(flag).insert(b).unwrap();
        assert_eq!(urgent.operands(b), [channel, flag, x, sum]);
    });
}

#[test]
fn anything_listed_by_operand_can_be_read_by_name() {
    building([Type::INDEX, Type::F32, Type::I32], |b, [channel, x, sum]| {
        let send = SendOp::build(channel, &[x, x], sum).insert(b).unwrap();
        let named = send.named_operands(b, &['a', 'b', 'c', 'd']);
        assert_eq!(
            (named.channel, named.urgent, named.payload, named.checksum),
            ('a', None, &['b', 'c'][..], 'd')
        );
    });
}

#[test]
fn variadic_operands_can_be_as_many_as_each_other() {
    building([Type::I32, Type::F32], |b, [i, f]| {
        let zip = ZipOp::build(&[i, i], &[f, f]).insert(b).unwrap();
        assert_eq!((zip.left(b), zip.right(b)), (&[i, i][..], &[f, f][..]));
    });
    assert_refused(r#""parts.zip"(%f32, %i32) : (f32, i32) -> ()"#, "operand #0 must be");
}

#[test]
fn a_variadic_of_variadics_keeps_its_sizes() {
    building([Type::INDEX, Type::I32, Type::I32], |b, [key, x, y]| {
        let table = TableOp::build(key, &[&[x, y], &[], &[y]]).insert(b).unwrap();
        assert_eq!(table.rows(b), [&[x, y][..], &[], &[y]]);
        assert_eq!(table.named_operands(b, &[0, 1, 2, 3]).rows, [&[1, 2][..], &[], &[3]]);
        table.set_rows(b, &[&[x]]);
        assert_eq!(table.attr(b, "row_sizes").unwrap().display(b), "array<i32: 1>");
    });
}

#[test]
fn a_variadic_can_have_a_least_size() {
    assert_accepted(r#""parts.max"(%i32) : (i32) -> ()"#);
    assert_refused(r#""parts.max"() : () -> ()"#, "`candidates` has at least 1");
}

#[test]
fn attributes_are_plain_values_with_defaults() {
    building([], |b, []| {
        let plain = BrewOp::build("house", 2).insert(b).unwrap();
        assert_eq!(
            (plain.blend(b), plain.cups(b), plain.temperature(b), plain.minutes(b)),
            ("house", 2, 92.5, 4)
        );
        assert_eq!(
            (plain.pours(b), plain.notes(b), plain.filter(b), plain.decaf(b)),
            (None, None, None, false)
        );
        let generic = r#""parts.brew"() <{blend = "house", cups = 2 : i32, temperature = 9.250000e+01 : f32}> : () -> ()"#;
        assert_eq!(plain.display(b), generic);
    });
}

#[test]
fn optional_attributes_are_setters_in_any_order() {
    building([], |b, []| {
        let brew = BrewOp::build("dark", 1)
            .decaf(true)
            .notes(&["nutty", "sweet"])
            .minutes(3)
            .pours(&[50, 200]);
        let brew = brew
            .recipe("slow")
            .filter(Type::I8)
            .with_value(Attr::TRUE)
            .temperature(None)
            .insert(b)
            .unwrap();
        assert_eq!(
            (brew.notes(b).unwrap(), brew.pours(b).unwrap()),
            (vec!["nutty", "sweet"], &[50, 200][..])
        );
        assert_eq!(
            (brew.recipe(b), brew.filter(b), brew.value(b)),
            (Some("slow"), Some(Type::I8), Some(Attr::TRUE))
        );
        assert_eq!((brew.minutes(b), brew.temperature(b), brew.decaf(b)), (3, 92.5, true));
        ods_runtime::verify(b, *brew).unwrap();
    });
}

#[test]
fn setters_change_and_remove_attributes() {
    building([], |b, []| {
        let brew = BrewOp::build("dark", 1).decaf(true).recipe("slow").insert(b).unwrap();
        brew.set_cups(b, 3);
        brew.set_decaf(b, false);
        brew.set_recipe(b, None);
        assert_eq!(
            (brew.cups_attr(b), brew.decaf_attr(b), brew.recipe_attr(b)),
            (Attr::int(b, Type::I32, 3), None, None)
        );
    });
}

#[test]
fn confined_attributes_are_verified() {
    let brew = |cups| format!(r#""parts.brew"() <{{blend = "", cups = {cups} : i32}}> : () -> ()"#);
    assert_accepted(&brew(12));
    assert_refused(&brew(13), "attribute 'cups' failed to satisfy constraint");
    assert_refused(&brew(0), "attribute 'cups' failed to satisfy constraint");
    assert_refused(r#""parts.brew"() <{cups = 1 : i32}> : () -> ()"#, "requires attribute 'blend'");
}

#[test]
fn properties_are_plain_values_and_print_as_mlir_converts_them() {
    const TEXT: &str = r#""parts.grind"() <{batch = [7 : i32], bean = "java", fresh = true, grams = 18 : i64, grind = 1 : i32, quiet = false, sieves = array<i32: 4, 8>}> : () -> ()"#;
    building([], |b, []| {
        let grind =
            GrindOp::build(18, "java", Grind::Fine, &[4, 8]).batch(Some(7)).insert(b).unwrap();
        assert_eq!((grind.grams(b), grind.bean(b), grind.grind(b)), (18, "java", Grind::Fine));
        assert_eq!((grind.fresh(b), grind.batch(b), grind.quiet(b)), (true, Some(7), false));
        assert_eq!(grind.display(b), TEXT);
    });
    assert_accepted(TEXT);
    assert_refused(&TEXT.replace("18", "0"), "a positive weight");
}

#[test]
fn regions_are_made_or_given_and_constrained() {
    building([], |b, []| {
        assert_eq!(SelectOp::build().insert(b).unwrap().cases(b), []);
        let regions = [(); 3].map(|()| b.create_region());
        let select = SelectOp::build().regions(&regions).insert(b).unwrap();
        assert_eq!((select.otherwise(b), select.cases(b)), (regions[0], &regions[1..]));
    });
    assert_accepted(r#""parts.select"() ({ ^a: }, {}) : () -> ()"#);
    assert_refused(
        r#""parts.select"() ({}) : () -> ()"#,
        "region #0 ('otherwise') failed to verify constraint",
    );
}

#[test]
fn successors_are_given_read_and_changed() {
    building([], |b, []| {
        let [first, second, third] = [(); 3].map(|()| b.create_block());
        let jump = JumpOp::build(first, &[second, third]).insert(b).unwrap();
        assert_eq!((jump.usual(b), jump.others(b)), (first, &[second, third][..]));
        jump.set_usual(b, third);
        assert_eq!(jump.successors(b), [third, second, third]);
    });
}

#[test]
fn a_builder_takes_what_the_ir_lends() {
    use ods_defs::func::FuncOp;
    building([], |b, []| {
        let ty = ods_runtime::FunctionType::new(b, &[], &[]);
        let first = FuncOp::build("f", ty).sym_visibility("private").insert(b).unwrap();
        let again =
            FuncOp::build(first.sym_name(b), ty).sym_visibility(first.sym_visibility(b).unwrap());
        let again = again.insert(b).unwrap();
        assert_eq!((again.sym_name(b), again.sym_visibility(b)), ("f", Some("private")));
    });
}
