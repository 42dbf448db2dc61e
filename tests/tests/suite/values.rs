//! Types, attributes and enums.

use ods_runtime::Body;
use ods_runtime::affine::AffineExpr;
use ods_runtime::prelude::*;
use ods_tests::values::*;

use crate::{assert_fails, assert_refused, building, context, reprint};

#[test]
fn an_enum_converts_to_and_from_text_and_numbers() {
    assert_eq!(Season::ALL, [Season::Winter, Season::Summer, Season::Spring]);
    for &season in Season::ALL {
        assert_eq!(season.to_string().parse(), Ok(season));
        assert_eq!(Season::from_value(season.value()), Some(season));
    }
    assert_eq!(
        (Season::Spring.as_str(), Season::Spring.value(), Season::from_value(1)),
        ("spring", 7, None)
    );
    assert_eq!(
        "fall".parse::<Season>().unwrap_err().to_string(),
        "'fall' is not one of: winter, summer, spring"
    );
}

#[test]
fn an_enum_has_methods_for_the_fields_of_its_cases() {
    assert_eq!((Season::Summer.days(), Season::Winter.days()), (92, 90));
    assert_eq!((Season::Spring.after(), Season::Summer.after()), (&[][..], &[Season::Spring][..]));
}

#[test]
fn flags_combine() {
    let mut access = Access::READ | Access::RUN;
    assert!(
        access.contains(Access::RUN)
            && access.intersects(Access::EDIT)
            && !access.contains(Access::EDIT)
    );
    access -= Access::READ;
    assert_eq!((access.value(), access & Access::EDIT), (16, Access::NONE));
    assert_eq!((Access::from_value(3), Access::from_value(4)), (Some(Access::EDIT), None));
    // Half of a case would have no text.
    assert_eq!(
        (Signal::from_value(13), Signal::from_value(4)),
        (Some(Signal::RED | Signal::HAZARD), None)
    );
}

#[test]
fn flags_are_written_by_their_groups_and_read_back() {
    for (access, text) in [
        (Access::empty(), "none"),
        (Access::READ | Access::RUN, "read, run"),
        (Access::READ | Access::WRITE | Access::RUN, "edit, run"),
    ] {
        assert_eq!((access.to_string(), text.parse()), (text.to_owned(), Ok(access)));
    }
    assert_eq!((Signal::RED | Signal::AMBER).to_string(), "red|amber");
    assert_eq!(Signal::empty().to_string().parse(), Ok(Signal::empty()));
    assert!("read, fly".parse::<Access>().is_err());
}

#[test]
fn a_type_is_interned_by_its_parameters() {
    let ctx = &context();
    let grid = GridType::square(ctx, 3).unwrap();
    assert_eq!(
        (grid.extents(ctx), grid.cell(ctx), grid.halo(ctx), grid.label(ctx)),
        (&[3, 3][..], Type::F32, 1, None)
    );
    assert_eq!(Type::parse(ctx, "!values.grid<[3, 3] of f32>").unwrap(), *grid);
    assert_ne!(GridType::square(ctx, 4).unwrap(), grid);
    assert!(grid.is::<GridType>(ctx) && !grid.is::<TokenType>(ctx));
}

#[test]
fn optional_parameters_are_written_when_they_are_given() {
    let ctx = &context();
    for text in [
        "!values.grid<[2] of f16>",
        "!values.grid<[2] of f16 halo 0>",
        r#"!values.grid<[2] of f16 named "north">"#,
    ] {
        assert_eq!(Type::parse(ctx, text).unwrap().display(ctx), text);
    }
}

#[test]
fn a_constructor_and_the_parser_check_the_parameters() {
    let ctx = &context();
    assert_fails(GridType::square(ctx, 0), "at least one cell");
    assert_fails(GridType::new(ctx, &[1], Type::I8, 1, None), "failed to verify 'cell'");
    assert_fails(Type::parse(ctx, "!values.grid<[0] of f32>"), "at least one cell");
}

#[test]
fn a_named_type_may_hold_itself() {
    let ctx = &context();
    let text = r#"!values.node<"list": i32, !values.node<"list">>"#;
    let list: NodeType = Type::parse(ctx, text).unwrap().cast(ctx).unwrap();
    assert_eq!(list, NodeType::new(ctx, "list", &Body::default()));
    assert_eq!(list.fields(ctx).get().unwrap(), &[Type::I32, *list]);
    assert_eq!(list.display(ctx), text);
}

#[test]
fn aliases_come_from_the_mnemonic_or_a_hook() {
    let printed = reprint(
        r#"%0:2 = "some.op"() : () -> (memref<2x!values.token>, !values.node<"leaf": i1>)"#,
    );
    assert!(printed.ends_with("-> (memref<2x!token>, !leaf)"), "{printed}");
}

#[test]
fn an_attribute_has_its_self_type() {
    let ctx = &context();
    let length = LengthAttr::new(ctx, Type::F32, 2.5, "cm");
    assert_eq!(
        (length.ty(ctx), length.amount(ctx), length.unit(ctx)),
        (Some(Type::F32), 2.5, "cm")
    );
    assert_eq!(
        Attr::parse(ctx, r#"#values.length<unit = "cm", amount = 2.5> : f32"#).unwrap(),
        *length
    );
}

#[test]
fn an_affine_expression_is_a_parameter() {
    let ctx = &context();
    let (d0, s1) = (AffineExpr::dim(ctx, 0), AffineExpr::symbol(ctx, 1));
    let stride = StrideAttr::new(ctx, d0, &[s1, d0], None);
    assert_eq!(Attr::parse(ctx, "#values.stride<d0 by[s1, d0]>").unwrap(), *stride);
    for text in [
        "#values.stride<d0 * 2 + s1 by[d1 floordiv 4, -d0] until s0 - 1>",
        "#values.stride<0 by[]>",
    ] {
        assert_eq!(Attr::parse(ctx, text).unwrap().display(ctx), text);
    }
    assert_fails(Attr::parse(ctx, "#values.stride<i by[]>"), "an input such as 'd0' or 's0'");
}

#[test]
fn ops_take_and_give_enums() {
    building([], |b, []| {
        let (grid, block) = (GridType::square(b, 2).unwrap(), b.create_block());
        let field = b.add_argument(block, *grid, Location::UNKNOWN);
        let sow = SowOp::build(field, Season::Spring).signal(Signal::AMBER).insert(b).unwrap();
        assert_eq!(
            (sow.season(b), sow.access(b), sow.signal(b)),
            (Season::Spring, Access::READ, Some(Signal::AMBER))
        );
        assert_eq!(
            [sow.season_attr(b), sow.signal_attr(b).unwrap()].map(|attr| attr.display(b)),
            ["#values.season<spring>", "2 : i32"]
        );
        assert!(sow.done(b).ty(b).is::<TokenType>(b));
    });
    assert_refused(
        r#"%0 = "values.sow"(%i8) <{season = #values.season<winter>}> : (i8) -> !values.token"#,
        "cells in rows",
    );
}
