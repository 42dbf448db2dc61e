// RUN: --symbol-dce

func.func private @ping() {
  call @pong() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
memref.global "private" @read : memref<f32>
memref.global "private" @unread : memref<f32>
func.func private @named_by_an_attribute()
func.func @main() attributes {next = [{target = @named_by_an_attribute}], inner = @hidden::@used} {
  %m = memref.get_global @read : memref<f32>
  return
}
module @hidden attributes {sym_visibility = "private"} {
  func.func @used() {
    return
  }
  func.func nested @hidden_with_its_table() {
    return
  }
}
module {
  func.func nested @visible_only_here()
}
