// RUN: --split-input-file --verify-diagnostics

func.func @broadcast_to_scalable(%v: vector<2xf32>) {
  // expected-error @+1 {{dimension mismatch (2 vs. [2])}}
  %0 = vector.broadcast %v : vector<2xf32> to vector<[2]xf32>
  return
}

// -----

func.func @extract_past_the_end(%v: vector<2xf32>) {
  // expected-error @+1 {{expected position attribute #1}}
  %0 = vector.extract %v[2] : f32 from vector<2xf32>
  return
}

// -----

func.func @insert_at_short_position(%v: vector<2x2xf32>, %x: f32) {
  // expected-error @+1 {{rank to match the dest vector rank}}
  %0 = vector.insert %x, %v [0] : f32 into vector<2x2xf32>
  return
}

// -----

func.func @slice_past_the_end(%v: vector<5xf32>) {
  // expected-error @+1 {{sum(offsets, sizes) dimension 0 to be confined to [1, 6)}}
  %0 = vector.extract_strided_slice %v {offsets = [4], sizes = [2], strides = [1]} : vector<5xf32> to vector<2xf32>
  return
}

// -----

func.func @part_of_scalable(%v: vector<[4]xf32>, %p: vector<[2]xf32>) {
  // expected-error @+1 {{expected size at idx=0}}
  %0 = vector.insert_strided_slice %p, %v {offsets = [0], strides = [1]} : vector<[2]xf32> into vector<[4]xf32>
  return
}

// -----

func.func @unaligned_run(%v: vector<[4]xf32>) {
  // expected-error @+1 {{position is a multiple}}
  %0 = vector.scalable.extract %v[1] : vector<2xf32> from vector<[4]xf32>
  return
}

// -----

func.func @shape_cast_to_fewer(%v: vector<6xf32>) {
  // expected-error @+1 {{at source (6) and result (4)}}
  %0 = vector.shape_cast %v : vector<6xf32> to vector<2x2xf32>
  return
}

// -----

func.func @bitcast_to_fewer_bits(%v: vector<2xf32>) {
  // expected-error @+1 {{minor 1-D vectors must be equal}}
  %0 = vector.bitcast %v : vector<2xf32> to vector<3xi16>
  return
}

// -----

func.func @transpose_twice_the_same(%v: vector<2x2xf32>) {
  // expected-error @+1 {{duplicate position index: 1}}
  %0 = vector.transpose %v, [1, 1] : vector<2x2xf32> to vector<2x2xf32>
  return
}

// -----

