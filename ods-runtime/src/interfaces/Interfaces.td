// The interfaces whose Rust code is generated into this folder.

include "ods/StandardInterfaces.td"
include "ods/Promotion.td"
