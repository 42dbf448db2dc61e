// What the invocations of a workgroup or subgroup do together.

include "Instruction.td"

def SPIRV_GroupScope : RustVerifier<"super::synchronization::verify_group_scope">;
def SPIRV_SubgroupScope : PredOpTrait<"execution_scope must be Scope of value Subgroup",
    RustPred<"super::synchronization::execution_scope($_op, $_ir)? == Scope::Subgroup">>;
def SPIRV_ClusterSize : RustVerifier<"super::synchronization::verify_cluster_size">;
def SPIRV_KeepsType : AllTypesMatch<["value", "result"]>;

// `syntax` is what follows the scope.
class SPIRV_ScopedOp<string mnemonic, int opcode, string docs, dag inputs, Type output, string syntax,
                     list<Trait> traits>
    : SPIRV_Op<mnemonic, opcode, docs, traits> {
  let arguments = !con((ins SPIRV_ScopeAttr:$execution_scope), inputs);
  let results = (outs output:$result);
  let assemblyFormat = "$execution_scope " # syntax;
}

// All invocations of the group must reach these.

class SPIRV_GroupReduceOp<string mnemonic, int opcode, Type type, string outcome>
    : SPIRV_ScopedOp<mnemonic, opcode, "The " # outcome # " over a whole group",
                     (ins SPIRV_GroupOperationAttr:$group_operation, type:$x), type,
                     "$group_operation operands attr-dict `:` type($x)",
                     [Pure, SPIRV_GroupScope, AllTypesMatch<["x", "result"]>]>;

let capabilities = [CapGroups] in {
  def SPIRV_GroupBroadcastOp : SPIRV_ScopedOp<"GroupBroadcast", 263, "One invocation's value, for the whole group",
      (ins SPIRV_Type:$value, SPIRV_Integers:$localid), SPIRV_Type, "operands attr-dict `:` type(operands)",
      [Pure, SPIRV_GroupScope, SPIRV_KeepsType]> {
    let hasVerifier = 1;
  }
  def SPIRV_GroupIAddOp : SPIRV_GroupReduceOp<"GroupIAdd", 264, SPIRV_Integers, "sum of integers">;
  def SPIRV_GroupFAddOp : SPIRV_GroupReduceOp<"GroupFAdd", 265, SPIRV_Floats, "sum of floats">;
  def SPIRV_GroupFMinOp : SPIRV_GroupReduceOp<"GroupFMin", 266, SPIRV_Floats, "minimum of floats">;
  def SPIRV_GroupUMinOp : SPIRV_GroupReduceOp<"GroupUMin", 267, SPIRV_Integers, "unsigned minimum">;
  def SPIRV_GroupSMinOp : SPIRV_GroupReduceOp<"GroupSMin", 268, SPIRV_Integers, "signed minimum">;
  def SPIRV_GroupFMaxOp : SPIRV_GroupReduceOp<"GroupFMax", 269, SPIRV_Floats, "maximum of floats">;
  def SPIRV_GroupUMaxOp : SPIRV_GroupReduceOp<"GroupUMax", 270, SPIRV_Integers, "unsigned maximum">;
  def SPIRV_GroupSMaxOp : SPIRV_GroupReduceOp<"GroupSMax", 271, SPIRV_Integers, "signed maximum">;
}

let capabilities = [CapGroupUniformArithmeticKHR] in {
  def SPIRV_GroupIMulKHROp : SPIRV_GroupReduceOp<"KHR.GroupIMul", 6401, SPIRV_Integers, "product of integers">;
  def SPIRV_GroupFMulKHROp : SPIRV_GroupReduceOp<"KHR.GroupFMul", 6402, SPIRV_Floats, "product of floats">;
}

def SPIRV_KHRSubgroupBallotOp : SPIRV_Op<"KHR.SubgroupBallot", 4421,
    "One bit for each invocation of the subgroup, set where the predicate holds"> {
  let arguments = (ins SPIRV_Bool:$predicate);
  let results = (outs SPIRV_Vec4<AnyI32>:$result);
  let assemblyFormat = "$predicate attr-dict `:` type($result)";
  let capabilities = [CapSubgroupBallotKHR];
  let extensions = [SPV_KHR_shader_ballot];
}

// Only the active invocations take part in these.

class SPIRV_NonUniformOp<string name, int opcode, string docs, dag inputs, Type output, string syntax,
                         list<Trait> traits = [SPIRV_GroupScope]>
    : SPIRV_ScopedOp<"GroupNonUniform" # name, opcode, docs, inputs, output, syntax, traits> {
  let minVersion = SPIRV_V1_3;
}

