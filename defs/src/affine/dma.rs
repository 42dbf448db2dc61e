//! Copies that run in the background: `dma_start` and `dma_wait`.
//!
//! The operands are some places, each a memref and the inputs of its map, and then some counts.

use ods_runtime::affine::AffineMap;
use ods_runtime::{
    Delimiter, Effect, EffectKind, EffectList, MemRefType, OpInfo, SmallVec, TokenKind, prelude::*,
};

use super::{DmaStartOp, Scope, inputs};

/// What an op uses one of its memrefs for.
struct Role {
    /// The name of the attribute that holds the map.
    map: &'static str,
    noun: &'static str,
    effects: &'static [EffectKind],
}

/// The tag counts as written, so that no pass drops or moves a wait.
const TAG: Role =
    Role { map: "tag_map", noun: "tag", effects: &[EffectKind::Read, EffectKind::Write] };
const START: [Role; 3] = [
    Role { map: "src_map", noun: "source", effects: &[EffectKind::Read] },
    Role { map: "dst_map", noun: "destination", effects: &[EffectKind::Write] },
    TAG,
];

/// The roles of an op's places, and how many counts may follow them.
fn layout(info: &OpInfo) -> (&'static [Role], &'static [usize]) {
    if info == DmaStartOp::INFO {
        (&START, &[1, 3])
    } else {
        // The tag alone says what to wait for, so the generic form may lack the count, as in MLIR.
        (&[TAG], &[0, 1])
    }
}

pub(super) struct Place<'a> {
    role: &'static Role,
    pub memref: Value,
    pub map: AffineMap,
    pub inputs: &'a [Value],
}

/// The op's places and counts.
pub(super) fn split(op: Op, ir: &Ir) -> Result<(SmallVec<[Place<'_>; 3]>, &[Value])> {
    let ((roles, counts), mut rest) = (layout(op.info(ir)), op.operands(ir));
    let mut places = SmallVec::new();
    for role in roles {
        let Some(map) = op.attr(ir, role.map).and_then(|map| map.as_affine_map(ir)) else {
            bail!("requires an affine map attribute named '{}'", role.map);
        };
        let Some((&[memref, ref inputs @ ..], after)) =
            rest.split_at_checked(1 + map.input_count(ir))
        else {
            bail!("incorrect number of operands");
        };
        places.push(Place { role, memref, map, inputs });
        rest = after;
    }
    ensure!(counts.contains(&rest.len()), "incorrect number of operands");
    Ok((places, rest))
}

pub(super) fn verify(op: Op, ir: &Ir) -> Result {
    let scope = Scope::of(op, ir);
    for Place { role: Role { noun, .. }, memref, inputs, .. } in split(op, ir)?.0 {
        ensure!(memref.ty(ir).is::<MemRefType>(ir), "expected DMA {noun} to be of memref type");
        ensure!(
            inputs.iter().all(|&input| scope.is_dim(ir, input)),
            "{noun} index must be a valid dimension or symbol identifier"
        );
    }
    Ok(())
}

pub(super) fn effects(op: Op, ir: &Ir) -> EffectList {
    let places = split(op, ir).map(|(places, _)| places).unwrap_or_default();
    places
        .iter()
        .flat_map(|place| place.role.effects.iter().map(|&kind| Effect::on(kind, place.memref)))
        .collect()
}

pub(super) fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
    let ((roles, allowed), start) = (layout(state.info()), parser.offset());
    let mut places = Vec::new();
    for role in roles {
        let memref = parser.operand()?;
        let (map, inputs) = parser.affine_map_of_operands(Delimiter::Square)?;
        parser.expect(TokenKind::Comma)?;
        state.set_attr(parser.context(), role.map, map);
        places.push((memref, inputs));
    }
    let mut counts = vec![parser.operand()?];
    if parser.eat(TokenKind::Comma) {
        counts.extend(parser.operand_list()?);
    }
    if !allowed.contains(&counts.len()) {
        return Err(parser.error_at(start, "expected two stride related operands, or none"));
    }
    parser.expect(TokenKind::Colon)?;
    let types = parser.type_list()?;
    if types.len() != places.len() {
        return Err(parser.error_at(start, "expected one type for each memref"));
    }
    for ((memref, inputs), ty) in places.into_iter().zip(types) {
        state.operands.push(parser.resolve(memref, ty)?);
        state.operands.extend(parser.resolve_all_as(&inputs, Type::INDEX)?);
    }
    state.operands.extend(parser.resolve_all_as(&counts, Type::INDEX)?);
    Ok(())
}

pub(super) fn print(op: Op, printer: &mut OpPrinter<'_>) {
    let ir = printer.ir();
    // The syntax needs a count, and has no room for other attributes or for the counts' types.
    let Some((places, counts)) = split(op, ir).ok().filter(|(places, counts)| {
        op.discardable_attrs(ir).len() == places.len()
            && !counts.is_empty()
            && ir.types_of(counts).all(|ty| ty == Type::INDEX)
    }) else {
        return printer.use_generic_form();
    };
    printer.delimited(" ", ", ", &places, |printer, place| {
        printer.operand(place.memref);
        inputs::print_subscripts(printer, place.map, place.inputs);
    });
    printer.operands(counts);
    printer.delimited(" : ", "", &places, |printer, place| printer.value_type(place.memref));
}
