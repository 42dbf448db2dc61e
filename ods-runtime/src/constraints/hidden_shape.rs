//! Imported types that are shaped in C++, where no definition says how.

use crate::{Context, RankedTensorType, ShapedType, Type};

/// Marks an imported type that is shaped in C++. Until it has
/// [`ShapedTypeMethods`](crate::ShapedTypeMethods), it passes checks of shapes and elements.
pub struct HiddenShape;

/// `ty`, unless it has a [`HiddenShape`].
pub fn unless_shape_is_hidden(ty: Type, ctx: &Context) -> Option<Type> {
    let is_hidden = ty.vtable::<HiddenShape>(ctx).is_some() && ty.element_type(ctx).is_none();
    (!is_hidden).then_some(ty)
}

/// The type by which the elements of a constant of type `ty` are laid out: `ty` itself or, if its
/// shape is hidden, the tensor whose body its own body starts with.
pub(crate) fn shape_of_elements(ty: Type, ctx: &Context) -> Option<ShapedType> {
    ty.cast(ctx).or_else(|| {
        ty.vtable::<HiddenShape>(ctx)?;
        let (sizes, element) = super::read_body(ty, ctx, crate::stock::parse_shape)?;
        RankedTensorType::new(ctx, &sizes, element).cast(ctx)
    })
}
