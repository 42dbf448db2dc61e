// What MLIR's interfaces of bufferization mean as constraints: the builtin types count too.

include "ods/Rust.td"

// Unlike the other names of the prelude, these come before what the files define.
class _Certain;

def : RustClass<"::mlir::bufferization::TensorLikeType",
                RustPred<"ods_defs::bufferization::is_tensor_like($_ctx, $_self)">>, _Certain;
def : RustClass<"::mlir::bufferization::BufferLikeType",
                RustPred<"ods_defs::bufferization::is_buffer_like($_ctx, $_self)">>, _Certain;
