//! Declares constants, each once.

use ods_defs::spirv::{
    ArrayType, CooperativeMatrixType, Opcode, TensorArmType, is_scalar, part_count, part_type,
};
use ods_runtime::DenseElementsAttr;
use ods_runtime::prelude::*;

use super::Writer;
use super::section::{Words, check_length};
use crate::spirv_binary::format::Id;

impl Writer<'_> {
    /// The id of a 32-bit integer constant.
    pub(super) fn word_constant(&mut self, word: u32) -> Result<Id> {
        self.scalar_constant(Type::I32, word.into())
    }

    pub(super) fn undefined(&mut self, ty: Type) -> Result<Id> {
        let ty = self.type_id(ty)?;
        self.declare(Opcode::Undef, Some(ty), &[])
    }

    pub(super) fn constant(&mut self, value: Attr, ty: Type) -> Result<Id> {
        if let Some(&id) = self.constants.get(&(value, ty)) {
            return Ok(id);
        }
        let id = self.nested(|writer| writer.declare_constant(value, ty))?;
        self.constants.insert((value, ty), id);
        Ok(id)
    }

    fn declare_constant(&mut self, value: Attr, ty: Type) -> Result<Id> {
        let ir = self.ir;
        let type_id = self.type_id(ty)?;
        if let Some(bits) = scalar_bits(value, ir) {
            self.scalar_constant(ty, bits)
        } else if let Some(bytes) =
            value.cast::<DenseElementsAttr>(ir).and_then(|dense| dense.bytes(ir))
        {
            let scalar = value.ty(ir).unwrap_or(ty).element_or_self(ir);
            self.dense_constant(ty, bytes, scalar.bit_width(ir).unwrap_or(1).div_ceil(8) as usize)
        } else if let (Some(elements), Some(array)) = (value.as_array(ir), ty.cast::<ArrayType>(ir))
        {
            ensure!(
                elements.len() == array.count(ir) as usize,
                "has {} elements for '{}'",
                elements.len(),
                ty.display(ir)
            );
            let parts = elements.iter().map(|&element| self.constant(element, array.element(ir)));
            let parts = parts.collect::<Result<Words>>()?;
            self.declare(Opcode::ConstantComposite, Some(type_id), &parts)
        } else {
            bail!("has a value that is neither a number, nor dense, nor a list of those");
        }
    }

    /// `bytes` are the scalars of `ty` in order, `size` bytes each, or one that stands for all.
    fn dense_constant(&mut self, ty: Type, bytes: &[u8], size: usize) -> Result<Id> {
        let ir = self.ir;
        if is_scalar(ty, ir) {
            let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
            return self.scalar_constant(ty, bits);
        }
        let (type_id, (part, count)) = (self.type_id(ty)?, constituents(ty, ir)?);
        let fits = check_length(count.saturating_add(2));
        if (fits.is_err() || ty.is::<TensorArmType>(ir)) && bytes.iter().all(|&byte| byte == 0) {
            return self.declare(Opcode::ConstantNull, Some(type_id), &[]);
        }
        fits?;
        let mut part_id = |bytes| self.nested(|writer| writer.dense_constant(part, bytes, size));
        let parts = if bytes.len() == size {
            smallvec![part_id(bytes)?; count]
        } else {
            bytes.chunks(bytes.len() / count).map(part_id).collect::<Result<Words>>()?
        };
        self.declare(Opcode::ConstantComposite, Some(type_id), &parts)
    }

    /// A composite of type `ty` that holds `value` at some depth, and nothing else.
    pub(super) fn replicated_constant(&mut self, value: Attr, ty: Type) -> Result<Id> {
        let ir = self.ir;
        let Some(part) = part_type(ty, 0, ir) else {
            bail!("has no part of the type of its value");
        };
        let type_id = self.type_id(ty)?;
        let part = if is_value_of(value, part, ir) {
            self.constant(value, part)?
        } else {
            self.nested(|writer| writer.replicated_constant(value, part))?
        };
        self.declare(Opcode::ConstantCompositeReplicateEXT, Some(type_id), &[part])
    }

    fn scalar_constant(&mut self, ty: Type, bits: u64) -> Result<Id> {
        let type_id = Some(self.type_id(ty)?);
        match (ty.bit_width(self.ir), bits & 1) {
            (Some(1), 0) => self.declare(Opcode::ConstantFalse, type_id, &[]),
            (Some(1), _) => self.declare(Opcode::ConstantTrue, type_id, &[]),
            _ => self.declare(Opcode::Constant, type_id, &self.literal(ty, bits)),
        }
    }

    /// The words of a number. Only a signed integer fills its word with its sign.
    pub(super) fn literal(&self, ty: Type, bits: u64) -> Words {
        let width = ty.bit_width(self.ir).unwrap_or(u32::BITS);
        if width > u32::BITS {
            return smallvec![bits as u32, (bits >> u32::BITS) as u32];
        }
        let unused = u32::BITS - width;
        let high = (bits as u32) << unused;
        smallvec![if self.is_signed(ty) { (high as i32 >> unused) as u32 } else { high >> unused }]
    }
}

/// The bits of an integer or a float.
pub(super) fn scalar_bits(value: Attr, ctx: &Context) -> Option<u64> {
    let integer = value.as_int_value(ctx).map(|integer| integer.low_bits() as u64);
    integer.or_else(|| value.as_float_value(ctx).map(|float| float.to_bits() as u64))
}

fn is_value_of(value: Attr, ty: Type, ctx: &Context) -> bool {
    match (value.as_array(ctx), ty.cast::<ArrayType>(ctx)) {
        (Some(elements @ [first, ..]), Some(array)) => {
            elements.len() == array.count(ctx) as usize
                && is_value_of(*first, array.element(ctx), ctx)
        }
        _ => value.ty(ctx) == Some(ty),
    }
}

/// The type and the number of the operands of a composite constant.
fn constituents(ty: Type, ctx: &Context) -> Result<(Type, usize)> {
    let parts = if let Some(matrix) = ty.cast::<CooperativeMatrixType>(ctx) {
        Some((matrix.element(ctx), 1))
    } else if let Some(tensor) = ty.cast::<TensorArmType>(ctx)
        && let [first, rest @ ..] = tensor.sizes(ctx)
        && !rest.is_empty()
    {
        Some(*TensorArmType::new(ctx, tensor.element(ctx), rest)).zip((*first).try_into().ok())
    } else {
        part_type(ty, 0, ctx).zip(part_count(ty, ctx))
    };
    parts
        .filter(|&(_, count)| count > 0)
        .ok_or_else(|| Error::new(format!("cannot be a constant of type '{}'", ty.display(ctx))))
}
