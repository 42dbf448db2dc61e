// Buffers: making them, viewing them, and moving data in and out of them.

include "mlir/IR/SymbolInterfaces.td"
include "../arith/ArithBase.td"
include "ods/Promotion.td"
include "../shared/Shaped.td"

def MemRef_Dialect : Dialect {
  let name = "memref";
  let summary = "ops that allocate, view and access memory";
  let hasConstantMaterializer = 1;
  let hasCanonicalizer = 1;
  let dependentDialects = ["arith::ArithDialect"];
}

class MemRef_Op<string mnemonic, string does, list<Trait> traits = []>
    : Op<MemRef_Dialect, mnemonic, traits> {
  let summary = does;
}

class MemRef_CheckedOp<string mnemonic, string does, list<Trait> traits = []>
    : MemRef_Op<mnemonic, does, traits> {
  let hasVerifier = 1;
}

// Allocation.

class MemRef_Allocation<string mnemonic, string does, Resource resource, list<Trait> traits = []>
    : MemRef_Op<mnemonic, does, [AttrSizedOperandSegments, ResultName<mnemonic>,
                                RustVerifier<"super::allocation::verify_operands">, Executes] # traits> {
  let arguments = !con((ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands), Alignment);
  let results = (outs Res<AnyMemRef, "", [MemAlloc<resource, 0, FullEffect>]>:$memref);
  let assemblyFormat = "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
}

def MemRef_AllocOp : MemRef_Allocation<"alloc", "makes a buffer on the heap", DefaultResource>;

def MemRef_AllocaOp : MemRef_Allocation<"alloca", "makes a buffer that lasts until its scope is left",
                                        AutomaticAllocationScopeResource, [DeclareOpInterfaceMethods<PromotableAllocation>]> {
  let hasVerifier = 1;
}

def MemRef_ReallocOp : MemRef_CheckedOp<"realloc", "resizes a buffer, keeping the elements that fit", [Executes]> {
  defvar Buffer = MemRefRankOf<[AnyType], [1]>;
  let arguments = !con((ins Arg<Buffer, "", [MemFreeAt<0, FullEffect>]>:$source,
                            Optional<Index>:$dynamicResultSize), Alignment);
  let results = (outs Res<Buffer, "", [MemAllocAt<1, FullEffect>]>:$result);
  let assemblyFormat =
      "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type($result)";
}

def MemRef_DeallocOp : MemRef_Op<"dealloc", "frees a buffer on the heap", [MemRefsNormalizable, Executes]> {
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemFreeAt<0, FullEffect>]>:$memref);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
}

def MemRef_AllocaScopeOp : MemRef_Op<"alloca_scope", "runs a block, then frees its stack buffers", [
    AutomaticAllocationScope, RecursiveMemoryEffects, NoRegionArguments,
    SingleBlockImplicitTerminator<"AllocaScopeReturnOp">,
    DeclareOpInterfaceMethods<RegionBranchOpInterface>, Executes]> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCustomAssemblyFormat = 1;
}

def MemRef_AllocaScopeReturnOp : MemRef_Op<"alloca_scope.return", "gives a scope its results",
    [HasParent<"AllocaScopeOp">, Pure, ReturnLike, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

def MemRef_GlobalOp : MemRef_CheckedOp<"global", "declares or defines a named buffer", [Symbol]> {
  let arguments = !con((ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
                            TypeAttrBase<"::mlir::MemRefType", "memref type attribute">:$type,
                            OptionalAttr<AnyAttr>:$initial_value, UnitAttr:$constant), Alignment);
  let assemblyFormat = [{
    ($sym_visibility^)? (`constant` $constant^)? $sym_name `:`
    custom<TypeAndContents>($type, $initial_value) attr-dict
  }];
}

def MemRef_GetGlobalOp : MemRef_Op<"get_global", "gives a named buffer",
    [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>, Executes]> {
  let arguments = (ins FlatSymbolRefAttr:$name);
  let results = (outs AnyStaticShapeMemRef:$result);
  let assemblyFormat = "$name `:` type($result) attr-dict";
}

// Access.

def MemRef_LoadOp : MemRef_CheckedOp<"load", "reads one element", [MemRefsNormalizable, Loads<0>,
    IsElementOf<"result", "memref", "result type matches element type of 'memref'">, Executes]> {
  let arguments = !con((ins Arg<AnyMemRef, "", [MemRead]>:$memref, Variadic<Index>:$indices), AccessHints);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$memref `[` $indices `]` attr-dict `:` type($memref)";
}

def MemRef_StoreOp : MemRef_CheckedOp<"store", "writes one element", [MemRefsNormalizable, Stores<1, 0>,
    IsElementOf<"value", "memref", "type of 'value' matches element type of 'memref'">, Executes]> {
  let arguments = !con((ins AnyType:$value, Arg<AnyMemRef, "", [MemWrite]>:$memref,
                            Variadic<Index>:$indices), AccessHints);
  let assemblyFormat = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
}

def MemRef_CopyOp : MemRef_Op<"copy", "copies every element to a buffer of the same shape",
    [SameOperandsElementType, SameOperandsShape, Executes]> {
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemReadAt<0, FullEffect>]>:$source,
                       Arg<AnyRankedOrUnrankedMemRef, "", [MemWriteAt<0, FullEffect>]>:$target);
  let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
}

