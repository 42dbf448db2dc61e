// One group of ops and rules for each thing that a rule can say.

include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "ods/Rules.td"

def Calc : Dialect {
  let name = "calc";
  let cppNamespace = "::calc";
  let hasCanonicalizer = 1;
}

class CalcOp<string name, dag given, dag gives = (outs AnyType:$out), list<Trait> traits = []>
    : Op<Calc, name, [Pure] # traits> {
  let arguments = given;
  let results = gives;
}
class Alike<string name, dag given> : CalcOp<name, given, (outs AnyType:$out), [SameOperandsAndResultType]>;
class OfOne<string name> : Alike<name, (ins AnyType:$input)>;
class OfTwo<string name> : Alike<name, (ins AnyType:$lhs, AnyType:$rhs)>;

def FlipOp : OfOne<"flip">;
def PlusOp : OfTwo<"plus">;
def TimesOp : OfTwo<"times">;
def ConvertOp : CalcOp<"convert", (ins AnyType:$input)>;
def MarkOp : Alike<"mark", (ins AnyType:$input, StrAttr:$label)>;

// Canonicalizations: a rule, a hook that is written, and one that is not.
def FlipTwice : Pat<(FlipOp (FlipOp $x)), (replaceWithValue $x)>, Canonical;
def CopyOp : OfOne<"copy"> { let hasCanonicalizer = 1; }
def RestOp : OfOne<"rest"> { let hasCanonicalizeMethod = 1; }

// `either` tries the other order if anything later declines.
def UndoOp : OfTwo<"undo">;
def UndoPlus : Pat<(UndoOp (PlusOp (either $kept, $x)), $x), (replaceWithValue $kept)>;

// Benefits, and the order of names among equals.
def RankOp : OfOne<"rank">;
def Rank10 : Pat<(RankOp $x), (MarkOp $x, "ten")>;
def Rank9 : Pat<(RankOp $x), (MarkOp $x, "nine")>;
def RankDeep : Pat<(RankOp (FlipOp $x)), (MarkOp $x, "deep")>;
def RankFloat : Pat<(RankOp AnyFloat:$x), (MarkOp $x, "float"), [], [], (addBenefit 2)>;

// Attributes: literals, one name twice, C++ and Rust.
def StepOp : Alike<"step", (ins AnyType:$input, I16Attr:$size)>;
def Opposite : Constraint<CPred<"$0.getInt() == -$1.getInt()">>;
def Doubled : NativeCodeCall<"$0.getInt() * 2">;
def StepNowhere : Pat<(StepOp $x, 0), (replaceWithValue $x)>;
def StepBack : Pat<(StepOp (StepOp $x, $a), $b), (replaceWithValue $x), [(Opposite $a, $b)]>;
def StepTwice : Pat<(StepOp (StepOp $x, $n), $n), (StepOp $x, (Doubled $n))>;
def StepDown : Pat<(StepOp $x, ConfinedAttr<I16Attr, [IntMaxValue<-100>]>:$n),
                   (MarkOp $x, (RustCall<"Attr::string($_ctx, &$0.display($_ctx))"> $n))>;

// What is left out has its default: in a source too.
def Mode : I32Enum<"Mode", "a mode", [I32EnumCase<"Soft", 0, "soft">, I32EnumCase<"Hard", 1, "hard">]> {
  let cppNamespace = "::calc";
}
def ModeAttr : EnumAttr<Calc, Mode, "mode"> { let assemblyFormat = "`<` $value `>`"; }
def ClipOp : Alike<"clip", (ins AnyType:$input, Optional<AnyType>:$limit,
                            DefaultValuedAttr<ModeAttr, "::calc::Mode::Soft">:$mode,
                            OptionalAttr<StrAttr>:$note, UnitAttr:$loud)>;
def TrimOp : OfOne<"trim">;
def ClipPlain : Pat<(ClipOp (MarkOp $x, "plain")), (replaceWithValue $x)>;
def ClipNoted : Pat<(ClipOp (MarkOp $x, "noted"), $_, $_, $note, $_), (MarkOp $x, $note)>;
def ClipUnnoted : Pat<(ClipOp (MarkOp $x, "bare"), (FlipOp $y), $_, IsNullAttr, ConstUnitAttr), (PlusOp $x, $y)>;
def TrimHard : Pat<(TrimOp $x), (ClipOp $x, ?, ConstantEnumCase<ModeAttr, "hard">)>;

// C++ over floats, strings and lists. `{}` is an empty list.
def GainOp : Alike<"gain", (ins AnyType:$input, F32Attr:$factor, StrAttr:$label, I64ArrayAttr:$axes)>;
def Product : NativeCodeCall<"$_builder.getF32FloatAttr($0.getValueAsDouble() * $1.getValueAsDouble())">;
def Joined : NativeCodeCall<[{ $_builder.getStringAttr($0.getValue() + "." + $1.str()) }]>;
def CopyAttrs : NativeCodeCallVoid<"$1.getDefiningOp()->setDiscardableAttrs($0.getDefiningOp()->getDiscardableAttrDictionary())">;
def GainOnce : Pat<(GainOp:$old (GainOp $x, $f, $a, ConstantAttr<I64ArrayAttr, "{}">), $g, $b, $axes),
                   (GainOp:$new $x, (Product $f, $g), (Joined $a, $b), $axes), [], [(CopyAttrs $old, $new)]>;

