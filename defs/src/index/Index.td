// The index dialect.

include "../shared/Enums.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Index_Dialect : Dialect {
  let name = "index";
  let summary = "arithmetic on indices, whose width depends on the target";
  let hasConstantMaterializer = 1;
  let hasCanonicalizer = 1;
}

class Index_Op<string mnemonic, string does, list<Trait> traits = [Pure]> : Op<Index_Dialect, mnemonic, traits> {
  let summary = does;
}

class Index_ComputingOp<string mnemonic, string does, list<Trait> traits = [Pure]>
    : Index_Op<mnemonic, does, traits # [RustEvaluator<"super::meaning::" # mnemonic>, AnyIndexWidth]>;

class Index_BinaryOp<string mnemonic, string does, list<Trait> traits = [Pure]>
    : Index_ComputingOp<mnemonic, does, traits> {
  let arguments = (ins Index:$lhs, Index:$rhs);
  let results = (outs Index:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}

class Index_CommutativeOp<string mnemonic, string does, list<Trait> traits = []>
    : Index_BinaryOp<mnemonic, does, [Pure, Commutative] # traits>;

class Index_FoldsAs<string folder> : RustFolder<"crate::shared::integers::" # folder>;

// Dividing by zero is undefined, so these may not be speculated.
class Index_DivisionOp<string mnemonic, string does> : Index_BinaryOp<mnemonic, does, [NoMemoryEffect]>;

def Index_AddOp : Index_CommutativeOp<"add", "adds", [Index_FoldsAs<"addi">]>;
def Index_SubOp : Index_BinaryOp<"sub", "subtracts", [Pure, Index_FoldsAs<"subi">]>;
def Index_MulOp : Index_CommutativeOp<"mul", "multiplies", [Index_FoldsAs<"muli">]>;
def Index_DivSOp : Index_DivisionOp<"divs", "divides as signed, towards zero">;
def Index_DivUOp : Index_DivisionOp<"divu", "divides as unsigned, downwards">;
def Index_CeilDivSOp : Index_DivisionOp<"ceildivs", "divides as signed, upwards">;
def Index_CeilDivUOp : Index_DivisionOp<"ceildivu", "divides as unsigned, upwards">;
def Index_FloorDivSOp : Index_DivisionOp<"floordivs", "divides as signed, downwards">;
def Index_RemSOp : Index_DivisionOp<"rems", "gives what `divs` leaves over">;
def Index_RemUOp : Index_DivisionOp<"remu", "gives what `divu` leaves over">;
def Index_MaxSOp : Index_CommutativeOp<"maxs", "gives the larger, as signed">;
def Index_MaxUOp : Index_CommutativeOp<"maxu", "gives the larger, as unsigned">;
def Index_MinSOp : Index_CommutativeOp<"mins", "gives the smaller, as signed">;
def Index_MinUOp : Index_CommutativeOp<"minu", "gives the smaller, as unsigned">;
def Index_AndOp : Index_CommutativeOp<"and", "keeps the bits that both operands have">;
def Index_OrOp : Index_CommutativeOp<"or", "keeps the bits that either operand has">;
def Index_XOrOp : Index_CommutativeOp<"xor", "keeps the bits in which the operands differ">;
def Index_ShlOp : Index_BinaryOp<"shl", "shifts left">;
def Index_ShrSOp : Index_BinaryOp<"shrs", "shifts right, filling with the sign">;
def Index_ShrUOp : Index_BinaryOp<"shru", "shifts right, filling with zeros">;

let genSpecializedAttr = 0 in
def Index_CmpPredicate : CountedEnum<"IndexCmpPredicate", "how two indices are compared",
    ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;
def Index_CmpPredicateAttr : EnumAttr<Index_Dialect, Index_CmpPredicate, "cmp_predicate">;

def Index_CmpOp : Index_ComputingOp<"cmp", "compares", [Pure, Index_FoldsAs<"compare_to_itself">]> {
  let arguments = (ins Index_CmpPredicateAttr:$pred, Index:$lhs, Index:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "`` $pred `(` $lhs `,` $rhs `)` attr-dict";
}

def Index_HasOneIndex : RustImpl<CastOpInterface, [{
  fn are_cast_compatible(self, _: &Ir, from: &[Type], to: &[Type]) -> bool {
    (from == [Type::INDEX]) != (to == [Type::INDEX])
  }
}]>;

class Index_CastOp<string mnemonic, string sign>
    : Index_ComputingOp<mnemonic, "goes between an index and an integer, as " # sign, [Pure, Index_HasOneIndex]> {
  let arguments = (ins AnyTypeOf<[AnyInteger, Index]>:$input);
  let results = (outs AnyTypeOf<[AnyInteger, Index]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Index_CastSOp : Index_CastOp<"casts", "signed">;
def Index_CastUOp : Index_CastOp<"castu", "unsigned">;

def Index_SizeOfOp : Index_ComputingOp<"sizeof", "gives the width of an index on the target, in bits",
                                       [Pure, NeverFolded]> {
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict";
}

class Index_LiteralOp<string mnemonic, string does, Attr attribute, Type type>
    : Index_Op<mnemonic, does, [Pure, ConstantLike, GivesAttribute, RustResultNames<"super::name_constant">]> {
  let arguments = (ins attribute:$value);
  let results = (outs type:$result);
  let assemblyFormat = "attr-dict $value";
}

def Index_ConstantOp : Index_LiteralOp<"constant", "gives a fixed index", IndexAttr, Index>;
def Index_BoolConstantOp : Index_LiteralOp<"bool.constant", "gives a fixed truth value", BoolAttr, I1>;
