//! Reads the names of values, and finds what they stand for.
//!
//! A use that comes before its definition gets a placeholder, which the definition replaces.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::OpParser;
use super::scopes::{Scope, Scopes, Spelling};
use crate::{Block, Delimiter, Error, Ir, Location, Result, TokenKind, Type, Value, Values};

/// A value's name as it was read, such as `%sum` or `%0#1`. With a type it resolves to a [`Value`].
///
/// Two are equal if they name the same value, wherever they stand.
#[derive(Clone, Copy, Debug)]
pub struct OperandRef {
    spelling: Spelling,
    number: u32,
    offset: usize,
}

/// A list of names that is usually short.
pub type OperandRefs = SmallVec<[OperandRef; 4]>;

impl OperandRef {
    /// The byte offset of the name, for errors.
    pub fn offset(self) -> usize {
        self.offset
    }

    fn key(self) -> (Spelling, u32) {
        (self.spelling, self.number)
    }
}

impl PartialEq for OperandRef {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for OperandRef {}

impl Hash for OperandRef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

/// Values, with the offset of the name that stands for them.
type Named = (SmallVec<[Value; 2]>, usize);

/// The placeholder for each name and result number that is not defined yet, and its first use.
type ForwardUses = FxHashMap<(Spelling, u32), (Value, usize)>;

pub(super) struct ValueTable<'a> {
    defined: Scopes<'a, Named>,
    forward: ForwardUses,
    /// A block in no region, whose arguments are the placeholders.
    placeholders: Block,
}

/// What is needed to leave a region.
pub(super) struct ValueScope {
    names: Scope,
    outer_forward: Option<ForwardUses>,
}

impl ValueTable<'_> {
    pub fn new(ir: &mut Ir, text: &str) -> Self {
        Self {
            defined: Scopes::for_text(text),
            forward: ForwardUses::default(),
            placeholders: ir.create_block(),
        }
    }
}

