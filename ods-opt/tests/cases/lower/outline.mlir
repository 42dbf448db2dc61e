// RUN: --gpu-kernel-outlining

func.func @host(%n: index, %m: memref<?xf32>, %ready: !gpu.async.token) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %bytes = arith.constant 64 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c8, %sy = %c1, %sz = %c1)
      workgroup(%shared: memref<8xf32, 3>) private(%own: memref<1xf32, 5>) {
    %x = memref.load %m[%tx] : memref<?xf32>
    memref.store %x, %shared[%c1] : memref<8xf32, 3>
    func.call @helper(%bx, %gx, %sx) : (index, index, index) -> ()
    gpu.terminator
  }
  %done = gpu.launch async [%ready] clusters(%cx, %cy, %cz) in (%kx = %c1, %ky = %c1, %kz = %c1)
      blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1)
      dynamic_shared_memory_size %bytes module(@device) function(@named) {
    cf.br ^next(%cy : index)
  ^next(%id: index):
    func.call @helper(%id, %kz, %n) : (index, index, index) -> ()
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  return
}

func.func private @helper(%a: index, %b: index, %c: index) {
  call @leaf() : () -> ()
  return
}

func.func private @leaf()
