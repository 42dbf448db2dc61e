// Result types that follow from an op's operands, attributes and regions.

#ifndef MLIR_INFERTYPEOPINTERFACE
#define MLIR_INFERTYPEOPINTERFACE

include "mlir/IR/OpBase.td"

def SameOperandsAndResultType : NativeOpTrait<"SameOperandsAndResultType">;
def SameOperandsAndResultRank : NativeOpTrait<"SameOperandsAndResultRank">;

let cppNamespace = "::mlir" in {
  // Asks for the hook `InferResultTypes`, unless the op's traits settle the types.
  def InferTypeOpInterface : OpInterface<"InferTypeOpInterface">;

  // These matter to C++ alone.
  def InferShapedTypeOpInterface : OpInterface<"InferShapedTypeOpInterface">;
  def ReifyRankedShapedTypeOpInterface : OpInterface<"ReifyRankedShapedTypeOpInterface">;
}

// C++ has several signatures for inference. Rust has the one hook.

class _Inferring : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface>]>;
class InferTypeOpAdaptorBase<code additionalDecls = ""> : _Inferring { code declarations = additionalDecls; }
class InferTensorTypeBase<list<string> overridenMethods = []>
    : _Inferring, DeclareInterfaceMethods<overridenMethods>;
class InferTensorTypeAdaptorBase<list<string> overridenMethods = []> : InferTensorTypeBase<overridenMethods>;
class InferShapedTypeOpAdaptorBase<list<string> overridenMethods = []>
    : TraitList<[DeclareOpInterfaceMethods<InferShapedTypeOpInterface, overridenMethods>]>;

def InferTypeOpAdaptor : InferTypeOpAdaptorBase;
def InferTypeOpAdaptorWithIsCompatible
    : TraitList<[DeclareOpInterfaceMethods<InferTypeOpInterface, ["isCompatibleReturnTypes"]>]>;
foreach suffix = ["", "WithReify"] in {
  def InferTensorType # suffix : InferTensorTypeBase;
  def InferTensorTypeAdaptor # suffix : InferTensorTypeAdaptorBase;
  def InferShapedTypeOpAdaptor # suffix : InferShapedTypeOpAdaptorBase;
}

#endif
