// `apply_rules INPUT OUTPUT` applies the rules that `cargo xtask bench` writes, and prints the
// seconds that this alone takes.

#include <chrono>

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include "mix-dialect-decls.inc"
#define GET_OP_CLASSES
#include "mix-op-decls.inc"
#include "mix-dialect-defs.inc"
#define GET_OP_CLASSES
#include "mix-op-defs.inc"

using namespace mlir;

#include "mix-rewriters.inc"

void mix::MixDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "mix-op-defs.inc"
      >();
}

int main(int, char **paths) {
  MLIRContext context;
  context.loadDialect<func::FuncDialect, mix::MixDialect>();
  auto module = parseSourceFile<ModuleOp>(paths[1], &context);
  if (!module) return 1;
  auto start = std::chrono::steady_clock::now();
  RewritePatternSet patterns(&context);
  populateWithGenerated(patterns);
  if (failed(applyPatternsGreedily(*module, std::move(patterns)))) return 1;
  llvm::outs() << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << "\n";
  std::error_code error;
  llvm::raw_fd_ostream output(paths[2], error);
  module->print(output);
  return error ? 1 : 0;
}
