// The passes of this folder.

include "mlir/Pass/PassBase.td"

class ToSpirv<string dialect> : Pass<"convert-" # dialect # "-to-spirv"> {
  let summary = "Lowers the " # dialect # " dialect to SPIR-V";
  let options = [
    Option<"use_64bit_index", "use-64bit-index", "bool", "false", "Make index 64 bits wide, and not 32">,
    Option<"emulate_narrow_types", "emulate-lt-32-bit-scalar-types", "bool", "true",
           "Use 32 bits for narrower numbers that the target lacks">,
    Option<"emulate_8bit_floats", "emulate-unsupported-float-types", "bool", "true",
           "Hold 8-bit floats in integers">,
    Option<"bool_bits", "bool-num-bits", "uint32_t", "8", "The bits that an i1 takes in a memref">,
    Option<"split_vector_accesses", "split-vector-accesses", "bool", "false",
           "Load and store vectors by element, without casting pointers">,
  ];
}

def ConvertArith : ToSpirv<"arith">;
def ConvertCf : ToSpirv<"cf">;
def ConvertFunc : ToSpirv<"func">;
def ConvertIndex : ToSpirv<"index">;
def ConvertMath : ToSpirv<"math">;
def ConvertMemRef : ToSpirv<"memref">;
def ConvertScf : ToSpirv<"scf">;
def ConvertVector : ToSpirv<"vector">;
def ConvertGpu : ToSpirv<"gpu"> { let summary = "Lowers each gpu.module to a spirv.module"; }

def MapStorageClass : Pass<"map-memref-spirv-storage-class"> {
  let summary = "Turns numeric memory spaces into SPIR-V storage classes";
  let options = [
    Option<"client_api", "client-api", "ClientApi", "Vulkan",
           "Whose numbering of memory spaces applies, where the target does not tell", [{
      clEnumValN(Vulkan, "vulkan", "that of shaders"),
      clEnumValN(OpenCl, "opencl", "that of kernels")
    }]>,
  ];
}
