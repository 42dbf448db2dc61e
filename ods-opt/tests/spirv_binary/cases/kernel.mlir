// An OpenCL kernel, with an imported function after its caller. OpenCL's integers have no sign.

spirv.module Physical64 OpenCL requires #spirv.vce<v1.4, [Kernel, Addresses], []> {
  spirv.func @run(%to: !spirv.ptr<f32, CrossWorkgroup> {spirv.decoration = #spirv.decoration<Restrict>}, %from: !spirv.ptr<f32, CrossWorkgroup>, %n: si32) "None" {
    spirv.CopyMemory "CrossWorkgroup" %to, "CrossWorkgroup" %from ["Aligned", 16], ["Volatile"] : f32
    %any = spirv.PtrCastToGeneric %to : !spirv.ptr<f32, CrossWorkgroup> to !spirv.ptr<f32, Generic>
    %again = spirv.GenericCastToPtrExplicit %any : !spirv.ptr<f32, Generic> to !spirv.ptr<f32, CrossWorkgroup>
    %item = spirv.FunctionCall @sample(%n) : (si32) -> f32
    %sum = spirv.FAdd %item, %item {fp_fast_math_mode = #spirv.fastmath_mode<NotNaN|NSZ>} : f32
    %power = spirv.CL.exp %sum : f32
    %half = spirv.FConvert %power {fp_rounding_mode = #spirv.fp_rounding_mode<RTZ>} : f32 to f16
    spirv.Branch ^count(%n : si32)
  ^count(%left: si32):
    %one = spirv.Constant 1 : si32
    %less = spirv.ISub %left, %one : si32
    %done = spirv.IEqual %less, %one : si32
    spirv.BranchConditional %done, ^end, ^count(%less : si32)
  ^end:
    spirv.Return
  }
  spirv.func @sample(si32) -> f32 "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "größe", linkage_type = <Import>>}
  spirv.EntryPoint "Kernel" @run
  spirv.ExecutionMode @run "LocalSizeId", 4, 2, 1
}
