//! The canonicalizations of `affine`.

mod application;
mod digits;
mod flow;

use std::cell::RefCell;

use application::Application;
use ods_runtime::affine::{AffineExpr, AffineMap, BinaryOp};
use ods_runtime::{DenseElementsAttr, shape};
use rustc_hash::FxHashSet;

use super::indices::map_of;
use super::*;
use crate::memref::{GetGlobalOp, GlobalOp};
use crate::shared::rewrite::*;
use crate::shared::shaped::absorb_memref_casts;

impl Canonicalize for AffineDialect {
    fn canonicalizations(patterns: &mut Patterns<'_>) {
        let extremes = [MinOp::INFO, MaxOp::INFO];
        let accesses = [
            LoadOp::INFO,
            StoreOp::INFO,
            VectorLoadOp::INFO,
            VectorStoreOp::INFO,
            PrefetchOp::INFO,
        ];
        let transfers = [DmaStartOp::INFO, DmaWaitOp::INFO];
        let globals = Globals::default();
        let load = move |op, ir: &mut Builder<'_>| load_constant(LoadOp::wrap(op), &globals, ir);
        let name = std::any::type_name_of_val(&load_constant);
        patterns.add(apply_trivially).extend([Pattern::for_any(name, load).on(LoadOp::INFO)]);
        add_for_each(patterns, &extremes, drop_repeated_results);
        add_for_each(patterns, &extremes, merge_extremes);
        add_for_each(patterns, &[&[ApplyOp::INFO], &extremes[..], &accesses].concat(), compose);
        add_for_each(patterns, &extremes, sort_results);
        add_for_each(patterns, &[&accesses[..], &transfers].concat(), absorb_memref_casts);
        flow::add_patterns(patterns);
        digits::add_patterns(patterns);
    }
}

/// Builds the sum or the product of `entries`, which is a number if they all are.
fn combine(ir: &mut Builder<'_>, entries: &[Mixed], op: BinaryOp, neutral: i64) -> Result<Mixed> {
    let (mut expr, mut operands) = (AffineExpr::constant(ir, neutral), Values::new());
    for &entry in entries {
        let term = match constant_entry(entry, ir) {
            Some(number) => AffineExpr::constant(ir, number),
            None => {
                operands.extend(entry.as_dynamic());
                AffineExpr::symbol(ir, operands.len() - 1)
            }
        };
        expr = AffineExpr::binary(ir, op, expr, term);
    }
    if let Some(number) = expr.as_constant(ir) {
        return Ok(Mixed::Static(number));
    } else if let Some(position) = expr.as_symbol(ir) {
        return Ok(Mixed::Dynamic(operands[position]));
    }
    let apply =
        ApplyOp::build(AffineMap::new(ir, 0, operands.len(), &[expr]), &operands).insert(ir)?;
    if apply.verify_shallow(ir).is_ok() {
        return Ok(Mixed::Dynamic(apply.result(ir)));
    }
    // The values are no symbols here.
    ir.erase(apply);
    let info =
        if op == BinaryOp::Add { crate::arith::AddIOp::INFO } else { crate::arith::MulIOp::INFO };
    use crate::arith::Arithmetic;
    let (first, values) = (ir.index(neutral)?, ir.all_mixed(entries)?);
    values
        .into_iter()
        .try_fold(first, |all, value| ir.op(info, Type::INDEX, &[all, value]))
        .map(Mixed::Dynamic)
}

/// Builds the sum of `terms`.
#[cfg(feature = "tensor")]
pub(crate) fn sum(ir: &mut Builder<'_>, terms: &[Mixed]) -> Result<Mixed> {
    combine(ir, terms, BinaryOp::Add, 0)
}

fn apply_trivially(op: ApplyOp, ir: &mut Builder<'_>) -> Rewrite {
    let application = Application::of(*op, ir);
    let result = application.results[0];
    let divisions = [BinaryOp::Mod, BinaryOp::FloorDiv, BinaryOp::CeilDiv];
    let is_undefined = |node: AffineExpr| {
        divisions.iter().any(|&op| matches!(node.as_binary_with_constant(ir, op), Some((_, 0))))
    };
    if op.operands(ir).is_empty() && result.nodes(ir).any(is_undefined) {
        return replace_with_poison(ir, op);
    }
    let entry = result
        .as_constant(ir)
        .map(Mixed::Static)
        .or(application.operand(result, ir).map(Mixed::Dynamic));
    replace_with_entry(ir, op, entry.ok_or(NoMatch)?)
}

/// Finds globals without a search of their table for each. A pattern outlives any change to the
/// IR, so what the index says is checked, and it is made anew if it is stale.
#[derive(Default)]
struct Globals(RefCell<SymbolTables>);

