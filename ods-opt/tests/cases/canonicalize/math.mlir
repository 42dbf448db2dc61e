// RUN: --canonicalize=test-convergence=true

func.func @poison() -> f32 {
  %p = ub.poison : f32
  %0 = math.sqrt %p : f32
  return %0 : f32
}
