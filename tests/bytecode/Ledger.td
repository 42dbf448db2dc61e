// Each way in which bytecode can hold an op's properties. `mlir-tblgen` takes this file too.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Ledger_Dialect : Dialect {
  let name = "ledger";
  let cppNamespace = "::ledger";
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

let cppNamespace = "::ledger" in {
  def Side : I32Enum<"Side", "a side", [I32EnumCase<"Debit", 0, "debit">, I32EnumCase<"Credit", 300, "credit">]>;
}

def SideAttr : EnumAttr<Ledger_Dialect, Side, "side"> { let assemblyFormat = "`<` $value `>`"; }

def SideProp : EnumPropWithAttrForm<Side, SideAttr> { let storeInCustomAttribute = 1; }

def ReceiptAttr : AttrDef<Ledger_Dialect, "Receipt"> {
  let mnemonic = "receipt";
  let parameters = (ins "::mlir::Attribute":$contents);
  let assemblyFormat = "`<` $contents `>`";
}

def CoinType : TypeDef<Ledger_Dialect, "Coin"> {
  let mnemonic = "coin";
  let parameters = (ins "int64_t":$cents);
  let assemblyFormat = "`<` $cents `>`";
}

def PostOp : Op<Ledger_Dialect, "post", [AttrSizedOperandSegments, AttrSizedResultSegments]> {
  let arguments = (ins
    Variadic<I32>:$first, Variadic<I32>:$second, Variadic<I32>:$third, Variadic<I32>:$fourth,
    StrAttr:$title, I32Prop:$amount, OptionalAttr<I32Attr>:$Page, StringProp:$memo,
    DefaultValuedAttr<I32Attr, "1">:$priority, BoolProp:$cleared, UnitProp:$urgent, UnitAttr:$audited,
    EnumProp<Side>:$plain, SideProp:$side, IntArrayProp<I32Prop>:$days,
    ArrayProp<StringProp>:$payees, OptionalProp<I64Prop>:$limit);
  let results = (outs Variadic<I32>:$kept, Variadic<I32>:$spent);
}

def SignedProp : IntProp<"int64_t"> {
  let writeToMlirBytecode = [{ $_writer.writeSignedVarInt($_storage); }];
  let readFromMlirBytecode = [{ return $_reader.readSignedVarInt($_storage); }];
}

def AdjustOp : Op<Ledger_Dialect, "adjust"> { let arguments = (ins SignedProp:$delta); }

def Diary_Dialect : Dialect {
  let name = "diary";
  let cppNamespace = "::diary";
  let usePropertiesForAttributes = 0;
}

def NoteOp : Op<Diary_Dialect, "note"> { let arguments = (ins StrAttr:$text); }
