// Vectors of any rank, fixed or scalable.

include "../arith/ArithBase.td"
include "../shared/Shaped.td"

def Vector_Dialect : Dialect {
  let name = "vector";
  let summary = "ops that compute with, rearrange, load and store vectors of any rank";
  let hasConstantMaterializer = 1;
  let hasCanonicalizer = 1;
  let dependentDialects = ["arith::ArithDialect"];
}

// Each case is a Rust name and a keyword, and they count up from zero.
class Vector_Enum<string name, string summary, list<list<string>> cases>
    : I32EnumAttr<name, summary, !foreach(i, !range(cases), I32EnumAttrCase<cases[i][0], i, cases[i][1]>)> {
  let genSpecializedAttr = 0;
}

def Vector_CombiningKind : Vector_Enum<"CombiningKind", "how two elements become one",
    !foreach(word, ["add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf",
                    "and", "or", "xor", "minimumf", "maximumf"], [word, word])>;

def Vector_IteratorType : Vector_Enum<"IteratorType", "whether a dimension of a contraction is summed over",
    [["Parallel", "parallel"], ["Reduction", "reduction"]]>;

def Vector_PrintPunctuation : Vector_Enum<"PrintPunctuation", "what is printed after a value",
    [["NoPunctuation", "no_punctuation"], ["NewLine", "newline"], ["Comma", "comma"],
     ["Open", "open"], ["Close", "close"]]>;

let assemblyFormat = "`<` $value `>`" in {
  def Vector_CombiningKindAttr : EnumAttr<Vector_Dialect, Vector_CombiningKind, "kind">;
  def Vector_IteratorTypeAttr : EnumAttr<Vector_Dialect, Vector_IteratorType, "iterator_type">;
  def Vector_PrintPunctuationAttr : EnumAttr<Vector_Dialect, Vector_PrintPunctuation, "punctuation">;
}

def Vector_MaskableOpInterface : OpInterface<"MaskableOpInterface"> {
  let description = "An op of which `vector.mask` can switch lanes off.";
  let cppNamespace = Vector_Dialect.cppNamespace;
  let methods = [
    RustMethod<"expected_mask_type", "Type", docs = "The type of a mask for the op, which must be valid.">,
    RustMethod<"supports_passthru", "bool", (ins), "false",
               "Whether lanes that are off can take their results from another vector.">,
    RustMethod<"run_masked", "rt::eval::Evaluated",
               (ins "&[rt::eval::Datum]":$_operands, "Option<&rt::eval::Elements>":$_mask),
               [{ Err(rt::Error::unsupported("cannot be interpreted under a mask")) }],
               "The values of the results when only the lanes count that the mask has on.">
  ];
}

defvar Vector_Maskable = DeclareOpInterfaceMethods<Vector_MaskableOpInterface>;
// Without a mask, a maskable op means what it does with all lanes on.
def Vector_Combines : TraitList<[RustEvaluator<"super::meaning::unmasked">, NeverFolded]>;
def Vector_Accesses : RustExecutor<"super::meaning::access_unmasked">;

defvar Vector_Any = AnyVectorOfAnyRank;
defvar Vector_Ranked = AnyVectorOfNonZeroRank;
defvar Vector_Mask = VectorOfNonZeroRankOf<[I1]>;
defvar Vector_IteratorTypes = TypedArrayAttrBase<Vector_IteratorTypeAttr, "array of iterator types">;
defvar Vector_AddsByDefault = (ins DefaultValuedAttr<Vector_CombiningKindAttr, "CombiningKind::add">:$kind);

class Vector_SameElements<string subject, string a, string b>
    : PredOpTrait<subject # " have same element type", AllElementTypesMatch<[a, b]>.predicate>;

class Vector_Op<string mnemonic, string does, list<Trait> traits> : Op<Vector_Dialect, mnemonic, traits> {
  let summary = does;
}

class Vector_CheckedOp<string mnemonic, string does, list<Trait> traits = []>
    : Vector_Op<mnemonic, does, traits> {
  let hasVerifier = 1;
}

// Making vectors.

def Vector_BroadcastOp : Vector_CheckedOp<"broadcast", "repeats a scalar or a vector to fill a larger vector",
    [Pure, NeedlessIfTypeStays, Vector_SameElements<"source operand and result", "source", "vector">, Evaluates]> {
  let arguments = (ins AnyType:$source);
  let results = (outs Vector_Any:$vector);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($vector)";
}

def Vector_FromElementsOp : Vector_Op<"from_elements", "makes a vector of values in row-major order",
    [Pure, ShapedTypeMatchesElementCountAndTypes<"dest", "elements">, Evaluates]> {
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyFixedVectorOfAnyRank:$dest);
  let assemblyFormat = "$elements attr-dict `:` type($dest)";
}

