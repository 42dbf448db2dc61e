// Arithmetic on scalars, vectors and matrices.

include "Instruction.td"

class SPIRV_ArithmeticOp<string mnemonic, int opcode, Type type, string docs, list<Trait> traits = []>
    : SPIRV_Op<mnemonic, opcode, docs, traits # [Pure, AllTypesMatch<["operand1", "operand2", "result"]>]>,
      SPIRV_Binary<type>;

class SPIRV_IntegerOp<string mnemonic, int opcode, Type type, string fold, string docs,
                      list<Trait> traits = []>
    : SPIRV_ArithmeticOp<mnemonic, opcode, type, docs, traits # [SPIRV_Specializable, SPIRV_Folds<fold>, SPIRV_Computes<fold>]>;

class SPIRV_NegateOp<string mnemonic, int opcode, Type type, string docs, list<Trait> traits = []>
    : SPIRV_Op<mnemonic, opcode, docs, traits # [Pure, AllTypesMatch<["operand", "result"]>]>,
      SPIRV_Unary<type> {
  let assemblyFormat = "operands attr-dict `:` type($result)";
}

def SPIRV_SNegateOp : SPIRV_NegateOp<"SNegate", 126, SPIRV_WideIntegers, "Negates integers",
                                     [SPIRV_Specializable, Involution, SPIRV_Computes<"negate">]>;
def SPIRV_IAddOp : SPIRV_IntegerOp<"IAdd", 128, SPIRV_WideIntegers, "addi", "Adds integers", [Commutative]>;
def SPIRV_ISubOp : SPIRV_IntegerOp<"ISub", 130, SPIRV_WideIntegers, "subi", "Subtracts integers">;
def SPIRV_IMulOp : SPIRV_IntegerOp<"IMul", 132, SPIRV_WideIntegers, "muli", "Multiplies integers",
                                   [Commutative]>;
def SPIRV_UDivOp : SPIRV_IntegerOp<"UDiv", 134, SPIRV_WideIntegers, "divui",
                                   "Divides unsigned integers", [SPIRV_UnsignedOp]>;
def SPIRV_SDivOp : SPIRV_IntegerOp<"SDiv", 135, SPIRV_WideIntegers, "divsi", "Divides signed integers">;
def SPIRV_UModOp : SPIRV_IntegerOp<"UMod", 137, SPIRV_Integers, "remui",
                                   "The remainder of unsigned integers", [SPIRV_UnsignedOp]>;
def SPIRV_SRemOp : SPIRV_IntegerOp<"SRem", 138, SPIRV_Integers, "remainder_signed",
                                   "The remainder of signed integers, signed like the dividend">;
def SPIRV_SModOp : SPIRV_IntegerOp<"SMod", 139, SPIRV_Integers, "modulo_signed",
                                   "The remainder of signed integers, signed like the divisor">;

def SPIRV_FNegateOp : SPIRV_NegateOp<"FNegate", 127, SPIRV_WideFloats, "Negates floats">;
def SPIRV_FAddOp : SPIRV_ArithmeticOp<"FAdd", 129, SPIRV_WideFloats, "Adds floats", [Commutative]>;
def SPIRV_FSubOp : SPIRV_ArithmeticOp<"FSub", 131, SPIRV_WideFloats, "Subtracts floats">;
def SPIRV_FMulOp : SPIRV_ArithmeticOp<"FMul", 133, SPIRV_WideFloats, "Multiplies floats", [Commutative]>;
def SPIRV_FDivOp : SPIRV_ArithmeticOp<"FDiv", 136, SPIRV_WideFloats, "Divides floats">;
def SPIRV_FRemOp : SPIRV_ArithmeticOp<"FRem", 140, SPIRV_Floats, "The remainder of floats, signed like the dividend">;
def SPIRV_FModOp : SPIRV_ArithmeticOp<"FMod", 141, SPIRV_Floats, "The remainder of floats, signed like the divisor">;

// The result is a struct: the low bits, then those that did not fit.
class SPIRV_WideningOp<string mnemonic, int opcode, string docs, string meaning, list<Trait> traits = [Commutative]>
    : SPIRV_Op<mnemonic, opcode, docs, traits # [Pure, RustVerifier<"super::arithmetic::verify_widening">,
                                                 RustSyntax<"super::arithmetic::widening">,
                                                 SPIRV_Computes<meaning>, NeverFolded]> {
  let arguments = (ins SPIRV_Integers:$operand1, SPIRV_Integers:$operand2);
  let results = (outs SPIRV_AnyStruct:$result);
}

