// The ops of the arith dialect.

include "ArithBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"

def Arith_Overflow : Arith_Modifier<
    (ins DefaultValuedAttr<Arith_IntegerOverflowAttr, "IntegerOverflowFlags::none">:$overflowFlags),
    " (`overflow` `` $overflowFlags^)?">;
def Arith_Exact : Arith_Modifier<(ins UnitAttr:$isExact), " (`exact` $isExact^)?">;
def Arith_Rounding : Arith_Modifier<
    !con((ins OptionalAttr<Arith_RoundingMode>:$roundingmode), Arith_OptionalFastMath.attributes),
    !strconcat(" ($roundingmode^)?", Arith_FastMath.format)>;

defvar Integers = SignlessIntegerOrIndexLike;

class Arith_Op<string mnemonic, string does, Arith_Computation computation, list<Trait> traits>
    : Arith_ComputingOp<Arith_Dialect, mnemonic, does, computation, traits # ElementwiseMappable.traits>;

def Arith_ConstantOp : Op<Arith_Dialect, "constant", [
    ConstantLike, GivesAttribute, Pure, AllTypesMatch<["value", "result"]>,
    RustResultNames<"super::constant::name_result">]> {
  let summary = "gives an integer, a float, or a vector or tensor of them";
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasVerifier = 1;
}

// Integer arithmetic

class Arith_IntegerOp<string mnemonic, string does, list<Trait> traits = [],
                      Arith_Modifier modifier = Arith_Plain, Trait speculation = AlwaysSpeculatable>
    : Arith_Op<mnemonic, does, Arith_Uniform<["lhs", "rhs"], Integers, modifier>,
               traits # [NoMemoryEffect, speculation, SameOperandsAndResultType,
                         RustFolder<"super::fold::" # mnemonic>]>;

class Arith_DivisionOp<string mnemonic, string does, string sign, Arith_Modifier modifier = Arith_Plain>
    : Arith_IntegerOp<mnemonic, does, [], modifier, RustSpeculation<"super::fold::" # sign # "_divisor_is_safe">>;

def Arith_AddIOp : Arith_IntegerOp<"addi", "adds integers", [Commutative], Arith_Overflow>;
def Arith_SubIOp : Arith_IntegerOp<"subi", "subtracts integers", [], Arith_Overflow>;
def Arith_MulIOp : Arith_IntegerOp<"muli", "multiplies integers",
    [Commutative, RustResultNames<"super::constant::name_vscale_multiple">], Arith_Overflow>;
def Arith_DivSIOp : Arith_DivisionOp<"divsi", "divides signed integers, towards zero", "signed", Arith_Exact>;
def Arith_DivUIOp : Arith_DivisionOp<"divui", "divides unsigned integers, downwards", "unsigned", Arith_Exact>;
def Arith_CeilDivSIOp : Arith_DivisionOp<"ceildivsi", "divides signed integers, upwards", "signed">;
def Arith_CeilDivUIOp : Arith_DivisionOp<"ceildivui", "divides unsigned integers, upwards", "unsigned">;
def Arith_FloorDivSIOp : Arith_DivisionOp<"floordivsi", "divides signed integers, downwards", "signed">;
def Arith_RemSIOp : Arith_DivisionOp<"remsi", "gives what `divsi` leaves over", "signed">;
def Arith_RemUIOp : Arith_DivisionOp<"remui", "gives what `divui` leaves over", "unsigned">;
def Arith_AndIOp : Arith_IntegerOp<"andi", "keeps the bits that both operands have", [Commutative, Idempotent]>;
def Arith_OrIOp : Arith_IntegerOp<"ori", "keeps the bits that either operand has", [Commutative, Idempotent]>;
def Arith_XOrIOp : Arith_IntegerOp<"xori", "keeps the bits in which the operands differ", [Commutative]>;
def Arith_ShLIOp : Arith_IntegerOp<"shli", "shifts left", [], Arith_Overflow>;
def Arith_ShRSIOp : Arith_IntegerOp<"shrsi", "shifts right, filling with the sign", [], Arith_Exact>;
def Arith_ShRUIOp : Arith_IntegerOp<"shrui", "shifts right, filling with zeros", [], Arith_Exact>;
def Arith_MaxSIOp : Arith_IntegerOp<"maxsi", "gives the larger signed integer", [Commutative]>;
def Arith_MaxUIOp : Arith_IntegerOp<"maxui", "gives the larger unsigned integer", [Commutative]>;
def Arith_MinSIOp : Arith_IntegerOp<"minsi", "gives the smaller signed integer", [Commutative]>;
def Arith_MinUIOp : Arith_IntegerOp<"minui", "gives the smaller unsigned integer", [Commutative]>;

