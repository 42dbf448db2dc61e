// RUN:
func.func @conditionals(%arg0: i1, %arg1: index, %arg2: f32) {
  scf.if %arg0 {
  }
  %0 = scf.if %arg0 -> (f32) {
    scf.yield %arg2 : f32
  } else {
    scf.yield %arg2 : f32
  } {tag}
  %1 = scf.index_switch %arg1 -> f32 
  case -1 {
    scf.yield %arg2 : f32
  }
  case 4 {
    scf.yield %arg2 : f32
  }
  default {
    scf.yield %arg2 : f32
  }
  %2 = scf.execute_region -> f32 no_inline {
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    scf.yield %arg2 : f32
  }
  return
}
func.func @loops(%arg0: i1, %arg1: index, %arg2: i8, %arg3: f32, %arg4: tensor<8xf32>) {
  scf.for %arg5 = %arg1 to %arg1 step %arg1 {
  }
  %0 = scf.for unsigned %arg5 = %arg2 to %arg2 step %arg2 iter_args(%arg6 = %arg3) -> (f32)  : i8 {
    scf.yield %arg6 : f32
  }
  %1 = scf.while (%arg5 = %arg3) : (f32) -> i8 {
    scf.condition(%arg0) %arg2 : i8
  } do {
  ^bb0(%arg5: i8):
    scf.yield %arg3 : f32
  } attributes {tag}
  scf.parallel (%arg5, %arg6) = (%arg1, %arg1) to (%arg1, %arg1) step (%arg1, %arg1) {
    scf.reduce 
  }
  %2 = scf.parallel (%arg5) = (%arg1) to (%arg1) step (%arg1) init (%arg3) -> f32 {
    scf.reduce(%arg3 : f32) {
    ^bb0(%arg6: f32, %arg7: f32):
      scf.reduce.return %arg7 : f32
    }
  }
  scf.forall (%arg5) = (1) to (%arg1) step (2) {
  }
  %3 = scf.forall (%arg5, %arg6) in (%arg1, 4) shared_outs(%arg7 = %arg4) -> (tensor<8xf32>) {
    scf.forall.in_parallel {
    }
  }
  return
}
