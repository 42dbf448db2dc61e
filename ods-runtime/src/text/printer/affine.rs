//! Writes affine expressions, maps and sets.
//!
//! Sums with negative terms are shown as differences. Every operand of another operator that is no leaf
//! stands in parentheses.

use super::Printer;
use crate::Context;
use crate::affine::{AffineExpr, AffineExprKind, AffineMap, BinaryOp, IntegerSet};

/// How an expression's dimensions and symbols are written.
pub(crate) trait AffineNames<'a> {
    fn printer(&mut self) -> &mut Printer<'a>;
    fn dim(&mut self, position: usize);
    fn symbol(&mut self, position: usize);
}

impl<'a> AffineNames<'a> for Printer<'a> {
    fn printer(&mut self) -> &mut Self {
        self
    }

    fn dim(&mut self, position: usize) {
        self.write("d");
        self.integer(position);
    }

    fn symbol(&mut self, position: usize) {
        self.write("s");
        self.integer(position);
    }
}

pub(crate) fn affine_expr<'a>(names: &mut impl AffineNames<'a>, expr: AffineExpr) {
    let ctx = names.printer().context;
    match expr.kind(ctx) {
        AffineExprKind::Constant(value) => names.printer().integer(value),
        AffineExprKind::Dim(position) => names.dim(position),
        AffineExprKind::Symbol(position) => names.symbol(position),
        AffineExprKind::Binary(BinaryOp::Add, lhs, rhs) => {
            affine_expr(names, lhs);
            term(names, rhs);
        }
        AffineExprKind::Binary(BinaryOp::Mul, lhs, rhs) if rhs.as_constant(ctx) == Some(-1) => {
            names.printer().write("-");
            operand(names, lhs);
        }
        AffineExprKind::Binary(op, lhs, rhs) => {
            operand(names, lhs);
            names.printer().delimited(" ", " ", [op.spelling()], Printer::write);
            operand(names, rhs);
        }
    }
}

/// Writes the right operand of a sum, with its sign.
fn term<'a>(names: &mut impl AffineNames<'a>, term: AffineExpr) {
    let ctx = names.printer().context;
    let product = term.as_binary_with_constant(ctx, BinaryOp::Mul);
    let number = product.map(|(_, factor)| factor).or(term.as_constant(ctx));
    let Some(negated) = number.filter(|&number| number < 0).and_then(i64::checked_neg) else {
        names.printer().write(" + ");
        return affine_expr(names, term);
    };
    names.printer().write(" - ");
    match product {
        None => names.printer().integer(negated),
        Some((rest, -1)) if rest.as_binary(ctx, BinaryOp::Add).is_none() => {
            affine_expr(names, rest)
        }
        Some((rest, -1)) => operand(names, rest),
        Some((rest, _)) => {
            operand(names, rest);
            names.printer().write(" * ");
            names.printer().integer(negated);
        }
    }
}

fn operand<'a>(names: &mut impl AffineNames<'a>, expr: AffineExpr) {
    if !matches!(expr.kind(names.printer().context), AffineExprKind::Binary(..)) {
        return affine_expr(names, expr);
    }
    names.printer().write("(");
    affine_expr(names, expr);
    names.printer().write(")");
}

impl Printer<'_> {
    /// Prints an expression over `d0`, `s0` and so on.
    pub fn affine_expr(&mut self, expr: AffineExpr) {
        affine_expr(self, expr);
    }

    /// Prints a map without `affine_map<..>` around it, and never its alias.
    pub fn affine_map(&mut self, map: AffineMap) {
        let ctx = self.context;
        self.affine_inputs(map.dim_count(ctx), map.symbol_count(ctx));
        self.delimited(" -> (", ")", map.results(ctx).iter().copied(), Self::affine_expr);
    }

    /// Prints a set without `affine_set<..>` around it, and never its alias.
    pub fn integer_set(&mut self, set: IntegerSet) {
        let ctx = self.context;
        self.affine_inputs(set.dim_count(ctx), set.symbol_count(ctx));
        self.delimited(" : (", ")", set.constraints(ctx), |printer, constraint| {
            printer.affine_expr(constraint.expr);
            printer.write(if constraint.is_equality { " == 0" } else { " >= 0" });
        });
    }

    fn affine_inputs(&mut self, dims: usize, symbols: usize) {
        self.delimited("(", ")", 0..dims, Self::dim);
        if symbols > 0 {
            self.delimited("[", "]", 0..symbols, Self::symbol);
        }
    }
}

impl AffineExpr {
    /// The expression as text.
    pub fn display(self, ctx: &Context) -> String {
        Printer::display(ctx, |printer| printer.affine_expr(self))
    }
}
