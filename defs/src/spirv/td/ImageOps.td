// Sampling, reading and writing images.

include "Instruction.td"

def : RustDirective<"ImageOperands", "super::image">;

// A field of the type of the op's image is one of the `cases` of `enum`.
class SPIRV_ImageHas<string field, string enum, list<string> cases> : RustPred<
    "matches!(super::image::image_type($_op, $_ir)?." # field # "($_ctx), " #
    !interleave(!foreach(case, cases, enum # "::" # case), " | ") # ")">;

class SPIRV_DimIsNot<string dim> : PredOpTrait<"the Dim operand of the underlying image must not be " # dim,
    Neg<SPIRV_ImageHas<"dim", "Dim", [dim]>>>;

class SPIRV_SamplerUseIs<list<string> cases> : PredOpTrait<
    "the sampled operand of the underlying image must be " # !interleave(cases, " or "),
    SPIRV_ImageHas<"sampler_use", "ImageSamplerUseInfo", cases>>;

def SPIRV_StorageImage : SPIRV_SamplerUseIs<["SamplerUnknown", "NoSampler"]>;
def SPIRV_SingleSampled : PredOpTrait<"the MS operand of the underlying image type must be SingleSampled",
    SPIRV_ImageHas<"sampling", "ImageSamplingInfo", ["SingleSampled"]>>;

class SPIRV_TexelMatches<string value> : PredOpTrait<
    "the " # value # " component type must match the image sampled type",
    RustPred<"super::image::holds_texels($_op, $_ir, $" # value # ")">>;

defvar SPIRV_Texel4 = AnyTypeOf<[SPIRV_Vec4<SPIRV_Integer>, SPIRV_Vec4<SPIRV_Float>]>;

// `lod` says how the op chooses the level of detail, and so which image operands it may have.
class SPIRV_ImageAccessOp<string mnemonic, int opcode, string docs, string lod, dag inputs,
                          dag outputs, list<Trait> traits,
                          Attr mask = OptionalAttr<SPIRV_ImageOperandsAttr>>
    : SPIRV_Op<mnemonic, opcode, docs, traits # [RustVerifier<"super::image::verify_" # lod>]> {
  defvar names = !foreach(at, !range(!size(inputs)), "$" # !getdagname(inputs, at));
  let arguments = !con(inputs, (ins mask:$image_operands, Variadic<SPIRV_Type>:$operand_arguments));
  let results = outputs;
  let assemblyFormat =
      !interleave(names, " `,` ") # " custom<ImageOperands>($image_operands) (`,` $operand_arguments^)?" #
      " attr-dict `:` type(" # !interleave(names, ") `,` type(") # ") (`,` type($operand_arguments)^)?" #
      !if(!empty(outputs), "", " `->` type($result)");
}

def SPIRV_ImageSampleExplicitLodOp : SPIRV_ImageAccessOp<"ImageSampleExplicitLod", 88,
    "Samples an image at a given level of detail", "explicit_lod",
    (ins SPIRV_AnySampledImage:$sampled_image, SPIRV_Numbers:$coordinate), (outs SPIRV_Texel4:$result),
    [SPIRV_DimIsNot<"Buffer">, SPIRV_SingleSampled, SPIRV_TexelMatches<"result">], SPIRV_ImageOperandsAttr>;

let capabilities = [CapShader] in {
  def SPIRV_ImageSampleImplicitLodOp : SPIRV_ImageAccessOp<"ImageSampleImplicitLod", 87,
      "Samples an image at the level of detail that derivatives give", "implicit_lod",
      (ins SPIRV_AnySampledImage:$sampled_image, SPIRV_Floats:$coordinate), (outs SPIRV_Texel4:$result),
      [SPIRV_DimIsNot<"Buffer">, SPIRV_SingleSampled, SPIRV_TexelMatches<"result">]>;

  def SPIRV_ImageSampleProjDrefImplicitLodOp : SPIRV_ImageAccessOp<"ImageSampleProjDrefImplicitLod", 93,
      "Samples at a projected coordinate, and compares with a depth", "implicit_lod",
      (ins SPIRV_AnySampledImage:$sampled_image, SPIRV_Numbers:$coordinate, SPIRV_Float32:$dref),
      (outs AnyTypeOf<[SPIRV_Integer, SPIRV_Float]>:$result),
      [SPIRV_DimIsNot<"Buffer">, SPIRV_SingleSampled,
       TypesMatchWith<"type of 'result' matches image type of 'sampled_image'", "sampled_image", "result",
                      "cast<ImageType>(cast<SampledImageType>($_self).getImage()).getElement()">]>;

  def SPIRV_ImageDrefGatherOp : SPIRV_ImageAccessOp<"ImageDrefGather", 97,
      "Compares four texels with a depth", "without_lod",
      (ins SPIRV_AnySampledImage:$sampled_image, SPIRV_Floats:$coordinate, SPIRV_Float32:$dref),
      (outs SPIRV_Texel4:$result),
      [Pure, PredOpTrait<"the Dim operand of the underlying image must be Dim2D or Cube or Rect",
                         SPIRV_ImageHas<"dim", "Dim", ["Dim2D", "Cube", "Rect"]>>,
       SPIRV_SingleSampled, SPIRV_TexelMatches<"result">]>;
}

def SPIRV_ImageFetchOp : SPIRV_ImageAccessOp<"ImageFetch", 95, "Reads one texel of an image that has a sampler",
    "fetch", (ins SPIRV_AnyImage:$image, SPIRV_Integers:$coordinate),
    (outs AnyTypeOf<[SPIRV_Vec4<SPIRV_Float>, SPIRV_Vec4<SPIRV_Integer>]>:$result),
    [SPIRV_DimIsNot<"Cube">, SPIRV_SamplerUseIs<["NeedSampler"]>, SPIRV_TexelMatches<"result">]>;

def SPIRV_ImageReadOp : SPIRV_ImageAccessOp<"ImageRead", 98, "Reads one texel of a storage image", "without_lod",
    (ins SPIRV_AnyImage:$image, SPIRV_Numbers:$coordinate), (outs SPIRV_Numbers:$result),
    [SPIRV_StorageImage, SPIRV_TexelMatches<"result">]>;

def SPIRV_ImageWriteOp : SPIRV_ImageAccessOp<"ImageWrite", 99, "Writes one texel of a storage image", "without_lod",
    (ins SPIRV_AnyImage:$image, SPIRV_Numbers:$coordinate, SPIRV_Numbers:$texel), (outs),
    [SPIRV_StorageImage, SPIRV_DimIsNot<"SubpassData">, SPIRV_TexelMatches<"texel">]>;

def SPIRV_ImageOp : SPIRV_Op<"Image", 100, "A sampled image without its sampler",
    [Pure, TypesMatchWith<"type of 'result' matches image type of 'sampled_image'", "sampled_image", "result",
                          "cast<SampledImageType>($_self).getImage()">]> {
  let arguments = (ins SPIRV_AnySampledImage:$sampled_image);
  let results = (outs SPIRV_AnyImage:$result);
  let assemblyFormat = "$sampled_image attr-dict `:` type($sampled_image)";
}

def SPIRV_ImageQuerySizeOp : SPIRV_Op<"ImageQuerySize", 104, "The size of an image in each dimension", [Pure]> {
  let arguments = (ins SPIRV_AnyImage:$image);
  let results = (outs SPIRV_Integers:$result);
  let assemblyFormat = "$image attr-dict `:` type($image) `->` type($result)";
  let capabilities = [CapImageQuery, CapKernel];
  let hasVerifier = 1;
}
