// Kernels that cannot be compiled.

// expected-error @below {{found no kernel}}
module {}

// -----

gpu.module @m {
  // expected-error @below {{has no workgroup size}}
  gpu.func @k() kernel {
    gpu.return
  }
}

// -----

gpu.module @m {
  // expected-error @below {{has two workgroup sizes, [2, 1, 1] and [1, 1, 1]}}
  gpu.func @k() kernel attributes {known_block_size = array<i32: 1, 1, 1>, spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2]>} {
    gpu.return
  }
}

// -----

gpu.module @m [#spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses], []>, #spirv.resource_limits<>>] {
  // expected-error @below {{needs a target for Vulkan}}
  gpu.func @k() kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    gpu.return
  }
}

// -----

gpu.module @m {
  // expected-note @below {{the other kernel is here}}
  gpu.func @k() kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    gpu.return
  }
}
gpu.module @n {
  // expected-error @below {{has the name of another kernel}}
  gpu.func @k() kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    gpu.return
  }
}

// -----

// expected-error @below {{cannot have results}}
func.func @k(%x: f32) -> f32 attributes {gpu.kernel} {
  return %x : f32
}

// -----

gpu.module @m {
  // expected-error @below {{cannot take 'tensor<4xf32>' as argument #0}}
  gpu.func @k(%x: tensor<4xf32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    gpu.return
  }
}

// -----

gpu.module @m {
  // expected-error @below {{the host can only bind the default}}
  gpu.func @k(%x: memref<4xf32, 3>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    gpu.return
  }
}

// -----

gpu.module @m [#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>] {
  // expected-error @below {{SPV_KHR_storage_buffer_storage_class}}
  gpu.func @k(%x: memref<4xf32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    gpu.return
  }
}

// -----

gpu.module @m [#spirv.target_env<#spirv.vce<v1.0, [Shader, Float16], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>] {
  // expected-error @below {{uses 'f16', which requires at least one capability in [StorageBuffer16BitAccess]}}
  gpu.func @k(%x: memref<4xf16>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    gpu.return
  }
}

// -----

gpu.module @m [#spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>] {
  gpu.func @k(%x: f32, %y: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{'arith.extf' op uses 'f64', which requires at least one capability in [Float64]}}
    %d = arith.extf %x : f32 to f64
    %square = arith.mulf %d, %d : f64
    %r = arith.truncf %square : f64 to f32
    memref.store %r, %y[] : memref<f32>
    gpu.return
  }
}

// -----

// Computing in 32 bits would round differently.
gpu.module @m [#spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>] {
  gpu.func @k(%x: f32, %y: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{[Float16]}}
    %h = arith.truncf %x : f32 to f16
    %r = arith.extf %h : f16 to f32
    memref.store %r, %y[] : memref<f32>
    gpu.return
  }
}

// -----

gpu.module @m [#spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>] {
  gpu.func @k(%y: memref<index>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{'gpu.lane_id' op requires at least one capability in [GroupNonUniform}}
    %i = gpu.lane_id
    memref.store %i, %y[] : memref<index>
    gpu.return
  }
}

// -----

gpu.module @m [#spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>] {
  gpu.func @k(%x: f32, %y: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{'gpu.subgroup_reduce': 'spirv.GroupNonUniformFAdd' requires min version v1.3}}
    %r = gpu.subgroup_reduce add %x : (f32) -> f32
    memref.store %r, %y[] : memref<f32>
    gpu.return
  }
}

// -----

gpu.module @m [#spirv.target_env<#spirv.vce<v1.0, [Shader, Int64], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>] {
  gpu.func @k(%x: i64, %y: memref<i64>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{Int64Atomics}}
    memref.atomic_rmw addi %x, %y[] : (i64, memref<i64>) -> i64
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @k(%x: i8, %y: memref<i8>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{needs elements of 32 or 64 bits}}
    memref.atomic_rmw addi %x, %y[] : (i8, memref<i8>) -> i8
    gpu.return
  }
}

// -----

gpu.module @m {
  func.func @f(%x: f64) -> f64 {
    // expected-error @below {{'math.exp': 'spirv.GL.Exp' does not take the types 'f64'}}
    %r = math.exp %x : f64
    return %r : f64
  }
  gpu.func @k(%x: f64, %y: memref<f64>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %r = func.call @f(%x) : (f64) -> f64
    memref.store %r, %y[] : memref<f64>
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @k() kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{'gpu.printf': there is no lowering}}
    gpu.printf "hello"
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @k(%c: i1) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{a shader has no way to stop with an error}}
    cf.assert %c, "must hold"
    gpu.return
  }
}

