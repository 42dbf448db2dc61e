// RUN: --cse --allow-unregistered-dialect

func.func @loads(%m: memref<f32>, %c: i1) {
  %0 = memref.load %m[] : memref<f32>
  %1 = memref.load %m[] : memref<f32>
  scf.if %c {
    %inner = memref.load %m[] : memref<f32>
    memref.store %inner, %m[] : memref<f32>
  }
  %2 = memref.load %m[] : memref<f32>
  %fresh = memref.alloc() : memref<f32>
  %3 = memref.load %m[] : memref<f32>
  "x.unknown"(%fresh) : (memref<f32>) -> ()
  %4 = memref.load %m[] : memref<f32>
  "x.use"(%0, %1, %2, %3, %4) : (f32, f32, f32, f32, f32) -> ()
  return
}

func.func @allocations() -> (memref<f32>, memref<f32>) {
  %0 = memref.alloc() : memref<f32>
  %1 = memref.alloc() : memref<f32>
  %unused = memref.alloc() : memref<f32>
  %unused_copy = bufferization.clone %0 : memref<f32> to memref<f32>
  return %0, %1 : memref<f32>, memref<f32>
}
