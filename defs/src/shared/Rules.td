// What the canonical rules of the dialects have in common.

#ifndef ODS_DEFS_RULES
#define ODS_DEFS_RULES

include "ods/Rules.td"

class Rule<dag source, dag result, list<dag> constraints = []> : Pat<source, result, constraints>, Canonical;

// The op at the top of `source` gives `$x`. That is tried before any rule that builds ops.
class GivesX<dag source, list<dag> constraints = []>
    : Pat<source, (replaceWithValue $x), constraints, [], (addBenefit 2)>, Canonical;

class Holds<code condition> : Constraint<RustPred<condition>>;

def SameType : Holds<"$0.ty($_ir) == $1.ty($_ir)">;
def OtherType : Holds<"$0.ty($_ir) != $1.ty($_ir)">;
def IsConstant : Holds<"$0.constant($_ir).is_some()">;
def IsUnused : Holds<"!$0.has_uses($_ir)">;

// An integer constant, or one in all lanes, for which the method `test` of `IntValue` holds.
class Uniformly<string test> : AttrConstraint<RustPred<
    "crate::shared::integers::uniform(Some($_self), $_ctx).is_some_and(rt::IntValue::" # test # ")">>;

defvar Zero = (ConstantLikeMatcher Uniformly<"is_zero">:$zero);
defvar One = (ConstantLikeMatcher Uniformly<"is_one">:$one);
defvar AllOnes = (ConstantLikeMatcher Uniformly<"is_all_ones">:$ones);

// The attribute that has `number` in each lane of the type of `$0`.
class Filled<int number>
    : RustCall<"Attr::number($_ctx, $0.ty($_ir), " # number # ").ok_or(rt::rewrite::NoMatch)?">;

#endif
