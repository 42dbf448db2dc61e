include "mlir/IR/Opbase.td" // error
include "EnumAttr.td" // error
include "mlir/Interfaces/SideEffects.td" // error
include "mlir/Interfaces/TilingInterface.td" // error
