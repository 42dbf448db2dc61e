//! Reads and prints affine expressions over SSA values, as in `%buffer[%i + 1, symbol(%n)]`.
//!
//! Each distinct value is one input: a symbol if its first use is written `symbol(..)`, and else a
//! dimension. Inputs are numbered in the order in which they first appear.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::parser::{self, AffineScope};
use super::printer::{self, AffineNames};
use crate::affine::{AffineExpr, AffineMap};
use crate::{
    Delimiter, OpParser, OpPrinter, OperandRef, OperandRefs, Parser, Printer, Result, TokenKind,
    Value,
};

/// The values that affine expressions have used so far.
#[derive(Clone, Debug, Default)]
pub struct AffineOperands {
    /// Those that are dimensions, by position.
    pub dims: OperandRefs,
    /// Those that are symbols, by position.
    pub symbols: OperandRefs,
    inputs: FxHashMap<OperandRef, AffineExpr>,
}

struct Reading<'p, 'a> {
    parser: &'p mut OpParser<'a>,
    operands: &'p mut AffineOperands,
}

impl<'a> AffineScope<'a> for Reading<'_, 'a> {
    fn parser(&mut self) -> &mut Parser<'a> {
        self.parser
    }

    fn input(&mut self) -> Result<AffineExpr> {
        let is_symbol = self.parser.eat_keyword("symbol");
        let operand = match self.parser.peek().kind {
            _ if is_symbol => self.parser.enclosed(Delimiter::Paren, OpParser::operand)?,
            TokenKind::PercentId => self.parser.operand()?,
            _ => return Err(self.parser.error("use of undeclared identifier")),
        };
        let AffineOperands { dims, symbols, inputs } = self.operands;
        let ctx = self.parser.context();
        Ok(*inputs.entry(operand).or_insert_with(|| {
            if is_symbol {
                symbols.push(operand);
                AffineExpr::symbol(ctx, symbols.len() - 1)
            } else {
                dims.push(operand);
                AffineExpr::dim(ctx, dims.len() - 1)
            }
        }))
    }
}

impl OpParser<'_> {
    /// Reads one expression, and adds the values that are new in it to `operands`.
    pub fn affine_expr_of_operands(&mut self, operands: &mut AffineOperands) -> Result<AffineExpr> {
        parser::affine_expr(&mut Reading { parser: self, operands })
    }

    /// Reads expressions between brackets. Gives them as a map, with the values of its dimensions
    /// followed by those of its symbols.
    pub fn affine_map_of_operands(
        &mut self,
        delimiter: Delimiter,
    ) -> Result<(AffineMap, OperandRefs)> {
        let mut operands = AffineOperands::default();
        let results: SmallVec<[_; 8]> = self
            .collect_delimited(delimiter, |parser| parser.affine_expr_of_operands(&mut operands))?;
        let AffineOperands { mut dims, symbols, .. } = operands;
        let map = AffineMap::new(self.context(), dims.len(), symbols.len(), &results);
        dims.extend(symbols);
        Ok((map, dims))
    }
}

struct Printing<'p, 'a> {
    printer: &'p mut OpPrinter<'a>,
    dims: &'p [Value],
    symbols: &'p [Value],
}

impl Printing<'_, '_> {
    fn value(&mut self, value: Option<&Value>) {
        match value {
            Some(&value) => self.printer.operand(value),
            None => self.printer.use_generic_form(),
        }
    }
}

impl<'a> AffineNames<'a> for Printing<'_, 'a> {
    fn printer(&mut self) -> &mut Printer<'a> {
        self.printer
    }

    fn dim(&mut self, position: usize) {
        self.value(self.dims.get(position));
    }

    fn symbol(&mut self, position: usize) {
        self.printer.write("symbol(");
        self.value(self.symbols.get(position));
        self.printer.write(")");
    }
}

impl OpPrinter<'_> {
    /// Prints an expression with values for its dimensions and symbols. If one is missing, the op is
    /// printed in generic form.
    pub fn affine_expr_of_operands(&mut self, expr: AffineExpr, dims: &[Value], symbols: &[Value]) {
        printer::affine_expr(&mut Printing { printer: self, dims, symbols }, expr);
    }

    /// Prints the results of a map with commas between them and no brackets around them. `operands`
    /// are the values of its dimensions followed by those of its symbols.
    pub fn affine_map_of_operands(&mut self, map: AffineMap, operands: &[Value]) {
        let ctx = self.context();
        let (dims, symbols) = operands.split_at(map.dim_count(ctx).min(operands.len()));
        self.comma_separated(map.results(ctx), |printer, &result| {
            printer.affine_expr_of_operands(result, dims, symbols)
        });
    }
}
