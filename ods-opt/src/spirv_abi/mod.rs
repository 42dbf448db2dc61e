//! Spells out what `spirv.entry_point_abi` and `spirv.interface_var_abi` say: arguments become
//! global variables, and kernels become entry points.

#[rustfmt::skip]
mod generated;
mod coherence;
pub(crate) mod interface;
mod limits;

use ods_defs::spirv::{
    self, Arithmetic, EntryPointABIAttr, ExecutionMode, InterfaceVarABIAttr, PointerType,
    StructType, TargetEnv, TargetEnvAttr, VulkanLayout,
};
use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::pass::PassInfo;
use ods_runtime::{FunctionType, SymbolRefAttr, prelude::*};

use coherence::Barriers;
use interface::{Interfaces, is_listed};

pub use self::generated::*;

/// `--spirv-lower-abi-attrs`.
pub const PASS: PassInfo = LowerAbiAttrs::INFO;

impl Run for LowerAbiAttrs {
    fn run(&self, module: spirv::ModuleOp, ir: &mut Ir) -> Result {
        lower_abi_attrs(module, ir)
    }
}

/// Makes an entry point of each function in `module` that has `spirv.entry_point_abi`.
///
/// # Errors
/// There is no `spirv.target_env` on or around the module, an argument cannot be bound, or a
/// kernel exceeds the target's resource limits.
pub fn lower_abi_attrs(module: spirv::ModuleOp, ir: &mut Ir) -> Result {
    let Some(target) = TargetEnvAttr::lookup(*module, ir) else {
        return Err(module.error(ir, "missing SPIR-V target env attribute"));
    };
    let target = TargetEnv::new(ir, target);
    let kernel = |op: Op| Some((op.cast::<spirv::FuncOp>(ir)?, EntryPointABIAttr::lookup(op, ir)?));
    let kernels: Vec<_> = module.body(ir).ops(ir).filter_map(kernel).collect();
    let (barriers, mut symbols) = (Barriers::of(module, ir), SymbolTables::new());
    let body = module.body(ir);
    let end = InsertPoint::End(ir.ensure_block(body));
    for &(function, _) in &kernels {
        let builder = &mut Builder::at(ir, InsertPoint::Before(*function));
        let shares_buffers = barriers.order_buffers_in(function, builder);
        bind_arguments(function, shares_buffers, &mut symbols, builder)
            .map_err(|error| function.blame(builder, error))?;
    }
    let interfaces = Interfaces::new(*module, ir);
    for (function, abi) in kernels {
        let (variables, location) = (interfaces.of(*function, ir), function.location(ir));
        let builder = &mut Builder::at(ir, end);
        builder.use_location(location);
        limits::check_kernel(abi, &variables, target.attr().limits(builder), builder)
            .and_then(|()| declare_entry_point(function, abi, &target, &variables, builder))
            .map_err(|error| function.blame(builder, error))?;
    }
    Ok(())
}

/// The `spirv.interface_var_abi` of each argument; empty if none has one.
pub(crate) fn given_bindings(
    function: DynFunctionOpInterface,
    ir: &Ir,
) -> Result<Vec<InterfaceVarABIAttr>> {
    let count = function.input_types(ir).len();
    let binding = |index| function.argument_attr(ir, index, spirv::INTERFACE_VAR_ABI)?.cast(ir);
    let given: Vec<_> = (0..count).filter_map(binding).collect();
    ensure!(
        given.is_empty() || given.len() == count,
        "either all arguments of a kernel or none must have '{}'",
        spirv::INTERFACE_VAR_ABI
    );
    Ok(given)
}

fn bind_arguments(
    function: spirv::FuncOp,
    shares_buffers: bool,
    symbols: &mut SymbolTables,
    builder: &mut Builder<'_>,
) -> Result {
    let (Some(view), Some(entry)) =
        (function.cast::<DynFunctionOpInterface>(builder), function.body(builder).entry(builder))
    else {
        bail!("is a kernel without a body");
    };
    let arguments = Values::from(entry.arguments(builder));
    let bindings = given_bindings(view, builder)?;
    if bindings.is_empty() {
        return Ok(());
    }
    let start = InsertPoint::Start(entry).anchored(builder);
    for (index, (&argument, binding)) in arguments.iter().zip(bindings).enumerate() {
        let ty = argument.ty(builder);
        let Some(pointer) = variable_type(ty, binding, builder) else {
            bail!("cannot bind argument #{index} of type '{}'", ty.display(builder));
        };
        let name = format!("{}_arg_{index}", function.sym_name(builder));
        let variable = spirv::GlobalVariableOp::build(pointer, &name)
            .descriptor_set(binding.descriptor_set(builder).cast_signed())
            .binding(binding.binding(builder).cast_signed())
            .insert(builder)?;
        builder.detach(*variable);
        symbols.insert(builder, *variable, InsertPoint::Before(*function))?;
        let name = variable.sym_name(builder).to_owned();
        if shares_buffers && coherence::is_written_buffer(argument, builder) {
            builder.set_attr(*variable, "coherent", Attr::UNIT);
        }
        let value = read_argument(ty, pointer, &name, &mut builder.nested(start))?;
        builder.replace_all_uses(argument, value);
    }
    (0..arguments.len()).rev().for_each(|index| builder.erase_argument(entry, index));
    let signature = Attr::of_type(builder, FunctionType::new(builder, &[], &[]));
    builder.set_attr(*function, "function_type", signature);
    builder.set_attr(*function, "arg_attrs", None);
    Ok(())
}

