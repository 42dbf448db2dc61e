//! The encoding of builtin types: a code, then the parts. A float that has no code is text.

use super::numbers::narrow;
use super::{Reader, Writer};
use crate::{
    AffineMapAttr, ComplexType, FloatKind, FunctionType, IntegerType, MemRefType, RankedTensorType,
    Result, Signedness, TupleType, Type, TypeKind, UnrankedMemRefType, UnrankedTensorType,
    VectorType, bail, ensure,
};

const INTEGER: u64 = 0;
const INDEX: u64 = 1;
const FUNCTION: u64 = 2;
const FIRST_FLOAT: u64 = 3;
const COMPLEX: u64 = 9;
const MEMREF: u64 = 10;
const MEMREF_IN_SPACE: u64 = 11;
const NONE: u64 = 12;
const TENSOR: u64 = 13;
const ENCODED_TENSOR: u64 = 14;
const TUPLE: u64 = 15;
const UNRANKED_MEMREF: u64 = 16;
const UNRANKED_MEMREF_IN_SPACE: u64 = 17;
const UNRANKED_TENSOR: u64 = 18;
const VECTOR: u64 = 19;
const SCALABLE_VECTOR: u64 = 20;

const FLOATS: [FloatKind; 6] = {
    use FloatKind::*;
    [BF16, F16, F32, F64, F80, F128]
};

const SIGNEDNESSES: [Signedness; 3] =
    [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];

impl Writer<'_> {
    /// Encodes `ty`, if it has a code.
    pub(super) fn builtin_type(&mut self, ty: Type) -> bool {
        let ctx = self.context();
        match ty.kind(ctx) {
            TypeKind::Integer { width, signedness } => {
                self.varint(INTEGER);
                self.varint(u64::from(*width) << 2 | *signedness as u64);
            }
            TypeKind::Index => self.varint(INDEX),
            TypeKind::None => self.varint(NONE),
            TypeKind::Float(kind) => match (FIRST_FLOAT..).zip(FLOATS).find(|f| f.1 == *kind) {
                Some((code, _)) => self.varint(code),
                None => return false,
            },
            TypeKind::Function { inputs, results } => {
                self.varint(FUNCTION);
                self.types(inputs);
                self.types(results);
            }
            TypeKind::Tuple(types) => {
                self.varint(TUPLE);
                self.types(types);
            }
            TypeKind::Complex(element) => {
                self.varint(COMPLEX);
                self.ty(*element);
            }
            TypeKind::UnrankedTensor { element } => {
                self.varint(UNRANKED_TENSOR);
                self.ty(*element);
            }
            TypeKind::UnrankedMemRef { element, memory_space } => {
                self.code_with([UNRANKED_MEMREF, UNRANKED_MEMREF_IN_SPACE], *memory_space);
                self.ty(*element);
            }
            TypeKind::RankedTensor { shape, element, encoding } => {
                self.code_with([TENSOR, ENCODED_TENSOR], *encoding);
                self.shaped(shape, *element);
            }
            TypeKind::MemRef { shape, element, layout, memory_space } => {
                self.code_with([MEMREF, MEMREF_IN_SPACE], *memory_space);
                self.shaped(shape, *element);
                let identity = || *AffineMapAttr::new(ctx, MemRefType(ty).layout_map(ctx));
                self.attr(layout.unwrap_or_else(identity));
            }
            TypeKind::Vector { shape, element, scalable } => {
                if scalable.contains(&true) {
                    self.varint(SCALABLE_VECTOR);
                    self.list(scalable.iter().copied(), Self::bool);
                } else {
                    self.varint(VECTOR);
                }
                self.shaped(shape, *element);
            }
            TypeKind::Opaque { .. } | TypeKind::Dialect(_) => return false,
        }
        true
    }

    /// Writes the first code, or the second and `attr`.
    fn code_with(&mut self, codes: [u64; 2], attr: Option<crate::Attr>) {
        self.varint(codes[usize::from(attr.is_some())]);
        attr.into_iter().for_each(|attr| self.attr(attr));
    }

    fn types(&mut self, types: &[Type]) {
        self.list(types.iter().copied(), Self::ty);
    }

    fn shaped(&mut self, shape: &[i64], element: Type) {
        self.list(shape.iter().copied(), Self::signed_varint);
        self.ty(element);
    }
}

