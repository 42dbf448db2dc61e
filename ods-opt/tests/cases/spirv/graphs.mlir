// Arm's graphs.
// DIFFERS: MLIR gives a graph a type that it cannot read back in generic form.

spirv.ARM.Graph @g(%arg0: !spirv.arm.tensor<4xi8>) -> (!spirv.arm.tensor<4xi8>, !spirv.arm.tensor<4xi8> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>}) attributes {entry_point = true} {
  %0 = spirv.ARM.GraphConstant {graph_constant_id = 5 : i32} : !spirv.arm.tensor<4xi8>
  spirv.ARM.GraphOutputs %arg0, %0 : !spirv.arm.tensor<4xi8>, !spirv.arm.tensor<4xi8>
}

spirv.GlobalVariable @in : !spirv.ptr<!spirv.arm.tensor<4xi8>, UniformConstant>
spirv.ARM.GraphEntryPoint @g, @in
