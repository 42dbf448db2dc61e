func.func @scale(%x: f64) -> f64 {
  %one = toy.const 1.0
  %a = toy.mul %x, %one : f64
  %b = toy.shift %a by 0 : f64
  %c = toy.shift %b by 3 : f64
  return %c : f64
}
