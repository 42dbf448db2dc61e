// The canonical rules of tensor.

include "Tensor.td"
include "../shared/Rules.td"

def BitcastTwice : Rule<(Tensor_BitcastOp:$result (Tensor_BitcastOp $x)), (Tensor_BitcastOp $x),
                        [(Holds<"super::can_bitcast($_ctx, $0.ty($_ir), $1.ty($_ir))"> $x, $result)]>;
def ReshapeTwice : Rule<(Tensor_ReshapeOp (Tensor_ReshapeOp $x, $_), $shape), (Tensor_ReshapeOp $x, $shape)>;
def ReshapeRow : GivesX<(Tensor_ReshapeOp:$result $x, $_),
                        [(SameType $x, $result), (Holds<"matches!($0.ty($_ir).rank($_ctx), Some(0 | 1))"> $x)]>;

def ExtractFromCast : Rule<(Tensor_ExtractOp (Tensor_CastOp AnyRankedTensor:$x), $indices), (Tensor_ExtractOp $x, $indices)>;
def ExtractInserted : GivesX<(Tensor_ExtractOp (Tensor_InsertOp $x, $_, $indices), $indices)>;
def ExtractFromSplat : GivesX<(Tensor_ExtractOp (Tensor_SplatOp $x, $_), $_)>;
def InsertSameElement : GivesX<(Tensor_InsertOp (ConstantLikeMatcher $element), $x, $_),
    [(Holds<"$0.constant($_ir).and_then(|all| crate::shared::rewrite::splat_of(all, $_ctx)) == Some($1)"> $x, $element)]>;

class ReshapeContents<dag source, dag result> : Rule<source, result, [(AnyStaticShapeTensor $result)]>;
defvar Splat = (Tensor_SplatOp $x, $_);
defvar NewSplat = (Tensor_SplatOp $x, (variadic));
def CollapseSplat : ReshapeContents<(Tensor_CollapseShapeOp:$result Splat, $_), NewSplat>;
def ExpandSplat : ReshapeContents<(Tensor_ExpandShapeOp:$result Splat, $_, $_, $_), NewSplat>;

def HoldsJust : Holds<"$0.ty($_ir).element_count($_ctx) == Some($1.len() as i64)">;
class ReshapeElements<dag source> : Rule<source, (Tensor_FromElementsOp $all), [(HoldsJust $result, $all)]>;
defvar Elements = (Tensor_FromElementsOp $all);
def CollapseElements : ReshapeElements<(Tensor_CollapseShapeOp:$result Elements, $_)>;
def ExpandElements : ReshapeElements<(Tensor_ExpandShapeOp:$result Elements, $_, $_, $_)>;
