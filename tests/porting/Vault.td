// Lists interfaces that are read from MLIR's folder, and that we bundle.

include "mlir/IR/OpBase.td"
include "mlir/Dialect/Bufferization/IR/BufferizationTypeInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

def Vault_Dialect : Dialect { let name = "vault"; }

def Vault_SafeType : TypeDef<Vault_Dialect, "Safe", [Bufferization_BufferLikeTypeInterface]> {
  let mnemonic = "safe";
}

def Vault_OpenOp : Op<Vault_Dialect, "open", [CallOpInterface]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Bufferization_BufferLikeTypeInterface:$store);
}
