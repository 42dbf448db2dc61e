// Loops.

#ifndef ODS_LOOPLIKEINTERFACE_TD
#define ODS_LOOPLIKEINTERFACE_TD

include "ods/StandardInterface.td"

// The runs of the op's region may overlap in time.
def HasParallelRegion : Marker<"HasParallelRegion">;

def LoopLikeOpInterface : StandardInterface<"LoopLikeOpInterface", "Runs its regions repeatedly.">,
                          RustVerify<"super::loops::verify(self, ir)"> {
  let verifyWithRegions = 1;
  let methods = [
    RustMethod<"induction_vars", "&'a [Value]", (ins), "&[]",
               "The block arguments that count the iterations.">,
    RustMethod<"init_operands", "std::ops::Range<usize>", (ins), "0..0",
               "The operands that are the first state of the loop-carried values.">,
    RustMethod<"iter_args", "&'a [Value]", (ins), "&[]",
               "The block arguments that are the current state of the loop-carried values.">,
    RustMethod<"yielded_values", "Option<&'a [Value]>", (ins), "None",
               "The next state of the loop-carried values, if a terminator yields it.">,
    RustMethod<"loop_results", "Option<&'a [Value]>", (ins), "None",
               "The results that are the last state of the loop-carried values, if there are any.">
  ];
}

#endif // ODS_LOOPLIKEINTERFACE_TD
