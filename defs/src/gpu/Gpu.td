// The gpu dialect: kernels, what they ask of the device, and the host ops that start them.

include "../shared/Enums.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "ods/Rust.td"

def Gpu_Dialect : Dialect {
  let name = "gpu";
  let summary = "kernels that a grid of invocations runs, and their launches";
  let hasOperationAttrVerify = 1;
  let hasCanonicalizer = 1;
}

class Gpu_Op<string mnemonic, string does, list<Trait> traits = []> : Op<Gpu_Dialect, mnemonic, traits> {
  let summary = does;
}

class Gpu_Enum<string name, string summary, list<string> words, int first = 0>
    : CountedEnum<name, summary, words, first> {
  let genSpecializedAttr = 0;
}

def Gpu_Dimension : Gpu_Enum<"Dimension", "an axis of the grid", ["x", "y", "z"]>;
def Gpu_AddressSpace : Gpu_Enum<"AddressSpace", "who shares some memory", ["global", "workgroup", "private"], 1>;
def Gpu_ShuffleMode : Gpu_Enum<"ShuffleMode", "how a lane finds its source", ["xor", "down", "up", "idx"]>;
def Gpu_AllReduceOperation : Gpu_Enum<"AllReduceOperation", "how two values are combined", [
  "add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor", "minimumf", "maximumf"
]>;

def Gpu_DimensionAttr : EnumAttr<Gpu_Dialect, Gpu_Dimension, "dim">;
def Gpu_ShuffleModeAttr : EnumAttr<Gpu_Dialect, Gpu_ShuffleMode, "shuffle_mode">;
def Gpu_AllReduceOperationAttr : EnumAttr<Gpu_Dialect, Gpu_AllReduceOperation, "all_reduce_op">;
def Gpu_AddressSpaceAttr : EnumAttr<Gpu_Dialect, Gpu_AddressSpace, "address_space"> {
  let assemblyFormat = "`<` $value `>`";
}

def Gpu_SelectObjectAttr : AttrDef<Gpu_Dialect, "SelectObject"> {
  let mnemonic = "select_object";
  let summary = "picks the target whose binary the host embeds, by value or by position";
  let parameters = (ins OptionalParameter<"Attribute">:$target);
  let assemblyFormat = "(`<` $target^ `>`)?";
  let genVerifyDecl = 1;
}

def Gpu_AsyncToken : TypeDef<Gpu_Dialect, "AsyncToken"> {
  let mnemonic = "async.token";
  let summary = "async token type";
}

// Modules and functions.

def Gpu_Targets : ArrayAttrBase<
    RustPred<"$_self.as_array($_ctx)?.iter().all(|&target| super::is_target(target, $_ctx))">,
    "array of GPU target attributes">;

// The dialect of a handler need not be registered.
def Gpu_OffloadingHandler : Attr<Or<[Gpu_SelectObjectAttr.predicate, IsBuiltin<"OpaqueAttr">]>,
                                 "any attribute with the `OffloadingTranslationAttrTrait` trait.">;

def Gpu_ModuleOp : Gpu_Op<"module", "holds the code that runs on a device", [
  GraphRegionNoTerminator, IsolatedFromAbove, NoRegionArguments, Symbol, SymbolTable
]> {
  let arguments = (ins SymbolNameAttr:$sym_name,
                       OptionalAttr<ConfinedAttr<Gpu_Targets, [ArrayMinCount<1>]>>:$targets,
                       OptionalAttr<Gpu_OffloadingHandler>:$offloadingHandler);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = "$sym_name (`<` $offloadingHandler^ `>`)? ($targets^)? attr-dict-with-keyword $bodyRegion";
}

def Gpu_HasAttributions : RustImpl<FunctionOpInterface, [{
  fn verify_body(self, ir: &Ir) -> Result { super::function::verify_body(self, ir) }
}]>;

