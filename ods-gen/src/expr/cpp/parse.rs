//! Reads C++ text into a tree. Text that is beyond the grammar or the limits gives none.

use std::iter::Peekable;

use pest::Parser as _;
use pest::iterators::{Pair, Pairs};

use super::{CppExpr, CppKind, Lambda, Path};
use crate::tablegen::grammars::cpp::{Grammar, Rule};

/// How deep brackets, conditionals and template arguments may nest.
const MAX_NESTING: usize = 32;
/// How many operators or statements may follow one another, apart from `&&` and `||`.
const MAX_CHAIN: usize = 64;
/// How deep a tree may be.
const MAX_DEPTH: usize = 200;

/// The binary operators, from the loosest to the tightest.
const LEVELS: &[&[&str]] = &[
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// The expression that `text` is.
pub(in crate::expr) fn expression(text: &str) -> Option<CppExpr> {
    conditional(parse(Rule::snippet, text)?, 0)
}

/// The type that `text` names.
pub(in crate::expr) fn type_name(text: &str) -> Option<Path> {
    let text = text.trim();
    let is_word =
        |part: &str| part.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    // Most names are plain, and every definition has one: they need no parser.
    if !text.is_empty() && text.split("::").all(is_word) {
        let mut namespace: Vec<_> =
            text.split("::").filter(|part| !part.is_empty()).map(str::to_owned).collect();
        let name = namespace.pop()?;
        return Some(Path {
            absolute: text.starts_with("::"),
            namespace,
            name,
            arguments: Vec::new(),
        });
    }
    Some(path(parse(Rule::type_name, text)?))
}

fn parse(rule: Rule, text: &str) -> Option<Pair<'_, Rule>> {
    is_shallow(text).then(|| Grammar::parse(rule, text).ok()?.next())?
}

fn is_shallow(text: &str) -> bool {
    let (mut brackets, mut angles) = (0_usize, 0_usize);
    let branches =
        text.matches('?').count() + text.matches("if").count().min(text.matches('(').count());
    text.bytes().all(|byte| {
        match byte {
            b'(' | b'[' | b'{' => brackets += 1,
            b')' | b']' | b'}' => brackets = brackets.saturating_sub(1),
            b'<' => angles += 1,
            b'>' | b'&' | b'|' | b'=' => angles = angles.saturating_sub(1),
            _ => {}
        }
        brackets + angles <= MAX_NESTING && branches <= MAX_CHAIN
    })
}

fn span(pair: &Pair<'_, Rule>) -> std::ops::Range<usize> {
    pair.as_span().start()..pair.as_span().end()
}

fn conditional(pair: Pair<'_, Rule>, depth: usize) -> Option<CppExpr> {
    let range = span(&pair);
    let mut parts = pair.into_inner().peekable();
    let test = binary(&mut parts, 0, range.end, depth + 1)?;
    let Some(branches) = parts.next() else {
        return Some(test);
    };
    let mut branches = branches.into_inner().map(|branch| conditional(branch, depth + 1));
    let kind = CppKind::Conditional(Box::new([test, branches.next()??, branches.next()??]));
    Some(CppExpr { kind, range })
}

/// Reads operands for as long as the operators between them are of `lowest` level or tighter.
fn binary(
    parts: &mut Peekable<Pairs<'_, Rule>>,
    lowest: usize,
    end: usize,
    mut depth: usize,
) -> Option<CppExpr> {
    let first = parts.next()?;
    // An operand's own range leaves out the brackets around it.
    let start = span(&first).start;
    let mut left = operand(first, depth)?;
    while let Some((level, operator)) =
        parts.peek().and_then(operator).filter(|found| found.0 >= lowest)
    {
        parts.next();
        let right = binary(parts, level + 1, end, depth + 1)?;
        let range = start..parts.peek().map_or(end, |next| span(next).start);
        let kind = match (operator, left) {
            ("&&", CppExpr { kind: CppKind::All(terms), .. }) => CppKind::All(pushed(terms, right)),
            ("||", CppExpr { kind: CppKind::Any(terms), .. }) => CppKind::Any(pushed(terms, right)),
            ("&&", left) => CppKind::All(vec![left, right]),
            ("||", left) => CppKind::Any(vec![left, right]),
            (_, left) => {
                depth += 1;
                CppKind::Binary(Box::new(left), operator, Box::new(right))
            }
        };
        left = CppExpr { kind, range };
    }
    Some(left)
}

