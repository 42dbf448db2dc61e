// The math dialect.

include "../arith/ArithBase.td"

def Math_Dialect : Dialect {
  let name = "math";
  let summary = "elementary functions of scalars, vectors and tensors";
  let hasConstantMaterializer = 1;
  let hasCanonicalizer = 1;
}

class Math_Op<string mnemonic, string gives, Arith_Computation computation, list<Trait> traits>
    : Arith_ComputingOp<Math_Dialect, mnemonic, "gives " # gives, computation,
                        traits # [Pure] # ElementwiseMappable.traits>;

class Math_FloatOp<string mnemonic, string gives, list<string> names = ["operand"], list<Trait> traits = []>
    : Math_Op<mnemonic, gives, Arith_Uniform<names, FloatLike, Arith_FastMath>, [SameOperandsAndResultType] # traits>;

// What a target or an expansion gives for such a function may differ in its last bits.
def Math_Approximate : Marker<"Approximate">;
class Math_FunctionOp<string mnemonic, string gives, list<string> names = ["operand"]>
    : Math_FloatOp<mnemonic, gives, names, [Math_Approximate]>;

def Math_AbsFOp : Math_FloatOp<"absf", "the magnitude of a float">;
def Math_CeilOp : Math_FloatOp<"ceil", "the next whole number upwards">;
def Math_FloorOp : Math_FloatOp<"floor", "the next whole number downwards">;
def Math_TruncOp : Math_FloatOp<"trunc", "the next whole number towards zero">;
def Math_RoundOp : Math_FloatOp<"round", "the nearest whole number, with ties away from zero">;
def Math_RoundEvenOp : Math_FloatOp<"roundeven", "the nearest whole number, with ties to even">;

def Math_SqrtOp : Math_FloatOp<"sqrt", "the square root">;
def Math_RsqrtOp : Math_FunctionOp<"rsqrt", "one over the square root">;
def Math_CbrtOp : Math_FunctionOp<"cbrt", "the cube root">;
def Math_ExpOp : Math_FunctionOp<"exp", "e to the power of the operand">;
def Math_Exp2Op : Math_FunctionOp<"exp2", "two to the power of the operand">;
def Math_ExpM1Op : Math_FunctionOp<"expm1", "`exp(x) - 1`, precisely near zero">;
def Math_LogOp : Math_FunctionOp<"log", "the natural logarithm">;
def Math_Log2Op : Math_FunctionOp<"log2", "the logarithm to base two">;
def Math_Log10Op : Math_FunctionOp<"log10", "the logarithm to base ten">;
def Math_Log1pOp : Math_FunctionOp<"log1p", "`log(1 + x)`, precisely near zero">;
def Math_ErfOp : Math_FunctionOp<"erf", "the error function">;
def Math_ErfcOp : Math_FunctionOp<"erfc", "one minus the error function">;

foreach function = [["Sin", "sin", "sine"], ["Cos", "cos", "cosine"], ["Tan", "tan", "tangent"]] in {
  defvar name = function[1];
  def Math_ # function[0] # Op : Math_FunctionOp<name, "the " # function[2]>;
  def Math_ # function[0] # hOp : Math_FunctionOp<name # "h", "the hyperbolic " # function[2]>;
  def Math_A # name # Op : Math_FunctionOp<"a" # name, "the inverse " # function[2]>;
  def Math_A # name # hOp : Math_FunctionOp<"a" # name # "h", "the inverse hyperbolic " # function[2]>;
}

def Math_Atan2Op : Math_FunctionOp<"atan2", "the angle of the point `(rhs, lhs)`", ["lhs", "rhs"]>;
def Math_CopySignOp : Math_FloatOp<"copysign", "the magnitude of `lhs` with the sign of `rhs`", ["lhs", "rhs"]>;
def Math_PowFOp : Math_FunctionOp<"powf", "a float to the power of a float", ["lhs", "rhs"]>;
def Math_FmaOp : Math_FunctionOp<"fma", "`a * b + c`, rounded once", ["a", "b", "c"]>;

let assemblyFormat = !strconcat("$value `to` ` ` `[` $min `,` $max `]`", Arith_FastMath.format,
                                " attr-dict `:` type($result)") in
def Math_ClampFOp : Math_FloatOp<"clampf", "the nearest float within two bounds", ["value", "min", "max"]>;

def Math_FPowIOp : Math_Op<"fpowi", "a float to the power of an integer",
    Arith_Computation<(ins FloatLike:$lhs, SignlessIntegerOrIndexLike:$rhs), Arith_FastMath,
                      (outs FloatLike:$result), "type($lhs) `,` type($rhs)">,
    [SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>, Math_Approximate]>;

def Math_SincosOp : Math_Op<"sincos", "the sine and the cosine",
    Arith_Computation<(ins FloatLike:$operand), Arith_FastMath, (outs FloatLike:$sin, FloatLike:$cos),
                      "type($operand)">,
    [AllTypesMatch<["operand", "sin", "cos"]>]>;

// These show their flags in the attribute dictionary.
class Math_ClassifyOp<string mnemonic, string kind>
    : Math_Op<mnemonic, "whether a float is " # kind,
              Arith_Computation<(ins FloatLike:$operand), Arith_Modifier<Arith_FastMath.attributes>,
                                (outs BoolLike:$result), "type($operand)">,
              [Arith_BoolsLike<"operand">]>;

def Math_IsFiniteOp : Math_ClassifyOp<"isfinite", "neither infinite nor NaN">;
def Math_IsInfOp : Math_ClassifyOp<"isinf", "infinite">;
def Math_IsNaNOp : Math_ClassifyOp<"isnan", "NaN">;
def Math_IsNormalOp : Math_ClassifyOp<"isnormal", "finite, and neither zero nor subnormal">;

class Math_IntegerOp<string mnemonic, string gives, list<string> names = ["operand"]>
    : Math_Op<mnemonic, gives, Arith_Uniform<names, SignlessIntegerOrIndexLike>, [SameOperandsAndResultType]>;

def Math_AbsIOp : Math_IntegerOp<"absi", "the magnitude of a signed integer">;
def Math_CountLeadingZerosOp : Math_IntegerOp<"ctlz", "the number of zeros above the highest set bit">;
def Math_CountTrailingZerosOp : Math_IntegerOp<"cttz", "the number of zeros below the lowest set bit">;
def Math_CtPopOp : Math_IntegerOp<"ctpop", "the number of set bits">;
def Math_IPowIOp : Math_IntegerOp<"ipowi", "a signed integer to the power of another", ["lhs", "rhs"]>;
