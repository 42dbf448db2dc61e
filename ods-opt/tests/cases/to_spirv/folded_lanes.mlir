// RUN: --convert-arith-to-spirv

func.func @lanes_differ() -> (vector<2xi32>, vector<2xi1>, vector<2xi32>) {
  %a = arith.constant dense<[1, 6]> : vector<2xi32>
  %b = arith.constant dense<[2, 0]> : vector<2xi32>
  %sum = arith.addi %a, %b : vector<2xi32>
  %less = arith.cmpi slt, %a, %b : vector<2xi32>
  %undefined = arith.divui %a, %b : vector<2xi32>
  return %sum, %less, %undefined : vector<2xi32>, vector<2xi1>, vector<2xi32>
}
