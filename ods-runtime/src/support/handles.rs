//! Completes the generated handles of types, attributes and interfaces.

use crate::{Attr, AttrInfo, AttrView, DialectInfo, Type, TypeInfo, TypeView};

/// The generated handle of one of a dialect's types.
pub trait DialectType: TypeView + 'static {
    /// The definition.
    const INFO: &'static TypeInfo;

    /// Wraps a type that is known to be of this kind. [`Type::cast`] checks first.
    fn wrap(ty: Type) -> Self;
}

/// The generated handle of one of a dialect's attributes.
pub trait DialectAttr: AttrView + 'static {
    /// The definition.
    const INFO: &'static AttrInfo;

    /// Wraps an attribute that is known to be of this kind. [`Attr::cast`] checks first.
    fn wrap(attr: Attr) -> Self;
}

/// The generated struct of a dialect.
pub trait TypedDialect: Copy + 'static {
    /// The definition.
    const INFO: &'static DialectInfo;

    /// The struct, given its definition.
    fn wrap(info: &'static DialectInfo) -> Self;
}

/// Completes the struct of a dialect.
#[macro_export]
#[doc(hidden)]
macro_rules! dialect {
    ($name:ident) => {
        impl $crate::TypedDialect for $name {
            const INFO: &'static $crate::DialectInfo = $name::INFO;

            fn wrap(_: &'static $crate::DialectInfo) -> Self {
                Self
            }
        }
    };
}

/// Lets a struct whose first field is a `$handle` dereference and convert to that.
#[macro_export]
#[doc(hidden)]
macro_rules! wraps {
    ($name:ident, $handle:ident) => {
        impl ::core::ops::Deref for $name {
            type Target = $crate::$handle;

            #[inline]
            fn deref(&self) -> &$crate::$handle {
                &self.0
            }
        }

        impl ::core::convert::From<$name> for $crate::$handle {
            #[inline]
            fn from(view: $name) -> Self {
                view.0
            }
        }
    };
}

#[macro_export]
#[doc(hidden)]
macro_rules! defined {
    ($name:ident, $table:ident, $handle:ident, $info:ident, $kind:ident, $view:ident::$from:ident) => {
        $crate::wraps!($name, $handle);
        $crate::sub_element!($name, $handle);

        impl $name {
            /// The definition.
            pub const INFO: &'static $crate::$info = &$table;
        }

        impl $crate::$kind for $name {
            const INFO: &'static $crate::$info = &$table;

            #[inline]
            fn wrap(handle: $crate::$handle) -> Self {
                Self(handle)
            }
        }

        impl $crate::$view for $name {
            #[inline]
            fn $from(
                handle: $crate::$handle,
                ctx: &$crate::Context,
            ) -> ::core::option::Option<Self> {
                handle.is_instance_of(ctx, &$table).then_some(Self(handle))
            }
        }
    };
}

/// Completes a `struct Name(Type)`, given the `static` with its definition.
#[macro_export]
#[doc(hidden)]
macro_rules! dialect_type {
    ($name:ident, $table:ident) => {
        $crate::defined!($name, $table, Type, TypeInfo, DialectType, TypeView::from_type);
    };
}

/// Completes a `struct Name(Attr)`, given the `static` with its definition.
#[macro_export]
#[doc(hidden)]
macro_rules! dialect_attr {
    ($name:ident, $table:ident) => {
        $crate::defined!($name, $table, Attr, AttrInfo, DialectAttr, AttrView::from_attr);
    };
}

#[macro_export]
#[doc(hidden)]
macro_rules! interface_handle {
    ($name:ident, $vtable:ident, $handle:ident, $context:ident, $view:ident::$from:ident $(, $test:ident)?) => {
        $crate::wraps!($name, $handle);
        $crate::sub_element!($name, $handle);

        impl $name {
            #[doc(hidden)]
            #[inline]
            pub fn wrap(handle: $crate::$handle, vtable: &'static $vtable) -> Self {
                Self(handle, vtable)
            }
        }

        impl $crate::$view for $name {
            #[inline]
            fn $from(
                handle: $crate::$handle,
                context: &$crate::$context,
            ) -> ::core::option::Option<Self> {
                handle.vtable(context).map(|vtable| Self(handle, vtable))$(.filter(|found| found.$test(context)))?
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                // The table follows from the handle, so it is neither shown nor compared.
                let Self(handle, _table) = self;
                formatter.debug_tuple(stringify!($name)).field(handle).finish()
            }
        }

        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }

        impl ::core::cmp::Eq for $name {}

        impl ::core::hash::Hash for $name {
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                ::core::hash::Hash::hash(&self.0, state);
            }
        }
    };
}

/// Completes a `struct Name(Op, &'static Vtable)`.
#[macro_export]
#[doc(hidden)]
macro_rules! op_interface {
    ($name:ident, $vtable:ident $(, $test:ident)?) => {
        $crate::interface_handle!($name, $vtable, Op, Ir, OpView::from_op $(, $test)?);
    };
}

/// Completes a `struct Name(Type, &'static Vtable)`.
#[macro_export]
#[doc(hidden)]
macro_rules! type_interface {
    ($name:ident, $vtable:ident $(, $test:ident)?) => {
        $crate::interface_handle!($name, $vtable, Type, Context, TypeView::from_type $(, $test)?);
    };
}

/// Completes a `struct Name(Attr, &'static Vtable)`.
#[macro_export]
#[doc(hidden)]
macro_rules! attr_interface {
    ($name:ident, $vtable:ident $(, $test:ident)?) => {
        $crate::interface_handle!($name, $vtable, Attr, Context, AttrView::from_attr $(, $test)?);
    };
}

/// Completes a `struct Name(&'static DialectInfo, &'static Vtable)`.
#[macro_export]
#[doc(hidden)]
macro_rules! dialect_interface {
    ($name:ident, $vtable:ident $(, $test:ident)?) => {
        impl $name {
            #[doc(hidden)]
            pub fn wrap(dialect: &'static $crate::DialectInfo, vtable: &'static $vtable) -> Self {
                Self(dialect, vtable)
            }

            /// The registered dialect called `name`, if it implements the interface.
            pub fn of_dialect(name: &str, ir: &$crate::Ir) -> ::core::option::Option<Self> {
                let dialect = ir.dialect(name)?;
                ir.vtable(dialect).map(|vtable| Self(dialect, vtable))$(.filter(|found| found.$test(ir)))?
            }

            /// The dialect of `op`, if it is registered and implements the interface.
            pub fn of_op(op: $crate::Op, ir: &$crate::Ir) -> ::core::option::Option<Self> {
                Self::of_dialect(ir.dialect_of(op.name(ir))?.name, ir)
            }
        }

        impl ::core::ops::Deref for $name {
            type Target = $crate::DialectInfo;

            fn deref(&self) -> &$crate::DialectInfo {
                self.0
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let Self(dialect, _table) = self;
                formatter.debug_tuple(stringify!($name)).field(&dialect.name).finish()
            }
        }
    };
}
