//! Reads and prints the plain values that types, attributes and properties hold.

use std::fmt::Display;
use std::str::FromStr;

use super::parser::affine_expr;
use crate::affine::{AffineExpr, AffineMap, IntegerSet};
use crate::{
    Attr, AttrView, Context, DenseArrayAttr, FloatKind, FloatValue, IntValue, Parser, Printer,
    Result, TokenKind, Type, TypeView,
};

/// A value that an `assemblyFormat` can hold as a parameter.
///
/// Implement it for the Rust type of a `RustParameter`.
#[diagnostic::on_unimplemented(
    message = "an `assemblyFormat` holds a `{Self}`, but nothing says how one is written",
    note = "implement `ods_runtime::TextValue` for it, or wrap the parameter in `custom<..>`"
)]
pub trait TextValue: Sized {
    /// Reads a value.
    fn parse(parser: &mut Parser<'_>) -> Result<Self>;

    /// Prints the value, so that `parse` reads it back.
    fn print(&self, printer: &mut Printer<'_>);
}

macro_rules! text_values {
    ($($($ty:ty),+ => |$parser:ident| $parse:expr, |$value:ident, $printer:ident| $print:expr;)+) => {$($(
        impl TextValue for $ty {
            fn parse($parser: &mut Parser<'_>) -> Result<Self> {
                $parse
            }

            fn print(&self, $printer: &mut Printer<'_>) {
                let $value = self;
                $print
            }
        }
    )+)+};
}

text_values! {
    i8, i16, i32, i64, i128, u8, u16, u32, u64, usize => |parser| parser.integer(), |value, printer| printer.integer(*value);
    f32 => |parser| Ok(parser.float_of(FloatKind::F32)?.to_f32()), |value, printer| printer.float(*value);
    f64 => |parser| parser.float(), |value, printer| printer.float(*value);
    FloatValue => |parser| parser.float_of(FloatKind::F64), |value, printer| printer.float(value.to_f64());
    String => |parser| Ok(parser.string()?.into_owned()), |value, printer| printer.string(value);
    IntValue => |parser| parser.wide_integer(), |value, printer| printer.wide_integer(value, false);
    AffineExpr => |parser| affine_expr(parser), |value, printer| printer.affine_expr(*value);
    AffineMap => |parser| parser.affine_map(), |value, printer| printer.affine_map(*value);
    IntegerSet => |parser| parser.integer_set(), |value, printer| printer.integer_set(*value);
    bool => |parser| if parser.at_number() { Ok(parser.integer::<u8>()? != 0) } else { parser.bool() },
        |value, printer| printer.bool(*value);
}

/// The keys of a `struct(..)`, each of which may be read once.
#[doc(hidden)]
pub struct StructKeys<const N: usize> {
    keys: [&'static str; N],
    seen: [bool; N],
}

impl<const N: usize> StructKeys<N> {
    /// `keys`, of which none has been read.
    pub fn new(keys: [&'static str; N]) -> Self {
        Self { keys, seen: [false; N] }
    }

    /// Reads `key =`, and gives the key's position.
    pub fn read(&mut self, parser: &mut Parser<'_>) -> Result<usize> {
        let token = parser.peek();
        if token.kind != TokenKind::BareId {
            return Err(parser.error("expected a parameter name in struct"));
        }
        let Some(index) =
            self.keys.iter().position(|key| *key == token.text).filter(|&index| !self.seen[index])
        else {
            return Err(
                parser.error(format!("duplicate or unknown struct parameter name: {}", token.text))
            );
        };
        self.seen[index] = true;
        parser.advance();
        parser.expect(TokenKind::Equal).map(|()| index)
    }

    /// The `value` that was read for the required key at `index`.
    pub fn require<T>(&self, parser: &Parser<'_>, index: usize, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| {
            parser.error(format!("struct is missing required parameter: {}", self.keys[index]))
        })
    }
}

#[doc(hidden)]
impl Parser<'_> {
    /// Reads a plain value.
    pub fn value<T: TextValue>(&mut self) -> Result<T> {
        T::parse(self)
    }

    /// Reads a case of an enum, or a set of flags, as one word or in quotes.
    pub fn case<E: FromStr<Err: Display>>(&mut self) -> Result<E> {
        let start = self.offset();
        let text = self.keyword_or_string()?;
        text.parse().map_err(|error: E::Err| self.error_at(start, error.to_string()))
    }

    /// Reads `@name` as a string attribute.
    pub fn symbol_name_attr(&mut self) -> Result<Attr> {
        Ok(Attr::string(self.context(), &self.symbol_name()?))
    }

    /// Reads `[1, 2]` as a dense array of `T`, which `make` makes; or reads an alias.
    pub fn stripped_array<T: TextValue, V: AttrView>(
        &mut self,
        make: fn(&Context, &[T]) -> V,
    ) -> Result<Attr> {
        if self.at(TokenKind::HashId) {
            return self.attr_as::<V>().map(Into::into);
        }
        let values: smallvec::SmallVec<[T; 8]> =
            self.collect_delimited(crate::Delimiter::Square, T::parse)?;
        Ok(make(self.context(), &values).into())
    }

    /// Reads `unit` or `unit_absent`, as the attribute that stores a `UnitProp`.
    pub fn unit_property(&mut self) -> Result<Attr> {
        match () {
            () if self.eat_keyword("unit") => Ok(Attr::UNIT),
            () if self.eat_keyword("unit_absent") => Ok(Attr::FALSE),
            () => Err(self.error("expected 'unit' or 'unit_absent'")),
        }
    }

    /// Reads a value whose syntax is unknown, up to a comma or a closing bracket, as its text.
    pub fn unknown_value(&mut self) -> Result<String> {
        let start = self.offset();
        while !self.at_delimiter() {
            self.pass_brackets();
        }
        match self.text_since(start) {
            "" => Err(self.expected("a value")),
            text => self.usual_spelling("", text),
        }
    }

    /// Whether a comma or a closing bracket comes next, or nothing.
    pub(super) fn at_delimiter(&self) -> bool {
        use TokenKind::{Comma, Eof, Greater, RBrace, RParen, RSquare};
        matches!(self.peek().kind, Comma | Greater | RParen | RSquare | RBrace | Eof)
    }

    /// `ty`, which has just been read, as a `V`.
    pub fn narrow_type<V: TypeView>(&self, ty: Type) -> Result<V> {
        ty.cast(self.context()).ok_or_else(|| {
            self.expected(&format!("another kind of type than '{}'", ty.display(self.context())))
        })
    }

    /// `attr`, which has just been read, as a `V`.
    pub fn narrow_attr<V: AttrView>(&self, attr: Attr) -> Result<V> {
        attr.cast(self.context()).ok_or_else(|| {
            self.expected(&format!(
                "another kind of attribute than '{}'",
                attr.display(self.context())
            ))
        })
    }
}

#[doc(hidden)]
impl Printer<'_> {
    /// Prints a plain value.
    pub fn value(&mut self, value: &impl TextValue) {
        value.print(self);
    }

