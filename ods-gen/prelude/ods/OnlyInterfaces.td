// The runtime's interfaces alone, for definitions that are based on MLIR's own files.
//
// Nearly all of the prelude is constraints, which these do not use. Their guards keep them out.

#define ENUMATTR_TD
#define ODS_CONFINED
#define ODS_CONTAINERS
#define ODS_RELATIONS
#define ODS_VECTORS
#define PROPERTIES

class EnumInfo;

include "ods/StandardInterfaces.td"
