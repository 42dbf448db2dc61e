// Passes with every kind of option and anchor.

include "mlir/IR/EnumAttr.td"
include "mlir/Pass/PassBase.td"

def Pace : I32Enum<"Pace", "a speed", [I32EnumCase<"Slow", 0, "slow">, I32EnumCase<"Fast", 1, "fast">]>;

def Describe : Pass<"describe", "builtin.module"> {
  let summary = "Writes its options into the module";
  let description = [{
    The text is that of `Debug`.
  }];
  let dependentDialects = ["::mlir::func::FuncDialect"];
  let options = [
    Option<"quiet", "quiet", "bool", "false", "Say less">,
    Option<"tidy", "tidy", "bool", "true", "Clean up afterwards">,
    Option<"maxDepth", "max-depth", "unsigned", "-1u", "How deep to go">,
    Option<"offset", "offset", "int64_t", "-4", "Where to start">,
    Option<"ratio", "ratio", "double", "0.25f", "How much to keep">,
    Option<"title", "title", "std::string", "\"a \" \"title\"", "What to call it">,
    Option<"limit", "limit", "std::optional<int>", "", "When to stop">,
    Option<"pace", "pace", "Pace", "Pace::Fast", "How fast to go">,
    Option<"order", "order", "::chores::Order", "::chores::Order::Up", "Which way to go", [{
      ::llvm::cl::values(clEnumValN(::chores::Order::Down, "down", "From the " "top"),
                         clEnumValN(::chores::Order::Up, "up", "From the bottom"))
    }]>,
    ListOption<"sizes", "sizes", "int64_t", "The sizes to try">,
    ListOption<"type", "types", "std::string", "The types to look at">,
  ];
}

def CountOps : InterfacePass<"count-ops", "::mlir::FunctionOpInterface"> {
  let summary = "Marks each function with the number of ops that it has seen so far";
  let statistics = [Statistic<"numOps", "num-ops", "Ops in functions">];
}

def Touch : Pass<"touch"> { let summary = "Marks the op that it runs on"; }
