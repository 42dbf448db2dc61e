// The scf dialect.

include "../shared/CountingLoop.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Scf_Dialect : Dialect {
  let name = "scf";
  let summary = "conditionals and loops, as ops with regions";
  let hasCanonicalizer = 1;
  let dependentDialects = ["arith::ArithDialect", "cf::ControlFlowDialect"];
}

class Scf_Op<string mnemonic, string does, list<Trait> traits> : Op<Scf_Dialect, mnemonic, traits> {
  let summary = does;
}

// `successors` names the function that says where control may go, and `choice` one that gives the
// index of the region that is taken for a constant first operand.
class Scf_Flow<string successors, string choice = ""> : RustImpl<RegionBranchOpInterface, [{
  fn region_successors(self, ir: &Ir, from: Option<Region>) -> rt::interfaces::RegionSuccessors {
    }] # successors # "(*self, ir, from) }" # !if(!empty(choice), "", [{
  fn may_branch(self, ir: &Ir, from: Op, constants: &[Option<Attr>], to: Option<Region>) -> bool {
    crate::shared::choice::may_branch(self, ir, from, constants, to, }] # choice # ") }")>;

class Scf_Selects<string choice> : Scf_Flow<"crate::shared::choice::choose_one", choice>;
def Scf_ChoosesOne : Scf_Flow<"crate::shared::choice::choose_one">;
def Scf_RepeatsBody : Scf_Flow<"super::parallel::repeat_body">;
def Scf_CarriesValues : DeclareOpInterfaceMethods<RegionBranchOpInterface>;

class Scf_FlowOp<string mnemonic, string does, list<Trait> traits>
    : Scf_Op<mnemonic, does, traits # [RecursiveMemoryEffects, Executes]> {
  let results = (outs Variadic<AnyType>:$results);
  let hasVerifier = 1;
}

class Scf_LoopOp<string mnemonic, string does, list<Trait> traits>
    : Scf_FlowOp<mnemonic, does, [DeclareOpInterfaceMethods<LoopLikeOpInterface>] # traits> {
  let hasCustomAssemblyFormat = 1;
}

defvar Yields = SingleBlockImplicitTerminator<"YieldOp">;
defvar Body = SizedRegion<1>;

