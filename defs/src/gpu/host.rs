//! The rules of the ops that run on the host.

use ods_runtime::interfaces::DynFunctionOpInterface;
use ods_runtime::{prelude::*, shape};

use super::{
    AllocOp, CONTAINER_MODULE, FuncOp, KERNEL, LaunchFuncOp, MemcpyOp, ModuleOp, is_kernel,
};

pub(super) fn is_builtin_module(op: Op, ir: &Ir) -> bool {
    op.name(ir) == "builtin.module"
}

impl LaunchFuncOp {
    fn container(self, ir: &Ir) -> Result<Op> {
        let module = self.ancestors(ir).find(|&op| is_builtin_module(op, ir));
        module.ok_or_else(|| Error::new("expected to belong to a module"))
    }
}

impl Verify for LaunchFuncOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.container(ir)?.attr(ir, CONTAINER_MODULE) == Some(Attr::UNIT),
            "expected the closest surrounding module to have the '{CONTAINER_MODULE}' attribute"
        );
        let [x, y, z] = [self.cluster_size_x(ir), self.cluster_size_y(ir), self.cluster_size_z(ir)]
            .map(|size| size.map(|size| size.ty(ir)));
        ensure!(x == y && y == z, "expects types of the cluster dimensions must be the same");
        Ok(())
    }
}

impl VerifySymbolUses for LaunchFuncOp {
    fn verify_symbol_uses(self, ir: &Ir, symbols: &mut SymbolTables) -> Result {
        let (container, reference) = (self.container(ir)?, self.kernel(ir));
        let (name, shown) = (reference.root(ir), reference.display(ir));
        let Some(module) = symbols.lookup_in(ir, container, name) else {
            bail!("kernel container '{name}' is undefined");
        };
        ensure!(module.is::<ModuleOp>(ir), "kernel module '{name}' is undefined");
        let Some(kernel) = symbols.resolve(ir, container, *reference) else {
            bail!("kernel function '{shown}' is undefined");
        };
        if !kernel.is::<DynFunctionOpInterface>(ir) {
            let error = Error::new(format!("referenced kernel '{shown}' is not a function"));
            return Err(error.note(kernel.location(ir), "see the kernel definition here"));
        }
        ensure!(is_kernel(kernel, ir), "kernel function is missing the '{KERNEL}' attribute");
        // Any other function has been lowered, and its types with it.
        let Some(kernel) = kernel.cast::<FuncOp>(ir) else {
            return Ok(());
        };
        let (given, expected) = (self.kernel_operands(ir), kernel.function_type(ir).inputs(ir));
        ensure!(
            given.len() == expected.len(),
            "got {} kernel operands but expected {}",
            given.len(),
            expected.len()
        );
        match ir.types_of(given).zip(expected).position(|(given, &expected)| given != expected) {
            Some(index) => bail!("type of function argument {index} does not match"),
            None => Ok(()),
        }
    }
}

impl Verify for AllocOp {
    fn verify(self, ir: &Ir) -> Result {
        crate::memref::verify_allocation(
            self.memref(ir),
            self.dynamic_sizes(ir),
            self.symbol_operands(ir),
            ir,
        )
    }
}

impl Verify for MemcpyOp {
    fn verify(self, ir: &Ir) -> Result {
        let (to, from) = (self.dst(ir).ty(ir), self.src(ir).ty(ir));
        ensure!(
            to.element_type(ir) == from.element_type(ir),
            "arguments have incompatible element type"
        );
        ensure!(shape::compatible_types(ir, to, from), "arguments have incompatible shape");
        Ok(())
    }
}