defvar SPIRV_Lanes = AnyTypeOf<[SPIRV_Floats, SPIRV_Integers, SPIRV_Bools]>;
defvar SPIRV_Ballot = SPIRV_Vec4<SPIRV_Unsigned>;

let capabilities = [CapGroupNonUniform] in
def SPIRV_GroupNonUniformElectOp : SPIRV_NonUniformOp<"Elect", 333, "Whether this is the first active invocation",
    (ins), SPIRV_Bool, "attr-dict `:` type($result)">;

class SPIRV_VoteOp<string name, int opcode, string docs>
    : SPIRV_NonUniformOp<name, opcode, docs, (ins SPIRV_Bool:$predicate), SPIRV_Bool,
                         "$predicate attr-dict `:` type($result)", [SPIRV_SubgroupScope]>;

let capabilities = [CapGroupNonUniformVote] in {
  def SPIRV_GroupNonUniformAllOp : SPIRV_VoteOp<"All", 334, "Whether the predicate holds everywhere">;
  def SPIRV_GroupNonUniformAnyOp : SPIRV_VoteOp<"Any", 335, "Whether the predicate holds anywhere">;
  def SPIRV_GroupNonUniformAllEqualOp : SPIRV_NonUniformOp<"AllEqual", 336, "Whether all have the same value",
      (ins SPIRV_Lanes:$value), SPIRV_Bool, "$value attr-dict `:` type($value) `,` type($result)",
      [SPIRV_SubgroupScope]>;
}

class SPIRV_BallotFindOp<string name, int opcode, string end>
    : SPIRV_NonUniformOp<name, opcode, "The position of the " # end # " bit that is set in a ballot",
                         (ins SPIRV_Ballot:$value), SPIRV_Unsigned,
                         "$value attr-dict `:` type($value) `,` type($result)">;

let capabilities = [CapGroupNonUniformBallot] in {
  def SPIRV_GroupNonUniformBroadcastOp : SPIRV_NonUniformOp<"Broadcast", 337, "One invocation's value, for all",
      (ins SPIRV_Type:$value, SPIRV_Integer:$id), SPIRV_Type, "operands attr-dict `:` type(operands)",
      [Pure, SPIRV_GroupScope, SPIRV_KeepsType]> {
    let hasVerifier = 1;
  }
  def SPIRV_GroupNonUniformBallotOp : SPIRV_NonUniformOp<"Ballot", 339,
      "One bit for each invocation, set where the predicate holds",
      (ins SPIRV_Bool:$predicate), SPIRV_Ballot, "$predicate attr-dict `:` type($result)">;
  def SPIRV_GroupNonUniformBallotBitCountOp : SPIRV_NonUniformOp<"BallotBitCount", 342,
      "Counts the bits that are set in a ballot",
      (ins SPIRV_GroupOperationAttr:$group_operation, SPIRV_Vec4<SPIRV_Unsigned32>:$value), SPIRV_Unsigned,
      "$group_operation $value attr-dict `:` type($value) `->` type($result)", [SPIRV_SubgroupScope]>;
  def SPIRV_GroupNonUniformBallotFindLSBOp : SPIRV_BallotFindOp<"BallotFindLSB", 343, "lowest">;
  def SPIRV_GroupNonUniformBallotFindMSBOp : SPIRV_BallotFindOp<"BallotFindMSB", 344, "highest">;
}

class SPIRV_ShuffleOp<string name, int opcode, string selector, string source>
    : SPIRV_NonUniformOp<name, opcode, "The value of the invocation " # source,
                         !dag(ins, [SPIRV_ScalarOrVector, SPIRV_Integer], ["value", selector]),
                         SPIRV_ScalarOrVector, "operands attr-dict `:` type(operands)",
                         [Pure, SPIRV_GroupScope, SPIRV_KeepsType,
                          RustVerifier<"super::synchronization::verify_shuffle">]>;

let capabilities = [CapGroupNonUniformShuffle] in {
  def SPIRV_GroupNonUniformShuffleOp : SPIRV_ShuffleOp<"Shuffle", 345, "id", "with this id">;
  def SPIRV_GroupNonUniformShuffleXorOp
      : SPIRV_ShuffleOp<"ShuffleXor", 346, "mask", "whose id differs in the mask's bits">;
}
let capabilities = [CapGroupNonUniformShuffleRelative] in {
  def SPIRV_GroupNonUniformShuffleUpOp : SPIRV_ShuffleOp<"ShuffleUp", 347, "delta", "whose id is `delta` less">;
  def SPIRV_GroupNonUniformShuffleDownOp : SPIRV_ShuffleOp<"ShuffleDown", 348, "delta", "whose id is `delta` more">;
}