impl Reader<'_> {
    pub(super) fn builtin_type(&mut self) -> Result<Type> {
        let code = self.varint()?;
        // One function for each kind keeps the frames of the recursion small.
        let read = match code {
            INTEGER => Self::integer_type,
            INDEX => return Ok(Type::INDEX),
            NONE => return Ok(Type::NONE),
            FIRST_FLOAT..COMPLEX => return Ok(Type::float(FLOATS[(code - FIRST_FLOAT) as usize])),
            FUNCTION | TUPLE => Self::type_lists,
            COMPLEX | UNRANKED_TENSOR | UNRANKED_MEMREF | UNRANKED_MEMREF_IN_SPACE => {
                Self::unranked
            }
            TENSOR | ENCODED_TENSOR | MEMREF | MEMREF_IN_SPACE => Self::ranked,
            VECTOR | SCALABLE_VECTOR => Self::vector,
            _ => bail!("no builtin type has the code {code}"),
        };
        let ty = read(self, code)?;
        ty.verify(self.context()).map(|()| ty)
    }

    fn integer_type(&mut self, _: u64) -> Result<Type> {
        let bits = self.varint()?;
        let Some(&signedness) = SIGNEDNESSES.get(bits as usize & 3) else {
            bail!("an integer type is neither signless, signed nor unsigned");
        };
        Ok(*IntegerType::with_signedness(self.context(), narrow(bits >> 2, "a width")?, signedness))
    }

    fn type_lists(&mut self, code: u64) -> Result<Type> {
        let (ctx, types) = (self.context(), self.list(Self::ty)?);
        Ok(match code {
            TUPLE => *TupleType::new(ctx, &types),
            _ => *FunctionType::new(ctx, &types, &self.list(Self::ty)?),
        })
    }

    fn unranked(&mut self, code: u64) -> Result<Type> {
        let memory_space = (code == UNRANKED_MEMREF_IN_SPACE).then(|| self.attr()).transpose()?;
        let (ctx, element) = (self.context(), self.ty()?);
        Ok(match code {
            COMPLEX => *ComplexType::new(ctx, element),
            UNRANKED_TENSOR => *UnrankedTensorType::new(ctx, element),
            _ => *UnrankedMemRefType::new(ctx, element, memory_space),
        })
    }

    fn ranked(&mut self, code: u64) -> Result<Type> {
        let has_attr = matches!(code, ENCODED_TENSOR | MEMREF_IN_SPACE);
        let attr = has_attr.then(|| self.attr()).transpose()?;
        let (ctx, shape, element) = (self.context(), self.list(Self::signed_varint)?, self.ty()?);
        Ok(match code {
            TENSOR | ENCODED_TENSOR => *RankedTensorType::with_encoding(ctx, &shape, element, attr),
            _ => *MemRefType::with_layout(ctx, &shape, element, Some(self.attr()?), attr),
        })
    }

    fn vector(&mut self, code: u64) -> Result<Type> {
        let scalable = (code == SCALABLE_VECTOR).then(|| self.list(Self::bool)).transpose()?;
        let (scalable, shape) = (scalable.unwrap_or_default(), self.list(Self::signed_varint)?);
        ensure!(
            scalable.is_empty() || scalable.len() == shape.len(),
            "a vector has {} sizes, but says of {} whether they scale",
            shape.len(),
            scalable.len()
        );
        Ok(*VectorType::scalable(self.context(), &shape, self.ty()?, &scalable))
    }
}
