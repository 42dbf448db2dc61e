// Variables, pointers, and the accesses through them.

include "Instruction.td"

defvar SPIRV_Access = (ins OptionalAttr<SPIRV_MemoryAccessAttr>:$memory_access,
                           OptionalAttr<IntValidAlignment<I32Attr>>:$alignment);

let hasVerifier = 1, hasCustomAssemblyFormat = 1 in {
  def SPIRV_VariableOp : SPIRV_Op<"Variable", 59, "Memory that lives as long as the function's call"> {
    let arguments = (ins SPIRV_StorageClassAttr:$storage_class, Optional<AnyType>:$initializer);
    let results = (outs SPIRV_AnyPtr:$pointer);
  }

  def SPIRV_LoadOp : SPIRV_Op<"Load", 61, "Reads through a pointer",
                              [RustInference<"super::memory::infer_loaded">]> {
    let arguments = !con((ins SPIRV_AnyPtr:$ptr), SPIRV_Access);
    let results = (outs SPIRV_Type:$value);
  }

  def SPIRV_StoreOp : SPIRV_Op<"Store", 62, "Writes through a pointer"> {
    let arguments = !con((ins SPIRV_AnyPtr:$ptr, SPIRV_Type:$value), SPIRV_Access);
  }

  def SPIRV_CopyMemoryOp : SPIRV_Op<"CopyMemory", 63, "Copies what one pointer points to, to another"> {
    let arguments = !con((ins SPIRV_AnyPtr:$target, SPIRV_AnyPtr:$source), SPIRV_Access,
                         (ins OptionalAttr<SPIRV_MemoryAccessAttr>:$source_memory_access,
                              OptionalAttr<IntValidAlignment<I32Attr>>:$source_alignment));
    let isIrregular = 1;
  }
}

class SPIRV_ChainOp<string mnemonic, int opcode, string docs>
    : SPIRV_Op<mnemonic, opcode, docs, [Pure, RustVerifier<"super::chains::verify_chain">,
                                        RustInference<"super::chains::infer_chain">]>;

class SPIRV_AccessChainBase<string mnemonic, int opcode, string docs> : SPIRV_ChainOp<mnemonic, opcode, docs> {
  let arguments = (ins SPIRV_AnyPtr:$base_ptr, Variadic<SPIRV_Integer>:$indices);
  let results = (outs SPIRV_AnyPtr:$component_ptr);
  let assemblyFormat = [{
    $base_ptr `[` $indices `]` attr-dict `:` type($base_ptr) `,` type($indices) `->` type(results)
  }];
}

def SPIRV_AccessChainOp : SPIRV_AccessChainBase<"AccessChain", 65, "Points to a part of a composite">;
def SPIRV_InBoundsAccessChainOp : SPIRV_AccessChainBase<"InBoundsAccessChain", 66,
    "Points to a part of a composite, and promises that the part is inside it">;

def SPIRV_ArrayLengthOp : SPIRV_Op<"ArrayLength", 68, "The length of the runtime array that ends a struct", [Pure]> {
  let arguments = (ins SPIRV_AnyPtr:$structure, I32Attr:$member);
  let results = (outs I32:$length);
  let assemblyFormat = "$structure `[` $member `]` attr-dict `:` type($structure)";
  let capabilities = [CapShader];
  let hasVerifier = 1;
}

class SPIRV_PtrAccessChainBase<string mnemonic, int opcode, string docs> : SPIRV_ChainOp<mnemonic, opcode, docs> {
  let arguments = (ins SPIRV_AnyPtr:$base_ptr, SPIRV_Integer:$element, Variadic<SPIRV_Integer>:$indices);
  let results = (outs SPIRV_AnyPtr:$result);
  let assemblyFormat = [{
    $base_ptr `[` $element ($indices^)? `]` attr-dict `:` type($base_ptr) `,` type($element)
    (`,` type($indices)^)? `->` type($result)
  }];
}

let capabilities = [CapAddresses, CapPhysicalStorageBufferAddresses, CapVariablePointers,
                    CapVariablePointersStorageBuffer] in
def SPIRV_PtrAccessChainOp : SPIRV_PtrAccessChainBase<"PtrAccessChain", 67,
    "Steps a pointer by whole objects, then points to a part">;
let capabilities = [CapAddresses] in
def SPIRV_InBoundsPtrAccessChainOp : SPIRV_PtrAccessChainBase<"InBoundsPtrAccessChain", 70,
    "Steps a pointer and points to a part, and promises to stay inside the allocation">;

let capabilities = [CapSubgroupBufferBlockIOINTEL], extensions = [SPV_INTEL_subgroups], hasVerifier = 1 in {
  def SPIRV_INTELSubgroupBlockReadOp : SPIRV_Op<"INTEL.SubgroupBlockRead", 5575,
      "Reads a block of memory, each invocation of the subgroup its share"> {
    let arguments = (ins SPIRV_AnyPtr:$ptr);
    let results = (outs SPIRV_Type:$value);
    let assemblyFormat = "$ptr attr-dict `:` type($ptr) `->` type($value)";
  }

  def SPIRV_INTELSubgroupBlockWriteOp : SPIRV_Op<"INTEL.SubgroupBlockWrite", 5576,
      "Writes a block of memory, each invocation of the subgroup its share"> {
    let arguments = (ins SPIRV_AnyPtr:$ptr, SPIRV_Type:$value);
    let hasCustomAssemblyFormat = 1;
  }
}
