//! Lowers the `gpu` dialect. Each `gpu.module` gets a `spirv.module` beside it, and stays.

mod all_reduce;
mod buffers;
mod functions;
mod groups;
mod ids;
mod memory_order;
mod whole;

use ods_defs::spirv::{
    self, Capability, InterfaceVarABIAttr, StorageClass, TargetEnv, TargetEnvAttr,
};
use ods_defs::{func, gpu};
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::{Mapping, MemRefType, prelude::*};

pub(crate) use self::functions::into_plain_function;
pub use self::functions::workgroup_size;
pub(crate) use self::whole::lower_whole;
#[cfg(feature = "kernel")]
pub(crate) use self::{all_reduce::expand_all_reduces, functions::allocate, ids::built_in_of};
use super::storage_class::{ClientApi, replace_memory_spaces};
use super::{Lowering, Options};
use crate::spirv_abi::given_bindings;

/// Adds the patterns for the `gpu` ops inside functions, and for the ops on their buffers that MLIR leaves.
pub fn add_patterns(lowering: &mut Lowering<'_>) {
    ids::add_patterns(lowering);
    groups::add_patterns(lowering);
    buffers::add_patterns(lowering);
}

/// Makes a `spirv.module` from each `gpu.module` in `root`.
///
/// # Errors
/// An op cannot be lowered for its target, or a kernel has no `spirv.entry_point_abi`.
pub fn convert_gpu_to_spirv(root: Op, ir: &mut Ir, options: Options) -> Result {
    let modules: Vec<gpu::ModuleOp> = root.walk(ir).filter_map(|op| op.cast(ir)).collect();
    modules.into_iter().try_for_each(|module| convert_module(module, ir, options))
}

/// The target that a module names itself, among its `targets` or as its `spirv.target_env`.
pub(crate) fn own_target(module: Op, ir: &Ir) -> Option<TargetEnvAttr> {
    let listed = module.attr(ir, "targets").and_then(|list| list.as_array(ir));
    let mut targets =
        (listed.unwrap_or_default().iter().copied()).chain(module.attr(ir, spirv::TARGET_ENV));
    targets.find_map(|target| target.cast(ir))
}

/// The storage class for a memory space: a number, an address space of `gpu`, or none.
fn storage_class_of(space: Option<Attr>, api: ClientApi, ctx: &Context) -> Option<StorageClass> {
    let Some(space) = space else {
        return api.storage_class(0);
    };
    match space.cast::<gpu::AddressSpaceAttr>(ctx).map(|space| space.value(ctx)) {
        Some(gpu::AddressSpace::Global) => api.storage_class(0),
        Some(gpu::AddressSpace::Workgroup) => Some(StorageClass::Workgroup),
        Some(gpu::AddressSpace::Private) => Some(StorageClass::Function),
        None => match space.cast::<spirv::StorageClassAttr>(ctx) {
            Some(class) => Some(class.value(ctx)),
            None => api.storage_class(space.as_int(ctx)?),
        },
    }
}

/// The storage class of a memref under Vulkan.
#[cfg(feature = "kernel")]
pub(crate) fn storage_of(memref: MemRefType, ctx: &Context) -> Option<StorageClass> {
    storage_class_of(memref.memory_space(ctx), ClientApi::Vulkan, ctx)
}

/// The type of a memref of one dimension in `storage`.
pub(crate) fn flat_type(length: i64, element: Type, storage: StorageClass, ctx: &Context) -> Type {
    let space = *spirv::StorageClassAttr::new(ctx, storage);
    *MemRefType::with_layout(ctx, &[length], element, None, Some(space))
}

