// RUN: --split-input-file --verify-diagnostics

func.func @long_column(%m: !spirv.matrix<3 x vector<2xf32>>, %v: vector<4xf32>) {
  // expected-error @+1 {{matrix columns (3) must match vector operand size (4)}}
  %0 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<3 x vector<2xf32>>, vector<4xf32> -> vector<2xf32>
  return
}

// -----

func.func @long_result_column(%m: !spirv.matrix<3 x vector<2xf32>>, %v: vector<3xf32>) {
  // expected-error @+1 {{result size (4) must match the matrix rows (2)}}
  %0 = spirv.MatrixTimesVector %m, %v : !spirv.matrix<3 x vector<2xf32>>, vector<3xf32> -> vector<4xf32>
  return
}

// -----

func.func @long_row(%m: !spirv.matrix<3 x vector<2xf32>>, %v: vector<4xf32>) {
  // expected-error @+1 {{matrix rows (2) must match vector operand size (4)}}
  %0 = spirv.VectorTimesMatrix %v, %m : vector<4xf32>, !spirv.matrix<3 x vector<2xf32>> -> vector<3xf32>
  return
}

// -----

func.func @long_result_row(%m: !spirv.matrix<3 x vector<2xf32>>, %v: vector<2xf32>) {
  // expected-error @+1 {{result size (4) must match the matrix columns (3)}}
  %0 = spirv.VectorTimesMatrix %v, %m : vector<2xf32>, !spirv.matrix<3 x vector<2xf32>> -> vector<4xf32>
  return
}
