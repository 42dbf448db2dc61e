//! The custom directives that every dialect can use without writing hooks.
//!
//! Hand-written syntax can call them too.

use smallvec::SmallVec;

use crate::{
    Attr, DYNAMIC, Delimiter, Op, OpParser, OpPrinter, OperandRefs, Result, TokenKind, Types, Value,
};

/// `custom<DynamicIndexList>`: a list such as `[4, %n, [8]]`, of integers and operands.
///
/// An entry in square brackets is scalable.
#[derive(Clone, Debug, Default)]
pub struct IndexList {
    /// One integer for each entry; [`DYNAMIC`] for an operand.
    pub integers: SmallVec<[i64; 4]>,
    /// Whether each entry is scalable.
    pub scalable: SmallVec<[bool; 4]>,
    /// The operands.
    pub operands: OperandRefs,
    /// The operands' types, if the list shows them.
    pub types: Types,
}

/// How an [`IndexList`] is written.
#[derive(Clone, Copy, Debug)]
pub struct IndexListStyle {
    /// The brackets around it.
    pub delimiter: Delimiter,
    /// Whether `: type` follows each operand.
    pub has_types: bool,
}

impl IndexListStyle {
    /// In square brackets, without types.
    pub const SQUARE: Self = Self { delimiter: Delimiter::Square, has_types: false };
    /// In parentheses, without types.
    pub const PAREN: Self = Self { delimiter: Delimiter::Paren, has_types: false };

    /// The same style, with types.
    #[must_use]
    pub const fn with_types(self) -> Self {
        Self { has_types: true, ..self }
    }
}

impl IndexList {
    /// Reads a list.
    pub fn parse(parser: &mut OpParser<'_>, style: IndexListStyle) -> Result<Self> {
        let mut list = Self::default();
        parser.collect_delimited::<(), ()>(style.delimiter, |parser| {
            list.parse_entry(parser, style)
        })?;
        Ok(list)
    }

    fn parse_entry(&mut self, parser: &mut OpParser<'_>, style: IndexListStyle) -> Result {
        let is_scalable = parser.eat(TokenKind::LSquare);
        self.scalable.push(is_scalable);
        if parser.at_operand() {
            self.operands.push(parser.operand()?);
            self.integers.push(DYNAMIC);
            if style.has_types {
                self.types.push(parser.colon_type()?);
            }
        } else if parser.at_number() {
            self.integers.push(parser.integer()?);
        } else {
            return Err(parser.expected("SSA value or integer"));
        }
        if is_scalable { parser.expect(TokenKind::RSquare) } else { Ok(()) }
    }

    /// Prints the dense arrays `integers` and `scalable`, with `operands` for the dynamic entries.
    /// If the two do not fit, the op is printed in generic form.
    pub fn print(
        printer: &mut OpPrinter<'_>,
        style: IndexListStyle,
        operands: &[Value],
        integers: Option<Attr>,
        scalable: Option<Attr>,
    ) {
        let context = printer.context();
        let integers = integers.and_then(|attr| attr.as_i64s(context)).unwrap_or_default();
        let scalable = scalable.and_then(|attr| attr.cast::<crate::DenseBoolArrayAttr>(context));
        let scalable = scalable.map_or(&[][..], |array| array.value(context));
        if integers.iter().filter(|&&integer| integer == DYNAMIC).count() != operands.len() {
            return printer.use_generic_form();
        }
        let (open, close) = match style.delimiter {
            Delimiter::Paren => ("(", ")"),
            Delimiter::Square => ("[", "]"),
            Delimiter::Brace => ("{", "}"),
            Delimiter::Angle => ("<", ">"),
        };
        let mut operands = operands.iter();
        printer.delimited(
            open,
            close,
            integers.iter().enumerate(),
            |printer, (index, &integer)| {
                let (open, close) =
                    if scalable.get(index) == Some(&true) { ("[", "]") } else { ("", "") };
                printer.write(open);
                match (integer == DYNAMIC).then(|| operands.next()).flatten() {
                    Some(&operand) if style.has_types => {
                        printer.operand(operand);
                        printer.write(" : ");
                        printer.value_type(operand);
                    }
                    Some(&operand) => printer.operand(operand),
                    None => printer.integer(integer),
                }
                printer.write(close);
            },
        );
    }
}

/// Reads `custom<DimensionList>`: sizes such as `4x?x8`, or `[]` for none, as a dense array.
pub fn parse_dimension_list(parser: &mut OpParser<'_>) -> Result<Attr> {
    let context = parser.context();
    if parser.eat(TokenKind::LSquare) {
        return parser.expect(TokenKind::RSquare).map(|()| Attr::i64s(context, &[]));
    }
    match parser.dimension_list()? {
        sizes if sizes.is_empty() => Err(parser.expected("a list of dimensions, or '[]' for none")),
        sizes => Ok(Attr::i64s(context, &sizes)),
    }
}

/// Prints `custom<DimensionList>`.
pub fn print_dimension_list(printer: &mut OpPrinter<'_>, _: Op, sizes: impl Into<Option<Attr>>) {
    match sizes.into().and_then(|attr| attr.as_i64s(printer.context())) {
        None | Some([]) => printer.write("[]"),
        Some(sizes) if sizes.iter().any(|&size| size < 0 && size != DYNAMIC) => {
            printer.use_generic_form()
        }
        Some(sizes) => printer.dimension_list(sizes),
    }
}
