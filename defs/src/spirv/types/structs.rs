//! Struct types. A literal one is its members; an identified one is its name, and gets its members
//! afterwards, so that they can point to it.
//!
//! No struct holds itself other than through a pointer, so every walk over parts ends.

use ods_runtime::prelude::*;
use ods_runtime::{Body, Delimiter, Mapper, SubElements, TokenKind};
use rustc_hash::FxHashSet;

use super::uniform_part;
use crate::spirv::syntax::keyword_case;
use crate::spirv::{Decoration, StructType};

/// What tells one struct type from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum StructKind {
    /// Its contents.
    Literal(StructBody),
    /// Its identifier.
    Identified(String, Body<StructBody>),
}

/// The contents of a struct type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StructBody {
    /// The members. Either all or none have an offset.
    pub members: Vec<Member>,
    /// The decorations of the whole struct.
    pub decorations: Vec<Decorated>,
}

/// One member of a struct.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    /// Its type.
    pub ty: Type,
    /// Its distance in bytes from the start of the struct.
    pub offset: Option<u32>,
    /// Its other decorations.
    pub decorations: Vec<Decorated>,
}

/// A decoration, with its value if it takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decorated {
    /// Which decoration it is.
    pub decoration: Decoration,
    /// Its value.
    pub value: Option<Attr>,
}

impl Member {
    /// A member without decorations.
    pub fn new(ty: Type, offset: Option<u32>) -> Self {
        Self { ty, offset, decorations: Vec::new() }
    }
}

impl From<Decoration> for Decorated {
    fn from(decoration: Decoration) -> Self {
        Self { decoration, value: None }
    }
}

impl StructBody {
    /// Sorts the decorations, whose order does not tell literal structs apart.
    fn normalized(mut self) -> Self {
        let lists = self.members.iter_mut().map(|member| &mut member.decorations);
        for list in lists.chain([&mut self.decorations]) {
            list.sort_by_key(|entry| entry.decoration);
        }
        self
    }
}

impl SubElements for StructKind {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        Ok(match self {
            Self::Literal(body) => Self::Literal(mapper.map(body)?),
            Self::Identified(name, body) => Self::Identified(name.clone(), mapper.map(body)?),
        })
    }
}

impl SubElements for StructBody {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        Ok(Self {
            members: mapper.map(&self.members)?,
            decorations: mapper.map(&self.decorations)?,
        })
    }
}

impl SubElements for Member {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        Ok(Self { ty: mapper.map(&self.ty)?, decorations: mapper.map(&self.decorations)?, ..*self })
    }
}

impl SubElements for Decorated {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        Ok(Self { value: mapper.map(&self.value)?, ..*self })
    }
}

impl StructType {
    /// The literal struct with these contents.
    pub fn literal(ctx: &Context, body: StructBody) -> Self {
        Self::new(ctx, &StructKind::Literal(body.normalized()))
    }

    /// The literal struct of these types, without offsets or decorations.
    pub fn of_types(ctx: &Context, types: &[Type]) -> Self {
        let members = types.iter().map(|&ty| Member::new(ty, None)).collect();
        Self::literal(ctx, StructBody { members, decorations: Vec::new() })
    }

    /// The struct with this identifier. It is empty until [`StructType::set_body`] is called.
    pub fn identified(ctx: &Context, identifier: &str) -> Self {
        Self::new(ctx, &StructKind::Identified(identifier.to_owned(), Body::default()))
    }

    /// Gives an identified struct its contents.
    ///
    /// # Errors
    /// The struct is literal, has other contents already, or would hold itself.
    pub fn set_body(self, ctx: &Context, body: StructBody) -> Result {
        let StructKind::Identified(identifier, slot) = self.definition(ctx) else {
            bail!("only an identified struct can be given a body");
        };
        ensure!(
            slot.get().is_some() || !holds(&body, *self, ctx),
            "struct '{identifier}' can hold itself only through a pointer"
        );
        slot.set(body)
    }

    /// The identifier, unless the struct is literal.
    pub fn identifier(self, ctx: &Context) -> Option<&str> {
        match self.definition(ctx) {
            StructKind::Literal(_) => None,
            StructKind::Identified(identifier, _) => Some(identifier),
        }
    }

    /// The contents.
    pub fn body(self, ctx: &Context) -> &StructBody {
        static EMPTY: StructBody = StructBody { members: Vec::new(), decorations: Vec::new() };
        match self.definition(ctx) {
            StructKind::Literal(body) => body,
            StructKind::Identified(_, body) => body.get().unwrap_or(&EMPTY),
        }
    }

    /// The members.
    pub fn members(self, ctx: &Context) -> &[Member] {
        &self.body(ctx).members
    }

