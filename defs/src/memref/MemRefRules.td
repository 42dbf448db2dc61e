// The canonical rules of memref.

include "MemRef.td"
include "../shared/Rules.td"

def CastSpaceTwice : Rule<(MemRef_MemorySpaceCastOp (MemRef_MemorySpaceCastOp $x)), (MemRef_MemorySpaceCastOp $x)>;
def AssumeAlignmentTwice : GivesX<(MemRef_AssumeAlignmentOp (MemRef_AssumeAlignmentOp:$x $_, $bytes), $bytes)>;
def CopyToItself : Pattern<(MemRef_CopyOp $x, $x), []>, Canonical;

def IsEmpty : Holds<"$0.ty($_ir).shape($_ctx).is_some_and(|shape| shape.contains(&0))">;
def CopyFromEmpty : Pattern<(MemRef_CopyOp $x, $_), [], [(IsEmpty $x)]>, Canonical;
def CopyToEmpty : Pattern<(MemRef_CopyOp $_, $x), [], [(IsEmpty $x)]>, Canonical;
