//! Simplifies `affine.delinearize_index` and `affine.linearize_index`.

use ods_runtime::affine::BinaryOp;

use crate::affine::*;
use crate::arith::Arithmetic;
use crate::shared::rewrite::*;

pub(super) fn add_patterns(patterns: &mut Patterns<'_>) {
    add_for_each(patterns, &[DelinearizeIndexOp::INFO, LinearizeIndexOp::INFO], absorb_basis);
    patterns.add(split_without_units).add(split_joined);
    patterns.add(join_split).add(join_without_zeros);
}

/// A digit and the base that it lies below. The first one may have none.
#[derive(Clone, Copy)]
struct Digit {
    value: Value,
    base: Option<Mixed>,
}

fn basis(op: Op, ir: &Ir) -> Vec<Mixed> {
    let statics = op.attr(ir, "static_basis").and_then(|attr| attr.as_i64s(ir));
    Mixed::join(statics.unwrap_or_default(), op.operand_group(ir, 1))
}

/// The results of an op that splits, or the operands of one that joins.
fn digits(op: Op, ir: &Ir) -> Vec<Digit> {
    let values =
        if op.is::<LinearizeIndexOp>(ir) { op.operand_group(ir, 0) } else { op.results(ir) };
    let basis = basis(op, ir);
    let bases =
        std::iter::repeat_n(None, values.len() - basis.len()).chain(basis.into_iter().map(Some));
    values.iter().zip(bases).map(|(&value, base)| Digit { value, base }).collect()
}

fn bases(digits: &[Digit]) -> (Vec<i64>, Vec<Value>) {
    Mixed::split(&digits.iter().filter_map(|digit| digit.base).collect::<Vec<_>>())
}

fn join(ir: &mut Builder<'_>, digits: &[Digit], is_disjoint: bool) -> Result<Value> {
    let (values, (statics, dynamics)): (Values, _) =
        (digits.iter().map(|digit| digit.value).collect(), bases(digits));
    match values[..] {
        [] => ir.index(0),
        [only] => Ok(only),
        _ => {
            let op = LinearizeIndexOp::build(&values, &dynamics, &statics).insert(ir)?;
            op.set_disjoint(ir, is_disjoint);
            Ok(op.linear_index(ir))
        }
    }
}

/// Splits `whole` by the bases of `digits`.
fn split(ir: &mut Builder<'_>, whole: Value, digits: &[Digit]) -> Result<Values> {
    if digits.len() <= 1 {
        return Ok(digits.iter().map(|_| whole).collect());
    }
    let (types, (statics, dynamics)) = (vec![Type::INDEX; digits.len()], bases(digits));
    Ok(DelinearizeIndexOp::build(&types, whole, &dynamics, &statics).insert(ir)?.results(ir).into())
}

fn absorb_basis(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    if digits(op, ir).len() == 1 {
        return replace(ir, op, &[op.operand(ir, 0)]);
    }
    let mut basis = basis(op, ir);
    require(absorb_constants(&mut basis, ir, |base| base > 0))?;
    set_mixed(ir, op, 1, "static_basis", &basis);
    Ok(())
}

/// A digit below one is zero. The first one takes what is left, whatever its base.
fn split_without_units(op: DelinearizeIndexOp, ir: &mut Builder<'_>) -> Rewrite {
    let all = digits(*op, ir);
    let mut is_unit: Vec<bool> =
        all.iter().map(|digit| digit.base == Some(Mixed::Static(1))).collect();
    is_unit[0] = false;
    require(is_unit.contains(&true))?;
    let zero = ir.index(0)?;
    let mut others = split(ir, op.linear_index(ir), &without(&all, &is_unit))?.into_iter();
    let results: Values = is_unit
        .iter()
        .map(|&is_unit| if is_unit { zero } else { others.next().unwrap_or(zero) })
        .collect();
    replace(ir, op, &results)
}

/// How many of the last `digits` have the base `whole` between them.
fn spanning(digits: &[Digit], whole: Mixed) -> Option<usize> {
    let mut weights = digits.iter().rev().scan(1_i64, |weight, digit| {
        *weight = weight.checked_mul(digit.base?.as_static()?)?;
        Some(Mixed::Static(*weight))
    });
    let is_alone = digits.last()?.base == Some(whole);
    Some(1 + if is_alone { 0 } else { weights.position(|weight| weight == whole)? })
}