impl Globals {
    fn find(&self, get: GetGlobalOp, ir: &Ir) -> Option<GlobalOp> {
        let (table, name) = (get.nearest_symbol_table(ir)?, get.name(ir));
        let mut symbols = self.0.borrow_mut();
        let is_current = |op: &Op| {
            op.is_live(ir) && op.parent_op(ir) == Some(table) && op.symbol_name(ir) == Some(name)
        };
        let known = symbols.lookup_in(ir, table, name).filter(is_current);
        let found = known.or_else(|| {
            *symbols = SymbolTables::new();
            symbols.lookup_in(ir, table, name)
        });
        found?.cast(ir)
    }
}

/// Reads a constant global, at constant indices or where all elements are equal.
fn load_constant(op: LoadOp, globals: &Globals, ir: &mut Builder<'_>) -> Rewrite {
    let get: GetGlobalOp = producer(op.memref(ir), ir)?;
    let element = || {
        let global = globals.find(get, ir)?;
        let contents: DenseElementsAttr =
            global.initial_value(ir).filter(|_| global.constant(ir))?.cast(ir)?;
        let position =
            || shape::linearize(op.memref(ir).ty(ir).shape(ir)?, &op.map(ir).constants(ir)?);
        contents.splat_value(ir).or_else(|| contents.get(ir, position()? as usize))
    };
    let element = element().ok_or(NoMatch)?;
    replace_with_splat(ir, op, element)
}

/// The map of an op, with the operands that come last.
fn application_of(op: Op, ir: &Ir) -> Application {
    let map = map_of(op, ir);
    Application::new(map, &op.operands(ir)[op.operands(ir).len() - map.input_count(ir)..], ir)
}

/// Gives `op` another map and its operands; declines if they are what it has.
fn update(ir: &mut Ir, op: Op, new: &Application) -> Rewrite {
    require(*new != application_of(op, ir))?;
    let (map, last) = (new.map(ir), op.info(ir).operands.len() - 1);
    ir.set_attr(op, "map", Attr::from(map));
    ir.set_operand_group(op, last, &new.operands());
    Ok(())
}

fn compose(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let mut application = application_of(op, ir);
    application.undo_delinearization(ir);
    application.compose(Scope::of(op, ir), ir);
    application.simplify_in_loops(ir);
    update(ir, op, &application)
}

fn drop_repeated_results(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let (mut application, mut seen) = (Application::of(op, ir), FxHashSet::default());
    if application.results.len() == 1 {
        let apply = ApplyOp::build(map_of(op, ir), &application.operands()).insert(ir)?;
        require_valid(apply, ir)
            .or_else(|_| require(application.operand(application.results[0], ir).is_some()))?;
        return replace(ir, op, &[apply.result(ir)]);
    }
    application.results.retain(|&result| seen.insert(result));
    update(ir, op, &application)
}

/// A minimum among the results of a minimum adds its own results, and so does a maximum.
fn merge_extremes(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    // Each op of a chain would otherwise take over, simplify and sort ever more results.
    const MAX_RESULTS: usize = 16;
    let (mut application, mut inner) = (Application::of(op, ir), Vec::new());
    let is_small = |other: &Application| other.results.len() < MAX_RESULTS && other.is_small(ir);
    for result in std::mem::take(&mut application.results) {
        let maker = application.operand(result, ir).and_then(|value| value.defining_op(ir));
        let alike = maker.filter(|&maker| maker != op && maker.info(ir) == op.info(ir));
        match alike.map(|maker| Application::of(maker, ir)).filter(is_small) {
            Some(other) => inner.push(other),
            None => application.results.push(result),
        }
    }
    require(!inner.is_empty())?;
    for other in inner {
        let results = application.adopt(&other, ir);
        application.results.extend(results);
    }
    update(ir, op, &application)
}

/// Orders linear results by their coefficients, so that equal ops look the same.
fn sort_results(op: Op, ir: &mut Builder<'_>) -> Rewrite {
    let (mut application, map) = (Application::of(op, ir), map_of(op, ir));
    let is_linear = |node: AffineExpr| match node.kind(ir) {
        ods_runtime::affine::AffineExprKind::Binary(op, _, rhs) => {
            op == BinaryOp::Add || op == BinaryOp::Mul && rhs.as_constant(ir).is_some()
        }
        _ => true,
    };
    require(application.results.iter().all(|result| result.nodes(ir).all(is_linear)))?;
    let (dims, inputs) = (map.dim_count(ir), map.input_count(ir));
    application.results.sort_by_cached_key(|result| {
        let at_unit = |one: usize| {
            let point: Vec<i64> = (0..inputs).map(|input| i64::from(input == one)).collect();
            i128::from(result.evaluate(ir, &point[..dims], &point[dims..]).unwrap_or_default())
        };
        let constant = at_unit(inputs);
        (0..inputs).map(|input| at_unit(input) - constant).chain([constant]).collect::<Vec<_>>()
    });
    update(ir, op, &application)
}
