// DIFFERS: MLIR prints the step in custom form, but cannot read it.

#map = affine_map<() -> (0)>
#map1 = affine_map<() -> (3)>
func.func @backwards() {
  "affine.for"() <{lowerBoundMap = #map, operandSegmentSizes = array<i32: 0, 0, 0>, step = -1 : index, upperBoundMap = #map1}> ({
  ^bb0(%arg0: index):
    affine.yield
  }) : () -> ()
  return
}
