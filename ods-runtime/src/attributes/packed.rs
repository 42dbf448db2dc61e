//! Dense elements as hexadecimal text and bytecode hold them: as they are stored, but with eight
//! elements of one bit in a byte.

use std::borrow::Cow;

use super::ElementLayout;
use crate::{Context, DenseElementsAttr, Error, Result, ShapedType};

impl DenseElementsAttr {
    /// The packed bytes; none for strings.
    pub(crate) fn packed_bytes(self, ctx: &Context) -> Option<Cow<'_, [u8]>> {
        let pack = |bits: &[u8]| bits.iter().rfold(0, |byte, bit| byte << 1 | bit & 1);
        let layout = ElementLayout::of(ctx, self.element_type(ctx))?;
        Some(match self.bytes(ctx)? {
            _ if layout.width == 0 => Cow::default(),
            bytes if !layout.is_packed() => bytes.into(),
            [splat] => vec![pack(&[*splat; 8])].into(),
            bits => bits.chunks(8).map(pack).collect(),
        })
    }

    /// The elements of `ty` that `packed` holds.
    pub(crate) fn from_packed_bytes(
        ctx: &Context,
        ty: ShapedType,
        packed: Cow<'_, [u8]>,
    ) -> Result<Self> {
        let layout = ElementLayout::of(ctx, ty.element_type(ctx));
        let count = ty.element_count(ctx).and_then(|count| usize::try_from(count).ok());
        let bytes = match (&packed[..], count) {
            // Integers without bits are all equal, and MLIR stores nothing for them.
            (_, Some(1..)) if layout.is_some_and(|layout| layout.width == 0) => {
                layout.map(|layout| vec![0; layout.size()].into())
            }
            _ if !layout.is_some_and(ElementLayout::is_packed) => Some(packed),
            (&[byte @ (0 | 0xFF)], _) => Some(vec![byte & 1].into()),
            (packed, Some(count)) if packed.len() == count.div_ceil(8) => {
                Some((0..count).map(|bit| packed[bit / 8] >> (bit % 8) & 1).collect())
            }
            // MLIR after version 22 writes a byte for each.
            (bytes, Some(count)) if bytes.len() == count && bytes.iter().all(|&byte| byte <= 1) => {
                Some(packed)
            }
            _ => None,
        };
        bytes.and_then(|bytes| Self::from_bytes(ctx, *ty, bytes).ok()).ok_or_else(|| {
            let ty = ty.display(ctx);
            Error::new(format!("elements hex data size is invalid for provided type: '{ty}'"))
        })
    }
}
