// Stands where the guide expects StableHLO.

include "Ported.td"
