include "Base.inc"

def Bad_Size : I32EnumAttr<"Size", "size", [I32EnumAttrCase<"Small", 0>, I32EnumAttrCase<"Large", 1>]>;

def Bad_CupType : TypeDef<Bad_Dialect, "Cup"> {
  let mnemonic = "cup";
  let parameters = (ins "kitchen::Handle":$handle); // error
  let assemblyFormat = "`<` $handle `>`";
}

def Bad_JugType : TypeDef<Bad_Dialect, "Jug"> {
  let mnemonic = "jug";
  let parameters = (ins DefaultValuedParameter<"uint8_t", "300">:$litres); // error
  let assemblyFormat = "`<` $litres `>`";
}

def Bad_PourOp : Bad_Op<"pour", [
    PredOpTrait<"fits", CPred<"$cups.getType() == $mug.getType()">>]> { // error
  let arguments = (ins
    Type<RustPred<"$_self ==">>:$cup, // error
    Type<RustPred<"$_op.is_registered($_ctx)">>:$mug, // error
    DefaultValuedAttr<Bad_Size, "Size::Lage">:$size, // error
    DefaultValuedAttr<I32Attr, "\"two\"">:$count); // error
}
