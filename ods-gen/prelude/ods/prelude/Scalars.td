// The classes of type constraint, and the types that hold no others.

#ifndef ODS_SCALARS
#define ODS_SCALARS

include "mlir/IR/DialectBase.td"
include "ods/Predicates.td"

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType> {
  // Makes the type, if only one fits. Formats can then leave it out.
  string builderCall = "";
  string description = "";
}

class BuildableType<code builder> { code builderCall = builder; }
class SameBuildabilityAs<Type type, code builder>
    : BuildableType<!if(!empty(type.builderCall), "", builder)>;

class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> {
  Dialect dialect = d;
}

class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType> {
  let builderCall = t.builderCall;
  let description = t.description;
}

// How many operands or results a name stands for.

class _Repeated<Type type, string prefix>
    : TypeConstraint<type.predicate, prefix # type.summary, type.cppType> {
  Type baseType = type;
}
class Optional<Type type> : _Repeated<type, "">;
class Variadic<Type type> : _Repeated<type, "variadic of "> { int minSize = 0; }
class VariadicOfVariadic<Type type, string variadicSegmentAttrName> : Variadic<type> {
  string segmentAttrName = variadicSegmentAttrName;
}

// Combinations.

class _Combined<Pred pred, list<Type> types, string word, string summary, string cppType>
    : Type<pred, !if(!empty(summary), !interleave(!foreach(t, types, t.summary), word), summary),
           cppType> {
  list<Type> allowedTypes = types;
}
class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : _Combined<Or<!foreach(t, allowedTypeList, t.predicate)>, allowedTypeList, " or ", summary, cppType>;
class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : _Combined<And<!foreach(t, allowedTypeList, t.predicate)>, allowedTypeList, " and ", summary, cppType>;

class ConfinedType<Type type, list<Pred> predicates, string summary = "", string cppType = type.cppType>
    : Type<And<[type.predicate] # predicates>, summary, cppType> {
  Type baseType = type;
  list<Pred> predicateList = predicates;
}

class _Builtin<string view, string summary> : Type<IsBuiltin<view>, summary, "::mlir::" # view>;

// A type that the runtime has a constant for.
class _Constant<string constant, string view, string summary>
    : Type<RustPred<"$_self == Type::" # constant>, summary, "::mlir::" # view>,
      BuildableType<"$_builder.getType<::mlir::" # view # ">()">;

def AnyType : Type<TruePred, "any type">;
def NoneType : _Constant<"NONE", "NoneType", "none type">;
def Index : _Constant<"INDEX", "IndexType", "index">;
def FunctionType : _Builtin<"FunctionType", "function type">;
// The runtime has no such type.
def GraphType : Type<False, "graph type", "::mlir::GraphType">;

class OpaqueType<string dialect, string name, string summary>
    : Type<RustPred<"rt::constraints::is_opaque($_self, $_ctx, \"" # dialect # "\", \"" # name # "\")">,
           summary, "::mlir::OpaqueType">,
      BuildableType<"::mlir::OpaqueType::get($_builder.getStringAttr(\"" # dialect # "\"), \"" # name # "\")">;

// Integers.

def AnyInteger : _Builtin<"IntegerType", "integer">;
def AnySignlessInteger
    : Type<RustPred<"$_self.is_signless_integer($_ctx)">, "signless integer", "::mlir::IntegerType">;
def AnySignedInteger : Type<RustPred<"$_self.is_signed_integer($_ctx)">, "signed integer">;
def AnyUnsignedInteger : Type<RustPred<"$_self.is_unsigned_integer($_ctx)">, "unsigned integer">;
def AnySignlessIntegerOrIndex : AnyTypeOf<[AnySignlessInteger, Index]>;

class _Sized<Type family, int width, string cppType = "::mlir::IntegerType">
    : Type<And<[family.predicate, RustPred<"$_self.bit_width($_ctx) == Some(" # width # ")">]>,
           width # "-bit " # family.summary, cppType> {
  assert !ge(width, 0), "no type has " # width # " bits";
  int bitwidth = width;
}

class AnyI<int width> : _Sized<AnyInteger, width, "::mlir::Type">;
class SI<int width> : _Sized<AnySignedInteger, width>,
    BuildableType<"$_builder.getIntegerType(" # width # ", true)">;
class UI<int width> : _Sized<AnyUnsignedInteger, width>,
    BuildableType<"$_builder.getIntegerType(" # width # ", false)">;
class I<int width> : _Sized<AnySignlessInteger, width>,
    BuildableType<"$_builder.getIntegerType(" # width # ")">;

foreach width = [1, 8, 16, 32, 64] in {
  def AnyI # width : AnyI<width>;
  def SI # width : SI<width>;
  def UI # width : UI<width>;
  let predicate = RustPred<"$_self == Type::I" # width> in
  def I # width : I<width>;
}
def I128 : I<128>;

class _OfWidths<list<Type> types, list<int> widths, string what, string cppType = "::mlir::Type">
    : AnyTypeOf<types, !interleave(widths, "/") # "-bit " # what, cppType>;
class AnyIntOfWidths<list<int> widths>
    : _OfWidths<!foreach(w, widths, AnyI<w>), widths, "integer", "::mlir::IntegerType">;
class SignlessIntOfWidths<list<int> widths>
    : _OfWidths<!foreach(w, widths, I<w>), widths, "signless integer">;
class SignedIntOfWidths<list<int> widths>
    : _OfWidths<!foreach(w, widths, SI<w>), widths, "signed integer">;
class UnsignedIntOfWidths<list<int> widths>
    : _OfWidths<!foreach(w, widths, UI<w>), widths, "unsigned integer">;

// Floats.

def AnyFloat : _Builtin<"FloatType", "floating-point">;

class F<int width>
    : Type<RustPred<"$_self == Type::" # !if(!gt(width, 64), "float(rt::FloatKind::F" # width # ")", "F" # width)>,
           width # "-bit float", "::mlir::FloatType">,
      BuildableType<"$_builder.getF" # width # "Type()"> {
  int bitwidth = width;
}
class FloatOfWidths<list<int> widths> : _OfWidths<!foreach(w, widths, F<w>), widths, "float">;

foreach width = [16, 32, 64, 80, 128] in
  def F # width : F<width>;

let cppType = "::mlir::Type" in {
  def BF16 : _Constant<"BF16", "BFloat16Type", "bfloat16 type">;
  def TF32 : _Constant<"float(rt::FloatKind::TF32)", "FloatTF32Type", "tf32 type">;
  foreach layout = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN",
                    "8E4M3FNUZ", "8E5M2", "8E5M2FNUZ", "8E8M0FNU"] in
    def F # layout : _Constant<"float(rt::FloatKind::F" # layout # ")",
                               "Float" # layout # "Type", "f" # layout # " type">;
}

#endif
