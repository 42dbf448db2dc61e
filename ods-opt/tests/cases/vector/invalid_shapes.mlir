// RUN: --split-input-file --verify-diagnostics

func.func @slice_starts_outside(%v: vector<4xf32>) {
  // expected-error @+1 {{expected offsets dimension 0 to be confined to [0, 4)}}
  %0 = vector.extract_strided_slice %v {offsets = [4], sizes = [1], strides = [1]} : vector<4xf32> to vector<1xf32>
  return
}

// -----

func.func @slice_is_empty(%v: vector<4xf32>) {
  // expected-error @+1 {{expected sizes dimension 0 to be confined to [1, 5)}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [0], strides = [1]} : vector<4xf32> to vector<1xf32>
  return
}

// -----

func.func @slice_of_another_size(%v: vector<4xf32>) {
  // expected-error @+1 {{expected result type to be 'vector<2xf32>'}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<3xf32>
  return
}

// -----

func.func @insertion_starts_outside(%v: vector<4xf32>, %part: vector<2xf32>) {
  // expected-error @+1 {{expected offsets dimension 0 to be confined to [0, 4)}}
  %0 = vector.insert_strided_slice %part, %v {offsets = [-1], strides = [1]} : vector<2xf32> into vector<4xf32>
  return
}

// -----

func.func @insertion_ends_outside(%v: vector<4xf32>, %part: vector<2xf32>) {
  // expected-error @+1 {{expected sum(offsets, source vector shape) dimension 0 to be confined to [1, 5)}}
  %0 = vector.insert_strided_slice %part, %v {offsets = [3], strides = [1]} : vector<2xf32> into vector<4xf32>
  return
}

// -----

func.func @insert_past_the_end(%v: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{smaller than the corresponding dest vector dimension}}
  %0 = vector.insert %x, %v [4] : f32 into vector<4xf32>
  return
}

// -----

func.func @insert_between_runs(%v: vector<4xf32>, %whole: vector<[8]xf32>) {
  // expected-error @+1 {{position is a multiple of the source length}}
  %0 = vector.scalable.insert %v, %whole[2] : vector<4xf32> into vector<[8]xf32>
  return
}

// -----

func.func @bitcast_of_rank_zero(%v: vector<f32>) {
  // expected-error @+1 {{bitwidth of the 0-D vector element types must be equal}}
  %0 = vector.bitcast %v : vector<f32> to vector<i16>
  return
}

// -----

// In MLIR the count wraps around.
func.func @shape_cast_beyond_counting(%v: vector<4294967296x4294967296xi1>) {
  // expected-error @+1 {{has too many elements to count}}
  %0 = vector.shape_cast %v : vector<4294967296x4294967296xi1> to vector<4xi1>
  return
}

// -----

func.func @shuffle_picks_nothing(%v: vector<4xf32>) {
  // expected-error @+1 {{invalid mask length}}
  %0 = vector.shuffle %v, %v [] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @shuffle_of_other_rows(%a: vector<2x2xf32>, %b: vector<2x4xf32>) {
  // expected-error @+1 {{dimension mismatch}}
  %0 = vector.shuffle %a, %b [0] : vector<2x2xf32>, vector<2x4xf32>
  return
}

// -----

func.func @batches_differ(%a: vector<2x4xf32>, %b: vector<3x4xf32>, %c: vector<2xf32>) {
  // expected-error @+1 {{invalid batch dimension map}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (b)>],
    iterator_types = ["parallel", "reduction"]
  } %a, %b, %c : vector<2x4xf32>, vector<3x4xf32> into vector<2xf32>
  return
}

// -----

func.func @loop_of_no_factor(%a: vector<2x4xf32>, %b: vector<4xf32>, %c: vector<2x2xf32>) {
  // expected-error @+1 {{expected all dimensions to be either a LHS or a RHS dimension}}
  %0 = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<2x4xf32>, vector<4xf32> into vector<2x2xf32>
  return
}

// -----

func.func @no_iterator_types(%v: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{expected "iterator_types" array attribute}}
  %0 = vector.contract {indexing_maps = []} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @string_with_punctuation() {
  // expected-error @+1 {{are not set when printing strings}}
  vector.print str "text" punctuation <comma>
  return
}