func.func @shuffle_past_the_end(%v: vector<2xf32>) {
  // expected-error @+1 {{mask index #2 out of range}}
  %0 = vector.shuffle %v, %v [0, 4] : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @deinterleave_odd(%v: vector<3xf32>) {
  // expected-error @+1 {{even number of elements}}
  %0:2 = vector.deinterleave %v : vector<3xf32> -> vector<1xf32>
  return
}

// -----

func.func @xor_of_floats(%v: vector<2xf32>) {
  // expected-error @+1 {{unsupported reduction type}}
  %0 = vector.reduction <xor>, %v : vector<2xf32> into f32
  return
}

// -----

func.func @reduction_keeps_wrong_dim(%v: vector<2x3xf32>, %a: vector<3xf32>) {
  // expected-error @+1 {{is incompatible with source type}}
  %0 = vector.multi_reduction <add>, %v, %a [1] : vector<2x3xf32> to vector<3xf32>
  return
}

// -----

func.func @scan_from_wrong_shape(%v: vector<2x3xf32>, %a: vector<3xf32>) {
  // expected-error @+1 {{incompatible input/initial value shapes}}
  %0:2 = vector.scan <add>, %v, %a {inclusive = true, reduction_dim = 1} : vector<2x3xf32>, vector<3xf32>
  return
}

// -----

func.func @dot_of_unequal_rows(%a: vector<2xf32>, %b: vector<3xf32>, %x: f32) {
  // expected-error @+1 {{invalid contracting dimension map}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %x : vector<2xf32>, vector<3xf32> into f32
  return
}

// -----

func.func @contraction_without_sum(%a: vector<2xf32>) {
  // expected-error @+1 {{at least one contracting dimension pair}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["parallel"]} %a, %a, %a : vector<2xf32>, vector<2xf32> into vector<2xf32>
  return
}

// -----

func.func @scalable_rows_only(%a: vector<[2]xf32>, %b: vector<2xf32>) {
  // expected-error @+1 {{either both or only #2}}
  %0 = vector.outerproduct %a, %b : vector<[2]xf32>, vector<2xf32>
  return
}

// -----

func.func @half_empty_mask() {
  // expected-error @+1 {{expected all mask dim sizes to be zeros}}
  %0 = vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}

// -----

func.func @mask_with_few_bounds(%n: index) {
  // expected-error @+1 {{an operand for each result vector dimension}}
  %0 = vector.create_mask %n : vector<2x2xi1>
  return
}

// -----

func.func @mask_of_wrong_length(%on: vector<3xi1>, %v: vector<2xf32>) {
  // expected-error @+1 {{expects a 'vector<2xi1>' mask}}
  %0 = vector.mask %on { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<3xi1> -> f32
  return
}

// -----

func.func @mask_around_plain_op(%on: vector<2xi1>) {
  // expected-error @+1 {{expects a MaskableOpInterface}}
  %0 = vector.mask %on { vector.step : vector<2xindex> } : vector<2xi1> -> vector<2xindex>
  return
}

// -----

func.func @load_with_stride(%m: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @+1 {{must have unit stride}}
  %0 = vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<2xf32>
  return
}

// -----

func.func @store_with_short_mask(%m: memref<f32>, %on: vector<1xi1>, %v: vector<2xf32>) {
  // expected-error @+1 {{shape to match mask shape}}
  vector.maskedstore %m[], %on, %v : memref<f32>, vector<1xi1>, vector<2xf32>
  return
}

// -----

func.func @type_cast_to_other_shape(%m: memref<2x3xf32>) {
  // expected-error @+1 {{shapes to be equal}}
  %0 = vector.type_cast %m : memref<2x3xf32> to memref<vector<6xf32>>
  return
}

// -----

func.func @read_of_higher_rank(%m: memref<f32>, %x: f32) {
  // expected-error @+1 {{expected a custom permutation_map}}
  %0 = vector.transfer_read %m[], %x : memref<f32>, vector<2xf32>
  return
}

// -----

func.func @read_along_sum(%m: memref<?xf32>, %x: f32, %i: index) {
  // expected-error @+1 {{requires a projected permutation_map}}
  %0 = vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i) -> (i + 1)>} : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @write_with_broadcast(%m: memref<f32>, %v: vector<2xf32>) {
  // expected-error @+1 {{should not have broadcast dimensions}}
  vector.transfer_write %v, %m[] {permutation_map = affine_map<() -> (0)>} : vector<2xf32>, memref<f32>
  return
}

// -----

func.func @string_beside_value(%x: f32) {
  // expected-error @+1 {{are not set when printing strings}}
  vector.print %x : f32 str "x"
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{array attr must have length 1 for 0-D vectors}}
  %0 = vector.constant_mask [2, 3] : vector<i1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{must specify array attr of size equal vector result rank}}
  %0 = vector.constant_mask [2] : vector<2x4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{array attr of size out of bounds of vector result dimension size}}
  %0 = vector.constant_mask [2, 3] : vector<1x4xi1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{only supports 'none set' or 'all set' scalable dimensions}}
  %0 = vector.constant_mask [2, 3] : vector<2x[4]xi1>
  return
}

// -----

func.func @f(%arg0: index) {
  // expected-error @+1 {{must specify exactly one operand for 0-D create_mask}}
  %0 = vector.create_mask %arg0, %arg0 : vector<i1>
  return
}

// -----

func.func @f(%arg0: vector<2x4xi1>, %arg1: vector<2x4xf32>, %arg2: vector<2xf32>) {
  // expected-error @+1 {{expects result type to match maskable operation result type}}
  %0 = vector.mask %arg0 { vector.multi_reduction <add>, %arg1, %arg2 [1] : vector<2x4xf32> to vector<2xf32> } : vector<2x4xi1> -> vector<3xf32>
  return
}

// -----

