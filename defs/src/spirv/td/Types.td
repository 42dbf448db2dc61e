// The dialect's types, and the sets of types that its ops accept.

#ifndef SPIRV_TYPES_TD
#define SPIRV_TYPES_TD

include "OperandEnums.td"

defm SPIRV_ImageDepthInfo : SPIRV_Enum<"image_depth_info", [
  SPIRV_Case<"NoDepth", 0>, SPIRV_Case<"IsDepth", 1>, SPIRV_Case<"DepthUnknown", 2>,
]>;
defm SPIRV_ImageArrayedInfo : SPIRV_Enum<"image_arrayed_info", [
  SPIRV_Case<"NonArrayed", 0>, SPIRV_Case<"Arrayed", 1>,
]>;
defm SPIRV_ImageSamplingInfo : SPIRV_Enum<"image_sampling_info", [
  SPIRV_Case<"SingleSampled", 0>, SPIRV_Case<"MultiSampled", 1>,
]>;
defm SPIRV_ImageSamplerUseInfo : SPIRV_Enum<"image_sampler_use_info", [
  SPIRV_Case<"SamplerUnknown", 0>, SPIRV_Case<"NeedSampler", 1>, SPIRV_Case<"NoSampler", 2>,
]>;
defm SPIRV_CooperativeMatrixUseKHR : SPIRV_Enum<"coop_matrix_use_khr", [
  SPIRV_Case<"MatrixA", 0>, SPIRV_Case<"MatrixB", 1>, SPIRV_Case<"MatrixAcc", 2>,
], isId = 1>;

class SPIRV_TypeDef<string name, string keyword, string docs, list<Trait> traits = []>
    : TypeDef<SPIRV_Dialect, name, traits> {
  let mnemonic = keyword;
  let summary = docs;
}

def : RustDirective<"Element", "super::types::syntax">;

def SPIRV_PointerType : SPIRV_TypeDef<"Pointer", "ptr",
    "The address of a value in a storage class."> {
  let parameters = (ins "Type":$pointee, EnumParameter<SPIRV_StorageClass>:$storage_class);
  let assemblyFormat = "`<` custom<Element>($pointee) `,` $storage_class `>`";
}

def SPIRV_ImageType : SPIRV_TypeDef<"Image", "image", "A handle to texels."> {
  let parameters = (ins
    "Type":$element,
    EnumParameter<SPIRV_Dim>:$dim,
    EnumParameter<SPIRV_ImageDepthInfo>:$depth,
    EnumParameter<SPIRV_ImageArrayedInfo>:$arrayed,
    EnumParameter<SPIRV_ImageSamplingInfo>:$sampling,
    EnumParameter<SPIRV_ImageSamplerUseInfo>:$sampler_use,
    EnumParameter<SPIRV_ImageFormat>:$format);
  let assemblyFormat = [{
    `<` custom<Element>($element) `,` $dim `,` $depth `,` $arrayed `,` $sampling `,` $sampler_use
    `,` $format `>`
  }];
}

def SPIRV_SampledImageType : SPIRV_TypeDef<"SampledImage", "sampled_image",
    "An image together with a sampler."> {
  let parameters = (ins "Type":$image);
  let assemblyFormat = "`<` $image `>`";
  let genVerifyDecl = 1;
}

let hasCustomAssemblyFormat = 1 in {
  def SPIRV_ArrayType : SPIRV_TypeDef<"Array", "array",
      "A fixed number of elements, `stride` bytes apart. A stride of 0 leaves that open."> {
    let parameters = (ins "Type":$element, "uint32_t":$count, "uint32_t":$stride);
  }

  def SPIRV_RuntimeArrayType : SPIRV_TypeDef<"RuntimeArray", "rtarray",
      "An array whose length is known only while the program runs."> {
    let parameters = (ins "Type":$element, "uint32_t":$stride);
  }

  def SPIRV_StructType : SPIRV_TypeDef<"Struct", "struct",
      "Members of any types. One that has an identifier can point to itself."> {
    let parameters = (ins RustParameter<"super::StructKind">:$definition);
  }

  def SPIRV_MatrixType : SPIRV_TypeDef<"Matrix", "matrix",
      "Two to four columns, each a vector of as many floats."> {
    let parameters = (ins "Type":$column, "uint32_t":$columns);
    let genVerifyDecl = 1;
  }

  def SPIRV_CooperativeMatrixType : SPIRV_TypeDef<"CooperativeMatrix", "coopmatrix",
      "A matrix that the invocations of a scope hold between them.",
      [RustVtable<"super::types::shaped::COOPERATIVE_MATRIX">]> {
    let parameters = (ins
      "Type":$element,
      RustParameter<"[i64; 2]", "the numbers of rows and columns">:$size,
      EnumParameter<SPIRV_Scope>:$scope,
      EnumParameter<SPIRV_CooperativeMatrixUseKHR>:$usage);
  }

  def SPIRV_TensorArmType : SPIRV_TypeDef<"TensorArm", "arm.tensor",
      "A tensor of Arm's extension. It has no rank if `sizes` is empty.",
      [RustVtable<"super::types::shaped::TENSOR">]> {
    let parameters = (ins "Type":$element, ArrayRefParameter<"int64_t">:$sizes);
  }
}

// Ops name these in place of the definitions, so that their syntax spells a type out in full.
class SPIRV_Any<TypeDef definition, string noun>
    : Type<definition.predicate, "any SPIR-V " # noun # " type">;

