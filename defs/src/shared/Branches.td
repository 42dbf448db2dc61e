// What the branches of `cf` and SPIR-V have in common.

#ifndef ODS_DEFS_BRANCHES
#define ODS_DEFS_BRANCHES

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "ods/Rust.td"

// `range` is the Rust for the operands that go to the successor at `index`.
class PassesOperands<string range> : RustImpl<BranchOpInterface,
    "fn successor_operands(self, ir: &Ir, index: usize) -> std::ops::Range<usize> { " # range # " }">;

// Each successor has a declared operand. In a conditional branch those follow the condition.
def Jumps : PassesOperands<"self.operand_range(ir, index)">;
def JumpsOnCondition : PassesOperands<"self.operand_range(ir, 1 + index)">;

// The declared operands are a selector, those of the default, and those of the cases.
def Switches : PassesOperands<"crate::shared::switch::successor_operands(*self, ir, index)">;

// The syntax of the successor `name`, whose arguments are the operand `nameOperands`.
class BranchTarget<string name>
    : StrFunc<"$" # name # " (`(` $" # name # "Operands^ `:` type($" # name # "Operands) `)`)?">;

#endif
