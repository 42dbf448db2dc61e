// RUN: --split-input-file --convert-gpu-to-spirv

module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.3,
      [Shader, Groups, GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformShuffle,
       GroupNonUniformShuffleRelative], []>, #spirv.resource_limits<>>
} {
  gpu.module @device {
    gpu.func @places(%x: memref<?xindex>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 4, 1]>} {
      %0 = gpu.global_id x
      %1 = gpu.global_id y
      %2 = gpu.thread_id y upper_bound 4
      %3 = gpu.block_id z
      %4 = gpu.block_dim y
      %5 = gpu.grid_dim x
      %6 = gpu.lane_id
      %7 = gpu.subgroup_id : index
      %8 = gpu.num_subgroups : index
      %9 = gpu.subgroup_size : index
      gpu.barrier
      gpu.return
    }
    gpu.func @together(%f: f32, %i: i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
      %one = arith.constant 1 : i32
      %width = arith.constant 32 : i32
      %size = gpu.block_dim x
      %0 = gpu.subgroup_reduce add %f : (f32) -> f32
      %1 = gpu.subgroup_reduce maxsi %i uniform : (i32) -> i32
      %2 = gpu.subgroup_reduce mul %i cluster(size = 4) : (i32) -> i32
      %3 = gpu.all_reduce minui %i {} : (i32) -> i32
      %4:2 = gpu.shuffle xor %f, %one, %width : f32
      %5:2 = gpu.shuffle idx %f, %one, %width : f32
      %6:2 = gpu.shuffle up %f, %one, %width : f32
      %7:2 = gpu.shuffle down %f, %one, %width : f32
      gpu.return
    }
  }
}

// -----

gpu.module @own_target [#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>] {
  gpu.func @bound(%x: memref<4xf32> {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 2)>},
                  %n: i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 3), Uniform>}) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
    %shared = memref.alloc() : memref<4xf32, 3>
    gpu.return
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses], []>, #spirv.resource_limits<>>} {
  gpu.module @opencl {
    gpu.func @ids(%x: memref<4xf32>, %value: f32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
      %i = gpu.global_id x
      gpu.return
    }
  }
}
