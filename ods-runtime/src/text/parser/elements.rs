//! Reads dense, sparse and resource elements, and dense arrays.
//!
//! The type of elements is written after them. So a first pass finds only the shape of the literal,
//! and a second goes back for the numbers: nothing is stored but the final bytes.

use super::literals::Literal;
use super::{Delimiter, Parser, ParserMark};
use crate::attributes::ElementLayout;
use crate::constraints::{HiddenShape, shape_of_elements};
use crate::{
    Attr, DenseArrayAttr, DenseElementsAttr, DenseIntElementsAttr, DenseResourceElementsAttr,
    ElementsAttr, Error, RankedTensorType, Result, ShapedType, SparseElementsAttr, StringAttr,
    TokenKind, Type, ensure,
};

/// An elements literal whose form has been checked.
struct Elements<'a> {
    start: ParserMark<'a>,
    /// Empty unless the literal is a list.
    shape: Vec<i64>,
    /// The numbers and strings in it; a complex number counts twice.
    scalars: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn dense_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        let start = self.advance().offset;
        self.expect_in(TokenKind::Less, "after 'dense'")?;
        let elements = self.scan_elements(self.at(TokenKind::Greater))?;
        self.expect(TokenKind::Greater)?;
        self.with_elements_type(known, start, |parser, ty| {
            parser.build_elements(&elements, parser.require_static(ty)?).map(Attr::from)
        })
    }

    pub(super) fn sparse_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        let start = self.advance().offset;
        self.expect_in(TokenKind::Less, "after 'sparse'")?;
        let is_empty = self.at(TokenKind::Greater);
        let indices = self.scan_elements(is_empty)?;
        if !is_empty {
            self.expect(TokenKind::Comma)?;
        }
        let values = self.scan_elements(is_empty)?;
        self.expect(TokenKind::Greater)?;
        self.with_elements_type(known, start, |parser, ty| {
            parser.build_sparse(&indices, &values, parser.require_static(ty)?).map(Attr::from)
        })
    }

    fn build_sparse(
        &mut self,
        indices: &Elements<'a>,
        values: &Elements<'a>,
        ty: ShapedType,
    ) -> Result<SparseElementsAttr> {
        let ctx = self.context;
        ensure!(
            indices.start.token.kind != TokenKind::String,
            "expected integer elements as sparse indices"
        );
        // A lone index stands for one row, and a lone value for one value in each row.
        let one_row = [indices.scalars.min(1) as i64, ty.rank(ctx) as i64];
        let rows = if indices.shape.is_empty() { &one_row } else { &indices.shape[..] };
        let list = if values.shape.is_empty() { &rows[..1] } else { &values.shape };
        let tensor = |shape, element| ShapedType(*RankedTensorType::new(ctx, shape, element));
        let indices = self.build_elements(indices, tensor(rows, Type::I64))?;
        let values = self.build_elements(values, tensor(list, ty.element_type(ctx)))?;
        SparseElementsAttr::new(ctx, *ty, DenseIntElementsAttr(*indices), values)
    }

    pub(super) fn dense_resource_attr(&mut self, known: Option<Type>) -> Result<Attr> {
        let start = self.advance().offset;
        self.expect_in(TokenKind::Less, "after 'dense_resource'")?;
        let resource = self.resource()?;
        self.expect(TokenKind::Greater)?;
        self.with_elements_type(known, start, |parser, ty| {
            Ok(*DenseResourceElementsAttr::new(parser.context, *ty, resource))
        })
    }

    /// Reads the type of the elements at `start`, unless it is known, and has them built for it.
    fn with_elements_type(
        &mut self,
        known: Option<Type>,
        start: usize,
        build: impl FnOnce(&mut Self, ShapedType) -> Result<Attr>,
    ) -> Result<Attr> {
        let ty = match known {
            None | Some(Type::NONE) => self.colon_type()?,
            Some(ty) => ty,
        };
        let ctx = self.context;
        let elements = match shape_of_elements(ty, ctx) {
            Some(shaped) => build(self, shaped),
            None if ty.vtable::<HiddenShape>(ctx).is_some() => Err(Error::new(format!(
                "the text of '{}' does not show its shape; attach `ShapedTypeMethods` to it",
                ty.display(ctx)
            ))),
            None => Err(Error::new("elements literal must be a shaped type")),
        };
        Ok(ElementsAttr(self.locate(start, elements)?).retyped(ctx, ty))
    }

    fn require_static(&self, ty: ShapedType) -> Result<ShapedType> {
        ensure!(ty.has_static_shape(self.context), "elements literal type must have static shape");
        Ok(ty)
    }

    /// Passes over a literal, unless it is empty.
    fn scan_elements(&mut self, is_empty: bool) -> Result<Elements<'a>> {
        let mut elements = Elements { start: self.mark(), shape: Vec::new(), scalars: 0 };
        if !is_empty {
            elements.shape = self.scan_element_or_list(&mut elements.scalars)?;
            elements.shape.reverse();
        }
        Ok(elements)
    }

    /// Gives the shape, the innermost size first.
    fn scan_element_or_list(&mut self, scalars: &mut usize) -> Result<Vec<i64>> {
        if self.at(TokenKind::LSquare) {
            return self.nested(|parser| parser.scan_list(scalars));
        }
        if self.eat(TokenKind::LParen) {
            self.scan_scalar(scalars)?;
            self.expect_in(TokenKind::Comma, "between complex elements")?;
            self.scan_scalar(scalars)?;
            self.expect_in(TokenKind::RParen, "after complex elements")?;
        } else {
            self.scan_scalar(scalars)?;
        }
        Ok(Vec::new())
    }

    fn scan_list(&mut self, scalars: &mut usize) -> Result<Vec<i64>> {
        self.advance();
        if self.eat(TokenKind::RSquare) {
            return Ok(vec![0]);
        }
        let mut shape = self.scan_element_or_list(scalars)?;
        let mut size = 1;
        while self.eat(TokenKind::Comma) {
            if self.scan_element_or_list(scalars)? != shape {
                return Err(self.error(
                    "tensor literal is invalid; ranks are not consistent between elements",
                ));
            }
            size += 1;
        }
        self.close_list(Delimiter::Square)?;
        shape.push(size);
        Ok(shape)
    }

    fn scan_scalar(&mut self, scalars: &mut usize) -> Result {
        let negative = self.eat(TokenKind::Minus);
        match (self.token.kind, self.token.text) {
            (TokenKind::Integer | TokenKind::Float, _) => {}
            _ if negative => return Err(self.error("expected integer or floating point literal")),
            (TokenKind::String, _) | (_, "true" | "false") => {}
            _ => return Err(self.error("expected element literal of primitive type")),
        }
        self.advance();
        *scalars += 1;
        Ok(())
    }

    /// Calls `visit` with each number or string of a literal that was scanned.
    fn revisit(
        &mut self,
        elements: &Elements<'a>,
        mut visit: impl FnMut(&Self, Literal<'a>) -> Result,
    ) -> Result {
        use TokenKind::{Comma, LParen, LSquare, RParen, RSquare};
        let end = self.mark();
        self.reset(elements.start);
        for _ in 0..elements.scalars {
            while matches!(self.token.kind, Comma | LSquare | RSquare | LParen | RParen) {
                self.advance();
            }
            let literal = self.literal();
            visit(self, literal)?;
        }
        self.reset(end);
        Ok(())
    }

    fn build_elements(
        &mut self,
        elements: &Elements<'a>,
        ty: ShapedType,
    ) -> Result<DenseElementsAttr> {
        let ctx = self.context;
        let (shape, element) = (ty.shape(ctx), ty.element_type(ctx));
        ensure!(
            elements.shape.is_empty() || elements.shape == shape,
            "inferred shape of elements literal ({:?}) does not match type ({shape:?})",
            elements.shape
        );
        ensure!(
            elements.scalars > 0 || shape.contains(&0),
            "parsed zero elements, but type ('{}') expected at least 1",
            ty.display(ctx)
        );
        let Some(layout) = ElementLayout::of(ctx, element) else {
            return self.build_strings(elements, ty);
        };
        let first = elements.start.token;
        if first.kind == TokenKind::String {
            let Some(bytes) = first.hex_bytes() else {
                return Err(self.error_at(
                    first.offset,
                    "expected string containing hex digits starting with `0x`",
                ));
            };
            return DenseElementsAttr::from_packed_bytes(ctx, ty, bytes.into());
        }
        let per_element = 1 + usize::from(layout.is_complex);
        let expected = per_element * crate::shape::product(&elements.shape) as usize;
        ensure!(
            elements.scalars == expected || elements.scalars == 0,
            "parsed {} elements, but type ('{}') expected {expected} elements",
            elements.scalars,
            element.display(ctx)
        );
        let mut bytes = Vec::new();
        self.revisit(elements, |parser, literal| {
            parser.append_scalar(literal, layout, &mut bytes)
        })?;
        DenseElementsAttr::from_bytes(ctx, *ty, bytes)
    }

    fn build_strings(
        &mut self,
        elements: &Elements<'a>,
        ty: ShapedType,
    ) -> Result<DenseElementsAttr> {
        let ctx = self.context;
        let mut strings = Vec::new();
        self.revisit(elements, |_, Literal { token, .. }| {
            ensure!(token.kind == TokenKind::String, "expected string token, got {}", token.text);
            strings.push(*StringAttr::from_bytes(ctx, &token.unquoted(), Type::NONE));
            Ok(())
        })?;
        DenseElementsAttr::new(ctx, *ty, &strings)
    }

    fn append_scalar(
        &self,
        literal: Literal<'_>,
        layout: ElementLayout,
        bytes: &mut Vec<u8>,
    ) -> Result {
        if let Some(kind) = layout.float {
            self.float_value(literal, kind)?.append_le_bytes(bytes);
            return Ok(());
        }
        self.count_data(layout.scalar_size())?;
        let complaint = match (literal.token.kind, literal.token.text) {
            _ if literal.negative && layout.scalar.is_unsigned_integer(self.context) => {
                "expected unsigned integer elements, but parsed negative value"
            }
            (TokenKind::Integer, _) => match self.int_value(literal, layout.scalar) {
                Some(value) => {
                    value.append_le_bytes(layout.scalar_size(), bytes);
                    return Ok(());
                }
                None => "integer constant out of range for type",
            },
            (_, word @ ("true" | "false")) if layout.width == 1 => {
                bytes.push((word == "true").into());
                return Ok(());
            }
            (_, "true" | "false") => "expected i1 type for 'true' or 'false' values",
            (TokenKind::Float, _) => "expected integer elements, but parsed floating-point",
            _ => "expected integer literal",
        };
        Err(self.error_at(literal.token.offset, complaint))
    }

    pub(super) fn dense_array_attr(&mut self) -> Result<Attr> {
        self.advance();
        self.expect_in(TokenKind::Less, "after 'array'")?;
        let layout = self.dense_array_layout()?;
        let mut bytes = Vec::new();
        if !self.at(TokenKind::Greater) {
            self.expect_in(TokenKind::Colon, "after dense array type")?;
            self.collect_separated::<(), ()>(|parser| {
                let literal = parser.literal();
                if layout.width == 1 && literal.token.kind == TokenKind::Integer {
                    return Err(parser.error_at(
                        literal.token.offset,
                        "expected 'true' or 'false' values for i1 type",
                    ));
                }
                parser.append_scalar(literal, layout, &mut bytes)
            })?;
        }
        self.expect_in(TokenKind::Greater, "to close an array attribute")?;
        Ok(*DenseArrayAttr::from_bytes(self.context, layout.scalar, &bytes))
    }

    fn dense_array_layout(&mut self) -> Result<ElementLayout> {
        let (start, element) = (self.offset(), self.ty()?);
        self.locate(start, ElementLayout::of_dense_array(self.context, element))
    }
}
