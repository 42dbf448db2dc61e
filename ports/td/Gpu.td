// The type of MLIR's gpu dialect whose parameters its constraints ask for, and that its own files
// do not define.

include "ods/Overlay.td"
include "mlir/IR/AttrTypeBase.td"

def Gpu : Dialect { let name = "gpu"; let cppNamespace = "::mlir::gpu"; }

let dialects = ["gpu"] in
def : ShapeDirective<"Shape">;

def : TypeDef<Gpu, "MMAMatrix"> {
  let summary = "A matrix that the threads of a subgroup hold together";
  let mnemonic = "mma_matrix";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType, StringRefParameter<>:$operand);
  let assemblyFormat = "`<` custom<Shape>($shape, $elementType) `,` $operand `>`";
}
