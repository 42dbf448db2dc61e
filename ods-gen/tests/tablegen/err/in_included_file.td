include "included/faulty.inc"
