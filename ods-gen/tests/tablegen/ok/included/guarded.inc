#ifndef GUARDED
#define GUARDED
include "guarded.inc"
def Once;
#endif
