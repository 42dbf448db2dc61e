// A dialect: a named family of ops, types and attributes.

#ifndef DIALECTBASE_TD
#define DIALECTBASE_TD

include "mlir/IR/Utils.td"

class Dialect {
  string name = ?;
  string summary = ?;
  string description = ?;
  string cppNamespace = name;
  list<string> dependentDialects = [];
  dag discardableAttrs = (ins);
  bit usePropertiesForAttributes = 1;

  // Each of these asks for a hook.
  bit hasConstantMaterializer = 0;
  bit hasOperationAttrVerify = 0;
  bit hasRegionArgAttrVerify = 0;
  bit hasRegionResultAttrVerify = 0;

  // These matter to C++ alone.
  bit useDefaultTypePrinterParser = 0;
  bit useDefaultAttributePrinterParser = 0;
  bit useStrictPropertiesInAssemblyFormat = 0;
  bit hasCanonicalizer = 0;
  bit hasNonDefaultDestructor = 0;
  bit hasOperationInterfaceFallback = 0;
  bit isExtensible = 0;
  code extraClassDeclaration = "";
}

#endif
