// The pass of this folder.

include "mlir/Pass/PassBase.td"

def DecomposeToLoops : Pass<"decompose-to-loops"> {
  let summary = "Spells out, element by element, the ops on whole tensors and memrefs that have no other lowering";
}
