// The extended instruction sets: GLSL's functions for shaders, and OpenCL's for kernels.

include "Instruction.td"

// An op `GL.x` is of the one set, and `CL.x` of the other.
class SPIRV_LibraryOp<string mnemonic, int number, string docs, list<Trait> traits = [Pure]>
    : SPIRV_ExtendedInstruction<SPIRV_Dialect, mnemonic,
                                !if(!eq(!substr(mnemonic, 0, 2), "GL"), "GLSL.std.450", "OpenCL.std"),
                                number, docs, traits>;

class SPIRV_UnaryFunction<string mnemonic, int number, Type type, string docs>
    : SPIRV_LibraryOp<mnemonic, number, docs, [Pure, SameOperandsAndResultType]>, SPIRV_Unary<type>;

class SPIRV_BinaryFunction<string mnemonic, int number, Type type, string docs>
    : SPIRV_LibraryOp<mnemonic, number, docs, [Pure, SameOperandsAndResultType]>, SPIRV_Binary<type> {
  let arguments = (ins type:$lhs, type:$rhs);
}

class SPIRV_TernaryBase<string mnemonic, int number, Type type, string docs, Trait trait>
    : SPIRV_LibraryOp<mnemonic, number, docs, [Pure, trait]> {
  let arguments = (ins type:$x, type:$y, type:$z);
  let results = (outs type:$result);
}

class SPIRV_TernaryFunction<string mnemonic, int number, Type type, string docs>
    : SPIRV_TernaryBase<mnemonic, number, type, docs, SameOperandsAndResultType> {
  let assemblyFormat = "operands attr-dict `:` type($result)";
}

// MLIR lets the types of these differ in the generic form.
class SPIRV_LooseTernaryFunction<string mnemonic, int number, Type type, string docs>
    : SPIRV_TernaryBase<mnemonic, number, type, docs, RustSyntax<"super::arithmetic::one_type">>;

class SPIRV_ReshapingFunction<string mnemonic, int number, Type from, Type to, string docs,
                              list<Trait> traits = []>
    : SPIRV_LibraryOp<mnemonic, number, docs, traits # [Pure]>, SPIRV_Unary<from, to> {
  let assemblyFormat = "attr-dict $operand `:` type($operand) `->` type($result)";
}

class SPIRV_GivesElementOf<string operand>
    : TypesMatchWith<"result type must match operand element type", operand, "result",
                     "getElementTypeOrSelf($_self)">;

defvar SPIRV_NarrowFloats = SPIRV_ScalarOrVectorOf<SPIRV_Float16or32>;
defvar SPIRV_Words = SPIRV_ScalarOrVectorOf<SPIRV_Int32>;
defvar SPIRV_TwoFloats = VectorOfLengthAndType<[2], [SPIRV_Float32]>;
defvar SPIRV_FourFloats = SPIRV_Vec4<SPIRV_Float32>;

