// The kinds of attribute. `storageType`, `returnType` and `valueType` choose the Rust value.

#ifndef ODS_ATTRIBUTES
#define ODS_ATTRIBUTES

include "ods/prelude/Scalars.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  code storageType = ?;
  code returnType = ?;
  // The type that the attribute carries. If that is buildable, formats leave it out.
  Type valueType = ?;
  string defaultValue = ?;
  bit isOptional = 0;
  // The attribute that this one wraps.
  Attr baseAttr = ?;
  // Makes the attribute from the value `$0`.
  string constBuilderCall = ?;
  code convertFromStorage = "$_self.getValue()";
  string cppNamespace = "";
  string description = "";
}

class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  let cppNamespace = d.cppNamespace;
  Dialect dialect = d;
}

// Attributes that may be left out.

class _Wrapping<Attr attr> : Attr<attr.predicate, attr.summary> {
  let baseAttr = attr;
  let storageType = attr.storageType;
  let returnType = attr.returnType;
  let valueType = attr.valueType;
  let constBuilderCall = attr.constBuilderCall;
}

class OptionalAttr<Attr attr> : _Wrapping<attr> { let isOptional = 1; }
class DefaultValuedAttr<Attr attr, string val> : _Wrapping<attr> { let defaultValue = val; }
class DefaultValuedOptionalAttr<Attr attr, string val> : _Wrapping<attr> {
  let defaultValue = val;
  let isOptional = 1;
}
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, "\"" # val # "\"">;
class DefaultValuedOptionalStrAttr<Attr attr, string val>
    : DefaultValuedOptionalAttr<attr, "\"" # val # "\"">;

class _Stored<string view, string value, string summary, Pred condition = IsBuiltin<view>>
    : Attr<condition, summary> {
  let storageType = "::mlir::" # view;
  let returnType = !if(!empty(value), "::mlir::" # view, value);
}

// One that carries no type, and that `$_builder` can make.
class _Untyped<string view, string value, string summary, Pred condition = IsBuiltin<view>>
    : _Stored<view, value, summary, condition> {
  let valueType = NoneType;
  let constBuilderCall = "$_builder.get" # view # "($0)";
}

let constBuilderCall = "$0" in {
  def AnyAttr : _Stored<"Attribute", "", "any attribute", TruePred>;
  def LocationAttr : _Stored<"LocationAttr", "", "location attribute">;
}

class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "::mlir::Attribute",
                string fromStorage = "$_self">
    : Attr<Or<!foreach(a, allowedAttrs, a.predicate)>,
           !if(!empty(summary), !interleave(!foreach(a, allowedAttrs, a.summary), " or "), summary)> {
  list<Attr> allowedAttributes = allowedAttrs;
  let returnType = cppType;
  let convertFromStorage = fromStorage;
}

def UnitAttr : _Untyped<"UnitAttr", "bool", "unit attribute"> {
  let isOptional = 1;
  let defaultValue = "false";
  let constBuilderCall = "($0 ? $_builder.getUnitAttr() : nullptr)";
}

// Numbers.

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr>
    : _Stored<attrKind, "", descr, condition> {
  let valueType = attrValType;
  let constBuilderCall = "$_builder.get" # attrKind # "(" # attrValType.builderCall # ", $0)";
}

class _Carries<Pred pred> : RustPredOfPart<"$_self.ty($_ctx)", pred>;

class _Number<string view, string value, Type type, string descr>
    : TypedAttrBase<type, view, And<[IsBuiltin<view>, _Carries<type.predicate>]>, descr> {
  let returnType = value;
}
class _Integer<Type type, string descr> : _Number<"IntegerAttr", "::llvm::APInt", type, descr>;

class AnyIntegerAttrBase<AnyI attrValType, string descr> : _Integer<attrValType, descr> {
  let constBuilderCall = ?;
}
class SignlessIntegerAttrBase<I attrValType, string descr> : _Integer<attrValType, descr>;
class SignedIntegerAttrBase<SI attrValType, string descr> : _Integer<attrValType, descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr> : _Integer<attrValType, descr>;
class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
    : SignlessIntegerAttrBase<attrValType, descr> { let returnType = retType; }
class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr>
    : SignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }
class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr>
    : UnsignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }

