// The canonical rules of memref.

include "MemRef.td"
include "../shared/Rules.td"

def CastSpaceTwice : Rule<(MemRef_MemorySpaceCastOp (MemRef_MemorySpaceCastOp $x)), (MemRef_MemorySpaceCastOp $x)>;
def AssumeAlignmentTwice : GivesX<(MemRef_AssumeAlignmentOp (MemRef_AssumeAlignmentOp:$x $_, $bytes), $bytes)>;
def CopyToItself : Pattern<(MemRef_CopyOp $x, $x), []>, Canonical;