let capabilities = [CapShader] in {
  def SPIRV_GLRoundOp : SPIRV_UnaryFunction<"GL.Round", 1, SPIRV_Floats, "Rounds to the nearest, ties either way">;
  def SPIRV_GLRoundEvenOp : SPIRV_UnaryFunction<"GL.RoundEven", 2, SPIRV_Floats, "Rounds to the nearest, ties to even">;
  def SPIRV_GLFAbsOp : SPIRV_UnaryFunction<"GL.FAbs", 4, SPIRV_Floats, "The magnitude of a float">;
  def SPIRV_GLSAbsOp : SPIRV_UnaryFunction<"GL.SAbs", 5, SPIRV_Integers, "The magnitude of an integer">;
  def SPIRV_GLFSignOp : SPIRV_UnaryFunction<"GL.FSign", 6, SPIRV_Floats, "The sign of a float: -1, 0 or 1">;
  def SPIRV_GLSSignOp : SPIRV_UnaryFunction<"GL.SSign", 7, SPIRV_Integers, "The sign of an integer: -1, 0 or 1">;
  def SPIRV_GLFloorOp : SPIRV_UnaryFunction<"GL.Floor", 8, SPIRV_Floats, "Rounds down">;
  def SPIRV_GLCeilOp : SPIRV_UnaryFunction<"GL.Ceil", 9, SPIRV_Floats, "Rounds up">;
  def SPIRV_GLFractOp : SPIRV_UnaryFunction<"GL.Fract", 10, SPIRV_Floats, "What rounding down takes away">;
  def SPIRV_GLSinOp : SPIRV_UnaryFunction<"GL.Sin", 13, SPIRV_NarrowFloats, "The sine">;
  def SPIRV_GLCosOp : SPIRV_UnaryFunction<"GL.Cos", 14, SPIRV_NarrowFloats, "The cosine">;
  def SPIRV_GLTanOp : SPIRV_UnaryFunction<"GL.Tan", 15, SPIRV_NarrowFloats, "The tangent">;
  def SPIRV_GLAsinOp : SPIRV_UnaryFunction<"GL.Asin", 16, SPIRV_NarrowFloats, "The inverse sine">;
  def SPIRV_GLAcosOp : SPIRV_UnaryFunction<"GL.Acos", 17, SPIRV_NarrowFloats, "The inverse cosine">;
  def SPIRV_GLAtanOp : SPIRV_UnaryFunction<"GL.Atan", 18, SPIRV_NarrowFloats, "The inverse tangent">;
  def SPIRV_GLSinhOp : SPIRV_UnaryFunction<"GL.Sinh", 19, SPIRV_NarrowFloats, "The hyperbolic sine">;
  def SPIRV_GLCoshOp : SPIRV_UnaryFunction<"GL.Cosh", 20, SPIRV_NarrowFloats, "The hyperbolic cosine">;
  def SPIRV_GLTanhOp : SPIRV_UnaryFunction<"GL.Tanh", 21, SPIRV_NarrowFloats, "The hyperbolic tangent">;
  def SPIRV_GLAsinhOp : SPIRV_UnaryFunction<"GL.Asinh", 22, SPIRV_NarrowFloats, "The inverse hyperbolic sine">;
  def SPIRV_GLAcoshOp : SPIRV_UnaryFunction<"GL.Acosh", 23, SPIRV_NarrowFloats, "The inverse hyperbolic cosine">;
  def SPIRV_GLAtanhOp : SPIRV_UnaryFunction<"GL.Atanh", 24, SPIRV_NarrowFloats, "The inverse hyperbolic tangent">;
  def SPIRV_GLPowOp : SPIRV_BinaryFunction<"GL.Pow", 26, SPIRV_NarrowFloats, "Raises a positive float to a power">;
  def SPIRV_GLExpOp : SPIRV_UnaryFunction<"GL.Exp", 27, SPIRV_NarrowFloats, "A power of e">;
  def SPIRV_GLLogOp : SPIRV_UnaryFunction<"GL.Log", 28, SPIRV_NarrowFloats, "The natural logarithm">;
  def SPIRV_GLExp2Op : SPIRV_UnaryFunction<"GL.Exp2", 29, SPIRV_NarrowFloats, "A power of two">;
  def SPIRV_GLLog2Op : SPIRV_UnaryFunction<"GL.Log2", 30, SPIRV_NarrowFloats, "The binary logarithm">;
  def SPIRV_GLSqrtOp : SPIRV_UnaryFunction<"GL.Sqrt", 31, SPIRV_Floats, "The square root">;
  def SPIRV_GLInverseSqrtOp : SPIRV_UnaryFunction<"GL.InverseSqrt", 32, SPIRV_Floats, "One over the square root">;
  def SPIRV_GLFMinOp : SPIRV_BinaryFunction<"GL.FMin", 37, SPIRV_Floats, "The lesser float">;
  def SPIRV_GLUMinOp : SPIRV_BinaryFunction<"GL.UMin", 38, SPIRV_Integers, "The lesser unsigned integer">;
  def SPIRV_GLSMinOp : SPIRV_BinaryFunction<"GL.SMin", 39, SPIRV_Integers, "The lesser signed integer">;
  def SPIRV_GLFMaxOp : SPIRV_BinaryFunction<"GL.FMax", 40, SPIRV_Floats, "The greater float">;
  def SPIRV_GLUMaxOp : SPIRV_BinaryFunction<"GL.UMax", 41, SPIRV_Integers, "The greater unsigned integer">;
  def SPIRV_GLSMaxOp : SPIRV_BinaryFunction<"GL.SMax", 42, SPIRV_Integers, "The greater signed integer">;
  def SPIRV_GLFClampOp : SPIRV_LooseTernaryFunction<"GL.FClamp", 43, SPIRV_Floats, "Keeps a float within bounds">;
  def SPIRV_GLUClampOp
      : SPIRV_LooseTernaryFunction<"GL.UClamp", 44, SPIRV_Integers, "Keeps an unsigned integer within bounds">;
  def SPIRV_GLSClampOp
      : SPIRV_LooseTernaryFunction<"GL.SClamp", 45, SPIRV_Integers, "Keeps a signed integer within bounds">;
  def SPIRV_GLFmaOp : SPIRV_LooseTernaryFunction<"GL.Fma", 50, SPIRV_Floats, "Computes `x * y + z`">;
  def SPIRV_GLCrossOp : SPIRV_BinaryFunction<"GL.Cross", 68, SPIRV_Floats, "The cross product">;
  def SPIRV_GLNormalizeOp : SPIRV_UnaryFunction<"GL.Normalize", 69, SPIRV_Floats, "Scales a vector to length one">;
  def SPIRV_GLReflectOp : SPIRV_BinaryFunction<"GL.Reflect", 71, SPIRV_Floats, "Mirrors a ray at a normal">;
  def SPIRV_GLFindILsbOp : SPIRV_UnaryFunction<"GL.FindILsb", 73, SPIRV_Integers, "Finds the lowest set bit">;
  def SPIRV_GLFindSMsbOp : SPIRV_UnaryFunction<"GL.FindSMsb", 74, SPIRV_Words, "Finds the highest bit unlike the sign">;
  def SPIRV_GLFindUMsbOp : SPIRV_UnaryFunction<"GL.FindUMsb", 75, SPIRV_Words, "Finds the highest set bit">;

  def SPIRV_GLPackSnorm4x8Op : SPIRV_ReshapingFunction<"GL.PackSnorm4x8", 54, SPIRV_FourFloats, SPIRV_Int32,
                                                       "Packs four floats from -1 to 1 as bytes">;
  def SPIRV_GLPackHalf2x16Op : SPIRV_ReshapingFunction<"GL.PackHalf2x16", 58, SPIRV_TwoFloats, SPIRV_Int32,
                                                       "Packs two floats as `f16`">;
  def SPIRV_GLUnpackHalf2x16Op : SPIRV_ReshapingFunction<"GL.UnpackHalf2x16", 62, SPIRV_Int32, SPIRV_TwoFloats,
                                                         "Unpacks two `f16`">;
  def SPIRV_GLUnpackSnorm4x8Op : SPIRV_ReshapingFunction<"GL.UnpackSnorm4x8", 63, SPIRV_Int32, SPIRV_FourFloats,
                                                         "Unpacks four bytes as floats from -1 to 1">;
  let hasVerifier = 1 in
  def SPIRV_GLFrexpStructOp : SPIRV_ReshapingFunction<"GL.FrexpStruct", 52, SPIRV_Floats, SPIRV_AnyStruct,
                                                      "Splits a float into significand and exponent">;
  def SPIRV_GLLengthOp : SPIRV_ReshapingFunction<"GL.Length", 66, SPIRV_Floats, SPIRV_Float,
                                                 "The length of a vector", [SPIRV_GivesElementOf<"operand">]> {
    let assemblyFormat = "operands attr-dict `:` type(operands) `->` type($result)";
  }

  def SPIRV_GLDistanceOp : SPIRV_LibraryOp<"GL.Distance", 67, "The distance between two points",
                                           [Pure, AllTypesMatch<["p0", "p1"]>, SPIRV_GivesElementOf<"p0">]> {
    let arguments = (ins SPIRV_Floats:$p0, SPIRV_Floats:$p1);
    let results = (outs SPIRV_Float:$result);
    let assemblyFormat = "operands attr-dict `:` type(operands) `->` type($result)";
  }

  def SPIRV_GLFMixOp : SPIRV_TernaryBase<"GL.FMix", 46, SPIRV_Floats, "Goes the fraction `a` of the way from `x` to `y`",
                                         AllTypesMatch<["x", "y", "a", "result"]>> {
    let arguments = (ins SPIRV_Floats:$x, SPIRV_Floats:$y, SPIRV_Floats:$a);
    let assemblyFormat = "attr-dict $x `:` type($x) `,` $y `:` type($y) `,` $a `:` type($a) `->` type($result)";
  }

  def SPIRV_GLLdexpOp : SPIRV_LibraryOp<"GL.Ldexp", 53, "Scales a float by a power of two",
                                        [Pure, AllTypesMatch<["x", "y"]>]> {
    let arguments = (ins SPIRV_Floats:$x, SPIRV_Integers:$exp);
    let results = (outs SPIRV_Floats:$y);
    let assemblyFormat = "attr-dict $x `:` type($x) `,` $exp `:` type($exp) `->` type($y)";
    let hasVerifier = 1;
  }
}

