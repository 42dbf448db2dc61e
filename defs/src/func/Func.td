// The func dialect.

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "ods/Rust.td"

def Func_Dialect : Dialect {
  let name = "func";
  let summary = "functions, calls and returns";
  let hasConstantMaterializer = 1;
}

// For each argument and each result, a dictionary of attributes.
defvar Func_AttributeLists = (ins OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);

def Func_FuncOp : Op<Func_Dialect, "func", [
  AffineScope, AutomaticAllocationScope, DefaultDialect<"func">, FunctionOpInterface, IsolatedFromAbove,
    RustSyntax<"crate::shared::function">
]> {
  let summary = "defines a function, or declares one if the body is empty";
  let arguments = !con(
    (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility),
    Func_AttributeLists, (ins UnitAttr:$no_inline));
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = "bool isDeclaration() { return isExternal(); }";
}

def Func_ReturnOp : Op<Func_Dialect, "return", [HasParent<"FuncOp">, MemRefsNormalizable, Pure, ReturnLike, Terminator]> {
  let summary = "ends a function and gives its results";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasVerifier = 1;
}

def Func_CallOp : Op<Func_Dialect, "call", [
  CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>, MemRefsNormalizable
]> {
  let summary = "calls a function by its name";
  let arguments = !con((ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$operands),
                       Func_AttributeLists, (ins UnitAttr:$no_inline));
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)";
}

def Func_CallIndirectOp : Op<Func_Dialect, "call_indirect", [
  CallOpInterface,
  TypesMatchWith<"callee input types match argument types", "callee", "callee_operands",
                 "cast<FunctionType>($_self).getInputs()">,
  TypesMatchWith<"callee result types match result types", "callee", "results",
                 "cast<FunctionType>($_self).getResults()">
]> {
  let summary = "calls a function that is a value";
  let arguments = !con((ins FunctionType:$callee, Variadic<AnyType>:$callee_operands), Func_AttributeLists);
  let results = (outs Variadic<AnyType>:$results);
  let assemblyFormat = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)";
}

def Func_ConstantOp : Op<Func_Dialect, "constant", [
  ConstantLike, GivesAttribute, DeclareOpInterfaceMethods<SymbolUserOpInterface>, Pure, ResultName<"f">
]> {
  let summary = "gives a function as a value";
  let arguments = (ins FlatSymbolRefAttr:$value);
  let results = (outs AnyType);
  let assemblyFormat = "attr-dict $value `:` type(results)";
}
