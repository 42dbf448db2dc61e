//! The bang operators: their names, operands and result types. `eval` says what they do.

use std::ops::RangeInclusive;

use super::program::Expr;
use super::types::Type;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Arithmetic(Arithmetic),
    Compare(Comparison),
    Binding(Binding),
    List(ListOperator),
    String(StringOperator),
    Dag(DagOperator),
    Query(Query),
    If,
    Cond,
    Switch,
    Cast,
    Not,
    LogTwo,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    And,
    Or,
    Xor,
    Shl,
    Sra,
    Srl,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Comparison {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

/// The operators that bind variables in their last operand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Binding {
    Foreach,
    Filter,
    Foldl,
    Sort,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ListOperator {
    Concat,
    Flatten,
    Head,
    Range,
    Remove,
    Splat,
    Tail,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum StringOperator {
    Concat,
    Find,
    Interleave,
    Match,
    Repr,
    Subst,
    Substr,
    ToLower,
    ToUpper,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DagOperator {
    Concat,
    New,
    GetArg,
    GetName,
    GetOp,
    GetOpName,
    SetArg,
    SetName,
    SetOp,
    SetOpName,
}

/// The operators that ask about a value of any type, or about the records so far.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Query {
    Empty,
    Exists,
    Initialized,
    Instances,
    IsA,
    Size,
}

pub(super) struct Signature {
    pub name: &'static str,
    pub operator: Operator,
    /// The type of each operand; the last one's serves for any further operands.
    pub operands: &'static [Type],
    pub count: RangeInclusive<usize>,
}

#[rustfmt::skip]
pub(super) const SIGNATURES: &[Signature] = {
    use Operator::{self as O, Arithmetic as Math, Binding as Bind, Compare, Dag, List, Query as Ask, String as Text};
    const ANY: Type = Type::ANY;
    const DAG: Type = Type::DAG;
    const INT: Type = Type::INT;
    const LIST: Type = Type::LIST;
    const STRING: Type = Type::STRING;
    const MANY: usize = usize::MAX;
    const fn row(name: &'static str, operator: O, operands: &'static [Type], count: RangeInclusive<usize>) -> Signature {
        Signature { name, operator, operands, count }
    }
    &[
        row("eq",           Compare(Comparison::Eq),          &[ANY],                 2..=2),
        row("ne",           Compare(Comparison::Ne),          &[ANY],                 2..=2),
        row("lt",           Compare(Comparison::Lt),          &[ANY],                 2..=2),
        row("le",           Compare(Comparison::Le),          &[ANY],                 2..=2),
        row("gt",           Compare(Comparison::Gt),          &[ANY],                 2..=2),
        row("ge",           Compare(Comparison::Ge),          &[ANY],                 2..=2),
        row("if",           O::If,                            &[INT, ANY],            3..=3),
        row("cast",         O::Cast,                          &[ANY],                 1..=1),
        row("not",          O::Not,                           &[INT],                 1..=1),
        row("logtwo",       O::LogTwo,                        &[INT],                 1..=1),
        row("foreach",      Bind(Binding::Foreach),           &[ANY],                 3..=3),
        row("filter",       Bind(Binding::Filter),            &[ANY, LIST, INT],      3..=3),
        row("sort",         Bind(Binding::Sort),              &[ANY, LIST, ANY],      3..=3),
        row("foldl",        Bind(Binding::Foldl),             &[ANY, LIST, ANY],      5..=5),
        row("listconcat",   List(ListOperator::Concat),       &[LIST],                2..=MANY),
        row("listflatten",  List(ListOperator::Flatten),      &[LIST],                1..=1),
        row("listremove",   List(ListOperator::Remove),       &[LIST],                2..=2),
        row("listsplat",    List(ListOperator::Splat),        &[ANY, INT],            2..=2),
        row("head",         List(ListOperator::Head),         &[LIST],                1..=1),
        row("tail",         List(ListOperator::Tail),         &[LIST],                1..=1),
        row("range",        List(ListOperator::Range),        &[ANY, INT],            1..=3),
        row("strconcat",    Text(StringOperator::Concat),     &[STRING],              2..=MANY),
        row("find",         Text(StringOperator::Find),       &[STRING, STRING, INT], 2..=3),
        row("interleave",   Text(StringOperator::Interleave), &[LIST, STRING],        2..=2),
        row("match",        Text(StringOperator::Match),      &[STRING],              2..=2),
        row("repr",         Text(StringOperator::Repr),       &[ANY],                 1..=1),
        row("subst",        Text(StringOperator::Subst),      &[ANY],                 3..=3),
        row("substr",       Text(StringOperator::Substr),     &[STRING, INT],         2..=3),
        row("tolower",      Text(StringOperator::ToLower),    &[STRING],              1..=1),
        row("toupper",      Text(StringOperator::ToUpper),    &[STRING],              1..=1),
        row("add",          Math(Arithmetic::Add),            &[INT],                 2..=MANY),
        row("sub",          Math(Arithmetic::Sub),            &[INT],                 2..=2),
        row("mul",          Math(Arithmetic::Mul),            &[INT],                 2..=MANY),
        row("div",          Math(Arithmetic::Div),            &[INT],                 2..=2),
        row("and",          Math(Arithmetic::And),            &[INT],                 2..=MANY),
        row("or",           Math(Arithmetic::Or),             &[INT],                 2..=MANY),
        row("xor",          Math(Arithmetic::Xor),            &[INT],                 2..=MANY),
        row("shl",          Math(Arithmetic::Shl),            &[INT],                 2..=2),
        row("sra",          Math(Arithmetic::Sra),            &[INT],                 2..=2),
        row("srl",          Math(Arithmetic::Srl),            &[INT],                 2..=2),
        row("empty",        Ask(Query::Empty),                &[ANY],                 1..=1),
        row("exists",       Ask(Query::Exists),               &[STRING],              1..=1),
        row("initialized",  Ask(Query::Initialized),          &[ANY],                 1..=1),
        row("instances",    Ask(Query::Instances),            &[STRING],              0..=1),
        row("isa",          Ask(Query::IsA),                  &[ANY],                 1..=1),
        row("size",         Ask(Query::Size),                 &[ANY],                 1..=1),
        row("con",          Dag(DagOperator::Concat),         &[DAG],                 2..=MANY),
        row("dag",          Dag(DagOperator::New),            &[ANY, LIST, STRING.list()], 3..=3),
        row("getdagarg",    Dag(DagOperator::GetArg),         &[DAG, ANY],            2..=2),
        row("getdagname",   Dag(DagOperator::GetName),        &[DAG, INT],            2..=2),
        row("getdagop",     Dag(DagOperator::GetOp),          &[DAG],                 1..=1),
        row("getop",        Dag(DagOperator::GetOp),          &[DAG],                 1..=1),
        row("getdagopname", Dag(DagOperator::GetOpName),      &[DAG],                 1..=1),
        row("setdagarg",    Dag(DagOperator::SetArg),         &[DAG, ANY],            3..=3),
        row("setdagname",   Dag(DagOperator::SetName),        &[DAG, ANY, STRING],    3..=3),
        row("setdagop",     Dag(DagOperator::SetOp),          &[DAG, ANY],            2..=2),
        row("setop",        Dag(DagOperator::SetOp),          &[DAG, ANY],            2..=2),
        row("setdagopname", Dag(DagOperator::SetOpName),      &[DAG, STRING],         2..=2),
    ]
};

impl Operator {
    /// Whether a `<type>` must follow the name.
    pub fn needs_type(self) -> bool {
        matches!(
            self,
            Self::Cast
                | Self::Query(Query::Exists | Query::Instances | Query::IsA)
                | Self::Dag(DagOperator::GetArg)
        )
    }

    pub fn allows_type(self) -> bool {
        self.needs_type() || self == Self::Dag(DagOperator::GetOp)
    }

    /// Whether the result depends on which records have been defined so far.
    pub fn looks_up_records(self) -> bool {
        matches!(self, Self::Cast | Self::Query(Query::Exists | Query::Instances))
    }

    /// The type of the result, given the `<type>` and as many operands as the operator takes.
    pub fn result_type(self, annotation: Type, operands: &[Expr]) -> Type {
        let types = operands.iter().map(|operand| operand.ty);
        match self {
            Self::Arithmetic(_) | Self::Not | Self::LogTwo => Type::INT,
            Self::Compare(_) => Type::BIT,
            Self::If => Type::common(types.skip(1)),
            Self::Cond => Type::common(types.skip(1).step_by(2)),
            Self::Switch => {
                Type::common(types.clone().skip(2).step_by(2).chain(types.rev().take(1)))
            }
            Self::Cast | Self::Dag(DagOperator::GetArg | DagOperator::GetOp) => annotation,
            Self::Binding(Binding::Foreach) if operands[1].ty.is_list() => operands[2].ty.list(),
            Self::Binding(Binding::Foreach | Binding::Filter | Binding::Sort) => operands[1].ty,
            Self::Binding(Binding::Foldl) => Type::common([operands[0].ty, operands[4].ty]),
            Self::List(ListOperator::Concat) => Type::common(types),
            Self::List(ListOperator::Flatten) if operands[0].ty.lists > 1 => {
                operands[0].ty.element()
            }
            Self::List(ListOperator::Flatten | ListOperator::Remove | ListOperator::Tail) => {
                operands[0].ty
            }
            Self::List(ListOperator::Head) => operands[0].ty.element(),
            Self::List(ListOperator::Range) => Type::INT.list(),
            Self::List(ListOperator::Splat) => operands[0].ty.list(),
            Self::String(StringOperator::Find) => Type::INT,
            Self::String(StringOperator::Match) => Type::BIT,
            Self::String(StringOperator::Subst) => Type::common(types.skip(1)),
            Self::String(_) | Self::Dag(DagOperator::GetName | DagOperator::GetOpName) => {
                Type::STRING
            }
            Self::Dag(_) => Type::DAG,
            Self::Query(Query::Instances) => annotation.list(),
            Self::Query(_) => Type::INT,
        }
    }
}
