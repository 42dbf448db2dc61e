// The ops that `--decompose-to-loops` spells out, a buffer with a layout, and copies of long rows.
func.func private @printMemrefI32(tensor<*xi32>)
func.func private @printMemrefF32(memref<*xf32>)

func.func @show(%t: tensor<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %padding = arith.constant -1 : i32
  %v = vector.transfer_read %t[%c0, %c0], %padding : tensor<?x?xi32>, vector<3x5xi32>
  vector.print %v : vector<3x5xi32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %nine = arith.constant 9 : i32
  %fixed = arith.constant dense<[[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12, 13, 14, 15]]> : tensor<3x5xi32>
  %a = tensor.cast %fixed : tensor<3x5xi32> to tensor<?x?xi32>

  %low, %high = arith.mulsi_extended %a, %a : tensor<?x?xi32>
  %is_less = arith.cmpi slt, %high, %a : tensor<?x?xi32>
  %chosen = arith.select %is_less, %low, %high : tensor<?x?xi1>, tensor<?x?xi32>
  %real = arith.sitofp %chosen : tensor<?x?xi32> to tensor<?x?xf32>
  %bits = tensor.bitcast %real : tensor<?x?xf32> to tensor<?x?xi32>
  call @show(%bits) : (tensor<?x?xi32>) -> ()

  %room = tensor.empty() : tensor<3x2x2x2xi32>
  %packed = linalg.pack %fixed padding_value(%nine : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0]
      inner_tiles = [2, 2] into %room : tensor<3x5xi32> -> tensor<3x2x2x2xi32>
  %any = tensor.cast %packed : tensor<3x2x2x2xi32> to tensor<*xi32>
  call @printMemrefI32(%any) : (tensor<*xi32>) -> ()
  %unpacked = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1, 0]
      inner_tiles = [2, 2] into %a : tensor<3x2x2x2xi32> -> tensor<?x?xi32>
  call @show(%unpacked) : (tensor<?x?xi32>) -> ()

  %from = arith.constant dense<[[4], [1]]> : tensor<2x1xi8>
  %to = arith.constant dense<[[0], [3]]> : tensor<2x1xindex>
  %columns = tensor.gather %fixed[%from] gather_dims([1]) : (tensor<3x5xi32>, tensor<2x1xi8>) -> tensor<2x3xi32>
  %kept = tensor.expand_shape %columns [[0], [1, 2]] output_shape [2, 3, 1] : tensor<2x3xi32> into tensor<2x3x1xi32>
  %moved = tensor.scatter %kept into %fixed[%to] scatter_dims([1]) unique
      : (tensor<2x3x1xi32>, tensor<3x5xi32>, tensor<2x1xindex>) -> tensor<3x5xi32>
  %any_moved = tensor.cast %moved : tensor<3x5xi32> to tensor<?x?xi32>
  call @show(%any_moved) : (tensor<?x?xi32>) -> ()

  %scores = arith.constant dense<[[1.0, 2.0, -3.0], [0.5, 2.0, 80.0]]> : tensor<2x3xf32>
  %shares = linalg.softmax dimension(1) ins(%scores : tensor<2x3xf32>) outs(%scores : tensor<2x3xf32>) -> tensor<2x3xf32>
  %source = bufferization.to_buffer %shares read_only : tensor<2x3xf32> to memref<2x3xf32>
  %sparse = memref.alloc() : memref<2x3xf32, strided<[1, 4], offset: 3>>
  linalg.softmax dimension(0) ins(%source : memref<2x3xf32>) outs(%sparse : memref<2x3xf32, strided<[1, 4], offset: 3>>)
  %any_sparse = memref.cast %sparse : memref<2x3xf32, strided<[1, 4], offset: 3>> to memref<*xf32>
  call @printMemrefF32(%any_sparse) : (memref<*xf32>) -> ()

  %near = memref.alloca() : memref<4xf32, 1>
  %tag = memref.alloca() : memref<1xi32>
  %c3 = arith.constant 3 : index
  memref.dma_start %source[%c0, %c1], %near[%c0], %c4, %tag[%c0], %c3, %c2 : memref<2x3xf32>, memref<4xf32, 1>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
  %copied = vector.load %near[%c0] : memref<4xf32, 1>, vector<4xf32>
  vector.print %copied : vector<4xf32>

  %rows = arith.constant dense<[[1, 2, 3, 4, 5, 6, 7, 8, 9], [10, 11, 12, 13, 14, 15, 16, 17, 18]]> : tensor<2x9xi32>
  %page = tensor.splat %nine : tensor<3x18xi32>
  %dense = tensor.insert_slice %rows into %page[0, 1] [2, 9] [1, 1] : tensor<2x9xi32> into tensor<3x18xi32>
  %spread = tensor.insert_slice %rows into %dense[1, 0] [2, 9] [1, 2] : tensor<2x9xi32> into tensor<3x18xi32>
  %any_page = tensor.cast %spread : tensor<3x18xi32> to tensor<*xi32>
  call @printMemrefI32(%any_page) : (tensor<*xi32>) -> ()
  return
}
