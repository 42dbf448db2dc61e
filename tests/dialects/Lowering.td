// Rules and a pass over bundled dialects alone, by MLIR's paths and names.

include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/Dialect/Complex/IR/ComplexOps.td"
include "mlir/Dialect/Math/IR/MathOps.td"
include "mlir/Dialect/Tensor/IR/TensorOps.td"
include "mlir/IR/PatternBase.td"
include "mlir/Pass/PassBase.td"

def Maximum : Pat<(Arith_MaxSIOp $a, $b),
                  (SelectOp (Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicateAttr, "sgt">, $a, $b), $a, $b)>;

def Unfuse : Pat<(Math_FmaOp $a, $b, $c, $flags), (Arith_AddFOp (Arith_MulFOp $a, $b, $flags), $c, $flags)>;

def RealPart : Pat<(ReOp (ConjOp $z)), (ReOp $z)>;

def IsCheap : Constraint<CPred<"isCheap($0)">>;
def SplatElement : Pat<(Tensor_ExtractOp (Tensor_SplatOp $x, (variadic)), $_), (replaceWithValue $x), [(IsCheap $x)]>;

def Expand : Pass<"expand", "::mlir::func::FuncOp">;
