//! Reads one op: the names of its results, its name, and through its own parser the rest.

use smallvec::SmallVec;

use super::{OpParser, OperandRef, Parsed};
use crate::{Error, Location, Op, OpName, OpState, Result, TokenKind, ensure};

/// The names before `=`, each with the number of results that it stands for.
type ResultNames = SmallVec<[(OperandRef, usize); 1]>;

impl OpParser<'_> {
    /// Reads a whole op, which is left in no block.
    pub(super) fn op(&mut self) -> Result<Op> {
        let (start, first_token) = (self.offset(), self.peek().text);
        let outer = std::mem::replace(&mut self.first_token, first_token);
        let names = self.result_names().map_err(|error| self.blame_skipped_directive(error))?;
        let op = match self.peek().kind {
            TokenKind::String => self.generic_op(),
            TokenKind::BareId => self.custom_op(),
            _ => Err(self.expected("operation name in quotes")),
        };
        let op = op.map_err(|error| self.blame_skipped_directive(error))?;
        self.first_token = outer;
        self.define_results(op, &names, start).map(|()| op)
    }

    /// Reads an op in generic form, from its quoted name to its location. It is left in no block.
    pub fn generic_op(&mut self) -> Result<Op> {
        let mut state = OpState::new(self.generic_op_name()?, self.location());
        self.advance();
        let has_properties = std::mem::take(&mut self.has_properties);
        self.generic_after_name(&mut state, Parsed::default())?;
        self.has_properties = has_properties;
        self.create(state)
    }

    /// Reads the name of an op as the custom form has it: bare, and without the default dialect.
    pub fn custom_op_name(&mut self) -> Result<OpName> {
        if !self.at(TokenKind::BareId) {
            return Err(self.error("expected bare identifier or keyword"));
        }
        let (dialect, text) = (self.default_dialect, self.peek().text);
        let key = (std::ptr::from_ref(dialect), text);
        let name = match self.op_names.get(&key) {
            Some(&known) => known,
            None => {
                let full = if text.contains('.') || dialect.is_empty() {
                    text
                } else {
                    &format!("{dialect}.{text}")
                };
                let name = self.locate(self.offset(), OpName::new(self.ir, full))?;
                *self.op_names.entry(key).or_insert(name)
            }
        };
        self.advance();
        Ok(name)
    }

    fn custom_op(&mut self) -> Result<Op> {
        let (token, location) = (self.peek(), self.location());
        let name = self.custom_op_name()?;
        let Some(parse) = name.info().parse else {
            return Err(self.no_custom_form(name, token.text, location));
        };
        let mut state = OpState::new(name, location);
        let outer = std::mem::replace(&mut self.default_dialect, name.info().default_dialect);
        let sibling = std::mem::replace(&mut self.sibling_dialect, outer);
        let has_properties = std::mem::take(&mut self.has_properties);
        parse(self, &mut state).map_err(|error| error.in_op(name.info().name, location))?;
        self.has_properties = has_properties;
        (self.default_dialect, self.sibling_dialect) = (outer, sibling);
        self.create(state)
    }

    /// Creates the op, and gives it the location that follows, if one does.
    fn create(&mut self, state: OpState) -> Result<Op> {
        let op = self.ir.create(state)?;
        if let Some(location) = self.optional_location()? {
            self.ir.set_location(op, location);
        }
        Ok(op)
    }

    #[cold]
    fn no_custom_form(&self, name: OpName, written: &str, location: Location) -> Error {
        let full = name.as_str(self.ir);
        let error = |message: String| Error::new(message).at(location);
        let is_imported = self.ir.dialect_of(full).is_some_and(|dialect| dialect.is_open);
        match (name, full.split_once('.')) {
            (OpName::Registered(_), _) if is_imported => error(format!(
                "custom op '{full}' has no custom assembly form; write it in generic form, or add {} to an overlay",
                super::unwritten::overlay_line(full)
            )),
            (OpName::Registered(_), _) => {
                error(format!("custom op '{full}' has no custom assembly form"))
            }
            (_, Some((dialect, _))) if self.ir.dialect(dialect).is_none() => {
                let known: Vec<&str> =
                    self.ir.dialects().iter().map(|dialect| dialect.name).collect();
                error(format!("Dialect `{dialect}' not found for custom op '{written}'"))
                    .note(location, format!("Available dialects: {}", known.join(", ")))
            }
            _ if is_imported => error(format!(
                "custom op '{full}' is unknown; write it in generic form, or import the file that defines it"
            )),
            _ if full == written => error(format!("custom op '{written}' is unknown")),
            _ => error(format!("custom op '{written}' is unknown (tried '{full}' as well)")),
        }
    }

    /// The op that the next token, a string, names.
    fn generic_op_name(&mut self) -> Result<OpName> {
        let key = (std::ptr::from_ref(""), self.peek().text);
        if let Some(&known) = self.op_names.get(&key) {
            return Ok(known);
        }
        let mark = self.mark();
        let text = self.string()?;
        self.reset(mark);
        let name = self.locate(self.offset(), self.op_named(&text))?;
        Ok(*self.op_names.entry(key).or_insert(name))
    }

    fn op_named(&self, text: &str) -> Result<OpName> {
        ensure!(!text.is_empty(), "empty operation name is invalid");
        ensure!(!text.contains('\0'), "null character not allowed in operation name");
        ensure!(
            self.ir.dialect_of(text).is_some() || self.ir.allows_unregistered_dialects(),
            "operation being parsed with an unregistered dialect; if '{text}' is intended, use --allow-unregistered-dialect"
        );
        OpName::new(self.ir, text)
    }

    fn result_names(&mut self) -> Result<ResultNames> {
        if !self.at_operand() {
            return Ok(ResultNames::new());
        }
        let names = self.collect_separated(|parser| {
            if !parser.at_operand() {
                return Err(parser.expected("valid ssa identifier"));
            }
            let name = parser.value_name()?;
            Ok((name, if parser.eat(TokenKind::Colon) { parser.result_count()? } else { 1 }))
        })?;
        self.expect_in(TokenKind::Equal, "after SSA name")?;
        Ok(names)
    }

    fn result_count(&mut self) -> Result<usize> {
        if !self.at(TokenKind::Integer) {
            return Err(self.expected("integer number of results"));
        }
        let start = self.offset();
        match self.integer()? {
            0 => Err(self.error_at(start, "expected named operation to have at least 1 result")),
            count => Ok(count),
        }
    }

    fn define_results(&mut self, op: Op, names: &[(OperandRef, usize)], start: usize) -> Result {
        let named = names.iter().fold(0, |sum: usize, name| sum.saturating_add(name.1));
        let defined = op.results(self.ir).len();
        if named != 0 && named != defined {
            let message = match defined {
                0 => "cannot name an operation with no results".to_owned(),
                _ => {
                    format!("operation defines {defined} results but was provided {named} to bind")
                }
            };
            return Err(self.error_at(start, message));
        }
        let mut first = 0;
        for &(name, count) in names {
            self.define(name, SmallVec::from_slice(&op.results(self.ir)[first..first + count]))?;
            first += count;
        }
        Ok(())
    }
}