def Vector_ToElementsOp : Vector_Op<"to_elements", "gives all elements in row-major order",
    [Pure, ShapedTypeMatchesElementCountAndTypes<"source", "elements">, Evaluates]> {
  let arguments = (ins Vector_Any:$source);
  let results = (outs Variadic<AnyType>:$elements);
  let assemblyFormat = "$source attr-dict `:` type($source)";
}

def Vector_StepOp : Vector_Op<"step", "gives the indices from zero up", [Pure, Evaluates, NeverFolded]> {
  let results = (outs VectorOfRankAndType<[1], [Index]>:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def Vector_VectorScaleOp : Vector_Op<"vscale", "gives the factor by which scalable dimensions grow",
    [Pure, ResultName<"vscale">, Evaluates, NeverFolded]> {
  let results = (outs Index:$res);
  let assemblyFormat = "attr-dict";
}

// Parts of vectors.

defvar Vector_Position = (ins Variadic<Index>:$dynamic_position, DenseI64ArrayAttr:$static_position);
defvar Vector_PositionFormat = "custom<DynamicIndexList>($dynamic_position, $static_position)";

def Vector_ExtractOp : Vector_CheckedOp<"extract", "gives the element or the inner vector at a position",
    [Pure, NeedlessIfTypeStays, Vector_SameElements<"operand and result", "source", "result">,
     InferTypeOpAdaptorWithIsCompatible, Evaluates]> {
  let arguments = !con((ins Vector_Any:$source), Vector_Position);
  let results = (outs AnyType:$result);
  let assemblyFormat =
      !strconcat("$source `` ", Vector_PositionFormat, " attr-dict `:` type($result) `from` type($source)");
}

def Vector_InsertOp : Vector_CheckedOp<"insert", "replaces the element or the inner vector at a position", [
    Pure, Vector_SameElements<"source operand and result", "valueToStore", "result">,
    AllTypesMatch<["dest", "result"]>, Evaluates]> {
  let arguments = !con((ins AnyType:$valueToStore, Vector_Any:$dest), Vector_Position);
  let results = (outs Vector_Any:$result);
  let assemblyFormat = !strconcat("$valueToStore `,` $dest ", Vector_PositionFormat,
                       " attr-dict `:` type($valueToStore) `into` type($dest)");
}

def Vector_ExtractStridedSliceOp : Vector_CheckedOp<"extract_strided_slice", "gives a box of elements",
    [Pure, NeedlessIfTypeStays, Vector_SameElements<"operand and result", "source", "result">, Evaluates]> {
  let arguments =
      (ins Vector_Ranked:$source, I64ArrayAttr:$offsets, I64ArrayAttr:$sizes, I64ArrayAttr:$strides);
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
}

def Vector_InsertStridedSliceOp : Vector_CheckedOp<"insert_strided_slice", "replaces a box of elements", [
    Pure, Vector_SameElements<"operand #0 and result", "valueToStore", "result">,
    AllTypesMatch<["dest", "result"]>, Evaluates]> {
  let arguments =
      (ins Vector_Ranked:$valueToStore, Vector_Ranked:$dest, I64ArrayAttr:$offsets, I64ArrayAttr:$strides);
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = "$valueToStore `,` $dest attr-dict `:` type($valueToStore) `into` type($dest)";
}

// `pos` counts whole lengths of the vector `run`, which messages call `role`.
class Vector_StartsAtMultiple<string run, string role>
    : PredOpTrait<"position is a multiple of the " # role # " length.",
                  RustPred<"$pos?.as_int($_ctx)?.checked_rem($" # run # ".ty($_ir).element_count($_ctx)?)? == 0">>;

def Vector_ScalableExtractOp
    : Vector_Op<"scalable.extract", "gives a run of a scalable vector's elements",
    [Pure, AllElementTypesMatch<["source", "result"]>, Vector_StartsAtMultiple<"result", "result">, Evaluates]> {
  let arguments = (ins ScalableVectorOfRank<[1]>:$source, I64Attr:$pos);
  let results = (outs VectorOfRank<[1]>:$result);
  let assemblyFormat = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)";
}

def Vector_ScalableInsertOp
    : Vector_Op<"scalable.insert", "replaces a run of a scalable vector's elements",
    [Pure, AllElementTypesMatch<["valueToStore", "dest"]>, AllTypesMatch<["dest", "result"]>,
         Vector_StartsAtMultiple<"valueToStore", "source">, Evaluates]> {
  let arguments = (ins VectorOfRank<[1]>:$valueToStore, ScalableVectorOfRank<[1]>:$dest, I64Attr:$pos);
  let results = (outs ScalableVectorOfRank<[1]>:$result);
  let assemblyFormat =
      "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)";
}

// Rearranging.

class Vector_Cast<string mnemonic, string does, list<Trait> traits = []>
    : Vector_CheckedOp<mnemonic, does, [Pure, NeedlessIfTypeStays, Evaluates] # traits> {
  let arguments = (ins Vector_Any:$source);
  let results = (outs Vector_Any:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
}

def Vector_ShapeCastOp : Vector_Cast<"shape_cast", "gives the same elements in another shape">;

def Vector_BitCastOp : Vector_Cast<"bitcast", "reads the bits of each innermost row as other elements",
                                   [AllRanksMatch<["source", "result"]>]>;

def Vector_TransposeOp : Vector_CheckedOp<"transpose", "puts the dimensions in another order",
    [Pure, Vector_SameElements<"operand and result", "vector", "result">, Evaluates]> {
  let arguments = (ins Vector_Any:$vector, DenseI64ArrayAttr:$permutation);
  let results = (outs Vector_Any:$result);
  let assemblyFormat = "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)";
}

def Vector_ShuffleOp : Vector_CheckedOp<"shuffle", "picks rows from two vectors", [
    Pure, InferTypeOpAdaptor, Vector_SameElements<"first operand v1 and result", "v1", "vector">,
    Vector_SameElements<"second operand v2 and result", "v2", "vector">, Evaluates]> {
  let arguments = (ins AnyFixedVectorOfAnyRank:$v1, AnyFixedVectorOfAnyRank:$v2, DenseI64ArrayAttr:$mask);
  let results = (outs Vector_Ranked:$vector);
  let assemblyFormat = "operands $mask attr-dict `:` type(operands)";
}

foreach how = ["doubled", "halved"] in
  def : RustFunction<how # "Rows", "Type", ["Type"], "super::rearrange::" # how # "_rows($_ctx, $0)?">;

def Vector_InterleaveOp : Vector_Op<"interleave", "alternates the elements of two vectors", [
    Pure, AllTypesMatch<["lhs", "rhs"]>,
    TypesMatchWith<"type of 'result' is double the width of the inputs",
                   "lhs", "result", "doubledRows($_self)">, Evaluates]> {
  let arguments = (ins Vector_Any:$lhs, Vector_Any:$rhs);
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)";
}

