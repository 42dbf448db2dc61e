// The ops of the builtin dialect. Its types and attributes are part of the runtime.

include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "ods/Rust.td"

def Builtin_Dialect : Dialect {
  let name = "builtin";
  let summary = "modules, and the casts that conversions leave";
}

def Builtin_ModuleOp : Op<Builtin_Dialect, "module", [
  AffineScope, DefaultDialect<"builtin">, GraphRegionNoTerminator, IsolatedFromAbove,
  NoRegionArguments, Symbol, SymbolTable
]> {
  let summary = "holds functions, globals and any other ops, and may have a name";
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "($sym_name^)? attr-dict-with-keyword $bodyRegion";
  let extraClassDeclaration = "bool isOptionalSymbol() { return true; }";
  let hasVerifier = 1;
}

def Builtin_UnrealizedConversionCastOp : Op<Builtin_Dialect, "unrealized_conversion_cast", [Pure]> {
  let summary = "stands for a conversion between types that a later pass spells out or removes";
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let assemblyFormat = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict";
  let hasFolder = 1;
  let hasVerifier = 1;
}
