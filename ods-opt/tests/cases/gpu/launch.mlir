func.func @host(%arg0: index, %arg1: memref<?xf32>, %arg2: !gpu.async.token) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c64_i32 = arith.constant 64 : i32
  gpu.launch blocks(%arg3, %arg4, %arg5) in (%arg9 = %arg0, %arg10 = %c1, %arg11 = %c1) threads(%arg6, %arg7, %arg8) in (%arg12 = %c8, %arg13 = %c1, %arg14 = %c1) workgroup(%arg15 : memref<8xf32, 3>) private(%arg16 : memref<1xf32, 5>) {
    %1 = memref.load %arg1[%arg6] : memref<?xf32>
    memref.store %1, %arg15[%c1] : memref<8xf32, 3>
    func.call @helper(%arg3, %arg9, %arg12) : (index, index, index) -> ()
    gpu.terminator
  }
  %0 = gpu.launch async [%arg2] clusters(%arg15, %arg16, %arg17) in (%arg18 = %c1, %arg19 = %c1, %arg20 = %c1) blocks(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) threads(%arg6, %arg7, %arg8) in (%arg12 = %arg0, %arg13 = %c1, %arg14 = %c1) dynamic_shared_memory_size %c64_i32 module(@device) function(@named) {
    cf.br ^bb1(%arg16 : index)
  ^bb1(%1: index):  // pred: ^bb0
    func.call @helper(%1, %arg20, %arg0) : (index, index, index) -> ()
    gpu.terminator
  }
  gpu.launch blocks(%arg3, %arg4, %arg5) in (%arg9 = %arg0, %arg10 = %arg0, %arg11 = %arg0) threads(%arg6, %arg7, %arg8) in (%arg12 = %arg0, %arg13 = %arg0, %arg14 = %arg0) {
    gpu.terminator
  }
  return
}
func.func private @helper(%arg0: index, %arg1: index, %arg2: index) {
  call @leaf() : () -> ()
  return
}
func.func private @leaf()
