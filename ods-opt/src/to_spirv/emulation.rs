//! Narrow integers that are held in wider ones.
//!
//! The bits above the narrow width are unspecified, since addition and the like need not care. An
//! op whose result depends on them first extends its operands.

use ods_defs::spirv::{self, Arithmetic};
use ods_runtime::prelude::*;

use super::adaptor::{Adaptor, is_bool, scalar_width};

/// How the bits of an integer are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    /// Fills the bits of `value` above the low `width` with the sign, or with zeros.
    pub(super) fn extend_in_place(
        self,
        builder: &mut Builder<'_>,
        value: Value,
        width: u32,
    ) -> Result<Value> {
        let ty = value.ty(builder);
        let spare = scalar_width(ty, builder).saturating_sub(width);
        if spare == 0 || width == 0 {
            return Ok(value);
        }
        if self == Self::Unsigned {
            return builder.apply_int::<spirv::BitwiseAndOp>(value, (1 << width) - 1);
        }
        let shift = builder.int(ty, spare.into())?;
        let raised = builder.apply::<spirv::ShiftLeftLogicalOp>(&[value, shift])?;
        builder.apply::<spirv::ShiftRightArithmeticOp>(&[raised, shift])
    }

    /// An integer or a truth value as a number of type `ty`, which is an integer or a float.
    pub(super) fn to_number(
        self,
        builder: &mut Builder<'_>,
        value: Value,
        ty: Type,
    ) -> Result<Value> {
        let to_float = ty.element_or_self(builder).is_float(builder);
        if is_bool(value.ty(builder), builder) {
            let mut number = |number: i32| spirv::ConstantOp::number(builder, ty, number);
            let (set, zero) = match self {
                Self::Signed => (number(-1)?, number(0)?),
                Self::Unsigned => number(0).and_then(|zero| Ok((number(1)?, zero)))?,
            };
            return builder.select(value, set, zero);
        }
        match (self, to_float) {
            (Self::Signed, true) => builder.convert::<spirv::ConvertSToFOp>(value, ty),
            (Self::Unsigned, true) => builder.convert::<spirv::ConvertUToFOp>(value, ty),
            (Self::Signed, false) => builder.convert::<spirv::SConvertOp>(value, ty),
            (Self::Unsigned, false) => builder.convert::<spirv::UConvertOp>(value, ty),
        }
    }
}

impl Adaptor<'_> {
    /// The operand at `index`, with all its bits specified. It had the width of the op's first one.
    pub(super) fn extended_operand(
        self,
        index: usize,
        sign: Sign,
        builder: &mut Builder<'_>,
    ) -> Result<Value> {
        let width = scalar_width(self.op.operand(builder, 0).ty(builder), builder);
        sign.extend_in_place(builder, self.operands[index], width)
    }

    /// The two operands, with all their bits specified.
    pub(super) fn extended_pair(self, sign: Sign, builder: &mut Builder<'_>) -> Result<[Value; 2]> {
        Ok([self.extended_operand(0, sign, builder)?, self.extended_operand(1, sign, builder)?])
    }

    /// Whether the first operand and the result are held in types of their own widths.
    pub(super) fn keeps_widths(self, ir: &Ir) -> bool {
        let (source, held) = (self.op.operand(ir, 0).ty(ir), self.operands[0].ty(ir));
        !self.is_emulated(ir) && scalar_width(source, ir) == scalar_width(held, ir)
    }

    /// Whether the result is held in a wider type than it had.
    pub(super) fn is_emulated(self, ir: &Ir) -> bool {
        (1..scalar_width(self.ty, ir)).contains(&scalar_width(self.op.result(ir, 0).ty(ir), ir))
    }
}
