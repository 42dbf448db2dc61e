// The output of geometry, task and mesh shaders.

include "Instruction.td"

let capabilities = [CapGeometry], assemblyFormat = "attr-dict" in {
  def SPIRV_EmitVertexOp : SPIRV_Op<"EmitVertex", 218, "Adds the outputs, as a vertex, to the current primitive">;
  def SPIRV_EndPrimitiveOp : SPIRV_Op<"EndPrimitive", 219, "Ends the current primitive and starts the next">;
}

let capabilities = [CapMeshShadingEXT], extensions = [SPV_EXT_mesh_shader], minVersion = SPIRV_V1_4,
    assemblyFormat = "operands attr-dict `:` type(operands)" in {
  def SPIRV_EXTEmitMeshTasksOp
      : SPIRV_Op<"EXT.EmitMeshTasks", 5294, "Ends a task shader by launching mesh shaders", [Terminator]> {
    let arguments = (ins SPIRV_Unsigned32:$group_count_x, SPIRV_Unsigned32:$group_count_y,
                         SPIRV_Unsigned32:$group_count_z, Optional<SPIRV_AnyPtr>:$payload);
    let hasVerifier = 1;
  }

  def SPIRV_EXTSetMeshOutputsOp
      : SPIRV_Op<"EXT.SetMeshOutputs", 5295, "Says how many vertices and primitives a mesh has"> {
    let arguments = (ins SPIRV_Unsigned32:$vertex_count, SPIRV_Unsigned32:$primitive_count);
  }
}
