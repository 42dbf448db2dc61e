//! Reads types.

use ods_defs::spirv::{
    ArrayType, CooperativeMatrixType, CooperativeMatrixUseKHR, Decoration, Dim, FPEncoding,
    ImageArrayedInfo, ImageDepthInfo, ImageFormat, ImageSamplerUseInfo, ImageSamplingInfo,
    ImageType, MatrixType, Member, Opcode, PointerType, RuntimeArrayType, SampledImageType, Scope,
    StorageClass, StructBody, StructKind, StructType, TensorArmType, is_scalar, is_spirv_type,
    is_vector, part_type,
};
use ods_runtime::prelude::*;
use ods_runtime::{FunctionType, IntegerType, Signedness, VectorType};
use rustc_hash::FxHashMap;

use super::instruction::{Words, known};
use super::{MAX_DEPTH, Meaning, PARTS_PER_OP, Reader};
use crate::spirv_binary::format::Id;

/// The most dimensions of a tensor whose sizes the binary does not list.
const MAX_RANK: u32 = 256;

/// The place of a type in `Reader::types`.
#[derive(Clone, Copy)]
pub(super) struct TypeIndex(u32);

/// The size of a type or a constant when it is written out.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub parts: usize,
    depth: u32,
}

impl Extent {
    pub const LEAF: Self = Self { parts: 1, depth: 0 };

    /// Adds `count` parts that have the extent `inner`.
    pub fn hold(&mut self, inner: Self, count: usize) -> Result {
        ensure!(
            inner.depth < MAX_DEPTH,
            "types and constants can be nested at most {MAX_DEPTH} levels deep"
        );
        self.parts = self.parts.saturating_add(inner.parts.saturating_mul(count));
        self.depth = self.depth.max(inner.depth + 1);
        Ok(())
    }
}

