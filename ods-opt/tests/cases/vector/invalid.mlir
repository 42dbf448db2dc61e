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
