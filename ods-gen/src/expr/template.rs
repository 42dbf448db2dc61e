//! Rust expressions with `$name` holes, from the table of names or from a `.td` file.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;
use syn::{BinOp, Expr};

use super::code::substitute;
use super::term::{Precedence, Sort, Term};
use super::tokens::{has_question_mark, is_punct};
use crate::printable;

/// A checked expression with holes.
pub(super) struct Template {
    tokens: TokenStream,
    precedence: Precedence,
    partial: bool,
    /// The name of each hole, without its `$`, as often as it occurs.
    pub holes: Vec<String>,
}

impl Template {
    /// Reads an expression, or the statements of a block.
    pub fn parse(text: &str) -> syn::Result<Self> {
        let mut tokens: TokenStream = text.parse()?;
        let mut holes = Vec::new();
        let probe = substitute(tokens.clone(), &mut |name| {
            holes.push(name.to_owned());
            Some(quote!(hole))
        });
        let precedence = match printable::parse::<Expr>(probe.clone()) {
            Ok(expr) => precedence_of(&expr),
            Err(error) => {
                printable::parse::<syn::Block>(quote!({ #probe })).map_err(|_| error)?;
                tokens = quote!({ #tokens });
                Precedence::Loose
            }
        };
        Ok(Self { partial: has_question_mark(&tokens), tokens, precedence, holes })
    }

    /// The expression, as a term of `sort`, with what `values` has for each hole.
    pub fn fill<'r>(&self, sort: Sort<'r>, values: &[(&str, Term<'r>)]) -> Term<'r> {
        let used = values.iter().filter(|(name, _)| self.holes.iter().any(|hole| hole == name));
        if let (2, Some((_, only))) = (self.tokens.clone().into_iter().count(), used.clone().next())
            && self.tokens.clone().into_iter().next().is_some_and(|token| is_punct(&token, '$'))
        {
            return only.clone().with_sort(sort);
        }
        let term = Term::new(sort, filled(self.tokens.clone(), values)).at(self.precedence);
        Term { partial: self.partial, ..term }.using(used.map(|(_, value)| value))
    }
}

fn filled(tokens: TokenStream, values: &[(&str, Term<'_>)]) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let ends_argument = |token: Option<&TokenTree>| token.is_none_or(|token| is_punct(token, ','));
    let mut output = TokenStream::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let name = tokens.get(at + 1).filter(|_| is_punct(token, '$')).map(ToString::to_string);
        if let Some((_, value)) = values.iter().find(|(known, _)| Some(*known) == name.as_deref()) {
            let after = tokens.get(at + 2);
            output.extend(if ends_argument(tokens[..at].last()) && ends_argument(after) {
                value.argument()
            } else if after.is_some_and(|token| is_punct(token, '.') || is_punct(token, '?')) {
                value.receiver()
            } else {
                value.operand(Precedence::Unary)
            });
            at += 1;
        } else if let TokenTree::Group(group) = token {
            let inner = filled(group.stream(), values);
            output.extend([TokenTree::from(Group::new(group.delimiter(), inner))]);
        } else {
            output.extend([token.clone()]);
        }
        at += 1;
    }
    output
}

pub(super) fn precedence_of(expr: &Expr) -> Precedence {
    match expr {
        Expr::Binary(binary) => match binary.op {
            BinOp::Or(_) => Precedence::Or,
            BinOp::And(_) => Precedence::And,
            BinOp::Eq(_)
            | BinOp::Ne(_)
            | BinOp::Lt(_)
            | BinOp::Gt(_)
            | BinOp::Le(_)
            | BinOp::Ge(_) => Precedence::Comparison,
            _ => Precedence::Operator,
        },
        Expr::Cast(_) => Precedence::Operator,
        Expr::Unary(_) | Expr::Reference(_) => Precedence::Unary,
        Expr::Array(_)
        | Expr::Call(_)
        | Expr::Field(_)
        | Expr::Index(_)
        | Expr::Lit(_)
        | Expr::Macro(_)
        | Expr::MethodCall(_)
        | Expr::Paren(_)
        | Expr::Path(_)
        | Expr::Try(_) => Precedence::Postfix,
        _ => Precedence::Loose,
    }
}
