//! The named ops: the loops that their formulas stand for, and the syntax that they share.
//!
//! `Named.td` explains the notation. A formula is read once for each context.

use ods_runtime::affine::{AffineExpr, AffineMap};
use ods_runtime::hooks::VerifyOpAttribute;
use ods_runtime::{DenseIntElementsAttr, OpInfo, Presence, TokenKind, prelude::*};

use super::body::Body;
use super::nest::maps_in;
use super::operands::{self, element_type, is_array};
use super::{ElementwiseKindAttr, LinalgDialect, LoopNest, TypeFn, TypeFnAttr, structured};

/// MLIR shows the maps of an op that has no `indexing_maps` under this name. Nothing here reads it.
const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";
const MAPS: &str = "indexing_maps";

/// The definition of a named op.
pub(super) struct Formula {
    pub access: Access,
    /// Empty if the op's `kind` says what the body is.
    pub body: &'static str,
}

/// How the loops index the operands, unless the op has `indexing_maps`.
#[derive(Clone, Copy)]
pub(super) enum Access {
    /// As this text says.
    Subscripts(&'static str),
    /// Each operand has the shape of the init, or no dimensions.
    Pointwise,
    /// Each operand has the shape of the init.
    Identity,
    /// The op must have maps, and the loops that the init's map leaves out are reductions.
    Contracted,
}

/// What a formula depends on, taken from an op or from one that is being made.
#[derive(Clone, Copy)]
struct Instance<'a> {
    info: &'static OpInfo,
    properties: &'a [Option<Attr>],
    operands: &'a [Value],
}

impl<'a> Instance<'a> {
    fn of(op: Op, ir: &'a Ir) -> Self {
        Self { info: op.info(ir), properties: op.properties(ir), operands: op.operands(ir) }
    }

    fn attr(self, name: &str) -> Option<Attr> {
        self.properties[self.info.slot_named(name)?]
    }

    /// The nest that the op has without `indexing_maps`.
    fn default_nest(self, ir: &Ir) -> &LoopNest {
        match formula(ir, self.info).access {
            Access::Subscripts(text) => {
                let key = (self.info, self.attr("strides"), self.attr("dilations"));
                ir.memoize(key, move |ctx, &(_, strides, dilations)| {
                    LoopNest::reducing(ctx, read_subscripts(ctx, text, strides, dilations))
                })
            }
            access => LoopNest::pointwise(ir, self.operands, matches!(access, Access::Pointwise)),
        }
    }

    fn nest(self, ir: &Ir) -> &LoopNest {
        let default = self.default_nest(ir);
        match self.attr(MAPS) {
            Some(maps) if matches!(formula(ir, self.info).access, Access::Contracted) => {
                ir.memoize(maps, |ctx, &maps| LoopNest::reducing(ctx, maps_in(ctx, maps)))
            }
            Some(maps) if maps != default.indexing_maps_attr() => {
                let key = (maps, default.iterator_types().to_vec());
                ir.memoize(key, |ctx, (maps, kinds)| {
                    LoopNest::new(ctx, maps_in(ctx, *maps), kinds.clone())
                })
            }
            _ => default,
        }
    }
}

