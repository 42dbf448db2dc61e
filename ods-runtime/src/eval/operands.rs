//! Finds the values of an op's operands through its ordinary accessors.

use super::{Datum, Dims};
use crate::{DYNAMIC, Ir, Op, Result, Value};

/// The operands of an op, paired with their values.
#[derive(Clone, Copy)]
pub struct Operands<'a> {
    values: &'a [Value],
    data: &'a [Datum],
}

impl<'a> Operands<'a> {
    /// `data` has the value of each operand of `op`.
    #[inline]
    pub fn new(op: Op, ir: &'a Ir, data: &'a [Datum]) -> Self {
        Self { values: op.operands(ir), data }
    }

    /// The value of `operand`.
    ///
    /// # Panics
    /// It is no operand of the op.
    #[inline]
    pub fn get(self, operand: Value) -> &'a Datum {
        let position = self.values.iter().position(|&value| value == operand);
        &self.data[position.expect("the value is an operand")]
    }

    /// The numbers that `operands` hold.
    ///
    /// # Errors
    /// One is poison.
    #[inline]
    pub fn indices(self, operands: &[Value]) -> Result<Dims> {
        let mut indices = Dims::new();
        for &operand in operands {
            indices.push(self.get(operand).as_index()?);
        }
        Ok(indices)
    }

    /// `statics`, with the next of `dynamics` in place of each [`DYNAMIC`].
    ///
    /// # Errors
    /// One is poison.
    pub fn mixed(self, statics: &[i64], dynamics: &[Value]) -> Result<Dims> {
        let mut dynamics = self.indices(dynamics)?.into_iter();
        let entry =
            |&fixed| if fixed == DYNAMIC { dynamics.next().unwrap_or(fixed) } else { fixed };
        Ok(statics.iter().map(entry).collect())
    }
}
