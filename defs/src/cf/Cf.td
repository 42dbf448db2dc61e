// The cf dialect.

include "../shared/Branches.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Cf_Dialect : Dialect {
  let name = "cf";
  let summary = "branches between blocks";
  let hasCanonicalizer = 1;
  let dependentDialects = ["arith::ArithDialect"];
}

def Cf_AssertOp : Op<Cf_Dialect, "assert", [MemoryEffects<[MemWrite]>, Executes]> {
  let summary = "stops the program with a message unless a condition holds";
  let arguments = (ins I1:$arg, StrAttr:$msg);
  let assemblyFormat = "$arg `,` $msg attr-dict";
}

class Cf_BranchingOp<string mnemonic, list<Trait> traits> : Op<Cf_Dialect, mnemonic, traits # [Pure, Terminator]>;

def Cf_BranchOp : Cf_BranchingOp<"br", [Jumps]> {
  let summary = "goes to a block";
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = BranchTarget<"dest">.result # " attr-dict";
}

def Cf_CondBranchOp : Cf_BranchingOp<"cond_br", [JumpsOnCondition, AttrSizedOperandSegments, WeightedBranchOpInterface,
    Executes]> {
  let summary = "goes to one of two blocks";
  let arguments = (ins I1:$condition, Variadic<AnyType>:$trueDestOperands, Variadic<AnyType>:$falseDestOperands,
                       OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
                       # BranchTarget<"trueDest">.result # " `,` " # BranchTarget<"falseDest">.result # " attr-dict";
}

def Cf_SwitchOp : Cf_BranchingOp<"switch", [Switches, AttrSizedOperandSegments, Executes]> {
  let summary = "goes to the block that is listed for an integer, or else to the default";
  let arguments = (ins AnyInteger:$flag, Variadic<AnyType>:$defaultOperands,
                       VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
                       OptionalAttr<AnyIntElementsAttr>:$case_values, DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor AnySuccessor:$defaultDestination, VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}
