//! Declares types. Two that SPIR-V cannot tell apart, such as `i32` and `ui32`, get one id.

use ods_defs::spirv::{
    ArrayType, Capability, CooperativeMatrixType, Decorated, Decoration, FPEncoding, ImageType,
    MatrixType, Opcode, PointerType, RuntimeArrayType, SampledImageType, StorageClass, StructType,
    TensorArmType, is_scalar, is_vector, part_type,
};
use ods_runtime::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Writer;
use super::decorations::Subject;
use super::section::Words;
use crate::spirv_binary::format::Id;

#[derive(Default)]
pub(super) struct TypeIds {
    ids: FxHashMap<Type, Id>,
    /// The identified structs whose members are being declared.
    open: Vec<StructType>,
    /// Pointers that have an id, and are declared once no struct is open.
    forward: Vec<(PointerType, Id)>,
    /// A number for each distinct name and decorations that structs have.
    struct_variants: FxHashMap<StructVariant, u32>,
    /// The structs that were decorated as blocks because of how they are used.
    blocks: FxHashSet<Id>,
}

/// All about a struct but the types of its members.
type StructVariant = (Option<Type>, Vec<Decorated>, Vec<(Option<u32>, Vec<Decorated>)>);

impl Writer<'_> {
    pub(super) fn type_id(&mut self, ty: Type) -> Result<Id> {
        if let Some(&id) = self.types.ids.get(&ty) {
            return Ok(id);
        }
        let id = self.nested(|writer| writer.declare_type(ty))?;
        self.types.ids.insert(ty, id);
        // A forward pointer leads to an identified struct, and the outermost of those settles it.
        if ty.cast::<StructType>(self.ir).is_some() && self.types.open.is_empty() {
            self.declare_forward_pointers()?;
        }
        Ok(id)
    }

    pub(super) fn type_ids(&mut self, types: impl IntoIterator<Item = Type>) -> Result<Words> {
        types.into_iter().map(|ty| self.type_id(ty)).collect()
    }

    /// Whether the binary has `ty` as a signed integer. OpenCL has none.
    pub(super) fn is_signed(&self, ty: Type) -> bool {
        ty.is_signed_integer(self.ir) && !self.target.has(Capability::Kernel)
    }

    fn declare_type(&mut self, ty: Type) -> Result<Id> {
        let ir = self.ir;
        if let Some(members) = ty.cast(ir) {
            return self.declare_struct(members);
        } else if let Some(array) = ty.cast::<ArrayType>(ir) {
            let operands = [self.type_id(array.element(ir))?, self.word_constant(array.count(ir))?];
            return self.declare_array(Opcode::TypeArray, &operands, array.stride(ir));
        }
        self.target.require_type(ty, ir)?;
        if let Some(pointer) = ty.cast(ir) {
            return self.declare_pointer(pointer);
        } else if let Some(array) = ty.cast::<RuntimeArrayType>(ir) {
            let element = self.type_id(array.element(ir))?;
            return self.declare_array(Opcode::TypeRuntimeArray, &[element], array.stride(ir));
        }
        let (opcode, operands) = self.plain_type(ty)?;
        self.declare(opcode, None, &operands)
    }

    /// The instruction of a type that has no decorations.
    fn plain_type(&mut self, ty: Type) -> Result<(Opcode, Words)> {
        let ir = self.ir;
        Ok(if ty == Type::NONE {
            (Opcode::TypeVoid, smallvec![])
        } else if let Some(width) = ty.bit_width(ir).filter(|_| is_scalar(ty, ir)) {
            match ty {
                Type::BF16 => {
                    (Opcode::TypeFloat, smallvec![width, FPEncoding::BFloat16KHR.value()])
                }
                _ if ty.is_float(ir) => (Opcode::TypeFloat, smallvec![width]),
                _ if width == 1 => (Opcode::TypeBool, smallvec![]),
                _ => (Opcode::TypeInt, smallvec![width, self.is_signed(ty).into()]),
            }
        } else if let Some(&[lanes]) = ty.shape(ir).filter(|_| is_vector(ty, ir)) {
            (Opcode::TypeVector, smallvec![self.type_id(ty.element_or_self(ir))?, lanes as u32])
        } else if let Some(matrix) = ty.cast::<MatrixType>(ir) {
            (Opcode::TypeMatrix, smallvec![self.type_id(matrix.column(ir))?, matrix.columns(ir)])
        } else if let Some(image) = ty.cast::<ImageType>(ir) {
            let operands = smallvec![
                self.type_id(image.element(ir))?,
                image.dim(ir).value(),
                image.depth(ir).value(),
                image.arrayed(ir).value(),
                image.sampling(ir).value(),
                image.sampler_use(ir).value(),
                image.format(ir).value(),
            ];
            (Opcode::TypeImage, operands)
        } else if let Some(sampled) = ty.cast::<SampledImageType>(ir) {
            (Opcode::TypeSampledImage, smallvec![self.type_id(sampled.image(ir))?])
        } else if let Some(matrix) = ty.cast::<CooperativeMatrixType>(ir) {
            let &[rows, columns] = matrix.size(ir);
            let mut operands: Words = smallvec![self.type_id(matrix.element(ir))?];
            for word in [
                matrix.scope(ir).value(),
                size_word(rows)?,
                size_word(columns)?,
                matrix.usage(ir).value(),
            ] {
                operands.push(self.word_constant(word)?);
            }
            (Opcode::TypeCooperativeMatrixKHR, operands)
        } else if let Some(tensor) = ty.cast(ir) {
            (Opcode::TypeTensorARM, self.tensor_operands(tensor)?)
        } else {
            bail!("has the type '{}', which SPIR-V lacks", ty.display(ir));
        })
    }

    /// The element, and then the rank and the sizes as far as they are known.
    fn tensor_operands(&mut self, tensor: TensorArmType) -> Result<Words> {
        let (ir, sizes) = (self.ir, tensor.sizes(self.ir));
        let mut operands: Words = smallvec![self.type_id(tensor.element(ir))?];
        if sizes.is_empty() {
            return Ok(operands);
        }
        let rank = sizes.len() as u32;
        operands.push(self.word_constant(rank)?);
        if !sizes.contains(&DYNAMIC) {
            let list = self.type_id(*ArrayType::new(ir, Type::I32, rank, 0))?;
            let sizes = sizes.iter().map(|&size| self.word_constant(size_word(size)?));
            let sizes = sizes.collect::<Result<Words>>()?;
            operands.push(self.declare(Opcode::ConstantComposite, Some(list), &sizes)?);
        }
        Ok(operands)
    }

    fn declare_array(&mut self, opcode: Opcode, operands: &[u32], stride: u32) -> Result<Id> {
        let (id, is_new) = self.declare_variant(opcode, None, operands, stride)?;
        if is_new && stride != 0 {
            self.add_decoration(Subject::Whole(id), Decoration::ArrayStride, &[stride])?;
        }
        Ok(id)
    }

    fn declare_struct(&mut self, ty: StructType) -> Result<Id> {
        let (body, identifier) = (ty.body(self.ir), ty.identifier(self.ir));
        ensure!(
            !self.types.open.contains(&ty),
            "has a pointer to an array of the struct '{}' inside that struct, which SPIR-V cannot declare",
            identifier.unwrap_or_default()
        );
        let open = self.types.open.len();
        self.types.open.extend(identifier.map(|_| ty));
        let members = self.type_ids(body.members.iter().map(|member| member.ty))?;
        self.types.open.truncate(open);

        let layout = body.members.iter().map(|member| (member.offset, member.decorations.clone()));
        let variant = (identifier.map(|_| *ty), body.decorations.clone(), layout.collect());
        let count = self.types.struct_variants.len() as u32;
        let variant = *self.types.struct_variants.entry(variant).or_insert(count);
        let (id, is_new) = self.declare_variant(Opcode::TypeStruct, None, &members, variant)?;
        if !is_new {
            return Ok(id);
        }
        if let Some(identifier) = identifier {
            self.name(id, identifier)?;
        }
        for (index, member) in (0..).zip(&body.members) {
            let subject = Subject::Member(id, index);
            if let Some(offset) = member.offset {
                self.add_decoration(subject, Decoration::Offset, &[offset])?;
            }
            for entry in &member.decorations {
                self.decorate(subject, entry.decoration, entry.value)?;
            }
        }
        for entry in &body.decorations {
            self.decorate(Subject::Whole(id), entry.decoration, entry.value)?;
        }
        Ok(id)
    }

    fn declare_pointer(&mut self, pointer: PointerType) -> Result<Id> {
        let (pointee, storage) = (pointer.pointee(self.ir), pointer.storage_class(self.ir));
        if pointee.is::<StructType>(self.ir) && self.leads_to_open_struct(pointee) {
            let id = self.new_id();
            self.types.forward.push((pointer, id));
            self.sections.globals.add(Opcode::TypeForwardPointer, &[id, storage.value()])?;
            return Ok(id);
        }
        let pointee = self.pointee_id(pointer)?;
        // A member of the pointee may have been this very pointer.
        match self.types.ids.get(&*pointer) {
            Some(&id) => Ok(id),
            None => self.declare(Opcode::TypePointer, None, &[storage.value(), pointee]),
        }
    }

    fn declare_forward_pointers(&mut self) -> Result {
        while let Some((pointer, id)) = self.types.forward.pop() {
            let operands = [id, pointer.storage_class(self.ir).value(), self.pointee_id(pointer)?];
            self.sections.globals.add(Opcode::TypePointer, &operands)?;
        }
        Ok(())
    }

    fn pointee_id(&mut self, pointer: PointerType) -> Result<Id> {
        let (ir, pointee) = (self.ir, pointer.pointee(self.ir));
        let id = self.type_id(pointee)?;
        // Only a block can end in an array of unknown length.
        let last = pointee.cast::<StructType>(ir).and_then(|ty| ty.members(ir).last());
        if pointer.storage_class(ir) == StorageClass::PhysicalStorageBuffer
            && last.is_some_and(|member| member.ty.is::<RuntimeArrayType>(ir))
        {
            self.make_block(pointee)?;
        }
        Ok(id)
    }

    /// Whether declaring `ty` would come back to a struct that is not finished.
    fn leads_to_open_struct(&self, ty: Type) -> bool {
        let ir = self.ir;
        let (mut pending, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(ty) = pending.pop().filter(|_| !self.types.open.is_empty()) {
            if self.types.ids.contains_key(&ty) || !seen.insert(ty) {
                continue;
            }
            if let Some(members) = ty.cast::<StructType>(ir) {
                if self.types.open.contains(&members) {
                    return true;
                }
                pending.extend(members.members(ir).iter().map(|member| member.ty));
            } else {
                let pointee = ty.cast::<PointerType>(ir).map(|pointer| pointer.pointee(ir));
                pending.extend(pointee.or_else(|| part_type(ty, 0, ir)));
            }
        }
        false
    }

    /// Decorates the struct that `ty` is, or is an array of, as the contents of a buffer.
    pub(super) fn make_block(&mut self, mut ty: Type) -> Result {
        let ir = self.ir;
        while !ty.is::<StructType>(ir)
            && let Some(element) = part_type(ty, 0, ir)
        {
            ty = element;
        }
        let is_bare = |members: StructType| {
            !members.has_decoration(ir, Decoration::Block)
                && !members.has_decoration(ir, Decoration::BufferBlock)
        };
        let id = self.type_id(ty)?;
        if ty.cast(ir).is_some_and(is_bare) && self.types.blocks.insert(id) {
            self.add_decoration(Subject::Whole(id), Decoration::Block, &[])?;
        }
        Ok(())
    }
}

fn size_word(size: i64) -> Result<u32> {
    size.try_into().map_err(|_| {
        Error::new(format!("has a type with the size {size}, which does not fit a word"))
    })
}
