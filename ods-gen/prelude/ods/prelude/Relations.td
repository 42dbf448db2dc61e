// Traits that relate the types of an op's operands, results and attributes. They splice in
// C++ that dialects supply, so their own predicates are C++ too.

#ifndef ODS_RELATIONS
#define ODS_RELATIONS

include "ods/prelude/Containers.td"
include "ods/prelude/OpTraits.td"

class _OfShaped<string name, string getter>
    : StrFunc<"cast<ShapedType>($" # name # ".getType())." # getter # "()">;
class Rank<string name> : _OfShaped<name, "getRank">;
class Shape<string name> : _OfShaped<name, "getShape">;
class ElementCount<string name> : _OfShaped<name, "getNumElements">;
class ElementType<string name> : StrFunc<"getElementTypeOrSelf($" # name # ")">;

// Several values agree.

class AnyPred<list<string> values> : Or<!foreach(value, values, CPred<value>)>;
class AllMatchPred<list<string> values>
    : And<!foreach(at, !range(1, !size(values)), CPred<"(" # values[0] # ") == (" # values[at] # ")">)>;
class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;

class _AppliedTo<list<string> names, string operator> {
  list<string> values = !foreach(name, names, !subst("$_self", "$" # name, operator));
}
class AllMatchSameOperatorPred<list<string> names, string operator>
    : AllMatchPred<_AppliedTo<names, operator>.values>;
class AnyMatchOperatorPred<list<string> names, string operator>
    : AnyPred<_AppliedTo<names, operator>.values>;

class _AboutAll<string quantifier, list<string> names, string claim, Pred pred>
    : PredOpTrait<quantifier # " of {" # !interleave(names, ", ") # "} " # claim, pred> {
  list<string> values = names;
}
class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : _AboutAll<"all", names, "have same " # summary, AllMatchSameOperatorPred<names, operator>>;
class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : _AboutAll<"any", names, "has " # summary, AnyMatchOperatorPred<names, operator>>;

class AllTypesMatch<list<string> names> : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;
class AllTypeIDsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType().getTypeID()", "type IDs">;
class AllRanksMatch<list<string> names> : AllMatchSameOperatorTrait<names, Rank<"_self">.result, "rank">;
class AllShapesMatch<list<string> names> : AllMatchSameOperatorTrait<names, Shape<"_self">.result, "shape">;
class AllElementTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementType<"_self">.result, "element type">;
class AllElementCountsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementCount<"_self">.result, "element count">;

// The type of `rhsArg` is `transform` of the type of `lhsArg`, which is `$_self` there.

class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                     string comparator = "std::equal_to<>()"> : PredOpTrait<summary, ?> {
  string lhs = lhsArg;
  string rhs = rhsArg;
  string transformer = transform;
  let predicate = CPred<comparator # "(" # !subst("$_self", "$" # lhsArg # ".getType()", transform)
                        # ", $" # rhsArg # ".getType())">;
}
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                             string comparator = "std::equal_to<>()">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform,
                     "!$" # lhsArg # " || !$" # rhsArg # " || " # comparator>;
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, "llvm::equal">;

class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<"shaped type '" # shapedArg # "' matches '" # elementsArg # "' element count and types",
                  CPred<"llvm::equal(SmallVector<Type>(" # ElementCount<shapedArg>.result # ", "
                        # ElementType<shapedArg>.result # "), $" # elementsArg # ".getTypes())">> {
  string shaped = shapedArg;
  string elements = elementsArg;
}

// A value, by name, meets a constraint.

class _TypeOf<string value, Pred pred> : SubstLeaves<"$_self", value # ".getType()", pred>;
class _ShapedWith<string value, Type element>
    : _TypeOf<value, And<[IsShapedTypePred, _ElementIs<element.predicate>]>>;

class TypeIsPred<string name, Type type> : _TypeOf<"$" # name, type.predicate>;
class ElementTypeIsPred<string name, Type type> : _ShapedWith<"$" # name, type>;
class TypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, ElementTypeIsPred<name, type>>;

class _TypesAre<list<string> names, list<Type> types>
    : And<!foreach(at, !range(names), TypeIsPred<names[at], types[at]>)> {
  assert !eq(!size(names), !size(types)), "each operand needs one type";
}
class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes>
    : PredOpTrait<"operands {" # !interleave(inputArgs, ", ") # "} match expected types",
                  _TypesAre<inputArgs, allowedTypes>> {
  list<string> inputArgList = inputArgs;
  list<Type> allowedTypeList = allowedTypes;
}
class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations,
                                  string description = "">
    : PredOpTrait<!if(!empty(description), "operands {" # !interleave(inputArgs, ", ")
                                           # "} match one of the allowed type combinations", description),
                  Or<!foreach(types, allowedCombinations, _TypesAre<inputArgs, types>)>> {
  list<string> inputArgList = inputArgs;
  list<list<Type>> allowedCombinationList = allowedCombinations;
}

// Operands and results by position. A position that the op lacks makes the predicate false.

class _Operand<int at> : StrFunc<"$_op.getOperand(" # at # ")">;
class _Result<int at> : StrFunc<"$_op.getResult(" # at # ")">;
class _BothShaped<StrFunc a, StrFunc b>
    : And<[_TypeOf<a.result, IsShapedTypePred>, _TypeOf<b.result, IsShapedTypePred>]>;
class _SameElements<list<StrFunc> values>
    : AllMatchPred<!foreach(value, values, "getElementTypeOrSelf(" # value.result # ")")>;

class TCopVTEtIs<int idx, Type type> : _ShapedWith<_Operand<idx>.result, type>;
class TCopVTEtIsSameAs<int i, int j>
    : And<[_BothShaped<_Operand<i>, _Operand<j>>, _SameElements<[_Operand<i>, _Operand<j>]>]>;
class TCopVTEtAreSameAt<list<int> indices> : _SameElements<!foreach(at, indices, _Operand<at>)>;
class TCOpResIsShapedTypePred<int i, int j> : _BothShaped<_Result<i>, _Operand<j>>;
class TCresIsSameAsOpBase<int i, int j>
    : AllMatchPred<[_Result<i>.result # ".getType()", _Operand<j>.result # ".getType()"]>;
class TCresVTEtIsSameAsOpBase<int i, int j> : _SameElements<[_Result<i>, _Operand<j>]>;
class TCresVTEtIsSameAsOp<int i, int j> : And<[TCOpResIsShapedTypePred<i, j>, TCresVTEtIsSameAsOpBase<i, j>]>;
class TCOpIsBroadcastableToRes<int opId, int resId>
    : And<[_BothShaped<_Operand<opId>, _Result<resId>>,
           CPred<"getBroadcastedType(" # _Operand<opId>.result # ".getType(), "
                 # _Result<resId>.result # ".getType())">]>;

#endif