fn convert_module(source: gpu::ModuleOp, ir: &mut Ir, options: Options) -> Result {
    let own = own_target(*source, ir);
    let attr = own.unwrap_or_else(|| TargetEnvAttr::lookup_or_default(*source, ir));
    let target = TargetEnv::new(ir, attr);
    let Some(memory_model) = attr.memory_model(ir) else {
        return Err(source.error(ir, "has a target with neither the capability Shader nor Kernel"));
    };
    let is_opencl = target.allows_capability(Capability::Kernel);
    let (name, location) = (format!("__spv__{}", source.sym_name(ir)), source.location(ir));
    let builder = &mut Builder::at(ir, InsertPoint::Before(*source));
    builder.use_location(location);
    let addressing = attr.addressing_model(builder, options.use_64bit_index);
    let module =
        spirv::ModuleOp::build(addressing, memory_model).sym_name(&name).insert(builder)?;
    ir.set_attr(*module, spirv::TARGET_ENV, own.map(Attr::from));
    let (from, body) = (source.body_region(ir), module.body(ir));
    ir.clone_region(from, body, &mut Mapping::new());

    for op in body.ops(ir).collect::<Vec<_>>() {
        let is_kernel = gpu::is_kernel(op, ir);
        let function = into_plain_function(op, false, ir)?;
        if is_kernel {
            ir.set_attr(function, gpu::KERNEL, None);
            prepare_kernel(function, is_opencl, ir)
                .map_err(|error| error.at(function.location(ir)))?;
            if !groups::reduces_whole_groups(&target) {
                all_reduce::expand_all_reduces(function, ir)?;
            }
        }
    }
    let api = if is_opencl { ClientApi::OpenCl } else { ClientApi::Vulkan };
    replace_memory_spaces(*module, ir, &|space, ctx| storage_class_of(space, api, ctx))?;
    lower_whole(module, ir, target, options, &[])?;
    if is_opencl {
        leave_stubs(source, module, ir)?;
    }
    Ok(())
}

/// Under Vulkan, argument `n` gets binding `n` of set 0, unless the arguments say where they go.
fn prepare_kernel(function: Op, is_opencl: bool, ir: &mut Ir) -> Result {
    ensure!(
        function.attr(ir, spirv::ENTRY_POINT_ABI).is_some(),
        "failed to legalize a kernel without the attribute '{}'",
        spirv::ENTRY_POINT_ABI
    );
    let Some(view) = function.cast::<DynFunctionOpInterface>(ir).filter(|_| !is_opencl) else {
        return Ok(());
    };
    let given = given_bindings(view, ir)?;
    let described = (0..).zip(view.input_types(ir)).map(|(index, ty)| {
        let storage = ty.is_int_or_index_or_float(ir).then_some(StorageClass::StorageBuffer);
        let default = || InterfaceVarABIAttr::new(ir, 0, index, storage);
        given.get(index as usize).copied().unwrap_or_else(default)
    });
    let bindings: Vec<_> = described.collect();
    set_bindings(function, &bindings, ir);
    Ok(())
}

/// Makes one of `bindings` the only attribute of each argument.
pub(crate) fn set_bindings(function: Op, bindings: &[InterfaceVarABIAttr], ir: &mut Ir) {
    let dictionary = |&binding: &InterfaceVarABIAttr| {
        Attr::dictionary(ir, &[NamedAttr::new(ir, spirv::INTERFACE_VAR_ABI, *binding)])
    };
    let lists: Vec<Attr> = bindings.iter().map(dictionary).collect();
    ir.set_attr(function, "arg_attrs", (!lists.is_empty()).then(|| Attr::array(ir, &lists)));
}

/// For OpenCL the new module goes inside the old one, whose functions stay for the launches to name.
fn leave_stubs(source: gpu::ModuleOp, module: spirv::ModuleOp, ir: &mut Ir) -> Result {
    let body = source.body_region(ir);
    let functions: Vec<gpu::FuncOp> = body.ops(ir).filter_map(|op| op.cast(ir)).collect();
    let top = ir.ensure_block(body);
    ir.insert(*module, InsertPoint::Start(top));
    for function in functions {
        let name = function.symbol_name(ir).unwrap_or_default().to_owned();
        let (signature, location) = (function.function_type(ir), function.location(ir));
        let builder = &mut Builder::at(ir, InsertPoint::Before(*function));
        builder.use_location(location);
        if gpu::is_kernel(*function, builder) {
            let stub = func::FuncOp::build(&name, signature).insert(builder)?;
            builder.set_attr(*stub, gpu::KERNEL, Attr::UNIT);
            let entry = stub.add_entry_block(builder);
            func::ReturnOp::build(&[]).insert(&mut builder.nested(InsertPoint::End(entry)))?;
        }
        builder.erase(*function);
    }
    Ok(())
}