def Arith_AddUIExtendedOp : Arith_Op<"addui_extended", "adds unsigned integers and gives the carry too",
    Arith_Computation<(ins Integers:$lhs, Integers:$rhs), Arith_Plain,
                      (outs Integers:$sum, BoolLike:$overflow), "type($sum) `,` type($overflow)">,
    [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "sum"]>]>;

class Arith_WideProductOp<string mnemonic, string sign>
    : Arith_Op<mnemonic, "gives both halves of the product of " # sign # " integers",
               Arith_Computation<(ins Integers:$lhs, Integers:$rhs), Arith_Plain,
                                 (outs Integers:$low, Integers:$high), "type($lhs)">,
               [Pure, Commutative, AllTypesMatch<["lhs", "rhs", "low", "high"]>]>;

def Arith_MulSIExtendedOp : Arith_WideProductOp<"mulsi_extended", "signed">;
def Arith_MulUIExtendedOp : Arith_WideProductOp<"mului_extended", "unsigned">;

// Floating-point arithmetic

class Arith_FloatOp<string mnemonic, string does, list<Trait> traits = [], list<string> names = ["lhs", "rhs"]>
    : Arith_Op<mnemonic, does, Arith_Uniform<names, FloatLike, Arith_FastMath>,
               traits # [Pure, SameOperandsAndResultType]>;

def Arith_NegFOp : Arith_FloatOp<"negf", "flips the sign of a float", [], ["operand"]>;

class Arith_FoldedFloatOp<string mnemonic, string does, list<Trait> traits = []>
    : Arith_FloatOp<mnemonic, does, traits # [RustFolder<"super::fold::" # mnemonic>]>;

def Arith_AddFOp : Arith_FoldedFloatOp<"addf", "adds floats", [Commutative]>;
def Arith_SubFOp : Arith_FoldedFloatOp<"subf", "subtracts floats">;
def Arith_MulFOp : Arith_FoldedFloatOp<"mulf", "multiplies floats", [Commutative]>;
def Arith_DivFOp : Arith_FoldedFloatOp<"divf", "divides floats">;
def Arith_RemFOp : Arith_FloatOp<"remf", "gives the remainder of floats, with the dividend's sign">;
def Arith_MaximumFOp : Arith_FoldedFloatOp<"maximumf", "gives the larger float, or NaN if either is", [Commutative]>;
def Arith_MinimumFOp : Arith_FoldedFloatOp<"minimumf", "gives the smaller float, or NaN if either is", [Commutative]>;
def Arith_MaxNumFOp : Arith_FoldedFloatOp<"maxnumf", "gives the larger float, passing over a NaN", [Commutative]>;
def Arith_MinNumFOp : Arith_FoldedFloatOp<"minnumf", "gives the smaller float, passing over a NaN", [Commutative]>;

// Comparison and selection

class Arith_CompareOp<string mnemonic, string noun, Attr predicate, TypeConstraint type, Arith_Modifier modifier,
                      list<Trait> traits = []>
    : Arith_Op<mnemonic, "compares " # noun,
               Arith_Computation<(ins predicate:$predicate, type:$lhs, type:$rhs), modifier,
                                 (outs BoolLike:$result), "type($lhs)">,
               traits # [Pure, SameTypeOperands, Arith_BoolsLike<"lhs">]>;

def Arith_CmpIOp : Arith_CompareOp<"cmpi", "integers", Arith_CmpIPredicate, Integers, Arith_Plain,
    [RustFolder<"super::fold::cmpi">]>;
def Arith_CmpFOp : Arith_CompareOp<"cmpf", "floats", Arith_CmpFPredicate, FloatLike, Arith_FastMath,
    [RustFolder<"super::fold::cmpf">]>;

def Arith_SelectOp : Arith_Op<"select", "picks one of two values, whole or element by element",
    Arith_Computation<(ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value), Arith_Plain,
                      (outs AnyType:$result), "custom<SelectTypes>(type($condition), type($result))">,
    [Pure, AllTypesMatch<["true_value", "false_value", "result"]>, SelectLikeOpInterface]> {
  let hasVerifier = 1;
  let hasFolder = 1;
}