def Vector_DeinterleaveOp : Vector_Op<"deinterleave", "separates the elements at even and at odd positions", [
    Pure, RustVerifier<"super::rearrange::verify_even_rows">,
    TypesMatchWith<"the rows of the results are half as long as those of the source",
                   "source", "res1", "halvedRows($_self)">,
    AllTypesMatch<["res1", "res2"]>, Evaluates]> {
  let arguments = (ins Vector_Ranked:$source);
  let results = (outs Vector_Ranked:$res1, Vector_Ranked:$res2);
  let assemblyFormat = "$source attr-dict `:` type($source) `->` type($res1)";
}

// Arithmetic.

def Vector_FMAOp : Vector_Op<"fma", "multiplies and adds with one rounding",
    [Pure, AllTypesMatch<["lhs", "rhs", "acc", "result"]>, Evaluates] # ElementwiseMappable.traits> {
  defvar Floats = VectorOfAnyRankOf<[AnyFloat]>;
  let arguments = (ins Floats:$lhs, Floats:$rhs, Floats:$acc);
  let results = (outs Floats:$result);
  let assemblyFormat = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)";
}

def Vector_ReductionOp : Vector_CheckedOp<"reduction", "combines the elements of a row into a scalar", [
    Pure, Vector_Maskable, Vector_SameElements<"source operand and result", "vector", "dest">,
    OptionalTypesMatchWith<"dest and acc have the same type", "dest", "acc", "$_self">, Vector_Combines]> {
  let arguments = !con((ins Vector_CombiningKindAttr:$kind, Vector_Any:$vector, Optional<AnyType>:$acc),
                       Arith_FastMath.attributes);
  let results = (outs AnyType:$dest);
  let assemblyFormat = "$kind `,` $vector (`,` $acc^)?" # Arith_FastMath.format
                       # " attr-dict `:` type($vector) `into` type($dest)";
}

