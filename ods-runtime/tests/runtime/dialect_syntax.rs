//! A dialect's types and attributes, written by hand, work in every form and join the builtin ones.

use ods_runtime::{
    Attr, AttrInfo, Body, Context, Delimiter, DialectInfo, MemRefElement, Parser, Printer, Result,
    ShapedTypeMethods, TokenKind, Type, TypeInfo,
};

use crate::builtin_text::reprint;

type Record = (String, Body<Vec<Type>>);

/// `!demo.record<"name", (members)>`, or `!demo.record<"name">` inside itself.
static RECORD: TypeInfo = TypeInfo {
    dialect: "demo",
    mnemonic: "record",
    parse: |parser| parser.enclosed(Delimiter::Angle, parse_record),
    print: print_record,
    alias: Some(|ty, ctx| Some(ty.parameters::<Record>(ctx)?.0.strip_prefix("alias ")?.to_owned())),
    interfaces: &[&MemRefElement],
};

fn parse_record(parser: &mut Parser<'_>) -> Result<Type> {
    let ctx = parser.context();
    let ty = Type::define::<Record>(ctx, &RECORD, (parser.string()?.into(), Body::default()));
    if !parser.is_inside(ty) {
        parser.expect(TokenKind::Comma)?;
        let members = parser.inside(ty, |parser| parser.delimited(Delimiter::Paren, Parser::ty))?;
        ty.parameters::<Record>(ctx).unwrap().1.set(members)?;
    }
    Ok(ty)
}

fn print_record(ty: Type, printer: &mut Printer<'_>) {
    let (name, members) = ty.parameters::<Record>(printer.context()).unwrap();
    printer.write("<");
    printer.string(name);
    if !printer.is_inside(ty) {
        printer.inside(ty, |printer| {
            printer.delimited(", (", ")", members.get().unwrap().clone(), Printer::ty)
        });
    }
    printer.write(">");
}

type Grid = (Vec<i64>, Type);

/// `!demo.grid<2x3xf32>`, a shaped type.
static GRID: TypeInfo = TypeInfo {
    dialect: "demo",
    mnemonic: "grid",
    parse: |parser| {
        let grid = parser.enclosed(Delimiter::Angle, |parser| {
            Ok((parser.dimension_prefix(true)?, parser.ty()?))
        })?;
        Ok(Type::define::<Grid>(parser.context(), &GRID, grid))
    },
    print: |ty, printer| {
        let (shape, element) = ty.parameters::<Grid>(printer.context()).unwrap();
        printer.write("<");
        printer.dimension_prefix(shape);
        printer.ty(*element);
        printer.write(">");
    },
    alias: None,
    interfaces: &[&ShapedTypeMethods {
        element_type: |ty, ctx| ty.parameters::<Grid>(ctx).unwrap().1,
        shape: |ty, ctx| Some(&ty.parameters::<Grid>(ctx)?.0),
        clone_with: |_, ctx, shape, element| {
            Type::define::<Grid>(ctx, &GRID, (shape.unwrap_or_default().to_vec(), element))
        },
    }],
};

/// `#demo<side left>`, which has no pretty form.
static SIDE: AttrInfo = AttrInfo {
    dialect: "demo",
    mnemonic: "side",
    parse: |parser| Ok(Attr::define(parser.context(), &SIDE, parser.keyword()?.to_owned())),
    print: |attr, printer| {
        write!(printer, " {}", attr.parameters::<String>(printer.context()).unwrap())
    },
    ty: None,
    alias: None,
    interfaces: &[],
};

/// `#demo.zero : type`
static ZERO: AttrInfo = AttrInfo {
    dialect: "demo",
    mnemonic: "zero",
    parse: |parser| {
        Ok(Attr::define(parser.context(), &ZERO, parser.expected_type().unwrap_or(Type::NONE)))
    },
    print: |_, _| {},
    ty: Some(|attr, ctx| *attr.parameters(ctx).unwrap()),
    alias: None,
    interfaces: &[],
};

