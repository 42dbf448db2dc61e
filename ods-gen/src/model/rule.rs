//! A rewrite rule, as the steps of its function.

use crate::rust::{Expr, Path};
use crate::source::Span;

/// The rules of one file, in the order in which those of equal benefit are tried.
#[derive(Debug)]
pub struct RuleSet {
    /// The file's name, without its folder.
    pub file: String,
    /// The name of the constant that lists them.
    pub constant: String,
    /// The rules.
    pub rules: Vec<Rule>,
}

/// One `Pattern`.
#[derive(Debug)]
pub struct Rule {
    /// The name of its record or, without one, its file and line.
    pub name: String,
    /// Whether its record has a name.
    pub is_named: bool,
    /// The name of its function.
    pub function: String,
    /// The name of its constant.
    pub constant: String,
    /// Its `def`.
    pub span: Span,
    /// What it says, in TableGen's notation.
    pub text: String,
    /// The typed op at the top of its source.
    pub root: Path,
    /// Of two rules for one op, that with more is tried first.
    pub benefit: u16,
    /// Whether `--canonicalize` applies it.
    pub is_canonical: bool,
    /// What its function does, over the root `op` and the builder `ir`. All that can be known from
    /// the matched ops is tested before anything is built.
    pub steps: Vec<Step>,
    /// The `Rewrite` that its function ends with.
    pub outcome: Expr,
    /// Its source, from which the check of rules builds examples.
    pub source: Vec<SourcePart>,
    /// The hooks without which it does not apply.
    pub hooks: Vec<String>,
}

/// One statement of a rule's function. A `?` in it declines the rewrite.
#[derive(Debug)]
pub enum Step {
    /// `expression;`.
    Do(Expr),
    /// `let name = value;`.
    Let(String, Expr),
    /// `let (names) = value;`. A name that nothing uses is `_`, here and below.
    Tuple(Vec<String>, Expr),
    /// Names the elements of a list, and declines if there are more or fewer.
    Elements(Vec<String>, Expr),
    /// Names two values, and tries the later steps again with the two swapped if those decline.
    Either([String; 2], [Expr; 2]),
}

impl Step {
    /// The expressions that it evaluates.
    pub fn expressions(&self) -> &[Expr] {
        match self {
            Self::Do(value) | Self::Let(_, value) => std::slice::from_ref(value),
            Self::Tuple(_, value) | Self::Elements(_, value) => std::slice::from_ref(value),
            Self::Either(_, values) => values,
        }
    }
}

/// A part of a rule's source. The parts of an op or a list follow it. A name is empty if there is none.
#[derive(Debug)]
pub enum SourcePart {
    /// An op and its name, before each group of its operands and each attribute that it declares.
    Op(Path, String),
    /// This group of results of the op that follows.
    Pick(usize),
    /// This many values.
    List(usize),
    /// A constant of any dialect, before its attribute.
    Constant,
    /// Any values or any attribute, and the same wherever this name stands.
    Any(String),
    /// An operand or an attribute that is left out.
    Absent,
    /// This attribute, over `ir`.
    Fixed(Expr),
    /// As `Any`, for an enum: an `Option` of the attribute with the number `n`, over `ir`.
    Case(String, Expr),
}
