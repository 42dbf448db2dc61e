// The pass of this folder.

include "mlir/Pass/PassBase.td"

def EmptyTensorToAllocTensor : Pass<"empty-tensor-to-alloc-tensor"> {
  let summary = "Gives each empty tensor a buffer of its own";
}
