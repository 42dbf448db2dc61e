// RUN: --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops"
// DIFFERS: MLIR leaves out copies that these functions need.

// The reduction may have size 0, so the copy needs the old contents.
func.func @reduction(%in: tensor<?xi8>, %init: tensor<3xi8>) -> (tensor<3xi8>, tensor<3xi8>) {
  %last = linalg.generic {indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%in : tensor<?xi8>) outs(%init : tensor<3xi8>) {
  ^bb0(%x: i8, %old: i8):
    linalg.yield %x : i8
  } -> tensor<3xi8>
  return %init, %last : tensor<3xi8>, tensor<3xi8>
}

// So it does if the stride may be 0.
func.func @insertion(%part: tensor<3xi8>, %whole: tensor<3xi8>, %stride: index) -> (tensor<3xi8>, tensor<3xi8>) {
  %new = tensor.insert_slice %part into %whole[0] [3] [%stride] : tensor<3xi8> into tensor<3xi8>
  return %whole, %new : tensor<3xi8>, tensor<3xi8>
}

// All elements of the slice may lie at one address.
func.func @overlap(%whole: tensor<8xi8>, %stride: index, %x: i8, %i: index) -> tensor<3xi8> {
  %slice = tensor.extract_slice %whole[0] [3] [%stride] : tensor<8xi8> to tensor<3xi8>
  %new = tensor.insert %x into %slice[%i] : tensor<3xi8>
  return %new : tensor<3xi8>
}

// The first write comes while a view of the buffer is in use, and the second one after that.
func.func @buffer(%t: tensor<3xi8>, %x: i8, %i: index) -> (i8, tensor<3xi8>, tensor<3xi8>) {
  %buffer = bufferization.to_buffer %t read_only : tensor<3xi8> to memref<3xi8, strided<[?], offset: ?>>
  %view = memref.cast %buffer : memref<3xi8, strided<[?], offset: ?>> to memref<?xi8, strided<[?], offset: ?>>
  %first = linalg.fill ins(%x : i8) outs(%t : tensor<3xi8>) -> tensor<3xi8>
  %old = memref.load %view[%i] : memref<?xi8, strided<[?], offset: ?>>
  %second = linalg.fill ins(%old : i8) outs(%t : tensor<3xi8>) -> tensor<3xi8>
  return %old, %first, %second : i8, tensor<3xi8>, tensor<3xi8>
}

// The buffer of each iteration is kept, so the next one must not fill it again.
func.func @kept_buffers(%t: tensor<3xi8>, %x: i8, %n: index, %list: memref<?xmemref<3xi8>>) {
  %scratch = tensor.empty() : tensor<3xi8>
  scf.for %i = %n to %n step %n {
    %filled = linalg.fill ins(%x : i8) outs(%scratch : tensor<3xi8>) -> tensor<3xi8>
    %buffer = bufferization.to_buffer %filled read_only : tensor<3xi8> to memref<3xi8>
    memref.store %buffer, %list[%i] : memref<?xmemref<3xi8>>
  }
  return
}

// An unranked argument may be a strided view.
func.func @reshape(%any: tensor<*xi8>, %shape: tensor<2xindex>) -> tensor<?x?xi8> {
  %matrix = tensor.reshape %any(%shape) : (tensor<*xi8>, tensor<2xindex>) -> tensor<?x?xi8>
  return %matrix : tensor<?x?xi8>
}
