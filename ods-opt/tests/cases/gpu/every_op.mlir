// RUN:

module attributes {gpu.container_module} {
  gpu.module @device<#gpu.select_object<0 : i64>> [#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>] attributes {note} {
    gpu.func @fill(%arg0: memref<4xf32, #gpu.address_space<global>> {test.out}) workgroup(%arg1 : memref<4xf32, #gpu.address_space<workgroup>> {test.align = 16 : i64}, %arg2 : memref<4xf32, 3>) private(%arg3 : memref<1xi8, #gpu.address_space<private>>) kernel attributes {known_block_size = array<i32: 4, 1, 1>, known_grid_size = array<i32: 2, 1, 1>} {
      %thread_id_x = gpu.thread_id  x
      %global_id_y = gpu.global_id  y upper_bound 64
      %block_id_z = gpu.block_id  z {note}
      %block_dim_x = gpu.block_dim  x
      %grid_dim_y = gpu.grid_dim  y
      %cluster_id_x = gpu.cluster_id  x
      %cluster_dim_y = gpu.cluster_dim  y
      %cluster_block_id_z = gpu.cluster_block_id  z
      %cluster_dim_blocks_x = gpu.cluster_dim_blocks  x
      %0 = gpu.lane_id
      %1 = gpu.lane_id upper_bound 32
      %2 = gpu.subgroup_id : index
      %3 = gpu.subgroup_size upper_bound 64 : index
      %4 = gpu.num_subgroups : index
      gpu.barrier
      gpu.printf "done\0A"
      gpu.printf "%d %d\0A", %thread_id_x, %global_id_y : index, index
      gpu.return
    }
    gpu.func @together(%arg0: f32, %arg1: i32, %arg2: vector<4xf16>) -> (f32, i1) private(%arg3 : memref<4xf32, 5> {test.scratch}) {
      %0 = gpu.all_reduce  add %arg0 uniform {
      } : (f32) -> f32
      %1 = gpu.all_reduce  %arg1 {
      ^bb0(%arg4: i32, %arg5: i32):
        gpu.yield %arg4 : i32
      } : (i32) -> i32
      %2 = gpu.subgroup_reduce  maxnumf %arg2 : (vector<4xf16>) -> vector<4xf16>
      %3 = gpu.subgroup_reduce  xor %arg1 uniform cluster(size = 4) : (i32) -> i32
      %4 = gpu.subgroup_reduce  mul %arg1 cluster(size = 4, stride = 2) : (i32) -> i32
      %shuffleResult, %valid = gpu.shuffle  down %arg0, %arg1, %arg1 : f32
      gpu.return %shuffleResult, %valid : f32, i1
    }
    func.func @plain() attributes {gpu.kernel, gpu.known_block_size = array<i32: 1, 2, 3>} {
      return
    }
  }
  gpu.module @empty {
  }
  func.func @host(%arg0: index, %arg1: i32, %arg2: i64, %arg3: memref<*xf32>, %arg4: f32) {
    gpu.set_default_device %arg1
    %0 = gpu.wait async
    %memref, %asyncToken = gpu.alloc async [%0] host_shared (%arg0) : memref<?xf32>
    %memref_0 = gpu.alloc  () : memref<4xf32, #gpu.address_space<global>>
    gpu.memcpy  %memref_0, %memref : memref<4xf32, #gpu.address_space<global>>, memref<?xf32>
    %1 = gpu.memset async [%asyncToken] %memref, %arg4 : memref<?xf32>, f32
    %2 = gpu.launch_func async [%0, %1] @device::@fill clusters in (%arg2, %arg2, %arg2) blocks in (%arg2, %arg2, %arg2) threads in (%arg2, %arg2, %arg2) : i64 dynamic_shared_memory_size %arg1 args(%memref_0 : memref<4xf32, #gpu.address_space<global>>)
    gpu.launch_func <%arg0 : index> @device::@plain blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)   {note}
    gpu.wait [%2]
    gpu.wait 
    gpu.dealloc  %memref : memref<?xf32>
    gpu.host_register %arg3 : memref<*xf32>
    gpu.host_unregister %arg3 : memref<*xf32>
    return
  }
}

