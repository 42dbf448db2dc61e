// The fields of MLIR's base classes that hold behaviour in C++.

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "ods/Rust.td"

def Rail_Dialect : Dialect {
  let name = "rail";
  let dependentDialects = ["mail::MailDialect"];
}

def Mail_Dialect : Dialect {
  let name = "mail";
  let dependentDialects = ["::rail::RailDialect"];
  let discardableAttrs = (ins "::mlir::IntegerAttr":$priority);
}

// Symbols.

class Mail_SymbolOp<string mnemonic, code members = ""> : Op<Mail_Dialect, mnemonic, [Symbol]> {
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name, OptionalAttr<StrAttr>:$sym_visibility, UnitAttr:$abroad);
  let extraClassDeclaration = members;
}

def Mail_OfficeOp : Mail_SymbolOp<"office"> { let results = (outs Variadic<I32>:$counters); }
def Mail_BoxOp : Mail_SymbolOp<"box", "bool isOptionalSymbol() { return true; }">;
def Mail_AddressOp : Mail_SymbolOp<"address", [{
  bool isDeclaration() { return getAbroad(); }
  bool canDiscardOnUseEmpty();
}]>;

def Mail_ViaAttr : AttrDef<Mail_Dialect, "Via", [DeclareAttrInterfaceMethods<SymbolUserAttrInterface>]> {
  let mnemonic = "via";
  let parameters = (ins StringRefParameter<>:$office);
  let assemblyFormat = "`<` $office `>`";
}

// Interfaces that ask more of their implementors.

def Bulky : TypeInterface<"Bulky"> {
  let methods = [InterfaceMethod<"", "unsigned", "getGrams">];
  let extraClassOf = [{ return $_type.getGrams() >= 2000; }];
}

def Insured : OpInterface<"Insured"> {
  let methods = [
    InterfaceMethod<"", "int32_t", "getWorth">,
    InterfaceMethod<"", "void", "setWorth", (ins "int32_t":$worth)>
  ];
  let extraClassOf = [{ return tariffs().cover($_op); }];
}

def Mail_ParcelType : TypeDef<Mail_Dialect, "Parcel", [Bulky]> {
  let mnemonic = "parcel";
  let parameters = (ins "unsigned":$grams);
  let assemblyFormat = "`<` $grams `>`";
}

def Mail_HaulOp : Op<Mail_Dialect, "haul", [Insured]> {
  let arguments = (ins I32Attr:$worth);
  let results = (outs Bulky:$load);
}

def Customs : DialectInterface<"Customs"> {
  let methods = [InterfaceMethod<"", "bool", "isDutiable", (ins "::mlir::Operation *":$op)>];
}

// Conversions.

def Mail_Zone : IntProp<"int32_t", "a zone"> {
  let convertToAttribute = "return zoneName($_ctxt, $_storage);";
  let convertFromAttribute = "return zoneNumber($_storage, $_attr);";
}

def Mail_Route : Property<"::mail::Route", "a route"> {
  let convertFromAttribute = "return readRoute($_storage, $_attr);";
}

def Mail_Pence : TypedSignlessIntegerAttrBase<I32, "int32_t", "whole pounds"> {
  let convertFromStorage = "$_self.getInt() * 100";
}

def Mail_SendOp : Op<Mail_Dialect, "send"> {
  let arguments = (ins Mail_Pence:$fee, DefaultValuedProp<Mail_Zone, "1">:$zone);
  let assemblyFormat = "$fee `to` $zone attr-dict";
}

def Mail_FreeOfCharge : RustBuilder<"free", (ins), "Self::build(0)">, CppDeprecated<"nothing is free">;

def Mail_RouteOp : Op<Mail_Dialect, "route"> { let arguments = (ins Mail_Route:$stops); }

def Mail_StampOp : Op<Mail_Dialect, "stamp"> {
  let arguments = (ins I32Attr:$cents);
  let builders = [Mail_FreeOfCharge];
}

def Mail_Town : StringRefParameter<"a town"> { let comparator = "$_lhs.equals_insensitive($_rhs)"; }
def Mail_House : AttrOrTypeParameter<"unsigned", "a house"> { let convertFromStorage = "std::max($_self, 1u)"; }

def Mail_PlaceAttr : AttrDef<Mail_Dialect, "Place"> {
  let mnemonic = "place";
  let parameters = (ins Mail_Town:$town, Mail_House:$house);
  let assemblyFormat = "`<` params `>`";
}

// Names of blocks.

def Mail_RoundOp : Op<Mail_Dialect, "round", [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockNames"]>]> {
  let regions = (region AnyRegion:$streets);
  let assemblyFormat = "$streets attr-dict";
}
