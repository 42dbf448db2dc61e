//! What each builtin type becomes on a target.

use ods_defs::spirv::{
    self, ArrayType, Capability, Dim, ImageArrayedInfo, ImageDepthInfo, ImageFormat,
    ImageSamplerUseInfo, ImageSamplingInfo, ImageType, Member, PointerType, RuntimeArrayType,
    SampledImageType, StorageClass, StorageClassAttr, StructBody, StructType, TargetEnv,
};
use ods_runtime::rewrite::TypeConverter;
use ods_runtime::{
    ComplexType, DYNAMIC, IntegerType, MemRefType, RankedTensorType, Signedness, Strides,
    VectorType, prelude::*,
};

use super::Options;
use super::adaptor::scalar_width;

/// Converts types to those that one target has.
#[derive(Clone, Debug)]
pub struct SpirvTypes {
    target: TargetEnv,
    options: Options,
    /// Whether the driver is told to compute with floats as written. The lowering of a whole
    /// module does that, since it takes execution modes too.
    pub(super) has_float_controls: bool,
}

/// The storage class that the memory space of `memref` names.
pub(super) fn storage_class(memref: MemRefType, context: &Context) -> Option<StorageClass> {
    Some(memref.memory_space(context)?.cast::<StorageClassAttr>(context)?.value(context))
}

/// The layout of `memref`, if it is known and never steps back.
pub(super) fn static_strides(memref: MemRefType, context: &Context) -> Option<Strides> {
    let layout = memref.strides_and_offset(context)?;
    (layout.offset >= 0 && layout.strides.iter().all(|&stride| stride >= 0)).then_some(layout)
}

/// The greatest position of an element; `None` if there is none, or it is unknown or overflows.
pub(super) fn last_position(shape: &[i64], layout: &Strides) -> Option<u64> {
    shape.iter().zip(&layout.strides).try_fold(
        u64::try_from(layout.offset).ok()?,
        |last, (&size, &stride)| {
            let steps = u64::try_from(size).ok()?.checked_sub(1)?;
            last.checked_add(steps.checked_mul(stride.try_into().ok()?)?)
        },
    )
}

/// How many elements the memory under a static memref has room for.
fn extent(memref: MemRefType, context: &Context) -> Option<u64> {
    let (shape, layout) = (memref.shape(context), static_strides(memref, context)?);
    // Whole rows count, with any padding after the last. Rows that overlap reach further still.
    let mut spans =
        shape.iter().zip(&layout.strides).map(|(size, stride)| size.checked_mul(*stride));
    let rows = spans
        .try_fold(0, |widest: i64, span| Some(widest.max(span?)))?
        .checked_add(layout.offset)?;
    Some(last_position(shape, &layout)?.checked_add(1)?.max(rows.try_into().ok()?))
}

impl SpirvTypes {
    /// The converter for `target`.
    pub fn new(target: TargetEnv, options: Options) -> Self {
        Self { target, options, has_float_controls: false }
    }

    /// The target.
    pub fn target(&self) -> &TargetEnv {
        &self.target
    }

    /// The options.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// What `index` becomes.
    pub fn index_type(&self) -> Type {
        if self.options.use_64bit_index { Type::I64 } else { Type::I32 }
    }

    /// How many bits an element of type `ty` takes in a memref.
    pub(super) fn stored_bits(&self, ty: Type, context: &Context) -> Option<u64> {
        if let Some(complex) = ty.cast::<ComplexType>(context) {
            return Some(2 * self.stored_bits(complex.element_type(context), context)?);
        }
        let scalar = match ty.element_or_self(context) {
            Type::I1 => self.options.bool_bits,
            Type::INDEX => scalar_width(self.index_type(), context),
            scalar => scalar.storage_width(context)?,
        };
        u64::from(scalar).checked_mul(ty.element_count(context).unwrap_or(1).try_into().ok()?)
    }

    fn scalar(&self, ty: Type, storage: Option<StorageClass>, context: &Context) -> Option<Type> {
        if ty == Type::INDEX {
            return Some(self.index_type());
        }
        let width = ty.bit_width(context)?;
        if ty.is_float(context) && width == 8 && self.options.emulate_8bit_floats {
            return self.scalar(Type::I8, storage, context);
        }
        let is_scalar = spirv::is_scalar(ty, context);
        if is_scalar && self.target.allows_type(ty, storage, context) {
            return Some(ty);
        }
        let is_sub_byte = ty.is_integer(context) && matches!(width, 2 | 4);
        let can_emulate =
            is_sub_byte || (is_scalar && width < 32 && self.options.emulate_narrow_types);
        let word =
            |signedness: Signedness| IntegerType::with_signedness(context, 32, signedness).into();
        can_emulate.then(|| ty.signedness(context).map_or(Type::F32, word))
    }

