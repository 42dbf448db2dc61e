//! Turns attributes into the values that they stand for, and back.

use super::elements::limited_count;
use super::{Datum, Elements};
use crate::attributes::ElementLayout;
use crate::{
    Attr, AttrKind, ComplexType, Context, DenseElementsAttr, Error, FloatAttr, FloatValue,
    IntValue, IntegerAttr, Location, RankedTensorType, Result, SparseElementsAttr, Type,
    VectorType, ensure,
};

/// The value that a dialect's attribute stands for, as a constant of a type at a location. The
/// attribute lists this with `RustVtable`.
pub struct AttrMeaning(pub fn(Attr, &Context, Type, Location) -> Result<Datum>);

impl Datum {
    /// Poison of type `ty` that arises at `origin`. A vector or static tensor has it in each element.
    ///
    /// # Errors
    /// The elements are too many to count.
    pub fn poison(ctx: &Context, ty: Type, origin: Location) -> Result<Self> {
        let poison = Self::Poison(origin);
        static_shape(ctx, ty)
            .map_or(Ok(poison.clone()), |shape| Elements::splat(shape, poison).map(Self::from))
    }

    /// The value of the constant `attr` of type `ty` at `location`. What is no number, and has no
    /// [`AttrMeaning`], stays an attribute.
    ///
    /// # Errors
    /// The elements are more than the limit on memory, or their data is missing.
    pub fn from_attr(ctx: &Context, attr: Attr, ty: Type, location: Location) -> Result<Self> {
        Ok(match attr.kind(ctx) {
            AttrKind::Integer { value, .. } => value.clone().into(),
            AttrKind::Float(value) => (*value).into(),
            AttrKind::Array(parts) if ty.is::<ComplexType>(ctx) => {
                let part = |&part| Self::from_attr(ctx, part, Type::NONE, location);
                Self::Tuple(parts.iter().map(part).collect::<Result<_>>()?)
            }
            AttrKind::DenseElements { ty, bytes } => decode(ctx, *ty, bytes)?.into(),
            AttrKind::DenseResource { ty, resource } => {
                let missing = || {
                    Error::unsupported(format!(
                        "lacks the data of the resource '{}'",
                        resource.name(ctx)
                    ))
                };
                decode(ctx, *ty, &resource.blob(ctx).ok_or_else(missing)?.bytes)?.into()
            }
            AttrKind::SparseElements { .. } => {
                expand(ctx, attr.cast(ctx).expect("the kind is sparse"))?.into()
            }
            _ => match attr.vtable::<AttrMeaning>(ctx) {
                Some(meaning) => meaning.0(attr, ctx, ty, location)?,
                None => attr.into(),
            },
        })
    }

    /// The constant of type `ty` that stands for this value; none for poison and memrefs.
    pub fn to_attr(&self, ctx: &Context, ty: Type) -> Option<Attr> {
        match self {
            Self::Int(value) => (ty.is_int_or_index(ctx)
                && ty.storage_width(ctx) == Some(value.width()))
            .then(|| IntegerAttr::from_value(ctx, ty, value.clone()).into()),
            Self::Float(value) => (ty.float_kind(ctx) == Some(value.kind()))
                .then(|| FloatAttr::from_value(ctx, *value).into()),
            Self::Tuple(parts) => {
                let element = ty.cast::<ComplexType>(ctx)?.element_type(ctx);
                let parts: Option<Vec<Attr>> =
                    parts.iter().map(|part| part.to_attr(ctx, element)).collect();
                Some(Attr::array(ctx, &parts?))
            }
            Self::Elements(all) if static_shape(ctx, ty) == Some(all.shape()) => {
                let (layout, mut bytes) =
                    (ElementLayout::of(ctx, ty.element_or_self(ctx))?, Vec::new());
                match all.splat_value() {
                    Some(value) => layout.encode(value, &mut bytes)?,
                    None => {
                        all.values().ok()?.try_for_each(|value| layout.encode(value, &mut bytes))?
                    }
                }
                DenseElementsAttr::from_bytes(ctx, ty, bytes).ok().map(Into::into)
            }
            Self::Attr(attr) => Some(*attr),
            Self::Elements(_) | Self::Poison(_) | Self::MemRef(_) => None,
        }
    }
}

/// The shape of a vector, or of a tensor without dynamic sizes.
fn static_shape(ctx: &Context, ty: Type) -> Option<&[i64]> {
    let is_value = ty.is::<VectorType>(ctx) || ty.is::<RankedTensorType>(ctx);
    ty.shape(ctx).filter(|_| is_value && ty.has_static_shape(ctx))
}

fn shape_and_layout(ctx: &Context, ty: Type) -> Result<(&[i64], ElementLayout)> {
    let both = ty.shape(ctx).zip(ElementLayout::of(ctx, ty.element_or_self(ctx)));
    both.ok_or_else(|| {
        Error::unsupported(format!("cannot read the elements of '{}'", ty.display(ctx)))
    })
}

fn decode(ctx: &Context, ty: Type, bytes: &[u8]) -> Result<Elements> {
    let (shape, layout) = shape_and_layout(ctx, ty)?;
    if bytes.len() == layout.size() {
        return Elements::splat(shape, layout.decode(bytes));
    }
    ensure!(
        bytes.len() == limited_count(shape)? * layout.size(),
        "has {} bytes for '{}'",
        bytes.len(),
        ty.display(ctx)
    );
    Elements::new(
        shape,
        bytes.chunks(layout.size()).map(|element| layout.decode(element)).collect(),
    )
}

fn expand(ctx: &Context, sparse: SparseElementsAttr) -> Result<Elements> {
    let (shape, layout) = shape_and_layout(ctx, *sparse.ty(ctx))?;
    let values = sparse.values(ctx);
    let values = decode(ctx, *values.ty(ctx), values.bytes(ctx).unwrap_or_default())?;
    let mut all = Elements::splat(shape, layout.decode(&vec![0; layout.size()]))?;
    let mut indices = sparse.indices(ctx).values(ctx);
    for value in values.values()? {
        all.set(&indices.by_ref().take(shape.len()).collect::<Vec<_>>(), value.clone())?;
    }
    Ok(all)
}

impl ElementLayout {
    /// The element that `bytes` hold.
    pub(super) fn decode(self, bytes: &[u8]) -> Datum {
        let number = |bytes| match self.float {
            Some(kind) => FloatValue::from_le_bytes(kind, bytes).into(),
            None => IntValue::from_le_bytes(self.width, bytes).into(),
        };
        match self.is_complex {
            true => Datum::Tuple(bytes.chunks(self.scalar_size()).map(number).collect()),
            false => number(bytes),
        }
    }

    /// Adds the bytes of `element`; none if it is poison or has another layout.
    pub(super) fn encode(self, element: &Datum, bytes: &mut Vec<u8>) -> Option<()> {
        match element {
            Datum::Tuple(parts) if self.is_complex && parts.len() == 2 => {
                let layout = Self { is_complex: false, ..self };
                parts.iter().try_for_each(|part| layout.encode(part, bytes))
            }
            _ if self.is_complex => None,
            Datum::Int(value) => (self.float.is_none() && value.width() == self.width)
                .then(|| value.append_le_bytes(self.scalar_size(), bytes)),
            Datum::Float(value) => {
                (self.float == Some(value.kind())).then(|| value.append_le_bytes(bytes))
            }
            _ => None,
        }
    }
}
