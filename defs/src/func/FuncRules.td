// The canonical rules of func.

include "Func.td"
include "../shared/Rules.td"

def CallKnownFunction : Rule<(Func_CallIndirectOp (Func_ConstantOp $callee), $operands, $_, $_),
                             (Func_CallOp $callee, $operands)>;
