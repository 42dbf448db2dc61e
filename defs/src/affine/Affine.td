// The affine dialect.

include "../arith/ArithBase.td"
include "../shared/CountingLoop.td"
include "../shared/Shaped.td"

def Affine_Dialect : Dialect {
  let name = "affine";
  let summary = "loops, conditions and memory accesses whose indices are affine functions";
  let hasConstantMaterializer = 1;
  let hasCanonicalizer = 1;
  let dependentDialects = ["arith::ArithDialect"];
}

class Affine_Op<string mnemonic, string does, list<Trait> traits> : Op<Affine_Dialect, mnemonic, traits> {
  let summary = does;
}

class Affine_CheckedOp<string mnemonic, string does, list<Trait> traits> : Affine_Op<mnemonic, does, traits> {
  let hasVerifier = 1;
}

// Computing indices.

def Affine_ApplyOp : Affine_CheckedOp<"apply", "evaluates a map of one result", [Pure,
    RustEvaluator<"super::meaning::least">]> {
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$mapOperands);
  let results = (outs Index:$result);
  let assemblyFormat = "custom<Application>($map, $mapOperands) attr-dict";
}

class Affine_ExtremeOp<string mnemonic, string which>
    : Affine_Op<mnemonic, "gives the " # which # " result of a map", [Pure, RustVerifier<"super::indices::verify_extreme">,
    RustEvaluator<"super::meaning::" # which>]> {
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$mapOperands);
  let results = (outs Index:$result);
  let assemblyFormat = "custom<LooseApplication>($map, $mapOperands) attr-dict";
}

def Affine_MinOp : Affine_ExtremeOp<"min", "least">;
def Affine_MaxOp : Affine_ExtremeOp<"max", "greatest">;

defvar Affine_Basis = (ins Variadic<Index>:$dynamic_basis, DenseI64ArrayAttr:$static_basis);
class Affine_BasisFormat<string start, string typed> : StrFunc<
    start # [{ custom<DynamicIndexList>($dynamic_basis, $static_basis, "{}", "Paren") attr-dict `:` type($}] # typed # ")">;

def Affine_DelinearizeIndexOp
    : Affine_CheckedOp<"delinearize_index", "splits an index into its digits in a mixed radix", [Pure, Evaluates]> {
  let arguments = !con((ins Index:$linear_index), Affine_Basis);
  let results = (outs Variadic<Index>:$multi_index);
  let assemblyFormat = Affine_BasisFormat<"$linear_index `into`", "multi_index">.result;
}

def Affine_LinearizeIndexOp : Affine_CheckedOp<"linearize_index", "joins digits in a mixed radix into one index",
                                               [Pure, AttrSizedOperandSegments, Evaluates]> {
  let arguments = !con((ins Variadic<Index>:$multi_index), Affine_Basis, (ins UnitProp:$disjoint));
  let results = (outs Index:$linear_index);
  let assemblyFormat =
      Affine_BasisFormat<"(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by`", "linear_index">.result;
}

// Control flow.

class Affine_FlowOp<string mnemonic, string does, list<Trait> traits> : Affine_CheckedOp<mnemonic, does,
    traits # [SingleBlockImplicitTerminator<"YieldOp">, RecursiveMemoryEffects, RecursivelySpeculatable, Executes]> {
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
}

class Affine_LoopOp<string mnemonic, string does, list<Trait> traits> : Affine_FlowOp<mnemonic, does,
    traits # [AutomaticAllocationScope, DeclareOpInterfaceMethods<LoopLikeOpInterface>]>;

def Affine_ForOp : Affine_LoopOp<"for", "counts from the greatest lower bound to the least upper one", [
    AttrSizedOperandSegments, CountingLoop<2>, RustSpeculation<"super::for_loop::is_sure_to_end">]> {
  let arguments = (ins Variadic<Index>:$lowerBoundOperands, Variadic<Index>:$upperBoundOperands, Variadic<AnyType>:$inits,
                       AffineMapAttr:$lowerBoundMap, AffineMapAttr:$upperBoundMap, IndexAttr:$step);
}