def MemRef_PrefetchOp : MemRef_CheckedOp<"prefetch", "hints that an element will be needed soon", [DoesNothing]> {
  let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$memref, Variadic<Index>:$indices, BoolAttr:$isWrite,
                       ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
                       BoolAttr:$isDataCache);
  let assemblyFormat = [{
    $memref `[` $indices `]` `,` custom<Access>($isWrite) `,` `locality` `` `<` `` $localityHint `>` `,`
    custom<Cache>($isDataCache) attr-dict `:` type($memref)
  }];
}

defvar MemRef_Number = AnyTypeOf<[AnySignlessInteger, AnyFloat]>;
defvar MemRef_AtomicPlace = (ins Arg<MemRefOf<[MemRef_Number]>, "", [MemRead, MemWrite]>:$memref,
                                 Variadic<Index>:$indices);

def MemRef_AtomicRMWOp : MemRef_CheckedOp<"atomic_rmw", "combines an element with a value, atomically", [
    AllTypesMatch<["value", "result"]>,
    IsElementOf<"value", "memref", "value type matches element type of memref">, Executes]> {
  let arguments = !con((ins Arith_AtomicRMWKind:$kind, MemRef_Number:$value), MemRef_AtomicPlace);
  let results = (outs MemRef_Number:$result);
  let assemblyFormat = [{
    $kind $value `,` $memref `[` $indices `]` attr-dict `:`
    `(` type($value) `,` type($memref) `)` `->` type($result)
  }];
}

def MemRef_GenericAtomicRMWOp : MemRef_Op<"generic_atomic_rmw",
    "replaces an element with what a block makes of it, atomically", [
    SingleBlockImplicitTerminator<"AtomicYieldOp">,
    IsElementOf<"result", "memref", "result type matches element type of memref">, Executes]> {
  let arguments = MemRef_AtomicPlace;
  let results = (outs MemRef_Number:$result);
  let regions = (region AnyRegion:$atomic_body);
  let assemblyFormat = "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict";
  let hasRegionVerifier = 1;
}

def MemRef_AtomicYieldOp : MemRef_CheckedOp<"atomic_yield", "gives the new value of an atomic update",
    [HasParent<"GenericAtomicRMWOp">, Pure, ReturnLike, Terminator]> {
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
}

def MemRef_DmaStartOp : MemRef_CheckedOp<"dma_start", "starts a copy that runs in the background", [Executes]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasCustomAssemblyFormat = 1;
}

def MemRef_DmaWaitOp : MemRef_CheckedOp<"dma_wait", "waits for the copy that has a given tag", [DoesNothing]> {
  let arguments = (ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices, Index:$numElements);
  let assemblyFormat = "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)";
}

// Questions and promises.

def MemRef_DimOp
    : MemRef_Op<"dim", "gives the size of a dimension", [QueriesDimension, MemRefsNormalizable]> {
  let arguments = (ins AnyNon0RankedOrUnrankedMemRef:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict $source `,` $index `:` type($source)";
}

def MemRef_RankOp : MemRef_Op<"rank", "gives the number of dimensions", [Pure, QueriesRank]> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$memref);
  let results = (outs Index:$result);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
}

class MemRef_Extraction<string mnemonic, string does, list<Trait> traits>
    : MemRef_Op<"extract_" # mnemonic, does, [Pure, Evaluates] # traits> {
  let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict";
}

def MemRef_ExtractAlignedPointerAsIndexOp : MemRef_Extraction<"aligned_pointer_as_index",
    "gives the address of the underlying buffer", [ResultName<"intptr">]> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs Index:$aligned_pointer);
}

def MemRef_ExtractStridedMetadataOp : MemRef_Extraction<"strided_metadata",
    "takes a view apart into its buffer, offset, sizes and strides", [
    ViewLikeOpInterface, SameVariadicResultSize, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyStridedMemRef:$source);
  let results = (outs AnyStridedMemRefOfRank<0>:$base_buffer, Index:$offset,
                      Variadic<Index>:$sizes, Variadic<Index>:$strides);
}

def MemRef_AssumeAlignmentOp : MemRef_CheckedOp<"assume_alignment", "promises that a buffer is aligned",
    [Pure, ViewLikeOpInterface, SameOperandsAndResultType, ResultName<"assume_align">,
    RustEvaluator<"super::view_meaning::forward">]> {
  let arguments = (ins AnyMemRef:$memref, ConfinedAttr<I32Attr, [IntPositive]>:$alignment);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref `,` $alignment attr-dict `:` type($memref)";
}

