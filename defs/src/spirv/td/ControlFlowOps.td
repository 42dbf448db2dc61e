// Branches, calls, and the regions that give them structure.

include "mlir/Interfaces/CallInterfaces.td"
include "../../shared/Branches.td"
include "Instruction.td"

class SPIRV_BranchingOp<string mnemonic, int opcode, string docs, list<Trait> traits>
    : SPIRV_Op<mnemonic, opcode, docs, traits # [SPIRV_InFunction, Pure, Terminator]> {
  let isIrregular = 1;
}

def SPIRV_BranchOp : SPIRV_BranchingOp<"Branch", 249, "Goes to a block", [Jumps]> {
  let arguments = (ins Variadic<SPIRV_Type>:$targetOperands);
  let successors = (successor AnySuccessor:$target);
  let assemblyFormat = BranchTarget<"target">.result # " attr-dict";
}

def SPIRV_BranchConditionalOp
    : SPIRV_BranchingOp<"BranchConditional", 250, "Goes to one of two blocks",
                        [JumpsOnCondition, AttrSizedOperandSegments]> {
  let arguments = (ins SPIRV_Bool:$condition, Variadic<SPIRV_Type>:$trueTargetOperands,
                       Variadic<SPIRV_Type>:$falseTargetOperands, OptionalAttr<I32ArrayAttr>:$branch_weights);
  let successors = (successor AnySuccessor:$trueTarget, AnySuccessor:$falseTarget);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def SPIRV_SwitchOp
    : SPIRV_BranchingOp<"Switch", 251, "Goes to the block that an integer selects",
                        [Switches, AttrSizedOperandSegments]> {
  let arguments = (ins SPIRV_Integer:$selector, Variadic<AnyType>:$defaultOperands,
                       VariadicOfVariadic<AnyType, "case_operand_segments">:$targetOperands,
                       OptionalAttr<AnyIntElementsAttr>:$literals, DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor AnySuccessor:$defaultTarget, VariadicSuccessor<AnySuccessor>:$targets);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

let assemblyFormat = "attr-dict" in {
  let capabilities = [CapShader] in
  def SPIRV_KillOp : SPIRV_Op<"Kill", 252, "Discards the fragment", [Terminator]>;

  let hasVerifier = 1 in {
    def SPIRV_ReturnOp : SPIRV_Op<"Return", 253, "Returns nothing", [SPIRV_InFunction, Pure, ReturnLike, Terminator]>;
    def SPIRV_UnreachableOp
        : SPIRV_Op<"Unreachable", 255, "Ends a block that never runs", [SPIRV_InFunction, Terminator]>;
  }
}

def SPIRV_ReturnValueOp
    : SPIRV_Op<"ReturnValue", 254, "Returns a value", [SPIRV_InFunction, Pure, ReturnLike, Terminator]> {
  let arguments = (ins SPIRV_Type:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
  let hasVerifier = 1;
}

def SPIRV_FunctionCallOp : SPIRV_Op<"FunctionCall", 57, "Calls a function",
    [SPIRV_InFunction, CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<SPIRV_Type>:$arguments,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Optional<SPIRV_Type>:$return_value);
  let assemblyFormat = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)";
  let isIrregular = 1;
}

class SPIRV_ConstructOp<string mnemonic, string docs, dag control>
    : SPIRV_StructureOp<mnemonic, docs, [SPIRV_InFunction]> {
  let arguments = control;
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

def SPIRV_SelectionOp : SPIRV_ConstructOp<"mlir.selection",
    "A choice: its first block branches, and all paths meet in its last",
    (ins SPIRV_SelectionControlAttr:$selection_control)>;

def SPIRV_LoopOp : SPIRV_ConstructOp<"mlir.loop",
    "A loop: an entry block, the header, the body, the continue block and the merge block",
    (ins SPIRV_LoopControlAttr:$loop_control)>;

def SPIRV_MergeOp : SPIRV_StructureOp<"mlir.merge", "Leaves a selection or a loop, with its results",
    [Pure, Terminator, ReturnLike, ParentOneOf<["SelectionOp", "LoopOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
}

def SPIRV_KHRAssumeTrueOp : SPIRV_Op<"KHR.AssumeTrue", 5630, "Promises that a condition holds"> {
  let arguments = (ins SPIRV_Bool:$condition);
  let assemblyFormat = "$condition attr-dict";
  let capabilities = [CapExpectAssumeKHR];
  let extensions = [SPV_KHR_expect_assume];
}
