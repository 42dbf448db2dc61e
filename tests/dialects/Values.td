// Types, attributes and enums.

include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "ods/Rust.td"

def Values_Dialect : Dialect {
  let name = "values";
  let cppNamespace = "::values";
}

class Values_Season<string symbol, int number, int dayCount, list<I32EnumAttrCase> earlier = []>
    : I32EnumAttrCase<symbol, number, !tolower(symbol)> {
  int days = dayCount;
  list<I32EnumAttrCase> after = earlier;
}

def Values_Spring : Values_Season<"Spring", 7, 92>;
def Values_Summer : Values_Season<"Summer", 3, 92, [Values_Spring]>;
def Values_Winter : Values_Season<"Winter", 0, 90, [Values_Spring, Values_Summer]>;

let cppNamespace = "::values", genSpecializedAttr = 0 in {
  def Values_Season : I32EnumAttr<"Season", "a time of year", [Values_Spring, Values_Summer, Values_Winter]>;
}

def : RustEnumMethod<Values_Season, "days", "u32", "days">;
def : RustEnumMethod<Values_Season, "after", "&'static [Season]", "after">;

def Values_Read : I8BitEnumCaseBit<"Read", 0, "read">;
def Values_Write : I8BitEnumCaseBit<"Write", 1, "write">;
def Values_Run : I8BitEnumCaseBit<"Run", 4, "run">;

let cppNamespace = "::values" in {
  def Values_Access : I8BitEnum<"Access", "what may be done", [
    I8BitEnumCaseNone<"None", "none">, Values_Read, Values_Write, Values_Run,
    BitEnumCaseGroup<"Edit", [Values_Read, Values_Write], "edit">]> {
    let separator = ", ";
    let printBitEnumPrimaryGroups = 1;
  }

  def Values_Signal : I32BitEnumAttr<"Signal", "lamps that are lit", [
    I32BitEnumAttrCaseBit<"Red", 0, "red">, I32BitEnumAttrCaseBit<"Amber", 1, "amber">,
    I32BitEnumAttrCase<"Hazard", 12, "hazard">]>;
}

def Values_SeasonAttr : EnumAttr<Values_Dialect, Values_Season, "season"> {
  let assemblyFormat = "`<` $value `>`";
}

def Values_AccessAttr : EnumAttr<Values_Dialect, Values_Access, "access"> {
  let assemblyFormat = "`<` $value `>`";
}

class Values_Type<string name, list<Trait> traits = []> : TypeDef<Values_Dialect, name, traits> {
  let mnemonic = !tolower(name);
}

def Values_TokenType : Values_Type<"Token", [MemRefElementTypeInterface]> {
  let genMnemonicAlias = 1;
}

def Values_GridType : Values_Type<"Grid", [
    RustItems<[{
      /// The number of cells.
      pub fn area(self, ctx: &Context) -> i64 { self.extents(ctx).iter().product() }
    }]>]> {
  let summary = "cells in rows and columns";
  let parameters = (ins ArrayRefParameter<"int64_t", "the length of each side">:$extents,
                        AnyTypeOf<[F16, F32]>:$cell,
                        DefaultValuedParameter<"unsigned", "1">:$halo,
                        OptionalParameter<"::mlir::StringAttr">:$label);
  let assemblyFormat = "`<` `[` $extents `]` `of` $cell (`halo` $halo^)? (`named` $label^)? `>`";
  let genVerifyDecl = 1;
  let builders = [
    RustBuilder<"square", (ins "&Context":$ctx, "i64":$side), "Self::new(ctx, &[side, side], Type::F32, 1, None)">
  ];
}

def Values_NodeType : Values_Type<"Node", [DeclareTypeInterfaceMethods<OpAsmTypeInterface, ["getAlias"]>]> {
  let summary = "a named record that may hold itself";
  let parameters = (ins StringRefParameter<>:$name, RustParameter<"rt::Body<Vec<Type>>">:$fields);
  let hasCustomAssemblyFormat = 1;
}

def Values_LengthAttr : AttrDef<Values_Dialect, "Length"> {
  let mnemonic = "length";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, "double":$amount, StringRefParameter<>:$unit);
  let assemblyFormat = "`<` struct($amount, $unit) `>`";
}

def Values_StrideAttr : AttrDef<Values_Dialect, "Stride"> {
  let mnemonic = "stride";
  let parameters = (ins "::mlir::AffineExpr":$offset, ArrayRefParameter<"AffineExpr">:$steps,
                        OptionalParameter<"std::optional<AffineExpr>">:$bound);
  let assemblyFormat = "`<` $offset `by` `[` $steps `]` (`until` $bound^)? `>`";
}

def Values_SowOp : Op<Values_Dialect, "sow"> {
  let arguments = (ins Values_GridType:$field, Values_SeasonAttr:$season,
                       DefaultValuedAttr<Values_AccessAttr, "::values::Access::Read">:$access,
                       OptionalAttr<Values_Signal>:$signal, OptionalAttr<Values_LengthAttr>:$depth);
  let results = (outs Values_TokenType:$done);
}
