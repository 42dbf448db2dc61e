// The pass of this folder.

include "mlir/Pass/PassBase.td"

def ReconcileUnrealizedCasts : Pass<"reconcile-unrealized-casts"> {
  let summary = "Removes unrealized casts that cancel out or are unused";
}
