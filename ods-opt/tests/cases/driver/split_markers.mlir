// RUN: '--split-input-file=// cut here' '--output-split-marker=// -----' --verify-roundtrip=True
// DIFFERS: MLIR splits at the marker in the line above too.

func.func private @f()
// cut here
func.func private @f(i32)
// -----
func.func private @g()
