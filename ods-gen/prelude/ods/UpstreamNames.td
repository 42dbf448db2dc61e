// The C++ classes and functions of MLIR's own dialects that other definitions name, but that no
// `.td` file of theirs shows. An import reads this file last, so any other meaning comes first.
// Such types are known by their text.

include "ods/Names.td"

class _Spelled<string name, string dialect, string mnemonic, string kind = "Type">
    : RustClass<"::mlir::" # name, RustPred<"rt::constraints::is_spelled($_self, $_ctx, \"" # dialect
                                            # "\", \"" # mnemonic # "\")">, kind>;

class _OfDialect<string name, string dialect>
    : RustClass<"::mlir::" # name, RustPred<"rt::constraints::belongs_to($_self, $_ctx, \"" # dialect # "\")">>;

class _Test<string name, code body> : RustFunction<"::mlir::" # name, "bool", ["Type"], body>;

// A type that has no parameters.
multiclass _Plain<string name, string dialect, string mnemonic> {
  def : _Spelled<name, dialect, mnemonic>;
  def : RustFunction<"::mlir::" # name # "::get", "Type", [],
                     "Type::parse($_ctx, \"!" # dialect # "." # mnemonic # "\").ok()?">;
}

// gpu

defm : _Plain<"gpu::AsyncTokenType", "gpu", "async.token">;
defm : _Plain<"gpu::SparseDnTensorHandleType", "gpu", "sparse.dntensor_handle">;
defm : _Plain<"gpu::SparseSpMatHandleType", "gpu", "sparse.spmat_handle">;
defm : _Plain<"gpu::SparseSpGEMMOpHandleType", "gpu", "sparse.spgemmop_handle">;
def : _Spelled<"gpu::MMAMatrixType", "gpu", "mma_matrix">;

// llvm

defm : _Plain<"LLVM::LLVMVoidType", "llvm", "void">;
defm : _Plain<"LLVM::LLVMTokenType", "llvm", "token">;
defm : _Plain<"LLVM::LLVMLabelType", "llvm", "label">;
defm : _Plain<"LLVM::LLVMMetadataType", "llvm", "metadata">;
defm : _Plain<"LLVM::LLVMPointerType", "llvm", "ptr">;
def : _Spelled<"LLVM::LLVMArrayType", "llvm", "array">;
def : _Spelled<"LLVM::LLVMFunctionType", "llvm", "func">;
def : _Spelled<"LLVM::LLVMStructType", "llvm", "struct">;

def : RustFunction<"::mlir::LLVM::LLVMPointerType::get", "Type", ["int"], [{
  Type::parse($_ctx, &match $0 { 0 => "!llvm.ptr".into(), space => format!("!llvm.ptr<{space}>") }).ok()?
}]>;
def : RustFunction<"getAddressSpace", "int", ["::mlir::LLVM::LLVMPointerType"],
                   "rt::constraints::first_number($0, $_ctx).unwrap_or(0)">;

def : _Test<"LLVM::isCompatibleOuterType", "rt::constraints::llvm::is_compatible($0, $_ctx)">;
def : _Test<"LLVM::isCompatibleFloatingPointType", "rt::constraints::llvm::is_float($0, $_ctx)">;
def : _Test<"LLVM::isCompatibleVectorType", "rt::constraints::llvm::is_vector($0, $_ctx)">;
def : _Test<"LLVM::isScalableVectorType", "rt::constraints::is_scalable_vector($0, $_ctx)">;

// pdl

def : RustListedClass<"::mlir::pdl::PDLType">;

// quant

def : _OfDialect<"quant::QuantizedType", "quant">;
def : _Spelled<"quant::AnyQuantizedType", "quant", "any">;
def : _Spelled<"quant::CalibratedQuantizedType", "quant", "calibrated">;

// A uniform type has one scale, a list of them in braces, or the sizes of blocks in braces too.
class _Uniform<string name, code test>
    : RustClass<"::mlir::quant::" # name, And<[_Spelled<"", "quant", "uniform">.predicate,
                                               RustPred<"$_self.display($_ctx)" # test>]>>;
def : _Uniform<"UniformQuantizedType", ".matches('{').count() == 0">;
def : _Uniform<"UniformQuantizedPerAxisType", ".matches('{').count() == 1">;
def : _Uniform<"UniformQuantizedSubChannelType", ".matches('{').count() > 1">;

foreach name = ["QuantizedType", "AnyQuantizedType", "UniformQuantizedType",
                "UniformQuantizedPerAxisType", "UniformQuantizedSubChannelType"] in {
  def : RustFunction<"getStorageTypeIntegralWidth", "int", ["::mlir::quant::" # name],
                     "rt::constraints::first_number($0, $_ctx)?">;
  def : RustFunction<"isSigned", "bool", ["::mlir::quant::" # name],
                     [{ !$0.display($_ctx).contains("<u") }]>;
}

// sparse_tensor

def : RustFunction<"::mlir::sparse_tensor::getSparseTensorEncoding", "optional<Attribute>", ["Type"], [{
  rt::constraints::encoding($0, $_ctx)
      .filter(|&encoding| rt::constraints::is_spelled(encoding, $_ctx, "sparse_tensor", "encoding"))
}]>;

// spirv

def : _Spelled<"spirv::ArrayType", "spirv", "array">;
def : _Spelled<"spirv::CooperativeMatrixType", "spirv", "coopmatrix">;
def : _Spelled<"spirv::ImageType", "spirv", "image">;
def : _Spelled<"spirv::MatrixType", "spirv", "matrix">;
def : _Spelled<"spirv::PointerType", "spirv", "ptr">;
def : _Spelled<"spirv::RuntimeArrayType", "spirv", "rtarray">;
def : _Spelled<"spirv::SampledImageType", "spirv", "sampled_image">;
def : _Spelled<"spirv::StructType", "spirv", "struct">;
def : _Spelled<"spirv::TensorArmType", "spirv", "arm.tensor">;

// Types that are written `name<4x4xf32, ..>`.
foreach name = ["gpu::MMAMatrixType", "spirv::CooperativeMatrixType"] in
  def : RustFunction<"getElementType", "Type", ["::mlir::" # name],
                     "rt::constraints::element_after_shape($0, $_ctx)?">;

def : RustFunction<"getPointeeType", "Type", ["::mlir::spirv::PointerType"],
                   "rt::constraints::first_type($0, $_ctx)?">;
def : RustFunction<"getImageType", "Type", ["::mlir::spirv::SampledImageType"],
                   "rt::constraints::first_type($0, $_ctx)?">;
def : RustFunction<"::mlir::spirv::getUnaryOpResultType", "Type", ["Type"],
                   "$0.with_element_type($_ctx, Type::I1)">;

// transform

foreach kind = ["Handle", "Param", "ValueHandle"] in
  def : RustListedClass<"::mlir::transform::Transform" # kind # "TypeInterface">;
