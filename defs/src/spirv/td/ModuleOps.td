// Modules, and the functions, variables and entry points that they declare.

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "Attributes.td"
include "Instruction.td"

defvar SPIRV_SignatureAttrs = (ins TypeAttrOf<FunctionType>:$function_type,
                                   OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
defvar SPIRV_FunctionTraits = [AutomaticAllocationScope, FunctionOpInterface, SPIRV_InModule, IsolatedFromAbove];
defvar SPIRV_UsesSymbols = DeclareOpInterfaceMethods<SymbolUserOpInterface>;

let hasCustomAssemblyFormat = 1 in {
  def SPIRV_ModuleOp : SPIRV_StructureOp<"module", "What one SPIR-V binary holds",
      [IsolatedFromAbove, NoRegionArguments, NoTerminator, SingleBlock, SymbolTable, Symbol]> {
    let arguments = (ins SPIRV_AddressingModelAttr:$addressing_model, SPIRV_MemoryModelAttr:$memory_model,
                         OptionalAttr<SPIRV_VerCapExtAttr>:$vce_triple, OptionalAttr<StrAttr>:$sym_name);
    let regions = (region AnyRegion:$body);
    let extraClassDeclaration = "bool isOptionalSymbol() { return true; }";
    let hasRegionVerifier = 1;
  }

  def SPIRV_FuncOp : SPIRV_StructureOp<"func", "Defines or imports a function", SPIRV_FunctionTraits> {
    let arguments = !con(SPIRV_SignatureAttrs,
                         (ins StrAttr:$sym_name, SPIRV_FunctionControlAttr:$function_control,
                              OptionalAttr<SPIRV_LinkageAttributesAttr>:$linkage_attributes));
    let regions = (region AnyRegion:$body);
    let hasVerifier = 1;
  }

  def SPIRV_GlobalVariableOp : SPIRV_StructureOp<"GlobalVariable", "A variable outside all functions",
                                                 [SPIRV_InModule, Symbol, SPIRV_UsesSymbols]> {
    let arguments = (ins TypeAttr:$type, StrAttr:$sym_name, OptionalAttr<FlatSymbolRefAttr>:$initializer,
                         OptionalAttr<I32Attr>:$location, OptionalAttr<I32Attr>:$binding,
                         OptionalAttr<I32Attr>:$descriptor_set, OptionalAttr<StrAttr>:$built_in,
                         OptionalAttr<SPIRV_LinkageAttributesAttr>:$linkage_attributes);
    let hasVerifier = 1;
  }

  let isIrregular = 1 in {
    def SPIRV_EntryPointOp : SPIRV_Op<"EntryPoint", 15,
        "Lets the host run a function, and lists the variables between them", [SPIRV_InModule]> {
      let arguments = (ins SPIRV_ExecutionModelAttr:$execution_model, FlatSymbolRefAttr:$fn,
                           SymbolRefArrayAttr:$interface);
    }

    def SPIRV_ExecutionModeOp : SPIRV_Op<"ExecutionMode", 16, "Says how an entry point runs", [SPIRV_InModule]> {
      let arguments = (ins FlatSymbolRefAttr:$fn, SPIRV_ExecutionModeAttr:$execution_mode, I32ArrayAttr:$values);
    }
  }
}

def SPIRV_AddressOfOp : SPIRV_StructureOp<"mlir.addressof", "The pointer to a global variable",
    [SPIRV_InFunction, Pure, SPIRV_UsesSymbols, RustResultNames<"super::variables::name_address">]> {
  let arguments = (ins FlatSymbolRefAttr:$variable);
  let results = (outs SPIRV_AnyPtr:$pointer);
  let assemblyFormat = "$variable attr-dict `:` type($pointer)";
}

// Arm's graphs, which compute on whole tensors.

def SPIRV_InGraph : PredOpTrait<"op must appear in a spirv.ARM.Graph op's block",
    RustPred<"$_op.enclosing::<GraphARMOp>($_ir).is_some()">>;

let capabilities = [CapGraphARM], extensions = [SPV_ARM_graph, SPV_ARM_tensors] in {
  def SPIRV_GraphARMOp : SPIRV_StructureOp<"ARM.Graph", "Defines a graph",
      !listconcat(SPIRV_FunctionTraits, [RustSyntax<"crate::shared::function">])> {
    let arguments = !con(SPIRV_SignatureAttrs, (ins OptionalAttr<BoolAttr>:$entry_point, StrAttr:$sym_name));
    let regions = (region AnyRegion:$body);
    let hasVerifier = 1;
  }

  def SPIRV_GraphOutputsARMOp : SPIRV_StructureOp<"ARM.GraphOutputs", "Ends a graph with its results",
                                                  [SPIRV_InGraph, Pure, Terminator]> {
    let arguments = (ins Variadic<SPIRV_AnyTensorArm>:$value);
    let assemblyFormat = "$value attr-dict `:` type($value)";
    let hasVerifier = 1;
  }

  let isIrregular = 1 in {
    def SPIRV_GraphConstantARMOp
        : SPIRV_Op<"ARM.GraphConstant", 4181, "A tensor that the host supplies", [SPIRV_InGraph, Pure]> {
      let arguments = (ins I32Attr:$graph_constant_id);
      let results = (outs SPIRV_AnyTensorArm:$output);
      let assemblyFormat = "attr-dict `:` type($output)";
    }

    def SPIRV_GraphEntryPointARMOp
        : SPIRV_Op<"ARM.GraphEntryPoint", 4182, "Lets the host run a graph", [SPIRV_InModule]> {
      let arguments = (ins FlatSymbolRefAttr:$fn, SymbolRefArrayAttr:$interface);
      let hasCustomAssemblyFormat = 1;
    }
  }
}