def Vector_MultiDimReductionOp
    : Vector_CheckedOp<"multi_reduction", "combines elements along some dimensions", [
    Pure, Vector_Maskable, AllTypesMatch<["dest", "acc"]>,
    Vector_SameElements<"source operand and result", "source", "dest">, Vector_Combines]> {
  let arguments = (ins Vector_CombiningKindAttr:$kind, Vector_Ranked:$source, AnyType:$acc,
                       DenseI64ArrayAttr:$reduction_dims);
  let results = (outs AnyType:$dest);
  let assemblyFormat =
      "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)";
}

def Vector_ScanOp : Vector_CheckedOp<"scan", "gives the running combinations along a dimension",
    [Pure, AllTypesMatch<["source", "dest"]>, AllTypesMatch<["initial_value", "accumulated_value"]>, Evaluates]> {
  let arguments = (ins Vector_CombiningKindAttr:$kind, Vector_Ranked:$source, Vector_Any:$initial_value,
                       I64Attr:$reduction_dim, BoolAttr:$inclusive);
  let results = (outs Vector_Ranked:$dest, Vector_Any:$accumulated_value);
  let assemblyFormat =
      "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)";
}

let hasCustomAssemblyFormat = 1 in {
  def Vector_ContractionOp
      : Vector_CheckedOp<"contract", "multiplies two vectors and sums over some dimensions", [
      Pure, Vector_Maskable, Vector_SameElements<"lhs and rhs", "lhs", "rhs">,
      Vector_SameElements<"third operand acc and result", "acc", "result">, Vector_Combines]> {
    let arguments = !con((ins Vector_Ranked:$lhs, Vector_Ranked:$rhs, AnyType:$acc,
                              AffineMapArrayAttr:$indexing_maps, Vector_IteratorTypes:$iterator_types),
                         Vector_AddsByDefault);
    let results = (outs AnyType:$result);
  }

  def Vector_OuterProductOp
      : Vector_CheckedOp<"outerproduct", "multiplies each element by each of another operand", [
      Pure, Vector_Maskable, Vector_SameElements<"lhs operand and result", "lhs", "result">,
      Vector_SameElements<"rhs operand and result", "rhs", "result">, Vector_Combines]> {
    let arguments =
        !con((ins Vector_Ranked:$lhs, AnyType:$rhs, Optional<Vector_Ranked>:$acc), Vector_AddsByDefault);
    let results = (outs Vector_Ranked:$result);
  }
}

// Masks.

class Vector_MaskMaker<string mnemonic, string does, dag bounds> : Vector_CheckedOp<mnemonic, does, [Pure,
    Evaluates, NeverFolded]> {
  let arguments = bounds;
  let results = (outs VectorOfAnyRankOf<[I1]>:$result);
  let assemblyFormat = "$" # !getdagname(bounds, 0) # " attr-dict `:` type($result)";
}

def Vector_ConstantMaskOp : Vector_MaskMaker<"constant_mask", "makes a mask that is on below constant bounds",
                                             (ins DenseI64ArrayAttr:$mask_dim_sizes)>;

def Vector_CreateMaskOp : Vector_MaskMaker<"create_mask", "makes a mask that is on below given bounds",
                                           (ins Variadic<Index>:$operands)>;

def Vector_MaskOp : Vector_Op<"mask", "runs one op on only the lanes that a mask has on",
    [SingleBlockImplicitTerminator<"YieldOp">, RecursiveMemoryEffects, NoRegionArguments, Executes]> {
  let arguments = (ins Vector_Mask:$mask, Optional<AnyType>:$passthru);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$maskRegion);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

def Vector_YieldOp : Vector_Op<"yield", "gives a region's results", [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
}

// Memory.

class Vector_Start<MemoryEffect effect> {
  dag operands = (ins Arg<AnyMemRef, "", [effect]>:$base, Variadic<Index>:$indices);
}

def Vector_LoadOp : Vector_CheckedOp<"load", "reads a vector from a memref", [Executes]> {
  let arguments = !con(Vector_Start<MemRead>.operands, AccessHints);
  let results = (outs Vector_Any:$result);
  let assemblyFormat = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)";
}

def Vector_StoreOp : Vector_CheckedOp<"store", "writes a vector to a memref", [Executes]> {
  let arguments = !con((ins Vector_Any:$valueToStore), Vector_Start<MemWrite>.operands, AccessHints);
  let assemblyFormat =
      "$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)";
}

class Vector_MaskedRead<string mnemonic, string does, Type maskType> : Vector_CheckedOp<mnemonic, does, [Executes]> {
  let arguments =
      !con(Vector_Start<MemRead>.operands, (ins maskType:$mask, Vector_Ranked:$pass_thru), Alignment);
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = [{
    $base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:`
    type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)
  }];
}

class Vector_MaskedWrite<string mnemonic, string does, Type maskType> : Vector_CheckedOp<mnemonic, does, [Executes]> {
  let arguments =
      !con(Vector_Start<MemWrite>.operands, (ins maskType:$mask, Vector_Ranked:$valueToStore), Alignment);
  let assemblyFormat = [{
    $base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:`
    type($base) `,` type($mask) `,` type($valueToStore)
  }];
}

