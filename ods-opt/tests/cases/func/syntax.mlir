func.func private @declared(i32 {x.first}, f32) -> (i1, index {x.second = 2 : i64})
func.func nested @one_result() -> (i1 {x.note}) attributes {no_inline, x.other}
func.func private @gives_function() -> (() -> ())
func.func public @"odd name"(%arg0: i32, %arg1: f32 {x.note}) -> (i1, index) {
  %0:2 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> (i1, index)
  %f = constant {x.note} @declared : (i32, f32) -> (i1, index)
  %1:2 = call_indirect %f(%arg0, %arg1) : (i32, f32) -> (i1, index)
  %2 = builtin.unrealized_conversion_cast %1#0 : i1 to index
  return {x.note} %0#0, %2 : i1, index
}
func.func @nothing() {
  return
}
