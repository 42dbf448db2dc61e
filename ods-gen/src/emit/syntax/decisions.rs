//! The tests by which a parser makes its choices.

use rustc_hash::FxHashSet;

use super::Emitter;
use crate::model::syntax::{Brackets, Choice, Decision, Literal, PUNCTUATION, Unit};
use crate::rust::{Fragment, any_of, code, commas, word};

impl Emitter<'_> {
    /// Whether `choice` is taken.
    pub(super) fn takes(&self, choice: Choice) -> Fragment {
        match self.layout.decision(choice) {
            Decision::Always => code!("true"),
            Decision::Never => code!("false"),
            Decision::If(patterns) if patterns.is_empty() => code!("false"),
            Decision::If(patterns) => {
                let tests = merged(patterns);
                any_of(tests)
            }
            Decision::Unless(patterns) => match &merged(patterns)[..] {
                [only] if patterns[0].len() == 1 => code!("!$only", only),
                tests => code!("!($tests)", tests = any_of(tests)),
            },
            Decision::Counted(group) => self.op().has_operands(*group),
        }
    }

    /// Whether `choice` is taken exactly when `unit` comes next.
    pub(super) fn hinges_on(&self, choice: Choice, unit: &Unit) -> bool {
        matches!(self.layout.decision(choice), Decision::If(patterns) if patterns[..] == [std::slice::from_ref(unit)])
    }

    /// Consumes `separator` if `more` is taken, and tells whether it is. What has been read so far
    /// is in `list`.
    pub(super) fn continues(&self, more: Choice, separator: &'static str) -> Fragment {
        let eat = Literal::Punctuation(separator).eat();
        let test = match self.layout.decision(more) {
            _ if self.hinges_on(more, &Unit::Punctuation(separator)) => return eat,
            Decision::Always => return eat,
            Decision::Counted(group) => {
                let operands = self.op().operand_list(*group);
                code!("list.len() < $operands.len()", operands)
            }
            Decision::If(patterns) if merged(patterns).len() > 1 => {
                let takes = self.takes(more);
                code!("($takes)", takes)
            }
            _ => self.takes(more),
        };
        code!("$test && $eat", test, eat)
    }
}

impl Literal {
    /// Consumes the literal if it comes next, and tells whether it does.
    pub(super) fn eat(&self) -> Fragment {
        match self {
            Self::Keyword(word) => code!("parser.eat_keyword($word)", word),
            Self::Punctuation(text) => {
                let kind = token_kind(text);
                code!("parser.eat($kind)", kind)
            }
        }
    }

    /// Consumes the literal, which must come next.
    pub(super) fn expect(&self) -> Fragment {
        match self {
            Self::Keyword(word) => code!("parser.expect_keyword($word)?;", word),
            Self::Punctuation(text) => {
                let kind = token_kind(text);
                code!("parser.expect($kind)?;", kind)
            }
        }
    }
}

/// A test for each pattern, but for those that another one covers.
fn merged(patterns: &[Vec<Unit>]) -> Vec<Fragment> {
    let all: FxHashSet<(&Unit, &[Unit])> =
        patterns.iter().filter_map(|pattern| pattern.split_last()).collect();
    let needed = patterns.iter().filter(|pattern| {
        let wider = pattern.split_last().and_then(|(last, prefix)| Some((last.wider()?, prefix)));
        wider.is_none_or(|(last, prefix)| !all.contains(&(&last, prefix)))
    });
    needed.map(|pattern| test(pattern)).collect()
}

fn test(pattern: &[Unit]) -> Fragment {
    match pattern {
        [Unit::OpEnd] => code!("parser.sees(&[rt::Unit::OpEnd])"),
        [Unit::WithinOp, unit] => {
            let at = test(std::slice::from_ref(unit));
            code!("$at && !parser.at_op_end()", at)
        }
        [Unit::Operand] => code!("parser.at_operand()"),
        [Unit::Type] => code!("parser.at_type()"),
        [Unit::Attr] => code!("parser.at_attr()"),
        [Unit::Keywords(words)] if words.len() == 1 => {
            let word = &words[0];
            code!("parser.at_keyword($word)", word)
        }
        [unit] if first_token(unit).is_some() => {
            let kind = first_token(unit);
            code!("parser.at($kind)", kind)
        }
        _ => {
            let units = pattern.iter().map(runtime_unit);
            code!("parser.sees(&[$units])", units = commas(units))
        }
    }
}

/// The kind of token by which `unit` is known.
fn first_token(unit: &Unit) -> Option<Fragment> {
    Some(match unit {
        Unit::Punctuation(text) => token_kind(text),
        Unit::Brackets(brackets) if *brackets != Brackets::Region => token_kind(brackets.open()),
        Unit::AnyKeyword => code!("rt::TokenKind::BareId"),
        Unit::String => code!("rt::TokenKind::String"),
        Unit::Symbol => code!("rt::TokenKind::AtId"),
        Unit::Successor => code!("rt::TokenKind::CaretId"),
        Unit::Sigil('!') => code!("rt::TokenKind::BangId"),
        Unit::Sigil(_) => code!("rt::TokenKind::HashId"),
        _ => return None,
    })
}

fn runtime_unit(unit: &Unit) -> Fragment {
    let kind = first_token(unit);
    let variant = match unit {
        Unit::Punctuation(",") => code!("COMMA"),
        Unit::String => code!("STRING"),
        Unit::Brackets(Brackets::Region) => code!("Region"),
        Unit::Punctuation(_) | Unit::AnyKeyword | Unit::Successor => {
            code!("Token($kind)", kind)
        }
        Unit::Brackets(_) => code!("Brackets($kind)", kind),
        Unit::Sigil(_) => code!("Dialect($kind)", kind),
        Unit::Keywords(words) => code!("Keywords(&[$words])", words = commas(&**words)),
        Unit::Named { name, .. } => code!("Named($name)", name),
        Unit::Repeat(units) => {
            let units = units.iter().map(runtime_unit);
            code!("Repeat(&[$units])", units = commas(units))
        }
        Unit::TypeKeyword => code!("TypeKeyword"),
        Unit::Integer => code!("Integer"),
        Unit::Float => code!("Float"),
        Unit::Number => code!("Number"),
        Unit::Symbol => code!("Symbol"),
        Unit::Operand => code!("Operand"),
        Unit::Type => code!("Type"),
        Unit::Attr => code!("Attr"),
        Unit::OpEnd => code!("OpEnd"),
        Unit::WithinOp => code!("WithinOp"),
    };
    code!("rt::Unit::$variant", variant)
}

fn token_kind(text: &str) -> Fragment {
    let found = PUNCTUATION.iter().find(|(known, _)| *known == text);
    let name = word(found.expect("a format holds only known punctuation").1);
    code!("rt::TokenKind::$name", name)
}
