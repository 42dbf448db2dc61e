func.func @both(%buffer: !toy.buffer<1>) -> (!toy.row, !toy.row) {
  %row = bufferization.to_tensor %buffer restrict writable : !toy.buffer<1> to !toy.row
  %sorted = toy.sort(%row) : (!toy.row) -> !toy.row
  return %row, %sorted : !toy.row, !toy.row
}