// Casts

class Arith_Container<list<Type> elements, string summary, list<Pred> others = []>
    : TypeConstraint<Or<[AnyTypeOf<elements>.predicate, VectorOfAnyRankOf<elements>.predicate,
                         TensorOf<elements>.predicate] # others>, summary>;

def Arith_FixedWidthIntegers : Arith_Container<[AnySignlessInteger], "signless-fixed-width-integer-like">;

class Arith_ContainerOrMemRef<list<Type> elements, string summary>
    : Arith_Container<elements, summary, [MemRefOf<elements>.predicate]>;

def Arith_IndexCastable : Arith_ContainerOrMemRef<[AnySignlessInteger, Index],
    "signless-integer-like or memref of signless-integer">;
def Arith_Bitcastable : Arith_ContainerOrMemRef<[AnySignlessInteger, AnyFloat],
    "signless-integer-or-float-like or memref of signless-integer or float">;

// `rule` names the function in `cast.rs` that judges the two element types.
class Arith_Converts<string rule> : RustImpl<CastOpInterface, [{
  fn are_cast_compatible(self, ir: &Ir, from: &[Type], to: &[Type]) -> bool {
    super::cast::is_allowed(ir, from, to, super::cast::}] # rule # ") }">;

class Arith_CastOp<string mnemonic, string does, TypeConstraint from, TypeConstraint to, string rule,
                   Arith_Modifier modifier = Arith_Plain>
    : Arith_Op<mnemonic, does,
               Arith_Computation<(ins from:$in), modifier, (outs to:$out), "type($in) `to` type($out)">,
               [Pure, SameOperandsAndResultShape, Arith_Converts<rule>]>;

defvar Fixed = Arith_FixedWidthIntegers;

def Arith_ExtSIOp : Arith_CastOp<"extsi", "widens an integer with its sign", Fixed, Fixed, "widens">;
def Arith_ExtUIOp : Arith_CastOp<"extui", "widens an integer with zeros", Fixed, Fixed, "widens">;
def Arith_TruncIOp : Arith_CastOp<"trunci", "drops an integer's high bits", Fixed, Fixed, "narrows", Arith_Overflow>;
def Arith_ExtFOp : Arith_CastOp<"extf", "widens a float", FloatLike, FloatLike, "widens", Arith_OptionalFastMath>;
def Arith_TruncFOp : Arith_CastOp<"truncf", "rounds to a narrower float", FloatLike, FloatLike, "narrows", Arith_Rounding>;
def Arith_SIToFPOp : Arith_CastOp<"sitofp", "turns a signed integer into a float", Fixed, FloatLike, "any">;
def Arith_UIToFPOp : Arith_CastOp<"uitofp", "turns an unsigned integer into a float", Fixed, FloatLike, "any">;
def Arith_FPToSIOp : Arith_CastOp<"fptosi", "turns a float into a signed integer", FloatLike, Fixed, "any">;
def Arith_FPToUIOp : Arith_CastOp<"fptoui", "turns a float into an unsigned integer", FloatLike, Fixed, "any">;
def Arith_IndexCastOp : Arith_CastOp<"index_cast", "goes between an index and a signed integer",
    Arith_IndexCastable, Arith_IndexCastable, "has_one_index">;
def Arith_IndexCastUIOp : Arith_CastOp<"index_castui", "goes between an index and an unsigned integer",
    Arith_IndexCastable, Arith_IndexCastable, "has_one_index">;
def Arith_BitcastOp : Arith_CastOp<"bitcast", "reads the same bits as another type",
    Arith_Bitcastable, Arith_Bitcastable, "keeps_width">;

class Arith_ScalingOp<string mnemonic, string does, string rule, Arith_Modifier modifier>
    : Arith_Op<mnemonic, does,
               Arith_Computation<(ins FloatLike:$in, FloatLike:$scale), modifier, (outs FloatLike:$out),
                                 "type($in) `,` type($scale) `to` type($out)">,
               [Pure, Arith_Converts<rule>]>;

def Arith_ScalingExtFOp : Arith_ScalingOp<"scaling_extf", "widens a float and multiplies it by a scale",
    "widens", Arith_OptionalFastMath>;
def Arith_ScalingTruncFOp : Arith_ScalingOp<"scaling_truncf", "divides a float by a scale and narrows it",
    "narrows", Arith_Rounding>;
