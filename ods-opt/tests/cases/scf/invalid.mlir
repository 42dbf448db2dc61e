// RUN: --split-input-file --verify-diagnostics

func.func @f(%c: i1, %x: f32) {
  // expected-error @below {{must have an else block if defining values}}
  scf.if %c -> f32 { scf.yield %x : f32 }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{has duplicate case value: 1}}
  scf.index_switch %i case 1 { scf.yield } case 1 { scf.yield } default { }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{expects the 'after' region to terminate with 'scf.yield'}}
  scf.while : () -> () { scf.condition(%c) } do { scf.condition(%c) }
  return
}

// -----

func.func @f(%i: index, %x: f32) {
  // expected-error @below {{to be the same as number of reductions: 0}}
  scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 { }
  return
}

// -----

func.func @f(%i: index, %x: f32) {
  // expected-error @below {{different type}}
  scf.for %k = %i to %i step %i iter_args(%s = %x) -> f32 { scf.yield %i : index }
  return
}

// -----

func.func @f() {
  // expected-error @below {{region cannot have any arguments}}
  scf.execute_region { ^entry(%a: i8): scf.yield }
  return
}

// -----

func.func @f(%in0: index, %in1: f32) {
  // expected-error @+1 {{has 2 case regions but 1 case values}}
  %5 = "scf.index_switch"(%in0) <{cases = array<i64: -1>}> ({
    "scf.yield"(%in1) : (f32) -> ()
  }, {
    "scf.yield"(%in1) : (f32) -> ()
  }, {
    "scf.yield"(%in1) : (f32) -> ()
  }) : (index) -> f32
  return
}

// -----

func.func @f(%in0: index) {
  // expected-error @+1 {{expected induction variable to be same type as bounds and step}}
  "scf.for"(%in0, %in0, %in0) ({
  ^bb0(%arg18: i1):
    "scf.yield"() : () -> ()
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%in0: index, %in1: tensor<8xf32>) {
  // expected-error @+1 {{region expects 1 arguments}}
  %3 = "scf.forall"(%in0, %in1) <{operandSegmentSizes = array<i32: 0, 1, 0, 1>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1, 1>, staticUpperBound = array<i64: -9223372036854775808, 4>}> ({
  ^bb0(%arg5: index, %arg6: index, %arg7: tensor<8xf32>):
    "scf.forall.in_parallel"() ({
    ^bb0:
    }) : () -> ()
  }) : (index, tensor<8xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @f(%in0: index, %in1: tensor<8xf32>) {
  // expected-error @+1 {{expects arguments for the induction variable to be of index type}}
  %3 = "scf.forall"(%in0, %in1) <{operandSegmentSizes = array<i32: 0, 1, 0, 1>, staticLowerBound = array<i64: 0, 0>, staticStep = array<i64: 1, 1>, staticUpperBound = array<i64: -9223372036854775808, 4>}> ({
  ^bb0(%arg5: i8, %arg6: index, %arg7: tensor<8xf32>):
    "scf.forall.in_parallel"() ({
    ^bb0:
    }) : () -> ()
  }) : (index, tensor<8xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @f(%arg0: index) {
  // expected-error @+1 {{expects as many lower and upper bounds as steps}}
  scf.parallel (%arg1, %arg2) = (%arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
    scf.reduce
  }
  return
}

// -----

func.func @f(%in0: index) {
  // expected-error @+1 {{expects the same number of induction variables: 0 as bound and step values: 2}}
  "scf.parallel"(%in0, %in0, %in0, %in0, %in0, %in0) <{operandSegmentSizes = array<i32: 2, 2, 2, 0>}> ({
    "scf.reduce"() : () -> ()
  }) : (index, index, index, index, index, index) -> ()
  return
}

// -----

func.func @f(%arg0: index, %arg1: f32) {
  %0 = scf.parallel (%arg2) = (%arg0) to (%arg0) step (%arg0) init (%arg1) -> f32 {
    scf.reduce(%arg1 : f32) {
    ^bb0(%arg3: i4, %arg4: f32):
      // expected-error @+1 {{must have type 'i4' (the type of the reduction inputs)}}
      scf.reduce.return %arg4 : f32
    }
  }
  return
}

// -----

func.func @f(%in0: f32, %in1: i1, %in2: i8) {
      // expected-error @+1 {{expects the 'before' region to terminate with 'scf.condition'}}
      %1 = "scf.while"(%in0) ({
      ^bb0(%arg15: f32):
        "scf.condition"(%in1, %in2) : (i1, i8) -> ()
  %extra = arith.constant 0 : i32
      }, {
      ^bb0(%arg14: i8):
        "scf.yield"(%in0) : (f32) -> ()
      }) {tag} : (f32) -> i8
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{at least one block}}
  scf.execute_region {
  }
  return
}

// -----

func.func @f(%i: index, %x: f32) {
  // expected-error @+1 {{loop-carried values and defined values}}
  %0 = "scf.for"(%i, %i, %i) ({
  ^bb0(%k: index):
    scf.yield %x : f32
  }) : (index, index, index) -> f32
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{Device Mapping array attribute}}
  scf.forall (%k) in (4) {
  } {mapping = [1]}
  return
}

// -----

func.func @f() {
  scf.forall (%k) in (4) {
    // expected-error @+1 {{only ParallelCombiningOpInterface ops}}
    scf.forall.in_parallel {
      %0 = arith.addi %k, %k : index
    }
  }
  return
}

// -----

func.func @f(%list: tensor<8xf32>) {
  %0 = scf.forall (%k) in (4) shared_outs(%out = %list) -> tensor<8xf32> {
    scf.forall.in_parallel {
      // expected-error @+1 {{may only insert into an output block argument}}
      tensor.parallel_insert_slice %list into %list[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
    }
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{at least one tuple element}}
  scf.parallel () = () to () step () {
  }
  return
}

// -----

func.func @f(%i: index) {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{constant step operand must be positive}}
  scf.parallel (%k) = (%i) to (%i) step (%zero) {
  }
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @+1 {{terminate with 'scf.reduce'}}
  scf.parallel (%k) = (%i) to (%i) step (%i) {
    scf.yield
  }
  return
}

// -----

func.func @f(%i: index, %x: f32) {
  %0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 {
    // expected-error @+1 {{two block arguments with type 'f32'}}
    scf.reduce(%x : f32) {
    ^bb0(%a: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----

func.func @f(%i: index, %x: f32) {
  %0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 {
    // expected-error @+1 {{terminated with an 'scf.reduce.return'}}
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      ub.unreachable
    }
  }
  return
}
