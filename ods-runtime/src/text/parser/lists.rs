//! Reads lists that are separated by commas.

use super::Parser;
use crate::{Result, TokenKind};

/// The brackets around a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    /// `(..)`
    Paren,
    /// `[..]`
    Square,
    /// `{..}`
    Brace,
    /// `<..>`
    Angle,
}

impl Delimiter {
    /// The opening bracket.
    pub fn open(self) -> TokenKind {
        match self {
            Self::Paren => TokenKind::LParen,
            Self::Square => TokenKind::LSquare,
            Self::Brace => TokenKind::LBrace,
            Self::Angle => TokenKind::Less,
        }
    }

    /// The closing bracket.
    pub fn close(self) -> TokenKind {
        match self {
            Self::Paren => TokenKind::RParen,
            Self::Square => TokenKind::RSquare,
            Self::Brace => TokenKind::RBrace,
            Self::Angle => TokenKind::Greater,
        }
    }
}

/// Declares the list readers. Each parser needs its own, since it hands itself to the items' reader.
macro_rules! list_readers {
    () => {
        /// Reads one or more items with commas between them.
        pub fn comma_separated<T>(
            &mut self,
            item: impl FnMut(&mut Self) -> Result<T>,
        ) -> Result<Vec<T>> {
            self.collect_separated(item)
        }

        /// Reads any number of items between brackets.
        pub fn delimited<T>(
            &mut self,
            delimiter: Delimiter,
            item: impl FnMut(&mut Self) -> Result<T>,
        ) -> Result<Vec<T>> {
            self.collect_delimited(delimiter, item)
        }

        /// As [`comma_separated`](Self::comma_separated), into any collection.
        pub fn collect_separated<T, C: Default + Extend<T>>(
            &mut self,
            mut item: impl FnMut(&mut Self) -> Result<T>,
        ) -> Result<C> {
            let mut items = C::default();
            loop {
                items.extend(Some(item(self)?));
                if !self.eat($crate::TokenKind::Comma) {
                    return Ok(items);
                }
            }
        }

        /// As [`delimited`](Self::delimited), into any collection.
        pub fn collect_delimited<T, C: Default + Extend<T>>(
            &mut self,
            delimiter: Delimiter,
            item: impl FnMut(&mut Self) -> Result<T>,
        ) -> Result<C> {
            self.expect(delimiter.open())?;
            let items = if self.at(delimiter.close()) {
                C::default()
            } else {
                self.collect_separated(item)?
            };
            self.close_list(delimiter)?;
            Ok(items)
        }

        /// Reads one thing between brackets.
        pub fn enclosed<T>(
            &mut self,
            delimiter: Delimiter,
            read: impl FnOnce(&mut Self) -> Result<T>,
        ) -> Result<T> {
            self.expect(delimiter.open())?;
            let value = read(self)?;
            self.expect(delimiter.close())?;
            Ok(value)
        }
    };
}
pub(in crate::text) use list_readers;

impl Parser<'_> {
    list_readers!();

    /// Consumes the bracket after the last item of a list.
    pub(in crate::text) fn close_list(&mut self, delimiter: Delimiter) -> Result {
        let close = delimiter.close();
        if self.eat(close) {
            Ok(())
        } else {
            Err(self.expected(&format!("',' or {}", close.description())))
        }
    }
}