static DEMO: DialectInfo = DialectInfo {
    name: "demo",
    types: &[&RECORD, &GRID],
    attributes: &[&SIDE, &ZERO],
    ..DialectInfo::EMPTY
};

fn context() -> Context {
    let mut ctx = Context::new();
    ctx.register(&DEMO);
    ctx
}

#[test]
fn each_form_prints_as_the_shortest_that_reads_back() {
    let ctx = context();
    for (input, expected) in [
        ("!demo<grid<2x?xf32>>", "!demo.grid<2x?xf32>"),
        ("#demo<side left>", "#demo<side left>"),
        ("#demo<zero> : i8", "#demo.zero : i8"),
        ("#demo.zero", "#demo.zero"),
        ("dense<[1, 2]> : !demo.grid<2xi8>", "dense<[1, 2]> : !demo.grid<2xi8>"),
        (r#"memref<!demo.record<"r", ()>>"#, r#"memref<!demo.record<"r", ()>>"#),
    ] {
        assert_eq!(Attr::parse(&ctx, input).unwrap().display(&ctx), expected);
    }
}

#[test]
fn mistakes_are_refused() {
    let ctx = context();
    for (input, message) in [
        ("!demo.other", "unknown type `other` in dialect `demo`"),
        ("memref<!demo.grid<f32>>", "invalid memref element type"),
        (r#"!demo.record<"a">"#, "expected ','"),
        (
            r#"tuple<!demo.record<"b", (i1)>, !demo.record<"b", (i8)>>"#,
            "the name is already defined with a different body",
        ),
    ] {
        assert_eq!(Type::parse(&ctx, input).unwrap_err().message(), message);
    }
}

#[test]
fn stripped_forms_leave_out_the_name_and_accept_it() {
    let ctx = context();
    let mut parser = Parser::new(&ctx, "<2xi8> !demo.grid<2xi8> #demo<side left> : i8", "file", 1);
    let grid = parser.stripped_type(&GRID).unwrap();
    assert_eq!(parser.stripped_type(&GRID).unwrap(), grid);
    let side = parser.stripped_attr(&SIDE).unwrap();
    assert_eq!(parser.colon_type().unwrap(), Type::I8);
    let printed = Printer::display(&ctx, |printer| {
        printer.stripped_type(grid.with_shape(&ctx, &[3, 4]));
        printer.stripped_attr(side);
        printer.stripped_attr(Attr::define(&ctx, &ZERO, Type::I8));
    });
    assert_eq!(printed, "<3x4xi8> left#demo.zero : i8");
}

#[test]
fn recursive_types_refer_to_what_encloses_them() {
    let ctx = context();
    let outer = Type::parse(&ctx, r#"!demo.record<"a", (!demo.record<"b", (!demo.record<"a">)>)>"#)
        .unwrap();
    let inner = outer.parameters::<Record>(&ctx).unwrap().1.get().unwrap()[0];
    let both = Printer::display(&ctx, |printer| printer.types([outer, inner]));
    assert_eq!(
        both,
        r#"!demo.record<"a", (!demo.record<"b", (!demo.record<"a">)>)>, !demo.record<"b", (!demo.record<"a", (!demo.record<"b">)>)>"#
    );
}

#[test]
fn suggested_aliases_are_made_valid_and_distinct() {
    let input = r#"use [!demo.record<"alias 4 x4", (!demo.record<"alias 4 x4">)>, !demo.record<"alias 4_x4", ()>]"#;
    let expected = r#"!_4_x4 = !demo.record<"alias 4_x4", ()>
!_4_x4_1 = !demo.record<"alias 4 x4", (!demo.record<"alias 4 x4">)>
use [!_4_x4_1, !_4_x4]
"#;
    assert_eq!(reprint(&context(), input).unwrap(), expected);
}