def Scf_YieldOp : Scf_Op<"yield", "ends a region, and hands values to the op around it", [
    Pure, ReturnLike, Terminator, ParentOneOf<["ExecuteRegionOp", "ForOp", "IfOp", "IndexSwitchOp", "WhileOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

def Scf_ExecuteRegionOp : Scf_FlowOp<"execute_region", "runs a region of any number of blocks once",
                                     [Scf_ChoosesOne]> {
  let arguments = (ins UnitAttr:$no_inline);
  let regions = (region AnyRegion:$region);
  let hasCustomAssemblyFormat = 1;
}

def Scf_IfOp : Scf_FlowOp<"if", "runs one of two regions",
                          [Yields, Scf_Selects<"|_, _, condition| usize::from(condition == 0)">, RecursivelySpeculatable, NoRegionArguments]> {
  let arguments = (ins I1:$condition);
  let regions = (region Body:$thenRegion, MaxSizedRegion<1>:$elseRegion);
  let hasCustomAssemblyFormat = 1;
}

def Scf_IndexSwitchOp : Scf_FlowOp<"index_switch", "runs the region that is listed for an index, or the default",
                                   [Yields, Scf_Selects<"Self::region_for">, NoRegionArguments]> {
  let arguments = (ins Index:$arg, DenseI64ArrayAttr:$cases);
  let regions = (region Body:$defaultRegion, VariadicRegion<Body>:$caseRegions);
  let assemblyFormat = [{
    $arg attr-dict (`->` type($results)^)? custom<Cases>($cases, $caseRegions) `\n` `` `default` $defaultRegion
  }];
}

def Scf_ForOp : Scf_LoopOp<"for", "counts from a lower bound up to an upper one, carrying values along", [
    Yields, AutomaticAllocationScope, AllTypesMatch<["lowerBound", "upperBound", "step"]>,
    CountingLoop<3>, RecursivelySpeculatable, RustSpeculation<"super::for_loop::is_sure_to_end">]> {
  let arguments = (ins AnySignlessIntegerOrIndex:$lowerBound, AnySignlessIntegerOrIndex:$upperBound,
                       AnySignlessIntegerOrIndex:$step, Variadic<AnyType>:$initArgs, UnitAttr:$unsignedCmp);
  let regions = (region Body:$region);
}

def Scf_WhileOp : Scf_LoopOp<"while", "runs two regions in turn, until the first one says to stop",
                             [SingleBlock, Scf_CarriesValues]> {
  let arguments = (ins Variadic<AnyType>:$inits);
  let regions = (region Body:$before, Body:$after);
}

def Scf_ConditionOp : Scf_Op<"condition", "says whether a `while` goes on, and with which values", [
    Pure, Terminator, HasParent<"WhileOp">, DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>]> {
  let arguments = (ins I1:$condition, Variadic<AnyType>:$args);
  let assemblyFormat = "`(` $condition `)` attr-dict ($args^ `:` type($args))?";
}

def Scf_ParallelOp : Scf_LoopOp<"parallel", "runs a nest of loops in any order, and reduces what they give", [
    SingleBlockImplicitTerminator<"ReduceOp">, AutomaticAllocationScope, AttrSizedOperandSegments,
    HasParallelRegion, Scf_RepeatsBody]> {
  let arguments = (ins Variadic<Index>:$lowerBound, Variadic<Index>:$upperBound, Variadic<Index>:$step,
                       Variadic<AnyType>:$initVals);
  let regions = (region Body:$region);
}

def Scf_ReduceOp : Scf_Op<"reduce", "ends an iteration of `parallel`, with a region that combines each value", [
    Terminator, HasParent<"ParallelOp">, RecursiveMemoryEffects]> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let regions = (region VariadicRegion<Body>:$reductions);
  let assemblyFormat = [{
    (`(` $operands^ `:` type($operands) `)`)? custom<Reductions>(ref($operands), $reductions) attr-dict
  }];
  let hasRegionVerifier = 1;
}

def Scf_ReduceReturnOp : Scf_Op<"reduce.return", "gives what two values combine to",
                                [Pure, Terminator, HasParent<"ReduceOp">]> {
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def Scf_DeviceMappingAttrInterface : AttrInterface<"DeviceMappingAttrInterface"> {
  let description = "Names the processors that one dimension of a `forall` is spread over.";
}

// The dialect of a mapping, such as a GPU's, need not be registered.
def Scf_Mapping : ArrayAttrBase<
    TypedArrayAttrBase<AnyAttrOf<[Scf_DeviceMappingAttrInterface, Attr<IsBuiltin<"OpaqueAttr">>]>, "">.predicate,
    "Device Mapping array attribute">;

def Scf_ForallOp : Scf_LoopOp<"forall", "runs a nest of loops at once, each filling its slices of shared tensors", [
    SingleBlockImplicitTerminator<"InParallelOp">, AutomaticAllocationScope, AttrSizedOperandSegments,
    HasParallelRegion, Scf_RepeatsBody, Destination<3>]> {
  let arguments = (ins Variadic<Index>:$dynamicLowerBound, Variadic<Index>:$dynamicUpperBound,
                       Variadic<Index>:$dynamicStep, DenseI64ArrayAttr:$staticLowerBound,
                       DenseI64ArrayAttr:$staticUpperBound, DenseI64ArrayAttr:$staticStep,
                       Variadic<AnyRankedTensor>:$outputs, OptionalAttr<Scf_Mapping>:$mapping);
  let regions = (region Body:$region);
}

def Scf_InParallelOp : Scf_Op<"forall.in_parallel", "ends an iteration of `forall`, with the slices that it fills",
    [Pure, Terminator, HasParent<"ForallOp">, Marker<"InParallel">, Executes] # GraphRegionNoTerminator.traits> {
  let regions = (region Body:$region);
  let assemblyFormat = "$region attr-dict";
  let hasVerifier = 1;
}
