// RUN: --mlir-print-op-generic

// The ops in a body follow from the types of the elements.

func.func @functions(%i: tensor<4x4xi32>, %b: tensor<4x4xi1>, %z: tensor<4x4xcomplex<f32>>) {
  linalg.add ins(%i, %i : tensor<4x4xi32>, tensor<4x4xi32>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  linalg.sub ins(%i, %i : tensor<4x4xi32>, tensor<4x4xi32>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  linalg.mul ins(%i, %i : tensor<4x4xi32>, tensor<4x4xi32>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  linalg.div ins(%i, %i : tensor<4x4xi32>, tensor<4x4xi32>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  linalg.div_unsigned ins(%i, %i : tensor<4x4xi32>, tensor<4x4xi32>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  linalg.max ins(%i, %i : tensor<4x4xi32>, tensor<4x4xi32>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  linalg.min ins(%i, %i : tensor<4x4xi32>, tensor<4x4xi32>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  linalg.add ins(%b, %b : tensor<4x4xi1>, tensor<4x4xi1>) outs(%b : tensor<4x4xi1>) -> tensor<4x4xi1>
  linalg.mul ins(%b, %b : tensor<4x4xi1>, tensor<4x4xi1>) outs(%b : tensor<4x4xi1>) -> tensor<4x4xi1>
  linalg.add ins(%z, %z : tensor<4x4xcomplex<f32>>, tensor<4x4xcomplex<f32>>) outs(%z : tensor<4x4xcomplex<f32>>) -> tensor<4x4xcomplex<f32>>
  linalg.sub ins(%z, %z : tensor<4x4xcomplex<f32>>, tensor<4x4xcomplex<f32>>) outs(%z : tensor<4x4xcomplex<f32>>) -> tensor<4x4xcomplex<f32>>
  linalg.mul ins(%z, %z : tensor<4x4xcomplex<f32>>, tensor<4x4xcomplex<f32>>) outs(%z : tensor<4x4xcomplex<f32>>) -> tensor<4x4xcomplex<f32>>
  linalg.div ins(%z, %z : tensor<4x4xcomplex<f32>>, tensor<4x4xcomplex<f32>>) outs(%z : tensor<4x4xcomplex<f32>>) -> tensor<4x4xcomplex<f32>>
  return
}

func.func @casts(%a: tensor<4x4xf32>, %i: tensor<4x4xi32>, %z: tensor<4x4xcomplex<f32>>, %zd: tensor<4x4xcomplex<f64>>, %h: tensor<4x4xf16>, %x: tensor<4x4xindex>, %y: tensor<4x4xi8>) {
  linalg.copy ins(%h : tensor<4x4xf16>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  linalg.copy ins(%a : tensor<4x4xf32>) outs(%h : tensor<4x4xf16>) -> tensor<4x4xf16>
  linalg.copy ins(%y : tensor<4x4xi8>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  linalg.copy ins(%i : tensor<4x4xi32>) outs(%y : tensor<4x4xi8>) -> tensor<4x4xi8>
  linalg.copy ins(%i : tensor<4x4xi32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  linalg.copy ins(%a : tensor<4x4xf32>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  linalg.copy ins(%x : tensor<4x4xindex>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  linalg.copy ins(%z : tensor<4x4xcomplex<f32>>) outs(%zd : tensor<4x4xcomplex<f64>>) -> tensor<4x4xcomplex<f64>>
  linalg.copy ins(%h : tensor<4x4xf16>) outs(%z : tensor<4x4xcomplex<f32>>) -> tensor<4x4xcomplex<f32>>
  linalg.copy ins(%i : tensor<4x4xi32>) outs(%z : tensor<4x4xcomplex<f32>>) -> tensor<4x4xcomplex<f32>>
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%y : tensor<4x4xi8>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%i : tensor<4x4xi32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : tensor<4x4xf32>) outs(%i : tensor<4x4xi32>) -> tensor<4x4xi32>
  return
}
