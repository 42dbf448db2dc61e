// The pass of this folder.

include "mlir/Pass/PassBase.td"

def DropEquivalentBufferResults : Pass<"drop-equivalent-buffer-results", "builtin.module"> {
  let summary = "Drops the results of functions that only hand back an argument";
  let options = [
    Option<"modifyPublicFunctions", "modify-public-functions", "bool", "false",
           "Change public functions too">,
  ];
}
