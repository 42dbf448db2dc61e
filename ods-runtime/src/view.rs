//! Macros that declare the views of builtin types and attributes.
//!
//! A view wraps a handle that has passed the view's test, so its getters cannot fail.

/// Declares a newtype of `Type` or `Attr` that dereferences and converts to it.
macro_rules! wrapper {
    ($(#[$doc:meta])* $name:ident($handle:ident)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub(crate) $crate::$handle);

        $crate::wraps!($name, $handle);
    };
}

/// Declares a view of the types that match a pattern of `TypeKind`, or that pass a test.
macro_rules! type_view {
    ($(#[$doc:meta])* $name:ident if |$ty:ident, $ctx:ident| $test:expr) => {
        $crate::view::wrapper!($(#[$doc])* $name(Type));
        $crate::sub_element!($name, Type);

        impl $crate::TypeView for $name {
            fn from_type($ty: $crate::Type, $ctx: &$crate::Context) -> Option<Self> {
                $test.then_some(Self($ty))
            }
        }
    };
    ($(#[$doc:meta])* $name:ident: $kind:pat) => {
        $crate::view::type_view!($(#[$doc])* $name if |ty, ctx| matches!(ty.kind(ctx), $kind));
    };
}

/// Declares a view of the attributes that match a pattern of `AttrKind`, or that pass a test.
macro_rules! attr_view {
    ($(#[$doc:meta])* $name:ident if |$attr:ident, $ctx:ident| $test:expr) => {
        $crate::view::wrapper!($(#[$doc])* $name(Attr));
        $crate::sub_element!($name, Attr);

        impl $crate::AttrView for $name {
            fn from_attr($attr: $crate::Attr, $ctx: &$crate::Context) -> Option<Self> {
                $test.then_some(Self($attr))
            }
        }
    };
    ($(#[$doc:meta])* $name:ident: $kind:pat) => {
        $crate::view::attr_view!($(#[$doc])* $name if |attr, ctx| matches!(attr.kind(ctx), $kind));
    };
}

/// Declares getters that each read from the kind of a view.
macro_rules! getters {
    ($($(#[$doc:meta])* $name:ident -> $result:ty { $kind:pat => $value:expr })*) => {$(
        $(#[$doc])*
        pub fn $name(self, ctx: &$crate::Context) -> $result {
            match self.0.kind(ctx) {
                $kind => $value,
                _ => unreachable!("a view wraps a handle of its own kind"),
            }
        }
    )*};
}

pub(crate) use {attr_view, getters, type_view, wrapper};
