// Only the dialect and the ops whose names start with `Doubtful` get a warning.

include "mlir/Interfaces/InferTypeOpInterface.td"
include "ods/Rust.td"

def Old_Dialect : Dialect {
  let name = "old";
  let dependentDialects = ["::lost::LostDialect"];
}

class Unary<string mnemonic, Type type, list<Trait> traits> : Op<Old_Dialect, mnemonic, traits> {
  let arguments = (ins type:$input);
  let results = (outs type:$output);
}

def DoubtfulFlipOp : Unary<"flip", AnyType, [Involution]>;
def DoubtfulTrimOp : Unary<"trim", AnyType, [Idempotent]>;
def NegateOp : Unary<"negate", AnyType, [Involution, SameOperandsAndResultType]>;
def RoundOp : Unary<"round", F32, [Idempotent]>;

def DoubtfulZeroOp : Op<Old_Dialect, "zero", [ConstantLike]> { let results = (outs I32:$zero); }
def OneOp : Op<Old_Dialect, "one", [ConstantLike]> {
  let results = (outs I32:$one);
  let hasFolder = 1;
}

def Word : I<16>, Deprecated<"use `I16`">;
class Bits<int width> : I<width>, Deprecated<"use `I`">;

def DoubtfulPairOp : Op<Old_Dialect, "pair"> { let arguments = (ins Word:$left, Optional<Bits<3>>:$right); }
