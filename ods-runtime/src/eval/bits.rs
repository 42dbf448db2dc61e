//! Reads the bits of numbers as other numbers.

use super::Datum;
use crate::{ComplexType, Context, Error, FloatValue, IntValue, Result, Type};

impl Datum {
    /// The number of type `ty` with the same bits as this one. Poison stays poison.
    ///
    /// # Errors
    /// Either is no integer, float or complex number, or their widths differ.
    pub fn bitcast(&self, ctx: &Context, ty: Type) -> Result<Self> {
        Ok(Self::regroup_bits(ctx, std::slice::from_ref(self), ty, 1)?.swap_remove(0))
    }

    /// The `count` numbers of type `ty` that have the same bits as `numbers`, lowest first. If one
    /// of those is poison, all are.
    ///
    /// # Errors
    /// As for [`bitcast`](Self::bitcast).
    pub fn regroup_bits(
        ctx: &Context,
        numbers: &[Self],
        ty: Type,
        count: usize,
    ) -> Result<Vec<Self>> {
        if let Some(complex) = ty.cast::<ComplexType>(ctx) {
            let parts = Self::regroup_bits(ctx, numbers, complex.element_type(ctx), 2 * count)?;
            let join = |pair: &[Self]| {
                if pair[0].is_poison() { pair[0].clone() } else { Self::Tuple(pair.into()) }
            };
            return Ok(parts.chunks(2).map(join).collect());
        }
        let mismatch =
            || Error::unsupported(format!("cannot read these bits as '{}'", ty.display(ctx)));
        let (mut all, mut total) = (num_bigint::BigInt::ZERO, 0);
        for number in numbers.iter().flat_map(Self::parts) {
            let bits = match number {
                Self::Poison(_) => return Ok(vec![number.clone(); count]),
                Self::Float(value) => value.bitcast(),
                _ => number.as_int()?.clone(),
            };
            all |= bits.unsigned() << total;
            total += bits.width() as usize;
        }
        let width = ty
            .storage_width(ctx)
            .filter(|&width| width as usize * count == total)
            .ok_or_else(mismatch)?;
        let number = |position: usize| {
            let bits = IntValue::from_big(width, &all >> (position * width as usize));
            match ty.float_kind(ctx) {
                Some(kind) => {
                    FloatValue::from_bits(kind, bits.unsigned().try_into().unwrap_or(0)).into()
                }
                None => bits.into(),
            }
        };
        Ok((0..count).map(number).collect())
    }
}
