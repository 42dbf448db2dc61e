//! Dense elements: the constant values of vectors and tensors.
//!
//! Elements that are all equal are stored once, as a splat, however many the shape asks for.

use std::borrow::Cow;

use super::ElementLayout;
use super::scalar::plain_value;
use crate::view::{attr_view, getters};
use crate::{
    Attr, AttrKind, Context, FloatValue, IntValue, RankedTensorType, Result, ShapedType, Type,
    VectorType, bail, ensure,
};

attr_view! {
    /// Dense, sparse or resource elements.
    ElementsAttr: AttrKind::DenseElements { .. } | AttrKind::DenseStrings { .. } | AttrKind::DenseResource { .. } | AttrKind::SparseElements { .. }
}

attr_view! {
    /// Dense elements of any type.
    ///
    /// ```
    /// use ods_runtime::{Context, DenseIntElementsAttr, Type};
    ///
    /// let ctx = Context::new();
    /// let sizes = DenseIntElementsAttr::vector(&ctx, Type::I32, &[4, 4]);
    /// assert_eq!(sizes.display(&ctx), "dense<4> : vector<2xi32>");
    /// assert_eq!(sizes.values(&ctx).collect::<Vec<_>>(), [4, 4]);
    /// ```
    DenseElementsAttr: AttrKind::DenseElements { .. } | AttrKind::DenseStrings { .. }
}

attr_view! {
    /// Dense elements of an integer type or `index`.
    DenseIntElementsAttr if |attr, ctx| number_type(attr, ctx).is_some_and(|ty| ty.is_int_or_index(ctx))
}

attr_view! {
    /// Dense elements of a float type.
    DenseFPElementsAttr if |attr, ctx| number_type(attr, ctx).is_some_and(|ty| ty.is_float(ctx))
}

attr_view! {
    /// Dense elements that are strings.
    DenseStringElementsAttr: AttrKind::DenseStrings { .. }
}

/// The type of the elements, if they are dense numbers.
fn number_type(attr: Attr, ctx: &Context) -> Option<Type> {
    matches!(attr.kind(ctx), AttrKind::DenseElements { .. })
        .then(|| DenseElementsAttr(attr).element_type(ctx))
}

/// Gives a view of elements the getters that they all have.
macro_rules! elements_getters {
    ($($view:ident),*) => {$(
        impl $view {
            /// The shaped type; for one whose shape only C++ knows, the tensor that its text shows.
            pub fn ty(self, ctx: &Context) -> ShapedType {
                let ty = self.0.ty(ctx).expect("elements have a type");
                $crate::constraints::shape_of_elements(ty, ctx).unwrap_or(ShapedType(ty))
            }

            /// The type of the elements.
            pub fn element_type(self, ctx: &Context) -> Type {
                self.ty(ctx).element_type(ctx)
            }

            /// The number of elements that the shape asks for.
            pub fn len(self, ctx: &Context) -> usize {
                self.ty(ctx).element_count(ctx).and_then(|count| count.try_into().ok()).unwrap_or(0)
            }
        }
    )*};
}
pub(super) use elements_getters;

elements_getters!(
    ElementsAttr,
    DenseElementsAttr,
    DenseIntElementsAttr,
    DenseFPElementsAttr,
    DenseStringElementsAttr
);

impl ElementsAttr {
    /// The same data with the type `ty`, which must have the same shape and elements.
    pub(crate) fn retyped(self, ctx: &Context, ty: Type) -> Attr {
        let kind = match self.kind(ctx) {
            _ if self.0.ty(ctx) == Some(ty) => return self.0,
            AttrKind::DenseElements { bytes, .. } => {
                AttrKind::DenseElements { ty, bytes: bytes[..].into() }
            }
            AttrKind::DenseStrings { strings, .. } => {
                AttrKind::DenseStrings { ty, strings: strings[..].into() }
            }
            &AttrKind::DenseResource { resource, .. } => AttrKind::DenseResource { ty, resource },
            &AttrKind::SparseElements { indices, values, .. } => {
                AttrKind::SparseElements { ty, indices, values }
            }
            _ => unreachable!("a view wraps a handle of its own kind"),
        };
        Attr::intern(ctx, kind)
    }
}

