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
