// RUN: --drop-equivalent-buffer-results

func.func private @hands_back(%m: memref<4xf32>, %x: f32) -> (memref<?xf32>, memref<4xf32>) {
  %cast = memref.cast %m : memref<4xf32> to memref<?xf32>
  %new = memref.alloc() : memref<4xf32>
  return %cast, %new : memref<?xf32>, memref<4xf32>
}

func.func private @either(%a: memref<4xf32>, %b: memref<4xf32>, %c: i1) -> (memref<4xf32>, memref<4xf32>) {
  cf.cond_br %c, ^one, ^two
^one:
  return %a, %a : memref<4xf32>, memref<4xf32>
^two:
  return %a, %b : memref<4xf32>, memref<4xf32>
}

func.func @public(%m: memref<4xf32>, %x: f32) -> (memref<4xf32>, memref<?xf32>, memref<4xf32>) {
  %r:2 = call @hands_back(%m, %x) : (memref<4xf32>, f32) -> (memref<?xf32>, memref<4xf32>)
  return %m, %r#0, %r#1 : memref<4xf32>, memref<?xf32>, memref<4xf32>
}
