// Stands where MLIR's file would, with a method that only C++ has.

def CallOpInterface : OpInterface<"CallOpInterface"> {
  let cppNamespace = "::mlir";
  let methods = [InterfaceMethod<"", "::mlir::Operation *", "resolveCallable">];
}
