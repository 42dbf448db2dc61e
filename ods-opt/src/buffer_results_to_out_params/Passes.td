// The pass of this folder.

include "mlir/Pass/PassBase.td"

def BufferResultsToOutParams : Pass<"buffer-results-to-out-params", "builtin.module"> {
  let summary = "Has callers allocate the memrefs that functions return, and pass them in";
  let options = [
    Option<"addResultAttr", "add-result-attr", "bool", "false",
           "Mark each new argument with `bufferize.result`">,
    Option<"hoistDynamicAllocs", "hoist-dynamic-allocs", "bool", "false",
           "Let the new argument replace a returned allocation whose sizes are arguments">,
    Option<"hoistStaticAllocs", "hoist-static-allocs", "bool", "false",
           "Let the new argument replace a returned allocation of static shape">,
    Option<"modifyPublicFunctions", "modify-public-functions", "bool", "false",
           "Change public functions too">,
  ];
}
