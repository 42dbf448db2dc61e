// What the dialects of memrefs, tensors and vectors have in common.

#ifndef ODS_DEFS_SHAPED
#define ODS_DEFS_SHAPED

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"
include "ods/Rust.td"

class IsElementOf<string element, string container, string summary>
    : TypesMatchWith<summary, container, element, "getElementTypeOrSelf($_self)">;

// The op is valid if `rule`, a function of a context and two types, says so.
class CastsIf<string rule> : RustImpl<CastOpInterface, [{
  fn are_cast_compatible(self, ir: &Ir, from: &[Type], to: &[Type]) -> bool {
    matches!((from, to), (&[from], &[to]) if }] # rule # [{(ir, from, to))
  }
}]>;

class FoldsBy<string folder> : RustFolder<"crate::shared::fold::" # folder>;
def NeedlessIfTypeStays : FoldsBy<"unchanged_type">;

// Only the size of a dimension that certainly exists can be asked for early.
def QueriesDimension : TraitList<[NoMemoryEffect, ResultName<"dim">, FoldsBy<"dim">, Marker<"ShapedDim">,
                                  RustSpeculation<"crate::shared::sizes::dimension_exists">,
                                  RustEvaluator<"crate::shared::shapes::dim">]>;
def QueriesRank : TraitList<[FoldsBy<"rank">, RustEvaluator<"crate::shared::shapes::rank">]>;

// The op is a hint, or waits for what the interpreter has done at once.
def DoesNothing : RustExecutor<"crate::memref::access_meaning::do_nothing">;

// The keywords of the `prefetch` ops.
foreach directive = ["Access", "Cache"] in
  def : RustDirective<directive, "crate::memref::prefetch">;

defvar Alignment = (ins OptionalAttr<IntValidAlignment<I64Attr>>:$alignment);
defvar AccessHints = !con((ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal), Alignment);

// A list of numbers that are partly operands and partly in the attribute `static_<name>`.
class MixedList<string name> : StrFunc<"custom<DynamicIndexList>($" # name # ", $static_" # name # ")">;

defvar SliceLists = (ins Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
                         DenseI64ArrayAttr:$static_offsets, DenseI64ArrayAttr:$static_sizes,
                         DenseI64ArrayAttr:$static_strides);
defvar SliceFormat = !interleave(
    !foreach(list, ["offsets", "sizes", "strides"], MixedList<list>.result), " ");

// The op has `SliceLists`, with an entry for each dimension of `whole`, a Rust expression.
class Slices<string whole> : TraitList<[
  AttrSizedOperandSegments,
  RustImpl<OffsetSizeAndStrideOpInterface, [{
    fn list_lengths(self, ir: &Ir) -> [usize; 3] { [self.}] # whole # [{(ir).ty(ir).rank(ir).unwrap_or(0); 3] }
  }]>
]>;

// The parts of ops that merge and split dimensions.
class Collapsing<Type type> {
  dag arguments = (ins type:$src, IndexListArrayAttr:$reassociation);
  string format = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
}
class Expanding<Type type> {
  dag arguments = !con(Collapsing<type>.arguments,
                       (ins Variadic<Index>:$output_shape, DenseI64ArrayAttr:$static_output_shape));
  string format = "$src $reassociation `output_shape` " # MixedList<"output_shape">.result
                  # " attr-dict `:` type($src) `into` type($result)";
}

#endif