impl Reader<'_> {
    pub(super) fn type_index(&self, id: Id) -> Result<TypeIndex> {
        self.meaning(id, "a type", |meaning| match meaning {
            Meaning::Type(index) => Some(index),
            _ => None,
        })
    }

    /// The type that `id` stands for, if it is one.
    fn declared_type(&self, id: Id) -> Option<Type> {
        match self.ids.get(id)? {
            Meaning::Type(index) => Some(self.types[index.0 as usize].0),
            _ => None,
        }
    }

    fn define_type(&mut self, id: Id, ty: Type, extent: Extent) -> Result {
        let index = TypeIndex(self.types.len() as u32);
        self.types.push((ty, extent));
        self.define(id, Meaning::Type(index))
    }

    /// A type, which is paid for at each use.
    pub(super) fn use_type(&mut self, index: TypeIndex) -> Result<(Type, Extent)> {
        let (ty, extent) = self.types[index.0 as usize];
        self.spend(extent.parts).map(|()| (ty, extent))
    }

    pub(super) fn measured_type(&mut self, id: Id) -> Result<(Type, Extent)> {
        self.use_type(self.type_index(id)?)
    }

    pub(super) fn ty(&mut self, id: Id) -> Result<Type> {
        self.measured_type(id).map(|(ty, _)| ty)
    }

    /// A type inside one that has the extent `whole`.
    fn part(&mut self, id: Id, whole: &mut Extent) -> Result<Type> {
        let (ty, extent) = self.measured_type(id)?;
        ensure!(
            is_spirv_type(ty, self.ir),
            "the dialect cannot put '{}' in another type",
            ty.display(self.ir)
        );
        whole.hold(extent, 1).map(|()| ty)
    }

    /// Reads the instruction if it declares a type, and tells whether it does.
    pub(super) fn read_type(&mut self, opcode: Opcode, words: &mut Words<'_>) -> Result<bool> {
        if !opcode.as_str().starts_with("OpType") {
            return Ok(false);
        }
        let (id, mut extent) = (words.word()?, Extent::LEAF);
        let ty = match opcode {
            Opcode::TypeStruct => self.read_struct(id, words, &mut extent)?,
            Opcode::TypeArray | Opcode::TypeRuntimeArray => {
                self.read_array(id, words, &mut extent)?
            }
            _ => self.read_plain_type(opcode, words, &mut extent)?,
        };
        if let Some((_, entry)) = self.take_decorations(id, true)?.first() {
            bail!(
                "the dialect cannot give '{}' the decoration {}",
                ty.display(self.ir),
                entry.decoration
            );
        }
        if opcode == Opcode::TypePointer && self.declared_type(id) == Some(ty) {
            // The second declaration of a forward pointer.
            let index = self.type_index(id)?;
            self.types[index.0 as usize].1 = extent;
        } else {
            self.define_type(id, ty, extent)?;
        }
        Ok(true)
    }

    fn read_plain_type(
        &mut self,
        opcode: Opcode,
        words: &mut Words<'_>,
        extent: &mut Extent,
    ) -> Result<Type> {
        Ok(match opcode {
            Opcode::TypeVoid => Type::NONE,
            Opcode::TypeBool => Type::I1,
            Opcode::TypeInt => match words.words()? {
                [width @ (8 | 16 | 32 | 64), 0] => Type::integer(self.ir, width),
                [width @ (8 | 16 | 32 | 64), 1] => {
                    *IntegerType::with_signedness(self.ir, width, Signedness::Signed)
                }
                [width, sign] => {
                    bail!("the dialect has no integer of width {width} and signedness {sign}")
                }
            },
            Opcode::TypeFloat => {
                match (words.word()?, words.optional().map(FPEncoding::from_value)) {
                    (16, None) => Type::F16,
                    (32, None) => Type::F32,
                    (64, None) => Type::F64,
                    (16, Some(Some(FPEncoding::BFloat16KHR))) => Type::BF16,
                    (width, _) => bail!("the dialect has no such float of width {width}"),
                }
            }
            Opcode::TypeVector => {
                let (element, lanes) = (self.scalar(words.word()?)?, words.word()?);
                let vector = *VectorType::new(self.ir, &[lanes.into()], element);
                ensure!(is_vector(vector, self.ir), "a vector cannot have {lanes} lanes");
                vector
            }
            Opcode::TypeMatrix => {
                let column = self.part(words.word()?, extent)?;
                *MatrixType::new(self.ir, column, words.word()?)?
            }
            Opcode::TypeImage => self.read_image(words)?,
            Opcode::TypeSampledImage => {
                let image = self.part(words.word()?, extent)?;
                *SampledImageType::new(self.ir, image)?
            }
            Opcode::TypePointer => {
                let (storage, id) =
                    (words.case("storage class", StorageClass::from_value)?, words.word()?);
                let ahead = self.forward_structs.get(&id).filter(|_| self.ids.get(id).is_none());
                let pointee = ahead.copied().map_or_else(|| self.part(id, extent), Ok)?;
                *PointerType::new(self.ir, pointee, storage)
            }
            Opcode::TypeFunction => {
                let result = self.ty(words.word()?)?;
                let inputs = self.parts(words.remaining(), extent)?;
                let is_void = result == Type::NONE;
                ensure!(
                    is_void || is_spirv_type(result, self.ir),
                    "a function cannot return a function"
                );
                *FunctionType::new(self.ir, &inputs, (!is_void).then_some(result).as_slice())
            }
            Opcode::TypeGraphARM => {
                let (count, types) = (words.word()?, self.parts(words.remaining(), extent)?);
                let Some((inputs, outputs)) = types.split_at_checked(count as usize) else {
                    bail!("a graph with {count} inputs needs as many types");
                };
                *FunctionType::new(self.ir, inputs, outputs)
            }
            Opcode::TypeCooperativeMatrixKHR => self.read_cooperative_matrix(words)?,
            Opcode::TypeTensorARM => self.read_tensor(words, extent)?,
            _ => bail!("the dialect cannot say {words}"),
        })
    }

    fn parts(&mut self, ids: &[Id], whole: &mut Extent) -> Result<Types> {
        ids.iter().map(|&id| self.part(id, whole)).collect()
    }

    fn scalar(&mut self, id: Id) -> Result<Type> {
        let ty = self.ty(id)?;
        ensure!(is_scalar(ty, self.ir), "the type %{id} must be a scalar here");
        Ok(ty)
    }

    fn read_image(&mut self, words: &mut Words<'_>) -> Result<Type> {
        let element = self.scalar(words.word()?)?;
        Ok(*ImageType::new(
            self.ir,
            element,
            words.case("image dimension", Dim::from_value)?,
            words.case("image depth", ImageDepthInfo::from_value)?,
            words.case("image layering", ImageArrayedInfo::from_value)?,
            words.case("image sampling", ImageSamplingInfo::from_value)?,
            words.case("sampler use", ImageSamplerUseInfo::from_value)?,
            words.case("image format", ImageFormat::from_value)?,
        ))
    }

    fn read_cooperative_matrix(&mut self, words: &mut Words<'_>) -> Result<Type> {
        let [element, scope, rows, columns, usage] = words.words()?;
        let element = self.scalar(element)?;
        Ok(*CooperativeMatrixType::new(
            self.ir,
            element,
            &[self.size(rows)?.into(), self.size(columns)?.into()],
            known("scope", self.constant_word(scope)?, Scope::from_value)?,
            known("matrix use", self.constant_word(usage)?, CooperativeMatrixUseKHR::from_value)?,
        ))
    }

    fn read_tensor(&mut self, words: &mut Words<'_>, extent: &mut Extent) -> Result<Type> {
        let element = self.scalar(words.word()?)?;
        let rank = words.optional().map_or(Ok(0), |rank| self.size(rank))?;
        ensure!(rank <= MAX_RANK, "a tensor can have at most {MAX_RANK} dimensions");
        let mut sizes = vec![DYNAMIC; rank as usize];
        if let Some(id) = words.optional() {
            let list = self.constant_attr(id)?.as_int_array(self.ir);
            let Some(list) =
                list.filter(|list| list.len() == sizes.len() && list.iter().all(|&size| size > 0))
            else {
                bail!("%{id} must list {rank} sizes above 0");
            };
            sizes = list;
        }
        extent.hold(Extent::LEAF, sizes.len())?;
        Ok(*TensorArmType::new(self.ir, element, &sizes))
    }

    fn size(&self, id: Id) -> Result<u32> {
        let size = self.constant_word(id)?;
        ensure!(size > 0, "the size %{id} must be above 0");
        Ok(size)
    }

    fn read_array(&mut self, id: Id, words: &mut Words<'_>, extent: &mut Extent) -> Result<Type> {
        let (element, mut stride) = (self.part(words.word()?, extent)?, 0);
        for (member, entry) in self.take_decorations(id, true)? {
            match (member, entry.decoration, entry.value.and_then(|value| value.as_int(self.ir))) {
                (None, Decoration::ArrayStride, Some(bytes)) => stride = bytes as u32,
                (_, other, _) => bail!("the dialect cannot give an array the decoration {other}"),
            }
        }
        Ok(if words.is(Opcode::TypeArray) {
            *ArrayType::new(self.ir, element, self.size(words.word()?)?, stride)
        } else {
            *RuntimeArrayType::new(self.ir, element, stride)
        })
    }

    fn read_struct(&mut self, id: Id, words: &mut Words<'_>, extent: &mut Extent) -> Result<Type> {
        let types = self.parts(words.remaining(), extent)?;
        let mut body = StructBody {
            members: types.iter().map(|&ty| Member::new(ty, None)).collect(),
            decorations: Vec::new(),
        };
        for (index, entry) in self.take_decorations(id, true)? {
            extent.hold(Extent::LEAF, 1)?;
            match index.map(|index| body.members.get_mut(index as usize).ok_or(index)) {
                None => body.decorations.push(entry),
                Some(Err(index)) => {
                    bail!("member {index} is decorated, but the struct has {}", types.len())
                }
                Some(Ok(member)) if entry.decoration == Decoration::Offset => {
                    member.offset = entry
                        .value
                        .and_then(|value| value.as_int(self.ir))
                        .map(|bytes| bytes as u32);
                }
                Some(Ok(member)) => member.decorations.push(entry),
            }
        }
        let placed = body.members.iter().filter(|member| member.offset.is_some()).count();
        ensure!(
            placed == 0 || placed == types.len(),
            "the dialect needs an offset for all members or for none"
        );
        if let Some(ty) =
            self.forward_structs.get(&id).and_then(|ty| ty.cast::<StructType>(self.ir))
        {
            return ty.set_body(self.ir, body).map(|()| *ty);
        }
        let Some(name) = self.given_name(id) else {
            return Ok(*StructType::literal(self.ir, body));
        };
        extent.hold(Extent::LEAF, name.len() / 16)?;
        let ty = self.identified(&name, id, |ty| ty.set_body(self.ir, body.clone()).is_ok());
        Ok(*ty)
    }

    /// The first struct that `fits`, of those called `name` with or without a number. Names need
    /// not be unique in a binary.
    fn identified(&self, name: &str, id: Id, fits: impl Fn(StructType) -> bool) -> StructType {
        let mut ty = StructType::identified(self.ir, name);
        let mut number = u64::from(id);
        while self.forward_names.contains(&*ty) || !fits(ty) {
            ty = StructType::identified(self.ir, &format!("{name}_{number}"));
            number += 1 << u32::BITS;
        }
        ty
    }

    pub(super) fn read_forward_pointer(
        &mut self,
        words: &mut Words<'_>,
        pointees: &FxHashMap<Id, Id>,
    ) -> Result {
        let (id, storage) = (words.word()?, words.case("storage class", StorageClass::from_value)?);
        let Some(&pointee) = pointees.get(&id) else {
            bail!("the pointer %{id} is announced, but never declared");
        };
        let ty = match (self.declared_type(pointee), self.forward_structs.get(&pointee)) {
            (Some(ty), _) | (_, Some(&ty)) => ty,
            _ => {
                let name =
                    self.given_name(pointee).unwrap_or_else(|| format!("spirv_struct_{pointee}"));
                let is_free = |ty: StructType| matches!(ty.definition(self.ir), StructKind::Identified(_, body) if body.get().is_none());
                let ty = *self.identified(&name, pointee, is_free);
                self.forward_names.insert(ty);
                ty
            }
        };
        ensure!(ty.is::<StructType>(self.ir), "a pointer that is announced must point to a struct");
        self.forward_structs.insert(pointee, ty);
        self.define_type(id, *PointerType::new(self.ir, ty, storage), Extent::LEAF)
    }

    /// Measures again what could not be measured before all structs had their members.
    pub(super) fn check_recursive_types(&mut self) -> Result {
        if self.forward_structs.is_empty() {
            return Ok(());
        }
        for (id, &ty) in &self.forward_structs {
            ensure!(
                self.declared_type(*id) == Some(ty),
                "a pointer that is announced must point to a struct, which %{id} is not"
            );
        }
        for index in 0..self.types.len() {
            let measured = self.measure(self.types[index].0, &mut Vec::new())?;
            let (_, extent) = &mut self.types[index];
            extent.parts = extent.parts.max(measured.parts);
        }
        Ok(())
    }

    /// The extent of `ty` inside the types `around`, of which only the names are repeated.
    fn measure(&mut self, ty: Type, around: &mut Vec<Type>) -> Result<Extent> {
        self.spend(PARTS_PER_OP)?;
        ensure!(
            around.len() <= MAX_DEPTH as usize,
            "types can be nested at most {MAX_DEPTH} levels deep"
        );
        let parts: Types = match (ty.cast::<StructType>(self.ir), ty.cast::<PointerType>(self.ir)) {
            (Some(_), _) if around.contains(&ty) => Types::new(),
            (Some(members), _) => members.members(self.ir).iter().map(|member| member.ty).collect(),
            (_, Some(pointer)) => smallvec![pointer.pointee(self.ir)],
            _ => part_type(ty, 0, self.ir).into_iter().collect(),
        };
        let mut extent = Extent::LEAF;
        around.push(ty);
        for part in parts {
            extent.hold(self.measure(part, around)?, 1)?;
        }
        around.pop();
        Ok(extent)
    }
}
