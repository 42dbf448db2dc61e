//! The values that pass between Rust and a compiled program.

use ods_runtime::eval::Elements;
use ods_runtime::{FloatKind, FloatValue, IntValue, prelude::*, shape};

use crate::kind::Scalar;

/// An argument or a result.
#[derive(Debug)]
pub enum Data<'a> {
    /// An integer or an `index`. An argument may be read as signed or as unsigned, but must fit; a
    /// result is signed, unless it has one bit.
    Int(i128),
    /// A float. An argument is rounded to its type.
    Float(f64),
    /// A memref, a tensor or a vector.
    Array(Array<'a>),
}

/// A Rust type that an [`Array`] can hold.
///
/// An integer stands for any integer type that takes as many bytes, so `u8` does for `i1` and `i64`
/// for `index`. One of 16 bits also holds the bits of an `f16` or a `bf16`.
pub trait Number: bytemuck::Pod + sealed::Sealed {}

mod sealed {
    pub trait Sealed {
        const IS_FLOAT: bool;
    }
}

macro_rules! numbers {
    ($variant:ident, $is_float:literal: $($ty:ty)*) => {$(
        impl sealed::Sealed for $ty {
            const IS_FLOAT: bool = $is_float;
        }
        impl Number for $ty {}
        impl From<$ty> for Data<'_> {
            fn from(number: $ty) -> Self {
                Self::$variant(number.into())
            }
        }
    )*};
}
numbers!(Int, false: i8 i16 i32 i64 i128 u8 u16 u32 u64);
numbers!(Float, true: f32 f64);

impl From<bool> for Data<'_> {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl<'a> From<Array<'a>> for Data<'a> {
    fn from(array: Array<'a>) -> Self {
        Self::Array(array)
    }
}

/// An array of one dimension.
impl<'a, T: Number> From<&'a mut [T]> for Data<'a> {
    fn from(numbers: &'a mut [T]) -> Self {
        let shape = vec![numbers.len() as i64];
        Array::new(numbers, &shape).expect("the shape is the length").into()
    }
}

impl<'a> Data<'a> {
    /// The number, if this is an [`Int`](Self::Int).
    pub fn as_int(&self) -> Option<i128> {
        if let Self::Int(number) = *self { Some(number) } else { None }
    }

    /// The number, if this is a [`Float`](Self::Float).
    pub fn as_float(&self) -> Option<f64> {
        if let Self::Float(number) = *self { Some(number) } else { None }
    }

    /// The numbers, if this is an array that `T` stands for.
    pub fn as_slice<T: Number>(&self) -> Option<&[T]> {
        match self {
            Self::Array(array) if array.format == Format::of::<T>() => {
                bytemuck::try_cast_slice(array.bytes()).ok()
            }
            _ => None,
        }
    }

    /// The same, to write to.
    pub fn as_mut_slice<T: Number>(&mut self) -> Option<&mut [T]> {
        match self {
            Self::Array(array) if array.format == Format::of::<T>() => {
                bytemuck::try_cast_slice_mut(array.bytes_mut()).ok()
            }
            _ => None,
        }
    }

    pub(crate) fn from_bits(bits: u128, scalar: Scalar) -> Self {
        let (bits, spare) = (bits & scalar.mask(), 128 - scalar.width());
        match scalar {
            Scalar::Int(1) => Self::Int(bits as i128),
            Scalar::Int(_) => Self::Int((bits << spare) as i128 >> spare),
            Scalar::Float(kind) => Self::Float(FloatValue::from_bits(kind, bits).to_f64()),
        }
    }

    /// The same for the interpreter. The numbers must be those of `scalar`.
    pub(crate) fn to_datum(&self, scalar: Scalar) -> Result<Datum> {
        let number = |bits: u128| match scalar {
            Scalar::Int(width) => {
                Datum::Int(IntValue::from_le_bytes(width, &(bits & scalar.mask()).to_le_bytes()))
            }
            Scalar::Float(kind) => Datum::Float(FloatValue::from_bits(kind, bits)),
        };
        Ok(match self {
            Self::Array(array) => {
                Elements::new(array.shape(), array.bits().map(number).collect())?.into()
            }
            _ => number(self.to_bits(scalar).expect("the number has that type")),
        })
    }

