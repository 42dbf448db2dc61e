//! The traits about the types of an op's operands and results.

use crate::{
    Context, Ir, Op, RankedTensorType, Result, TensorType, Type, VectorType, bail, ensure, shape,
};

fn all_types(op: Op, ir: &Ir) -> impl Iterator<Item = Type> + Clone {
    op.operand_types(ir).chain(op.result_types(ir))
}

fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

fn has_operands(op: Op, ir: &Ir) -> Result {
    ensure!(!op.operands(ir).is_empty(), "expected 1 or more operands, but found 0");
    Ok(())
}

fn has_operands_and_results(op: Op, ir: &Ir) -> Result {
    has_operands(op, ir)?;
    ensure!(!op.results(ir).is_empty(), "expected 1 or more results, but found 0");
    Ok(())
}

/// Checks that all operands have one type.
pub(super) fn same_type_operands(op: Op, ir: &Ir) -> Result {
    ensure!(all_equal(op.operand_types(ir)), "requires all operands to have the same type");
    Ok(())
}

/// Checks that the operands have compatible shapes.
pub(super) fn same_operands_shape(op: Op, ir: &Ir) -> Result {
    has_operands(op, ir)?;
    ensure!(
        shape::all_compatible(ir, op.operand_types(ir)),
        "requires the same shape for all operands"
    );
    Ok(())
}

/// Checks that the operands have one element type.
pub(super) fn same_operands_element_type(op: Op, ir: &Ir) -> Result {
    has_operands(op, ir)?;
    ensure!(
        all_equal(op.operand_types(ir).map(|ty| ty.element_or_self(ir))),
        "requires the same element type for all operands"
    );
    Ok(())
}

/// Checks that operands and results have one type, where a dynamic size matches any.
pub(super) fn same_operands_and_result_type(op: Op, ir: &Ir) -> Result {
    has_operands_and_results(op, ir)?;
    let first = op.result(ir, 0).ty(ir);
    let encoding = |ty: Type| ty.cast::<RankedTensorType>(ir).map(|tensor| tensor.encoding(ir));
    for ty in all_types(op, ir).filter(|&ty| ty != first) {
        ensure!(
            ty.element_or_self(ir) == first.element_or_self(ir)
                && shape::compatible_types(ir, ty, first),
            "requires the same type for all operands and results"
        );
        ensure!(
            encoding(first).flatten().is_none()
                || encoding(ty).is_none_or(|own| Some(own) == encoding(first)),
            "requires the same encoding for all operands and results"
        );
    }
    Ok(())
}

/// Checks that operands and results have compatible shapes.
pub(super) fn same_operands_and_result_shape(op: Op, ir: &Ir) -> Result {
    has_operands_and_results(op, ir)?;
    ensure!(
        shape::all_compatible(ir, all_types(op, ir)),
        "requires the same shape for all operands and results"
    );
    Ok(())
}

/// Checks that operands and results have one element type.
pub(super) fn same_operands_and_result_element_type(op: Op, ir: &Ir) -> Result {
    has_operands_and_results(op, ir)?;
    ensure!(
        all_equal(all_types(op, ir).map(|ty| ty.element_or_self(ir))),
        "requires the same element type for all operands and results"
    );
    Ok(())
}

/// Checks that the operands and results that have a rank have the same one.
pub(super) fn same_operands_and_result_rank(op: Op, ir: &Ir) -> Result {
    has_operands(op, ir)?;
    let rank = |ty: Type| ty.rank(ir);
    ensure!(all_equal(op.operand_types(ir).filter_map(rank)), "operands don't have matching ranks");
    ensure!(
        all_equal(all_types(op, ir).filter_map(rank)),
        "result type has different rank than operands"
    );
    Ok(())
}

