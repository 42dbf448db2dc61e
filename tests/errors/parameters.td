include "Base.inc"

def Bad_BoxType : Bad_Type<"Box"> {
  let mnemonic = "box";
  let parameters = (ins
    OptionalAttr<I64Attr>:$limit, // error
    Variadic<I32>:$items, // error
    "unsigned", // error
    $bare, // error
    "unsigned":$depth,
    "unsigned":$depth, // error
    AttributeSelfTypeParameter<"">:$type); // error
  let assemblyFormat = "`<` params `>`";
}

def Bad_MuteType : Bad_Type<"Mute"> { // error
  let mnemonic = "mute";
  let parameters = (ins "unsigned":$volume);
}

def Bad_HeadlessType : Bad_Type<"Headless"> { // error
  let parameters = (ins "unsigned":$size);
  let assemblyFormat = "`<` $size `>`";
}

def Bad_EndType : Bad_Type<"End", [Terminator]> { let mnemonic = "end"; } // error
