// RUN: --split-input-file --verify-diagnostics

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{number of indexing_map (0)}}
  linalg.generic {indexing_maps = [], iterator_types = ["parallel", "parallel"]} outs(%m : memref<4x4xf32>) {
  ^bb0(%e: f32):
    linalg.yield %e : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{rank (2) to match the result rank of indexing_map (1)}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]} outs(%m : memref<4x4xf32>) {
  ^bb0(%e: f32):
    linalg.yield %e : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{non-invertible}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, i)>], iterator_types = ["parallel", "parallel"]} outs(%m : memref<4x4xf32>) {
  ^bb0(%e: f32):
    linalg.yield %e : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{unexpected symbols}}
  linalg.generic {indexing_maps = [affine_map<(i, j)[l] -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%m : memref<4x4xf32>) {
  ^bb0(%e: f32):
    linalg.yield %e : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{dimension #0 to be greater than or equal to 5, but found 4}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + 1, j)>], iterator_types = ["parallel", "parallel"]} ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) {
  ^bb0(%e: f32, %f: f32):
    linalg.yield %e : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{unexpected result less than 0}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (2 - i, j)>], iterator_types = ["parallel", "parallel"]} ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) {
  ^bb0(%e: f32, %f: f32):
    linalg.yield %e : f32
  }
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %m: memref<4x4xf32>) {
  // expected-error @below {{pure tensor or buffer semantics}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%a : tensor<4x4xf32>) outs(%m : memref<4x4xf32>) {
  ^bb0(%e: f32, %f: f32):
    linalg.yield %e : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %s: f32) {
  // expected-error @below {{expected type of bb argument #0 ('i32')}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%m : memref<4x4xf32>) {
  ^bb0(%e: i32):
    linalg.yield %s : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{as many non-induction variable region arguments}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%m : memref<4x4xf32>) {
  ^bb0(%e: f32, %f: f32):
    linalg.yield %e : f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %k: i32) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%m : memref<4x4xf32>) {
  ^bb0(%e: f32):
    // expected-error @below {{type of yield operand 1 ('i32')}}
    linalg.yield %k : i32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%m : memref<4x4xf32>) {
  ^bb0(%e: f32):
    // expected-error @below {{expected number of yield values (2)}}
    linalg.yield %e, %e : f32, f32
  }
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%m : memref<4x4xf32>) {
  ^bb0(%e: f32):
    // expected-error @below {{expected dim (2) to be lower than the number of loops (2)}}
    %j = linalg.index 2 : index
    linalg.yield %e : f32
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected parent op with LinalgOp interface}}
  %j = linalg.index 0 : index
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %w: tensor<4x3xf32>) {
  // expected-error @below {{operand #1 has shape's dimension #0 to be 3, but found 4}}
  linalg.matmul ins(%w, %w : tensor<4x3xf32>, tensor<4x3xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>) {
  // expected-error @below {{number of tensor results (0)}}
  linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>)
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %v: tensor<4xf32>) {
  // expected-error @below {{should be (d2)}}
  linalg.matmul indexing_maps = [affine_map<(i, j, l) -> (i)>, affine_map<(i, j, l) -> (l, j)>, affine_map<(i, j, l) -> (i, j)>] ins(%v, %a : tensor<4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%r3: tensor<?x?x?xf32>) {
  // expected-error @below {{Invalid batch dimension expression}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, i, j, l) -> (i, b, l)>, affine_map<(b, i, j, l) -> (b, l, j)>, affine_map<(b, i, j, l) -> (b, i, j)>] ins(%r3, %r3 : tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%r3 : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>) {
  // expected-error @below {{do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>] ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %v: tensor<4xf32>) {
  // expected-error @below {{neither a contracting dim nor}}
  linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>] ins(%a, %v : tensor<4x4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%v: tensor<4xf32>, %t0: tensor<f32>) {
  // expected-error @below {{expected add/mul op in the body}}
  "linalg.dot"(%v, %v, %t0) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%e: f32, %f: f32, %g: f32):
    linalg.yield %e : f32
  }) : (tensor<4xf32>, tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %d: f64) {
  // expected-error @below {{expected fill value type ('f64')}}
  linalg.fill ins(%d : f64) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %i: tensor<4x4xi32>) {
  // expected-error @below {{Cannot build binary Linalg operation}}
  linalg.add ins(%a, %i : tensor<4x4xf32>, tensor<4x4xi32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%b: tensor<4x4xi1>) {
  // expected-error @below {{sub with bools}}
  linalg.sub ins(%b, %b : tensor<4x4xi1>, tensor<4x4xi1>) outs(%b : tensor<4x4xi1>) -> tensor<4x4xi1>
  return
}

// -----

func.func @f(%i: tensor<4x4xi32>) {
  // expected-error @below {{unsupported non numeric type}}
  linalg.exp ins(%i : tensor<4x4xi32>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>) {
  // expected-error @below {{region expects 3 args, got 2}}
  linalg.add ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x4xf32>, %s: f32) {
  // expected-error @below {{not supported by the linalg dialect}}
  linalg.fill {linalg.fast} ins(%s : f32) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %w: tensor<4x3xf32>) {
  // expected-error @below {{expected shape of input (4, 3) to match shape of output (4, 4)}}
  linalg.map { arith.negf } ins(%w : tensor<4x3xf32>) outs(%a : tensor<4x4xf32>)
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %v: tensor<4xf32>) {
  // expected-error @below {{should be in the range [0, 1]}}
  linalg.reduce { arith.addf } ins(%a : tensor<4x4xf32>) outs(%v : tensor<4xf32>) dimensions = [2]
  return
}

// -----

func.func @f(%v: tensor<4xf32>, %w: tensor<4x3xf32>) {
  // expected-error @below {{init dimensions [4] doesn't match input dimensions after reduction [3]}}
  linalg.reduce { arith.addf } ins(%w : tensor<4x3xf32>) outs(%v : tensor<4xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>) {
  // expected-error @below {{permutation is not valid}}
  linalg.transpose ins(%a : tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @f(%w: tensor<4x3xf32>) {
  // expected-error @below {{dim(result, 0) = 4}}
  linalg.transpose ins(%w : tensor<4x3xf32>) outs(%w : tensor<4x3xf32>) permutation = [1, 0]
  return
}

// -----

func.func @f(%v: tensor<4xf32>, %w: tensor<4x3xf32>) {
  // expected-error @below {{input dim 0 should match init dim 1}}
  linalg.broadcast ins(%v : tensor<4xf32>) outs(%w : tensor<4x3xf32>) dimensions = [0]
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %p: tensor<2x2x2x2xf32>) {
  // expected-error @below {{invalid inner_dims_pos vector}}
  linalg.pack %a inner_dims_pos = [0, 0] inner_tiles = [2, 2] into %p : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  return
}

// -----

func.func @f(%w: tensor<4x3xf32>, %p: tensor<2x2x2x2xf32>) {
  // expected-error @below {{Only full tiles are supported}}
  linalg.pack %w inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %p : tensor<4x3xf32> -> tensor<2x2x2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %k: i32, %p: tensor<2x2x2x2xf32>) {
  // expected-error @below {{expected padding_value has 'f32'}}
  linalg.pack %a padding_value(%k : i32) inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %p : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %p: tensor<2x2x2x2xf32>) {
  // expected-error @below {{mismatch in inner tile sizes}}
  linalg.unpack %p inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %a : tensor<2x2x2x2xf32> -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%a: tensor<4x4xf32>, %c: tensor<2x4x4xf32>) {
  // expected-error @below {{expected 'tensor<1x4x4xf32>' for the packed domain value}}
  linalg.unpack %c inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<2x4x4xf32> -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{incorrect dimension specified}}
  linalg.softmax dimension(2) ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @f(%fl: tensor<2x3x3x5xf32>, %ft: tensor<6x6x5x2xf32>) {
  // expected-error @below {{expect filter height either equals to r or 1}}
  linalg.winograd_filter_transform fmr(F_2_5) ins(%fl : tensor<2x3x3x5xf32>) outs(%ft : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

func.func @f(%im: tensor<2x10x10x5xf32>, %it: tensor<6x6x2x2x2x5xf32>) {
  // expected-error @below {{the output shape is not expected}}
  linalg.winograd_input_transform fmr(F_2_3) ins(%im : tensor<2x10x10x5xf32>) outs(%it : tensor<6x6x2x2x2x5xf32>) -> tensor<6x6x2x2x2x5xf32>
  return
}

// -----

func.func @f(%it: tensor<6x6x2x2x2x5xf32>, %ou: tensor<2x8x8x5xf32>) {
  // expected-error @below {{expect input height equals to input tile size}}
  linalg.winograd_output_transform fmr(F_2_3) ins(%it : tensor<6x6x2x2x2x5xf32>) outs(%ou : tensor<2x8x8x5xf32>) -> tensor<2x8x8x5xf32>
  return
}

// -----

func.func @f(%in0: memref<4x4xf32>) {
  %other = "builtin.unrealized_conversion_cast"() : () -> memref<5x4xf32>
  // expected-error @+1 {{incompatible output shape}}
  "linalg.softmax"(%in0, %other) <{dimension = 0 : i64}> : (memref<4x4xf32>, memref<5x4xf32>) -> ()
  return
}

// -----

func.func @f(%arg0: tensor<2x1x1x5xf32>, %arg1: tensor<6x6x5x2xf32>) {
  // expected-error @+1 {{expect either filter height or width equals to r}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%arg0 : tensor<2x1x1x5xf32>) outs(%arg1 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4xf32>, %arg1: tensor<4x4xf32>) {
  // expected-error @+1 {{expected indexing maps to be projected permutations}}
  %0 = linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d1, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(%arg0, %arg1 : tensor<4xf32>, tensor<4x4xf32>) outs(%arg1 : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4xf32>, %arg1: tensor<4x4xf32>) {
  // expected-error @+1 {{Unexpected dim expression in map result.}}
  %0 = linalg.matmul indexing_maps = [affine_map<(d0, d2) -> (d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(%arg0, %arg1 : tensor<4xf32>, tensor<4x4xf32>) outs(%arg1 : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<2x4x4xf32>) {
  // expected-error @+1 {{Unexpected result dim expression (outside the set of default result dims).}}
  %0 = linalg.batch_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>] ins(%arg0, %arg1 : tensor<4x4xf32>, tensor<2x4x4xf32>) outs(%arg1 : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<2x4x4xf32>) {
  // expected-error @+1 {{Invalid broadcast requested.}}
  %0 = linalg.batch_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>] ins(%arg0, %arg1 : tensor<4x4xf32>, tensor<2x4x4xf32>) outs(%arg1 : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<2x4x4xf32>) {
  // expected-error @+1 {{no. of result dim expressions exceeds 3.}}
  %0 = linalg.batch_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>] ins(%arg0, %arg1 : tensor<4x4xf32>, tensor<2x4x4xf32>) outs(%arg1 : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<2x4x4xf32>) {
  // expected-error @+1 {{expects 3 dims, but got (2).}}
  %0 = linalg.batch_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1)>] ins(%arg0, %arg1 : tensor<4x4xf32>, tensor<2x4x4xf32>) outs(%arg1 : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<2x4x4xf32>) {
  // expected-error @+1 {{Invalid output map result dimension.}}
  %0 = linalg.batch_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d0, d2)>] ins(%arg0, %arg1 : tensor<4x4xf32>, tensor<2x4x4xf32>) outs(%arg1 : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>) {
  // expected-error @+1 {{provided affine_map is not a projected permutation}}
  %0 = linalg.contract indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (0)>, affine_map<(d0, d1) -> (d0)>] ins(%arg0, %arg1 : tensor<4x4xf32>, tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<f32>) {
  // expected-error @+1 {{ranks of shaped operand and results of corresponding affine_map differ}}
  %0 = linalg.contract indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>] ins(%arg0, %arg1 : tensor<4x4xf32>, tensor<f32>) outs(%arg1 : tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>) {
  // expected-error @+1 {{iteration spaces of provided affine_maps differ}}
  %0 = linalg.contract indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0) -> (d0)>] ins(%arg0, %arg1 : tensor<4x4xf32>, tensor<4xf32>) outs(%arg1 : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<f32>, %arg1: memref<4x4xf32>) {
  // expected-error @+1 {{expected op with scalar input}}
  linalg.fill ins(%arg0 : tensor<f32>) outs(%arg1 : memref<4x4xf32>)
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<2x4x4xf32>) {
  // expected-error @+1 {{expected indexing_map #2 to have 4 dim(s) to match the number of loops}}
  %0 = linalg.batch_matmul indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d1, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>] ins(%arg0, %arg1 : tensor<4x4xf32>, tensor<2x4x4xf32>) outs(%arg1 : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @f(%arg0: memref<4x4xf32>) {
  // expected-error @+1 {{cannot evaluate expression #1 in (d0, d1) -> (-d0 + 3, d1 floordiv 0)}}
  linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (-d0 + 3, d1 floordiv 0)>], iterator_types = ["parallel", "reduction"]} ins(%arg0, %arg0 : memref<4x4xf32>, memref<4x4xf32>) {
  ^bb0(%in: f32, %in_0: f32):
    linalg.yield
  }
  return
}

// -----

func.func @f(%in0: tensor<4x4xf32>) {
  // expected-error @+1 {{expects number of operands to match the arity of mapper, but got: 2 and 3}}
  %8 = "linalg.map"(%in0, %in0) ({
  ^bb0(%arg27: f32, %arg28: f32, %extra: index):
    %14 = "arith.addf"(%arg27, %arg28) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
    "linalg.yield"(%14) : (f32) -> ()
  }) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>) {
  // expected-error @+1 {{expected element type of input 'f32' to match bbArg type 'f16'}}
  %mapped = linalg.map ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>)
    (%in: f16, %init: f16) {
      %0 = arith.addf %in, %init : f16
      linalg.yield %0 : f16
    }
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<f32>) {
  // expected-error @+1 {{number of dimensions after reduction 1 doesn't match the init rank 0}}
  %reduced = linalg.reduce { arith.subf } ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<f32>) dimensions = [1]
  return
}

// -----

func.func @f(%in0: tensor<4x4xf32>, %in1: tensor<f32>) {
  // expected-error @+1 {{mismatching number of operands and block arguments}}
  %10:2 = "linalg.reduce"(%in0, %in0, %in1, %in1) <{dimensions = array<i64: 0, 1>}> ({
  ^bb0(%arg21: f32, %arg22: f32, %arg23: f32, %arg24: f32, %extra: index):
    "linalg.yield"(%arg21, %arg24) : (f32, f32) -> ()
  }) : (tensor<4x4xf32>, tensor<4x4xf32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<f32>) {
  // expected-error @+1 {{input element type 'f32' does not match corresponding block argument type 'i0'}}
  %reduced:2 = linalg.reduce ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg1, %arg1 : tensor<f32>, tensor<f32>) dimensions = [0, 1]
    (%in: i0, %in_0: i0, %init: i0, %init_1: i0) {
      linalg.yield %in, %init_1 : i0, i0
    }
  return
}

// -----

func.func @f(%arg0: tensor<f32>) {
  // expected-error @+1 {{size of permutation 3 does not match the argument rank 0}}
  %transposed = linalg.transpose ins(%arg0 : tensor<f32>) outs(%arg0 : tensor<f32>) permutation = [0, 2, 1]  {tuned}
  return
}

// -----

func.func @f(%arg0: tensor<4xf32>, %arg1: tensor<2x4xf32>) {
  // expected-error @+1 {{input rank plus added dimensions does not match init rank. input rank: 1, dimensions size: 2, init rank: 2}}
  %broadcasted = linalg.broadcast ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<2x4xf32>) dimensions = [0, 2]
  return
}

// -----

func.func @f(%arg0: tensor<4xf32>, %arg1: tensor<2x4x4xf32>) {
  // expected-error @+1 {{dimension 1 is out of range. expected range: [0, 2], got: 3}}
  %broadcasted = linalg.broadcast ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<2x4x4xf32>) dimensions = [0, 3]
  return
}

// -----

func.func @f(%arg0: tensor<4xf32>, %arg1: tensor<2x4x4xf32>) {
  // expected-error @+1 {{dimensions should not contain duplicates}}
  %broadcasted = linalg.broadcast ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<2x4x4xf32>) dimensions = [0, 0]
  return
}

// -----

func.func @f(%arg0: tensor<2x2x2x2xf32>, %arg1: tensor<4x3xf32>) {
  // expected-error @+1 {{invalid zero tile factor}}
  %unpack = linalg.unpack %arg0 inner_dims_pos = [0, 1] inner_tiles = [0, 2] into %arg1 : tensor<2x2x2x2xf32> -> tensor<4x3xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<2x2x2x2xf32>) {
  // expected-error @+1 {{invalid outer_dims_perm vector}}
  %pack = linalg.pack %arg0 outer_dims_perm = [2, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %arg1 : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4x4xf32>, %arg1: tensor<2x2x2x2xf32>) {
  // expected-error @+1 {{outer_dims_perm must be a permutation or empty}}
  %pack = linalg.pack %arg0 outer_dims_perm = [1] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %arg1 : tensor<4x4xf32> -> tensor<2x2x2x2xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2x2x2x2xf32>, %arg1: tensor<4x3xf32>) {
  // expected-error @+1 {{tiling factors must be less than or equal to the input rank for pack or output rank for unpack}}
  %unpack = linalg.unpack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 2, 2] into %arg1 : tensor<2x2x2x2xf32> -> tensor<4x3xf32>
  return
}

// -----

func.func @f(%arg0: tensor<2x2x2x2xf32>, %arg1: tensor<4x3xf32>) {
  // expected-error @+1 {{tiling factors must equal the number of dimensions to tile}}
  %unpack = linalg.unpack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2] into %arg1 : tensor<2x2x2x2xf32> -> tensor<4x3xf32>
  return
}

// -----

func.func @f(%arg0: tensor<f32>, %arg1: tensor<4x3xf32>) {
  // expected-error @+1 {{packed rank != (unpacked rank + num tiling factors), got 0 != 4}}
  %unpack = linalg.unpack %arg0 inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %arg1 : tensor<f32> -> tensor<4x3xf32>
  return
}

// -----

func.func @f(%arg0: tensor<4x4xsi32>, %arg1: tensor<4x4xi32>) {
  // expected-error @+1 {{could not cast operand of type 'si32' to 'i32'}}
  %0 = linalg.copy ins(%arg0 : tensor<4x4xsi32>) outs(%arg1 : tensor<4x4xi32>) -> tensor<4x4xi32>
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{2 inputs and 1 output}}
  "linalg.contract"(%row, %row) <{indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  }) : (memref<8xf32>, memref<8xf32>) -> ()
  return
}

