// Operations on the bits of integers.

include "Instruction.td"

class SPIRV_ShiftOp<string mnemonic, int opcode, string fold, string docs>
    : SPIRV_Op<mnemonic, opcode, docs, [Pure, SPIRV_Specializable, SPIRV_Folds<fold>, SPIRV_Computes<fold>,
                                        SameOperandsAndResultShape, AllTypesMatch<["operand1", "result"]>]>,
      SPIRV_Binary<SPIRV_Integers> {
  let assemblyFormat = "operands attr-dict `:` type($operand1) `,` type($operand2)";
}

def SPIRV_ShiftRightLogicalOp
    : SPIRV_ShiftOp<"ShiftRightLogical", 194, "shrui", "Shifts right, filling with zeros">;
def SPIRV_ShiftRightArithmeticOp
    : SPIRV_ShiftOp<"ShiftRightArithmetic", 195, "shrsi", "Shifts right, filling with the sign">;
def SPIRV_ShiftLeftLogicalOp : SPIRV_ShiftOp<"ShiftLeftLogical", 196, "shli", "Shifts left">;

class SPIRV_BitwiseOp<string mnemonic, int opcode, string fold, string docs>
    : SPIRV_Op<mnemonic, opcode, docs, [Pure, Commutative, SPIRV_Specializable, SPIRV_Folds<fold>, SPIRV_Computes<fold>,
                                        SameOperandsAndResultType]>,
      SPIRV_Binary<SPIRV_Integers>;

def SPIRV_BitwiseOrOp : SPIRV_BitwiseOp<"BitwiseOr", 197, "ori", "The bits set in either operand">;
def SPIRV_BitwiseXorOp : SPIRV_BitwiseOp<"BitwiseXor", 198, "xori", "The bits set in just one operand">;
def SPIRV_BitwiseAndOp : SPIRV_BitwiseOp<"BitwiseAnd", 199, "and", "The bits set in both operands">;

class SPIRV_BitUnaryOp<string mnemonic, int opcode, string docs, list<Trait> traits = []>
    : SPIRV_Op<mnemonic, opcode, docs, traits # [Pure, SameOperandsAndResultType]>,
      SPIRV_Unary<SPIRV_Integers>;

def SPIRV_NotOp : SPIRV_BitUnaryOp<"Not", 200, "Flips every bit", [SPIRV_Specializable, Involution, SPIRV_Computes<"not">]>;
def SPIRV_BitCountOp : SPIRV_BitUnaryOp<"BitCount", 205, "Counts the bits that are set">;

class SPIRV_BitFieldOp<string mnemonic, int opcode, string docs, dag values, list<Trait> traits>
    : SPIRV_Op<mnemonic, opcode, docs, traits # [Pure]> {
  let arguments = !con(values, (ins SPIRV_Integer:$offset, SPIRV_Integer:$count));
  let results = (outs SPIRV_Integers:$result);
  let assemblyFormat = "operands attr-dict `:` type($base) `,` type($offset) `,` type($count)";
}

class SPIRV_BitExtractOp<string mnemonic, int opcode, string fill, Trait signedness>
    : SPIRV_BitFieldOp<mnemonic, opcode, "Takes a run of bits, and extends it with " # fill,
                       (ins SPIRV_Integers:$base), [signedness, AllTypesMatch<["base", "result"]>]>;

let capabilities = [CapBitInstructions, CapShader] in {
  def SPIRV_BitFieldInsertOp : SPIRV_BitFieldOp<"BitFieldInsert", 201, "Replaces a run of bits",
      (ins SPIRV_Integers:$base, SPIRV_Integers:$insert), [AllTypesMatch<["base", "insert", "result"]>]>;
  def SPIRV_BitFieldSExtractOp : SPIRV_BitExtractOp<"BitFieldSExtract", 202, "its sign", SPIRV_SignedOp>;
  def SPIRV_BitFieldUExtractOp : SPIRV_BitExtractOp<"BitFieldUExtract", 203, "zeros", SPIRV_UnsignedOp>;
  def SPIRV_BitReverseOp : SPIRV_BitUnaryOp<"BitReverse", 204, "Reverses the order of the bits">;
}
