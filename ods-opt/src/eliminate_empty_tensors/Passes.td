// The pass of this folder.

include "mlir/Pass/PassBase.td"

def EliminateEmptyTensors : Pass<"eliminate-empty-tensors"> {
  let summary = "Computes a tensor right in the place that it is inserted into";
}
