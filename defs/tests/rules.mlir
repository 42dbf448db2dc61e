// What the canonical rules match, where a made-up example seldom or never does.

func.func @high_half(%x: i4, %y: i4) -> (i4, i4) {
  %four = arith.constant 4 : i8
  %sx = arith.extsi %x : i4 to i8
  %sy = arith.extsi %y : i4 to i8
  %signed = arith.muli %sx, %sy : i8
  %s = arith.shrui %signed, %four : i8
  %0 = arith.trunci %s : i8 to i4
  %ux = arith.extui %x : i4 to i8
  %uy = arith.extui %y : i4 to i8
  %unsigned = arith.muli %ux, %uy : i8
  %u = arith.shrui %unsigned, %four : i8
  %1 = arith.trunci %u : i8 to i4
  return %0, %1 : i4, i4
}

func.func @poison_arm(%c: i1, %x: i4) -> (i4, i4) {
  %poison = ub.poison : i4
  %0 = arith.select %c, %x, %poison : i4
  %1 = arith.select %c, %poison, %x : i4
  return %0, %1 : i4, i4
}

func.func @narrowed_and_back(%x: f32) -> f32 {
  %narrow = arith.truncf %x fastmath<contract> : f32 to f16
  %0 = arith.extf %narrow fastmath<contract> : f16 to f32
  return %0 : f32
}

!z = complex<f32>

func.func @exact_zeros(%x: !z) -> (!z, !z) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !z
  %negative = complex.constant [-0.0 : f32, -0.0 : f32] : !z
  %0 = complex.sub %x, %zero : !z
  %1 = complex.add %x, %negative : !z
  return %0, %1 : !z, !z
}

func.func @fast_identities(%x: !z) -> (!z, !z, !z) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !z
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !z
  %0 = complex.add %x, %zero fastmath<fast> : !z
  %1 = complex.mul %x, %one fastmath<fast> : !z
  %2 = complex.div %x, %one fastmath<fast> : !z
  return %0, %1, %2 : !z, !z, !z
}

func.func @through_complex(%x: i64) -> f64 {
  %z = complex.bitcast %x : i64 to !z
  %0 = complex.bitcast %z : !z to f64
  return %0 : f64
}

func.func @difference(%x: i4, %y: i4) -> i4 {
  %0 = arith.subi %x, %y : i4
  return %0 : i4
}

func.func @known_function(%x: i4, %y: i4) -> i4 {
  %f = func.constant @difference : (i4, i4) -> i4
  %0 = func.call_indirect %f(%x, %y) : (i4, i4) -> i4
  return %0 : i4
}

func.func @views(%m: memref<2xi4>, %i: index) -> (i4, i4) {
  %near = memref.memory_space_cast %m : memref<2xi4> to memref<2xi4, 1>
  %far = memref.memory_space_cast %near : memref<2xi4, 1> to memref<2xi4, 2>
  %0 = memref.load %far[%i] : memref<2xi4, 2>
  %once = memref.assume_alignment %m, 1 : memref<2xi4>
  %twice = memref.assume_alignment %once, 1 : memref<2xi4>
  %1 = memref.load %twice[%i] : memref<2xi4>
  return %0, %1 : i4, i4
}

func.func @idle_copies(%m: memref<2xi4>) {
  memref.copy %m, %m : memref<2xi4> to memref<2xi4>
  %none = memref.alloca() : memref<0xi4>
  %start = memref.subview %m[0] [0] [1] : memref<2xi4> to memref<0xi4, strided<[1]>>
  memref.copy %none, %start : memref<0xi4> to memref<0xi4, strided<[1]>>
  return
}

!pair = !spirv.struct<(i8, i8)>
!pairs = !spirv.struct<(vector<2xi32>, vector<2xi32>)>

func.func @wide_results(%x: i8) -> (!pair, !pair, !pair, !pair) {
  %zero = spirv.Constant 0 : i8
  %one = spirv.Constant 1 : i8
  %0 = spirv.IAddCarry %x, %zero : !pair
  %1 = spirv.UMulExtended %x, %one : !pair
  %2 = spirv.UMulExtended %x, %zero : !pair
  %3 = spirv.SMulExtended %x, %zero : !pair
  return %0, %1, %2, %3 : !pair, !pair, !pair, !pair
}

