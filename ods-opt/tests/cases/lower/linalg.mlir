// RUN: --convert-linalg-to-loops --cse
// DIFFERS: MLIR also moves the constants.

func.func @buffers(%signal: memref<?xf32>, %filter: memref<3xf32>, %out: memref<?xf32>, %x: f32, %grid: memref<2x2xindex>) {
  linalg.fill ins(%x : f32) outs(%out : memref<?xf32>)
  linalg.conv_1d ins(%signal, %filter : memref<?xf32>, memref<3xf32>) outs(%out : memref<?xf32>)
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      outs(%grid : memref<2x2xindex>) {
  ^bb0(%old: index):
    %j = linalg.index 1 : index
    linalg.yield %j : index
  }
  return
}

func.func @tensors_stay(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %filled : tensor<4xf32>
}
