//! Builds the entry point of a kernel. It takes one flat buffer for each descriptor, and makes the
//! kernel's arguments from those.

use ods_defs::arith::{self, Arithmetic};
use ods_defs::spirv::{self, EntryPointABIAttr, InterfaceVarABIAttr, StorageClass};
use ods_defs::{func, memref};
use ods_runtime::interfaces::Mixed;
use ods_runtime::{BaseMemRefType, MemRefType, Strides, VectorType, prelude::*};
use rustc_hash::FxHashMap;

use super::buffers::{extent, layout_of};
use super::source::Source;
use super::{Binding, Kernel};
use crate::lower::Metadata;
use crate::spirv_abi::given_bindings;
use crate::to_spirv::gpu::{flat_type, set_bindings, storage_of};

/// Builds a function that calls the kernel.
pub(super) fn entry_point(source: &Source, builder: &mut Builder<'_>) -> Result<Kernel> {
    let declared = Types::from(source.function.input_types(builder));
    let given = given_bindings(source.function, builder)?;
    let (mut inputs, mut bindings, mut taken) = (Types::new(), Vec::new(), FxHashMap::default());
    for (index, &ty) in declared.iter().enumerate() {
        let binding = given.get(index).map_or(Binding { set: 0, binding: index as u32 }, |abi| {
            Binding { set: abi.descriptor_set(builder), binding: abi.binding(builder) }
        });
        if let Some(other) = taken.insert(binding, index) {
            bail!("gives arguments #{other} and #{index} the same binding");
        }
        let storage = given.get(index).and_then(|abi| abi.storage_class(builder));
        inputs.push(input_type(ty, storage, builder).map_err(|cause| {
            Error::new(format!(
                "cannot take '{}' as argument #{index}: {}",
                ty.display(builder),
                cause.message()
            ))
        })?);
        bindings.push(binding);
    }
    let shape_count: usize = declared.iter().map(|&ty| passed_numbers(ty, builder)).sum();
    let shapes = (shape_count > 0).then(|| after_last(&bindings)).transpose()?;
    inputs.extend(
        shapes.map(|_| {
            flat_type(shape_count as i64, Type::I32, StorageClass::StorageBuffer, builder)
        }),
    );

    let callee = source.function.symbol_name(builder).unwrap_or_default().to_owned();
    let function = func::FuncOp::create(builder, &source.name, &inputs, |inside, buffers| {
        let mut numbers = Shapes { buffer: buffers.last().copied(), next: 0 };
        let arguments = declared
            .iter()
            .zip(buffers)
            .map(|(&ty, &buffer)| argument(ty, buffer, &mut numbers, inside));
        let arguments: Values = arguments.collect::<Result<_>>()?;
        func::CallOp::build(&[], &callee, &arguments).insert(inside).map(|_| [])
    })?;
    let describe = |(binding, ty): (&Binding, &Type)| {
        let storage = (!ty.is::<MemRefType>(builder)).then_some(StorageClass::Uniform);
        InterfaceVarABIAttr::new(builder, binding.set, binding.binding, storage)
    };
    let described: Vec<_> = bindings.iter().chain(&shapes).zip(&inputs).map(describe).collect();
    set_bindings(*function, &described, builder);
    let size = Attr::i32s(builder, &source.workgroup_size.map(u32::cast_signed)).cast(builder);
    let abi = EntryPointABIAttr::new(builder, size, None, None);
    builder.set_attr(*function, spirv::ENTRY_POINT_ABI, *abi);
    let (name, workgroup_size) = (source.name.clone(), source.workgroup_size);
    Ok(Kernel { name, workgroup_size, arguments: bindings, shapes })
}

/// The binding after the greatest one of set 0.
fn after_last(bindings: &[Binding]) -> Result<Binding> {
    let last = bindings.iter().filter(|place| place.set == 0).map(|place| place.binding).max();
    let Some(binding) = last.map_or(Some(0), |last| last.checked_add(1)) else {
        bail!("leaves no binding for the shapes of its arguments");
    };
    Ok(Binding { set: 0, binding })
}

