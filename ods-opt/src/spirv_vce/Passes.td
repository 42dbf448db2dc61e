// The pass of this folder.

include "mlir/Pass/PassBase.td"

def UpdateVce : Pass<"spirv-update-vce", "spirv::ModuleOp"> {
  let summary = "Gives a spirv.module the version, capabilities and extensions that it needs";
}