// Properties.
def TurnOp : Alike<"turn", (ins AnyType:$input, I64Prop:$quarters)>;
def TurnFully : Pat<(TurnOp $x, ConstantProp<I64Prop, "4">), (replaceWithValue $x)>;
def TurnOnce : Pat<(TurnOp (TurnOp $x, $a), $b), (TurnOp $x, (NativeCodeCall<"$0 + $1"> $a, $b))>;

// Result types: given in each way, and inferred.
def LessOp : CalcOp<"less", (ins AnyType:$lhs, AnyType:$rhs), (outs I1:$out)>;
def DetourOp : OfTwo<"detour">;
def Detour : Pat<(DetourOp $x, $y),
  (ConvertOp (LessOp (ConvertOp $x, (returnType F64)),
                     (ConvertOp (ConvertOp $y, (returnType "$_builder.getIndexType()")),
                                (returnType (NativeCodeCall<"$0.getType()"> $x)))))>;

// Several results.
def HalvesOp : CalcOp<"halves", (ins I32:$input), (outs I32:$low, I32:$high)>;
def HighOp : OfOne<"high">;
def SwapOp : CalcOp<"swap", (ins I32:$lhs, I32:$rhs), (outs I32:$first, I32:$second)>;
def High : Pat<(HighOp I32:$x), (HalvesOp:$halves__1 $x)>;
def FlipLow : Pat<(FlipOp (HalvesOp:$halves__0 $x)), (TimesOp $x, $halves__1)>;
def Swap : Pattern<(SwapOp:$both $a, $b), [(FlipOp:$unused $a), (replaceWithValue $b), (replaceWithValue $a)],
                   [(Constraint<Neg<HasNoUseOf.predicate>>:$both__0)]>;

// Lists of operands and of results.
def GatherOp : CalcOp<"gather", (ins Variadic<AnyType>:$inputs)>;
def AppendOp : CalcOp<"append", (ins AnyType:$last, Variadic<AnyType>:$inputs)>;
def ForwardOp : CalcOp<"forward", (ins Variadic<AnyType>:$inputs), (outs Variadic<AnyType>:$outs)>;
def GatherPair : Pat<(GatherOp (variadic (either (FlipOp $a), $b))), (TimesOp $a, $b)>;
def Append : Pat<(AppendOp $last, Variadic<I32>:$inputs), (GatherOp (variadic $inputs, $last))>;
def Forward : Pat<(ForwardOp $inputs), (replaceWithValue $inputs)>;

// Constants of any dialect, calls that build, and calls that become hooks.
def PowerOp : OfTwo<"power">;
def IsZero : AttrConstraint<CPred<"::mlir::matchPattern($_self, ::mlir::m_Zero())">>;
def IsTwo : AttrConstraint<RustPred<"$_self.as_int($_ctx) == Some(2)">>;
def One : NativeCodeCall<"makeOne($_builder, $_loc, $0.getType())">;
def Labelled : NativeCodeCall<"findLabel($_self, $0, $1)">;
def IsShort : Constraint<CPred<"isShort($0)">>;
def KeepAttrs : NativeCodeCallVoid<"for (auto a : $0.getDefiningOp()->getAttrs()) keep($1, a);">;
def PowerZero : Pat<(PowerOp $x, (ConstantLikeMatcher IsZero)), (One $x)>;
def PowerTwo : Pat<(PowerOp:$old $x, (ConstantLikeMatcher IsTwo)),
                   (NativeCodeCall<"calc::TimesOp::create($_builder, $_loc, $0...)">:$new $x, $x),
                   [], [(KeepAttrs $old, $new)]>;
def PowerLabelled : Pat<(PowerOp $x, (Labelled $y, StrAttr:$label)), (MarkOp (PlusOp $x, $y), $label),
                        [(IsShort $label)]>;
def Both : RustCall<"[$0, FlipOp::build($0).value($_builder)?]", 2>;
def MirrorOp : CalcOp<"mirror", (ins I32:$input), (outs I32:$same, I32:$flipped)>;
def Mirror : Pat<(MirrorOp $x), (Both $x)>;

// An op's class in a constraint; an op without results.
def ShowOp : Op<Calc, "show"> { let arguments = (ins AnyType:$input); }
def PrintOp : Op<Calc, "print"> { let arguments = (ins AnyType:$input); }
def IsFlipped : Constraint<CPred<"llvm::isa_and_nonnull<::calc::FlipOp>($0.getDefiningOp())">>;
def IsCopied : Constraint<CPred<"$0.getDefiningOp<::calc::CopyOp>()">>;
def : Pat<(ShowOp $x), (PrintOp $x), [(IsCopied $x)]>;
def : Pattern<(ShowOp $x), [(PrintOp $x), (PrintOp $x)], [(IsFlipped $x)]>;

// Locations. `location` is also the name of a part here.
def PlaceOp : Alike<"place", (ins AnyType:$location)>;
def Place : Pat<(PlaceOp:$outer (FlipOp:$inner $x)),
                (PlusOp (RestOp $x, (location $inner)),
                        (TimesOp (RestOp $x, (location "named")), $x, (location $outer, $inner, "both")))>;
