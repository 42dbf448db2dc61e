// RUN: --canonicalize=test-convergence=true
// DIFFERS: constants come in another order, and MLIR swaps a sum and its carry.

func.func @integers(%x: i32, %y: i32) -> (i1, i32, !spirv.struct<(i32, i32)>) {
  %zero = spirv.Constant 0 : i32
  %four = spirv.Constant 4 : i32
  %twelve = spirv.Constant 12 : i32
  %same = spirv.IEqual %x, %y : i32
  %0 = spirv.LogicalNot %same : i1
  %rest = spirv.UMod %x, %twelve : i32
  %1 = spirv.UMod %rest, %four : i32
  %2 = spirv.IAddCarry %x, %zero : !spirv.struct<(i32, i32)>
  return %0, %1, %2 : i1, i32, !spirv.struct<(i32, i32)>
}

func.func @chains(%p: !spirv.ptr<!spirv.array<2 x !spirv.array<3 x f32>>, Function>, %i: i32) -> f32 {
  %row = spirv.AccessChain %p[%i] : !spirv.ptr<!spirv.array<2 x !spirv.array<3 x f32>>, Function>, i32 -> !spirv.ptr<!spirv.array<3 x f32>, Function>
  %cell = spirv.AccessChain %row[%i] : !spirv.ptr<!spirv.array<3 x f32>, Function>, i32 -> !spirv.ptr<f32, Function>
  %0 = spirv.Load "Function" %cell : f32
  return %0 : f32
}

func.func @one_pointer(%c: i1, %p: !spirv.ptr<i32, Function>, %q: !spirv.ptr<i32, Function>, %x: i32, %y: i32) {
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^yes, ^no
  ^yes:
    spirv.Store "Function" %p, %x : i32
    spirv.Branch ^merge
  ^no:
    spirv.Store "Function" %p, %y : i32
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

func.func @two_pointers(%c: i1, %p: !spirv.ptr<i32, Function>, %q: !spirv.ptr<i32, Function>, %x: i32, %y: i32) {
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^yes, ^no
  ^yes:
    spirv.Store "Function" %p, %x : i32
    spirv.Branch ^merge
  ^no:
    spirv.Store "Function" %q, %y : i32
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}
