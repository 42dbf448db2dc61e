// Branches, selections, loops and calls.

spirv.func @choose(%arg0: i1, %arg1: i32) -> i32 "Inline|Pure" {
  spirv.KHR.AssumeTrue %arg0
  %0 = spirv.mlir.selection control(Flatten) -> i32 {
    spirv.BranchConditional %arg0 [3, 1], ^bb1, ^bb5(%arg1 : i32)
  ^bb1:  // pred: ^bb0
    spirv.Switch %arg1 : i32, [
      default: ^bb2,
      7: ^bb5(%arg1 : i32),
      4294967295: ^bb3
    ]
  ^bb2:  // 2 preds: ^bb1, ^bb4
    spirv.Kill
  ^bb3:  // pred: ^bb1
    spirv.Unreachable
  ^bb4:  // no predecessors
    spirv.Switch %arg1 : i32, [
      default: ^bb2]
  ^bb5(%1: i32):  // 2 preds: ^bb0, ^bb1
    spirv.mlir.merge %1 : i32
  }
  spirv.ReturnValue %0 : i32
}

spirv.func @repeat(%arg0: i1, %arg1: i32) "None" {
  spirv.mlir.loop control(Unroll) {
    spirv.Branch ^bb1(%arg1 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb2
    spirv.BranchConditional %arg0, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    %1 = spirv.FunctionCall @choose(%arg0, %0) : (i1, i32) -> i32
    spirv.Branch ^bb1(%1 : i32)
  ^bb3:  // pred: ^bb1
    spirv.mlir.merge
  }
  spirv.mlir.selection {
  }
  spirv.Return
}
