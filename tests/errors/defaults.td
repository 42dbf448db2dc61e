include "Base.inc"

def Bad_Roast : I32EnumAttr<"Roast", "", [I32EnumAttrCase<"Light", 0, "light">, I32EnumAttrCase<"Dark", 1, "dark">]>;

def Bad_BrewOp : Bad_Op<"brew"> {
  let arguments = (ins
    DefaultValuedAttr<Bad_Roast, "dark">:$spelling, // error
    DefaultValuedAttr<Bad_Roast, "7">:$number, // error
    DefaultValuedAttr<StrAttr, "house blend">:$name, // error
    DefaultValuedAttr<BoolAttr, "True">:$hot, // error
    DefaultValuedAttr<I8Attr, "300">:$grams, // error
    DefaultValuedAttr<ConfinedAttr<I32Attr, [IntPositive]>, "0">:$cups, // error
    DefaultValuedAttr<I64ArrayAttr, "{1, 2">:$pours, // error
    DefaultValuedAttr<StrAttr, "kHouseBlend">:$constant,
    DefaultValuedAttr<StrAttr, "\":-)\"">:$smile,
    DefaultValuedAttr<I8Attr, "255">:$unsigned);
}

def Bad_CupType : Bad_Type<"Cup"> {
  let mnemonic = "cup";
  let parameters = (ins StringRefParameter<"", "china">:$material); // error
  let assemblyFormat = "`<` $material `>`";
}
