// Atomic accesses and barriers.

include "Instruction.td"

def SPIRV_OneOrdering : RustVerifier<"super::synchronization::verify_ordering">;

// Each gives the value that it found. `values` name the operands that have the pointee's type.
class SPIRV_AtomicOp<string mnemonic, int opcode, string docs, Type type, list<string> values,
                     list<Trait> traits, list<string> semantics = ["semantics"]>
    : SPIRV_Op<mnemonic, opcode, docs,
               traits # !foreach(value, values # ["result"], SPIRV_PointeeMatches<"pointer", value>)> {
  let arguments = !con((ins SPIRV_AnyPtr:$pointer, SPIRV_ScopeAttr:$memory_scope),
                       !dag(ins, !listsplat(SPIRV_MemorySemanticsAttr, !size(semantics)), semantics),
                       !dag(ins, !listsplat(type, !size(values)), values));
  let results = (outs type:$result);
  let assemblyFormat =
      "$memory_scope $" # !interleave(semantics, " $") # " operands attr-dict `:` type($pointer)";
}

class SPIRV_AtomicStepOp<string mnemonic, int opcode, string verb>
    : SPIRV_AtomicOp<mnemonic, opcode, "Atomically " # verb # " one", SPIRV_Integer, [], [SPIRV_OneOrdering]>;

class SPIRV_AtomicUpdateOp<string mnemonic, int opcode, string stored, list<Trait> traits = [],
                           Type type = SPIRV_Integer>
    : SPIRV_AtomicOp<mnemonic, opcode, "Atomically stores " # stored, type, ["value"],
                     traits # [SPIRV_OneOrdering]>;

class SPIRV_AtomicCompareOp<string mnemonic, int opcode, string docs>
    : SPIRV_AtomicOp<mnemonic, opcode, docs, SPIRV_Integer, ["value", "comparator"], [],
                     ["equal_semantics", "unequal_semantics"]>;

def SPIRV_AtomicExchangeOp
    : SPIRV_AtomicOp<"AtomicExchange", 229, "Atomically stores a value", SPIRV_Numerical, ["value"], []>;
def SPIRV_AtomicCompareExchangeOp : SPIRV_AtomicCompareOp<"AtomicCompareExchange", 230,
    "Atomically stores a value if it finds the comparator">;
let capabilities = [CapKernel], maxVersion = SPIRV_V1_3 in
def SPIRV_AtomicCompareExchangeWeakOp : SPIRV_AtomicCompareOp<"AtomicCompareExchangeWeak", 231,
    "An older name of `spirv.AtomicCompareExchange`">;
def SPIRV_AtomicIIncrementOp : SPIRV_AtomicStepOp<"AtomicIIncrement", 232, "adds">;
def SPIRV_AtomicIDecrementOp : SPIRV_AtomicStepOp<"AtomicIDecrement", 233, "subtracts">;
def SPIRV_AtomicIAddOp : SPIRV_AtomicUpdateOp<"AtomicIAdd", 234, "the sum">;
def SPIRV_AtomicISubOp : SPIRV_AtomicUpdateOp<"AtomicISub", 235, "the difference">;
def SPIRV_AtomicSMinOp : SPIRV_AtomicUpdateOp<"AtomicSMin", 236, "the signed minimum">;
def SPIRV_AtomicUMinOp : SPIRV_AtomicUpdateOp<"AtomicUMin", 237, "the unsigned minimum", [SPIRV_UnsignedOp]>;
def SPIRV_AtomicSMaxOp : SPIRV_AtomicUpdateOp<"AtomicSMax", 238, "the signed maximum">;
def SPIRV_AtomicUMaxOp : SPIRV_AtomicUpdateOp<"AtomicUMax", 239, "the unsigned maximum", [SPIRV_UnsignedOp]>;
def SPIRV_AtomicAndOp : SPIRV_AtomicUpdateOp<"AtomicAnd", 240, "the bitwise and">;
def SPIRV_AtomicOrOp : SPIRV_AtomicUpdateOp<"AtomicOr", 241, "the bitwise or">;
def SPIRV_AtomicXorOp : SPIRV_AtomicUpdateOp<"AtomicXor", 242, "the bitwise exclusive or">;

let capabilities = [CapAtomicFloat16AddEXT, CapAtomicFloat32AddEXT, CapAtomicFloat64AddEXT],
    extensions = [SPV_EXT_shader_atomic_float_add] in
def SPIRV_EXTAtomicFAddOp : SPIRV_AtomicUpdateOp<"EXT.AtomicFAdd", 6035, "the sum of floats", [], SPIRV_Float>;

defvar SPIRV_Fence = (ins SPIRV_ScopeAttr:$memory_scope, SPIRV_MemorySemanticsAttr:$memory_semantics);
defvar SPIRV_Barrier = !con((ins SPIRV_ScopeAttr:$execution_scope), SPIRV_Fence);

def SPIRV_ControlBarrierOp : SPIRV_Op<"ControlBarrier", 224, "Waits for all invocations of a scope",
                                      [SPIRV_OneOrdering]> {
  let arguments = SPIRV_Barrier;
  let assemblyFormat = "$execution_scope `,` $memory_scope `,` $memory_semantics attr-dict";
}

def SPIRV_MemoryBarrierOp : SPIRV_Op<"MemoryBarrier", 225, "Orders the accesses before and after it",
                                     [SPIRV_OneOrdering]> {
  let arguments = SPIRV_Fence;
  let assemblyFormat = "$memory_scope `,` $memory_semantics attr-dict";
}

let capabilities = [CapSplitBarrierINTEL], extensions = [SPV_INTEL_split_barrier], arguments = SPIRV_Barrier,
    assemblyFormat = "$execution_scope $memory_scope $memory_semantics attr-dict" in {
  def SPIRV_INTELControlBarrierArriveOp
      : SPIRV_Op<"INTEL.ControlBarrierArrive", 6142, "Reaches a split barrier, and goes on">;
  def SPIRV_INTELControlBarrierWaitOp
      : SPIRV_Op<"INTEL.ControlBarrierWait", 6143, "Waits until all have reached a split barrier">;
}
