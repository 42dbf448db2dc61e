//! The bodies that the custom syntax leaves out: read from a formula, and built as ops.
//!
//! Ops are built in the order in which the formula's calls end.

use ods_runtime::{Delimiter, TokenKind, prelude::*};

use super::operands::element_type;
use super::{ElementwiseKind, IndexOp, TypeFn, YieldOp, scalars};

/// A function of one element of each input, and one of the init.
pub(super) struct Body {
    inputs: usize,
    result: Scalar,
}

enum Scalar {
    /// The element of the operand at this index.
    Element(usize),
    Constant(Attr),
    /// The counter of this loop.
    Index(i64),
    Apply(ElementwiseKind, Vec<Scalar>),
    /// Without a type it is to that of the init, and without a function it is as the op says.
    Cast(Option<Type>, Option<TypeFn>, Box<Scalar>),
}

impl Body {
    /// The body that `text` spells.
    pub(super) fn read<'a>(ctx: &'a Context, text: &'static str) -> &'a Self {
        ctx.memoize(text, |ctx, text| {
            Self::parse(&mut Parser::new(ctx, text, "formula", 1))
                .expect("the dialect's formulas are well formed")
        })
    }

    /// The body that applies `kind` to the inputs.
    pub(super) fn of_kind(ctx: &Context, kind: ElementwiseKind) -> &Self {
        ctx.memoize(kind, |_, &kind| {
            let inputs = scalars::arity(kind);
            Self { inputs, result: Scalar::Apply(kind, (0..inputs).map(Scalar::Element).collect()) }
        })
    }

    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        let mut names = parser.comma_separated(Parser::keyword)?;
        let inputs = names.len();
        names.push("out");
        parser.expect(TokenKind::Arrow)?;
        Ok(Self { inputs, result: Scalar::parse(parser, &names)? })
    }

    /// A region with this body, for the operands in `state`.
    pub(super) fn build(&self, ir: &mut Ir, state: &OpState, cast: TypeFn) -> Result<Region> {
        let (expected, found) = (self.inputs + 1, state.operands.len());
        ensure!(expected == found, "region expects {expected} args, got {found}");
        build_region(ir, state, |builder, elements| self.result.build(builder, elements, cast))
    }
}

/// A region that takes an element of each operand in `state`, and yields what `compute` builds.
pub(super) fn build_region(
    ir: &mut Ir,
    state: &OpState,
    compute: impl FnOnce(&mut Builder<'_>, &[Value]) -> Result<Value>,
) -> Result<Region> {
    let region = ir.create_region();
    let block = ir.ensure_block(region);
    let element = |&operand: &Value| {
        let ty = element_type(ir, operand);
        ir.add_argument(block, ty, state.location)
    };
    let elements: Values = state.operands.iter().map(element).collect();
    let mut builder = Builder::at(ir, InsertPoint::End(block));
    builder.use_location(state.location);
    let result = compute(&mut builder, &elements)?;
    YieldOp::build(&[result]).insert(&mut builder)?;
    Ok(region)
}

impl Scalar {
    fn parse(parser: &mut Parser<'_>, names: &[&str]) -> Result<Self> {
        if parser.at_number() {
            return parser.attr().map(Self::Constant);
        }
        let name = parser.keyword()?;
        if let Some(index) = names.iter().position(|&known| known == name) {
            return Ok(Self::Element(index));
        }
        parser.enclosed(Delimiter::Paren, |parser| {
            let mut cast = |to, how| Ok(Self::Cast(to, how, Box::new(Self::parse(parser, names)?)));
            match name {
                "cast" => cast(None, None),
                "cast_unsigned" => cast(None, Some(TypeFn::CastUnsigned)),
                "i32" => cast(Some(Type::I32), None),
                "f64" => cast(Some(Type::F64), None),
                "index" => parser.integer().map(Self::Index),
                _ => {
                    let kind = name
                        .parse()
                        .map_err(|_| parser.error(format!("unknown function `{name}`")))?;
                    Ok(Self::Apply(
                        kind,
                        parser.comma_separated(|parser| Self::parse(parser, names))?,
                    ))
                }
            }
        })
    }

    fn build(&self, builder: &mut Builder<'_>, elements: &[Value], cast: TypeFn) -> Result<Value> {
        match self {
            Self::Element(index) => Ok(elements[*index]),
            Self::Constant(value) => crate::arith::constant(builder, *value),
            Self::Index(dim) => IndexOp::build(*dim).value(builder),
            Self::Apply(kind, arguments) => {
                let arguments =
                    arguments.iter().map(|argument| argument.build(builder, elements, cast));
                let arguments = arguments.collect::<Result<Values>>()?;
                scalars::apply(builder, *kind, &arguments)
            }
            Self::Cast(to, how, value) => {
                let value = value.build(builder, elements, cast)?;
                let to = to.unwrap_or_else(|| elements[elements.len() - 1].ty(builder));
                scalars::convert(builder, value, to, how.unwrap_or(cast))
            }
        }
    }
}
