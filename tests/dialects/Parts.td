// Operands, attributes, properties, regions and successors.

include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"

def Parts_Dialect : Dialect { let name = "parts"; }

class Parts_Op<string mnemonic, list<Trait> traits = []> : Op<Parts_Dialect, mnemonic, traits>;

def Parts_SendOp : Parts_Op<"send", [AttrSizedOperandSegments]> {
  let arguments = (ins Arg<Index, "where it goes">:$channel, Optional<I1>:$urgent,
                       Variadic<AnyType>:$payload, I32:$checksum);
}

def Parts_ZipOp : Parts_Op<"zip", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<I32>:$left, Variadic<F32>:$right);
}

def Parts_TableOp : Parts_Op<"table"> {
  let arguments = (ins Index:$key, VariadicOfVariadic<I32, "row_sizes">:$rows, DenseI32ArrayAttr:$row_sizes);
}

def Parts_AtLeastOne : Variadic<I32> { let minSize = 1; }

def Parts_MaxOp : Parts_Op<"max"> {
  let arguments = (ins Parts_AtLeastOne:$candidates);
}

def Parts_BrewOp : Parts_Op<"brew"> {
  let arguments = (ins
    StrAttr:$blend,
    ConfinedAttr<I32Attr, [IntMinValue<1>, IntMaxValue<12>]>:$cups,
    DefaultValuedAttr<F32Attr, "92.5">:$temperature,
    DefaultValuedOptionalAttr<UI8Attr, "4">:$minutes,
    OptionalAttr<DenseI64ArrayAttr>:$pours,
    OptionalAttr<StrArrayAttr>:$notes,
    OptionalAttr<TypeAttr>:$filter,
    OptionalAttr<FlatSymbolRefAttr>:$recipe,
    OptionalAttr<AnyAttr>:$value,
    UnitAttr:$decaf);
}

def Parts_Grind : I32Enum<"Grind", "how fine", [I32EnumCase<"Coarse", 0, "coarse">, I32EnumCase<"Fine", 1, "fine">]>;

def Parts_GrindOp : Parts_Op<"grind"> {
  let arguments = (ins
    ConfinedProp<I64Prop, CPred<"$_self > 0">, "a positive weight">:$grams,
    StringProp:$bean,
    EnumProp<Parts_Grind>:$grind,
    DefaultValuedProp<BoolProp, "true">:$fresh,
    IntArrayProp<I32Prop>:$sieves,
    OptionalProp<I32Prop>:$batch,
    UnitProp:$quiet);
}

def Parts_SelectOp : Parts_Op<"select", [NoTerminator]> {
  let regions = (region SizedRegion<1>:$otherwise, VariadicRegion<MaxSizedRegion<1>>:$cases);
}

def Parts_JumpOp : Parts_Op<"jump", [Terminator]> {
  let successors = (successor AnySuccessor:$usual, VariadicSuccessor<AnySuccessor>:$others);
}
