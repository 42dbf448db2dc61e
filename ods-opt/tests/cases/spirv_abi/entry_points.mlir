// RUN: --split-input-file --spirv-lower-abi-attrs

!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=4> [0])>, StorageBuffer>

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.module Logical GLSL450 {
    spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
    spirv.GlobalVariable @unused built_in("WorkgroupId") : !spirv.ptr<vector<3xi32>, Input>
    spirv.func @k(%x: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), Uniform>},
                  %y: !buffer {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 4)>}) "None"
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 2, 1], subgroup_size = 32>} {
      %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
      %zero = spirv.Constant 0 : i32
      %first = spirv.AccessChain %y[%zero, %zero] : !buffer, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
      spirv.Store "StorageBuffer" %first, %x : f32
      spirv.Return
    }
  }
}

// -----

// From SPIR-V 1.4 on, an entry point lists its buffers too.
module attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader, SignedZeroInfNanPreserve], []>, #spirv.resource_limits<>>
} {
  spirv.module Logical GLSL450 {
    spirv.func @k(%x: i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), StorageBuffer>}) "None"
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1], target_width = 32>} {
      spirv.Return
    }
  }
}

// -----

module attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.1, [Kernel, Addresses, SubgroupDispatch], []>, #spirv.resource_limits<>>
} {
  spirv.module Physical64 OpenCL {
    spirv.func @k(%x: !spirv.ptr<f32, CrossWorkgroup>) "None"
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1], subgroup_size = 16>} {
      spirv.Return
    }
  }
}
