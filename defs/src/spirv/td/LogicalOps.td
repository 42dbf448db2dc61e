// Comparisons, and operations on their results.

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "Instruction.td"

class SPIRV_PredicateOp<string mnemonic, int opcode, string docs, string operand, list<Trait> traits>
    : SPIRV_Op<mnemonic, opcode, docs, traits # [
        Pure, SameTypeOperands, SameOperandsAndResultShape,
        TypesMatchWith<"type of result to correspond to the `i1` equivalent of the operand",
                       operand, "result", "getI1SameShape($_self)">]>;

class SPIRV_TestOp<string mnemonic, int opcode, Type type, string docs, list<Trait> traits = []>
    : SPIRV_PredicateOp<mnemonic, opcode, docs, "operand", traits>, SPIRV_Unary<type, SPIRV_Bools>;

class SPIRV_CompareOp<string mnemonic, int opcode, Type type, string docs, list<Trait> traits = []>
    : SPIRV_PredicateOp<mnemonic, opcode, docs, "operand1", traits>, SPIRV_Binary<type, SPIRV_Bools> {
  let assemblyFormat = "$operand1 `,` $operand2 `:` type($operand1) attr-dict";
}

def SPIRV_IsNanOp : SPIRV_TestOp<"IsNan", 156, SPIRV_Floats, "Whether a float is NaN">;
def SPIRV_IsInfOp : SPIRV_TestOp<"IsInf", 157, SPIRV_Floats, "Whether a float is infinite">;

let capabilities = [CapKernel] in {
  def SPIRV_IsFiniteOp : SPIRV_TestOp<"IsFinite", 158, SPIRV_Floats, "Whether a float is neither NaN nor infinite">;
  def SPIRV_OrderedOp : SPIRV_CompareOp<"Ordered", 162, SPIRV_Floats, "Whether neither float is NaN", [Commutative]>;
  def SPIRV_UnorderedOp : SPIRV_CompareOp<"Unordered", 163, SPIRV_Floats, "Whether either float is NaN", [Commutative]>;
}

class SPIRV_LogicalOp<string mnemonic, int opcode, string fold, string docs>
    : SPIRV_CompareOp<mnemonic, opcode, SPIRV_Bools, docs,
        [Commutative, SPIRV_Specializable, SPIRV_Folds<fold>, SPIRV_Computes<fold>]>;

def SPIRV_LogicalEqualOp : SPIRV_LogicalOp<"LogicalEqual", 164, "equal", "Whether two bools agree">;
def SPIRV_LogicalNotEqualOp : SPIRV_LogicalOp<"LogicalNotEqual", 165, "xori", "Whether two bools differ">;
def SPIRV_LogicalOrOp : SPIRV_LogicalOp<"LogicalOr", 166, "ori", "Whether either bool holds">;
def SPIRV_LogicalAndOp : SPIRV_LogicalOp<"LogicalAnd", 167, "and", "Whether both bools hold">;
def SPIRV_LogicalNotOp : SPIRV_TestOp<"LogicalNot", 168, SPIRV_Bools, "Negates a bool",
                                      [SPIRV_Specializable, Involution, SPIRV_Computes<"not">]>;

def SPIRV_SelectOp : SPIRV_Op<"Select", 169, "Picks one of two values, lane by lane for a vector of conditions",
    [Pure, SPIRV_Specializable, SPIRV_Folds<"select">, SelectLikeOpInterface,
     AllTypesMatch<["true_value", "false_value", "result"]>]> {
  let arguments = (ins SPIRV_Bools:$condition, SPIRV_ScalarOrVectorOrPtr:$true_value,
                       SPIRV_ScalarOrVectorOrPtr:$false_value);
  let results = (outs SPIRV_ScalarOrVectorOrPtr:$result);
  let assemblyFormat = "operands attr-dict `:` type($condition) `,` type($result)";
  let hasVerifier = 1;
}

class SPIRV_IntegerCompareOp<string mnemonic, int opcode, string fold, string docs, Trait trait>
    : SPIRV_CompareOp<mnemonic, opcode, SPIRV_Integers, docs, [trait, SPIRV_Specializable, SPIRV_Compares<fold>]>;

def SPIRV_IEqualOp : SPIRV_IntegerCompareOp<"IEqual", 170, "equal", "Whether integers are equal", Commutative>;
def SPIRV_INotEqualOp : SPIRV_IntegerCompareOp<"INotEqual", 171, "not_equal", "Whether integers differ", Commutative>;

// The comparison of unsigned integers has `opcode`, and that of signed ones the next.
multiclass SPIRV_IntegerOrder<int opcode, string relation, string fold> {
  def SPIRV_U # NAME # Op : SPIRV_IntegerCompareOp<"U" # NAME, opcode, fold # "::<false>",
      "Whether an unsigned integer is " # relation # " another", SPIRV_UnsignedOp>;
  def SPIRV_S # NAME # Op : SPIRV_IntegerCompareOp<"S" # NAME, !add(opcode, 1), fold # "::<true>",
      "Whether a signed integer is " # relation # " another", SPIRV_SignedOp>;
}

defm GreaterThan : SPIRV_IntegerOrder<172, "above", "above">;
defm GreaterThanEqual : SPIRV_IntegerOrder<174, "at least", "at_least">;
defm LessThan : SPIRV_IntegerOrder<176, "below", "below">;
defm LessThanEqual : SPIRV_IntegerOrder<178, "at most", "at_most">;

// The ordered comparison has `opcode`, and the unordered one the next.
multiclass SPIRV_FloatOrder<int opcode, string relation, list<Trait> traits = []> {
  def SPIRV_FOrd # NAME # Op : SPIRV_CompareOp<"FOrd" # NAME, opcode, SPIRV_Floats,
      "Whether a float is " # relation # " another, and neither is NaN", traits>;
  def SPIRV_FUnord # NAME # Op : SPIRV_CompareOp<"FUnord" # NAME, !add(opcode, 1), SPIRV_Floats,
      "Whether a float is " # relation # " another, or either is NaN", traits>;
}

defm Equal : SPIRV_FloatOrder<180, "equal to", [Commutative]>;
defm NotEqual : SPIRV_FloatOrder<182, "not equal to", [Commutative]>;
defm LessThan : SPIRV_FloatOrder<184, "below">;
defm GreaterThan : SPIRV_FloatOrder<186, "above">;
defm LessThanEqual : SPIRV_FloatOrder<188, "at most">;
defm GreaterThanEqual : SPIRV_FloatOrder<190, "at least">;
