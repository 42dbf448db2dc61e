//! Completes the generated handles of ops.
//!
//! An added op adds an `impl` to each of these traits, and the compiler then checks again every
//! function that has selected one. So nothing is derived, and the methods only call plain functions.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::Op;

/// Completes a `struct Name(Op)`, given the `static` with its definition.
#[macro_export]
#[doc(hidden)]
macro_rules! typed_op {
    ($name:ident, $info:path) => {
        impl $crate::TypedOp for $name {
            const INFO: &'static $crate::OpInfo = &$info;

            #[inline]
            fn wrap(op: $crate::Op) -> Self {
                Self(op)
            }
        }

        impl $crate::support::typed_op::Reaches<$name> for $crate::Op {}

        impl ::core::ops::Deref for $name {
            type Target = $crate::Op;

            #[inline]
            fn deref(&self) -> &$crate::Op {
                &self.0
            }
        }

        impl ::core::clone::Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                Self(self.0)
            }
        }

        impl ::core::marker::Copy for $name {}

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::support::typed_op::show(stringify!($name), self.0, formatter)
            }
        }

        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                $crate::support::typed_op::are_same(self.0, other.0)
            }
        }

        impl ::core::cmp::Eq for $name {}

        impl ::core::hash::Hash for $name {
            #[inline]
            fn hash<H: ::core::hash::Hasher>(&self, state: &mut H) {
                $crate::support::typed_op::hash(self.0, state);
            }
        }
    };
}

/// Makes `T` count as public in a binary too, so that the ops and methods which a program does not
/// use are no dead code.
pub trait Reaches<T> {}

/// `Debug` for the handle `name`.
pub fn show(name: &str, op: Op, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    formatter.debug_tuple(name).field(&op).finish()
}

/// `PartialEq` for a handle.
#[inline]
pub fn are_same(op: Op, other: Op) -> bool {
    op == other
}

/// `Hash` for a handle.
#[inline]
pub fn hash<H: Hasher>(op: Op, state: &mut H) {
    op.hash(state);
}