foreach width = [1, 8, 16, 32, 64] in {
  defvar signed = !if(!eq(width, 1), "bool", "int" # width # "_t");
  defvar unsigned = !if(!eq(width, 1), "bool", "uint" # width # "_t");
  def AnyI # width # "Attr"
      : AnyIntegerAttrBase<!cast<AnyI>("AnyI" # width), width # "-bit integer attribute">;
  def I # width # "Attr" : TypedSignlessIntegerAttrBase<
      !cast<I>("I" # width), unsigned, width # "-bit signless integer attribute">;
  def SI # width # "Attr" : TypedSignedIntegerAttrBase<
      !cast<SI>("SI" # width), signed, width # "-bit signed integer attribute">;
  def UI # width # "Attr" : TypedUnsignedIntegerAttrBase<
      !cast<UI>("UI" # width), unsigned, width # "-bit unsigned integer attribute">;
}

def IndexAttr : _Integer<Index, "index attribute">;
def APIntAttr : _Stored<"IntegerAttr", "::llvm::APInt", "arbitrary integer attribute">;
def BoolAttr : _Untyped<"BoolAttr", "bool", "bool attribute"> { let valueType = I1; }

class FloatAttrBase<F attrValType, string descr>
    : _Number<"FloatAttr", "::llvm::APFloat", attrValType, descr>;
def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;

// Strings, symbols, types and maps.

def StrAttrPred : IsBuiltin<"StringAttr">;
class StringBasedAttr<Pred condition, string descr>
    : _Untyped<"StringAttr", "::llvm::StringRef", descr, condition>;
def StrAttr : StringBasedAttr<StrAttrPred, "string attribute">;
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "string attribute">;
class TypedStrAttr<Type ty>
    : StringBasedAttr<And<[StrAttrPred, _Carries<ty.predicate>]>, "string attribute of " # ty.summary> {
  let valueType = ty;
}

let constBuilderCall = "::mlir::SymbolRefAttr::get($_ctxt, $0)" in {
  def SymbolRefAttr : _Untyped<"SymbolRefAttr", "", "symbol reference attribute">;
  def FlatSymbolRefAttr
      : _Untyped<"FlatSymbolRefAttr", "::llvm::StringRef", "flat symbol reference attribute">;
}

class TypeAttrBase<string retType, string summary, Pred typePred = TruePred>
    : _Untyped<"TypeAttr", retType, summary, And<[IsBuiltin<"TypeAttr">,
               RustPredOfPart<"$_self.as_type($_ctx)", And<[IsDefinedAs<retType>, typePred]>>]>>;
def TypeAttr : TypeAttrBase<"::mlir::Type", "any type attribute">;
class TypeAttrOf<Type ty> : TypeAttrBase<ty.cppType, "type attribute of " # ty.summary, ty.predicate>;

def AffineMapAttr : _Untyped<"AffineMapAttr", "::mlir::AffineMap", "AffineMap attribute"> {
  let valueType = Index;
}
def IntegerSetAttr : _Untyped<"IntegerSetAttr", "::mlir::IntegerSet", "IntegerSet attribute">;

// Dictionaries and arrays.

class DictionaryAttrBase<Pred condition, string summary>
    : _Untyped<"DictionaryAttr", "", summary, condition>;
def DictionaryAttr
    : DictionaryAttrBase<IsBuiltin<"DictionaryAttr">, "dictionary of named attribute values">;

class ArrayAttrBase<Pred condition, string summary> : _Untyped<"ArrayAttr", "", summary, condition>;
def ArrayAttr : ArrayAttrBase<IsBuiltin<"ArrayAttr">, "array attribute">;

class TypedArrayAttrBase<Attr element, string summary>
    : ArrayAttrBase<And<[ArrayAttr.predicate,
                         RustPredOfEach<"$_self.as_array($_ctx)", element.predicate, "Attr">]>, summary> {
  Attr elementAttr = element;
}

class _ArrayOf<Attr element, string what> : TypedArrayAttrBase<element, what # " array attribute">;
def BoolArrayAttr : _ArrayOf<BoolAttr, "1-bit boolean">;
def I32ArrayAttr : _ArrayOf<I32Attr, "32-bit integer">;
def I64ArrayAttr : _ArrayOf<I64Attr, "64-bit integer">;
def I64SmallVectorArrayAttr : _ArrayOf<I64Attr, "64-bit integer">;
def F32ArrayAttr : _ArrayOf<F32Attr, "32-bit float">;
def F64ArrayAttr : _ArrayOf<F64Attr, "64-bit float">;
def StrArrayAttr : _ArrayOf<StrAttr, "string">;
def TypeArrayAttr : _ArrayOf<TypeAttr, "type">;
def LocationArrayAttr : _ArrayOf<LocationAttr, "location">;
def AffineMapArrayAttr : _ArrayOf<AffineMapAttr, "AffineMap">;
def SymbolRefArrayAttr : _ArrayOf<SymbolRefAttr, "symbol ref">;
def FlatSymbolRefArrayAttr : _ArrayOf<FlatSymbolRefAttr, "flat symbol ref">;
def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">;
def IndexListArrayAttr : TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">;

// Dense arrays, and the elements of a vector or tensor.

class ElementsAttrBase<Pred condition, string summary> : _Stored<"ElementsAttr", "", summary, condition>;
def ElementsAttr : ElementsAttrBase<IsBuiltin<"ElementsAttr">, "constant vector/tensor attribute">;

class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : ElementsAttrBase<IsBuiltin<denseAttrName>, summaryName # " dense array attribute"> {
  let storageType = "::mlir::" # denseAttrName;
  let returnType = "::llvm::ArrayRef<" # cppType # ">";
  let constBuilderCall = "$_builder.get" # denseAttrName # "($0)";
}
def DenseBoolArrayAttr : DenseArrayAttrBase<"DenseBoolArrayAttr", "bool", "i1">;
def DenseF32ArrayAttr : DenseArrayAttrBase<"DenseF32ArrayAttr", "float", "f32">;
def DenseF64ArrayAttr : DenseArrayAttrBase<"DenseF64ArrayAttr", "double", "f64">;
foreach width = [8, 16, 32, 64] in
  def DenseI # width # "ArrayAttr"
      : DenseArrayAttrBase<"DenseI" # width # "ArrayAttr", "int" # width # "_t", "i" # width>;

class _Dense<string view, Pred condition, string summary>
    : ElementsAttrBase<And<[IsBuiltin<view>, condition]>, summary> {
  let storageType = "::mlir::" # view;
  let returnType = "::mlir::" # view;
}
class _DenseOf<Type element> : _Carries<RustPredOfPart<"$_self.element_type($_ctx)", element.predicate>>;
class _DenseShaped<list<int> dims>
    : _Carries<RustPred<"matches!($_self.shape($_ctx), Some([" # !interleave(dims, ", ") # "]))">>;
class _DenseBuilder<Type element, list<int> dims>
    : StrFunc<"::mlir::DenseElementsAttr::get(::mlir::RankedTensorType::get({"
              # !interleave(dims, ", ") # "}, " # element.builderCall # "), $0)">;

class IntElementsAttrBase<Pred condition, string summary>
    : _Dense<"DenseIntElementsAttr", condition, summary>;
class IntElementsAttrOf<int width>
    : IntElementsAttrBase<_DenseOf<AnyI<width>>, width # "-bit integer elements attribute">;
class SignlessIntElementsAttr<int width>
    : IntElementsAttrBase<_DenseOf<I<width>>, width # "-bit signless integer elements attribute"> {
  let constBuilderCall = _DenseBuilder<I<width>, []>.result;
}
class RankedSignlessIntElementsAttr<int width, list<int> dims> : SignlessIntElementsAttr<width> {
  let predicate = And<[SignlessIntElementsAttr<width>.predicate, _DenseShaped<dims>]>;
  let summary = width # "-bit signless int elements attribute of shape [" # !interleave(dims, ", ") # "]";
  let constBuilderCall = _DenseBuilder<I<width>, dims>.result;
}
class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;

def AnyIntElementsAttr : IntElementsAttrBase<TruePred, "integer elements attribute">;
def IndexElementsAttr : IntElementsAttrBase<_DenseOf<Index>, "index elements attribute">;
foreach width = [32, 64] in {
  def AnyI # width # "ElementsAttr" : IntElementsAttrOf<width>;
  def I # width # "ElementsAttr" : SignlessIntElementsAttr<width>;
}

class FloatElementsAttr<int width>
    : _Dense<"DenseFPElementsAttr", _DenseOf<F<width>>, width # "-bit float elements attribute"> {
  let constBuilderCall = _DenseBuilder<F<width>, []>.result;
}
class RankedFloatElementsAttr<int width, list<int> dims>
    : _Dense<"DenseFPElementsAttr", And<[_DenseOf<F<width>>, _DenseShaped<dims>]>,
             width # "-bit float elements attribute of shape [" # !interleave(dims, ", ") # "]"> {
  let constBuilderCall = _DenseBuilder<F<width>, dims>.result;
}
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;
def F64ElementsAttr : FloatElementsAttr<64>;

def StringElementsAttr : _Dense<"DenseStringElementsAttr", TruePred, "string elements attribute">;

// Attributes that C++ computes from the op. They are not stored.

class DerivedAttr<code ret, code b, code convert = ""> : Attr<TruePred, "derived attribute"> {
  code body = b;
  let returnType = ret;
  let convertFromStorage = convert;
}
class DerivedTypeAttr<code body> : DerivedAttr<"::mlir::Type", body>;

#endif
