// RUN: --split-input-file --verify-diagnostics

func.func @load_of_higher_rank(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{destination memref has lower rank than the result vector}}
  %0 = vector.load %m[%i] : memref<8xf32>, vector<2x2xf32>
  return
}

// -----

func.func @store_of_higher_rank(%m: memref<8xf32>, %i: index, %v: vector<2x2xf32>) {
  // expected-error @+1 {{source memref has lower rank than the vector to store}}
  vector.store %v, %m[%i] : memref<8xf32>, vector<2x2xf32>
  return
}

// -----

func.func @load_of_other_elements(%m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{base and result element types should match}}
  %0 = vector.load %m[%i] : memref<8xf32>, vector<4xi32>
  return
}

// -----

func.func @store_of_other_vectors(%m: memref<8xvector<2xf32>>, %i: index, %v: vector<4xf32>) {
  // expected-error @+1 {{base memref and valueToStore vector types should match}}
  vector.store %v, %m[%i] : memref<8xvector<2xf32>>, vector<4xf32>
  return
}

// -----

func.func @gather_with_too_few_indices(%m: memref<8xf32>, %i: index, %lanes: vector<2xi32>, %k: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{expected result dim to match indices dim}}
  %0 = vector.gather %m[%i] [%lanes], %k, %v : memref<8xf32>, vector<2xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @expand_with_short_mask(%m: memref<8xf32>, %i: index, %k: vector<2xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{expected result dim to match mask dim}}
  %0 = vector.expandload %m[%i], %k, %v : memref<8xf32>, vector<2xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @type_cast_to_offset(%m: memref<8xf32>) {
  // expected-error @+1 {{expects result to be a memref with identity layout}}
  %0 = vector.type_cast %m : memref<8xf32> to memref<vector<8xf32>, strided<[], offset: 2>>
  return
}

// -----

func.func @read_from_vector(%m: vector<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{requires source to be a memref or ranked tensor type}}
  %0 = "vector.transfer_read"(%m, %i, %x) <{in_bounds = [false], permutation_map = affine_map<(i) -> (i)>,
      operandSegmentSizes = array<i32: 1, 1, 1, 0>}> : (vector<8xf32>, index, f32) -> vector<4xf32>
  return
}

// -----

func.func @read_vectors_with_mask(%m: memref<8xvector<4xf32>>, %i: index, %x: vector<4xf32>, %k: vector<2xi1>) {
  // expected-error @+1 {{does not support masks with vector element type}}
  %0 = "vector.transfer_read"(%m, %i, %x, %k) <{in_bounds = [false], permutation_map = affine_map<(i) -> (i)>,
      operandSegmentSizes = array<i32: 1, 1, 1, 1>}> : (memref<8xvector<4xf32>>, index, vector<4xf32>, vector<2xi1>) -> vector<2x4xf32>
  return
}

// -----

func.func @read_with_former_attribute(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{masked attribute has been removed}}
  %0 = vector.transfer_read %m[%i], %x {masked = [true]} : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @read_part_of_an_element(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{integral multiple of the bitwidth of the source element type}}
  %0 = vector.transfer_read %m[%i], %x : memref<8xf32>, vector<3xi8>
  return
}

// -----

func.func @read_less_than_a_vector(%m: memref<8xvector<2x4xf32>>, %i: index, %x: vector<2x4xf32>) {
  // expected-error @+1 {{requires source vector element and vector result ranks to match}}
  %0 = vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i) -> (i)>} : memref<8xvector<2x4xf32>>, vector<4xf32>
  return
}

// -----

// MLIR takes the map to be missing.
func.func @read_with_number_as_map(%m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{expected permutation_map to be an affine map}}
  %0 = vector.transfer_read %m[%i], %x {permutation_map = 1} : memref<8xf32>, vector<4xf32>
  return
}
