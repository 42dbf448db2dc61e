// The passes of this folder.

include "mlir/Pass/PassBase.td"

def ArithExpand : Pass<"arith-expand"> {
  let summary = "Spells out rounding divisions, extrema and scaled casts in simpler arithmetic";
  let options = [
    Option<"include_bf16", "include-bf16", "bool", "false", "Also the casts between bf16 and f32">,
    Option<"include_f8e8m0", "include-f8e8m0", "bool", "false", "Also the casts from and to f8E8M0FNU">,
    Option<"include_f4e2m1", "include-f4e2m1", "bool", "false", "Also the casts from and to f4E2M1FN">,
  ];
}

def ConvertLinalgToLoops : Pass<"convert-linalg-to-loops"> {
  let summary = "Turns structured ops on buffers into scf.for loops";
}

def ConvertScfToCf : Pass<"convert-scf-to-cf"> {
  let summary = "Turns loops and conditionals into blocks and branches";
}

def ExpandMemrefCopy : Pass<"expand-memref-copy"> {
  let summary = "Turns each memref.copy between ranked memrefs into scf.for loops";
}

def ExpandStridedMetadata : Pass<"expand-strided-metadata"> {
  let summary = "Turns each view into arithmetic on offsets, sizes and strides, and a memref.reinterpret_cast";
}

def FlattenMemref : Pass<"flatten-memref"> {
  let summary = "Lets each access to a memref of several dimensions go through a view of one";
}

def GpuKernelOutlining : Pass<"gpu-kernel-outlining", "builtin.module"> {
  let summary = "Moves the body of each gpu.launch to a kernel in a module of its own";
}

def LiftCfToScf : Pass<"lift-cf-to-scf"> {
  let summary = "Turns blocks and branches into loops and conditionals";
}

def LowerAffine : Pass<"lower-affine"> {
  let summary = "Turns the affine dialect into arith, scf, memref and vector";
}

def MathExpandOps : Pass<"math-expand-ops"> {
  let summary = "Spells out functions of math in arithmetic and simpler functions";
  let options = [
    ListOption<"ops", "ops", "std::string", "The ops to expand, without `math.`; by default those that MLIR expands">,
  ];
}

def ScfForallToFor : Pass<"scf-forall-to-for"> {
  let summary = "Turns each scf.forall on buffers into scf.for loops";
}

def ScfIndexSwitchToIf : Pass<"scf-index-switch-to-if"> {
  let summary = "Turns each scf.index_switch into a row of scf.if";
  let options = [
    Option<"index_bitwidth", "index-bitwidth", "uint32_t", "64", "The width of an index; a case that needs more is dropped">,
  ];
}

def ScfParallelToFor : Pass<"scf-parallel-for-to-nested-fors"> {
  let summary = "Turns each scf.parallel into scf.for loops";
}

def VectorUnroll : Pass<"vector-unroll"> {
  let summary = "Turns vectors into their elements, and the ops of vector into ops on those";
  let options = [
    Option<"max_lanes", "max-lanes", "uint32_t", "4",
           "Vectors of one dimension with two up to this many elements stay for arithmetic">,
    Option<"index_bitwidth", "index-bitwidth", "uint32_t", "64", "The width of an index, for its least and greatest value">,
  ];
}
