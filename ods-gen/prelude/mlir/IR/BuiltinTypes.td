// The builtin types, which the runtime implements, as constraints.

#ifndef BUILTIN_TYPES
#define BUILTIN_TYPES

include "mlir/IR/BuiltinTypeInterfaces.td"

def ValueSemantics : NativeTypeTrait<"ValueSemantics"> { let cppNamespace = "::mlir"; }

class _BuiltinType<string name>
    : Type<IsDefinedAs<"::mlir::" # name # "Type">, "builtin " # name # " type", "::mlir::" # name # "Type">;

foreach name = ["Complex", "Function", "Graph", "Integer", "MemRef", "Opaque", "RankedTensor", "Tuple",
                "UnrankedMemRef", "UnrankedTensor", "Vector"] in
  def Builtin_ # name : _BuiltinType<name>;

foreach name = ["Index", "None", "BFloat16", "FloatTF32", "Float16", "Float32", "Float64", "Float80",
                "Float128", "Float4E2M1FN", "Float6E2M3FN", "Float6E3M2FN", "Float8E3M4", "Float8E4M3",
                "Float8E4M3B11FNUZ", "Float8E4M3FN", "Float8E4M3FNUZ", "Float8E5M2", "Float8E5M2FNUZ",
                "Float8E8M0FNU"] in
  def Builtin_ # name : _BuiltinType<name>, BuildableType<"::mlir::" # name # "Type::get($_ctxt)">;

def Builtin_VectorTypeElementType : AnyTypeOf<[VectorElementTypeInterface]>;

#endif
