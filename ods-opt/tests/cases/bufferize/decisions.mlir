// RUN: --one-shot-bufferize="bufferize-function-boundaries test-analysis-only" --split-input-file

// A part that goes back where it came from needs no copy, even if a loop updates it.
func.func @tile(%t: tensor<8xf32>, %x: f32, %n: index) -> tensor<8xf32> {
  %part = tensor.extract_slice %t[%n] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %new = scf.for %i = %n to %n step %n iter_args(%a = %part) -> tensor<4xf32> {
    %b = tensor.insert %x into %a[%i] : tensor<4xf32>
    scf.yield %b : tensor<4xf32>
  }
  %r = tensor.insert_slice %new into %t[%n] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

func.func @exclusive_branches(%t: tensor<8xf32>, %x: f32, %i: index, %c: i1) -> tensor<8xf32> {
  %r = scf.if %c -> tensor<8xf32> {
    %u = tensor.insert %x into %t[%i] : tensor<8xf32>
    scf.yield %u : tensor<8xf32>
  } else {
    scf.yield %t : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}

// -----

func.func @next_round_reads(%t: tensor<8xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %x = tensor.extract %t[%n] : tensor<8xf32>
    %u = tensor.insert %x into %t[%i] : tensor<8xf32>
  }
  return
}

// -----

// The second use of the empty tensor comes when the first is no longer needed.
func.func @undefined_contents(%x: f32, %i: index) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %a = linalg.fill ins(%x : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %y = tensor.extract %a[%i] : tensor<8xf32>
  %b = tensor.insert %y into %empty[%i] : tensor<8xf32>
  return %b : tensor<8xf32>
}

// -----

func.func @elementwise(%t: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %sum = linalg.add ins(%t, %t : tensor<2x2xf32>, tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = linalg.transpose ins(%sum : tensor<2x2xf32>) outs(%sum : tensor<2x2xf32>) permutation = [1, 0]
  return %r : tensor<2x2xf32>
}

// -----

func.func private @look(%t: tensor<8xf32>, %i: index) -> f32 {
  %x = tensor.extract %t[%i] : tensor<8xf32>
  return %x : f32
}

func.func private @change(%t: tensor<8xf32>, %x: f32, %i: index) -> tensor<8xf32> {
  %u = tensor.insert %x into %t[%i] : tensor<8xf32>
  return %u : tensor<8xf32>
}

func.func @calls(%t: tensor<8xf32>, %i: index) -> (tensor<8xf32>, tensor<8xf32>) {
  %x = call @look(%t, %i) : (tensor<8xf32>, index) -> f32
  %a = call @change(%t, %x, %i) : (tensor<8xf32>, f32, index) -> tensor<8xf32>
  %b = call @change(%t, %x, %i) : (tensor<8xf32>, f32, index) -> tensor<8xf32>
  return %a, %b : tensor<8xf32>, tensor<8xf32>
}
