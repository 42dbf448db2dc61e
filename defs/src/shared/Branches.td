// What the branches of `cf` and SPIR-V have in common.

#ifndef ODS_DEFS_BRANCHES
#define ODS_DEFS_BRANCHES

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "ods/Rust.td"

// `range` is the Rust for the operands that go to the successor at `index`, and `choice` that for
// the successor that is taken if the first operand is the constant `selector`.
class PassesOperands<string range, string choice = ""> : RustImpl<BranchOpInterface,
    "fn successor_operands(self, ir: &Ir, index: usize) -> std::ops::Range<usize> { " # range # " }"
    # !if(!empty(choice), "", "fn chosen_successor(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<usize> {"
                              # "let selector = constants[0]?; " # choice # " }")>;

// Each successor has a declared operand. In a conditional branch those follow the condition.
def Jumps : PassesOperands<"self.operand_range(ir, index)">;
def JumpsOnCondition
    : PassesOperands<"self.operand_range(ir, 1 + index)", "Some(usize::from(selector.as_int(ir)? == 0))">;

// The declared operands are a selector, those of the default, and those of the cases.
def Switches : PassesOperands<"crate::shared::switch::successor_operands(*self, ir, index)",
                              "crate::shared::switch::chosen_successor(*self, ir, selector)">;

// The syntax of the successor `name`, whose arguments are the operand `nameOperands`.
class BranchTarget<string name>
    : StrFunc<"$" # name # " (`(` $" # name # "Operands^ `:` type($" # name # "Operands) `)`)?">;

#endif
