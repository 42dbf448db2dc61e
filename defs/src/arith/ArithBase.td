// The arith dialect, and the flags and classes that other dialects share with it.

#ifndef ARITH_BASE_TD
#define ARITH_BASE_TD

include "../shared/Enums.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "ods/Rust.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let summary = "integer and floating-point arithmetic on scalars, vectors and tensors";
  let hasConstantMaterializer = 1;
  let hasCanonicalizer = 1;
  let dependentDialects = ["ub::UBDialect"];
}

// An enum of `i64`s that count up from zero; each pair is a Rust name and a keyword.
class Arith_Enum<string name, string summary, list<list<string>> cases>
    : I64EnumAttr<name, summary,
                  !foreach(i, !range(cases), I64EnumAttrCase<cases[i][0], i, cases[i][1]>)>;

def Arith_CmpIPredicate : Arith_Enum<"CmpIPredicate", "how two integers are compared",
    !foreach(word, ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"], [word, word])>;

def Arith_CmpFPredicate : Arith_Enum<"CmpFPredicate", "how two floats are compared",
    [["AlwaysFalse", "false"]]
    # !foreach(word, ["oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                      "ueq", "ugt", "uge", "ult", "ule", "une", "uno"], [word, word])
    # [["AlwaysTrue", "true"]]>;

def Arith_AtomicRMWKind : Arith_Enum<"AtomicRMWKind", "how an old value and a new one combine",
    !foreach(word, ["addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
                    "minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"], [word, word])>;

def Arith_RoundingMode : CountedEnum<"RoundingMode", "where an inexact float goes",
    ["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]>;

// Flags that are printed as a list with commas, or as `none`.
class Arith_Flags<string name, string summary, list<BitEnumCaseBase> cases>
    : I32BitEnumAttr<name, summary, [I32BitEnumAttrCaseNone<"none">] # cases> {
  let genSpecializedAttr = 0;
  let printBitEnumPrimaryGroups = 1;
}

class Arith_Bits<list<string> words> {
  list<BitEnumCaseBase> cases = !foreach(i, !range(words), I32BitEnumAttrCaseBit<words[i], i>);
}

defvar Arith_FastMathBits = Arith_Bits<["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"]>.cases;
let separator = "," in
def Arith_FastMathFlags : Arith_Flags<"FastMathFlags", "liberties that a float op may take",
    Arith_FastMathBits # [I32BitEnumAttrCaseGroup<"fast", Arith_FastMathBits>]>;

let separator = ", " in
def Arith_IntegerOverflowFlags : Arith_Flags<"IntegerOverflowFlags",
    "kinds of overflow that an integer op rules out", Arith_Bits<["nsw", "nuw"]>.cases>;

let assemblyFormat = "`<` $value `>`" in {
  def Arith_FastMathAttr : EnumAttr<Arith_Dialect, Arith_FastMathFlags, "fastmath",
                                    [RustVtable<"super::meaning::FAST_MATH">]>;
  def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow">;
}

// Trailing attributes of an op, and the syntax that follows its operands.
class Arith_Modifier<dag declared = (ins), string syntax = ""> {
  dag attributes = declared;
  string format = syntax;
}

def Arith_Plain : Arith_Modifier;
def Arith_FastMath : Arith_Modifier<
    (ins DefaultValuedAttr<Arith_FastMathAttr, "FastMathFlags::none">:$fastmath),
    " (`fastmath` `` $fastmath^)?">;
def Arith_OptionalFastMath
    : Arith_Modifier<(ins OptionalAttr<Arith_FastMathAttr>:$fastmath), Arith_FastMath.format>;

// An op whose syntax is its operands, its modifier, and `types` after a colon.
class Arith_Computation<dag operands, Arith_Modifier modifier, dag outputs, string types> {
  dag declaredArguments = !con(operands, modifier.attributes);
  dag declaredResults = outputs;
  string syntax = !interleave(!foreach(i, !range(!size(operands)), "$" # !getdagname(operands, i)), " `,` ")
                  # modifier.format # " attr-dict `:` " # types;
}

class Arith_ComputingOp<Dialect dialect, string mnemonic, string does, Arith_Computation computation,
                        list<Trait> traits>
    : Op<dialect, mnemonic, traits # [RustEvaluator<"super::meaning::" # mnemonic>]> {
  let summary = does;
  let arguments = computation.declaredArguments;
  let results = computation.declaredResults;
  let assemblyFormat = computation.syntax;
}

// Operands called `names` and one result, all of one type.
class Arith_Uniform<list<string> names, TypeConstraint type, Arith_Modifier modifier = Arith_Plain>
    : Arith_Computation<!dag(ins, !listsplat(type, !size(names)), names), modifier,
                        (outs type:$result), "type($result)">;

// The result is `i1`, in the shape of `operand`.
class Arith_BoolsLike<string operand>
    : TypesMatchWith<"result type has i1 element type and same shape as operands",
                     operand, "result", "getI1SameShape($_self)">;

#endif // ARITH_BASE_TD
