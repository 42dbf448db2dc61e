// Constraints on types. Their summaries are the words of MLIR's diagnostics.

#ifndef COMMON_TYPE_CONSTRAINTS_TD
#define COMMON_TYPE_CONSTRAINTS_TD

include "ods/prelude/Scalars.td"
include "ods/prelude/Containers.td"
include "ods/prelude/Vectors.td"

#endif
