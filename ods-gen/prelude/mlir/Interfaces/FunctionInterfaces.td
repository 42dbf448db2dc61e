// Ops that define functions.

#ifndef ODS_FUNCTIONINTERFACES_TD
#define ODS_FUNCTIONINTERFACES_TD

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

def FunctionOpInterface
    : StandardInterface<"FunctionOpInterface", "Defines or declares a function, in one region.",
                        [Symbol, CallableOpInterface]>,
      RustVerify<"super::function::verify(self, ir)"> {
  let methods = [
    RustMethod<"verify_body", "Result", (ins),
               "super::verify_entry_arguments(*self, ir, self.input_types(ir))",
               "Checks the body against the signature.">
  ];
}

#endif // ODS_FUNCTIONINTERFACES_TD
