//! The Rust types of parameters and of attributes' values.
//!
//! A type has three forms: *owned*, which a parser makes; *borrowed*, which constructors take and
//! getters give; and *stored*, which is owned and can be hashed.

use crate::rust::{Fragment, Path, Ty, code};

/// A generated type view, attribute view or enum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    /// Its path from the dialect being translated.
    pub path: Path,
    /// The name of its `TypeDef`, `AttrDef` or `EnumInfo` record.
    pub record: String,
    /// The place of that record, which is the same in every file that includes it.
    pub span: crate::source::Span,
}

/// A Rust type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum RustType {
    /// `bool`.
    Bool,
    /// `i8` to `i64`, or `u8` to `u64`.
    Int {
        /// Whether it is an `i` type.
        signed: bool,
        /// Its width.
        bits: u32,
    },
    /// `f32`.
    F32,
    /// `f64`.
    F64,
    /// `String`.
    String,
    /// `Type`.
    Type,
    /// `Attr`.
    Attr,
    /// A builtin view of a type, such as `rt::VectorType`, or a type interface's handle.
    TypeView(Path),
    /// A builtin view of an attribute, such as `rt::StringAttr`, or an attribute interface's handle.
    AttrView(Path),
    /// The view of a `TypeDef`.
    TypeDef(Item),
    /// The view of an `AttrDef`.
    AttrDef(Item),
    /// An enum or flag set.
    Enum(Item),
    /// `Vec<T>`.
    List(Box<RustType>),
    /// `Option<T>`.
    Option(Box<RustType>),
    /// Any other type, such as `rt::affine::AffineMap` or the user's own. It is `Clone`, `Eq`
    /// and `Hash`, and is borrowed as `&T` unless it is `copy`.
    Other {
        /// The type.
        ty: Ty,
        /// Whether it is passed by value.
        copy: bool,
    },
    /// Under `--import`, a C++ type that the table of names lacks: a `String` of its text in the IR.
    Text,
}

impl RustType {
    /// The narrowest integer type with at least `bits`, up to 64.
    pub(super) fn integer(signed: bool, bits: i64) -> Self {
        Self::Int { signed, bits: (bits.clamp(8, 64) as u32).next_power_of_two() }
    }

    /// Whether a getter returns a `Vec` of it, and not a slice.
    pub(super) fn is_returned_owned(&self) -> bool {
        matches!(self, Self::List(_)) && self.has_floats()
    }

    /// The owned form: `String`, `Vec<i64>`.
    pub fn owned(&self) -> Ty {
        self.spell(false)
    }

    /// The stored form: the owned one, with the bits of each float in its place.
    pub fn stored(&self) -> Ty {
        self.spell(true)
    }

    fn spell(&self, float_bits: bool) -> Ty {
        match self {
            Self::Bool => "bool".into(),
            Self::Int { signed, bits } => {
                format!("{}{bits}", if *signed { "i" } else { "u" }).as_str().into()
            }
            Self::F32 if float_bits => "u32".into(),
            Self::F64 if float_bits => "u64".into(),
            Self::F32 => "f32".into(),
            Self::F64 => "f64".into(),
            Self::String | Self::Text => "String".into(),
            Self::Type => "Type".into(),
            Self::Attr => "Attr".into(),
            Self::TypeView(path) | Self::AttrView(path) => path.clone().into(),
            Self::TypeDef(item) | Self::AttrDef(item) | Self::Enum(item) => {
                item.path.clone().into()
            }
            Self::Other { ty, .. } => ty.clone(),
            Self::List(element) => element.spell(float_bits).vec(),
            Self::Option(inner) => inner.spell(float_bits).option(),
        }
    }

    /// The path of the view, if it is a view of a type or an attribute.
    pub fn view(&self) -> Option<&Path> {
        match self {
            Self::TypeView(path) | Self::AttrView(path) => Some(path),
            Self::TypeDef(item) | Self::AttrDef(item) => Some(&item.path),
            _ => None,
        }
    }

    /// Whether the stored form is the borrowed one.
    pub fn is_stored_as_given(&self) -> bool {
        self.is_copy() && !self.has_floats()
    }

    /// Whether the borrowed form is the owned one.
    pub fn is_copy(&self) -> bool {
        match self {
            Self::String | Self::Text | Self::List(_) => false,
            Self::Other { copy, .. } => *copy,
            Self::Option(inner) => inner.is_copy(),
            _ => true,
        }
    }

    /// Whether it stands in for a C++ type that the table of names lacks.
    pub(super) fn holds_text(&self) -> bool {
        match self {
            Self::List(inner) | Self::Option(inner) => inner.holds_text(),
            other => *other == Self::Text,
        }
    }

    /// Whether the stored form holds the bits of floats.
    pub fn has_floats(&self) -> bool {
        match self {
            Self::F32 | Self::F64 => true,
            Self::List(inner) | Self::Option(inner) => inner.has_floats(),
            _ => false,
        }
    }

    /// The borrowed form: `&str`, `&[i64]`.
    pub fn borrowed(&self) -> Ty {
        match self {
            _ if self.is_copy() => self.owned(),
            Self::String | Self::Text => Ty::from("str").reference(),
            Self::List(element) => element.owned().slice(),
            Self::Option(inner) => inner.borrowed().option(),
            _ => self.owned().reference(),
        }
    }

    /// What a getter returns: the borrowed form, but the owned one where there are floats.
    pub fn returned(&self) -> Ty {
        if self.has_floats() { self.owned() } else { self.borrowed() }
    }

    /// Borrows the owned value in the variable or field `place`.
    pub fn borrow(&self, place: Fragment) -> Fragment {
        match self {
            _ if self.is_copy() => place,
            Self::Option(inner) if matches!(**inner, Self::Other { .. }) => {
                code!("$place.as_ref()", place)
            }
            Self::Option(_) => code!("$place.as_deref()", place),
            _ => code!("&$place", place),
        }
    }

    /// Makes the stored form of the borrowed `value`.
    pub fn store(&self, value: Fragment) -> Fragment {
        match self {
            Self::F32 | Self::F64 => code!("$value.to_bits()", value),
            Self::List(element) if element.has_floats() => {
                let stored = element.store(code!("element"));
                code!("$value.iter().map(|element| $stored).collect::<Vec<_>>()", value, stored)
            }
            Self::Option(inner) if inner.has_floats() => {
                let stored = inner.store(code!("inner"));
                code!("$value.map(|inner| $stored)", value, stored)
            }
            _ if self.is_copy() => value,
            Self::Option(_) => code!("$value.map(ToOwned::to_owned)", value),
            _ => code!("$value.to_owned()", value),
        }
    }

    /// Makes the returned form of the stored value in the variable or field `place`.
    pub fn load(&self, place: Fragment) -> Fragment {
        match self {
            Self::F32 | Self::F64 => {
                let float = self.owned();
                code!("$float::from_bits($place)", float, place)
            }
            Self::List(inner) | Self::Option(inner) if inner.has_floats() => {
                let (float, element) = (inner.owned(), inner.load(code!("element")));
                let load = match **inner {
                    Self::F32 | Self::F64 => code!("$float::from_bits", float),
                    _ => code!("|element| $element", element),
                };
                match self {
                    Self::List(_) => {
                        code!("$place.iter().cloned().map($load).collect::<Vec<_>>()", place, load)
                    }
                    _ if inner.is_copy() => code!("$place.map($load)", place, load),
                    _ => code!("$place.as_ref().map($load)", place, load),
                }
            }
            _ => self.borrow(place),
        }
    }
}
