func.func @coarse(%x: f16) -> !toy.fixed<20> {
  %y = toy.quantize %x : f16 to !toy.fixed<20>
  return %y : !toy.fixed<20>
}
