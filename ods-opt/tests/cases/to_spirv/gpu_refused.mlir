// RUN: --split-input-file --convert-gpu-to-spirv --verify-diagnostics

gpu.module @device {
  // expected-error @below {{without the attribute 'spirv.entry_point_abi'}}
  gpu.func @k() kernel {
    gpu.return
  }
}

// -----

gpu.module @device {
  // expected-error @below {{either all arguments of a kernel or none}}
  gpu.func @k(%x: f32, %y: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), Uniform>}) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
    gpu.return
  }
}

// -----

gpu.module @device {
  gpu.func @k(%x: f32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
    // expected-error @below {{'arith.extf': the type 'f64' requires at least one capability in [Float64]}}
    %0 = arith.extf %x : f32 to f64
    gpu.return
  }
}
