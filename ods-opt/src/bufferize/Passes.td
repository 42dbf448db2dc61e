// The passes of this folder.

include "mlir/Pass/PassBase.td"

// An option whose field is named after its flag.
class Setting<string flag, string type, string initial, string meaning, string cases = "">
    : Option<flag, flag, type, initial, meaning, cases>;
class Switch<string flag, string meaning, string initial = "false">
    : Setting<flag, "bool", initial, meaning>;
class Names<string flag, string meaning> : ListOption<flag, flag, "std::string", meaning>;

def OneShotBufferize : Pass<"one-shot-bufferize"> {
  let summary = "Turns tensors into buffers, with few copies";
  let options = [
    Switch<"allow-return-allocs-from-loops", "Let a loop yield another buffer than it was given, and not copy into that">,
    Switch<"allow-unknown-ops", "Leave ops that cannot be bufferized as they are">,
    Setting<"analysis-fuzzer-seed", "uint64_t", "0", "The seed of the heuristic `fuzzer`">,
    Setting<"analysis-heuristic", "AnalysisOrder", "BottomUp", "The order in which ops may work in place", [{
      clEnumValN(BottomUp, "bottom-up", "from the last op to the first"),
      clEnumValN(TopDown, "top-down", "from the first op to the last"),
      clEnumValN(BottomUpFromTerminators, "bottom-up-from-terminators", "first what regions yield"),
      clEnumValN(Fuzzer, "fuzzer", "at random")
    }]>,
    Setting<"buffer-alignment", "uint32_t", "64", "The alignment of new buffers in bytes, or 0 for none">,
    Switch<"bufferize-function-boundaries", "Bufferize signatures, calls and returns too">,
    Switch<"check-parallel-regions", "Give the runs of a parallel region their own buffers", "true">,
    Switch<"copy-before-write", "Copy before every write, in place of the analysis">,
    Names<"dialect-filter", "Bufferize only the ops of these dialects">,
    Switch<"dump-alias-sets", "With test-analysis-only: mark ops with the aliases of their values">,
    Setting<"function-boundary-type-conversion", "BoundaryLayout", "Infer", "The layout of arguments and results", [{
      clEnumValN(Infer, "infer-layout-map", "any for an argument, and that of the value for a result"),
      clEnumValN(FullyDynamic, "fully-dynamic-layout-map", "any strides and any offset"),
      clEnumValN(Identity, "identity-layout-map", "one element after another")
    }]>,
    Switch<"must-infer-memory-space", "Refuse a buffer whose memory space nothing tells">,
    Names<"no-analysis-func-filter", "Copy before every write in these functions">,
    Switch<"print-conflicts", "With test-analysis-only: mark the ops of each conflict">,
    Switch<"test-analysis-only", "Only mark the ops with the decisions of the analysis">,
    Setting<"unknown-type-conversion", "Layout", "FullyDynamic", "The layout of a memref that nothing is known about", [{
      clEnumValN(FullyDynamic, "fully-dynamic-layout-map", "any strides and any offset, which every view fits without a copy"),
      clEnumValN(Identity, "identity-layout-map", "one element after another")
    }]>,
    Switch<"use-encoding-for-memory-space", "Take a tensor's encoding as its memory space">,
  ];
}
