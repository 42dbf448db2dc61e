// RUN: --interpret
func.func @show(%t: tensor<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xi32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xi32>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %x = tensor.extract %t[%i, %j] : tensor<?x?xi32>
      vector.print %x : i32 punctuation <comma>
    }
  }
  vector.print punctuation <newline>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %nine = arith.constant 9 : i32
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %changed = tensor.insert %nine into %a[%c1, %c2] : tensor<2x3xi32>
  %both = tensor.concat dim(1) %a, %changed : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<?x?xi32>
  call @show(%both) : (tensor<?x?xi32>) -> ()
  %padded = tensor.pad %a low[%c1, %c0] high[%c0, %c1] {
  ^bb0(%i: index, %j: index):
    %x = arith.index_cast %j : index to i32
    tensor.yield %x : i32
  } : tensor<2x3xi32> to tensor<?x?xi32>
  call @show(%padded) : (tensor<?x?xi32>) -> ()

  %tall = tensor.empty() : tensor<3x2xi32>
  %turned = linalg.transpose ins(%a : tensor<2x3xi32>) outs(%tall : tensor<3x2xi32>) permutation = [1, 0]
  %square = tensor.splat %zero[%c2, %c2] : tensor<?x?xi32>
  %product = linalg.matmul ins(%a, %turned : tensor<2x3xi32>, tensor<3x2xi32>) outs(%square : tensor<?x?xi32>) -> tensor<?x?xi32>
  call @show(%product) : (tensor<?x?xi32>) -> ()
  %counted = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%turned : tensor<3x2xi32>) outs(%a : tensor<2x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    %j = linalg.index 1 : index
    %factor = arith.index_cast %j : index to i32
    %x = arith.muli %in, %factor : i32
    linalg.yield %x : i32
  } -> tensor<2x3xi32>
  %scaled = tensor.cast %counted : tensor<2x3xi32> to tensor<?x?xi32>
  call @show(%scaled) : (tensor<?x?xi32>) -> ()
  %rows = scf.forall (%i) in (2) shared_outs(%out = %product) -> tensor<?x?xi32> {
    %row = tensor.extract_slice %a[%i, 0] [1, 2] [1, 2] : tensor<2x3xi32> to tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[0, %i] [2, 1] [1, 1] : tensor<2xi32> into tensor<?x?xi32>
    }
  }
  call @show(%rows) : (tensor<?x?xi32>) -> ()

  %room = tensor.empty() : tensor<2x2x2xi32>
  %packed = linalg.pack %a padding_value(%nine : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %room : tensor<2x3xi32> -> tensor<2x2x2xi32>
  %tiles = tensor.collapse_shape %packed [[0], [1, 2]] : tensor<2x2x2xi32> into tensor<2x4xi32>
  %shown = tensor.cast %tiles : tensor<2x4xi32> to tensor<?x?xi32>
  call @show(%shown) : (tensor<?x?xi32>) -> ()
  %whole = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %changed : tensor<2x2x2xi32> -> tensor<2x3xi32>
  %columns = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %picked = tensor.gather %whole[%columns] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
  %others = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
  %spread = tensor.scatter %picked into %changed[%others] scatter_dims([1]) unique : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x3xi32>
  %last = tensor.cast %spread : tensor<2x3xi32> to tensor<?x?xi32>
  call @show(%last) : (tensor<?x?xi32>) -> ()

  %logits = arith.constant dense<[[1.0, 1.0], [0.0, 1.0986123]]> : tensor<2x2xf32>
  %shares = linalg.softmax dimension(1) ins(%logits : tensor<2x2xf32>) outs(%logits : tensor<2x2xf32>) -> tensor<2x2xf32>
  %nothing = arith.constant 0.0 : f32
  %read = vector.transfer_read %shares[%c0, %c0], %nothing : tensor<2x2xf32>, vector<2x2xf32>
  vector.print %read : vector<2x2xf32>
  return
}
