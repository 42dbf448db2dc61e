// RUN: --eliminate-empty-tensors
// DIFFERS: MLIR keeps the unused empty tensors, and writes to a memref before a read of it.

// Each use of the empty tensor gets its own part.
func.func @halves(%whole: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %low = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %half = tensor.insert_slice %low into %whole[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %high = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %all = tensor.insert_slice %high into %half[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %all : tensor<4xf32>
}

func.func @offset_comes_late(%whole: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %part = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %offset = arith.addi %i, %i : index
  %all = tensor.insert_slice %part into %whole[%offset] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %all : tensor<4xf32>
}

func.func @rows(%whole: tensor<4x?xf32>, %x: f32, %n: index) -> tensor<4x?xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %r = scf.forall (%i) in (4) shared_outs(%shared = %whole) -> tensor<4x?xf32> {
    %row = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
    %any = tensor.cast %row : tensor<2xf32> to tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %any into %shared[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<4x?xf32>
    }
  }
  return %r : tensor<4x?xf32>
}

func.func @memrefs(%free: memref<2xf32>, %read: memref<2xf32>, %x: f32, %i: index) -> f32 {
  %empty = tensor.empty() : tensor<2xf32>
  %first = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  bufferization.materialize_in_destination %first in restrict writable %free : (tensor<2xf32>, memref<2xf32>) -> ()
  %other = tensor.empty() : tensor<2xf32>
  %second = linalg.fill ins(%x : f32) outs(%other : tensor<2xf32>) -> tensor<2xf32>
  %old = memref.load %read[%i] : memref<2xf32>
  bufferization.materialize_in_destination %second in restrict writable %read : (tensor<2xf32>, memref<2xf32>) -> ()
  return %old : f32
}

// The offset may lie out of bounds where the insertion does not run.
func.func @guarded(%whole: tensor<4xf32>, %x: f32, %i: index, %fits: i1) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %part = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %r = scf.if %fits -> tensor<4xf32> {
    %all = tensor.insert_slice %part into %whole[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    scf.yield %all : tensor<4xf32>
  } else {
    scf.yield %whole : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
