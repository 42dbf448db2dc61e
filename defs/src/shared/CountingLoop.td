// What the `for` ops have in common.

#ifndef ODS_DEFS_COUNTING_LOOP
#define ODS_DEFS_COUNTING_LOOP

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"

// The op's `region` takes a counter and then the carried values, whose first state is the declared
// operand at index `group`.
class CountingLoop<int group> : TraitList<[
  RustImpl<LoopLikeOpInterface, [{
    fn induction_vars(self, ir: &Ir) -> &[Value] { self.region(ir).arguments(ir).get(..1).unwrap_or_default() }
    fn iter_args(self, ir: &Ir) -> &[Value] { self.region(ir).arguments(ir).get(1..).unwrap_or_default() }
    fn yielded_values(self, ir: &Ir) -> Option<&[Value]> { Some(self.region(ir).entry(ir)?.terminator(ir)?.operands(ir)) }
    fn loop_results(self, ir: &Ir) -> Option<&[Value]> { Some(self.results(ir)) }
    fn init_operands(self, ir: &Ir) -> std::ops::Range<usize> { self.operand_range(ir, }] # group # ") }">,
  RustImpl<RegionBranchOpInterface, [{
    fn region_successors(self, ir: &Ir, _: Option<Region>) -> rt::interfaces::RegionSuccessors {
      use rt::interfaces::{LoopLikeOpInterface, RegionSuccessor};
      [RegionSuccessor::enter(self.region(ir), self.iter_args(ir)), RegionSuccessor::leave(self.results(ir))].into()
    }
    fn entry_operands(self, ir: &Ir, _: Option<Region>) -> std::ops::Range<usize> { self.operand_range(ir, }] # group # ") }">
]>;

#endif
