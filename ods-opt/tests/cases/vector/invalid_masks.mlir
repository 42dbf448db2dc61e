// RUN: --split-input-file --verify-diagnostics

func.func @yields_too_few(%k: vector<4xi1>) {
  // expected-error @+1 {{expects number of results to match mask region yielded values}}
  %0 = vector.mask %k { vector.yield } : vector<4xi1> -> f32
  return
}

// -----

func.func @yields_another_value(%k: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{match all the values returned by the terminator}}
  %0 = vector.mask %k {
    %r = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield %x : f32
  } : vector<4xi1> -> f32
  return
}

// -----

func.func @passthru_without_result(%k: vector<4xi1>, %v: vector<4xf32>, %m: memref<8xf32>, %i: index) {
  // expected-error @+1 {{expects a result if passthru operand is provided}}
  vector.mask %k, %v { vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<8xf32> } : vector<4xi1>
  return
}

// -----

func.func @passthru_of_another_type(%k: vector<4xi1>, %m: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{expects passthru type to match result type}}
  %0 = "vector.mask"(%k, %x) ({
    %r = vector.transfer_read %m[%i], %x : memref<8xf32>, vector<4xf32>
    vector.yield %r : vector<4xf32>
  }) : (vector<4xi1>, f32) -> vector<4xf32>
  return
}
