// A dialect that was written for C++, of which only one verifier is ported.

include "mlir/IR/OpBase.td"

def Imported_Dialect : Dialect { let name = "imported"; }

class Imported_Op<string mnemonic, list<Trait> traits = []> : Op<Imported_Dialect, mnemonic, traits>;

def Imported_MapType : TypeDef<Imported_Dialect, "Map"> {
  let mnemonic = "map";
  let parameters = (ins "::mlir::Type":$key, "::mlir::Type":$value);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def Imported_PortedOp : Imported_Op<"ported"> {
  let arguments = (ins I32Attr:$count);
  let hasVerifier = 1;
}

def Imported_PendingOp : Imported_Op<"pending", [NativeOpTrait<"Balanced">, HasParent<"elsewhere::RootOp">]> {
  let arguments = (ins Imported_MapType:$map, Type<Neg<CPred<"isForbidden($_self)">>, "allowed type">:$key);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
  let hasVerifier = 1;
}
