// DIFFERS: MLIR reads the bits that it prints as those of an f64, and gets zero.

func.func private @f() attributes {edge = #complex.number<:f32 0xFF800000, 0x7F800000> : complex<f32>}