fn pushed(mut terms: Vec<CppExpr>, term: CppExpr) -> Vec<CppExpr> {
    terms.push(term);
    terms
}

fn operator(pair: &Pair<'_, Rule>) -> Option<(usize, &'static str)> {
    LEVELS.iter().enumerate().find_map(|(level, operators)| {
        Some((level, *operators.iter().find(|&&operator| operator == pair.as_str())?))
    })
}

fn operand(pair: Pair<'_, Rule>, depth: usize) -> Option<CppExpr> {
    let whole = span(&pair);
    let parts: Vec<_> = pair.into_inner().collect();
    let depth = depth + parts.len();
    if depth > MAX_DEPTH {
        return None;
    }
    let first =
        parts.iter().position(|part| !matches!(part.as_rule(), Rule::prefix | Rule::cast))?;
    let mut expr = primary(parts[first].clone(), depth)?;
    for suffix in &parts[first + 1..] {
        let start = if first == 0 { whole.start } else { expr.range.start };
        expr =
            CppExpr { range: start..span(suffix).end, kind: postfix(expr, suffix.clone(), depth)? };
    }
    for prefix in parts[..first].iter().rev() {
        let kind = match prefix.as_rule() {
            Rule::cast => CppKind::Call(path(prefix.clone().into_inner().next()?), vec![expr]),
            _ => CppKind::Unary(prefix.as_str().chars().next()?, Box::new(expr)),
        };
        expr = CppExpr { kind, range: span(prefix).start..whole.end };
    }
    Some(expr)
}

fn postfix(expr: CppExpr, suffix: Pair<'_, Rule>, depth: usize) -> Option<CppKind> {
    Some(match (suffix.as_rule(), expr) {
        (Rule::arguments, CppExpr { kind: CppKind::Name(name), .. }) => {
            CppKind::Call(name, list(suffix, depth)?)
        }
        (Rule::arguments, callee) => CppKind::Apply(Box::new(callee), list(suffix, depth)?),
        (Rule::field, owner) => CppKind::Field(Box::new(owner), path(suffix).name),
        (Rule::index, list_like) => {
            CppKind::Method(Box::new(list_like), Path::bare("at"), list(suffix, depth)?)
        }
        (_, receiver) => {
            let arguments = list(suffix.clone().into_inner().last()?, depth)?;
            CppKind::Method(Box::new(receiver), path(suffix), arguments)
        }
    })
}

fn list(pair: Pair<'_, Rule>, depth: usize) -> Option<Vec<CppExpr>> {
    pair.into_inner().map(|element| conditional(element, depth)).collect()
}

fn primary(pair: Pair<'_, Rule>, depth: usize) -> Option<CppExpr> {
    let (range, text) = (span(&pair), pair.as_str());
    let kind = match pair.as_rule() {
        Rule::expression => return conditional(pair, depth),
        Rule::placeholder => CppKind::Placeholder(text.to_owned()),
        Rule::integer => CppKind::Int(integer(text)?),
        Rule::float => CppKind::Float(text.trim_end_matches(['f', 'F']).parse().ok()?),
        Rule::string => CppKind::String(syn::parse_str::<syn::LitStr>(text).ok()?.value()),
        Rule::braces => CppKind::Braces(list(pair, depth)?),
        Rule::lambda => CppKind::Lambda(lambda(pair, depth)?),
        _ => {
            let mut parts = pair.into_inner();
            let name = path(parts.next()?);
            match parts.next() {
                Some(braces) => CppKind::Call(name, vec![primary(braces, depth)?]),
                None => CppKind::Name(name),
            }
        }
    };
    Some(CppExpr { kind, range })
}