    /// `None` if this is no value of `scalar`.
    pub(crate) fn to_bits(&self, scalar: Scalar) -> Option<u128> {
        match (self, scalar) {
            (&Self::Int(number), Scalar::Int(width)) => {
                matches!(number >> (width - 1), -1..=1).then(|| number as u128 & scalar.mask())
            }
            (&Self::Float(number), Scalar::Float(kind)) => {
                Some(FloatValue::new(kind, number).to_bits())
            }
            _ => None,
        }
    }
}

/// Numbers with a shape, row by row. The lanes of a vector in a memref are one more dimension.
#[derive(Debug)]
pub struct Array<'a> {
    pub(crate) format: Format,
    shape: Vec<i64>,
    storage: Storage<'a>,
}

/// What Rust knows of the type of a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Format {
    pub size: usize,
    is_float: bool,
}

impl Format {
    fn of<T: Number>() -> Self {
        Self { size: size_of::<T>(), is_float: T::IS_FLOAT }
    }
}

impl From<Scalar> for Format {
    fn from(scalar: Scalar) -> Self {
        let is_float = matches!(scalar, Scalar::Float(FloatKind::F32 | FloatKind::F64));
        Self { size: scalar.size(), is_float }
    }
}

#[derive(Debug)]
enum Storage<'a> {
    Borrowed(&'a mut [u8]),
    /// Words, for their alignment, and the number of bytes that count.
    Owned(Vec<u128>, usize),
}

impl<'a> Array<'a> {
    /// Lends `numbers` to a program, which writes to them in place.
    ///
    /// # Errors
    /// There are not as many as `shape` says.
    pub fn new<T: Number>(numbers: &'a mut [T], shape: &[i64]) -> Result<Self> {
        let count = (shape.iter())
            .try_fold(1_usize, |count, &size| count.checked_mul(usize::try_from(size).ok()?));
        ensure!(count == Some(numbers.len()), "{} numbers have no shape {shape:?}", numbers.len());
        let storage = Storage::Borrowed(bytemuck::cast_slice_mut(numbers));
        Ok(Self { format: Format::of::<T>(), shape: shape.to_vec(), storage })
    }

    /// A copy that borrows nothing, as the result of a Rust function must be.
    pub fn to_owned(&self) -> Array<'static> {
        let mut copy = Array::zeros(self.format, self.shape.clone());
        copy.bytes_mut().copy_from_slice(self.bytes());
        copy
    }

    /// The size of each dimension.
    pub fn shape(&self) -> &[i64] {
        &self.shape
    }

    pub(crate) fn zeros(format: Format, shape: Vec<i64>) -> Self {
        let length = shape::product(&shape) as usize * format.size;
        let storage = Storage::Owned(vec![0; length.div_ceil(size_of::<u128>())], length);
        Self { format, shape, storage }
    }

    pub(crate) fn from_bits(format: Format, shape: Vec<i64>, numbers: &[u128]) -> Self {
        let mut array = Self::zeros(format, shape);
        for (bytes, bits) in array.bytes_mut().chunks_mut(format.size).zip(numbers) {
            bytes.copy_from_slice(&bits.to_le_bytes()[..format.size]);
        }
        array
    }

    pub(crate) fn bits(&self) -> impl Iterator<Item = u128> {
        self.bytes().chunks(self.format.size).map(from_le_bytes)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        match &self.storage {
            Storage::Borrowed(bytes) => bytes,
            Storage::Owned(words, length) => &bytemuck::cast_slice(words)[..*length],
        }
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        match &mut self.storage {
            Storage::Borrowed(bytes) => bytes,
            Storage::Owned(words, length) => &mut bytemuck::cast_slice_mut(words)[..*length],
        }
    }
}

fn from_le_bytes(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |high, &byte| high << 8 | u128::from(byte))
}

/// The bits of a number, or of each of some elements.
pub(crate) fn bits_of(datum: &Datum) -> Result<Vec<u128>> {
    let bits = |number: &Datum| match number {
        Datum::Float(float) => Ok(float.to_bits()),
        Datum::Poison(_) => Ok(0),
        _ => Ok(from_le_bytes(&number.as_int()?.unsigned().to_bytes_le().1)),
    };
    match datum {
        Datum::Elements(elements) => elements.values()?.map(bits).collect(),
        number => Ok(vec![bits(number)?]),
    }
}
