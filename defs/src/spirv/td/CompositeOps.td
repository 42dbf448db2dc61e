// Putting vectors, arrays and structs together, and taking them apart.

include "Instruction.td"

class SPIRV_LaneOfVector<string value>
    : TypesMatchWith<"type of '" # value # "' matches element type of 'vector'", "vector", value,
                     "getElementTypeOrSelf($_self)">;

def SPIRV_VectorExtractDynamicOp : SPIRV_Op<"VectorExtractDynamic", 77, "Reads a lane that a value picks",
    [Pure, SPIRV_LaneOfVector<"result">]> {
  let arguments = (ins SPIRV_Vector:$vector, SPIRV_Integer:$index);
  let results = (outs SPIRV_Scalar:$result);
  let assemblyFormat = "$vector `[` $index `]` attr-dict `:` type($vector) `,` type($index)";
}

def SPIRV_VectorInsertDynamicOp : SPIRV_Op<"VectorInsertDynamic", 78, "Replaces a lane that a value picks",
    [Pure, SPIRV_LaneOfVector<"component">, AllTypesMatch<["vector", "result"]>]> {
  let arguments = (ins SPIRV_Vector:$vector, SPIRV_Scalar:$component, SPIRV_Integer:$index);
  let results = (outs SPIRV_Vector:$result);
  let assemblyFormat = "$component `,` $vector `[` $index `]` attr-dict `:` type($vector) `,` type($index)";
}

let hasVerifier = 1 in {
  def SPIRV_VectorShuffleOp : SPIRV_Op<"VectorShuffle", 79,
      "Picks lanes of two vectors, counted through both; -1 leaves a lane undefined",
      [Pure, AllElementTypesMatch<["vector1", "vector2", "result"]>]> {
    let arguments = (ins SPIRV_Vector:$vector1, SPIRV_Vector:$vector2, I32ArrayAttr:$components);
    let results = (outs SPIRV_Vector:$result);
    let assemblyFormat = "attr-dict $components operands `:` type(operands) `->` type($result)";
  }

  def SPIRV_CompositeConstructOp : SPIRV_Op<"CompositeConstruct", 80, "Makes a composite of its parts",
      [Pure, SPIRV_Computes<"construct">, NeverFolded]> {
    let arguments = (ins Variadic<SPIRV_Type>:$constituents);
    let results = (outs SPIRV_Composite:$result);
    let assemblyFormat = "$constituents attr-dict `:` `(` type(operands) `)` `->` type($result)";
  }

  def SPIRV_CompositeExtractOp : SPIRV_Op<"CompositeExtract", 81, "Reads the part at a path of indices",
      [Pure, SPIRV_Specializable, SPIRV_Folds<"extract">, RustInference<"super::composite::infer_part">]> {
    let arguments = (ins SPIRV_Composite:$composite, I32ArrayAttr:$indices);
    let results = (outs SPIRV_Type:$component);
    let assemblyFormat = "$composite `` $indices attr-dict `:` type($composite)";
  }

  def SPIRV_CompositeInsertOp : SPIRV_Op<"CompositeInsert", 82, "Replaces the part at a path of indices",
      [Pure, SPIRV_Specializable, AllTypesMatch<["composite", "result"]>]> {
    let arguments = (ins SPIRV_Type:$object, SPIRV_Composite:$composite, I32ArrayAttr:$indices);
    let results = (outs SPIRV_Composite:$result);
    let assemblyFormat = "$object `,` $composite `` $indices attr-dict `:` type($object) `into` type($composite)";
  }
}
