// RUN: --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops" --split-input-file
// DIFFERS: MLIR casts what a branch passes on where it is defined, not at the branch.

func.func @choices(%t: tensor<8xi32>, %u: tensor<4xi32>, %c: i1, %i: index) -> (i32, i32, i32) {
  %half = tensor.extract_slice %t[0] [4] [2] : tensor<8xi32> to tensor<4xi32>
  %selected = arith.select %c, %half, %u : tensor<4xi32>
  %branched = scf.if %c -> tensor<4xi32> {
    scf.yield %half : tensor<4xi32>
  } else {
    scf.yield %u : tensor<4xi32>
  }
  %switched = scf.index_switch %i -> tensor<4xi32>
  case 3 {
    scf.yield %half : tensor<4xi32>
  }
  default {
    scf.yield %half : tensor<4xi32>
  }
  %x = tensor.extract %selected[%i] : tensor<4xi32>
  %y = tensor.extract %branched[%i] : tensor<4xi32>
  %z = tensor.extract %switched[%i] : tensor<4xi32>
  return %x, %y, %z : i32, i32, i32
}

// -----

func.func @for_keeps_its_layout(%t: tensor<8xi32>, %x: i32, %n: index) -> tensor<8xi32> {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<8xi32> {
    %b = tensor.insert %x into %a[%i] : tensor<8xi32>
    scf.yield %b : tensor<8xi32>
  }
  return %r : tensor<8xi32>
}

// -----

// The loop starts from a slice and yields a new buffer, so its views must fit both.
func.func @for_widens_its_layout(%t: tensor<8xi32>, %n: index) -> i32 {
  %start = tensor.extract_slice %t[1] [4] [1] : tensor<8xi32> to tensor<4xi32>
  %r = scf.for %i = %n to %n step %n iter_args(%a = %start) -> tensor<4xi32> {
    %part = tensor.extract_slice %a[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %x = tensor.extract %part[%i] : tensor<2xi32>
    %b = tensor.splat %x : tensor<4xi32>
    scf.yield %b : tensor<4xi32>
  }
  %y = tensor.extract %r[%n] : tensor<4xi32>
  return %y : i32
}

// -----

func.func @while(%t: tensor<3xi1>, %i: index) -> tensor<3xi1> {
  %r = scf.while (%a = %t) : (tensor<3xi1>) -> tensor<3xi1> {
    %go = tensor.extract %a[%i] : tensor<3xi1>
    scf.condition(%go) %a : tensor<3xi1>
  } do {
  ^bb0(%b: tensor<3xi1>):
    %stop = arith.constant false
    %c = tensor.insert %stop into %b[%i] : tensor<3xi1>
    scf.yield %c : tensor<3xi1>
  }
  return %r : tensor<3xi1>
}

// -----

func.func @forall(%rows: tensor<4x2xf32>, %row: tensor<2xf32>) -> tensor<4x2xf32> {
  %r = scf.forall (%i) in (4) shared_outs(%shared = %rows) -> tensor<4x2xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %shared[%i, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<4x2xf32>
    }
  }
  return %r : tensor<4x2xf32>
}

// -----

func.func @blocks(%t: tensor<8xi32>, %u: tensor<4xi32>, %c: i1, %i: index) -> i32 {
  %r = scf.execute_region -> tensor<4xi32> {
    %half = tensor.extract_slice %t[4] [4] [1] : tensor<8xi32> to tensor<4xi32>
    cf.cond_br %c, ^join(%half : tensor<4xi32>), ^other
  ^other:
    cf.br ^join(%u : tensor<4xi32>)
  ^join(%x: tensor<4xi32>):
    scf.yield %x : tensor<4xi32>
  }
  %e = tensor.extract %r[%i] : tensor<4xi32>
  return %e : i32
}

// -----

// A block writes to what it is passed, which is still needed afterwards.
func.func @switch(%t: tensor<4xi32>, %x: i32, %i: index) -> i32 {
  cf.switch %x : i32, [default: ^read(%t : tensor<4xi32>), 1: ^write(%t : tensor<4xi32>)]
^write(%a: tensor<4xi32>):
  %b = tensor.insert %x into %a[%i] : tensor<4xi32>
  cf.br ^read(%b : tensor<4xi32>)
^read(%c: tensor<4xi32>):
  %new = tensor.extract %c[%i] : tensor<4xi32>
  %old = tensor.extract %t[%i] : tensor<4xi32>
  %sum = arith.addi %new, %old : i32
  return %sum : i32
}