def MemRef_DistinctObjectsOp : MemRef_CheckedOp<"distinct_objects", "promises that buffers do not overlap",
    [Pure, DistinctObjectsTrait, DeclareOpInterfaceMethods<InferTypeOpInterface>,
     RustEvaluator<"super::view_meaning::forward">]> {
  let arguments = (ins Variadic<AnyMemRef>:$operands);
  let results = (outs Variadic<AnyMemRef>:$results);
  let assemblyFormat = "$operands attr-dict `:` type($operands)";
}

// Views.

class MemRef_Cast<string mnemonic, string does, string ssaName, string rule, list<Trait> traits = []>
    : MemRef_Op<mnemonic, does, [Pure, ViewLikeOpInterface, MemRefsNormalizable, SameOperandsAndResultShape,
                                NeedlessIfTypeStays, ResultName<ssaName>, CastsIf<rule>,
    RustEvaluator<"super::view_meaning::cast">] # traits> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs AnyRankedOrUnrankedMemRef:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
}

def MemRef_CastOp : MemRef_Cast<"cast", "forgets or asserts a rank, sizes, strides or an offset",
                                "cast", "super::can_cast">;

def MemRef_MemorySpaceCastOp
    : MemRef_Cast<"memory_space_cast", "addresses a buffer through another memory space",
    "memspacecast", "super::can_cast_memory_space", [SameOperandsAndResultElementType]>;

class MemRef_View<string mnemonic, string does, Type type, list<Trait> traits = []>
    : MemRef_CheckedOp<mnemonic, does, [Pure, ViewLikeOpInterface, ResultName<mnemonic>] # traits> {
  let results = (outs type:$result);
}

def MemRef_SubViewOp : MemRef_View<"subview", "views a slice, perhaps without its dimensions of size 1",
    AnyMemRef, [Slices<"source">, FoldsBy<"whole_slice">, Evaluates]> {
  let arguments = !con((ins AnyMemRef:$source), SliceLists);
  let assemblyFormat =
      !strconcat("$source `` ", SliceFormat, " attr-dict `:` type($source) `to` type($result)");
}

def MemRef_ReinterpretCastOp : MemRef_View<"reinterpret_cast",
    "views the underlying buffer with a new offset, sizes and strides", AnyStridedMemRef,
    [AttrSizedOperandSegments, MemRefsNormalizable, RustImpl<OffsetSizeAndStrideOpInterface, [{
      fn list_lengths(self, ir: &Ir) -> [usize; 3] {
        let rank = self.result(ir).ty(ir).rank(ir).unwrap_or(0);
        [1, rank, rank]
      }
    }]>, Evaluates]> {
  let arguments = !con((ins AnyRankedOrUnrankedMemRef:$source), SliceLists);
  let assemblyFormat = "$source `to` `offset` `` `:` " # MixedList<"offsets">.result
                       # " `,` `sizes` `` `:` " # MixedList<"sizes">.result
                       # " `,` `strides` `` `:` " # MixedList<"strides">.result
                       # " attr-dict `:` type($source) `to` type($result)";
}

def MemRef_ViewOp : MemRef_View<"view", "views bytes as elements of another type", AnyMemRef, [Evaluates]> {
  let arguments = (ins MemRefRankOf<[I8], [1]>:$source, Index:$byte_shift, Variadic<Index>:$sizes);
  let assemblyFormat =
      "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)";
}

def MemRef_TransposeOp : MemRef_View<"transpose", "views the dimensions in another order", AnyStridedMemRef,
    [Evaluates]> {
  let arguments = (ins AnyStridedMemRef:$in, AffineMapAttr:$permutation);
  let assemblyFormat = "$in custom<BareMap>($permutation) attr-dict `:` type($in) `to` type($result)";
}

def MemRef_ReshapeOp
    : MemRef_View<"reshape", "views contiguous elements with a shape that is read from memory",
    AnyRankedOrUnrankedMemRef, [Executes]> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source,
                       Arg<MemRefRankOf<[AnySignlessInteger, Index], [1]>, "", [MemRead]>:$shape);
  let assemblyFormat = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
}

def MemRef_ExpandShapeOp : MemRef_View<"expand_shape", "views dimensions as several each",
    AnyStridedMemRef, [NeedlessIfTypeStays, Evaluates]> {
  let arguments = Expanding<AnyStridedMemRef>.arguments;
  let assemblyFormat = Expanding<AnyStridedMemRef>.format;
}

def MemRef_CollapseShapeOp : MemRef_View<"collapse_shape", "views runs of dimensions as one each",
    AnyStridedMemRef, [NeedlessIfTypeStays, Evaluates]> {
  let arguments = Collapsing<AnyStridedMemRef>.arguments;
  let assemblyFormat = Collapsing<AnyStridedMemRef>.format;
}
