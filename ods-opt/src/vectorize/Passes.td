// The pass of this folder.

include "mlir/Pass/PassBase.td"

def VectorizeLoops : Pass<"vectorize-loops"> {
  let summary = "Runs neighbouring iterations of an scf.for as the lanes of vectors, with the same results";
}
