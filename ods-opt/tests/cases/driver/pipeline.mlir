// RUN: -pass-pipeline='builtin.module(func.func(cse, reconcile-unrealized-casts))' -mlir-print-ir-after-all

func.func @f(%a: i32) -> (i32, i64) {
  %0 = builtin.unrealized_conversion_cast %a : i32 to i64
  %1 = builtin.unrealized_conversion_cast %a : i32 to i64
  %2 = builtin.unrealized_conversion_cast %1 : i64 to i32
  return %2, %0 : i32, i64
}

// The pipeline does not reach in here.
module {
  func.func @g(%a: i32) {
    %0 = builtin.unrealized_conversion_cast %a : i32 to i64
    return
  }
}
