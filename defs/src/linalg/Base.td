// The linalg dialect, its enums, and what all its structured ops have in common.

#ifndef LINALG_BASE_TD
#define LINALG_BASE_TD

include "../shared/Enums.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "ods/Rust.td"

def Linalg_Dialect : Dialect {
  let name = "linalg";
  let summary = "loop nests over tensors and buffers, described by their indexing maps";
  let hasOperationAttrVerify = 1;
  let hasCanonicalizer = 1;
  let dependentDialects = ["tensor::TensorDialect"];
}

class Linalg_Op<string mnemonic, string does, list<Trait> traits> : Op<Linalg_Dialect, mnemonic, traits> {
  let summary = does;
}

defvar Linalg_Unary = ["exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt",
                       "rsqrt", "square", "tanh", "erf"];
defvar Linalg_Binary = ["add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed",
                        "max_unsigned", "min_unsigned", "powf"];
defvar Linalg_Ternary = ["select"];

let genSpecializedAttr = 0 in {
  def Linalg_IteratorType
      : CountedEnum<"IteratorType", "whether a loop's iterations are independent", ["parallel", "reduction"]>;
  def Linalg_TypeFn : CountedEnum<"TypeFn", "how a cast reads integers", ["cast_signed", "cast_unsigned"]>;
  def Linalg_UnaryFn : CountedEnum<"UnaryFn", "a function of one scalar", Linalg_Unary>;
  def Linalg_BinaryFn : CountedEnum<"BinaryFn", "a function of two scalars", Linalg_Binary>;
  def Linalg_TernaryFn : CountedEnum<"TernaryFn", "a function of three scalars", Linalg_Ternary>;
  def Linalg_ElementwiseKind
      : CountedEnum<"ElementwiseKind", "a function of scalars", Linalg_Unary # Linalg_Binary # Linalg_Ternary>;
}

let assemblyFormat = "`<` $value `>`" in {
  def Linalg_IteratorTypeAttr : EnumAttr<Linalg_Dialect, Linalg_IteratorType, "iterator_type">;
  def Linalg_TypeFnAttr : EnumAttr<Linalg_Dialect, Linalg_TypeFn, "type_fn">;
  def Linalg_UnaryFnAttr : EnumAttr<Linalg_Dialect, Linalg_UnaryFn, "unary_fn">;
  def Linalg_BinaryFnAttr : EnumAttr<Linalg_Dialect, Linalg_BinaryFn, "binary_fn">;
  def Linalg_TernaryFnAttr : EnumAttr<Linalg_Dialect, Linalg_TernaryFn, "ternary_fn">;
  def Linalg_ElementwiseKindAttr : EnumAttr<Linalg_Dialect, Linalg_ElementwiseKind, "elementwise_kind">;
}

def Linalg_LinalgOp : OpInterface<"LinalgOp", [DestinationStyleOpInterface]>,
                      RustVerify<"super::structured::verify(self, ir)"> {
  let description = [{
    A structured op: a nest of loops around a body that takes one element of each operand, and
    yields one for each init. The inputs come first among the operands, and then the inits.
  }];
  let verifyWithRegions = 1;
  let methods = [
    RustMethod<"loop_nest", "&'a super::LoopNest", (ins), "",
               "The loops, and the element of each operand that an iteration touches.">
  ];
}

// `nest` is the function that gives the op's loops.
class Linalg_StructuredOp<string mnemonic, string does, string nest, list<Trait> traits>
    : Linalg_Op<mnemonic, does, traits # [
  SingleBlockImplicitTerminator<"YieldOp">, Destination<1>,
  RustImpl<Linalg_LinalgOp, "fn loop_nest(self, ir: &Ir) -> &super::LoopNest { super::" # nest # " }">,
  RecursiveMemoryEffects, RustEffects<"super::structured::effects">,
  RecursivelySpeculatable, RustSpeculation<"super::structured::is_on_tensors">,
  RustExecutor<"super::meaning::structured">
]> {
  let results = (outs Variadic<AnyRankedTensor>:$result_tensors);
  let regions = (region AnyRegion:$region);
}

defvar Linalg_Operands = (ins Variadic<AnyType>:$inputs, Variadic<AnyShaped>:$outputs);

#endif // LINALG_BASE_TD