    /// Prints a case of an enum, or a set of flags: bare if it is one word, and else in quotes.
    pub fn case(&mut self, case: impl Display) {
        self.keyword_or_string(&case.to_string());
    }

    /// Prints a set of flags without quotes, unless it has no text at all.
    pub fn flags(&mut self, flags: impl Display) {
        let start = self.mark();
        write!(self, "{flags}");
        if !self.has_printed_since(start) {
            self.string("");
        }
    }

    /// Prints a string attribute as `@name`.
    pub fn symbol_name_attr(&mut self, attr: Attr) {
        match attr.as_str(self.context()) {
            Some(name) => self.symbol_name(name),
            None => self.attr(attr),
        }
    }

    /// Prints a dense array as `[1, 2]`.
    pub fn stripped_array(&mut self, attr: impl Into<Attr>) {
        let attr = attr.into();
        let Some(array) = attr.cast::<DenseArrayAttr>(self.context()) else {
            return self.attr(attr);
        };
        self.write("[");
        self.dense_array_elements(array);
        self.write("]");
    }

    /// Prints a dialect's attribute stripped, unless that would lose its type.
    pub fn stripped_typed_attr(&mut self, attr: Attr) {
        match attr.ty(self.context()) {
            None | Some(Type::NONE) => self.stripped_attr(attr),
            Some(_) => self.attr(attr),
        }
    }
}