impl DenseElementsAttr {
    /// The elements of `ty` in row-major order, or one value for all of them.
    ///
    /// A value is an integer or float of the element type, an array of two for a complex one, and a
    /// string for any other.
    ///
    /// # Errors
    /// The shape is not static, or the values do not fit the type.
    pub fn new(ctx: &Context, ty: Type, values: &[Attr]) -> Result<Self> {
        let Some(layout) = ElementLayout::of(ctx, ty.element_or_self(ctx)) else {
            ensure!(
                values.iter().all(|value| value.as_str(ctx).is_some()),
                "expected strings as the elements of '{}'",
                ty.display(ctx)
            );
            let strings = compacted(ctx, ty, values.into(), 1)?;
            return Ok(Self(Attr::intern(ctx, AttrKind::DenseStrings { ty, strings })));
        };
        let mut bytes = Vec::new();
        values.iter().try_for_each(|&value| layout.append(ctx, value, &mut bytes))?;
        Self::from_bytes(ctx, ty, bytes)
    }

    /// The elements of `ty` that all equal `value`.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn splat(ctx: &Context, ty: Type, value: Attr) -> Result<Self> {
        Self::new(ctx, ty, &[value])
    }

    /// The elements of `ty`, or one for all of them, with each number in whole little-endian bytes.
    ///
    /// # Errors
    /// The elements are no numbers, the shape is not static, or the bytes are too few or too many.
    pub fn from_bytes<'a>(
        ctx: &Context,
        ty: Type,
        bytes: impl Into<Cow<'a, [u8]>>,
    ) -> Result<Self> {
        let Some(layout) = ElementLayout::of(ctx, ty.element_or_self(ctx)) else {
            bail!(
                "expected floating-point, integer, or complex element type, got '{}'",
                ty.display(ctx)
            );
        };
        let bytes = compacted(ctx, ty, bytes.into(), layout.size())?;
        Ok(Self(Attr::intern(ctx, AttrKind::DenseElements { ty, bytes })))
    }

    /// The stored bytes, as [`from_bytes`](Self::from_bytes) takes them; none for strings.
    pub fn bytes(self, ctx: &Context) -> Option<&[u8]> {
        if let AttrKind::DenseElements { bytes, .. } = self.kind(ctx) { Some(bytes) } else { None }
    }

    /// Whether one value stands for all elements.
    pub fn is_splat(self, ctx: &Context) -> bool {
        match self.kind(ctx) {
            AttrKind::DenseStrings { strings, .. } => strings.len() == 1,
            _ => self.bytes(ctx).map(<[u8]>::len) == Some(self.layout(ctx).size()),
        }
    }

    /// The one value of a splat.
    pub fn splat_value(self, ctx: &Context) -> Option<Attr> {
        self.is_splat(ctx).then(|| self.stored(ctx, 0))
    }

    /// The element at a position in row-major order.
    pub fn get(self, ctx: &Context, position: usize) -> Option<Attr> {
        (position < self.len(ctx))
            .then(|| self.splat_value(ctx).unwrap_or_else(|| self.stored(ctx, position)))
    }

    /// Every element in row-major order, in the form that [`new`](Self::new) takes.
    pub fn values(self, ctx: &Context) -> impl ExactSizeIterator<Item = Attr> {
        let splat = self.splat_value(ctx);
        (0..self.len(ctx)).map(move |position| splat.unwrap_or_else(|| self.stored(ctx, position)))
    }

    /// The same data as elements of another type, whose elements have the same size.
    ///
    /// # Errors
    /// The type asks for another number of elements, and this is no splat.
    pub fn reshape(self, ctx: &Context, ty: Type) -> Result<Self> {
        match self.kind(ctx) {
            AttrKind::DenseStrings { strings, .. } => Self::new(ctx, ty, strings),
            _ => Self::from_bytes(ctx, ty, self.bytes(ctx).unwrap_or_default()),
        }
    }

    fn layout(self, ctx: &Context) -> ElementLayout {
        ElementLayout::of(ctx, self.element_type(ctx))
            .expect("elements that are no strings are numbers")
    }

    fn stored(self, ctx: &Context, index: usize) -> Attr {
        if let AttrKind::DenseStrings { strings, .. } = self.kind(ctx) {
            return strings[index];
        }
        let layout = self.layout(ctx);
        layout.attr(
            ctx,
            &self.bytes(ctx).unwrap_or_default()[index * layout.size()..][..layout.size()],
        )
    }

    /// The bytes of each element in turn.
    fn chunks(self, ctx: &Context) -> impl ExactSizeIterator<Item = &[u8]> {
        let (bytes, size) = (self.bytes(ctx).unwrap_or_default(), self.layout(ctx).size());
        let step = if self.is_splat(ctx) { 0 } else { size };
        (0..self.len(ctx)).map(move |position| &bytes[position * step..][..size])
    }
}