/// The type of the variable for an argument: a pointer to a struct with offsets.
fn variable_type(ty: Type, binding: InterfaceVarABIAttr, ctx: &Context) -> Option<Type> {
    let (pointee, storage) = match ty.cast::<PointerType>(ctx) {
        Some(pointer) => (pointer.pointee(ctx), pointer.storage_class(ctx)),
        // Memory has no truth values.
        None if ty == Type::I1 => {
            (*StructType::of_types(ctx, &[Type::I32]), binding.storage_class(ctx)?)
        }
        None => (*StructType::of_types(ctx, &[ty]), binding.storage_class(ctx)?),
    };
    let members = pointee.cast::<StructType>(ctx).map_or(&[][..], |block| block.members(ctx));
    if members.iter().all(|member| member.offset.is_some()) {
        return Some(ty);
    }
    Some(*PointerType::new(ctx, VulkanLayout::of(pointee, ctx)?.ty, storage))
}

/// What stands for an argument of type `ty`, whose variable has the type `pointer`.
fn read_argument(ty: Type, pointer: Type, name: &str, builder: &mut Builder<'_>) -> Result<Value> {
    let address = spirv::AddressOfOp::build(pointer, name).value(builder)?;
    if ty == pointer {
        Ok(address)
    } else if ty.is::<PointerType>(builder) {
        spirv::BitcastOp::build(ty, address).value(builder)
    } else {
        let first = spirv::ConstantOp::number(builder, Type::I32, 0)?;
        let member = spirv::AccessChainOp::build(address, &[first]).value(builder)?;
        let value = spirv::LoadOp::build(member).value(builder)?;
        if ty != Type::I1 {
            return Ok(value);
        }
        let byte = builder.apply_int::<spirv::BitwiseAndOp>(value, 0xff)?;
        builder.test_int::<spirv::INotEqualOp>(byte, 0)
    }
}

fn declare_entry_point(
    function: spirv::FuncOp,
    abi: EntryPointABIAttr,
    target: &TargetEnv,
    variables: &[spirv::AddressOfOp],
    builder: &mut Builder<'_>,
) -> Result {
    let Some(model) = target.attr().execution_model(builder) else {
        bail!("has a target with neither the capability Shader nor Kernel");
    };
    let name = function.sym_name(builder).to_owned();
    let listed = variables
        .iter()
        .filter(|used| is_listed(used.pointer(builder).ty(builder), target.version(), builder));
    let interface: Vec<SymbolRefAttr> =
        listed.filter_map(|used| used.variable_attr(builder).cast(builder)).collect();
    spirv::EntryPointOp::build(model, &name, &interface).insert(builder)?;
    if let Some(sizes) = abi.workgroup_size(builder) {
        let sizes = sizes.as_i32s(builder).unwrap_or_default().to_vec();
        spirv::ExecutionModeOp::build(&name, ExecutionMode::LocalSize, &sizes).insert(builder)?;
    }
    // What the target cannot be told stays in the attribute.
    let mut left = [abi.subgroup_size(builder), abi.target_width(builder)];
    for (value, mode) in
        left.iter_mut().zip([ExecutionMode::SubgroupSize, ExecutionMode::SignedZeroInfNanPreserve])
    {
        let can_tell = target.pick_capability(mode.availability().capabilities).is_some();
        if let Some(value) = value.take_if(|_| can_tell) {
            spirv::ExecutionModeOp::build(&name, mode, &[value]).insert(builder)?;
        }
    }
    let rest =
        (left != [None; 2]).then(|| *EntryPointABIAttr::new(builder, None, left[0], left[1]));
    builder.set_attr(*function, spirv::ENTRY_POINT_ABI, rest);
    Ok(())
}
