// The pass of this folder.

include "mlir/Pass/PassBase.td"

def BufferDeallocationPipeline : Pass<"buffer-deallocation-pipeline"> {
  let summary = "Frees each buffer once, right after its last use";
  let options = [
    Option<"privateFunctionDynamicOwnership", "private-function-dynamic-ownership", "bool", "false",
           "Let a private function tell its callers what they own, so that it copies no result">,
  ];
}
