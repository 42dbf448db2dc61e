// Rules over `arith` for the check of rules. Those called `Wrong..` are.

include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

def IsZeroFloat : AttrConstraint<CPred<"matchPattern($_self, m_AnyZeroFloat())">>;
def IsOne : AttrConstraint<CPred<"matchPattern($_self, m_One())">>;
def IsTwo : AttrConstraint<CPred<"isa<IntegerAttr>($_self) && cast<IntegerAttr>($_self).getInt() == 2">>;
def One : NativeCodeCall<"$_builder.getIntegerAttr($0.getType(), 1)">;

def SubAdd : Pat<(Arith_SubIOp (Arith_AddIOp (either $a, $b), $_), $b, $_), (replaceWithValue $a)>;
def TimesOne : Pat<(Arith_MulIOp $x, (ConstantLikeMatcher IsOne), $_), (replaceWithValue $x)>;
def Swap : Pat<(Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicateAttr, "sgt">, $a, $b),
               (Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicateAttr, "slt">, $b, $a)>;
def Reassociate : Pat<(Arith_AddIOp (Arith_AddIOp $a, $b, $_), $c, $_), (Arith_AddIOp $a, (Arith_AddIOp $b, $c))>;
def Extend : Pat<(Arith_ExtSIOp (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;
def Huge : Pat<(Arith_NegFOp (Arith_NegFOp F80:$x, $_), $_), (replaceWithValue $x)>;

def WrongFlags : Pat<(Arith_AddIOp (Arith_AddIOp $a, $b, $flags), $c, $flags),
                     (Arith_AddIOp $a, (Arith_AddIOp $b, $c, $flags), $flags)>;
def WrongHalf : Pat<(Arith_DivSIOp $x, (Arith_ConstantOp IsTwo)), (Arith_ShRSIOp $x, (Arith_ConstantOp (One $x)))>;
def WrongSign : Pat<(Arith_DivSIOp $a, $b), (Arith_DivUIOp $a, $b)>;
def WrongType : Pat<(Arith_TruncIOp (Arith_ExtSIOp $x)), (replaceWithValue $x)>;
def WrongZero : Pat<(Arith_MulFOp $x, (ConstantLikeMatcher:$zero IsZeroFloat)), (replaceWithValue $zero)>;
