// The classes of ops that are SPIR-V instructions. Include this file to define more of them.
//
// An op states what it needs of a target with `let capabilities`, `extensions`, `minVersion` and
// `maxVersion`. Its `arguments` are listed in the order of the instruction's operands.

#ifndef SPIRV_INSTRUCTION_TD
#define SPIRV_INSTRUCTION_TD

include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "Types.td"

// The Rust `Encoding` of an attribute.
class SPIRV_Encoding<Attr attr, string scope> {
  defvar base = !if(!initialized(attr.baseAttr), attr.baseAttr, attr);
  string rust = scope # "Encoding::" # !if(!isa<SPIRV_OperandAttr>(base),
      !if(!cast<SPIRV_OperandAttr>(base).isId, "EnumId(", "Enum(") #
          scope # !cast<AttrDef>(base).cppClassName # "::INFO)",
      !cond(!ge(!find(attr.storageType, "ArrayAttr"), 0): "Literals",
            !ge(!find(attr.storageType, "StringAttr"), 0): "String",
            !ge(!find(attr.storageType, "TypeAttr"), 0): "TypeId",
            true: "Literal"));
}

// The Rust that places the attributes among the operands; empty if there are none.
class SPIRV_AttributeOperands<dag arguments, string scope> {
  defvar positions = !filter(at, !range(!size(arguments)), !initialized(!getdagarg<Attr>(arguments, at)));
  string rust = !if(!empty(positions), "", ".with_attributes(&[" # !interleave(!foreach(at, positions,
      "(" # at # ", \"" # !getdagname(arguments, at) # "\", " #
      SPIRV_Encoding<!getdagarg<Attr>(arguments, at), scope>.rust # ")"), ", ") # "])");
}

// `constructor` is a call of one of those of the Rust type `Instruction`.
class SPIRV_InstructionBase<Dialect dialect, string mnemonic, string docs, string constructor,
                            list<Trait> props>
    : Op<dialect, mnemonic>, SPIRV_Availability<!if(!eq(dialect, SPIRV_Dialect), "super::", SPIRV_Rust)> {
  defvar scope = !if(!eq(dialect, SPIRV_Dialect), "super::", SPIRV_Rust);

  // Whether the binary form is not just the arguments in order, and so is written by hand.
  bit isIrregular = 0;
  // A Rust `fn(Op, &Ir, &mut Requirements)` that adds the needs which depend on the op's types.
  string rustRequire = "";

  let summary = docs;
  let traits = props # [RustVtable<scope # "Instruction::" # constructor #
      !if(isIrregular, ".irregular()", SPIRV_AttributeOperands<arguments, scope>.rust) #
      !if(!empty(rustConditions), "", ".needs(" # rustAvailability # ")") #
      !if(!empty(rustRequire), "", ".also_needs(" # rustRequire # ")")>];
}

// An op of any dialect that is the instruction with this opcode.
class SPIRV_Instruction<Dialect dialect, string mnemonic, int number, string docs,
                        list<Trait> traits = []>
    : SPIRV_InstructionBase<dialect, mnemonic, docs, "core(" # number # ")", traits> {
  int opcode = number;
}

// An op of any dialect that is the instruction with this number in an extended instruction set.
class SPIRV_ExtendedInstruction<Dialect dialect, string mnemonic, string instructionSet, int number,
                                string docs, list<Trait> traits = []>
    : SPIRV_InstructionBase<dialect, mnemonic, docs,
                            "extended(\"" # instructionSet # "\", " # number # ")", traits>;

// The mnemonic `KHR.Name` stands for the instruction `OpNameKHR`.
class SPIRV_Op<string mnemonic, int number, string docs, list<Trait> traits = []>
    : SPIRV_Instruction<SPIRV_Dialect, mnemonic, number, docs, traits> {
  defvar dot = !find(mnemonic, ".");
  string instructionName =
      !if(!lt(dot, 0), mnemonic, !substr(mnemonic, !add(dot, 1)) # !substr(mnemonic, 0, dot));
}

// An op that stands for several instructions, for one of several, or for none.
class SPIRV_StructureOp<string mnemonic, string docs, list<Trait> traits = []>
    : SPIRV_InstructionBase<SPIRV_Dialect, mnemonic, docs, "structure()", traits>;

// The op reads its integers as signed, or as unsigned, whatever their types say.
def SPIRV_SignedOp : Marker<"spirv.signed">;
def SPIRV_UnsignedOp : Marker<"spirv.unsigned">;

// `spirv.SpecConstantOperation` may wrap the op.
def SPIRV_Specializable : Marker<"spirv.specializable">;

def SPIRV_InFunction : PredOpTrait<"op must appear in a function-like op's block",
    RustPred<SPIRV_Rust # "is_in_function($_op, $_ir)">>;
def SPIRV_InModule : PredOpTrait<"op must appear in a module-like op's block",
    RustPred<"$_op.parent_op($_ir)?.has_trait($_ir, rt::Traits::SYMBOL_TABLE)">>;

class SPIRV_PointeeMatches<string pointer, string value>
    : TypesMatchWith<"`" # value # "` type matches pointee type of `" # pointer # "`", pointer, value,
                     "cast<::mlir::spirv::PointerType>($_self).getPointee()">;

// The op folds by the function of this name.
class SPIRV_Folds<string function> : RustFolder<"super::fold::" # function>;
class SPIRV_Computes<string function> : RustEvaluator<"super::meaning::" # function>;
class SPIRV_Compares<string function>
    : TraitList<[SPIRV_Computes<function>, RustFolder<"crate::shared::integers::compare_to_itself">]>;

// Second base classes for the commonest operands, results and syntax.

class SPIRV_Unary<Type input, Type output = input> {
  dag arguments = (ins input:$operand);
  dag results = (outs output:$result);
  string assemblyFormat = "$operand `:` type($operand) attr-dict";
}

class SPIRV_Binary<Type input, Type output = input> {
  dag arguments = (ins input:$operand1, input:$operand2);
  dag results = (outs output:$result);
  string assemblyFormat = "operands attr-dict `:` type($result)";
}

#endif
