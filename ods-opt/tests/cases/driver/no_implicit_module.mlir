// RUN: --no-implicit-module --cse

func.func @f(%a: i32) {
  %0 = builtin.unrealized_conversion_cast %a : i32 to i64
  return
}