def Affine_ParallelOp : Affine_LoopOp<"parallel", "runs a nest of loops in any order, and reduces what they yield",
                                      [MemRefsNormalizable]> {
  // The groups say how many results of a map bound each loop.
  let arguments = (ins TypedArrayAttrBase<Arith_AtomicRMWKind, "Reduction ops">:$reductions,
                       AffineMapAttr:$lowerBoundsMap, I32ElementsAttr:$lowerBoundsGroups,
                       AffineMapAttr:$upperBoundsMap, I32ElementsAttr:$upperBoundsGroups,
                       I64ArrayAttr:$steps, Variadic<Index>:$mapOperands);
}

def Affine_IfOp : Affine_FlowOp<"if", "runs one of two regions, as its operands lie in a set or not",
                                [NoRegionArguments, DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$setOperands, IntegerSetAttr:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, AnyRegion:$elseRegion);
}

def Affine_YieldOp : Affine_CheckedOp<"yield", "ends a region, and hands values to the op around it",
                                      [Pure, Terminator, ReturnLike, MemRefsNormalizable]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

// Memory.

defvar Affine_Element = "$memref `` custom<Subscripts>($map, $indices)";

class Affine_AccessOp<string mnemonic, string does, dag stored, MemoryEffect effect, string types, list<Trait> traits>
    : Affine_Op<mnemonic, does, [MemRefsNormalizable, RustVerifier<"super::access::verify_subscripts">,
    Executes] # traits> {
  let arguments = !con(stored, (ins Arg<AnyMemRef, "", [effect]>:$memref, Variadic<Index>:$indices, AffineMapAttr:$map));
  let assemblyFormat =
      !strconcat(!if(!empty(stored), "", "$value `,` "), Affine_Element, " attr-dict `:` type($memref)", types);
}

class Affine_HoldsElements<string name> : PredOpTrait<"requires memref and vector types of the same elemental type",
                                                      AllElementTypesMatch<["memref", name]>.predicate>;

def Affine_LoadOp : Affine_AccessOp<"load", "reads an element", (ins), MemRead, "",
    [IsElementOf<"result", "memref", "result type must match element type of memref">]> {
  let results = (outs AnyType:$result);
}

def Affine_StoreOp : Affine_AccessOp<"store", "writes an element", (ins AnyType:$value), MemWrite, "",
    [IsElementOf<"value", "memref", "value to store must have the same type as memref element type">]>;

def Affine_VectorLoadOp : Affine_AccessOp<"vector_load", "reads adjacent elements as a vector", (ins), MemRead,
                                          " `,` type($result)", [Affine_HoldsElements<"result">]> {
  let results = (outs AnyVectorOfNonZeroRank:$result);
}

def Affine_VectorStoreOp : Affine_AccessOp<"vector_store", "writes a vector to adjacent elements",
    (ins AnyVectorOfNonZeroRank:$value), MemWrite, " `,` type($value)", [Affine_HoldsElements<"value">]>;

def Affine_PrefetchOp : Affine_CheckedOp<"prefetch", "hints that an element will be needed soon", [MemRefsNormalizable,
    DoesNothing]> {
  let arguments = (ins AnyMemRef:$memref, Variadic<Index>:$indices, BoolAttr:$isWrite,
                       ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
                       BoolAttr:$isDataCache, AffineMapAttr:$map);
  let assemblyFormat = Affine_Element # [{
    `,` custom<Access>($isWrite) `,` `locality` `` `<` `` $localityHint `>` `,` custom<Cache>($isDataCache)
    attr-dict `:` type($memref)
  }];
}

// The maps of these ops are not inherent attributes, and they divide up the one list of operands.
class Affine_DmaOp<string mnemonic, string does, list<Trait> traits> : Affine_Op<mnemonic, does, traits # [
    MemRefsNormalizable, RustSyntax<"super::dma">, RustVerifier<"super::dma::verify">, RustEffects<"super::dma::effects">]> {
  let arguments = (ins Variadic<AnyType>:$values);
}

def Affine_DmaStartOp : Affine_DmaOp<"dma_start", "starts to copy elements in the background",
    [RustExecutor<"super::meaning::dma_start">]>;
def Affine_DmaWaitOp : Affine_DmaOp<"dma_wait", "waits for the copy that has a tag", [DoesNothing]>;
