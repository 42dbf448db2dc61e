//! The `gpu` dialect: kernels, what they ask of the device, and the host ops that start them.

mod canonicalize;
mod directives;
mod function;
#[rustfmt::skip]
mod generated;
mod host;
mod launch;
mod reduction;

pub use generated::*;
use ods_runtime::OpaqueAttr;
use ods_runtime::hooks::VerifyOpAttribute;
use ods_runtime::prelude::*;

/// The name of the unit attribute that marks a function as a kernel.
pub const KERNEL: &str = "gpu.kernel";
/// The name of the unit attribute on a module whose functions launch kernels.
pub const CONTAINER_MODULE: &str = "gpu.container_module";
/// The name of the attribute that gives the workgroup size on functions other than [`FuncOp`].
pub const KNOWN_BLOCK_SIZE: &str = "gpu.known_block_size";
/// The name of the attribute that says how many attributions of a kernel its workgroup shares.
pub const WORKGROUP_COUNT: &str = "workgroup_attributions";

/// Whether `op` is marked as a kernel.
pub fn is_kernel(op: Op, ir: &Ir) -> bool {
    op.attr(ir, KERNEL) == Some(Attr::UNIT)
}

/// Names a result after its op and axis: `%thread_id_x`.
fn name_by_axis(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    let axis = op.attr(ir, "dimension");
    if let Some(axis) = axis.and_then(|axis| axis.cast::<DimensionAttr>(ir)) {
        let mnemonic = op.name(ir).trim_start_matches("gpu.");
        name(op.result(ir, 0), &format!("{mnemonic}_{}", axis.value(ir)));
    }
}

impl VerifyOpAttribute for GpuDialect {
    fn verify_op_attribute(op: Op, ir: &Ir, attr: NamedAttr) -> Result {
        match attr.name.as_str(ir) {
            name @ (KNOWN_BLOCK_SIZE | "gpu.known_grid_size" | "gpu.known_cluster_size") => {
                let Some(sizes) = attr.value.as_i32s(ir) else {
                    bail!("\"{name}\" must be a dense i32 array");
                };
                ensure!(sizes.len() == 3, "\"{name}\" must contain exactly 3 elements");
            }
            CONTAINER_MODULE if attr.value == Attr::UNIT => ensure!(
                host::is_builtin_module(op, ir),
                "expected '{CONTAINER_MODULE}' attribute to be attached to 'builtin.module'"
            ),
            _ => {}
        }
        Ok(())
    }
}

/// Whether `attr` describes a device. One of a dialect that is not registered may.
fn is_target(attr: Attr, ctx: &Context) -> bool {
    attr.is::<OpaqueAttr>(ctx)
        || attr.info(ctx).is_some_and(|info| matches!(info.mnemonic, "target" | "target_env"))
}

impl VerifyParameters for SelectObjectAttr {
    fn verify_parameters(self, ctx: &Context) -> Result {
        let Some(target) = self.target(ctx) else {
            return Ok(());
        };
        match target.as_int(ctx) {
            Some(position) => ensure!(position >= 0, "the object index must be positive"),
            None => ensure!(
                is_target(target, ctx),
                "the target attribute must be a GPU Target attribute"
            ),
        }
        Ok(())
    }
}
