include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "ods/Rust.td"

def Bad_Dialect : Dialect { let name = "bad"; }

class Bad_Op<string mnemonic, list<Trait> traits = []> : Op<Bad_Dialect, mnemonic, traits>;
class Bad_Type<string name, list<Trait> traits = []> : TypeDef<Bad_Dialect, name, traits>;
