// The work of src/main.rs, through MLIR's C++ API.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

static LogicalResult toSum(arith::MulIOp product, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<arith::AddIOp>(product, product.getLhs(), product.getRhs());
  return success();
}

int main(int, char **arguments) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<arith::ArithDialect, func::FuncDialect>();
  OpBuilder builder(&context);
  Location nowhere = builder.getUnknownLoc();
  Type i32 = builder.getI32Type();

  auto function = func::FuncOp::create(nowhere, "chain", builder.getFunctionType({i32, i32, i32}, {i32}));
  Block *entry = function.addEntryBlock();
  builder.setInsertionPointToEnd(entry);
  Value value = entry->getArgument(0), step = entry->getArgument(1), factor = entry->getArgument(2);
  for (long pairs = atol(arguments[2]) / 2; pairs > 0; --pairs) {
    Value difference = arith::SubIOp::create(builder, nowhere, value, step);
    value = arith::MulIOp::create(builder, nowhere, difference, factor);
  }
  func::ReturnOp::create(builder, nowhere, value);

  if (StringRef(arguments[1]) == "rewrite") {
    RewritePatternSet patterns(&context);
    patterns.add(toSum);
    if (failed(applyPatternsGreedily(function, std::move(patterns))))
      return 1;
  }
  return failed(verify(function));
}
