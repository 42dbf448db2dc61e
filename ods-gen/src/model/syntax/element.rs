//! A checked format, of an op or of a type or attribute alike.
//!
//! Every space is an element of its own, and every point where the text can go two ways is a
//! [`Choice`]. So neither the analysis nor the emitter knows MLIR's rules for either.

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Unit;
use crate::expr::AttrValue;
use crate::model::{DefRef, Enum};
use crate::rust::{Expr, Path, Ty};

/// One step of reading or printing.
#[derive(Clone, Debug)]
pub enum Element {
    /// A space, which is printed and not read.
    Space,
    /// A line break, which is printed and not read.
    Newline,
    /// A keyword or punctuation.
    Literal(Literal, Label),
    /// The values of one place.
    Field(Field),
    /// The slot of a unit attribute or property, which is set by getting here and has no text.
    Flag(usize),
    /// `(inputs) -> outputs`, for two places that hold types.
    FunctionalType(Place, Place, Label),
    /// The attributes that no other element shows.
    Dictionary(Dictionary, Choice, Label),
    /// A call of hand-written code.
    Custom(Custom),
    /// `custom<DynamicIndexList>`.
    IndexList(IndexList),
    /// An optional group.
    Group(Group),
    /// An `oilist`: groups without an else branch, which are read in any order.
    Clauses(Vec<Group>, Option<Separator>),
    /// `struct(..)`.
    Struct(Struct),
    /// `each(..)`: rows with commas between them. Each field in it has the syntax of one entry of
    /// its list.
    Rows(Repeat, Vec<Element>),
    /// `argument(..)`.
    EntryArgument(EntryArgument),
}

/// The next argument of a region's entry block, which is declared before the region.
#[derive(Clone, Debug)]
pub struct EntryArgument {
    /// The index of the region.
    pub region: usize,
    /// Where its type comes from.
    pub ty: ArgumentType,
    /// How messages refer to it.
    pub label: Label,
}

/// Where the type of an [`EntryArgument`] comes from.
#[derive(Clone, Debug)]
pub enum ArgumentType {
    /// It follows the name, after a colon.
    Written,
    /// This code gives it.
    Fixed(Expr),
    /// It is that of this place or, if that is a list, of its entry for the current row. The number
    /// is the position of the place in the region's [`Syntax::RegionAfterArguments`].
    Of(Place, usize),
}

/// A keyword or punctuation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Literal {
    /// A bare word.
    Keyword(String),
    /// One of [`PUNCTUATION`].
    Punctuation(&'static str),
}

/// The punctuation that a format may hold, with the runtime's name for each token.
pub const PUNCTUATION: &[(&str, &str)] = &[
    (":", "Colon"),
    (",", "Comma"),
    ("=", "Equal"),
    ("<", "Less"),
    (">", "Greater"),
    ("(", "LParen"),
    (")", "RParen"),
    ("[", "LSquare"),
    ("]", "RSquare"),
    ("{", "LBrace"),
    ("}", "RBrace"),
    ("?", "Question"),
    ("+", "Plus"),
    ("-", "Minus"),
    ("*", "Star"),
    ("|", "VerticalBar"),
    ("->", "Arrow"),
    ("...", "Ellipsis"),
];

impl Literal {
    /// Its text.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Keyword(word) => word,
            Self::Punctuation(text) => text,
        }
    }
}

/// Whether the IR's lexer reads `text` as one bare word.
pub fn is_keyword(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(continues_keyword)
}

/// Whether a bare word goes on at `character`.
pub fn continues_keyword(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$' | '.')
}

/// A range of bytes in a format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct At {
    /// The first byte.
    pub start: usize,
    /// The byte after the last.
    pub end: usize,
}

impl From<Range<usize>> for At {
    fn from(Range { start, end }: Range<usize>) -> Self {
        Self { start, end }
    }
}

/// How a message points at an element and what it calls it.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// Where it stands in the format.
    pub at: At,
    /// What it is called.
    pub name: String,
}

