// RUN: --split-input-file --verify-diagnostics
// DIFFERS: a mismatch of tensor and buffer is one error here, and two in MLIR.

func.func @buffer_of_other_shape(%t: tensor<4xf32>) {
  // expected-error @+1 {{shapes do not match}}
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<?xf32>
  return
}

// -----

func.func @sizes_beside_copy(%t: tensor<?xf32>, %n: index) {
  // expected-error @+1 {{dynamic sizes not needed}}
  %0 = bufferization.alloc_tensor(%n) copy(%t) : tensor<?xf32>
  return
}

// -----

func.func @read_only_destination(%t: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @+1 {{'writable' must be specified}}
  bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @destination_of_other_size(%t: tensor<4xf32>, %d: tensor<5xf32>) {
  // expected-error @+1 {{shapes are incompatible}}
  %0 = bufferization.materialize_in_destination %t in %d : (tensor<4xf32>, tensor<5xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @spare_condition(%m: memref<f32>, %c: i1) {
  // expected-error @+1 {{same number of conditions as memrefs}}
  bufferization.dealloc (%m : memref<f32>) if (%c, %c)
  return
}

// -----

func.func @manual_without_allocation(%m: memref<f32>) {
  // expected-error @+1 {{can be used only on ops that have an allocation}}
  %0 = memref.load %m[] {bufferization.manual_deallocation} : memref<f32>
  return
}

// -----

// expected-error @+1 {{is invalid on external functions}}
func.func private @external(tensor<f32> {bufferization.writable = true})

// -----

// expected-error @+1 {{invalid value for 'bufferization.access'}}
func.func private @unknown_access(tensor<f32> {bufferization.access = "append"})

// -----

// expected-error @+1 {{expected to be a memref layout attribute}}
func.func private @no_layout(tensor<f32> {bufferization.buffer_layout = 1})

// -----

func.func @f(%in0: tensor<?x3xf32>) {
  %other = "builtin.unrealized_conversion_cast"() : () -> memref<?x3xf32>
  // expected-error @+1 {{memref 'dest' implies zero results}}
  "bufferization.materialize_in_destination"(%in0, %other) : (tensor<?x3xf32>, memref<?x3xf32>) -> tensor<?x3xf32>
  %8 = "bufferization.materialize_in_destination"(%in0, %in0) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return
}

// -----

func.func @f(%arg0: tensor<?x3xf32>) {
  // expected-error @+1 {{result and 'dest' types must match}}
  %0 = bufferization.materialize_in_destination %arg0 in %arg0 : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @f(%arg0: tensor<1xf32>, %arg1: memref<?x3xf32>) {
  // expected-error @+1 {{rank mismatch between source and destination shape}}
  bufferization.materialize_in_destination %arg0 in restrict writable %arg1 : (tensor<1xf32>, memref<?x3xf32>) -> ()
  return
}

// -----

func.func @f(%arg0: tensor<*xf32>) {
  // expected-error @+1 {{element types do not match}}
  %0 = bufferization.to_buffer %arg0 : tensor<*xf32> to memref<*xi8>
  return
}

// -----

// expected-error @+1 {{expected to be a boolean attribute}}
func.func @f(%t: tensor<8xf32> {bufferization.writable = 1}) {
  return
}

// -----

// expected-error @+1 {{expected to be a string attribute}}
func.func @f(%t: tensor<8xf32> {bufferization.access = 1}) {
  return
}

// -----

// expected-error @+1 {{not supported as a region arg attribute}}
func.func @f(%t: tensor<8xf32> {bufferization.cached}) {
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{not supported as an op attribute}}
  %0 = memref.alloc() {bufferization.cached} : memref<8xf32>
  return
}

// -----

func.func @f(%list: tensor<8xf32>) {
  // expected-error @+1 {{implies exactly one tensor result}}
  bufferization.materialize_in_destination %list in %list : (tensor<8xf32>, tensor<8xf32>) -> ()
  return
}

// -----

func.func @f(%list: tensor<8xf32>) {
  // expected-error @+1 {{valid only for memref destinations}}
  %0 = bufferization.materialize_in_destination %list in restrict %list : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{same number of updated conditions}}
  %0 = "bufferization.dealloc"() : () -> i1
  return
}
