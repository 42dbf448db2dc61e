// The canonical rules of complex.

include "Complex.td"
include "../arith/Arith.td"
include "../shared/Rules.td"

def CreateFromOwnParts : GivesX<(Complex_CreateOp (Complex_ReOp $x, $_), (Complex_ImOp $x, $_))>;
def RealOfCreate : GivesX<(Complex_ReOp (Complex_CreateOp $x, $_), $_)>;
def ImaginaryOfCreate : GivesX<(Complex_ImOp (Complex_CreateOp $_, $x), $_)>;
def RealOfNegated : Rule<(Complex_ReOp (Complex_NegOp (Complex_CreateOp $x, $_), $_), $_), (Arith_NegFOp $x)>;
def ImaginaryOfNegated : Rule<(Complex_ImOp (Complex_NegOp (Complex_CreateOp $_, $x), $_), $_), (Arith_NegFOp $x)>;
def NegateTwice : GivesX<(Complex_NegOp (Complex_NegOp $x, $_), $_)>;
def ConjugateTwice : GivesX<(Complex_ConjOp (Complex_ConjOp $x, $_), $_)>;

class IsNumber<string real, string imaginary>
    : Holds<"super::is_number($0, [" # real # ", " # imaginary # "], $_ir)">;

def SubtractZero : GivesX<(Complex_SubOp $x, $y, $_), [(IsNumber<"0.0", "0.0"> $y)]>;
def AddNegativeZero : GivesX<(Complex_AddOp $x, $y, $_), [(IsNumber<"-0.0", "-0.0"> $y)]>;

// These hold only without rounding, infinities and signed zeros.
def IsFast : Holds<"crate::arith::rules::allows($0, crate::arith::FastMathFlags::FAST, $_ir)">;
class FastGivesX<dag source, list<dag> constraints = []> : GivesX<source, [(IsFast $result)] # constraints>;

def AddZero : FastGivesX<(Complex_AddOp:$result $x, $y, $_), [(IsNumber<"0.0", "0.0"> $y)]>;
def MultiplyByOne : FastGivesX<(Complex_MulOp:$result $x, $y, $_), [(IsNumber<"1.0", "0.0"> $y)]>;
def DivideByOne : FastGivesX<(Complex_DivOp:$result $x, $y, $_), [(IsNumber<"1.0", "0.0"> $y)]>;
def AddWhatWasSubtracted : FastGivesX<(Complex_AddOp:$result (either (Complex_SubOp $x, $y, $_), $y), $_)>;
def SubtractWhatWasAdded : FastGivesX<(Complex_SubOp:$result (Complex_AddOp $x, $y, $_), $y, $_)>;
def ExpOfLog : FastGivesX<(Complex_ExpOp:$result (Complex_LogOp $x, $_), $_)>;

def IsComplex : Holds<"$0.ty($_ir).is::<rt::ComplexType>($_ctx)">;
def IsPlain : Holds<"$0.ty($_ir).is_signless_integer($_ctx) || $0.ty($_ir).is_float($_ctx)">;

def NeedlessBitcast : GivesX<(Complex_BitcastOp:$result $x), [(SameType $x, $result)]>;
def BitcastAndBack : GivesX<(Complex_BitcastOp:$result (Complex_BitcastOp $x)), [(SameType $x, $result)]>;
def BitcastThroughComplex : Rule<(Complex_BitcastOp:$result (Complex_BitcastOp $x)), (Arith_BitcastOp $x),
                                 [(IsPlain $x), (IsPlain $result), (OtherType $x, $result)]>;
def BitcastOfPlainBitcast : Rule<(Complex_BitcastOp:$result (Arith_BitcastOp $x)), (Complex_BitcastOp $x),
                                 [(IsComplex $result)]>;
def PlainBitcastOfBitcast : Rule<(Arith_BitcastOp (Complex_BitcastOp $x)), (Complex_BitcastOp $x), [(IsComplex $x)]>;
