// Further conditions on the value of an attribute.

#ifndef ODS_CONFINED
#define ODS_CONFINED

include "ods/prelude/Attributes.td"

class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<And<!foreach(c, constraints, c.predicate)>,
                     !interleave(!foreach(c, constraints, c.summary), " and ")>;

// `test` holds of `value`, which is what the `Option` `subject` has in it.
class _ValueIs<code subject, code test, string summary>
    : AttrConstraint<RustPred<subject # ".is_some_and(|value| " # test # ")">, summary> {
  // Matches the storage types that have no such value.
  string neverOf = "(Integer|Float|String|Type)Attr$";
}

class ConfinedAttr<Attr attr, list<AttrConstraint> constraints> : _Wrapping<attr> {
  list<AttrConstraint> attrConstraints = constraints;
  let predicate = And<[attr.predicate, AllAttrOf<constraints>.predicate]>;
  let summary = !interleave([attr.summary] # !foreach(c, constraints, c.summary), " ");
  let defaultValue = attr.defaultValue;
  let isOptional = attr.isOptional;
  defvar stored = !if(!initialized(attr.storageType), attr.storageType, "");
  assert !empty(!filter(c, constraints,
                        !if(!isa<_ValueIs>(c), !match(stored, !cast<_ValueIs>(c).neverOf), 0))),
         "nothing is a " # summary;
}

// Integers. Defaults are checked against `least` and `most`.

class _IntIs<code test, string summary> : _ValueIs<"$_self.as_int($_ctx)", test, "whose " # summary> {
  let neverOf = "(Array|Elements|Float|String|Type)Attr$";
}
class IntMinValue<int n> : _IntIs<"value >= " # n, "minimum value is " # n> { int least = n; }
class IntMaxValue<int n> : _IntIs<"value <= " # n, "maximum value is " # n> { int most = n; }
class IntNEQValue<int n> : _IntIs<"value != " # n, "value is not " # n>;
class IntIsOneOf<list<int> values>
    : _IntIs<"[" # !interleave(values, ", ") # "].contains(&value)",
             "value is one of {" # !interleave(values, ", ") # "}">;
def IntNonNegative : _IntIs<"value >= 0", "value is non-negative"> { int least = 0; }
def IntPositive : _IntIs<"value > 0", "value is positive"> { int least = 1; }
def IntPowerOf2 : AttrConstraint<RustPred<"rt::constraints::is_power_of_two($_self, $_ctx)">,
                                 "whose value is a power of two > 0">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;

// Arrays, dense or not.

class _CountIs<string comparison, string words, int n>
    : _ValueIs<"rt::constraints::length($_self, $_ctx)", "value " # comparison # " " # n,
               "with " # words # " " # n # " elements"> {
  assert !ge(n, 0), "no array has " # n # " elements";
}
class ArrayCount<int n> : _CountIs<"==", "exactly", n>;
class ArrayMinCount<int n> : _CountIs<">=", "at least", n>;
class ArrayMaxCount<int n> : _CountIs<"<=", "at most", n>;
class DenseArrayCount<int n> : ArrayCount<n>;
class DenseArrayMinCt<int n> : ArrayMinCount<n>;
class DenseArrayMaxCt<int n> : ArrayMaxCount<n>;

class _NthIs<int index, code test, string words>
    : _ValueIs<"rt::constraints::integer_at($_self, $_ctx, " # index # ")", test,
               "whose " # index # "-th element must be " # words>;
class IntArrayNthElemEq<int index, int value> : _NthIs<index, "value == " # value, "" # value>;
class IntArrayNthElemMinValue<int index, int min> : _NthIs<index, "value >= " # min, "at least " # min>;
class IntArrayNthElemMaxValue<int index, int max> : _NthIs<index, "value <= " # max, "at most " # max>;
class IntArrayNthElemInRange<int index, int min, int max>
    : _NthIs<index, "(" # min # "..=" # max # ").contains(&value)",
             "at least " # min # " and at most " # max>;

class _ElementsAre<DenseArrayAttrBase array, code test, string summary>
    : _ValueIs<"$_self.cast::<rt::" # !subst("::mlir::", "", array.storageType) # ">($_ctx)",
               "value.value($_ctx)" # test, summary>;
class _ComparedToZero<DenseArrayAttrBase array, string comparison, string summary>
    : _ElementsAre<array, ".iter().all(|&element| element " # comparison # " Default::default())", summary>;
class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType>
    : _ComparedToZero<arrayType, ">", "whose value is positive">;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType>
    : _ComparedToZero<arrayType, ">=", "whose value is non-negative">;
class DenseArraySorted<DenseArrayAttrBase arrayType>
    : _ElementsAre<arrayType, ".is_sorted()", "should be in non-decreasing order">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : _ElementsAre<arrayType, ".is_sorted_by(|a, b| a < b)", "should be in increasing order">;

// One value only.

class ConstantAttr<Attr attribute, string val>
    : AttrConstraint<CPred<"$_self == " # !subst("$0", val, attribute.constBuilderCall)>,
                     "constant attribute " # val> {
  Attr attr = attribute;
  string value = val;
}
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, "\"" # val # "\"">;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;

// For rules. A verifier checks only attributes that are present, so there it refuses them all.
def IsNullAttr : AttrConstraint<CPred<"!$_self">, "empty attribute (for optional attributes)">;

#endif
