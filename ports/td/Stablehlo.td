// StableHLO and CHLO.

include "ods/Overlay.td"

// Directives

class Directive<string name> : RustDirective<name, "ods_ports::stablehlo">;

let dialects = ["stablehlo", "chlo"] in {
  def : TypeOrFunctionTypeDirective<"SameOperandsAndResultType">;
  def : VariadicTypeOrFunctionTypeDirective<"VariadicSameOperandsAndResultType">;
  def : SymbolNameDirective<"CustomCallTarget">;
  def : RangesDirective<"SliceRanges">;
  def : DimensionsDirective<"DimSizes">;

  foreach name = ["ComplexOpType", "SelectOpType", "TupleOpType", "PairwiseOpType", "ScanTypes",
                  "VariadicOperandWithAttribute", "ExponentMantissa", "PrecisionConfig",
                  "PrecisionConfigAndAlgorithm", "DotDimensionNumbers", "ConvolutionDimensions",
                  "ConvolutionLayout", "WindowAttributes", "Axes", "Axis"] in
    def : Directive<name>;
}

// Ops

// An op that spells out a default reads back as the same op.
def : TraitsOf<"stablehlo.*", [KeepsDefaults]>;
def : TraitsOf<"stablehlo.constant", [ConstantSyntax, GivesAttribute,
                                       RustResultNames<"ods_ports::stablehlo::name_constant">]>;
def : TraitsOf<"stablehlo.reduce", [RustSyntax<"ods_ports::stablehlo::reduce">]>;
def : TraitsOf<"stablehlo.while", [RustSyntax<"ods_ports::stablehlo::while_loop">,
                                   RustArgumentNames<"ods_ports::stablehlo::while_loop::name_arguments">]>;
def : SyntaxOf<"chlo.scan", [{
  `(` $inputs `)` `inits` ` ` `(` $inits `)` `dimension` `=` $dimension attr-dict-with-keyword $body `:`
  custom<ScanTypes>(ref($inputs), ref($inits), type($inputs), type($inits), type($outputs), type($carries))
}]>;

// Attributes

def : TraitsOf<"#stablehlo.precision", [ParametersByName]>;

def Dimensions : OptionalArrayRefParameter<"int64_t">;
def Dimension : DefaultValuedParameter<"int64_t", "0">;

