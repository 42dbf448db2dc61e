// RUN: --split-input-file --verify-diagnostics

// expected-error @+1 {{type should be static shaped memref, but got 'memref<?xf32>'}}
"memref.global"() <{sym_name = "open", type = memref<?xf32>}> : () -> ()

// -----

// expected-error @+1 {{initial value should be a unit or elements attribute, but got "text"}}
"memref.global"() <{sym_name = "text", type = memref<2xi8>, initial_value = "text"}> : () -> ()

// -----

func.func @unknown_cache(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{cache type has to be 'data' or 'instr'}}
  memref.prefetch %m[%i], read, locality<3>, disk : memref<8xf32>
  return
}

// -----

func.func @copy_from_an_index(%m: memref<f32>, %n: index) {
  // expected-error @+1 {{expected source to be of memref type}}
  "memref.dma_start"(%n, %m, %n, %m) : (index, memref<f32>, index, memref<f32>) -> ()
  return
}

// -----

func.func @copy_to_an_index(%m: memref<f32>, %n: index) {
  // expected-error @+1 {{expected destination to be of memref type}}
  "memref.dma_start"(%m, %n, %n, %m) : (memref<f32>, index, index, memref<f32>) -> ()
  return
}

// -----

func.func @copy_without_a_tag(%m: memref<f32>, %n: index) {
  // expected-error @+1 {{expected at least 4 operands}}
  "memref.dma_start"(%m, %m, %n) : (memref<f32>, memref<f32>, index) -> ()
  return
}

// -----

func.func @copy_with_half_a_stride(%m: memref<f32>, %n: index) {
  // expected-error @+1 {{incorrect number of operands}}
  "memref.dma_start"(%m, %m, %n, %m, %n) : (memref<f32>, memref<f32>, index, memref<f32>, index) -> ()
  return
}
