//! Names that Rust would not take as they are. The doc comments are tested by `cargo test --doc`.

use ods_runtime::prelude::*;
use ods_tests::names::{self, NamesResult};

use crate::{building, context, reprint};

#[test]
fn keywords_get_an_underscore_in_rust_only() {
    building([Type::I32; 3], |b, [x, y, z]| {
        let op = names::KeywordsOp::build(x, y, z, Type::F16).async_(true).insert(b).unwrap();
        assert_eq!([op.fn_(b), op.self_(b), op.self2(b)], [x, y, z]);
        op.set_impl(b, Type::I1);
        assert_eq!(
            (op.impl_(b), op.attr(b, "async"), op.yield_(b).ty(b)),
            (Type::I1, Some(Attr::UNIT), Type::I32)
        );
    });
}

#[test]
fn parts_give_way_to_generated_methods_and_to_each_other() {
    building([Type::I32; 6], |b, values| {
        let [v0, v1, v2, v3, v4, v5] = values;
        let op = names::MethodsOp::build(v0, v1, v2, v3, v4, v5, 6, 7, 8)
            .with_insert(9)
            .is_set(true)
            .insert(b)
            .unwrap();
        assert_eq!(
            [op.build_(b), op.into_(b), op.ir(b), op.add(b), op.from_here(b), op.draft_(b)],
            values
        );
        assert_eq!((op.ctx(b), op.set_ctx(b), op.ctx_attr(b), op.insert(b)), (6, 7, 8, Some(9)));
        let op = names::CasesOp::build(v0, v1, v2, v3).insert(b).unwrap();
        assert_eq!(
            [op.row_count(b), op.row_count_2(b), op.operand2_2(b), op.operand2(b)],
            [v0, v1, v2, v3]
        );
    });
}

#[test]
fn definitions_of_one_name_get_distinct_types() {
    let infos = [
        names::TwinOp::INFO,
        names::OtherTwinOp::INFO,
        names::NamesTwinOpBuilder::INFO,
        names::NamesOp::INFO,
        names::_2dFft::INFO,
        names::NoNameOp::INFO,
    ];
    let mnemonics = infos.map(|info| info.name.strip_prefix("names.").unwrap());
    assert_eq!(mnemonics, ["twin", "other_twin", "twin_builder", "op", "2d_fft", "no name"]);
}

#[test]
fn every_case_has_a_name_and_reads_back() {
    use NamesResult::*;
    assert_eq!(NamesResult::ALL, [_1080p, _720, Self_, ReadOnly, ReadOnly2, ALL_, RGB]);
    for spelling in [r#""1080p""#, r#""720""#, "Self", "read_only", r#""r`g\22b""#] {
        let text = format!("names.show {spelling}");
        assert_eq!(reprint(&text), text);
    }
}

#[test]
fn parameters_may_be_named_like_variables_of_the_generated_code() {
    let ctx = &context();
    let ty: names::NamesOptionType =
        Type::parse(ctx, "!names.option<1, 2, 3, 4, 5>").unwrap().cast(ctx).unwrap();
    assert_eq!(
        [ty.type_(ctx), ty.ctx_(ctx), ty.new_(ctx), ty.parser_(ctx), ty.ty(ctx)],
        [1, 2, 3, 4, 5]
    );
    assert_eq!(ty.display(ctx), "!names.option<1, 2, 3, 4, 5>");
}

#[test]
fn an_underscore_that_tells_two_classes_apart_is_spelled_out() {
    use ods_tests::names::{TurnOp, TurnUnderscoreOp};
    assert_eq!([TurnOp::INFO.name, TurnUnderscoreOp::INFO.name], ["names.turn", "names.turn_"]);
}