// -----

gpu.module @m {
  func.func @f() {
    // expected-error @below {{is recursive}}
    call @f() : () -> ()
    return
  }
  gpu.func @k() kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    func.call @f() : () -> ()
    gpu.return
  }
}

// -----

gpu.module @m {
  func.func private @f()
  gpu.func @k() kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{must name a function with a body}}
    func.call @f() : () -> ()
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @k(%n: index, %y: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{needs a size that is a constant or a minimum with one}}
    %b = memref.alloca(%n) : memref<?xf32>
    %r = memref.load %b[%n] : memref<?xf32>
    memref.store %r, %y[] : memref<f32>
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @k(%m: index, %n: index, %y: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-note @below {{the loop is here}}
    scf.for %i = %m to %n step %n iter_args(%old = %y) -> memref<f32> {
      // expected-error @below {{makes a buffer that the next iteration gets}}
      %new = memref.alloc() : memref<f32>
      memref.copy %old, %new : memref<f32> to memref<f32>
      scf.yield %new : memref<f32>
    }
    gpu.return
  }
}

// -----

gpu.module @m {
  memref.global @g : memref<f32> = dense<0.0>
  gpu.func @k(%r: f32) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{make it `constant`, or pass it as an argument}}
    %y = memref.get_global @g : memref<f32>
    memref.store %r, %y[] : memref<f32>
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @k(%r: f32, %n: index, %x: memref<8xi8>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{logical addressing}}
    %y = memref.view %x[%n][] : memref<8xi8> to memref<f32>
    memref.store %r, %y[] : memref<f32>
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @k(%x: f32, %y: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{has a scalable vector}}
    %v = vector.broadcast %x : f32 to vector<[4]xf32>
    %r = vector.reduction <add>, %v : vector<[4]xf32> into f32
    memref.store %r, %y[] : memref<f32>
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @k(%x: f32, %y: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{has a vector of more than 65536 elements}}
    %v = vector.broadcast %x : f32 to vector<100000xf32>
    %r = vector.reduction <add>, %v : vector<100000xf32> into f32
    memref.store %r, %y[] : memref<f32>
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @k(%x: f64, %y: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{has a rounding mode}}
    %r = arith.truncf %x upward : f64 to f32
    memref.store %r, %y[] : memref<f32>
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @k(%y: memref<index>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{does not fit the 32 bits of an index}}
    %large = arith.constant 2147483648 : index
    memref.store %large, %y[] : memref<index>
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @k(%x: memref<f32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{keeps memrefs in memory}}
    %slot = memref.alloca() : memref<memref<f32>>
    memref.store %x, %slot[] : memref<memref<f32>>
    %kept = memref.load %slot[] : memref<memref<f32>>
    memref.copy %x, %kept : memref<f32> to memref<f32>
    gpu.return
  }
}

// -----

gpu.module @m {
  gpu.func @k(%x: i32, %y: memref<i32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    // expected-error @below {{'i0' has no counterpart in SPIR-V}}
    %none = arith.trunci %x : i32 to i0
    %row = vector.broadcast %none : i0 to vector<2xi0>
    %bits = vector.bitcast %row : vector<2xi0> to vector<3xi0>
    %first = vector.extract %bits[0] : i0 from vector<3xi0>
    %word = arith.extui %first : i0 to i32
    memref.store %word, %y[] : memref<i32>
    gpu.return
  }
}

// -----

gpu.module @m [#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>] {
  // expected-error @below {{has 65 invocations along z, but the target's 'max_compute_workgroup_size' is 64}}
  gpu.func @k() kernel attributes {known_block_size = array<i32: 1, 1, 65>} {
    gpu.return
  }
}

// -----

gpu.module @m [#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<max_compute_workgroup_invocations = 200>>] {
  // expected-error @below {{has 256 invocations in a workgroup, but the target's 'max_compute_workgroup_invocations' is 200}}
  gpu.func @k() kernel attributes {known_block_size = array<i32: 16, 16, 1>} {
    gpu.return
  }
}

// -----

gpu.module @m [#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<max_compute_shared_memory_size = 100>>] {
  // expected-error @below {{has 104 bytes of workgroup memory}}
  gpu.func @k(%i: index, %out: memref<13xindex>) workgroup(%a: memref<13xindex, 3>, %b: memref<13xindex, 3>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    memref.store %i, %a[%i] : memref<13xindex, 3>
    memref.copy %a, %b : memref<13xindex, 3> to memref<13xindex, 3>
    memref.copy %b, %out : memref<13xindex, 3> to memref<13xindex>
    gpu.return
  }
}
