// Tensors as values: making them, taking them apart and changing their shapes.

include "../shared/Shaped.td"

def Tensor_Dialect : Dialect {
  let name = "tensor";
  let summary = "ops that build, slice and reshape immutable tensors";
  let hasConstantMaterializer = 1;
  let hasCanonicalizer = 1;
  let dependentDialects = ["affine::AffineDialect", "complex::ComplexDialect"];
}

class Tensor_Op<string mnemonic, string does, list<Trait> traits> : Op<Tensor_Dialect, mnemonic, traits> {
  let summary = does;
}

// A pure op with its own verifier, whose one result is printed as `%ssaName`.
class Tensor_ValueOp<string mnemonic, string ssaName, string does, list<Trait> traits = []>
    : Tensor_Op<mnemonic, does, [Pure, ResultName<ssaName>] # traits> {
  let results = (outs AnyRankedTensor:$result);
  let hasVerifier = 1;
}

// Making tensors.

// The last operands are the dynamic sizes of the result.
def Tensor_TakesSizes : RustVerifier<"super::construction::verify_sizes">;

def Tensor_EmptyOp : Tensor_Op<"empty", "makes a tensor whose elements are undefined", [Pure, Tensor_TakesSizes,
    Evaluates, NeverFolded]> {
  let arguments = (ins Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
}

def Tensor_SplatOp : Tensor_Op<"splat", "makes a tensor whose elements are all one value", [
    Pure, ResultName<"splat">, IsElementOf<"input", "aggregate", "operand type matches element type of result">,
    Tensor_TakesSizes, Evaluates]> {
  let arguments = (ins AnyType:$input, Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$aggregate);
  let assemblyFormat = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)";
}

def Tensor_FromElementsOp : Tensor_Op<"from_elements", "makes a tensor of values in row-major order",
    [Pure, ResultName<"from_elements">, ShapedTypeMatchesElementCountAndTypes<"result", "elements">, Evaluates]> {
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyStaticShapeTensor:$result);
  let assemblyFormat = "$elements attr-dict `:` type($result)";
}

def Tensor_GenerateOp : Tensor_Op<"generate", "makes a tensor by running a block at each index",
    [RecursiveMemoryEffects, ResultName<"generated">, SingleBlockImplicitTerminator<"YieldOp">, Tensor_TakesSizes,
    Executes]> {
  let arguments = (ins Variadic<Index>:$dynamicExtents);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$dynamicExtents $body attr-dict `:` type($result)";
  let hasRegionVerifier = 1;
}

def Tensor_PadOp : Tensor_ValueOp<"pad", "padded", "surrounds a tensor with elements that a block computes",
    [AttrSizedOperandSegments, SingleBlockImplicitTerminator<"YieldOp">, Executes]> {
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$low, Variadic<Index>:$high,
                       DenseI64ArrayAttr:$static_low, DenseI64ArrayAttr:$static_high, UnitAttr:$nofold);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$source (`nofold` $nofold^)? `low` `` " # MixedList<"low">.result
                       # " `high` `` " # MixedList<"high">.result
                       # " $region attr-dict `:` type($source) `to` type($result)";
  let hasRegionVerifier = 1;
}

