include "Base.inc"

def Bad_Mood : I32Enum<"Mood", "", [I32EnumCase<"Calm", 0>]>;

def Bad_ArgumentsOp : Bad_Op<"arguments"> {
  let arguments = (ins
    AnyRegion:$body, // error
    Bad_Mood:$mood, // error
    IntPositive:$count, // error
    "I32":$quoted, // error
    $bare, // error
    I32Attr // error
  );
  let assemblyFormat = "$body $mood attr-dict";
}

def Bad_OthersOp : Bad_Op<"others", [Terminator]> {
  let arguments = (outs I32:$input); // error
  let results = (outs I32Attr:$output); // error
  let regions = (region I32:$body); // error
  let successors = (successor AnyRegion:$next); // error
}

def Bad_OrderOp : Bad_Op<"order", [Terminator]> {
  let regions = (region VariadicRegion<AnyRegion>:$cases, AnyRegion:$last); // error
  let successors = (successor VariadicSuccessor<AnySuccessor>:$many, AnySuccessor:$one); // error
}
