// Constants, and the specialization constants that the host may override.

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/SymbolInterfaces.td"
include "Instruction.td"

defvar SPIRV_NamesConstants = DeclareOpInterfaceMethods<SymbolUserOpInterface>;

def SPIRV_UndefOp : SPIRV_StructureOp<"Undef", "Some value of a type", [Pure]> {
  let results = (outs SPIRV_Type:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def SPIRV_ConstantOp : SPIRV_StructureOp<"Constant", "A scalar or composite constant",
    [ConstantLike, GivesAttribute, Pure,
     RustResultNames<"super::constants::name_constant">]> {
  let arguments = (ins AnyAttr:$value);
  let results = (outs SPIRV_Type:$constant);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

let hasCustomAssemblyFormat = 1 in {
  def SPIRV_SpecConstantOp : SPIRV_StructureOp<"SpecConstant", "A scalar that the host may override",
                                               [SPIRV_InModule, Symbol]> {
    let arguments = (ins StrAttr:$sym_name, TypedAttrInterface:$default_value);
    let hasVerifier = 1;
  }

  def SPIRV_SpecConstantCompositeOp : SPIRV_StructureOp<"SpecConstantComposite",
      "A composite of specialization constants", [SPIRV_InModule, Symbol, SPIRV_NamesConstants]> {
    let arguments = (ins TypeAttr:$type, StrAttr:$sym_name, SymbolRefArrayAttr:$constituents);
  }

  def SPIRV_SpecConstantOperationOp : SPIRV_StructureOp<"SpecConstantOperation",
      "Computes one op on constants once they are specialized",
      [Pure, SPIRV_InFunction, SingleBlockImplicitTerminator<"YieldOp">]> {
    let results = (outs AnyType:$result);
    let regions = (region SizedRegion<1>:$body);
    let hasRegionVerifier = 1;
  }
}

def SPIRV_YieldOp : SPIRV_StructureOp<"mlir.yield", "Gives `spirv.SpecConstantOperation` its result",
                                      [HasParent<"SpecConstantOperationOp">, Pure, Terminator]> {
  let arguments = (ins AnyType:$operand);
  let assemblyFormat = "attr-dict $operand `:` type($operand)";
}

def SPIRV_ReferenceOfOp : SPIRV_StructureOp<"mlir.referenceof", "The value of a specialization constant",
                                            [Pure, SPIRV_NamesConstants]> {
  let arguments = (ins FlatSymbolRefAttr:$spec_const);
  let results = (outs SPIRV_Type:$reference);
  let assemblyFormat = "$spec_const attr-dict `:` type($reference)";
}

let capabilities = [CapReplicatedCompositesEXT], extensions = [SPV_EXT_replicated_composites], isIrregular = 1 in {
  def SPIRV_EXTConstantCompositeReplicateOp
      : SPIRV_Op<"EXT.ConstantCompositeReplicate", 4461, "A composite full of one constant", [Pure]> {
    let arguments = (ins AnyAttr:$value);
    let results = (outs SPIRV_Composite:$replicated_constant);
    let assemblyFormat = "` ` `[` $value `]` `:` type($replicated_constant) attr-dict";
    let hasVerifier = 1;
  }

  def SPIRV_EXTSpecConstantCompositeReplicateOp : SPIRV_Op<"EXT.SpecConstantCompositeReplicate", 4462,
      "A composite full of one specialization constant", [SPIRV_InModule, Symbol, SPIRV_NamesConstants]> {
    let arguments = (ins TypeAttr:$type, StrAttr:$sym_name, SymbolRefAttr:$constituent);
    let hasCustomAssemblyFormat = 1;
  }
}
