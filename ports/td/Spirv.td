// The types of MLIR's spirv dialect whose parameters its constraints ask for, and that its own
// files do not define.

include "ods/Overlay.td"
include "mlir/IR/AttrTypeBase.td"

def Spirv : Dialect { let name = "spirv"; let cppNamespace = "::mlir::spirv"; }

let dialects = ["spirv"] in
def : ShapeDirective<"Shape">;

def : TypeDef<Spirv, "Pointer"> {
  let summary = "The address of a value in a storage class";
  let mnemonic = "ptr";
  let parameters = (ins "Type":$pointeeType, "::mlir::spirv::StorageClass":$storageClass);
  let assemblyFormat = "`<` $pointeeType `,` $storageClass `>`";
}

def : TypeDef<Spirv, "SampledImage"> {
  let summary = "An image together with its sampler";
  let mnemonic = "sampled_image";
  let parameters = (ins "Type":$imageType);
  let assemblyFormat = "`<` $imageType `>`";
}

def : TypeDef<Spirv, "CooperativeMatrix"> {
  let summary = "A matrix that the invocations of a scope hold together";
  let mnemonic = "coopmatrix";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType, "::mlir::spirv::Scope":$scope,
                        "::mlir::spirv::CooperativeMatrixUseKHR":$use);
  let assemblyFormat = "`<` custom<Shape>($shape, $elementType) `,` $scope `,` $use `>`";
}