    /// Whether the whole struct has the decoration.
    pub fn has_decoration(self, ctx: &Context, decoration: Decoration) -> bool {
        self.body(ctx).decorations.iter().any(|entry| entry.decoration == decoration)
    }
}

/// Whether `sought` is a part of `body` at any depth.
fn holds(body: &StructBody, sought: Type, ctx: &Context) -> bool {
    let mut pending: Vec<Type> = body.members.iter().map(|member| member.ty).collect();
    let mut seen = FxHashSet::default();
    while let Some(ty) = pending.pop() {
        match ty.cast::<StructType>(ctx) {
            _ if ty == sought => return true,
            Some(inner) if seen.insert(ty) => {
                pending.extend(inner.members(ctx).iter().map(|member| member.ty))
            }
            Some(_) => {}
            None => pending.extend(uniform_part(ty, ctx)),
        }
    }
    false
}

impl ParameterSyntax for StructType {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.enclosed(Delimiter::Angle, |parser| {
            if parser.at(TokenKind::LParen) {
                Ok(Self::literal(parser.context(), parse_body(parser)?))
            } else {
                parse_identified(parser)
            }
        })
    }

    fn print(self, printer: &mut Printer<'_>) {
        let ctx = printer.context();
        printer.write("<");
        match self.identifier(ctx) {
            None => print_body(printer, self.body(ctx)),
            Some(identifier) => {
                printer.keyword_or_string(identifier);
                if !printer.is_inside(*self) {
                    printer.write(", ");
                    printer.inside(*self, |printer| print_body(printer, self.body(ctx)));
                }
            }
        }
        printer.write(">");
    }
}

fn parse_identified(parser: &mut Parser<'_>) -> Result<StructType> {
    let (ctx, start) = (parser.context(), parser.offset());
    let ty = StructType::identified(ctx, &parser.keyword_or_string()?);
    let outcome = match (parser.eat(TokenKind::Comma), parser.is_inside(*ty)) {
        (true, false) => ty.set_body(ctx, parser.inside(*ty, parse_body)?),
        (false, true) => Ok(()),
        (true, true) => Err(Error::new("identifier already used for an enclosing struct")),
        (false, false) => {
            Err(Error::new("recursive struct reference not nested in struct definition"))
        }
    };
    parser.locate(start, outcome).map(|()| ty)
}

fn parse_body(parser: &mut Parser<'_>) -> Result<StructBody> {
    let start = parser.offset();
    let members = parser.delimited(Delimiter::Paren, parse_member)?;
    if members.iter().any(|member| member.offset.is_some() != members[0].offset.is_some()) {
        return Err(parser.error_at(start, "offset specification must be given for all members"));
    }
    let decorations = if parser.eat(TokenKind::Comma) {
        parser.comma_separated(parse_decoration)?
    } else {
        Vec::new()
    };
    Ok(StructBody { members, decorations })
}

fn parse_member(parser: &mut Parser<'_>) -> Result<Member> {
    let mut member = Member::new(parser.ty()?, None);
    if parser.eat(TokenKind::LSquare) {
        member.offset = parser.at_number().then(|| parser.integer()).transpose()?;
        if !parser.at(TokenKind::RSquare) {
            if member.offset.is_some() {
                parser.expect(TokenKind::Comma)?;
            }
            member.decorations = parser.comma_separated(parse_decoration)?;
        }
        parser.expect(TokenKind::RSquare)?;
    }
    Ok(member)
}

fn parse_decoration(parser: &mut Parser<'_>) -> Result<Decorated> {
    let decoration = keyword_case(parser, "decoration")?;
    let value = parser.eat(TokenKind::Equal).then(|| parser.attr()).transpose()?;
    Ok(Decorated { decoration, value: value.filter(|&value| value != Attr::UNIT) })
}

fn print_body(printer: &mut Printer<'_>, body: &StructBody) {
    printer.delimited("(", ")", &body.members, print_member);
    for decoration in &body.decorations {
        printer.write(", ");
        print_decoration(printer, decoration);
    }
}

fn print_member(printer: &mut Printer<'_>, member: &Member) {
    printer.ty(member.ty);
    if member.offset.is_none() && member.decorations.is_empty() {
        return;
    }
    printer.write(" [");
    if let Some(offset) = member.offset {
        printer.integer(offset);
        printer.write(if member.decorations.is_empty() { "" } else { ", " });
    }
    printer.comma_separated(&member.decorations, print_decoration);
    printer.write("]");
}

fn print_decoration(printer: &mut Printer<'_>, entry: &Decorated) {
    write!(printer, "{}", entry.decoration);
    if let Some(value) = entry.value {
        printer.write("=");
        // A number without a type is read as an `i64`.
        let ty = value.ty(printer.context());
        if matches!(ty, Some(Type::I32 | Type::I64)) {
            printer.attr_without_type(value);
        } else {
            printer.attr(value);
        }
    }
}
