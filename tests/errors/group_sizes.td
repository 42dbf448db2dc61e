include "Base.inc"

def Bad_UnsplitOp : Bad_Op<"unsplit"> {
  let arguments = (ins Variadic<I32>:$heads, Optional<I32>:$tail); // error
  let results = (outs Variadic<I32>:$evens, Variadic<I32>:$odds); // error
}

def Bad_BothOp : Bad_Op<"both", [AttrSizedOperandSegments, SameVariadicOperandSize]> { // error
  let arguments = (ins Variadic<I32>:$heads, Variadic<I32>:$tails);
}

def Bad_NeedlessOp : Bad_Op<"needless", [AttrSizedResultSegments]> { // error
  let results = (outs Variadic<I32>:$all);
}

def Bad_TwiceOp : Bad_Op<"twice", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$heads, Variadic<I32>:$tails, DenseI32ArrayAttr:$operandSegmentSizes); // error
}

def Bad_NestedOp : Bad_Op<"nested"> {
  let arguments = (ins VariadicOfVariadic<I32, "row_size">:$rows, DenseI32ArrayAttr:$row_sizes); // error
}

def Bad_WideOp : Bad_Op<"wide"> {
  let arguments = (ins VariadicOfVariadic<I32, "sizes">:$rows,
                       DenseI64ArrayAttr:$sizes); // error
}
