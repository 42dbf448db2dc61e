// Constraints on attributes. Their summaries are the words of MLIR's diagnostics.

#ifndef COMMON_ATTR_CONSTRAINTS_TD
#define COMMON_ATTR_CONSTRAINTS_TD

include "mlir/IR/CommonTypeConstraints.td"
include "ods/prelude/Attributes.td"
include "ods/prelude/Confined.td"

#endif
