// Stands where MLIR's file would.

let cppNamespace = "::mlir::bufferization" in
def Bufferization_BufferLikeTypeInterface : TypeInterface<"BufferLikeType">;
