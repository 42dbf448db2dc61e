// RUN: --canonicalize=test-convergence=true

func.func @host(%n: index) -> index {
  %c0 = arith.constant 0 : index
  gpu.wait
  %start = gpu.wait async
  %same = gpu.wait async [%start]
  %m, %done = gpu.alloc async [%same] (%n) : memref<?xf32>
  gpu.wait [%done]
  %0 = memref.dim %m, %c0 : memref<?xf32>
  return %0 : index
}

func.func @device() {
  gpu.barrier
  gpu.barrier
  return
}
