// RUN: --allow-unregistered-dialect --mlir-print-op-generic

// In generic form, aliases are numbered through regions, then types, then attributes.
"x.outer"() <{p = affine_map<(d0) -> (d0 + 9)>}> ({
  "x.inner"() {m = affine_map<(d0) -> (d0 + 1)>} : () -> memref<4xi8, affine_map<(d0) -> (d0 + 2)>>
}) {b = affine_map<(d0) -> (d0 + 3)>, a = affine_map<(d0) -> (d0 + 4)>} : () -> ()

// In custom form, they are numbered as they are printed.
func.func @f(%a: memref<4xi8, affine_map<(d0) -> (d0 + 5)>>) attributes {a = affine_map<(d0) -> (d0 + 6)>} {
  "x.inner"() {m = affine_map<(d0) -> (d0 + 7)>} : () -> ()
  return
}
