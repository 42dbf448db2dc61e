// The pass of this folder.

include "mlir/Pass/PassBase.td"

def ConvertBufferizationToMemRef : Pass<"convert-bufferization-to-memref"> {
  let summary = "Lowers bufferization.clone and bufferization.dealloc";
}
