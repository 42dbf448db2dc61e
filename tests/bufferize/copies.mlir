// Each part needs one allocation and one copy.

func.func @returned_slice(%t: tensor<8xf32>, %n: index) -> tensor<?xf32> {
  %s = tensor.extract_slice %t[1] [%n] [2] : tensor<8xf32> to tensor<?xf32>
  return %s : tensor<?xf32> // copy
}

// -----

func.func @buffer_of_strided(%m: memref<4xf32, strided<[?], offset: ?>>) -> memref<4xf32> {
  %t = bufferization.to_tensor %m restrict : memref<4xf32, strided<[?], offset: ?>>
  %b = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32> // copy
  return %b : memref<4xf32>
}

// -----

func.func @builtin_conflict(%t: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %s = depot.sort %t : tensor<4xf32> -> tensor<4xf32> // copy
  return %t, %s : tensor<4xf32>, tensor<4xf32>
}

// -----

func.func @user_conflict(%t: !depot.tensor<4>) -> (!depot.tensor<4>, !depot.tensor<4>) {
  %s = depot.sort %t : !depot.tensor<4> -> !depot.tensor<4> // copy
  return %t, %s : !depot.tensor<4>, !depot.tensor<4>
}

// -----

func.func @user_buffer_on_another_shelf() -> !depot.buffer<4, #depot.layout<1>> {
  %t = depot.receive <2> : !depot.tensor<4>
  %b = bufferization.to_buffer %t : !depot.tensor<4> to !depot.buffer<4, #depot.layout<1>> // copy
  return %b : !depot.buffer<4, #depot.layout<1>>
}
