// RUN: --math-expand-ops=ops=ceil,cosh,ctlz,fpowi,roundeven,sincos --cse
// DIFFERS: the formulas are our own.

func.func @f(%x: f32, %v: vector<2xf64>, %n: i4) -> (f32, vector<2xf64>, i4, f32, f32, f32, f32) {
  %ceil = math.ceil %x fastmath<fast> : f32
  %cosh = math.cosh %v : vector<2xf64>
  %zeros = math.ctlz %n : i4
  %five = arith.constant -5 : i32
  %power = math.fpowi %x, %five : f32, i32
  %even = math.roundeven %x : f32
  %sin, %cos = math.sincos %x : f32
  %not_named = math.tanh %sin : f32
  return %ceil, %cosh, %zeros, %power, %even, %cos, %not_named : f32, vector<2xf64>, i4, f32, f32, f32, f32
}
