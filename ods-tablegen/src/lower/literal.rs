//! Numbers and strings, as written.

use super::{Lowering, invalid};
use crate::program::{Expr, ExprKind};
use crate::store::{Data, Origin};
use crate::types::Type;
use crate::unit::Place;

impl<'a> Lowering<'a> {
    pub(super) fn constant(&self, data: Data, place: Place) -> Expr<'a> {
        Expr { kind: ExprKind::Constant(data), ty: self.store().type_of(data), place }
    }

    /// The number or truth value that `word` spells, unless it is a name.
    pub(super) fn number(&mut self, word: &str, place: Place) -> Option<Expr<'a>> {
        let (digits, radix) = match word.as_bytes() {
            b"true" | b"false" => {
                let kind = ExprKind::Constant(Data::Int((word == "true").into()));
                return Some(Expr { kind, ty: Type::BIT, place });
            }
            [b'0', b'x', _, ..] => (&word[2..], 16),
            [b'0', b'b', _, ..] => (&word[2..], 2),
            [b'0'..=b'9' | b'-' | b'+', ..] => (word, 10),
            _ => return None,
        };
        if !digits.trim_start_matches(['-', '+']).chars().all(|digit| digit.is_digit(radix)) {
            return None;
        }
        if radix == 2 {
            let bit = |digit| Data::Int((digit == b'1').into()).at(place);
            let bits: Vec<_> = digits.bytes().rev().map(bit).collect();
            let bits = self.evaluator.sequence(Data::Bits, &bits, place);
            return Some(bits.map_or(invalid(place), |bits| self.constant(bits.data, place)));
        }
        let unsigned = || u64::from_str_radix(digits, radix).map(u64::cast_signed);
        Some(match i64::from_str_radix(digits, radix).or_else(|_| unsigned()) {
            Ok(int) => self.constant(Data::Int(int), place),
            Err(_) => self.reject(place, self.error(place, "this number does not fit in 64 bits")),
        })
    }

    /// The text at `place` as a string, less `before` and `after` bytes of delimiters.
    pub(super) fn verbatim(&mut self, place: Place, before: u32, after: u32) -> Expr<'a> {
        let inside = Place { start: place.start + before, end: place.end - after };
        let source = &self.evaluator.unit.text;
        let is_code = source[place.range()].starts_with("[{");
        let data = self.evaluator.store.add_string(
            &source[inside.range()],
            Origin::Verbatim(inside),
            is_code,
        );
        self.constant(data, place)
    }

    /// The string literal at `place`.
    pub(super) fn string(&mut self, place: Place) -> Expr<'a> {
        let quoted = &self.evaluator.unit.text[place.range()];
        if !quoted.contains('\\') {
            return self.verbatim(place, 1, 1);
        }
        let mut text = String::new();
        let mut characters = quoted[1..quoted.len() - 1].char_indices();
        while let Some((offset, character)) = characters.next() {
            text.push(match character {
                '\\' => match characters.next().map(|(_, escaped)| escaped) {
                    Some('n') => '\n',
                    Some('t') => '\t',
                    Some(itself @ ('\\' | '"' | '\'')) => itself,
                    _ => return self.unknown_escape(place.start as usize + 1 + offset),
                },
                _ => character,
            });
        }
        let inside = Place { start: place.start + 1, end: place.end - 1 };
        let data = self.evaluator.store.add_string(&text, Origin::Escaped(inside), false);
        self.constant(data, place)
    }

    fn unknown_escape(&mut self, backslash: usize) -> Expr<'a> {
        let place = Place::new(backslash..backslash + 1);
        let error = self.error(place, "unknown escape in a string");
        self.reject(place, error.help(r#"the escapes are `\n`, `\t`, `\\`, `\"` and `\'`"#))
    }
}
