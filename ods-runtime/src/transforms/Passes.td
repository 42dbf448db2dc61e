// The passes that know no dialect, and that every driver has.

include "mlir/Pass/PassBase.td"

def Cse : Pass<"cse"> {
  let summary = "Merges equal ops, and removes dead ones";
  let statistics = [
    Statistic<"numMerged", "num-cse'd", "Ops that were replaced by an equal one">,
    Statistic<"numDead", "num-dce'd", "Ops that were unused">,
  ];
}
