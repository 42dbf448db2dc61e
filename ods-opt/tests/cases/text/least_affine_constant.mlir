// DIFFERS: MLIR prints the least constant, but cannot read it.

#map = affine_map<(d0, d1) -> (d0 * -9223372036854775808, d0 + -9223372036854775808, d0 + d1 * -9223372036854775808)>
func.func private @f() attributes {least = #map}
