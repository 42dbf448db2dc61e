// Constraints on complex numbers, tuples, tensors and memrefs.

#ifndef ODS_CONTAINERS
#define ODS_CONTAINERS

include "ods/prelude/Scalars.td"

foreach view = ["Shaped", "Tensor", "RankedTensor", "UnrankedTensor", "MemRef", "UnrankedMemRef",
                "BaseMemRef", "Tuple"] in
  def Is # view # "TypePred" : IsBuiltin<view # "Type">;

def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
def HasValueSemanticsPred : RustPred<"rt::constraints::has_value_semantics($_self, $_ctx)">;
def HasRankPred : RustPred<"$_self.has_rank($_ctx)">;
def HasStaticShapePred : RustPred<"$_self.has_static_shape($_ctx)">;
def HasStridesPred : RustPred<"rt::constraints::is_strided($_self, $_ctx)">;

// The number that `rt::constraints::<measure>` gives is one of `values`.
class _MeasureIsOneOf<string measure, list<int> values, string argument = "">
    : RustPred<"rt::constraints::" # measure # "($_self, $_ctx" # argument # ").is_some_and(|n| ["
               # !interleave(values, ", ") # "].contains(&n))">;
class _MeasureIs<string measure, string comparison>
    : RustPred<"rt::constraints::" # measure # "($_self, $_ctx).is_some_and(|n| n " # comparison # ")">;

class HasAnyRankOfPred<list<int> ranks>
    : Or<!foreach(rank, ranks, RustPred<"$_self.rank($_ctx) == Some(" # rank # ")">)>;
class HasRankGreaterOrEqualPred<int rank> : _MeasureIs<"rank", ">= " # rank>;

// A negative `n` counts from the last dimension.
class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes>
    : _MeasureIsOneOf<"dimension_from_either_end", allowedSizes, ", " # n>;
class NormalizeIndex<int value> { int ret = !if(!ge(value, 0), !add(value, 1), !mul(value, -1)); }
class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
    : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>,
           " with dim " # n # " having a size of {" # !interleave(allowedSizes, ", ") # "}",
           "::mlir::ShapedType">;

class _ElementIs<Pred pred> : RustPredOfPart<"$_self.element_type($_ctx)", pred>;

class _Holding<Pred container, Pred elements, string descr, Type element, string cppType>
    : Type<And<[container, elements]>, descr # " of " # element.summary # " values", cppType>;

class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr,
                    string cppType = "::mlir::Type">
    : _Holding<containerPred, SubstLeaves<"$_self", elementTypeCall, etype.predicate>, descr, etype, cppType>;

class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr,
                          string cppType = "::mlir::Type">
    : _Holding<containerPred, _ElementIs<AnyTypeOf<allowedTypes>.predicate>, descr,
               AnyTypeOf<allowedTypes>, cppType>;

def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped", "::mlir::ShapedType">;
class TensorOrMemRef<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "Tensor or MemRef", "::mlir::ShapedType">;

// Complex numbers and tuples.

def AnyComplex : _Builtin<"ComplexType", "complex-type">;
class Complex<Type elType>
    : ConfinedType<AnyComplex, [RustPredOfPart<"rt::constraints::complex_element($_self, $_ctx)", elType.predicate>],
                   "complex type with " # elType.summary # " elements">,
      SameBuildabilityAs<elType, "::mlir::ComplexType::get(" # elType.builderCall # ")"> {
  Type elementType = elType;
}

def AnyTuple : _Builtin<"TupleType", "tuple">;

class _Mixed<Type element, Pred container, Pred each, string descr>
    : Type<And<[container, each]>, descr # " with any combination of " # element.summary # " values"> {
  Type elementType = element;
}
class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr>
    : _Mixed<etype, containerPred,
             Concat<"llvm::all_of(" # elementTypesCall # ", [](Type member) { return ",
                    SubstLeaves<"$_self", "member", etype.predicate>, "; })">, descr> {
  code getElementTypesCall = elementTypesCall;
}
class _Tuple<Type element, string members, string descr>
    : _Mixed<element, IsTupleTypePred,
             RustPredOfEach<"rt::constraints::" # members # "($_self, $_ctx)", element.predicate>, descr>;