func.func @wide_lanes(%x: vector<2xi32>) -> (!pairs, !pairs) {
  %zero = spirv.Constant dense<0> : vector<2xi32>
  %0 = spirv.IAddCarry %x, %zero : !pairs
  %1 = spirv.SMulExtended %x, %zero : !pairs
  return %0, %1 : !pairs, !pairs
}

func.func @reshapes(%x: i4, %y: i4) -> (tensor<4xi4>, tensor<2x2xi4>, tensor<2x2xi4>, tensor<4xi4>) {
  %square = tensor.from_elements %x, %y, %y, %y : tensor<2x2xi4>
  %0 = tensor.collapse_shape %square [[0, 1]] : tensor<2x2xi4> into tensor<4xi4>
  %row = tensor.from_elements %x, %y, %y, %y : tensor<4xi4>
  %1 = tensor.expand_shape %row [[0, 1]] output_shape [2, 2] : tensor<4xi4> into tensor<2x2xi4>
  %splat = tensor.splat %x : tensor<4xi4>
  %2 = tensor.expand_shape %splat [[0, 1]] output_shape [2, 2] : tensor<4xi4> into tensor<2x2xi4>
  %sizes = arith.constant dense<4> : tensor<1xindex>
  %3 = tensor.reshape %row(%sizes) : (tensor<4xi4>, tensor<1xindex>) -> tensor<4xi4>
  return %0, %1, %2, %3 : tensor<4xi4>, tensor<2x2xi4>, tensor<2x2xi4>, tensor<4xi4>
}

func.func @reshaped_again(%x: i4, %t: tensor<2x2xi4>) -> (tensor<4xi4>, tensor<1x4xi4>) {
  %splat = tensor.splat %x : tensor<2x2xi4>
  %0 = tensor.collapse_shape %splat [[0, 1]] : tensor<2x2xi4> into tensor<4xi4>
  %long = arith.constant dense<4> : tensor<1xindex>
  %wide = arith.constant dense<[1, 4]> : tensor<2xindex>
  %row = tensor.reshape %t(%long) : (tensor<2x2xi4>, tensor<1xindex>) -> tensor<4xi4>
  %1 = tensor.reshape %row(%wide) : (tensor<4xi4>, tensor<2xindex>) -> tensor<1x4xi4>
  return %0, %1 : tensor<4xi4>, tensor<1x4xi4>
}

func.func @same_element(%i: index) -> tensor<2xf32> {
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %zero = arith.constant 0.0 : f32
  %negative = arith.constant -0.0 : f32
  %same = tensor.insert %zero into %zeros[%i] : tensor<2xf32>
  %other = tensor.insert %negative into %zeros[%i] : tensor<2xf32>
  %0 = arith.mulf %same, %other : tensor<2xf32>
  return %0 : tensor<2xf32>
}

func.func @slices(%v: vector<4xi4>, %x: i4) -> (vector<4xi4>, vector<2xi4>) {
  %part = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4xi4> to vector<2xi4>
  %0 = vector.insert_strided_slice %part, %v {offsets = [1], strides = [1]} : vector<2xi4> into vector<4xi4>
  %splat = vector.broadcast %x : i4 to vector<4xi4>
  %1 = vector.extract_strided_slice %splat {offsets = [2], sizes = [2], strides = [1]} : vector<4xi4> to vector<2xi4>
  return %0, %1 : vector<4xi4>, vector<2xi4>
}

func.func @unit_dimensions(%v: vector<4xi4>, %w: vector<1x2x2xi4>) -> (vector<1x2x2xi4>, vector<4xi4>, vector<4xi4>) {
  %cube = vector.shape_cast %v : vector<4xi4> to vector<1x2x2xi4>
  %square = vector.extract %cube[0] : vector<2x2xi4> from vector<1x2x2xi4>
  %0 = vector.insert %square, %w[0] : vector<2x2xi4> into vector<1x2x2xi4>
  %in_order = vector.transpose %w, [1, 0, 2] : vector<1x2x2xi4> to vector<2x1x2xi4>
  %1 = vector.shape_cast %in_order : vector<2x1x2xi4> to vector<4xi4>
  %turned = vector.transpose %w, [2, 0, 1] : vector<1x2x2xi4> to vector<2x1x2xi4>
  %2 = vector.shape_cast %turned : vector<2x1x2xi4> to vector<4xi4>
  return %0, %1, %2 : vector<1x2x2xi4>, vector<4xi4>, vector<4xi4>
}