// An attribute that is written `<lhs = [0, 1], rhs = [2], last = 3>`, without what is empty or zero.
class DimensionNumbers<string name, list<string> lists, list<string> numbers = []>
    : Overlay<[IsNamed<[name]>]> {
  let parameters = !con(!dag(ins, !listsplat(Dimensions, !size(lists)), lists),
                        !foldl((ins), numbers, all, number, !con(all, !dag(ins, [Dimension], [number]))));
  let assemblyFormat = "`<` struct(" # !interleave(!listconcat(
      !foreach(key, lists, "custom<Axes>($" # key # ")"),
      !foreach(key, numbers, "custom<Axis>($" # key # ")")), ", ") # ") `>`";
  let traits = [ParametersByName];
}

defvar products = ["lhs_batching_dimensions", "rhs_batching_dimensions",
                   "lhs_contracting_dimensions", "rhs_contracting_dimensions"];
def : DimensionNumbers<"#stablehlo.dot", products>;
def : DimensionNumbers<"#chlo.ragged_dot", products # ["lhs_ragged_dimensions", "rhs_group_dimensions"]>;
def : DimensionNumbers<"#stablehlo.gather",
    ["offset_dims", "collapsed_slice_dims", "operand_batching_dims", "start_indices_batching_dims",
     "start_index_map"], ["index_vector_dim"]>;
def : DimensionNumbers<"#stablehlo.scatter",
    ["update_window_dims", "inserted_window_dims", "input_batching_dims",
     "scatter_indices_batching_dims", "scatter_dims_to_operand_dims"], ["index_vector_dim"]>;

def : SyntaxOf<"#stablehlo.conv", [{
  `<` custom<ConvolutionLayout>($inputBatchDimension, $inputFeatureDimension, $inputSpatialDimensions,
      $kernelInputFeatureDimension, $kernelOutputFeatureDimension, $kernelSpatialDimensions,
      $outputBatchDimension, $outputFeatureDimension, $outputSpatialDimensions) `>`
}]> { let traits = [ParametersByName]; }

def : SyntaxOf<"#stablehlo.output_operand_alias", [{
  `<` `output_tuple_indices` `=` custom<DimSizes>($outputTupleIndices) `,`
      `operand_index` `=` $operandIndex `,`
      `operand_tuple_indices` `=` custom<DimSizes>($operandTupleIndices) `>`
}]>;

def Tolerance : DefaultValuedParameter<"double", "0.0">;
def : SyntaxOf<"#stablehlo.result_accuracy", "`<` struct($atol, $rtol, $ulps, qualified($mode)) `>`"> {
  let parameters = (ins Tolerance:$atol, Tolerance:$rtol, Dimension:$ulps,
                        "::mlir::stablehlo::ResultAccuracyModeAttr":$mode);
}

// Types of results

class Infers<OverlayFilter which, string function, list<OverlayFilter> more = []>
    : Overlay<[which] # more> {
  let traits = [RustLooseInference<"ods_ports::elementwise::" # function>,
                RustVerifier<"ods_ports::elementwise::verify_result">];
}

defvar Ours = IsNamed<["stablehlo.*", "chlo.*"]>;
defvar Real = IsNamed<["stablehlo.abs", "stablehlo.real", "stablehlo.imag"]>;
defvar Predicate = IsNamed<["stablehlo.compare", "stablehlo.is_finite", "chlo.is_*"]>;
defvar Compatible = HasTraitNamed<"CompatibleOperandsAndResultType">;
defvar Special = IsNamed<["chlo.broadcast_compare", "chlo.broadcast_complex"]>;

def : Infers<Compatible, "same", [Ours]>;
def : Infers<IsNamed<["stablehlo.add", "stablehlo.select", "stablehlo.clamp"]>, "same", [Unless<Compatible>]>;
def : Infers<Real, "real">;
def : Infers<Predicate, "predicate">;
def : Infers<IsNamed<["stablehlo.complex"]>, "complex">;
def : Infers<IsNamed<["chlo.broadcast_*"]>, "broadcast", [Unless<Special>]>;
def : Infers<IsNamed<["chlo.broadcast_compare"]>, "broadcast_predicate">;
def : Infers<IsNamed<["chlo.broadcast_complex"]>, "broadcast_complex">;
def : Overlay<[IsNamed<["stablehlo.constant", "chlo.constant"]>]> {
  let traits = [RustLooseInference<"ods_ports::elementwise::type_of_attribute">];
}

// Checks

class Checks<string trait, string function> : Overlay<[Ours, HasTraitNamed<trait>]> {
  let traits = [RustVerifier<"ods_ports::elementwise::" # function>];
  let checkedTraits = [trait];
}

def : Checks<"CompatibleOperandsAndResultType", "verify_types">;
def : Checks<"CompatibleOperandsAndResultElementType", "verify_elements">;
def : Checks<"CompatibleOperandsElementType", "verify_operand_elements">;
def : TraitsOf<"stablehlo.add", [RustVerifier<"ods_ports::elementwise::verify_types">]>;

class Test<string name, string function>
    : RustFunction<"::mlir::hlo::" # name, "bool", ["Type"], "ods_ports::stablehlo::" # function>;

def : Test<"hasSingleBoundedDimension", "has_single_bounded_dimension($0, $_ctx)">;
def : Test<"isValidStablehloQuantizedElementType", "stores_zero_points($0, $_ctx)?">;
def : Test<"isValidQuantizedDimension", "fits_quantized_axis($0, $_ctx)?">;

// These only tell when an op may be moved.
def : Overlay<[Ours]> {
  let checkedTraits = !foreach(condition, ["SpeculatableIfAllInputsStatic",
      "SpeculatableIfAllInputsStaticAndShapeConstant", "SpeculatableIfStaticDimInOutputIsStaticInInput",
      "RecursivelySpeculatableIfAllInputsStatic",
      "RecursivelySpeculatableIfStaticDimInOutputIsStaticInInput"], condition # "ImplTrait");
}

// What the files of rules call

class Helper<string name, string result, list<string> parameters, string call>
    : RustFunction<name, result, parameters, "ods_ports::stablehlo::rules::" # call>;

defvar numbers = "ArrayRef<int64_t>";
def : Helper<"mergeDiscardableAttributes", "void", ["Value", "Value"], "merge_attributes($0, $1, $_ir)?">;
def : Helper<"isIotaRange", "bool", [numbers], "is_iota($0)">;
def : Helper<"convertToI64Array", "DenseI64ArrayAttr", ["Attribute"], "as_array($0, $_ctx)?">;
def : Helper<"getInvertedBroadcastDimensions", "DenseI64ArrayAttr", [numbers], "inverted($0, $_ctx)?">;
foreach name = ["getMergedBroadcastDimensions", "getMergedTransposePermutation"] in
  def : Helper<name, "DenseI64ArrayAttr", [numbers, numbers], "composed($0, $1, $_ctx)?">;
def : Helper<"mlir::stablehlo::getConstantLike", "Value", ["int64_t", "Value"], "integer_like($0, $1, $_ir)?">;
def : Helper<"mlir::stablehlo::getConstantLike", "Value", ["double", "Value"], "float_like($0, $1, $_ir)?">;
def : Helper<"mlir::stablehlo::getConstantLikeMaxFiniteValue", "Value", ["Value"], "largest_like($0, $_ir)?">;
def : Helper<"mlir::stablehlo::getConstantLikeInfValue", "Value", ["Value", "bool"],
             "float_like(if $1 { f64::NEG_INFINITY } else { f64::INFINITY }, $0, $_ir)?">;
def : RustFunction<"m_AnyAttrOf", "ConstantMatcher", ["ConstantMatcher", "ConstantMatcher"], "$0.union($1)">;
