//! Reads Rust expressions, which may have `$name` holes, into trees.

use std::fmt::Write;
use std::sync::Arc;

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};

use super::code::names;
use super::expr::Written;
use super::print::Precedence;
use super::{Expr, Junction, Node, Operands, Prefix, Relation, Ty, printable};

/// What the identifier that stands for a hole starts with, while `syn` reads the expression.
const HOLE: &str = "ods_hole_";

/// The depth from which an expression is kept as it is written, so that no tree is very deep.
const MAX_DEPTH: usize = 64;

/// A checked expression with holes.
#[derive(Debug)]
pub struct Template {
    /// The expression, in which each [`Node::Hole`] is an index into `holes`.
    pub expr: Expr,
    /// Each occurrence of a `$name`.
    pub holes: Vec<Hole>,
}

/// One `$name` in a [`Template`].
#[derive(Debug)]
pub struct Hole {
    /// The name, without its `$`.
    pub name: String,
    /// Whether it stands alone between brackets or commas.
    pub is_argument: bool,
}

impl Template {
    /// Reads an expression, or the statements of a block.
    pub fn parse(text: &str) -> syn::Result<Self> {
        let mut holes = Vec::new();
        let tokens = number_holes(text.parse()?, &mut holes);
        let parsed = printable::parse(tokens.clone())
            .or_else(|error| printable::parse(quote!({ #tokens })).map_err(|_| error))?;
        Ok(Self { expr: Expr::from_syn(&parsed), holes })
    }
}

fn is_punct(token: Option<&TokenTree>, character: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == character)
}

/// How tightly an expression must hold together between these tokens.
fn needed_between(before: Option<&TokenTree>, after: Option<&TokenTree>) -> Precedence {
    match [before, after].iter().all(|&token| token.is_none() || is_punct(token, ',')) {
        true => Precedence::Loose,
        false if is_punct(after, '.') || is_punct(after, '?') => Precedence::Postfix,
        false if matches!(after, Some(TokenTree::Group(_))) => Precedence::Postfix,
        false => Precedence::Prefix,
    }
}

/// `tokens` with an identifier for each `$name`, which is added to `holes`.
fn number_holes(tokens: TokenStream, holes: &mut Vec<Hole>) -> TokenStream {
    let (mut input, mut output) = (tokens.into_iter().peekable(), Vec::new());
    while let Some(token) = input.next() {
        let token = match (input.next_if(|_| is_punct(Some(&token), '$')), token) {
            (Some(name), _) => {
                let is_argument = needed_between(output.last(), input.peek()) == Precedence::Loose;
                holes.push(Hole { name: name.to_string(), is_argument });
                format_ident!("{HOLE}{}", holes.len() - 1).into()
            }
            (_, TokenTree::Group(group)) => {
                Group::new(group.delimiter(), number_holes(group.stream(), holes)).into()
            }
            (_, other) => other,
        };
        output.push(token);
    }
    output.into_iter().collect()
}

fn hole(ident: &Ident) -> Option<Node> {
    ident.to_string().strip_prefix(HOLE)?.parse().ok().map(Node::Hole)
}

impl Expr {
    /// The tree of a parsed expression.
    pub fn from_syn(expr: &syn::Expr) -> Self {
        convert(expr, 0)
    }
}

fn convert(expr: &syn::Expr, depth: usize) -> Expr {
    match expr {
        // In a condition, a struct needs the parentheses that its author gave it.
        syn::Expr::Paren(inner)
            if !matches!(*inner.expr, syn::Expr::Struct(_)) && depth < MAX_DEPTH =>
        {
            convert(&inner.expr, depth + 1)
        }
        _ => (depth < MAX_DEPTH)
            .then(|| node(expr, depth + 1))
            .flatten()
            .unwrap_or_else(|| written(expr))
            .into(),
    }
}

fn node(expr: &syn::Expr, depth: usize) -> Option<Node> {
    let part = |expr: &syn::Expr| convert(expr, depth);
    Some(match expr {
        syn::Expr::Lit(literal) => match &literal.lit {
            syn::Lit::Bool(flag) => Node::Bool(flag.value),
            syn::Lit::Int(int) if int.suffix().is_empty() => Node::Int(int.base10_parse().ok()?),
            syn::Lit::Float(float) if float.suffix().is_empty() => Node::Float(
                float.base10_parse().ok().filter(|value: &f64| value.is_finite())?.to_bits(),
            ),
            syn::Lit::Str(text) => Node::Str(text.value()),
            _ => return None,
        },
        syn::Expr::Path(path) if path.qself.is_none() => match path.path.get_ident() {
            Some(name) if !name.to_string().starts_with(char::is_uppercase) => {
                hole(name).unwrap_or_else(|| Node::Variable(name.to_string()))
            }
            _ => Ty::path_from_syn(&path.path).map(|(path, types)| Node::Path(path, types))?,
        },
        syn::Expr::Call(call) if matches!(*call.func, syn::Expr::Path(_)) => {
            Node::Call(part(&call.func), call.args.iter().map(part).collect())
        }
        syn::Expr::MethodCall(call) => Node::Method {
            receiver: part(&call.receiver),
            name: call.method.to_string(),
            types: call.turbofish.as_ref().map_or(Some(Vec::new()), Ty::arguments_from_syn)?,
            arguments: call.args.iter().map(part).collect(),
        },
        syn::Expr::Unary(unary) => {
            let operator = match unary.op {
                syn::UnOp::Not(_) => Prefix::Not,
                syn::UnOp::Neg(_) => Prefix::Negate,
                _ => Prefix::Dereference,
            };
            Node::Prefix(operator, part(&unary.expr))
        }
        syn::Expr::Reference(reference) if reference.mutability.is_none() => {
            Node::Prefix(Prefix::Borrow, part(&reference.expr))
        }
        syn::Expr::Binary(binary) => {
            let (left, right) = (part(&binary.left), part(&binary.right));
            let junction = match &binary.op {
                syn::BinOp::And(_) => Junction::All,
                syn::BinOp::Or(_) => Junction::Any,
                operator => return infix(left, &operator.to_token_stream().to_string(), right),
            };
            Node::Junction(junction, [junction.operands(&left), junction.operands(&right)].concat())
        }
        syn::Expr::Closure(closure) => {
            let (parameter, takes_reference) = only_parameter(closure)?;
            Node::Closure { parameter: Some(parameter), takes_reference, body: part(&closure.body) }
        }
        syn::Expr::Cast(cast) => Node::Cast(part(&cast.expr), Ty::from_syn(&cast.ty)),
        syn::Expr::Try(tried) => Node::Try(part(&tried.expr)),
        syn::Expr::Index(index) => Node::Index(part(&index.expr), part(&index.index)),
        syn::Expr::Array(array) => Node::Array(array.elems.iter().map(part).collect()),
        _ => return None,
    })
}

/// The name in `|name| ..` or `|&name| ..`, and whether it is the latter.
fn only_parameter(closure: &syn::ExprClosure) -> Option<(String, bool)> {
    let is_plain = closure.capture.is_none()
        && closure.asyncness.is_none()
        && closure.lifetimes.is_none()
        && matches!(closure.output, syn::ReturnType::Default)
        && closure.inputs.len() == 1;
    let (pattern, takes_reference) = match closure.inputs.first().filter(|_| is_plain)? {
        syn::Pat::Reference(reference) if reference.mutability.is_none() => (&*reference.pat, true),
        pattern => (pattern, false),
    };
    let name: Ident = syn::parse2(pattern.to_token_stream()).ok()?;
    hole(&name).is_none().then(|| (name.to_string(), takes_reference))
}

fn infix(left: Expr, operator: &str, right: Expr) -> Option<Node> {
    let Some(relation) = Relation::from_operator(operator) else {
        let mut known = ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"].into_iter();
        return Some(Node::Infix(left, known.find(|&known| known == operator)?, right));
    };
    let has_float = [&left, &right].iter().any(|side| matches!(side.node(), Node::Float(_)));
    Some(Node::Compare(
        left,
        relation,
        right,
        if has_float { Operands::Floats } else { Operands::Unknown },
    ))
}

/// `expr` as text around its holes.
fn written(expr: &syn::Expr) -> Node {
    let precedence = match expr {
        syn::Expr::Call(_)
        | syn::Expr::Field(_)
        | syn::Expr::Lit(_)
        | syn::Expr::Macro(_)
        | syn::Expr::MethodCall(_)
        | syn::Expr::Paren(_)
        | syn::Expr::Path(_)
        | syn::Expr::Tuple(_) => Precedence::Postfix,
        syn::Expr::Struct(_) => Precedence::Prefix,
        _ => Precedence::Loose,
    };
    let tokens = expr.to_token_stream();
    let (names, is_literal) = (names(tokens.clone()), matches!(expr, syn::Expr::Lit(_)));
    let mut text = Written {
        pieces: Vec::new(),
        end: String::new(),
        precedence,
        names,
        is_literal,
        is_partial: false,
    };
    let mut holes = Vec::new();
    append(tokens, &mut text, &mut holes);
    text.end.truncate(text.end.trim_end().len());
    // A `?` in a closure leaves only that.
    text.is_partial &= !matches!(expr, syn::Expr::Closure(_));
    Node::Written(Arc::new(text), holes)
}

fn append(tokens: TokenStream, text: &mut Written, holes: &mut Vec<Expr>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Ident(ident) if hole(ident).is_some() => {
                let needed = needed_between(tokens[..at].last(), tokens.get(at + 1));
                text.pieces.push((std::mem::replace(&mut text.end, " ".to_owned()), needed));
                holes.extend(hole(ident).map(Expr::from));
            }
            TokenTree::Group(group) => {
                let (open, close) = match group.delimiter() {
                    Delimiter::Parenthesis | Delimiter::None => ("(", ") "),
                    Delimiter::Bracket => ("[", "] "),
                    Delimiter::Brace => ("{ ", "} "),
                };
                text.end.push_str(open);
                append(group.stream(), text, holes);
                text.end.push_str(close);
            }
            TokenTree::Punct(punct) => {
                text.is_partial |= punct.as_char() == '?';
                text.end.push(punct.as_char());
                text.end.extend((punct.spacing() == Spacing::Alone).then_some(' '));
            }
            word => _ = write!(text.end, "{word} "),
        }
    }
}