class TupleOf<list<Type> allowedTypes> : _Tuple<AnyTypeOf<allowedTypes>, "tuple_members", "tuple">;
class NestedTupleOf<list<Type> allowedTypes>
    : _Tuple<AnyTypeOf<allowedTypes>, "tuple_leaves", "nested tuple">;

// Tensors and memrefs.

class _ShapedOf<string view, list<Type> types, string summary, list<Pred> preds = []>
    : ShapedContainerType<types, And<!listconcat([IsBuiltin<view>], preds)>, summary, "::mlir::" # view>;
class _Ranks<list<int> ranks> : StrFunc<!interleave(ranks, "D/") # "D ">;

class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : _ShapedOf<"TensorType", allowedTypes, summary, preds>;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "ranked tensor">
    : _ShapedOf<"RankedTensorType", allowedTypes, summary, preds>;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "unranked tensor">
    : _ShapedOf<"UnrankedTensorType", allowedTypes, summary, preds>;
class Non0RankedTensorOf<list<Type> allowedTypes>
    : TensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "non-0-ranked.tensor">;
class StaticShapeTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [HasStaticShapePred], "statically shaped tensor">;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
    : RankedTensorOf<allowedTypes, [HasAnyRankOfPred<ranks>], _Ranks<ranks>.result # "tensor">;
class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;

class MemRefOf<list<Type> allowedTypes> : _ShapedOf<"MemRefType", allowedTypes, "memref">;
class UnrankedMemRefOf<list<Type> allowedTypes>
    : _ShapedOf<"UnrankedMemRefType", allowedTypes, "unranked.memref">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [],
                               string summary = "ranked or unranked memref">
    : _ShapedOf<"BaseMemRefType", allowedTypes, summary, preds>;

class _MemRefThat<Pred pred, string prefix, list<Type> types>
    : ConfinedType<MemRefOf<types>, [pred], prefix # MemRefOf<types>.summary>;
class Non0RankedMemRefOf<list<Type> allowedTypes>
    : _MemRefThat<HasRankGreaterOrEqualPred<1>, "non-0-ranked.", allowedTypes>;
class StaticShapeMemRefOf<list<Type> allowedTypes>
    : _MemRefThat<HasStaticShapePred, "statically shaped ", allowedTypes>;
class StridedMemRefOf<list<Type> allowedTypes> : _MemRefThat<HasStridesPred, "strided ", allowedTypes>;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : _MemRefThat<HasAnyRankOfPred<ranks>, _Ranks<ranks>.result, allowedTypes>;
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks> : MemRefRankOf<allowedTypes, ranks>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor],
                                              "non-0-ranked or unranked tensor", "::mlir::TensorType">;
def IndexTensor : TensorOf<[Index]>;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;
class AnyStridedMemRefOfRank<int rank>
    : ConfinedType<AnyStridedMemRef, [HasAnyRankOfPred<[rank]>],
                   AnyStridedMemRef.summary # " of rank " # rank, "::mlir::Type">;

foreach element = ["I1", "I8", "I16", "I32", "I64", "BF16", "F16", "F32", "F64"] in {
  def element # "Tensor" : TensorOf<[!cast<Type>(element)]>;
  def element # "MemRef" : MemRefOf<[!cast<Type>(element)]>;
}

// A scalar, or a vector or tensor of such scalars.

class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "container with value semantics">;
class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : Type<Or<[allowedType.predicate, ValueSemanticsContainerOf<[allowedType]>.predicate]>, name>;

def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike
    : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;
def SignlessIntegerOrFloatLike
    : AnyTypeOf<[SignlessIntegerLike, FloatLike], "signless-integer-like or floating-point-like">;
def SignlessIntegerOrIndexOrFloatLike : AnyTypeOf<[SignlessIntegerOrIndexLike, FloatLike],
                                                  "signless-integer-or-index-like or floating-point-like">;

#endif
