// Stand-ins for the dialects that have ports: the names that those go by, and little else.

include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Named<string dialect, string namespace> : Dialect { let name = dialect; let cppNamespace = namespace; }
def Hlo : Named<"stablehlo", "::mlir::stablehlo">;
def Chlo : Named<"chlo", "::mlir::chlo">;
def Torch : Named<"torch", "::mlir::torch::Torch">;
def Llvm : Named<"llvm", "::mlir::LLVM">;
def Hw : Named<"hw", "::circt::hw">;
def Comb : Named<"comb", "::circt::comb">;
def Seq : Named<"seq", "::circt::seq">;
def Gpu : Named<"gpu", "::mlir::gpu">;
def Tosa : Named<"tosa", "::mlir::tosa">;

// Without a format, the syntax is said to be in C++.
class Stub<Dialect dialect, string name, dag ins, dag outs, string format = "", list<Trait> traits = []>
    : Op<dialect, name, traits> {
  let arguments = ins;
  let results = outs;
  let assemblyFormat = !if(!empty(format), ?, format);
  let hasCustomAssemblyFormat = !empty(format);
}
class Word<Dialect dialect, string name, string word, dag held = (ins)> : TypeDef<dialect, name> {
  let mnemonic = word;
  let parameters = held;
}
class Note<Dialect dialect, string name, string word, dag held = (ins)> : AttrDef<dialect, name> {
  let mnemonic = word;
  let parameters = held;
}
class Words<Dialect dialect, string name, list<string> words>
    : I64Enum<name, "", !foreach(n, !range(words), I64EnumCase<"Case" # n, n, words[n]>)> {
  let cppNamespace = dialect.cppNamespace;
}
class Choice<Dialect dialect, string name, string word, list<string> words>
    : EnumAttr<dialect, Words<dialect, name, words>, word> { let assemblyFormat = "`<` $value `>`"; }
class IntWords<string name, list<string> words>
    : I64EnumAttr<name, "", !foreach(n, !range(words), I64EnumAttrCase<"Case" # n, n, words[n]>)> {
  let cppNamespace = "::mlir::LLVM";
}
class Cpp<string name> : NativeOpTrait<name> { let cppNamespace = "::elsewhere"; }

