// RUN: --convert-vector-to-spirv --convert-func-to-spirv
// DIFFERS: MLIR leaves invalid IR behind, or types that the target lacks.

!buffer = memref<4xf32, #spirv.storage_class<StorageBuffer>>
func.func @returns_follow_their_function(%m: !buffer) -> !buffer {
  %0 = call @returns_follow_their_function(%m) : (!buffer) -> !buffer
  return %0 : !buffer
}
func.func @masked(%v: vector<3xf32>, %mask: vector<3xi1>) -> f32 {
  %0 = vector.mask %mask { vector.reduction <add>, %v : vector<3xf32> into f32 } : vector<3xi1> -> f32
  return %0 : f32
}
func.func private @needs_long_vectors(vector<8xf32>)
func.func @branches_that_stay(%flag: i32, %i: index) -> index {
  cf.switch %flag : i32, [
    default: ^next(%i : index)
  ]
^next(%j: index):
  return %j : index
}
