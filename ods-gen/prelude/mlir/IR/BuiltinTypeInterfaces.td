// The families of builtin types, as constraints and as traits.

#ifndef MLIR_IR_BUILTINTYPEINTERFACES_TD_
#define MLIR_IR_BUILTINTYPEINTERFACES_TD_

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  def VectorElementTypeInterface : TypeInterface<"VectorElementTypeInterface">;
  def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface">;
  def PtrLikeTypeInterface : TypeInterface<"PtrLikeTypeInterface">;
  def FloatTypeInterface : TypeInterface<"FloatType", [VectorElementTypeInterface]>;
  def ShapedTypeInterface : TypeInterface<"ShapedType">;
}

#endif
