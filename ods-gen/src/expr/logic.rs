//! Boolean operations on terms, which leave nothing that a reader would simplify.

use quote::{ToTokens, quote};
use rustc_hash::FxHashSet;
use syn::{BinOp, Expr, UnOp, parse_quote};

use super::template::precedence_of;
use super::term::{Form, Precedence, Sort, Term};
use super::tokens::{has_question_mark, key};

/// `&&` or `||`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Junction {
    All,
    Any,
}

impl Junction {
    fn precedence(self) -> Precedence {
        if self == Self::All { Precedence::And } else { Precedence::Or }
    }

    fn dual(self) -> Self {
        if self == Self::All { Self::Any } else { Self::All }
    }

    /// The operands of `term` if it is this junction, and else the term itself.
    fn operands<'r>(self, term: &Term<'r>) -> Vec<Term<'r>> {
        match &term.form {
            Form::Parts(parts) if term.precedence == self.precedence() => parts.to_vec(),
            _ => vec![term.clone()],
        }
    }

    /// The junction of `terms`.
    pub fn of<'r>(self, terms: impl IntoIterator<Item = Term<'r>>) -> Term<'r> {
        let neutral = self == Self::All;
        let (mut parts, mut seen) = (Vec::new(), FxHashSet::default());
        for term in terms.into_iter().flat_map(|term| self.operands(&term)) {
            match term.form {
                Form::Bool(value) if value == neutral => {}
                Form::Bool(_) => return term,
                _ if seen.insert(key(&term.tokens)) => parts.push(term),
                _ => {}
            }
        }
        // `a || (a && b)` is `a`.
        parts.retain(|part| {
            let inner = self.dual().operands(part);
            inner.len() == 1 || !inner.iter().any(|term| seen.contains(&key(&term.tokens)))
        });
        if parts.len() <= 1 {
            return parts.pop().unwrap_or_else(|| Term::bool(neutral));
        }
        let operands = parts.iter().map(|part| match part.precedence {
            same if same == self.precedence() => part.tokens.clone(),
            _ => part.operand(Precedence::Comparison),
        });
        let tokens = if neutral { quote!(#(#operands)&&*) } else { quote!(#(#operands)||*) };
        Term::new(Sort::Bool, tokens)
            .using(&parts)
            .at(self.precedence())
            .with_form(Form::Parts(parts.into()))
    }
}

/// `!term`.
pub(super) fn not<'r>(term: &Term<'r>) -> Term<'r> {
    if let Form::Bool(value) = term.form {
        return Term::bool(!value);
    }
    if let (Form::Parts(parts), Precedence::And | Precedence::Or) = (&term.form, term.precedence) {
        let junction =
            if term.precedence == Precedence::And { Junction::Any } else { Junction::All };
        return junction.of(parts.iter().map(not));
    }
    match syn::parse2(term.tokens.clone()).ok().and_then(opposite) {
        Some(expr) => term.derive(Sort::Bool, expr.to_token_stream()).at(precedence_of(&expr)),
        None => {
            let operand = term.operand(Precedence::Unary);
            term.derive(Sort::Bool, quote!(!#operand)).at(Precedence::Unary)
        }
    }
}

/// The negation of `expr`, if it can be said without a new `!`.
fn opposite(expr: Expr) -> Option<Expr> {
    match expr {
        Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => match *unary.expr {
            Expr::Paren(inner) => Some(*inner.expr),
            inner => Some(inner),
        },
        Expr::Binary(mut binary) => {
            binary.op = match binary.op {
                BinOp::Eq(_) => parse_quote!(!=),
                BinOp::Ne(_) => parse_quote!(==),
                BinOp::Lt(_) => parse_quote!(>=),
                BinOp::Gt(_) => parse_quote!(<=),
                BinOp::Le(_) => parse_quote!(>),
                BinOp::Ge(_) => parse_quote!(<),
                _ => return None,
            };
            Some(Expr::Binary(binary))
        }
        Expr::MethodCall(mut call) if call.method == "is_some" || call.method == "is_none" => {
            call.method = if call.method == "is_some" {
                parse_quote!(is_none)
            } else {
                parse_quote!(is_some)
            };
            Some(Expr::MethodCall(call))
        }
        _ => None,
    }
}

/// A `bool` term that is not partial. Where `term` gives nothing it is false or, if `term` is
/// lenient, what lets the whole predicate hold: `positive` tells that.
pub(super) fn closed(term: Term<'_>, positive: bool) -> Term<'_> {
    if !term.partial {
        return term;
    }
    if let (Form::Parts(sides), Precedence::Comparison, false) =
        (&term.form, term.precedence, term.lenient)
        && let [left, right] = &sides[..]
        && let Some(option) = left
            .before_question_mark()
            .filter(|option| !right.partial && !has_question_mark(option))
    {
        let equal =
            Term::new(Sort::Bool, quote!(#option == Some(#right))).at(Precedence::Comparison);
        return Term { complete: term.complete, ..equal };
    }
    let (body, fallback) = (term.closure_body(), term.lenient && positive);
    let tokens = if !fallback && has_question_mark(&body) {
        quote!(rt::constraints::holds(|| #body))
    } else {
        let option = term.option();
        quote!(#option.unwrap_or(#fallback))
    };
    Term { complete: term.complete, ..Term::new(Sort::Bool, tokens) }
}