def SPIRV_AnyPtr : SPIRV_Any<SPIRV_PointerType, "pointer">;
def SPIRV_AnyImage : SPIRV_Any<SPIRV_ImageType, "image">;
def SPIRV_AnySampledImage : SPIRV_Any<SPIRV_SampledImageType, "sampled image">;
def SPIRV_AnyArray : SPIRV_Any<SPIRV_ArrayType, "array">;
def SPIRV_AnyRTArray : SPIRV_Any<SPIRV_RuntimeArrayType, "runtime array">;
def SPIRV_AnyStruct : SPIRV_Any<SPIRV_StructType, "struct">;
def SPIRV_AnyMatrix : SPIRV_Any<SPIRV_MatrixType, "matrix">;
def SPIRV_AnyCooperativeMatrix : SPIRV_Any<SPIRV_CooperativeMatrixType, "cooperative matrix">;
def SPIRV_AnyTensorArm : SPIRV_Any<SPIRV_TensorArmType, "tensorArm">;

class SPIRV_UnsignedOfWidths<list<int> widths>
    : Type<And<[AnyIntOfWidths<widths>.predicate, RustPred<"!$_self.is_signed_integer($_ctx)">]>,
           !interleave(widths, "/") # "-bit signless/unsigned integer">;

def SPIRV_Void : TypeAlias<NoneType, "void">;
def SPIRV_Bool : TypeAlias<I1, "bool">;
def SPIRV_Int16 : TypeAlias<I16, "Int16">;
def SPIRV_Int32 : TypeAlias<I32, "Int32">;
def SPIRV_Integer : AnyIntOfWidths<[8, 16, 32, 64]>;
def SPIRV_Unsigned : SPIRV_UnsignedOfWidths<[8, 16, 32, 64]>;
def SPIRV_Unsigned32 : SPIRV_UnsignedOfWidths<[32]>;
def SPIRV_Float32 : TypeAlias<F32, "Float32">;
def SPIRV_Float16or32 : FloatOfWidths<[16, 32]>;
def SPIRV_Float : FloatOfWidths<[16, 32, 64]>;
def SPIRV_AnyFloat : AnyTypeOf<[SPIRV_Float, TypeAlias<BF16, "BFloat16">]>;
def SPIRV_Numerical : AnyTypeOf<[SPIRV_Integer, SPIRV_AnyFloat]>;
def SPIRV_Scalar : AnyTypeOf<[SPIRV_Numerical, SPIRV_Bool]>;

defvar SPIRV_VectorLengths = [2, 3, 4, 8, 16];
def SPIRV_Vector
    : VectorOfLengthAndType<SPIRV_VectorLengths, [SPIRV_Bool, SPIRV_Integer, SPIRV_AnyFloat]>;
def SPIRV_ScalarOrVector : AnyTypeOf<[SPIRV_Scalar, SPIRV_Vector]>;
def SPIRV_ScalarOrVectorOrPtr : AnyTypeOf<[SPIRV_ScalarOrVector, SPIRV_AnyPtr]>;
def SPIRV_Composite : AnyTypeOf<[
  SPIRV_Vector, SPIRV_AnyArray, SPIRV_AnyRTArray, SPIRV_AnyStruct, SPIRV_AnyCooperativeMatrix,
  SPIRV_AnyMatrix, SPIRV_AnyTensorArm]>;
def SPIRV_Type : AnyTypeOf<[
  SPIRV_Void, SPIRV_Bool, SPIRV_Integer, SPIRV_AnyFloat, SPIRV_Vector, SPIRV_AnyPtr,
  SPIRV_AnyArray, SPIRV_AnyRTArray, SPIRV_AnyStruct, SPIRV_AnyCooperativeMatrix, SPIRV_AnyMatrix,
  SPIRV_AnySampledImage, SPIRV_AnyImage, SPIRV_AnyTensorArm]>;

class SPIRV_Holding<Type container, string noun, Type element>
    : Type<And<[container.predicate,
                RustPredOfPart<!strconcat("Some(", SPIRV_Rust, "component_type($_self, $_ctx))"),
                               element.predicate>]>,
           noun # " of " # element.summary # " values">;

class SPIRV_VectorOf<Type element> : FixedVectorOfLengthAndType<SPIRV_VectorLengths, [element]>;
class SPIRV_Vec4<Type element> : VectorOfLengthAndType<[4], [element]>;
class SPIRV_MatrixOf<Type element> : SPIRV_Holding<SPIRV_AnyMatrix, "Matrix", element>;
class SPIRV_CoopMatrixOf<Type element>
    : SPIRV_Holding<SPIRV_AnyCooperativeMatrix, "Cooperative Matrix", element>;
class SPIRV_ScalarOrVectorOf<Type element> : AnyTypeOf<[element, SPIRV_VectorOf<element>]>;
class SPIRV_ScalarOrVectorOrCoopMatrixOf<Type element>
    : AnyTypeOf<[element, SPIRV_VectorOf<element>, SPIRV_CoopMatrixOf<element>]>;

// Scalars or vectors; the `Wide` ones may be cooperative matrices too.
def SPIRV_Bools : SPIRV_ScalarOrVectorOf<SPIRV_Bool>;
def SPIRV_Integers : SPIRV_ScalarOrVectorOf<SPIRV_Integer>;
def SPIRV_Floats : SPIRV_ScalarOrVectorOf<SPIRV_Float>;
def SPIRV_Numbers : AnyTypeOf<[SPIRV_Floats, SPIRV_Integers]>;
def SPIRV_WideIntegers : SPIRV_ScalarOrVectorOrCoopMatrixOf<SPIRV_Integer>;
def SPIRV_WideFloats : SPIRV_ScalarOrVectorOrCoopMatrixOf<SPIRV_Float>;

#endif
