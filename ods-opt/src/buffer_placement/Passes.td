// The passes of this folder.

include "mlir/Pass/PassBase.td"

def BufferHoisting : Pass<"buffer-hoisting"> {
  let summary = "Moves an allocation up, until it dominates all values that may be its buffer";
}

def BufferLoopHoisting : Pass<"buffer-loop-hoisting"> {
  let summary = "Moves an allocation out of the loops whose iterations can share its buffer";
}

def PromoteBuffersToStack : Pass<"promote-buffers-to-stack"> {
  let summary = "Puts small buffers on the stack, unless they outlive their scope";
  let options = [
    Option<"maxAllocSizeInBytes", "max-alloc-size-in-bytes", "unsigned", "1024",
           "The size of the largest buffer that is promoted">,
    Option<"maxRankOfAllocatedMemRef", "max-rank-of-allocated-memref", "unsigned", "1",
           "The highest rank of a promoted buffer whose dynamic sizes are all ranks of others">,
  ];
}
