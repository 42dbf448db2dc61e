// What invocations compute together, with no target. Every device has subgroups of at least four lanes.

gpu.module @device {
  gpu.func @all_reduce(%x: memref<30xi32>, %y: memref<30xi32>) kernel
      attributes {known_block_size = array<i32: 5, 3, 1>} {
    %column = gpu.thread_id x
    %row = gpu.thread_id y
    %block = gpu.block_id x
    %i = affine.linearize_index [%block, %row, %column] by (3, 5) : index
    %value = memref.load %x[%i] : memref<30xi32>
    %greatest = gpu.all_reduce maxsi %value uniform {} : (i32) -> i32
    %sum = gpu.all_reduce %value {
    ^bb0(%lhs: i32, %rhs: i32):
      %both = arith.addi %lhs, %rhs : i32
      gpu.yield %both : i32
    } : (i32) -> i32
    %result = arith.muli %sum, %greatest : i32
    memref.store %result, %y[%i] : memref<30xi32>
    gpu.return
  }

  gpu.func @subgroups(%x: memref<4xi32>, %y: memref<4x2xi32>) kernel
      attributes {known_block_size = array<i32: 4, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %one = arith.constant 1 : i32
    %four = arith.constant 4 : i32
    %lane = gpu.lane_id
    %value = memref.load %x[%lane] : memref<4xi32>
    %sum = gpu.subgroup_reduce add %value uniform : (i32) -> i32
    %next, %is_valid = gpu.shuffle down %value, %one, %four : i32
    %chosen = arith.select %is_valid, %next, %four : i32
    memref.store %sum, %y[%lane, %c0] : memref<4x2xi32>
    memref.store %chosen, %y[%lane, %c1] : memref<4x2xi32>
    gpu.return
  }
}
