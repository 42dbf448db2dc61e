//! Reads builtin types, and lists of types.

use super::{Delimiter, Parser};

use crate::{
    Attr, ComplexType, FloatKind, FunctionType, IntegerType, MemRefType, RankedTensorType, Result,
    Signedness, TokenKind, TupleType, Type, TypeView, Types, UnrankedMemRefType,
    UnrankedTensorType, VectorType,
};

/// Splits a keyword such as `ui8` into its signedness and its digits.
fn integer_keyword(keyword: &str) -> Option<(Signedness, &str)> {
    let (signedness, digits) = match keyword.as_bytes() {
        [b'i', _, ..] => (Signedness::Signless, &keyword[1..]),
        [b's', b'i', _, ..] => (Signedness::Signed, &keyword[2..]),
        [b'u', b'i', _, ..] => (Signedness::Unsigned, &keyword[2..]),
        _ => return None,
    };
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some((signedness, digits))
}

fn fixed_keyword(keyword: &str) -> Option<Type> {
    match keyword {
        "index" => Some(Type::INDEX),
        "none" => Some(Type::NONE),
        _ => FloatKind::from_name(keyword).map(Type::float),
    }
}

impl<'a> Parser<'a> {
    /// Whether a type comes next. A parenthesis counts as the start of a function type.
    pub fn at_type(&self) -> bool {
        let text = self.token.text;
        match self.token.kind {
            TokenKind::LParen | TokenKind::BangId => true,
            TokenKind::BareId => {
                Self::body_reader(text).is_some()
                    || fixed_keyword(text).is_some()
                    || integer_keyword(text).is_some()
            }
            _ => false,
        }
    }

    /// Reads a type.
    pub fn ty(&mut self) -> Result<Type> {
        if self.at(TokenKind::LParen) {
            self.nested(Self::function_type)
        } else {
            self.non_function_type()
        }
    }

    /// Reads a type of the kind `V`.
    pub fn ty_as<V: TypeView>(&mut self) -> Result<V> {
        let start = self.offset();
        self.ty()?
            .cast(self.context)
            .ok_or_else(|| self.error_at(start, "invalid kind of type specified"))
    }

    /// Reads `: type`.
    pub fn colon_type(&mut self) -> Result<Type> {
        self.expect(TokenKind::Colon)?;
        self.ty()
    }

    /// Reads one or more types with commas between them.
    pub fn type_list(&mut self) -> Result<Types> {
        self.collect_separated(Self::ty)
    }

    /// Reads `-> type` or `-> (types)`.
    pub fn arrow_type_list(&mut self) -> Result<Types> {
        self.expect_in(TokenKind::Arrow, "in function type")?;
        if self.at(TokenKind::LParen) {
            self.collect_delimited(Delimiter::Paren, Self::ty)
        } else {
            Ok([self.non_function_type()?].into_iter().collect())
        }
    }

    /// Reads `-> type` or `-> (types)` if an arrow comes next.
    pub fn optional_arrow_type_list(&mut self) -> Result<Types> {
        if self.at(TokenKind::Arrow) { self.arrow_type_list() } else { Ok(Types::new()) }
    }

    /// Reads a function type, and gives its inputs and results.
    pub fn functional_type(&mut self) -> Result<(Types, Types)> {
        // The type of an op mostly ends its line.
        let text = self.rest_of_line();
        self.remembered(text, |parser| &mut parser.known_signatures, Self::unknown_signature)
    }

    fn unknown_signature(&mut self) -> Result<(Types, Types)> {
        if self.at(TokenKind::LParen) {
            return Ok((
                self.collect_delimited(Delimiter::Paren, Self::ty)?,
                self.arrow_type_list()?,
            ));
        }
        let start = self.offset();
        let Some(function) = self.ty()?.cast::<FunctionType>(self.context) else {
            return Err(self.error_at(start, "expected function type"));
        };
        Ok((function.inputs(self.context).into(), function.results(self.context).into()))
    }

    fn function_type(&mut self) -> Result<Type> {
        let (inputs, results) = self.unknown_signature()?;
        Ok(*FunctionType::new(self.context, &inputs, &results))
    }

    fn non_function_type(&mut self) -> Result<Type> {
        let text = self.bracketed_text(self.token.end(), b"<>");
        self.remembered(text, |parser| &mut parser.known_types, Self::unknown_type)
    }

