// The ops of the linalg dialect. Those that a formula defines are in "Named.td".

include "Base.td"
include "Named.td"

def Linalg_GenericOp : Linalg_StructuredOp<"generic", "runs any body in any nest of loops",
    "generic::loop_nest(self, ir)", [AttrSizedOperandSegments, RustArgumentNames<"super::generic::name_arguments">]> {
  let arguments = !con(Linalg_Operands, (ins
      AffineMapArrayAttr:$indexing_maps,
      TypedArrayAttrBase<Linalg_IteratorTypeAttr, "array of iterator types">:$iterator_types,
      OptionalAttr<StrAttr>:$doc, OptionalAttr<StrAttr>:$library_call));
  let hasCustomAssemblyFormat = 1;
}

def Linalg_YieldOp : Linalg_Op<"yield", "ends a body with the new element of each init", [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "($values^)? attr-dict (`:` type($values)^)?";
  let hasVerifier = 1;
}

def Linalg_IndexOp : Linalg_Op<"index", "gives the counter of one of the loops around a body", [Pure, Executes]> {
  let arguments = (ins ConfinedAttr<I64Attr, [IntMinValue<0>]>:$dim);
  let results = (outs Index:$result);
  let assemblyFormat = "$dim attr-dict `:` type($result)";
  let hasVerifier = 1;
}

// Structured ops whose loops follow from the shapes and one list of dimensions.

def Linalg_Array : AnyTypeOf<[AnyMemRef, AnyRankedTensor]>;

class Linalg_PrimitiveOp<string mnemonic, string does, string resultName, list<Trait> traits = []>
    : Linalg_StructuredOp<mnemonic, does, "primitives::" # mnemonic # "_nest(self, ir)",
                          traits # [ResultName<resultName>]> {
  let results = (outs Variadic<AnyTensor>:$result);
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = 1;
}

def Linalg_HasBody : TraitList<[RustSyntax<"super::with_body">, RustArgumentNames<"super::with_body::name_arguments">]>;
def Linalg_MovesElements : RustSyntax<"super::without_body">;

def Linalg_MapOp : Linalg_PrimitiveOp<"map", "computes each element from those at the same place in the inputs",
                                      "mapped", [Linalg_HasBody]> {
  let arguments = (ins Variadic<Linalg_Array>:$inputs, Linalg_Array:$init);
  let regions = (region SizedRegion<1>:$mapper);
}

def Linalg_ReduceOp : Linalg_PrimitiveOp<"reduce", "combines the elements along some dimensions", "reduced",
                                         [Linalg_HasBody, SameVariadicOperandSize]> {
  let arguments = (ins Variadic<Linalg_Array>:$inputs, Variadic<Linalg_Array>:$inits,
                       ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>:$dimensions);
  let regions = (region SizedRegion<1>:$combiner);
}

def Linalg_TransposeOp : Linalg_PrimitiveOp<"transpose", "copies the input with its dimensions in another order",
                                            "transposed", [Linalg_MovesElements]> {
  let arguments = (ins Linalg_Array:$input, Linalg_Array:$init, DenseI64ArrayAttr:$permutation);
}

def Linalg_BroadcastOp : Linalg_PrimitiveOp<"broadcast", "repeats the input along new dimensions",
                                            "broadcasted", [Linalg_MovesElements]> {
  let arguments = (ins Linalg_Array:$input, Linalg_Array:$init, DenseI64ArrayAttr:$dimensions);
}

// Ops that cut a tensor into tiles, and put it together again.

class Linalg_RelayoutOp<string mnemonic, string does, dag padding, string paddingFormat, list<Trait> traits = []>
    : Linalg_Op<mnemonic, does, traits # [
  Destination<1>, NoMemoryEffect, ResultName<mnemonic>,
  RustSpeculation<"super::relayout::is_" # mnemonic # "_safe">,
  TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">,
  Evaluates, NeverFolded
]> {
  let arguments = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest), padding, (ins
      DefaultValuedOptionalAttr<DenseI64ArrayAttr, "{}">:$outer_dims_perm, DenseI64ArrayAttr:$inner_dims_pos,
      Variadic<Index>:$inner_tiles, DenseI64ArrayAttr:$static_inner_tiles));
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$source " # paddingFormat # [{
    (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
    `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles)
    `into` $dest attr-dict `:` type($source) `->` type($dest)
  }];
  let hasVerifier = 1;
}

def Linalg_PackOp : Linalg_RelayoutOp<"pack", "cuts dimensions into tiles, which become the innermost dimensions",
    (ins Optional<AnyType>:$padding_value), "(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)?",
    [AttrSizedOperandSegments]>;
def Linalg_UnPackOp : Linalg_RelayoutOp<"unpack", "joins the tiles that `pack` made, and drops the padding", (ins), "">;

// Ops that stand for several nests of loops.

// The op reads the operand `source` and updates `output`; the attribute `setting` says how.
class Linalg_AggregateOp<string mnemonic, string does, string source, string setting, string resultFormat,
                         list<Trait> traits>
    : Linalg_Op<mnemonic, does, traits # [Destination<1>]> {
  let assemblyFormat = "attr-dict `" # setting # "` `(` $" # setting # " `)` "
      # "`ins` `(` $" # source # " `:` type($" # source # ") `)` `outs` `(` $output `:` type($output) `)` "
      # resultFormat;
  let hasVerifier = 1;
}

def Linalg_SoftmaxOp : Linalg_AggregateOp<"softmax", "scales the exponentials along a dimension so that they add up to one",
    "input", "dimension", "(`->` type($result)^)?", [
  PredOpTrait<"input and output have same element type", TCopVTEtIsSameAs<0, 1>>,
  RustEffects<"super::aggregates::softmax_effects">,
  Executes
]> {
  let arguments = (ins AnyShaped:$input, AnyShaped:$output, I64Attr:$dimension);
  let results = (outs Variadic<AnyRankedTensor>:$result);
}

def Linalg_WinogradConv2DFmr : CountedEnum<"WinogradConv2DFmr",
    "the size of an output tile and of the filter in a Winograd convolution", ["F_2_3", "F_4_3", "F_2_5"]>;

class Linalg_WinogradOp<string step, string does, string source, int sourceRank, int outputRank>
    : Linalg_AggregateOp<"winograd_" # step # "_transform", does, source, "fmr", "`->` type($result)",
                         [AllElementTypesMatch<[source, "output"]>, Evaluates, NeverFolded]> {
  defvar Output = TensorRankOf<[AnyType], [outputRank]>;
  let arguments = !con(!dag(ins, [TensorRankOf<[AnyType], [sourceRank]>], [source]),
                       (ins Output:$output, Linalg_WinogradConv2DFmr:$fmr));
  let results = (outs Output:$result);
}

def Linalg_WinogradFilterTransformOp
    : Linalg_WinogradOp<"filter", "prepares the filter of a Winograd convolution", "filter", 4, 4>;
def Linalg_WinogradInputTransformOp
    : Linalg_WinogradOp<"input", "cuts the input of a Winograd convolution into prepared tiles", "input", 4, 6>;
def Linalg_WinogradOutputTransformOp
    : Linalg_WinogradOp<"output", "turns the tiles of a Winograd convolution into its output", "value", 6, 4>;
