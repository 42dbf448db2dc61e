// DIFFERS: MLIR prints types that hold vectors of 8 or 16 lanes, but cannot read them.

func.func private @f(!spirv.ptr<vector<8xf32>, CrossWorkgroup>, !spirv.array<2 x vector<16xi8>>)