func.func @f(%in0: vector<2x4xi1>, %in1: vector<2x4xf32>, %in2: vector<2xf32>) {
      // expected-error @+1 {{expects only one operation to mask}}
      %13 = "vector.mask"(%in0) ({
        %17 = "vector.multi_reduction"(%in1, %in2) <{kind = #vector.kind<add>, reduction_dims = array<i64: 1>}> : (vector<2x4xf32>, vector<2xf32>) -> vector<2xf32>
  %extra = arith.constant 0 : i32
        "vector.yield"(%17) : (vector<2xf32>) -> ()
      }) : (vector<2x4xi1>) -> vector<2xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xf32>, %arg1: memref<6x8xi1>, %arg2: index) {
  // expected-error @+1 {{base and valueToStore element type should match}}
  vector.store %arg0, %arg1[%arg2, %arg2] : memref<6x8xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%arg0: memref<6xvector<8xf32>>, %arg1: index) {
  // expected-error @+1 {{base memref and result vector types should match}}
  %0 = vector.load %arg0[%arg1] : memref<6xvector<8xf32>>, vector<f32>
  return
}

// -----

func.func @f(%arg0: memref<6x8xf32>, %arg1: index, %arg2: vector<1xi1>, %arg3: vector<4xf32>) {
  // expected-error @+1 {{expected valueToStore dim to match mask dim}}
  vector.compressstore %arg0[%arg1, %arg1], %arg2, %arg3 : memref<6x8xf32>, vector<1xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%arg0: memref<6x8xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<1xf32>) {
  // expected-error @+1 {{expected valueToStore dim to match mask dim}}
  vector.compressstore %arg0[%arg1, %arg1], %arg2, %arg3 : memref<6x8xf32>, vector<4xi1>, vector<1xf32>
  return
}

// -----

func.func @f(%arg0: memref<1x6xvector<8xf32>>, %arg1: index) {
  // expected-error @+1 {{requires 2 indices}}
  %0 = vector.load %arg0[%arg1] : memref<1x6xvector<8xf32>>, vector<8xf32>
  return
}

// -----

func.func @f(%arg0: memref<6x8xf32>, %arg1: index, %arg2: vector<4xi1>, %arg3: vector<4xf32>) {
  // expected-error @+1 {{expected pass_thru of same type as result type}}
  %0 = vector.expandload %arg0[%arg1, %arg1], %arg2, %arg3 : memref<6x8xf32>, vector<4xi1>, vector<4xf32> into vector<[4]xf32>
  return
}

// -----

func.func @f(%arg0: memref<6x8xf32, strided<[?, ?], offset: ?>>) {
  // expected-error @+1 {{expects operand to be a memref with identity layout}}
  %0 = vector.type_cast %arg0 : memref<6x8xf32, strided<[?, ?], offset: ?>> to memref<6xvector<8xf32>>
  return
}

// -----

func.func @f(%arg0: memref<6x8xf32>) {
  // expected-error @+1 {{expects result in same memory space}}
  %0 = vector.type_cast %arg0 : memref<6x8xf32> to memref<6xvector<8xf32>, 3>
  return
}

// -----

func.func @f(%in0: memref<6x8xf32>) {
  // expected-error @+1 {{expects result and operand with same underlying scalar type: 'memref<6xvector<8xi8>>'}}
  "vector.type_cast"(%in0) : (memref<6x8xf32>) -> memref<6xvector<8xi8>>
  %9 = "vector.type_cast"(%in0) : (memref<6x8xf32>) -> memref<6xvector<8xf32>>
  return
}

// -----

func.func @f(%in0: vector<3x5xi32>) {
  // expected-error @+1 {{mismatch between dynamic and static positions}}
  %34 = "vector.extract"(%in0) <{static_position = array<i64: -9223372036854775808>}> : (vector<3x5xi32>) -> vector<5xi32>
  return
}

// -----

func.func @f(%arg0: vector<3x5xi32>) {
  // expected-error @+1 {{expected a scalar instead of a 0-d vector as the result type}}
  %0 = vector.extract %arg0[2] : vector<i32> from vector<3x5xi32>
  return
}

// -----

func.func @f(%arg0: vector<i32>) {
  // expected-error @+1 {{expected position attribute of rank no greater than vector rank}}
  %0 = vector.extract %arg0[2] : vector<5xi32> from vector<i32>
  return
}

// -----

func.func @f(%arg0: vector<i32>, %arg1: vector<3x5xi32>) {
  // expected-error @+1 {{expected a scalar instead of a 0-d vector as the source operand}}
  %0 = vector.insert %arg0, %arg1 [0, 4] : vector<i32> into vector<3x5xi32>
  return
}

// -----

func.func @f(%arg0: i32, %arg1: vector<3xi32>) {
  // expected-error @+1 {{expected position attribute of rank no greater than dest vector rank}}
  %0 = vector.insert %arg0, %arg1 [0, 4] : i32 into vector<3xi32>
  return
}

// -----

func.func @f(%arg0: vector<4xi32>, %arg1: vector<3x5xi32>) {
  // expected-error @+1 {{expected position attribute rank + source rank to match dest vector rank}}
  %0 = vector.insert %arg0, %arg1 [0, 4] : vector<4xi32> into vector<3x5xi32>
  return
}

// -----

func.func @f(%arg0: vector<3x5xi32>) {
  // expected-error @+1 {{expected strides to be confined to [1, 2)}}
  %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [0]} : vector<3x5xi32> to vector<2x5xi32>
  return
}

