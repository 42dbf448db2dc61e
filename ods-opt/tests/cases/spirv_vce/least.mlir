// RUN: --spirv-update-vce

module attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.5,
      [Shader, Float64, Int8, Int64, GroupNonUniformBallot, StorageBuffer16BitAccess, SubgroupBallotKHR],
      [SPV_KHR_shader_ballot]>, #spirv.resource_limits<>>
} {
  spirv.module @nothing Logical GLSL450 {
  }
  spirv.module @types Logical GLSL450 {
    spirv.GlobalVariable @halves : !spirv.ptr<!spirv.struct<(f16 [0])>, StorageBuffer>
    spirv.func @f(%x: f64, %y: i8) "None" {
      %0 = spirv.IAdd %y, %y : i8
      %1 = spirv.FAdd %x, %x : f64
      spirv.Return
    }
  }
  spirv.module @version Logical GLSL450 {
    spirv.func @f(%x: i1) "None" {
      %0 = spirv.GroupNonUniformBallot <Subgroup> %x : vector<4xi32>
      spirv.Return
    }
  }
  spirv.module @extension Logical GLSL450 {
    spirv.func @f(%x: i1) "None" {
      %0 = spirv.KHR.SubgroupBallot %x : vector<4xi32>
      spirv.Return
    }
  }
}
