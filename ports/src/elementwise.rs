//! The result types of ops that work on each element of tensors, and the checks of those.

use ods_runtime::{
    ComplexType, Context, Ir, Op, RankedTensorType, Result, Type, Types, UnrankedTensorType,
    ensure, shape,
};

/// The tensor of `element`s with the shape that `combine` makes of the operands'.
fn combined(
    op: Op,
    ir: &Ir,
    element: Type,
    combine: impl Fn(&[i64], &[i64]) -> Option<Vec<i64>>,
) -> Result<Types> {
    let mut sizes: Option<Vec<i64>> = None;
    for ty in op.operand_types(ir) {
        let Some(own) = ty.shape(ir) else {
            return Ok(Types::from_elem(*UnrankedTensorType::new(ir, element), 1));
        };
        let next = sizes.map_or(Some(own.to_vec()), |sizes| combine(&sizes, own));
        ensure!(next.is_some(), "requires compatible shapes for all operands");
        sizes = next;
    }
    let sizes = sizes.unwrap_or_default();
    // An operand of that shape gives its encoding too.
    let like = op.operand_types(ir).find(|ty| ty.shape(ir) == Some(&sizes));
    let ty = like.map_or_else(
        || *RankedTensorType::new(ir, &sizes, element),
        |ty| ty.with_element_type(ir, element),
    );
    Ok(Types::from_elem(ty, 1))
}

/// The shape that both have, where a scalar goes with any.
fn join(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    if a.is_empty() || b.is_empty() { Some([a, b].concat()) } else { shape::join(a, b) }
}

/// The type of the elements of the last operand. The first of a selection is its condition.
fn element(op: Op, ir: &Ir) -> Result<Type> {
    let last = op.operand_types(ir).next_back();
    last.map(|ty| ty.element_or_self(ir)).ok_or_else(|| op.error(ir, "needs an operand"))
}

/// The shape that the operands have, with their elements.
pub fn same(op: Op, ir: &Ir) -> Result<Types> {
    combined(op, ir, element(op, ir)?, join)
}

/// The shape that the operands have, with `i1` elements.
pub fn predicate(op: Op, ir: &Ir) -> Result<Types> {
    combined(op, ir, Type::I1, join)
}

/// As [`same`], but with the type of their parts for complex numbers.
pub fn real(op: Op, ir: &Ir) -> Result<Types> {
    let element = element(op, ir)?;
    combined(
        op,
        ir,
        element.cast::<ComplexType>(ir).map_or(element, |complex| complex.element_type(ir)),
        join,
    )
}

/// The shape that the operands have, with complex numbers of their elements.
pub fn complex(op: Op, ir: &Ir) -> Result<Types> {
    combined(op, ir, *ComplexType::new(ir, element(op, ir)?), join)
}

/// The operands' shapes, broadcast. The attribute `broadcast_dimensions` tells which dimensions of
/// the longer those of the shorter are; without it they are the last.
fn broadcast_to(op: Op, ir: &Ir, element: Type) -> Result<Types> {
    let positions = op.attr(ir, "broadcast_dimensions").and_then(|list| list.as_i64s(ir));
    combined(op, ir, element, |a, b| {
        let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
        let Some(positions) =
            positions.filter(|list| list.len() == short.len() && a.len() != b.len())
        else {
            return shape::broadcast(a, b);
        };
        let mut spread = vec![1; long.len()];
        for (&position, &size) in positions.iter().zip(short) {
            *spread.get_mut(usize::try_from(position).ok()?)? = size;
        }
        shape::broadcast(&spread, long)
    })
}

/// The operands' shapes, broadcast, with their elements.
pub fn broadcast(op: Op, ir: &Ir) -> Result<Types> {
    broadcast_to(op, ir, element(op, ir)?)
}

/// The operands' shapes, broadcast, with `i1` elements.
pub fn broadcast_predicate(op: Op, ir: &Ir) -> Result<Types> {
    broadcast_to(op, ir, Type::I1)
}

/// The operands' shapes, broadcast, with complex numbers of their elements.
pub fn broadcast_complex(op: Op, ir: &Ir) -> Result<Types> {
    broadcast_to(op, ir, *ComplexType::new(ir, element(op, ir)?))
}

/// Whether the two may meet in one op. Quantized elements may differ in their scales.
fn elements_agree(ctx: &Context, a: Type, b: Type) -> bool {
    let [a, b] = [a, b].map(|ty| ty.element_or_self(ctx));
    a == b || [a, b].iter().all(|&ty| ods_runtime::constraints::belongs_to(ty, ctx, "quant"))
}

fn all_agree(ir: &Ir, mut types: impl Iterator<Item = Type>) -> bool {
    types.next().is_none_or(|first| types.all(|other| elements_agree(ir, first, other)))
}

/// Checks that the operands have one kind of element.
pub fn verify_operand_elements(op: Op, ir: &Ir) -> Result {
    ensure!(
        all_agree(ir, op.operand_types(ir)),
        "requires compatible element types for all operands"
    );
    Ok(())
}

/// Checks that operands and results have one kind of element.
pub fn verify_elements(op: Op, ir: &Ir) -> Result {
    let types = op.operand_types(ir).chain(op.result_types(ir));
    ensure!(all_agree(ir, types), "requires compatible element types for all operands and results");
    Ok(())
}

/// Checks that operands and results have one kind of element, and shapes that may be the same.
pub fn verify_types(op: Op, ir: &Ir) -> Result {
    let types = op.operand_types(ir).chain(op.result_types(ir));
    let agree = all_agree(ir, types.clone()) && shape::all_compatible(ir, types);
    ensure!(agree, "requires compatible types for all operands and results");
    Ok(())
}

/// Checks that the op's result may have the type that its inference gives.
pub fn verify_result(op: Op, ir: &Ir) -> Result {
    let Some(inference) = &op.info(ir).infer else { return Ok(()) };
    for (inferred, own) in (inference.infer)(op, ir)?.into_iter().zip(op.result_types(ir)) {
        ensure!(
            elements_agree(ir, inferred, own) && shape::compatible_types(ir, inferred, own),
            "inferred type '{}' is incompatible with the result type '{}'",
            inferred.display(ir),
            own.display(ir)
        );
    }
    Ok(())
}

/// The type of the op's first attribute.
pub fn type_of_attribute(op: Op, ir: &Ir) -> Result<Types> {
    Ok(Types::from_elem(op.type_of_property(ir, 0)?, 1))
}