    /// Converts a type whose values fit in registers.
    fn value(&self, ty: Type, storage: Option<StorageClass>, context: &Context) -> Option<Type> {
        if let Some(complex) = ty.cast::<ComplexType>(context) {
            let part = complex.element_type(context);
            return (self.scalar(part, storage, context)? == part)
                .then(|| VectorType::new(context, &[2], part).into());
        }
        let Some(vector) = ty.cast::<VectorType>(context) else {
            return self.scalar(ty, storage, context);
        };
        let element = self.scalar(vector.element_type(context), storage, context)?;
        if matches!(vector.shape(context), [] | [1]) && !vector.is_scalable(context) {
            return Some(element);
        }
        let converted = ty.with_element_type(context, element);
        (spirv::is_vector(converted, context)
            && self.target.allows_type(converted, storage, context))
        .then_some(converted)
    }

    fn tensor(&self, tensor: RankedTensorType, context: &Context) -> Option<Type> {
        let count =
            u32::try_from(tensor.element_count(context)?).ok().filter(|&count| count > 0)?;
        Some(
            ArrayType::new(
                context,
                self.scalar(tensor.element_type(context), None, context)?,
                count,
                0,
            )
            .into(),
        )
    }

    /// The type of the array that holds elements of type `ty`. Narrow integers may share a word.
    fn stored(&self, ty: Type, storage: StorageClass, context: &Context) -> Option<Type> {
        let unpacked =
            if ty == Type::I1 { Type::integer(context, self.options.bool_bits) } else { ty };
        let stored = self.value(unpacked, Some(storage), context)?;
        let keeps_size =
            spirv::size_in_bytes(stored, context)?.checked_mul(8) == self.stored_bits(ty, context);
        (keeps_size || ty.is_integer(context)).then_some(stored)
    }

    fn memref(&self, memref: MemRefType, context: &Context) -> Option<Type> {
        let storage = storage_class(memref, context)?;
        if storage == StorageClass::Image {
            return image(memref, context);
        }
        let stored = self.stored(memref.element_type(context), storage, context)?;
        let size = spirv::size_in_bytes(stored, context)?;
        let has_layout = matches!(
            storage,
            StorageClass::PhysicalStorageBuffer
                | StorageClass::PushConstant
                | StorageClass::StorageBuffer
                | StorageClass::Uniform
        );
        // Vulkan aligns a vector of three as one of four.
        let stride =
            if has_layout { size.checked_next_power_of_two()?.try_into().ok()? } else { 0 };
        let is_kernel = self.target.allows_capability(Capability::Kernel);
        let array: Type = if !memref.shape(context).contains(&DYNAMIC) {
            let bits = extent(memref, context)?
                .checked_mul(self.stored_bits(memref.element_type(context), context)?)?;
            ArrayType::new(context, stored, bits.div_ceil(8 * size).try_into().ok()?, stride).into()
        } else if is_kernel {
            stored
        } else {
            RuntimeArrayType::new(context, stored, stride).into()
        };
        let block = || StructBody {
            members: vec![Member::new(array, has_layout.then_some(0))],
            ..Default::default()
        };
        let pointee = if is_kernel { array } else { StructType::literal(context, block()).into() };
        Some(PointerType::new(context, pointee, storage).into())
    }
}

fn image(memref: MemRefType, context: &Context) -> Option<Type> {
    let element = memref.element_type(context);
    let dim = *[Dim::Dim1D, Dim::Dim2D, Dim::Dim3D].get(memref.rank(context).checked_sub(1)?)?;
    let format = match (element, element.bit_width(context)?, element.is_unsigned_integer(context))
    {
        (Type::F16, ..) => ImageFormat::R16f,
        (Type::F32, ..) => ImageFormat::R32f,
        _ if !element.is_integer(context) => return None,
        (_, 16, false) => ImageFormat::R16i,
        (_, 16, true) => ImageFormat::R16ui,
        (_, 32, false) => ImageFormat::R32i,
        (_, 32, true) => ImageFormat::R32ui,
        _ => return None,
    };
    let image = ImageType::new(
        context,
        element,
        dim,
        ImageDepthInfo::DepthUnknown,
        ImageArrayedInfo::NonArrayed,
        ImageSamplingInfo::SingleSampled,
        ImageSamplerUseInfo::NeedSampler,
        format,
    );
    let sampled = SampledImageType::new(context, image.into()).ok()?;
    Some(PointerType::new(context, sampled.into(), StorageClass::UniformConstant).into())
}

impl TypeConverter for SpirvTypes {
    fn convert(&self, ty: Type, context: &Context) -> Option<Type> {
        if let Some(memref) = ty.cast(context) {
            self.memref(memref, context)
        } else if let Some(tensor) = ty.cast(context) {
            self.tensor(tensor, context)
        } else if ty.info(context).is_some() {
            spirv::is_spirv_type(ty, context).then_some(ty)
        } else {
            self.value(ty, None, context)
        }
    }
}
