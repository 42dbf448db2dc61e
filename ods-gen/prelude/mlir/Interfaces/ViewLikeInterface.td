// Views and slices.

#ifndef ODS_VIEWLIKEINTERFACE_TD
#define ODS_VIEWLIKEINTERFACE_TD

include "ods/StandardInterface.td"

def ViewLikeOpInterface : StandardInterface<"ViewLikeOpInterface", "Gives another view of a buffer."> {
  let methods = [
    RustMethod<"view_source", "Value", (ins), "self.operand(ir, 0)", "The buffer that is viewed.">,
    RustMethod<"view_dest", "Value", (ins), "self.result(ir, 0)", "The new view.">
  ];
}

// Each result is the buffer of the operand with the same index, and no two of those overlap.
def DistinctObjectsTrait : Marker<"DistinctObjectsTrait">;

def OffsetSizeAndStrideOpInterface
    : StandardInterface<"OffsetSizeAndStrideOpInterface",
                        "Describes a slice by offsets, sizes and strides, each constant or an operand.">,
      RustVerify<"super::strided::verify(self, ir)"> {
  let methods = [
    RustMethod<"offsets", "&'a [Value]", (ins), "", "The offsets that are operands.">,
    RustMethod<"sizes", "&'a [Value]", (ins), "", "The sizes that are operands.">,
    RustMethod<"strides", "&'a [Value]", (ins), "", "The strides that are operands.">,
    RustMethod<"static_offsets", "&'a [i64]", (ins), "", "All offsets, `DYNAMIC` for an operand.">,
    RustMethod<"static_sizes", "&'a [i64]", (ins), "", "All sizes, `DYNAMIC` for an operand.">,
    RustMethod<"static_strides", "&'a [i64]", (ins), "", "All strides, `DYNAMIC` for an operand.">,
    RustMethod<"list_lengths", "[usize; 3]", (ins), "[self.operand(ir, 0).ty(ir).rank(ir).unwrap_or(0); 3]",
               "How many offsets, sizes and strides there must be: by default, the first operand's rank.">
  ];
}

#endif // ODS_VIEWLIKEINTERFACE_TD
