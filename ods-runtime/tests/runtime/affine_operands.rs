//! Custom syntax can write an affine map over an op's operands.

use ods_runtime::{
    Delimiter, DialectInfo, Ir, OpInfo, PrintOptions, SourceText, Type, TypeConstraint, ValueGroup,
};

use crate::builtin_text::open_context;

static ACCESS: OpInfo = OpInfo {
    name: "demo.access",
    operands: &[ValueGroup::variadic("indices", &TypeConstraint::ANY)],
    parse: Some(|parser, state| {
        let (map, operands) = parser.affine_map_of_operands(Delimiter::Square)?;
        state.add_operand_group(&parser.resolve_all_as(&operands, Type::INDEX)?);
        state.set_attr(parser.context(), "map", *map);
        Ok(())
    }),
    print: Some(|op, printer| {
        let ir = printer.ir();
        let map = op.attr(ir, "map").unwrap().as_affine_map(ir).unwrap();
        printer.write("[");
        printer.affine_map_of_operands(map, op.operands(ir));
        printer.write("]");
    }),
    ..OpInfo::EMPTY
};

static DEMO: DialectInfo = DialectInfo { name: "demo", ops: &[&ACCESS], ..DialectInfo::EMPTY };

#[test]
fn each_value_is_one_dimension_or_symbol() {
    let mut ctx = open_context();
    ctx.register(&DEMO);
    let mut ir = Ir::new(ctx);
    let text = r#"%v:3 = "x.values"() : () -> (index, index, index)
        demo.access[symbol(%v#0) + %v#2 * 2, %v#1 + %v#1 - %v, %v#2 floordiv symbol(%v#0)]"#;
    let module = SourceText::new("file", text).parse_module(&mut ir).unwrap();
    let print = |generic| {
        module.to_text(
            &ir,
            PrintOptions {
                generic,
                local_scope: true,
                assume_verified: true,
                ..PrintOptions::default()
            },
        )
    };
    let (custom, generic) = (print(false), print(true));
    assert!(custom.contains("demo.access[%0#2 * 2 + symbol(%0#0), %0#1 * 2 - symbol(%0#0), %0#2 floordiv symbol(%0#0)]"), "{custom}");
    assert!(generic.contains("(%0#2, %0#1, %0#0) {map = affine_map<(d0, d1)[s0] -> (d0 * 2 + s0, d1 * 2 - s0, d0 floordiv s0)>}"), "{generic}");
}

#[test]
fn an_expression_alone_is_a_parameter() {
    let context = ods_runtime::Context::new();
    let read = |text| {
        ods_runtime::Parser::new(&context, text, "parameter", 1)
            .value::<ods_runtime::affine::AffineExpr>()
    };
    assert_eq!(read("d0 + s1 * 2").unwrap().display(&context), "d0 + s1 * 2");
    assert_eq!(read("i + 1").unwrap_err().message(), "expected an input such as 'd0' or 's0'");
}