    /// Reads a type that is neither a function type nor remembered.
    fn unknown_type(&mut self) -> Result<Type> {
        let token = self.token;
        if let Some(ty) = fixed_keyword(token.text) {
            self.advance();
            return Ok(ty);
        }
        if let Some((signedness, digits)) = integer_keyword(token.text) {
            return self.integer_type(signedness, digits);
        }
        if token.kind == TokenKind::BangId {
            return self.extended_type();
        }
        let Some((body, place)) = Self::body_reader(token.text) else {
            return Err(self.expected("non-function type"));
        };
        self.advance();
        self.expect_in(TokenKind::Less, place)?;
        let ty = self.nested(body)?;
        self.expect_in(TokenKind::Greater, place)?;
        self.locate(token.offset, ty.verify(self.context).map(|()| ty))
    }

    /// How to read what stands in angle brackets after `keyword`, and how messages name that place.
    fn body_reader(keyword: &str) -> Option<(BodyReader<'a>, &'static str)> {
        Some(match keyword {
            "tensor" => (Self::tensor_body, "in tensor type"),
            "memref" => (Self::memref_body, "in memref type"),
            "vector" => (Self::vector_body, "in vector type"),
            "complex" => (Self::complex_body, "in complex type"),
            "tuple" => (Self::tuple_body, "in tuple type"),
            _ => return None,
        })
    }

    fn integer_type(&mut self, signedness: Signedness, digits: &str) -> Result<Type> {
        let width = digits.parse().map_err(|_| self.error("invalid integer width"))?;
        if width > IntegerType::MAX_WIDTH {
            return Err(self
                .error(format!("integer bitwidth is limited to {} bits", IntegerType::MAX_WIDTH)));
        }
        self.advance();
        Ok(*IntegerType::with_signedness(self.context, width, signedness))
    }

    fn complex_body(&mut self) -> Result<Type> {
        let start = self.offset();
        let ty = ComplexType::new(self.context, self.ty()?);
        self.locate(start, ty.verify(self.context).map(|()| *ty))
    }

    fn tuple_body(&mut self) -> Result<Type> {
        let types = if self.at(TokenKind::Greater) { Types::new() } else { self.type_list()? };
        Ok(*TupleType::new(self.context, &types))
    }

    fn vector_body(&mut self) -> Result<Type> {
        let (shape, scalable) = self.vector_sizes()?;
        Ok(*VectorType::scalable(self.context, &shape, self.ty()?, &scalable))
    }

    fn tensor_body(&mut self) -> Result<Type> {
        let shape = self.optional_rank()?;
        let start = self.offset();
        let element = self.ty()?;
        if !element.is_tensor_element(self.context) {
            return Err(self.error_at(start, "invalid tensor element type"));
        }
        let encoding =
            if self.eat(TokenKind::Comma) && self.at_attr() { Some(self.attr()?) } else { None };
        match shape {
            Some(shape) => {
                Ok(*RankedTensorType::with_encoding(self.context, &shape, element, encoding))
            }
            None if encoding.is_some() => {
                Err(self.error("cannot apply encoding to unranked tensor"))
            }
            None => Ok(*UnrankedTensorType::new(self.context, element)),
        }
    }

    fn memref_body(&mut self) -> Result<Type> {
        let shape = self.optional_rank()?;
        let start = self.offset();
        let element = self.ty()?;
        if !element.is_memref_element(self.context) {
            return Err(self.error_at(start, "invalid memref element type"));
        }
        let (layout, memory_space) = self.layout_and_memory_space(shape.is_some())?;
        Ok(match shape {
            Some(shape) => {
                *MemRefType::with_layout(self.context, &shape, element, layout, memory_space)
            }
            None => *UnrankedMemRefType::new(self.context, element, memory_space),
        })
    }

    fn layout_and_memory_space(&mut self, is_ranked: bool) -> Result<(Option<Attr>, Option<Attr>)> {
        let (mut layout, mut memory_space) = (None, None);
        while self.eat(TokenKind::Comma) {
            let attr = self.attr()?;
            match (attr.is_memref_layout(self.context), memory_space) {
                (true, _) if !is_ranked => {
                    return Err(self.error("cannot have affine map for unranked memref type"));
                }
                (true, Some(_)) => {
                    return Err(self.error("expected memory space to be last in memref type"));
                }
                (false, Some(_)) => {
                    return Err(self.error("multiple memory spaces specified in memref type"));
                }
                (true, None) => layout = Some(attr),
                (false, None) => memory_space = Some(attr),
            }
        }
        Ok((layout, memory_space))
    }
}

type BodyReader<'a> = fn(&mut Parser<'a>) -> Result<Type>;