/// What a format reads into and prints from. `None` stands for all groups at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// A group of operands.
    Operands(Option<usize>),
    /// The types of a group of operands.
    OperandTypes(Option<usize>),
    /// The types of a group of results.
    ResultTypes(Option<usize>),
    /// A region, or the variadic list of them.
    Regions(Option<usize>),
    /// A successor, or the variadic list of them.
    Successors(Option<usize>),
    /// An attribute slot.
    Attribute(usize),
    /// A parameter of a type or an attribute.
    Parameter(usize),
}

/// Distinct places, in the order of the format.
pub type Places = IndexSet<Place, FxBuildHasher>;

impl Place {
    /// The place that is empty exactly when this one is.
    pub fn holder(self) -> Self {
        match self {
            Self::OperandTypes(group) => Self::Operands(group),
            _ => self,
        }
    }

    /// The place of all groups of the same kind.
    pub fn all(self) -> Self {
        match self {
            Self::Operands(_) => Self::Operands(None),
            Self::OperandTypes(_) => Self::OperandTypes(None),
            Self::ResultTypes(_) => Self::ResultTypes(None),
            Self::Regions(_) => Self::Regions(None),
            Self::Successors(_) => Self::Successors(None),
            Self::Attribute(_) | Self::Parameter(_) => self,
        }
    }
}

/// The values of one place, and how they are written.
#[derive(Clone, Debug)]
pub struct Field {
    /// Where the values are.
    pub place: Place,
    /// How they are written.
    pub syntax: Syntax,
    /// How messages refer to it.
    pub label: Label,
}

/// How a value is written, which also fixes its Rust type.
#[derive(Clone, Debug)]
pub enum Syntax {
    /// `%name`.
    Operand,
    /// `{ .. }`.
    Region,
    /// `{ .. }`, whose entry block has the arguments that were declared before it. Their types come
    /// from these places.
    RegionAfterArguments(Vec<Place>),
    /// `^name`.
    Successor,
    /// A `Type` in full, with the definition that it must be of, if any.
    Type(Option<Arc<DefRef>>),
    /// An `Attr` in full. The choice is whether a colon after it is its own.
    Attr(Shape, Option<Choice>),
    /// An `Attr` without its type, which this code gives.
    AttrOfType(Shape, Expr),
    /// A `Type` or an `Attr` without its dialect and mnemonic.
    Stripped(Arc<DefRef>),
    /// A dense array of this view as `[1, 2]`; an `Attr`.
    DenseArray(Path),
    /// A string attribute as `@name`.
    SymbolName,
    /// A string attribute as one of these words. If there are none it is any word, or in quotes.
    Keyword(Vec<String>),
    /// `unit` or `unit_absent`; an `Attr`.
    UnitProp,
    /// A value of this Rust type, which implements `TextValue`.
    Plain(Shape, Ty),
    /// A `String` that holds unknown text.
    Text,
    /// A case of an enum, or a set of flags.
    Enum(Arc<Enum>, EnumStyle),
    /// The inner `Type` as this view.
    TypeView(Ty, Box<Syntax>),
    /// The inner `Attr` as this view.
    AttrView(Ty, Box<Syntax>),
    /// The `Attr` that holds the inner Rust value.
    Stored(Box<AttrValue>, Box<Syntax>),
    /// The array attribute that holds the inner list.
    Array(Box<Syntax>),
    /// `none` or the inner `Attr`, as an array attribute of at most one element.
    NoneOr(Box<Syntax>),
    /// An `Option` that has a value.
    Some(Box<Syntax>),
    /// An `Option`, which has a value if the choice is taken.
    Maybe(Choice, Box<Syntax>),
    /// Values with commas between them.
    List(Repeat, Box<Syntax>),
    /// The inner value between literals, without spaces.
    Enclosed(Vec<Literal>, Box<Syntax>, Literal),
}

/// The two choices of a list.
#[derive(Clone, Copy, Debug)]
pub struct Repeat {
    /// Whether there is an element at all.
    pub first: Choice,
    /// Whether a separator and another element follow.
    pub more: Choice,
}

