// The complex dialect.

include "../arith/ArithBase.td"

def Complex_Dialect : Dialect {
  let name = "complex";
  let summary = "arithmetic on complex numbers";
  let hasConstantMaterializer = 1;
}

def Complex_NumberAttr : AttrDef<Complex_Dialect, "Number", [RustVtable<"super::meaning::NUMBER">]> {
  let summary = "a complex number with floating-point parts";
  let mnemonic = "number";
  let parameters = (ins "::mlir::FloatAttr":$real, "::mlir::FloatAttr":$imag,
                        AttributeSelfTypeParameter<"">:$type);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

defvar Number = Complex<AnyFloat>;

class Complex_Op<string mnemonic, string gives, Arith_Computation computation, list<Trait> traits>
    : Arith_ComputingOp<Complex_Dialect, mnemonic, "gives " # gives, computation, traits # [Pure]>;

// The value `part` has the element type of the value `complex`.
class Complex_IsPart<string part>
    : TypesMatchWith<"complex element type matches the type of " # part, "complex", part,
                     "::llvm::cast<ComplexType>($_self).getElementType()">;

def Complex_ConstantOp : Op<Complex_Dialect, "constant",
    [ConstantLike, GivesAttribute, Pure, ResultName<"cst">]> {
  let summary = "gives a fixed complex number";
  let arguments = (ins ArrayAttr:$value);
  let results = (outs AnyComplex:$complex);
  let assemblyFormat = "$value attr-dict `:` type($complex)";
  let hasVerifier = 1;
}

def Complex_CreateOp : Complex_Op<"create", "the number with these two parts",
    Arith_Computation<(ins AnyFloat:$real, AnyFloat:$imaginary), Arith_Plain, (outs Number:$complex),
                      "type($complex)">,
    [Complex_IsPart<"real">, Complex_IsPart<"imaginary">]>;

let hasVerifier = 1 in
def Complex_BitcastOp : Complex_Op<"bitcast", "the same bits as a complex number, or as a plain one",
    Arith_Computation<(ins AnyType:$operand), Arith_Plain, (outs AnyType:$result),
                      "type($operand) `to` type($result)">, []>;

class Complex_ToFloatOp<string mnemonic, string gives, string result = "result">
    : Complex_Op<mnemonic, gives,
                 Arith_Computation<(ins Number:$complex), Arith_FastMath, !dag(outs, [AnyFloat], [result]),
                                   "type($complex)">,
                 [Elementwise, Complex_IsPart<result>]>;

def Complex_ReOp : Complex_ToFloatOp<"re", "the real part", "real">;
def Complex_ImOp : Complex_ToFloatOp<"im", "the imaginary part", "imaginary">;
def Complex_AbsOp : Complex_ToFloatOp<"abs", "the distance from zero">;
def Complex_AngleOp : Complex_ToFloatOp<"angle", "the angle to the real axis">;

class Complex_FunctionOp<string mnemonic, string gives, list<string> names = ["complex"]>
    : Complex_Op<mnemonic, gives, Arith_Uniform<names, Number, Arith_FastMath>,
                 [Elementwise, SameOperandsAndResultType]>;

def Complex_NegOp : Complex_FunctionOp<"neg", "the negative">;
def Complex_ConjOp : Complex_FunctionOp<"conj", "the conjugate">;
def Complex_SignOp : Complex_FunctionOp<"sign", "the number scaled to distance one">;
def Complex_SqrtOp : Complex_FunctionOp<"sqrt", "the square root">;
def Complex_RsqrtOp : Complex_FunctionOp<"rsqrt", "one over the square root">;
def Complex_ExpOp : Complex_FunctionOp<"exp", "e to the power of the operand">;
def Complex_Expm1Op : Complex_FunctionOp<"expm1", "`exp(x) - 1`">;
def Complex_LogOp : Complex_FunctionOp<"log", "the natural logarithm">;
def Complex_Log1pOp : Complex_FunctionOp<"log1p", "`log(1 + x)`">;
def Complex_SinOp : Complex_FunctionOp<"sin", "the sine">;
def Complex_CosOp : Complex_FunctionOp<"cos", "the cosine">;
def Complex_TanOp : Complex_FunctionOp<"tan", "the tangent">;
def Complex_TanhOp : Complex_FunctionOp<"tanh", "the hyperbolic tangent">;

class Complex_BinaryOp<string mnemonic, string gives> : Complex_FunctionOp<mnemonic, gives, ["lhs", "rhs"]>;

def Complex_AddOp : Complex_BinaryOp<"add", "the sum">;
def Complex_SubOp : Complex_BinaryOp<"sub", "the difference">;
def Complex_MulOp : Complex_BinaryOp<"mul", "the product">;
def Complex_DivOp : Complex_BinaryOp<"div", "the quotient">;
def Complex_PowOp : Complex_BinaryOp<"pow", "`lhs` to the power of `rhs`">;
def Complex_Atan2Op : Complex_BinaryOp<"atan2", "the inverse tangent of `lhs / rhs`">;

def Complex_PowiOp : Complex_Op<"powi", "a number to the power of an integer",
    Arith_Computation<(ins Number:$lhs, AnySignlessInteger:$rhs), Arith_OptionalFastMath,
                      (outs Number:$result), "type($result) `,` type($rhs)">,
    [Elementwise, AllTypesMatch<["lhs", "result"]>]>;

class Complex_CompareOp<string mnemonic, string relation>
    : Complex_Op<mnemonic, "whether two numbers " # relation,
                 Arith_Computation<(ins Number:$lhs, Number:$rhs), Arith_Plain, (outs I1:$result), "type($lhs)">,
                 [Elementwise, AllTypesMatch<["lhs", "rhs"]>]>;

def Complex_EqualOp : Complex_CompareOp<"eq", "are equal">;
def Complex_NotEqualOp : Complex_CompareOp<"neq", "differ">;
