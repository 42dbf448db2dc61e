// Ops that pass control to blocks and regions.

#ifndef ODS_CONTROLFLOWINTERFACES_TD
#define ODS_CONTROLFLOWINTERFACES_TD

include "ods/StandardInterface.td"

def ReturnLike : NativeOpTrait<"ReturnLike">;

def BranchOpInterface : StandardInterface<"BranchOpInterface", "Ends a block by branching to others.">,
                        RustVerify<"super::branch::verify(self, ir)"> {
  let methods = [
    RustMethod<"successor_operands", "std::ops::Range<usize>", (ins "usize":$index), "",
               "The operands that become the arguments of the successor at `index`.">,
    RustMethod<"chosen_successor", "Option<usize>", (ins "&[Option<Attr>]":$constants), "None",
               "The index of the only successor that is left, given the operands that are constants.">
  ];
}

def WeightedBranchOpInterface
    : StandardInterface<"WeightedBranchOpInterface", "Says in `branch_weights` how likely each successor is.">,
      RustVerify<"super::branch::verify_weights(*self, ir)">;

def RegionBranchOpInterface
    : StandardInterface<"RegionBranchOpInterface", "Passes control and values among its regions.">,
      RustVerify<"super::region_branch::verify(self, ir)"> {
  let verifyWithRegions = 1;
  let methods = [
    RustMethod<"region_successors", "super::RegionSuccessors", (ins "Option<Region>":$from), "",
               "Where control may go from the end of a region, or for `None` as the op starts.">,
    RustMethod<"entry_operands", "std::ops::Range<usize>", (ins "Option<Region>":$to), "0..0",
               "The operands that are forwarded as the op starts, to a region or to the results.">,
    RustMethod<"are_types_compatible", "bool", (ins "Type":$source, "Type":$input), "source == input",
               "Whether a value of type `source` may be forwarded to one of type `input`.">,
    RustMethod<"may_branch", "bool", (ins "Op":$from, "&[Option<Attr>]":$constants, "Option<Region>":$to), "true",
               "Whether `from`, the op or a terminator in it, may go to the successor `to`, given its constant operands.">
  ];
}

def RegionBranchTerminatorOpInterface : StandardInterface<"RegionBranchTerminatorOpInterface",
    "Hands control and some operands to the op around it. A `ReturnLike` op hands over all."> {
  let methods = [
    RustMethod<"forwarded_operands", "std::ops::Range<usize>", (ins), "0..self.operands(ir).len()",
               "The operands that are handed over.">
  ];
}

def SelectLikeOpInterface : StandardInterface<"SelectLikeOpInterface", "Picks one of two values."> {
  let methods = [
    RustMethod<"condition", "Value", (ins), "", "What decides.">,
    RustMethod<"true_value", "Value", (ins), "", "The result if the condition holds.">,
    RustMethod<"false_value", "Value", (ins), "", "The result otherwise.">
  ];
}

#endif // ODS_CONTROLFLOWINTERFACES_TD
