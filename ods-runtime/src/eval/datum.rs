//! The value of an SSA value in one run of a program.

use std::fmt;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Dims, Elements, MemRef};
use crate::{Attr, Error, FloatValue, IndexType, IntValue, Location, Result};

/// The values of an op's results.
pub type Data = SmallVec<[Datum; 2]>;

/// The values of an op's results, or else undefined behaviour or [`Error::unsupported`].
pub type Evaluated = Result<Data>;

/// What an SSA value holds when the program runs. It is cheap to clone, whatever its size.
#[derive(Clone, Debug)]
// With a tag of one byte, copies would be of unaligned pieces, which stall the processor.
#[repr(u64)]
pub enum Datum {
    /// An integer or an index.
    Int(IntValue),
    /// A float.
    Float(FloatValue),
    /// No value: it taints what is computed from it, and to depend on it is undefined behaviour.
    /// Memory holds it until it is written. The location is where it arose.
    Poison(Location),
    /// The parts of a complex number, of a tuple, or of a value of a dialect's type.
    Tuple(Rc<[Datum]>),
    /// A vector or a tensor.
    Elements(Elements),
    /// A view of a buffer.
    MemRef(Rc<MemRef>),
    /// Any other constant, such as the name of a function. An op may also give a number this way.
    Attr(Attr),
}

impl Datum {
    /// An `index`.
    #[inline]
    pub fn index(value: i64) -> Self {
        Self::Int(IntValue::new(IndexType::STORAGE_WIDTH, value))
    }

    /// The integer.
    ///
    /// # Errors
    /// This is poison or something else. The same holds for the other `as_` methods.
    #[inline]
    pub fn as_int(&self) -> Result<&IntValue> {
        if let Self::Int(value) = self { Ok(value) } else { Err(self.is_not("an integer")) }
    }

    /// The low 64 bits of the integer, read as signed.
    #[inline]
    pub fn as_index(&self) -> Result<i64> {
        self.as_int().map(|value| value.to_i64().unwrap_or_else(|| value.low_bits()))
    }

    /// [`as_index`](Self::as_index) of each of `data`.
    #[inline]
    pub fn as_indices(data: &[Self]) -> Result<Dims> {
        let mut indices = Dims::new();
        for datum in data {
            indices.push(datum.as_index()?);
        }
        Ok(indices)
    }

    /// Whether the integer is not zero.
    #[inline]
    pub fn as_bool(&self) -> Result<bool> {
        self.as_int().map(|value| !value.is_zero())
    }

    /// The float.
    #[inline]
    pub fn as_float(&self) -> Result<FloatValue> {
        if let Self::Float(value) = self { Ok(*value) } else { Err(self.is_not("a float")) }
    }

    /// The parts.
    pub fn as_tuple(&self) -> Result<&[Datum]> {
        if let Self::Tuple(parts) = self { Ok(parts) } else { Err(self.is_not("a tuple")) }
    }

