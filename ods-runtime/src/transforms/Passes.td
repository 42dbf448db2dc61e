// The passes that know no dialect, and that every driver has.

include "mlir/Pass/PassBase.td"

def Canonicalize : Pass<"canonicalize"> {
  let summary = "Folds ops, applies the canonicalizations of all dialects, and removes dead code";
  let options = [
    Option<"topDown", "top-down", "bool", "true", "Start each sweep at the first op, and not at the last">,
    Option<"regionSimplify", "region-simplify", "RegionSimplification", "RegionSimplification::Normal",
           "What happens to blocks", [{values(
             clEnumValN(RegionSimplification::Disabled, "disabled", "Only unreachable blocks go"),
             clEnumValN(RegionSimplification::Normal, "normal", "Dead arguments and dead cycles of ops go too"),
             clEnumValN(RegionSimplification::Aggressive, "aggressive", "Equal blocks merge, and arguments that always get one value go"))}]>,
    Option<"maxIterations", "max-iterations", "int64_t", "10", "The most sweeps over all ops; -1 for no limit">,
    Option<"maxNumRewrites", "max-num-rewrites", "int64_t", "-1", "The most rewrites in one sweep; -1 for no limit">,
    Option<"testConvergence", "test-convergence", "bool", "false", "Fail if the last sweep still changes the IR">,
    ListOption<"disablePatterns", "disable-patterns", "std::string", "The names of patterns to leave out">,
    ListOption<"enablePatterns", "enable-patterns", "std::string", "The names of the only patterns to apply">,
  ];
}

def Cse : Pass<"cse"> {
  let summary = "Merges equal ops, and removes dead ones";
  let statistics = [
    Statistic<"numMerged", "num-cse'd", "Ops that were replaced by an equal one">,
    Statistic<"numDead", "num-dce'd", "Ops that were unused">,
  ];
}

def Inline : Pass<"inline"> {
  let summary = "Replaces calls with the bodies of their callees";
  let options = [
    Option<"defaultPipeline", "default-pipeline", "std::string", "\"canonicalize\"",
           "The general passes that tidy each function">,
    ListOption<"opPipelines", "op-pipelines", "std::string", "Other passes for some kinds of function, as in 'func.func(cse)'">,
    Option<"maxIterations", "max-iterations", "unsigned", "4", "How often inlining and tidying take turns in a function">,
    Option<"inliningThreshold", "inlining-threshold", "int64_t", "-1",
           "The largest size of a callee, in percent of its caller's; -1 for no limit">,
  ];
  let statistics = [Statistic<"numInlined", "num-inlined", "Calls that were inlined">];
}

def LoopInvariantCodeMotion : Pass<"loop-invariant-code-motion"> {
  let summary = "Moves pure ops out of the loops that they do not depend on";
  let statistics = [Statistic<"numHoisted", "num-hoisted", "Moves of an op out of one loop">];
}

def Mem2Reg : Pass<"mem2reg"> {
  let summary = "Turns memory that holds one value into SSA values";
  let options = [Option<"regionSimplify", "region-simplify", "bool", "true", "Erase unreachable blocks first">];
  let statistics = [
    Statistic<"numPromoted", "promoted slots", "Allocations that went">,
    Statistic<"numArguments", "new block args", "Block arguments that were added">,
  ];
}

def Sccp : Pass<"sccp"> {
  let summary = "Propagates constants through branches, regions and calls";
}

def StripDebugInfo : Pass<"strip-debuginfo"> {
  let summary = "Makes all locations unknown";
}

def SymbolDce : Pass<"symbol-dce"> {
  let summary = "Erases the symbols that nothing visible needs";
  let statistics = [Statistic<"numErased", "num-dce'd", "Symbols that were erased">];
}
