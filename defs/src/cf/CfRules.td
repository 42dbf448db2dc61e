// The canonical rules of cf.

include "Cf.td"
include "../shared/Rules.td"

def AssertTrue : Pattern<(Cf_AssertOp (ConstantLikeMatcher ConstBoolAttrTrue:$holds), $_), []>, Canonical;
