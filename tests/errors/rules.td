include "mlir/Interfaces/InferTypeOpInterface.td"
include "ods/Rules.td"

def Bad : Dialect { let name = "bad"; }
class BadOp<string name, dag given, dag gives, list<Trait> traits = []> : Op<Bad, name, traits> {
  let arguments = given;
  let results = gives;
}
def AnyOp : BadOp<"any", (ins AnyType:$x), (outs AnyType:$out)>;
def PairOp : BadOp<"pair", (ins AnyType:$a, AnyType:$b), (outs AnyType:$out), [SameOperandsAndResultType]>;
def StepOp : BadOp<"step", (ins AnyType:$x, I32Attr:$size), (outs AnyType:$out)>;
def NameOp : BadOp<"name", (ins AnyType:$x, StrAttr:$text), (outs AnyType:$out)>;
def FloatOp : BadOp<"float", (ins F32:$x), (outs F32:$out)>;
def TestOp : BadOp<"test", (ins AnyType:$x), (outs I1:$out)>;
def ListOp : BadOp<"list", (ins Variadic<AnyType>:$all), (outs AnyType:$out)>;
def TwoOp : BadOp<"two", (ins AnyType:$x), (outs I1:$first, I1:$second)>;
def Same : Constraint<CPred<"$0 == $1">>;

// Names.
def : Pat<(AnyOp $value), (replaceWithValue $valeu)>; // error
def : Pat<(AnyOp $x), (TestOp:$x $x)>; // error
def : Pat<(StepOp $x, $x), (AnyOp $x)>; // error
def : Pat<(AnyOp (TwoOp:$two $x)), (replaceWithValue $two__2)>; // error
def : Pat<(AnyOp:$old $x), (TestOp $old)>; // error

// Counts.
def : Pat<(AnyOp $x, $y), (TestOp $x)>; // error
def : Pat<(AnyOp $x), (StepOp $x)>; // error
def : Pat<(TwoOp $x), (TestOp $x)>; // error
def : Pat<(AnyOp $x), (TwoOp $x)>; // error
def : Pat<(AnyOp $x), (TestOp $x), [(Same $x)]>; // error
def : Pat<(PairOp (either $x), $y), (AnyOp $x)>; // error

// Kinds.
def : Pat<(StepOp $x, $size), (PairOp $x, $size)>; // error
def : Pat<(StepOp $x, F32:$size), (AnyOp $x)>; // error
def : Pat<(AnyOp I32Attr:$x), (TestOp $x)>; // error
def : Pat<(ListOp $all), (AnyOp $all)>; // error
def : Pat<(ListOp (AnyOp $x)), (AnyOp $x)>; // error
def : Pat<(StepOp $x, $size), (NameOp $x, $size)>; // error
def : Pat<(AnyOp $x), (StepOp $x, "three")>; // error
def : Pat<(Same $x), (AnyOp $x)>; // error
def : Pat<(AnyOp $x), (RustCall<"f($_biulder)"> $x)>; // error

// Types.
def : Pat<(TestOp $x), (PairOp (AnyOp $x), $x)>; // error
def : Pat<(FloatOp $x), (TestOp $x)>; // error
def : Pat<(TestOp F32:$x), (replaceWithValue $x)>; // error
def : Pat<(AnyOp $x), (FloatOp (TestOp $x))>; // error

// Rules that never stop.
def : Pat<(PairOp $a, $b), (PairOp $b, $a)>; // error
def : Pat<(TestOp F32:$x), (AnyOp (TestOp $x))>; // error
def : Pat<(PairOp $a, $a), (PairOp $a, (TestOp $a))>;
def : Pat<(AnyOp $x), (TestOp $x), [], [], (addBenefit -2)>; // error

// Too large.
class Tree<int depth> { dag all = !foldl((TestOp $x), !range(depth), half, _, (PairOp half, half)); }
def : Pat<(AnyOp $x), Tree<14>.all>; // error
