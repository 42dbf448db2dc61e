// Conversions between types.

include "Instruction.td"

class SPIRV_CastOp<string mnemonic, int opcode, Type from, Type to, string docs, list<Trait> traits,
                   string operand = "operand">
    : SPIRV_Op<mnemonic, opcode, docs, traits> {
  let arguments = !dag(ins, [from], [operand]);
  let results = (outs to:$result);
  let assemblyFormat = "operands attr-dict `:` type($" # operand # ") `to` type($result)";
}

class SPIRV_ConvertOp<string mnemonic, int opcode, Type from, Type to, string docs, list<Trait> traits = []>
    : SPIRV_CastOp<mnemonic, opcode, from, to, docs, traits # [Pure, SameOperandsAndResultShape]>;

class SPIRV_ResizeOp<string mnemonic, int opcode, Type type, string docs, list<Trait> traits = []>
    : SPIRV_ConvertOp<mnemonic, opcode, type, type, docs,
                      traits # [SPIRV_Specializable, RustVerifier<"super::casts::verify_resize">]>;

defvar SPIRV_WideAnyFloats = SPIRV_ScalarOrVectorOrCoopMatrixOf<SPIRV_AnyFloat>;

def SPIRV_ConvertFToUOp : SPIRV_ConvertOp<"ConvertFToU", 109, SPIRV_WideAnyFloats, SPIRV_WideIntegers,
                                          "Truncates a float to an unsigned integer">;
def SPIRV_ConvertFToSOp : SPIRV_ConvertOp<"ConvertFToS", 110, SPIRV_WideAnyFloats, SPIRV_WideIntegers,
                                          "Truncates a float to a signed integer">;
def SPIRV_ConvertSToFOp : SPIRV_ConvertOp<"ConvertSToF", 111, SPIRV_WideIntegers, SPIRV_WideAnyFloats,
                                          "Turns a signed integer into a float", [SPIRV_SignedOp]>;
def SPIRV_ConvertUToFOp : SPIRV_ConvertOp<"ConvertUToF", 112, SPIRV_WideIntegers, SPIRV_WideAnyFloats,
                                          "Turns an unsigned integer into a float", [SPIRV_UnsignedOp]>;
def SPIRV_UConvertOp : SPIRV_ResizeOp<"UConvert", 113, SPIRV_WideIntegers,
                                      "Changes the width of an unsigned integer", [SPIRV_UnsignedOp]>;
def SPIRV_SConvertOp : SPIRV_ResizeOp<"SConvert", 114, SPIRV_WideIntegers,
                                      "Changes the width of a signed integer", [SPIRV_SignedOp]>;
def SPIRV_FConvertOp : SPIRV_ResizeOp<"FConvert", 115, SPIRV_WideAnyFloats, "Changes the width of a float">;

let hasVerifier = 1 in {
  def SPIRV_BitcastOp : SPIRV_CastOp<"Bitcast", 124, SPIRV_ScalarOrVectorOrPtr, SPIRV_ScalarOrVectorOrPtr,
                                     "Reads the same bits as another type", [Pure, SPIRV_Folds<"bitcast">]>;

  let capabilities = [CapAddresses, CapPhysicalStorageBufferAddresses] in {
    def SPIRV_ConvertPtrToUOp : SPIRV_CastOp<"ConvertPtrToU", 117, SPIRV_AnyPtr, SPIRV_Integer,
                                             "The address in a physical pointer", [], "pointer">;
    def SPIRV_ConvertUToPtrOp : SPIRV_CastOp<"ConvertUToPtr", 120, SPIRV_Integer, SPIRV_AnyPtr,
                                             "The physical pointer to an address", [SPIRV_UnsignedOp]>;
  }
}

class SPIRV_GenericCastOp<string mnemonic, int opcode, string docs, string verifier>
    : SPIRV_CastOp<mnemonic, opcode, SPIRV_AnyPtr, SPIRV_AnyPtr, docs,
                   [Pure, RustVerifier<"super::casts::" # verifier>], "pointer"> {
  let capabilities = [CapKernel];
}

def SPIRV_PtrCastToGenericOp : SPIRV_GenericCastOp<"PtrCastToGeneric", 121,
    "Forgets the storage class of a pointer", "verify_to_generic">;
def SPIRV_GenericCastToPtrOp : SPIRV_GenericCastOp<"GenericCastToPtr", 122,
    "Gives a generic pointer its storage class back", "verify_from_generic">;
let isIrregular = 1 in
def SPIRV_GenericCastToPtrExplicitOp : SPIRV_GenericCastOp<"GenericCastToPtrExplicit", 123,
    "Gives a generic pointer a storage class; null if that is the wrong one", "verify_from_generic">;

class SPIRV_IntelCastOp<string name, int opcode, Type from, Type to, string docs>
    : SPIRV_CastOp<"INTEL." # name, opcode, SPIRV_ScalarOrVectorOf<from>, SPIRV_ScalarOrVectorOf<to>, docs,
                   [SameOperandsAndResultShape]>;

let capabilities = [CapBfloat16ConversionINTEL], extensions = [SPV_INTEL_bfloat16_conversion] in {
  def SPIRV_INTELConvertFToBF16Op : SPIRV_IntelCastOp<"ConvertFToBF16", 6116, SPIRV_Float32, SPIRV_Int16,
                                                      "Rounds a float to the bits of a `bf16`">;
  def SPIRV_INTELConvertBF16ToFOp : SPIRV_IntelCastOp<"ConvertBF16ToF", 6117, SPIRV_Int16, SPIRV_Float32,
                                                      "Widens the bits of a `bf16` to a float">;
}

let capabilities = [CapTensorFloat32RoundingINTEL], extensions = [SPV_INTEL_tensor_float32_conversion] in
def SPIRV_INTELRoundFToTF32Op : SPIRV_IntelCastOp<"RoundFToTF32", 6426, SPIRV_Float32, SPIRV_Float32,
                                                  "Rounds a float to the precision of `tf32`">;
