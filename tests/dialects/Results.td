// Results: how they are declared, given and inferred.

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Results_Dialect : Dialect { let name = "results"; }

class Results_Op<string mnemonic, list<Trait> traits = []> : Op<Results_Dialect, mnemonic, traits>;

def Results_TickOp : Results_Op<"tick"> {
  let results = (outs I64:$now);
}

def Results_DateOp : Results_Op<"date"> {
  let results = (outs AnyInteger:$day, AnyInteger, AnyInteger:$year);
}

def Results_NegateOp : Results_Op<"negate", [SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
}

def Results_SumOp : Results_Op<"sum", [SameOperandsAndResultType]> {
  let arguments = (ins Variadic<AnyType>:$terms);
  let results = (outs AnyType:$total);
}

def Results_ZeroOp : Results_Op<"zero", [FirstAttrDerivedResultType]> {
  let arguments = (ins Index:$seed, TypeAttr:$kind, F64Attr:$noise);
  let results = (outs AnyType:$zero);
}

def Results_SplatOp : Results_Op<"splat", [FirstAttrDerivedResultType]> {
  let arguments = (ins F64Attr:$element);
  let results = (outs AnyVectorOfNonZeroRank:$vector);
}

def Results_UnpackOp : Results_Op<"unpack"> {
  let results = (outs Variadic<I8>:$bytes);
}

def Results_PopOp : Results_Op<"pop"> {
  let results = (outs I1:$found, Variadic<I8>:$bytes);
}

def Results_HalveOp : Results_Op<"halve", [SameVariadicResultSize]> {
  let results = (outs Variadic<AnyType>:$low, AnyType:$pivot, Variadic<AnyType>:$high);
}

def Results_ScanOp : Results_Op<"scan", [AttrSizedResultSegments]> {
  let results = (outs Variadic<AnyType>:$tokens, AnyType:$rest, Optional<AnyType>:$failure);
}

def Results_SwapOp : Results_Op<"swap", [AllTypesMatch<["last", "front"]>, AllTypesMatch<["first", "back"]>]> {
  let arguments = (ins I8Attr:$tag, AnyType:$first, AnyType:$middle, BoolAttr:$stable, AnyType:$last);
  let results = (outs Res<AnyType, "what was last">:$front, AnyType:$back);
}

def Results_LiteralOp : Results_Op<"literal", [AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins APIntAttr:$value);
  let results = (outs AnyType:$result);
}

def Results_LookupOp : Results_Op<"lookup", [AllTypesMatch<["fallback", "found"]>]> {
  let arguments = (ins Variadic<Index>:$keys, AnyType:$fallback);
  let results = (outs AnyType:$found);
}

def Results_ForwardOp : Results_Op<"forward", [AllTypesMatch<["inputs", "outputs"]>]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
}

// The relations are listed against the order in which they are solved.
def Results_GrowOp : Results_Op<"grow", [
    TypesMatchWith<"the plane holds lines", "line", "plane", "toPlane($_self)">,
    TypesMatchWith<"the line holds points", "point", "line", "toLine($_self)">,
    TypesMatchWith<"the point is the seed's", "seed", "point", "toPoint($_self)">]> {
  let arguments = (ins AnyType:$seed);
  let results = (outs AnyType:$plane, AnyType:$point, AnyType:$line);
}