/// The bits of an integer literal.
fn integer(text: &str) -> Option<i64> {
    let text = text.to_ascii_lowercase().replace('\'', "");
    let text = text.trim_end_matches(['u', 'l']);
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x', ..] => (&text[2..], 16),
        [b'0', b'b', ..] => (&text[2..], 2),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(u64::cast_signed)
}

/// The name in a `ty`, a `path` or a `member`.
fn path(pair: Pair<'_, Rule>) -> Path {
    let mut whole = Path::default();
    for part in pair.into_inner() {
        match part.as_rule() {
            Rule::path => return path(part),
            Rule::root => whole.absolute = true,
            Rule::identifier => {
                let outer = std::mem::replace(&mut whole.name, part.as_str().to_owned());
                whole.namespace.extend((!outer.is_empty()).then_some(outer));
            }
            Rule::integer_word => {
                whole.name = format!("{} {}", whole.name, part.as_str()).trim().to_owned()
            }
            Rule::template_arguments => {
                let types = part.into_inner().filter(|argument| argument.as_rule() == Rule::ty);
                whole.arguments = types.map(path).collect();
            }
            _ => {}
        }
    }
    whole
}

fn lambda(pair: Pair<'_, Rule>, depth: usize) -> Option<Lambda> {
    let mut parameters = Vec::new();
    for part in pair.into_inner() {
        match part.as_rule() {
            Rule::parameter => {
                let mut parts = part.into_inner();
                parameters.push((path(parts.next()?), parts.next()?.as_str().to_owned()));
            }
            Rule::block => {
                let body = Box::new(statements(&flattened(part), depth)?);
                return Some(Lambda { parameters, body });
            }
            _ => {}
        }
    }
    None
}

/// The statements of a block or of the body of an `if`.
fn flattened(pair: Pair<'_, Rule>) -> Vec<Pair<'_, Rule>> {
    match pair.as_rule() {
        Rule::block | Rule::body => pair.into_inner().flat_map(flattened).collect(),
        _ => vec![pair],
    }
}

/// The value that statements return. The first branch of each `if` must return.
fn statements(list: &[Pair<'_, Rule>], depth: usize) -> Option<CppExpr> {
    let (first, rest) = list.split_first().filter(|_| list.len() <= MAX_CHAIN)?;
    let (mut parts, depth) = (first.clone().into_inner(), depth + 2);
    let range = span(first).start..span(list.last()?).end;
    let kind = match first.as_rule() {
        Rule::return_statement => return conditional(parts.last()?, depth),
        Rule::if_statement => {
            let test = parts.next()?;
            let then = statements(&flattened(parts.next()?), depth)?;
            let otherwise: Vec<_> = parts.flat_map(flattened).chain(rest.iter().cloned()).collect();
            let otherwise = statements(&otherwise, depth)?;
            let choice = |test| CppKind::Conditional(Box::new([test, then, otherwise]));
            if test.as_rule() == Rule::expression {
                choice(conditional(test, depth)?)
            } else {
                let (name, value) = declaration(test, depth)?;
                let test =
                    CppExpr { kind: CppKind::Name(Path::bare(&name)), range: value.range.clone() };
                let body = CppExpr { kind: choice(test), range: range.clone() };
                CppKind::Let(name, value, Box::new(body))
            }
        }
        _ => {
            let (name, value) = declaration(first.clone(), depth)?;
            CppKind::Let(name, value, Box::new(statements(rest, depth)?))
        }
    };
    Some(CppExpr { kind, range })
}

/// The name of a variable, and its value converted to its type.
fn declaration(pair: Pair<'_, Rule>, depth: usize) -> Option<(String, Box<CppExpr>)> {
    let mut parts = pair.into_inner();
    let (ty, name) = (path(parts.next()?), parts.next()?.as_str().to_owned());
    let value = conditional(parts.next()?, depth)?;
    let converted = CppExpr { range: value.range.clone(), kind: CppKind::Call(ty, vec![value]) };
    Some((name, Box::new(converted)))
}
