// Properties: plain values that an op holds. Each is kept as the attribute that stands for it in
// generic text; its class and `storageType` choose that attribute, the Rust value and the syntax.

#ifndef PROPERTIES
#define PROPERTIES

include "mlir/IR/Constraints.td"

class Property<string storageTypeParam = "", string desc = "", string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam> {
  code storageType = storageTypeParam;
  string description = "";
  string defaultValue = "";
  // The property that this one wraps.
  Property baseProperty = ?;

  // Setting any of these asks for a hook.
  code parser = "";
  code optionalParser = "";
  code printer = "";
  code convertFromStorage = "";
  code convertToAttribute = "";
  code convertFromAttribute = "";

  // These matter to C++ alone.
  string storageTypeValueOverride = "";
  code assignToStorage = "";
  code hashProperty = "";
  code readFromMlirBytecode = "";

  // An encoding other than that of the value's type, or of its attribute, needs a `DialectEncoding`.
  code writeToMlirBytecode = "";
}

defvar readMlirBytecodeUsingConvertFromAttribute = "";
defvar writeMlirBytecodeWithConvertToAttribute = "$_writer.writeAttribute(convertToAttribute(..))";

class IntProp<string storageTypeParam, string desc = "">
    : Property<storageTypeParam, !if(!empty(desc), storageTypeParam, desc)>;

// Each is also offered under its older, longer name.
foreach suffix = ["Prop", "Property"] in {
  def I32 # suffix : IntProp<"int32_t">;
  def I64 # suffix : IntProp<"int64_t">;
  def Bool # suffix : IntProp<"bool", "boolean">;
  def String # suffix : Property<"std::string", "string", "::llvm::StringRef">;
}

class _cls_UnitProp : Property<"bool", "unit property"> { let defaultValue = "false"; }
def UnitProp : _cls_UnitProp;
def UnitProperty : _cls_UnitProp;

class _WrappingProp<Property p> : Property<p.storageType, p.summary, p.interfaceType> {
  let baseProperty = p;
  let description = p.description;
  let predicate = p.predicate;
  let defaultValue = p.defaultValue;
  let writeToMlirBytecode = p.writeToMlirBytecode;
}

class DefaultValuedProp<Property p, string default = "", string storageDefault = ""> : _WrappingProp<p> {
  let defaultValue = default;
  let storageTypeValueOverride = storageDefault;
}

// In `pred`, `$_self` is the plain value.
class ConfinedProp<Property p, Pred pred, string newSummary = ""> : _WrappingProp<p> {
  let predicate = And<[p.predicate, pred]>;
  let summary = !if(!empty(newSummary), p.summary, newSummary);
}

class ConstantProp<Property prop, string val>
    : ConfinedProp<prop, CPred<"$_self == " # val>, "constant '" # prop.summary # "': " # val> {
  string value = val;
}

// The C++ that writes a wrapper of `p` to bytecode, if `p` has any.
class _AfterCall<string method, Property p> {
  string text = !if(!empty(p.writeToMlirBytecode), "", "$_writer." # method # "(..); " # p.writeToMlirBytecode);
}

class ArrayProp<Property elem = Property<>, string newSummary = "">
    : Property<"::llvm::SmallVector<" # elem.storageType # ">",
               !if(!empty(newSummary), "array of " # elem.summary, newSummary),
               "::llvm::ArrayRef<" # elem.storageType # ">"> {
  let convertToAttribute = elem.convertToAttribute;
  let convertFromAttribute = elem.convertFromAttribute;
  let predicate = !if(!eq(elem.predicate, TruePred), TruePred,
                      Concat<"llvm::all_of($_self, [](auto item) { return ",
                             SubstLeaves<"$_self", "item", elem.predicate>, "; })">);
  let writeToMlirBytecode = _AfterCall<"writeVarInt", elem>.text;
}

// One that is a dense array in generic text.
class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary>;

// Written `none` or `some<value>`; the value stands bare where that is unambiguous.
class OptionalProp<Property p, bit canDelegateParsing = 1>
    : Property<"std::optional<" # p.storageType # ">", "optional " # p.summary,
               "std::optional<" # p.interfaceType # ">"> {
  bit bareValue = !and(canDelegateParsing, !empty(p.defaultValue));
  let convertToAttribute = p.convertToAttribute;
  let convertFromAttribute = p.convertFromAttribute;
  let defaultValue = "std::nullopt";
  let writeToMlirBytecode = _AfterCall<"writeOwnedBool", p>.text;
  let predicate = !if(!eq(p.predicate, TruePred), TruePred,
                      Or<[CPred<"!$_self">, SubstLeaves<"$_self", "(*$_self)", p.predicate>]>);
}

class IntProperty<string storageTypeParam, string desc = ""> : IntProp<storageTypeParam, desc>;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = "">
    : DefaultValuedProp<p, default, storageDefault>;
class ConfinedProperty<Property p, Pred pred, string newSummary = ""> : ConfinedProp<p, pred, newSummary>;
class ArrayProperty<Property elem = Property<>, string newSummary = ""> : ArrayProp<elem, newSummary>;
class IntArrayProperty<Property elem, string newSummary = ""> : IntArrayProp<elem, newSummary>;
class OptionalProperty<Property p, bit canDelegateParsing = 1> : OptionalProp<p, canDelegateParsing>;

#endif
