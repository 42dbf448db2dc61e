//! Reads affine expressions, maps and sets.
//!
//! The same expressions stand in attributes, over declared names, and in ops, over SSA values; a scope
//! supplies the difference.

use rustc_hash::FxHashMap;

use super::{Delimiter, MAX_AFFINE_HEIGHT, Parser};
use crate::affine::{AffineExpr, AffineMap, BinaryOp, Constraint, IntegerSet};
use crate::{Attr, Context, Result, TokenKind};

/// Where an expression's dimensions and symbols come from.
pub(crate) trait AffineScope<'a> {
    fn parser(&mut self) -> &mut Parser<'a>;

    /// Reads a dimension or a symbol, which starts with an identifier or an SSA value.
    fn input(&mut self) -> Result<AffineExpr>;
}

/// Reads a sum of products.
pub(crate) fn affine_expr<'a>(scope: &mut impl AffineScope<'a>) -> Result<AffineExpr> {
    let mut sum = product(scope)?;
    while matches!(scope.parser().token.kind, TokenKind::Plus | TokenKind::Minus) {
        let sign = scope.parser().advance();
        let term = product(scope)?;
        let parser = scope.parser();
        let term = if sign.kind == TokenKind::Minus { term.neg(parser.context) } else { term };
        sum = parser.affine_binary(BinaryOp::Add, sum, term, sign.offset)?;
    }
    Ok(sum)
}

fn product<'a>(scope: &mut impl AffineScope<'a>) -> Result<AffineExpr> {
    let mut product = operand(scope)?;
    loop {
        let op = match scope.parser().token.text {
            "*" => BinaryOp::Mul,
            "mod" => BinaryOp::Mod,
            "floordiv" => BinaryOp::FloorDiv,
            "ceildiv" => BinaryOp::CeilDiv,
            _ => return Ok(product),
        };
        let offset = scope.parser().advance().offset;
        let factor = operand(scope)?;
        product = scope.parser().affine_binary(op, product, factor, offset)?;
    }
}

fn operand<'a>(scope: &mut impl AffineScope<'a>) -> Result<AffineExpr> {
    let parser = scope.parser();
    match parser.token.kind {
        TokenKind::BareId | TokenKind::PercentId => scope.input(),
        TokenKind::Integer => parser.affine_constant(),
        TokenKind::Minus | TokenKind::LParen => {
            parser.enter()?;
            let expr = negation_or_group(scope);
            scope.parser().leave();
            expr
        }
        _ => Err(parser.error("expected affine expression")),
    }
}

fn negation_or_group<'a>(scope: &mut impl AffineScope<'a>) -> Result<AffineExpr> {
    if scope.parser().advance().kind == TokenKind::Minus {
        // The least constant is the only one whose magnitude is no constant itself.
        let parser = scope.parser();
        if parser.token.kind == TokenKind::Integer
            && parser.token.to_u64() == Some(i64::MIN.unsigned_abs())
        {
            parser.advance();
            return Ok(AffineExpr::constant(parser.context, i64::MIN));
        }
        return Ok(operand(scope)?.neg(scope.parser().context));
    }
    let expr = affine_expr(scope)?;
    scope.parser().expect(TokenKind::RParen).map(|()| expr)
}

/// An expression that stands alone names its inputs by position, as `d0` and `s0`.
impl<'a> AffineScope<'a> for Parser<'a> {
    fn parser(&mut self) -> &mut Self {
        self
    }

    fn input(&mut self) -> Result<AffineExpr> {
        let name = self.advance();
        let position = |letter: char| name.text.strip_prefix(letter)?.parse::<usize>().ok();
        let dim = position('d').map(|position| AffineExpr::dim(self.context, position));
        dim.or_else(|| position('s').map(|position| AffineExpr::symbol(self.context, position)))
            .ok_or_else(|| self.error_at(name.offset, "expected an input such as 'd0' or 's0'"))
    }
}

/// The names that a map or a set declares.
struct Declared<'p, 'a> {
    parser: &'p mut Parser<'a>,
    names: FxHashMap<&'a str, AffineExpr>,
    dims: usize,
    symbols: usize,
}

impl<'a> AffineScope<'a> for Declared<'_, 'a> {
    fn parser(&mut self) -> &mut Parser<'a> {
        self.parser
    }

    fn input(&mut self) -> Result<AffineExpr> {
        let name = self.parser.advance();
        let complaint = if name.kind == TokenKind::PercentId {
            "unexpected ssa identifier"
        } else {
            "use of undeclared identifier"
        };
        self.names
            .get(name.text)
            .copied()
            .ok_or_else(|| self.parser.error_at(name.offset, complaint))
    }
}

impl<'p, 'a> Declared<'p, 'a> {
    /// Reads `(dimensions)`, and `[symbols]` if they follow.
    fn read(parser: &'p mut Parser<'a>) -> Result<Self> {
        let mut scope = Self { parser, names: FxHashMap::default(), dims: 0, symbols: 0 };
        scope.dims = scope.declare(Delimiter::Paren, AffineExpr::dim)?;
        if scope.parser.at(TokenKind::LSquare) {
            scope.symbols = scope.declare(Delimiter::Square, AffineExpr::symbol)?;
        }
        Ok(scope)
    }