def Tensor_YieldOp : Tensor_Op<"yield", "gives the element that a block computed",
    [Pure, ReturnLike, Terminator, ParentOneOf<["GenerateOp", "PadOp"]>]> {
  let arguments = (ins AnyType:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def Tensor_ConcatOp : Tensor_ValueOp<"concat", "concat", "joins tensors along one dimension",
    [Evaluates, NeverFolded]> {
  let arguments = (ins I64Attr:$dim, Variadic<AnyRankedTensor>:$inputs);
  let assemblyFormat = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)";
}

// Questions.

def Tensor_DimOp : Tensor_Op<"dim", "gives the size of a dimension", [QueriesDimension]> {
  let arguments = (ins AnyNon0RankedOrUnrankedTensor:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
}

def Tensor_RankOp : Tensor_Op<"rank", "gives the number of dimensions",
    [Pure, ResultName<"rank">, QueriesRank]> {
  let arguments = (ins AnyTensor:$tensor);
  let results = (outs Index:$result);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
}

// Elements and slices.

def Tensor_ResultIsLikeDest : TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">;

def Tensor_ExtractOp : Tensor_ValueOp<"extract", "extracted", "gives one element",
    [IsElementOf<"result", "tensor", "result type matches element type of tensor">, Evaluates]> {
  let arguments = (ins AnyRankedTensor:$tensor, Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
}

def Tensor_InsertOp : Tensor_ValueOp<"insert", "inserted", "gives a tensor with one element replaced", [
    Tensor_ResultIsLikeDest, Destination<1>,
    IsElementOf<"scalar", "dest", "scalar type matches element type of dest">, Evaluates, NeverFolded]> {
  let arguments = (ins AnyType:$scalar, AnyRankedTensor:$dest, Variadic<Index>:$indices);
  let assemblyFormat = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
}

def Tensor_ExtractSliceOp : Tensor_ValueOp<"extract_slice", "extracted_slice",
    "gives a slice, perhaps without its dimensions of size 1", [Slices<"source">, FoldsBy<"whole_slice">,
    Evaluates, NeverFolded]> {
  let arguments = !con((ins AnyRankedTensor:$source), SliceLists);
  let assemblyFormat =
      !strconcat("$source `` ", SliceFormat, " attr-dict `:` type($source) `to` type($result)");
}

defvar Tensor_SliceInsertion = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest), SliceLists);
defvar Tensor_SliceInsertionFormat =
    !strconcat("$source `into` $dest `` ", SliceFormat, " attr-dict `:` type($source) `into` type($dest)");

def Tensor_InsertSliceOp : Tensor_ValueOp<"insert_slice", "inserted_slice",
    "gives a tensor with a slice replaced",
    [Tensor_ResultIsLikeDest, Destination<1>, Slices<"dest">, FoldsBy<"whole_slice">, Evaluates, NeverFolded]> {
  let arguments = Tensor_SliceInsertion;
  let assemblyFormat = Tensor_SliceInsertionFormat;
}

def Tensor_ParallelInsertSliceOp : Tensor_Op<"parallel_insert_slice",
    "contributes one thread's slice to a result of a parallel loop",
    [Slices<"dest">, Marker<"ParallelCombining">, Executes]> {
  let arguments = Tensor_SliceInsertion;
  let assemblyFormat = Tensor_SliceInsertionFormat;
  let hasVerifier = 1;
}

class Tensor_IndirectOp<string mnemonic, string does, dag tensors, string prefix>
    : Tensor_ValueOp<mnemonic, mnemonic, does, [Evaluates, NeverFolded]> {
  defvar dims = mnemonic # "_dims";
  let arguments = !con(tensors, (ins RankedTensorOf<[AnySignlessIntegerOrIndex]>:$indices),
                       !dag(ins, [DenseI64ArrayAttr], [dims]), (ins UnitAttr:$unique));
  let assemblyFormat = prefix # " `[` $indices `]` `" # dims # "` `(` $" # dims
                       # " `)` (`unique` $unique^)? attr-dict `:` functional-type(operands, results)";
}

def Tensor_GatherOp : Tensor_IndirectOp<"gather", "collects the slices at the coordinates in a tensor",
    (ins AnyRankedTensor:$source), "$source">;

def Tensor_ScatterOp : Tensor_IndirectOp<"scatter", "replaces the slices at the coordinates in a tensor",
    (ins AnyRankedTensor:$source, AnyRankedTensor:$dest), "$source `into` $dest">;

// Other types for the same elements.

class Tensor_Cast<string mnemonic, string does, Type type, list<Trait> traits>
    : Tensor_Op<mnemonic, does, [Pure, NeedlessIfTypeStays, CastsIf<"super::can_" # mnemonic>,
    Evaluates, NeverFolded] # traits> {
  let arguments = (ins type:$source);
  let results = (outs type:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
}

def Tensor_CastOp
    : Tensor_Cast<"cast", "forgets or asserts a rank or sizes", AnyTensor, [ResultName<"cast">]>;

def Tensor_BitcastOp : Tensor_Cast<"bitcast", "reads the bits of each element as another type",
    TensorOf<[AnySignlessInteger, AnyUnsignedInteger, AnySignedInteger, AnyFloat]>, []>;

def Tensor_ReshapeOp
    : Tensor_ValueOp<"reshape", "reshape", "gives the elements a shape that a tensor holds", [Evaluates]> {
  let arguments = (ins AnyTensor:$source, TensorRankOf<[AnySignlessInteger, Index], [1]>:$shape);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
}

def Tensor_ExpandShapeOp : Tensor_ValueOp<"expand_shape", "expanded", "splits dimensions into several each",
    [NeedlessIfTypeStays, Evaluates]> {
  let arguments = Expanding<AnyRankedTensor>.arguments;
  let assemblyFormat = Expanding<AnyRankedTensor>.format;
}

def Tensor_CollapseShapeOp : Tensor_ValueOp<"collapse_shape", "collapsed", "merges runs of dimensions",
    [NeedlessIfTypeStays, Evaluates]> {
  let arguments = Collapsing<AnyRankedTensor>.arguments;
  let assemblyFormat = Collapsing<AnyRankedTensor>.format;
}
