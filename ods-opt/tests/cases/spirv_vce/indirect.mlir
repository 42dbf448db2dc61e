// RUN: --spirv-update-vce
// DIFFERS: MLIR overlooks what each of these modules needs.

module attributes {
  spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader, GroupNonUniform, Int64Atomics], []>, #spirv.resource_limits<>>
} {
  spirv.module @decoration Logical GLSL450 {
    spirv.func @f(%x: i32) "None" {
      %0 = spirv.IAdd %x, %x {no_signed_wrap} : i32
      spirv.Return
    }
  }
  spirv.module @built_in Logical GLSL450 {
    spirv.GlobalVariable @id built_in("SubgroupId") : !spirv.ptr<i32, Input>
  }
  spirv.module @interface Logical GLSL450 {
    spirv.GlobalVariable @shared : !spirv.ptr<i32, Workgroup>
    spirv.func @k() "None" {
      spirv.Return
    }
    spirv.EntryPoint "GLCompute" @k, @shared
  }
  spirv.module @atomic Logical GLSL450 {
    spirv.func @f(%x: !spirv.ptr<i64, Workgroup>) "None" {
      %0 = spirv.AtomicIIncrement <Workgroup> <None> %x : !spirv.ptr<i64, Workgroup>
      spirv.Return
    }
  }
}