// As in MLIR, the name, `gpu.kernel` and `workgroup_attributions` are discardable attributes.
def Gpu_FuncOp : Gpu_Op<"func", "defines a kernel or a device function, with the memory that it is given", [
  AffineScope, AutomaticAllocationScope, Gpu_HasAttributions, HasParent<"ModuleOp">, IsolatedFromAbove
]> {
  defvar Lists = ["arg_attrs", "res_attrs", "workgroup_attrib_attrs", "private_attrib_attrs"];
  defvar Sizes = ["known_block_size", "known_grid_size", "known_cluster_size"];
  let arguments = !con(
    (ins TypeAttrOf<FunctionType>:$function_type),
    !dag(ins, !listsplat(OptionalAttr<DictArrayAttr>, !size(Lists)), Lists),
    !dag(ins, !listsplat(OptionalAttr<ConfinedAttr<DenseI32ArrayAttr, [DenseArrayCount<3>]>>, !size(Sizes)), Sizes));
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?", hasVerifier = 1 in
def Gpu_ReturnOp : Gpu_Op<"return", "ends a function and gives its results", [HasParent<"FuncOp">, Pure, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$operands);
}

// Where an invocation is.

defvar Gpu_Bound = (ins OptionalAttr<IndexAttr>:$upper_bound);
defvar Gpu_BoundFormat = "(`upper_bound` $upper_bound^)? attr-dict";

class Gpu_AxisOp<string mnemonic, string what>
    : Gpu_Op<mnemonic, "gives " # what # ", along one axis", [Pure, RustResultNames<"super::name_by_axis">]> {
  let arguments = !con((ins Gpu_DimensionAttr:$dimension), Gpu_Bound);
  let results = (outs Index:$result);
  let assemblyFormat = !strconcat("$dimension ", Gpu_BoundFormat);
}

def Gpu_ThreadIdOp : Gpu_AxisOp<"thread_id", "the place of the invocation in its workgroup">;
def Gpu_GlobalIdOp : Gpu_AxisOp<"global_id", "the place of the invocation in the grid">;
def Gpu_BlockIdOp : Gpu_AxisOp<"block_id", "the place of the workgroup in the grid">;
def Gpu_BlockDimOp : Gpu_AxisOp<"block_dim", "the number of invocations in a workgroup">;
def Gpu_GridDimOp : Gpu_AxisOp<"grid_dim", "the number of workgroups in the grid">;
def Gpu_ClusterIdOp : Gpu_AxisOp<"cluster_id", "the place of the cluster in the grid">;
def Gpu_ClusterDimOp : Gpu_AxisOp<"cluster_dim", "the number of clusters in the grid">;
def Gpu_ClusterBlockIdOp : Gpu_AxisOp<"cluster_block_id", "the place of the workgroup in its cluster">;
def Gpu_ClusterDimBlocksOp : Gpu_AxisOp<"cluster_dim_blocks", "the number of workgroups in a cluster">;

class Gpu_SubgroupOp<string mnemonic, string what, string type = " `:` type($result)">
    : Gpu_Op<mnemonic, "gives " # what, [Pure]> {
  let arguments = Gpu_Bound;
  let results = (outs Index:$result);
  let assemblyFormat = Gpu_BoundFormat # type;
}

def Gpu_LaneIdOp : Gpu_SubgroupOp<"lane_id", "the place of the invocation in its subgroup", "">;
def Gpu_SubgroupIdOp : Gpu_SubgroupOp<"subgroup_id", "the place of the subgroup in its workgroup">;
def Gpu_SubgroupSizeOp : Gpu_SubgroupOp<"subgroup_size", "the number of lanes in a subgroup">;
def Gpu_NumSubgroupsOp : Gpu_SubgroupOp<"num_subgroups", "the number of subgroups in a workgroup">;

// What invocations do together.

def Gpu_BarrierOp : Gpu_Op<"barrier", "waits for the whole workgroup, and makes its writes visible"> {
  let assemblyFormat = "attr-dict";
}

def Gpu_Number : AnyTypeOf<[AnySignlessInteger, AnyFloat], "Integer or Float">;
def Gpu_Numbers : AnyTypeOf<[Gpu_Number, FixedVectorOfRankAndType<[1], [Gpu_Number]>]>;