// -----

func.func @f(%x: f32, %row: memref<8xf32>, %cell: memref<f32>) {
  // expected-error @+1 {{operand has non-shaped type}}
  linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>] ins(%x, %row : f32, memref<8xf32>) outs(%cell : memref<f32>)
  return
}

// -----

func.func @f(%row: memref<8xf32>, %cell: memref<f32>) {
  // expected-error @+1 {{not used to access any operand}}
  linalg.contract indexing_maps = [affine_map<(j, k) -> (k)>, affine_map<(j, k) -> (k)>, affine_map<(j, k) -> ()>] ins(%row, %row : memref<8xf32>, memref<8xf32>) outs(%cell : memref<f32>)
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{expected "iterator_types" array attribute}}
  linalg.generic {indexing_maps = [affine_map<(k) -> (k)>]} outs(%row : memref<8xf32>) {
  ^bb0(%a: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{unexpected iterator_type (window)}}
  linalg.generic {indexing_maps = [affine_map<(k) -> (k)>], iterator_types = ["window"]} outs(%row : memref<8xf32>) {
  ^bb0(%a: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{expected a dictionary}}
  linalg.generic [] outs(%row : memref<8xf32>) {
  ^bb0(%a: f32):
    linalg.yield %a : f32
  }
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{expected ElementwiseKind attribute}}
  linalg.elementwise kind=1 ins(%row : memref<8xf32>) outs(%row : memref<8xf32>)
  return
}

