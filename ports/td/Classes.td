// The C++ classes and functions of MLIR's own dialects that other definitions name, but that no
// `.td` file of theirs shows. They need no Rust of `ods-ports`, so every import reads this file:
// last, so that any other meaning comes first.
//
// A type belongs to a class by its mnemonic. Where its dialect is generated, a definition or a port
// gives its getters. Elsewhere the type is only text, and each `_Getter` parses the start of that.

include "ods/Names.td"

class _Spelled<string name, string dialect, string mnemonic, string kind = "Type">
    : RustClass<"::mlir::" # name, RustPred<"rt::constraints::is_spelled($_self, $_ctx, \"" # dialect
                                            # "\", \"" # mnemonic # "\")">, kind>;

class _OfDialect<string name, string dialect>
    : RustClass<"::mlir::" # name, RustPred<"rt::constraints::belongs_to($_self, $_ctx, \"" # dialect # "\")">>;

class _Test<string name, code body> : RustFunction<"::mlir::" # name, "bool", ["Type"], body>;

// `read` is given a parser, and `then` follows the `Option` of what it has read.
class _Getter<string owner, string name, string result, code read, code then = "?">
    : RustFunction<name, result, ["::mlir::" # owner],
                   "rt::constraints::read_body($0, $_ctx, " # read # ")" # then>;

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
def : _Getter<"gpu::MMAMatrixType", "getElementType", "Type", "rt::stock::parse_shape", "?.1">;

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
def : _Getter<"LLVM::LLVMPointerType", "getAddressSpace", "int", "|parser| parser.integer::<i64>()", ".unwrap_or(0)">;

class _IsSpelled<string ty, string dialect, string mnemonic> {
  string test = "rt::constraints::is_spelled(" # ty # ", $_ctx, \"" # dialect # "\", \"" # mnemonic # "\")";
}
class _IsFloat<string ty> {
  string test = "matches!(" # ty # ".float_kind($_ctx), Some("
      # !interleave(!foreach(kind, ["BF16", "F16", "F32", "F64", "F80", "F128"], "rt::FloatKind::" # kind), " | ")
      # ")) || " # _IsSpelled<ty, "llvm", "ppc_fp128">.test;
}
class _IsScalar<string ty> {
  string test = !interleave([ty # ".is_signless_integer($_ctx)", _IsFloat<ty>.test,
                             _IsSpelled<ty, "llvm", "ptr">.test, _IsSpelled<ty, "ptr", "ptr">.test], " || ");
}
defvar _isFlatVector = "$0.is::<rt::VectorType>($_ctx) && $0.rank($_ctx) == Some(1)";

def : _Test<"LLVM::isCompatibleOuterType",
            _isFlatVector # " || " # _IsScalar<"$0">.test # [{ || rt::constraints::belongs_to($0, $_ctx, "llvm")}]>;
def : _Test<"LLVM::isCompatibleFloatingPointType", _IsFloat<"$0">.test>;
def : _Test<"LLVM::isCompatibleVectorType",
            _isFlatVector # " && $0.element_type($_ctx).is_some_and(|lane| " # _IsScalar<"lane">.test # ")">;
def : _Test<"LLVM::isScalableVectorType", "rt::constraints::is_scalable_vector($0, $_ctx)">;

// pdl

def : RustListedClass<"::mlir::pdl::PDLType">;

// quant

def : _OfDialect<"quant::QuantizedType", "quant">;
def : _Spelled<"quant::AnyQuantizedType", "quant", "any">;
def : _Spelled<"quant::CalibratedQuantizedType", "quant", "calibrated">;

// After the storage and the expressed type comes `:` and an axis, `:` and blocks in braces, or neither.
class _Uniform<string name, string next> : RustClass<"::mlir::quant::" # name, And<[
  _Spelled<"", "quant", "uniform">.predicate,
  RustPred<[{rt::constraints::read_body($_self, $_ctx, |parser| {
    while !matches!(parser.advance().kind, rt::TokenKind::Colon | rt::TokenKind::Eof) {
      _ = parser.at(rt::TokenKind::Less).then(|| parser.balanced_body());
    }
    parser.ty().map(|_| (parser.eat(rt::TokenKind::Colon), parser.at(rt::TokenKind::LBrace)))
  }) == Some(}] # next # ")">]>>;
def : _Uniform<"UniformQuantizedType", "(false, false)">;
def : _Uniform<"UniformQuantizedPerAxisType", "(true, false)">;
def : _Uniform<"UniformQuantizedSubChannelType", "(true, true)">;

// The storage is an integer or a float type, or `u8` for `ui8`.
foreach name = ["QuantizedType", "AnyQuantizedType", "UniformQuantizedType",
                "UniformQuantizedPerAxisType", "UniformQuantizedSubChannelType"] in {
  def : _Getter<"quant::" # name, "isSigned", "bool", "|parser| Ok(!parser.peek().text.starts_with('u'))">;
  def : _Getter<"quant::" # name, "getStorageTypeIntegralWidth", "int", [{|parser| {
    let short = parser.peek().text.strip_prefix('u').and_then(|width| width.parse().ok());
    short.map_or_else(|| parser.ty().map(|storage| storage.bit_width(parser.context()).map_or(0, i64::from)), Ok)
  }}]>;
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

def : _Getter<"spirv::CooperativeMatrixType", "getElementType", "Type", "rt::stock::parse_shape", "?.1">;
def : _Getter<"spirv::PointerType", "getPointeeType", "Type", "|parser| parser.ty()">;
def : _Getter<"spirv::SampledImageType", "getImageType", "Type", "|parser| parser.ty()">;
def : RustFunction<"::mlir::spirv::getUnaryOpResultType", "Type", ["Type"],
                   "$0.with_element_type($_ctx, Type::I1)">;

// transform

foreach kind = ["Handle", "Param", "ValueHandle"] in
  def : RustListedClass<"::mlir::transform::Transform" # kind # "TypeInterface">;