/// What the text of an attribute or a plain value can look like.
#[derive(Clone, Debug)]
pub enum Shape {
    /// `true` or `false`.
    Bool,
    /// An integer.
    Integer,
    /// A float.
    Float,
    /// A string in quotes.
    String,
    /// A symbol reference.
    Symbol,
    /// A type.
    Type,
    /// `unit`.
    Unit,
    /// `[..]`.
    Array,
    /// `{..}`.
    Dictionary,
    /// `loc(..)`, or an alias.
    Location,
    /// One of these words and `<..>`, or an alias.
    Angled(&'static [&'static str]),
    /// `dense<..>` and its like.
    Elements,
    /// An attribute of this definition.
    Dialect(Arc<DefRef>),
    /// An attribute of one of these shapes.
    OneOf(Vec<Shape>),
    /// An attribute that has some interface, and so is no array and no dictionary.
    Interface,
    /// Any attribute.
    Any,
    /// Whatever hand-written code makes of it.
    Unknown,
}

/// How the value of an enum is written.
#[derive(Clone, Copy, Debug)]
pub enum EnumStyle {
    /// Bare if it is one word, and otherwise in quotes.
    Word,
    /// The same, where the case with this value is the default and is never printed.
    WordBut(u64),
    /// Bare if it is a single flag, and otherwise in quotes.
    SingleFlag,
    /// Bare flags with this punctuation between them. The choice is whether another follows.
    Flags(&'static str, Choice),
}

/// Which dictionary of an op an element stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dictionary {
    /// `attr-dict`.
    Attributes,
    /// `attr-dict-with-keyword`.
    AttributesWithKeyword,
    /// `prop-dict`.
    Properties,
}

/// A pair of hand-written functions and what they are given.
#[derive(Clone, Debug)]
pub struct Custom {
    /// The path of the function that reads.
    pub parse: Expr,
    /// The path of the function that prints.
    pub print: Expr,
    /// Whether the two take all arguments as one list.
    pub takes_list: bool,
    /// The arguments, as written.
    pub arguments: Vec<Argument>,
    /// How messages refer to it.
    pub label: Label,
}

/// An argument of a custom directive.
#[derive(Clone, Debug)]
pub enum Argument {
    /// The reader returns it, and the printer is given it.
    Output(Place),
    /// `ref(..)`: both are given it.
    Input(Place),
    /// The attribute in this slot, which is there whenever the directive is.
    Held(usize),
    /// A string: both are given it.
    Constant(Constant),
    /// The reader is given the op's state to add to, and the printer the names to leave out.
    Dictionary,
    /// `ref(attr-dict)`: the reader is given the op's state to look at.
    DictionaryInput,
}

/// A string argument of a custom directive, as the Rust value that it spells.
#[derive(Clone, Debug)]
pub enum Constant {
    /// `"true"` or `"false"`.
    Bool(bool),
    /// An integer.
    Integer(i64),
    /// Any other text.
    Text(String),
}

/// A list that mixes integers and operands.
#[derive(Clone, Debug)]
pub struct IndexList {
    /// The operands.
    pub operands: Place,
    /// The slot of the integers.
    pub integers: usize,
    /// The slot that says which entries are scalable.
    pub scalable: Option<usize>,
    /// The operands' types, if each is written after its operand.
    pub types: Option<Place>,
    /// Whether it stands in parentheses instead of square brackets.
    pub parenthesized: bool,
    /// How messages refer to it.
    pub label: Label,
}

/// Elements that are only there under a condition.
#[derive(Clone, Debug)]
pub struct Group {
    /// When `then` is printed.
    pub when: Condition,
    /// Whether `then` is read. Without one, the custom directive that starts `then` finds out.
    pub choice: Option<Choice>,
    /// The first branch.
    pub then: Vec<Element>,
    /// The second branch.
    pub otherwise: Vec<Element>,
}

/// What stands between two clauses of an `oilist`.
#[derive(Clone, Debug)]
pub struct Separator {
    /// A literal, and any space before it.
    pub elements: Vec<Element>,
    /// Whether it and another clause follow.
    pub more: Choice,
}

