// The canonical rules of arith. Constants stand on the right of commutative ops by now.

include "Arith.td"
include "../shared/Rules.td"

// Ops that undo each other

def AddWhatWasSubtracted : GivesX<(Arith_AddIOp (either (Arith_SubIOp $x, $y, $_), $y), $_)>;
def SubtractWhatWasAdded : GivesX<(Arith_SubIOp (Arith_AddIOp (either $x, $y), $_), $y, $_)>;
def SubtractDifference : GivesX<(Arith_SubIOp $y, (Arith_SubIOp $y, $x, $_), $_)>;
def XorTwice : GivesX<(Arith_XOrIOp (either (Arith_XOrIOp (either $x, $y)), $y))>;
def AndTwice : GivesX<(Arith_AndIOp (either (Arith_AndIOp:$x (either $y, $_)), $y))>;
def NegateTwice : GivesX<(Arith_NegFOp (Arith_NegFOp $x, $_), $_)>;

class RulesOut<string flag>
    : Holds<"super::rules::overflow_flags($0, $_ir).contains(IntegerOverflowFlags::" # flag # ")">;

class DivideProduct<Op division, string flag>
    : GivesX<(division (Arith_MulIOp:$product (either $x, $y), $_), $y, $_), [(RulesOut<flag> $product)]>;
def DivideSignedProduct : DivideProduct<Arith_DivSIOp, "NSW">;
def DivideUnsignedProduct : DivideProduct<Arith_DivUIOp, "NUW">;

def AndComplement : Rule<(Arith_AndIOp (either (Arith_XOrIOp $x, AllOnes), $x)), (Arith_ConstantOp (Filled<0> $x))>;
def OrComplement : Rule<(Arith_OrIOp (either (Arith_XOrIOp $x, AllOnes), $x)), (Arith_ConstantOp $ones)>;

// Two constants meet

defvar A = (ConstantLikeMatcher APIntAttr:$a);
defvar B = (ConstantLikeMatcher APIntAttr:$b);

