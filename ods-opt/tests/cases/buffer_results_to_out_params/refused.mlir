// RUN: --buffer-results-to-out-params --verify-diagnostics

// expected-note @+1 {{'hoist-dynamic-allocs' allows}}
func.func private @same(%m: memref<?xf32>) -> memref<?xf32> {
  return %m : memref<?xf32>
}

func.func @caller(%m: memref<?xf32>) {
  // expected-error @+1 {{cannot create out param for dynamically shaped result #0}}
  %r = call @same(%m) : (memref<?xf32>) -> memref<?xf32>
  return
}