/// A question about the op, type or attribute that is being printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// Some place is neither empty nor at its default.
    AnyOf(Places),
    /// Every place is empty or at its default.
    NoneOf(Places),
    /// The slot holds something, be it the default.
    Stored(usize),
}

/// `key = value` pairs, which are read in any order.
#[derive(Clone, Debug)]
pub struct Struct {
    /// The pairs, in the order printed.
    pub entries: Vec<Entry>,
    /// Whether there is a first pair, and another.
    pub repeat: Repeat,
}

/// One pair of a [`Struct`].
#[derive(Clone, Debug)]
pub struct Entry {
    /// The parameter's name.
    pub key: String,
    /// The parameter.
    pub parameter: usize,
    /// Whether the pair is left out when the parameter has its default.
    pub is_optional: bool,
    /// A field or a custom directive.
    pub value: Element,
}

/// A point where the text can go two ways: the first is *taken*, the second *skipped*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice(pub usize);

/// How a parser makes a [`Choice`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    /// It is always taken.
    Always,
    /// It is never taken.
    Never,
    /// It is taken if the coming text starts with one of these runs of units.
    If(Vec<Vec<Unit>>),
    /// It is taken unless the coming text does.
    Unless(Vec<Vec<Unit>>),
    /// It is taken while this group has more operands than types have been read for it.
    Counted(usize),
}

/// Elements, with the decision for each of their choices.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The elements, in order.
    pub elements: Vec<Element>,
    /// How each choice is made, by its number.
    pub decisions: Vec<Decision>,
}

impl Layout {
    /// How `choice` is made.
    pub fn decision(&self, choice: Choice) -> &Decision {
        &self.decisions[choice.0]
    }
}

impl Custom {
    /// The places that its reader returns.
    pub fn outputs(&self) -> impl Iterator<Item = Place> + '_ {
        self.arguments.iter().filter_map(|argument| match argument {
            Argument::Output(place) => Some(*place),
            Argument::Held(slot) => Some(Place::Attribute(*slot)),
            _ => None,
        })
    }
}

impl IndexList {
    /// The places that it reads.
    pub fn outputs(&self) -> impl Iterator<Item = Place> + use<> {
        let slots = [Some(self.integers), self.scalable].into_iter().flatten();
        [self.operands].into_iter().chain(self.types).chain(slots.map(Place::Attribute))
    }
}

impl Element {
    /// Whether it only lays out the text.
    pub fn is_whitespace(&self) -> bool {
        matches!(self, Self::Space | Self::Newline)
    }

    /// Calls `visit` with each place that is read here, and the innermost element that reads it.
    pub fn each_place(&self, visit: &mut dyn FnMut(Place, &Element)) {
        let mut within = |group: &Group| {
            let elements = group.then.iter().chain(&group.otherwise);
            elements.for_each(|element| element.each_place(visit));
        };
        match self {
            Self::Space | Self::Newline | Self::Literal(..) | Self::Dictionary(..) => {}
            Self::EntryArgument(_) => {}
            Self::Rows(_, cells) => cells.iter().for_each(|cell| cell.each_place(visit)),
            Self::Group(group) => within(group),
            Self::Clauses(clauses, _) => clauses.iter().for_each(within),
            Self::Field(field) => visit(field.place, self),
            Self::Flag(slot) => visit(Place::Attribute(*slot), self),
            Self::FunctionalType(inputs, outputs, _) => {
                visit(*inputs, self);
                visit(*outputs, self);
            }
            Self::Custom(custom) => custom.outputs().for_each(|place| visit(place, self)),
            Self::IndexList(list) => list.outputs().for_each(|place| visit(place, self)),
            Self::Struct(pairs) => {
                pairs.entries.iter().for_each(|entry| entry.value.each_place(visit))
            }
        }
    }
}

/// The places that `elements` read, in order.
pub fn places<'e>(elements: impl IntoIterator<Item = &'e Element>) -> Places {
    let mut places = Places::default();
    for element in elements {
        element.each_place(&mut |place, _| _ = places.insert(place));
    }
    places
}
