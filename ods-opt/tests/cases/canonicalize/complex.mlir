// RUN: --canonicalize=test-convergence=true
// DIFFERS: identities that round need `fast` here.

func.func @parts(%a: f32, %b: f32) -> (f32, f32, i64) {
  %z = complex.create %a, %b : complex<f32>
  %n = complex.neg %z : complex<f32>
  %nn = complex.neg %n : complex<f32>
  %0 = complex.re %nn : complex<f32>
  %1 = complex.im %n : complex<f32>
  %d = complex.bitcast %z : complex<f32> to f64
  %2 = arith.bitcast %d : f64 to i64
  return %0, %1, %2 : f32, f32, i64
}

// Rounding keeps the first sum from being `%z`.
func.func @sums(%z: complex<f32>, %w: complex<f32>) -> (complex<f32>, complex<f32>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %d = complex.sub %z, %w : complex<f32>
  %0 = complex.add %d, %w : complex<f32>
  %1 = complex.sub %z, %zero : complex<f32>
  return %0, %1 : complex<f32>, complex<f32>
}
