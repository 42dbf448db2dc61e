include "stablehlo/dialect/StablehloOps.td"

def AddNegated : Pat<(StableHLO_AddOp $a, (StableHLO_NegOp $b)), (StableHLO_SubtractOp $a, $b)>;
