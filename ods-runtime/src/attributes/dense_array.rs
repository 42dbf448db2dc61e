//! Dense arrays: flat lists of numbers of one type.
//!
//! An element type that Rust has too is always stored as a slice of that type, so getters can lend it.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use crate::types::owned;
use crate::view::{attr_view, getters};
use crate::{Attr, AttrKind, Context, Type};

/// A Rust type whose values are elements of dense arrays.
trait Native: Copy {
    type Bytes: Eq + Hash + IntoIterator<Item = u8>;

    fn to_bytes(self) -> Self::Bytes;
    fn from_bytes(bytes: &[u8]) -> Self;
}

impl Native for bool {
    type Bytes = [u8; 1];

    fn to_bytes(self) -> [u8; 1] {
        [self.into()]
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        bytes[0] != 0
    }
}

macro_rules! native_numbers {
    ($($native:ty),*) => {$(
        impl Native for $native {
            type Bytes = [u8; size_of::<$native>()];

            fn to_bytes(self) -> Self::Bytes {
                self.to_le_bytes()
            }

            fn from_bytes(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().expect("the bytes of one element"))
            }
        }
    )*};
}

native_numbers!(i8, i16, i32, i64, f32, f64);

fn encoded<T: Native>(values: &[T]) -> impl Iterator<Item = T::Bytes> {
    values.iter().map(|value| value.to_bytes())
}

fn decoded<T: Native>(bytes: &[u8]) -> Cow<'static, [T]> {
    bytes.chunks_exact(size_of::<T>()).map(T::from_bytes).collect()
}

macro_rules! dense_arrays {
    ($($variant:ident($native:ty) = $ty:ident, $view:ident;)*) => {
        /// The elements of a dense array. Floats compare by their bits.
        #[derive(Debug)]
        pub enum DenseArray<'a> {
            $(#[doc = concat!("Elements that Rust knows as `", stringify!($native), "`.")]
            $variant(Cow<'a, [$native]>),)*
            /// Elements of any other integer or float type, each in whole little-endian bytes.
            Other(Type, Cow<'a, [u8]>),
        }

        impl<'a> DenseArray<'a> {
            fn from_bytes(element: Type, bytes: &'a [u8]) -> Self {
                match element {
                    $(Type::$ty => Self::$variant(decoded(bytes)),)*
                    _ => Self::Other(element, bytes.into()),
                }
            }

            pub(super) fn into_owned(self) -> DenseArray<'static> {
                match self {
                    $(Self::$variant(values) => DenseArray::$variant(owned(values)),)*
                    Self::Other(element, bytes) => DenseArray::Other(element, owned(bytes)),
                }
            }

            fn element_type(&self) -> Type {
                match self {
                    $(Self::$variant(_) => Type::$ty,)*
                    Self::Other(element, _) => *element,
                }
            }

            fn bytes(&self) -> Cow<'_, [u8]> {
                match self {
                    $(Self::$variant(values) => encoded(values).flatten().collect(),)*
                    Self::Other(_, bytes) => bytes[..].into(),
                }
            }
        }

        impl PartialEq for DenseArray<'_> {
            fn eq(&self, other: &Self) -> bool {
                match (self, other) {
                    $((Self::$variant(a), Self::$variant(b)) => encoded(a).eq(encoded(b)),)*
                    _ => self.element_type() == other.element_type() && self.bytes() == other.bytes(),
                }
            }
        }

        impl Hash for DenseArray<'_> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.element_type().hash(state);
                match self {
                    $(Self::$variant(values) => encoded(values).for_each(|bytes| bytes.hash(state)),)*
                    Self::Other(_, bytes) => bytes.hash(state),
                }
            }
        }

        $(
            attr_view! {
                #[doc = concat!("A dense array of `", stringify!($native), "`.")]
                $view: AttrKind::DenseArray(DenseArray::$variant(_))
            }

            impl $view {
                /// The array of `values`.
                pub fn new(ctx: &Context, values: &[$native]) -> Self {
                    Self(Attr::intern(ctx, AttrKind::DenseArray(DenseArray::$variant(values.into()))))
                }

                getters! {
                    /// The elements.
                    value -> &[$native] { AttrKind::DenseArray(DenseArray::$variant(values)) => values }
                }
            }
        )*
    };
}

dense_arrays! {
    Bool(bool) = I1, DenseBoolArrayAttr;
    I8(i8) = I8, DenseI8ArrayAttr;
    I16(i16) = I16, DenseI16ArrayAttr;
    I32(i32) = I32, DenseI32ArrayAttr;
    I64(i64) = I64, DenseI64ArrayAttr;
    F32(f32) = F32, DenseF32ArrayAttr;
    F64(f64) = F64, DenseF64ArrayAttr;
}

impl Eq for DenseArray<'_> {}

attr_view! {
    /// A dense array of any element type.
    DenseArrayAttr: AttrKind::DenseArray(_)
}

impl DenseArrayAttr {
    /// The array whose elements of type `element` are each given in whole little-endian bytes.
    pub fn from_bytes(ctx: &Context, element: Type, bytes: &[u8]) -> Self {
        Self(Attr::intern(ctx, AttrKind::DenseArray(DenseArray::from_bytes(element, bytes))))
    }

    getters! {
        /// The type of the elements.
        element_type -> Type { AttrKind::DenseArray(array) => array.element_type() }
        /// The elements, each in whole little-endian bytes.
        bytes -> Cow<'_, [u8]> { AttrKind::DenseArray(array) => array.bytes() }
    }

    /// The number of elements.
    pub fn len(self, ctx: &Context) -> usize {
        super::ElementLayout::of(ctx, self.element_type(ctx))
            .map_or(0, |layout| self.bytes(ctx).len() / layout.size())
    }
}
