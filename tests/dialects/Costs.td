// An interface with no dialect, as a pass has.

#ifndef COSTS_TD
#define COSTS_TD

include "ods/Rust.td"

def Priced : OpInterface<"Priced"> {
  let description = "Has a price.";
  let methods = [RustMethod<"price", "u32", (ins), "", "What one run costs.">];
}

def : RustInterfaceModule<Priced, "crate::costs">;

#endif
