// The stages of `--kernel-to-spirv` that only Vulkan needs.

include "mlir/Pass/PassBase.td"

def KernelEntryPoints : Pass<"kernel-entry-points", "builtin.module"> {
  let summary = "Leaves only the kernels and what they use, and gives each an entry point that takes flat buffers";
}

def KernelExpandOps : Pass<"kernel-expand-ops", "builtin.module"> {
  let summary = "Spells out regions, narrow loops, clones and reductions over a workgroup";
}

def KernelResolveBuffers : Pass<"kernel-resolve-buffers", "builtin.module"> {
  let summary = "Turns each memref into numbers, and each access into one to a flat buffer";
}

def KernelConvert : Pass<"kernel-convert", "builtin.module"> {
  let summary = "Converts the entry points to a spirv.module, or says what Vulkan lacks for them";
}
