// The canonical rules of index.

include "Index.td"
include "../shared/Rules.td"

// The two constants then fold, if the width of an index does not matter to them.
class Regroup<Op op> : Rule<(op (op $x, $a), $b), (op $x, (op $a, $b)), [(IsConstant $a), (IsConstant $b)]>;

foreach name = ["Add", "Mul", "MaxS", "MaxU", "MinS", "MinU", "And", "Or", "XOr"] in
  def Regroup # name : Regroup<!cast<Op>("Index_" # name # "Op")>;

// A difference may wrap, so it tells nothing about order.
class Relation<string name> : ConstantEnumCase<Index_CmpPredicateAttr, name>;
class CompareDifference<string name>
    : Rule<(Index_CmpOp Relation<name>, (either (Index_SubOp $x, $y), Zero)), (Index_CmpOp Relation<name>, $x, $y)>;
def DifferenceIsZero : CompareDifference<"eq">;
def DifferenceIsNotZero : CompareDifference<"ne">;
