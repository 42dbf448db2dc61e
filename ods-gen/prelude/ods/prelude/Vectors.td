// Constraints on vectors. Unless a name says `AnyRank`, `Fixed` or `Scalable`, rank 0 is refused.

#ifndef ODS_VECTORS
#define ODS_VECTORS

include "ods/prelude/Containers.td"

def IsVectorOfAnyRankTypePred : IsBuiltin<"VectorType">;
def IsFixedVectorOfAnyRankTypePred : RustPred<"rt::constraints::is_fixed_vector($_self, $_ctx)">;
def IsVectorTypeWithAnyDimScalablePred : RustPred<"rt::constraints::is_scalable_vector($_self, $_ctx)">;

class _NotRank0<Pred vector> : And<[vector, RustPred<"$_self.rank($_ctx) != Some(0)">]>;
def IsVectorOfNonZeroRankTypePred : _NotRank0<IsVectorOfAnyRankTypePred>;
def IsFixedVectorOfNonZeroRankTypePred : _NotRank0<IsFixedVectorOfAnyRankTypePred>;

class _ScalableDims<code test>
    : RustPred<"rt::constraints::scalable_dims($_self, $_ctx).is_some_and(|dims| " # test # ")">;
def IsVectorTypeWithAllDimsScalablePred : _NotRank0<_ScalableDims<"!dims.contains(&false)">>;
def IsVectorTypeWithOnlyTrailingDimScalablePred
    : _ScalableDims<"matches!(dims, [leading @ .., true] if !leading.contains(&true))">;

class IsVectorOfShape<list<int> shape>
    : RustPred<"matches!($_self.shape($_ctx), Some([" # !interleave(shape, ", ") # "]))">;

// By element type.

class _VectorOf<Pred kind, string descr, list<Type> types>
    : ShapedContainerType<types, kind, descr, "::mlir::VectorType">;
class VectorOfAnyRankOf<list<Type> allowedTypes>
    : _VectorOf<IsVectorOfAnyRankTypePred, "vector", allowedTypes>;
class VectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _VectorOf<IsVectorOfNonZeroRankTypePred, "vector", allowedTypes>;
class FixedVectorOfAnyRank<list<Type> allowedTypes>
    : _VectorOf<IsFixedVectorOfAnyRankTypePred, "fixed-length vector", allowedTypes>;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _VectorOf<IsFixedVectorOfNonZeroRankTypePred, "fixed-length vector", allowedTypes>;
class ScalableVectorOfAnyRank<list<Type> allowedTypes>
    : _VectorOf<IsVectorTypeWithAnyDimScalablePred, "scalable vector", allowedTypes>;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes>
    : _VectorOf<IsVectorTypeWithOnlyTrailingDimScalablePred, "trailing scalable vector", allowedTypes>;

def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

// By rank.

class IsVectorOfRankPred<list<int> allowedRanks>
    : And<[IsVectorOfNonZeroRankTypePred, HasAnyRankOfPred<allowedRanks>]>;
class IsFixedVectorOfRankPred<list<int> allowedRanks>
    : And<[IsFixedVectorOfAnyRankTypePred, HasAnyRankOfPred<allowedRanks>]>;
class IsScalableVectorOfRankPred<list<int> allowedRanks>
    : And<[IsVectorTypeWithAnyDimScalablePred, HasAnyRankOfPred<allowedRanks>]>;

class _VectorSized<Pred pred, string what, list<int> sizes>
    : Type<pred, " of " # what # " " # !interleave(sizes, "/"), "::mlir::VectorType">;
class VectorOfRank<list<int> allowedRanks>
    : _VectorSized<IsVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class FixedVectorOfRank<list<int> allowedRanks>
    : _VectorSized<IsFixedVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class ScalableVectorOfRank<list<int> allowedRanks>
    : _VectorSized<IsScalableVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;

// By number of elements.

class _OfLength<Pred kind, list<int> lengths> : And<[kind, _MeasureIsOneOf<"element_count", lengths>]>;
class IsVectorOfLengthPred<list<int> allowedLengths>
    : _OfLength<IsVectorOfNonZeroRankTypePred, allowedLengths>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths>
    : _OfLength<IsFixedVectorOfAnyRankTypePred, allowedLengths>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths>
    : _OfLength<IsVectorTypeWithAnyDimScalablePred, allowedLengths>;
class IsVectorOfMinLengthPred<int minLength>
    : And<[IsVectorOfNonZeroRankTypePred, _MeasureIs<"element_count", ">= " # minLength>]>;
class IsVectorOfMaxLengthPred<int maxLength>
    : And<[IsVectorOfNonZeroRankTypePred, _MeasureIs<"element_count", "<= " # maxLength>]>;

class VectorOfLength<list<int> allowedLengths>
    : _VectorSized<IsVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class FixedVectorOfLength<list<int> allowedLengths>
    : _VectorSized<IsFixedVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class ScalableVectorOfLength<list<int> allowedLengths>
    : _VectorSized<IsScalableVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class VectorOfMinLength<int minLength>
    : _VectorSized<IsVectorOfMinLengthPred<minLength>, "at least length", [minLength]>;
class VectorOfMaxLength<int maxLength>
    : _VectorSized<IsVectorOfMaxLengthPred<maxLength>, "at most length", [maxLength]>;

// By several of these at once.

class _VectorWith<list<Type> parts>
    : AllOfType<parts, !interleave(!foreach(part, parts, part.summary), ""), "::mlir::VectorType">;

class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _VectorWith<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfRank<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _VectorWith<[FixedVectorOfAnyRank<allowedTypes>, VectorOfRank<allowedRanks>]>;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorWith<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfLength<allowedLengths>]>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorWith<[FixedVectorOfAnyRank<allowedTypes>, FixedVectorOfLength<allowedLengths>]>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorWith<[ScalableVectorOfAnyRank<allowedTypes>, ScalableVectorOfLength<allowedLengths>]>;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : _VectorWith<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfMinLength<minLength>,
                   VectorOfMaxLength<maxLength>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths,
                                           list<Type> allowedTypes>
    : _VectorWith<[ScalableVectorOfRank<allowedRanks>, ScalableVectorOfAnyRank<allowedTypes>,
                   ScalableVectorOfLength<allowedLengths>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes, list<Type> allowedTypes>
    : _VectorWith<[VectorWithTrailingDimScalableOf<allowedTypes>,
                   ShapedTypeWithNthDimOfSize<-1, allowedTrailingSizes>]>;

class FixedVectorOfShapeAndType<list<int> shape, Type elType>
    : _VectorOf<And<[IsFixedVectorOfAnyRankTypePred, IsVectorOfShape<shape>]>,
                "vector<" # !interleave(shape, "x") # "x" # elType # ">", [elType]>,
      SameBuildabilityAs<elType, "::mlir::VectorType::get({" # !interleave(shape, ", ") # "}, "
                                 # elType.builderCall # ")">;

#endif