class SPIRV_ReduceOp<string name, int opcode, Type type, string outcome, list<Trait> traits = []>
    : SPIRV_NonUniformOp<name, opcode, "The " # outcome # " over the active invocations",
        (ins SPIRV_GroupOperationAttr:$group_operation, type:$value, Optional<SPIRV_Integer>:$cluster_size),
        type, [{
          $group_operation $value (`cluster_size` `(` $cluster_size^ `)`)? attr-dict
          `:` type($value) (`,` type($cluster_size)^)? `->` type(results)
        }], traits # [SPIRV_GroupScope, SPIRV_ClusterSize]> {
  let capabilities = [CapGroupNonUniformArithmetic, CapGroupNonUniformClustered, CapGroupNonUniformPartitionedNV];
}

def SPIRV_GroupNonUniformIAddOp : SPIRV_ReduceOp<"IAdd", 349, SPIRV_Integers, "sum of integers">;
def SPIRV_GroupNonUniformFAddOp : SPIRV_ReduceOp<"FAdd", 350, SPIRV_Floats, "sum of floats">;
def SPIRV_GroupNonUniformIMulOp : SPIRV_ReduceOp<"IMul", 351, SPIRV_Integers, "product of integers">;
def SPIRV_GroupNonUniformFMulOp : SPIRV_ReduceOp<"FMul", 352, SPIRV_Floats, "product of floats">;
def SPIRV_GroupNonUniformSMinOp : SPIRV_ReduceOp<"SMin", 353, SPIRV_Integers, "signed minimum", [SPIRV_SignedOp]>;
def SPIRV_GroupNonUniformUMinOp : SPIRV_ReduceOp<"UMin", 354, SPIRV_Integers, "unsigned minimum", [SPIRV_UnsignedOp]>;
def SPIRV_GroupNonUniformFMinOp : SPIRV_ReduceOp<"FMin", 355, SPIRV_Floats, "minimum of floats">;
def SPIRV_GroupNonUniformSMaxOp : SPIRV_ReduceOp<"SMax", 356, SPIRV_Integers, "signed maximum", [SPIRV_SignedOp]>;
def SPIRV_GroupNonUniformUMaxOp : SPIRV_ReduceOp<"UMax", 357, SPIRV_Integers, "unsigned maximum", [SPIRV_UnsignedOp]>;
def SPIRV_GroupNonUniformFMaxOp : SPIRV_ReduceOp<"FMax", 358, SPIRV_Floats, "maximum of floats">;
def SPIRV_GroupNonUniformBitwiseAndOp : SPIRV_ReduceOp<"BitwiseAnd", 359, SPIRV_Integers, "bitwise and">;
def SPIRV_GroupNonUniformBitwiseOrOp : SPIRV_ReduceOp<"BitwiseOr", 360, SPIRV_Integers, "bitwise or">;
def SPIRV_GroupNonUniformBitwiseXorOp : SPIRV_ReduceOp<"BitwiseXor", 361, SPIRV_Integers, "bitwise exclusive or">;
def SPIRV_GroupNonUniformLogicalAndOp : SPIRV_ReduceOp<"LogicalAnd", 362, SPIRV_Bools, "conjunction">;
def SPIRV_GroupNonUniformLogicalOrOp : SPIRV_ReduceOp<"LogicalOr", 363, SPIRV_Bools, "disjunction">;
def SPIRV_GroupNonUniformLogicalXorOp : SPIRV_ReduceOp<"LogicalXor", 364, SPIRV_Bools, "parity">;

let capabilities = [CapGroupNonUniformQuad] in
def SPIRV_GroupNonUniformQuadSwapOp : SPIRV_NonUniformOp<"QuadSwap", 366, "The value of a neighbour in the quad",
    (ins SPIRV_Lanes:$value, SPIRV_Unsigned:$direction), SPIRV_Lanes,
    "$value $direction attr-dict `:` type(operands)", [SPIRV_SubgroupScope, SPIRV_KeepsType]>;

let capabilities = [CapGroupNonUniformRotateKHR] in
def SPIRV_GroupNonUniformRotateKHROp : SPIRV_NonUniformOp<"RotateKHR", 4431,
    "The value of the invocation `delta` further on, wrapping around",
    (ins SPIRV_Lanes:$value, SPIRV_Unsigned:$delta, Optional<SPIRV_Unsigned>:$cluster_size), SPIRV_Lanes, [{
      $value `,` $delta (`,` `cluster_size` `(` $cluster_size^ `)`)? attr-dict
      `:` type($value) `,` type($delta) (`,` type($cluster_size)^)? `->` type(results)
    }], [Pure, SPIRV_GroupScope, SPIRV_KeepsType, SPIRV_ClusterSize]>;
