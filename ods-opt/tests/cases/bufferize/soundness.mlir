// RUN: --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops test-analysis-only" --split-input-file
// DIFFERS: In each part, MLIR uses in place the operand that needs a copy.

// Two results of a call are one buffer.
func.func private @pair(%x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %t = tensor.splat %x : tensor<2xi32>
  return %t, %t : tensor<2xi32>, tensor<2xi32>
}

func.func @twins(%x: i32, %y: i32, %i: index) -> (i32, i32) {
  %a, %b = call @pair(%x) : (i32) -> (tensor<2xi32>, tensor<2xi32>)
  %c = tensor.insert %y into %a[%i] : tensor<2xi32>
  %new = tensor.extract %c[%i] : tensor<2xi32>
  %old = tensor.extract %b[%i] : tensor<2xi32>
  return %new, %old : i32, i32
}

// -----

func.func private @table() -> tensor<2xi32> {
  %t = arith.constant dense<[5, 6]> : tensor<2xi32>
  return %t : tensor<2xi32>
}

func.func @returned_constant(%y: i32, %i: index) -> i32 {
  %t = call @table() : () -> tensor<2xi32>
  %u = tensor.insert %y into %t[%i] : tensor<2xi32>
  %e = tensor.extract %u[%i] : tensor<2xi32>
  return %e : i32
}

// -----

// The part does not go back as it came.
func.func @reversed_part(%t: tensor<8xi32>) -> tensor<8xi32> {
  %part = tensor.extract_slice %t[2] [4] [1] : tensor<8xi32> to tensor<4xi32>
  %reversed = tensor.extract_slice %part[3] [4] [-1] : tensor<4xi32> to tensor<4xi32>
  %r = tensor.insert_slice %reversed into %t[2] [4] [1] : tensor<4xi32> into tensor<8xi32>
  return %r : tensor<8xi32>
}

// -----

// The first insertion overwrites the source of the second.
func.func @swapped_shares(%a: tensor<8xi32>, %b: tensor<8xi32>) -> (tensor<8xi32>, tensor<8xi32>) {
  %r:2 = scf.forall (%i) in (8) shared_outs(%left = %a, %right = %b) -> (tensor<8xi32>, tensor<8xi32>) {
    %x = tensor.extract_slice %left[%i] [1] [1] : tensor<8xi32> to tensor<1xi32>
    %y = tensor.extract_slice %right[%i] [1] [1] : tensor<8xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %right[%i] [1] [1] : tensor<1xi32> into tensor<8xi32>
      tensor.parallel_insert_slice %y into %left[%i] [1] [1] : tensor<1xi32> into tensor<8xi32>
    }
  }
  return %r#0, %r#1 : tensor<8xi32>, tensor<8xi32>
}

// -----

// Only the loop reads the scratch tensor, and each thread needs its own.
func.func @shared_scratch(%x: i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %scratch = tensor.empty() : tensor<2xi32>
  scf.forall (%i) in (2) {
    %unused = scf.for %j = %zero to %one step %one iter_args(%t = %scratch) -> tensor<2xi32> {
      %filled = linalg.fill ins(%x : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
      %e = tensor.extract %filled[%i] : tensor<2xi32>
      vector.print %e : i32
      scf.yield %filled : tensor<2xi32>
    }
  }
  return
}