/// Checks that `data` holds one or all elements of `ty`, `size` entries each, and keeps one if all are equal.
fn compacted<'a, T: Clone + PartialEq>(
    ctx: &Context,
    ty: Type,
    data: Cow<'a, [T]>,
    size: usize,
) -> Result<Cow<'a, [T]>> {
    ensure!(ty.has_static_shape(ctx), "elements literal type must have static shape");
    let Some(count) = ty.element_count(ctx) else {
        bail!("'{}' has too many elements", ty.display(ctx))
    };
    let expected = usize::try_from(count).ok().and_then(|count| count.checked_mul(size));
    ensure!(
        data.len() == size || Some(data.len()) == expected,
        "expected 1 or {count} elements for '{}', but got {}",
        ty.display(ctx),
        data.len() / size
    );
    let repeats = data.len() > size && data[size..] == data[..data.len() - size];
    Ok(if repeats { data[..size].to_vec().into() } else { data })
}

impl DenseIntElementsAttr {
    /// The elements of `ty`, or one value for all of them, each truncated to the element type.
    ///
    /// # Errors
    /// The elements are no integers, the shape is not static, or the values are too few or too many.
    pub fn new(ctx: &Context, ty: Type, values: &[i64]) -> Result<Self> {
        let element = ty.element_or_self(ctx);
        let Some(layout) = ElementLayout::of(ctx, element).filter(|_| element.is_int_or_index(ctx))
        else {
            bail!("expected integer elements, but got '{}'", ty.display(ctx));
        };
        let mut bytes = Vec::new();
        values.iter().for_each(|&value| {
            IntValue::new(layout.width, value).append_le_bytes(layout.size(), &mut bytes)
        });
        Ok(Self(DenseElementsAttr::from_bytes(ctx, ty, bytes)?.0))
    }

    /// `values` as a one-dimensional vector.
    ///
    /// # Panics
    /// `element` is neither an integer type nor `index`.
    pub fn vector(ctx: &Context, element: Type, values: &[i64]) -> Self {
        Self::new(ctx, *VectorType::new(ctx, &[values.len() as i64], element), values)
            .expect("the elements are integers")
    }

    /// `values` as a one-dimensional tensor.
    ///
    /// # Panics
    /// `element` is neither an integer type nor `index`.
    pub fn tensor(ctx: &Context, element: Type, values: &[i64]) -> Self {
        Self::new(ctx, *RankedTensorType::new(ctx, &[values.len() as i64], element), values)
            .expect("the elements are integers")
    }

    /// The same attribute as dense elements of any type.
    pub fn dense(self) -> DenseElementsAttr {
        DenseElementsAttr(self.0)
    }

    /// The bits of every element, in row-major order.
    pub fn int_values(self, ctx: &Context) -> impl ExactSizeIterator<Item = IntValue> {
        let width = self.dense().layout(ctx).width;
        self.dense().chunks(ctx).map(move |bytes| IntValue::from_le_bytes(width, bytes))
    }

    /// Every element in row-major order, as [`IntegerAttr::value`](crate::IntegerAttr::value) gives it.
    pub fn values(self, ctx: &Context) -> impl ExactSizeIterator<Item = i64> {
        let element = self.element_type(ctx);
        self.int_values(ctx)
            .map(move |value| plain_value(ctx, element, &value).unwrap_or_else(|| value.low_bits()))
    }
}

impl DenseFPElementsAttr {
    /// The elements of `ty`, or one value for all of them, each rounded to the element type.
    ///
    /// # Errors
    /// The elements are no floats, the shape is not static, or the values are too few or too many.
    pub fn new(ctx: &Context, ty: Type, values: &[f64]) -> Result<Self> {
        let Some(kind) = ty.element_or_self(ctx).float_kind(ctx) else {
            bail!("expected float elements, but got '{}'", ty.display(ctx));
        };
        let mut bytes = Vec::new();
        values.iter().for_each(|&value| FloatValue::new(kind, value).append_le_bytes(&mut bytes));
        Ok(Self(DenseElementsAttr::from_bytes(ctx, ty, bytes)?.0))
    }

    /// The same attribute as dense elements of any type.
    pub fn dense(self) -> DenseElementsAttr {
        DenseElementsAttr(self.0)
    }

    /// The exact value of every element, in row-major order.
    pub fn float_values(self, ctx: &Context) -> impl ExactSizeIterator<Item = FloatValue> {
        let kind = self.dense().layout(ctx).float.expect("the elements are floats");
        self.dense().chunks(ctx).map(move |bytes| FloatValue::from_le_bytes(kind, bytes))
    }

    /// The nearest `f64` to every element, in row-major order.
    pub fn values(self, ctx: &Context) -> impl ExactSizeIterator<Item = f64> {
        self.float_values(ctx).map(FloatValue::to_f64)
    }
}

impl DenseStringElementsAttr {
    getters! {
        /// A string attribute for each element; a single one for a splat.
        strings -> &[Attr] { AttrKind::DenseStrings { strings, .. } => strings }
    }
}
