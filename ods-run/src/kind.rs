//! The types that native code has, and the machine values that stand for each.

use cranelift_codegen::ir::{Type as Part, types};
use ods_runtime::{
    FloatKind, FunctionType, MemRefType, UnrankedMemRefType, VectorType, prelude::*, shape,
};

/// An unranked memref has room for this many dimensions, so that it needs no memory of its own.
pub(crate) const MAX_RANK: usize = 8;
/// The most lanes of a vector, each of which is a machine value.
const MAX_LANES: i64 = 1 << 16;

/// A number. An integer lies in the low bits of its register, below zeros, and a float of 16 bits
/// is held as its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    Int(u32),
    Float(FloatKind),
}

impl Scalar {
    pub fn of(ty: Type, ctx: &Context) -> Result<Self> {
        Ok(match ty {
            Type::INDEX => Self::Int(64),
            Type::F16 => Self::Float(FloatKind::F16),
            Type::BF16 => Self::Float(FloatKind::BF16),
            Type::F32 => Self::Float(FloatKind::F32),
            Type::F64 => Self::Float(FloatKind::F64),
            _ => match ty.bit_width(ctx) {
                Some(width @ 1..=128) if ty.is_integer(ctx) => Self::Int(width),
                _ => return Err(unsupported_type(ty, ctx)),
            },
        })
    }

    pub fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::Float(kind) => kind.width(),
        }
    }

    /// The bytes that it takes in memory.
    pub fn size(self) -> usize {
        self.width().div_ceil(8).next_power_of_two() as usize
    }

    /// The bits that a value may have set.
    pub fn mask(self) -> u128 {
        u128::MAX >> (128 - self.width())
    }

    pub fn part(self) -> Part {
        match self {
            Self::Float(FloatKind::F32) => types::F32,
            Self::Float(FloatKind::F64) => types::F64,
            _ => Part::int_with_byte_size(self.size() as u16).expect("the size is a power of two"),
        }
    }

    pub fn is_half(self) -> bool {
        matches!(self, Self::Float(FloatKind::F16 | FloatKind::BF16))
    }
}

/// A scalar, or the lanes of a vector. In memory they lie side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Element {
    pub scalar: Scalar,
    pub lanes: usize,
}

impl Element {
    pub fn of(ty: Type, ctx: &Context) -> Result<Self> {
        let Some(vector) = ty.cast::<VectorType>(ctx) else {
            return Ok(Self { scalar: Scalar::of(ty, ctx)?, lanes: 1 });
        };
        match shape::product(vector.shape(ctx)) {
            lanes @ 1..=MAX_LANES if !vector.is_scalable(ctx) => Ok(Self {
                scalar: Scalar::of(ty.element_or_self(ctx), ctx)?,
                lanes: lanes as usize,
            }),
            _ => Err(unsupported_type(ty, ctx)),
        }
    }

    pub fn size(self) -> usize {
        self.scalar.size() * self.lanes
    }
}

/// What the type of a memref states; the rest is [`DYNAMIC`].
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub offset: i64,
    pub sizes: Vec<i64>,
    pub strides: Vec<i64>,
}

/// A type without its context.
#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Scalar(Scalar),
    /// One part for each lane.
    Vector(Element, Vec<i64>),
    /// The parts are the pointer to free, the pointer to the data, the bytes that follow that, the
    /// offset, the sizes and the strides. But for the third, that is MLIR's descriptor.
    MemRef(Element, Layout),
    /// The parts of a memref whose rank is [`MAX_RANK`], then the number of dimensions that count.
    Unranked(Element),
    /// The address of a function.
    Function,
}

impl Kind {
    pub fn of(ty: Type, ctx: &Context) -> Result<Self> {
        let element = || Element::of(ty.element_or_self(ctx), ctx);
        Ok(if let Some(memref) = ty.cast::<MemRefType>(ctx) {
            let steps = memref.strides_and_offset(ctx).ok_or_else(|| unsupported_type(ty, ctx))?;
            let (sizes, strides) = (memref.shape(ctx).to_vec(), steps.strides.to_vec());
            Self::MemRef(element()?, Layout { offset: steps.offset, sizes, strides })
        } else if ty.is::<UnrankedMemRefType>(ctx) {
            Self::Unranked(element()?)
        } else if let Some(vector) = ty.cast::<VectorType>(ctx) {
            Self::Vector(Element::of(ty, ctx)?, vector.shape(ctx).to_vec())
        } else if ty.is::<FunctionType>(ctx) {
            Self::Function
        } else {
            Self::Scalar(Scalar::of(ty, ctx)?)
        })
    }

    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part> + use<> {
        let (part, count) = match self {
            Self::Scalar(scalar) => (scalar.part(), 1),
            Self::Vector(element, _) => (element.scalar.part(), element.lanes),
            Self::MemRef(_, layout) => (types::I64, 4 + 2 * layout.sizes.len()),
            Self::Unranked(_) => (types::I64, 5 + 2 * MAX_RANK),
            Self::Function => (types::I64, 1),
        };
        std::iter::repeat_n(part, count)
    }
}

/// The types that a function takes and gives.
#[derive(Clone, Debug)]
pub(crate) struct Signature {
    pub inputs: Vec<Kind>,
    pub results: Vec<Kind>,
}

impl Signature {
    pub fn of(ty: FunctionType, ctx: &Context) -> Result<Self> {
        let kinds = |types: &[Type]| types.iter().map(|&ty| Kind::of(ty, ctx)).collect();
        let (inputs, results): (Result<_>, Result<_>) =
            (kinds(ty.inputs(ctx)), kinds(ty.results(ctx)));
        Ok(Self { inputs: inputs?, results: results? })
    }

    /// How many slots of 16 bytes hold the arguments, and later the results, of a call from or to Rust.
    pub fn slot_count(&self) -> usize {
        parts_of(&self.inputs).len().max(parts_of(&self.results).len())
    }
}

pub(crate) fn parts_of(kinds: &[Kind]) -> Vec<Part> {
    kinds.iter().flat_map(Kind::parts).collect()
}

fn unsupported_type(ty: Type, ctx: &Context) -> Error {
    unsupported(format!("uses the type '{}'", ty.display(ctx)))
}

/// The error for an op that does `what` native code cannot.
pub(crate) fn unsupported(what: impl std::fmt::Display) -> Error {
    Error::unsupported(format!("{what}, which native code does not support; try '--interpret'"))
}