// A constant that combines two others, and the flags of an op that takes it in their place.
class Combined<string how, dag operands> {
  defvar combination = "super::rules::Combination::" # how;
  dag constant = (Arith_ConstantOp !setdagop(operands, RustCall<combination # ".constant($0, $1, $_ctx)?">));
  dag flags = !con(!setdagop(operands, RustCall<combination # ".flags($0, $1, [$2, $3], $_ir)?">),
                   !setdagop((ins $outer, $inner), RustCall<combination # ".flags($0, $1, [$2, $3], $_ir)?">));
}
defvar APlusB = Combined<"Sum", (ins $a, $b)>;
defvar AMinusB = Combined<"Difference", (ins $a, $b)>;
defvar BMinusA = Combined<"Difference", (ins $b, $a)>;
defvar ATimesB = Combined<"Product", (ins $a, $b)>;

class OnTheRight<dag source, Op op, Combined combined> : Rule<source, (op $x, combined.constant, combined.flags)>;
class SubtractsX<dag source, Combined combined> : Rule<source, (Arith_SubIOp combined.constant, $x, combined.flags)>;

defvar XPlusA = (Arith_AddIOp:$inner $x, A, $_);
defvar XMinusA = (Arith_SubIOp:$inner $x, A, $_);
defvar AMinusX = (Arith_SubIOp:$inner A, $x, $_);

def AddToSum : OnTheRight<(Arith_AddIOp:$outer XPlusA, B, $_), Arith_AddIOp, APlusB>;
def AddToLessened : OnTheRight<(Arith_AddIOp:$outer XMinusA, B, $_), Arith_AddIOp, BMinusA>;
def AddToRest : SubtractsX<(Arith_AddIOp:$outer AMinusX, B, $_), APlusB>;
def LessenSum : OnTheRight<(Arith_SubIOp:$outer XPlusA, B, $_), Arith_AddIOp, AMinusB>;
def LessenLessened : OnTheRight<(Arith_SubIOp:$outer XMinusA, B, $_), Arith_SubIOp, APlusB>;
def LessenRest : SubtractsX<(Arith_SubIOp:$outer AMinusX, B, $_), AMinusB>;
def SubtractSum : SubtractsX<(Arith_SubIOp:$outer B, XPlusA, $_), BMinusA>;
def SubtractLessened : SubtractsX<(Arith_SubIOp:$outer B, XMinusA, $_), APlusB>;
def SubtractRest : OnTheRight<(Arith_SubIOp:$outer B, AMinusX, $_), Arith_AddIOp, BMinusA>;
def MultiplyProduct
    : OnTheRight<(Arith_MulIOp:$outer (Arith_MulIOp:$inner $x, A, $_), B, $_), Arith_MulIOp, ATimesB>;

// Signs

def AddNegated : Rule<(Arith_AddIOp (either $x, (Arith_MulIOp $y, AllOnes, $_)), $_), (Arith_SubIOp $x, $y)>;
def SubtractMinuend : Rule<(Arith_SubIOp:$outer (Arith_SubIOp:$inner $x, $y, $_), $x, $_),
                           (Arith_SubIOp (Arith_ConstantOp (Filled<0> $y)), $y,
                                         (RustCall<"super::rules::common_flags([$0, $1], $_ir)"> $outer, $inner))>;

class OfNegated<Op op> : Rule<(op (Arith_NegFOp $x, $_), (Arith_NegFOp $y, $_), $flags), (op $x, $y, $flags)>;
def MultiplyNegated : OfNegated<Arith_MulFOp>;
def DivideNegated : OfNegated<Arith_DivFOp>;

// Ops with two results

class WithoutSecond<Op op, Op plain>
    : Pattern<(op:$both $x, $y), [(plain $x, $y), (Arith_ConstantOp (Filled<0> $both__1))], [(IsUnused $both__1)]>,
      Canonical;
def AddWithoutCarry : WithoutSecond<Arith_AddUIExtendedOp, Arith_AddIOp>;
def SignedLowHalf : WithoutSecond<Arith_MulSIExtendedOp, Arith_MulIOp>;
def UnsignedLowHalf : WithoutSecond<Arith_MulUIExtendedOp, Arith_MulIOp>;

class XAndZero<dag source>
    : Pattern<source, [(replaceWithValue $x), (Arith_ConstantOp (Filled<0> $both__1))]>, Canonical;
def AddZeroWithCarry : XAndZero<(Arith_AddUIExtendedOp:$both $x, Zero)>;
def UnsignedWideTimesOne : XAndZero<(Arith_MulUIExtendedOp:$both $x, One)>;

class WideTimesZero<Op op> : Pattern<(op $_, Zero), [(Arith_ConstantOp $zero), (Arith_ConstantOp $zero)]>, Canonical;
def SignedWideTimesZero : WideTimesZero<Arith_MulSIExtendedOp>;
def UnsignedWideTimesZero : WideTimesZero<Arith_MulUIExtendedOp>;

def IsBool : Holds<"$0.ty($_ir).element_or_self($_ctx) == Type::I1">;
def IsNoBool : Holds<"$0.ty($_ir).element_or_self($_ctx) != Type::I1">;
def IsNoIndex : Holds<"$0.ty($_ir).element_or_self($_ctx) != Type::INDEX">;

// The set bit of an `i1` is -1 when it is read with a sign.
def SignedWideTimesOne : Pattern<(Arith_MulSIExtendedOp $x, One),
    [(replaceWithValue $x),
     (Arith_ExtSIOp (Arith_CmpIOp ConstantEnumCase<Arith_CmpIPredicate, "slt">, $x, (Arith_ConstantOp (Filled<0> $x))))],
    [(IsNoBool $x), (IsNoIndex $x)]>, Canonical;

// Comparisons and selections

def NotCompare : Rule<(Arith_XOrIOp (Arith_CmpIOp:$test $_, $x, $y), AllOnes),
                      (Arith_CmpIOp (RustCall<"super::rules::opposite_predicate($0, $_ir)?"> $test), $x, $y)>;

defvar Equal = ConstantEnumCase<Arith_CmpIPredicate, "eq">;
defvar Unequal = ConstantEnumCase<Arith_CmpIPredicate, "ne">;

def SelectOnEqual : GivesX<(Arith_SelectOp (Arith_CmpIOp Equal, (either $x, $y)), $y, $x)>;
def SelectOnUnequal : GivesX<(Arith_SelectOp (Arith_CmpIOp Unequal, (either $x, $y)), $x, $y)>;
def SelectOnNot : Rule<(Arith_SelectOp (Arith_XOrIOp $test, AllOnes), $x, $y), (Arith_SelectOp $test, $y, $x)>;
def SelectAgainIfTrue : Rule<(Arith_SelectOp $test, (Arith_SelectOp $test, $x, $_), $y), (Arith_SelectOp $test, $x, $y)>;
def SelectAgainIfFalse : Rule<(Arith_SelectOp $test, $x, (Arith_SelectOp $test, $_, $y)), (Arith_SelectOp $test, $x, $y)>;

def IsPoison : Holds<"crate::shared::rewrite::is_poison($0, $_ir)">;
def SelectElsePoison : GivesX<(Arith_SelectOp $_, $x, $y), [(IsPoison $y)]>;
def SelectPoisonElse : GivesX<(Arith_SelectOp $_, $y, $x), [(IsPoison $y)]>;

def IsWideInteger : Holds<"$0.ty($_ir).is_integer($_ctx) && $0.ty($_ir) != Type::I1">;
defvar NotX = (Arith_XOrIOp $x, (Arith_ConstantOp (Filled<1> $x)));

def SelectTrueOrFalse : GivesX<(Arith_SelectOp:$result $x, One, Zero), [(SameType $x, $result)]>;
def SelectFalseOrTrue : Rule<(Arith_SelectOp:$result $x, Zero, One), NotX, [(SameType $x, $result)]>;
def SelectOneOrZero : Rule<(Arith_SelectOp:$result $x, One, Zero), (Arith_ExtUIOp $x), [(IsWideInteger $result)]>;
def SelectZeroOrOne : Rule<(Arith_SelectOp:$result $x, Zero, One), (Arith_ExtUIOp NotX), [(IsWideInteger $result)]>;

// Casts

def IsNarrower : Holds<"super::rules::width($0, $_ir) < super::rules::width($1, $_ir)">;
def IsNoWider : Holds<"super::rules::width($0, $_ir) <= super::rules::width($1, $_ir)">;

// `$2` is the number of bits that `$0` has more than `$1`.
def IsWidthBetween : Holds<"super::rules::is_width_between($0, $1, $2, $_ir)">;

multiclass Extension<Op extend, Op indexCast, Op wideProduct> {
  def Twice : Rule<(extend (extend $x)), (extend $x)>;
  def Undone : GivesX<(Arith_TruncIOp:$result (extend $x), $_), [(SameType $x, $result)]>;
  def PartlyUndone : Rule<(Arith_TruncIOp:$result (extend $x), $_), (extend $x), [(IsNarrower $x, $result)]>;
  def Overdone : Rule<(Arith_TruncIOp:$result (extend $x), $_), (Arith_TruncIOp $x), [(IsNarrower $result, $x)]>;
  def ToIndex : Rule<(indexCast (extend $x)), (indexCast $x)>;
  def IndexAndBack : GivesX<(indexCast:$result (indexCast:$between $x)),
                            [(SameType $x, $result), (IsNoWider $x, $between)]>;

  def And : Rule<(Arith_AndIOp (extend $x), (extend $y)), (extend (Arith_AndIOp $x, $y)), [(SameType $x, $y)]>;
  def Or : Rule<(Arith_OrIOp (extend $x), (extend $y)), (extend (Arith_OrIOp $x, $y)), [(SameType $x, $y)]>;
  def Xor : Rule<(Arith_XOrIOp (extend $x), (extend $y)), (extend (Arith_XOrIOp $x, $y)), [(SameType $x, $y)]>;
  def Equal : Rule<(Arith_CmpIOp Equal, (extend $x), (extend $y)), (Arith_CmpIOp Equal, $x, $y), [(SameType $x, $y)]>;
  def Unequal : Rule<(Arith_CmpIOp Unequal, (extend $x), (extend $y)), (Arith_CmpIOp Unequal, $x, $y),
                     [(SameType $x, $y)]>;
  def BoolIsSet : GivesX<(Arith_CmpIOp Unequal, (extend $x), Zero), [(IsBool $x)]>;

  def HighHalf : Rule<
      (Arith_TruncIOp:$result (Arith_ShRUIOp (Arith_MulIOp:$product (extend $x), (extend $y), $_),
                                             (ConstantLikeMatcher $amount), $_), $_),
      (wideProduct:$halves__1 $x, $y),
      [(SameType $x, $y), (SameType $x, $result), (IsWidthBetween $product, $x, $amount),
       (Holds<"super::rules::width($0, $_ir) == 2 * super::rules::width($1, $_ir)"> $product, $x)]>;
}
defm SignExtend : Extension<Arith_ExtSIOp, Arith_IndexCastOp, Arith_MulSIExtendedOp>;
defm ZeroExtend : Extension<Arith_ExtUIOp, Arith_IndexCastUIOp, Arith_MulUIExtendedOp>;

def SignExtendZeros : Rule<(Arith_ExtSIOp (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;
def TruncateTwice : Rule<(Arith_TruncIOp (Arith_TruncIOp $x, $_), $_), (Arith_TruncIOp $x)>;
def BitcastTwice : Rule<(Arith_BitcastOp (Arith_BitcastOp $x)), (Arith_BitcastOp $x)>;

// The copies of the sign are just the bits that are dropped.
def TruncateSignedShift : Rule<
    (Arith_TruncIOp:$result (Arith_ShRSIOp $x, (ConstantLikeMatcher $amount), $exact), $_),
    (Arith_TruncIOp (Arith_ShRUIOp $x, (Arith_ConstantOp $amount), $exact)), [(IsWidthBetween $x, $result, $amount)]>;

def IsExactIn : Holds<"super::rules::is_exact_in($0, $1, $_ir)">;
class Allows<string flag> : Holds<"super::rules::allows($0, FastMathFlags::" # flag # ", $_ir)">;

defvar Widened = (Arith_ExtFOp:$wide $x, $_);
def FloatExtendUndone : GivesX<(Arith_TruncFOp:$result Widened, $_, $_), [(SameType $x, $result), (IsExactIn $x, $wide)]>;
def FloatExtendOverdone : Rule<(Arith_TruncFOp:$result Widened, IsNullAttr, $_), (Arith_TruncFOp $x),
                               [(IsNarrower $result, $x), (IsExactIn $x, $wide)]>;
def FloatTruncateUndone : GivesX<(Arith_ExtFOp:$result (Arith_TruncFOp:$narrow $x, $_, $_), $_),
    [(SameType $x, $result), (Allows<"CONTRACT"> $narrow), (Allows<"CONTRACT"> $result)]>;
