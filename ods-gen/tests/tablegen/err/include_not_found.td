include "mlir/IR/OpBse.td"
include "absent.td"
def A : Op;
