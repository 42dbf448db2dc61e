// Ops that update some of their operands.

#ifndef ODS_DESTINATIONSTYLEOPINTERFACE_TD
#define ODS_DESTINATIONSTYLEOPINTERFACE_TD

include "ods/StandardInterface.td"

def DestinationStyleOpInterface
    : StandardInterface<"DestinationStyleOpInterface",
                        "Updates memref operands in place, and gives a new state of tensor operands.">,
      RustVerify<"super::destination::verify(self, ir)"> {
  let verifyWithRegions = 1;
  let methods = [
    RustMethod<"destination_operands", "std::ops::Range<usize>", (ins), "",
               "The operands that are updated.">
  ];
}

// The declared operand at index `group` is what the op updates.
class Destination<int group> : RustImpl<DestinationStyleOpInterface, [{
  fn destination_operands(self, ir: &Ir) -> std::ops::Range<usize> { self.operand_range(ir, }] # group # ") }">;

#endif // ODS_DESTINATIONSTYLEOPINTERFACE_TD
