// RUN: --split-input-file --verify-diagnostics

// expected-error @+1 {{length greater than 0}}
func.func private @f(!spirv.array<0 x f32>)

// -----

// expected-error @+1 {{single integer}}
func.func private @f(!spirv.array<2x2xf32>)

// -----

// expected-error @+1 {{greater than zero}}
func.func private @f(!spirv.rtarray<f32, stride=0>)

// -----

// expected-error @+1 {{only 1/8/16/32/64-bit}}
func.func private @f(!spirv.rtarray<i7>)

// -----

// expected-error @+1 {{cannot use}}
func.func private @f(!spirv.ptr<tensor<f32>, Input>)

// -----

// expected-error @+1 {{only 1-D}}
func.func private @f(!spirv.ptr<vector<2x2xf32>, Input>)

// -----

// expected-error @+1 {{less than or equal to 4}}
func.func private @f(!spirv.array<2 x vector<5xf32>>)

// -----

// expected-error @+1 {{2, 3, or 4 columns}}
func.func private @f(!spirv.matrix<5 x vector<2xf32>>)

// -----

// expected-error @+1 {{must be of Float type}}
func.func private @f(!spirv.matrix<2 x vector<2xi32>>)

// -----

// expected-error @+1 {{row and column count}}
func.func private @f(!spirv.coopmatrix<8xi8, Subgroup, MatrixA>)

// -----

// expected-error @+1 {{using image type}}
func.func private @f(!spirv.sampled_image<f32>)

// -----

// expected-error @+1 {{fully dynamic}}
func.func private @f(!spirv.arm.tensor<?x2xi8>)

// -----

// expected-error @+1 {{given for all members}}
func.func private @f(!spirv.struct<(f32 [0], f32)>)

// -----

// expected-error @+1 {{not nested in struct definition}}
func.func private @f(!spirv.struct<a>)

// -----

// expected-error @+1 {{already used}}
func.func private @f(!spirv.struct<a, (!spirv.ptr<!spirv.struct<a, (f32)>, Input>)>)

// -----

// expected-error @+1 {{found unsupported}}
func.func private @f(f32 {spirv.colour})

// -----

// expected-error @+1 {{non-scalar value}}
func.func private @f(vector<2xf32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), Uniform>})

// -----

// expected-error @+1 {{must be a spirv::TargetEnvAttr}}
module attributes {spirv.target_env = 1} {
}

// -----

// expected-error @+1 {{cannot attach SPIR-V attributes}}
func.func private @f() -> (f32 {spirv.decoration = #spirv.decoration<Flat>})