impl OpParser<'_> {
    /// Whether a value's name comes next.
    #[inline]
    pub fn at_operand(&self) -> bool {
        self.at(TokenKind::PercentId)
    }

    /// Reads `%name` or `%name#number`.
    pub fn operand(&mut self) -> Result<OperandRef> {
        let mut operand = self.value_name()?;
        // Any other word after `#` is an attribute.
        if self.at(TokenKind::HashId)
            && self.peek().text[1..].starts_with(|c: char| c.is_ascii_digit())
        {
            operand.number = self.peek().text[1..]
                .parse()
                .map_err(|_| self.error("invalid SSA value result number"))?;
            self.advance();
        }
        Ok(operand)
    }

    /// Reads any number of operands with commas between them.
    pub fn operand_list(&mut self) -> Result<OperandRefs> {
        if self.at_operand() {
            self.collect_separated(Self::operand)
        } else {
            Ok(OperandRefs::new())
        }
    }

    /// Reads any number of operands between brackets.
    pub fn delimited_operands(&mut self, delimiter: Delimiter) -> Result<OperandRefs> {
        self.collect_delimited(delimiter, Self::operand)
    }

    /// Reads `%name`, with no result number.
    #[inline]
    pub(super) fn value_name(&mut self) -> Result<OperandRef> {
        if !self.at_operand() {
            return Err(self.expected("SSA operand"));
        }
        let token = self.advance();
        Ok(OperandRef {
            spelling: self.values.defined.spelling(token.text),
            number: 0,
            offset: token.offset,
        })
    }

    /// The value that `operand` names, for syntax that does not give its type. It must be defined
    /// earlier in the text.
    pub fn resolve_defined(&mut self, operand: OperandRef) -> Result<Value> {
        let values = self.values.defined.get(operand.spelling);
        let value = values.and_then(|(values, _)| values.get(operand.number as usize).copied());
        value.ok_or_else(|| self.error_at(operand.offset, "this value must be defined before here"))
    }

    /// The value that `operand` names, which must have the type `ty`.
    pub fn resolve(&mut self, operand: OperandRef, ty: Type) -> Result<Value> {
        let (value, earlier) = match self.values.defined.get(operand.spelling) {
            Some((values, offset)) => match values.get(operand.number as usize) {
                Some(&value) => (value, *offset),
                None => {
                    return Err(self.error_at(operand.offset, "reference to invalid result number"));
                }
            },
            None => *self.values.forward.entry(operand.key()).or_insert_with(|| {
                (
                    self.ir.add_argument(self.values.placeholders, ty, Location::UNKNOWN),
                    operand.offset,
                )
            }),
        };
        if value.ty(self.ir) == ty {
            Ok(value)
        } else {
            Err(self.conflicting_use(operand, ty, value, earlier))
        }
    }

    /// The values that `operands` name, each with its type from `types`.
    pub fn resolve_all(&mut self, operands: &[OperandRef], types: &[Type]) -> Result<Values> {
        if operands.len() != types.len() {
            let offset = operands.first().map_or(self.offset(), |first| first.offset);
            let (operands, types) = (operands.len(), types.len());
            let message = format!(
                "number of operands and types do not match: got {operands} operands and {types} types"
            );
            return Err(self.error_at(offset, message));
        }
        let mut values = Values::new();
        for (&operand, &ty) in operands.iter().zip(types) {
            values.push(self.resolve(operand, ty)?);
        }
        Ok(values)
    }

    /// The values that `operands` name, which all have the type `ty`.
    pub fn resolve_all_as(&mut self, operands: &[OperandRef], ty: Type) -> Result<Values> {
        let mut values = Values::new();
        for &operand in operands {
            values.push(self.resolve(operand, ty)?);
        }
        Ok(values)
    }

    /// Lets `name` stand for `values` until the end of the region.
    pub(super) fn define(&mut self, name: OperandRef, values: SmallVec<[Value; 2]>) -> Result {
        if let Some(&mut (_, earlier)) = self.values.defined.get(name.spelling) {
            let message = format!("redefinition of SSA value '{}'", self.spelling_of(name));
            return Err(self
                .error_at(name.offset, message)
                .note(self.location_at(earlier), "previously defined here"));
        }
        if !self.values.forward.is_empty() {
            for (number, &value) in (0..).zip(&values) {
                self.replace_placeholder(OperandRef { number, ..name }, value)?;
            }
        }
        self.values.defined.bind(name.spelling, (values, name.offset));
        Ok(())
    }

    /// Refuses a name for a region's argument that is already defined or used.
    pub(super) fn check_unused(&mut self, name: OperandRef) -> Result {
        let defined = self.values.defined.get(name.spelling).map(|named| named.1);
        let Some(earlier) = defined.or_else(|| Some(self.values.forward.get(&name.key())?.1))
        else {
            return Ok(());
        };
        let message =
            format!("region entry argument '{}' is already in use", self.spelling_of(name));
        Err(self
            .error_at(name.offset, message)
            .note(self.location_at(earlier), "previously referenced here"))
    }

    pub(super) fn enter_values(&mut self, isolated: bool) -> ValueScope {
        let outer_forward = isolated.then(|| std::mem::take(&mut self.values.forward));
        ValueScope { names: self.values.defined.enter(isolated), outer_forward }
    }

    pub(super) fn leave_values(&mut self, scope: ValueScope) -> Result {
        self.values.defined.leave(scope.names);
        match scope.outer_forward {
            Some(outer) => self.check_all_defined().map(|()| self.values.forward = outer),
            None => Ok(()),
        }
    }

    pub(super) fn finish_values(&mut self) -> Result {
        self.check_all_defined()?;
        self.ir.erase_block(self.values.placeholders);
        Ok(())
    }

    fn check_all_defined(&self) -> Result {
        match self.values.forward.values().map(|&(_, offset)| offset).min() {
            Some(offset) => Err(self.error_at(offset, "use of undeclared SSA value name")),
            None => Ok(()),
        }
    }

    fn replace_placeholder(&mut self, name: OperandRef, value: Value) -> Result {
        let Some((placeholder, first_use)) = self.values.forward.remove(&name.key()) else {
            return Ok(());
        };
        let ir = &mut *self.ir;
        let (defined, used) = (value.ty(ir), placeholder.ty(ir));
        if defined == used {
            ir.replace_all_uses(placeholder, value);
            return Ok(());
        }
        let (defined, used) = (defined.display(self.context()), used.display(self.context()));
        let message = format!(
            "definition of SSA value '{}#{}' has type '{defined}'",
            self.spelling_of(name),
            name.number
        );
        let note = format!("previously used here with type '{used}'");
        Err(self.error_at(name.offset, message).note(self.location_at(first_use), note))
    }

    #[cold]
    fn conflicting_use(
        &self,
        operand: OperandRef,
        ty: Type,
        value: Value,
        earlier: usize,
    ) -> Error {
        let message = format!(
            "use of value '{}' expects different type than prior uses: '{}' vs '{}'",
            self.spelling_of(operand),
            ty.display(self.ir),
            value.ty(self.ir).display(self.ir)
        );
        self.error_at(operand.offset, message).note(self.location_at(earlier), "prior use here")
    }

    fn spelling_of(&self, name: OperandRef) -> &str {
        self.token_at(name.offset).text
    }
}