    /// The parts, or else this value alone.
    pub fn parts(&self) -> &[Datum] {
        if let Self::Tuple(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// The vector or tensor.
    #[inline]
    pub fn as_elements(&self) -> Result<&Elements> {
        if let Self::Elements(all) = self {
            Ok(all)
        } else {
            Err(self.is_not("a vector or tensor"))
        }
    }

    /// The view of a buffer.
    #[inline]
    pub fn as_memref(&self) -> Result<&MemRef> {
        if let Self::MemRef(view) = self { Ok(view) } else { Err(self.is_not("a memref")) }
    }

    /// The constant that is no number.
    pub fn as_attr(&self) -> Result<Attr> {
        if let Self::Attr(attr) = self { Ok(*attr) } else { Err(self.is_not("an attribute")) }
    }

    /// The sizes of the vector, tensor or memref.
    pub fn shape(&self) -> Result<&[i64]> {
        match self {
            Self::MemRef(view) => Ok(&view.sizes),
            _ => self.as_elements().map(Elements::shape),
        }
    }

    /// The element at `indices` of the vector, tensor or memref.
    #[inline]
    pub fn read(&self, indices: &[i64]) -> Result<Datum> {
        match self {
            Self::MemRef(view) => view.load(indices),
            _ => self.as_elements()?.get(indices).cloned(),
        }
    }

    /// Sets the element at `indices`: of this vector or tensor, or in the memref's buffer.
    #[inline]
    pub fn write(&mut self, indices: &[i64], value: Datum) -> Result {
        match self {
            Self::MemRef(view) => view.store(indices, value),
            Self::Elements(all) => all.set(indices, value),
            _ => Err(self.is_not("a vector, tensor or memref")),
        }
    }

    /// Checks that this is not poison as a whole.
    pub fn check_defined(&self) -> Result {
        if self.is_poison() { Err(self.is_not("a value")) } else { Ok(()) }
    }

    /// Whether this is poison as a whole.
    #[inline]
    pub fn is_poison(&self) -> bool {
        matches!(self, Self::Poison(_))
    }

    /// Whether a rewrite may give this where the old code gave `old`: poison may become anything,
    /// a NaN any other, and memrefs count by their contents.
    pub fn refines(&self, old: &Self) -> bool {
        match (self, old) {
            (_, Self::Poison(_)) => true,
            (Self::Int(new), Self::Int(old)) => new == old,
            (Self::Float(new), Self::Float(old)) => new == old || new.is_nan() && old.is_nan(),
            (Self::Attr(new), Self::Attr(old)) => new == old,
            (Self::Tuple(new), Self::Tuple(old)) => {
                new.len() == old.len() && new.iter().zip(&**old).all(|(new, old)| new.refines(old))
            }
            (Self::Elements(new), Self::Elements(old)) => new.refines(old),
            (Self::MemRef(new), Self::MemRef(old)) => match (new.contents(), old.contents()) {
                (Ok(new), Ok(old)) => new.refines(&old),
                (_, old) => old.is_err(),
            },
            _ => false,
        }
    }

    /// Becomes a clone of `source`. Writing a number over a number, field by field, is what keeps
    /// the interpreter's loop from waiting for its own stores.
    #[inline(always)]
    pub(crate) fn overwrite(&mut self, source: &Self) {
        match (self, source) {
            (Self::Int(old), Self::Int(new)) => old.clone_from(new),
            (Self::Float(old), Self::Float(new)) => *old = *new,
            (old, new) => old.replace_with_clone(new),
        }
    }

    #[inline(never)]
    fn replace_with_clone(&mut self, source: &Self) {
        *self = source.clone();
    }

    #[cold]
    pub(super) fn is_not(&self, wanted: &str) -> Error {
        match *self {
            Self::Poison(origin) => Error::new("depends on poison or on unwritten memory")
                .note(origin, "that comes from here"),
            _ => Error::unsupported(format!("cannot use {self} as {wanted}")),
        }
    }
}

macro_rules! conversions {
    ($($ty:ty => |$value:ident| $datum:expr;)*) => {$(
        impl From<$ty> for Datum {
            #[inline]
            fn from($value: $ty) -> Self {
                $datum
            }
        }
    )*};
}

conversions! {
    IntValue => |value| Self::Int(value);
    bool => |value| Self::Int(value.into());
    FloatValue => |value| Self::Float(value);
    Elements => |value| Self::Elements(value);
    MemRef => |value| Self::MemRef(Rc::new(value));
    Attr => |value| Self::Attr(value);
}

/// The outcome of an op with one result.
impl From<Datum> for Evaluated {
    #[inline]
    fn from(datum: Datum) -> Self {
        // Unlike a push, this lets the datum be made where it stays.
        Ok(Data::from_buf_and_len([datum, Datum::Poison(Location::UNKNOWN)], 1))
    }
}

/// Shows the value for a person, without its type.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) if value.width() == 1 => (!value.is_zero()).fmt(f),
            Self::Int(value) => value.fmt(f),
            Self::Float(value) if !value.fits_f64() => value.fmt(f),
            Self::Float(value) if value.kind().width() <= 32 => write!(f, "{:?}", value.to_f32()),
            Self::Float(value) => write!(f, "{:?}", value.to_f64()),
            Self::Poison(_) => f.write_str("poison"),
            Self::Tuple(parts) => {
                write!(f, "({})", parts.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Elements(all) => all.fmt(f),
            Self::MemRef(view) => match view.contents() {
                Ok(all) => all.fmt(f),
                Err(_) => f.write_str("a memref that cannot be read"),
            },
            Self::Attr(_) => f.write_str("an opaque constant"),
        }
    }
}
