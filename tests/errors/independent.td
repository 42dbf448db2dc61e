// Mistakes of every stage come in one run, and what merely depends on one is passed over.

include "Base.inc"

def Other_Dialect : Dialect {
  let name = "other";
  let sumary = "still lends its name"; // error
}

def Other_NoDictOp : Op<Other_Dialect, "no_dict"> { let assemblyFormat = "`x`"; } // error

def Bad_UnparsedOp : Bad_Op<"unparsed", [Terminator]> {
  let arguments = (ins I32:$left I32:$right); // error
}

def Bad_LoopOp : Bad_Op<"loop", [SingleBlockImplicitTerminator<"UnparsedOp">]> {
  let regions = (region AnyRegion:$body);
}

deff Bad_Colour : I32EnumAttr<"Colour", "", [I32EnumAttrCase<"Red", 0>]>; // error
def Bad_PaintOp : Bad_Op<"paint"> { let arguments = (ins Bad_Colour:$colour); }

def Bad_MisspeltOp : Bad_Op<"misspelt"> {
  let argumets = (ins I32:$value); // error
  let assemblyFormat = "$value attr-dict";
}

def Bad_UnknownOp : Bad_Op<"unknown"> {
  let arguments = (ins AnyTensr:$value); // error
  let assemblyFormat = "$value attr-dict";
}

def Bad_UnincludedOp : Bad_Op<"unincluded", [CastOpInterface]>; // error

class Bad_Unary<string mnemonic> : Bad_Op<mnemonic> {
  let argument = (ins I32:$value); // error
  let assemblyFormat = "$value attr-dict";
}

def Bad_NegateOp : Bad_Unary<"negate">;

def Bad_CupType : Bad_Type<"Cup"> {
  let mnemonic = 3; // error
}

def Bad_FillOp : Bad_Op<"fill"> {
  let results = (outs Bad_CupType:$cup);
  let assemblyFormat = "attr-dict";
}

def Bad_SoundOp : Bad_Op<"sound"> {
  let arguments = (ins I32:$value);
  let assemblyFormat = "$valeu attr-dict"; // error
}

class Bad_Binary<string mnemonic> : Bad_Op<mnemonic> {
  let arguments = (ins I32:$left, I32:$right);
  let assemblyFormat = "$left attr-dict"; // error
}

multiclass Bad_Pair<string mnemonic> {
  def Op : Bad_Binary<mnemonic>;
}

defm Bad_Add : Bad_Pair<"add">;
