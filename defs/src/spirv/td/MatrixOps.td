// Matrices, and the cooperative matrices that a group of invocations shares.

include "Instruction.td"

class SPIRV_MatrixOp<string mnemonic, int opcode, string docs, dag inputs, Type output,
                     list<Trait> traits = []>
    : SPIRV_Op<mnemonic, opcode, docs, traits # [Pure]> {
  let arguments = inputs;
  let results = (outs output:$result);
  let assemblyFormat = "operands attr-dict `:` type(operands) `->` type($result)";
  let capabilities = [CapMatrix];
  let hasVerifier = 1;
}

defvar SPIRV_FloatVector = SPIRV_VectorOf<SPIRV_Float>;
defvar SPIRV_FloatMatrix = SPIRV_MatrixOf<SPIRV_Float>;
defvar SPIRV_ScalableMatrix = AnyTypeOf<[SPIRV_AnyMatrix, SPIRV_CoopMatrixOf<SPIRV_Float>]>;

def SPIRV_TransposeOp : SPIRV_MatrixOp<"Transpose", 84, "Swaps rows and columns",
    (ins SPIRV_AnyMatrix:$matrix), SPIRV_AnyMatrix>;
def SPIRV_MatrixTimesScalarOp : SPIRV_MatrixOp<"MatrixTimesScalar", 143, "Scales a matrix",
    (ins SPIRV_ScalableMatrix:$matrix, SPIRV_Float:$scalar), SPIRV_ScalableMatrix,
    [AllTypesMatch<["matrix", "result"]>]> {
  let assemblyFormat = "operands attr-dict `:` type($matrix) `,` type($scalar)";
}
def SPIRV_VectorTimesMatrixOp : SPIRV_MatrixOp<"VectorTimesMatrix", 144, "Multiplies a row by a matrix",
    (ins SPIRV_FloatVector:$vector, SPIRV_FloatMatrix:$matrix), SPIRV_FloatVector,
    [AllElementTypesMatch<["vector", "result"]>]>;
def SPIRV_MatrixTimesVectorOp : SPIRV_MatrixOp<"MatrixTimesVector", 145, "Multiplies a matrix by a column",
    (ins SPIRV_FloatMatrix:$matrix, SPIRV_FloatVector:$vector), SPIRV_FloatVector,
    [AllElementTypesMatch<["vector", "result"]>]>;
def SPIRV_MatrixTimesMatrixOp : SPIRV_MatrixOp<"MatrixTimesMatrix", 146, "Multiplies two matrices",
    (ins SPIRV_AnyMatrix:$leftmatrix, SPIRV_AnyMatrix:$rightmatrix), SPIRV_AnyMatrix>;

defm SPIRV_MatrixLayout : SPIRV_Enum<"matrixLayout", [
  SPIRV_Case<"ColumnMajor", 0>, SPIRV_Case<"RowMajor", 1>, SPIRV_Case<"PackedA", 2>,
  SPIRV_Case<"PackedB", 3>,
]>;
defm SPIRV_CooperativeMatrixLayoutKHR : SPIRV_Enum<"coop_matrix_layout_khr", [
  SPIRV_Case<"RowMajor", 0>, SPIRV_Case<"ColumnMajor", 1>,
], isId = 1>;
defm SPIRV_CooperativeMatrixOperandsKHR : SPIRV_BitEnum<"cooperative_matrix_operands_khr", [
  SPIRV_NoFlags, SPIRV_Flag<"ASigned", 0>, SPIRV_Flag<"BSigned", 1>, SPIRV_Flag<"CSigned", 2>,
  SPIRV_Flag<"ResultSigned", 3>, SPIRV_Flag<"AccSat", 4>,
]>;

class SPIRV_CooperativeOp<string name, int opcode, string docs, list<Trait> traits = []>
    : SPIRV_Op<"KHR.CooperativeMatrix" # name, opcode, docs, traits> {
  let capabilities = [CapCooperativeMatrixKHR];
  let extensions = [SPV_KHR_cooperative_matrix];
  let minVersion = SPIRV_V1_6;
}

defvar SPIRV_MatrixAccess = (ins
  SPIRV_CooperativeMatrixLayoutKHRAttr:$matrix_layout,
  SPIRV_Integer:$stride,
  OptionalAttr<SPIRV_MemoryAccessAttr>:$memory_operand,
  OptionalAttr<IntValidAlignment<I32Attr>>:$alignment);
defvar SPIRV_MatrixAccessSyntax =
    "$stride `,` $matrix_layout (`,` $memory_operand^)? (`,` $alignment^)? attr-dict `:` type(operands)";

def SPIRV_KHRCooperativeMatrixLoadOp : SPIRV_CooperativeOp<"Load", 4457, "Reads a cooperative matrix"> {
  let arguments = !con((ins SPIRV_AnyPtr:$pointer), SPIRV_MatrixAccess);
  let results = (outs SPIRV_AnyCooperativeMatrix:$result);
  let assemblyFormat = !strconcat("$pointer `,` ", SPIRV_MatrixAccessSyntax, " `->` type($result)");
  let hasVerifier = 1;
}

def SPIRV_KHRCooperativeMatrixStoreOp : SPIRV_CooperativeOp<"Store", 4458, "Writes a cooperative matrix"> {
  let arguments = !con((ins SPIRV_AnyPtr:$pointer, SPIRV_AnyCooperativeMatrix:$object), SPIRV_MatrixAccess);
  let assemblyFormat = !strconcat("$pointer `,` $object `,` ", SPIRV_MatrixAccessSyntax);
  let hasVerifier = 1;
}

def SPIRV_KHRCooperativeMatrixMulAddOp : SPIRV_CooperativeOp<"MulAdd", 4459,
    "Computes `a * b + c` on cooperative matrices", [Pure, AllTypesMatch<["c", "result"]>]> {
  let arguments = (ins SPIRV_AnyCooperativeMatrix:$a, SPIRV_AnyCooperativeMatrix:$b,
                       SPIRV_AnyCooperativeMatrix:$c,
                       OptionalAttr<SPIRV_CooperativeMatrixOperandsKHRAttr>:$matrix_operands);
  let results = (outs SPIRV_AnyCooperativeMatrix:$result);
  let assemblyFormat = [{
    $a `,` $b `,` $c (`,` $matrix_operands^)? attr-dict `:` type($a) `,` type($b) `->` type($c)
  }];
  let hasVerifier = 1;
}

def SPIRV_KHRCooperativeMatrixLengthOp : SPIRV_CooperativeOp<"Length", 4460,
    "How many elements of such a matrix each invocation holds", [Pure]> {
  let arguments = (ins TypeAttrOf<SPIRV_AnyCooperativeMatrix>:$cooperative_matrix_type);
  let results = (outs SPIRV_Int32:$result);
  let assemblyFormat = "attr-dict `:` $cooperative_matrix_type";
}