    /// Reads the arrow of a map or the colon of a set.
    fn separator(&mut self) -> Result<TokenKind> {
        let found =
            [TokenKind::Arrow, TokenKind::Colon].into_iter().find(|&kind| self.parser.eat(kind));
        found.ok_or_else(|| self.parser.expected("'->' or ':'"))
    }

    /// Reads a list of new names, and gives their number.
    fn declare(
        &mut self,
        delimiter: Delimiter,
        make: fn(&Context, usize) -> AffineExpr,
    ) -> Result<usize> {
        let before = self.names.len();
        self.parser.collect_delimited::<(), ()>(delimiter, |parser| {
            if !parser.at(TokenKind::BareId) {
                return Err(parser.expected("bare identifier"));
            }
            let name = parser.advance();
            match self.names.insert(name.text, make(parser.context, self.names.len() - before)) {
                Some(_) => Err(parser
                    .error_at(name.offset, format!("redefinition of identifier '{}'", name.text))),
                None => Ok(()),
            }
        })?;
        Ok(self.names.len() - before)
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>, place: &str) -> Result<Vec<T>> {
        self.parser.expect_in(TokenKind::LParen, place)?;
        let mut items = Vec::new();
        let mut more = !self.parser.at(TokenKind::RParen);
        while more {
            items.push(item(self)?);
            more = self.parser.eat(TokenKind::Comma);
        }
        self.parser.expect_in(TokenKind::RParen, place).map(|()| items)
    }

    fn constraint(&mut self) -> Result<Constraint> {
        let left = affine_expr(self)?;
        let comparison = self.parser.token.kind;
        let is_comparison = [TokenKind::Greater, TokenKind::Less, TokenKind::Equal]
            .into_iter()
            .any(|kind| self.parser.eat(kind));
        if !is_comparison || !self.parser.eat(TokenKind::Equal) {
            return Err(self.parser.error(
                "expected '== affine-expr' or '>= affine-expr' at end of affine constraint",
            ));
        }
        let right = affine_expr(self)?;
        let (greater, lesser) =
            if comparison == TokenKind::Less { (right, left) } else { (left, right) };
        Ok(Constraint {
            expr: greater.sub(self.parser.context, lesser),
            is_equality: comparison == TokenKind::Equal,
        })
    }
}

impl Parser<'_> {
    /// Reads a map without `affine_map<..>` around it: `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self) -> Result<AffineMap> {
        let (ctx, start) = (self.context, self.offset());
        let mut scope = Declared::read(self)?;
        if scope.separator()? != TokenKind::Arrow {
            return Err(self.error_at(start, "expected AffineMap, but got IntegerSet"));
        }
        let results = scope.list(affine_expr, "in affine map range")?;
        Ok(AffineMap::new(ctx, scope.dims, scope.symbols, &results))
    }

    /// Reads a set without `affine_set<..>` around it: `(d0) : (d0 >= 0)`.
    pub fn integer_set(&mut self) -> Result<IntegerSet> {
        let (ctx, start) = (self.context, self.offset());
        let mut scope = Declared::read(self)?;
        if scope.separator()? != TokenKind::Colon {
            return Err(self.error_at(start, "expected IntegerSet, but got AffineMap"));
        }
        let constraints = scope.list(Declared::constraint, "in integer set constraint list")?;
        Ok(IntegerSet::new(ctx, scope.dims, scope.symbols, &constraints))
    }

    pub(super) fn affine_attr(&mut self) -> Result<Attr> {
        let is_map = self.advance().text == "affine_map";
        let place = if is_map { "in affine map" } else { "in integer set" };
        self.expect_in(TokenKind::Less, place)?;
        let attr = if is_map { *self.affine_map()? } else { *self.integer_set()? };
        self.expect_in(TokenKind::Greater, place).map(|()| attr)
    }

    fn affine_constant(&mut self) -> Result<AffineExpr> {
        let value = self
            .token
            .to_u64()
            .and_then(|value| value.try_into().ok())
            .ok_or_else(|| self.error("constant too large for index"))?;
        self.advance();
        Ok(AffineExpr::constant(self.context, value))
    }

    fn affine_binary(
        &self,
        op: BinaryOp,
        lhs: AffineExpr,
        rhs: AffineExpr,
        offset: usize,
    ) -> Result<AffineExpr> {
        let ctx = self.context;
        let complaint = match op {
            BinaryOp::Mul if !lhs.is_symbolic_or_constant(ctx) && !rhs.is_symbolic_or_constant(ctx) => {
                "non-affine expression: at least one of the multiply operands has to be either a constant or symbolic".to_owned()
            }
            BinaryOp::Mod | BinaryOp::FloorDiv | BinaryOp::CeilDiv if !rhs.is_symbolic_or_constant(ctx) => {
                format!("non-affine expression: right operand of {} has to be either a constant or symbolic", op.spelling())
            }
            _ if lhs.height(ctx).max(rhs.height(ctx)) >= MAX_AFFINE_HEIGHT => format!("affine expressions are limited to {MAX_AFFINE_HEIGHT} levels of operators"),
            _ => return Ok(AffineExpr::binary(ctx, op, lhs, rhs)),
        };
        Err(self.error_at(offset, complaint))
    }
}
