//! Statements and expressions with their names resolved and their types checked.
//!
//! All of it lives in one arena and never changes. A class is kept once, as written: a record
//! refers to its expressions and does not copy them.

use super::operator::Operator;
use super::store::{Data, Symbol};
use super::types::{ShapeId, Type};
use super::unit::Place;

/// The slot of a template argument, a `defvar` or a loop variable.
#[derive(Clone, Copy)]
pub(super) enum Var {
    /// Declared outside any class or multiclass.
    Global(u32),
    /// Counted from the start of the frame of the class or multiclass.
    Local(u32),
}

/// `NAME` in a multiclass.
pub(super) const MULTICLASS_NAME: Var = Var::Local(0);

#[derive(Clone, Copy)]
pub(super) struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub ty: Type,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub(super) enum ExprKind<'a> {
    /// Stands for something whose error has been reported.
    Invalid,
    Constant(Data),
    Var(Var),
    /// A field of the record being evaluated.
    Field(Symbol),
    /// The record being evaluated.
    This,
    /// The prefix of an anonymous `defm`.
    FreshName,
    List(&'a [Expr<'a>]),
    /// The most significant bit first.
    Bits(&'a [Expr<'a>]),
    /// A value and its name for the operator, then for each argument.
    Dag(&'a [Expr<'a>]),
    /// `a # b`, on strings or on lists.
    Paste(&'a [Expr<'a>]),
    /// `Class<arguments>`.
    Instance(Symbol, Arguments<'a>),
    /// `record.field`.
    Member(&'a Expr<'a>, Symbol),
    /// `list[index]`, where the index is a number or a list of them.
    Elements(&'a [Expr<'a>; 2]),
    /// `bits{indices}`.
    BitSlice(&'a [Expr<'a>; 2]),
    /// `first...last`, as a list.
    Range(&'a [Expr<'a>; 2]),
    /// Numbers and lists of numbers, as one list.
    Indices(&'a [Expr<'a>]),
    /// `!operator<type>(operands)`. A variable that the operator binds is among the operands.
    Operation(Operator, &'a Type, &'a [Expr<'a>]),
}

/// What is passed for each parameter, in the order of the parameters.
pub(super) type Arguments<'a> = &'a [Option<Expr<'a>>];

#[derive(Clone, Copy)]
pub(super) struct Parameter<'a> {
    pub name: Symbol,
    pub ty: Type,
    pub var: Var,
    pub default: Option<Expr<'a>>,
}

/// A class or a multiclass.
#[derive(Clone, Copy)]
pub(super) struct Template<'a, B> {
    pub name: Symbol,
    pub place: Place,
    pub parameters: &'a [Parameter<'a>],
    /// How many [`Var::Local`]s it has.
    pub frame_size: u32,
    /// The shape of a class's records; empty for a multiclass.
    pub shape: ShapeId,
    pub body: B,
}

pub(super) type Class<'a> = Template<'a, Body<'a>>;
pub(super) type Multiclass<'a> = Template<'a, &'a [Statement<'a>]>;

/// A class or multiclass after a colon.
#[derive(Clone, Copy)]
pub(super) struct Parent<'a, T> {
    pub template: &'a T,
    pub arguments: Arguments<'a>,
}

/// What a class or a `def` puts in a record.
#[derive(Clone, Copy, Default)]
pub(super) struct Body<'a> {
    pub parents: &'a [Parent<'a, Class<'a>>],
    /// The `let`s around the definition, then its own items.
    pub items: &'a [Item<'a>],
    /// Whether an error was reported in it.
    pub is_flawed: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Item<'a> {
    Assign(&'a Assignment<'a>),
    Define(Var, &'a Expr<'a>),
    Check(&'a Check<'a>),
}

/// A `let`, or the initial value of a field.
#[derive(Clone, Copy)]
pub(super) struct Assignment<'a> {
    pub field: Symbol,
    pub place: Place,
    /// The bits to set, if not the whole field.
    pub bits: Option<&'a Expr<'a>>,
    pub mode: LetMode,
    pub value: Expr<'a>,
}

/// What a `let` does with the value that the field has so far.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LetMode {
    Replace,
    Append,
    Prepend,
}

#[derive(Clone, Copy)]
pub(super) enum Check<'a> {
    Assert { condition: Expr<'a>, message: Expr<'a> },
    Dump(Expr<'a>),
}

#[derive(Clone, Copy)]
pub(super) struct Def<'a> {
    pub name: Option<Expr<'a>>,
    pub place: Place,
    pub shape: ShapeId,
    pub body: Body<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Defm<'a> {
    pub name: Expr<'a>,
    pub place: Place,
    pub multiclasses: &'a [Parent<'a, Multiclass<'a>>],
    /// The classes and `let`s that each record gets on top of its own.
    pub additions: Body<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Statement<'a> {
    Def(&'a Def<'a>),
    Defm(&'a Defm<'a>),
    Foreach { var: Var, values: &'a Expr<'a>, body: &'a [Statement<'a>] },
    If { condition: &'a Expr<'a>, then: &'a [Statement<'a>], otherwise: &'a [Statement<'a>] },
    Define(Var, &'a Expr<'a>),
    Check(&'a Check<'a>),
}
