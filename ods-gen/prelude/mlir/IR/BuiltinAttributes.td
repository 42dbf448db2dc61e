// The builtin attributes, which the runtime implements, as constraints.

#ifndef BUILTIN_ATTRIBUTES
#define BUILTIN_ATTRIBUTES

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"

class _BuiltinAttr<string name>
    : _Stored<name # "Attr", "", "builtin " # name # " attribute", IsDefinedAs<"::mlir::" # name # "Attr">> {
  string cppType = storageType;
}

foreach name = ["AffineMap", "Array", "DenseIntOrFPElements", "DenseResourceElements",
                "DenseStringElements", "Dictionary", "Float", "Integer", "IntegerSet", "Opaque",
                "SparseElements", "String", "SymbolRef", "Type", "Unit"] in
  def Builtin_ # name # "Attr" : _BuiltinAttr<name>;

def Builtin_DenseArray : _BuiltinAttr<"DenseArray">;
def StridedLayoutAttr : _BuiltinAttr<"StridedLayout">;

#endif
