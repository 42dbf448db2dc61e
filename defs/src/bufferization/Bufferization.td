// The border between tensors and buffers.

include "../shared/Shaped.td"

def Bufferization_Dialect : Dialect {
  let name = "bufferization";
  let summary = "ops that connect tensors to the buffers that hold them";
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasCanonicalizer = 1;
  let dependentDialects = ["memref::MemRefDialect", "tensor::TensorDialect"];
}

def Bufferization_TensorLikeType : TypeInterface<"TensorLikeType"> {
  let description = "A dialect's type that bufferization treats as it does a builtin tensor.";
  let cppNamespace = Bufferization_Dialect.cppNamespace;
  let methods = [
    RustMethod<"buffer_type", "Result<Type>",
               docs = "The buffer-like type that holds a value of this type, unless something says otherwise.">,
    RustMethod<"verify_compatible_buffer_type", "Result", (ins "Type":$buffer),
               docs = "Checks that a buffer of the buffer-like type `buffer` can hold a value of this type.">
  ];
}

def Bufferization_BufferLikeType : TypeInterface<"BufferLikeType"> {
  let description = "A dialect's type that bufferization treats as it does a builtin memref.";
  let cppNamespace = Bufferization_Dialect.cppNamespace;
  let methods = [
    RustMethod<"tensor_type", "Option<Type>", (ins), "None",
               "The tensor-like type of the buffer's contents, if only one fits.">,
    RustMethod<"cast_always_holds", "bool", (ins "Type":$to), "false",
               "Whether every buffer of this type can be seen as one of the type `to`. If not, calls and returns get a copy.">
  ];
}

// The builtin types count without implementing the interfaces.
def Bufferization_TensorLike
    : Type<RustPred<"super::is_tensor_like($_ctx, $_self)">, "TensorLikeType instance">;
def Bufferization_BufferLike
    : Type<RustPred<"super::is_buffer_like($_ctx, $_self)">, "BufferLikeType instance">;
// MLIR allocates only builtin tensors, and its error says so.
def Bufferization_Allocatable : Type<Bufferization_TensorLike.predicate, AnyTensor.summary>;

class Bufferization_Op<string mnemonic, string does, list<Trait> traits = []>
    : Op<Bufferization_Dialect, mnemonic, traits> {
  let summary = does;
}

def Bufferization_ToTensorOp : Bufferization_Op<"to_tensor", "gives the contents of a buffer as a tensor", [Executes]> {
  let arguments = (ins Arg<Bufferization_BufferLike, "", [MemReadAt<0, FullEffect>]>:$buffer,
                       UnitAttr:$restrict, UnitAttr:$writable);
  let results = (outs Bufferization_TensorLike:$result);
  let assemblyFormat = [{
    $buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer)
    custom<ContentsType>(ref(type($buffer)), type($result))
  }];
  let hasVerifier = 1;
}

def Bufferization_ToBufferOp
    : Bufferization_Op<"to_buffer", "gives the buffer that will hold a tensor", [Pure, Executes]> {
  let arguments = (ins Bufferization_TensorLike:$tensor, UnitAttr:$read_only);
  let results = (outs Bufferization_BufferLike:$buffer);
  let assemblyFormat = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Bufferization_AllocTensorOp : Bufferization_Op<"alloc_tensor",
    "makes a tensor that gets a buffer of its own, perhaps filled from another", [
    AttrSizedOperandSegments,
    OptionalTypesMatchWith<"`copy` and return type match", "result", "copy", "$_self">, Executes]> {
  let arguments = (ins Variadic<Index>:$dynamic_sizes, Optional<Bufferization_Allocatable>:$copy,
                       Optional<Index>:$size_hint, OptionalAttr<AnyAttr>:$memory_space);
  let results = (outs Bufferization_Allocatable:$result);
  let assemblyFormat = [{
    `(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)?
    attr-dict `:` type($result)
  }];
  let hasVerifier = 1;
}

def Bufferization_DeallocTensorOp : Bufferization_Op<"dealloc_tensor", "frees the buffer of a tensor", [DoesNothing]> {
  let arguments = (ins AnyTensor:$tensor);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
}

def Bufferization_MaterializeInDestinationOp : Bufferization_Op<"materialize_in_destination",
    "demands that a tensor end up in the buffer of a given tensor or memref", [
    AllElementTypesMatch<["source", "dest"]>, Destination<1>,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>, Executes]> {
  let arguments = (ins AnyTensor:$source, AnyShaped:$dest, UnitAttr:$restrict, UnitAttr:$writable);
  let results = (outs Optional<AnyTensor>:$result);
  let assemblyFormat = [{
    $source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def Bufferization_CloneOp : Bufferization_Op<"clone", "makes a buffer with the contents of another", [Executes]> {
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemRead]>:$input);
  let results = (outs Res<AnyRankedOrUnrankedMemRef, "", [MemWrite, MemAlloc]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Bufferization_DeallocOp : Bufferization_Op<"dealloc",
    "frees each buffer whose condition holds, unless a retained one shares its memory",
    [AttrSizedOperandSegments, DeclareOpInterfaceMethods<InferTypeOpInterface>, Executes]> {
  let arguments = (ins Variadic<AnyRankedOrUnrankedMemRef>:$memrefs, Variadic<I1>:$conditions,
                       Variadic<AnyRankedOrUnrankedMemRef>:$retained);
  let results = (outs Variadic<I1>:$updatedConditions);
  let assemblyFormat = [{
    (` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
    (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict
  }];
  let hasVerifier = 1;
}
