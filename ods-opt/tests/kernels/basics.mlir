// The usual kinds of kernel, for the least target, beside host code.

module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader],
      [SPV_KHR_storage_buffer_storage_class, SPV_KHR_no_integer_wrap_decoration]>, #spirv.resource_limits<>>
} {
  gpu.module @device {
    gpu.func @sigmoid(%scale: f32, %x: memref<32xf32>, %y: memref<32xf32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [16, 1, 1]>} {
      %i = gpu.global_id x
      %one = arith.constant 1.0 : f32
      %value = memref.load %x[%i] : memref<32xf32>
      %negated = arith.negf %value : f32
      %power = math.exp %negated : f32
      %divisor = arith.addf %one, %power : f32
      %result = arith.divf %scale, %divisor : f32
      memref.store %result, %y[%i] : memref<32xf32>
      gpu.return
    }

    gpu.func @matrix_product(%a: memref<4x5xf32>, %b: memref<5x6xf32>, %c: memref<4x6xf32>) kernel
        attributes {known_block_size = array<i32: 3, 2, 1>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c5 = arith.constant 5 : index
      %zero = arith.constant 0.0 : f32
      %block = gpu.block_id x
      %width = gpu.block_dim x
      %thread = gpu.thread_id x
      %first = arith.muli %block, %width : index
      %column = arith.addi %first, %thread : index
      %row = gpu.global_id y
      %sum = scf.for %k = %c0 to %c5 step %c1 iter_args(%partial = %zero) -> f32 {
        %lhs = memref.load %a[%row, %k] : memref<4x5xf32>
        %rhs = memref.load %b[%k, %column] : memref<5x6xf32>
        %next = math.fma %lhs, %rhs, %partial : f32
        scf.yield %next : f32
      }
      memref.store %sum, %c[%row, %column] : memref<4x6xf32>
      gpu.return
    }

    gpu.func @block_sums(%x: memref<128xf32>, %sums: memref<4xf32>)
        workgroup(%shared: memref<32xf32, #gpu.address_space<workgroup>>) kernel
        attributes {known_block_size = array<i32: 32, 1, 1>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c16 = arith.constant 16 : index
      %i = gpu.global_id x
      %own = gpu.thread_id x
      %value = memref.load %x[%i] : memref<128xf32>
      memref.store %value, %shared[%own] : memref<32xf32, #gpu.address_space<workgroup>>
      gpu.barrier
      scf.while (%half = %c16) : (index) -> index {
        %goes_on = arith.cmpi ugt, %half, %c0 : index
        scf.condition(%goes_on) %half : index
      } do {
      ^bb0(%half: index):
        %is_low = arith.cmpi ult, %own, %half : index
        scf.if %is_low {
          %other = arith.addi %own, %half : index
          %lhs = memref.load %shared[%own] : memref<32xf32, #gpu.address_space<workgroup>>
          %rhs = memref.load %shared[%other] : memref<32xf32, #gpu.address_space<workgroup>>
          %sum = arith.addf %lhs, %rhs : f32
          memref.store %sum, %shared[%own] : memref<32xf32, #gpu.address_space<workgroup>>
        }
        gpu.barrier
        %next = arith.shrui %half, %c1 : index
        scf.yield %next : index
      }
      %is_first = arith.cmpi eq, %own, %c0 : index
      scf.if %is_first {
        %block = gpu.block_id x
        %total = memref.load %shared[%c0] : memref<32xf32, #gpu.address_space<workgroup>>
        memref.store %total, %sums[%block] : memref<4xf32>
      }
      gpu.return
    }

    gpu.func @reverse(%x: memref<?xf32>, %y: memref<?xf32>) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
      %c0 = arith.constant 0 : index
      %i = gpu.global_id x
      %length = memref.dim %x, %c0 : memref<?xf32>
      %is_inside = arith.cmpi ult, %i, %length : index
      scf.if %is_inside {
        %mirrored = affine.apply affine_map<()[i, n] -> (n - 1 - i)>()[%i, %length]
        %value = memref.load %x[%i] : memref<?xf32>
        memref.store %value, %y[%mirrored] : memref<?xf32>
      }
      gpu.return
    }

    gpu.func @packed_bytes(%offset: i8, %x: memref<30xi8>, %y: memref<30xi8>) kernel
        attributes {known_block_size = array<i32: 10, 1, 1>} {
      %i = gpu.global_id x
      %three = arith.constant 3 : i8
      %value = memref.load %x[%i] : memref<30xi8>
      %sum = arith.addi %value, %offset : i8
      %third = arith.divsi %sum, %three : i8
      memref.store %third, %y[%i] : memref<30xi8>
      gpu.return
    }

    gpu.func @vector_loads(%x: memref<33xf32>, %y: memref<32xf32>) kernel
        attributes {known_block_size = array<i32: 8, 1, 1>} {
      %c1 = arith.constant 1 : index
      %c4 = arith.constant 4 : index
      %i = gpu.global_id x
      %first = arith.muli %i, %c4 : index
      %second = arith.addi %first, %c1 : index
      %lhs = vector.load %x[%first] : memref<33xf32>, vector<4xf32>
      %rhs = vector.load %x[%second] : memref<33xf32>, vector<4xf32>
      %product = arith.mulf %lhs, %rhs : vector<4xf32>
      vector.store %product, %y[%first] : memref<32xf32>, vector<4xf32>
      gpu.return
    }
  }

  func.func private @report(memref<32xf32>)

  func.func @main(%scale: f32, %x: memref<32xf32>) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c16 = arith.constant 16 : index
    %y = gpu.alloc () : memref<32xf32>
    gpu.launch_func @device::@sigmoid blocks in (%c2, %c1, %c1) threads in (%c16, %c1, %c1)
        args(%scale : f32, %x : memref<32xf32>, %y : memref<32xf32>)
    call @report(%y) : (memref<32xf32>) -> ()
    gpu.dealloc %y : memref<32xf32>
    return
  }
}
