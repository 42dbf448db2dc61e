// The whole SPIR-V dialect. To define instructions in another dialect, include "td/Instruction.td".

include "td/ArithmeticOps.td"
include "td/AtomicOps.td"
include "td/BitOps.td"
include "td/CastOps.td"
include "td/CompositeOps.td"
include "td/ConstantOps.td"
include "td/ControlFlowOps.td"
include "td/Decorations.td"
include "td/ExtendedOps.td"
include "td/GroupOps.td"
include "td/ImageOps.td"
include "td/LogicalOps.td"
include "td/MatrixOps.td"
include "td/MemoryOps.td"
include "td/ModuleOps.td"
include "td/PrimitiveOps.td"

class SPIRV_OpcodeCase<string name, int number> : I32EnumCase<name, number, "Op" # name>;

// The instructions that are no single op, and then those that are.
defm SPIRV_Opcode : SPIRV_PlainEnum<"opcode", [
  SPIRV_OpcodeCase<"Nop", 0>, SPIRV_OpcodeCase<"Undef", 1>, SPIRV_OpcodeCase<"SourceContinued", 2>,
  SPIRV_OpcodeCase<"Source", 3>, SPIRV_OpcodeCase<"SourceExtension", 4>,
  SPIRV_OpcodeCase<"Name", 5>, SPIRV_OpcodeCase<"MemberName", 6>, SPIRV_OpcodeCase<"String", 7>,
  SPIRV_OpcodeCase<"Line", 8>, SPIRV_OpcodeCase<"Extension", 10>,
  SPIRV_OpcodeCase<"ExtInstImport", 11>, SPIRV_OpcodeCase<"ExtInst", 12>,
  SPIRV_OpcodeCase<"MemoryModel", 14>, SPIRV_OpcodeCase<"Capability", 17>,
  SPIRV_OpcodeCase<"TypeVoid", 19>, SPIRV_OpcodeCase<"TypeBool", 20>,
  SPIRV_OpcodeCase<"TypeInt", 21>, SPIRV_OpcodeCase<"TypeFloat", 22>,
  SPIRV_OpcodeCase<"TypeVector", 23>, SPIRV_OpcodeCase<"TypeMatrix", 24>,
  SPIRV_OpcodeCase<"TypeImage", 25>, SPIRV_OpcodeCase<"TypeSampledImage", 27>,
  SPIRV_OpcodeCase<"TypeArray", 28>, SPIRV_OpcodeCase<"TypeRuntimeArray", 29>,
  SPIRV_OpcodeCase<"TypeStruct", 30>, SPIRV_OpcodeCase<"TypePointer", 32>,
  SPIRV_OpcodeCase<"TypeFunction", 33>, SPIRV_OpcodeCase<"TypeForwardPointer", 39>,
  SPIRV_OpcodeCase<"ConstantTrue", 41>, SPIRV_OpcodeCase<"ConstantFalse", 42>,
  SPIRV_OpcodeCase<"Constant", 43>, SPIRV_OpcodeCase<"ConstantComposite", 44>,
  SPIRV_OpcodeCase<"ConstantNull", 46>, SPIRV_OpcodeCase<"SpecConstantTrue", 48>,
  SPIRV_OpcodeCase<"SpecConstantFalse", 49>, SPIRV_OpcodeCase<"SpecConstant", 50>,
  SPIRV_OpcodeCase<"SpecConstantComposite", 51>, SPIRV_OpcodeCase<"SpecConstantOp", 52>,
  SPIRV_OpcodeCase<"Function", 54>, SPIRV_OpcodeCase<"FunctionParameter", 55>,
  SPIRV_OpcodeCase<"FunctionEnd", 56>, SPIRV_OpcodeCase<"Decorate", 71>,
  SPIRV_OpcodeCase<"MemberDecorate", 72>, SPIRV_OpcodeCase<"CopyObject", 83>, SPIRV_OpcodeCase<"Phi", 245>,
  SPIRV_OpcodeCase<"LoopMerge", 246>, SPIRV_OpcodeCase<"SelectionMerge", 247>,
  SPIRV_OpcodeCase<"Label", 248>, SPIRV_OpcodeCase<"NoLine", 317>,
  SPIRV_OpcodeCase<"ModuleProcessed", 330>, SPIRV_OpcodeCase<"ExecutionModeId", 331>,
  SPIRV_OpcodeCase<"TypeTensorARM", 4163>,
  SPIRV_OpcodeCase<"GraphARM", 4183>, SPIRV_OpcodeCase<"GraphInputARM", 4184>,
  SPIRV_OpcodeCase<"GraphSetOutputARM", 4185>, SPIRV_OpcodeCase<"GraphEndARM", 4186>,
  SPIRV_OpcodeCase<"TypeGraphARM", 4190>, SPIRV_OpcodeCase<"TypeCooperativeMatrixKHR", 4456>,
  SPIRV_OpcodeCase<"DecorateString", 5632>, SPIRV_OpcodeCase<"MemberDecorateString", 5633>,
] # !foreach(op, !instances<SPIRV_Op>(), SPIRV_OpcodeCase<op.instructionName, op.opcode>)>;