// -----

func.func @f(%arg0: vector<5xi32>, %arg1: vector<1xi32>) {
  // expected-error @+1 {{expected offsets of same size as destination vector rank}}
  %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [2, 0], strides = [1]} : vector<5xi32> into vector<1xi32>
  return
}

// -----

func.func @f(%arg0: vector<1x5xi32>, %arg1: vector<3x5xi32>) {
  // expected-error @+1 {{expected strides of same size as source vector rank}}
  %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [2, 0], strides = [1]} : vector<1x5xi32> into vector<3x5xi32>
  return
}

// -----

func.func @f(%arg0: vector<5xi32>, %arg1: vector<3x[5]xi32>) {
  // expected-error @+1 {{mismatching scalable flags (at source vector idx=0)}}
  %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [2, 0], strides = [1]} : vector<5xi32> into vector<3x[5]xi32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<4xf32>, %arg2: vector<3xf32>) {
  // expected-error @+1 {{expected indexing map 2 to have 2 number of inputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 {note} : vector<3x4xf32>, vector<4xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%arg0: vector<1xf32>, %arg1: vector<4xf32>, %arg2: vector<3xf32>) {
  // expected-error @+1 {{expected indexing map 0 to have 1 number of outputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 {note} : vector<1xf32>, vector<4xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<4xf32>, %arg2: vector<3xf32>) {
  // expected-error @+1 {{expected indexing map 0 to be a projected permutation of its inputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 {note} : vector<3x4xf32>, vector<4xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%arg0: vector<1x4xf32>, %arg1: vector<4xf32>, %arg2: vector<3xf32>) {
  // expected-error @+1 {{invalid accumulator/result vector shape}}
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 {note} : vector<1x4xf32>, vector<4xf32> into vector<3xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<4xf32>, %arg2: vector<1xf32>) {
  // expected-error @+1 {{invalid accumulator/result vector shape, expected: 'vector<3xf32>'}}
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 {note} : vector<3x4xf32>, vector<4xf32> into vector<1xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xui8>, %arg1: vector<4xui8>, %arg2: vector<3xui8>) {
  // expected-error @+1 {{only supports signless integer types}}
  %0 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg1, %arg2 {note} : vector<3x4xui8>, vector<4xui8> into vector<3xui8>
  return
}

// -----

func.func @f(%arg0: vector<1x3xf32>, %arg1: vector<4xf32>) {
  // expected-error @+1 {{expected 1-d vector for operand #1}}
  %0 = vector.outerproduct %arg0, %arg1 : vector<1x3xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<3xf32>, %arg1: vector<1x4xf32>) {
  // expected-error @+1 {{expected 1-d vector for operand #2}}
  %0 = vector.outerproduct %arg0, %arg1 : vector<3xf32>, vector<1x4xf32>
  return
}

// -----

