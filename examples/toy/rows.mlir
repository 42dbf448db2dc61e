func.func private @show(!toy.row {bufferization.access = "read"})
func.func @both(%buffer: !toy.buffer<1>) {
  %row = bufferization.to_tensor %buffer restrict writable : !toy.buffer<1> to !toy.row
  %sorted = toy.sort(%row) : (!toy.row) -> !toy.row
  call @show(%sorted) : (!toy.row) -> ()
  call @show(%row) : (!toy.row) -> ()
  return
}