defvar Any = AnyType;
defvar Many = Variadic<AnyType>;
defvar Maybe = OptionalAttr<AnyAttr>;
defvar Ints = DenseI64ArrayAttr;
defvar List = ArrayRefParameter<"int64_t">;
defvar Types = ArrayRefParameter<"Type">;
class Typed<string start> { string format = start # " attr-dict `:` functional-type(operands, results)"; }

// StableHLO

def Quantized : Type<CPred<"isa<::mlir::quant::UniformQuantizedType>($_self)">, "quantized type">;
def Precision : EnumAttr<Hlo, Words<Hlo, "Precision", ["DEFAULT", "HIGH"]>, "precision">;
def Mode : Choice<Hlo, "ResultAccuracyMode", "result_accuracy_mode", ["DEFAULT", "TOLERANCE"]>;
def : Note<Hlo, "Accuracy", "result_accuracy">;
def : Note<Hlo, "Dot", "dot">;
def : Note<Hlo, "Gather", "gather">;
def : Note<Hlo, "Conv", "conv", (ins "int64_t":$inputBatchDimension, "int64_t":$inputFeatureDimension,
    List:$inputSpatialDimensions, "int64_t":$kernelInputFeatureDimension, "int64_t":$kernelOutputFeatureDimension,
    List:$kernelSpatialDimensions, "int64_t":$outputBatchDimension, "int64_t":$outputFeatureDimension,
    List:$outputSpatialDimensions)>;

def Hlo_ConstantOp : Stub<Hlo, "constant", (ins ElementsAttr:$value), (outs Any:$output)>;
def Hlo_ReturnOp : Stub<Hlo, "return", (ins Many:$all), (outs), "$all attr-dict `:` type($all)", [Terminator]>;
class Same<string name, dag ins, string types, list<Trait> traits = []> : Stub<Hlo, name, ins, (outs Any:$result),
    "operands attr-dict `:` custom<SameOperandsAndResultType>(" # types # ", type($result))",
    traits # [Pure, Cpp<"CompatibleOperandsAndResultType">]>;
class Binary<string name> : Same<name, (ins Any:$lhs, Any:$rhs), "type($lhs), type($rhs)", [Commutative]>;
def Hlo_MaxOp : Binary<"maximum">;
def StableHLO_AddOp : Binary<"add">;
def StableHLO_SubtractOp : Binary<"subtract">;
def StableHLO_NegOp : Same<"negate", (ins Any:$operand), "type($operand)">;
def Hlo_CallOp : Stub<Hlo, "custom_call", (ins DefaultValuedOptionalAttr<BoolAttr, "false">:$has_side_effect), (outs), "attr-dict">;
def Hlo_ComplexOp : Stub<Hlo, "complex", (ins Any:$lhs, Any:$rhs), (outs Any:$result),
    "operands attr-dict `:` custom<ComplexOpType>(type($lhs), type($rhs), type($result))">;
def Hlo_SelectOp : Stub<Hlo, "select", (ins Any:$p, Any:$a, Any:$b), (outs Any:$result),
    "operands attr-dict `:` custom<SelectOpType>(type($p), type($a), type($b), type($result))">;
def Hlo_TupleOp : Stub<Hlo, "tuple", (ins Many:$all), (outs Any:$result),
    "$all attr-dict `:` custom<TupleOpType>(type($all), type($result))">;
def Hlo_RoundOp : Stub<Hlo, "reduce_precision", (ins Many:$all, I32Attr:$e, I32Attr:$m), (outs Any:$result),
    Typed<"custom<VariadicOperandWithAttribute>($all) `format` `=` custom<ExponentMantissa>($e, $m)">.format>;
def Hlo_DotOp : Stub<Hlo, "dot_general", (ins Any:$a, Any:$b, AnyAttr:$numbers, Maybe:$precision, Maybe:$how), (outs Any:$result),
    Typed<"$a `,` $b `,` custom<DotDimensionNumbers>($numbers) `` custom<PrecisionConfigAndAlgorithm>($precision, $how)">.format>;
def Hlo_ConvolutionOp : Stub<Hlo, "convolution",
    (ins Any:$x, AnyAttr:$numbers, Maybe:$a, Maybe:$b, Maybe:$c, Maybe:$d, Maybe:$e), (outs Any:$result),
    Typed<"$x custom<ConvolutionDimensions>($numbers) `{` custom<WindowAttributes>($a, $b, $c, $d, $e) `}`">.format>;
def Hlo_ReduceOp : Stub<Hlo, "reduce", (ins Many:$all, Ints:$dimensions), (outs Many)> { let regions = (region AnyRegion); }
def Hlo_WhileOp : Stub<Hlo, "while", (ins Many:$all), (outs Many)> { let regions = (region AnyRegion, AnyRegion); }
def Chlo_LikeOp : Stub<Chlo, "constant_like", (ins Any:$like, AnyAttr:$value), (outs Any:$result), Typed<"operands">.format>;
def Chlo_AddOp : Stub<Chlo, "broadcast_add", (ins Any:$a, Any:$b, OptionalAttr<Ints>:$broadcast_dimensions), (outs Any:$result),
    Typed<"operands">.format>;

// torch

def TorchInt : Word<Torch, "Int", "int">;
def : Word<Torch, "Number", "number">;
def : Word<Torch, "List", "list", (ins "Type":$containedType)>;
def : Word<Torch, "Tuple", "tuple", (ins Types:$containedTypes)>;
def : Word<Torch, "NonValueTensor", "tensor">;
def : Word<Torch, "ValueTensor", "vtensor">;
defvar Scalar = Type<CPred<"isValidSubtype($_self, ::mlir::torch::Torch::NumberType::get($_self.getContext()))">, "scalar">;

def Torch_IntOp : Stub<Torch, "constant.int", (ins I64Attr:$value), (outs TorchInt:$result)>;
def Torch_ScaleOp : Stub<Torch, "scale", (ins Any:$a, Scalar:$b), (outs Any:$result)>;
def Torch_NothingOp : Stub<Torch, "nothing", (ins), (outs Any:$result)>;
def Torch_SlotsOp : Stub<Torch, "initialize.global_slots", (ins ArrayAttr:$slotSymNames, Many:$initialValues), (outs)>;

// llvm

def Linkage : Choice<Llvm, "Linkage", "linkage", ["external", "internal"]>;
def Convention : Choice<Llvm, "Convention", "cconv", ["ccc", "fastcc"]>;
def Tail : Choice<Llvm, "Tail", "tailcallkind", ["none", "tail"]>;
defvar Visibility = DefaultValuedAttr<IntWords<"Visibility", ["", "hidden"]>, "::mlir::LLVM::Visibility::Case0">;
def : Word<Llvm, "Pointer", "ptr">;
def : Word<Llvm, "Struct", "struct">;
def : Word<Llvm, "Array", "array", (ins "Type":$elementType, "uint64_t":$numElements)> {
  let assemblyFormat = "`<` $numElements `x` custom<PrettyLLVMType>($elementType) `>`";
}
def : Word<Llvm, "Function", "func", (ins "Type":$returnType, Types:$params, "bool":$varArg)> {
  let assemblyFormat = "`<` custom<PrettyLLVMType>($returnType) ` ` `(` custom<FunctionTypes>($params, $varArg) `>`";
}

class LLVM_DIParameter<string default> : AttrOrTypeParameter<"unsigned", ""> {
  let parser = "readDwarf($_parser)";
  let defaultValue = default;
}
def LLVM_DILanguageParameter : LLVM_DIParameter<"">;
def : Note<Llvm, "Unit", "di_unit", (ins LLVM_DILanguageParameter:$language, LLVM_DIParameter<"0">:$tag)> {
  let assemblyFormat = "`<` struct(params) `>`";
}
def : Note<Llvm, "Step", "di_expression_elem">;
def : Note<Llvm, "Range", "constant_range", (ins "::llvm::APInt":$lower, "::llvm::APInt":$upper)>;

def Llvm_FuncOp : Stub<Llvm, "func", (ins StrAttr:$sym_name, TypeAttr:$function_type, Linkage:$linkage, Convention:$CConv), (outs)> {
  let regions = (region AnyRegion);
}
def Llvm_GlobalOp : Stub<Llvm, "mlir.global", (ins TypeAttr:$global_type, UnitAttr:$constant, StrAttr:$sym_name, Linkage:$linkage,
    UnitAttr:$thread_local_, Maybe:$value, Maybe:$unnamed_addr, OptionalAttr<SymbolRefAttr>:$comdat, Visibility:$visibility_), (outs)> {
  let regions = (region AnyRegion:$initializer);
}
def Llvm_CallOp : Stub<Llvm, "call", (ins OptionalAttr<TypeAttr>:$var_callee_type, Maybe:$callee, Many:$callee_operands,
    Convention:$CConv, Tail:$TailCallKind, VariadicOfVariadic<Any, "sizes">:$op_bundle_operands, DenseI32ArrayAttr:$sizes,
    Maybe:$op_bundle_tags, Maybe:$arg_attrs, Maybe:$res_attrs), (outs Optional<Any>:$result), "", [AttrSizedOperandSegments]>;
def Llvm_CompareOp : Stub<Llvm, "icmp", (ins I64Attr:$predicate, Any:$lhs, Any:$rhs), (outs I1:$res), "", [SameTypeOperands]>;
def Llvm_ExtractOp : Stub<Llvm, "extractvalue", (ins Any:$a, Ints:$at), (outs Any:$res),
    "$a `` $at attr-dict `:` type($a) `` custom<InsertExtractValueElementType>(type($res), ref(type($a)), ref($at))">;
def Llvm_AddressOp : Stub<Llvm, "getelementptr", (ins Many:$all, DenseI32ArrayAttr:$at), (outs),
    "`[` custom<GEPIndices>($all, $at) `]` attr-dict `:` type($all)">;
def Llvm_SwitchOp : Stub<Llvm, "switch", (ins Any:$a, VariadicOfVariadic<Any, "sizes">:$all, DenseI32ArrayAttr:$sizes, Maybe:$cases), (outs),
    "$a `:` type($a) custom<SwitchOpCases>(ref(type($a)), $cases, $to, $all, type($all)) attr-dict", [Terminator]> {
  let successors = (successor VariadicSuccessor<AnySuccessor>:$to);
}

// tosa

def NanMode : Choice<Tosa, "NanMode", "nan_mode", ["PROPAGATE", "IGNORE"]>;
def Tosa_MaximumOp : Stub<Tosa, "maximum", (ins Any:$a, Any:$b, OptionalAttr<NanMode>:$nan_mode), (outs Any:$result), "",
    [Cpp<"TosaElementwiseOperator">, SameOperandsAndResultElementType]>;
def Tosa_VariableOp : Stub<Tosa, "variable", (ins SymbolNameAttr:$sym_name, AnyAttr:$var_shape, TypeAttr:$type, Maybe:$initial_value), (outs)>;
def Tosa_IfOp : Stub<Tosa, "cond_if", (ins Many:$all), (outs Many)> { let regions = (region AnyRegion, AnyRegion); }
def Tosa_WhileOp : Stub<Tosa, "while_loop", (ins Many:$all), (outs Many)> { let regions = (region AnyRegion, AnyRegion); }

// gpu

def Gpu_LaneOp : Stub<Gpu, "lane", (ins Any:$matrix), (outs Any:$lane), "$matrix attr-dict `:` type($matrix)",
    [TypesMatchWith<"", "matrix", "lane", "cast<MMAMatrixType>($_self).getElementType()">]>;

// CIRCT

def : Word<Hw, "Array", "array", (ins "Type":$elementType, "Attribute":$sizeAttr)> {
  let assemblyFormat = "`<` custom<HWArray>($sizeAttr, $elementType) `>`";
}
def : Word<Hw, "InOut", "inout", (ins "Type":$elementType)> {
  let assemblyFormat = "`<` custom<HWElementType>($elementType) `>`";
}
def : Word<Hw, "Struct", "struct">;
def : Word<Hw, "Union", "union">;
def : Word<Hw, "Module", "modty">;
def : Word<Hw, "Alias", "typealias">;
def Clock : Word<Seq, "Clock", "clock">;
def : Word<Seq, "HLMem", "hlmem", (ins List:$shape, "Type":$elementType)>;
def : Note<Hw, "Parameter", "param.decl">;
def : Note<Hw, "InnerRef", "innerNameRef">;
def : Note<Hw, "Case", "enum.field">;
def InnerSym : Note<Hw, "InnerSym", "innerSym">;
defvar Array = Type<CPred<"::circt::hw::type_isa<ArrayType>($_self)">, "array">;
defvar Sym = OptionalAttr<InnerSym>;

def Hw_OutputOp : Stub<Hw, "output", (ins Many:$all), (outs), "attr-dict ($all^ `:` type($all))?", [Terminator]>;
defvar ModuleParts = (ins SymbolNameAttr:$sym_name, TypeAttr:$module_type, Maybe:$per_port_attrs, ArrayAttr:$parameters);
let regions = (region AnyRegion) in {
  def Hw_ModuleOp : Stub<Hw, "module", ModuleParts, (outs), "", [SingleBlockImplicitTerminator<"OutputOp">]>;
  def Hw_ExternOp : Stub<Hw, "module.extern", ModuleParts, (outs)>;
  def Hw_GeneratedOp : Stub<Hw, "module.generated", !con(ModuleParts, (ins FlatSymbolRefAttr:$generatorKind)), (outs)>;
}
def Hw_InstanceOp : Stub<Hw, "instance", (ins StrAttr:$instanceName, FlatSymbolRefAttr:$moduleName, Many:$inputs,
    StrArrayAttr:$argNames, StrArrayAttr:$resultNames, ArrayAttr:$parameters, Sym:$inner_sym), (outs Many:$results)>;
def Hw_PathOp : Stub<Hw, "hierpath", (ins SymbolNameAttr:$sym_name, ArrayAttr:$namepath), (outs)>;
def Hw_WireOp : Stub<Hw, "wire", (ins I1:$input, OptionalAttr<StrAttr>:$name), (outs I1:$result),
    "$input custom<ImplicitSSAName>($name) attr-dict">;
def Hw_ConstantOp : Stub<Hw, "constant", (ins APIntAttr:$value), (outs Any:$result)>;
def Hw_CaseOp : Stub<Hw, "enum.constant", (ins AnyAttr:$field), (outs Any:$result)>;
def Hw_ValueOp : Stub<Hw, "param.value", (ins AnyAttr:$value), (outs Any:$result),
    "custom<ParamValue>($value, type($result)) attr-dict">;
def Hw_ArrayOp : Stub<Hw, "array_create", (ins Many:$inputs), (outs Array:$result)>;
def Hw_JoinOp : Stub<Hw, "array_concat", (ins Many:$inputs), (outs Array:$result),
    "$inputs attr-dict `:` custom<ArrayConcatTypes>(type($inputs), type($result))">;
def Hw_GetOp : Stub<Hw, "array_get", (ins Array:$input, Any:$index), (outs Any:$result),
    "$input `[` $index `]` attr-dict `:` custom<SliceTypes>(type($input), type($index))",
    [TypesMatchWith<"", "input", "result", "type_cast<ArrayType>($_self).getElementType()">]>;
def Hw_StructOp : Stub<Hw, "struct_create", (ins Many:$input), (outs Any:$result)>;
def Hw_ExplodeOp : Stub<Hw, "struct_explode", (ins Any:$input), (outs Many:$result)>;
def Hw_ExtractOp : Stub<Hw, "struct_extract", (ins Any:$input, I32Attr:$fieldIndex), (outs Any:$result)>;
def Hw_InjectOp : Stub<Hw, "struct_inject", (ins Any:$input, I32Attr:$fieldIndex, Any:$part), (outs Any:$result)>;
def Hw_UnionOp : Stub<Hw, "union_create", (ins Any:$input, I32Attr:$fieldIndex), (outs Any:$result)>;
def Comb_ConcatOp : Stub<Comb, "concat", (ins Many:$inputs), (outs Any:$result)>;
def Seq_RegisterOp : Stub<Seq, "firreg", (ins Any:$next, Clock:$clk, StrAttr:$name, Sym:$inner_sym, OptionalAttr<APIntAttr>:$preset,
    Optional<I1>:$reset, Optional<Any>:$resetValue, UnitAttr:$isAsync), (outs Any:$data), "", [SameVariadicOperandSize]>;
def Seq_QueueOp : Stub<Seq, "fifo", (ins OptionalAttr<I64Attr>:$level, Optional<Any>:$start), (outs Any:$data, Optional<I1>:$isFull), [{
  `(` $start `)` custom<FIFOAFThreshold>($level, type($isFull)) attr-dict `:` type($data)
  custom<OptionalTypeMatch>(ref(type($data)), ref($start), type($start))
}]>;
def Seq_ReadOp : Stub<Seq, "read", (ins Any:$memory, Many:$addresses, Optional<I1>:$rdEn), (outs Any:$readData), "", [AttrSizedOperandSegments]>;
def Seq_WriteOp : Stub<Seq, "write", (ins Any:$memory, Many:$addresses, I1:$inData, I1:$wrEn), (outs)>;