func.func @f(%in0: vector<2xf32>) {
  // expected-error @+1 {{expected #2 operand dim to match result dim #2}}
  "vector.outerproduct"(%in0, %in0) <{kind = #vector.kind<mul>}> {note} : (vector<2xf32>, vector<2xf32>) -> vector<2x3xf32>
  %0 = "vector.outerproduct"(%in0, %in0) <{kind = #vector.kind<mul>}> {note} : (vector<2xf32>, vector<2xf32>) -> vector<2x2xf32>
  return
}

// -----

func.func @f(%in0: vector<3xf32>, %in1: f32) {
  // expected-error @+1 {{expected 1-d vector result}}
  "vector.outerproduct"(%in0, %in1, %in0) <{kind = #vector.kind<mul>}> : (vector<3xf32>, f32, vector<3xf32>) -> vector<2x3xf32>
  %25 = "vector.outerproduct"(%in0, %in1, %in0) <{kind = #vector.kind<mul>}> : (vector<3xf32>, f32, vector<3xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%in0: vector<3xf32>, %in1: vector<4xf32>) {
  // expected-error @+1 {{expected #1 operand dim to match result dim #1}}
  "vector.outerproduct"(%in0, %in1) <{kind = #vector.kind<add>}> : (vector<3xf32>, vector<4xf32>) -> vector<4x4xf32>
  %24 = "vector.outerproduct"(%in0, %in1) <{kind = #vector.kind<add>}> : (vector<3xf32>, vector<4xf32>) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%in0: vector<3xf32>, %in1: f32) {
  %other = "builtin.unrealized_conversion_cast"() : () -> vector<2x3xf32>
  // expected-error @+1 {{expected operand #3 of same type as result type}}
  "vector.outerproduct"(%in0, %in1, %other) <{kind = #vector.kind<mul>}> : (vector<3xf32>, f32, vector<2x3xf32>) -> vector<3xf32>
  %25 = "vector.outerproduct"(%in0, %in1, %in0) <{kind = #vector.kind<mul>}> : (vector<3xf32>, f32, vector<3xf32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%in0: vector<3xf32>, %in1: vector<4xf32>) {
  // expected-error @+1 {{unsupported outerproduct type}}
  %24 = "vector.outerproduct"(%in0, %in1) <{kind = #vector.kind<minui>}> : (vector<3xf32>, vector<4xf32>) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: memref<3xf32>, %arg1: vector<4xf32>) {
  // expected-error @+1 {{expected vector type for operand #1}}
  %0 = vector.outerproduct %arg0, %arg1 : memref<3xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<f32>) {
  // expected-error @+1 {{source type is not a vector}}
  %0 = vector.broadcast %arg0 : tensor<f32> to vector<f32>
  return
}

// -----

func.func @f(%arg0: vector<4xf32>) {
  // expected-error @+1 {{source rank higher than destination rank}}
  %0 = vector.broadcast %arg0 : vector<4xf32> to vector<f32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xi1>) {
  // expected-error @+1 {{has different source and result element types}}
  %0 = vector.shape_cast %arg0 : vector<3x4xi1> to vector<2x6xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>) {
  // expected-error @+1 {{has different number of scalable dims at source (0) and result (1)}}
  %0 = vector.shape_cast %arg0 : vector<3x4xf32> to vector<2x[6]xf32>
  return
}

// -----

func.func @f(%arg0: vector<1x4xf32>) {
  // expected-error @+1 {{dimension size mismatch at: 0}}
  %0 = vector.bitcast %arg0 : vector<1x4xf32> to vector<3x2xi64>
  return
}

// -----

func.func @f(%arg0: vector<f32>) {
  // expected-error @+1 {{vector result rank mismatch: 2}}
  %0 = vector.transpose %arg0, [1, 0] : vector<f32> to vector<4x3xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>) {
  // expected-error @+1 {{transposition length mismatch: 1}}
  %0 = vector.transpose %arg0, [1] : vector<3x4xf32> to vector<4x3xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>) {
  // expected-error @+1 {{transposition index out of range: 9}}
  %0 = vector.transpose %arg0, [1, 9] : vector<3x4xf32> to vector<4x3xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>) {
  // expected-error @+1 {{dimension size mismatch at: 0}}
  %0 = vector.bitcast %arg0 : vector<3x4xf32> to vector<1x2xi64>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>) {
  // expected-error @+1 {{rank mismatch}}
  %0 = vector.transpose %arg0, [1, 0] : vector<3x4xf32> to vector<f32>
  return
}

// -----

func.func @f(%in0: vector<f32>) {
  // expected-error @+1 {{mask length mismatch}}
  %30 = "vector.shuffle"(%in0, %in0) <{mask = array<i64: 1, 0, 1, 1>}> : (vector<f32>, vector<f32>) -> vector<3xf32>
  return
}

// -----

func.func @f(%arg0: vector<1x4xf32>) {
  // expected-error @+1 {{unsupported reduction rank: 2}}
  %0 = vector.reduction <mul>, %arg0 : vector<1x4xf32> into f32
  return
}

// -----

func.func @f(%arg0: vector<1xf32>, %arg1: vector<2xf32>) {
  // expected-error @+1 {{reduction dimension 1 is out of range}}
  %0 = vector.multi_reduction <add>, %arg0, %arg1 [1] : vector<1xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%arg0: vector<3x4xf32>, %arg1: vector<4xf32>) {
  // expected-error @+1 {{reduction dimension 9 has to be less than 2, and not negative}}
  %dest, %accumulated_value = vector.scan <minnumf>, %arg0, %arg1 {inclusive = false, reduction_dim = 9 : i64} : vector<3x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%arg0: vector<1xf32>, %arg1: vector<4xf32>) {
  // expected-error @+1 {{initial value rank 1 has to be equal to 0}}
  %dest, %accumulated_value = vector.scan <minnumf>, %arg0, %arg1 {inclusive = false, reduction_dim = 0 : i64} : vector<1xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi1>) {
  // expected-error @+1 {{requires a permutation_map with input dims of the same rank as the source type}}
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg3 {in_bounds = [true, false], permutation_map = affine_map<(d0) -> (0, d0)>} : tensor<?x?xf32>, vector<3x4xf32>
  return
}

// -----

func.func @f(%in0: tensor<?x?xf32>, %in1: index, %in2: f32, %in3: vector<4xi1>) {
  // expected-error @+1 {{inferred mask type ('vector<1xi1>') and mask operand type ('vector<4xi1>') don't match}}
  %0 = "vector.transfer_read"(%in0, %in1, %in1, %in2, %in3) <{in_bounds = [true, false], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = affine_map<(d0, d1) -> (0, 0)>}> : (tensor<?x?xf32>, index, index, f32, vector<4xi1>) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi1>) {
  // expected-error @+1 {{expects the in_bounds attr of same rank as permutation_map results: affine_map<(d0, d1) -> (0, d0)> vs inBounds of size: 1}}
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg3 {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (0, d0)>} : tensor<?x?xf32>, vector<3x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<2xf32>, %arg1: memref<?xvector<4xf32>>, %arg2: index) {
  // expected-error @+1 {{requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the minor 1-D vector of the source}}
  vector.transfer_write %arg0, %arg1[%arg2] : vector<2xf32>, memref<?xvector<4xf32>>
  return
}

// -----

func.func @f(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) {
  // expected-error @+1 {{requires a permutation_map with result dims of the same rank as the vector type}}
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {permutation_map = affine_map<(d0, d1) -> (d1)>} : memref<?x?xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xf32>, %arg1: tensor<?x?xvector<4xf32>>, %arg2: index, %arg3: vector<4xi1>) {
  // expected-error @+1 {{does not support masks with vector element type}}
  %0 = vector.transfer_write %arg0, %arg1[%arg2, %arg2], %arg3 {in_bounds = [true]} : vector<4xf32>, tensor<?x?xvector<4xf32>>
  return
}

// -----

func.func @f(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32) {
  // expected-error @+1 {{requires a permutation_map that is a permutation (found one dim used more than once)}}
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {permutation_map = affine_map<(d0, d1) -> (d0, d0)>} : memref<?x?xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%arg0: memref<*xf32>, %arg1: index, %arg2: f32) {
  // expected-error @+1 {{requires memref or ranked tensor type}}
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 {permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : memref<*xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%arg0: memref<2x4xf32>, %arg1: memref<?xvector<4xf32>>, %arg2: index) {
  // expected-error @+1 {{requires vector type}}
  vector.transfer_write %arg0, %arg1[%arg2] : memref<2x4xf32>, memref<?xvector<4xf32>>
  return
}

// -----

func.func @f(%arg0: tensor<?x?xf32>, %arg1: index, %arg2: f32, %arg3: vector<4xi1>) {
  // expected-error @+1 {{expected the same rank for the vector and the results of the permutation map}}
  %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg3 {in_bounds = [true, false], permutation_map = affine_map<(d0, d1) -> (0, d0)>} : tensor<?x?xf32>, vector<1xf32>
  return
}

// -----

func.func @f(%in0: memref<?xvector<4xf32>>, %in1: index, %in2: vector<4xf32>) {
  %other = "builtin.unrealized_conversion_cast"() : () -> tensor<4xf32>
  // expected-error @+1 {{requires source element type and padding type to match.}}
  "vector.transfer_read"(%in0, %in1, %other) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xvector<4xf32>>, index, tensor<4xf32>) -> vector<2x4xf32>
  %1 = "vector.transfer_read"(%in0, %in1, %in2) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (memref<?xvector<4xf32>>, index, vector<4xf32>) -> vector<2x4xf32>
  return
}

// -----

func.func @f(%in0: tensor<?x?xf32>, %in1: index, %in2: f32, %in3: vector<4xi1>) {
  %other = "builtin.unrealized_conversion_cast"() : () -> tensor<4xf32>
  // expected-error @+1 {{requires valid padding vector elemental type}}
  "vector.transfer_read"(%in0, %in1, %in1, %other, %in3) <{in_bounds = [true, false], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = affine_map<(d0, d1) -> (0, d0)>}> : (tensor<?x?xf32>, index, index, tensor<4xf32>, vector<4xi1>) -> vector<3x4xf32>
  %0 = "vector.transfer_read"(%in0, %in1, %in1, %in2, %in3) <{in_bounds = [true, false], operandSegmentSizes = array<i32: 1, 2, 1, 1>, permutation_map = affine_map<(d0, d1) -> (0, d0)>}> : (tensor<?x?xf32>, index, index, f32, vector<4xi1>) -> vector<3x4xf32>
  return
}

// -----

func.func @f(%in0: tensor<?x?xf32>, %in1: index, %in2: f32) {
  %other = "builtin.unrealized_conversion_cast"() : () -> tensor<?x?xi8>
  // expected-error @+1 {{requires formal padding and source of the same elemental type}}
  "vector.transfer_read"(%other, %in1, %in1, %in2) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = affine_map<(d0, d1) -> ()>}> : (tensor<?x?xi8>, index, index, f32) -> vector<f32>
  %2 = "vector.transfer_read"(%in0, %in1, %in1, %in2) <{in_bounds = [], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = affine_map<(d0, d1) -> ()>}> : (tensor<?x?xf32>, index, index, f32) -> vector<f32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{either 0 or 1 for 0-D vectors}}
  %0 = vector.constant_mask [2] : vector<i1>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %mask: vector<4xi1>) {
  // expected-error @+1 {{match maskable operation number of results}}
  vector.mask %mask {
    %0 = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield
  } : vector<4xi1>
  return
}

// -----

func.func @f(%x: f32, %v: vector<4xf32>, %mask: vector<4xi1>) {
  // expected-error @+1 {{doesn't expect a passthru argument}}
  %0 = vector.mask %mask, %x { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%i: index, %x: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{memref or ranked tensor}}
  %0 = "vector.transfer_read"(%v, %i, %x) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(d0) -> (d0)>}> : (vector<4xf32>, index, f32) -> vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{attributes of same size}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2, 2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{rank no greater than vector rank}}
  %0 = vector.extract_strided_slice %v {offsets = [0, 0], sizes = [2, 2], strides = [1, 1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %square: vector<4x4xf32>) {
  // expected-error @+1 {{no greater than destination rank}}
  %0 = vector.insert_strided_slice %square, %v {offsets = [0], strides = [1, 1]} : vector<4x4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%x: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{an indexing map for each vector operand}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%x: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{to have no symbols}}
  %0 = vector.contract {indexing_maps = [affine_map<(k)[s] -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%x: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{unsupported contraction type}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<xor>} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%x: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{unexpected iterator_type}}
  %0 = vector.contract {indexing_maps = [], iterator_types = ["window"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{expected 2-d vector result}}
  %0 = "vector.outerproduct"(%v, %v) : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @+1 {{at least 2 operands}}
  %0 = vector.outerproduct %v : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %x: f32, %row: memref<8xf32>) {
  // expected-error @+1 {{permutation_map without symbols}}
  %0 = vector.transfer_read %row[%i], %x {permutation_map = affine_map<(d0)[s0] -> (d0)>} : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%i: index, %x: f32, %row: memref<8xf32>) {
  // expected-error @+1 {{requires two types}}
  %0 = vector.transfer_read %row[%i], %x : memref<8xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>, %v: vector<4xf32>) {
  // expected-error @+1 {{requires 1 indices}}
  vector.store %v, %row[] : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) {
  // expected-error @+1 {{requires 1 indices}}
  %0 = vector.maskedload %row[], %mask, %v : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) {
  // expected-error @+1 {{requires 1 indices}}
  %0 = vector.expandload %row[], %mask, %v : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) {
  // expected-error @+1 {{requires 1 indices}}
  vector.compressstore %row[], %mask, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%row: memref<8xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) {
  // expected-error @+1 {{requires 1 indices}}
  vector.scatter %row[] [%mask], %mask, %v : memref<8xf32>, vector<4xi1>, vector<4xi1>, vector<4xf32>
  return
}
