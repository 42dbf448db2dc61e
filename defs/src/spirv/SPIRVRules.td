// The canonical rules of SPIR-V.

include "SPIRV.td"
include "../shared/Rules.td"

class NotOf<Op test, Op opposite> : Rule<(SPIRV_LogicalNotOp (test $x, $y)), (opposite $x, $y)>;
def NotEqual : NotOf<SPIRV_IEqualOp, SPIRV_INotEqualOp>;
def NotUnequal : NotOf<SPIRV_INotEqualOp, SPIRV_IEqualOp>;
def NotLogicalEqual : NotOf<SPIRV_LogicalEqualOp, SPIRV_LogicalNotEqualOp>;
def NotLogicalUnequal : NotOf<SPIRV_LogicalNotEqualOp, SPIRV_LogicalEqualOp>;

def AddZeroWithCarry : Rule<(SPIRV_IAddCarryOp $x, Zero), (SPIRV_CompositeConstructOp (variadic $x, (SPIRV_ConstantOp $zero, (returnType $x))))>;
def UnsignedWideTimesOne : Rule<(SPIRV_UMulExtendedOp $x, One),
    (SPIRV_CompositeConstructOp (variadic $x, (SPIRV_ConstantOp (Filled<0> $x), (returnType $x))))>;

class WideTimesZero<Op op> : Rule<(op $x, Zero),
    (SPIRV_CompositeConstructOp (variadic (SPIRV_ConstantOp:$half $zero, (returnType $x)), $half))>;
def SignedWideTimesZero : WideTimesZero<SPIRV_SMulExtendedOp>;
def UnsignedWideTimesZero : WideTimesZero<SPIRV_UMulExtendedOp>;

def RemainderOfRemainder : Rule<
    (SPIRV_UModOp (SPIRV_UModOp $x, (ConstantLikeMatcher $a)), (SPIRV_ConstantOp:$divisor $b)), (SPIRV_UModOp $x, $divisor),
    [(Holds<"super::canonicalize::divides($0, $1, $_ctx)"> $b, $a)]>;
