// Symbols: ops that have a name, by which others refer to them.

#ifndef MLIR_IR_SYMBOLINTERFACES
#define MLIR_IR_SYMBOLINTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {
  // The op is named by its attribute `sym_name`. Its `extraClassDeclaration` may have the methods
  // `isOptionalSymbol`, `isDeclaration` and `canDiscardOnUseEmpty`.
  def Symbol : OpInterface<"SymbolOpInterface">;

  // The op or attribute refers to symbols, and checks them once their table is known.
  def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface">;
  def SymbolUserAttrInterface : AttrInterface<"SymbolUserAttrInterface">;
}

// The symbols in the op's one block have distinct names.
def SymbolTable : NativeOpTrait<"SymbolTable">;

#endif
