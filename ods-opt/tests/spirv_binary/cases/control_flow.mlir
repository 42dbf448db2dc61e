// Selections and loops with results, and the shapes that a binary must spell differently.

spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  // Two edges to one block, with different values.
  spirv.func @choose(%flag: i1, %key: si64, %a: i32, %b: i32) -> i32 "None" {
    %first = spirv.mlir.selection control(Flatten) -> i32 {
      spirv.BranchConditional %flag [3, 1], ^end(%a : i32), ^end(%b : i32)
    ^end(%picked: i32):
      spirv.mlir.merge %picked : i32
    }
    %second = spirv.mlir.selection -> i32 {
      spirv.Switch %key : si64, [
        default: ^never,
        7: ^end(%first : i32),
        8: ^end(%first : i32),
        -1: ^end(%a : i32)
      ]
    ^unused:
      spirv.Branch ^end(%b : i32)
    ^never:
      spirv.Unreachable
    ^end(%picked: i32):
      spirv.mlir.merge %picked : i32
    }
    spirv.ReturnValue %second : i32
  }

  // A header that holds a selection, and a variable that starts afresh in each iteration.
  spirv.func @repeat(%flag: i1, %limit: i32) -> i32 "None" {
    %zero = spirv.Constant 0 : i32
    %last = spirv.mlir.loop control(Unroll) -> i32 {
      spirv.Branch ^header(%zero : i32)
    ^header(%i: i32):
      spirv.mlir.selection {
        spirv.Branch ^inside
      ^inside:
        spirv.BranchConditional %flag, ^leave, ^merged
      ^leave:
        spirv.ReturnValue %i : i32
      ^merged:
        spirv.mlir.merge
      }
      %more = spirv.ULessThan %i, %limit : i32
      spirv.BranchConditional %more, ^next, ^end
    ^next:
      %one = spirv.Constant 1 : i32
      %cell = spirv.Variable init(%one) : !spirv.ptr<i32, Function>
      %step = spirv.Load "Function" %cell : i32
      %sum = spirv.IAdd %i, %step : i32
      spirv.Branch ^header(%sum : i32)
    ^end:
      spirv.mlir.merge %i : i32
    }
    spirv.mlir.selection {
    }
    spirv.ReturnValue %last : i32
  }

  // A header that chooses between two blocks of its loop, in a function with a pass's attribute.
  spirv.func @fork(%flag: i1) "None" attributes {visited} {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.BranchConditional %flag, ^stay, ^go
    ^stay:
      spirv.Branch ^next
    ^go:
      spirv.Branch ^end
    ^next:
      spirv.Branch ^header
    ^end:
      spirv.mlir.merge
    }
    spirv.Return
  }

  // Neither the continue block nor the merge block is reached.
  spirv.func @once(%a: i32) -> i32 "None" {
    %result = spirv.mlir.loop -> i32 {
      spirv.Branch ^header(%a : i32)
    ^header(%x: i32):
      spirv.ReturnValue %x : i32
    ^dead:
      %twice = spirv.IAdd %a, %a : i32
      spirv.Branch ^next
    ^next:
      spirv.Branch ^header(%twice : i32)
    ^end(%y: i32):
      spirv.mlir.merge %y : i32
    }
    spirv.ReturnValue %result : i32
  }
}