def SPIRV_IAddCarryOp : SPIRV_WideningOp<"IAddCarry", 149, "A sum and its carry", "add_with_carry">;
def SPIRV_ISubBorrowOp : SPIRV_WideningOp<"ISubBorrow", 150, "A difference and its borrow", "subtract_with_borrow", []>;
def SPIRV_UMulExtendedOp : SPIRV_WideningOp<"UMulExtended", 151, "Both halves of an unsigned product",
                                            "wide_product_unsigned">;
def SPIRV_SMulExtendedOp : SPIRV_WideningOp<"SMulExtended", 152, "Both halves of a signed product",
                                            "wide_product_signed">;

def SPIRV_VectorTimesScalarOp : SPIRV_Op<"VectorTimesScalar", 142, "Scales a vector of floats", [Pure]> {
  defvar vector = VectorOfLengthAndType<[2, 3, 4], [SPIRV_Float]>;
  let arguments = (ins vector:$vector, SPIRV_Float:$scalar);
  let results = (outs vector:$result);
  let assemblyFormat = "operands attr-dict `:` `(` type(operands) `)` `->` type($result)";
  let hasVerifier = 1;
}

def SPIRV_DotOp : SPIRV_Op<"Dot", 148, "The dot product of two vectors of floats",
    [Pure, AllTypesMatch<["vector1", "vector2"]>, AllElementTypesMatch<["vector1", "result"]>]> {
  let arguments = (ins SPIRV_VectorOf<SPIRV_AnyFloat>:$vector1, SPIRV_VectorOf<SPIRV_AnyFloat>:$vector2);
  let results = (outs SPIRV_AnyFloat:$result);
  let assemblyFormat = "operands attr-dict `:` type($vector1) `->` type($result)";
  let rustRequire = "super::arithmetic::require_float_dot";
}

// A factor is a vector, or one integer that is packed as `format` says.
class SPIRV_IntegerDotOp<string mnemonic, int opcode, string docs, list<Trait> traits,
                         dag more = (ins), string moreSyntax = "">
    : SPIRV_Op<mnemonic, opcode, docs, traits # [Pure, AllTypesMatch<["vector1", "vector2"]>,
                                                 RustVerifier<"super::arithmetic::verify_integer_dot">]> {
  let arguments = !con((ins SPIRV_Integers:$vector1, SPIRV_Integers:$vector2), more,
                       (ins OptionalAttr<SPIRV_PackedVectorFormatAttr>:$format));
  let results = (outs SPIRV_Integer:$result);
  let assemblyFormat = "$vector1 `,` $vector2 " # moreSyntax #
                       " (`,` $format^)? attr-dict `:` type($vector1) `->` type($result)";
  let capabilities = [CapDotProduct];
  let extensions = [SPV_KHR_integer_dot_product];
  let rustRequire = "super::arithmetic::require_integer_dot";
}

class SPIRV_AccumulatingDotOp<string mnemonic, int opcode, string factors, list<Trait> traits>
    : SPIRV_IntegerDotOp<mnemonic, opcode, "Adds the dot product of " # factors # " to a value, saturating",
                         traits # [AllTypesMatch<["accumulator", "result"]>],
                         (ins SPIRV_Integer:$accumulator), "`,` $accumulator">;

def SPIRV_SDotOp : SPIRV_IntegerDotOp<"SDot", 4450, "The dot product of signed vectors",
                                      [SPIRV_SignedOp, Commutative]>;
def SPIRV_UDotOp : SPIRV_IntegerDotOp<"UDot", 4451, "The dot product of unsigned vectors",
                                      [SPIRV_UnsignedOp, Commutative]>;
def SPIRV_SUDotOp : SPIRV_IntegerDotOp<"SUDot", 4452, "The dot product of a signed and an unsigned vector",
                                       [SPIRV_SignedOp, SPIRV_UnsignedOp]>;
def SPIRV_SDotAccSatOp : SPIRV_AccumulatingDotOp<"SDotAccSat", 4453, "signed vectors", [SPIRV_SignedOp]>;
def SPIRV_UDotAccSatOp : SPIRV_AccumulatingDotOp<"UDotAccSat", 4454, "unsigned vectors", [SPIRV_UnsignedOp]>;
def SPIRV_SUDotAccSatOp : SPIRV_AccumulatingDotOp<"SUDotAccSat", 4455, "a signed and an unsigned vector",
                                                  [SPIRV_SignedOp, SPIRV_UnsignedOp]>;
