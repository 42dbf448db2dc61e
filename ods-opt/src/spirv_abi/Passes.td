// The pass of this folder.

include "mlir/Pass/PassBase.td"

def LowerAbiAttrs : Pass<"spirv-lower-abi-attrs", "spirv::ModuleOp"> {
  let summary = "Turns the kernels of a spirv.module into entry points, and their arguments into variables";
}
