// RUN: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map buffer-alignment=0" --split-input-file

func.func @linalg(%a: tensor<2x2xf32>, %out: tensor<2x2xf32>, %x: f32) -> tensor<2x2xf32> {
  %empty = tensor.empty() : tensor<2x2xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %product = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%filled : tensor<2x2xf32>) -> tensor<2x2xf32>
  %soft = linalg.softmax dimension(1) ins(%product : tensor<2x2xf32>) outs(%out : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %soft : tensor<2x2xf32>
}

// -----

func.func @vector(%t: tensor<?xf32>, %i: index, %x: f32, %at: vector<4xi32>, %mask: vector<4xi1>) -> tensor<?xf32> {
  %read = vector.transfer_read %t[%i], %x : tensor<?xf32>, vector<4xf32>
  %gathered = vector.gather %t[%i] [%at], %mask, %read : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %written = vector.transfer_write %gathered, %t[%i] : vector<4xf32>, tensor<?xf32>
  %masked = vector.mask %mask { vector.transfer_write %read, %written[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  %scattered = vector.scatter %masked[%i] [%at], %mask, %read : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  return %scattered : tensor<?xf32>
}

// -----

func.func @bufferization(%t: tensor<?xf32>, %u: tensor<?xf32>, %m: memref<?xf32>) -> tensor<?xf32> {
  %far = bufferization.alloc_tensor() copy(%t) {memory_space = 2 : i64} : tensor<?xf32>
  bufferization.materialize_in_destination %far in writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  %r = bufferization.materialize_in_destination %far in %u : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.dealloc_tensor %far : tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// A slice with gaps cannot pass for a buffer with the identity layout.
func.func private @take(tensor<4xf32> {bufferization.access = "read"})

func.func @uncertain_casts(%t: tensor<8xf32>, %i: index) -> (tensor<4xf32>, memref<4xf32>) {
  %s = tensor.extract_slice %t[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
  call @take(%s) : (tensor<4xf32>) -> ()
  %m = bufferization.to_buffer %s read_only : tensor<4xf32> to memref<4xf32>
  return %s, %m : tensor<4xf32>, memref<4xf32>
}
