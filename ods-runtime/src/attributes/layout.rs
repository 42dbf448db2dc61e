//! The bytes in which dense elements and dense arrays keep their numbers.

use crate::{
    Attr, AttrKind, ComplexType, Context, FloatAttr, FloatKind, FloatValue, IntValue, IntegerAttr,
    Result, Type, bail,
};

/// How numbers of one element type are stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ElementLayout {
    /// The type of a number: the element type, or that of a complex element's parts.
    pub(crate) scalar: Type,
    pub(crate) float: Option<FloatKind>,
    pub(crate) width: u32,
    pub(crate) is_complex: bool,
}

impl ElementLayout {
    /// Gives none if the elements are no numbers.
    pub(crate) fn of(ctx: &Context, element: Type) -> Option<Self> {
        let part = element.cast::<ComplexType>(ctx).map(|complex| complex.element_type(ctx));
        let scalar = part.unwrap_or(element);
        Some(Self {
            scalar,
            float: scalar.float_kind(ctx),
            width: scalar.storage_width(ctx)?,
            is_complex: part.is_some(),
        })
    }

    /// The layout of a dense array, if one can have such elements.
    pub(crate) fn of_dense_array(ctx: &Context, element: Type) -> Result<Self> {
        match Self::of(ctx, element).filter(|_| element.is_int_or_float(ctx)) {
            None => bail!("expected integer or float type, got: '{}'", element.display(ctx)),
            Some(layout) if layout.width == 1 || layout.width % 8 == 0 => Ok(layout),
            Some(_) => bail!("element type bitwidth must be a multiple of 8"),
        }
    }

    /// The bytes of one number.
    pub(crate) fn scalar_size(self) -> usize {
        self.width.div_ceil(8).max(1) as usize
    }

    /// The bytes of one element.
    pub(crate) fn size(self) -> usize {
        self.scalar_size() << usize::from(self.is_complex)
    }

    /// Whether hexadecimal text and bytecode hold eight elements in a byte.
    pub(crate) fn is_packed(self) -> bool {
        self.width == 1 && !self.is_complex
    }

    /// The element that `bytes` hold.
    pub(super) fn attr(self, ctx: &Context, bytes: &[u8]) -> Attr {
        let number = |bytes| match self.float {
            Some(kind) => FloatAttr::from_value(ctx, FloatValue::from_le_bytes(kind, bytes)).into(),
            None => IntegerAttr::from_value(
                ctx,
                self.scalar,
                IntValue::from_le_bytes(self.width, bytes),
            )
            .into(),
        };
        let (real, imaginary) = bytes.split_at(self.scalar_size());
        if self.is_complex {
            Attr::array(ctx, &[number(real), number(imaginary)])
        } else {
            number(real)
        }
    }

    /// Adds the bytes of `element`, which must have this layout.
    pub(super) fn append(self, ctx: &Context, element: Attr, bytes: &mut Vec<u8>) -> Result {
        let parts = match element.as_array(ctx) {
            Some(parts @ [_, _]) if self.is_complex => parts,
            _ if self.is_complex => {
                bail!("expected a real and an imaginary part, but got {}", element.display(ctx))
            }
            _ => &[element],
        };
        for part in parts {
            match part.kind(ctx) {
                AttrKind::Integer { ty, value } if *ty == self.scalar => {
                    value.append_le_bytes(self.scalar_size(), bytes)
                }
                AttrKind::Float(value) if Some(value.kind()) == self.float => {
                    value.append_le_bytes(bytes)
                }
                _ => bail!(
                    "expected a number of type '{}', but got {}",
                    self.scalar.display(ctx),
                    part.display(ctx)
                ),
            }
        }
        Ok(())
    }
}
