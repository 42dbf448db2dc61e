// The traits of ops that are known by name.

#ifndef ODS_OP_TRAITS
#define ODS_OP_TRAITS

include "mlir/IR/Traits.td"

class _Needing<list<Trait> traits> { list<Trait> dependentTraits = traits; }

class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "",
                    code extraOpDefinition = "">
    : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition>, _Needing<traits>;
class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []>
    : ParamNativeTrait<prop, params, "Op">, _Needing<traits>;
class GenInternalOpTrait<string prop, list<Trait> traits = []>
    : GenInternalTrait<prop, "Op">, _Needing<traits>;
class PredOpTrait<string descr, Pred pred, list<Trait> traits = []>
    : PredTrait<descr, pred>, _Needing<traits>;

foreach name = ["Commutative", "Idempotent", "Involution", "IsolatedFromAbove", "Terminator"] in
  def "" # name : NativeOpTrait<"Is" # name>;

foreach name = ["AffineScope", "AutomaticAllocationScope", "ConstantLike", "Elementwise",
                "MemRefsNormalizable", "ResultsAreFloatLike", "ResultsBroadcastableShape",
                "SameOperandsAndResultElementType", "SameOperandsAndResultShape",
                "SameOperandsElementType", "SameOperandsShape", "SameTypeOperands"] in
  def "" # name : NativeOpTrait<name>;

foreach name = ["Scalarizable", "Tensorizable", "Vectorizable"] in
  def "" # name : NativeOpTrait<name, [Elementwise]>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

foreach name = ["FirstAttrDerivedResultType", "SameVariadicOperandSize", "SameVariadicResultSize"] in
  def "" # name : GenInternalOpTrait<name>;

// Traits about the shape of an op, which are checked before the others.
class StructuralOpTrait;

foreach name = ["AttrSizedOperandSegments", "AttrSizedResultSegments", "NoRegionArguments",
                "NoTerminator", "SingleBlock"] in
  def "" # name : NativeOpTrait<name>, StructuralOpTrait;

// These name ops by their class: `FuncOp`, or `func::FuncOp`.
class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>, StructuralOpTrait;
class ParentOneOf<list<string> ops>
    : ParamNativeOpTrait<"HasParent", !interleave(ops, ", ")>, StructuralOpTrait;
class HasAncestor<string op> : ParamNativeOpTrait<"HasAncestor", op>, StructuralOpTrait;
class AncestorOneOf<list<string> ops>
    : ParamNativeOpTrait<"HasAncestor", !interleave(ops, ", ")>, StructuralOpTrait;
class SingleBlockImplicitTerminatorImpl<string op>
    : ParamNativeOpTrait<"SingleBlockImplicitTerminator", op, [SingleBlock]>, StructuralOpTrait;
class SingleBlockImplicitTerminator<string op>
    : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;

#endif