// -----

func.func @f(%row: memref<8xf32>, %cell: memref<f32>) {
  // expected-error @+1 {{expected 'indexing_maps' attribute}}
  linalg.contract ins(%row, %row : memref<8xf32>, memref<8xf32>) outs(%cell : memref<f32>)
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{1 input and 1 output}}
  "linalg.fill"(%row) <{operandSegmentSizes = array<i32: 0, 1>}> ({
  ^bb0(%a: f32):
    linalg.yield %a : f32
  }) : (memref<8xf32>) -> ()
  return
}

// -----

func.func @f(%row: memref<8xf32>, %grid: memref<8x8xf32>, %cell: memref<f32>) {
  // expected-error @+1 {{expects all inputs to have the same shapes}}
  linalg.reduce ins(%row, %grid : memref<8xf32>, memref<8x8xf32>) outs(%cell, %cell : memref<f32>, memref<f32>) dimensions = [0]
    (%a: f32, %b: f32, %c: f32, %d: f32) {
      linalg.yield %a, %b : f32, f32
    }
  return
}

// -----

func.func @f(%row: memref<8xf32>, %grid: memref<8x8xf32>) {
  // expected-error @+1 {{input rank 1 does not match init rank 2}}
  linalg.transpose ins(%row : memref<8xf32>) outs(%grid : memref<8x8xf32>) permutation = [0]
  return
}

// -----

func.func @f(%row: memref<8xf32>) {
  // expected-error @+1 {{1 region with 1 block}}
  linalg.generic {indexing_maps = [affine_map<(k) -> (k)>], iterator_types = ["parallel"]} outs(%row : memref<8xf32>) {
  }
  return
}

// -----

func.func @f(%row: memref<8xf32>, %grid: memref<8x8xf32>) {
  // expected-error @+1 {{Invalid broadcast requested}}
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (m, n)>] ins(%row, %grid : memref<8xf32>, memref<8x8xf32>) outs(%grid : memref<8x8xf32>)
  return
}
