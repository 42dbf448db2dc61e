func.func @f(i32 {}, f32) -> (i32 {}) {
^entry(%a: i32, %b: f32):
  func.return %a : i32
}
