// RUN: --one-shot-bufferize="bufferize-function-boundaries" --split-input-file
// DIFFERS: MLIR leaves unused casts behind, and changes the results of functions that recurse.

// The caller comes first, and still learns the layout of the result.
func.func @caller(%t: tensor<8xf32>) -> tensor<2xf32> {
  %r = call @callee(%t) : (tensor<8xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

func.func private @callee(%t: tensor<8xf32> {bufferization.writable = false, demo.kept}) -> tensor<2xf32> {
  %x = bufferization.alloc_tensor() copy(%t) : tensor<8xf32>
  %s = tensor.extract_slice %x[3] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %s : tensor<2xf32>
}

// -----

func.func private @external(tensor<?xi8> {bufferization.access = "read"}) -> tensor<*xi8>

func.func @given_layout(%t: tensor<?xi8> {bufferization.buffer_layout = strided<[2]>}) -> tensor<*xi8> {
  %r = call @external(%t) : (tensor<?xi8>) -> tensor<*xi8>
  return %r : tensor<*xi8>
}

// -----

func.func @recursive(%x: f32) -> tensor<2xf32> {
  %ignored = call @recursive(%x) : (f32) -> tensor<2xf32>
  %t = tensor.from_elements %x, %x : tensor<2xf32>
  return %t : tensor<2xf32>
}

// -----

func.func @returns_that_differ(%t: tensor<2xf32>, %x: f32, %c: i1) -> (tensor<2xf32>, tensor<2xf32>) {
  %a = tensor.from_elements %x, %x : tensor<2xf32>
  %b = tensor.from_elements %x, %x : tensor<2xf32>
  cf.cond_br %c, ^one, ^two
^one:
  return %a, %t : tensor<2xf32>, tensor<2xf32>
^two:
  return %b, %a : tensor<2xf32>, tensor<2xf32>
}

// -----

// The result is the buffer under the cast, so the caller casts.
func.func private @sized(%t: tensor<?xf32>) -> tensor<3xf32> {
  %s = tensor.cast %t : tensor<?xf32> to tensor<3xf32>
  return %s : tensor<3xf32>
}

func.func @uses_sized(%t: tensor<?xf32>, %i: index) -> f32 {
  %s = call @sized(%t) : (tensor<?xf32>) -> tensor<3xf32>
  %e = tensor.extract %s[%i] : tensor<3xf32>
  return %e : f32
}

// -----

// A block may come before the one that defines what it uses, or never be reached.
func.func @blocks_out_of_order(%x: f32, %i: index) -> f32 {
  cf.br ^first
^second(%a: tensor<2xf32>):
  %s = tensor.extract_slice %t[1] [1] [1] : tensor<2xf32> to tensor<1xf32>
  %e = tensor.extract %s[%i] : tensor<1xf32>
  return %e : f32
^first:
  %t = tensor.from_elements %x, %x : tensor<2xf32>
  cf.br ^second(%t : tensor<2xf32>)
^never(%n: tensor<2xf32>):
  cf.br ^never(%n : tensor<2xf32>)
}

// -----

// The variable may have changed, so the constant does not share it.
memref.global "private" @__constant_2xi8 : memref<2xi8> = dense<[1, 2]> {alignment = 64 : i64}

func.func @constant() -> tensor<2xi8> {
  %t = arith.constant dense<[1, 2]> : tensor<2xi8>
  return %t : tensor<2xi8>
}
