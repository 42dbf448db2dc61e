// Rules and a pass whose C++ nobody has ported, but for one function.

include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Pass/PassBase.td"

def Legacy : Dialect { let name = "legacy"; }
class LegacyOp<string name, list<Trait> traits = []> : Op<Legacy, name, traits> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
}
def OldOp : LegacyOp<"old">;
def NewOp : LegacyOp<"new">;
def GuessOp : LegacyOp<"guess", [DeclareOpInterfaceMethods<InferTypeOpInterface>]>;

def IsSafe : Constraint<CPred<"isSafe($0)">>;
def IsNotRisky : Constraint<CPred<"!isRisky($0)">>;
def Safe : Pat<(OldOp I1:$x), (NewOp $x), [(IsSafe $x)]>;
def NotRisky : Pat<(OldOp I8:$x), (NewOp $x), [(IsNotRisky $x)]>;
def Finished : Pat<(OldOp I16:$x), (NewOp:$new $x), [], [(NativeCodeCallVoid<"finish($0)"> $new)]>;
def Guessed : Pat<(OldOp I32:$x), (NewOp (GuessOp $x))>;
def Untyped : Pat<(OldOp I64:$x), (NewOp (NewOp $x))>;
def Plain : Pat<(OldOp F32:$x), (NewOp $x)>;

def Modernize : Pass<"modernize", "legacy::OldOp"> {
  let options = [Option<"target", "target", "Triple", "Triple::host()", "What to compile for">];
}