/// What the entry point takes for an argument: a flat buffer, or a number of a uniform buffer.
fn input_type(ty: Type, storage: Option<StorageClass>, ctx: &Context) -> Result<Type> {
    let in_buffer = |length, element| flat_type(length, element, StorageClass::StorageBuffer, ctx);
    if let Some(memref) = ty.cast::<MemRefType>(ctx) {
        ensure!(
            storage_of(memref, ctx) == Some(StorageClass::StorageBuffer),
            "the host can only bind the default, global memory space"
        );
        ensure!(
            is_value(memref.element_type(ctx), ctx),
            "its elements are neither numbers nor vectors"
        );
        let length = extent(memref.shape(ctx), &layout_of(memref, ctx)?)?;
        return Ok(in_buffer(length, memref.element_type(ctx)));
    }
    ensure!(is_value(ty, ctx), "a kernel takes ranked memrefs, numbers and vectors");
    match storage {
        None | Some(StorageClass::StorageBuffer) => Ok(in_buffer(1, ty)),
        Some(StorageClass::Uniform) if fills_words(ty, ctx) => Ok(ty),
        Some(_) => {
            bail!("a number must be in a StorageBuffer, or with 32 bits or more in a Uniform one")
        }
    }
}

fn is_value(ty: Type, ctx: &Context) -> bool {
    ty.is_int_or_index_or_float(ctx) || ty.is::<VectorType>(ctx)
}

fn fills_words(element: Type, ctx: &Context) -> bool {
    element.element_or_self(ctx).bit_width(ctx).is_none_or(|width| width >= 32)
}

/// Whether the one unknown size of a memref follows from the length of its buffer.
fn is_measured(memref: MemRefType, ctx: &Context) -> bool {
    memref.has_identity_layout(ctx)
        && memref.dynamic_dim_count(ctx) == 1
        && !memref.shape(ctx).contains(&0)
        && fills_words(memref.element_type(ctx), ctx)
}

/// The strides and the offset that the type of a memref spells out.
fn written_layout(memref: MemRefType, ctx: &Context) -> Option<Strides> {
    memref.strides_and_offset(ctx).filter(|_| !memref.has_identity_layout(ctx))
}

/// How many numbers the host passes for the shape and layout of an argument.
fn passed_numbers(ty: Type, ctx: &Context) -> usize {
    let Some(memref) = ty.cast::<MemRefType>(ctx).filter(|&memref| !is_measured(memref, ctx))
    else {
        return 0;
    };
    let layout =
        written_layout(memref, ctx).map(|layout| [&layout.strides[..], &[layout.offset]].concat());
    memref.dynamic_dim_count(ctx) + ods_runtime::shape::dynamic_count(&layout.unwrap_or_default())
}

/// Reads the buffer of shapes from front to back.
struct Shapes {
    buffer: Option<Value>,
    next: i64,
}

impl Shapes {
    /// `numbers`, with the host's next number for each that is unknown.
    fn complete(&mut self, numbers: &[i64], builder: &mut Builder<'_>) -> Result<Vec<Mixed>> {
        let complete = |&number: &i64| {
            let Some(buffer) = self.buffer.filter(|_| number == DYNAMIC) else {
                return Ok(Mixed::Static(number));
            };
            let position = builder.index(self.next)?;
            self.next += 1;
            let word = memref::LoadOp::build(buffer, &[position]).value(builder)?;
            Ok(Mixed::Dynamic(builder.convert::<arith::IndexCastOp>(word, Type::INDEX)?))
        };
        numbers.iter().map(complete).collect()
    }
}

/// The argument of type `ty` that `input` holds.
fn argument(
    ty: Type,
    input: Value,
    shapes: &mut Shapes,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    if !input.ty(builder).is::<MemRefType>(builder) {
        return Ok(input);
    }
    let Some(memref) = ty.cast::<MemRefType>(builder) else {
        let first = builder.index(0)?;
        return memref::LoadOp::build(input, &[first]).value(builder);
    };
    let flat: BaseMemRefType = input.ty(builder).cast(builder).expect("the input is a buffer");
    let flat = flat.with_memory_space(builder, memref.memory_space(builder));
    let base = builder.convert::<memref::MemorySpaceCastOp>(input, *flat)?;
    if *flat == ty && passed_numbers(ty, builder) == 0 {
        return Ok(base);
    }
    let shape = memref.shape(builder).to_vec();
    let sizes = if is_measured(memref, builder) {
        let others = shape.iter().filter(|&&size| size != DYNAMIC);
        let length = builder.dim(input, 0)?;
        let size = builder.apply_int::<arith::DivUIOp>(
            length,
            others.fold(1, |all, &size| size.saturating_mul(all)),
        )?;
        Mixed::join(&shape, &[size])
    } else {
        shapes.complete(&shape, builder)?
    };
    let sizes = builder.all_mixed(&sizes)?;
    let mut metadata = Metadata::dense(builder, base, sizes)?;
    if let Some(layout) = written_layout(memref, builder) {
        let numbers =
            shapes.complete(&[&layout.strides[..], &[layout.offset]].concat(), builder)?;
        metadata.strides = builder.all_mixed(&numbers)?;
        metadata.offset = metadata.strides.pop().expect("the offset comes last");
    }
    metadata.reinterpret(builder, memref)
}
