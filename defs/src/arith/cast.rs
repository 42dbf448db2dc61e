//! Which types each cast op converts between. The constraints have settled the kinds already.

use ods_runtime::{TensorType, prelude::*, shape};

/// Whether the first of `from` and the first of `to` agree in shape, and `rule` accepts their elements.
pub(super) fn is_allowed(
    context: &Context,
    from: &[Type],
    to: &[Type],
    rule: fn(Type, Type, &Context) -> bool,
) -> bool {
    let ([from, ..], [to]) = (from, to) else {
        return false;
    };
    let same_shape = if from.is::<TensorType>(context) {
        from.shape(context) == to.shape(context)
    } else {
        shape::compatible_types(context, *from, *to)
    };
    same_shape && rule(from.element_or_self(context), to.element_or_self(context), context)
}

pub(super) fn any(_: Type, _: Type, _: &Context) -> bool {
    true
}

pub(super) fn widens(from: Type, to: Type, context: &Context) -> bool {
    from.bit_width(context) < to.bit_width(context)
}

pub(super) fn narrows(from: Type, to: Type, context: &Context) -> bool {
    widens(to, from, context)
}

pub(super) fn keeps_width(from: Type, to: Type, context: &Context) -> bool {
    from.bit_width(context) == to.bit_width(context)
}

pub(super) fn has_one_index(from: Type, to: Type, _: &Context) -> bool {
    (from == Type::INDEX) != (to == Type::INDEX)
}
