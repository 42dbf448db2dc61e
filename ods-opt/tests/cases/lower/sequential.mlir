// RUN: --scf-forall-to-for --scf-parallel-for-to-nested-fors --cse
// DIFFERS: MLIR leaves a parallel loop that reduces.

func.func @f(%n: index, %m: memref<?x4xindex>) -> index {
  scf.forall (%i, %j) in (%n, 4) {
    memref.store %i, %m[%i, %j] : memref<?x4xindex>
  }
  %sum = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%total: index, %term: index):
      %next = arith.addi %total, %term : index
      scf.reduce.return %next : index
    }
  }
  return %sum : index
}
