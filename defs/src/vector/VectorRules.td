// The canonical rules of vector.

include "Vector.td"
include "../shared/Rules.td"

def BroadcastTwice : Rule<(Vector_BroadcastOp (Vector_BroadcastOp $x)), (Vector_BroadcastOp $x)>;
def ShapeCastTwice : Rule<(Vector_ShapeCastOp (Vector_ShapeCastOp $x)), (Vector_ShapeCastOp $x)>;
def BitCastTwice : Rule<(Vector_BitCastOp (Vector_BitCastOp $x)), (Vector_BitCastOp $x)>;

// A scalar in all lanes stays that, however the lanes are arranged.
def Scalar : Type<RustPred<"!$_self.is::<rt::VectorType>($_ctx)">, "scalar">;
defvar Splat = (Vector_BroadcastOp Scalar:$x);

def ShapeCastSplat : Rule<(Vector_ShapeCastOp Splat), (Vector_BroadcastOp $x)>;
def TransposeSplat : Rule<(Vector_TransposeOp Splat, $_), (Vector_BroadcastOp $x)>;
def SliceOfSplat : Rule<(Vector_ExtractStridedSliceOp Splat, $_, $_, $_), (Vector_BroadcastOp $x)>;
def ShuffleSplats : Rule<(Vector_ShuffleOp Splat, Splat, $_), (Vector_BroadcastOp $x)>;
def InsertSplatInSplat : Rule<(Vector_InsertOp Splat, Splat, $_, $_), (Vector_BroadcastOp $x)>;
def InsertScalarInSplat : Rule<(Vector_InsertOp $x, Splat, $_, $_), (Vector_BroadcastOp $x)>;
def InsertSliceOfSplat : Rule<(Vector_InsertStridedSliceOp Splat, Splat, $_, $_), (Vector_BroadcastOp $x)>;

def ShapeCastElements : Rule<(Vector_ShapeCastOp (Vector_FromElementsOp $all)), (Vector_FromElementsOp $all)>;
def ElementsOfElements : Rule<(Vector_ToElementsOp (Vector_FromElementsOp $all)), (replaceWithValue $all)>;

def InsertOverInsert : Rule<(Vector_InsertOp $new, (Vector_InsertOp $_, $x, $dynamic, $fixed), $dynamic, $fixed),
                            (Vector_InsertOp $new, $x, $dynamic, $fixed)>;
def InsertExtracted : GivesX<(Vector_InsertOp (Vector_ExtractOp $x, $dynamic, $fixed), $x, $dynamic, $fixed)>;
def InsertExtractedSlice : GivesX<(Vector_InsertStridedSliceOp (Vector_ExtractStridedSliceOp $x, $offsets, $_, $strides),
                                                               $x, $offsets, $strides)>;
def InsertWhole : GivesX<(Vector_InsertOp:$result $x, $_, $_, $_), [(SameType $x, $result)]>;
def InsertWholeSlice : GivesX<(Vector_InsertStridedSliceOp:$result $x, $_, $_, $_), [(SameType $x, $result)]>;

def IsOnlyPart : Holds<"super::canonicalize::is_only_part($0, $1, $_ir)">;
def ExtractAllOfCast : Rule<(Vector_ExtractOp:$part (Vector_ShapeCastOp:$whole $x), $_, $_), (Vector_ShapeCastOp $x),
                            [(IsOnlyPart $part, $whole)]>;
def InsertOnlyPart : Rule<(Vector_InsertOp $x, $whole, $_, $_), (Vector_BroadcastOp $x), [(IsOnlyPart $x, $whole)]>;

def KeepsOrder : Holds<"$0.defined_by($_ir).is_some_and(|op| super::canonicalize::keeps_order(op, $_ir))">;
def ShapeCastTransposed : Rule<(Vector_ShapeCastOp (Vector_TransposeOp:$turned $x, $_)), (Vector_ShapeCastOp $x),
                               [(KeepsOrder $turned)]>;
