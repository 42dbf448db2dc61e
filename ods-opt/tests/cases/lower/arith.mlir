// RUN: --arith-expand="include-bf16 include-f8e8m0" --cse
// DIFFERS: MLIR's `maximumf` may give the lesser zero, and its least `f8E8M0FNU` is zero.

func.func @f(%a: i32, %b: i32, %v: vector<2xi8>, %x: f32, %y: f32, %h: bf16, %scale: f8E8M0FNU)
    -> (i32, i32, vector<2xi8>, i32, f32, f32, bf16, f32) {
  %ceil = arith.ceildivsi %a, %b : i32
  %floor = arith.floordivsi %a, %b : i32
  %unsigned = arith.ceildivui %v, %v : vector<2xi8>
  %least = arith.minui %a, %b : i32
  %most = arith.maximumf %x, %y : f32
  %number = arith.minnumf %x, %y : f32
  %narrow = arith.truncf %x : f32 to bf16
  %scaled = arith.scaling_extf %h, %scale : bf16, f8E8M0FNU to f32
  return %ceil, %floor, %unsigned, %least, %most, %number, %narrow, %scaled
      : i32, i32, vector<2xi8>, i32, f32, f32, bf16, f32
}
