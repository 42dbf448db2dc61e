include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
}

def Round : I32EnumAttr<"Round", "where an inexact product goes", [
  I32EnumAttrCase<"Down", 0, "down">,
  I32EnumAttrCase<"Nearest", 1, "nearest">
]>;

def Toy_ConstOp : Op<Toy_Dialect, "const", [Pure]> {
  let summary = "gives a fixed number";
  let arguments = (ins F64Attr:$value);
  let results = (outs F64:$result);
  let assemblyFormat = "$value attr-dict";
}

def Toy_MulOp : Op<Toy_Dialect, "mul", [Pure, SameOperandsAndResultType]> {
  let summary = "multiplies two numbers";
  let arguments = (ins AnyFloat:$lhs, AnyFloat:$rhs, OptionalAttr<Round>:$round);
  let results = (outs AnyFloat:$product);
  let assemblyFormat = "$lhs `,` $rhs (`round` $round^)? attr-dict `:` type($product)";
}

def Toy_FixedType : TypeDef<Toy_Dialect, "Fixed"> {
  let summary = "a number with a fixed count of binary places";
  let mnemonic = "fixed";
  let parameters = (ins "unsigned":$places);
  let assemblyFormat = "`<` $places `>`";
}

def Toy_QuantizeOp : Op<Toy_Dialect, "quantize", [Pure]> {
  let summary = "turns a float into a fixed-point number";
  let arguments = (ins AnyFloat:$input);
  let results = (outs Toy_FixedType:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` qualified(type($output))";
  let hasVerifier = 1;
}

include "ods/Rust.td"

def Scaling : OpInterface<"Scaling"> {
  let description = "Multiplies its first operand by a factor.";
  let methods = [
    RustMethod<"known_factor", "Option<f64>", (ins), "", "The factor, if it is a constant.">
  ];
}

def Toy_ShiftOp : Op<Toy_Dialect, "shift", [Pure, SameOperandsAndResultType, Scaling]> {
  let summary = "multiplies a number by a power of two";
  let arguments = (ins AnyFloat:$input, I32Attr:$exponent);
  let results = (outs AnyFloat:$output);
  let assemblyFormat = "$input `by` $exponent attr-dict `:` type($output)";
}

include "mlir/Pass/PassBase.td"
include "ods/Rules.td"

def ShiftByZero : Pat<(Toy_ShiftOp $x, 0), (replaceWithValue $x)>;

def ScalesByOne : Constraint<RustPred<
  "$0.defined_by::<DynScaling>($_ir).and_then(|op| op.known_factor($_ir)) == Some(1.0)">>;
def MulByOne : Pat<(Toy_MulOp:$product $x, $_, $_), (replaceWithValue $x), [(ScalesByOne $product)]>;

def ToySimplify : Pass<"toy-simplify"> {
  let summary = "Removes scalings by one";
}

def Shaping : OpInterface<"Shaping"> {
  let description = "Tells the shape of its result from that of its operand.";
  let methods = [RustMethod<"result_shape", "Vec<i64>", (ins "&[i64]":$input)>];
}

class Toy_MatrixOp<string mnemonic, string does> : Op<Toy_Dialect, mnemonic, [Pure, Evaluates, Shaping]> {
  let summary = does;
  let arguments = (ins F64Tensor:$input);
  let results = (outs F64Tensor:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Toy_FlipOp : Toy_MatrixOp<"flip", "reverses the order of the dimensions">;
def Toy_SquareOp : Toy_MatrixOp<"square", "multiplies each element by itself">;

def ToyInferShapes : Pass<"toy-infer-shapes", "func::FuncOp"> {
  let summary = "Gives the matrices in a function their shapes";
}

def Toy_RowType : TypeDef<Toy_Dialect, "Row"> {
  let summary = "some numbers, as a value";
  let mnemonic = "row";
}

def Toy_BufferType : TypeDef<Toy_Dialect, "Buffer"> {
  let summary = "a place for a row, seen through one of the memory's ports";
  let mnemonic = "buffer";
  let parameters = (ins "unsigned":$port);
  let assemblyFormat = "`<` $port `>`";
}

include "mlir/Interfaces/ViewLikeInterface.td"

class Toy_RowOp<string mnemonic, string does, dag takes, dag gives, list<Trait> traits = []>
    : Op<Toy_Dialect, mnemonic, traits> {
  let summary = does;
  let arguments = takes;
  let results = gives;
  let assemblyFormat = "`(` operands `)` attr-dict `:` functional-type(operands, results)";
}

def Toy_SortOp : Toy_RowOp<"sort", "gives a sorted row, or sorts a buffer",
  (ins Arg<AnyType, "", [MemRead, MemWrite]>:$input), (outs Optional<Toy_RowType>:$sorted)>;
def Toy_AllocOp : Toy_RowOp<"alloc", "makes a buffer",
  (ins), (outs Res<Toy_BufferType, "", [MemAlloc]>:$buffer)>;
def Toy_FreeOp : Toy_RowOp<"free", "frees a buffer",
  (ins Arg<Toy_BufferType, "", [MemFree]>:$buffer), (outs)>;
def Toy_CopyOp : Toy_RowOp<"copy", "copies a buffer",
  (ins Arg<Toy_BufferType, "", [MemRead]>:$source, Arg<Toy_BufferType, "", [MemWrite]>:$target), (outs)>;
def Toy_CastOp : Toy_RowOp<"cast", "sees a buffer through another port",
  (ins Toy_BufferType:$source), (outs Toy_BufferType:$view), [Pure, ViewLikeOpInterface]>;