def Gpu_AllReduceOp : Gpu_Op<"all_reduce", "combines a value over the workgroup, by an operation or by its body",
                             [IsolatedFromAbove, SameOperandsAndResultType]> {
  let arguments = (ins Gpu_Number:$value, OptionalAttr<Gpu_AllReduceOperationAttr>:$op, UnitAttr:$uniform);
  let results = (outs Gpu_Number:$result);
  let regions = (region AnyRegion:$body);
  let assemblyFormat =
      "custom<Operation>($op) $value (`uniform` $uniform^)? $body attr-dict `:` functional-type(operands, results)";
  let hasRegionVerifier = 1;
}

def Gpu_YieldOp : Gpu_Op<"yield", "gives the result of a reduction's body", [Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def Gpu_SubgroupReduceOp : Gpu_Op<"subgroup_reduce", "combines a value over the subgroup, or over clusters of lanes",
                                  [SameOperandsAndResultType]> {
  let arguments = (ins Gpu_Numbers:$value, Gpu_AllReduceOperationAttr:$op, UnitAttr:$uniform,
                       OptionalAttr<I32Attr>:$cluster_size, DefaultValuedAttr<I32Attr, "1">:$cluster_stride);
  let results = (outs Gpu_Numbers:$result);
  let assemblyFormat = [{
    $op $value (`uniform` $uniform^)?
    (`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def Gpu_ShuffleOp : Gpu_Op<"shuffle", "gives another lane's value, and whether that lane is among the first `width`",
                           [AllTypesMatch<["value", "shuffleResult"]>, Pure]> {
  let arguments = (ins Gpu_Numbers:$value, I32:$offset, I32:$width, Gpu_ShuffleModeAttr:$mode);
  let results = (outs Gpu_Numbers:$shuffleResult, I1:$valid);
  let assemblyFormat = "$mode $value `,` $offset `,` $width attr-dict `:` type($value)";
}

def Gpu_PrintfOp : Gpu_Op<"printf", "prints from the device", [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins StrAttr:$format, Variadic<AnyTypeOf<[AnyInteger, Index, AnyFloat]>>:$args);
  let assemblyFormat = "$format attr-dict (`,` $args^ `:` type($args))?";
}

// The host. An `async` op starts after its dependencies, and gives a token at once.

class Gpu_AsyncOp<string mnemonic, string does, dag inputs, string syntax, list<Trait> traits = [],
                  dag outputs = (outs)> : Gpu_Op<mnemonic, does, traits> {
  let arguments = !con((ins Variadic<Gpu_AsyncToken>:$asyncDependencies), inputs);
  let results = !con(outputs, (outs Optional<Gpu_AsyncToken>:$asyncToken));
  let assemblyFormat = "custom<Dependencies>(type($asyncToken), $asyncDependencies) " # syntax;
}

class Gpu_Sizes<string of, TypeConstraint type> {
  list<string> names = !foreach(axis, ["X", "Y", "Z"], of # "Size" # axis);
  dag operands = !dag(ins, [type, type, type], names);
}
class Gpu_SizesFormat<string keyword, string of, string anchor = ""> : StrFunc<
    "`" # keyword # "` `in` ` ` `(` $" # of # "SizeX" # anchor # " `,` $" # of # "SizeY `,` $" # of # "SizeZ `)` ">;

def Gpu_Size : AnyTypeOf<[Index, I32, I64]>;
defvar Gpu_Grid = Gpu_Sizes<"grid", Gpu_Size>;
defvar Gpu_Block = Gpu_Sizes<"block", Gpu_Size>;

let hasVerifier = 1 in {
  def Gpu_LaunchFuncOp : Gpu_AsyncOp<"launch_func", "runs a kernel on a grid",
    !con((ins SymbolRefAttr:$kernel), Gpu_Grid.operands, Gpu_Block.operands,
         Gpu_Sizes<"cluster", Optional<Gpu_Size>>.operands,
         (ins Optional<I32>:$dynamicSharedMemorySize, Variadic<AnyType>:$kernelOperands,
              Optional<AnyType>:$asyncObject)),
    "(`<` $asyncObject^ `:` type($asyncObject) `>`)? $kernel (" # Gpu_SizesFormat<"clusters", "cluster", "^">.result
      # ")? " # Gpu_SizesFormat<"blocks", "grid">.result # Gpu_SizesFormat<"threads", "block">.result # [{
      custom<SizeType>(type($gridSizeX), ref($clusterSizeX), type($clusterSizeX), type($clusterSizeY),
                       type($clusterSizeZ))
      (`dynamic_shared_memory_size` $dynamicSharedMemorySize^)?
      custom<Arguments>($kernelOperands, type($kernelOperands)) attr-dict
    }],
    [AllTypesMatch<!listconcat(Gpu_Grid.names, Gpu_Block.names)>, AttrSizedOperandSegments,
     DeclareOpInterfaceMethods<SymbolUserOpInterface>]>;

  def Gpu_AllocOp : Gpu_AsyncOp<"alloc", "makes a buffer on the device",
    (ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands, UnitAttr:$hostShared), [{
      (` ` `host_shared` $hostShared^)? ` ` `(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)?
      attr-dict `:` type($memref)
    }], [AttrSizedOperandSegments],
    (outs Res<AnyMemRef, "", [MemAllocAt<0, FullEffect>]>:$memref)>;

  def Gpu_MemcpyOp : Gpu_AsyncOp<"memcpy", "copies a buffer to, from or on the device",
    (ins Arg<AnyMemRef, "", [MemWriteAt<0, FullEffect>]>:$dst, Arg<AnyMemRef, "", [MemReadAt<0, FullEffect>]>:$src),
    "$dst `,` $src `:` type($dst) `,` type($src) attr-dict">;
}

def Gpu_LaunchOp : Gpu_Op<"launch", "runs its body as a kernel on a grid",
                          [AffineScope, AttrSizedOperandSegments, AutomaticAllocationScope, RecursiveMemoryEffects]> {
  let arguments = !con((ins Variadic<Gpu_AsyncToken>:$asyncDependencies), Gpu_Sizes<"grid", Index>.operands,
                       Gpu_Sizes<"block", Index>.operands, Gpu_Sizes<"cluster", Optional<Index>>.operands,
                       (ins Optional<I32>:$dynamicSharedMemorySize, OptionalAttr<FlatSymbolRefAttr>:$module,
                            OptionalAttr<FlatSymbolRefAttr>:$function));
  let results = (outs Optional<Gpu_AsyncToken>:$asyncToken);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def Gpu_TerminatorOp : Gpu_Op<"terminator", "ends the body of a launch", [HasParent<"LaunchOp">, Pure, Terminator]> {
  let assemblyFormat = "attr-dict";
}

def Gpu_MemsetOp : Gpu_AsyncOp<"memset", "fills a buffer on the device",
  (ins Arg<AnyMemRef, "", [MemWriteAt<0, FullEffect>]>:$dst, AnyType:$value),
  "$dst `,` $value `:` type($dst) `,` type($value) attr-dict", [AllElementTypesMatch<["dst", "value"]>]>;

def Gpu_DeallocOp : Gpu_AsyncOp<"dealloc", "frees a buffer on the device",
  (ins Arg<AnyMemRef, "", [MemFreeAt<0, FullEffect>]>:$memref), "$memref attr-dict `:` type($memref)">;

def Gpu_WaitOp : Gpu_AsyncOp<"wait", "waits for its dependencies", (ins), "attr-dict">;

let arguments = (ins AnyUnrankedMemRef:$value), assemblyFormat = "$value attr-dict `:` type($value)" in {
  def Gpu_HostRegisterOp : Gpu_Op<"host_register", "lets the device reach a buffer of the host">;
  def Gpu_HostUnregisterOp : Gpu_Op<"host_unregister", "undoes `host_register`">;
}

def Gpu_SetDefaultDeviceOp : Gpu_Op<"set_default_device", "chooses the device for the ops that follow",
                                    [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins I32:$devIndex);
  let assemblyFormat = "attr-dict $devIndex";
}
