// Names in printed IR: of results, of block arguments, and aliases of types and attributes.

#ifndef MLIR_IR_OPASMINTERFACE_TD
#define MLIR_IR_OPASMINTERFACE_TD

include "mlir/IR/OpBase.td"

// The methods that `Declare...InterfaceMethods` lists become hooks: `getAsmResultNames`,
// `getAsmBlockArgumentNames`, `getAsmBlockNames` and `getAlias`.
let cppNamespace = "::mlir" in {
  def OpAsmOpInterface : OpInterface<"OpAsmOpInterface">;
  def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface">;
  def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface">;
}

class ResourceHandleParameter<string handleType, string desc = ""> : AttrOrTypeParameter<handleType, desc>;

#endif