fn formula(ctx: &Context, info: &'static OpInfo) -> &'static Formula {
    ctx.vtable(info).expect("a named op has a formula")
}

pub(super) fn loop_nest(op: Op, ir: &Ir) -> &LoopNest {
    Instance::of(op, ir).nest(ir)
}

pub(super) fn default_nest(op: Op, ir: &Ir) -> &LoopNest {
    Instance::of(op, ir).default_nest(ir)
}

fn read_subscripts(
    ctx: &Context,
    text: &str,
    strides: Option<Attr>,
    dilations: Option<Attr>,
) -> Vec<AffineMap> {
    let (loops, operands) = text.split_once(':').expect("subscripts start with the loops");
    let counter =
        |letter: &str| AffineExpr::dim(ctx, loops.find(letter).expect("a subscript names a loop"));
    let factors = |attr: Option<Attr>| {
        let listed = attr.and_then(|attr| attr.cast::<DenseIntElementsAttr>(ctx));
        listed.into_iter().flat_map(|listed| listed.values(ctx)).chain(std::iter::repeat(1))
    };
    let mut windows = factors(strides).zip(factors(dilations));
    let mut index = |subscript: &str| match subscript.split_once('+') {
        Some((position, offset)) => {
            let (stride, dilation) = windows.next().expect("the factors never end");
            counter(position).mul(ctx, stride).add(ctx, counter(offset).mul(ctx, dilation))
        }
        None => counter(subscript),
    };
    let map = |subscripts: &str| {
        let indices: Vec<_> = subscripts.split_whitespace().map(&mut index).collect();
        AffineMap::new(ctx, loops.len(), 0, &indices)
    };
    operands.split("->").flat_map(|side| side.split(',')).map(map).collect()
}

/// Gives a named op its body, and its maps as an attribute.
fn complete(ir: &mut Ir, state: &mut OpState) -> Result {
    let instance =
        Instance { info: state.info(), properties: &state.properties, operands: &state.operands };
    let Formula { access, body } = formula(ir, instance.info);
    let context = ir.context().clone();
    let body = match instance.attr("kind").and_then(|kind| kind.cast::<ElementwiseKindAttr>(ir)) {
        Some(kind) => Body::of_kind(&context, kind.value(ir)),
        None if body.is_empty() => bail!("expected ElementwiseKind attribute"),
        None => Body::read(&context, body),
    };
    let cast = instance.attr("cast").and_then(|cast| cast.cast::<TypeFnAttr>(ir));
    let region =
        body.build(ir, state, cast.map_or(TypeFn::CastSigned, |cast| cast.value(&context)))?;
    let maps = instance.default_nest(ir).indexing_maps_attr();
    match instance.info.slot_named(MAPS) {
        Some(slot) => state.properties[slot] = state.properties[slot].or(Some(maps)),
        None if matches!(access, Access::Subscripts(_)) => state.set_attr(ir, MEMOIZED_MAPS, maps),
        None => {}
    }
    state.regions.push(region);
    Ok(())
}

/// Builds the named op `T` with its body, and with a result if `init` is a tensor.
///
/// ```
/// use ods_defs::linalg::{DynLinalgOp, IteratorType, MatmulOp, build_named};
/// use ods_runtime::{RankedTensorType, prelude::*};
///
/// let mut ir = Ir::new(Context::new());
/// let (ty, block) = (RankedTensorType::new(&ir, &[4, 4], Type::F32), ir.create_block());
/// let matrix = ir.add_argument(block, ty.into(), Location::UNKNOWN);
/// let mut builder = Builder::at(&mut ir, InsertPoint::End(block));
/// let square: MatmulOp = build_named(&mut builder, &[matrix, matrix], matrix, &[])?;
///
/// let structured = square.cast::<DynLinalgOp>(&ir).unwrap();
/// assert_eq!(structured.loop_nest(&ir).iterator_types()[2], IteratorType::Reduction);
/// assert!(structured.payload_uses(&ir, 2));
/// assert_eq!(square.result(&ir, 0).ty(&ir), ty.into());
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// `T` is not a named op, or its formula does not apply to these operands.
pub fn build_named<T: TypedOp>(
    builder: &mut Builder<'_>,
    inputs: &[Value],
    init: Value,
    attrs: &[(&str, Attr)],
) -> Result<T> {
    ensure!(
        builder.vtable::<Formula>(T::INFO).is_some(),
        "'{}' is not a named op of linalg",
        T::INFO.name
    );
    let mut state = OpState::new(T::INFO, builder.location());
    state.add_operand_group(inputs);
    state.add_operand_group(&[init]);
    operands::add_results(builder, &mut state, &[init]);
    for &(name, value) in attrs {
        state.set_attr(builder, name, value);
    }
    complete(builder, &mut state)?;
    builder.create(state).map(T::wrap)
}

pub(super) fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let (info, start) = (state.info(), parser.offset());
    for name in ["kind", MAPS] {
        let Some(slot) = info.slot_named(name) else {
            continue;
        };
        if parser.eat_keyword(name) {
            parser.expect(TokenKind::Equal)?;
            state.set_property(slot, parser.attr()?);
        } else if matches!(info.attributes[slot].presence, Presence::Required) {
            return Err(parser.error(format!("expected '{name}' attribute")));
        }
    }
    operands::parse(parser, state)?;
    parser.attr_dict(state)?;
    state.result_types.extend(parser.optional_arrow_type_list()?);
    let completed = complete(parser.ir_mut(), state);
    completed.map_err(|error| error.at(parser.location_at(start)))
}

pub(super) fn print(op: Op, printer: &mut OpPrinter<'_>) {
    let ir = printer.ir();
    let instance = Instance::of(op, ir);
    if let Some(kind) = instance.attr("kind") {
        printer.write(" kind=");
        printer.attr(kind);
    }
    if let Some(maps) =
        instance.attr(MAPS).filter(|&maps| maps != instance.default_nest(ir).indexing_maps_attr())
    {
        printer.write(" ");
        printer.named_attr(MAPS, maps);
    }
    let inherent = |name| {
        if instance.info.slot_named(name).is_some() { name } else { MEMOIZED_MAPS }
    };
    printer
        .attr_dict(op, &["operandSegmentSizes", MEMOIZED_MAPS, inherent("kind"), inherent(MAPS)]);
    operands::print(op, printer);
    printer.optional_arrow_type_list(op.result_types(ir));
}

pub(super) fn verify_fill(op: Op, ir: &Ir) -> Result {
    let op = structured::view(op, ir);
    let (&[value], &[init]) = (op.inputs(ir), op.inits(ir)) else {
        bail!("expected op with 1 input and 1 output");
    };
    ensure!(!is_array(ir, value), "expected op with scalar input");
    let (found, expected) = (value.ty(ir), element_type(ir, init));
    ensure!(
        found == expected,
        "expected fill value type ('{}') to match output element type ('{}')",
        found.display(ir),
        expected.display(ir)
    );
    Ok(())
}

impl VerifyOpAttribute for LinalgDialect {
    fn verify_op_attribute(_: Op, ir: &Ir, attr: NamedAttr) -> Result {
        let name = attr.name.as_str(ir);
        ensure!(
            name == MEMOIZED_MAPS,
            "attribute '\"{name}\"' not supported by the linalg dialect"
        );
        Ok(())
    }
}