/// The last digits of a disjoint join come out again, whole or split further.
fn split_joined(op: DelinearizeIndexOp, ir: &mut Builder<'_>) -> Rewrite {
    let joined: LinearizeIndexOp = producer(op.linear_index(ir), ir)?;
    require(joined.disjoint(ir))?;
    let (mut given, mut wanted, mut results) =
        (digits(*joined, ir), digits(*op, ir), Values::new());
    while let Some(&Digit { value, base: Some(base) }) = given.last()
        && let Some(count) = spanning(&wanted, base)
        && (count < wanted.len() || given.len() == 1)
    {
        given.pop();
        results.insert_from_slice(0, &split(ir, value, &wanted.split_off(wanted.len() - count))?);
    }
    require(!results.is_empty())?;
    let rest = join(ir, &given, true)?;
    results.insert_from_slice(0, &split(ir, rest, &wanted)?);
    replace(ir, op, &results)
}

/// Adjacent digits of one split that are joined by the same bases need not have been split.
fn join_split(op: LinearizeIndexOp, ir: &mut Builder<'_>) -> Rewrite {
    let mut given = digits(*op, ir);
    let run_at = |start: usize| {
        let origin = given[start].value.defined_by::<DelinearizeIndexOp>(ir)?;
        let (all, first) = (digits(*origin, ir), given[start].value.position(ir));
        let (own, other) = (given[start].base, all[first].base);
        // The base of a first digit only promises a bound.
        let starts = own == other
            || start == 0 && first == 0
            || first == 0 && op.disjoint(ir) && other.is_none();
        let pairs = given[start..].iter().zip(&all[first..]).skip(1);
        let length = 1 + pairs.take_while(|(a, b)| a.value == b.value && a.base == b.base).count();
        (starts && length > 1).then_some((origin, all, start, first, length))
    };
    let (origin, mut all, start, first, length) =
        (0..given.len()).find_map(run_at).ok_or(NoMatch)?;
    let run: Vec<Digit> = given.drain(start..start + length).collect();
    let inside = &mut ir.nested(InsertPoint::Before(*origin));
    let factors: Option<Vec<Mixed>> = run.iter().map(|digit| digit.base).collect();
    let is_known_there =
        run[0].base == all[first].base || run[0].base.is_none_or(|base| base.as_static().is_some());
    require(is_known_there || length == all.len())?;
    let place = if is_known_there { inside } else { &mut inside.nested(InsertPoint::Before(*op)) };
    let base =
        factors.map(|factors| super::combine(place, &factors, BinaryOp::Mul, 1)).transpose()?;
    let inside = &mut ir.nested(InsertPoint::Before(*origin));

    let old: Vec<Digit> = all.splice(first..first + length, [Digit { base, ..run[0] }]).collect();
    let new = split(inside, origin.linear_index(inside), &all)?;
    given.insert(start, Digit { value: new[first], base });
    let whole = join(ir, &given, op.disjoint(ir))?;
    replace(ir, op, &[whole])?;
    if new.len() > 1 {
        let parts = split(&mut ir.nested(InsertPoint::Before(*origin)), new[first], &old)?;
        replace(ir, origin, &[&new[..first], &parts, &new[first + 1..]].concat())?;
    }
    Ok(())
}

/// A leading zero adds nothing, and neither does a digit below one.
fn join_without_zeros(op: LinearizeIndexOp, ir: &mut Builder<'_>) -> Rewrite {
    let all = digits(*op, ir);
    let is_needless = |(index, digit): (usize, &Digit)| {
        let (is_zero, is_unit) =
            (constant_int(digit.value, ir) == Some(0), digit.base == Some(Mixed::Static(1)));
        is_zero && index == 0 || is_unit && (is_zero || op.disjoint(ir))
    };
    let is_needless: Vec<bool> = all.iter().enumerate().map(is_needless).collect();
    require(is_needless.contains(&true))?;
    let whole = join(ir, &without(&all, &is_needless), op.disjoint(ir))?;
    replace(ir, op, &[whole])
}
