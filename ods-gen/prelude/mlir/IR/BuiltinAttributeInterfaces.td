// The families of builtin attributes, as constraints and as traits.

#ifndef MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_
#define MLIR_IR_BUILTINATTRIBUTEINTERFACES_TD_

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def TypedAttrInterface : AttrInterface<"TypedAttr">;
  def ElementsAttrInterface : AttrInterface<"ElementsAttr", [TypedAttrInterface]>;
  def BlobAttrInterface : AttrInterface<"BlobAttr">;
  def MemRefLayoutAttrInterface : AttrInterface<"MemRefLayoutAttrInterface">;
}

#endif
