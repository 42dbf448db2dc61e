include "Base.inc"

def Bad_MisspeltOp : Bad_Op<"misspelt", [
    AllTypesMatch<["input", "ouptut"]>, // error
    TypesMatchWith<"", "source", "output", "$_self">, // error
    AllShapesMatch<["input", "flag"]>]> { // error
  let arguments = (ins AnyType:$input, UnitAttr:$flag);
  let results = (outs AnyType:$output);
}

def Bad_ClashOp : Bad_Op<"clash", [SameOperandsAndResultType]> { // error
  let arguments = (ins I32:$input);
  let results = (outs F32:$output);
}

def Bad_SinkOp : Bad_Op<"sink", [SameOperandsAndResultType]> { // error
  let arguments = (ins I32:$input);
}

def Bad_UnguidedOp : Bad_Op<"unguided", [FirstAttrDerivedResultType]> { // error
  let results = (outs AnyType:$output);
}
