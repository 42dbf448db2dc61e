// Instructions that the `spirv` dialect lacks, with each way to encode an attribute.

include "td/Instruction.td"

def Extra_Dialect : Dialect { let name = "extra"; }

def Extra_ReadClockOp : SPIRV_Instruction<Extra_Dialect, "ReadClock", 5056, "Reads a clock"> {
  let arguments = (ins SPIRV_ScopeAttr:$scope);
  let results = (outs SPIRV_Integer:$time);
  let assemblyFormat = "$scope attr-dict `:` type($time)";
  let capabilities = [CapShaderClockKHR];
  let extensions = [SPV_KHR_shader_clock];
}

def Extra_StepOp : SPIRV_ExtendedInstruction<Extra_Dialect, "Step", "GLSL.std.450", 48, "0 below an edge, else 1",
                                             [SameOperandsAndResultType]>, SPIRV_Binary<SPIRV_Floats>;

def Extra_TraceOp : SPIRV_ExtendedInstruction<Extra_Dialect, "Trace", "NonSemantic.Extra", 7, "Tells a tool of values"> {
  let arguments = (ins StrAttr:$label, TypeAttr:$shown_as, UI32Attr:$level, SPIRV_StorageClassAttr:$storage,
                       Optional<SPIRV_Type>:$value, DenseI32ArrayAttr:$lanes);
  let assemblyFormat = "($value^ `:` type($value))? attr-dict";
}
