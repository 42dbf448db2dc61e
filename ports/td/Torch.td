// The torch dialect of torch-mlir.

include "ods/Overlay.td"

let dialects = ["torch"] in {
  def : ShortTypeDirective<"Short">;
  def : ShortTypesDirective<"Shorts">;
  def : RustDirective<"TensorBody", "ods_ports::torch">;
  def : RustDirective<"Slots", "ods_ports::torch">;
}

// Ops

// Nearly all that is written in C++ is `%a, %b : A, B -> R`.
class Usual<list<OverlayFilter> which, string format>
    : Overlay<[IsNamed<["torch.*"]>, HasCppSyntax] # which> { let assemblyFormat = format; }

def : Usual<[], "operands attr-dict `:` type(operands) `->` type(results)">;
def : Usual<[HasOperandCount<0>], "attr-dict `:` type(results)">;
def : Usual<[HasResultCount<0>], "operands attr-dict `:` type(operands)">;

def : SyntaxOf<"torch.constant.int", "$value attr-dict">;
def : SyntaxOf<"torch.prim.If",
    "$condition `->` `(` qualified(type($results)) `)` $thenRegion `else` $elseRegion attr-dict">;
def : SyntaxOf<"torch.bind_symbolic_shape",
    "$operand `,` `[` $shape_symbols `]` `,` $shape_expressions attr-dict `:` qualified(type($operand))">;
def : SyntaxOf<"torch.initialize.global_slots",
    "attr-dict custom<Slots>($slotSymNames, $initialValues, type($initialValues))">;

def : Overlay<[IsNamed<!foreach(kind, ["int", "float", "bool", "none", "str"], "torch.constant." # kind)>]> {
  let traits = [RustResultNames<"ods_ports::torch::name_constant">];
}

def : TraitsOf<"torch.tensor.literal", [RustLooseInference<"ods_ports::torch::infer_tensor">]>;
def : TraitsOf<"torch.vtensor.literal", [RustLooseInference<"ods_ports::torch::infer_value_tensor">]>;

// Types

class TypeSyntax<list<string> names, string format> : Overlay<[IsNamed<names>]> {
  let assemblyFormat = format;
  let traits = [ParametersByName];
}

def : TypeSyntax<["!torch.list", "!torch.optional"], [{`<` custom<Short>($containedType, "torch") `>`}]>;
def : TypeSyntax<["!torch.tuple", "!torch.union"], [{`<` custom<Shorts>($containedTypes, "torch") `>`}]>;
def : TypeSyntax<["!torch.dict"], [{`<` custom<Short>($keyType, "torch") `,` custom<Short>($valueType, "torch") `>`}]>;
def : TypeSyntax<["!torch.nn.Module"], "`<` $className `>`">;

// A size that is not known is -1.
def : TypeSyntax<["!torch.tensor", "!torch.vtensor"],
                 "`` custom<TensorBody>($optionalSizes, $optionalDtype, $optionalSparsity)"> {
  let parameters = (ins OptionalParameter<"std::optional<::llvm::ArrayRef<int64_t>>">:$optionalSizes,
                        OptionalParameter<"::mlir::Type">:$optionalDtype,
                        OptionalParameter<"::mlir::Attribute">:$optionalSparsity);
}

// What constraints call

defvar Torch = "::mlir::torch::Torch::";

def : RustClass<Torch # "BaseTensorType", RustPred<"ods_ports::torch::is_tensor($_self, $_ctx)">>;
def : RustFunction<Torch # "isValidSubtype", "bool", ["Type", "Type"], "ods_ports::torch::is_subtype($0, $1, $_ctx)">;
def : RustFunction<"getWithValueSemantics", "Type", [Torch # "NonValueTensorType"],
                   [{ ods_ports::torch::tensor_like($0, $_ctx, "torch.vtensor")? }]>;
def : RustFunction<"getWithoutValueSemantics", "Type", [Torch # "ValueTensorType"],
                   [{ ods_ports::torch::tensor_like($0, $_ctx, "torch.tensor")? }]>;
