// RUN: --reconcile-unrealized-casts --allow-unregistered-dialect

func.func @round_trips(%a: i64) -> (i64, i64, i32) {
  %0 = builtin.unrealized_conversion_cast %a : i64 to i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to i1
  %2 = builtin.unrealized_conversion_cast %1 : i1 to i64
  %3 = builtin.unrealized_conversion_cast %2 : i64 to i32
  %4 = builtin.unrealized_conversion_cast %a : i64 to i64
  return %2, %4, %3 : i64, i64, i32
}

func.func @needed_and_unused(%a: i64) -> i1 {
  %0 = builtin.unrealized_conversion_cast %a : i64 to i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to i1
  %2 = builtin.unrealized_conversion_cast %0 : i32 to f32
  %3 = builtin.unrealized_conversion_cast %2 : f32 to f64
  return %1 : i1
}

func.func @several_values(%a: i64) -> (i64, i64) {
  %0:2 = builtin.unrealized_conversion_cast %a : i64 to i32, i32
  %1 = builtin.unrealized_conversion_cast %0#0, %0#1 : i32, i32 to i64
  %swapped = builtin.unrealized_conversion_cast %0#1, %0#0 : i32, i32 to i64
  return %1, %swapped : i64, i64
}

module @ring {
  %0 = unrealized_conversion_cast %1 : i32 to i64
  %1 = unrealized_conversion_cast %0 : i64 to i32
  "x.use"(%0) : (i64) -> ()
}
