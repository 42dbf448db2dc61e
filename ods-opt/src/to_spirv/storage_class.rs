//! Turns the numbers of memory spaces into SPIR-V's storage classes.

use ods_defs::spirv::{Capability, StorageClass, StorageClassAttr, TargetEnv, TargetEnvAttr};
use ods_runtime::{BaseMemRefType, FunctionType, prelude::*};

pub use super::generated::ClientApi;

impl ClientApi {
    /// What the capabilities of the target around `op` imply.
    pub fn of(op: Op, ir: &Ir) -> Option<Self> {
        let target = TargetEnv::new(ir, TargetEnvAttr::lookup(op, ir)?);
        let apis = [(Capability::Kernel, Self::OpenCl), (Capability::Shader, Self::Vulkan)];
        apis.into_iter()
            .find(|&(capability, _)| target.allows_capability(capability))
            .map(|(_, api)| api)
    }

    /// The storage class of the memory space with this number.
    pub fn storage_class(self, number: i64) -> Option<StorageClass> {
        Some(match (self, number) {
            (Self::Vulkan, 0) => StorageClass::StorageBuffer,
            (Self::OpenCl, 0) => StorageClass::CrossWorkgroup,
            (_, 1) => StorageClass::Generic,
            (_, 3) => StorageClass::Workgroup,
            (Self::Vulkan, 4) => StorageClass::Uniform,
            (Self::Vulkan, 8) | (Self::OpenCl, 4) => StorageClass::UniformConstant,
            (_, 5) => StorageClass::Private,
            (_, 6) => StorageClass::Function,
            (Self::Vulkan, 7) => StorageClass::PushConstant,
            (Self::Vulkan, 9) => StorageClass::Input,
            (Self::Vulkan, 10) => StorageClass::Output,
            (Self::Vulkan, 11) => StorageClass::PhysicalStorageBuffer,
            (Self::Vulkan, 12) | (Self::OpenCl, 7) => StorageClass::Image,
            _ => return None,
        })
    }
}

/// Gives each memref inside `root` a storage class for its numeric memory space.
///
/// # Errors
/// A memory space is neither a storage class nor a number that `api` knows.
pub fn map_memory_spaces(root: Op, ir: &mut Ir, api: ClientApi) -> Result {
    replace_memory_spaces(root, ir, &|space, context| match space {
        None => api.storage_class(0),
        Some(space) => api.storage_class(space.as_int(context)?),
    })
}

/// Says which storage class stands for a memory space, or for the lack of one.
type SpaceMap<'a> = &'a dyn Fn(Option<Attr>, &Context) -> Option<StorageClass>;

/// Gives each memref inside `root` that has no storage class the one that `map` names.
///
/// # Errors
/// `map` names none for some memory space.
pub(super) fn replace_memory_spaces(root: Op, ir: &mut Ir, map: SpaceMap<'_>) -> Result {
    let ops: Vec<Op> = root.walk(ir).collect();
    ops.into_iter()
        .try_for_each(|op| replace_in_op(op, ir, map).map_err(|error| op.blame(ir, error)))
}

fn replace_in_op(op: Op, ir: &mut Ir, map: SpaceMap<'_>) -> Result {
    let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
    let values: Values =
        blocks.flat_map(|block| block.arguments(ir)).chain(op.results(ir)).copied().collect();
    for value in values {
        ir.set_type(value, replace_in_type(value.ty(ir), ir, map)?);
    }
    let inherent = op
        .inherent_attrs(ir)
        .filter_map(|(name, value)| Some((name.to_owned(), value.as_type(ir)?)));
    let discardable = op.discardable_attrs(ir).iter();
    let discardable = discardable
        .filter_map(|attr| attr.value.as_type(ir).map(|ty| (attr.name.as_str(ir).to_owned(), ty)));
    let types: Vec<(String, Type)> = inherent.chain(discardable).collect();
    for (name, ty) in types {
        ir.set_attr(op, &name, Attr::of_type(ir, replace_in_type(ty, ir, map)?));
    }
    Ok(())
}

fn replace_in_type(ty: Type, context: &Context, map: SpaceMap<'_>) -> Result<Type> {
    let replace_all = |types: &[Type]| {
        types.iter().map(|&ty| replace_in_type(ty, context, map)).collect::<Result<Types>>()
    };
    if let Some(function) = ty.cast::<FunctionType>(context) {
        let (inputs, results) =
            (replace_all(function.inputs(context))?, replace_all(function.results(context))?);
        return Ok(FunctionType::new(context, &inputs, &results).into());
    }
    let ty = match ty.element_type(context).filter(|element| element.is::<BaseMemRefType>(context))
    {
        Some(element) => ty.with_element_type(context, replace_in_type(element, context, map)?),
        None => ty,
    };
    let Some(memref) = ty.cast::<BaseMemRefType>(context) else {
        return Ok(ty);
    };
    let space = memref.memory_space(context);
    if space.is_some_and(|space| space.is::<StorageClassAttr>(context)) {
        return Ok(ty);
    }
    let Some(class) = map(space, context) else {
        bail!("failed to legalize memory space of '{}'", ty.display(context));
    };
    Ok(memref.with_memory_space(context, Some(StorageClassAttr::new(context, class).into())).into())
}