let capabilities = [CapKernel] in {
  def SPIRV_CLAcosOp : SPIRV_UnaryFunction<"CL.acos", 0, SPIRV_Floats, "The inverse cosine">;
  def SPIRV_CLAcoshOp : SPIRV_UnaryFunction<"CL.acosh", 1, SPIRV_Floats, "The inverse hyperbolic cosine">;
  def SPIRV_CLAsinOp : SPIRV_UnaryFunction<"CL.asin", 3, SPIRV_Floats, "The inverse sine">;
  def SPIRV_CLAsinhOp : SPIRV_UnaryFunction<"CL.asinh", 4, SPIRV_Floats, "The inverse hyperbolic sine">;
  def SPIRV_CLAtanOp : SPIRV_UnaryFunction<"CL.atan", 6, SPIRV_Floats, "The inverse tangent">;
  def SPIRV_CLAtan2Op : SPIRV_BinaryFunction<"CL.atan2", 7, SPIRV_Floats, "The angle of the point (`rhs`, `lhs`)">;
  def SPIRV_CLAtanhOp : SPIRV_UnaryFunction<"CL.atanh", 8, SPIRV_Floats, "The inverse hyperbolic tangent">;
  def SPIRV_CLCeilOp : SPIRV_UnaryFunction<"CL.ceil", 12, SPIRV_Floats, "Rounds up">;
  def SPIRV_CLCosOp : SPIRV_UnaryFunction<"CL.cos", 14, SPIRV_Floats, "The cosine">;
  def SPIRV_CLCoshOp : SPIRV_UnaryFunction<"CL.cosh", 15, SPIRV_Floats, "The hyperbolic cosine">;
  def SPIRV_CLErfOp : SPIRV_UnaryFunction<"CL.erf", 18, SPIRV_Floats, "Gauss's error function">;
  def SPIRV_CLExpOp : SPIRV_UnaryFunction<"CL.exp", 19, SPIRV_Floats, "A power of e">;
  def SPIRV_CLFAbsOp : SPIRV_UnaryFunction<"CL.fabs", 23, SPIRV_Floats, "The magnitude of a float">;
  def SPIRV_CLFloorOp : SPIRV_UnaryFunction<"CL.floor", 25, SPIRV_Floats, "Rounds down">;
  def SPIRV_CLFmaOp : SPIRV_TernaryFunction<"CL.fma", 26, SPIRV_Floats, "Computes `x * y + z`, rounding once">;
  def SPIRV_CLFMaxOp : SPIRV_BinaryFunction<"CL.fmax", 27, SPIRV_Floats, "The greater float, passing over NaN">;
  def SPIRV_CLFMinOp : SPIRV_BinaryFunction<"CL.fmin", 28, SPIRV_Floats, "The lesser float, passing over NaN">;
  def SPIRV_CLLogOp : SPIRV_UnaryFunction<"CL.log", 37, SPIRV_Floats, "The natural logarithm">;
  def SPIRV_CLPowOp : SPIRV_BinaryFunction<"CL.pow", 48, SPIRV_Floats, "Raises a float to a power">;
  def SPIRV_CLRintOp : SPIRV_UnaryFunction<"CL.rint", 53, SPIRV_Floats, "Rounds to the nearest, ties to even">;
  def SPIRV_CLRoundOp : SPIRV_UnaryFunction<"CL.round", 55, SPIRV_Floats, "Rounds to the nearest, ties away from zero">;
  def SPIRV_CLRsqrtOp : SPIRV_UnaryFunction<"CL.rsqrt", 56, SPIRV_Floats, "One over the square root">;
  def SPIRV_CLSinOp : SPIRV_UnaryFunction<"CL.sin", 57, SPIRV_Floats, "The sine">;
  def SPIRV_CLSinhOp : SPIRV_UnaryFunction<"CL.sinh", 59, SPIRV_Floats, "The hyperbolic sine">;
  def SPIRV_CLSqrtOp : SPIRV_UnaryFunction<"CL.sqrt", 61, SPIRV_Floats, "The square root">;
  def SPIRV_CLTanOp : SPIRV_UnaryFunction<"CL.tan", 62, SPIRV_Floats, "The tangent">;
  def SPIRV_CLTanhOp : SPIRV_UnaryFunction<"CL.tanh", 63, SPIRV_Floats, "The hyperbolic tangent">;
  def SPIRV_CLMixOp : SPIRV_TernaryFunction<"CL.mix", 99, SPIRV_Floats, "Goes the fraction `z` of the way from `x` to `y`">;
  def SPIRV_CLSAbsOp : SPIRV_UnaryFunction<"CL.s_abs", 141, SPIRV_Integers, "The magnitude of an integer">;
  def SPIRV_CLSMaxOp : SPIRV_BinaryFunction<"CL.s_max", 156, SPIRV_Integers, "The greater signed integer">;
  def SPIRV_CLUMaxOp : SPIRV_BinaryFunction<"CL.u_max", 157, SPIRV_Integers, "The greater unsigned integer">;
  def SPIRV_CLSMinOp : SPIRV_BinaryFunction<"CL.s_min", 158, SPIRV_Integers, "The lesser signed integer">;
  def SPIRV_CLUMinOp : SPIRV_BinaryFunction<"CL.u_min", 159, SPIRV_Integers, "The lesser unsigned integer">;

  def SPIRV_CLPrintfOp : SPIRV_LibraryOp<"CL.printf", 184, "Prints values as a format string says", []> {
    let arguments = (ins SPIRV_AnyPtr:$format, Variadic<SPIRV_Type>:$arguments);
    let results = (outs SPIRV_Integer:$result);
    let assemblyFormat = [{
      $format ($arguments^)? attr-dict `:` type($format) (`,` type($arguments)^)? `->` type($result)
    }];
  }
}