/// Checks that the op can be applied to each element of its vectors or tensors alone.
pub(super) fn elementwise(op: Op, ir: &Ir) -> Result {
    let is_container = |ty: Type| ty.is::<VectorType>(ir) || ty.is::<TensorType>(ir);
    match (op.operand_types(ir).any(is_container), op.result_types(ir).any(is_container)) {
        (false, false) => return Ok(()),
        (false, true) => {
            bail!("if a result is non-scalar, then at least one operand must be non-scalar")
        }
        (true, false) => {
            bail!("if an operand is non-scalar, then there must be at least one non-scalar result")
        }
        (true, true) => {}
    }
    ensure!(
        op.result_types(ir).all(is_container),
        "if an operand is non-scalar, then all results must be non-scalar"
    );
    let containers = all_types(op, ir).filter(|&ty| is_container(ty));
    let kinds = containers.clone().map(|ty| std::mem::discriminant(ty.kind(ir)));
    ensure!(
        all_equal(containers.clone())
            || (all_equal(kinds) && shape::all_compatible(ir, containers)),
        "all non-scalar operands/results must have the same shape and base type"
    );
    Ok(())
}

/// Checks that each ranked result has the shape that the ranked operands broadcast to.
pub(super) fn results_broadcastable_shape(op: Op, ir: &Ir) -> Result {
    let types = all_types(op, ir);
    ensure!(
        !(types.clone().any(|ty| ty.is::<VectorType>(ir))
            && types.clone().any(|ty| ty.is::<TensorType>(ir))),
        "cannot broadcast vector with tensor"
    );
    let mut shapes = op.operand_types(ir).filter_map(|ty| ty.shape(ir));
    let Some(first) = shapes.next() else {
        return Ok(());
    };
    let Some(joined) =
        shapes.try_fold(first.to_vec(), |joined, next| shape::broadcast(&joined, next))
    else {
        bail!("operands don't have broadcast-compatible shapes");
    };
    for ty in op.result_types(ir) {
        // Unranked operands may add leading dimensions.
        let trailing = ty.shape(ir).map(|sizes| &sizes[sizes.len().saturating_sub(joined.len())..]);
        ensure!(
            trailing.is_none_or(|sizes| shape::compatible(sizes, &joined)),
            "result type '{}' not broadcast compatible with broadcasted operands's shapes",
            ty.display(ir)
        );
    }
    Ok(())
}

fn all_elements(
    mut types: impl Iterator<Item = Type>,
    ir: &Ir,
    fits: fn(Type, &Context) -> bool,
    expected: &str,
) -> Result {
    let scalar = |ty: Type| {
        let holds_values = |ty: &Type| ty.is::<VectorType>(ir) || ty.is::<TensorType>(ir);
        let layers =
            std::iter::successors(Some(ty), |ty| ty.element_type(ir).filter(|_| holds_values(ty)));
        layers.last().unwrap_or(ty)
    };
    ensure!(types.all(|ty| fits(scalar(ty), ir)), "requires {expected}");
    Ok(())
}

pub(super) fn results_are_bool_like(op: Op, ir: &Ir) -> Result {
    all_elements(op.result_types(ir), ir, |ty, _| ty == Type::I1, "a bool result type")
}

pub(super) fn results_are_float_like(op: Op, ir: &Ir) -> Result {
    all_elements(op.result_types(ir), ir, Type::is_float, "a floating point type")
}

pub(super) fn results_are_integer_like(op: Op, ir: &Ir) -> Result {
    all_elements(
        op.result_types(ir),
        ir,
        Type::is_signless_int_or_index,
        "an integer or index type",
    )
}

pub(super) fn operands_are_float_like(op: Op, ir: &Ir) -> Result {
    all_elements(op.operand_types(ir), ir, Type::is_float, "a float type")
}

pub(super) fn operands_are_integer_like(op: Op, ir: &Ir) -> Result {
    all_elements(
        op.operand_types(ir),
        ir,
        Type::is_signless_int_or_index,
        "an integer or index type",
    )
}