defvar Vector_FixedMask = FixedVectorOfNonZeroRankOf<[I1]>;

def Vector_MaskedLoadOp : Vector_MaskedRead<"maskedload", "reads the lanes that are on", Vector_Mask>;
def Vector_MaskedStoreOp : Vector_MaskedWrite<"maskedstore", "writes the lanes that are on", Vector_Mask>;
def Vector_ExpandLoadOp
    : Vector_MaskedRead<"expandload", "spreads adjacent elements over the lanes that are on", Vector_FixedMask>;
def Vector_CompressStoreOp
    : Vector_MaskedWrite<"compressstore", "writes the lanes that are on to adjacent elements", Vector_FixedMask>;

class Vector_Lanes<MemoryEffect effect> {
  dag operands = (ins Arg<TensorOrMemRef<[AnyType]>, "", [effect]>:$base, Variadic<Index>:$offsets,
                      VectorOfNonZeroRankOf<[AnyInteger, Index]>:$indices, Vector_Mask:$mask);
}

def Vector_GatherOp
    : Vector_CheckedOp<"gather", "reads each lane from an index of its own", [Vector_Maskable, Vector_Accesses]> {
  let arguments = !con(Vector_Lanes<MemRead>.operands, (ins Vector_Ranked:$pass_thru), Alignment);
  let results = (outs Vector_Ranked:$result);
  let assemblyFormat = [{
    $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:`
    type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)
  }];
}

def Vector_ScatterOp : Vector_CheckedOp<"scatter", "writes each lane to an index of its own", [Executes]> {
  let arguments = !con(Vector_Lanes<MemWrite>.operands, (ins Vector_Ranked:$valueToStore), Alignment);
  let results = (outs Optional<AnyRankedTensor>:$result);
  let assemblyFormat = [{
    $base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:`
    type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?
  }];
}

class Vector_TransferOp<string mnemonic, string does, list<Trait> traits = []>
    : Vector_CheckedOp<"transfer_" # mnemonic, does, traits # [
        AttrSizedOperandSegments, Vector_Maskable, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
        DeclareOpInterfaceMethods<ConditionallySpeculatable>, Vector_Accesses]> {
  let hasCustomAssemblyFormat = 1;
}

defvar Vector_Transferred = (ins AnyShaped:$base, Variadic<Index>:$indices, AffineMapAttr:$permutation_map);
defvar Vector_TransferBounds = (ins Optional<Vector_Mask>:$mask, BoolArrayAttr:$in_bounds);

def Vector_TransferReadOp
    : Vector_TransferOp<"read", "reads a vector from a memref or tensor, with padding beyond its bounds"> {
  let arguments = !con(Vector_Transferred, (ins AnyType:$padding), Vector_TransferBounds);
  let results = (outs Vector_Any:$vector);
}

def Vector_TransferWriteOp
    : Vector_TransferOp<"write", "writes a vector to a memref or tensor, within its bounds", [Destination<1>]> {
  let arguments = !con((ins Vector_Any:$valueToStore), Vector_Transferred, Vector_TransferBounds);
  let results = (outs Optional<AnyRankedTensor>:$result);
}

def Vector_TypeCastOp : Vector_CheckedOp<"type_cast", "views the last dimensions of a memref as vectors",
    [Pure, ViewLikeOpInterface, Evaluates]> {
  let arguments = (ins AnyStaticShapeMemRef:$memref);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref attr-dict `:` type($memref) `to` type($result)";
}

def Vector_PrintOp
    : Vector_Op<"print", "prints a value, a string or punctuation", [
        MemoryEffects<[MemWrite]>,
        PredOpTrait<"`source` or `punctuation` are not set when printing strings", RustPred<[{
          $stringLiteral.is_none() || $_op.operands($_ir).is_empty()
              && $punctuation?.cast::<PrintPunctuationAttr>($_ctx)?.value($_ctx) == PrintPunctuation::NewLine
        }]>>, Executes]> {
  let arguments = (ins Optional<AnyTypeOf<[Vector_Any, AnyInteger, Index, AnyFloat]>>:$source,
                       DefaultValuedAttr<Vector_PrintPunctuationAttr, "PrintPunctuation::NewLine">:$punctuation,
                       OptionalAttr<StrAttr>:$stringLiteral);
  let assemblyFormat = [{
    ($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict
  }];
}
