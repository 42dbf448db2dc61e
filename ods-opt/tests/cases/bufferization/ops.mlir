func.func @border(%arg0: memref<?x3xf32, strided<[?, 1]>, 1>, %arg1: tensor<*xi8>) {
  %0 = bufferization.to_tensor %arg0 restrict writable : memref<?x3xf32, strided<[?, 1]>, 1> to tensor<?x3xf32>
  %1 = bufferization.to_buffer %0 read_only : tensor<?x3xf32> to memref<?x3xf32>
  %2 = bufferization.to_buffer %arg1 : tensor<*xi8> to memref<*xi8>
  %3 = bufferization.materialize_in_destination %0 in %0 : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  bufferization.materialize_in_destination %0 in restrict writable %1 : (tensor<?x3xf32>, memref<?x3xf32>) -> ()
  return
}

func.func @lifetimes(%arg0: index, %arg1: memref<4xf32>, %arg2: i1) {
  %0 = bufferization.alloc_tensor(%arg0) {memory_space = 2 : i64} : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%0) size_hint=%arg0 : tensor<?xf32>
  bufferization.dealloc_tensor %1 : tensor<?xf32>
  %2 = bufferization.clone %arg1 {bufferization.manual_deallocation} : memref<4xf32> to memref<4xf32>
  %3 = bufferization.dealloc (%2 : memref<4xf32>) if (%arg2) retain (%arg1 : memref<4xf32>)
  %4:2 = bufferization.dealloc retain (%arg1, %2 : memref<4xf32>, memref<4xf32>)
  bufferization.dealloc
  return
}

func.func @arguments(%arg0: tensor<2xf32> {bufferization.access = "read-write", bufferization.writable = false}, %arg1: tensor<2xf32> {bufferization.buffer_layout = strided<[3]>}) {
  return
}
