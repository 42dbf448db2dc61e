// Views, allocations, globals and atomic updates, with no target.

!any_matrix = memref<?x?xi32, strided<[?, ?], offset: ?>>

gpu.module @device {
  memref.global "private" constant @primes : memref<2x2xi8> = dense<[[2, -3], [5, 7]]>
  memref.global "private" constant @halves : memref<4xf32> = dense<0.5>
  memref.global "private" @counts : memref<4xi32, #gpu.address_space<workgroup>> = uninitialized

  func.func private @transpose(%from: !any_matrix, %to: !any_matrix) {
    %turned = memref.transpose %from (i, j) -> (j, i) : !any_matrix to !any_matrix
    memref.copy %turned, %to : !any_matrix to !any_matrix
    return
  }

  gpu.func @passed_shapes(%from: !any_matrix, %to: memref<?x?xi32>) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %any = memref.cast %to : memref<?x?xi32> to !any_matrix
    func.call @transpose(%from, %any) : (!any_matrix, !any_matrix) -> ()
    gpu.return
  }

  // Takes every second element of one row of each pair of rows.
  gpu.func @views(%x: memref<?x6xi32>, %y: memref<12xi32>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %i = gpu.global_id x
    %rows = memref.dim %x, %c0 : memref<?x6xi32>
    %count = arith.divui %rows, %c2 : index
    %pairs = memref.expand_shape %x [[0, 1], [2]] output_shape [%count, 2, 6] : memref<?x6xi32> into memref<?x2x6xi32>
    %long = memref.collapse_shape %pairs [[0], [1, 2]] : memref<?x2x6xi32> into memref<?x12xi32>
    %last = affine.apply affine_map<()[n, i] -> (n - 1 - i)>()[%count, %i]
    %part = memref.subview %long[%last, 7] [1, 3] [1, 2] : memref<?x12xi32> to memref<3xi32, strided<[2], offset: ?>>
    %scratch = memref.alloca() : memref<3xi32>
    memref.copy %part, %scratch : memref<3xi32, strided<[2], offset: ?>> to memref<3xi32>
    %column = memref.reinterpret_cast %y to offset: [%i], sizes: [3], strides: [4]
        : memref<12xi32> to memref<3xi32, strided<[4], offset: ?>>
    memref.copy %scratch, %column : memref<3xi32> to memref<3xi32, strided<[4], offset: ?>>
    gpu.return
  }

  // The two buffers change places in each round.
  gpu.func @swapped_buffers(%rounds: index, %x: memref<4xi32>) private(%spare: memref<4xi32, 5>) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %other = memref.memory_space_cast %spare : memref<4xi32, 5> to memref<4xi32>
    %last:2 = scf.for %round = %c0 to %rounds step %c1 iter_args(%from = %x, %to = %other)
        -> (memref<4xi32>, memref<4xi32>) {
      scf.for %i = %c0 to %c4 step %c1 {
        %next = affine.apply affine_map<()[i] -> ((i + 1) mod 4)>()[%i]
        %lhs = memref.load %from[%i] : memref<4xi32>
        %rhs = memref.load %from[%next] : memref<4xi32>
        %sum = arith.addi %lhs, %rhs : i32
        memref.store %sum, %to[%i] : memref<4xi32>
      }
      scf.yield %to, %from : memref<4xi32>, memref<4xi32>
    }
    memref.copy %last#0, %x : memref<4xi32> to memref<4xi32>
    gpu.return
  }

  // Turns round tiles of three elements, the last of which is shorter.
  gpu.func @bounded_allocation(%x: memref<8xi32>) kernel attributes {known_block_size = array<i32: 3, 1, 1>} {
    %c0 = arith.constant 0 : index
    %i = gpu.global_id x
    %first = affine.apply affine_map<()[i] -> (i * 3)>()[%i]
    %size = affine.min affine_map<()[first] -> (8 - first, 3)>()[%first]
    %tile = memref.subview %x[%first] [%size] [1] : memref<8xi32> to memref<?xi32, strided<[1], offset: ?>>
    %length = memref.dim %tile, %c0 : memref<?xi32, strided<[1], offset: ?>>
    %copy = memref.alloc(%length) : memref<?xi32>
    memref.copy %tile, %copy : memref<?xi32, strided<[1], offset: ?>> to memref<?xi32>
    %last = affine.apply affine_map<()[n] -> (n - 1)>()[%length]
    %turned = memref.subview %copy[%last] [%length] [-1] : memref<?xi32> to memref<?xi32, strided<[-1], offset: ?>>
    memref.copy %turned, %tile : memref<?xi32, strided<[-1], offset: ?>> to memref<?xi32, strided<[1], offset: ?>>
    memref.dealloc %copy : memref<?xi32>
    gpu.return
  }

  gpu.func @spread_vectors(%points: memref<?xvector<3xf32>>, %colours: memref<2xvector<3xi8>>) kernel
      attributes {known_block_size = array<i32: 2, 1, 1>} {
    %c0 = arith.constant 0 : index
    %i = gpu.global_id x
    %count = memref.dim %points, %c0 : memref<?xvector<3xf32>>
    %j = affine.apply affine_map<()[n, i] -> (n - 1 - i)>()[%count, %i]
    %point = memref.load %points[%j] : memref<?xvector<3xf32>>
    %colour = arith.fptosi %point : vector<3xf32> to vector<3xi8>
    memref.store %colour, %colours[%i] : memref<2xvector<3xi8>>
    gpu.return
  }

  gpu.func @tables(%y: memref<4xf32>) kernel attributes {known_block_size = array<i32: 2, 2, 1>} {
    %column = gpu.thread_id x
    %row = gpu.thread_id y
    %i = affine.linearize_index [%row, %column] by (2, 2) : index
    %primes = memref.get_global @primes : memref<2x2xi8>
    %halves = memref.get_global @halves : memref<4xf32>
    %prime = memref.load %primes[%column, %row] : memref<2x2xi8>
    %half = memref.load %halves[%i] : memref<4xf32>
    %number = arith.sitofp %prime : i8 to f32
    %result = arith.mulf %number, %half : f32
    memref.store %result, %y[%i] : memref<4xf32>
    gpu.return
  }

  gpu.func @atomics(%x: memref<64xi32>, %histogram: memref<4xi32>, %floats: memref<2xf32>, %product: memref<i32>) kernel
      attributes {known_block_size = array<i32: 32, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %i = gpu.global_id x
    %own = gpu.thread_id x
    %counts = memref.get_global @counts : memref<4xi32, #gpu.address_space<workgroup>>
    %has_bin = arith.cmpi ult, %own, %c4 : index
    scf.if %has_bin {
      memref.store %zero, %counts[%own] : memref<4xi32, #gpu.address_space<workgroup>>
    }
    gpu.barrier
    %value = memref.load %x[%i] : memref<64xi32>
    %index = arith.index_cast %value : i32 to index
    %bin = arith.remui %index, %c4 : index
    memref.atomic_rmw addi %one, %counts[%bin] : (i32, memref<4xi32, #gpu.address_space<workgroup>>) -> i32
    gpu.barrier
    scf.if %has_bin {
      %count = memref.load %counts[%own] : memref<4xi32, #gpu.address_space<workgroup>>
      memref.atomic_rmw addi %count, %histogram[%own] : (i32, memref<4xi32>) -> i32
    }
    %number = arith.sitofp %value : i32 to f32
    memref.atomic_rmw addf %number, %floats[%c0] : (f32, memref<2xf32>) -> f32
    memref.atomic_rmw maximumf %number, %floats[%c1] : (f32, memref<2xf32>) -> f32
    memref.generic_atomic_rmw %product[] : memref<i32> {
    ^bb0(%old: i32):
      %odd = arith.ori %value, %one : i32
      %new = arith.muli %old, %odd : i32
      memref.atomic_yield %new : i32
    }
    gpu.return
  }

  gpu.func @element_types(%flags: memref<8xi1>, %halves: memref<8xf16>, %longs: memref<8xi64>, %doubles: memref<8xf64>)
      kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
    %i = gpu.global_id x
    %flag = memref.load %flags[%i] : memref<8xi1>
    %half = memref.load %halves[%i] : memref<8xf16>
    %long = memref.load %longs[%i] : memref<8xi64>
    %square = arith.mulf %half, %half : f16
    %chosen = arith.select %flag, %square, %half : f16
    %wide = arith.muli %long, %long : i64
    %double = arith.sitofp %wide : i64 to f64
    %is_greater = arith.cmpf ogt, %square, %half : f16
    memref.store %is_greater, %flags[%i] : memref<8xi1>
    memref.store %chosen, %halves[%i] : memref<8xf16>
    memref.store %wide, %longs[%i] : memref<8xi64>
    memref.store %double, %doubles[%i] : memref<8xf64>
    gpu.return
  }
}
